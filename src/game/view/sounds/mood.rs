//! Tells the music which region the level is in, how the battle stands, and which turrets play
//! notes.

use bevy::prelude::*;

use super::stereo::stereo_pan;
use crate::{
    game::{
        audio::{MAX_TURRET_VOICES, Mood, MusicStage, TurretVoice},
        core::{FieldInUse, Screen},
        platform::{IdleTime, IsDormant},
        session::Clock,
    },
    sim::{
        core::{Battlefield, Phase, TickCount},
        turret::{Dark, Target, Turret},
    },
};

/// Seconds after the last input for which the music keeps playing in an idle game, if the window
/// has the focus. This stops a menu from cutting it off, and lets its volume be set by ear.
const IDLE_MUSIC_SECONDS: f32 = 120.0;

/// Sets the mood's region and stage from the level, the screen and the battle's phase.
pub(super) fn set_stage(
    mut mood: ResMut<Mood>,
    window: Single<&Window>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
    clock: Res<Clock>,
    resting: Res<IsDormant>,
    field_in_use: Option<Res<State<FieldInUse>>>,
    screen: Res<State<Screen>>,
    idle: Res<IdleTime>,
) {
    let is_player_present = window.focused && idle.0 < IDLE_MUSIC_SECONDS;
    mood.region = battlefield.level.scenery;
    mood.stage = match *phase {
        _ if resting.0 && !is_player_present => MusicStage::Silent,
        Phase::Won if *screen == Screen::Ending => MusicStage::Won,
        _ if field_in_use.is_none() || battlefield.scenario.waves.is_empty() => MusicStage::Calm,
        Phase::Running if !resting.0 && !clock.is_paused => MusicStage::Battle,
        Phase::Running | Phase::Waiting => MusicStage::Calm,
        Phase::Won => MusicStage::Won,
        Phase::Lost => MusicStage::Lost,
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
    let oldest =
        turrets.iter().sort_by_key::<&Turret, _>(|turret| turret.id).take(MAX_TURRET_VOICES);
    mood.turret_voices.clear();
    mood.turret_voices.extend(oldest.map(|(turret, target, dark)| {
        let is_panning = turret.sweep > 0.0 && turret.loadout.pan_speed > 0.0;
        TurretVoice {
            sweep_seconds: if is_panning {
                turret.sweep / turret.loadout.pan_speed
            } else {
                f32::INFINITY
            },
            cone: turret.loadout.cone,
            pan: stereo_pan(turret.position, &battlefield),
            has_target: target.chosen.is_some(),
            is_dazzled: dark.is_active(*now),
        }
    }));
}
