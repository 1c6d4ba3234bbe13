//! Small pictures for panels, drawn from the same figures as the field.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    battle::forecast::Threat,
    game::{
        core::theme,
        paint::{
            Canvas,
            glyph::{self, Pose},
        },
    },
    geometry::{Segment, angle},
    level::{Rgb, TroopKind, TroopShape, TurretKind, TurretShape},
};

/// Texels a side: twice the usual size on screen.
const SIDE: f32 = 80.0;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Icon {
    Troop(TroopShape, Rgb),
    Boss(TroopShape, Rgb),
    Turret(TurretShape, Rgb),
    Barricade,
    Mirror,
    Flare,
    Lens(Rgb),
    Drone,
    Route(Threat),
    /// True if it is earned.
    Medal(bool),
    Ready(Handle<Image>),
}

impl From<&TroopKind> for Icon {
    fn from(kind: &TroopKind) -> Self {
        (if kind.boss { Self::Boss } else { Self::Troop })(kind.shape, kind.color)
    }
}

impl From<&TurretKind> for Icon {
    fn from(kind: &TurretKind) -> Self {
        Self::Turret(kind.shape, kind.color)
    }
}

#[derive(Resource, Default)]
pub struct Icons(HashMap<Icon, Handle<Image>>);

impl Icons {
    pub fn image(&mut self, icon: Icon, images: &mut Assets<Image>) -> Handle<Image> {
        match icon {
            Icon::Ready(image) => image,
            _ => self.0.entry(icon).or_insert_with_key(|icon| images.add(draw(icon))).clone(),
        }
    }
}

fn draw(icon: &Icon) -> Image {
    // The picture is 40 units a side, with the origin in its middle.
    let mut canvas = Canvas::with_pixel(40.0 / SIDE);
    canvas.softness *= 1.6;
    let pose = |degrees, size| Pose { at: Vec2::ZERO, ahead: angle::direction(degrees), size };
    match *icon {
        Icon::Troop(shape, color) => {
            let color = theme::color(color).into();
            glyph::troop(
                &mut canvas,
                shape,
                pose(-90.0, if shape == TroopShape::Dot { 8.0 } else { 14.0 }),
                color,
                Some(color),
            );
        }
        Icon::Boss(shape, color) => {
            let color = theme::color(color);
            canvas.disc(Vec2::ZERO, 19.0, color);
            let dark = theme::SURROUND.into();
            glyph::troop(&mut canvas, shape, pose(-90.0, 12.0), dark, Some(dark));
        }
        Icon::Turret(shape, color) => glyph::turret(
            &mut canvas,
            shape,
            Pose { at: Vec2::splat(-2.0), ..pose(45.0, 13.0) },
            theme::color(color),
            0.0,
            true,
        ),
        Icon::Barricade => {
            canvas.trace([Segment::new(vec2(-13.0, -8.0), vec2(13.0, 8.0))], 6.0, theme::WALL_TOP)
        }
        Icon::Mirror => {
            canvas.pixel = 1.0;
            let line = Segment::new(vec2(-12.0, -10.0), vec2(12.0, 10.0));
            glyph::mirrors(&mut canvas, [line].into_iter(), theme::FRIEND);
        }
        Icon::Flare => glyph::flare(&mut canvas, Vec2::ZERO, 13.0, 0.0),
        Icon::Lens(color) => glyph::gem(&mut canvas, Vec2::ZERO, 12.0, theme::color(color)),
        Icon::Drone => glyph::arrowhead(&mut canvas, pose(60.0, 12.0), theme::FRIEND.into()),
        Icon::Medal(is_earned) => glyph::medal(&mut canvas, Vec2::ZERO, 18.0, is_earned),
        Icon::Route(threat) => {
            // It is shown at about half size, and its pattern should be that of the field.
            let texel = std::mem::replace(&mut canvas.pixel, 1.8);
            glyph::route(&mut canvas, threat, [Segment::new(vec2(-17.0, 0.0), vec2(18.0, 0.0))]);
            canvas.pixel = texel;
        }
        Icon::Ready(_) => {}
    }
    canvas.rasterize(Rect::from_center_size(Vec2::ZERO, Vec2::splat(40.0)))
}
