//! Damage bonuses: a lens effect that multiplies damage while some condition holds.

use super::fact::{Fact, format_change, format_seconds, format_whole};
use crate::level::{
    Ticks, format, limits,
    text::{Findings, Place},
};

/// Multiplies a turret's damage by up to `max_multiplier`, in proportion to how fully `condition`
/// is met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bonus {
    /// The multiplier of damage when the condition is fully met.
    pub max_multiplier: f32,
    pub condition: Condition,
}

/// What a [`Bonus`] depends on. Some conditions can be partly met, for part of the bonus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// Met gradually as the turret's sweep plus its cone narrows from `from` degrees to `to`.
    Narrow { from: f32, to: f32 },
    /// Met gradually as the turret stays on one target, and fully after this long.
    Held(Ticks),
    /// Met for this long after an unseen troop comes into view.
    Emerged(Ticks),
    /// Met while another turret sees the troop from a direction at least this many degrees away
    /// from this turret's.
    Flanked(f32),
}

/// The details of one hit on one troop that a `Condition` may depend on.
pub struct HitCircumstances<'a> {
    /// The width of the turret's sweep, in degrees.
    pub sweep: f32,
    /// The width of the turret's cone, in degrees.
    pub cone: f32,
    /// How long the turret has had its current target.
    pub time_on_target: Ticks,
    /// How long ago the troop last came into view. `None` if it has never been seen.
    pub time_since_emerged: Option<Ticks>,
    /// Returns whether another turret sees the troop from a direction at least this many degrees
    /// away. It is a function because the answer is costly, and most hits do not need it.
    pub is_flanked: &'a dyn Fn(f32) -> bool,
}

impl Bonus {
    /// Returns what this bonus multiplies the damage of one hit by.
    pub fn multiplier(self, hit: &HitCircumstances) -> f32 {
        let fraction_met: f32 = match self.condition {
            Condition::Narrow { from, to } => (from - hit.sweep - hit.cone) / (from - to),
            Condition::Held(time) => hit.time_on_target.seconds() / time.seconds(),
            Condition::Emerged(time) => {
                hit.time_since_emerged.is_some_and(|age| age <= time).into()
            }
            Condition::Flanked(degrees) => (hit.is_flanked)(degrees).into(),
        };
        1.0 + (self.max_multiplier - 1.0) * fraction_met.clamp(0.0, 1.0)
    }

    /// Returns the multiplier for a turret with this sweep and cone, if every condition that
    /// depends on the troops is met.
    pub fn multiplier_when_met(self, sweep: f32, cone: f32) -> f32 {
        self.multiplier(&HitCircumstances {
            sweep,
            cone,
            time_on_target: Ticks(u32::MAX),
            time_since_emerged: Some(Ticks(0)),
            is_flanked: &|_| true,
        })
    }

    /// Returns whether a turret with this cone could ever earn any of the bonus.
    pub(super) fn can_be_earned(self, cone: f32) -> bool {
        !matches!(self.condition, Condition::Narrow { from, .. } if cone >= from)
    }

    /// Returns this bonus's condition and multiplier, for the lens's card.
    pub(super) fn describe(self) -> Fact {
        let when = match self.condition {
            Condition::Narrow { to, .. } => format!("At sweep + cone {}°", format_whole(to)),
            Condition::Held(time) => format!("After {} on one", format_seconds(time)),
            Condition::Emerged(time) => format!("For its first {} seen", format_seconds(time)),
            Condition::Flanked(degrees) => format!("Seen from {}° away", format_whole(degrees)),
        };
        (when, format!("{} damage", format_change(self.max_multiplier)))
    }

    /// Checks the list of bonuses that a lens gives at `list`.
    pub(super) fn check_all(
        findings: &mut Findings,
        list: &Place,
        written: &[format::Bonus],
    ) -> Vec<Self> {
        findings.check_count(list, "bonuses", written.len(), limits::MAX_BONUSES);
        let check = |(index, bonus): (usize, &format::Bonus)| Self {
            max_multiplier: findings.check_number(
                &list.item(index).field("times"),
                bonus.times,
                limits::FACTOR,
            ),
            condition: Condition::check(findings, &list.item(index).field("when"), bonus.when),
        };
        written.iter().enumerate().take(limits::MAX_BONUSES).map(check).collect()
    }
}

impl Condition {
    /// Validates a condition that is written at `place`, and reports any mistakes.
    fn check(findings: &mut Findings, place: &Place, written: format::Condition) -> Self {
        use format::Condition::*;
        match written {
            Narrow { from, to } => {
                let mistakes_before = findings.count();
                let [from, to] = [("from", from), ("to", to)].map(|(field, width)| {
                    findings.check_number(&place.field(field), width, limits::SWEEP)
                });
                if from <= to && findings.count() == mistakes_before {
                    findings.add(&place.field("to"), "`to` must be narrower than `from`");
                }
                Self::Narrow { from, to }
            }
            Held { seconds } => {
                Self::Held(findings.check_interval(&place.field("seconds"), seconds))
            }
            Emerged { seconds } => {
                Self::Emerged(findings.check_duration(&place.field("seconds"), seconds))
            }
            Flanked { degrees } => {
                Self::Flanked(findings.check_number(&place.field("degrees"), degrees, 0.0..=180.0))
            }
        }
    }
}
