//! Mutations that place mirrors and barricades. A mirror is useful only to a turret that faces it,
//! so the two are changed together.

use bevy::prelude::*;
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    candidate::{Aim, Candidate, Item},
    coverage::{MAX_PLACEMENT_ATTEMPTS, TroopPoint, damage_potential},
    mutator::Mutator,
    sketch::progress_with_barricades,
};
use crate::{
    battle::aiming::mirror_angle,
    geometry::{Segment, angle},
    level::{Material, TurretPlacement, Units},
    sim::{
        core::TurretId,
        orders::{PlacedTurret, check_turret_distance},
        turret::{Sightline, Turret},
    },
    vision::LightPath,
};

/// The smallest distance at which a mirror is tried, in world units, from the turret or path point
/// that it is placed relative to.
const MIN_MIRROR_DISTANCE: f32 = 25.0;
/// The sweep widths, in degrees, to choose from for a turret that faces a new mirror.
const SWEEP_CHOICES: [f32; 5] = [0.0, 10.0, 20.0, 40.0, 80.0];
/// The work charged for finding a position for a mirror.
const MIRROR_WORK: u64 = 30_000;
/// The work charged for checking that a barricade does not block the last route.
const BARRICADE_WORK: u64 = 1_000_000;

impl Mutator<'_, '_> {
    /// Adds a mirror, and aims an existing or a new turret at it. Returns that turret's site.
    pub(super) fn add_mirror(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let (scenario, points) = (&*self.search.scenario, self.sample_underdefended_points());
        let kind = self.catalogue.turrets.choose(self.rng).filter(|_| self.rng.random_bool(0.35));
        self.free_barricade_slot(candidate, Material::Mirror);
        self.free_up_credits(
            candidate,
            u64::from(scenario.units.mirror.cost) + kind.map_or(0, |kind| u64::from(kind.cost)),
        )?;
        let (site, placed) = match kind {
            Some(kind) => {
                let placement = TurretPlacement::new(
                    &kind.name,
                    self.random_free_position(candidate)?,
                    0.0,
                    0.0,
                );
                (None, PlacedTurret::new(TurretId(0), placement))
            }
            None => self.random_site(candidate).map(|site| {
                (Some(site), candidate.equipped_turret(site, self.credits[self.wave]))
            })?,
        };
        let turret = Turret::new(scenario, &placed).filter(|turret| turret.loadout.has_sight())?;
        let (at, angle) = self.best_mirror_for(candidate, &turret, &points)?;
        let site = site.or_else(|| Some(self.add_turret(candidate, kind?, turret.position)))?;
        self.add_purchase(
            candidate,
            Item::Barricade { material: Material::Mirror, at, angle },
            scenario.units.mirror.cost,
        );

        let facing = angle::wrap_positive(angle::bearing(at - turret.position).round());
        let (sweep, aims) = (*SWEEP_CHOICES.choose(self.rng)?, &mut candidate.sites[site].aims);
        let old = aims[self.wave];
        aims.iter_mut()
            .filter(|aim| **aim == old)
            .for_each(|aim| *aim = Aim { facing, sweep, ..old });
        Some(site)
    }

