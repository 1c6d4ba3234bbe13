//! Why a troop got through, from what held in each tick of its walk.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumIter, IntoEnumIterator};

/// Ticks of open ground that count as a real chance to shoot, and not as a glimpse.
const FAIR_CHANCE: u32 = 30;

/// In order, from the turret that came nearest to a hit.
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
    /// Healing undid the damage. Only a whole walk can show that, so it holds in no one tick.
    Healed,
    TooTough,
    Armoured,
    Busy,
    Dark,
    BetweenSweeps,
    Shielded,
    Unspotted,
    TooClose,
    Smoke,
    Wall,
    OutOfRange,
    OutOfSweep,
}

impl Cause {
    /// Whether the troop stood on open ground that a weapon covers.
    fn is_chance(self) -> bool {
        self <= Self::Shielded
    }
}

/// How many ticks each cause has held for one troop.
#[derive(Default)]
pub(super) struct CauseCounts {
    /// Where it was within some weapon's range and sweep, or too close to one.
    near_weapon: [u32; Cause::COUNT],
    was_in_view: bool,
    was_hidden: bool,
    pub is_hurt: bool,
    /// Ticks of open ground that it has crossed unhurt.
    unhurt_chances: u32,
}

impl CauseCounts {
    /// `cause` has held for so many `ticks`.
    pub fn count(&mut self, cause: Cause, is_near_weapon: bool, ticks: u32) {
        if !is_near_weapon {
            self.was_in_view |= cause == Cause::OutOfRange;
            self.was_hidden |= matches!(cause, Cause::Wall | Cause::Smoke);
            return;
        }
        self.near_weapon[cause as usize] += ticks;
        self.unhurt_chances += ticks * u32::from(cause.is_chance() && !self.is_hurt);
        // Moving a wall would not have helped with a troop that then walked unhurt through the open.
        if !self.is_hurt && (cause.is_chance() || self.unhurt_chances >= FAIR_CHANCE) {
            self.rule_out(Cause::Wall);
            self.rule_out(Cause::Smoke);
        }
    }

    /// Stops `cause` from being the main one, however long it held.
    pub fn rule_out(&mut self, cause: Cause) {
        self.near_weapon[cause as usize] = 0;
    }

    /// The one that held longest near a weapon; or if it never was near one, whether it was in view.
    pub fn main_cause(&self) -> Cause {
        let ticks = |&cause: &Cause| self.near_weapon[cause as usize];
        let longest = Cause::iter().rev().filter(|cause| ticks(cause) > 0).max_by_key(ticks);
        longest.unwrap_or(match (self.was_in_view, self.was_hidden) {
            (true, _) => Cause::OutOfRange,
            (false, true) => Cause::Wall,
            (false, false) => Cause::OutOfSweep,
        })
    }
}
