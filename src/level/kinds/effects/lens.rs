//! The effects that a lens can have on a turret.

use std::mem::discriminant;

use strum::AsRefStr;

use super::{
    Effects, Modifier,
    fact::{Fact, format_percent, format_seconds},
    reader::EffectReader,
};
use crate::level::{
    Attack, Loadout, Slow, Ticks, format, limits,
    text::{Findings, Place},
};

/// One thing that a lens does. Each variant is named after the field that writes it in a file.
#[derive(AsRefStr, Clone, Debug, PartialEq)]
#[strum(serialize_all = "snake_case")]
pub enum LensEffect {
    /// Multiplies the distance of every band.
    Range(f32),
    /// Multiplies the width of the cone.
    Cone(f32),
    /// Every troop that the turret sees stays marked for this long.
    Mark(Ticks),
    /// Every troop that the turret sees is slowed.
    Slow(Slow),
    /// The turret has a second cone, straight behind it, with this fraction of its range.
    Rear(f32),
    /// The turret's laser also hits `count` other troops, for a `fraction` of its damage.
    Fork { count: u32, fraction: f32 },
    /// Modifiers of damage, which join the turret's other effects.
    Bonuses(Vec<Modifier>),
    /// The turret is never dazzled, and does not go dark after it is aimed.
    Steady,
    /// The turret sees and shoots through hedges and smoke.
    Periscope,
    /// The turret's range starts again from zero at the first mirror.
    Silvered,
}

/// The features of a battle without which some lenses would do nothing.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    /// Whether there are mirrors for a silvered lens to use.
    pub has_mirrors: bool,
    /// Whether there is anything for a periscope to see through.
    pub has_hedges_or_smoke: bool,
}

impl LensEffect {
    /// Validates the fields of the lens that is written at `place`, and returns its effects. A
    /// field that is left out keeps its `inherited` effect.
    pub fn read_all(
        findings: &mut Findings,
        place: &Place,
        written: &format::LensKind,
        inherited: &[Self],
    ) -> Vec<Self> {
        let factor = |findings: &mut Findings, place: &Place, factor| {
            Some(findings.check_number(place, factor, limits::FACTOR))
                .filter(|&factor| factor != 1.0)
        };
        EffectReader::new(findings, place, inherited)
            .field("range", written.range, |findings, place, value| {
                factor(findings, place, value).map(Self::Range)
            })
            .field("cone", written.cone, |findings, place, value| {
                factor(findings, place, value).map(Self::Cone)
            })
            .field("mark", written.mark, |findings, place, seconds| {
                let duration = findings.check_duration(place, seconds);
                (duration > Ticks(0)).then_some(Self::Mark(duration))
            })
            .field("slow", written.slow, |findings, place, slow| {
                findings.check_slow(place, slow).map(Self::Slow)
            })
            .field("rear", written.rear, |findings, place, fraction| {
                let fraction = findings.check_number(place, fraction, limits::FRACTION);
                (fraction > 0.0).then_some(Self::Rear(fraction))
            })
            .field("fork", written.fork.as_ref(), |findings, place, fork| {
                let count = findings.check_whole(
                    &place.field("count"),
                    fork.count,
                    limits::up_to(limits::MAX_FORKS),
                );
                let fraction =
                    findings.check_number(&place.field("share"), fork.share, limits::FRACTION);
                (count > 0).then_some(Self::Fork { count, fraction })
            })
            .field("bonuses", written.bonuses.as_ref(), |findings, place, bonuses| {
                (!bonuses.is_empty()).then(|| Self::Bonuses(findings.check_bonuses(place, bonuses)))
            })
            .flag("steady", written.steady, Self::Steady)
            .flag("periscope", written.periscope, Self::Periscope)
            .flag("silvered", written.silvered, Self::Silvered)
            .finish()
    }

    /// Adds this effect to a turret's loadout, where it stacks with any other of its sort.
    pub fn apply(&self, loadout: &mut Loadout) {
        match *self {
            Self::Range(factor) => {
                loadout.bands.iter_mut().for_each(|band| band.outer_radius *= factor)
            }
            Self::Cone(factor) => {
                loadout.cone = (loadout.cone * factor).clamp(*limits::CONE.start() as f32, 360.0);
            }
            Self::Bonuses(ref bonuses) => loadout.effects.modifiers.extend_from_slice(bonuses),
            _ => match loadout
                .optics
                .iter_mut()
                .find(|other| discriminant(*other) == discriminant(self))
            {
                Some(existing) => existing.stack(self),
                None => loadout.optics.push(self.clone()),
            },
        }
    }