    /// Tries some random mirrors, and returns the position and angle of the one that lets `turret`
    /// do the most damage at `points`.
    fn best_mirror_for(
        &mut self,
        candidate: &Candidate,
        turret: &Turret,
        points: &[TroopPoint],
    ) -> Option<(Vec2, f32)> {
        *self.work += MIRROR_WORK;
        let scenario = &*self.search.scenario;
        let scenery = self.scenery();
        let (occluders, range) = (scenery.occluders(), turret.loadout.useful_range());
        let eye = turret.reachable_cone.all_round().with_range(range);
        let mirrors = (0..4 * MAX_PLACEMENT_ATTEMPTS).filter_map(|_| {
            let (distance, (_, point)) =
                (MIN_MIRROR_DISTANCE + self.rng.random::<f32>() * range, points.choose(self.rng)?);
            let at = match self.rng.random_range(0..4) {
                0 => {
                    turret.position + angle::direction(self.rng.random_range(0.0..360.0)) * distance
                }
                // Put the mirror in line with the path, so that the turret sees along its length.
                1 => point.at - point.direction * distance,
                _ => point.at + point.direction * distance,
            }
            .round();
            occluders.look(&eye, at).ok()?;
            let angle = mirror_angle(turret.position, at, point.at)?.round();
            let line = scenario.units.mirror.line(at, angle);
            let is_shown = occluders.mirror_visibility_test(&eye, line);
            let band = turret.loadout.visible_band_at(range * range)?;
            let path = LightPath {
                distance_squared: range * range,
                image: at,
                bounces: [at].into_iter().collect(),
            };
            let reflected = Sightline { path, band, is_behind: false };
            let shown = points.iter().filter(|troop_point| is_shown(troop_point.1.at));
            let damage: f32 = shown
                .map(|&troop_point| damage_potential(scenario, turret, reflected, troop_point))
                .sum();
            (damage > 0.0
                && check_turret_distance(&scenario.units, Material::Mirror, line, turret.position)
                    .is_ok()
                && self.has_room_for_mirror(candidate, line))
            .then_some((damage, (at, angle)))
        });
        mirrors.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mirror)| mirror)
    }

    /// Returns whether the middle of `line` is on the map, and all of it is clear of turrets and
    /// routes. The sketch assumes that the search's mirrors never change a route.
    pub(super) fn has_room_for_mirror(&self, candidate: &Candidate, line: Segment) -> bool {
        self.search.scenario.level.map.contains(line.point_at(0.5))
            && is_clear_of_turrets(&self.search.scenario.units, candidate, Material::Mirror, line)
            && !self.route_map.touches_route(line)
    }

    /// Moves and turns a random new mirror slightly. Returns `None` if there is none, or if it no
    /// longer fits.
    pub(super) fn nudge_mirror(&mut self, candidate: &mut Candidate) -> Option<()> {
        let is_mirror = |&index: &usize| {
            matches!(
                candidate.shopping_list[index].item,
                Item::Barricade { material: Material::Mirror, .. }
            )
        };
        let index = (0..candidate.shopping_list.len()).filter(is_mirror).choose(self.rng)?;
        let mut step = |max: i32| self.rng.random_range(-max..=max) as f32;
        if let Item::Barricade { at, angle, .. } = &mut candidate.shopping_list[index].item {
            (*at, *angle) = (*at + vec2(step(8), step(8)), *angle + step(4));
        }
        let (_, line) = candidate.shopping_list[index].item.line(self.search)?;
        self.has_room_for_mirror(candidate, line).then_some(())
    }

    /// Adds a barricade that closes a gap between walls or, occasionally, crosses a path that needs
    /// more fire.
    pub(super) fn add_barricade(&mut self, candidate: &mut Candidate) -> Option<()> {
        let scenario = &*self.search.scenario;
        let (at, direction) = match self.route_map.gaps.choose(self.rng) {
            Some(gap) if self.rng.random_bool(0.9) => (gap.point_at(0.5), gap.b - gap.a),
            // Each new barricade costs a survey of every wave, and few in the open are of use.
            _ if self.rng.random_bool(0.8) => return None,
            _ => self
                .sample_underdefended_points()
                .first()
                .map(|(_, point)| (point.at, point.direction.perp()))?,
        };
        let item = Item::Barricade {
            material: Material::Wall,
            at: at.round(),
            angle: angle::bearing(direction).round(),
        };
        self.free_barricade_slot(candidate, Material::Wall);
        self.free_up_credits(candidate, scenario.units.barricade.cost.into())?;
        let new_line = item.line(self.search).filter(|&(material, line)| {
            is_clear_of_turrets(&scenario.units, candidate, material, line)
        })?;
        let mut lines = candidate.barricade_defence(self.search).obstacles;
        (!lines.contains(&new_line)).then(|| lines.push(new_line))?;
        *self.work += BARRICADE_WORK;
        let mut progress = progress_with_barricades(self.search.start.wave, &lines);
        let barricade = progress.barricades.pop()?;
        progress.picks.clone_from(&self.search.start.picks);
        progress.check_barricade(&self.search.scenario, &barricade).ok()?;
        self.add_purchase(candidate, item, scenario.units.barricade.cost);
        Some(())
    }

    /// Removes a random barricade of `material` if the limit on them has been reached, and
    /// sometimes even if it has not.
    pub(super) fn free_barricade_slot(&mut self, candidate: &mut Candidate, material: Material) {
        let has_material = |&index: &usize| {
            candidate.shopping_list[index]
                .item
                .line(self.search)
                .is_some_and(|line| line.0 == material)
        };
        let built = Vec::from_iter((0..candidate.shopping_list.len()).filter(has_material));
        let removable =
            Vec::from_iter(built.iter().filter(|&&index| {
                self.search.may_sell || !candidate.shopping_list[index].is_owned
            }));
        let should_remove = built.len() >= self.search.max_barricades(material) as usize
            || self.rng.random_bool(0.2);
        if let Some(&&index) = removable.choose(self.rng).filter(|_| should_remove) {
            candidate.remove_purchase(index);
        }
    }
}

/// Returns whether a barricade of `material` along `line` keeps its distance from all of the
/// candidate's turrets.
fn is_clear_of_turrets(
    units: &Units,
    candidate: &Candidate,
    material: Material,
    line: Segment,
) -> bool {
    candidate
        .sites
        .iter()
        .all(|site| check_turret_distance(units, material, line, site.turret.placement.at).is_ok())
}
