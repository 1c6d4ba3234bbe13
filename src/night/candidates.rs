//! Generates the candidate waves that the scout chooses among. They all have the same budget, and
//! differ in their troops and gates.

use std::collections::BTreeMap;

use rand::{RngExt, seq::IndexedRandom};

use super::{
    rng::{NightRng, rng_for},
    state::Night,
    wave::Candidate,
};
use crate::level::{
    Formation, Group, Ticks, limits,
    night::{Entrance, GroupRule, WaveRule},
};

/// The leading group's shares of a wave's budget. Every other group gets one share.
const LEADER_BUDGET_SHARES: f32 = 2.0;
/// The leading group's shares of the budget in a horde wave.
const HORDE_BUDGET_SHARES: f32 = 4.0;
/// How much of a share of the budget is expected at each entrance, when a group is hidden.
const GUESSED_SHARE: f32 = 0.5;
/// The other groups start to enter up to this long after the leading group.
const MAX_FOLLOWER_DELAY: Ticks = Ticks::from_seconds(9.0);
/// How long an escort enters before the group that it escorts.
const ESCORT_HEAD_START: Ticks = Ticks::from_seconds(0.8);
/// How long after the start of its wave a boss enters.
const BOSS_DELAY: Ticks = Ticks::from_seconds(3.0);

/// Generates random candidates for one wave of a night.
struct WaveGenerator<'a> {
    night: &'a Night,
    /// The index of the wave, from 0.
    wave: usize,
    /// What the night's rules lay down for this wave, such as its budget.
    rule: WaveRule,
    /// The entrances that are open by this wave, in the order that they opened.
    open_entrances: Vec<&'a Entrance>,
    rng: NightRng,
}

/// Generates up to `count` candidates for `wave`.
pub fn generate_candidates(night: &Night, wave: usize, count: usize) -> Vec<Candidate> {
    let mut generator = WaveGenerator::new(night, wave, "muster");
    // Leaders and gates are used in rotation, so that even a few candidates cover many options.
    let first_gate = match night.opening_in(wave) {
        Some(_) => generator.open_entrances.len() - 1,
        None => generator.rng.random_range(..generator.open_entrances.len()),
    };
    let mut untried = Vec::new();
    let generate = |index| {
        if untried.is_empty() {
            untried = generator.possible_leaders();
        }
        let leader = generator.draw_group(&mut untried)?;
        let gate = generator.open_entrances[(first_gate + index) % generator.open_entrances.len()];
        Some(generator.generate_wave(leader, gate))
    };
    (0..count).filter_map(generate).collect()
}

impl Night {
    /// Returns a guess at the group that `wave` hides, from what any player knows: a small group of
    /// the likeliest sort at each open entrance.
    pub fn guess_hidden_groups(&self, wave: usize) -> Vec<Group> {
        let mut generator = WaveGenerator::new(self, wave, "guess");
        let budget = GUESSED_SHARE * generator.budget_per_share();
        let possible =
            self.rules.groups.iter().filter(|group| group.first_wave <= wave && !group.is_horde);
        let Some(rule) =
            possible.min_by(|a, b| b.weight.total_cmp(&a.weight).then(a.price.total_cmp(&b.price)))
        else {
            return Vec::new();
        };
        let (count, _) = generator.affordable_count(
            rule,
            budget,
            limits::MAX_NIGHT_TROOPS / limits::MAX_WAVE_PARTS,
        );
        let entrances = generator.open_entrances.clone().into_iter();
        entrances
            .flat_map(|gate| generator.build_groups(rule, count, gate, MAX_FOLLOWER_DELAY))
            .collect()
    }
}

/// Keeps only the items that pass `is_wanted`, unless that would leave none.
fn retain_if_any<T>(items: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) {
    if items.iter().any(&is_wanted) {
        items.retain(is_wanted);
    }
}