    /// Merges another effect of the same sort into this one.
    fn stack(&mut self, other: &Self) {
        match (self, other) {
            (Self::Mark(duration), Self::Mark(other)) => *duration = *other.max(duration),
            (Self::Slow(slow), Self::Slow(other))
                if other.speed_multiplier < slow.speed_multiplier =>
            {
                *slow = *other
            }
            (Self::Rear(fraction), Self::Rear(other)) => *fraction = other.max(*fraction),
            (Self::Fork { count, fraction }, Self::Fork { count: more, fraction: other }) => {
                (*count, *fraction) = (*count + more, other.max(*fraction));
            }

            _ => {}
        }
    }

    /// Returns whether this effect changes anything that a turret does, given the turret's loadout
    /// `before` and `after` the lens is fitted.
    pub fn is_useful(&self, before: &Loadout, after: &Loadout, surroundings: Surroundings) -> bool {
        let adds_something = before.effect_like(self) != after.effect_like(self);
        match self {
            Self::Range(_) => before.bands != after.bands,
            Self::Cone(_) => !before.bands.is_empty() && before.cone != after.cone,
            Self::Bonuses(bonuses) => {
                let effects = Effects { modifiers: bonuses.clone(), ..Effects::default() };
                before.is_armed() && effects.is_useful_on(after, surroundings)
            }
            _ if !adds_something => false,
            Self::Mark(duration) => {
                before.has_sight()
                    && before
                        .bands
                        .iter()
                        .any(|band| band.act.can_see() && band.act.mark_duration() < *duration)
            }
            Self::Slow(_) => before.has_sight(),
            Self::Rear(_) => before.has_sight() && after.cone < 360.0,
            Self::Fork { .. } => before.has_attack(Attack::Laser),

            Self::Steady => !before.bands.is_empty(),
            Self::Periscope => before.has_sightlines() && surroundings.has_hedges_or_smoke,
            Self::Silvered => before.has_sightlines() && surroundings.has_mirrors,
        }
    }

    /// Returns this effect's numbers, for the lens's card. Bonuses are described as sentences
    /// instead, from `LensKind::all_effects`.
    pub fn describe(&self) -> Option<Fact> {
        let (label, value) = match *self {
            Self::Range(factor) => ("Range", format_percent(factor)),
            Self::Cone(factor) => ("Cone", format_percent(factor)),
            Self::Mark(duration) => ("Marks for", format_seconds(duration)),
            Self::Slow(slow) => ("Slows to", format_percent(slow.speed_multiplier)),
            Self::Rear(fraction) => ("Range behind", format_percent(fraction)),
            Self::Fork { count, fraction } => {
                ("Also strikes", format!("{count}, for {}", format_percent(fraction)))
            }
            Self::Bonuses(_) | Self::Steady | Self::Periscope | Self::Silvered => return None,
        };
        Some((label.into(), value))
    }
}

/// These look up a turret's lens effects, after stacking.
impl Loadout {
    /// Returns the turret's effect of the same variant as `example`, if it has one.
    fn effect_like(&self, example: &LensEffect) -> Option<&LensEffect> {
        self.optics.iter().find(|effect| discriminant(*effect) == discriminant(example))
    }

    /// Returns whether the turret has exactly this effect, including any values in it.
    pub fn has_effect(&self, effect: LensEffect) -> bool {
        self.optics.contains(&effect)
    }

    /// Returns the fraction of the turret's range that its rear cone has, if it has a rear cone.
    pub fn rear_cone(&self) -> Option<f32> {
        self.optics.iter().find_map(|effect| match *effect {
            LensEffect::Rear(fraction) => Some(fraction),
            _ => None,
        })
    }

    /// Returns how many other troops the turret's laser forks to, and the fraction of its damage
    /// that they take, if it forks.
    pub fn fork(&self) -> Option<(u32, f32)> {
        self.optics.iter().find_map(|effect| match *effect {
            LensEffect::Fork { count, fraction } => Some((count, fraction)),
            _ => None,
        })
    }
}
