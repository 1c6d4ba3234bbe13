//! The reasons why a troop leaks, and how the main one is chosen from those that applied in each
//! tick.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumIter, IntoEnumIterator};

/// How many ticks in the open count as a real chance to shoot a troop, rather than a glimpse.
const MIN_EXPOSED_TICKS: u32 = 30;

/// A reason why a troop was not killed. The variants are ordered from the closest to a kill to the
/// furthest.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumCount,
    EnumIter,
)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Healing undid the damage. This is decided from the troop's whole walk, never from a single
    /// tick.
    Healed,
    /// Shield points took most of the damage. This too is decided from the troop's whole walk.
    Soaked,
    /// The troop was under fire, but had too much health.
    TooTough,
    /// The troop's armour absorbed at least half of a hit.
    Armoured,
    /// The turret had another target, or was reloading.
    Busy,
    /// A moth drank a supply beam of the relay that could have hit the troop.
    Drained,
    /// A relay could have hit the troop, but no turret was feeding it.
    Unfed,
    /// The turret was dark, because it was dazzled or had just been built or aimed.
    Dark,
    /// The turret's cone was pointing elsewhere in its sweep.
    BetweenSweeps,
    /// The troop's shield faced the beam.
    Shielded,
    /// A mortar or a relay could have fired at the troop, but nothing saw or marked it.
    Unspotted,
    /// The troop was in a band where the turret is blind.
    TooClose,
    /// Smoke hid the troop.
    Smoke,
    /// A wall or other solid occluder hid the troop.
    Wall,
    /// The only weapons that had the troop in range were ones whose damage a rule has taken away.
    Harmless,
    /// A turret could see the troop, but no weapon had it in range.
    OutOfRange,
    /// The troop was outside the area that any turret can turn to see.
    OutOfSweep,
}

impl Cause {
    /// Returns whether this cause means that the troop was in the open, where a weapon could reach
    /// it.
    pub fn is_exposed(self) -> bool {
        self <= Self::Shielded
    }
}

/// For how many ticks each `Cause` has applied to one troop.
#[derive(Default)]
pub(super) struct CauseCounts {
    /// The ticks for each cause, counting only those when the troop was within some weapon's range
    /// and sweep, or too close to one.
    ticks_near_weapon: [u32; Cause::COUNT],
    /// Whether a turret could ever see the troop while it was out of range of weapons.
    was_in_view: bool,
    /// Whether the troop was ever in reach of a weapon that could do it no damage.
    was_in_harmless_light: bool,
    /// Whether a wall or smoke ever hid the troop while it was out of range of weapons.
    was_hidden: bool,
    /// Whether any hit has got past the troop's shield.
    pub is_hurt: bool,
    /// How many ticks the troop spent in the open before it was first hurt.
    exposed_ticks_unhurt: u32,
}

impl CauseCounts {
    /// Records that `cause` applied for `ticks` ticks. Away from weapons, only the fact that the
    /// troop was in view or hidden is kept.
    pub fn record(&mut self, cause: Cause, is_near_weapon: bool, ticks: u32) {
        if !is_near_weapon {
            self.was_in_view |= cause == Cause::OutOfRange;
            self.was_in_harmless_light |= cause == Cause::Harmless;
            self.was_hidden |= matches!(cause, Cause::Wall | Cause::Smoke);
            return;
        }
        self.ticks_near_weapon[cause as usize] += ticks;
        self.exposed_ticks_unhurt += ticks * u32::from(cause.is_exposed() && !self.is_hurt);
        // Moving a wall would not have helped with a troop that then walked unhurt through the
        // open.
        if !self.is_hurt && (cause.is_exposed() || self.exposed_ticks_unhurt >= MIN_EXPOSED_TICKS) {
            self.rule_out(Cause::Wall);
            self.rule_out(Cause::Smoke);
        }
    }

    /// Resets the count for `cause`, so that the ticks so far cannot make it the main cause.
    pub fn rule_out(&mut self, cause: Cause) {
        self.ticks_near_weapon[cause as usize] = 0;
    }

    /// Returns the cause that applied longest near a weapon. If there is none, the result depends
    /// on whether the troop was ever in view or hidden.
    pub fn main_cause(&self) -> Cause {
        let ticks = |&cause: &Cause| self.ticks_near_weapon[cause as usize];
        let longest = Cause::iter().rev().filter(|cause| ticks(cause) > 0).max_by_key(ticks);
        let away_from_weapons = [
            (self.was_in_harmless_light, Cause::Harmless),
            (self.was_in_view, Cause::OutOfRange),
            (self.was_hidden, Cause::Wall),
        ];
        let first =
            away_from_weapons.into_iter().find_map(|(applied, cause)| applied.then_some(cause));
        longest.or(first).unwrap_or(Cause::OutOfSweep)
    }
}
