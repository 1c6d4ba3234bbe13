//! A night's tables, as checked. The `night` module makes waves and offers of them.

use std::sync::Arc;

use super::{Formation, Gate, Group, LensKind, Ticks, TroopKindId, TurretKind, format::Bargain};

/// After dawn, the last so many waves come round again.
const CYCLE: usize = 5;

#[derive(Debug)]
pub struct NightRules {
    /// Never empty.
    pub entrances: Vec<Entrance>,
    /// Some can lead each wave.
    pub groups: Vec<GroupRule>,
    /// The share of those that take part in any one night.
    pub roster: f32,
    /// Until dawn. Never empty.
    pub waves: Vec<WaveRule>,
    /// Multiplies the budget and a boss's health again, for each wave after dawn.
    pub growth: f32,
    /// No group takes longer to enter, however large.
    pub longest: Ticks,
    /// How many waves the scout chooses among.
    pub candidates: usize,
    /// One for each of [`super::limits::RANKS`].
    pub ranks: Vec<Rank>,
    pub first_kind: Arc<TurretKind>,
    /// Unless the player chooses another of `turrets`.
    pub second_kind: Arc<TurretKind>,
    /// The rest is what the draft may offer.
    pub turrets: Vec<Arc<TurretKind>>,
    pub lenses: Vec<Arc<LensKind>>,
    pub spare_mirrors: u32,
    pub barricades: u32,
    pub flares: u32,
    pub lives: u32,
    pub bargains: Vec<Bargain>,
    /// The player's nights.ron differs from the built-in one.
    pub is_retuned: bool,
}

#[derive(Clone, Debug)]
pub struct Entrance {
    pub from: Gate,
    /// Each is the gates of a `via`, then an exit. Never empty.
    pub routes: Vec<Vec<Gate>>,
}

/// A group that may come.
#[derive(Clone, Debug)]
pub struct GroupRule {
    pub name: String,
    pub troop: TroopKindId,
    /// Of each troop, with its share of the escort.
    pub price: f32,
    /// From 0.
    pub first_wave: usize,
    /// How often it is drawn, against the others. Above 0.
    pub weight: f32,
    pub formation: Formation,
    pub every: Ticks,
    pub pace: f32,
    pub escort: Option<Escort>,
    /// It leads the waves that are hordes, and comes in no other way.
    pub is_horde: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Escort {
    pub troop: TroopKindId,
    /// There is one for each so many of the group.
    pub one_for: u32,
    pub pace: f32,
}

#[derive(Clone, Debug)]
pub struct WaveRule {
    pub budget: f32,
    pub pay: u32,
    /// How many groups share the budget.
    pub parts: usize,
    /// One of them comes, on top of the budget.
    pub bosses: Vec<TroopKindId>,
    /// Multiplies the health of any boss.
    pub boss_health: f32,
    pub is_horde: bool,
    /// Another entrance opens with it.
    pub opens: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Rank {
    /// Multiplies every budget, and every boss's health.
    pub budget: f32,
    /// Multiplies the speed of all but bosses.
    pub pace: f32,
    /// Which candidate is sent: at 0 the one that hurt least, and at 1 the worst.
    pub cunning: f32,
    /// None: unlimited.
    pub rewinds: Option<u32>,
}

impl NightRules {
    /// For any `wave`, from 0, before dawn or after it.
    pub fn wave(&self, wave: usize) -> WaveRule {
        let Some(past_dawn) = wave.checked_sub(self.waves.len()) else {
            return self.waves[wave].clone();
        };
        let cycle = CYCLE.min(self.waves.len());
        let model = self.waves.len() - cycle + past_dawn % cycle;
        let growth = (model..wave).fold(1.0, |growth: f32, _| (growth * self.growth).min(1e15));
        let rule = self.waves[model].clone();
        WaveRule {
            budget: rule.budget * growth,
            boss_health: rule.boss_health * growth,
            opens: false,
            ..rule
        }
    }

    /// The kinds that the player may start with, beside the first.
    pub fn second_kinds(&self) -> impl Iterator<Item = &Arc<TurretKind>> + Clone {
        let is_other = |kind: &&Arc<TurretKind>| {
            kind.name != self.first_kind.name && kind.name != self.second_kind.name
        };
        [&self.second_kind].into_iter().chain(self.turrets.iter().filter(is_other))
    }
}

impl GroupRule {
    pub fn can_lead(&self, wave: usize, rule: &WaveRule) -> bool {
        self.first_wave <= wave && self.is_horde == rule.is_horde
    }
}

impl Entrance {
    /// One `troop` that takes the route numbered `route`.
    pub fn group(&self, route: usize, troop: TroopKindId) -> Group {
        Group::single(troop, self.from.clone(), self.routes[route].clone())
    }
}
