//! Draws the suggested orders on the field, as ghosts.

use bevy::prelude::*;

use super::search::Advice;
use crate::{
    game::{
        core::{Layout, Screen, Viewport, theme, words},
        paint::{Figures, Overlays, PaintSystems, RadialRange, glyph, turret_radius},
        play::aids::{self, reach_outlines},
        session::CurrentBattle,
        ui::Panels,
        view::turrets,
    },
    geometry::{Segment, angle},
    level::Material,
    sim::{
        core::{Phase, Scenario},
        orders::{BattleProgress, PlacedTurret},
        turret::Turret,
    },
};

/// Distance from a suggested item down to its label, in UI pixels.
const LABEL_OFFSET: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    let paint = paint_suggestion.before(aids::paint_selection).in_set(PaintSystems::Aids);
    app.add_systems(Update, paint.run_if(in_state(Screen::Play)));
}

/// Draws and labels everything that differs between the field and the suggestion.
fn paint_suggestion(
    overlays: ResMut<Overlays>,
    mut figures: ResMut<Figures>,
    mut panels: ResMut<Panels>,
    advice: Res<Advice>,
    battle: CurrentBattle,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Advice::Shown(suggestion) = &*advice else { return };
    if *battle.phase != Phase::Waiting {
        return;
    }
    let Overlays { ground, top } = overlays.into_inner();
    let (scenario, current, goal, color) =
        (&*battle.battlefield.scenario, &*battle.progress, &suggestion.goal, theme::ADVICE);
    let (scenery, pixel) = (scenario.level.map.scenery(&goal.barricade_lines()), top.pixel);
    let mut labels = Vec::new();
    for placed in &goal.turrets {
        let (Some(turret), old) = (Turret::new(scenario, placed), matching_turret(current, placed))
        else {
            continue;
        };
        if old.is_none_or(|old| facing_and_sweep(old) != facing_and_sweep(placed)) {
            let occluders = scenery.occluders();
            let (ring, tint) =
                (RadialRange { inner: 0.0, outer: turret.reachable_cone.range }, [0.05, 0.015]);
            let outline = occluders.outline(&turret.reachable_cone);
            ground.fan(turret.position, &outline, ring, tint.map(|alpha| color.with_alpha(alpha)));
            for outline in reach_outlines(&turret, occluders) {
                ground.dashes(
                    Segment::polygon_edges(&outline),
                    [7.0, 5.0],
                    1.3 * pixel,
                    color.with_alpha(0.6),
                );
            }
            let forward = angle::direction(turret.facing) * turret_radius(pixel);
            top.line(
                turret.position + 1.5 * forward,
                turret.position + 3.2 * forward,
                2.5 * pixel,
                color,
            );
        }
        if old.is_none() {
            figures.shown.extend(turrets::ghost_figures(&turret, color, pixel));
        }
        labels.push((turret.position, describe_change(scenario, old, placed)));
    }
    let sold = current.turrets.iter().filter(|placed| matching_turret(goal, placed).is_none());
    labels.extend(sold.map(|placed| (placed.placement.at, "Sell".into())));

    let (existing, suggested) = (current.barricade_lines(), goal.barricade_lines());
    for &(material, line) in suggested.iter().filter(|barricade| !existing.contains(barricade)) {
        match material {
            Material::Mirror => glyph::mirrors(top, [line].into_iter(), color),
            _ => glyph::barricades(top, [line].into_iter(), color),
        }
        labels.push((
            line.point_at(0.5),
            if material == Material::Mirror { "Mirror" } else { "Barricade" }.into(),
        ));
    }
    labels.extend(
        existing
            .iter()
            .filter(|barricade| !suggested.contains(barricade))
            .map(|barricade| (barricade.1.point_at(0.5), "Sell".into())),
    );

    for (at, label) in labels.into_iter().filter(|(_, label)| !label.is_empty()) {
        let below = viewport.to_pixel(at) + vec2(0.0, LABEL_OFFSET * layout.scale);
        let label_position = panels.labels.add_tag(&layout, below, &label, color);
        top.line(at, viewport.to_field(label_position), pixel, color.with_alpha(0.6));
    }
}

/// Finds the turret in `progress` that has the kind and the position of `placed`, whatever its id.
fn matching_turret<'a>(
    progress: &'a BattleProgress,
    placed: &PlacedTurret,
) -> Option<&'a PlacedTurret> {
    const MATCH_DISTANCE: f32 = 8.0;
    let (kind, at) = (&placed.placement.kind, placed.placement.at);
    progress.turrets.iter().find(|turret| {
        turret.placement.kind == *kind && turret.placement.at.distance(at) < MATCH_DISTANCE
    })
}

/// Returns a turret's facing, normalised to 0 to 360, and its sweep, in degrees.
fn facing_and_sweep(placed: &PlacedTurret) -> (f32, f32) {
    (angle::wrap_positive(placed.placement.facing), placed.placement.sweep)
}

/// Returns the label that lists how the suggested turret `new` differs from `old`, which is None if
/// the turret has yet to be built. The label is empty if nothing differs.
fn describe_change(scenario: &Scenario, old: Option<&PlacedTurret>, new: &PlacedTurret) -> String {
    let priority = old.map(|old| old.placement.priority).unwrap_or_default();
    let lenses = new.lenses(scenario).into_iter();
    let lenses =
        lenses.filter(|lens| old.is_none_or(|old| !old.placement.lenses.contains(&lens.name)));
    let parts = [
        new.kind(scenario).filter(|_| old.is_none()).map(|kind| kind.title.clone()),
        old.filter(|old| facing_and_sweep(old) != facing_and_sweep(new)).map(|_| "Aim".into()),
        new.upgrade.clone().filter(|_| old.is_none_or(|old| old.upgrade.is_none())),
        (new.placement.priority != priority).then(|| <&str>::from(new.placement.priority).into()),
    ];
    let parts = parts.into_iter().flatten().chain(lenses.map(|lens| lens.title.clone()));
    Vec::from_iter(parts.map(|part| words::elide(&part, 16))).join(" · ")
}
