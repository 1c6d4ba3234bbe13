//! Playing: the player's gestures and keys become orders.

mod aids;
pub mod cards;
pub mod commands;
mod gestures;
mod ghost;

use bevy::prelude::*;

pub use self::ghost::{Ghost, propose};
use super::{Frame, Screen, on, view::Coat};
use crate::sim::{Standing, standing::BarricadeId, turret::TurretId};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>()
        .init_resource::<Ghost>()
        .add_plugins(commands::plugin)
        .add_systems(Update, gestures::handle.in_set(Frame::Act))
        .add_systems(Update, propose.in_set(Frame::Follow))
        .add_systems(
            Update,
            (aids::paint_selection, aids::paint_ghost, aids::paint_play_ring)
                .chain()
                .in_set(Coat::Aids)
                .run_if(on(Screen::Play)),
        );
}

/// What the player has picked up.
#[derive(Resource, Default)]
pub struct Hand {
    /// It may be gone, so it is always looked up in the standing.
    pub selected: Option<Selection>,
    pub tool: Option<Tool>,
    grip: Option<Grip>,
    /// For the turret about to be built, if the wheel has set it.
    sweep: Option<f32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    Turret(TurretId),
    Barricade(BarricadeId),
}

/// Something to put on the field.
#[derive(Clone, PartialEq)]
pub enum Tool {
    /// By kind.
    Turret(String),
    Barricade,
}

/// What a press took hold of, and where it has been dragged to.
#[derive(Clone, Copy)]
struct Grip {
    held: Held,
    dragged_to: Option<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
enum Held {
    /// Where the tool goes.
    Site(Vec2),
    Turret(TurretId),
    Cone(TurretId),
    Bracket(TurretId),
    /// Bare ground, at this pixel.
    Ground(Vec2),
}

impl Hand {
    /// The home turret is the selected one whenever nothing else is.
    pub fn turret(&self, standing: &Standing) -> Option<TurretId> {
        match self.selected {
            Some(Selection::Turret(id)) if standing.turret(id).is_some() => Some(id),
            _ if self.barricade(standing).is_some() => None,
            _ => standing.home(),
        }
    }

    pub fn barricade(&self, standing: &Standing) -> Option<BarricadeId> {
        if let Some(Selection::Barricade(id)) = self.selected {
            standing.barricade(id).map(|_| id)
        } else {
            None
        }
    }
}
