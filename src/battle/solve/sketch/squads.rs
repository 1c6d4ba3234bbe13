//! The troops of a sketch, which move in squads along paths that were walked beforehand.

use bevy::prelude::*;

use super::{
    estimate::Estimate,
    script::{PathPoint, STEP_DURATION, WaveScript},
};
use crate::{
    geometry::{Capsule, Segment},
    level::{Brood, Heals, Ticks, Trait, TroopKind, TroopKindId},
    sim::{
        abilities::Dazzler,
        core::{Scenario, TickCount, TroopId},
        troop::{
            ActiveEffects, Blast, Blow, Healer, IndexedTroop, Slows, SmokeCloud, Spotted, Summoner,
            Wound,
        },
        turret::{Supply, TroopStat},
    },
    vision::{Eye, Scenery, body_hides, cloud_hides},
};

/// Once a sketch has had this many squads, further offspring are left out.
const MAX_SQUADS: usize = 2000;

/// One or more troops of a kind that stand in the same place.
pub struct Squad<'a> {
    pub kind: &'a TroopKind,
    pub kind_id: TroopKindId,
    /// Where the squad is now, and which way it is going.
    pub point: PathPoint,
    /// How many of its troops are left.
    pub count: u32,
    /// The health of each troop, apart from `front_damage`.
    health: f32,
    /// The damage that the troop in front has taken and the others have not.
    front_damage: f32,
    /// An index into the script's paths.
    path: usize,
    /// How far along its path the squad is, as a fractional index into the path's points.
    progress: f32,
    /// How many path points the squad advances in one step, while nothing changes its speed.
    points_per_step: f32,
    /// What the squad's traits multiply its speed by, while it is unseen and while it is seen.
    trait_multipliers: [f32; 2],
    /// Whether the squad's bodies block sight.
    gives_cover: bool,
    /// When the squad was last seen, and how long it is marked for.
    pub spotted: Spotted,
    /// The slowing effects on the squad.
    pub slows: Slows,
    /// The state of the squad's dazzling, or `None` if its kind does not dazzle.
    pub dazzler: Option<Dazzler>,
    /// The state of the squad's healing, or `None` if its kind does not heal.
    healer: Option<Healer>,
    /// The state of the squad's summoning, or `None` if its kind does not summon.
    summoner: Option<Summoner>,
}

/// How many of a squad's troops one hit reaches.
#[derive(Clone, Copy)]
pub enum HitScope {
    FrontTroop,
    WholeSquad,
}

/// Every squad of one sketch, with the smoke and the cover that they make.
pub struct Squads<'a> {
    /// The wave's paths, and when each squad enters.
    script: &'a WaveScript,
    /// The scenery, which stops blasts, piercing beams and dazzles.
    pub scenery: &'a Scenery,
    /// The level, and the stats of every kind of unit in the battle.
    pub scenario: &'a Scenario,
    pub effects: ActiveEffects,
    /// The supply beams of the current step.
    pub supply: Supply,
    /// What the health of each kind of troop is multiplied by, to make up for the sketch's errors.
    toughness: &'a [f32],
    /// Every squad that has entered, alive or not.
    pub all: Vec<Squad<'a>>,
    /// The indices in `all` of the squads that were alive at the start of this step.
    pub on_field: Vec<usize>,
    /// The spot at which each of `on_field` stands.
    pub spots_on_field: Vec<u32>,
    /// Each cloud of smoke, with the last tick in which it stands.
    clouds: Vec<(Capsule, Ticks)>,
    /// The bodies that give cover in this step.
    cover_bodies: Vec<Capsule>,
    /// The time of the current step, in ticks since the wave began.
    pub now: TickCount,
    /// The sketch's result so far, which grows as troops die or leak.
    pub estimate: Estimate,
}

impl<'a> Squads<'a> {
    /// Creates an empty field for the wave in `script`. `toughness` has a health multiplier for
    /// each kind of troop.
    pub fn new(
        script: &'a WaveScript,
        scenery: &'a Scenery,
        scenario: &'a Scenario,
        effects: ActiveEffects,
        toughness: &'a [f32],
    ) -> Self {
        Self {
            script,
            scenery,
            scenario,
            effects,
            supply: Supply::default(),
            toughness,
            all: Vec::with_capacity(script.spawns.len()),
            on_field: Vec::new(),
            spots_on_field: Vec::new(),
            clouds: Vec::new(),
            cover_bodies: Vec::new(),
            now: TickCount::default(),
            estimate: Estimate::new(script),
        }
    }

