//! What an effect can depend on: conditions that hold or do not, and things to count.

use std::sync::Arc;

use super::{Armament, GiverId, TurretFacts};
use crate::level::Ticks;

/// Something that must hold for an effect to apply. "The troop" is the one that a turret hits or,
/// in a troop's own effect, that troop.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// Met gradually as the turret's sweep plus its cone narrows from `from` degrees to `to`.
    Narrow {
        from: f32,
        to: f32,
    },
    /// Met gradually as the turret stays on one target, and fully after this long.
    Held(Ticks),
    /// Met for this long after an unseen troop comes into view.
    Emerged(Ticks),
    /// Another turret sees the troop from a direction at least this many degrees away.
    Flanked(f32),
    /// At least this many turrets and lights see the troop.
    SeenBy(u32),
    /// The troop is seen, or was hit, by way of a mirror.
    InMirror,
    /// Nothing has seen the troop for a full second.
    InDark,
    Marked,
    Burning,
    Slowed,
    Stunned,
    /// The troop has points left of a shield that an action gave it.
    Shielded,
    InRiver,
    Flying,
    Boss,
    /// The troop is of the kind with this name.
    Kind(Arc<str>),
    /// The troop has less than this share of its health.
    Below(f32),
    /// The troop has not been hurt for this long.
    Unhurt(Ticks),
    /// A turret other than the owner stands within this distance of the owner.
    NearTurret(f32),
    /// The owner's counter of this name has reached this value.
    Counted(Arc<str>, u32),
    /// The troop is seen both directly and in a mirror, by any eyes.
    Doubled,
    /// The turret fights with this.
    Uses(Armament),
    /// The turret was built after every other.
    Newest,
    /// The turret was built or re-aimed for this wave.
    Fresh,
    /// The turrets' sweeps cover less than this share of the field.
    LitBelow(f32),
}

/// Something to count. An effect with one is applied once for each.
#[derive(Clone, Debug, PartialEq)]
pub enum Per {
    /// The value of the owner's counter of this name.
    Counter(Arc<str>),
    /// The turrets and lights that see the troop, other than the owner.
    OtherEye,
    /// The mirrors on the way to the troop.
    Bounce,
    /// The turrets within this distance of the owner, other than the owner.
    Turret(f32),
    /// The waves that have been cleared.
    Wave,
    /// The troop's full health.
    Health,
    /// The waves that the turret has served since it was built or last re-aimed.
    UnaimedWave,
    /// The full turns that the turret has made in this wave.
    Turn,
    /// The troops that a piercing beam has passed through on its way to the troop.
    Pierced,
    /// The turrets that feed the relay, directly or through other relays.
    Feeder,
    /// The other relays in the longest chain that feeds the relay.
    Link,
}

/// The conditions of one effect. All of `when` must hold, and none of `unless`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conditions {
    pub when: Vec<Condition>,
    pub unless: Vec<Condition>,
}

/// How many times over an effect is applied: once for every so many of `per`, but at most `up_to`
/// times.
#[derive(Clone, Debug, PartialEq)]
pub struct Scaling {
    pub per: Per,
    /// How many of `per` count as one. It is at least 1.
    pub for_every: u32,
    pub up_to: u32,
}

/// The state of the battle round the owner of an effect. Between waves, only the first four
/// methods have answers.
pub trait Circumstances {
    /// Returns the value of a counter, as it is read by an effect that came from `giver`.
    fn counter(&self, name: &str, giver: Option<GiverId>) -> u32;

    /// Returns what holds of the owner all through the wave, if it is a turret.
    fn turret_facts(&self) -> TurretFacts;

    /// Returns how many other turrets stand within `distance` of the owner.
    fn turrets_within(&self, distance: f32) -> usize;

    fn waves_cleared(&self) -> usize;

    /// Returns how fully a condition that is not [`Condition::is_fixed`] is met, from 0 to 1.
    fn measure(&self, _: &Condition) -> f32 {
        0.0
    }

