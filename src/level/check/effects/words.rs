//! Checks the numbers in each word of an effect.

use crate::level::{
    self, Action, Brood, Change, Condition, Per, Recipients, Ticks, Trigger, format, limits,
    text::{Findings, Place},
};

/// The seconds for which a troop is immune after a stun or a push, if the file does not say.
const DEFAULT_IMMUNITY: f32 = 1.0;

/// Reads the fields of the word that is written at `place`.
struct Fields<'a> {
    findings: &'a mut Findings,
    place: &'a Place,
}

impl Fields<'_> {
    fn number(&mut self, name: &'static str, value: f32, bounds: limits::Bounds) -> f32 {
        self.findings.check_number(&self.place.field(name), value, bounds)
    }

    fn whole(&mut self, name: &'static str, value: f64, bounds: limits::Bounds) -> u32 {
        self.findings.check_whole(&self.place.field(name), value, bounds)
    }

    /// Checks a share of a troop's health.
    fn share(&mut self, name: &'static str, value: f32) -> f32 {
        if (2.0..=100.0).contains(&value) {
            let message = format!("`{name}` is a share of full health, so it is at most 1");
            let help = format!("for {value}%, write {}", value / 100.0);
            self.findings.add_with_help(&self.place.field(name), message, help);
            return 1.0;
        }
        self.number(name, value, limits::HEALTH_SHARE)
    }

    /// Checks a whole number that is at least 1.
    fn amount(&mut self, name: &'static str, value: f64) -> u32 {
        self.whole(name, value, limits::POSITIVE_AMOUNT)
    }

    /// Checks a whole number that may be negative, but not 0.
    fn signed(&mut self, name: &'static str, value: f64) -> i64 {
        let mistakes_before = self.findings.count();
        self.whole(name, value, limits::SIGNED_AMOUNT);
        if value == 0.0 {
            self.findings.add(&self.place.field(name), format!("`{name}` cannot be 0"));
        }
        if self.findings.count() == mistakes_before { value as i64 } else { 1 }
    }

    /// Checks the field `lasts`, and raises it to at least one tick.
    fn duration(&mut self, seconds: f32) -> Ticks {
        Ticks::from_seconds(self.number("lasts", seconds, limits::EFFECT_SECONDS)).max(Ticks(1))
    }

    fn immunity(&mut self, seconds: Option<f32>) -> Ticks {
        let seconds = seconds.unwrap_or(DEFAULT_IMMUNITY);
        Ticks::from_seconds(self.number("immunity", seconds, limits::IMMUNITY_SECONDS))
    }

    fn within(&mut self, distance: f32) -> f32 {
        self.number("within", distance, limits::LENGTH)
    }
}

impl Findings {
    /// Checks the `add` and `times` of the value at `place`, which must change something.
    pub(super) fn check_change(
        &mut self,
        place: &Place,
        add: Option<f32>,
        times: Option<f32>,
    ) -> Change {
        let change = Change {
            add: self.check_number_or(&place.field("add"), add, limits::ADDEND, 0.0),
            times: self.check_number_or(&place.field("times"), times, limits::MULTIPLIER, 1.0),
        };
        if change == Change::NONE {
            let help = "give it `add` or `times`, as in `times: 1.5`";
            self.add_with_help(place, "this changes nothing", help);
        }
        change
    }

    pub(super) fn check_condition(
        &mut self,
        place: &Place,
        written: &format::Condition,
    ) -> Condition {
        use format::Condition::*;
        let mistakes_before = self.count();
        let mut fields = Fields { findings: self, place };
        match *written {
            Narrow { from, to } => {
                let from = fields.number("from", from, limits::SWEEP);
                let to = fields.number("to", to, limits::SWEEP);
                if from <= to && self.count() == mistakes_before {
                    self.add(&place.field("to"), "`to` must be narrower than `from`");
                }
                Condition::Narrow { from, to }
            }
            Held { seconds } => {
                Condition::Held(self.check_interval(&place.field("seconds"), seconds))
            }
            Emerged { seconds } => {
                Condition::Emerged(self.check_duration(&place.field("seconds"), seconds))
            }
            Unhurt { seconds } => {
                Condition::Unhurt(self.check_interval(&place.field("seconds"), seconds))
            }
            Flanked { degrees } => {
                Condition::Flanked(fields.number("degrees", degrees, 0.0..=180.0))
            }
            Seen => Condition::SeenBy(1),
            SeenBy { eyes } => {
                Condition::SeenBy(fields.whole("eyes", eyes, 1.0..=limits::MAX_TURRETS as f64))
            }
            Doubled => Condition::Doubled,
            Uses { weapon } => Condition::Uses(weapon),
            Newest => Condition::Newest,
            Fresh => Condition::Fresh,
            Lit { below } => Condition::LitBelow(fields.number("below", below, limits::FRACTION)),
            InMirror => Condition::InMirror,
            InDark => Condition::InDark,
            Marked => Condition::Marked,
            Burning => Condition::Burning,
            Slowed => Condition::Slowed,
            Stunned => Condition::Stunned,
            Shielded => Condition::Shielded,
            InRiver => Condition::InRiver,
            Flying => Condition::Flying,
            Boss => Condition::Boss,
            Kind { ref name } => Condition::Kind(name.as_str().into()),
            Below { health } => Condition::Below(fields.share("health", health)),
            NearTurret { within } => Condition::NearTurret(fields.within(within)),
            Counted { ref name, at_least } => {
                Condition::Counted(name.as_str().into(), fields.amount("at_least", at_least))
            }
        }
    }

