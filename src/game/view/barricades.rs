//! Draws placeholders for new barricades and mirrors. They are part of the baked terrain, so a flat
//! symbol stands in for each one until the next bake includes it.

use bevy::prelude::*;

use super::TerrainBaker;
use crate::{
    game::{
        core::theme,
        paint::{Overlays, glyph},
    },
    level::Material,
    sim::core::Battlefield,
};

/// Draws a flat symbol for each barricade or mirror that is built but not yet in the baked terrain.
pub(super) fn draw_unbaked_barricades(
    mut overlays: ResMut<Overlays>,
    battlefield: Res<Battlefield>,
    baker: Res<TerrainBaker>,
) {
    let (built, baked) = (&battlefield.terrain.barricades, baker.barricades());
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
