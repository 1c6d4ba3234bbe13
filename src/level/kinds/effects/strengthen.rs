//! Makes a charm's effects stronger, when the player upgrades it. Only what helps the defence
//! grows, so a drawback stays as it was.

use bevy::math::ops;

use super::{Action, Change, Effects, GivenEffects, Modifier, Stat};
use crate::level::{Ticks, limits};

impl GivenEffects {
    /// Returns these effects with every benefit multiplied by `strength`, which is at least 1.
    pub fn strengthened(&self, strength: f32) -> Self {
        let mut stronger = self.clone();
        let Self { turrets, troops } = &mut stronger;
        for Effects { modifiers, auras, triggered } in [turrets, troops] {
            let auras = auras.iter_mut().map(|aura| &mut aura.modifier);
            modifiers.iter_mut().chain(auras).for_each(|modifier| modifier.strengthen(strength));
            for effect in triggered.iter_mut().filter(|effect| !effect.reaches_turrets()) {
                effect.actions.iter_mut().for_each(|action| action.strengthen(strength));
            }
        }
        stronger
    }
}

impl Modifier {
    /// Multiplies the modifier's bonus by `strength`, if it is one.
    fn strengthen(&mut self, strength: f32) {
        use Stat::*;

        let Change { add, times } = self.change;
        match self.stat {
            Damage | DamageTaken | Range | Cone | Turning | Splash | Forks | Eyes | Supply
            | Feeding
                if add >= 0.0 && times >= 1.0 =>
            {
                self.strength = strength;
            }
            // A larger share taken away could be more than all of it, so these are applied again.
            Reload | Speed if add <= 0.0 && times < 1.0 => {
                self.change.times = ops::powf(times, strength)
            }
            _ => {}
        }
    }
}

impl Action {
    /// Multiplies by `strength` the harm that the action does to a troop, or the good that it does
    /// the player.
    fn strengthen(&mut self, strength: f32) {
        let change = Change { add: 0.0, times: strength };
        let lengthen = |duration: &mut Ticks| *duration = change.apply_to_time(*duration);
        match self {
            Self::Damage { amount, share } => {
                (*amount, *share) = (change.apply_to_whole(*amount), *share * strength)
            }
            Self::Burn { damage, .. } => *damage = change.apply_to_whole(*damage),
            Self::Pay(credits) if *credits > 0 => {
                *credits = ((*credits as f32 * strength).round() as i64).min(limits::MAX_EARNINGS);
            }
            Self::Slow(slow) => lengthen(&mut slow.duration),
            Self::Stun { duration, .. } | Self::Mark(duration) | Self::Light { duration, .. } => {
                lengthen(duration)
            }
            _ => {}
        }
    }
}
