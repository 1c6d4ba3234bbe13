//! Mutations that place mirrors and barricades. A mirror is useful only to a turret that faces it,
//! so the two are changed together.

use bevy::prelude::*;
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    candidate::{Aim, Candidate, Item},
    coverage::{Passage, TRIES, worth},
    mutator::Mutator,
    sketch::standing_with,
};
use crate::{
    battle::aiming::mirror_angle,
    geometry::{Segment, angle},
    level::{Material, TurretPlacement},
    sim::turret::Sightline,
    sim::{
        core::TurretId,
        orders::{ELBOW_ROOM, PlacedTurret},
        turret::Turret,
    },
    vision::LightPath,
};

/// The smallest distance at which a mirror is tried, in world units, from the turret or path point
/// that it is placed relative to.
const NEAREST_MIRROR: f32 = 25.0;
/// The sweep widths, in degrees, to choose from for a turret that faces a new mirror.
const SWEEPS: [f32; 5] = [0.0, 10.0, 20.0, 40.0, 80.0];
/// The work charged for finding a position for a mirror.
const MIRROR_WORK: u64 = 30_000;
/// The work charged for checking that a barricade does not block the last route.
const BARRICADE_WORK: u64 = 1_000_000;

impl Mutator<'_, '_> {
    /// Adds a mirror, and aims an existing or a new turret at it. Returns that turret's site.
    pub(super) fn stand_mirror(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let (level, points) = (&*self.search.scenario.level, self.needy_points());
        let kind = self.kit.turrets.choose(self.random).filter(|_| self.random.random_bool(0.35));
        self.free_stock(candidate, Material::Mirror);
        self.make_room(
            candidate,
            u64::from(level.units.mirror.cost) + kind.map_or(0, |kind| u64::from(kind.cost)),
        )?;
        let (site, placed) = match kind {
            Some(kind) => {
                let placement =
                    TurretPlacement::new(&kind.name, self.free_place(candidate)?, 0.0, 0.0);
                (None, PlacedTurret::new(TurretId(0), placement))
            }
            None => self
                .any_site(candidate)
                .map(|it| (Some(it), candidate.turret(it, self.credits[self.wave])))?,
        };
        let turret = Turret::new(level, &placed).filter(|it| it.loadout.has_sight())?;
        let (at, angle) = self.mirror_for(candidate, &turret, &points)?;
        let site = site.or_else(|| Some(self.build(candidate, kind?, turret.at)))?;
        self.add(
            candidate,
            Item::Barricade { material: Material::Mirror, at, angle },
            level.units.mirror.cost,
        );

        let facing = angle::positive(angle::bearing(at - turret.at).round());
        let (sweep, aims) = (*SWEEPS.choose(self.random)?, &mut candidate.sites[site].aims);
        let old = aims[self.wave];
        aims.iter_mut()
            .filter(|aim| **aim == old)
            .for_each(|aim| *aim = Aim { facing, sweep, ..old });
        Some(site)
    }

