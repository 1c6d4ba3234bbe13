//! Checks the variations on a night's map, and that troops can walk their routes in each.

use super::layers::Layers;
use crate::{
    geometry::Segment,
    level::{
        Error, Gate, Group, Level,
        check::waves::walking_groups,
        format, limits,
        night::{Layout, NightRules},
        text::{Findings, Place},
    },
};

/// A layout's wall must keep this far from the level's own turrets.
const MIN_TURRET_DISTANCE: f32 = 1.0;

impl Layers<'_> {
    /// Checks the layouts, which only a level can have.
    pub fn check_layouts(&mut self, level: &Level) -> Vec<Layout> {
        let is_in_level = self.0.last().is_some_and(|top| top.night.layouts.is_some());
        let (findings, list, written) = self.list("layouts", |night| &night.layouts);
        if !is_in_level && !written.is_empty() {
            findings.add_with_help(
                &list,
                "layouts belong to one map",
                "move them into that level's `night`",
            );
            return Vec::new();
        }
        findings.check_count(&list, "layouts", written.len(), limits::MAX_LAYOUTS);
        let check = |(index, layout)| findings.check_layout(&list.item(index), layout, level);
        written.iter().enumerate().map(check).collect()
    }
}

impl Findings {
    fn check_layout(&mut self, place: &Place, written: &format::Layout, level: &Level) -> Layout {
        let list = place.field("walls");
        let segment_count =
            written.walls.iter().flat_map(|points| Segment::polyline(points)).count();
        if !self.check_count(&list, "wall segments", segment_count, limits::MAX_LAYOUT_SEGMENTS) {
            return Layout::default();
        }
        for (index, points) in written.walls.iter().enumerate() {
            let is_on_turret = |line: Segment| {
                level.turrets.iter().any(|turret| line.distance(turret.at) < MIN_TURRET_DISTANCE)
            };
            if points.len() < 2 {
                self.add(&list.item(index), "a wall needs two or more points");
            } else if self.check_polyline(&list.item(index), "wall", points)
                && Segment::polyline(points).any(is_on_turret)
            {
                self.add(&list.item(index), "this wall runs through one of the level's turrets");
            }
        }
        let list = place.field("gates");
        self.check_unique_names(&list, "gate", &written.gates);
        let gates = written.gates.0.iter().enumerate().filter_map(|(index, (name, points))| {
            let gate = self.find_gate(&list.item(index), name, &level.gates)?;
            Some(Gate {
                line: self.check_gate(&list.item(index), name, points, level.map.size)?,
                ..gate
            })
        });
        Layout { gates: gates.collect(), walls: written.walls.clone() }
    }
}

/// Checks that each group that a night may send can walk its route, on the map as it is drawn and
/// in each of its layouts.
pub fn check_night_routes(
    level: &Level,
    written: &format::Night,
    rules: &NightRules,
) -> Result<(), Error> {
    let night = Place::of("night");
    let entrance_place = |group: &Group| {
        let mut entrances = written.entrances.iter().flatten();
        night.field("entrances").item(
            entrances.position(|entrance| entrance.from == *group.from.name).unwrap_or_default(),
        )
    };
    check_routes(level, entrance_place)?;
    let terraces = Vec::from_iter(level.map.terraces.iter().map(|(area, ())| area.clone()));
    rules.layouts.iter().enumerate().try_for_each(|(index, layout)| {
        check_routes(&level.with_layout(rules.clone(), layout, terraces.clone()), |_| {
            night.field("layouts").item(index)
        })
    })
}

/// Checks the routes of the level's possible groups, and reports each mistake at the `place` of its
/// group.
fn check_routes(level: &Level, place: impl Fn(&Group) -> Place) -> Result<(), Error> {
    let walkers =
        level.possible_groups.iter().flat_map(|group| walking_groups(group, &level.units));
    let walkers = Vec::from_iter(walkers.map(|group| (place(&group), group)));
    let mut findings = Findings::default();
    findings.check_routes_in_every_layout(&walkers, level);
    findings.into_result(&level.source)
}
