//! Draws the suggested orders on the field, as ghosts.

use bevy::prelude::*;

use super::search::Advice;
use crate::{
    game::{
        core::{Layout, Screen, Viewport, theme, words},
        paint::{Figures, Paint, PaintSystems, Ring, glyph, turret_radius},
        play::aids::{self, reach_outlines},
        session::CurrentBattle,
        ui::Panels,
        view::turrets,
    },
    geometry::{Segment, angle},
    level::{Level, Material},
    sim::{
        core::Phase,
        orders::{BattleProgress, PlacedTurret},
        turret::Turret,
    },
};

/// Distance from a suggested item down to its label, in UI pixels.
const LABEL_DROP: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    let paint = paint_suggestion.before(aids::paint_selection).in_set(PaintSystems::Aids);
    app.add_systems(Update, paint.run_if(in_state(Screen::Play)));
}

/// Draws and labels everything that differs between the field and the suggestion.
fn paint_suggestion(
    paint: ResMut<Paint>,
    mut figures: ResMut<Figures>,
    mut panels: ResMut<Panels>,
    advice: Res<Advice>,
    battle: CurrentBattle,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Advice::Shown(shown) = &*advice else { return };
    if *battle.phase != Phase::Waiting {
        return;
    }
    let Paint { ground, top } = paint.into_inner();
    let (level, now, goal, color) =
        (&*battle.battlefield.level, &*battle.progress, &shown.goal, theme::ADVICE);
    let (scenery, pixel) = (level.map.scenery(&goal.barricade_lines()), top.pixel);
    let mut labels = Vec::new();
    for placed in &goal.turrets {
        let (Some(turret), old) = (Turret::new(level, placed), matching_turret(now, placed)) else {
            continue;
        };
        if old.is_none_or(|old| aim(old) != aim(placed)) {
            let occluders = scenery.occluders();
            let (ring, tint) = (Ring { inner: 0.0, outer: turret.reach.range }, [0.05, 0.015]);
            let outline = occluders.outline(&turret.reach);
            ground.fan(turret.at, &outline, ring, tint.map(|alpha| color.with_alpha(alpha)));
            for outline in reach_outlines(&turret, occluders) {
                ground.dashes(
                    Segment::ring(&outline),
                    [7.0, 5.0],
                    1.3 * pixel,
                    color.with_alpha(0.6),
                );
            }
            let ahead = angle::direction(turret.facing) * turret_radius(pixel);
            top.line(turret.at + 1.5 * ahead, turret.at + 3.2 * ahead, 2.5 * pixel, color);
        }
        if old.is_none() {
            figures.shown.extend(turrets::ghost_figures(&turret, color, pixel));
        }
        labels.push((turret.at, describe_change(level, old, placed)));
    }
    let sold = now.turrets.iter().filter(|placed| matching_turret(goal, placed).is_none());
    labels.extend(sold.map(|placed| (placed.placement.at, "Sell".into())));

    let (standing, wanted) = (now.barricade_lines(), goal.barricade_lines());
    for &(material, line) in wanted.iter().filter(|it| !standing.contains(it)) {
        match material {
            Material::Mirror => glyph::mirrors(top, [line].into_iter(), color),
            _ => glyph::barricades(top, [line].into_iter(), color),
        }
        labels.push((
            line.at(0.5),
            if material == Material::Mirror { "Mirror" } else { "Barricade" }.into(),
        ));
    }
    labels.extend(
        standing.iter().filter(|it| !wanted.contains(it)).map(|it| (it.1.at(0.5), "Sell".into())),
    );

    for (at, words) in labels.into_iter().filter(|(_, words)| !words.is_empty()) {
        let below = viewport.to_pixel(at) + vec2(0.0, LABEL_DROP * layout.scale);
        let place = panels.labels.tag(&layout, below, &words, color);
        top.line(at, viewport.to_field(place), pixel, color.with_alpha(0.6));
    }
}

/// Finds the turret in `progress` that has the kind and the position of `placed`, whatever its id.
fn matching_turret<'a>(
    progress: &'a BattleProgress,
    placed: &PlacedTurret,
) -> Option<&'a PlacedTurret> {
    const NEAR: f32 = 8.0;
    let (kind, at) = (&placed.placement.kind, placed.placement.at);
    progress
        .turrets
        .iter()
        .find(|it| it.placement.kind == *kind && it.placement.at.distance(at) < NEAR)
}

/// Returns a turret's facing, normalised to 0 to 360, and its sweep, in degrees.
fn aim(placed: &PlacedTurret) -> (f32, f32) {
    (angle::positive(placed.placement.facing), placed.placement.sweep)
}

/// Returns the label that lists how the suggested turret `new` differs from `old`, which is None if
/// the turret has yet to be built. The label is empty if nothing differs.
fn describe_change(level: &Level, old: Option<&PlacedTurret>, new: &PlacedTurret) -> String {
    let priority = old.map(|old| old.placement.priority).unwrap_or_default();
    let lenses = new.lenses(level).into_iter();
    let lenses =
        lenses.filter(|lens| old.is_none_or(|old| !old.placement.lenses.contains(&lens.name)));
    let parts = [
        new.kind(level).filter(|_| old.is_none()).map(|kind| kind.title.clone()),
        old.filter(|old| aim(old) != aim(new)).map(|_| "Aim".into()),
        new.upgrade.clone().filter(|_| old.is_none_or(|old| old.upgrade.is_none())),
        (new.placement.priority != priority)
            .then(|| words::priority(new.placement.priority).into()),
    ];
    let parts = parts.into_iter().flatten().chain(lenses.map(|lens| lens.title.clone()));
    Vec::from_iter(parts.map(|part| words::elide(&part, 16))).join(" · ")
}
