//! All the effects of one kind, upgrade or fitted turret.

use super::{
    Action, Condition, Modifier, Recipients, Stat, Surroundings, Trigger, TriggeredEffect,
};
use crate::level::{Attack, Loadout};

/// The entries of an `effects` list, sorted by how they work.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    pub modifiers: Vec<Modifier>,
    pub auras: Vec<Aura>,
    pub triggered: Vec<TriggeredEffect>,
}

/// A modifier that a turret gives to the other turrets near it, as if it were their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Aura {
    pub radius: f32,
    pub modifier: Modifier,
}

/// Whether effects belong to a turret or to a troop. Those of a lens or an upgrade belong to the
/// turret that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Turret,
    Troop,
}

impl Effects {
    pub fn is_empty(&self) -> bool {
        self.modifiers.is_empty() && self.auras.is_empty() && self.triggered.is_empty()
    }

    /// Adds the effects of `other` to these.
    pub fn extend(&mut self, other: &Self) {
        self.modifiers.extend_from_slice(&other.modifiers);
        self.auras.extend_from_slice(&other.auras);
        self.triggered.extend_from_slice(&other.triggered);
    }

    /// Returns the effects that no charm, keeper or rank gave.
    pub fn without_given(&self) -> Self {
        let mut own = self.clone();
        own.modifiers.retain(|modifier| modifier.giver.is_none());
        own.auras.retain(|aura| aura.modifier.giver.is_none());
        own.triggered.retain(|effect| effect.giver.is_none());
        own
    }

    /// Returns whether any of these effects changes `stat`, for their owner or its neighbours.
    pub fn modifies(&self, stat: Stat) -> bool {
        let given = self.auras.iter().map(|aura| &aura.modifier);
        self.modifiers.iter().chain(given).any(|modifier| modifier.stat == stat)
    }

    /// Returns every action, with the effect that it is part of.
    pub fn actions(&self) -> impl Iterator<Item = (&TriggeredEffect, &Action)> {
        self.triggered
            .iter()
            .flat_map(|effect| effect.actions.iter().map(move |action| (effect, action)))
    }

    /// Returns whether any of these effects could do something on a turret with `loadout`, which
    /// already includes them.
    pub fn is_useful_on(&self, loadout: &Loadout, surroundings: Surroundings) -> bool {
        let is_useful = |modifier: &Modifier| {
            modifier.can_apply_to(loadout)
                && (modifier.stat != Stat::Bounces || surroundings.has_mirrors)
        };
        !self.auras.is_empty()
            || self.modifiers.iter().any(is_useful)
            || self.triggered.iter().any(|effect| effect.can_fire_on(loadout))
    }
}

impl Modifier {
    /// Returns whether a turret with `loadout` has the number that this changes, and could meet its
    /// conditions.
    fn can_apply_to(&self, loadout: &Loadout) -> bool {
        let is_too_wide = |condition: &Condition| matches!(*condition, Condition::Narrow { from, .. } if loadout.cone >= from);
        let has_stat = match self.stat {
            Stat::Damage | Stat::Reload | Stat::Splash => {
                loadout.is_armed() || loadout.drones.is_some() && self.is_fixed()
            }
            Stat::Forks => loadout.has_attack(Attack::Laser),
            Stat::Armour => loadout.is_armed(),
            Stat::Supply => loadout.is_relay(),
            Stat::Visibility => true,
            Stat::Bounces => loadout.has_sightlines(),
            _ => !loadout.bands.is_empty() || loadout.drones.is_some(),
        };
        self.stat == Stat::Cost || has_stat && !self.conditions.when.iter().any(is_too_wide)
    }
}

impl TriggeredEffect {
    /// Returns whether a turret with `loadout` could ever set off this effect.
    fn can_fire_on(&self, loadout: &Loadout) -> bool {
        let has_weapon = loadout.is_armed() || loadout.drones.is_some();
        let deals_damage = |(effect, action): (&Self, &Action)| {
            matches!(action, Action::Damage { .. } | Action::Burn { .. })
                && !matches!(effect.trigger, Trigger::Hit | Trigger::Kill | Trigger::Below(_))
        };
        let can_trigger = match self.trigger {
            Trigger::Hit => has_weapon,
            Trigger::Kill | Trigger::Below(_) => {
                has_weapon || loadout.effects.actions().any(deals_damage)
            }
            Trigger::LeavesDark => loadout.has_sight(),
            _ => true,
        };
        can_trigger
            && match self.recipients {
                Some(Recipients::InSight) => loadout.has_sight(),
                Some(Recipients::OnSupply) => loadout.is_relay(),
                _ => true,
            }
    }
}
