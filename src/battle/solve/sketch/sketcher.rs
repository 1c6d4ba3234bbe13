//! Runs sketches of a wave, and caches the routes and sightlines that later sketches can reuse.

use std::{hash::BuildHasher, sync::Arc};

use bevy::platform::{collections::HashMap, hash::FixedHasher};

use super::{
    estimate::Estimate,
    fire::{self, GunView},
    guns::{self, Gun},
    script::{STEP, Script},
    sightlines::{SightlineTable, max_sight_distance},
    squads::Squads,
};
use crate::{
    battle::{
        solve::{
            Search, Work,
            candidate::Defence,
            trial::{Damage, LONGEST_WAVE},
        },
        survey::Survey,
    },
    geometry::Segment,
    level::Material,
    sim::{
        core::BarricadeId,
        orders::{Barricade, BattleProgress, PlacedTurret},
        turret::{Turret, spot::LatestMark},
    },
};

/// Maximum number of routes that are surveyed for each troop group.
const ROUTES: usize = 16;
/// Maximum number of cached scripts.
const MAX_SCRIPTS: usize = 6;
/// Maximum number of cached sightline tables. The cache is cleared when it is full.
const MAX_SIGHTLINES: usize = 400;
/// The work charged for surveying a wave's routes.
const SURVEY_WORK: Work = 4_000_000;
/// The work charged for routing a wave's sneaks around a defence.
const SNEAK_WORK: Work = 1_000_000;
/// The work charged for computing one turret's sightlines to one spot.
const SPOT_WORK: Work = 25;
/// The fixed work charged for each turret in each step.
const GUN_WORK: Work = 8;

/// The factor by which one calibration step changes a troop kind's toughness.
const CORRECTION: f32 = 1.04;
/// Maximum number of calibration steps after one real trial.
const MAX_CORRECTIONS: usize = 6;

/// Barricades and mirrors, each as its material and its segment.
type Lines = Vec<(Material, Segment)>;

/// A wave's script, with the obstacles that it was surveyed for.
#[derive(Clone)]
struct KeptScript {
    obstacles: Lines,
    /// An id that is unique within the sketcher, used in the keys of its sightline cache.
    serial: u32,
    script: Arc<Script>,
}

/// Runs fast approximate battles ("sketches") of one wave, and caches their scripts and sightlines.
#[derive(Clone)]
pub struct Sketcher<'a> {
    search: &'a Search,
    /// The index of the wave in the level, from 0.
    wave: usize,
    /// The cached scripts, most recently used first.
    scripts: Vec<KeptScript>,
    /// The number of scripts created so far, which gives each its serial number.
    scripts_made: u32,
    /// The cached sightline tables, keyed by a hash of the script, the turret and the barricades
    /// near it.
    sightlines: HashMap<u64, Arc<SightlineTable>>,
    /// A health multiplier for each kind of troop, which `calibrate` adjusts to match real trials.
    toughness: Vec<f32>,
}

impl<'a> Sketcher<'a> {
    pub fn new(search: &'a Search, wave: usize) -> Self {
        Self {
            search,
            wave,
            scripts: Vec::new(),
            scripts_made: 0,
            sightlines: HashMap::new(),
            toughness: vec![1.0; search.scenario.units.troops.len()],
        }
    }

    /// Returns the script for the obstacles of `defence`, surveying the wave if none is cached.
    /// That script moves to the front of the cache.
    pub fn script(&mut self, defence: &Defence, work: &mut Work) -> Arc<Script> {
        let known = self.scripts.iter().position(|it| it.obstacles == defence.obstacles);
        let entry = known.map(|index| self.scripts.remove(index)).unwrap_or_else(|| {
            *work += SURVEY_WORK;
            self.scripts_made += 1;
            let progress = standing_with(self.wave, &defence.obstacles);
            let survey = Survey::new(
                self.search.scenario.clone(),
                self.search.battle_seed,
                &progress,
                ROUTES,
            );
            KeptScript {
                obstacles: defence.obstacles.clone(),
                serial: self.scripts_made,
                script: Arc::new(Script::new(survey, self.wave)),
            }
        });
        self.scripts.insert(0, entry);
        self.scripts.truncate(MAX_SCRIPTS);
        self.scripts[0].script.clone()
    }

    /// Adds to the script the routes that sneaks would really take against `defence`. Returns
    /// whether they were new.
    pub fn learn_way(&mut self, defence: &Defence, work: &mut Work) -> bool {
        let script = self.script(defence, work);
        if !script.has_sneaks() {
            return false;
        }
        *work += SNEAK_WORK;
        let turrets = Vec::from_iter(
            defence.turrets.iter().filter_map(|it| Turret::new(&self.search.scenario.level, it)),
        );
        let Some(script) = script.learn_way(&Vec::from_iter(&turrets)) else { return false };
        self.scripts_made += 1;
        self.scripts[0].serial = self.scripts_made;
        self.scripts[0].script = Arc::new(script);
        true
    }

