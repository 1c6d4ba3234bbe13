//! Draws the ribbon and its legend. The ribbon is the forecast of the next wave's routes, styled by
//! how much fire each stretch is under.

use bevy::prelude::*;

use crate::{
    battle::forecast::Threat,
    game::{
        core::{Viewport, theme, words},
        paint::{Canvas, Overlays, glyph},
        preview::Ribbon,
        ui::{Element, Icon, Tip, row, text},
    },
    sim::{
        core::{Battlefield, Phase},
        orders::BattleProgress,
    },
};

/// Pixels between the dots that fill an area of the ribbon.
const STIPPLE_SPACING: f32 = 8.0;

/// Between waves, draws the forecast routes as lines and dotted areas, styled by threat.
pub(super) fn draw_ribbon(
    mut overlays: ResMut<Overlays>,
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
        fill_with_dots(&mut overlays.ground, area.intersect(viewport.visible_area), color.into());
    }
    // A warning of too little fire is always drawn boldly, even on a side route.
    let (warnings, others): (Vec<_>, Vec<_>) =
        ribbon.lines.iter().partition(|line| line.0 == Threat::TooLittleFire);
    for (threat, parts) in others {
        glyph::side_route(&mut overlays.ground, *threat, parts);
    }
    let main_routes = ribbon.centre_lines.iter().filter(|line| line.0 != Threat::TooLittleFire);
    for (threat, parts) in main_routes.chain(warnings) {
        glyph::route(&mut overlays.ground, *threat, parts);
    }
}

/// Fills `area` with dots. They lie on one grid for the whole field, so that areas join without a
/// seam.
fn fill_with_dots(canvas: &mut Canvas, area: Rect, color: LinearRgba) {
    let spacing = STIPPLE_SPACING * canvas.pixel;
    let dot_indices =
        |from: f32, to: f32| (from / spacing).ceil() as i32..(to / spacing).ceil() as i32;
    for row in dot_indices(area.min.y, area.max.y) {
        let shift = (row & 1) as f32 * spacing / 2.0;
        for column in dot_indices(area.min.x - shift, area.max.x - shift) {
            let at = ivec2(column, row).as_vec2() * spacing + Vec2::X * shift;
            canvas.speck(at, 0.9 * canvas.pixel, None, color);
        }
    }
}

/// Builds the ribbon's legend. It lists every threat level, and dims those that are not on the
/// field now.
pub fn legend(ribbon: &Ribbon) -> Element {
    let entry = |threat: Threat| {
        let color = if ribbon.has_threat(threat) { theme::TEXT } else { theme::MUTED_TEXT };
        let label = text(threat.describe()).small().color(color);
        let tip = Tip::new(words::capitalised(threat.describe())).paragraph(threat_tooltip(threat));
        let sample = Icon::Route(threat).sized(18.0, 18.0);
        row().size(108.0, 17.0).gap(4.0).with(sample).with(label).tip(tip)
    };
    row().no_shrink().flex_wrap().with_all(Threat::ALL.map(entry))
}

/// Returns the tooltip text that explains a threat level in the legend.
fn threat_tooltip(threat: Threat) -> &'static str {
    match threat {
        Threat::SteadyFire => "A route drawn like this is always in a weapon's cone.",
        Threat::SweptFire => {
            "A weapon's cone sweeps over this route part of the time, or drones would be called."
        }
        Threat::TooLittleFire => {
            "All the fire on that route could not kill even one of its troops."
        }
        Threat::Seen => "A turret can see this route, but no weapon reaches it.",
        Threat::Unseen => "No turret ever sees this route.",
    }
}
