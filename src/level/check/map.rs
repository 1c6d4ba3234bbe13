//! Checks the things on the field: walls, rocks, areas, gates and turrets.

use std::sync::Arc;

use bevy::math::Vec2;

use crate::{
    geometry::{Area, Areas, Capsule, Obstacles, Segment},
    level::{
        Map, Material, Rock, TurretKind, TurretPlacement, Units,
        format::{self, NamedEntries},
        limits,
        map::TerrainCache,
        rocks::RockField,
        text::{Findings, Place},
        wave::Gates,
    },
};

/// A turret that is closer than this to a wall counts as standing on it.
const ON_WALL_DISTANCE: f32 = 0.01;

impl Findings {
    /// Checks the field's width and height, and returns a size that is safe to go on checking with.
    pub(super) fn check_size(&mut self, size: Vec2) -> Vec2 {
        // An invalid side is replaced by the maximum, so that nothing else is wrongly reported as
        // off the field.
        let mut side = |axis: usize| match self.check_number(
            &Place::of("size").item(axis),
            size[axis],
            limits::FIELD_SIDE,
        ) {
            side if side == size[axis] => side,
            _ => *limits::FIELD_SIDE.end() as f32,
        };
        Vec2::new(side(0), side(1))
    }

    /// Checks the level's gates, and returns them together with the four edges of the field.
    pub(super) fn check_gates(&mut self, written: &NamedEntries<Vec<Vec2>>, size: Vec2) -> Gates {
        let (top_left, bottom_right) = (size.with_x(0.0), size.with_y(0.0));
        let edges = [
            ("top", top_left, size),
            ("bottom", Vec2::ZERO, bottom_right),
            ("left", Vec2::ZERO, top_left),
            ("right", bottom_right, size),
        ];
        let mut gates: Gates =
            edges.into_iter().map(|(name, a, b)| (name.into(), Some(Segment::new(a, b)))).collect();
        self.check_unique_names(&Place::of("gates"), "gate", written);
        for (index, (name, points)) in written.0.iter().enumerate() {
            gates.insert(
                name.as_str().into(),
                self.check_gate(&Place::of("gates").item(index), name, points, size),
            );
        }
        gates
    }

    /// Checks the points of the gate `name`, and returns its line. None if it has a mistake.
    pub(super) fn check_gate(
        &mut self,
        place: &Place,
        name: &str,
        points: &[Vec2],
        size: Vec2,
    ) -> Option<Segment> {
        let mistakes_before = self.count();
        if !matches!(points.len(), 1 | 2) {
            self.add(place, "a gate is one point, or the two ends of a line");
        }
        for (index, &point) in points.iter().enumerate() {
            self.check_on_field(&place.item(index), &format!("the gate \"{name}\""), point, size);
        }
        (self.count() == mistakes_before).then(|| Segment::new(points[0], points[points.len() - 1]))
    }

    /// Checks that `point` is on a field of `size`, and returns whether it is. `what` names it in
    /// the message.
    pub(super) fn check_on_field(
        &mut self,
        place: &Place,
        what: &str,
        point: Vec2,
        size: Vec2,
    ) -> bool {
        let is_valid = self.check_point(|| place.clone(), point);
        let is_inside = point.clamp(Vec2::ZERO, size) == point;
        if is_valid && !is_inside {
            self.add(
                place,
                format!(
                    "{what} is off the field, which runs from (0, 0) to ({}, {})",
                    size.x, size.y
                ),
            );
        }
        is_inside
    }

    /// Checks the lines, rocks, rivers and terraces, scatters the rock fields, and builds the map.
    pub(super) fn check_map(&mut self, file: &format::Level, size: Vec2, gates: &Gates) -> Map {
        let lines = Material::ALL.map(|material| {
            let lines = file.lines(material).iter().enumerate();
            let valid = lines.filter(|&(index, points)| self.check_line(material, index, points));
            valid.map(|(_, points)| points.clone()).collect()
        });
        let rocks = file.rocks.iter().enumerate().filter_map(|(index, rock)| {
            let place = Place::of("rocks").item(index);
            let radius =
                self.check_number(&place.field("radius"), rock.radius, limits::ROCK_RADIUS);
            self.check_point(|| place.field("at"), rock.at).then_some(Rock { at: rock.at, radius })
        });
        let rocks = rocks.collect();
        let rivers = file.rivers.iter().enumerate().filter_map(|(index, river)| {
            let place = Place::of("rivers").item(index);
            let pace = river.pace.unwrap_or(format::River::DEFAULT_PACE);
            let pace = self.check_number(&place.field("pace"), pace, limits::PACE);
            Some((self.check_river(&place, river, size)?, pace))
        });
        let rivers = Areas::new(rivers.collect());

        let terraces = file.terraces.iter().enumerate().filter_map(|(index, terrace)| {
            Some((self.check_area(&Place::of("terraces").item(index), &terrace.area)?, ()))
        });
        let terraces = Areas::new(terraces.collect());
        let bounces = self.check_whole_or(&Place::of("bounces"), file.bounces, limits::BOUNCES, 1);
        let mut map = Map {
            size,
            lines,
            timed_walls: self.check_timed_walls(file),
            bounces: bounces as u8,
            rocks,
            rivers,
            terraces,
            terrain_cache: TerrainCache::default(),
        };
        for (index, field) in file.rock_fields.iter().enumerate() {
            // Each rock field gets its own random sequence, which depends only on the level's seed.
            let seed = file.seed ^ (index as u64 + 1).rotate_right(16);
            let rocks = self.check_rock_field(
                &Place::of("rock_fields").item(index),
                field,
                seed,
                &map,
                gates,
                &file.turrets,
            );
            map.rocks.extend(rocks);
        }
        map
    }

