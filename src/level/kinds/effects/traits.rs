//! The traits that a kind of troop can have.

use bevy::math::Vec2;
use strum::AsRefStr;

use super::{
    Ailment,
    fact::{Fact, elide, format_change, format_seconds, format_whole},
    reader::EffectReader,
};
use crate::{
    geometry::angle,
    level::{
        Ticks, format, limits,
        text::{Findings, Place, capitalised, format_thousands},
    },
    vision::Eye,
};

/// One special ability of a troop. Each variant is named after the field that writes it in a file.
///
/// A kind has at most one trait of each sort, in this order. The order matters where several
/// traits act on the same hit.
#[derive(AsRefStr, Clone, Debug, PartialEq)]
#[strum(serialize_all = "snake_case")]
pub enum Trait {
    /// Beams do nothing if they come from within an arc this many degrees wide, in front of the
    /// troop.
    Shield(f32),
    /// This much damage is taken off each hit, though at least 1 gets through.
    Armour(u32),
    /// The troop's speed is multiplied by this while it is seen.
    Shy(f32),
    /// The troop dazzles the turrets that it sees.
    Eyes(Eyes),
    /// The troop leaves a cloud that blocks sight where it dies.
    Smoke { radius: f32, duration: Ticks },
    /// The troop heals the others near it, while it is unseen.
    Heals(Heals),
    /// The troop splits into others when it dies.
    Splits(Brood),
    /// The troop calls in others as it walks.
    Summons(Summons),
    /// The troop flies to the nearest supply beam and drinks it, for this long in all.
    Drinks(Ticks),
    /// These do nothing to the troop.
    Immune(Vec<Ailment>),
    /// The troop's body blocks sight.
    Cover,
    /// A turret that can hit the troop targets nothing else.
    Taunt,
    /// The troop's title and health are shown over the field.
    Boss,
    /// The troop's leak costs fewer lives the less health it has left. No field writes this trait:
    /// a night gives it to its bosses.
    LeakCostFollowsHealth,
}

/// The sight of a troop that dazzles turrets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eyes {
    /// The whole width of the troop's cone, in degrees.
    pub cone: f32,
    /// How far the troop sees, in field units.
    pub range: f32,
    /// The wait between one dazzle and the next.
    pub interval: Ticks,
    /// How long a dazzled turret stays dark.
    pub dazzle_duration: Ticks,
}

/// A healing trait: gives `amount` of health to each other troop within `radius`, once per
/// `interval` ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heals {
    /// How far the healing reaches, in field units.
    pub radius: f32,
    /// The health that each troop regains each time.
    pub amount: u32,
    /// The time between one healing and the next.
    pub interval: Ticks,
}

/// Troops that enter the field at another troop's position, when it splits or summons.
#[derive(Clone, Debug, PartialEq)]
pub struct Brood {
    /// The name of their kind. It is not an id, because a level's own kinds change the ids.
    pub troop: String,
    /// How many enter. It is at least 1.
    pub count: u32,
}

/// A summoning trait: calls in `brood` once per `interval` ticks, at most `max_times` times.
#[derive(Clone, Debug, PartialEq)]
pub struct Summons {
    /// The troops that each summoning brings.
    pub brood: Brood,
    /// The time between one summoning and the next.
    pub interval: Ticks,
    /// The most summonings that one troop makes.
    pub max_times: u32,
}

