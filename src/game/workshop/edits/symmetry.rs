//! Symmetric editing. A thing's image is its position flipped about the field's centre, and its
//! twin is a thing of the same category that lies exactly there. Nothing in the file links twins.

use std::collections::{HashMap, HashSet};

use bevy::prelude::*;

use super::{Editor, Flip, format_number, format_points};
use crate::{
    game::workshop::things::{Thing, ThingCategory},
    geometry::Area,
    level::text::Source,
};

/// The fields that are the same in a thing and its twin.
const SHARED_FIELDS: [&str; 9] =
    ["radius", "width", "pace", "count", "gap", "kind", "sweep", "priority", "lenses"];

/// A key for matching twins: a thing's category and its sorted corners, in tenths of a field unit.
type Footprint = (ThingCategory, Vec<[i32; 2]>);

impl Editor {
    /// Returns the position `at`, flipped about the field's centre.
    fn mirror_point(&self, flip: Flip, at: Vec2) -> Vec2 {
        flip.apply_to_point(at, self.file.size / 2.0)
    }

    /// Returns the footprint of `thing`, after passing each of its corners through `map`.
    fn footprint(&self, thing: Thing, map: impl Fn(Vec2) -> Vec2) -> Footprint {
        let points = thing.points(&self.file);
        let area = (thing.is_area(&self.file) && points.len() == 2).then(|| Area::new(points));
        let corners = area.as_ref().map_or(points, Area::corners).iter();
        let mut corners =
            Vec::from_iter(corners.map(|&at| (map(at) * 10.0).round().as_ivec2().to_array()));
        corners.sort_unstable();
        corners.dedup();
        (thing.category, corners)
    }

    /// If a line starts or ends on the axis of symmetry, extends `points` with their mirror image,
    /// so that both halves form one seamless line.
    pub(super) fn extend_with_mirror_image(&self, points: &mut Vec<Vec2>) {
        let Some(flip) = self.symmetry else { return };
        let is_on_axis =
            |at: Option<&Vec2>| at.is_some_and(|&at| self.mirror_point(flip, at) == at);
        if !is_on_axis(points.last()) && is_on_axis(points.first()) {
            points.reverse();
        }
        if is_on_axis(points.last()) && !points.iter().all(|at| is_on_axis(Some(at))) {
            points.extend(Vec::from_iter(
                points.iter().rev().skip(1).map(|&at| self.mirror_point(flip, at)),
            ));
        }
    }

    /// Returns the moves that put the point of `thing` at `index` at `to`. If the thing is its own
    /// mirror image, the opposite point moves too, so that it stays symmetric.
    pub(super) fn symmetric_moves(
        &self,
        thing: Thing,
        index: usize,
        to: Vec2,
    ) -> Vec<(Thing, usize, Vec2)> {
        let points = thing.points(&self.file);
        let is_own_image =
            |&flip: &Flip| self.pair_with_images(&[thing], flip) == [(thing, Some(thing))];
        let (Some(flip), Some(&from)) = (self.symmetry.filter(is_own_image), points.get(index))
        else {
            return vec![(thing, index, to)];
        };
        let opposite = self.mirror_point(flip, from);
        let to = if opposite == from { to.midpoint(self.mirror_point(flip, to)) } else { to };
        let moved = |(point_index, &at): (usize, &Vec2)| {
            [(from, to), (opposite, self.mirror_point(flip, to))]
                .into_iter()
                .find(|step| step.0 == at)
                .map(|step| (thing, point_index, step.1))
        };
        points.iter().enumerate().filter_map(moved).collect()
    }

    /// Pairs each of `things` with the thing that lies on its mirror image, if any. A symmetric
    /// thing is paired with itself.
    fn pair_with_images(&self, things: &[Thing], flip: Flip) -> Vec<(Thing, Option<Thing>)> {
        let by_footprint =
            Thing::all(&self.file).map(|thing| (self.footprint(thing, |at| at), thing));
        let by_footprint = HashMap::<_, _>::from_iter(by_footprint);
        let find = |thing| {
            by_footprint.get(&self.footprint(thing, |at| self.mirror_point(flip, at))).copied()
        };
        things.iter().map(|&thing| (thing, find(thing))).collect()
    }

    /// Returns a (thing, twin) pair for each of `things` whose twin is not also in `things`. Empty
    /// if symmetry is off.
    pub fn twins_of(&self, things: &[Thing]) -> Vec<(Thing, Thing)> {
        let Some(flip) = self.symmetry.filter(|_| !things.is_empty()) else { return Vec::new() };
        let selected = HashSet::<_>::from_iter(things.iter().copied());
        let pairs = self
            .pair_with_images(things, flip)
            .into_iter()
            .filter_map(|(thing, twin)| Some((thing, twin?)));
        pairs.filter(|(_, twin)| !selected.contains(twin)).collect()
    }

    /// Adds a twin for each of `things` that has none. Changes nothing if symmetry is off.
    pub fn add_twins(&self, things: &[Thing]) -> Option<Source> {
        let Some(flip) = self.symmetry else { return Some(self.text.clone()) };
        let unpaired =
            self.pair_with_images(things, flip).into_iter().filter(|(_, twin)| twin.is_none());
        let clip =
            self.parse_clip(&self.copy(&Vec::from_iter(unpaired.map(|(thing, _)| thing)))?).ok()?;
        let all = Vec::from_iter(Thing::all(&clip.file));
        let images = clip.with_text(clip.reflect(&all, flip, self.file.size / 2.0)?)?;
        Some(self.append_clip(&images)?.0)
    }

    /// Updates the twins of `things` to match the changes made in `edited`. That edit must not have
    /// added or removed any thing.
    pub(super) fn update_twins(&self, things: &[Thing], edited: Source) -> Option<Source> {
        let pairs = self.twins_of(things);
        let Some(flip) = self.symmetry.filter(|_| !pairs.is_empty()) else { return Some(edited) };
        let after = self.with_text(edited)?;
        let file = &*after.file;
        let images =
            |thing: Thing| thing.points(file).iter().map(|&at| self.mirror_point(flip, at));
        let has_same_point_count =
            |(thing, twin): &&(Thing, Thing)| thing.points(file).len() == twin.points(file).len();
        let mut text = after.move_points(pairs.iter().filter(has_same_point_count).flat_map(
            |&(thing, twin)| images(thing).enumerate().map(move |(index, at)| (twin, index, at)),
        ))?;
        for pair @ &(thing, twin) in &pairs {
            if !has_same_point_count(&pair) {
                text = text.set(
                    &twin.points_place(file),
                    &format_points(&Vec::from_iter(images(thing))),
                )?;
            }
            let facings = [&self.file, &after.file]
                .map(|file| file.turrets.get(thing.index).map(|turret| turret.facing));
            if let (ThingCategory::Turret, [old, Some(new)]) = (thing.category, facings)
                && old != Some(new)
            {
                text = text.set(
                    &twin.place().field("facing"),
                    &format_number(flip.apply_to_heading(new)),
                )?;
            }
        }
        // The other fields are copied to the twin only when a single thing was edited.
        let ([_], &[(thing, twin)]) = (things, &pairs[..]) else { return Some(text) };
        SHARED_FIELDS.into_iter().try_fold(text, |text, field| {
            let [old, new] =
                [&self.text, &after.text].map(|source| source.value(&thing.place().field(field)));
            match new {
                _ if old == new => Some(text),
                Some(value) => text.set(&twin.place().field(field), &value),
                None => text.remove(&twin.place().field(field)).or(Some(text)),
            }
        })
    }
}
