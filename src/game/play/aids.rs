//! Draws the selection, the handles that set a turret's sweep, and the guides for placing a turret.

use bevy::prelude::*;

use super::selection::{Selection, Tool};
use crate::{
    game::{
        core::{Screen, Viewport, theme},
        input::Cursor,
        paint::{Canvas, Overlays, PaintSystems, turret_radius},
        preview::Ghost,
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

/// Whether the selected turret's handles are visible, and so can be dragged, given the pointer's
/// position on the field.
pub fn are_handles_visible(
    turret: &Turret,
    phase: Phase,
    pointer: Option<Vec2>,
    viewport: &Viewport,
) -> bool {
    // During a wave the handles would clutter the battle, so they show only near the pointer.
    let is_near = |at: Vec2| at.distance(turret.position) < 1.6 * bracket_distance(viewport);
    !viewport.is_large
        && match phase {
            Phase::Waiting => true,
            Phase::Running => pointer.is_some_and(is_near),
            Phase::Won | Phase::Lost => false,
        }
}

/// Distance from a turret to its brackets at the current zoom, in field units.
fn bracket_distance(viewport: &Viewport) -> f32 {
    viewport
        .pixels_to_units(BRACKET_DISTANCE)
        .max(2.6 * turret_radius(viewport.pixels_to_units(1.0)))
}

/// Returns the field positions of the two brackets: the handles at the ends of a turret's sweep.
pub fn bracket_positions(turret: &Turret, viewport: &Viewport) -> [Vec2; 2] {
    [-0.5, 0.5].map(|side| {
        turret.position
            + angle::direction(turret.facing + side * turret.sweep) * bracket_distance(viewport)
    })
}

/// Returns the outlines of every area that a turret could see by turning, including by reflection
/// and through any rear cone.
pub fn reach_outlines(turret: &Turret, occluders: Occluders) -> Vec<Vec<Vec2>> {
    let cones = turret.cones(&turret.reachable_cone).filter(|_| turret.loadout.has_sight());
    let outlines = cones.flat_map(|(eye, _)| {
        occluders
            .reflections(&eye)
            .into_iter()
            .map(|reflection| reflection.polygon())
            .chain([occluders.outline(&eye)])
    });
    outlines.collect()
}

/// Draws a turret's sweep arc with its two brackets, and the leash circle of any drones.
pub fn paint_handles(canvas: &mut Canvas, turret: &Turret, viewport: &Viewport, cursor: &Cursor) {
    let pixel = canvas.pixel;
    if let Some(drones) = turret.loadout.drones {
        canvas.dashes(
            Segment::polyline(&canvas.arc_points(
                turret.position,
                drones.leash_distance,
                0.0,
                360.0,
            )),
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
        bracket_distance(viewport),
        turret.facing - turret.sweep / 2.0,
        turret.sweep,
    );
    canvas.stroke(Segment::polyline(&arc), 3.6 * pixel, theme::BACKDROP.with_alpha(0.5));
    canvas.stroke(Segment::polyline(&arc), 1.6 * pixel, theme::FRIEND);
    for at in bracket_positions(turret, viewport) {
        let outward = (at - turret.position).normalize_or_zero() * 11.0 * pixel;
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
            ground.stroke(Segment::polygon_edges(&outline), pixel, theme::FRIEND.with_alpha(0.14));
        }
    }
    if are_handles_visible(turret, *phase, cursor.field_position, &viewport) {
        paint_handles(top, turret, &viewport, &cursor);
    }
}