impl<'a> WaveGenerator<'a> {
    /// Returns a generator for `wave`, whose random numbers are those of `purpose`.
    fn new(night: &'a Night, wave: usize, purpose: &str) -> Self {
        let opened = night.openings.iter().filter(|opening| opening.wave <= wave);
        Self {
            night,
            wave,
            rule: night.rules.wave(wave),
            open_entrances: opened.map(|opening| &opening.entrance).collect(),
            rng: rng_for(night.seed, wave, purpose),
        }
    }

    /// Returns the groups that may lead this wave. Where there is a choice, it avoids a troop
    /// leading two waves in a row, and prefers groups that are affordable and on the roster.
    fn possible_leaders(&self) -> Vec<&'a GroupRule> {
        let (rules, next_rule) = (&self.night.rules, self.night.rules.wave(self.wave + 1));
        let previous_leader = self
            .wave
            .checked_sub(1)
            .and_then(|previous_wave| self.night.waves.get(previous_wave)?.groups.first());
        let is_next_horde = |troop| {
            next_rule.is_horde
                && rules.groups.iter().any(|group| group.is_horde && group.troop == troop)
        };
        let mut leaders = Vec::from_iter(
            rules.groups.iter().filter(|group| group.can_lead(self.wave, &self.rule)),
        );
        retain_if_any(&mut leaders, |group| {
            previous_leader.is_none_or(|previous_leader| previous_leader.troop != group.troop)
        });
        retain_if_any(&mut leaders, |group| !is_next_horde(group.troop));
        retain_if_any(&mut leaders, |group| group.price <= self.budget());
        retain_if_any(&mut leaders, |group| self.is_on_roster(group));
        leaders
    }

    /// Returns whether `group` takes part in this night. The seed leaves some groups out, so that
    /// each night has a different enemy.
    fn is_on_roster(&self, group: &GroupRule) -> bool {
        rng_for(self.night.seed, 0, &group.name)
            .random_bool(self.night.rules.roster_fraction.into())
    }

    /// Returns the wave's budget, scaled for the night's rank.
    fn budget(&self) -> f32 {
        self.rule.budget * self.night.rank_rules().budget_multiplier
    }

    /// Returns the budget of each group but the leader.
    fn budget_per_share(&self) -> f32 {
        let shares = if self.rule.is_horde { HORDE_BUDGET_SHARES } else { LEADER_BUDGET_SHARES };
        self.budget() / (shares + (self.rule.group_count - 1) as f32)
    }

    /// Picks a group from `pool` at random, by weight, and removes every group of that troop from
    /// the pool. `None` if there is nothing to pick.
    fn draw_group(&mut self, pool: &mut Vec<&'a GroupRule>) -> Option<&'a GroupRule> {
        let drawn = *pool.choose_weighted(&mut self.rng, |group| group.weight).ok()?;
        pool.retain(|other| other.troop != drawn.troop);
        Some(drawn)
    }

    /// Generates one candidate: `leader` entering by `gate`, then random follower groups, then any
    /// boss.
    fn generate_wave(&mut self, leader: &GroupRule, gate: &Entrance) -> Candidate {
        let budget_per_share = self.budget_per_share();
        let can_follow = |group: &&GroupRule| {
            group.first_wave <= self.wave
                && !group.is_horde
                && group.troop != leader.troop
                && group.price <= budget_per_share
        };
        let mut pool = Vec::from_iter(self.night.rules.groups.iter().filter(can_follow));
        retain_if_any(&mut pool, |group| self.is_on_roster(group));
        let (mut budget_left, mut troops_left, mut followers) =
            (self.budget(), limits::MAX_NIGHT_TROOPS, Vec::new());
        for _ in 1..self.rule.group_count {
            let Some(rule) = self.draw_group(&mut pool) else { break };
            let (count, size) = self.affordable_count(
                rule,
                budget_per_share,
                limits::MAX_NIGHT_TROOPS / limits::MAX_WAVE_PARTS,
            );
            let (gate, delay) = (
                self.random_entrance(),
                Ticks(30 * self.rng.random_range(..=MAX_FOLLOWER_DELAY.0 / 30)),
            );
            followers.push(self.build_groups(rule, count, gate, delay));
            (budget_left, troops_left) =
                (budget_left - rule.price * count as f32, troops_left - size);
        }
        // The leader gets the budget that the followers left over, rounded to the nearest troop.
        let (count, _) =
            self.affordable_count(leader, budget_left + leader.price / 2.0, troops_left);
        let leader_groups = self.build_groups(leader, count, gate, Ticks(0));
        let hidden =
            followers.pop_if(|_| self.night.rank_rules().rules.hides_group).unwrap_or_default();
        let groups = leader_groups.into_iter().chain(followers.concat()).chain(self.boss_group());
        Candidate { groups: groups.collect(), hidden }
    }

    /// Picks one of the open entrances at random.
    fn random_entrance(&mut self) -> &'a Entrance {
        self.open_entrances[self.rng.random_range(..self.open_entrances.len())]
    }

    /// Returns how many troops of `rule` the `budget` buys, and the most that they can become with
    /// escorts and offspring. The count is capped to keep that total within `max_troops`, but is
    /// always at least one.
    fn affordable_count(&self, rule: &GroupRule, budget: f32, max_troops: usize) -> (u32, usize) {
        let family_size = |id| self.night.level.units.family_size(id, &mut BTreeMap::new());
        let (escort_size, troops_per_escort) = rule
            .escort
            .map_or((0.0, 1), |escort| (family_size(escort.troop), escort.troops_per_escort));
        let size_per_troop = family_size(rule.troop) + escort_size / f64::from(troops_per_escort);
        let count = (f64::from(budget / rule.price))
            .min((max_troops as f64 - escort_size) / size_per_troop)
            .max(1.0)
            .floor();
        (count as u32, (count * size_per_troop + escort_size) as usize)
    }

    /// Builds the groups that send `count` troops of `rule` through `gate`, followed by their
    /// escort if they have one.
    fn build_groups(
        &mut self,
        rule: &GroupRule,
        count: u32,
        gate: &Entrance,
        delay: Ticks,
    ) -> Vec<Group> {
        let (max_duration, rank_pace) =
            (self.night.rules.max_entry_time, self.night.rank_rules().pace);
        let scaled_pace = |base_pace: f32| {
            (base_pace * rank_pace).clamp(*limits::PACE.start() as f32, *limits::PACE.end() as f32)
        };
        let abreast = self.night.rank_rules().rules.abreast.min(count);
        let template = Group {
            pace: scaled_pace(rule.pace),
            formation: if abreast > 1 { Formation::Scatter } else { rule.formation },
            ..gate.group(self.rng.random_range(..gate.routes.len()), rule.troop)
        };
        // At most one troop of a group enters per tick, so a group that marches abreast,
        // or is very large, is split into several.
        let column_count = count.div_ceil(max_duration.0).max(abreast);
        let every = rule.interval.times(abreast).min(Ticks(max_duration.0 * column_count / count));
        let head_start = if rule.escort.is_some() { ESCORT_HEAD_START } else { Ticks(0) };
        let make_column = |index| Group {
            count: (count + index) / column_count,
            interval: every,
            delay: delay + head_start,
            ..template.clone()
        };
        let escort = rule.escort.map(|escort| {
            let (duration, count) =
                (every.times(count / column_count), (count / escort.troops_per_escort).max(1));
            let every = Ticks(duration.0 / count);
            Group {
                troop: escort.troop,
                count,
                interval: every,
                delay,
                pace: scaled_pace(escort.pace),
                ..template.clone()
            }
        });
        (0..column_count).map(make_column).chain(escort).collect()
    }

    /// Returns the group for this wave's boss, if it has one.
    fn boss_group(&mut self) -> Option<Group> {
        let boss = self.night.boss_in(self.wave)?;
        let gate = self.random_entrance();
        let group = gate.group(self.rng.random_range(..gate.routes.len()), boss);
        Some(Group { formation: Formation::Column, delay: BOSS_DELAY, ..group })
    }
}
