//! What a turret is made of, and what ground it can watch.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Now, Stage, Standing, drone, fire::Reloads, standing::Emplacement, target::Target,
    turn::Heading, wave::OnField,
};
use crate::{
    geometry::angle,
    level::{Level, Loadout, Priority, Ticks, TurretKind, format::whole},
    vision::{Eye, Scenery},
};

/// Counts from 0: those in the level's file, then those built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TurretId(#[serde(deserialize_with = "whole")] pub u32);

/// An [`Emplacement`] with its kind looked up. It changes only by orders.
#[derive(Component, Clone)]
#[require(OnField, Heading, Dark, Target, Reloads)]
pub struct Turret {
    pub id: TurretId,
    pub kind: Arc<TurretKind>,
    pub loadout: Arc<Loadout>,
    pub at: Vec2,
    /// Degrees, in 0..360.
    pub facing: f32,
    /// The whole width, in degrees.
    pub sweep: f32,
    pub priority: Priority,
    /// All that it can cover by turning: its sweep, and half its cone on each side.
    pub reach: Eye,
    /// What it covers at some time while it pans, and what at all times.
    swept: Eye,
    stared: Option<Eye>,
}

/// A dark turret sees nothing and stands still.
#[derive(Component, Clone, Copy, Default, Hash)]
pub struct Dark {
    /// The first tick in which it sees again.
    pub until: Ticks,
}

impl Dark {
    pub fn holds(self, now: Now) -> bool {
        now.0 < self.until
    }
}

impl Turret {
    pub fn new(level: &Level, emplacement: &Emplacement) -> Option<Self> {
        let (post, loadout) = (&emplacement.post, emplacement.loadout(level)?);
        let eye = |cone| Eye::new(post.at, post.facing, cone, loadout.range());
        let panned = if loadout.pan > 0.0 { post.sweep } else { 0.0 };
        let always = if loadout.cone >= 360.0 { loadout.cone } else { loadout.cone - panned };
        Some(Self {
            id: emplacement.id,
            kind: emplacement.kind(level)?.clone(),
            at: post.at,
            facing: angle::positive(post.facing),
            sweep: post.sweep,
            priority: post.priority,
            reach: eye(post.sweep + loadout.cone),
            swept: eye(panned + loadout.cone),
            stared: (always > 0.0).then(|| eye(always)),
            loadout,
        })
    }

    /// Every turret that stands.
    pub fn all(level: &Level, standing: &Standing) -> Vec<Self> {
        standing.turrets.iter().filter_map(|turret| Self::new(level, turret)).collect()
    }

    /// Its eye when it heads along `degrees`.
    pub fn eye(&self, degrees: f32) -> Eye {
        Eye::new(self.at, degrees, self.loadout.cone, self.loadout.range())
    }

    /// Whether `eye`, which is one of this turret's, sees `point` in a band that is not blind.
    pub fn sees(&self, eye: &Eye, scenery: &Scenery, point: Vec2) -> bool {
        scenery.look(eye, point).is_ok() && self.loadout.can_see_at(self.at.distance_squared(point))
    }

    /// The longest that a spot in its sweep goes unseen while it pans, in seconds.
    pub fn longest_gap(&self) -> Option<f32> {
        let Loadout { cone, pan, .. } = *self.loadout;
        let away = if self.sweep >= 360.0 { 360.0 - cone } else { 2.0 * self.sweep - cone };
        (pan > 0.0).then(|| if cone >= 360.0 { 0.0 } else { away.max(0.0) / pan })
    }

    /// How it watches `point` while it has no target.
    pub fn watch(&self, scenery: &Scenery, point: Vec2) -> Watched {
        if !self.sees(&self.swept, scenery, point) {
            Watched::Never
        } else if self.stared.is_some_and(|eye| eye.covers(point).is_ok()) {
            Watched::Always
        } else {
            Watched::Swept
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watched {
    Never,
    Swept,
    Always,
}

impl Watched {
    pub fn by(turrets: &[&Turret], scenery: &Scenery, point: Vec2) -> Self {
        turrets.iter().map(|turret| turret.watch(scenery, point)).max().unwrap_or(Self::Never)
    }
}

/// Puts a turret and its drones on the field.
pub(super) fn raise(world: &mut World, emplacement: &Emplacement) -> Option<Entity> {
    let turret = Turret::new(&world.resource::<Stage>().level, emplacement)?;
    if turret.loadout.drones.is_some() {
        drone::muster(world, turret.id, Some(&turret));
    }
    Some(world.spawn(turret).id())
}

pub(super) fn find(world: &mut World, id: TurretId) -> Option<Entity> {
    world
        .query::<(Entity, &Turret)>()
        .iter(world)
        .find(|(_, turret)| turret.id == id)
        .map(|(entity, _)| entity)
}
