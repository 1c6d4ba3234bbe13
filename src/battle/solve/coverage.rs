//! Chooses where a turret should stand and aim, to cover the paths that most need more fire.

use bevy::math::{Rect, Vec2};
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    candidate::{Aim, Candidate},
    mutator::Mutator,
    sketch::{CachedSightline, Place, standing_with},
};
use crate::{
    geometry::angle,
    level::{Attack, Level, TroopKindId, TurretKind, TurretPlacement},
    sim::{
        core::TurretId,
        orders::{ELBOW_ROOM, PlacedTurret, SPACING},
        troop::resolve_hit,
        turret::{Sightline, Turret},
    },
};

/// The number of random positions to try before giving up on finding a free one.
pub(super) const TRIES: usize = 30;
/// Maximum number of positions that are compared when placing a turret.
const PLACES: usize = 5;
/// The number of path points on which turret and mirror positions are compared.
const POINTS: usize = 40;
/// The sweep widths, in degrees, from which a new aim is drawn.
const SWEEPS: [f32; 9] = [0.0, 10.0, 20.0, 40.0, 60.0, 90.0, 130.0, 180.0, 280.0];
/// The width in degrees of one slice of the histogram of headings.
const SLICE: f32 = 4.0;
/// The number of heading slices in a full circle.
const SLICES: usize = 90;
/// The sine of the widest angle to a path at which a piercing beam still hits a whole column of
/// troops.
const IN_LINE: f32 = 0.08;

/// A point on a path, with the kind of troop that passes it.
pub(super) type Passage = (TroopKindId, Place);

impl Mutator<'_, '_> {
    /// Returns every point on a few random paths of `wave`, favouring the paths that most need more
    /// fire.
    fn needy(&mut self, wave: usize) -> Vec<Passage> {
        let (defence, need) = self.needs[wave];
        let script = self.sketchers[wave].script(defence, self.work);
        let indices = Vec::from_iter(0..need.len().min(script.paths.len()));
        let paths = (0..self.random.random_range(1..=5)).filter_map(|_| {
            indices
                .choose_weighted(self.random, |&index| need[index] + 1e-4)
                .ok()
                .map(|&it| &script.paths[it])
        });
        let passages =
            Vec::from_iter(paths.flat_map(|path| path.places.iter().map(|&it| (path.kind, it))));
        *self.work += 4 * passages.len() as u64;
        passages
    }

    /// Returns a random sample of the `underdefended_points` of the wave that is being improved.
    pub(super) fn needy_points(&mut self) -> Vec<Passage> {
        self.needy(self.wave).sample(self.random, POINTS).copied().collect()
    }

    /// Returns whether the map allows a turret at `at`, and the candidate's turrets and barricades
    /// leave room for it.
    pub(super) fn is_free(&self, candidate: &Candidate, at: Vec2) -> bool {
        let mut lines =
            candidate.list.iter().filter_map(|purchase| purchase.item.line(self.search));
        candidate.sites.iter().all(|site| site.turret.placement.at.distance(at) >= SPACING)
            && lines.all(|(_, line)| line.distance(at) >= ELBOW_ROOM)
            && standing_with(0, &[]).check_site(&self.search.scenario.level, at).is_ok()
    }

    /// Returns a random position where a turret can be built, or `None` if every attempt fails.
    pub(super) fn free_place(&mut self, candidate: &Candidate) -> Option<Vec2> {
        let map = &self.search.scenario.level.map;
        (0..TRIES).find_map(|_| {
            let plot = map.terraces.iter().map(|(area, ())| area.bounds()).choose(self.random);
            let plot = plot.unwrap_or(Rect::from_corners(Vec2::ZERO, map.size));
            let at = (plot.min
                + plot.size() * Vec2::new(self.random.random(), self.random.random()))
            .round();
            self.is_free(candidate, at).then_some(at)
        })
    }