impl Trait {
    /// Validates the fields of the troop kind that is written at `place`, and returns its traits. A
    /// field that is left out keeps its `inherited` trait.
    pub fn read_all(
        findings: &mut Findings,
        place: &Place,
        written: &format::TroopKind,
        inherited: &[Self],
    ) -> Vec<Self> {
        EffectReader::new(findings, place, inherited)
            .field("shield", written.shield, |findings, place, arc| {
                let arc = findings.check_number(place, arc, limits::SWEEP);
                (arc > 0.0).then_some(Self::Shield(arc))
            })
            .field("armour", written.armour, |findings, place, armour| {
                let armour = findings.check_whole(place, armour, limits::AMOUNT);
                (armour > 0).then_some(Self::Armour(armour))
            })
            .field("shy", written.shy, |findings, place, factor| {
                let factor = findings.check_number(place, factor, limits::PACE);
                (factor != 1.0).then_some(Self::Shy(factor))
            })
            .field("eyes", written.eyes.as_ref(), |findings, place, eyes| {
                let eyes = Eyes {
                    cone: findings.check_number(&place.field("cone"), eyes.cone, limits::CONE),
                    range: findings.check_number(
                        &place.field("range"),
                        eyes.range,
                        limits::DISTANCE,
                    ),
                    interval: findings.check_interval(&place.field("every"), eyes.every),
                    dazzle_duration: findings.check_duration(&place.field("dark"), eyes.dark),
                };
                (eyes.range > 0.0).then_some(Self::Eyes(eyes))
            })
            .field("smoke", written.smoke.as_ref(), |findings, place, smoke| {
                let radius = findings.check_number(
                    &place.field("radius"),
                    smoke.radius,
                    limits::SMOKE_RADIUS,
                );
                let duration = findings.check_interval(&place.field("lasts"), smoke.lasts);
                (radius > 0.0).then_some(Self::Smoke { radius, duration })
            })
            .field("heals", written.heals.as_ref(), |findings, place, heals| {
                let heals = Heals {
                    radius: findings.check_number(
                        &place.field("radius"),
                        heals.radius,
                        limits::DISTANCE,
                    ),
                    amount: findings.check_whole(
                        &place.field("amount"),
                        heals.amount,
                        limits::AMOUNT,
                    ),
                    interval: findings.check_interval(&place.field("every"), heals.every),
                };
                (heals.amount > 0 && heals.radius > 0.0).then_some(Self::Heals(heals))
            })
            .field("splits", written.splits.as_ref(), |findings, place, splits| {
                Brood::check(findings, place, &splits.troop, splits.count).map(Self::Splits)
            })
            .field("summons", written.summons.as_ref(), |findings, place, summons| {
                let brood = Brood::check(findings, place, &summons.troop, summons.count);
                let interval = findings.check_interval(&place.field("every"), summons.every);
                let max_times = findings.check_whole(
                    &place.field("times"),
                    summons.times,
                    limits::up_to(limits::MAX_TROOPS),
                );
                (max_times > 0).then_some(Self::Summons(Summons {
                    brood: brood?,
                    interval,
                    max_times,
                }))
            })
            .field("drinks", written.drinks, |findings, place, seconds| {
                let seconds = findings.check_number(place, seconds, limits::EFFECT_SECONDS);
                (seconds > 0.0).then(|| Self::Drinks(Ticks::from_seconds(seconds)))
            })
            .field("immune", written.immune.clone(), |_, _, ailments| {
                (!ailments.is_empty()).then_some(Self::Immune(ailments))
            })
            .flag("cover", written.cover, Self::Cover)
            .flag("taunt", written.taunt, Self::Taunt)
            .flag("boss", written.boss, Self::Boss)
            .finish()
    }

    /// Returns what this trait multiplies the troop's speed by.
    pub fn speed_multiplier(&self, is_seen: bool) -> f32 {
        match *self {
            Self::Shy(factor) if is_seen => factor,
            _ => 1.0,
        }
    }

    /// Returns the brood that this trait brings onto the field, and how many times it can.
    pub fn offspring(&self) -> Option<(&Brood, u32)> {
        match self {
            Self::Splits(brood) => Some((brood, 1)),
            Self::Summons(summons) => Some((&summons.brood, summons.max_times)),
            _ => None,
        }
    }

    /// Returns this trait's numbers, for the troop's card. `None` for a trait that has no numbers.
    pub fn describe(&self) -> Option<Fact> {
        let (label, value) = match self {
            Self::Shield(arc) => ("Shield", format!("{}° ahead", format_whole(*arc))),
            Self::Armour(armour) => ("Armour", format!("{armour} off each hit")),
            Self::Shy(factor) => ("Speed while seen", format_change(*factor)),
            Self::Eyes(Eyes { range, dazzle_duration, .. }) => (
                "Dazzles",
                format!(
                    "within {}, for {}",
                    format_whole(*range),
                    format_seconds(*dazzle_duration)
                ),
            ),
            Self::Smoke { duration, .. } => ("Smoke", format!("for {}", format_seconds(*duration))),
            Self::Heals(Heals { amount, interval, .. }) => {
                ("Heals, unseen", format!("{amount} every {}", format_seconds(*interval)))
            }
            Self::Splits(brood) => ("Splits into", brood.describe()),
            Self::Summons(Summons { brood, interval, .. }) => {
                ("Summons", format!("{} every {}", brood.describe(), format_seconds(*interval)))
            }
            Self::Drinks(duration) => {
                ("Drinks supply beams", format!("for {}", format_seconds(*duration)))
            }
            Self::Immune(ailments) => {
                let names = [
                    (Ailment::Burn, "burns"),
                    (Ailment::Slow, "slows"),
                    (Ailment::Stun, "stuns"),
                    (Ailment::Push, "pushes"),
                ];
                let listed = names.iter().filter(|(ailment, _)| ailments.contains(ailment));
                ("Immune to", Vec::from_iter(listed.map(|&(_, name)| name)).join(", "))
            }
            Self::Cover | Self::Taunt | Self::Boss | Self::LeakCostFollowsHealth => return None,
        };
        Some((label.into(), value))
    }
}

impl Eyes {
    /// Returns the eye of a troop at `position` that looks along the vector `facing`.
    pub fn eye(self, position: Vec2, facing: Vec2) -> Eye {
        Eye::new(position, angle::bearing(facing), self.cone, self.range)
    }
}

impl Brood {
    /// Validates a brood that is written at `place`. `None` if its count is 0.
    fn check(findings: &mut Findings, place: &Place, troop: &str, count: f64) -> Option<Self> {
        let count =
            findings.check_whole(&place.field("count"), count, limits::up_to(limits::MAX_TROOPS));
        (count > 0).then(|| Self { troop: troop.into(), count })
    }

    /// Returns the brood as text for a troop's card, such as "Mite ×6".
    fn describe(&self) -> String {
        format!("{} ×{}", elide(&capitalised(&self.troop), 12), format_thousands(self.count.into()))
    }
}
