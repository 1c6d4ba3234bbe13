//! The changes that the search tries, drawn the way a player would think of them.

use std::sync::Arc;

use bevy::math::{Rect, Vec2};
use rand::{RngExt, rngs::Xoshiro256PlusPlus as Random, seq::IndexedRandom};

use super::{
    Kit,
    candidate::{Aim, Candidate, Piece, Site},
    evaluation::Evaluation,
};
use crate::{
    battle::survey::Survey,
    geometry::{Segment, angle},
    level::{Attack, Level, Material, Priority, Terrain, TurretKind, TurretPlacement},
    sim::{
        core::TurretId,
        orders::{BattleProgress, PlacedTurret},
        turret::Turret,
    },
};

const SWEEPS: [f32; 11] = [0.0, 10.0, 20.0, 30.0, 45.0, 60.0, 80.0, 110.0, 150.0, 220.0, 360.0];
/// Draws before giving up on a point that fits.
pub(super) const TRIES: usize = 40;
/// Gaps are looked for among this many walls.
const MOST_WALLS: usize = 500;

pub struct Mutator<'a> {
    pub(super) level: &'a Level,
    pub(super) kit: &'a Kit,
    pub(super) terrain: Arc<Terrain>,
    /// By wave: points that its troops pass.
    pub(super) trodden: Vec<Vec<Vec2>>,
    surveys: Vec<Survey>,
    /// Gaps between walls' ends that one barricade would close.
    gaps: Vec<Segment>,
    /// Where turrets may stand.
    plots: Vec<Rect>,
}

