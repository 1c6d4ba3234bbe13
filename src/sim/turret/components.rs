//! What a turret is made of.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    geometry::angle,
    level::{Band, LensKind, Level, Loadout, Priority, Ticks, TurretKind, Weapon},
    sim::{
        core::{OnField, TickCount, TroopId, TurretId},
        orders::{BattleProgress, PlacedTurret},
        troop::IndexedTroop,
    },
    vision::{Eye, Glimpse},
};

/// A [`PlacedTurret`] with its kind looked up. It changes only by orders.
#[derive(Component, Clone)]
#[require(OnField, Heading, Dark, Target, Reloads, Remainder)]
pub struct Turret {
    pub id: TurretId,
    pub kind: Arc<TurretKind>,
    pub loadout: Arc<Loadout>,
    /// An index into its kind's upgrades. That and the lenses are already in the loadout.
    pub upgrade: Option<usize>,
    pub lenses: Vec<Arc<LensKind>>,
    pub at: Vec2,
    /// Degrees, in 0..360.
    pub facing: f32,
    /// The whole width, in degrees.
    pub sweep: f32,
    pub priority: Priority,
    /// All that it can cover by turning: its sweep, and half its cone on each side.
    pub reach: Eye,
    /// What it covers at some time while it pans, and what at all times.
    pub swept: Eye,
    pub stared: Option<Eye>,
}

/// Kept as an offset from the middle of the sweep. So a turret never takes the short way round
/// through the part of the circle that is closed to it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Heading {
    /// Degrees anticlockwise from `facing`.
    pub offset: f32,
    /// How far it turned in the last tick.
    pub turned: f32,
    pub pans_clockwise: bool,
    /// It is turning to a troop that another turret marked.
    pub follows_mark: bool,
}

impl Heading {
    /// In 0..360.
    pub fn degrees(&self, turret: &Turret) -> f32 {
        angle::positive(turret.facing + self.offset)
    }
}

/// Found afresh in every tick, so no lock is ever held through a wall.
#[derive(Component, Default)]
pub struct Target {
    /// Its cone in this tick, before it turned. None while it is dark.
    pub eye: Option<Eye>,
    pub chosen: Option<Sighting>,
    /// The last tick's choice, and the tick since which it has been the same.
    pub(super) before: Option<TroopId>,
    pub held_since: Ticks,
    /// The troops that it sees best in a mirror or behind it, in the order of their ids.
    pub indirect: Vec<Sighting>,
}

/// One way in which a turret sees a point.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// An index into the turret's bands.
    pub band: usize,
    pub glimpse: Glimpse,
    /// By its rear cone.
    pub is_behind: bool,
}

/// A troop, and how a turret sees it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub troop: IndexedTroop,
    pub view: View,
}

/// The fraction of a point of damage that it is owed from earlier hits.
#[derive(Component, Debug, Default)]
pub struct Remainder(pub f64);

/// By band: the tick from which it may fire again. A band that has never fired has no entry.
#[derive(Component, Debug, Default)]
pub struct Reloads(Vec<Ticks>);

impl Reloads {
    pub fn ready_at(&self, band: usize) -> Ticks {
        self.0.get(band).copied().unwrap_or_default()
    }

    /// Counted from now and not from when it was last ready, so idling stores up no burst.
    pub(super) fn start(&mut self, band: usize, until: Ticks) {
        self.0.resize(self.0.len().max(band + 1), Ticks(0));
        self.0[band] = until;
    }

    /// For a change from the bands `old` to `new`, which must give no early shot. Each weapon waits
    /// as long as the old ones that are most like it: the same, or of its attack, or else all.
    pub fn carry_over(&mut self, old: &[Band], new: &[Band]) {
        if old == new || self.0.is_empty() {
            return;
        }
        let ready_at = |weapon: Weapon| {
            let likeness = |other: Weapon| (other == weapon, other.attack == weapon.attack);
            let waits = old.iter().enumerate().filter_map(|(index, band)| {
                Some((likeness(band.act.weapon()?), self.ready_at(index)))
            });
            Some(waits.max()?.1)
        };
        self.0 = new
            .iter()
            .map(|band| band.act.weapon().and_then(ready_at).unwrap_or_default())
            .collect();
    }
}

/// A dark turret sees nothing and stands still.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Dark {
    /// The first tick in which it sees again.
    pub until: Ticks,
}

impl Dark {
    pub fn is_active(self, now: TickCount) -> bool {
        now.0 < self.until
    }
}

impl Turret {
    pub fn new(level: &Level, placed: &PlacedTurret) -> Option<Self> {
        let (placement, loadout) = (&placed.placement, placed.loadout(level)?);
        let eye = |cone| eye_of(&loadout, placement.at, placement.facing, cone);
        let panned = if loadout.pan > 0.0 { placement.sweep } else { 0.0 };
        let always = if loadout.cone >= 360.0 { loadout.cone } else { loadout.cone - panned };
        Some(Self {
            id: placed.id,
            kind: placed.kind(level)?.clone(),
            upgrade: placed.upgrade_index(level),
            lenses: placed.lenses(level),
            at: placement.at,
            facing: angle::positive(placement.facing),
            sweep: placement.sweep,
            priority: placement.priority,
            reach: eye(placement.sweep + loadout.cone),
            swept: eye(panned + loadout.cone),
            stared: (always > 0.0).then(|| eye(always)),
            loadout,
        })
    }

    /// Every turret that stands.
    pub fn all(level: &Level, progress: &BattleProgress) -> Vec<Self> {
        progress.turrets.iter().filter_map(|turret| Self::new(level, turret)).collect()
    }

    /// Its eye when it heads along `degrees`.
    pub fn eye(&self, degrees: f32) -> Eye {
        eye_of(&self.loadout, self.at, degrees, self.loadout.cone)
    }

    /// The longest that a spot in its sweep goes unseen while it pans, in seconds.
    pub fn longest_gap(&self) -> Option<f32> {
        let Loadout { cone, pan, .. } = *self.loadout;
        let away = if self.sweep >= 360.0 { 360.0 - cone } else { 2.0 * self.sweep - cone };
        (pan > 0.0).then(|| if cone >= 360.0 { 0.0 } else { away.max(0.0) / pan })
    }
}

fn eye_of(loadout: &Loadout, at: Vec2, facing: f32, cone: f32) -> Eye {
    Eye::new(at, facing, cone, loadout.range())
        .with_optics(loadout.optics.is_periscope, loadout.optics.is_silvered)
}
