//! What effects have done so far in a wave: burns, stuns, shields, counters and cooldowns.
//!
//! Most troops have none of this, so it is kept in one resource by id, and not in components. That
//! also lets the solver's sketch, which has no entities, keep the same state.

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Blow, DamageCarry, HitOutcome, IndexedTroop, resolve_hit};
use crate::{
    level::{Change, GiverId, Stat, Ticks, TroopKind},
    sim::{
        core::{
            Counters, Giver, GiverRecord, GiverRecords, Scenario, TickCount, TroopId, TurretId,
        },
        orders::PlacedTurret,
    },
};

/// The state of every effect in the current wave.
#[derive(Resource, Default)]
pub struct ActiveEffects {
    /// Whether any kind in this battle has effects. If none does, the rest of this stays empty.
    pub is_in_use: bool,
    /// How many waves came before this one.
    pub waves_cleared: usize,
    /// Whether the effects of the wave's end have fired.
    pub has_wave_ended: bool,
    /// The troops that effects have touched. Nothing may depend on the order in which they are
    /// listed.
    pub troops: HashMap<TroopId, Status>,
    pub turrets: BTreeMap<TurretId, EffectMemory>,
    /// What each of the scenario's givers has done, in this wave and before it, indexed by
    /// `GiverId`.
    pub givers: Vec<GiverRecord>,
    /// The hits that have not yet had their chance to set off effects.
    pub wounds: Vec<Wound>,
}

/// What a turret or a troop remembers for its own effects.
#[derive(Default)]
pub struct EffectMemory {
    pub counters: Counters,
    /// The changes that `Apply` has made, each with the last tick in which it holds. They are
    /// sorted, so that the order in which they were made cannot change how they stack.
    applied: Vec<((Stat, Change), Ticks)>,
    /// The record of each of the owner's triggered effects, by its index.
    firings: Vec<Firings>,
}

/// How often one triggered effect of one owner has fired.
#[derive(Clone, Copy, Default)]
pub struct Firings {
    /// How many times its trigger has happened with its conditions met.
    pub chances: u32,
    pub count: u32,
    /// The tick in which its cooldown ends.
    pub ready_at: Ticks,
}

/// Everything that effects have done to one troop.
pub struct Status {
    /// The troop's entity, for the systems that act on this status.
    pub entity: Entity,
    pub memory: EffectMemory,
    /// The tick in which the troop's own effects began, or `None` if they have not.
    pub entered_at: Option<Ticks>,
    /// The last tick in which the troop was hurt.
    pub hurt_at: Option<Ticks>,
    pub burn: Option<Burn>,
    /// The last tick in which the troop is held still.
    pub stunned_until: Option<Ticks>,
    /// The first tick in which the troop can be stunned again.
    pub can_be_stunned_at: Ticks,
    /// The first tick in which the troop can be pushed again.
    pub can_be_pushed_at: Ticks,
    pub push_count: u32,
    /// The points that the troop loses before it loses health.
    pub shield: u32,
    /// What its modifiers do to the troop in this tick.
    pub speed_multiplier: f32,
    pub armour: Change,
    pub damage_taken: Change,
    damage_carry: DamageCarry,
}

/// Damage that a troop takes once a second.
#[derive(Clone, Copy)]
pub struct Burn {
    pub damage: u32,
    /// The tick in which the damage is next dealt.
    pub next_at: Ticks,
    /// The last tick in which it can be dealt.
    pub until: Ticks,
    /// The turret that gets the credit, if a turret's effect lit the burn.
    pub turret: Option<TurretId>,
    /// The charm, keeper or rank that gets the credit, if its effect lit the burn.
    pub giver: Option<GiverId>,
}

/// One hit that got past a troop's front shield.
#[derive(Clone, Copy)]
pub struct Wound {
    pub troop: IndexedTroop,
    pub blow: Blow,
    /// Where the blow arrived from.
    pub origin: Vec2,
    /// The share of its health that the troop had before the hit, and after it.
    pub health: [f32; 2],
}

impl ActiveEffects {
    /// Returns what the charm called `name` has done so far, in the current wave too.
    pub fn record_of_charm(&self, scenario: &Scenario, name: &str) -> GiverRecord {
        let is_charm = |giver: &Giver| matches!(giver, Giver::Charm(other) if other == name);
        let index = scenario.givers.iter().position(is_charm);
        index.and_then(|index| self.givers.get(index)).cloned().unwrap_or_default()
    }

