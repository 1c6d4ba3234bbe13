//! What a turret is made of.

use std::sync::Arc;

use bevy::prelude::*;

use super::VisibleTroop;
use crate::{
    geometry::angle,
    level::{Band, LensEffect, LensKind, Level, Loadout, Priority, Ticks, TurretKind, Weapon},
    sim::{
        core::{OnField, TickCount, TroopId, TurretId},
        orders::{BattleProgress, PlacedTurret},
    },
    vision::Eye,
};

/// A [`PlacedTurret`] with its kind looked up. It changes only by orders.
#[derive(Component, Clone)]
#[require(OnField, Heading, Dark, Target, Reloads, DamageCarry)]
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
    pub always_lit: Option<Eye>,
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

/// The troop that a turret is after. It is chosen again in every tick, so a turret never keeps a
/// lock through a wall.
#[derive(Component, Default)]
pub struct Target {
    /// The turret's cone in this tick, before it turned. `None` while the turret is dark.
    pub eye: Option<Eye>,
    pub chosen: Option<VisibleTroop>,
    /// The troop that was chosen in the last tick.
    previous: Option<TroopId>,
    /// The tick since which the choice has stayed the same.
    pub held_since: Ticks,
}

impl Target {
    /// Returns the turret's cone if it sees any troop. A turret that chose no target sees nobody.
    pub fn eye_if_seeing(&self) -> Option<&Eye> {
        self.eye.as_ref().filter(|_| self.chosen.is_some())
    }

    /// Restarts `held_since` if the chosen troop is not the one that was chosen last time.
    pub fn note_change(&mut self, now: TickCount) {
        let chosen = self.chosen.map(|chosen| chosen.troop.id);
        if self.previous != chosen {
            (self.previous, self.held_since) = (chosen, now.0);
        }
    }
}

/// The fraction of a point of damage that a turret's earlier hits lost to rounding. It is added to
/// the next hit, so that a small bonus on a weak laser is not lost.
#[derive(Component, Debug, Default)]
pub struct DamageCarry(pub f64);

impl DamageCarry {
    /// Returns `damage` times `multiplier` in whole points, and keeps the fraction for the next hit.
    pub fn scale(&mut self, damage: u32, multiplier: f32) -> u32 {
        if multiplier == 1.0 {
            return damage;
        }
        let exact = f64::from(damage) * f64::from(multiplier) + self.0;
        self.0 = exact.fract();
        exact as u32
    }
}

/// By band: the tick from which it may fire again. A band that has never fired has no entry.
#[derive(Component, Debug, Default)]
pub struct Reloads(Vec<Ticks>);

impl Reloads {
    pub fn ready_at(&self, band: usize) -> Ticks {
        self.0.get(band).copied().unwrap_or_default()
    }

    /// Counted from now and not from when it was last ready, so idling stores up no burst.
    pub fn start(&mut self, band: usize, until: Ticks) {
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
        let (swept, always_lit) = lit_widths(&loadout, placement.sweep);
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
            swept: eye(swept),
            always_lit: always_lit.map(eye),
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

/// Returns the widths, in degrees, that a panning turret lights at some time and at all times.
pub fn lit_widths(loadout: &Loadout, sweep: f32) -> (f32, Option<f32>) {
    let panned = if loadout.pan > 0.0 { sweep } else { 0.0 };
    let always = if loadout.cone >= 360.0 { loadout.cone } else { loadout.cone - panned };
    (panned + loadout.cone, (always > 0.0).then_some(always))
}

fn eye_of(loadout: &Loadout, at: Vec2, facing: f32, cone: f32) -> Eye {
    Eye::new(at, facing, cone, loadout.range()).with_optics(
        loadout.has_effect(LensEffect::Periscope),
        loadout.has_effect(LensEffect::Silvered),
    )
}
