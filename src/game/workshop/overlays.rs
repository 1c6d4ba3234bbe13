//! The grid, and the overlays that show how sight works.

use bevy::prelude::*;

use super::{
    document::Document,
    tools::Tools,
    verdict::{SightVerdict, cross_and_dot},
    view::{DotOverlay, WorkshopView},
};
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Canvas, Overlays, glyph},
    },
    geometry::Segment,
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

/// Distance between the dots of an overlay, in pixels.
const DOT_SPACING: f32 = 14.0;
/// Minimum distance between grid lines, in pixels.
const MIN_GRID_SPACING: f32 = 36.0;

/// The colour of the Sides overlay's dots to the left of the selected wall.
pub const LEFT_SIDE_COLOR: Color = theme::FRIEND;
/// The colour of the Sides overlay's dots to the right of the selected wall.
pub const RIGHT_SIDE_COLOR: Color = theme::ENEMY;

/// Draws the active dot overlay, or else the grid, and each turret's sight rays if they are on.
pub(super) fn paint_overlays(
    overlays: ResMut<Overlays>,
    turrets: Query<(&Turret, &Heading)>,
    document: Res<Document>,
    tools: Res<Tools>,
    view: Res<WorkshopView>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
) {
    let Overlays { ground, top } = overlays.into_inner();
    let (area, pixel) = (
        viewport.visible_area.intersect(Rect::from_corners(Vec2::ZERO, battlefield.level.map.size)),
        ground.pixel,
    );
    let occluders = battlefield.terrain.scenery.occluders();
    let eyes: Vec<_> = turrets
        .iter()
        .map(|(turret, heading)| (turret, turret.eye(heading.degrees(turret))))
        .collect();
    let marks = |axis: usize, step: f32| {
        ((area.min[axis] / step).ceil() as i32..=(area.max[axis] / step) as i32)
            .map(move |index| index as f32 * step)
    };
    let spacing = viewport.pixels_to_units(DOT_SPACING).max(area.size().max_element() / 120.0);
    let dots = marks(0, spacing).flat_map(|x| marks(1, spacing).map(move |y| vec2(x, y)));

    match (view.dot_overlay, tools.selected_segment(&document)) {
        (Some(DotOverlay::Sight), _) => {
            for at in dots {
                let verdict = eyes
                    .iter()
                    .map(|(turret, eye)| SightVerdict::evaluate(occluders, turret, eye, at))
                    .min_by_key(|verdict| verdict.rank());
                match verdict.unwrap_or(SightVerdict::OutOfRange) {
                    verdict @ SightVerdict::Seen(..) => {
                        ground.speck(at, 2.3 * pixel, None, verdict.color().into())
                    }
                    verdict @ (SightVerdict::Shelled
                    | SightVerdict::TooClose
                    | SightVerdict::Behind(_)) => {
                        ground.speck(at, 2.8 * pixel, Some(1.7 * pixel), verdict.color().into())
                    }
                    verdict => ground.speck(at, 1.1 * pixel, None, verdict.color().into()),
                }
            }
        }
        (Some(DotOverlay::Sides), Some(wall)) => {
            for (at, (cross, dot)) in dots.map(|at| (at, cross_and_dot(wall, at))) {
                let (radius, color) =
                    if cross >= 0.0 { (2.8, LEFT_SIDE_COLOR) } else { (2.0, RIGHT_SIDE_COLOR) };
                ground.speck(
                    at,
                    radius * pixel,
                    (dot < 0.0).then_some((radius - 1.0) * pixel),
                    color.with_alpha(0.55).into(),
                );
            }
            let ahead = (wall.b - wall.a).normalize_or_zero();
            glyph::arrowhead(top, wall.b + ahead * 16.0 * pixel, ahead, 8.0 * pixel, theme::TEXT);
        }
        _ => paint_grid(ground, area, tools.grid_step, marks),
    }
    for (turret, eye) in eyes.iter().filter(|_| view.shows_rays) {
        for corner in occluders.outline(eye) {
            ground.stroke(
                [Segment::new(turret.position, corner)],
                pixel,
                theme::BEAM.with_alpha(0.07),
            );
            top.disc(corner, 2.0 * pixel, theme::BEAM);
        }
        for ray in occluders.reflections(eye).iter().flat_map(|reflection| &reflection.0) {
            // A ray that has bounced before does not come straight from the turret.
            let is_first =
                occluders.look(eye, ray.start.move_towards(turret.position, 0.1)).is_ok();
            let corners = [turret.position, ray.start, ray.end];
            ground.stroke(
                Segment::polyline(&corners[usize::from(!is_first)..]),
                pixel,
                theme::BEAM.with_alpha(0.07),
            );
            top.disc(ray.end, 2.0 * pixel, theme::BEAM);
        }
    }
}

/// Draws grid lines at the smallest round multiple of `step` that keeps them `MIN_GRID_SPACING`
/// apart. `marks` returns the lines' coordinates for an axis and a spacing.
fn paint_grid<Marks: Iterator<Item = f32>>(
    canvas: &mut Canvas,
    area: Rect,
    step: f32,
    marks: impl Fn(usize, f32) -> Marks,
) {
    let multiples =
        [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 500.0, 5000.0].map(|multiple| multiple * step);
    let Some(step) = multiples.into_iter().find(|&step| step >= MIN_GRID_SPACING * canvas.pixel)
    else {
        return;
    };
    let vertical = marks(0, step).map(|x| Segment::new(area.min.with_x(x), area.max.with_x(x)));
    let horizontal = marks(1, step).map(|y| Segment::new(area.min.with_y(y), area.max.with_y(y)));
    canvas.stroke(vertical.chain(horizontal), canvas.pixel, theme::WALL_TOP.with_alpha(0.045));
}
