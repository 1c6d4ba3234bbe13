//! Draws the waves that the scout chooses among. They have the same budget, and differ in their
//! troops and gates.

use std::collections::BTreeMap;

use rand::{RngExt, seq::IndexedRandom};

use super::{
    dice::{Dice, dice},
    state::Night,
};
use crate::level::{
    Formation, Group, Ticks, limits,
    night::{Entrance, GroupRule, WaveRule},
};

/// Shares of the budget: each other group has one.
const LEADERS_SHARES: f32 = 2.0;
const HORDES_SHARES: f32 = 4.0;
/// The others enter up to this long after the leader.
const STAGGER: Ticks = Ticks::from_seconds(9.0);
const ESCORTS_LEAD: Ticks = Ticks::from_seconds(0.8);
const BOSS_DELAY: Ticks = Ticks::from_seconds(3.0);

struct WaveGenerator<'a> {
    night: &'a Night,
    wave: usize,
    rule: WaveRule,
    open: Vec<&'a Entrance>,
    dice: Dice,
}

/// `count` of them for `wave`. In each, the first group leads.
pub fn candidates(night: &Night, wave: usize, count: usize) -> Vec<Vec<Group>> {
    let open = night.openings.iter().filter(|opening| opening.wave <= wave);
    let mut generator = WaveGenerator {
        night,
        wave,
        rule: night.rules.wave(wave),
        open: open.map(|opening| &opening.entrance).collect(),
        dice: dice(night.seed, wave, "muster"),
    };
    // Leaders and their gates take turns, so that a few candidates try as much as they can.
    let first_gate = match night.opening_in(wave) {
        Some(_) => generator.open.len() - 1,
        None => generator.dice.random_range(..generator.open.len()),
    };
    let mut untried = Vec::new();
    let draw = |nth| {
        if untried.is_empty() {
            untried = generator.leaders();
        }
        let leader = generator.draw(&mut untried)?;
        let gate = generator.open[(first_gate + nth) % generator.open.len()];
        Some(generator.wave_led_by(leader, gate))
    };
    (0..count).filter_map(draw).collect()
}

/// Keeps those that are `wanted`, unless none is.
fn prefer<T>(all: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) {
    if all.iter().any(&is_wanted) {
        all.retain(is_wanted);
    }
}

