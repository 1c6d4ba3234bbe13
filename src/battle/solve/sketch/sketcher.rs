//! Runs sketches of a wave, and caches the routes and sightlines that later sketches can reuse.

use std::{hash::BuildHasher, sync::Arc};

use bevy::platform::{collections::HashMap, hash::FixedHasher};

use super::{
    combat::SeenSquads,
    effects::{Moment, fire_effects},
    estimate::Estimate,
    fire,
    script::{STEP_DURATION, WaveScript},
    sightlines::SightlineTable,
    squads::Squads,
    supply::SupplyLines,
    turrets::{self, SketchTurret},
};
use crate::{
    battle::{
        solve::{
            Search, Work,
            candidate::Defence,
            trial::{LeakDamage, MAX_WAVE_DURATION},
        },
        survey::Survey,
    },
    geometry::Segment,
    level::Material,
    sim::{
        core::{BarricadeId, TurretId},
        orders::{Barricade, BattleProgress, Neighbourhood, PlacedTurret},
        troop::ActiveEffects,
        turret::{Turret, spot::LatestMark},
    },
    vision::Scenery,
};

/// Maximum number of routes that are surveyed for each troop group.
const MAX_ROUTES_PER_GROUP: usize = 16;
/// Maximum number of cached scripts.
const MAX_CACHED_SCRIPTS: usize = 6;
/// Maximum number of cached sightline tables. The cache is cleared when it is full.
const MAX_CACHED_SIGHTLINE_TABLES: usize = 400;
/// The work charged for surveying a wave's routes.
const SURVEY_WORK: Work = 4_000_000;
/// The work charged for routing a wave's sneaks around a defence.
const SNEAK_WORK: Work = 1_000_000;
/// The work charged for computing one turret's sightlines to one spot.
const SPOT_WORK: Work = 25;
/// The fixed work charged for each turret in each step.
const TURRET_WORK: Work = 8;

/// The factor by which one calibration step changes a troop kind's toughness.
const CALIBRATION_FACTOR: f32 = 1.04;
/// Maximum number of calibration steps after one real trial.
const MAX_CALIBRATION_STEPS: usize = 6;

/// Barricades and mirrors, each as its material and its segment.
type BarricadeLines = Vec<(Material, Segment)>;

/// A wave's script, with the obstacles that it was surveyed for.
#[derive(Clone)]
struct CachedScript {
    /// The barricades and mirrors that the script was surveyed for, which are its key in the cache.
    obstacles: BarricadeLines,
    /// An id that is unique within the sketcher, used in the keys of its sightline cache.
    serial: u32,
    script: Arc<WaveScript>,
    /// The map's scenery with those obstacles, which shelters troops from blasts.
    scenery: Arc<Scenery>,
}

/// Runs fast approximate battles ("sketches") of one wave, and caches their scripts and sightlines.
#[derive(Clone)]
pub struct Sketcher<'a> {
    search: &'a Search,
    /// The index of the wave in the level, from 0.
    wave: usize,
    /// The cached scripts, most recently used first.
    scripts: Vec<CachedScript>,
    /// The number of scripts created so far, which gives each its serial number.
    script_count: u32,
    /// The cached sightline tables, keyed by a hash of the script, the turret and the barricades
    /// near it.
    sightline_cache: HashMap<u64, Arc<SightlineTable>>,
    /// A health multiplier for each kind of troop, which `calibrate` adjusts to match real trials.
    toughness: Vec<f32>,
}

impl<'a> Sketcher<'a> {
    /// Creates an uncalibrated sketcher for `wave`, an index into the level's waves from 0.
    pub fn new(search: &'a Search, wave: usize) -> Self {
        Self {
            search,
            wave,
            scripts: Vec::new(),
            script_count: 0,
            sightline_cache: HashMap::new(),
            toughness: vec![1.0; search.scenario.units.troops.len()],
        }
    }

