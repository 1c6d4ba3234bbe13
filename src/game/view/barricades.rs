//! The player's barricades and mirrors are part of the baked land. Until a new one is, a flat symbol
//! stands in for it.

use bevy::prelude::*;

use super::Baker;
use crate::{
    game::{
        core::theme,
        paint::{Paint, glyph},
    },
    level::Material,
    sim::core::Battlefield,
};

pub(super) fn draw_unbaked_barricades(
    mut paint: ResMut<Paint>,
    battlefield: Res<Battlefield>,
    baker: Res<Baker>,
) {
    let (built, baked) = (&battlefield.terrain.barricades, baker.barricades());
    if built == baked {
        return;
    }
    for &(material, line) in built.iter().filter(|it| !baked.contains(it)) {
        match material {
            Material::Mirror => {
                glyph::mirrors(&mut paint.ground, [line].into_iter(), theme::FRIEND)
            }
            _ => glyph::barricades(&mut paint.ground, [line].into_iter(), theme::FRIEND),
        }
    }
}
