//! Fires one triggered effect: judges its conditions, finds its recipients and performs its
//! actions.

use bevy::prelude::*;

use crate::{
    level::{Action, Ailment, GiverId, Recipients, Ticks, Trigger, TriggeredEffect, Units, limits},
    sim::{
        core::{Counters, GiverRecord, TickCount, TurretId},
        orders::is_neighbour,
        troop::{Blow, Burn, DamageSource, EffectMemory, IndexedTroop},
        turret::{Combat, Situation, Target, Turret},
    },
};

/// The time between one helping of a burn's damage and the next.
pub(super) const BURN_INTERVAL: Ticks = Ticks::from_seconds(1.0);

/// Message sent for each action that an effect has performed, once for each recipient.
#[derive(Message, Clone)]
pub struct ActionTaken {
    /// The action, with its amount multiplied by any `per`.
    pub action: Action,
    /// Where it comes from: the shot, the owner or the previous link of a chain.
    pub from: Vec2,
    pub to: Recipient,
    /// Whether this only renews an aura, which is not worth showing.
    pub is_aura: bool,
}

/// Whom one action is done to. For an action that needs nobody, it is where the action happens.
#[derive(Clone, Copy)]
pub enum Recipient {
    Troop(IndexedTroop),
    Turret(TurretId, Vec2),
}

impl Recipient {
    pub fn position(self) -> Vec2 {
        match self {
            Self::Troop(troop) => troop.position,
            Self::Turret(_, position) => position,
        }
    }
}

/// Fires the effects of one battle, in one tick.
pub struct EffectRunner<'a, C> {
    pub(super) combat: &'a mut C,
    pub(super) units: &'a Units,
    /// Every turret, in order of id.
    pub(super) turrets: &'a [(&'a Turret, &'a Target)],
    pub(super) now: TickCount,
    /// Whether the action `Damage` does anything. It does not at the greatest depth.
    pub(super) can_deal_damage: bool,
    pub(super) actions_taken: Vec<ActionTaken>,
}

impl<'a, C: Combat> EffectRunner<'a, C> {
    /// Prepares to fire effects in the tick `now`. `turrets` must be in order of id.
    pub fn new(
        combat: &'a mut C,
        units: &'a Units,
        turrets: &'a [(&'a Turret, &'a Target)],
        now: TickCount,
    ) -> Self {
        Self { combat, units, turrets, now, can_deal_damage: true, actions_taken: Vec::new() }
    }

    /// Offers a chance to fire to each of the owner's effects whose trigger `has_happened`.
    pub(super) fn trigger(
        &mut self,
        situation: Situation<'a>,
        has_happened: impl Fn(Trigger) -> bool,
    ) {
        let effects = match (situation.turret, situation.troop) {
            (Some(turret), _) => &turret.loadout.effects,
            (None, Some(troop)) => &self.units.troop(troop.kind).effects,
            (None, None) => return,
        };
        for (index, effect) in effects.triggered.iter().enumerate() {
            let is_repeat = || {
                effect.fires_once_for_all()
                    && situation.turret.is_some_and(|turret| turret.id != self.turrets[0].0.id)
            };
            if has_happened(effect.trigger) && !is_repeat() {
                self.try_to_fire(situation, effect, index);
            }
        }
    }

    /// Fires the owner's `effect`, which is at `index` in its list, unless something prevents it.
    fn try_to_fire(&mut self, situation: Situation<'a>, effect: &TriggeredEffect, index: usize) {
        let now = self.now;
        let firings = *self.memory_of(situation).firings_mut(index);
        if now.0 < firings.ready_at || effect.limit.is_some_and(|limit| firings.count >= limit) {
            return;
        }
        // Where the trigger has no troop of its own, the conditions choose among the recipients.
        let chooses_recipients = situation.troop.is_none() && effect.reaches_troops();
        if !chooses_recipients && !self.are_conditions_met(situation, effect) {
            return;
        }
        let is_chosen = |troop| {
            !chooses_recipients
                || self.are_conditions_met(Situation { troop: Some(troop), ..situation }, effect)
        };
        let recipients = self.recipients(situation, effect.recipients, is_chosen);
        if chooses_recipients && recipients.is_empty() {
            return;
        }

        let firings = self.memory_of(situation).firings_mut(index);
        firings.chances += 1;
        if firings.chances.is_multiple_of(effect.one_in) {
            (firings.count, firings.ready_at) = (firings.count + 1, now.0 + effect.cooldown);
            if let Some(record) = self.record_of(effect.giver) {
                record.add_firing();
            }
            self.perform_actions(situation, effect, &recipients);
        }
    }

    /// Returns whether the conditions of `effect` hold. One that is partly met does not.
    fn are_conditions_met(&self, situation: Situation, effect: &TriggeredEffect) -> bool {
        effect.conditions.fraction_met(&situation.within(&*self.combat), effect.giver) >= 1.0
    }

