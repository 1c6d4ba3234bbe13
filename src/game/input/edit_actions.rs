//! The workshop's actions that come in families, and the choices that they name.

use bevy::prelude::*;

/// Of the workshop's side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    Map,
    Waves,
    Level,
    Kinds,
}

impl Page {
    pub const ALL: [Self; 4] = [Self::Map, Self::Waves, Self::Level, Self::Kinds];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    LeftRight,
    TopBottom,
    HalfTurn,
}

impl Flip {
    pub fn point(self, at: Vec2, centre: Vec2) -> Vec2 {
        let signs = match self {
            Self::LeftRight => vec2(-1.0, 1.0),
            Self::TopBottom => vec2(1.0, -1.0),
            Self::HalfTurn => Vec2::NEG_ONE,
        };
        centre + (at - centre) * signs
    }

    pub fn degrees(self, degrees: f32) -> f32 {
        let flipped = match self {
            Self::LeftRight => 180.0 - degrees,
            Self::TopBottom => -degrees,
            Self::HalfTurn => 180.0 + degrees,
        };
        flipped.rem_euclid(360.0)
    }
}

/// On the wave in hand, or on its selected group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WaveAction {
    Select(Row, usize),
    Add(Row),
    Duplicate(Row),
    Delete(Row),
    /// One place later, or earlier if it is negative.
    Move(Row, isize),
    /// Multiplies the count of each group.
    Scale(f64),
    /// A group's bar has been dragged this far from where it was pressed.
    Slide {
        group: usize,
        grip: Grip,
        seconds: f32,
        is_done: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Wave,
    Group,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Whole,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub enum KindAction {
    Select(KindName),
    /// Makes one of this title, like the selected kind.
    Invent(String),
    /// From the level to its pack's units.ron.
    Share,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KindName {
    Turret(String),
    Troop(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    /// For a new level or a copy.
    SetName(String),
    /// Empty for none.
    SetPack(String),
    Create,
    /// To this place in its pack, from 0.
    Reorder(usize),
    Revert,
    OpenFolder,
}
