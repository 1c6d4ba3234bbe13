//! Tests of the music's notes and the mixer's samples, with no game and no sound device.

mod mixing;
mod scoring;

use super::{Mood, Stage, Sweep};
use crate::level::Biome;

const REGIONS: [Biome; 4] = [Biome::Moor, Biome::Marsh, Biome::Ruins, Biome::Snow];

/// Returns the mood of a battle in `region` with no danger, boss or turrets.
fn battle(region: Biome) -> Mood {
    Mood { region, stage: Stage::Battle, danger: 0.0, has_boss: false, sweeps: Vec::new() }
}

/// Returns the voice of a turret that has a target, and whose sweep takes `seconds` per pass.
fn sweep(seconds: f32, pan: f32) -> Sweep {
    Sweep { seconds, cone: 40.0, pan, has_target: true, is_dark: false }
}
