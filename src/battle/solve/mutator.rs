//! The changes that the search tries, drawn the way a player would think of them.

use std::sync::Arc;

use bevy::math::{Rect, Vec2};
use rand::{RngExt, rngs::Xoshiro256PlusPlus as Random, seq::IndexedRandom};

use super::{
    candidate::{Aim, Candidate, Piece, Site},
    evaluation::Evaluation,
};
use crate::{
    battle::survey::Survey,
    geometry::{Segment, angle},
    level::{Level, Priority, Terrain, TurretKind},
    sim::{orders::BattleProgress, turret::Turret},
};

const SWEEPS: [f32; 11] = [0.0, 10.0, 20.0, 30.0, 45.0, 60.0, 80.0, 110.0, 150.0, 220.0, 360.0];
/// Draws before giving up on a point that fits.
const TRIES: usize = 40;
/// Gaps are looked for among this many walls.
const MOST_WALLS: usize = 500;

pub struct Mutator<'a> {
    level: &'a Level,
    kinds: &'a [Arc<TurretKind>],
    terrain: Arc<Terrain>,
    /// By wave: points that its troops pass.
    trodden: Vec<Vec<Vec2>>,
    surveys: Vec<Survey>,
    /// Gaps between walls' ends that one barricade would close.
    gaps: Vec<Segment>,
    /// Where turrets may stand.
    plots: Vec<Rect>,
}

impl<'a> Mutator<'a> {
    pub fn new(level: &'a Arc<Level>, kinds: &'a [Arc<TurretKind>]) -> Self {
        let surveys: Vec<_> = (0..level.waves.len())
            .map(|wave| {
                Survey::new(level.clone(), level.seed, &BattleProgress::new(level, wave), 6)
            })
            .collect();
        let ends: Vec<Vec2> = level
            .map
            .walls
            .iter()
            .take(MOST_WALLS)
            .flat_map(|points| [points[0], points[points.len() - 1]])
            .collect();
        let pairs = ends
            .iter()
            .enumerate()
            .flat_map(|(index, &a)| ends[..index].iter().map(move |&b| Segment::new(a, b)));
        let gaps = pairs
            .filter(|gap| level.units.barricade.is_some_and(|kind| gap.length() <= kind.length))
            .collect();
        let mut plots: Vec<_> = level.map.terraces.iter().map(|(area, ())| area.bounds()).collect();
        if plots.is_empty() {
            plots.push(Rect::from_corners(Vec2::ZERO, level.map.size));
        }
        Self {
            level,
            kinds,
            terrain: level.map.terrain(&[]),
            trodden: surveys.iter().map(|survey| trodden(survey, &[])).collect(),
            surveys,
            gaps,
            plots,
        }
    }

    /// Sneaks go where the turrets of `evaluation` do not look, so that is where to look next.
    pub fn follow_sneaks(&mut self, evaluation: &Evaluation) {
        for (wave, survey) in self
            .surveys
            .iter()
            .enumerate()
            .filter(|(wave, survey)| !survey.is_fixed() && evaluation.results[*wave].harm > 0.0)
        {
            let turrets = Turret::all(self.level, &evaluation.waves[wave].progress);
            self.trodden[wave] = trodden(survey, &turrets.iter().collect::<Vec<_>>());
        }
    }