impl<'a> WaveGenerator<'a> {
    /// No troop leads twice running, where the table has another.
    fn leaders(&self) -> Vec<&'a GroupRule> {
        let (rules, next) = (&self.night.rules, self.night.rules.wave(self.wave + 1));
        let last =
            self.wave.checked_sub(1).and_then(|last| self.night.waves.get(last)?.groups.first());
        let is_next_horde =
            |troop| next.is_horde && rules.groups.iter().any(|it| it.is_horde && it.troop == troop);
        let mut leaders =
            Vec::from_iter(rules.groups.iter().filter(|it| it.can_lead(self.wave, &self.rule)));
        prefer(&mut leaders, |it| last.is_none_or(|last| last.troop != it.troop));
        prefer(&mut leaders, |it| !is_next_horde(it.troop));
        prefer(&mut leaders, |it| it.price <= self.budget());
        prefer(&mut leaders, |it| self.is_on_roster(it));
        leaders
    }

    /// Some groups sit each night out, so that it has an enemy of its own.
    fn is_on_roster(&self, group: &GroupRule) -> bool {
        dice(self.night.seed, 0, &group.name).random_bool(self.night.rules.roster.into())
    }

    fn budget(&self) -> f32 {
        self.rule.budget * self.night.rank_rules().budget
    }

    /// Takes one from `pool` by weight, and with it all of the same troop.
    fn draw(&mut self, pool: &mut Vec<&'a GroupRule>) -> Option<&'a GroupRule> {
        let drawn = *pool.choose_weighted(&mut self.dice, |it| it.weight).ok()?;
        pool.retain(|other| other.troop != drawn.troop);
        Some(drawn)
    }

    fn wave_led_by(&mut self, leader: &GroupRule, gate: &Entrance) -> Vec<Group> {
        let shares = if self.rule.is_horde { HORDES_SHARES } else { LEADERS_SHARES };
        let share = self.budget() / (shares + (self.rule.parts - 1) as f32);
        let can_follow = |it: &&GroupRule| {
            it.first_wave <= self.wave
                && !it.is_horde
                && it.troop != leader.troop
                && it.price <= share
        };
        let mut pool = Vec::from_iter(self.night.rules.groups.iter().filter(can_follow));
        prefer(&mut pool, |it| self.is_on_roster(it));
        let (mut left, mut room, mut followers) = (self.budget(), limits::NIGHT_TROOPS, Vec::new());
        for _ in 1..self.rule.parts {
            let Some(rule) = self.draw(&mut pool) else { break };
            let (count, size) = self.count(rule, share, limits::NIGHT_TROOPS / limits::PARTS);
            let (gate, delay) =
                (self.any_gate(), Ticks(30 * self.dice.random_range(..=STAGGER.0 / 30)));
            followers.extend(self.groups(rule, count, gate, delay));
            (left, room) = (left - rule.price * count as f32, room - size);
        }
        // The leader takes what the others have left over.
        let (count, _) = self.count(leader, left + leader.price / 2.0, room);
        let leaders = self.groups(leader, count, gate, Ticks(0));
        leaders.into_iter().chain(followers).chain(self.boss()).collect()
    }

    fn any_gate(&mut self) -> &'a Entrance {
        self.open[self.dice.random_range(..self.open.len())]
    }

    /// How many `budget` buys, at least one, and the most troops that those can come to. That is no
    /// more than `room`.
    fn count(&self, rule: &GroupRule, budget: f32, room: usize) -> (u32, usize) {
        let family = |id| self.night.level.units.family_size(id, &mut BTreeMap::new());
        let (escort, one_for) = rule.escort.map_or((0.0, 1), |it| (family(it.troop), it.one_for));
        let each = family(rule.troop) + escort / f64::from(one_for);
        let count =
            (f64::from(budget / rule.price)).min((room as f64 - escort) / each).max(1.0).floor();
        (count as u32, (count * each + escort) as usize)
    }

    /// The group, and then any escort.
    fn groups(
        &mut self,
        rule: &GroupRule,
        count: u32,
        gate: &Entrance,
        delay: Ticks,
    ) -> Vec<Group> {
        let (longest, haste) = (self.night.rules.longest, self.night.rank_rules().pace);
        let pace = |own: f32| {
            (own * haste).clamp(*limits::PACE.start() as f32, *limits::PACE.end() as f32)
        };
        let model = Group {
            pace: pace(rule.pace),
            formation: rule.formation,
            ..gate.group(self.dice.random_range(..gate.routes.len()), rule.troop)
        };
        // No more than one of a group enters in a tick, so a very large one comes as several.
        let files = count.div_ceil(longest.0);
        let every = rule.every.min(Ticks(longest.0 * files / count));
        let lead = if rule.escort.is_some() { ESCORTS_LEAD } else { Ticks(0) };
        let file = |nth| Group {
            count: (count + nth) / files,
            every,
            delay: delay + lead,
            ..model.clone()
        };
        let escort = rule.escort.map(|escort| {
            let (span, count) = (every.times(count / files), (count / escort.one_for).max(1));
            let every = Ticks(span.0 / count);
            Group {
                troop: escort.troop,
                count,
                every,
                delay,
                pace: pace(escort.pace),
                ..model.clone()
            }
        });
        (0..files).map(file).chain(escort).collect()
    }

    fn boss(&mut self) -> Option<Group> {
        let boss = self.night.boss_in(self.wave)?;
        let gate = self.any_gate();
        let alone = gate.group(self.dice.random_range(..gate.routes.len()), boss);
        Some(Group { formation: Formation::Column, delay: BOSS_DELAY, ..alone })
    }
}