    /// Returns the script for the obstacles of `defence`, surveying the wave if none is cached.
    /// That script moves to the front of the cache.
    pub fn script(&mut self, defence: &Defence, work: &mut Work) -> Arc<WaveScript> {
        let cached_index =
            self.scripts.iter().position(|cached| cached.obstacles == defence.obstacles);
        let entry = cached_index.map(|index| self.scripts.remove(index)).unwrap_or_else(|| {
            *work += SURVEY_WORK;
            self.script_count += 1;
            let progress = progress_with_barricades(self.wave, &defence.obstacles);
            let survey = Survey::new(
                self.search.scenario.clone(),
                self.search.battle_seed,
                &progress,
                MAX_ROUTES_PER_GROUP,
            );
            CachedScript {
                obstacles: defence.obstacles.clone(),
                serial: self.script_count,
                script: Arc::new(WaveScript::new(survey, self.wave)),
                scenery: Arc::new(
                    self.search.scenario.level.map.scenery(self.wave, &defence.obstacles),
                ),
            }
        });
        self.scripts.insert(0, entry);
        self.scripts.truncate(MAX_CACHED_SCRIPTS);
        self.scripts[0].script.clone()
    }

    /// Adds to the script the routes that sneaks would really take against `defence`. Returns
    /// whether they were new.
    pub fn learn_sneak_routes(&mut self, defence: &Defence, work: &mut Work) -> bool {
        let script = self.script(defence, work);
        if !script.has_sneaks() {
            return false;
        }
        *work += SNEAK_WORK;
        let turrets = Vec::from_iter(
            defence.turrets.iter().filter_map(|placed| Turret::new(&self.search.scenario, placed)),
        );
        let Some(script) = script.learn_sneak_routes(&Vec::from_iter(&turrets)) else {
            return false;
        };
        self.script_count += 1;
        self.scripts[0].serial = self.script_count;
        self.scripts[0].script = Arc::new(script);
        true
    }

    /// Returns the table of sightlines from a turret to the script's spots, among the barricades of
    /// `defence`. `turret` must have been built from `placed`.
    pub fn sightline_table(
        &mut self,
        placed: &PlacedTurret,
        turret: &Turret,
        defence: &Defence,
        work: &mut Work,
    ) -> Arc<SightlineTable> {
        let script = self.script(defence, work);
        let nearby_lines: BarricadeLines = defence
            .lines()
            .filter(|line| {
                line.1.distance(turret.position) <= turret.reachable_cone.max_path_length()
            })
            .collect();
        let points =
            nearby_lines.iter().flat_map(|(_, line)| [line.a, line.b]).chain([turret.position]);
        let points = Vec::from_iter(points.map(|point| point.to_array().map(f32::to_bits)));
        let equipment = (&placed.placement.kind, &placed.upgrade, &placed.placement.lenses);
        // A neighbour's aura can change how far the same equipment sees.
        let reach = (turret.loadout.range().to_bits(), turret.loadout.bounces);
        let key = FixedHasher.hash_one((self.scripts[0].serial, equipment, reach, points));
        if self.sightline_cache.len() >= MAX_CACHED_SIGHTLINE_TABLES {
            self.sightline_cache.clear();
        }
        let build_table = || {
            *work += SPOT_WORK * script.spots.len() as Work;
            let scenery = self.search.scenario.level.map.scenery(self.wave, &nearby_lines);
            Arc::new(SightlineTable::new(turret, scenery.occluders(), &script.spots))
        };
        self.sightline_cache.entry(key).or_insert_with(build_table).clone()
    }

