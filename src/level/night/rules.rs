//! The whole of a night's tables, and the parts that say what the enemy may send.

use std::{collections::BTreeSet, sync::Arc};

use super::{Keeper, Layout, MarketRules, Rank};
use crate::level::{
    CharmKind, Formation, Gate, Group, LensKind, Ticks, TroopKindId, TurretKind, Units,
    format::Bargain,
};

/// After dawn, this many of the last waves repeat in a cycle.
const REPEATED_WAVE_COUNT: usize = 5;

/// The checked tables of a night: the rules from which it draws its waves and its offers.
#[derive(Clone, Debug)]
pub struct NightRules {
    /// The gates at which troops may enter. Never empty.
    pub entrances: Vec<Entrance>,
    /// The groups that the enemy may send. For each wave, at least one of them can lead it.
    pub groups: Vec<GroupRule>,
    /// The fraction of `groups` that take part in any one night.
    pub roster_fraction: f32,
    /// The rules for each wave until dawn. Never empty.
    pub waves: Vec<WaveRule>,
    /// Multiplies the budget and a boss's health again, for each wave after dawn.
    pub growth: f32,
    /// Maximum time that a group takes to enter the field, however large it is.
    pub max_entry_time: Ticks,
    /// How many waves the scout chooses among.
    pub candidate_count: usize,
    /// The difficulty ranks. Never empty.
    pub ranks: Vec<Rank>,
    /// The first kind of turret that the player starts with.
    pub first_kind: Arc<TurretKind>,
    /// The second starting kind, unless the player chooses another from `turrets`.
    pub second_kind: Arc<TurretKind>,
    /// The kinds of turret that the market may offer. The fields below list its other offers.
    pub turrets: Vec<Arc<TurretKind>>,
    /// The kinds of lens that the market may offer.
    pub lenses: Vec<Arc<LensKind>>,
    /// The kinds of charm that the market may offer.
    pub charms: Vec<Arc<CharmKind>>,
    /// How many mirrors one offer gives. With 0 there is no such offer.
    pub spare_mirrors: u32,
    /// How many barricades one offer gives. With 0 there is no such offer.
    pub barricades: u32,
    /// How many flares one offer gives. With 0 there is no such offer.
    pub flares: u32,
    /// How many lives one offer gives. With 0 there is no such offer.
    pub lives: u32,
    /// The offers of credits in exchange for a stronger enemy.
    pub bargains: Vec<Bargain>,
    pub market: MarketRules,
    /// The keepers that the player may choose from. The first is the default.
    pub keepers: Vec<Arc<Keeper>>,
    /// Whether troops take up room, even if the level does not say so.
    pub has_crowds: bool,
    /// The fraction of the level's terraces that exist in any one night.
    pub terrace_fraction: f32,
    /// The variations on the level's map, of which each night has one. It may be empty.
    pub layouts: Vec<Layout>,
    /// Whether the player's nights.ron differs from the built-in one.
    pub has_changed_tables: bool,
    /// The rules for a night that was begun with the tables of format 2. `None` if the level needs
    /// newer ones, and so can have no such night.
    pub of_format_2: Option<Arc<NightRules>>,
}

/// A gate at which a night's troops may enter, with the routes that lead on from it.
#[derive(Clone, Debug)]
pub struct Entrance {
    /// The gate at which troops enter.
    pub from: Gate,
    /// The routes from this entrance, each as its `via` gates and then its exit. Never empty.
    pub routes: Vec<Vec<Gate>>,
}

/// The rules for one sort of group that the enemy may send.
#[derive(Clone, Debug)]
pub struct GroupRule {
    /// The group's key in the tables' `groups`, which need not be its troop's name.
    pub name: String,
    pub troop: TroopKindId,
    /// The price of each troop, including its share of the escort.
    pub price: f32,
    /// The index of the first wave in which the group may appear, counting from 0.
    pub first_wave: usize,
    /// The group's relative chance of being chosen. It is above 0.
    pub weight: f32,
    /// How the troops are arranged as they enter. It is never a wedge.
    pub formation: Formation,
    /// The time between one troop entering and the next.
    pub interval: Ticks,
    /// Multiplies the troop kind's speed.
    pub pace: f32,
    /// Other troops that go just ahead of the group, if any.
    pub escort: Option<Escort>,
    /// Whether the group leads horde waves. If so, it appears in no other way.
    pub is_horde: bool,
}