impl<'a> Mutator<'a> {
    pub fn new(level: &'a Arc<Level>, kit: &'a Kit) -> Self {
        let surveys: Vec<_> = (0..level.waves.len())
            .map(|wave| {
                Survey::new(level.clone(), level.seed, &BattleProgress::new(level, wave), 6)
            })
            .collect();
        let ends: Vec<Vec2> = level
            .map
            .lines(Material::Wall)
            .iter()
            .take(MOST_WALLS)
            .flat_map(|points| [points[0], points[points.len() - 1]])
            .collect();
        let pairs = ends
            .iter()
            .enumerate()
            .flat_map(|(index, &a)| ends[..index].iter().map(move |&b| Segment::new(a, b)));
        let gaps = pairs.filter(|gap| gap.length() <= level.units.barricade.length).collect();
        let mut plots: Vec<_> = level.map.terraces.iter().map(|(area, ())| area.bounds()).collect();
        if plots.is_empty() {
            plots.push(Rect::from_corners(Vec2::ZERO, level.map.size));
        }
        Self {
            level,
            kit,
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
        let can_buy = self.kit.turrets.iter().any(|kind| u64::from(kind.cost) <= spare);
        let mut candidate = evaluation.candidate.clone();
        let (listed, count) = (self.level.turrets.len(), candidate.pieces.len());
        let bought = (listed < count).then(|| random.random_range(listed..count));
        let has_mirrors = self.kit.has_mirrors && self.level.spare_mirrors > 0;
        match (random.random_range(0..100), bought) {
            _ if has_mirrors && random.random_bool(0.2) => {
                self.mirror(&mut candidate, progress, random)
            }
            _ if !self.kit.lenses.is_empty() && random.random_bool(0.2) => {
                self.lens(&mut candidate, spare, random)
            }
            (0..40, _) if can_buy => self.buy(&mut candidate, progress, random),
            (0..10, Some(index)) => {
                candidate.pieces.remove(index);
                self.buy(&mut candidate, progress, random);
            }
            (10..20 | 40..46, Some(index)) => {
                self.shift(&mut candidate.pieces[index], progress, random)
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
                        self.reaim(site, progress, random);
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
            Piece::Turret(site) if !site.lenses.is_empty() && random.random_bool(0.5) => {
                site.lenses.pop();
            }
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
                site.lenses.retain(|_| random.random_bool(0.7));
            }
        }
        candidate
    }

    fn buy(&self, candidate: &mut Candidate, progress: &BattleProgress, random: &mut Random) {
        let Some(kind) = self.kit.turrets.choose(random) else { return };
        self.insert(candidate, self.site(kind, progress, random).map(Piece::Turret), random);
        // A mortar alone gains nothing, so the search would never keep one.
        if kind.loadout.has(Attack::Lob) && random.random_bool(0.5) {
            let spotters =
                Vec::from_iter(self.kit.turrets.iter().filter(|it| it.loadout.has_sight()));
            let spotter = spotters.choose(random).and_then(|it| self.site(it, progress, random));
            self.insert(candidate, spotter.map(Piece::Turret), random);
        }
    }

    fn site(
        &self,
        kind: &TurretKind,
        progress: &BattleProgress,
        random: &mut Random,
    ) -> Option<Site> {
        (0..TRIES).find_map(|_| {
            let mut site = self.unaimed_site(kind, progress, random)?;
            site.aims = vec![self.aim(&site, progress, random)?; self.trodden.len()];
            Some(site)
        })
    }

    /// None if the one place that it draws does not fit.
    pub(super) fn unaimed_site(
        &self,
        kind: &TurretKind,
        progress: &BattleProgress,
        random: &mut Random,
    ) -> Option<Site> {
        let plot = self.plots.choose(random)?;
        let at = (plot.min + plot.size() * Vec2::new(random.random(), random.random())).round();
        progress.check_site(self.level, at).ok()?;
        Some(Site {
            kind: kind.name.clone(),
            at,
            listed: None,
            upgrade: None,
            lenses: vec![],
            aims: vec![],
        })
    }

    fn barricade(&self, candidate: &mut Candidate, wave: usize, random: &mut Random) {
        let at = self.trodden[wave].choose(random);
        let piece = at.map(|at| Piece::Barricade {
            material: Material::Wall,
            at: at.round(),
            angle: 15.0 * random.random_range(0..12) as f32,
        });
        let gap = self.gaps.choose(random).filter(|_| random.random_bool(0.5));
        let closing = gap.map(|gap| Piece::Barricade {
            material: Material::Wall,
            at: gap.at(0.5).round(),
            angle: angle::bearing(gap.b - gap.a).round(),
        });
        self.insert(candidate, closing.or(piece), random);
    }

    pub(super) fn insert(
        &self,
        candidate: &mut Candidate,
        piece: Option<Piece>,
        random: &mut Random,
    ) {
        let last = candidate.pieces.len();
        let index = if random.random_bool(0.5) {
            last
        } else {
            random.random_range(self.level.turrets.len()..=last)
        };
        candidate.pieces.splice(index..index, piece);
    }

    fn shift(&self, piece: &mut Piece, progress: &BattleProgress, random: &mut Random) {
        let nudge =
            Vec2::new(random.random_range(-30.0..30.0), random.random_range(-30.0..30.0)).round();
        match piece {
            Piece::Barricade { material: Material::Mirror, at, angle } => match random.random() {
                true => *at += (nudge / 3.0).round(),
                false => *angle += random.random_range(-6..=6) as f32,
            },
            Piece::Barricade { at, angle, .. } => {
                (*at, *angle) = (*at + nudge, *angle + 15.0 * random.random_range(-1..=1) as f32)
            }
            Piece::Turret(site) => match self
                .kit
                .turrets
                .choose(random)
                .filter(|kind| kind.name != site.kind && random.random_bool(0.5))
            {
                Some(kind) => {
                    (site.kind, site.upgrade) = (kind.name.clone(), None);
                    self.reaim(site, progress, random);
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

    fn reaim(&self, site: &mut Site, progress: &BattleProgress, random: &mut Random) {
        let wave = progress.wave;
        let old = site.aims[wave];
        let mut step = |size: f32| size * random.random_range(-3..=3) as f32;
        let nudged = Aim {
            facing: angle::positive(old.facing + step(5.0)),
            sweep: (old.sweep + step(10.0)).clamp(0.0, 360.0),
            ..old
        };
        site.aims[wave] = match random.random_range(0..10) {
            0..4 => self.aim(site, progress, random).unwrap_or(nudged),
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

    /// At some point of the wave's routes that the turret could see or shell, or its drones reach.
    fn aim(&self, site: &Site, progress: &BattleProgress, random: &mut Random) -> Option<Aim> {
        let turret = self.all_round(site)?;
        let mirrors = progress.barricades.iter().any(|it| it.material == Material::Mirror);
        let terrain = if mirrors {
            self.level.map.terrain(&progress.barricade_lines())
        } else {
            self.terrain.clone()
        };
        let way_to = |point: Vec2, random: &mut Random| {
            let views =
                Vec::from_iter(turret.views(&turret.reach, terrain.scenery.without_cover(), point));
            let is_called = turret.lob_band(point).is_some()
                || turret.loadout.drones.is_some_and(|it| site.at.distance(point) < it.leash);
            views
                .choose(random)
                .map(|view| view.heading(&turret))
                .or(is_called.then_some(point - site.at))
        };
        let way = (0..TRIES)
            .find_map(|_| way_to(*self.trodden[progress.wave].choose(random)?, random))?;
        let facing = angle::positive((angle::bearing(way) / 5.0).round() * 5.0);
        Some(Aim { facing, sweep: *SWEEPS.choose(random)?, priority: Priority::Closest })
    }

    /// The turret at `site`, if it swept all round.
    pub(super) fn all_round(&self, site: &Site) -> Option<Turret> {
        let placement = TurretPlacement {
            lenses: site.lenses.clone(),
            ..TurretPlacement::new(&site.kind, site.at, 0.0, 360.0)
        };
        Turret::new(self.level, &PlacedTurret::new(TurretId(0), placement))
    }
}

fn trodden(survey: &Survey, turrets: &[&Turret]) -> Vec<Vec2> {
    survey
        .routes(turrets)
        .iter()
        .flat_map(|route| Segment::chain(route).flat_map(|part| part.samples(4.0).skip(1)))
        .collect()
}
