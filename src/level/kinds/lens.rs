//! Kinds of lens. A lens is bought for one turret, and changes how that turret sees and fires.

use super::{Effects, LensEffect, Loadout, Rgb, Surroundings};

/// A kind of lens: its look, its price and its list of effects.
#[derive(Clone, Debug, PartialEq)]
pub struct LensKind {
    /// The name that files and orders use.
    pub name: String,
    /// The name that players see.
    pub title: String,
    pub description: String,
    pub color: Rgb,
    /// The price in credits.
    pub cost: u32,
    /// What the lens's own fields, such as `rear` and `periscope`, change about its turret.
    pub optics: Vec<LensEffect>,
    /// The effects that the lens gives to its turret.
    pub effects: Effects,
}

impl LensKind {
    /// Adds each of this lens's effects to a turret's loadout.
    pub fn apply(&self, loadout: &mut Loadout) {
        self.optics.iter().for_each(|effect| effect.apply(loadout));
        loadout.effects.extend(&self.effects);
    }

    /// Returns the lens's `effects`, with its `bonuses` among them.
    pub fn all_effects(&self) -> Effects {
        let mut effects = self.effects.clone();
        for optic in &self.optics {
            if let LensEffect::Bonuses(bonuses) = optic {
                effects.modifiers.extend_from_slice(bonuses);
            }
        }
        effects
    }

    /// Returns whether fitting this lens would change anything that a turret with `loadout` does.
    pub fn is_useful_on(&self, loadout: &Loadout, surroundings: Surroundings) -> bool {
        let mut fitted = loadout.clone();
        self.apply(&mut fitted);
        self.optics.iter().any(|effect| effect.is_useful(loadout, &fitted, surroundings))
            || self.effects.is_useful_on(&fitted, surroundings)
    }
}