    pub(super) fn check_trigger(&mut self, place: &Place, written: format::Trigger) -> Trigger {
        use format::Trigger::*;
        match written {
            Hit => Trigger::Hit,
            Kill => Trigger::Kill,
            Death => Trigger::Death,
            DeathNearby { within } => {
                Trigger::DeathNearby(Fields { findings: self, place }.within(within))
            }
            Enters => Trigger::Enters,
            LeavesDark => Trigger::LeavesDark,
            Below { health } => {
                Trigger::Below(Fields { findings: self, place }.share("health", health))
            }
            Every { seconds } => {
                let seconds = self.check_number(
                    &place.field("seconds"),
                    seconds,
                    0.1..=*limits::SECONDS.end(),
                );
                Trigger::Every(Ticks::from_seconds(seconds))
            }
            WaveStart => Trigger::WaveStart,
            WaveEnd => Trigger::WaveEnd,
            Leak => Trigger::Leak,
        }
    }

    pub(super) fn check_recipients(
        &mut self,
        place: &Place,
        written: format::Recipients,
    ) -> Recipients {
        use format::Recipients::*;
        let mut fields = Fields { findings: self, place };
        match written {
            Troops { within, count } => {
                let max = limits::MAX_RECIPIENTS as f64;
                let count = fields.whole("count", count.unwrap_or(max), 1.0..=max);
                Recipients::Troops { radius: fields.within(within), count }
            }
            Chain { count, within } => {
                let count = fields.whole("count", count, 1.0..=limits::MAX_CHAIN as f64);
                Recipients::Chain { radius: fields.within(within), count }
            }
            InSight => Recipients::InSight,
            OnSupply => Recipients::OnSupply,
            Itself => Recipients::Itself,
            Turrets { within } => Recipients::Turrets(fields.within(within)),
        }
    }

    pub(super) fn check_per(&mut self, place: &Place, written: &format::Per) -> Per {
        use format::Per::*;
        match *written {
            Counter { ref name } => Per::Counter(name.as_str().into()),
            OtherEye => Per::OtherEye,
            Bounce => Per::Bounce,
            Turret { within } => Per::Turret(Fields { findings: self, place }.within(within)),
            Wave => Per::Wave,
            Health => Per::Health,
            UnaimedWave => Per::UnaimedWave,
            Turn => Per::Turn,
            Pierced => Per::Pierced,
            Feeder => Per::Feeder,
            Link => Per::Link,
        }
    }

    pub(super) fn check_action(&mut self, place: &Place, written: &format::Action) -> Action {
        use format::Action::*;
        let mut fields = Fields { findings: self, place };
        match *written {
            Damage { amount, share } => {
                let action = Action::Damage {
                    amount: amount
                        .filter(|&amount| amount != 0.0 || share.is_none())
                        .map_or(0, |amount| fields.amount("amount", amount)),
                    share: share.map_or(0.0, |share| fields.share("share", share)),
                };
                if amount.is_none() && share.is_none() {
                    self.add(place, "`Damage` needs an `amount`, or a `share` of full health");
                }
                action
            }
            Burn { damage, lasts, stacks } => Action::Burn {
                damage: fields.amount("damage", damage),
                // A burn deals its damage once a second, so a shorter one would do nothing.
                duration: Ticks::from_seconds(fields.number(
                    "lasts",
                    lasts,
                    1.0..=*limits::EFFECT_SECONDS.end(),
                )),
                stacks: fields.amount("stacks", stacks.unwrap_or(1.0)),
            },
            Slow { pace, lasts } => Action::Slow(level::Slow {
                speed_multiplier: fields.number("pace", pace, 0.001..=0.999),
                duration: fields.duration(lasts),
            }),
            Stun { lasts, immunity } => Action::Stun {
                duration: fields.duration(lasts),
                immunity: fields.immunity(immunity),
            },
            Push { distance, immunity } => Action::Push {
                distance: fields.number("distance", distance, limits::PUSH_DISTANCE),
                immunity: fields.immunity(immunity),
            },
            Mark { lasts } => Action::Mark(fields.duration(lasts)),
            Heal { amount } => Action::Heal(fields.amount("amount", amount)),
            Shield { amount, up_to } => {
                let amount = fields.amount("amount", amount);
                let bounds = amount.into()..=*limits::AMOUNT.end();
                Action::Shield {
                    amount,
                    up_to: up_to.map_or(amount, |most| fields.whole("up_to", most, bounds)),
                }
            }
            Apply { change: stat, add, times, lasts } => Action::Apply {
                stat,
                duration: fields.duration(lasts),
                change: self.check_change(place, add, times),
            },
            Spawn { ref troop, count } => {
                let count =
                    fields.whole("count", count.unwrap_or(1.0), 1.0..=limits::MAX_TROOPS as f64);
                Action::Spawn(Brood { troop: troop.clone(), count })
            }
            Become { ref troop } => Action::Become(troop.as_str().into()),
            Pay { credits } => Action::Pay(fields.signed("credits", credits)),
            Light { range, lasts } => Action::Light {
                range: fields.number("range", range, limits::LENGTH),
                duration: fields.duration(lasts),
            },
            Break { within } => Action::Break(fields.within(within)),
            Count { ref name, add } => {
                let add = fields.signed("add", add.unwrap_or(1.0));
                self.check_text(&place.field("name"), name);
                Action::Count { name: name.as_str().into(), add }
            }
            Reset { ref name } => Action::Reset(name.as_str().into()),
        }
    }
}