    /// Runs an approximate battle of the wave against `defence`, and adds its cost to `work`.
    pub fn sketch(&mut self, defence: &Defence, work: &mut Work) -> Estimate {
        let (script, scenario) = (self.script(defence, work), &*self.search.scenario);
        // The turrets of a candidate have no ids yet, so each takes its index as its id.
        let numbered = |(placed, id): (&PlacedTurret, u32)| PlacedTurret {
            id: TurretId(id),
            ..placed.clone()
        };
        let known = defence.turrets.iter().filter(|placed| placed.kind(scenario).is_some());
        let placed = Vec::from_iter(known.zip(0..).map(numbered));
        let records = &self.search.start.giver_records;
        let neighbours = Neighbourhood::new(scenario, &placed, self.wave, records);
        let mut turrets = Vec::from_iter(placed.iter().filter_map(|placed| {
            let turret = Turret::among(scenario, placed, &neighbours)?;
            let table = self.sightline_table(placed, &turret, defence, work);
            Some(SketchTurret::new(turret, table))
        }));
        let scenery = || scenario.level.map.scenery(self.wave, &Vec::from_iter(defence.lines()));
        let supply_lines = SupplyLines::new(&turrets, scenery);
        let effects = ActiveEffects::new(scenario, self.wave, &placed, records);
        let mut squads =
            Squads::new(&script, &self.scripts[0].scenery, scenario, effects, &self.toughness);
        let (mut spawns, mut costs) =
            (script.spawns.iter().peekable(), vec![None; script.paths.len()]);
        let (mut shells, mut latest_mark) = (Vec::new(), LatestMark::default());
        let mut views = Vec::from_iter(turrets.iter().map(|sketch_turret| SeenSquads {
            turret: sketch_turret.turret.clone(),
            visible: Vec::new(),
        }));
        for step in 0..MAX_WAVE_DURATION.0 / STEP_DURATION.0 {
            squads.advance();
            while let Some(spawn) = spawns.next_if(|spawn| spawn.step <= step) {
                let mut cost = |path: usize| {
                    *costs[path].get_or_insert_with(|| {
                        *work += (script.paths[path].points.len() * turrets.len()) as Work;
                        turrets::sneak_cost(&script.paths[path], &turrets)
                    })
                };
                let path = match spawn.paths[..] {
                    [only] => only,
                    _ => spawn
                        .paths
                        .iter()
                        .copied()
                        .min_by_key(|&path| cost(path).to_bits())
                        .unwrap_or_default(),
                };
                squads.spawn(script.paths[path].kind, spawn.count, path, 0.0);
            }
            if squads.on_field.is_empty() && spawns.peek().is_none() {
                break;
            }
            *work += (turrets.len() as Work + 2) * (TURRET_WORK + squads.on_field.len() as Work);
            turrets::apply_dazzles(&mut turrets, &mut squads);
            for (sketch_turret, view) in turrets.iter_mut().zip(&mut views) {
                sketch_turret.turn(&squads, view.visible.len(), &latest_mark);
                sketch_turret.look(&mut squads, &mut view.visible, &mut latest_mark);
            }
            turrets.iter_mut().zip(&views).for_each(|(sketch_turret, view)| {
                sketch_turret.choose_target(&squads, &view.visible)
            });
            if let Some(lines) = &supply_lines {
                lines.deliver(&mut turrets, &mut squads);
            }
            fire_effects(
                Moment::BeforeWeapons,
                &mut turrets,
                &views,
                &mut squads,
                &mut latest_mark,
            );
            fire::land_shells(&mut shells, &mut squads);
            for sketch_turret in &mut turrets {
                fire::fire_weapons(sketch_turret, &views, &mut squads, &mut shells);
                fire::fly_drones(sketch_turret, &mut squads);
            }
            fire_effects(Moment::AfterWeapons, &mut turrets, &views, &mut squads, &mut latest_mark);
        }
        // Blocking one of a sneak's paths only sends it along another, so all of its paths get the
        // highest need among them.
        let fire_need = &mut squads.estimate.fire_need;
        for spawn in script.spawns.iter().filter(|spawn| spawn.paths.len() > 1) {
            let max_need = spawn.paths.iter().map(|&path| fire_need[path]).fold(0.0, f32::max);
            spawn.paths.iter().for_each(|&path| fire_need[path] = max_need);
        }
        squads.estimate
    }

    /// Adjusts troop toughness so that the sketch of `defence` comes closer to the `trial_damage`
    /// damage. It errs toward making troops too tough.
    pub fn calibrate(&mut self, defence: &Defence, trial_damage: &LeakDamage, work: &mut Work) {
        for _ in 0..MAX_CALIBRATION_STEPS {
            let sketched = self.sketch(defence, work).damage;
            let harm_of = |damage: &LeakDamage, kind| damage.harm.get(kind).copied().unwrap_or(0.0);
            let too_weak = trial_damage
                .harm
                .iter()
                .filter(|&(kind, &harm)| harm_of(&sketched, kind) < harm / 2.0);
            let too_tough = sketched
                .harm
                .iter()
                .filter(|&(kind, &harm)| harm_of(trial_damage, kind) < harm / 3.0);
            let changes = too_weak
                .map(|kind_harm| (kind_harm.0, CALIBRATION_FACTOR))
                .chain(too_tough.map(|kind_harm| (kind_harm.0, 1.0 / CALIBRATION_FACTOR)));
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
pub fn progress_with_barricades(wave: usize, lines: &[(Material, Segment)]) -> BattleProgress {
    let barricades = lines.iter().zip(0..).map(|(&(material, line), id)| Barricade {
        id: BarricadeId(id),
        material,
        ends: [line.a, line.b],
        receipt: Default::default(),
    });
    BattleProgress { wave, barricades: barricades.collect(), ..Default::default() }
}
