//! The route ribbon, and its legend.

use bevy::prelude::*;

use crate::{
    battle::forecast::Threat,
    game::{
        core::{Viewport, theme, words},
        paint::{Canvas, Paint, glyph},
        preview::Ribbon,
        ui::{Element, Icon, Tip, row, text},
    },
    sim::{
        core::{Battlefield, Phase},
        orders::BattleProgress,
    },
};

/// Pixels between the dots of a band.
const STIPPLE: f32 = 8.0;

pub(super) fn paint_ribbon(
    mut paint: ResMut<Paint>,
    ribbon: Res<Ribbon>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    viewport: Res<Viewport>,
) {
    if *phase != Phase::Waiting || !ribbon.is_for(&battlefield.level, progress.wave) {
        return;
    }
    for &(threat, area) in &ribbon.bands {
        let alpha = if threat >= Threat::TooLittleFire { 0.16 } else { 0.09 };
        let color = glyph::threat_color(threat).with_alpha(alpha);
        stipple(&mut paint.ground, area.intersect(viewport.shown), color.into());
    }
    // A warning is always drawn boldly, on whichever route it is.
    let (warnings, others): (Vec<_>, Vec<_>) =
        ribbon.lines.iter().partition(|line| line.0 == Threat::TooLittleFire);
    for (threat, parts) in others {
        glyph::side_route(&mut paint.ground, *threat, parts);
    }
    let middles = ribbon.middles.iter().filter(|line| line.0 != Threat::TooLittleFire);
    for (threat, parts) in middles.chain(warnings) {
        glyph::route(&mut paint.ground, *threat, parts);
    }
}

/// The dots are on one lattice for the whole field, so that areas join without a seam.
fn stipple(canvas: &mut Canvas, area: Rect, color: LinearRgba) {
    let apart = STIPPLE * canvas.pixel;
    let dots = |from: f32, to: f32| (from / apart).ceil() as i32..(to / apart).ceil() as i32;
    for row in dots(area.min.y, area.max.y) {
        let shift = (row & 1) as f32 * apart / 2.0;
        for column in dots(area.min.x - shift, area.max.x - shift) {
            let at = ivec2(column, row).as_vec2() * apart + Vec2::X * shift;
            canvas.speck(at, 0.9 * canvas.pixel, None, color);
        }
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
