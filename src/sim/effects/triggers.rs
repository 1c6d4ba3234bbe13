//! Notices what has happened in a tick, and offers it to the effects that wait for it.

use super::firing::{ActionTaken, BURN_INTERVAL, EffectRunner};
use crate::{
    level::{Stat, Ticks, Trigger, limits},
    sim::{
        core::TickCount,
        troop::{Blow, DamageSource, IndexedTroop, Status, Wound},
        turret::{Approach, Combat, Sighting, Situation, Target, Turret},
    },
};

use bevy::math::Vec2;

impl<'a, C: Combat> EffectRunner<'a, C> {
    /// Fires the effects that come before the weapons: those of time passing, and those of the
    /// troops that are `emerging` from the dark. Both lists must be in order of id. `previous` is
    /// the tick in which this last ran, or 0 if it has not.
    pub fn run_before_weapons(
        mut self,
        troops: &[IndexedTroop],
        emerging: &[IndexedTroop],
        previous: TickCount,
    ) -> Vec<ActionTaken> {
        let now = self.now;
        for &troop in troops {
            self.advance_troop(troop, previous);
        }
        for &troop in emerging {
            self.trigger(Situation::of_troop(troop, now), |trigger| trigger == Trigger::LeavesDark);
        }

        for &(turret, target) in
            self.turrets.iter().filter(|(turret, _)| !turret.loadout.effects.triggered.is_empty())
        {
            let situation = self.situation_of(turret, target, None);
            self.trigger(situation, |trigger| match trigger {
                Trigger::WaveStart => previous.0 == Ticks(0),
                _ => is_due(trigger, previous.0, now.0),
            });
            let is_watching = turret
                .loadout
                .effects
                .triggered
                .iter()
                .any(|effect| effect.trigger == Trigger::LeavesDark);
            for &troop in emerging.iter().filter(|_| is_watching) {
                let is_own = |sighting: &Sighting| sighting.turret == Some(turret.id);
                if self.combat.sightings(troop, is_own).next().is_some() {
                    self.trigger(Situation { troop: Some(troop), ..situation }, |trigger| {
                        trigger == Trigger::LeavesDark
                    });
                }
            }
        }
        troops.iter().for_each(|&troop| self.update_modifiers(troop));
        self.actions_taken
    }

    /// Fires the effects of this tick's hits and deaths, then those of its leaks. `arrived` lists
    /// the troops that have reached their exit, in order of id.
    pub fn run_after_weapons(mut self, arrived: &[IndexedTroop]) -> Vec<ActionTaken> {
        let mut killed = self.follow_wounds();
        let leaking =
            Vec::from_iter(arrived.iter().copied().filter(|&troop| self.combat.survives(troop)));
        for &troop in &leaking {
            self.trigger(Situation::of_troop(troop, self.now), |trigger| trigger == Trigger::Leak);
            for &(turret, target) in self.turrets {
                self.trigger(self.situation_of(turret, target, Some(troop)), |trigger| {
                    trigger == Trigger::Leak
                });
            }
        }
        killed.extend(self.follow_wounds());

        // In a sketch, a squad may outlive the one of its troops that was killed.
        killed.retain(|&troop| !self.combat.survives(troop));
        for troop in killed.iter().chain(&leaking) {
            self.combat.effects_mut().troops.remove(&troop.id);
        }
        self.actions_taken
    }

    /// Fires the effects of the wave's end.
    pub fn run_at_wave_end(mut self) -> Vec<ActionTaken> {
        for &(turret, target) in self.turrets {
            self.trigger(self.situation_of(turret, target, None), |trigger| {
                trigger == Trigger::WaveEnd
            });
        }
        self.combat.effects_mut().has_wave_ended = true;
        self.actions_taken
    }