    /// Counts something that is not [`Per::is_fixed`].
    fn count(&self, _: &Per) -> u32 {
        0
    }
}

impl Condition {
    /// Returns how fully this condition is met, from 0 to 1.
    fn fraction_met(&self, circumstances: &impl Circumstances, giver: Option<GiverId>) -> f32 {
        match *self {
            Self::NearTurret(distance) => (circumstances.turrets_within(distance) > 0).into(),
            Self::Counted(ref name, value) => (circumstances.counter(name, giver) >= value).into(),
            Self::Uses(armament) => {
                circumstances.turret_facts().armaments.contains(armament).into()
            }
            Self::Newest => circumstances.turret_facts().is_newest.into(),
            Self::Fresh => (circumstances.turret_facts().unaimed_waves == 0).into(),
            _ => circumstances.measure(self).clamp(0.0, 1.0),
        }
    }

    /// Returns how fully `Narrow` is met by a turret with this `sweep` and `cone`, in degrees.
    pub fn narrowness(from: f32, to: f32, sweep: f32, cone: f32) -> f32 {
        ((from - sweep - cone) / (from - to)).clamp(0.0, 1.0)
    }

    /// Returns whether this condition can be judged between waves.
    pub fn is_fixed(&self) -> bool {
        matches!(
            self,
            Self::NearTurret(_) | Self::Counted(..) | Self::Uses(_) | Self::Newest | Self::Fresh
        )
    }

    /// Returns whether this condition asks something about a troop.
    pub fn needs_troop(&self) -> bool {
        !self.is_fixed() && !matches!(self, Self::Narrow { .. } | Self::Held(_) | Self::LitBelow(_))
    }

    /// Returns whether this condition asks something about the turret that owns it.
    pub fn needs_turret(&self) -> bool {
        matches!(
            self,
            Self::Narrow { .. }
                | Self::Held(_)
                | Self::Flanked(_)
                | Self::Uses(_)
                | Self::Newest
                | Self::Fresh
        )
    }
}

impl Conditions {
    /// Returns how fully all the conditions are met, from 0 to 1.
    pub fn fraction_met(&self, circumstances: &impl Circumstances, giver: Option<GiverId>) -> f32 {
        let when = self.when.iter().map(|condition| condition.fraction_met(circumstances, giver));
        let unless =
            self.unless.iter().map(|condition| 1.0 - condition.fraction_met(circumstances, giver));
        // Some conditions are costly, so none is judged once one has failed.
        let multiply = |product: f32, fraction: f32| (fraction > 0.0).then_some(product * fraction);
        when.chain(unless).try_fold(1.0, multiply).unwrap_or(0.0)
    }

    pub fn is_empty(&self) -> bool {
        self.when.is_empty() && self.unless.is_empty()
    }
}

impl Per {
    /// Returns whether this can be counted between waves.
    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Counter(_) | Self::Turret(_) | Self::Wave | Self::UnaimedWave)
    }

    /// Returns whether this counts something about a troop.
    pub fn needs_troop(&self) -> bool {
        matches!(self, Self::OtherEye | Self::Bounce | Self::Health | Self::Pierced)
    }

    /// Returns whether this counts something about the turret that owns it.
    pub fn needs_turret(&self) -> bool {
        matches!(self, Self::UnaimedWave | Self::Turn | Self::Pierced | Self::Feeder | Self::Link)
    }
}

impl Scaling {
    /// Returns how many times over the effect is applied.
    pub fn count(&self, circumstances: &impl Circumstances, giver: Option<GiverId>) -> u32 {
        let count = match self.per {
            Per::Counter(ref name) => circumstances.counter(name, giver),
            Per::Turret(distance) => circumstances.turrets_within(distance) as u32,
            Per::Wave => circumstances.waves_cleared() as u32,
            Per::UnaimedWave => circumstances.turret_facts().unaimed_waves,
            _ => circumstances.count(&self.per),
        };
        (count / self.for_every.max(1)).min(self.up_to)
    }
}
