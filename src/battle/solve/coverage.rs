//! Chooses where a turret should stand and aim, to cover the paths that most need more fire.

use bevy::math::{Rect, Vec2};
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    candidate::{Aim, Candidate},
    mutator::Mutator,
    sketch::{CachedSightline, PathPoint, progress_with_barricades},
};
use crate::{
    geometry::angle,
    level::{Attack, TroopKindId, TurretKind, TurretPlacement},
    sim::{
        core::{Scenario, TurretId},
        orders::{MIN_TURRET_SPACING, PlacedTurret, check_turret_distance},
        troop::{Blow, resolve_hit},
        turret::{Sightline, Turret},
    },
    vision::Scenery,
};

/// The number of random positions to try before giving up on finding a free one.
pub(super) const MAX_PLACEMENT_ATTEMPTS: usize = 30;
/// Maximum number of positions that are compared when placing a turret.
const MAX_COMPARED_POSITIONS: usize = 5;
/// The number of path points on which turret and mirror positions are compared.
const SAMPLE_POINT_COUNT: usize = 40;
/// The sweep widths, in degrees, from which a new aim is drawn.
const SWEEP_CHOICES: [f32; 9] = [0.0, 10.0, 20.0, 40.0, 60.0, 90.0, 130.0, 180.0, 280.0];
/// The width in degrees of one slice of the histogram of headings.
const SLICE_DEGREES: f32 = 4.0;
/// The number of heading slices in a full circle.
const SLICE_COUNT: usize = 90;
/// The sine of the widest angle to a path at which a piercing beam still hits a whole column of
/// troops.
const MAX_IN_LINE_SINE: f32 = 0.08;

/// The damage that feeders are taken to add to each shot of a relay, to judge where it should go.
const TYPICAL_SUPPLY: u32 = 15;

/// A point on a path, with the kind of troop that passes it.
pub(super) type TroopPoint = (TroopKindId, PathPoint);

impl Mutator<'_, '_> {
    /// Returns every point on a few random paths of `wave`, favouring the paths that most need more
    /// fire.
    fn underdefended_points(&mut self, wave: usize) -> Vec<TroopPoint> {
        let (defence, need) = self.fire_needs[wave];
        let script = self.sketchers[wave].script(defence, self.work);
        let indices = Vec::from_iter(0..need.len().min(script.paths.len()));
        let paths = (0..self.rng.random_range(1..=5)).filter_map(|_| {
            indices
                .choose_weighted(self.rng, |&index| need[index] + 1e-4)
                .ok()
                .map(|&index| &script.paths[index])
        });
        let troop_points = Vec::from_iter(
            paths.flat_map(|path| path.points.iter().map(|&point| (path.kind, point))),
        );
        *self.work += 4 * troop_points.len() as u64;
        troop_points
    }

    /// Returns a random sample of the `underdefended_points` of the wave that is being improved.
    pub(super) fn sample_underdefended_points(&mut self) -> Vec<TroopPoint> {
        self.underdefended_points(self.wave).sample(self.rng, SAMPLE_POINT_COUNT).copied().collect()
    }

    /// Returns what blocks and reflects sight in the wave that is being improved.
    pub(super) fn scenery(&self) -> Scenery {
        let barricades = Vec::from_iter(self.fire_needs[self.wave].0.lines());
        self.search.scenario.level.map.scenery(self.search.start.wave + self.wave, &barricades)
    }

    /// Returns whether the map allows a turret at `at`, and the candidate's turrets and barricades
    /// leave room for it.
    pub(super) fn is_free(&self, candidate: &Candidate, at: Vec2) -> bool {
        let mut lines =
            candidate.shopping_list.iter().filter_map(|purchase| purchase.item.line(self.search));
        candidate
            .sites
            .iter()
            .all(|site| site.turret.placement.at.distance(at) >= MIN_TURRET_SPACING)
            && lines.all(|(material, line)| {
                check_turret_distance(&self.search.scenario.units, material, line, at).is_ok()
            })
            && progress_with_barricades(0, &[]).check_site(&self.search.scenario.level, at).is_ok()
    }

    /// Returns a random position where a turret can be built, or `None` if every attempt fails.
    pub(super) fn random_free_position(&mut self, candidate: &Candidate) -> Option<Vec2> {
        let map = &self.search.scenario.level.map;
        (0..MAX_PLACEMENT_ATTEMPTS).find_map(|_| {
            let plot = map.terraces.iter().map(|(area, ())| area.bounds()).choose(self.rng);
            let plot = plot.unwrap_or(Rect::from_corners(Vec2::ZERO, map.size));
            let at =
                (plot.min + plot.size() * Vec2::new(self.rng.random(), self.rng.random())).round();
            self.is_free(candidate, at).then_some(at)
        })
    }

