//! Edits that add a new thing, such as a wall, a rock or a turret, to the level.

use bevy::prelude::*;

use super::{Editor, format_number, format_point, format_points, quoted};
use crate::{
    game::workshop::things::{Thing, ThingCategory},
    geometry::angle,
    level::{
        format,
        text::{Place, Source},
    },
};

/// The pointer input that gives a new thing its shape.
#[derive(Clone, Copy)]
pub enum Stroke<'a> {
    /// Points that were clicked in turn, already snapped.
    Clicks(&'a [Vec2]),
    /// The start and end of a drag, not yet snapped.
    Drag(Vec2, Vec2),
}

impl Editor {
    /// Adds a thing in the shape of `stroke`, and its twin if symmetry is on. Returns the new text
    /// and the new thing. `kind` is the turret kind, and is ignored for other categories.
    pub fn add(
        &self,
        category: ThingCategory,
        stroke: Stroke,
        kind: &str,
    ) -> Option<(Source, Thing)> {
        let thing = category.thing_at(category.count(&self.file));
        let text =
            append_items(&self.text, category, &[self.format_new_thing(category, stroke, kind)?])?;
        Some((self.with_text(text)?.add_twins(&[thing])?, thing))
    }

    /// Turns a line that always stands into a timed wall that stands in the first wave, or turns a
    /// timed wall back. Returns the new text and what the thing has become.
    pub fn toggle_timing(&self, thing: Thing) -> Option<(Source, Vec<Thing>)> {
        let points = self.text.value(&thing.points_place(&self.file))?;
        let (category, item) = match thing.category {
            ThingCategory::Line(material) => {
                let material: &str = material.into();
                (
                    ThingCategory::TimedWall,
                    format!("(line: {points}, material: {material}, last_wave: 1)"),
                )
            }
            _ => (ThingCategory::Line(self.file.timed_walls.get(thing.index)?.material), points),
        };
        let text = append_items(&self.text.remove(&thing.place())?, category, &[item])?;
        Some((text, vec![category.thing_at(category.count(&self.file))]))
    }

    /// Returns the RON text of a new thing in the shape of `stroke`. None if the stroke has no
    /// points.
    fn format_new_thing(
        &self,
        category: ThingCategory,
        stroke: Stroke,
        kind: &str,
    ) -> Option<String> {
        let mut points = match stroke {
            Stroke::Clicks(points) => points.to_vec(),
            Stroke::Drag(from, to) => vec![self.snap(from), self.snap(to)],
        };
        points.dedup();
        if matches!(category, ThingCategory::Line(_) | ThingCategory::River) {
            self.extend_with_mirror_image(&mut points);
        }
        let (start, end) = (*points.first()?, points.get(1).copied());
        let line = || {
            format_points(
                &end.map_or(vec![start, start + Vec2::X * self.grid_step], |_| points.clone()),
            )
        };
        let area = || match points[..] {
            [_, _, _, ..] => format_points(&points),
            _ => {
                let far = end.unwrap_or(start);
                let far = Vec2::select(far.cmpeq(start), start + self.grid_step, far);
                format_points(&[start, start.with_x(far.x), far, start.with_y(far.y)])
            }
        };
        Some(match category {
            ThingCategory::Line(_) => line(),
            ThingCategory::TimedWall => format!("(line: {}, last_wave: 1)", line()),
            ThingCategory::River => {
                format!("(line: {}, width: {})", line(), format::River::DEFAULT_WIDTH)
            }
            ThingCategory::Terrace => format!("(area: {})", area()),
            ThingCategory::RockField => format!("(area: {}, count: 4)", area()),
            ThingCategory::Rock => {
                let radius = end.map_or(20.0, |end| self.snap_length(end.distance(start)));
                format!("(at: {}, radius: {})", format_point(start), format_number(radius))
            }
            ThingCategory::Turret => {
                let facing = end.map_or(90.0, |end| self.snap_angle(angle::bearing(end - start)));
                let (at, facing) = (
                    format_point(self.snap_to_field(start)),
                    format_number(angle::wrap_positive(facing)),
                );
                format!("(kind: {}, at: {at}, facing: {facing}, sweep: 60)", quoted(kind))
            }
            ThingCategory::Gate => {
                let mut ends =
                    Vec::from_iter(points.iter().map(|&point| self.snap_to_field(point)));
                ends.dedup();
                format!(
                    "{}: {}",
                    quoted(&self.unused_gate_name("gate-1", &[])),
                    format_points(&ends)
                )
            }
        })
    }
}

/// Appends `items` to the level's list for `category`, creating the list if it is missing.
pub(super) fn append_items(
    text: &Source,
    category: ThingCategory,
    items: &[String],
) -> Option<Source> {
    let (list, empty) = (
        Place::of(category.field_name()),
        if category == ThingCategory::Gate { "{}" } else { "[]" },
    );
    text.ensure(&list, empty)?.insert(&list, usize::MAX, &items.join(",\n"))
}