    /// Returns a squad in the form that the rules take a troop. Its index serves as its id, and it
    /// has no entity.
    #[inline]
    pub fn as_troop(&self, index: usize) -> IndexedTroop {
        let squad = &self.all[index];
        IndexedTroop {
            position: squad.point.at,
            id: TroopId(index as u32),
            kind: squad.kind_id,
            entity: Entity::PLACEHOLDER,
        }
    }

    /// Returns the index of the squad that [`Self::as_troop`] made `troop` from.
    #[inline]
    pub fn index_of(troop: IndexedTroop) -> usize {
        troop.id.0 as usize
    }

    /// Adds a squad of `count` troops, which has already advanced `progress` points along `path`.
    pub fn spawn(&mut self, kind_id: TroopKindId, count: u32, path: usize, progress: f32) {
        let (kind, sampled_path) = (self.scenario.units.troop(kind_id), &self.script.paths[path]);
        let relative_speed = kind.speed / self.scenario.units.troop(sampled_path.kind).speed;
        let mut squad = Squad {
            kind,
            kind_id,
            point: sampled_path.points[(progress as usize).min(sampled_path.points.len() - 1)],
            count,
            health: self.full_health(kind_id),
            front_damage: 0.0,
            path,
            progress,
            points_per_step: if relative_speed.is_finite() { relative_speed } else { 1.0 },
            trait_multipliers: [false, true].map(|is_seen| kind.speed_multiplier(is_seen)),
            gives_cover: kind.has_trait(&Trait::Cover),
            spotted: default(),
            slows: Slows::for_kind(kind),
            dazzler: None,
            healer: None,
            summoner: None,
        };
        for troop_trait in &kind.traits {
            match troop_trait {
                Trait::Eyes(eyes) => squad.dazzler = Some(Dazzler::new(*eyes)),
                Trait::Heals(heals) => squad.healer = Some(Healer::new(*heals, self.now)),
                Trait::Summons(summons) => squad.summoner = Some(Summoner::new(summons, self.now)),
                _ => {}
            }
        }
        self.on_field.push(self.all.len());
        self.spots_on_field.push(squad.point.spot);
        self.all.push(squad);
    }

    /// Moves time on by one step, in which the squads walk, leak, heal and summon.
    pub fn advance(&mut self) {
        let before = self.now;
        self.now.0 = before.0 + STEP_DURATION;
        self.clouds.retain(|&(_, until)| until > before.0);
        self.cover_bodies.clear();
        for slot in 0..self.on_field.len() {
            let index = self.on_field[slot];
            let effect_multiplier = self.effect_speed_multiplier(index);
            let squad = &mut self.all[index];
            if squad.count == 0 {
                continue;
            }
            squad.progress += squad.points_advanced(before) * effect_multiplier;
            let Some(&point) = self.script.paths[squad.path].points.get(squad.progress as usize)
            else {
                self.leak(index);
                continue;
            };
            squad.point = point;
            if squad.gives_cover {
                self.cover_bodies.push(Capsule::disc(point.at, squad.kind.radius));
            }
            if squad.healer.is_some() || squad.summoner.is_some() {
                self.heal_and_summon(index, before);
            }
        }
        self.on_field.retain(|&index| self.all[index].count > 0);
        self.spots_on_field.clear();
        self.spots_on_field.extend(self.on_field.iter().map(|&index| self.all[index].point.spot));
    }

    /// Returns what stuns and modifiers multiply a squad's speed by in this step.
    fn effect_speed_multiplier(&self, index: usize) -> f32 {
        let status = self.effects.troops.get(&TroopId(index as u32));
        status.map_or(
            1.0,
            |status| if status.is_stunned(self.now) { 0.0 } else { status.speed_multiplier },
        )
    }

    /// Returns the share of its health that the front troop of a squad has left.
    pub fn health_share(&self, index: usize) -> f32 {
        let squad = &self.all[index];
        let health = if squad.count == 0 { 0.0 } else { squad.health - squad.front_damage };
        health / self.full_health(squad.kind_id)
    }

    /// Moves a squad along its path, by as much of a push away from `from` as lies that way.
    pub fn push(&mut self, index: usize, from: Vec2, distance: f32) {
        let squad = &mut self.all[index];
        let PathPoint { at, direction, .. } = squad.point;
        let along = distance * (at - from).normalize_or(direction).dot(direction);
        let spacing = self.scenario.units.troop(self.script.paths[squad.path].kind).speed
            * STEP_DURATION.seconds();
        squad.progress =
            (squad.progress + along / spacing.max(1.0) / squad.count.max(1) as f32).max(0.0);
    }