/// Troops that go just ahead of a night's group, in proportion to its size.
#[derive(Clone, Copy, Debug)]
pub struct Escort {
    pub troop: TroopKindId,
    /// One escort is added for every this many troops in the group.
    pub troops_per_escort: u32,
    /// Multiplies the escorts' speed.
    pub pace: f32,
}

/// The budget, pay and bosses of one of a night's waves.
#[derive(Clone, Debug)]
pub struct WaveRule {
    /// What the enemy may spend on troops, at each group's `price`.
    pub budget: f32,
    /// The credits that the player gets when the wave ends.
    pub pay: u32,
    /// How many groups share the budget.
    pub group_count: usize,
    /// The possible bosses. One of them joins the wave, at no cost to the budget.
    pub bosses: Vec<TroopKindId>,
    /// Multiplies the health of any boss.
    pub boss_health_multiplier: f32,
    /// Whether the wave is led by a horde group, which takes a larger share of the budget.
    pub is_horde: bool,
    /// Whether another entrance opens at this wave.
    pub opens_entrance: bool,
    /// Multiplies the health of every troop but a boss.
    pub toughness: f32,
    /// Whether the seed may make the wave change places with one of its neighbours.
    pub drifts: bool,
}

impl NightRules {
    /// Returns the rule for the wave with index `wave`, which may be before dawn or after it.
    pub fn wave(&self, wave: usize) -> WaveRule {
        let Some(past_dawn) = wave.checked_sub(self.waves.len()) else {
            return self.waves[wave].clone();
        };
        let cycle = REPEATED_WAVE_COUNT.min(self.waves.len());
        let repeated = self.waves.len() - cycle + past_dawn % cycle;
        let growth = (repeated..wave).fold(1.0, |growth: f32, _| (growth * self.growth).min(1e15));
        let rule = self.waves[repeated].clone();
        WaveRule {
            budget: rule.budget * growth,
            boss_health_multiplier: rule.boss_health_multiplier * growth,
            opens_entrance: false,
            ..rule
        }
    }

    /// Returns the keeper called `name`, or the default one if there is no such keeper.
    pub fn keeper(&self, name: Option<&str>) -> &Arc<Keeper> {
        self.keepers.iter().find(|keeper| Some(&*keeper.name) == name).unwrap_or(&self.keepers[0])
    }

    /// Returns a group of one troop for each kind that the night may send, on each of its routes.
    pub fn possible_groups(&self, units: &Units) -> Vec<Group> {
        let groups = self
            .groups
            .iter()
            .flat_map(|group| [Some(group.troop), group.escort.map(|escort| escort.troop)]);
        let joiners =
            self.bargains.iter().map(|bargain| units.troop_named(&bargain.joins.as_ref()?.troop));
        let bosses = self.waves.iter().flat_map(|wave| wave.bosses.iter().copied());
        let troops: BTreeSet<TroopKindId> = groups.chain(joiners).flatten().chain(bosses).collect();
        let routes = self
            .entrances
            .iter()
            .flat_map(|entrance| (0..entrance.routes.len()).map(move |index| (entrance, index)));
        routes
            .flat_map(|(entrance, route)| {
                troops.iter().map(move |&troop| entrance.group(route, troop))
            })
            .collect()
    }

    /// Returns the kinds of turret that the player may choose as the second starting kind.
    pub fn second_kinds(&self) -> impl Iterator<Item = &Arc<TurretKind>> + Clone {
        let is_other = |kind: &&Arc<TurretKind>| {
            kind.name != self.first_kind.name && kind.name != self.second_kind.name
        };
        [&self.second_kind].into_iter().chain(self.turrets.iter().filter(is_other))
    }
}

impl GroupRule {
    /// Whether this may be the main group of the wave with index `wave`, whose rule is `rule`.
    pub fn can_lead(&self, wave: usize, rule: &WaveRule) -> bool {
        self.first_wave <= wave && self.is_horde == rule.is_horde
    }
}

impl Entrance {
    /// Returns a group of one `troop` that takes the route with index `route`.
    pub fn group(&self, route: usize, troop: TroopKindId) -> Group {
        Group::single(troop, self.from.clone(), self.routes[route].clone())
    }
}
