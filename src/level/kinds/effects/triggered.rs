//! Triggered effects: when something happens, do these actions to these troops or turrets.

use std::sync::Arc;

use super::{Brood, Change, Conditions, GiverId, Scaling, Stat};
use crate::level::{Slow, Ticks};

/// An effect that performs its actions when its trigger happens and its conditions hold.
#[derive(Clone, Debug, PartialEq)]
pub struct TriggeredEffect {
    pub trigger: Trigger,
    pub conditions: Conditions,
    pub actions: Vec<Action>,
    /// Whom the actions are done to. `None` means the trigger's own troop.
    pub recipients: Option<Recipients>,
    /// What multiplies the amounts in the actions, if anything does.
    pub scaling: Option<Scaling>,
    /// The least time between one firing and the next.
    pub cooldown: Ticks,
    /// The effect fires on the last of every so many chances. It is at least 1.
    pub one_in: u32,
    /// The most times that the effect fires for one turret in one wave, or for one troop.
    pub limit: Option<u32>,
    /// The charm, keeper or rank that gave the effect to its owner, if one did.
    pub giver: Option<GiverId>,
}

/// What sets off a [`TriggeredEffect`]. "The troop" is the owner, if the owner is a troop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// A weapon of the turret hits the troop. Damage from an action is not a hit.
    Hit,
    /// The turret kills the troop, by any means.
    Kill,
    /// The troop dies.
    Death,
    /// A troop, other than the owner, dies within this distance of the owner.
    DeathNearby(f32),
    /// The troop comes onto the field, or has just become its kind.
    Enters,
    /// The troop is seen, by the turret if that is the owner, after being in the dark.
    LeavesDark,
    /// The troop falls below this share of its health, and lives.
    Below(f32),
    Every(Ticks),
    /// This is not written in files. It renews a modifier on whoever is now near its owner.
    Aura,
    WaveStart,
    WaveEnd,
    /// The troop leaks.
    Leak,
}

/// Whom an effect's actions are done to. Distances are from the trigger's troop if there is one,
/// and otherwise from the owner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipients {
    /// The `count` closest other troops within `radius` that no scenery shelters.
    Troops { radius: f32, count: u32 },
    /// `count` other troops, each the closest to the one before and within `radius` of it.
    Chain { radius: f32, count: u32 },
    /// Every troop that the turret sees.
    InSight,
    /// Every troop that touches a supply beam into the relay.
    OnSupply,
    /// The turrets within this distance, other than the owner.
    Turrets(f32),
    /// The turret that owns the effect.
    Itself,
}

/// One thing that a [`TriggeredEffect`] does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Deals `amount`, plus `share` of the troop's full health.
    Damage {
        amount: u32,
        share: f32,
    },
    /// Deals `damage` once a second, past armour. Repeated burns add up to `stacks` times that.
    Burn {
        damage: u32,
        duration: Ticks,
        stacks: u32,
    },
    Slow(Slow),
    /// Holds a troop still, which then cannot be stunned for `immunity`, or darkens a turret.
    Stun {
        duration: Ticks,
        immunity: Ticks,
    },
    /// Knocks a troop back, which then cannot be pushed for `immunity`. A negative distance pulls.
    Push {
        distance: f32,
        immunity: Ticks,
    },
    Mark(Ticks),
    Heal(u32),
    /// Adds points that are lost before health is, to a total of at most `up_to`.
    Shield {
        amount: u32,
        up_to: u32,
    },
    /// Changes a number for a time.
    Apply {
        stat: Stat,
        change: Change,
        duration: Ticks,
    },
    Spawn(Brood),
    /// Turns the owner into the kind of troop with this name.
    Become(Arc<str>),
    /// Gives the player credits, or takes them if the number is negative.
    Pay(i64),
    /// Leaves a light that sees all round.
    Light {
        range: f32,
        duration: Ticks,
    },
    /// Breaks the player's barricades and mirrors within this distance of the troop's body.
    Break(f32),
    /// Adds to one of the owner's counters.
    Count {
        name: Arc<str>,
        add: i64,
    },
    /// Sets one of the owner's counters to 0.
    Reset(Arc<str>),
}

