//! Generates the candidate waves that the scout chooses among. They all have the same budget, and
//! differ in their troops and gates.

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

/// The leading group's shares of a wave's budget. Every other group gets one share.
const LEADERS_SHARES: f32 = 2.0;
/// The leading group's shares of the budget in a horde wave.
const HORDES_SHARES: f32 = 4.0;
/// The other groups start to enter up to this long after the leading group.
const STAGGER: Ticks = Ticks::from_seconds(9.0);
/// How long an escort enters before the group that it escorts.
const ESCORTS_LEAD: Ticks = Ticks::from_seconds(0.8);
/// How long after the start of its wave a boss enters.
const BOSS_DELAY: Ticks = Ticks::from_seconds(3.0);

/// Generates random candidates for one wave of a night.
struct WaveGenerator<'a> {
    night: &'a Night,
    /// The index of the wave, from 0.
    wave: usize,
    rule: WaveRule,
    /// The entrances that are open by this wave, in the order that they opened.
    open: Vec<&'a Entrance>,
    dice: Dice,
}

/// Generates up to `count` candidates for `wave`. Each is a list of groups, with the leading group
/// first.
pub fn candidates(night: &Night, wave: usize, count: usize) -> Vec<Vec<Group>> {
    let open = night.openings.iter().filter(|opening| opening.wave <= wave);
    let mut generator = WaveGenerator {
        night,
        wave,
        rule: night.rules.wave(wave),
        open: open.map(|opening| &opening.entrance).collect(),
        dice: dice(night.seed, wave, "muster"),
    };
    // Leaders and gates are used in rotation, so that even a few candidates cover many options.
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

/// Keeps only the items that pass `is_wanted`, unless that would leave none.
fn prefer<T>(all: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) {
    if all.iter().any(&is_wanted) {
        all.retain(is_wanted);
    }
}

impl<'a> WaveGenerator<'a> {
    /// Returns the groups that may lead this wave. Where there is a choice, it avoids a troop
    /// leading two waves in a row, and prefers groups that are affordable and on the roster.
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

    /// Returns whether `group` takes part in this night. The seed leaves some groups out, so that
    /// each night has a different enemy.
    fn is_on_roster(&self, group: &GroupRule) -> bool {
        dice(self.night.seed, 0, &group.name).random_bool(self.night.rules.roster.into())
    }

    /// Returns the wave's budget, scaled for the night's rank.
    fn budget(&self) -> f32 {
        self.rule.budget * self.night.rank_rules().budget
    }

    /// Picks a group from `pool` at random, by weight, and removes every group of that troop from
    /// the pool. `None` if there is nothing to pick.
    fn draw(&mut self, pool: &mut Vec<&'a GroupRule>) -> Option<&'a GroupRule> {
        let drawn = *pool.choose_weighted(&mut self.dice, |it| it.weight).ok()?;
        pool.retain(|other| other.troop != drawn.troop);
        Some(drawn)
    }

    /// Generates one candidate: `leader` entering by `gate`, then random follower groups, then any
    /// boss.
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
        // The leader gets the budget that the followers left over, rounded to the nearest troop.
        let (count, _) = self.count(leader, left + leader.price / 2.0, room);
        let leaders = self.groups(leader, count, gate, Ticks(0));
        leaders.into_iter().chain(followers).chain(self.boss()).collect()
    }

    /// Picks one of the open entrances at random.
    fn any_gate(&mut self) -> &'a Entrance {
        self.open[self.dice.random_range(..self.open.len())]
    }

    /// Returns how many troops of `rule` the `budget` buys, and the most that they can become with
    /// escorts and offspring. The count is capped to keep that total within `max_troops`, but is
    /// always at least one.
    fn count(&self, rule: &GroupRule, budget: f32, room: usize) -> (u32, usize) {
        let family = |id| self.night.level.units.family_size(id, &mut BTreeMap::new());
        let (escort, one_for) = rule.escort.map_or((0.0, 1), |it| (family(it.troop), it.one_for));
        let each = family(rule.troop) + escort / f64::from(one_for);
        let count =
            (f64::from(budget / rule.price)).min((room as f64 - escort) / each).max(1.0).floor();
        (count as u32, (count * each + escort) as usize)
    }

    /// Builds the groups that send `count` troops of `rule` through `gate`, followed by their
    /// escort if they have one.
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
        // At most one troop of a group enters per tick, so a very large group is split into
        // several.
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

    /// Returns the group for this wave's boss, if it has one.
    fn boss(&mut self) -> Option<Group> {
        let boss = self.night.boss_in(self.wave)?;
        let gate = self.any_gate();
        let alone = gate.group(self.dice.random_range(..gate.routes.len()), boss);
        Some(Group { formation: Formation::Column, delay: BOSS_DELAY, ..alone })
    }
}