    /// Replaces a squad by one of the kind called `name`, with the same share of its health.
    pub fn transform(&mut self, index: usize, name: &str) {
        let (share, Squad { count, path, progress, .. }) =
            (self.health_share(index), &self.all[index]);
        if let Some(kind) = self.scenario.units.troop_named(name).filter(|_| *count > 0) {
            self.spawn(kind, *count, *path, *progress);
            self.all[index].count = 0;
            self.all.last_mut().into_iter().for_each(|squad| squad.health *= share);
        }
    }

    /// Does all the healing and summoning that a squad has time for after the tick `before`.
    fn heal_and_summon(&mut self, index: usize, before: TickCount) {
        let (is_seen, count) = (self.all[index].spotted.is_seen(before), self.all[index].count);
        for now in (before.0.0 + 1..=self.now.0.0).map(|tick| TickCount(Ticks(tick))) {
            if let Some(heals) =
                self.all[index].healer.as_mut().and_then(|healer| healer.try_heal(is_seen, now))
            {
                self.heal(index, heals);
            }
            if let Some(brood) = self.all[index]
                .summoner
                .as_mut()
                .and_then(|summoner| summoner.try_summon(now).cloned())
            {
                self.add_brood(index, &brood, count);
            }
        }
    }

    /// Returns the starting health of a kind of troop, scaled by its toughness in this sketch.
    fn full_health(&self, id: TroopKindId) -> f32 {
        self.scenario.units.troop(id).health as f32 * self.toughness[usize::from(id.0)]
    }

    /// Removes a squad that has reached the end of its path, and records the damage.
    fn leak(&mut self, index: usize) {
        let full_health = self.full_health(self.all[index].kind_id);
        let squad = &mut self.all[index];
        let count = std::mem::take(&mut squad.count) as f32;
        let health_fraction = (squad.health - squad.front_damage / count) / full_health;
        let health_left = (health_fraction * squad.kind.health as f32).ceil() as u32;
        let lives = count * squad.kind.leak_cost(health_left.max(1)) as f32;
        self.estimate.fire_need[squad.path] +=
            self.estimate.damage.add_leak(squad.kind_id, lives, health_fraction);
        self.estimate.record_troop_end(squad.path, lives, 1.0);
    }

    /// Heals every other squad within range of the squad with index `healer`.
    fn heal(&mut self, healer: usize, heals: Heals) {
        let (centre, amount) =
            (self.all[healer].point.at, heals.amount as f32 * self.all[healer].count as f32);
        for slot in 0..self.on_field.len() {
            let index = self.on_field[slot];
            if index != healer && self.all[index].point.at.distance(centre) <= heals.radius {
                self.heal_squad(index, amount);
            }
        }
    }

    /// Restores `amount` of health to each troop of a squad.
    pub fn heal_squad(&mut self, index: usize, amount: f32) {
        let full_health = self.full_health(self.all[index].kind_id);
        let squad = &mut self.all[index];
        squad.health = full_health.min(squad.health + (amount - squad.front_damage).max(0.0));
        squad.front_damage = (squad.front_damage - amount).max(0.0);
    }

    /// Adds one squad for the broods of `parent_count` troops of the squad `parent`.
    pub fn add_brood(&mut self, parent: usize, brood: &Brood, parent_count: u32) {
        if let Some(id) =
            self.scenario.units.troop_named(&brood.troop).filter(|_| self.all.len() < MAX_SQUADS)
        {
            let Squad { path, progress, .. } = self.all[parent];
            self.spawn(id, brood.count.saturating_mul(parent_count), path, progress);
        }
    }

    /// Hits a squad with a blow that arrives from `origin`.
    pub fn hit(&mut self, index: usize, blow: Blow, origin: Vec2, hit_scope: HitScope) {
        if self.all[index].count == 0 {
            return;
        }
        let (troop, health_before) =
            (self.as_troop(index), self.effects.is_in_use.then(|| self.health_share(index)));
        let squad = &mut self.all[index];
        let (count_before, facing) = (squad.count, squad.point.direction);
        let outcome = self.effects.resolve_hit(troop, blow, squad.kind, facing, origin, self.now);
        if let Some(slow) = outcome.slow {
            squad.slows.add(slow, self.now);
        }
        match hit_scope {
            HitScope::WholeSquad => squad.health -= outcome.damage as f32,
            HitScope::FrontTroop => squad.front_damage += outcome.damage as f32,
        }
        if squad.health <= 0.0 {
            self.kill(index, self.all[index].count);
        } else if squad.front_damage >= squad.health {
            self.kill(index, 1);
        }

        if let Some(before) = health_before.filter(|_| !outcome.is_shielded) {
            let killed = count_before - self.all[index].count;
            let health = [before, if killed > 0 { 0.0 } else { self.health_share(index) }];
            self.effects.wounds.extend((0..killed.max(1)).map(|_| Wound {
                troop,
                blow,
                origin,
                health,
            }));
        }
    }

