//! The route ribbon: solid where always watched, dashed where swept and dotted where never seen.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::Paint, session::Ribbon},
    sim::{
        core::{Battlefield, Phase},
        orders::BattleProgress,
        turret::Watched,
    },
};

pub(super) fn paint_ribbon(
    mut paint: ResMut<Paint>,
    ribbon: Res<Ribbon>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    if *phase != Phase::Waiting || !ribbon.is_for(&battlefield.level, progress.wave) {
        return;
    }
    let canvas = &mut paint.light;
    let pixel = canvas.pixel;
    for (watched, parts) in &ribbon.runs {
        let parts = parts.iter().copied();
        match watched {
            Watched::Always => canvas.trace(parts, 2.4 * pixel, theme::SIGHT),
            Watched::Swept => {
                canvas.dashes(parts, [7.0, 5.0], 1.7 * pixel, theme::SIGHT.with_alpha(0.6))
            }
            Watched::Never => {
                canvas.dashes(parts, [0.0, 8.0], 2.3 * pixel, theme::ENEMY.with_alpha(0.65))
            }
        }
    }
}
