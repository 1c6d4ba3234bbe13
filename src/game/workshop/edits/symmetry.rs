//! Keeping two halves alike. Nothing in the file links them: a thing's twin is whatever of its sort
//! lies exactly on its image.

use std::collections::{HashMap, HashSet};

use bevy::prelude::*;

use super::{Editor, Flip, list, number};
use crate::{
    game::workshop::things::{Sort, Thing},
    geometry::Area,
    level::text::Source,
};

/// The fields that are the same in a thing and its twin.
const SHARED: [&str; 9] =
    ["radius", "width", "pace", "count", "gap", "kind", "sweep", "priority", "lenses"];

/// A thing's sort and its corners, in tenths of a unit and in no order of its own.
type Footprint = (Sort, Vec<[i32; 2]>);

impl Editor {
    fn image(&self, flip: Flip, at: Vec2) -> Vec2 {
        flip.point(at, self.file.size / 2.0)
    }

    fn footprint(&self, thing: Thing, map: impl Fn(Vec2) -> Vec2) -> Footprint {
        let points = thing.points(&self.file);
        let area = (thing.is_area(&self.file) && points.len() == 2).then(|| Area::new(points));
        let corners = area.as_ref().map_or(points, Area::corners).iter();
        let mut corners =
            Vec::from_iter(corners.map(|&at| (map(at) * 10.0).round().as_ivec2().to_array()));
        corners.sort_unstable();
        corners.dedup();
        (thing.sort, corners)
    }

    /// A line that ends on the axis runs on as its own image, with no seam.
    pub(super) fn join_to_image(&self, points: &mut Vec<Vec2>) {
        let Some(flip) = self.symmetry else { return };
        let is_fixed = |at: Option<&Vec2>| at.is_some_and(|&at| self.image(flip, at) == at);
        if !is_fixed(points.last()) && is_fixed(points.first()) {
            points.reverse();
        }
        if is_fixed(points.last()) && !points.iter().all(|at| is_fixed(Some(at))) {
            points.extend(Vec::from_iter(
                points.iter().rev().skip(1).map(|&at| self.image(flip, at)),
            ));
        }
    }

    /// The moves that put a point of `thing` at `to`. One that is its own image stays so.
    pub(super) fn moves_for(
        &self,
        thing: Thing,
        index: usize,
        to: Vec2,
    ) -> Vec<(Thing, usize, Vec2)> {
        let points = thing.points(&self.file);
        let is_own_image = |&flip: &Flip| self.images_of(&[thing], flip) == [(thing, Some(thing))];
        let (Some(flip), Some(&from)) = (self.symmetry.filter(is_own_image), points.get(index))
        else {
            return vec![(thing, index, to)];
        };
        let opposite = self.image(flip, from);
        let to = if opposite == from { to.midpoint(self.image(flip, to)) } else { to };
        let moved = |(nth, &at): (usize, &Vec2)| {
            [(from, to), (opposite, self.image(flip, to))]
                .into_iter()
                .find(|it| it.0 == at)
                .map(|it| (thing, nth, it.1))
        };
        points.iter().enumerate().filter_map(moved).collect()
    }

    /// Each of `things`, and what lies on its image. That may be itself.
    fn images_of(&self, things: &[Thing], flip: Flip) -> Vec<(Thing, Option<Thing>)> {
        let all = Thing::all(&self.file).map(|thing| (self.footprint(thing, |at| at), thing));
        let all = HashMap::<_, _>::from_iter(all);
        let find = |thing| all.get(&self.footprint(thing, |at| self.image(flip, at))).copied();
        things.iter().map(|&thing| (thing, find(thing))).collect()
    }

    /// Those of `things` that have a twin which is not among them, each with that.
    pub fn twins_of(&self, things: &[Thing]) -> Vec<(Thing, Thing)> {
        let Some(flip) = self.symmetry.filter(|_| !things.is_empty()) else { return Vec::new() };
        let own = HashSet::<_>::from_iter(things.iter().copied());
        let pairs = self
            .images_of(things, flip)
            .into_iter()
            .filter_map(|(thing, twin)| Some((thing, twin?)));
        pairs.filter(|(_, twin)| !own.contains(twin)).collect()
    }

    /// Adds the image of each of `things` that lacks one.
    pub fn add_twins(&self, things: &[Thing]) -> Option<Source> {
        let Some(flip) = self.symmetry else { return Some(self.text.clone()) };
        let lone = self.images_of(things, flip).into_iter().filter(|(_, twin)| twin.is_none());
        let clip =
            self.read_clip(&self.copy(&Vec::from_iter(lone.map(|(thing, _)| thing)))?).ok()?;
        let all = Vec::from_iter(Thing::all(&clip.file));
        let images = clip.with(clip.reflect(&all, flip, self.file.size / 2.0)?)?;
        Some(self.absorb(&images)?.0)
    }

    /// `edited` has changed `things`, and no list's length. Their twins are changed to match.
    pub(super) fn follow_with_twins(&self, things: &[Thing], edited: Source) -> Option<Source> {
        let pairs = self.twins_of(things);
        let Some(flip) = self.symmetry.filter(|_| !pairs.is_empty()) else { return Some(edited) };
        let after = self.with(edited)?;
        let file = &*after.file;
        let images = |thing: Thing| thing.points(file).iter().map(|&at| self.image(flip, at));
        let is_alike =
            |(thing, twin): &&(Thing, Thing)| thing.points(file).len() == twin.points(file).len();
        let mut text =
            after.move_points(pairs.iter().filter(is_alike).flat_map(|&(thing, twin)| {
                images(thing).enumerate().map(move |(index, at)| (twin, index, at))
            }))?;
        for pair @ &(thing, twin) in &pairs {
            if !is_alike(&pair) {
                text = text.set(&twin.list(file), &list(&Vec::from_iter(images(thing))))?;
            }
            let facings =
                [&self.file, &after.file].map(|it| it.turrets.get(thing.index).map(|it| it.facing));
            if let (Sort::Turret, [old, Some(new)]) = (thing.sort, facings)
                && old != Some(new)
            {
                text = text.set(&twin.place().field("facing"), &number(flip.degrees(new)))?;
            }
        }
        // Only an edit of one thing changes the rest of its fields.
        let ([_], &[(thing, twin)]) = (things, &pairs[..]) else { return Some(text) };
        SHARED.into_iter().try_fold(text, |text, field| {
            let [old, new] =
                [&self.text, &after.text].map(|it| it.value(&thing.place().field(field)));
            match new {
                _ if old == new => Some(text),
                Some(value) => text.set(&twin.place().field(field), &value),
                None => text.remove(&twin.place().field(field)).or(Some(text)),
            }
        })
    }
}
