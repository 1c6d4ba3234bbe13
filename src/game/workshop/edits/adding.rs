//! Edits that add a new thing, such as a wall, a rock or a turret, to the level.

use bevy::prelude::*;

use super::{Editor, list, number, pair, quoted};
use crate::{
    game::workshop::things::{Sort, Thing},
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
    pub fn add(&self, sort: Sort, stroke: Stroke, kind: &str) -> Option<(Source, Thing)> {
        let thing = sort.nth(sort.count(&self.file));
        let text = append(&self.text, sort, &[self.item(sort, stroke, kind)?])?;
        Some((self.with(text)?.add_twins(&[thing])?, thing))
    }

    /// Returns the RON text of a new thing in the shape of `stroke`. None if the stroke has no
    /// points.
    fn item(&self, sort: Sort, stroke: Stroke, kind: &str) -> Option<String> {
        let mut points = match stroke {
            Stroke::Clicks(points) => points.to_vec(),
            Stroke::Drag(from, to) => vec![self.snap(from), self.snap(to)],
        };
        points.dedup();
        if matches!(sort, Sort::Line(_) | Sort::River) {
            self.join_to_image(&mut points);
        }
        let (start, end) = (*points.first()?, points.get(1).copied());
        let line =
            || list(&end.map_or(vec![start, start + Vec2::X * self.step], |_| points.clone()));
        let area = || match points[..] {
            [_, _, _, ..] => list(&points),
            _ => {
                let far = end.unwrap_or(start);
                let far = Vec2::select(far.cmpeq(start), start + self.step, far);
                list(&[start, start.with_x(far.x), far, start.with_y(far.y)])
            }
        };
        Some(match sort {
            Sort::Line(_) => line(),
            Sort::River => format!("(line: {}, width: {})", line(), format::River::WIDTH),
            Sort::Terrace => format!("(area: {})", area()),
            Sort::RockField => format!("(area: {}, count: 4)", area()),
            Sort::Rock => {
                let radius = end.map_or(20.0, |end| self.length(end.distance(start)));
                format!("(at: {}, radius: {})", pair(start), number(radius))
            }
            Sort::Turret => {
                let facing = end.map_or(90.0, |end| self.degrees(angle::bearing(end - start)));
                let (at, facing) = (pair(self.on_field(start)), number(angle::positive(facing)));
                format!("(kind: {}, at: {at}, facing: {facing}, sweep: 60)", quoted(kind))
            }
            Sort::Gate => {
                let mut ends = Vec::from_iter(points.iter().map(|&point| self.on_field(point)));
                ends.dedup();
                format!("{}: {}", quoted(&self.unused_gate_name("gate-1", &[])), list(&ends))
            }
        })
    }
}

/// Appends `items` to the level's list for `category`, creating the list if it is missing.
pub(super) fn append(text: &Source, sort: Sort, items: &[String]) -> Option<Source> {
    let (list, empty) = (Place::of(sort.field()), if sort == Sort::Gate { "{}" } else { "[]" });
    text.ensure(&list, empty)?.insert(&list, usize::MAX, &items.join(",\n"))
}