    /// One small change, aimed at a wave that leaks.
    pub fn change(&self, evaluation: &Evaluation, random: &mut Random) -> Candidate {
        let waves: Vec<usize> = (0..evaluation.results.len()).collect();
        let wave = waves
            .choose_weighted(random, |&wave| evaluation.results[wave].harm)
            .map_or(0, |&wave| wave);
        // What mends an early wave is there for the later ones too.
        let wave = evaluation
            .results
            .iter()
            .position(|result| result.harm > 0.0)
            .filter(|_| random.random_bool(0.4))
            .unwrap_or(wave);
        let progress = &evaluation.waves[wave].progress;
        let spare = evaluation.candidate.cap.min(
            evaluation.spent
                + evaluation.waves[evaluation.waves.len() - 1].progress.credits(self.level),
        ) - evaluation.spent;
        let can_buy = self.kinds.iter().any(|kind| u64::from(kind.cost) <= spare);
        let mut candidate = evaluation.candidate.clone();
        let (listed, count) = (self.level.turrets.len(), candidate.pieces.len());
        let bought = (listed < count).then(|| random.random_range(listed..count));
        match (random.random_range(0..100), bought) {
            (0..40, _) if can_buy => self.buy(&mut candidate, progress, random),
            (0..10, Some(index)) => {
                candidate.pieces.remove(index);
                self.buy(&mut candidate, progress, random);
            }
            (10..20 | 40..46, Some(index)) => {
                self.shift(&mut candidate.pieces[index], wave, random)
            }
            (46..49, Some(index)) => {
                candidate.pieces.swap(index, random.random_range(listed..count))
            }
            (49..57, _) if self.level.barricades > 0 => {
                self.barricade(&mut candidate, wave, random)
            }
            (57..66, _) => self.upgrade(&mut candidate, random),
            _ => {
                let stands = (progress.turrets.len() + progress.barricades.len()).min(count);
                for _ in 0..random.random_range(1..=2) {
                    if let Some(Piece::Turret(site)) =
                        candidate.pieces.get_mut(random.random_range(0..stands.max(1)))
                    {
                        self.reaim(site, wave, random);
                    }
                }
            }
        }
        candidate
    }

    /// Gives something up, and caps the spending just under what it was.
    pub fn economise(&self, evaluation: &Evaluation, random: &mut Random) -> Candidate {
        let mut candidate = Candidate { cap: evaluation.spent - 1, ..evaluation.candidate.clone() };
        let index = random.random_range(0..candidate.pieces.len());
        match &mut candidate.pieces[index] {
            Piece::Turret(site) if site.upgrade.is_some() || site.listed.is_some() => {
                site.upgrade = None
            }
            _ => drop(candidate.pieces.remove(index)),
        }
        candidate
    }

    /// Leaves a dead end: from the best clean candidate if there is one, and with a piece or two less.
    pub fn shake(&self, current: &Evaluation, best: &Evaluation, random: &mut Random) -> Candidate {
        if best.harm() == 0.0 && random.random_bool(0.5) {
            return self.economise(best, random);
        }
        let mut candidate =
            (if best.harm() > 0.0 && best.harm() < current.harm() { best } else { current })
                .candidate
                .clone();
        let listed = self.level.turrets.len();
        for _ in 0..random.random_range(1..=2) {
            if listed < candidate.pieces.len() {
                candidate.pieces.remove(random.random_range(listed..candidate.pieces.len()));
            }
        }
        for piece in &mut candidate.pieces {
            if let Piece::Turret(site) = piece {
                site.upgrade.take_if(|_| random.random_bool(0.5));
            }
        }
        candidate
    }

    fn buy(&self, candidate: &mut Candidate, progress: &BattleProgress, random: &mut Random) {
        let Some(kind) = self.kinds.choose(random) else { return };
        let site = (0..TRIES).find_map(|_| {
            let plot = self.plots.choose(random)?;
            let at = (plot.min + plot.size() * Vec2::new(random.random(), random.random())).round();
            progress.check_site(self.level, at).ok()?;
            let mut site =
                Site { kind: kind.name.clone(), at, listed: None, upgrade: None, aims: Vec::new() };
            site.aims = vec![self.aim(&site, progress.wave, random)?; self.trodden.len()];
            Some(site)
        });
        self.insert(candidate, site.map(Piece::Turret), random);
    }

    fn barricade(&self, candidate: &mut Candidate, wave: usize, random: &mut Random) {
        let at = self.trodden[wave].choose(random);
        let piece = at.map(|at| Piece::Barricade {
            at: at.round(),
            angle: 15.0 * random.random_range(0..12) as f32,
        });
        let gap = self.gaps.choose(random).filter(|_| random.random_bool(0.5));
        let closing = gap.map(|gap| Piece::Barricade {
            at: gap.at(0.5).round(),
            angle: angle::bearing(gap.b - gap.a).round(),
        });
        self.insert(candidate, closing.or(piece), random);
    }

