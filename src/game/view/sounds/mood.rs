//! Tells the music which region the level is in, how the battle stands, and which turrets play
//! notes.

use bevy::prelude::*;

use super::stereo::pan_of;
use crate::{
    game::{
        audio::{MAX_SWEEPS, Mood, Stage, Sweep},
        core::{FieldInUse, Screen},
        platform::{IdleTime, Resting},
        session::Clock,
    },
    sim::{
        core::{Battlefield, Phase, TickCount},
        turret::{Dark, Target, Turret},
    },
};

/// Seconds after the last input for which the music keeps playing in an idle game, if the window
/// has the focus. This stops a menu from cutting it off, and lets its volume be set by ear.
const LINGER: f32 = 120.0;

/// Sets the mood's region and stage from the level, the screen and the battle's phase.
pub(super) fn set_stage(
    mut mood: ResMut<Mood>,
    window: Single<&Window>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
    clock: Res<Clock>,
    resting: Res<Resting>,
    in_use: Option<Res<State<FieldInUse>>>,
    screen: Res<State<Screen>>,
    idle: Res<IdleTime>,
) {
    let is_attended = window.focused && idle.0 < LINGER;
    mood.region = battlefield.level.scenery;
    mood.stage = match *phase {
        _ if resting.0 && !is_attended => Stage::Silent,
        Phase::Won if *screen == Screen::Ending => Stage::Won,
        _ if in_use.is_none() || battlefield.scenario.waves.is_empty() => Stage::Calm,
        Phase::Running if !resting.0 && !clock.is_paused => Stage::Battle,
        Phase::Running | Phase::Waiting => Stage::Calm,
        Phase::Won => Stage::Won,
        Phase::Lost => Stage::Lost,
    };
}

/// Lists the turrets that play notes in the music. The oldest are chosen, so that building a turret
/// adds a voice without disturbing the others.
pub(super) fn set_sweeps(
    mut mood: ResMut<Mood>,
    turrets: Query<(&Turret, &Target, &Dark)>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
) {
    let oldest = turrets.iter().sort_by_key::<&Turret, _>(|turret| turret.id).take(MAX_SWEEPS);
    mood.sweeps.clear();
    mood.sweeps.extend(oldest.map(|(turret, target, dark)| {
        let pans = turret.sweep > 0.0 && turret.loadout.pan > 0.0;
        Sweep {
            seconds: if pans { turret.sweep / turret.loadout.pan } else { f32::INFINITY },
            cone: turret.loadout.cone,
            pan: pan_of(turret.at, &battlefield),
            has_target: target.chosen.is_some(),
            is_dark: dark.is_active(*now),
        }
    }));
}