    /// Returns the situation of one of `turret`'s effects, which may be about a `troop`.
    fn situation_of(
        &self,
        turret: &'a Turret,
        target: &Target,
        troop: Option<IndexedTroop>,
    ) -> Situation<'a> {
        Situation {
            turret: Some(turret),
            troop,
            approach: None,
            activity: target.activity(self.now),
            now: self.now,
        }
    }

    /// Fires a troop's effects of entering and of time passing, and deals the damage of its burn.
    fn advance_troop(&mut self, troop: IndexedTroop, previous: TickCount) {
        let now = self.now;
        if !self.units.troop(troop.kind).effects.is_empty() {
            let entered_at = &mut self.combat.effects_mut().status_mut(troop).entered_at;
            let (is_new, entered_at) = (entered_at.is_none(), *entered_at.get_or_insert(now.0));
            self.trigger(Situation::of_troop(troop, now), |trigger| match trigger {
                Trigger::Enters => is_new,
                _ => is_due(trigger, previous.since(entered_at), now.since(entered_at)),
            });
        }

        let Some(status) = self.combat.effects_mut().troops.get_mut(&troop.id) else { return };
        let due =
            status.burn.as_mut().filter(|burn| burn.next_at <= now.0.min(burn.until)).map(|burn| {
                burn.next_at = burn.next_at + BURN_INTERVAL;
                (Blow::new(burn.turret, DamageSource::Burn, burn.damage), burn.giver)
            });
        status.burn.take_if(|burn| burn.until <= now.0);
        if let Some((blow, giver)) = due.filter(|_| self.combat.survives(troop)) {
            self.strike(troop, blow, troop.position, giver);
        }
    }

    /// Works out what a troop's modifiers do to it, until this next runs.
    fn update_modifiers(&mut self, troop: IndexedTroop) {
        let (kind, situation) =
            (self.units.troop(troop.kind), Situation::of_troop(troop, self.now));
        let can_change =
            |status: &Status| !kind.effects.modifiers.is_empty() || status.memory.has_applied();
        if !self.combat.effects().troops.get(&troop.id).is_some_and(can_change) {
            return;
        }
        let [speed, armour, damage_taken] = [Stat::Speed, Stat::Armour, Stat::DamageTaken]
            .map(|stat| situation.total(&kind.effects.modifiers, stat, &*self.combat));
        let multiplier = if kind.speed > 0.0 { speed.apply(kind.speed) / kind.speed } else { 1.0 };
        let status = self.combat.effects_mut().status_mut(troop);
        status.speed_multiplier =
            multiplier.clamp(*limits::PACE.start() as f32, *limits::PACE.end() as f32);
        (status.armour, status.damage_taken) = (armour, damage_taken);
    }

    /// Fires the effects of every wound so far, then those of the wounds that these deal, and so on
    /// down to the greatest depth. Returns the troops that the wounds killed.
    fn follow_wounds(&mut self) -> Vec<IndexedTroop> {
        let mut killed = Vec::new();
        for depth in 1..=limits::MAX_EFFECT_DEPTH {
            self.can_deal_damage = depth < limits::MAX_EFFECT_DEPTH;
            for wound in std::mem::take(&mut self.combat.effects_mut().wounds) {
                killed.extend((wound.health[1] == 0.0).then_some(wound.troop));
                self.react_to(wound);
            }
        }
        self.can_deal_damage = true;
        killed
    }

    /// Fires the effects of one wound: first those of the turret that dealt it, then the troop's.
    fn react_to(&mut self, wound: Wound) {
        let Wound { troop, blow, origin, health: [before, after] } = wound;
        let has_happened = |trigger| match trigger {
            Trigger::Hit => blow.is_from_weapon(),
            Trigger::Below(share) => before >= share && after < share && after > 0.0,
            Trigger::Kill | Trigger::Death => before > 0.0 && after == 0.0,
            _ => false,
        };
        let approach = Some(Approach {
            origin,
            bounce_count: blow.bounce_count,
            pierced_count: blow.pierced_count,
        });
        if let Some((turret, target)) = blow.turret.and_then(|id| self.turret(id)) {
            if blow.source == DamageSource::Drone {
                self.credit_drone_hit(self.situation_of(turret, target, None), wound);
            }
            self.trigger(
                Situation { approach, ..self.situation_of(turret, target, Some(troop)) },
                has_happened,
            );
        }
        self.trigger(Situation { approach, ..Situation::of_troop(troop, self.now) }, has_happened);
        if has_happened(Trigger::Death) {
            self.react_to_death_at(troop.position);
        }
    }

    /// Credits each charm that has raised the damage of a turret's drones with its part of `wound`.
    fn credit_drone_hit(&mut self, situation: Situation, wound: Wound) {
        let lost = wound.health_lost(self.units.troop(wound.troop.kind));
        for modifier in situation.turret.iter().flat_map(|turret| &turret.loadout.effects.modifiers)
        {
            if let Some(giver) = modifier.giver
                && modifier.stat == Stat::Damage
                && modifier.is_fixed()
            {
                let times = modifier.change_in(&situation.within(&*self.combat)).times;
                if times > 1.0 {
                    let record = self.combat.effects_mut().record_mut(giver);
                    record.add_firing();
                    record.add_damage(lost * (1.0 - 1.0 / times));
                }
            }
        }
    }

    /// Fires the effects of the turrets, and then of the troops, that are near a death at
    /// `position`.
    fn react_to_death_at(&mut self, position: Vec2) {
        let is_near = |owner: Vec2| {
            let distance = owner.distance(position);
            move |trigger| matches!(trigger, Trigger::DeathNearby(radius) if distance <= radius)
        };
        for &(turret, target) in self.turrets {
            self.trigger(self.situation_of(turret, target, None), is_near(turret.position));
        }
        let effects = self.units.troops.iter().flat_map(|kind| &kind.effects.triggered);
        let radii = effects.filter_map(|effect| match effect.trigger {
            Trigger::DeathNearby(radius) => Some(radius),
            _ => None,
        });
        if let Some(radius) = radii.reduce(f32::max) {
            let mut troops = self.combat.troops_in_blast(position, radius);
            troops.sort_unstable_by_key(|troop| troop.id);
            for troop in troops {
                self.trigger(Situation::of_troop(troop, self.now), is_near(troop.position));
            }
        }
    }
}

/// Returns whether a repeating `trigger` comes round as its owner's age goes from `before` to
/// `age`.
fn is_due(trigger: Trigger, before: Ticks, age: Ticks) -> bool {
    let has_come_round = |interval: Ticks| age.0 / interval.0 > before.0 / interval.0;
    match trigger {
        Trigger::Every(interval) => has_come_round(interval),
        Trigger::Aura => has_come_round(Trigger::AURA_INTERVAL),
        _ => false,
    }
}
