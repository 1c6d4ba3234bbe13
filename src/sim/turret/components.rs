//! The components of a turret.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::{Inflow, VisibleTroop};
use crate::{
    geometry::angle,
    level::{
        Band, LensEffect, LensKind, Loadout, Priority, Terrain, Ticks, TurretFacts, TurretKind,
        Weapon,
    },
    sim::{
        core::{OnField, Scenario, TickCount, TroopId, TurretId},
        orders::{BattleProgress, Neighbourhood, PlacedTurret},
        troop::DamageCarry,
    },
    vision::{Eye, ShadowMap},
};

/// A turret on the field: a `PlacedTurret` with its kind looked up and its stats computed. Only
/// orders and steering change it.
#[derive(Component, Clone)]
#[require(OnField, Heading, Dark, Target, Reloads, DamageCarry)]
pub struct Turret {
    pub id: TurretId,
    pub kind: Arc<TurretKind>,
    /// The turret's stats, including its upgrade and lenses.
    pub loadout: Arc<Loadout>,
    /// What effects can ask about the turret.
    pub facts: TurretFacts,
    /// The index of the turret's upgrade among its kind's upgrades, if it has one.
    pub upgrade: Option<usize>,
    /// The lenses fitted to the turret, sorted by name. Their effects are already in `loadout`.
    pub lenses: Vec<Arc<LensKind>>,
    pub position: Vec2,
    /// The direction of the middle of the sweep, in degrees from 0 to 360.
    pub facing: f32,
    /// The full angle that the turret may turn through, in degrees.
    pub sweep: f32,
    /// How the turret chooses between targets.
    pub priority: Priority,
    /// The cone that the turret sees through while it points along `facing`.
    centred_cone: Eye,
    /// The area that the turret can cover by turning: its sweep, plus half its cone on each side.
    pub reachable_cone: Eye,
    /// The area that the turret's cone passes over while it pans.
    pub swept_cone: Eye,
    /// The area that stays inside the cone throughout a pan, or `None` if there is none.
    pub always_lit_cone: Option<Eye>,
    /// What the scenery hides from the turret, with the terrain that it was mapped on. `Vision`
    /// makes it when the turret first looks for troops.
    pub(super) shadow_map: OnceLock<(Arc<Terrain>, Arc<ShadowMap>)>,
}

/// The direction that a turret points in now. It is stored as an offset from the middle of the
/// sweep, so that a turret never takes a short cut through the angles outside its sweep.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Heading {
    /// The angle from the turret's `facing`, in degrees anticlockwise.
    pub offset_degrees: f32,
    /// How far the turret turned in the last tick, in degrees anticlockwise.
    pub turned_degrees: f32,
    /// Which way the turret turns while it pans to and fro across its sweep.
    pub pans_clockwise: bool,
    /// Whether the turret is turning toward a marked troop that is not yet its target.
    pub is_following_mark: bool,
    /// How far the turret has panned in this wave with a sweep that goes all round, in degrees.
    pub lap_degrees: f32,
}

impl Heading {
    /// Returns the absolute direction that the turret points in, in degrees from 0 to 360.
    pub fn degrees(&self, turret: &Turret) -> f32 {
        angle::wrap_positive(turret.facing + self.offset_degrees)
    }
}

/// A turret's current target. It is chosen again in every tick, so a turret never keeps a lock
/// through a wall.
#[derive(Component, Default)]
pub struct Target {
    /// The turret's cone in this tick, before it turned. `None` while the turret is dark.
    pub eye: Option<Eye>,
    /// The troop that the turret is targeting, if any.
    pub chosen: Option<VisibleTroop>,
    /// The troop that was chosen in the last tick.
    previous_troop: Option<TroopId>,
    /// The tick in which the target last changed.
    pub held_since: Ticks,
    /// For a relay, what it gets from its feeders in this tick.
    pub inflow: Inflow,
    /// How many times the turret has panned all the way round in this wave.
    full_turns: u32,
}

/// What a turret has been doing, as far as its effects can ask.
#[derive(Clone, Copy, Default)]
pub struct TurretActivity {
    /// How long the turret has had its current target.
    pub time_on_target: Ticks,
    /// How many times the turret has panned all the way round in this wave.
    pub full_turns: u32,
    pub inflow: Inflow,
}

impl Target {
    /// Returns the turret's cone if it sees any troop. A turret that chose no target sees nobody.
    pub fn eye_if_seeing(&self) -> Option<&Eye> {
        self.eye.as_ref().filter(|_| self.chosen.is_some())
    }

    /// Returns whether the troop `id` was chosen in the last tick.
    pub fn was_chosen_last(&self, id: TroopId) -> bool {
        self.previous_troop == Some(id)
    }

    /// Returns what the turret has been doing, up to the tick `now`.
    pub fn activity(&self, now: TickCount) -> TurretActivity {
        let time_on_target = self.chosen.map_or(Ticks(0), |_| now.since(self.held_since));
        TurretActivity { time_on_target, full_turns: self.full_turns, inflow: self.inflow }
    }

    /// Counts the turret's full turns, and restarts `held_since` if the chosen troop is not the one
    /// that was chosen last time.
    pub fn record_activity(&mut self, heading: &Heading, now: TickCount) {
        self.full_turns = (heading.lap_degrees / 360.0) as u32;
        let chosen = self.chosen.map(|chosen| chosen.troop.id);
        if self.previous_troop != chosen {
            (self.previous_troop, self.held_since) = (chosen, now.0);
        }
    }
}

/// The tick from which each of a turret's bands may fire again, indexed by band. A band that has
/// never fired may have no entry.
#[derive(Component, Debug, Default)]
pub struct Reloads(Vec<Ticks>);

