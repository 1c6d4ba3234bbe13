//! Moving, reshaping, flipping and deleting things. With symmetry on, each edit also applies to a
//! thing's twin.

use bevy::prelude::*;

use super::{Editor, Flip, KindName, format_number, format_point, format_points, kinds};
use crate::{
    game::workshop::things::{EditHandle, Thing, ThingCategory, ThingPart, bounds},
    geometry::{Area, angle},
    level::text::{Patch, Source},
};

impl Editor {
    /// Applies a drag of a handle from the field position `from` to `to`.
    pub fn drag(
        &self,
        EditHandle { thing, part }: EditHandle,
        from: Vec2,
        to: Vec2,
    ) -> Option<Source> {
        let (file, points) = (&*self.file, thing.points(&self.file));
        let snap_position = |at| {
            if thing.category.must_be_on_field() { self.snap_to_field(at) } else { self.snap(at) }
        };
        let set_field =
            |field, value| self.text.set(&thing.place().field(field), &format_number(value));
        let edited = match part {
            ThingPart::Whole if points.len() == 1 => {
                self.move_points([(thing, 0, snap_position(points[0] + to - from))])
            }
            ThingPart::Whole => return self.translate(&[thing], self.snap(to - from)),
            ThingPart::Point(index) => {
                self.move_points(self.symmetric_moves(thing, index, snap_position(to)))
            }
            ThingPart::InsertPoint(index) => {
                // A rectangle written as two corners is first expanded to all four.
                let text = match thing.is_area(file) && points.len() == 2 {
                    true => self.text.set(
                        &thing.points_place(file),
                        &format_points(Area::new(points).corners()),
                    )?,
                    false => self.text.clone(),
                };
                text.insert(&thing.points_place(file), index, &format_point(self.snap(to)))
            }
            ThingPart::Radius => {
                set_field("radius", self.snap_length(points.first()?.distance(to)))
            }
            ThingPart::Width => {
                let (middle, direction) = thing.channel(file)?.span_midpoint(0)?;
                set_field("width", self.snap_length(2.0 * direction.perp_dot(to - middle).abs()))
            }
            ThingPart::Facing | ThingPart::Sweep | ThingPart::Cone | ThingPart::Band(_) => {
                self.drag_turret_handle(thing, part, to)
            }
        };
        self.update_twins(&[thing], edited?)
    }

    /// Moves the point of `thing` at `index` by one grid step in `direction`.
    pub fn nudge_point(&self, thing: Thing, index: usize, direction: Vec2) -> Option<Source> {
        let from = *thing.points(&self.file).get(index)?;
        self.drag(
            EditHandle { thing, part: ThingPart::Point(index) },
            from,
            from + direction * self.grid_step,
        )
    }

    /// Moves `things` by `offset`, clamped so that any gates and turrets among them stay on the
    /// field.
    pub fn translate(&self, things: &[Thing], offset: Vec2) -> Option<Source> {
        let field_bound_things =
            things.iter().copied().filter(|thing| thing.category.must_be_on_field());
        let Rect { min, max } = bounds(field_bound_things, &self.file);
        let offset = offset.min(self.file.size - max).max(-min);
        self.update_twins(things, self.map_points(things, |at| at + offset)?)
    }

    /// Flips `things` about the centre of their bounding box.
    pub fn flip(&self, things: &[Thing], flip: Flip) -> Option<Source> {
        let centre = bounds(things.iter().copied(), &self.file).center();
        self.update_twins(things, self.reflect(things, flip, centre)?)
    }

    /// Flips the points of `things` about `centre`, and the facing of any turrets. Twins are not
    /// updated.
    pub(super) fn reflect(&self, things: &[Thing], flip: Flip, centre: Vec2) -> Option<Source> {
        let moved = self.map_points(things, |at| flip.apply_to_point(at, centre))?;
        things.iter().filter(|thing| thing.category == ThingCategory::Turret).try_fold(
            moved,
            |text, thing| {
                let facing = self.file.turrets.get(thing.index)?.facing;
                match flip.apply_to_heading(facing) {
                    new if new == facing => Some(text),
                    new => text.set(&thing.place().field("facing"), &format_number(new)),
                }
            },
        )
    }

