//! Sketches: lines and areas that are drawn click by click. A sketch is added to the draft only
//! when finished, as one undo step.

use bevy::prelude::*;

use super::{
    document::Document,
    draft::Workshop,
    edits::Stroke,
    things::{MAX_DRAWN_COORDINATE, ThingCategory},
    tools::{DragTarget, Tools},
};
use crate::{
    game::{core::theme, input::Cursor, paint::Overlays},
    geometry::{Channel, Segment},
    level::format,
};

/// Whether things of this category can be drawn click by click.
pub fn can_be_sketched(category: ThingCategory) -> bool {
    matches!(category, ThingCategory::Line(_) | ThingCategory::River) || is_closed(category)
}

/// Whether things of this category are drawn as closed polygons.
fn is_closed(category: ThingCategory) -> bool {
    matches!(category, ThingCategory::Terrace | ThingCategory::RockField)
}

impl Workshop<'_, '_> {
    /// Adds a clicked point to the sketch. A click within `reach` field units of the last point
    /// finishes the sketch, and one near the first point closes and finishes it.
    pub fn extend_sketch(&mut self, at: Vec2, reach: f32) {
        let Some(snapped) = self.editor().map(|editor| editor.snap(at)) else {
            return;
        };
        let is_near = |point: &Vec2| *point == snapped || point.distance(at) <= reach;
        let is_area = self.tools.category_to_add().is_some_and(is_closed);
        let sketch = &mut self.tools.sketch;
        match sketch[..] {
            [.., last] if is_near(&last) => {}
            [first, _, _, ..] if is_near(&first) => sketch.extend((!is_area).then_some(first)),
            _ => return sketch.push(snapped),
        }
        self.finish_sketch();
    }

    /// Adds the sketch to the draft as a new thing. A sketch with fewer than two points is
    /// discarded.
    pub fn finish_sketch(&mut self) {
        let points = std::mem::take(&mut self.tools.sketch);
        if let (Some(category), [_, _, ..]) = (self.tools.category_to_add(), &points[..]) {
            self.add_things(|editor| {
                editor
                    .add(category, Stroke::Clicks(&points), "")
                    .map(|(text, thing)| (text, vec![thing]))
            });
        }
    }
}

/// Draws the axes of symmetry, the selection box, and the unfinished sketch as far as the pointer.
pub(super) fn paint_sketch(
    mut overlays: ResMut<Overlays>,
    document: Res<Document>,
    tools: Res<Tools>,
    cursor: Res<Cursor>,
) {
    let Some(editor) = tools.editor(&document, &cursor) else { return };
    let (canvas, size) = (&mut overlays.top, editor.file.size);
    let (pixel, centre) = (canvas.pixel, size / 2.0);
    if let Some(flip) = tools.symmetry.filter(|_| size.max_element() < MAX_DRAWN_COORDINATE) {
        let axes =
            [centre.with_y(0.0), centre.with_x(0.0)].map(|end| Segment::new(end, size - end));
        let axes = axes.into_iter().filter(|axis| flip.apply_to_point(axis.a, centre) == axis.a);
        canvas.dashes(axes, [10.0, 6.0], 1.2 * pixel, theme::ADVICE.with_alpha(0.5));
        canvas.circle(centre, 5.0 * pixel, 1.2 * pixel, theme::ADVICE);
    }
    if let Some(drag) = tools.drag.as_ref().filter(|drag| matches!(drag.target, DragTarget::Ground))
    {
        let corners =
            [drag.from, drag.from.with_x(drag.to.x), drag.to, drag.from.with_y(drag.to.y)];
        canvas.rectangle(Rect::from_corners(drag.from, drag.to), theme::FRIEND.with_alpha(0.04));
        canvas.stroke(Segment::polygon_edges(&corners), pixel, theme::FRIEND);
    }
    let Some(category) = tools.category_to_add() else { return };
    let mut points = Vec::from_iter(
        tools.sketch.iter().copied().chain(cursor.field_position.map(|at| editor.snap(at))),
    );
    points.dedup();
    let mirrored_points = tools
        .symmetry
        .map(|flip| points.iter().map(|&at| flip.apply_to_point(at, centre)).collect());
    for (points, color) in
        [points].into_iter().chain(mirrored_points).zip([theme::FRIEND, theme::ADVICE])
    {
        let edges = match (category, &points[..]) {
            (ThingCategory::River, _)
                if let Some(channel) = Channel::new(&points, format::River::DEFAULT_WIDTH) =>
            {
                channel.area().edges().collect()
            }
            (_, [_, _, _, ..]) if is_closed(category) => Segment::polygon_edges(&points).collect(),
            _ => Vec::from_iter(Segment::polyline(&points)),
        };
        canvas.stroke(edges, 2.0 * pixel, color);
        points.iter().for_each(|&at| canvas.disc(at, 3.5 * pixel, color));
    }
}