    /// Returns what the owner of an effect remembers.
    fn memory_of(&mut self, situation: Situation) -> &mut EffectMemory {
        let effects = self.combat.effects_mut();
        match (situation.turret, situation.troop) {
            (None, Some(troop)) => &mut effects.status_mut(troop).memory,
            (turret, _) => {
                effects.turrets.entry(turret.map_or(TurretId(0), |turret| turret.id)).or_default()
            }
        }
    }

    /// Returns the record of the charm, keeper or rank that gave an effect, if one did.
    fn record_of(&mut self, giver: Option<GiverId>) -> Option<&mut GiverRecord> {
        Some(self.combat.effects_mut().record_mut(giver?))
    }

    /// Returns the counters of an effect that came from `giver`. Turrets share their giver's.
    fn counters_of(&mut self, situation: Situation, giver: Option<GiverId>) -> &mut Counters {
        match giver.filter(|_| situation.turret.is_some()) {
            Some(giver) => &mut self.combat.effects_mut().record_mut(giver).counters,
            None => &mut self.memory_of(situation).counters,
        }
    }

    /// Returns each recipient of an effect, with the point from which the effect reaches it.
    fn recipients(
        &self,
        situation: Situation,
        recipients: Option<Recipients>,
        is_chosen: impl Fn(IndexedTroop) -> bool,
    ) -> Vec<(Recipient, Vec2)> {
        let owner = situation.owner_position();
        let centre = situation.troop.map_or(owner, |troop| troop.position);
        let mut taken = Vec::from_iter(situation.troop.map(|troop| troop.id));
        let closest = |centre: Vec2, radius, count: u32, taken: &[_]| {
            let mut troops = self.combat.troops_in_blast(centre, radius);
            troops.retain(|troop| !taken.contains(&troop.id) && is_chosen(*troop));
            let closeness = |troop: &IndexedTroop| {
                (troop.position.distance_squared(centre).to_bits(), troop.id)
            };
            if troops.len() > count as usize {
                troops.select_nth_unstable_by_key(count as usize, closeness);
                troops.truncate(count as usize);
            }
            troops.sort_unstable_by_key(closeness);
            troops
        };
        let from_point = |troops: Vec<IndexedTroop>, from| {
            troops.into_iter().map(|troop| (Recipient::Troop(troop), from)).collect()
        };
        match recipients {
            None => from_point(
                Vec::from_iter(situation.troop),
                situation.approach.map_or(owner, |shot| shot.origin),
            ),
            Some(Recipients::Troops { radius, count }) => {
                from_point(closest(centre, radius, count, &taken), centre)
            }
            Some(Recipients::Chain { radius, count }) => {
                let mut from = centre;
                let link = |_| {
                    let next = closest(from, radius, 1, &taken).pop()?;
                    taken.push(next.id);
                    Some((Recipient::Troop(next), std::mem::replace(&mut from, next.position)))
                };
                (0..count).map_while(link).collect()
            }
            Some(Recipients::InSight) => {
                let own = situation.turret.and_then(|turret| self.turret(turret.id));
                let seen = own.and_then(|(turret, target)| {
                    Some(self.combat.visible_troops(turret, target.eye_if_seeing()?))
                });
                let mut troops = Vec::from_iter(seen.into_iter().flatten().map(|seen| seen.troop));
                troops.retain(|&troop| self.combat.survives(troop) && is_chosen(troop));
                troops.sort_unstable_by_key(|troop| troop.id);
                from_point(troops, owner)
            }
            Some(Recipients::OnSupply) => {
                let lines = situation
                    .turret
                    .into_iter()
                    .flat_map(|turret| self.combat.supply_lines(turret.id));
                let mut troops =
                    Vec::from_iter(lines.flat_map(|line| self.combat.troops_touching(line)));
                troops.retain(|&troop| self.combat.survives(troop) && is_chosen(troop));
                troops.sort_unstable_by_key(|troop| troop.id);
                troops.dedup_by_key(|troop| troop.id);
                from_point(troops, owner)
            }
            Some(Recipients::Itself) => Vec::from_iter(
                situation.turret.map(|turret| (Recipient::Turret(turret.id, owner), owner)),
            ),
            Some(Recipients::Turrets(radius)) => {
                let near = self
                    .turrets
                    .iter()
                    .filter(|(turret, _)| is_neighbour(owner, turret.position, radius));
                near.map(|(turret, _)| (Recipient::Turret(turret.id, turret.position), owner))
                    .collect()
            }
        }
    }

    /// Returns the turret `id` and its target, unless it has been sold.
    pub(super) fn turret(&self, id: TurretId) -> Option<(&'a Turret, &'a Target)> {
        let index = self.turrets.binary_search_by_key(&id, |(turret, _)| turret.id).ok()?;
        Some(self.turrets[index])
    }