    /// Returns the table of sightlines from a turret to the script's spots, among the barricades of
    /// `defence`. `turret` must have been built from `placed`.
    pub fn sightlines(
        &mut self,
        placed: &PlacedTurret,
        turret: &Turret,
        defence: &Defence,
        work: &mut Work,
    ) -> Arc<SightlineTable> {
        let script = self.script(defence, work);
        let near: Lines = defence
            .lines()
            .filter(|it| it.1.distance(turret.at) <= max_sight_distance(turret))
            .collect();
        let points = near.iter().flat_map(|(_, line)| [line.a, line.b]).chain([turret.at]);
        let points = Vec::from_iter(points.map(|point| point.to_array().map(f32::to_bits)));
        let kit = (&placed.placement.kind, &placed.upgrade, &placed.placement.lenses);
        let key = FixedHasher.hash_one((self.scripts[0].serial, kit, points));
        if self.sightlines.len() >= MAX_SIGHTLINES {
            self.sightlines.clear();
        }
        let make = || {
            *work += SPOT_WORK * script.spots.len() as Work;
            let scenery = self.search.scenario.level.map.scenery(&near);
            Arc::new(SightlineTable::new(turret, scenery.occluders(), &script.spots))
        };
        self.sightlines.entry(key).or_insert_with(make).clone()
    }

    /// Runs an approximate battle of the wave against `defence`, and adds its cost to `work`.
    pub fn sketch(&mut self, defence: &Defence, work: &mut Work) -> Estimate {
        let (script, scenario) = (self.script(defence, work), &*self.search.scenario);
        let mut guns = Vec::from_iter(defence.turrets.iter().filter_map(|placed| {
            let turret = Turret::new(&scenario.level, placed)?;
            let lines = self.sightlines(placed, &turret, defence, work);
            Some(Gun::new(turret, lines))
        }));
        let mut squads = Squads::new(&script, &scenario.units, &self.toughness);
        let (mut entries, mut costs) =
            (script.entries.iter().peekable(), vec![None; script.paths.len()]);
        let (mut shells, mut latest_mark) = (Vec::new(), LatestMark::default());
        let mut views = Vec::from_iter(
            guns.iter().map(|gun| GunView { turret: gun.turret.clone(), visible: Vec::new() }),
        );
        for step in 0..LONGEST_WAVE.0 / STEP.0 {
            squads.advance();
            while let Some(entry) = entries.next_if(|entry| entry.step <= step) {
                let mut cost = |path: usize| {
                    *costs[path].get_or_insert_with(|| {
                        *work += (script.paths[path].places.len() * guns.len()) as Work;
                        guns::sneak_cost(&script.paths[path], &guns)
                    })
                };
                let path = match entry.paths[..] {
                    [only] => only,
                    _ => entry
                        .paths
                        .iter()
                        .copied()
                        .min_by_key(|&path| cost(path).to_bits())
                        .unwrap_or_default(),
                };
                squads.enter(script.paths[path].kind, entry.count, path, 0.0);
            }
            if squads.on_field.is_empty() && entries.peek().is_none() {
                break;
            }
            *work += (guns.len() as Work + 2) * (GUN_WORK + squads.on_field.len() as Work);
            guns::dazzle(&mut guns, &mut squads);
            for (gun, view) in guns.iter_mut().zip(&mut views) {
                gun.turn(&squads, view.visible.len(), &latest_mark);
                gun.look(&mut squads, &mut view.visible, &mut latest_mark);
            }
            guns.iter_mut().zip(&views).for_each(|(gun, view)| gun.choose(&squads, &view.visible));
            fire::land_shells(&mut shells, &mut squads);
            for (index, gun) in guns.iter_mut().enumerate() {
                fire::fire(gun, &views, index, &mut squads, &mut shells);
                fire::fly_drones(gun, &mut squads);
            }
        }
        // Blocking one of a sneak's paths only sends it along another, so all of its paths get the
        // highest need among them.
        let need = &mut squads.estimate.need;
        for entry in script.entries.iter().filter(|entry| entry.paths.len() > 1) {
            let most = entry.paths.iter().map(|&path| need[path]).fold(0.0, f32::max);
            entry.paths.iter().for_each(|&path| need[path] = most);
        }
        squads.estimate
    }

    /// Adjusts troop toughness so that the sketch of `defence` comes closer to the `real` damage.
    /// It errs toward making troops too tough.
    pub fn correct(&mut self, defence: &Defence, real: &Damage, work: &mut Work) {
        for _ in 0..MAX_CORRECTIONS {
            let sketched = self.sketch(defence, work).damage;
            let of = |damage: &Damage, kind| damage.harm.get(kind).copied().unwrap_or(0.0);
            let too_weak =
                real.harm.iter().filter(|&(kind, &harm)| of(&sketched, kind) < harm / 2.0);
            let too_tough =
                sketched.harm.iter().filter(|&(kind, &harm)| of(real, kind) < harm / 3.0);
            let changes = too_weak
                .map(|it| (it.0, CORRECTION))
                .chain(too_tough.map(|it| (it.0, 1.0 / CORRECTION)));
            let changes = Vec::from_iter(changes);
            if changes.is_empty() {
                return;
            }
            for (kind, factor) in changes {
                let toughness = &mut self.toughness[usize::from(kind.0)];
                *toughness = (*toughness * factor).clamp(0.5, 3.0);
            }
        }
    }
}

/// Returns a battle state before `wave` that has these barricades and no turrets.
pub fn standing_with(wave: usize, lines: &[(Material, Segment)]) -> BattleProgress {
    let barricades = lines.iter().zip(0..).map(|(&(material, line), id)| Barricade {
        id: BarricadeId(id),
        material,
        ends: [line.a, line.b],
        receipt: Default::default(),
    });
    BattleProgress { wave, barricades: barricades.collect(), ..Default::default() }
}