    /// Compares a few random free positions, and returns the one where a turret of `kind` could do
    /// the most damage.
    pub(super) fn best_place(&mut self, candidate: &Candidate, kind: &TurretKind) -> Option<Vec2> {
        let (level, points) = (&*self.search.scenario.level, self.needy_points());
        let scenery = level.map.scenery(&Vec::from_iter(self.needs[self.wave].0.lines()));
        let count = self.random.random_range(1..=PLACES);
        *self.work += (40 * count * points.len()) as u64;
        let places = (0..count).filter_map(|_| self.free_place(candidate)).filter_map(|at| {
            let placed =
                PlacedTurret::new(TurretId(0), TurretPlacement::new(&kind.name, at, 0.0, 360.0));
            let turret = Turret::new(level, &placed)?;
            let worth = |&passage: &Passage| {
                let lines = CachedSightline::all(&turret, scenery.occluders(), passage.1.at);
                let is_leashed =
                    turret.loadout.drones.is_some_and(|it| at.distance(passage.1.at) < it.leash);
                lines
                    .map(|line| worth(level, &turret, line.sightline, passage))
                    .fold(f32::from(is_leashed), f32::max)
            };
            Some((points.iter().map(worth).sum::<f32>(), at))
        });
        places.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    }

    /// Gives the turret at `site` a new aim for `wave`. It picks a random sweep width, and faces
    /// the arc of that width in which the turret could do the most damage.
    pub(super) fn aim_afresh(&mut self, candidate: &mut Candidate, site: usize, wave: usize) {
        let (level, placed) =
            (&*self.search.scenario.level, candidate.turret(site, self.credits[wave]));
        let Some(turret) = Turret::new(level, &placed).filter(|it| it.loadout.cone < 360.0) else {
            return;
        };
        let lines =
            self.sketchers[wave].sightlines(&placed, &turret, self.needs[wave].0, self.work);
        let mut slices = [0.0; SLICES];
        for passage in self.needy(wave) {
            for line in lines.to(passage.1.spot) {
                slices[(line.heading / SLICE) as usize % SLICES] +=
                    worth(level, &turret, line.sightline, passage);
            }
        }
        let sweep = *SWEEPS.choose(self.random).unwrap_or(&0.0);
        let width = (((sweep + turret.loadout.cone) / SLICE) as usize).clamp(1, SLICES);
        let window = |first: usize| (first..first + width).map(|slice| slices[slice % SLICES]);
        let best =
            (0..SLICES).max_by_key(|&first| window(first).sum::<f32>().to_bits()).unwrap_or(0);
        // Narrow the sweep to the slices that troops actually pass through.
        let used = Vec::from_iter(
            (best..).zip(window(best)).filter(|it| it.1 > 0.0).map(|it| it.0 as f32),
        );
        let Some((first, last)) = used.first().zip(used.last()) else { return };
        let aim = &mut candidate.sites[site].aims[wave];
        *aim = Aim {
            facing: angle::positive((first + last + 1.0) / 2.0 * SLICE),
            sweep: sweep.min((last - first + 1.0) * SLICE),
            ..*aim
        };
    }
}

/// Estimates the damage per second that `turret` could deal to a troop along `sightline`. An
/// unarmed turret scores 1, so that spotters are aimed too.
pub(super) fn worth(
    level: &Level,
    turret: &Turret,
    sightline: Sightline,
    (kind, place): Passage,
) -> f32 {
    let Some(weapon) = turret.weapon(sightline) else {
        return f32::from(!turret.loadout.is_armed());
    };
    let to_turret = sightline.origin(turret) - place.at;
    let outcome = resolve_hit(turret.blow(weapon), level.units.troop(kind), place.ahead, to_turret);
    if outcome.is_shielded {
        return 0.1;
    }
    let is_in_line = place.ahead.perp_dot(to_turret.normalize_or_zero()).abs() < IN_LINE;
    let troops_hit = if weapon.attack == Attack::Pierce && is_in_line { 5.0 } else { 1.0 };
    troops_hit * outcome.damage as f32 / weapon.reload.seconds()
}
