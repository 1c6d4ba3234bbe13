//! The route ribbon, and its legend.

use bevy::prelude::*;

use crate::{
    battle::forecast::Threat,
    game::{
        core::theme,
        paint::{Paint, glyph},
        session::Ribbon,
        ui::{Element, Icon, row, text},
    },
    sim::{
        core::{Battlefield, Phase},
        orders::BattleProgress,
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
    for &(threat, area) in &ribbon.bands {
        let alpha = if threat >= Threat::TooLittleFire { 0.07 } else { 0.025 };
        paint.light.rectangle(area, glyph::threat_color(threat).with_alpha(alpha));
    }
    for (threat, parts) in &ribbon.lines {
        glyph::route(&mut paint.light, *threat, parts.iter().copied());
    }
}

/// Every look, with those that are not on the field now dimmed.
pub fn legend(ribbon: &Ribbon) -> Element {
    let entry = |threat: Threat| {
        let color = if ribbon.shows(threat) { theme::TEXT } else { theme::QUIET };
        let words = text(threat.describe()).font(11.0).color(color);
        row().size(109.0, 14.0).gap(4.0).with(Icon::Route(threat).sized(22.0, 22.0)).with(words)
    };
    row().fixed().flowing().all(Threat::ALL.map(entry))
}
