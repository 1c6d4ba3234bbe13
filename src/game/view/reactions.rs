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

/// Seconds that a troop's flinch or shield flash lasts.
const FLINCH_SECONDS: f32 = 0.22;
/// Seconds that a camera shake of full strength lasts.
const SHAKE_SECONDS: f32 = 0.4;
/// Seconds that a new turret takes to grow to its full size.
const TURRET_GROW_SECONDS: f32 = 0.25;
/// Seconds that a turret's recoil lasts.
const RECOIL_SECONDS: f32 = 0.3;
/// Seconds that a boss's entrance animation lasts.
const BOSS_ENTRANCE_SECONDS: f32 = 1.3;

/// The state of the short animations that follow events: recoils, flinches, boss entrances and
/// camera shake.
#[derive(Resource, Default)]
pub(super) struct Reactions {
    /// The latest shot of each turret and its age in seconds, keyed by turret and fork number (0
    /// for the main beam).
    shots: BTreeMap<(TurretId, usize), (Fired, f32)>,
    /// The strength of the flinch of each troop that was just hit, fading from 1 to 0.
    flinches: HashMap<TroopId, f32>,
    /// The strength of the flash of each troop whose shield just stopped a hit, fading from 1 to 0.
    shield_flashes: HashMap<TroopId, f32>,
    /// How much is left of each newly entered boss's entrance animation, from 1 down to 0.
    boss_entrances: HashMap<TroopId, f32>,
    /// The strength of the camera shake, fading from 1. There is no shake at 0 or below.
    shake_strength: f32,
    /// The id that the next turret built will have, which identifies the newest one. `None` until
    /// it is first recorded.
    next_turret: Option<TurretId>,
    /// Seconds since the newest turret was built.
    newest_turret_age: f32,
    /// Whether to leave out motion and flashes, because of the reduced-motion setting or because
    /// they would strobe in fast-forward.
    pub reduced_motion: bool,
}

impl Reactions {
    /// Returns a turret's latest shot and the latest of each of its forks, each with its age in
    /// seconds.
    pub fn last_shots(&self, turret: TurretId) -> impl Iterator<Item = (Fired, f32)> {
        self.shots.range((turret, 0)..=(turret, usize::MAX)).map(|(_, &shot)| shot)
    }

    /// Returns the strength of a troop's flinch, which fades from 1 to 0 after a hit.
    pub fn flinch_strength(&self, troop: TroopId) -> f32 {
        self.flinches.get(&troop).copied().unwrap_or(0.0)
    }

    /// Returns the strength of a troop's shield flash, which fades from 1 to 0 after the shield
    /// stops a hit.
    pub fn shield_flash_strength(&self, troop: TroopId) -> f32 {
        self.shield_flashes.get(&troop).copied().unwrap_or(0.0)
    }

    /// Returns how much is left of a boss's entrance animation: 1 as it enters, falling to 0.
    pub fn entrance_remaining(&self, troop: TroopId) -> f32 {
        self.boss_entrances.get(&troop).copied().unwrap_or(0.0)
    }

    /// Returns the strength of a turret's recoil, which fades from 1 to 0 after a shot.
    pub fn recoil_strength(&self, turret: TurretId) -> f32 {
        let shot = self.shots.get(&(turret, 0)).filter(|_| !self.reduced_motion);
        shot.map_or(0.0, |(_, age)| (1.0 - age / RECOIL_SECONDS).max(0.0))
    }

    /// Returns the scale at which to draw a turret. The newest one grows to slightly over 1 and
    /// settles back; all others are at 1.
    pub fn turret_scale(&self, turret: TurretId) -> f32 {
        let is_newest = self.next_turret == Some(TurretId(turret.0.wrapping_add(1)));
        match is_newest && !self.reduced_motion {
            true => EaseFunction::BackOut
                .sample_clamped(0.2 + self.newest_turret_age / TURRET_GROW_SECONDS),
            false => 1.0,
        }
    }

    /// Shakes the camera with a `strength` from 0 to 1, unless it is already shaking harder.
    pub fn shake(&mut self, strength: f32) {
        self.shake_strength = self.shake_strength.max(strength);
    }

    /// Starts a boss's entrance animation, unless motion is reduced.
    pub fn start_boss_entrance(&mut self, boss: TroopId) {
        if !self.reduced_motion {
            self.boss_entrances.insert(boss, 1.0);
        }
    }
}

/// Advances every reaction by one frame, and drops those that have finished.
pub(super) fn advance_reactions(
    reactions: ResMut<Reactions>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    let (reactions, delta) = (reactions.into_inner(), clock.effect_delta);
    reactions.reduced_motion = settings.reduced_motion || clock.is_fast_forward;
    reactions.shots.values_mut().for_each(|(_, age)| *age += delta);
    let Reactions { flinches, shield_flashes, boss_entrances, .. } = reactions;
    for (fading, seconds) in [
        (flinches, FLINCH_SECONDS),
        (shield_flashes, FLINCH_SECONDS),
        (boss_entrances, BOSS_ENTRANCE_SECONDS),
    ] {
        fading.values_mut().for_each(|remaining| *remaining -= delta / seconds);
        fading.retain(|_, remaining| *remaining > 0.0);
    }
    reactions.shake_strength -= delta / SHAKE_SECONDS;
    // A turret built during a pause must still grow.
    reactions.newest_turret_age += delta.max(clock.real_delta);
}

/// Starts reactions for this frame's shots, hits and newly built turret. A reset of the battle
/// clears them all.
pub(super) fn record_reactions(
    mut reactions: ResMut<Reactions>,
    mut fired: MessageReader<Fired>,
    mut hits: MessageReader<Hit>,
    mut phase_changes: MessageReader<PhaseChanged>,
    progress: Res<BattleProgress>,
) {
    if phase_changes.read().filter(|&&change| change == PhaseChanged::Reset).count() > 0 {
        *reactions = Reactions {
            newest_turret_age: TURRET_GROW_SECONDS,
            reduced_motion: reactions.reduced_motion,
            ..default()
        };
    }
    let next = progress.next_turret_id();
    if reactions.next_turret.replace(next).is_some_and(|previous| previous < next) {
        reactions.newest_turret_age = 0.0;
    }
    reactions.shots.extend(fired.read().map(|&shot| ((shot.turret, shot.fork_index), (shot, 0.0))));
    for hit in hits.read() {
        if hit.shielded {
            reactions.shield_flashes.insert(hit.troop, 1.0);
        } else if !reactions.reduced_motion {
            // Under a steady beam, a troop finishes each flinch before it begins another.
            reactions.flinches.entry(hit.troop).or_insert(1.0);
        }
    }
}

/// Offsets the camera by the current shake. Only the picture moves: the camera is refitted in every
/// frame, and the pointer's position is worked out from that fit.
pub(super) fn shake_camera(
    mut camera: Single<&mut Transform, With<IsDefaultUiCamera>>,
    reactions: Res<Reactions>,
    viewport: Res<Viewport>,
    clock: Res<Clock>,
) {
    if reactions.shake_strength > 0.0
        && !reactions.reduced_motion
        && !clock.is_paused
        && !clock.is_manually_stepped
    {
        let direction = angle::direction(1400.0 * reactions.shake_strength);
        camera.translation +=
            (direction * 6.0 / viewport.scale * reactions.shake_strength.powi(2)).extend(0.0);
    }
}
