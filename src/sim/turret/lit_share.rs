//! How much of the field the turrets light.

use bevy::prelude::*;

use super::{Turret, Watched, Watchers};
use crate::vision::Occluders;

/// The field is sampled at this many points along each side.
const SAMPLES_PER_SIDE: u32 = 40;

/// Returns the share of a field of `size` that the cones of `turrets` pass over as they pan.
pub fn lit_share<'a>(
    turrets: impl IntoIterator<Item = &'a Turret>,
    occluders: Occluders<'a>,
    size: Vec2,
) -> f32 {
    let watchers = Watchers::new(turrets, occluders);
    let cells = (0..SAMPLES_PER_SIDE).flat_map(|y| (0..SAMPLES_PER_SIDE).map(move |x| uvec2(x, y)));
    let points = cells.map(|cell| (cell.as_vec2() + 0.5) * size / SAMPLES_PER_SIDE as f32);
    points.filter(|&point| watchers.at(point) != Watched::Never).count() as f32
        / SAMPLES_PER_SIDE.pow(2) as f32
}