    /// Tries some random mirrors, and returns the position and angle of the one that lets `turret`
    /// do the most damage at `points`.
    fn mirror_for(
        &mut self,
        candidate: &Candidate,
        turret: &Turret,
        points: &[Passage],
    ) -> Option<(Vec2, f32)> {
        *self.work += MIRROR_WORK;
        let level = &*self.search.scenario.level;
        let scenery = level.map.scenery(&Vec::from_iter(self.needs[self.wave].0.lines()));
        let (occluders, range) = (scenery.occluders(), turret.loadout.useful_range());
        let eye = turret.reach.all_round().with_range(range);
        let mirrors = (0..4 * TRIES).filter_map(|_| {
            let (distance, (_, place)) =
                (NEAREST_MIRROR + self.random.random::<f32>() * range, points.choose(self.random)?);
            let at = match self.random.random_range(0..4) {
                0 => turret.at + angle::direction(self.random.random_range(0.0..360.0)) * distance,
                // Put the mirror in line with the path, so that the turret sees along its length.
                1 => place.at - place.ahead * distance,
                _ => place.at + place.ahead * distance,
            }
            .round();
            occluders.look(&eye, at).ok()?;
            let angle = mirror_angle(turret.at, at, place.at)?.round();
            let line = level.units.mirror.line(at, angle);
            let is_shown = occluders.shown_in(&eye, line);
            let band = turret.loadout.band_seeing(range * range)?;
            let path = LightPath { distance_squared: range * range, image: at, bounce: Some(at) };
            let by_mirror = Sightline { path, band, is_behind: false };
            let shown = points.iter().filter(|passage| is_shown(passage.1.at));
            let worth: f32 = shown.map(|&passage| worth(level, turret, by_mirror, passage)).sum();
            (worth > 0.0
                && line.distance(turret.at) >= ELBOW_ROOM
                && self.has_room_for_mirror(candidate, line))
            .then_some((worth, (at, angle)))
        });
        mirrors.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mirror)| mirror)
    }

    /// Returns whether a mirror along `line` is on the map, and clear of turrets and routes. The
    /// sketch assumes that the search's mirrors never change a route.
    pub(super) fn has_room_for_mirror(&self, candidate: &Candidate, line: Segment) -> bool {
        self.search.scenario.level.map.contains(line.at(0.5))
            && is_clear(candidate, line)
            && !self.trodden.crosses(line)
    }

    /// Moves and turns a random new mirror slightly. Returns `None` if there is none, or if it no
    /// longer fits.
    pub(super) fn nudge_mirror(&mut self, candidate: &mut Candidate) -> Option<()> {
        let is_mirror = |&it: &usize| {
            matches!(candidate.list[it].item, Item::Barricade { material: Material::Mirror, .. })
        };
        let index = (0..candidate.list.len()).filter(is_mirror).choose(self.random)?;
        let mut step = |most: i32| self.random.random_range(-most..=most) as f32;
        if let Item::Barricade { at, angle, .. } = &mut candidate.list[index].item {
            (*at, *angle) = (*at + vec2(step(8), step(8)), *angle + step(4));
        }
        let (_, line) = candidate.list[index].item.line(self.search)?;
        self.has_room_for_mirror(candidate, line).then_some(())
    }

    /// Adds a barricade that closes a gap between walls or, occasionally, crosses a path that needs
    /// more fire.
    pub(super) fn bar(&mut self, candidate: &mut Candidate) -> Option<()> {
        let level = &*self.search.scenario.level;
        let (at, way) = match self.trodden.gaps.choose(self.random) {
            Some(gap) if self.random.random_bool(0.9) => (gap.at(0.5), gap.b - gap.a),
            // Each new barricade costs a survey of every wave, and few in the open are of use.
            _ if self.random.random_bool(0.8) => return None,
            _ => self.needy_points().first().map(|(_, place)| (place.at, place.ahead.perp()))?,
        };
        let item = Item::Barricade {
            material: Material::Wall,
            at: at.round(),
            angle: angle::bearing(way).round(),
        };
        self.free_stock(candidate, Material::Wall);
        self.make_room(candidate, level.units.barricade.cost.into())?;
        let new = item.line(self.search).filter(|&(_, line)| is_clear(candidate, line))?;
        let mut lines = candidate.barricades(self.search).obstacles;
        (!lines.contains(&new)).then(|| lines.push(new))?;
        *self.work += BARRICADE_WORK;
        let mut standing = standing_with(self.search.start.wave, &lines);
        let barricade = standing.barricades.pop()?;
        standing.picks.clone_from(&self.search.start.picks);
        standing.check_barricade(&self.search.scenario, &barricade).ok()?;
        self.add(candidate, item, level.units.barricade.cost);
        Some(())
    }

    /// Removes a random barricade of `material` if the limit on them has been reached, and
    /// sometimes even if it has not.
    pub(super) fn free_stock(&mut self, candidate: &mut Candidate, material: Material) {
        let is_one = |&it: &usize| {
            candidate.list[it].item.line(self.search).is_some_and(|line| line.0 == material)
        };
        let built = Vec::from_iter((0..candidate.list.len()).filter(is_one));
        let spare = Vec::from_iter(
            built.iter().filter(|&&it| self.search.may_sell || !candidate.list[it].is_kept),
        );
        let is_due = built.len() >= self.search.max_standing(material) as usize
            || self.random.random_bool(0.2);
        if let Some(&&index) = spare.choose(self.random).filter(|_| is_due) {
            candidate.remove(index);
        }
    }
}

/// Returns whether `line` keeps its distance from all of the candidate's turrets.
fn is_clear(candidate: &Candidate, line: Segment) -> bool {
    candidate.sites.iter().all(|site| line.distance(site.turret.placement.at) >= ELBOW_ROOM)
}