impl Trigger {
    /// How often an aura is renewed, and so how long it outlasts its reach.
    pub const AURA_INTERVAL: Ticks = Ticks::from_seconds(0.2);

    /// Returns whether this trigger happens to a troop, when it is part of a turret's effect.
    pub fn has_troop(self) -> bool {
        !matches!(
            self,
            Self::DeathNearby(_) | Self::Every(_) | Self::Aura | Self::WaveStart | Self::WaveEnd
        )
    }

    /// Returns whether the trigger's troop has left the field by the time that the actions are
    /// done.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Kill | Self::Death | Self::Leak)
    }
}

impl Recipients {
    /// Returns whether these are turrets. If not, they are troops.
    pub fn are_turrets(self) -> bool {
        matches!(self, Self::Turrets(_) | Self::Itself)
    }
}

impl TriggeredEffect {
    /// Returns whether the effect's `to` names troops.
    pub fn reaches_troops(&self) -> bool {
        self.recipients.is_some_and(|whom| !whom.are_turrets())
    }

    /// Returns whether the effect's `to` names turrets.
    pub fn reaches_turrets(&self) -> bool {
        self.recipients.is_some_and(Recipients::are_turrets)
    }

    /// Returns whether `action` is done to each recipient, and not just once.
    pub fn repeats(&self, action: &Action) -> bool {
        action.is_for_troops() || action.is_for_turrets() && self.reaches_turrets()
    }

    /// Returns the most times that this effect can fire for one troop that owns it, or `None` if
    /// there is no such limit.
    pub fn max_firings(&self) -> Option<u32> {
        let happens_once = matches!(self.trigger, Trigger::Enters | Trigger::Death | Trigger::Leak);
        if happens_once { Some(1) } else { self.limit }
    }

    /// Returns the credits that this effect pays each time, if nothing can keep it from paying.
    pub fn certain_pay(&self) -> i64 {
        let is_certain = self.conditions.is_empty()
            && self.recipients.is_none()
            && self.scaling.is_none()
            && self.one_in == 1;
        let pay = |action: &Action| if let Action::Pay(credits) = *action { credits } else { 0 };
        if is_certain { self.actions.iter().map(pay).sum() } else { 0 }
    }
}

impl Action {
    /// Returns whether this action is done to each troop among the recipients. Any other is done
    /// to turrets, or just once.
    pub fn is_for_troops(&self) -> bool {
        use Action::*;
        match self {
            Damage { .. } | Burn { .. } | Slow(_) | Stun { .. } | Push { .. } | Mark(_) => true,
            Heal(_) | Shield { .. } => true,
            Apply { stat, .. } => stat.is_of_troop(),
            Spawn(_) | Become(_) | Pay(_) | Light { .. } | Break(_) | Count { .. } | Reset(_) => {
                false
            }
        }
    }

    /// Returns whether this action can be done to a turret.
    pub fn is_for_turrets(&self) -> bool {
        match self {
            Self::Apply { stat, .. } => !stat.is_of_troop(),
            _ => matches!(self, Self::Stun { .. }),
        }
    }

    /// Returns this action with its amount multiplied by `count`, or `None` if it has no amount.
    pub fn scaled(&self, count: u32) -> Option<Self> {
        let mut action = self.clone();
        match &mut action {
            Self::Damage { amount, share } => {
                (*amount, *share) = (amount.saturating_mul(count), *share * count as f32)
            }
            Self::Burn { damage: amount, .. } | Self::Heal(amount) => {
                *amount = amount.saturating_mul(count)
            }
            Self::Shield { amount, up_to } => {
                (*amount, *up_to) = (amount.saturating_mul(count), up_to.saturating_mul(count))
            }
            Self::Pay(amount) | Self::Count { add: amount, .. } => {
                *amount = amount.saturating_mul(count.into())
            }
            _ => return None,
        }
        Some(action)
    }
}
