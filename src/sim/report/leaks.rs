//! Tracks every troop, to explain why each one that leaked got through. It runs only while a
//! `LeakReport` is in the world, and changes nothing in the battle.

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    cause::{Cause, CauseCounts},
    verdict::{Distraction, TroopState, TurretState, Verdict},
};
use crate::{
    level::{TroopKind, TroopKindId},
    sim::{
        abilities::Drone,
        core::{Battlefield, Position, TickCount, TroopId, Velocity},
        troop::{Fate, Health, Hit, IndexedTroop, Intent, Spotted, Troop, TroopIndex, Waypoints},
        turret::{Dark, Supply, Target, Turret, VisibleTroop, Vision},
    },
};

/// Minimum distance between the points of a trail, in units.
const MIN_TRAIL_SPACING: f32 = 6.0;
/// Maximum number of leaks whose trails are kept from earlier ticks. The oldest are dropped first.
const MAX_TRAILS: usize = 200;
/// About how many troops a sampled report examines in one tick. Examining more would cost more than
/// the battle itself.
const MAX_SAMPLED_TROOPS: usize = 3000;

/// The record of which troops leaked, and why. Troops whose leak costs no lives, such as lures, are
/// counted only in `causes`.
#[derive(Resource, Default)]
pub struct LeakReport {
    /// How many troops leaked for each main cause.
    pub causes: BTreeMap<Cause, u64>,
    /// A summary of the leaks for each pair of main cause and kind of troop.
    pub groups: BTreeMap<(Cause, TroopKindId), LeakGroup>,
    /// The most recent leaks, with their trails.
    pub leaks: Vec<Leak>,
    /// The running log of each troop that is still on the field.
    logs: HashMap<TroopId, TroopLog>,
    /// With more troops than this on the field, only a rotating sample is examined in each tick.
    /// `None` examines every troop in every tick.
    max_troops_per_tick: Option<usize>,
}

/// One troop that leaked, with the main cause and the path that it took.
pub struct Leak {
    pub troop: Troop,
    /// The fraction of its health that the troop had left.
    pub health_left: f32,
    /// How many lives the leak cost.
    pub lives: u32,
    /// The main reason that the troop was not killed.
    pub cause: Cause,
    /// Points along the troop's path, each with the cause that applied there. Never empty.
    pub trail: Vec<(Vec2, Cause)>,
}

impl Leak {
    /// Returns the points of the trail.
    pub fn path(&self) -> Vec<Vec2> {
        self.trail.iter().map(|&(position, _)| position).collect()
    }

    /// Returns the middle of the longest stretch of the trail where the main cause applied, or else
    /// of the whole trail.
    pub fn cause_position(&self) -> Vec2 {
        let stretches =
            self.trail.chunk_by(|a, b| a.1 == b.1).filter(|stretch| stretch[0].1 == self.cause);
        let longest = stretches.max_by_key(|stretch| stretch.len()).unwrap_or(&self.trail);
        longest[longest.len() / 2].0
    }
}

/// A summary of the leaked troops of one kind that share a main cause.
pub struct LeakGroup {
    pub count: u64,
    /// The minimum and maximum health that these troops had left.
    pub health_left: [u32; 2],
    /// The minimum and maximum health that these troops entered with. In a night, a boss's health
    /// differs from wave to wave.
    pub full_health: [u32; 2],
    /// Whether any of these troops leaked with less than its full health.
    pub is_any_hurt: bool,
    /// For how many ticks each distraction kept a turret from shooting these troops.
    distractions: BTreeMap<Distraction, u32>,
}

impl LeakGroup {
    /// Returns the distraction that kept a turret busy for longest, if there was one.
    pub fn main_distraction(&self) -> Option<Distraction> {
        self.distractions
            .iter()
            .max_by_key(|&(_, ticks)| ticks)
            .map(|(&distraction, _)| distraction)
    }
}

/// What has been recorded so far about one troop on the field.
#[derive(Default)]
struct TroopLog {
    /// For how many ticks each cause has applied to the troop.
    counts: CauseCounts,
    /// Why the last hit that got past the troop's shield did not kill it.
    last_hit_cause: Option<Cause>,
    /// The total damage that the troop has taken, ignoring healing.
    damage: u64,
    /// The total damage that the troop's shield points have taken.
    soaked: u64,
    /// The troop's kind when it was last examined.
    kind: Option<TroopKindId>,
    /// For how many ticks each distraction kept a turret from shooting the troop.
    distractions: BTreeMap<Distraction, u32>,
    /// The lowest verdict that any turret has given in this tick.
    current_verdict: Option<Verdict>,
    /// Points along the troop's path so far, each with the cause that applied there.
    trail: Vec<(Vec2, Cause)>,
}

