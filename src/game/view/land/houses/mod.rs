//! The village round each exit: a square, and a house for each of the player's lives.

mod layout;

use bevy::prelude::*;

pub use self::layout::lay_out;
use crate::geometry::angle;

/// A village square: the open ground at an exit, with a brazier at its centre.
#[derive(Clone, Copy, PartialEq)]
pub struct Square {
    /// The centre of the square on the field.
    pub at: Vec2,
    /// The factor on the square's size. At 1, its radius is [`Self::RADIUS`] field units.
    pub scale: f32,
}

/// A house in the village. Its methods work in the house's local space, where the door faces
/// negative y, unless they say otherwise.
#[derive(Clone, Copy, PartialEq)]
pub struct House {
    /// The centre of the house's base on the field.
    pub at: Vec2,
    /// How far the house is rotated anticlockwise.
    pub degrees: f32,
    /// The size of one unit of the house's local space, in field units.
    pub scale: f32,
    pub style: HouseStyle,
    /// The centre of the square that the house belongs to.
    pub square: Vec2,
}

/// The design of a house, which decides its size, its roof and its windows.
#[derive(Clone, Copy, PartialEq)]
pub enum HouseStyle {
    Cottage,
    Thatched,
    /// A house of two storeys, with its gable to the front.
    Townhouse,
    /// A round house with a pointed roof.
    Tower,
}

impl Square {
    /// The radius of a square, at a scale of 1.
    pub const RADIUS: f32 = 30.0;
}

impl House {
    /// Returns half the house's width, half its depth, and the full height of its walls.
    pub fn body(&self) -> Vec3 {
        match self.style {
            HouseStyle::Cottage => vec3(16.0, 9.5, 16.0),
            HouseStyle::Thatched => vec3(17.0, 9.0, 15.0),
            HouseStyle::Townhouse => vec3(12.0, 11.0, 22.0),
            HouseStyle::Tower => vec3(10.5, 10.5, 28.0),
        }
    }

    /// Returns the centre of each window, in local space.
    pub fn windows(&self) -> Vec<Vec3> {
        let positions: &[(f32, f32)] = match self.style {
            HouseStyle::Cottage => &[(-9.5, 7.0), (9.5, 7.0)],
            HouseStyle::Thatched => &[(-12.0, 6.0), (-6.0, 6.0), (10.0, 6.0)],
            HouseStyle::Townhouse => &[(-7.0, 6.5), (7.0, 6.5), (-4.5, 16.5), (4.5, 16.5)],
            HouseStyle::Tower => &[(-3.8, 18.0), (3.8, 18.0)],
        };
        positions.iter().map(|&(x, z)| vec3(x, -self.body().y, z)).collect()
    }

    /// Returns the top of the chimney in local space, if the house has one.
    pub fn chimney(&self) -> Option<Vec3> {
        let body = self.body();
        (self.style != HouseStyle::Tower).then_some(vec3(0.55 * body.x, 2.5, body.z + 15.0))
    }

    /// Converts a point from the house's local space to the field.
    pub fn to_field(self, point: Vec3) -> Vec3 {
        let rotated = angle::direction(self.degrees).rotate(point.xy()).extend(point.z);
        self.at.extend(0.0) + rotated * self.scale
    }

    /// Returns the position on the field just outside the door.
    pub fn doorstep(&self) -> Vec2 {
        self.to_field(vec3(0.0, -self.body().y - 7.0, 0.0)).xy()
    }
}
