//! The route ribbon, and its legend.

use bevy::prelude::*;

use crate::{
    battle::forecast::Threat,
    game::{
        core::{theme, words},
        paint::{Paint, glyph},
        session::Ribbon,
        ui::{Element, Icon, Tip, row, text},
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
        let alpha = if threat >= Threat::TooLittleFire { 0.09 } else { 0.06 };
        paint.ground.rectangle(area, glyph::threat_color(threat).with_alpha(alpha));
    }
    glyph::route_edge(&mut paint.ground, ribbon.lines.iter().flat_map(|(_, parts)| parts).copied());
    for (threat, parts) in &ribbon.lines {
        glyph::route(&mut paint.ground, *threat, parts.iter().copied());
    }
}

/// Every look, with those that are not on the field now dimmed.
pub fn legend(ribbon: &Ribbon) -> Element {
    let entry = |threat: Threat| {
        let color = if ribbon.shows(threat) { theme::TEXT } else { theme::QUIET };
        let words = text(threat.describe()).small().color(color);
        let tip = Tip::new(words::title(threat.describe())).says(meaning(threat));
        let sample = Icon::Route(threat).sized(18.0, 18.0);
        row().size(108.0, 17.0).gap(4.0).with(sample).with(words).tip(tip)
    };
    row().fixed().flowing().all(Threat::ALL.map(entry))
}

fn meaning(threat: Threat) -> &'static str {
    match threat {
        Threat::SteadyFire => "A route drawn like this is always in a weapon's cone.",
        Threat::SweptFire => "A weapon's cone comes and goes there, or drones would be called.",
        Threat::TooLittleFire => {
            "All the fire on that route could not kill even one of its troops."
        }
        Threat::Seen => "Some turret looks there, but no weapon reaches.",
        Threat::Unseen => "No turret ever looks there.",
    }
}