impl TroopLog {
    /// Keeps `verdict` as this tick's verdict if it is the lowest so far.
    fn record_verdict(&mut self, verdict: Verdict) {
        self.current_verdict =
            Some(self.current_verdict.map_or(verdict, |other| other.min(verdict)));
    }

    /// Returns the main reason that the troop got through with `health` left of its `full_health`.
    fn main_cause(&mut self, health: u32, full_health: u32) -> Cause {
        let (damage, full_health) = (self.damage, u64::from(full_health));
        let healed = damage.saturating_sub(full_health.saturating_sub(health.into()));
        // The troop was in the open long enough to lose half its health, so the problem was too
        // little firepower.
        if 2 * damage >= full_health {
            self.counts.rule_out(Cause::TooClose);
        }
        // When troops are sampled, this one may not have been examined in any tick in which it was
        // hit.
        if let Some(cause) = self.last_hit_cause {
            self.counts.record(cause, true, 1);
        }
        let cause = self.counts.main_cause();
        let is_mostly_healed = healed > 0 && 2 * healed >= damage;
        let was_under_fire = matches!(cause, Cause::TooTough | Cause::Armoured);
        if damage >= full_health || was_under_fire && is_mostly_healed {
            Cause::Healed
        } else if self.soaked > damage && cause.is_exposed() {
            Cause::Soaked
        } else {
            cause
        }
    }
}

/// Records why each troop survived this tick, and adds those that leaked to the `LeakReport`.
pub fn record_leaks(
    turrets: Query<(&Turret, &Target, &Dark)>,
    drones: Query<&Drone>,
    troops: Query<(&Troop, &Position, &Health, Option<&Waypoints>)>,
    troop_details: Query<(&Spotted, &Intent, &Velocity)>,
    mut hits: MessageReader<Hit>,
    battlefield: Res<Battlefield>,
    troop_index: Res<TroopIndex>,
    vision: Vision,
    supply: Res<Supply>,
    now: Res<TickCount>,
    mut report: ResMut<LeakReport>,
) {
    let occluders = vision.occluders();
    let sample_interval = report
        .max_troops_per_tick
        .map_or(1, |max_troops| troop_index.len().div_ceil(max_troops).max(1))
        as u32;
    let is_sampled = |id: TroopId| id.0.wrapping_add(now.0.0).is_multiple_of(sample_interval);
    // Hits from before this report began are still in the buffer, and ids repeat after a rewind.
    let hits = hits.read().filter(|hit| hit.tick == now.0);
    // A hit that carried no damage says nothing about the troop's toughness.
    for hit in hits.filter(|hit| hit.shielded || [hit.damage, hit.soaked, hit.absorbed] != [0; 3]) {
        let log = report.logs.entry(hit.troop).or_default();
        if !hit.shielded {
            (log.counts.is_hurt, log.last_hit_cause) = (true, Some(Cause::from_hit(hit)));
            log.damage += u64::from(hit.damage);
            log.soaked += u64::from(hit.soaked);
        }
        if is_sampled(hit.troop) {
            log.record_verdict(Verdict::near_weapon(Cause::from_hit(hit)));
        }
    }
    for (turret, target, dark) in &turrets {
        let turret_state = TurretState {
            turret,
            target,
            is_dark: dark.is_active(*now),
            is_drained: supply.beams.iter().any(|beam| beam.is_drained && beam.relay == turret.id),
        };
        let mut record_turret_verdict =
            |troop: IndexedTroop, verdict: &dyn Fn(TroopState) -> Verdict| {
                let log = report.logs.entry(troop.id).or_default();
                let Ok((spotted, intent, velocity)) = troop_details.get(troop.entity) else {
                    return;
                };
                log.record_verdict(verdict(TroopState {
                    troop,
                    kind: battlefield.troop_kind(troop.kind),
                    facing: intent.facing(velocity),
                    is_spotted: spotted.is_seen_or_marked(*now),
                    last_hit_cause: log.last_hit_cause,
                }));
            };
        for (reach, _) in turret.cones(&turret.reachable_cone) {
            troop_index.for_each_in_cone(&reach, |troop| {
                if is_sampled(troop.id) {
                    record_turret_verdict(troop, &|state| {
                        turret_state.verdict_in_reach(state, occluders)
                    });
                }
            });
        }
        if turret.can_see_indirectly(occluders) {
            let visible =
                vision.visible_troops(turret, &turret.reachable_cone, |troop| is_sampled(troop.id));
            let is_indirect = |seen: &&VisibleTroop| {
                seen.sightline.is_behind || !seen.sightline.path.bounces.is_empty()
            };
            for seen in visible.iter().filter(is_indirect) {
                record_turret_verdict(seen.troop, &|state| {
                    turret_state.verdict_in_view(state, seen.sightline)
                });
            }
        }
    }
    for drone_target in
        drones.iter().filter_map(|drone| drone.target).filter(|troop| is_sampled(troop.id))
    {
        let log = report.logs.entry(drone_target.id).or_default();
        log.record_verdict(
            log.last_hit_cause
                .map_or(Verdict::beyond_weapons(Cause::OutOfRange), Verdict::near_weapon),
        );
    }

    let mut leaked_troops = Vec::new();
    for (troop, &Position(position), health, waypoints) in &troops {
        let fate = Fate::of(health, waypoints);
        if fate.is_none() && !is_sampled(troop.id) {
            continue;
        }
        let log = report.logs.entry(troop.id).or_default();
        // What a troop lost before it became another kind would look like healing.
        if log.kind.replace(troop.kind).is_some_and(|kind| kind != troop.kind) {
            log.damage = battlefield.troop_kind(troop.kind).health.saturating_sub(health.0).into();
        }
        let verdict =
            log.current_verdict.take().unwrap_or(Verdict::beyond_weapons(Cause::OutOfSweep));
        log.counts.record(verdict.cause, !verdict.is_beyond_weapons, sample_interval);
        if let Some(distraction) = verdict.distraction {
            *log.distractions.entry(distraction).or_default() += sample_interval;
        }
        if fate.is_some()
            || log.trail.last().is_none_or(|(last, _)| last.distance(position) >= MIN_TRAIL_SPACING)
        {
            log.trail.push((position, verdict.cause));
        }
        // A wanderer never leaks, so its log is not kept.
        if (fate.is_some() || waypoints.is_none())
            && let Some(log) = report.logs.remove(&troop.id)
            && fate == Some(Fate::Leaked)
        {
            leaked_troops.push((*troop, health.0, log));
        }
    }
    let excess = report.leaks.len().saturating_sub(MAX_TRAILS);
    report.leaks.drain(..excess);
    leaked_troops.sort_unstable_by_key(|(troop, ..)| troop.id);
    for (troop, health, log) in leaked_troops {
        report.add_leak(troop, health, log, battlefield.troop_kind(troop.kind));
    }
}