    fn insert(&self, candidate: &mut Candidate, piece: Option<Piece>, random: &mut Random) {
        let last = candidate.pieces.len();
        let index = if random.random_bool(0.5) {
            last
        } else {
            random.random_range(self.level.turrets.len()..=last)
        };
        candidate.pieces.splice(index..index, piece);
    }

    fn shift(&self, piece: &mut Piece, wave: usize, random: &mut Random) {
        let nudge =
            Vec2::new(random.random_range(-30.0..30.0), random.random_range(-30.0..30.0)).round();
        match piece {
            Piece::Barricade { at, angle } => {
                (*at, *angle) = (*at + nudge, *angle + 15.0 * random.random_range(-1..=1) as f32)
            }
            Piece::Turret(site) => match self
                .kinds
                .choose(random)
                .filter(|kind| kind.name != site.kind && random.random_bool(0.5))
            {
                Some(kind) => {
                    (site.kind, site.upgrade) = (kind.name.clone(), None);
                    self.reaim(site, wave, random);
                }
                None => site.at += nudge,
            },
        }
    }

    fn upgrade(&self, candidate: &mut Candidate, random: &mut Random) {
        let index = random.random_range(0..candidate.pieces.len().max(1));
        if let Some(Piece::Turret(site)) = candidate.pieces.get_mut(index) {
            let choice = self
                .level
                .units
                .turrets
                .get(&site.kind)
                .and_then(|kind| kind.upgrades.choose(random))
                .map(|upgrade| upgrade.name.clone());
            site.upgrade = choice.filter(|choice| site.upgrade.as_ref() != Some(choice));
        }
    }

    fn reaim(&self, site: &mut Site, wave: usize, random: &mut Random) {
        let old = site.aims[wave];
        let mut step = |size: f32| size * random.random_range(-3..=3) as f32;
        let nudged = Aim {
            facing: angle::positive(old.facing + step(5.0)),
            sweep: (old.sweep + step(10.0)).clamp(0.0, 360.0),
            ..old
        };
        site.aims[wave] = match random.random_range(0..10) {
            0..4 => self.aim(site, wave, random).unwrap_or(nudged),
            4 => *site.aims.choose(random).unwrap_or(&nudged),
            5 | 6 => {
                Aim { priority: *Priority::ALL.choose(random).unwrap_or(&old.priority), ..old }
            }
            _ => nudged,
        };
        if random.random_bool(0.25) {
            let aim = site.aims[wave];
            site.aims.iter_mut().filter(|other| **other == old).for_each(|other| *other = aim);
        }
    }

    /// At some point of the wave's routes that the turret could see, or its drones reach.
    fn aim(&self, site: &Site, wave: usize, random: &mut Random) -> Option<Aim> {
        let loadout = &self.level.units.turrets.get(&site.kind)?.loadout;
        let is_useful = |&point: &Vec2| {
            let is_seen = loadout.can_see_at(site.at.distance_squared(point))
                && self.terrain.scenery.without_cover().blocker(site.at, point).is_none();
            is_seen || loadout.drones.is_some_and(|drones| site.at.distance(point) < drones.leash)
        };
        let point = (0..TRIES)
            .find_map(|_| self.trodden[wave].choose(random).copied().filter(is_useful))?;
        let facing = angle::positive((angle::bearing(point - site.at) / 5.0).round() * 5.0);
        Some(Aim { facing, sweep: *SWEEPS.choose(random)?, priority: Priority::Closest })
    }
}

fn trodden(survey: &Survey, turrets: &[&Turret]) -> Vec<Vec2> {
    survey
        .routes(turrets)
        .iter()
        .flat_map(|route| Segment::chain(route).flat_map(|part| part.samples(4.0).skip(1)))
        .collect()
}