    /// Kills `kill_count` troops of a squad, records how far they got, and adds any smoke or
    /// offspring that they leave.
    fn kill(&mut self, index: usize, kill_count: u32) {
        let squad = &mut self.all[index];
        (squad.count, squad.front_damage) = (squad.count - kill_count, 0.0);
        let (kind, path_length) = (squad.kind, self.script.paths[squad.path].points.len());
        self.estimate.record_troop_end(
            squad.path,
            kill_count as f32 * kind.lives as f32,
            squad.progress / path_length as f32,
        );
        if let Some(cloud) = SmokeCloud::left_by(kind, self.now) {
            self.clouds.push((Capsule::disc(squad.point.at, cloud.radius), cloud.lasts_until));
        }
        if let Some(brood) = kind.splits_into() {
            self.add_brood(index, brood, kill_count);
        }
    }

    /// Hits every squad that a [`Blast`] at `centre` reaches. A squad in `spared` is skipped only
    /// if it is a single troop, since otherwise the shot has missed most of it.
    pub fn splash(&mut self, centre: Vec2, radius: f32, blow: Blow, spared: &[TroopId]) {
        for index in self.in_blast(centre, radius) {
            if self.all[index].count > 1 || !spared.contains(&self.as_troop(index).id) {
                self.hit(index, blow, centre, HitScope::WholeSquad);
            }
        }
    }

    /// Returns the index of each living squad that a [`Blast`] at `centre` reaches.
    pub fn in_blast(&self, centre: Vec2, radius: f32) -> Vec<usize> {
        let blast = Blast::new(self.scenery, centre, radius);
        let is_reached = |&index: &usize| {
            let squad = &self.all[index];
            squad.count > 0 && blast.reaches(squad.kind, squad.point.at)
        };
        self.on_field.iter().copied().filter(is_reached).collect()
    }

    /// Returns where a squad will be after `time`, if it keeps straight on.
    pub fn position_after(&self, index: usize, time: Ticks) -> Vec2 {
        let point = self.all[index].point;
        point.at
            + point.direction
                * self.stat(index, TroopStat::Speed)
                * (time.0 / STEP_DURATION.0) as f32
    }

    /// Returns a statistic that targeting priorities use, for the front troop of a squad. Speed is
    /// in world units per step.
    #[inline]
    pub fn stat(&self, index: usize, stat: TroopStat) -> f32 {
        let squad = &self.all[index];
        let path = &self.script.paths[squad.path];
        match stat {
            TroopStat::Health => squad.health - squad.front_damage,
            TroopStat::DistanceLeft => {
                (path.points.len() as f32 - squad.progress)
                    * self.scenario.units.troop(path.kind).speed
            }
            TroopStat::Speed => {
                let next = path.points.get(squad.progress as usize + 1);
                next.map_or(0.0, |next| next.at.distance(squad.point.at))
                    * squad.points_advanced(self.now)
            }
        }
    }

    /// Returns whether a body or smoke hides `point` from `eye`. The last leg of the line of sight
    /// starts at `origin`, which is the eye or a point on a mirror.
    #[inline]
    pub fn is_hidden(&self, eye: &Eye, origin: Vec2, point: Vec2) -> bool {
        if self.cover_bodies.is_empty() && self.clouds.is_empty() {
            return false;
        }
        let leg = Segment::new(origin, point);
        self.cover_bodies.iter().any(|body| body_hides(body, leg, eye.position, point))
            || !eye.is_periscope
                && self.clouds.iter().any(|(cloud, _)| cloud_hides(cloud, leg, eye.position))
    }
}

impl Squad<'_> {
    /// Returns how many path points the squad advances in the step that follows the tick `now`.
    fn points_advanced(&self, now: TickCount) -> f32 {
        let slow = self.slows.speed_multiplier(TickCount(now.0 + Ticks(1)));
        self.points_per_step * slow * self.trait_multipliers[usize::from(self.spotted.is_seen(now))]
    }
}