impl LeakReport {
    /// Creates a report that examines about `max_troops_per_tick` troops in each tick at most,
    /// however many are on the field.
    pub fn with_sampling(max_troops_per_tick: usize) -> Self {
        Self { max_troops_per_tick: Some(max_troops_per_tick), ..default() }
    }

    /// Creates the report that the player is shown, which stays cheap in a horde.
    pub fn for_player() -> Self {
        Self::with_sampling(MAX_SAMPLED_TROOPS)
    }

    /// Adds a troop that leaked with `health` left to the report.
    fn add_leak(&mut self, troop: Troop, health: u32, mut log: TroopLog, kind: &TroopKind) {
        let cause = log.main_cause(health, kind.health);
        if matches!(cause, Cause::Healed | Cause::Soaked) {
            let under_fire =
                log.trail.iter_mut().filter(|(_, point_cause)| *point_cause <= Cause::Armoured);
            under_fire.for_each(|(_, point_cause)| *point_cause = cause);
        }
        *self.causes.entry(cause).or_default() += 1;
        if kind.lives == 0 {
            return;
        }
        let empty_group = LeakGroup {
            count: 0,
            health_left: [health; 2],
            full_health: [kind.health; 2],
            is_any_hurt: false,
            distractions: BTreeMap::new(),
        };
        let group = self.groups.entry((cause, troop.kind)).or_insert(empty_group);
        group.count += 1;
        let widen = |[min, max]: [u32; 2], value: u32| [min.min(value), max.max(value)];
        group.health_left = widen(group.health_left, health);
        group.full_health = widen(group.full_health, kind.health);
        group.is_any_hurt |= health < kind.health;
        for (distraction, ticks) in log.distractions.into_iter().filter(|_| cause == Cause::Busy) {
            *group.distractions.entry(distraction).or_default() += ticks;
        }
        let health_left = health as f32 / kind.health as f32;
        self.leaks.push(Leak {
            troop,
            health_left,
            lives: kind.leak_cost(health),
            cause,
            trail: log.trail,
        });
    }
}
