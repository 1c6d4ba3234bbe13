//! Draws placeholders for new barricades and mirrors. They are part of the baked terrain, so a flat
//! symbol stands in for each one until the next bake includes it. Also outlines the walls that are
//! yet to rise.

use bevy::prelude::*;

use super::TerrainBaker;
use crate::{
    game::{
        core::theme,
        paint::{Overlays, glyph},
    },
    geometry::Segment,
    level::Material,
    sim::{
        core::{Battlefield, Phase},
        orders::BattleProgress,
    },
};

/// Draws a flat symbol for each barricade or mirror that is built but not yet in the baked terrain.
pub(super) fn draw_unbaked_barricades(
    mut overlays: ResMut<Overlays>,
    battlefield: Res<Battlefield>,
    baker: Res<TerrainBaker>,
) {
    let (built, baked) = (&battlefield.terrain.added_lines, baker.barricades());
    if built == baked {
        return;
    }
    for &(material, line) in built.iter().filter(|barricade| !baked.contains(barricade)) {
        match material {
            Material::Mirror => {
                glyph::mirrors(&mut overlays.ground, [line].into_iter(), theme::FRIEND)
            }
            _ => glyph::barricades(&mut overlays.ground, [line].into_iter(), theme::FRIEND),
        }
    }
}

/// Between waves, draws a dashed line for each timed wall that will rise in a later wave.
pub(super) fn draw_coming_walls(
    mut overlays: ResMut<Overlays>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    let canvas = &mut overlays.ground;
    let walls = battlefield.level.map.timed_walls.iter().filter(|_| *phase == Phase::Waiting);
    for wall in walls.filter(|wall| wall.waves.start > progress.wave) {
        canvas.dashes(
            Segment::polyline(&wall.points),
            [8.0, 7.0],
            3.0 * canvas.pixel,
            theme::WALL_TOP.with_alpha(0.7),
        );
    }
}