    /// Checks one polyline of `material`, and returns whether it can be used.
    fn check_line(&mut self, material: Material, index: usize, points: &[Vec2]) -> bool {
        let (place, what) = (&Place::of(material.field_name()).item(index), material.noun());
        if points.len() < 2 {
            let article = if material == Material::Glass { "" } else { "a " };
            self.add(place, format!("{article}{what} needs two or more points"));
            return false;
        }
        self.check_polyline(place, what, points)
    }

    /// Checks the points of a polyline, and reports any that repeats the one before. Returns
    /// whether all the coordinates are valid.
    pub(super) fn check_polyline(&mut self, place: &Place, what: &str, points: &[Vec2]) -> bool {
        for (index, _) in Segment::polyline(points).enumerate().filter(|(_, part)| part.a == part.b)
        {
            self.add(
                &place.item(index + 1),
                format!("this {what} has no length here: the point repeats the one before it"),
            );
        }
        self.check_points(place, points)
    }

    /// Checks a river, and returns the area that it covers. None if it has a mistake.
    fn check_river(&mut self, place: &Place, river: &format::River, size: Vec2) -> Option<Area> {
        let mistakes_before = self.count();
        match (&river.area, &river.line) {
            (Some(_), None) if river.width.is_some() => self.add_with_help(
                &place.field("width"),
                "only a river with a `line` has a `width`",
                "an `area` is as wide as its corners make it",
            ),
            (Some(corners), None) => return self.check_area(place, corners),
            (None, Some(line)) if line.len() < 2 => {
                self.add(&place.field("line"), "a river's line needs two or more points")
            }
            (None, Some(line)) => {
                let list = place.field("line");
                self.check_number_or(&place.field("width"), river.width, limits::LENGTH, 0.0);
                if self.check_count(
                    &list,
                    "points in a river's line",
                    line.len(),
                    limits::MAX_RIVER_POINTS,
                ) {
                    self.check_polyline(&list, "river", line);
                }
            }
            _ => self.add_with_help(
                place,
                "a river needs either an `area` or a `line`",
                "as in `(line: [(0, 200), (500, 280), (1040, 220)], width: 50)`",
            ),
        }
        let channel = (self.count() == mistakes_before).then(|| river.channel())??;
        Some(channel.extended_past_edges(size).area())
    }

    /// Checks the `area` field of the value at `owner`. None if it has a mistake.
    fn check_area(&mut self, owner: &Place, points: &[Vec2]) -> Option<Area> {
        let place = owner.field("area");
        if points.len() < 2 {
            self.add(&place, "an area is two opposite corners of a rectangle, or three or more corners of a polygon");
            return None;
        }
        if !self.check_count(&place, "corners", points.len(), limits::MAX_CORNERS)
            || !self.check_points(&place, points)
        {
            return None;
        }
        // Many tools close a polygon by repeating its first corner.
        let area = Area::new(if points.len() > 3 && points.first() == points.last() {
            &points[..points.len() - 1]
        } else {
            points
        });
        let is_flat = Area::polygon_area(area.corners()) < 1e-6;
        match area.first_self_intersection().filter(|_| points.len() > 2) {
            Some(corner) => self.add_with_help(
                &place.item(corner),
                "this polygon crosses itself, on the edge that starts here",
                "list the corners in order round the edge",
            ),
            None if is_flat => {
                self.add(&place, "this area covers no ground: its corners are in line")
            }
            None => return Some(area),
        }
        None
    }