    /// Moves every point of `things` to the position that `map` returns for it. Twins are not
    /// updated.
    fn map_points(&self, things: &[Thing], map: impl Fn(Vec2) -> Vec2) -> Option<Source> {
        let points = things.iter().flat_map(|&thing| {
            thing.points(&self.file).iter().enumerate().map(move |(index, &at)| (thing, index, at))
        });
        self.move_points(points.map(|(thing, index, at)| (thing, index, map(at))))
    }

    /// Applies `moves`, each a thing, the index of one of its points, and the new position. Only
    /// coordinates that change are rewritten.
    pub(super) fn move_points(
        &self,
        moves: impl IntoIterator<Item = (Thing, usize, Vec2)>,
    ) -> Option<Source> {
        let file = &*self.file;
        self.text.replace(moves.into_iter().flat_map(|(thing, index, new)| {
            let old = thing.points(file).get(index).copied().unwrap_or(new);
            let axes = (0..2).filter(move |&axis| old[axis] != new[axis]);
            axes.map(move |axis| {
                (thing.point_place(index, file).item(axis), format_number(new[axis]))
            })
        }))
    }

    /// Applies a drag of a turret's facing, sweep, cone or band handle to the position `to`.
    fn drag_turret_handle(&self, thing: Thing, part: ThingPart, to: Vec2) -> Option<Source> {
        let (placement, loadout) = thing.turret(&self.file, &self.level)?;
        let bearing = angle::bearing(to - placement.at);
        let width = self.snap_angle(2.0 * angle::wrap_signed(bearing - placement.facing).abs());
        // The cone and the bands belong to the turret's kind, so the level overrides that kind.
        let (kind, mut needs) =
            kinds::override_place(&KindName::Turret(placement.kind.clone()), &self.level);
        let (place, value) = match part {
            ThingPart::Facing | ThingPart::Sweep => {
                needs.clear();
                match part {
                    ThingPart::Sweep => (thing.place().field("sweep"), width),
                    _ => (
                        thing.place().field("facing"),
                        angle::wrap_positive(self.snap_angle(bearing)),
                    ),
                }
            }
            ThingPart::Band(index) => {
                let bands = &loadout.bands;
                let inner = index
                    .checked_sub(1)
                    .and_then(|previous| bands.get(previous))
                    .map_or(0.0, |band| band.outer_radius);
                let outer = bands.get(index + 1).map_or(f32::INFINITY, |band| band.outer_radius);
                let border =
                    self.snap_length(placement.at.distance(to)).min(outer - 1.0).max(inner + 1.0);
                needs.push((kind.field("bands"), kinds::format_bands(bands)));
                (kind.field("bands").item(index).field("to"), border)
            }
            _ => (kind.field("cone"), width.max(1.0)),
        };
        self.text.patched(&Patch {
            required_parents: needs,
            place,
            value: Some(format_number(value)),
        })
    }

    /// Applies a value entered in the side panel, and updates the edited thing's twin. A group
    /// whose troop is changed to a boss has its count set to 1.
    pub fn patch(&self, patch: &Patch) -> Option<Source> {
        let after = self.with_text(self.text.patched(patch)?)?;
        let edited = after.limit_boss_count(&patch.place).unwrap_or(after.text);
        self.update_twins(Thing::at_place(&patch.place).as_slice(), edited)
    }

    /// Deletes the point of `thing` at `index`, or the whole thing if too few points would remain.
    pub fn delete_point(&self, thing: Thing, index: usize) -> Option<Source> {
        let min_points = if thing.category == ThingCategory::Gate {
            1
        } else {
            2 + usize::from(thing.is_area(&self.file))
        };
        if thing.points(&self.file).len() <= min_points {
            return self.delete(&[thing]);
        }
        self.update_twins(&[thing], self.text.remove(&thing.point_place(index, &self.file))?)
    }

    /// Deletes `things` and their twins.
    pub fn delete(&self, things: &[Thing]) -> Option<Source> {
        let twins = self.twins_of(things).into_iter().map(|(_, twin)| twin);
        self.text.remove_all(things.iter().copied().chain(twins).map(Thing::place))
    }
}
