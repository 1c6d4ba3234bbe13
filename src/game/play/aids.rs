//! Draws the selection, the handles that set a turret's sweep, and the guides for placing a turret.

use bevy::prelude::*;

use super::selection::{Selection, SweepEnd, Tool};
use crate::{
    game::{
        core::{Screen, Viewport, theme},
        input::Cursor,
        paint::{Canvas, Overlays, PaintSystems, turret_radius},
        preview::Ghost,
        session::Clock,
        view::cones,
    },
    geometry::{Segment, angle},
    sim::{
        core::{Battlefield, Phase},
        orders::{BattleProgress, MIN_TURRET_SPACING},
        turret::Turret,
    },
    vision::Occluders,
};

/// Distance from a turret to its brackets (the sweep handles), in pixels. They move further out
/// when the view is zoomed in so far that the turret would cover them.
const BRACKET_DISTANCE: f32 = 105.0;

/// The radius of a bracket, including the tick through it, in pixels.
pub const BRACKET_RADIUS: f32 = 11.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        paint_selection.in_set(PaintSystems::Aids).run_if(in_state(Screen::Play)),
    );
}

/// Whether the turret has a direction to aim. False if its cone is a full circle.
pub fn can_be_aimed(turret: &Turret) -> bool {
    turret.loadout.cone < 360.0
}

/// Whether the selected turret's handles are visible. They are hidden while a wave is in motion,
/// when the pointer steers the turret instead.
pub fn are_handles_visible(phase: Phase, clock: &Clock, viewport: &Viewport) -> bool {
    !viewport.is_large && (phase == Phase::Waiting || clock.is_paused)
}

/// Distance from a turret to its brackets at the current zoom, in field units. It is shortened if a
/// bracket would lie under a panel or outside the window.
fn bracket_distance(turret: &Turret, viewport: &Viewport) -> f32 {
    let pixel = viewport.pixels_to_units(1.0);
    let usual = (BRACKET_DISTANCE * pixel).max(2.6 * turret_radius(pixel));
    let clear_area = viewport.clear_area.inflate(-BRACKET_RADIUS * pixel);
    let mut distances = (4..=20_u8).rev().map(|twentieths| usual * f32::from(twentieths) / 20.0);
    let fits =
        |&distance: &f32| brackets_at(turret, distance).iter().all(|&at| clear_area.contains(at));
    distances.find(fits).unwrap_or(usual)
}

/// Returns the points at `distance` from a turret at the ends of its sweep, as in `SweepEnd::BOTH`.
fn brackets_at(turret: &Turret, distance: f32) -> [Vec2; 2] {
    SweepEnd::BOTH.map(|end| {
        turret.position
            + angle::direction(turret.facing + end.sign() * turret.sweep / 2.0) * distance
    })
}

/// Returns the field positions of the two brackets: the handles at the ends of a turret's sweep.
pub fn bracket_positions(turret: &Turret, viewport: &Viewport) -> [Vec2; 2] {
    brackets_at(turret, bracket_distance(turret, viewport))
}

/// Returns the outlines of every area that a turret could see by turning, including by reflection
/// and through any rear cone.
pub fn reach_outlines(turret: &Turret, occluders: Occluders) -> Vec<Vec<Vec2>> {
    let cones = turret.cones(&turret.reachable_cone).filter(|_| turret.loadout.has_sightlines());
    let outlines = cones.flat_map(|(eye, _)| {
        occluders
            .reflections(&eye)
            .into_iter()
            .map(|reflection| reflection.polygon())
            .chain([occluders.outline(&eye)])
    });
    outlines.collect()
}

/// Draws a turret's sweep arc with its two brackets, and the reach of any drones or aura.
pub fn paint_handles(canvas: &mut Canvas, turret: &Turret, viewport: &Viewport, cursor: &Cursor) {
    let pixel = canvas.pixel;
    let leash = turret.loadout.drones.map(|drones| drones.leash_distance);
    for radius in turret.loadout.effects.auras.iter().map(|aura| aura.radius).chain(leash) {
        let circle = canvas.arc_points(turret.position, radius, 0.0, 360.0);
        canvas.dashes(
            Segment::polyline(&circle),
            [3.0, 7.0],
            pixel,
            theme::FRIEND.with_alpha(0.35),
        );
    }
    if !can_be_aimed(turret) {
        return;
    }
    let arc = canvas.arc_points(
        turret.position,
        bracket_distance(turret, viewport),
        turret.facing - turret.sweep / 2.0,
        turret.sweep,
    );
    canvas.stroke(Segment::polyline(&arc), 3.6 * pixel, theme::BACKDROP.with_alpha(0.5));
    canvas.stroke(Segment::polyline(&arc), 1.6 * pixel, theme::FRIEND);
    for at in bracket_positions(turret, viewport) {
        let outward = (at - turret.position).normalize_or_zero() * BRACKET_RADIUS * pixel;
        let is_hovered =
            cursor.field_position.is_some_and(|cursor| cursor.distance(at) < 13.0 * pixel);
        canvas.line(at - outward, at + outward, 1.8 * pixel, theme::FRIEND);
        canvas.disc(at, if is_hovered { 8.5 } else { 6.5 } * pixel, theme::FRIEND);
        canvas.disc(at, 4.6 * pixel, if is_hovered { theme::TEXT } else { theme::BACKDROP });
    }
}

/// Highlights the selected turret or barricade. While a turret is being placed, outlines the
/// terraces and the space needed round other turrets.
pub(super) fn paint_selection(
    overlays: ResMut<Overlays>,
    turrets: Query<&Turret>,
    selection: Res<Selection>,
    ghost: Res<Ghost>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    clock: Res<Clock>,
) {
    let Overlays { ground, top } = overlays.into_inner();
    let pixel = top.pixel;
    if let Some(Tool::Turret(_)) = selection.tool {
        for (area, ()) in battlefield.level.map.terraces.iter() {
            ground.stroke_rounded(
                area.edges(),
                1.6 * pixel,
                theme::FRIEND.mix(&theme::TERRACE, 0.4),
            );
        }
        for turret in &turrets {
            ground.dashes(
                Segment::polyline(&ground.arc_points(
                    turret.position,
                    MIN_TURRET_SPACING,
                    0.0,
                    360.0,
                )),
                [2.0, 5.0],
                pixel,
                theme::MUTED_TEXT.with_alpha(0.5),
            );
        }
    }
    if let Some(barricade) = selection.barricade(&progress).and_then(|id| progress.barricade(id)) {
        ground.line(
            barricade.ends[0],
            barricade.ends[1],
            18.0 * pixel,
            theme::FRIEND.with_alpha(0.2),
        );
    }
    let selected =
        selection.turret(&progress).filter(|&id| selection.tool.is_none() && !ghost.replaces(id));
    let Some(turret) = turrets.iter().find(|turret| Some(turret.id) == selected) else { return };
    ground.circle(
        turret.position,
        turret_radius(pixel) + 7.0 * pixel,
        1.1 * pixel,
        theme::FRIEND.with_alpha(0.6),
    );
    cones::draw_lob_range(ground, turret, 0.5);
    if *phase == Phase::Waiting {
        for outline in reach_outlines(turret, battlefield.terrain.scenery.occluders()) {
            ground.polygon(&outline, theme::FRIEND.with_alpha(0.018));
            ground.stroke(Segment::polygon_edges(&outline), pixel, theme::FRIEND.with_alpha(0.22));
        }
    }
    if are_handles_visible(*phase, &clock, &viewport) {
        paint_handles(top, turret, &viewport, &cursor);
    }
}