    /// Checks a rock field, and scatters its rocks clear of everything already on the `map`, and of
    /// the gates and turrets.
    fn check_rock_field(
        &mut self,
        place: &Place,
        written: &format::RockField,
        seed: u64,
        map: &Map,
        gates: &Gates,
        turrets: &[TurretPlacement],
    ) -> Vec<Rock> {
        let mistakes_before = self.count();
        let (min_radius, max_radius) = written.radius.unwrap_or(format::RockField::DEFAULT_RADIUS);
        let [min_radius, max_radius] = [(0, min_radius), (1, max_radius)].map(|(index, radius)| {
            self.check_number(&place.field("radius").item(index), radius, limits::ROCK_RADIUS)
        });
        if min_radius > max_radius && self.count() == mistakes_before {
            self.add(&place.field("radius"), "`radius` is the smallest, then the largest");
        }
        let count = self.check_whole(
            &place.field("count"),
            written.count,
            limits::up_to(limits::MAX_ROCKS),
        ) as usize;
        let gap = written.gap.unwrap_or(format::RockField::DEFAULT_GAP);
        let gap = self.check_number(&place.field("gap"), gap, limits::DISTANCE);
        let Some(area) =
            self.check_area(place, &written.area).filter(|_| self.count() == mistakes_before)
        else {
            return Vec::new();
        };

        let turret_shapes = turrets
            .iter()
            .filter(|placement| map.contains(placement.at))
            .map(|placement| Capsule::disc(placement.at, 2.0 * ON_WALL_DISTANCE));
        let lines = gates
            .values()
            .flatten()
            .copied()
            .chain(map.terraces.iter().flat_map(|(terrace, ())| terrace.edges()));
        let near = area.bounds().inflate(max_radius + gap);
        let occupied = map.shapes().chain(lines.map(Capsule::wall)).chain(turret_shapes);
        let occupied = Obstacles::new(
            occupied
                .filter(|shape| !shape.bounds().inflate(1.0).intersect(near).is_empty())
                .collect(),
        );
        let rocks = RockField { area, count, radius: (min_radius, max_radius), gap }.scatter(
            seed,
            &occupied,
            |at| map.terraces.contains(at),
        );
        if rocks.len() < count {
            let message = format!(
                "this rock field is too small: only {} of its {count} rocks fit",
                rocks.len()
            );
            self.add_with_help(
                &place.field("count"),
                message,
                "lower `count`, `radius` or `gap`, or widen `area`",
            );
        }
        rocks
    }

    /// Looks up a kind of turret by name, and reports the name if there is no such kind.
    pub(super) fn find_turret_kind(
        &mut self,
        place: &Place,
        name: &str,
        units: &Units,
    ) -> Option<Arc<TurretKind>> {
        let kind = units.turrets.get(name).cloned();
        if kind.is_none() {
            self.add_unknown(place, "turret kind", name, units.turrets.keys().map(String::as_str));
        }
        kind
    }

    /// Checks the turrets that the level starts with.
    pub(super) fn check_turrets(
        &mut self,
        placements: &[TurretPlacement],
        map: &Map,
        units: &Units,
    ) {
        let terrain = map.terrain(0, &[]);
        let mut drones = 0;
        for (index, placement) in placements.iter().enumerate() {
            let place = Place::of("turrets").item(index);
            drones += self
                .find_turret_kind(&place.field("kind"), &placement.kind, units)
                .map_or(0, |kind| kind.loadout.drone_count());
            self.check_number(&place.field("facing"), placement.facing, limits::ANGLE);
            self.check_number(&place.field("sweep"), placement.sweep, limits::SWEEP);
            let (list, lenses) = (place.field("lenses"), &placement.lenses);
            if self.check_count(
                &list,
                "lenses on a turret",
                lenses.len(),
                limits::MAX_LENSES_PER_TURRET,
            ) {
                self.check_kind_list(&list, "lens kind", lenses, &units.lenses);
            }
            if map.distance_to_timed_walls(placement.at) < ON_WALL_DISTANCE {
                self.add(&place.field("at"), "this turret stands on one of the `timed_walls`");
            } else if self.check_on_field(&place.field("at"), "this turret", placement.at, map.size)
                && let Some(shape) = terrain
                    .scenery
                    .obstacles()
                    .around(placement.at, ON_WALL_DISTANCE)
                    .find(|shape| shape.distance(placement.at) < ON_WALL_DISTANCE)
            {
                let obstacle = map
                    .material_of(*shape)
                    .map_or("in a rock".into(), |material| format!("on a {}", material.noun()));
                self.add(
                    &place.field("at"),
                    format!("this turret stands {obstacle}, where it could see nothing"),
                );
            }
        }
        self.check_count(&Place::of("turrets"), "drones", drones, limits::MAX_DRONES);
    }
}
