//! Tests of the music's notes and the mixer's samples, with no game and no sound device.

mod composing;
mod mixing;

use super::{Mood, MusicStage, TurretVoice};
use crate::level::Biome;

const REGIONS: [Biome; 4] = [Biome::Moor, Biome::Marsh, Biome::Ruins, Biome::Snow];

/// Returns the mood of a battle in `region` with no danger, boss or turrets.
fn battle_mood(region: Biome) -> Mood {
    Mood {
        region,
        stage: MusicStage::Battle,
        danger: 0.0,
        has_boss: false,
        turret_voices: Vec::new(),
    }
}

/// Returns the voice of a turret that has a target, and whose sweep takes `sweep_seconds` per pass.
fn turret_voice(sweep_seconds: f32, pan: f32) -> TurretVoice {
    TurretVoice { sweep_seconds, cone: 40.0, pan, has_target: true, is_dazzled: false }
}
