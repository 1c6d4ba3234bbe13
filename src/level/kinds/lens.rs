//! Lenses, which change how a turret sees. Each is a few general fields, so any two combine.

use super::{Attack, Loadout, Rgb, Slow};
use crate::level::{Ticks, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct LensKind {
    pub name: String,
    /// The name that players see.
    pub title: String,
    pub description: String,
    pub color: Rgb,
    pub cost: u32,
    /// These multiply every band's distance, and the cone.
    pub range: f32,
    pub cone: f32,
    pub optics: Optics,
}

/// The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Optics {
    /// All that it sees stays marked this long.
    pub mark: Ticks,
    /// On all that it sees.
    pub slow: Option<Slow>,
    /// The share of its range that a second cone has, straight behind.
    pub rear: f32,
    pub fork: Option<Fork>,
    /// They multiply each other.
    pub bonuses: Vec<Bonus>,
    /// It is never dazzled, nor dark after it is aimed.
    pub is_steady: bool,
    pub is_periscope: bool,
    pub is_silvered: bool,
}

/// A laser also strikes so many others, for a share of its damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fork {
    pub count: u32,
    pub share: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bonus {
    /// Multiplies damage, when the condition is met in full.
    pub times: f32,
    pub when: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// It is met by degrees, as sweep plus cone narrows from the one width to the other.
    Narrow { from: f32, to: f32 },
    /// Likewise, over this long on one target.
    Held(Ticks),
    /// The troop came out of the dark no longer ago than this.
    Emerged(Ticks),
    /// Another turret sees the troop from at least so many degrees away.
    Flanked(f32),
}

impl Bonus {
    /// What it multiplies damage by, when a `share` of its condition is met.
    pub fn factor(self, share: f32) -> f32 {
        1.0 + (self.times - 1.0) * share.clamp(0.0, 1.0)
    }
}

/// What a level has that some lenses need, to be of any use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    pub has_mirrors: bool,
    pub has_hedges_or_smoke: bool,
}

impl LensKind {
    /// Ranges and cones multiply, forks add up, and of anything else the stronger counts.
    pub fn fold_into(&self, loadout: &mut Loadout) {
        loadout.bands.iter_mut().for_each(|band| band.to *= self.range);
        loadout.cone = (loadout.cone * self.cone).clamp(*limits::CONE.start() as f32, 360.0);
        let (sum, own) = (&mut loadout.optics, &self.optics);
        sum.mark = sum.mark.max(own.mark);
        sum.slow = sum.slow.into_iter().chain(own.slow).min_by(|a, b| a.pace.total_cmp(&b.pace));
        sum.rear = sum.rear.max(own.rear);
        sum.fork = (sum.fork.into_iter().chain(own.fork))
            .reduce(|a, b| Fork { count: a.count + b.count, share: a.share.max(b.share) });
        sum.bonuses.extend(&own.bonuses);
        sum.is_steady |= own.is_steady;
        sum.is_periscope |= own.is_periscope;
        sum.is_silvered |= own.is_silvered;
    }

    /// Whether it would change anything that a turret with `loadout` does.
    pub fn suits(&self, loadout: &Loadout, surroundings: Surroundings) -> bool {
        let mut fitted = loadout.clone();
        self.fold_into(&mut fitted);
        let (old, new) = (&loadout.optics, &fitted.optics);
        let marks_longer = |mark: Ticks| new.mark > mark.max(old.mark);
        let sees_otherwise = [
            loadout.bands.iter().any(|band| band.act.sees() && marks_longer(band.act.mark())),
            new.slow != old.slow,
            new.rear != old.rear && fitted.cone < 360.0,
            new.is_periscope != old.is_periscope && surroundings.has_hedges_or_smoke,
            new.is_silvered != old.is_silvered && surroundings.has_mirrors,
        ];
        let can_be_met = |bonus: &Bonus| match bonus.when {
            Condition::Narrow { from, .. } => fitted.cone < from,
            _ => true,
        };
        let fights_otherwise = self.optics.bonuses.iter().any(can_be_met)
            || new.fork != old.fork && loadout.has(Attack::Laser);
        let is_reshaped = (&fitted.bands, fitted.cone) != (&loadout.bands, loadout.cone);
        loadout.has_sight() && sees_otherwise.contains(&true)
            || loadout.is_armed() && fights_otherwise
            || !loadout.bands.is_empty() && (is_reshaped || new.is_steady != old.is_steady)
    }
}