impl Reloads {
    /// Returns the tick from which the weapon of `band` may fire again.
    pub fn ready_at(&self, band: usize) -> Ticks {
        self.0.get(band).copied().unwrap_or_default()
    }

    /// Starts reloading the weapon of `band`, to finish at the tick `until`. Callers count from the
    /// shot rather than from when the weapon was last ready, so idling does not store up a burst.
    pub fn start(&mut self, band: usize, until: Ticks) {
        self.0.resize(self.0.len().max(band + 1), Ticks(0));
        self.0[band] = until;
    }

    /// Carries the reload times over when the turret's bands change from `old` to `new`, so that
    /// the change gives no early shot. Each new weapon takes the longest wait among the most
    /// similar old ones: identical weapons, or else those with the same attack, or else all.
    pub fn carry_over(&mut self, old: &[Band], new: &[Band]) {
        if old == new || self.0.is_empty() {
            return;
        }
        let ready_at = |weapon: Weapon| {
            let similarity = |other: Weapon| (other == weapon, other.attack == weapon.attack);
            let waits = old.iter().enumerate().filter_map(|(index, band)| {
                Some((similarity(band.act.weapon()?), self.ready_at(index)))
            });
            Some(waits.max()?.1)
        };
        self.0 = new
            .iter()
            .map(|band| band.act.weapon().and_then(ready_at).unwrap_or_default())
            .collect();
    }
}

/// How long a turret is dark for. A dark turret sees nothing and does not turn. Turrets go dark
/// when dazzled, or when built or aimed during a wave.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Dark {
    /// The first tick in which the turret sees again.
    pub until: Ticks,
}

impl Dark {
    /// Returns whether the turret is dark, and so cannot see, in the tick `now`.
    pub fn is_active(self, now: TickCount) -> bool {
        now.0 < self.until
    }
}

impl Turret {
    /// Builds the component for `placed`, as it would be with no neighbours. Returns `None` if the
    /// battle does not have its kind.
    pub fn new(scenario: &Scenario, placed: &PlacedTurret) -> Option<Self> {
        Self::among(scenario, placed, &Neighbourhood::default())
    }

    /// Builds the component for `placed`, with what it gets from its `neighbours`.
    pub fn among(
        scenario: &Scenario,
        placed: &PlacedTurret,
        neighbours: &Neighbourhood,
    ) -> Option<Self> {
        let (placement, loadout) = (&placed.placement, neighbours.loadout_of(scenario, placed)?);
        let eye = |cone| eye_from_loadout(&loadout, placement.at, placement.facing, cone);
        let (swept, always_lit) = coverage_angles(&loadout, placement.sweep);
        Some(Self {
            id: placed.id,
            kind: placed.kind(scenario)?.clone(),
            upgrade: placed.upgrade_index(scenario),
            lenses: placed.lenses(scenario),
            position: placement.at,
            facing: angle::wrap_positive(placement.facing),
            sweep: placement.sweep,
            priority: placement.priority,
            centred_cone: eye(loadout.cone),
            reachable_cone: eye(placement.sweep + loadout.cone),
            swept_cone: eye(swept),
            always_lit_cone: always_lit.map(eye),
            shadow_map: OnceLock::new(),
            facts: neighbours.facts_of(placed, &loadout),
            loadout,
        })
    }

    /// Returns a `Turret` for every placed turret in `progress`.
    pub fn all(scenario: &Scenario, progress: &BattleProgress) -> Vec<Self> {
        let neighbours = progress.neighbourhood(scenario);
        progress
            .turrets
            .iter()
            .filter_map(|turret| Self::among(scenario, turret, &neighbours))
            .collect()
    }

    /// Returns the turret's vision cone when it points in the direction `degrees`.
    pub fn eye(&self, degrees: f32) -> Eye {
        self.centred_cone.turned_to(degrees)
    }

    /// Returns the longest time that a point in the sweep goes unseen while the turret pans, in
    /// seconds. Returns `None` if the turret does not pan.
    pub fn longest_unseen_seconds(&self) -> Option<f32> {
        let Loadout { cone, pan_speed: pan, .. } = *self.loadout;
        let unseen_degrees =
            if self.sweep >= 360.0 { 360.0 - cone } else { 2.0 * self.sweep - cone };
        (pan > 0.0).then(|| if cone >= 360.0 { 0.0 } else { unseen_degrees.max(0.0) / pan })
    }
}

/// Returns every turret with its target, in order of id.
pub fn in_id_order<'a>(turrets: &'a Query<(&Turret, &Target)>) -> Vec<(&'a Turret, &'a Target)> {
    let mut turrets = Vec::from_iter(turrets);
    turrets.sort_unstable_by_key(|(turret, _)| turret.id);
    turrets
}

/// Returns the angle that a panning turret's cone passes over, and the angle (if any) that it
/// covers at all times, both in degrees.
pub fn coverage_angles(loadout: &Loadout, sweep: f32) -> (f32, Option<f32>) {
    let panned_degrees = if loadout.pan_speed > 0.0 { sweep } else { 0.0 };
    let always_covered =
        if loadout.cone >= 360.0 { loadout.cone } else { loadout.cone - panned_degrees };
    (panned_degrees + loadout.cone, (always_covered > 0.0).then_some(always_covered))
}

/// Returns a vision cone that is `cone` degrees wide, with the range and optics of `loadout`.
fn eye_from_loadout(loadout: &Loadout, position: Vec2, facing: f32, cone: f32) -> Eye {
    Eye::new(position, facing, cone, loadout.range())
        .with_optics(
            loadout.has_effect(LensEffect::Periscope),
            loadout.has_effect(LensEffect::Silvered),
        )
        .with_max_bounces(loadout.bounces)
}
