//! Moving, reshaping, flipping and deleting things. With symmetry on, each edit also applies to a
//! thing's twin.

use bevy::prelude::*;

use super::{Editor, Flip, KindName, kinds, list, number, pair};
use crate::{
    game::workshop::things::{EditHandle, Part, Sort, Thing, bounds},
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
        let landing =
            |at| if thing.sort.must_be_on_field() { self.on_field(at) } else { self.snap(at) };
        let set = |field, value| self.text.set(&thing.place().field(field), &number(value));
        let edited = match part {
            Part::Whole if points.len() == 1 => {
                self.move_points([(thing, 0, landing(points[0] + to - from))])
            }
            Part::Whole => return self.shift(&[thing], self.snap(to - from)),
            Part::Point(index) => self.move_points(self.moves_for(thing, index, landing(to))),
            Part::Between(index) => {
                // A rectangle written as two corners is first expanded to all four.
                let text = match thing.is_area(file) && points.len() == 2 {
                    true => self.text.set(&thing.list(file), &list(Area::new(points).corners()))?,
                    false => self.text.clone(),
                };
                text.insert(&thing.list(file), index, &pair(self.snap(to)))
            }
            Part::Radius => set("radius", self.length(points.first()?.distance(to))),
            Part::Width => {
                let (middle, way) = thing.channel(file)?.halfway(0)?;
                set("width", self.length(2.0 * way.perp_dot(to - middle).abs()))
            }
            Part::Facing | Part::Sweep | Part::Cone | Part::Band(_) => self.aim(thing, part, to),
        };
        self.follow_with_twins(&[thing], edited?)
    }

    /// Moves the point of `thing` at `index` by one grid step in `direction`.
    pub fn nudge_point(&self, thing: Thing, index: usize, way: Vec2) -> Option<Source> {
        let from = *thing.points(&self.file).get(index)?;
        self.drag(EditHandle { thing, part: Part::Point(index) }, from, from + way * self.step)
    }

    /// Moves `things` by `offset`, clamped so that any gates and turrets among them stay on the
    /// field.
    pub fn shift(&self, things: &[Thing], offset: Vec2) -> Option<Source> {
        let bound = things.iter().copied().filter(|thing| thing.sort.must_be_on_field());
        let Rect { min, max } = bounds(bound, &self.file);
        let offset = offset.min(self.file.size - max).max(-min);
        self.follow_with_twins(things, self.map_points(things, |at| at + offset)?)
    }

    /// Flips `things` about the centre of their bounding box.
    pub fn flip(&self, things: &[Thing], flip: Flip) -> Option<Source> {
        let centre = bounds(things.iter().copied(), &self.file).center();
        self.follow_with_twins(things, self.reflect(things, flip, centre)?)
    }

    /// Flips the points of `things` about `centre`, and the facing of any turrets. Twins are not
    /// updated.
    pub(super) fn reflect(&self, things: &[Thing], flip: Flip, centre: Vec2) -> Option<Source> {
        let moved = self.map_points(things, |at| flip.point(at, centre))?;
        things.iter().filter(|thing| thing.sort == Sort::Turret).try_fold(moved, |text, thing| {
            let facing = self.file.turrets.get(thing.index)?.facing;
            match flip.degrees(facing) {
                new if new == facing => Some(text),
                new => text.set(&thing.place().field("facing"), &number(new)),
            }
        })
    }

    /// Moves every point of `things` to the position that `map` returns for it. Twins are not
    /// updated.
    fn map_points(&self, things: &[Thing], map: impl Fn(Vec2) -> Vec2) -> Option<Source> {
        let points = things.iter().flat_map(|&thing| {
            thing.points(&self.file).iter().enumerate().map(move |(nth, &at)| (thing, nth, at))
        });
        self.move_points(points.map(|(thing, nth, at)| (thing, nth, map(at))))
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
            axes.map(move |axis| (thing.point_place(index, file).item(axis), number(new[axis])))
        }))
    }

    /// Applies a drag of a turret's facing, sweep, cone or band handle to the position `to`.
    fn aim(&self, thing: Thing, part: Part, to: Vec2) -> Option<Source> {
        let (placement, loadout) = thing.turret(&self.file, &self.level)?;
        let bearing = angle::bearing(to - placement.at);
        let width = self.degrees(2.0 * angle::signed(bearing - placement.facing).abs());
        // The cone and the bands belong to the turret's kind, so the level overrides that kind.
        let (kind, mut needs) =
            kinds::entry(&KindName::Turret(placement.kind.clone()), &self.level);
        let (place, value) = match part {
            Part::Facing | Part::Sweep => {
                needs.clear();
                match part {
                    Part::Sweep => (thing.place().field("sweep"), width),
                    _ => (thing.place().field("facing"), angle::positive(self.degrees(bearing))),
                }
            }
            Part::Band(index) => {
                let bands = &loadout.bands;
                let inner =
                    index.checked_sub(1).and_then(|previous| bands.get(previous)).map_or(0.0, |band| band.to);
                let outer = bands.get(index + 1).map_or(f32::INFINITY, |band| band.to);
                let border =
                    self.length(placement.at.distance(to)).min(outer - 1.0).max(inner + 1.0);
                needs.push((kind.field("bands"), kinds::write_bands(bands)));
                (kind.field("bands").item(index).field("to"), border)
            }
            _ => (kind.field("cone"), width.max(1.0)),
        };
        self.text.patched(&Patch { needs, place, value: Some(number(value)) })
    }

    /// Applies a value entered in the side panel, and updates the edited thing's twin. A group
    /// whose troop is changed to a boss has its count set to 1.
    pub fn patch(&self, patch: &Patch) -> Option<Source> {
        let after = self.with(self.text.patched(patch)?)?;
        let edited = after.keep_boss_alone(&patch.place).unwrap_or(after.text);
        self.follow_with_twins(Thing::at_place(&patch.place).as_slice(), edited)
    }

    /// Deletes the point of `thing` at `index`, or the whole thing if too few points would remain.
    pub fn delete_point(&self, thing: Thing, index: usize) -> Option<Source> {
        let fewest =
            if thing.sort == Sort::Gate { 1 } else { 2 + usize::from(thing.is_area(&self.file)) };
        if thing.points(&self.file).len() <= fewest {
            return self.delete(&[thing]);
        }
        self.follow_with_twins(&[thing], self.text.remove(&thing.point_place(index, &self.file))?)
    }

    /// Deletes `things` and their twins.
    pub fn delete(&self, things: &[Thing]) -> Option<Source> {
        let twins = self.twins_of(things).into_iter().map(|(_, twin)| twin);
        self.text.remove_all(things.iter().copied().chain(twins).map(Thing::place))
    }
}
