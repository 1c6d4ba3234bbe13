//! Modifiers, which add to a number or multiply it, and the one rule by which they stack.

use bevy::math::ops;

use super::{Circumstances, Condition, Conditions, GiverId, Scaling, Stat};
use crate::level::{Loadout, TICKS_PER_SECOND, Ticks, limits};

/// No stack of modifiers multiplies a number by more than this.
const MAX_MULTIPLIER: f32 = 1e6;
/// The least and most that modifiers can leave of a turret's range, as multiples of it.
const RANGE_MULTIPLIERS: (f32, f32) = (0.01, 100.0);

/// A change to a number: `add` is added to it, and the sum is multiplied by `times`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Change {
    pub add: f32,
    pub times: f32,
}

impl Default for Change {
    fn default() -> Self {
        Self::NONE
    }
}

impl Change {
    pub const NONE: Self = Self { add: 0.0, times: 1.0 };

    /// Stacks two changes. All that they add comes first, and then all that they multiply by, so it
    /// does not matter which is which.
    pub fn and(self, other: Self) -> Self {
        Self { add: self.add + other.add, times: (self.times * other.times).min(MAX_MULTIPLIER) }
    }

    /// Returns `base` after this change. The result is never negative.
    pub fn apply(self, base: f32) -> f32 {
        (base + self.add).max(0.0) * self.times
    }

    /// Returns a whole number after this change, rounded.
    #[inline]
    pub fn apply_to_whole(self, base: u32) -> u32 {
        if self == Self::NONE {
            return base;
        }
        ((f64::from(base) + f64::from(self.add)) * f64::from(self.times)).round() as u32
    }

    /// Returns a time after this change, whose `add` is in seconds. It is at least one tick.
    pub fn apply_to_time(self, base: Ticks) -> Ticks {
        Ticks(Self { add: self.add * TICKS_PER_SECOND, ..self }.apply_to_whole(base.0).max(1))
    }
}

/// An effect that changes one number for as long as its conditions hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    pub stat: Stat,
    pub change: Change,
    pub conditions: Conditions,
    pub scaling: Option<Scaling>,
    /// The charm, keeper or rank that gave the modifier to its owner, if one did.
    pub giver: Option<GiverId>,
    /// Multiplies the bonus that the modifier comes to. It is 1 except in an upgraded charm.
    pub strength: f32,
}

impl Modifier {
    /// Returns the change that this modifier makes now. A condition that is partly met gives that
    /// part of it.
    pub fn change_in(&self, circumstances: &impl Circumstances) -> Change {
        let Change { mut add, mut times } = self.change;
        if let Some(scaling) = &self.scaling {
            let count = scaling.count(circumstances, self.giver) as f32;
            (add, times) = (add * count, ops::powf(times, count).min(MAX_MULTIPLIER));
        }
        let fraction = self.strength * self.conditions.fraction_met(circumstances, self.giver);
        Change { add: add * fraction, times: 1.0 + (times - 1.0) * fraction }
    }

    /// Returns the stacked change that `modifiers` now make to `stat`.
    pub fn total(modifiers: &[Self], stat: Stat, circumstances: &impl Circumstances) -> Change {
        let relevant = modifiers.iter().filter(|modifier| modifier.stat == stat);
        relevant.map(|modifier| modifier.change_in(circumstances)).fold(Change::NONE, Change::and)
    }

    /// Returns whether this modifier can be worked out between waves.
    pub fn is_fixed(&self) -> bool {
        let Conditions { when, unless } = &self.conditions;
        when.iter().chain(unless).all(|condition| condition.is_fixed())
            && self.scaling.as_ref().is_none_or(|scaling| scaling.per.is_fixed())
    }
}

impl Stat {
    /// Returns whether this is one of a troop's numbers, and not one of a turret's.
    pub fn is_of_troop(self) -> bool {
        matches!(self, Self::Speed | Self::Armour | Self::DamageTaken)
    }

    /// Returns whether this number is worked out when its turret is built or changed, and not for
    /// each shot.
    pub fn is_fixed(self) -> bool {
        matches!(
            self,
            Self::Range
                | Self::Cone
                | Self::Turning
                | Self::Bounces
                | Self::Cost
                | Self::Supply
                | Self::Feeding
                | Self::Visibility
        )
    }
}

impl Loadout {
    /// Returns whether modifiers take away the damage of every shot that does not go by a mirror.
    pub fn needs_mirror(&self) -> bool {
        self.effects.modifiers.iter().any(|modifier| {
            let Conditions { when, unless } = &modifier.conditions;
            (modifier.stat, modifier.change.times) == (Stat::Damage, 0.0)
                && modifier.scaling.is_none()
                && when.is_empty()
                && *unless == [Condition::InMirror]
        })
    }

    /// Applies the modifiers that are worked out between waves: those of the turret's range, cone,
    /// turning, bounces and supply, and those of its drones. `bounces` is the level's own number.
    pub fn apply_fixed_modifiers(&mut self, bounces: u8, circumstances: &impl Circumstances) {
        let fixed = self.effects.modifiers.iter().filter(|modifier| modifier.is_fixed());
        let fixed = Vec::from_iter(fixed.cloned());
        let total = |stat| Modifier::total(&fixed, stat, circumstances);
        let within = |value: f32, bounds: limits::Bounds| {
            value.clamp(*bounds.start() as f32, *bounds.end() as f32)
        };

        // What is added goes on the furthest band, and the others keep their proportions.
        let range = self.range().max(f32::MIN_POSITIVE);
        let stretch = total(Stat::Range).apply(range) / range;
        let stretch = stretch.clamp(RANGE_MULTIPLIERS.0, RANGE_MULTIPLIERS.1);
        self.bands.iter_mut().for_each(|band| band.outer_radius *= stretch);
        self.cone = within(total(Stat::Cone).apply(self.cone), limits::CONE);
        for speed in
            [&mut self.pan_speed, &mut self.track_speed].into_iter().filter(|speed| **speed > 0.0)
        {
            *speed = within(total(Stat::Turning).apply(*speed), limits::TURN_RATE);
        }
        self.bounces = Some(total(Stat::Bounces))
            .filter(|change| *change != Change::NONE)
            .map(|change| within(change.apply(bounces.into()).round(), limits::BOUNCES) as u8);
        self.relay_share = self
            .relay_share
            .map(|share| within(total(Stat::Supply).apply(share), limits::RELAY_SHARE));
        self.busy_feeding_share = within(total(Stat::Feeding).apply(0.0), limits::FRACTION);
        self.is_hidden_from_scout = total(Stat::Visibility).apply(1.0) == 0.0;
        self.fixed_reload_change = total(Stat::Reload);
        self.is_harmless = total(Stat::Damage).times == 0.0;
        if let Some(drones) = &mut self.drones {
            drones.damage = total(Stat::Damage).apply_to_whole(drones.damage);
            drones.reload = total(Stat::Reload).apply_to_time(drones.reload);
            drones.splash = within(total(Stat::Splash).apply(drones.splash), limits::DISTANCE);
            drones.leash_distance =
                within(total(Stat::Range).apply(drones.leash_distance), limits::DISTANCE);
        }
    }
}
