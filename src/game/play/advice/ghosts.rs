//! Draws the next suggested order on the field, as a green ghost.

use bevy::prelude::*;

use super::search::Advice;
use crate::{
    game::{
        core::{Screen, theme},
        paint::{Canvas, Figures, Overlays, PaintSystems, RadialRange, glyph, turret_radius},
        play::aids::{self, reach_outlines},
        session::CurrentBattle,
        view::turrets,
    },
    geometry::Segment,
    level::Material,
    sim::{core::Phase, orders::Order, turret::Turret},
    vision::Occluders,
};

pub(super) fn plugin(app: &mut App) {
    let paint = paint_next_order.before(aids::paint_selection).in_set(PaintSystems::Aids);
    app.add_systems(Update, paint.run_if(in_state(Screen::Play)));
}

/// Rings whatever the next suggested order acts on, and draws anything that it would build or aim.
fn paint_next_order(
    overlays: ResMut<Overlays>,
    mut figures: ResMut<Figures>,
    advice: Res<Advice>,
    battle: CurrentBattle,
) {
    let Advice::Shown(suggestion) = &*advice else { return };
    let Some(step) = suggestion.next_step().filter(|_| *battle.phase == Phase::Waiting) else {
        return;
    };
    let Overlays { ground, top } = overlays.into_inner();
    let (scenario, pixel) = (&*battle.battlefield.scenario, top.pixel);
    if let Some(position) = step.position() {
        top.circle(position, turret_radius(pixel) + 13.0 * pixel, 3.0 * pixel, theme::ADVICE);
    }
    if let Some((material, at, angle)) = step.order.as_barricade() {
        let line = [scenario.units.barricade_of(material).line(at, angle)].into_iter();
        match material {
            Material::Mirror => glyph::mirrors(top, line, theme::ADVICE),
            _ => glyph::barricades(top, line, theme::ADVICE),
        }
    }
    if matches!(step.order, Order::Build { .. } | Order::Aim { .. })
        && let Some(turret) = step.turret().and_then(|placed| Turret::new(scenario, placed))
    {
        draw_reach(ground, &turret, battle.battlefield.terrain.scenery.occluders());
        if let Order::Build { .. } = step.order {
            figures.shown.extend(turrets::ghost_figures(&turret, theme::ADVICE, pixel));
        }
    }
}

/// Tints and outlines all that a suggested turret could see by turning.
fn draw_reach(canvas: &mut Canvas, turret: &Turret, occluders: Occluders) {
    let ring = RadialRange { inner: 0.0, outer: turret.reachable_cone.range };
    let tint = [0.09, 0.03].map(|alpha| theme::ADVICE.with_alpha(alpha));
    canvas.fan(turret.position, &occluders.outline(&turret.reachable_cone), ring, tint);
    for outline in reach_outlines(turret, occluders) {
        let edges = Segment::polygon_edges(&outline);
        canvas.dashes(edges, [7.0, 5.0], 1.5 * canvas.pixel, theme::ADVICE.with_alpha(0.7));
    }
}