    /// Returns the state at the start of `wave`, in which `turrets` and givers keep their counters.
    pub fn new(
        scenario: &Scenario,
        wave: usize,
        turrets: &[PlacedTurret],
        records: &GiverRecords,
    ) -> Self {
        let counting = turrets.iter().filter(|turret| !turret.counters.is_empty());
        let memory =
            |turret: &PlacedTurret| EffectMemory { counters: turret.counters.clone(), ..default() };
        let turrets = counting.map(|turret| (turret.id, memory(turret))).collect();
        let (is_in_use, givers) = (scenario.units.has_effects, scenario.giver_records(records));
        Self { is_in_use, waves_cleared: wave, turrets, givers, ..default() }
    }

    /// Returns the record of `giver`, which must be one of this battle's.
    pub fn record_mut(&mut self, giver: GiverId) -> &mut GiverRecord {
        &mut self.givers[usize::from(giver.0)]
    }

    /// Returns whether the wave must go on for another tick, so that the effects of its end fire.
    pub fn is_awaiting_wave_end(&self) -> bool {
        self.is_in_use && !self.has_wave_ended
    }

    /// Returns the status of `troop`, and starts one if it has none.
    pub fn status_mut(&mut self, troop: IndexedTroop) -> &mut Status {
        self.troops.entry(troop.id).or_insert_with(|| Status {
            entity: troop.entity,
            memory: default(),
            entered_at: None,
            hurt_at: None,
            burn: None,
            stunned_until: None,
            can_be_stunned_at: Ticks(0),
            can_be_pushed_at: Ticks(0),
            push_count: 0,
            shield: 0,
            speed_multiplier: 1.0,
            armour: Change::NONE,
            damage_taken: Change::NONE,
            damage_carry: default(),
        })
    }

    /// Does what [`resolve_hit`] does, and allows for the troop's modifiers and its shield points.
    #[inline]
    pub fn resolve_hit(
        &mut self,
        troop: IndexedTroop,
        mut blow: Blow,
        kind: &TroopKind,
        facing: Vec2,
        origin: Vec2,
        now: TickCount,
    ) -> HitOutcome {
        if !self.is_in_use {
            return resolve_hit(blow, kind, facing, origin - troop.position);
        }
        let status = self.status_mut(troop);
        blow.damage = status.damage_carry.scale(blow.damage, status.damage_taken);
        blow.armour = blow.armour.and(status.armour);
        let mut outcome = resolve_hit(blow, kind, facing, origin - troop.position);
        if outcome.damage > 0 {
            status.hurt_at = Some(now.0);
        }
        outcome.soaked = outcome.damage.min(status.shield);
        outcome.damage -= outcome.soaked;
        status.shield -= outcome.soaked;
        outcome
    }
}

impl Wound {
    /// Returns the health that the troop, which is of `kind`, lost.
    pub fn health_lost(&self, kind: &TroopKind) -> f32 {
        (self.health[0] - self.health[1]) * kind.health as f32
    }
}

impl Status {
    pub fn is_stunned(&self, now: TickCount) -> bool {
        self.stunned_until.is_some_and(|until| now.0 <= until)
    }
}

impl EffectMemory {
    /// Returns the record of the owner's triggered effect at `index`.
    pub fn firings_mut(&mut self, index: usize) -> &mut Firings {
        self.firings.resize(self.firings.len().max(index + 1), default());
        &mut self.firings[index]
    }

    /// Changes `stat` until the tick `until`. The same change again only makes it last longer.
    pub fn apply(&mut self, stat: Stat, change: Change, until: Ticks) {
        let index = self.applied.partition_point(|(other, _)| *other < (stat, change));
        match self.applied.get_mut(index).filter(|(other, _)| *other == (stat, change)) {
            Some((_, old_until)) => *old_until = until.max(*old_until),
            None => self.applied.insert(index, ((stat, change), until)),
        }
    }

    /// Returns whether `Apply` has ever changed one of the owner's numbers.
    pub fn has_applied(&self) -> bool {
        !self.applied.is_empty()
    }

    /// Returns the stacked change that `Apply` makes to `stat` in the tick `now`.
    pub fn applied(&self, stat: Stat, now: TickCount) -> Change {
        let holding =
            self.applied.iter().filter(|((other, _), until)| *other == stat && now.0 <= *until);
        holding.fold(Change::NONE, |total, &((_, change), _)| total.and(change))
    }
}