    /// Performs each action of `effect` in turn, on each of `recipients` or just once.
    fn perform_actions(
        &mut self,
        situation: Situation<'a>,
        effect: &TriggeredEffect,
        recipients: &[(Recipient, Vec2)],
    ) {
        let owner = situation.turret.map(|turret| Recipient::Turret(turret.id, turret.position));
        let troop = situation.troop.map(Recipient::Troop);
        for action in &effect.actions {
            let once = if action.is_for_turrets() { owner } else { troop.or(owner) };
            let once = once.map(|recipient| (recipient, situation.owner_position()));
            for &(to, from) in if effect.repeats(action) { recipients } else { once.as_slice() } {
                let count = effect.scaling.as_ref().map_or(1, |scaling| {
                    let recipient =
                        if let Recipient::Troop(troop) = to { Some(troop) } else { None };
                    let situation = Situation { troop: situation.troop.or(recipient), ..situation };
                    scaling.count(&situation.within(&*self.combat), effect.giver)
                });
                let action = match action.scaled(count) {
                    Some(_) if count == 0 => continue,
                    scaled => scaled.unwrap_or_else(|| action.clone()),
                };
                let taken =
                    ActionTaken { action, from, to, is_aura: effect.trigger == Trigger::Aura };
                if self.perform(situation, &taken, effect.giver) {
                    self.actions_taken.push(taken);
                }
            }
        }
    }

    /// Does the part of `taken` that deals damage or changes `ActiveEffects`. Returns `false` if it
    /// comes to nothing, as it does on a troop that is dead or immune.
    fn perform(
        &mut self,
        situation: Situation,
        taken: &ActionTaken,
        giver: Option<GiverId>,
    ) -> bool {
        match (&taken.action, taken.to) {
            (Action::Count { name, add }, _) => {
                let value = self.counters_of(situation, giver).entry(name.clone()).or_default();
                *value = add.saturating_add((*value).into()).clamp(0, u32::MAX.into()) as u32;
            }
            (Action::Reset(name), _) => drop(self.counters_of(situation, giver).remove(name)),
            (&Action::Pay(credits), _) => {
                if let Some(record) = self.record_of(giver) {
                    record.credits = record.credits.saturating_add(credits);
                }
            }
            (&Action::Apply { stat, change, duration }, Recipient::Turret(id, _)) => {
                let memory = self.combat.effects_mut().turrets.entry(id).or_default();
                memory.apply(stat, change, self.now.0 + duration);
            }
            (action, Recipient::Troop(troop)) if action.is_for_troops() => {
                let turret = situation.turret.map(|turret| turret.id);
                return self.combat.survives(troop) && self.afflict(troop, taken, turret, giver);
            }
            _ => {}
        }
        true
    }

    /// Hits `troop` with a blow from `origin`, and credits `giver` with the health that it takes.
    pub(super) fn strike(
        &mut self,
        troop: IndexedTroop,
        blow: Blow,
        origin: Vec2,
        giver: Option<GiverId>,
    ) {
        let health = self.combat.status(troop).health_points();
        if let Some(record) = self.record_of(giver) {
            record.add_damage(health.min(blow.damage as f32));
        }
        self.combat.strike(troop, blow, origin);
    }

    /// Does what [`Self::perform`] does, for an action on a living `troop` by `turret`.
    fn afflict(
        &mut self,
        troop: IndexedTroop,
        taken: &ActionTaken,
        turret: Option<TurretId>,
        giver: Option<GiverId>,
    ) -> bool {
        let (kind, now) = (self.units.troop(troop.kind), self.now.0);
        let status = self.combat.effects_mut().status_mut(troop);
        match taken.action {
            Action::Damage { amount, share } if self.can_deal_damage => {
                let damage = amount.saturating_add((share * kind.health as f32).round() as u32);
                let blow = Blow::new(turret, DamageSource::Effect, damage.max(1));
                self.strike(troop, blow, taken.from, giver);
            }
            Action::Burn { damage, duration, stacks } if !kind.is_immune_to(Ailment::Burn) => {
                let unlit =
                    Burn { damage: 0, next_at: now + BURN_INTERVAL, until: now, turret, giver };
                let burn = status.burn.get_or_insert(unlit);
                let stacked = burn.damage.saturating_add(damage).min(damage.saturating_mul(stacks));
                // A weaker burn does not keep a stronger one alight.
                if stacked >= burn.damage {
                    *burn = Burn {
                        damage: stacked,
                        until: burn.until.max(now + duration),
                        turret,
                        giver,
                        ..*burn
                    };
                }
            }
            Action::Stun { duration, immunity }
                if !kind.is_immune_to(Ailment::Stun) && now >= status.can_be_stunned_at =>
            {
                status.stunned_until = Some(now + duration);
                status.can_be_stunned_at = now + duration + immunity;
            }
            Action::Push { immunity, .. }
                if !kind.is_immune_to(Ailment::Push)
                    && now >= status.can_be_pushed_at
                    && status.push_count < limits::MAX_PUSHES =>
            {
                (status.push_count, status.can_be_pushed_at) =
                    (status.push_count + 1, now + immunity);
            }
            Action::Shield { amount, up_to } if status.shield < up_to => {
                status.shield = status.shield.saturating_add(amount).min(up_to);
            }
            Action::Apply { stat, change, duration } => {
                status.memory.apply(stat, change, now + duration)
            }
            Action::Slow(_) => return !kind.is_immune_to(Ailment::Slow),
            Action::Heal(_) => return self.combat.status(troop).health < 1.0,
            Action::Mark(_) => {}
            _ => return false,
        }
        true
    }
}