    /// Compares a few random free positions, and returns the one where a turret of `kind` could do
    /// the most damage.
    pub(super) fn best_position(
        &mut self,
        candidate: &Candidate,
        kind: &TurretKind,
    ) -> Option<Vec2> {
        let (scenario, points) = (&*self.search.scenario, self.sample_underdefended_points());
        let scenery = self.scenery();
        let count = self.rng.random_range(1..=MAX_COMPARED_POSITIONS);
        *self.work += (40 * count * points.len()) as u64;
        let positions =
            (0..count).filter_map(|_| self.random_free_position(candidate)).filter_map(|at| {
                let placed = PlacedTurret::new(
                    TurretId(0),
                    TurretPlacement::new(&kind.name, at, 0.0, 360.0),
                );
                let turret = Turret::new(scenario, &placed)?;
                let sight = turret.sight(&turret.reachable_cone, scenery.occluders());
                let point_value = |&troop_point: &TroopPoint| {
                    let is_in_drone_range = turret.loadout.drones.is_some_and(|drones| {
                        at.distance(troop_point.1.at) < drones.leash_distance
                    });
                    let mut best = f32::from(is_in_drone_range);
                    CachedSightline::for_each_to(&sight, troop_point.1.at, |line| {
                        best = best.max(damage_potential(
                            scenario,
                            &turret,
                            line.sightline,
                            troop_point,
                        ));
                    });
                    best
                };
                Some((points.iter().map(point_value).sum::<f32>(), at))
            });
        positions.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    }

    /// Gives the turret at `site` a new aim for `wave`. It picks a random sweep width, and faces
    /// the arc of that width in which the turret could do the most damage.
    pub(super) fn choose_new_aim(&mut self, candidate: &mut Candidate, site: usize, wave: usize) {
        let (scenario, placed) =
            (&*self.search.scenario, candidate.equipped_turret(site, self.credits[wave]));
        let Some(turret) =
            Turret::new(scenario, &placed).filter(|turret| turret.loadout.cone < 360.0)
        else {
            return;
        };
        let lines = self.sketchers[wave].sightline_table(
            &placed,
            &turret,
            self.fire_needs[wave].0,
            self.work,
        );
        let mut slices = [0.0; SLICE_COUNT];
        for troop_point in self.underdefended_points(wave) {
            for line in lines.to_spot(troop_point.1.spot) {
                slices[(line.heading / SLICE_DEGREES) as usize % SLICE_COUNT] +=
                    damage_potential(scenario, &turret, line.sightline, troop_point);
            }
        }
        let sweep = *SWEEP_CHOICES.choose(self.rng).unwrap_or(&0.0);
        let width =
            (((sweep + turret.loadout.cone) / SLICE_DEGREES) as usize).clamp(1, SLICE_COUNT);
        let window = |first: usize| (first..first + width).map(|slice| slices[slice % SLICE_COUNT]);
        let best =
            (0..SLICE_COUNT).max_by_key(|&first| window(first).sum::<f32>().to_bits()).unwrap_or(0);
        // Narrow the sweep to the slices that troops actually pass through.
        let used = Vec::from_iter(
            (best..).zip(window(best)).filter(|slice| slice.1 > 0.0).map(|slice| slice.0 as f32),
        );
        let Some((first, last)) = used.first().zip(used.last()) else { return };
        let aim = &mut candidate.sites[site].aims[wave];
        *aim = Aim {
            facing: angle::wrap_positive((first + last + 1.0) / 2.0 * SLICE_DEGREES),
            sweep: sweep.min((last - first + 1.0) * SLICE_DEGREES),
            ..*aim
        };
    }
}

/// Estimates the damage per second that `turret` could deal to a troop along `sightline`. An
/// unarmed turret scores 1, so that spotters are aimed too.
pub(super) fn damage_potential(
    scenario: &Scenario,
    turret: &Turret,
    sightline: Sightline,
    (kind, point): TroopPoint,
) -> f32 {
    let Some(weapon) = turret.weapon(sightline) else {
        return f32::from(!turret.loadout.is_armed());
    };
    let to_turret = sightline.origin(turret) - point.at;
    let damage =
        weapon.damage.saturating_add(if turret.loadout.is_relay() { TYPICAL_SUPPLY } else { 0 });
    let outcome = resolve_hit(
        Blow { damage, ..Blow::from_weapon(turret.id, weapon) },
        scenario.units.troop(kind),
        point.direction,
        to_turret,
    );
    if outcome.is_shielded {
        return 0.1;
    }
    let is_in_line =
        point.direction.perp_dot(to_turret.normalize_or_zero()).abs() < MAX_IN_LINE_SINE;
    let troops_hit = if weapon.attack == Attack::Pierce && is_in_line { 5.0 } else { 1.0 };
    troops_hit * outcome.damage as f32 / weapon.reload.seconds()
}
