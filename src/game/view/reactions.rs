//! Remembers what has just happened to each turret and troop, so that they recoil and flinch.

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    game::{
        core::{Settings, Viewport},
        session::Clock,
    },
    geometry::angle,
    sim::{
        core::{PhaseChanged, TroopId, TurretId},
        orders::BattleProgress,
        troop::Hit,
        turret::Fired,
    },
};

/// How long each lasts, in seconds.
const FLINCH: f32 = 0.22;
const JOLT: f32 = 0.4;
const POP: f32 = 0.25;
const RECOIL: f32 = 0.3;
const ENTRANCE: f32 = 1.3;

#[derive(Resource, Default)]
pub(super) struct Reactions {
    /// Each turret's last shot, and each fork of one, with its age in seconds.
    shots: BTreeMap<(TurretId, usize), (Fired, f32)>,
    /// Troops that were just hit, each from 1 down to 0.
    flinches: HashMap<TroopId, f32>,
    /// Likewise those whose shields just stopped a hit, and bosses that have just entered.
    parries: HashMap<TroopId, f32>,
    entrances: HashMap<TroopId, f32>,
    /// How hard the camera shakes, from 1 down to 0.
    jolt: f32,
    /// The id that the next turret built will have, and the age of the last one in seconds.
    next_turret: Option<TurretId>,
    newest_age: f32,
    /// Motion is reduced, or the battle is so fast that a flash would strobe.
    pub reduced_motion: bool,
}

impl Reactions {
    /// With its forks, each with its age in seconds.
    pub fn last_shots(&self, turret: TurretId) -> impl Iterator<Item = (Fired, f32)> {
        self.shots.range((turret, 0)..=(turret, usize::MAX)).map(|(_, &shot)| shot)
    }

    /// From 1 at a hit to 0.
    pub fn flinch(&self, troop: TroopId) -> f32 {
        self.flinches.get(&troop).copied().unwrap_or(0.0)
    }

    /// From 1 at a hit on its shield to 0.
    pub fn parry(&self, troop: TroopId) -> f32 {
        self.parries.get(&troop).copied().unwrap_or(0.0)
    }

    /// From 1 as a boss enters to 0.
    pub fn entrance(&self, troop: TroopId) -> f32 {
        self.entrances.get(&troop).copied().unwrap_or(0.0)
    }

    /// From 1 at a shot to 0.
    pub fn recoil(&self, turret: TurretId) -> f32 {
        let shot = self.shots.get(&(turret, 0)).filter(|_| !self.reduced_motion);
        shot.map_or(0.0, |(_, age)| (1.0 - age / RECOIL).max(0.0))
    }

    /// A new turret pops in, a little too large at first.
    pub fn growth(&self, turret: TurretId) -> f32 {
        let is_newest = self.next_turret == Some(TurretId(turret.0.wrapping_add(1)));
        match is_newest && !self.reduced_motion {
            true => EaseFunction::BackOut.sample_clamped(0.2 + self.newest_age / POP),
            false => 1.0,
        }
    }

    /// `strength` runs from 0 to 1.
    pub fn shake(&mut self, strength: f32) {
        self.jolt = self.jolt.max(strength);
    }

    pub fn begin_entrance(&mut self, boss: TroopId) {
        if !self.reduced_motion {
            self.entrances.insert(boss, 1.0);
        }
    }
}

pub(super) fn age_reactions(
    reactions: ResMut<Reactions>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    let (reactions, delta) = (reactions.into_inner(), clock.effect_delta);
    reactions.reduced_motion = settings.reduced_motion || clock.is_fast_forward;
    reactions.shots.values_mut().for_each(|(_, age)| *age += delta);
    let Reactions { flinches, parries, entrances, .. } = reactions;
    for (fading, seconds) in [(flinches, FLINCH), (parries, FLINCH), (entrances, ENTRANCE)] {
        fading.values_mut().for_each(|left| *left -= delta / seconds);
        fading.retain(|_, left| *left > 0.0);
    }
    reactions.jolt -= delta / JOLT;
    // A turret built during a pause must still grow.
    reactions.newest_age += delta.max(clock.real_delta);
}

pub(super) fn record_reactions(
    mut reactions: ResMut<Reactions>,
    mut fired: MessageReader<Fired>,
    mut hits: MessageReader<Hit>,
    mut changes: MessageReader<PhaseChanged>,
    progress: Res<BattleProgress>,
) {
    if changes.read().filter(|&&change| change == PhaseChanged::Reset).count() > 0 {
        *reactions =
            Reactions { newest_age: POP, reduced_motion: reactions.reduced_motion, ..default() };
    }
    let next = progress.next_turret();
    if reactions.next_turret.replace(next).is_some_and(|before| before < next) {
        reactions.newest_age = 0.0;
    }
    reactions.shots.extend(fired.read().map(|&shot| ((shot.turret, shot.fork), (shot, 0.0))));
    for hit in hits.read() {
        if hit.shielded {
            reactions.parries.insert(hit.troop, 1.0);
        } else if !reactions.reduced_motion {
            // Under a steady beam it finishes each flinch before it begins another.
            reactions.flinches.entry(hit.troop).or_insert(1.0);
        }
    }
}

/// Only the picture moves: the camera is fitted afresh in each frame, and the pointer goes by that.
pub(super) fn jolt_camera(
    mut camera: Single<&mut Transform, With<IsDefaultUiCamera>>,
    reactions: Res<Reactions>,
    viewport: Res<Viewport>,
    clock: Res<Clock>,
) {
    if reactions.jolt > 0.0 && !reactions.reduced_motion && !clock.is_paused && !clock.is_stepped {
        let way = angle::direction(1400.0 * reactions.jolt);
        camera.translation += (way * 6.0 / viewport.scale * reactions.jolt.powi(2)).extend(0.0);
    }
}
