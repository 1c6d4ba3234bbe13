//! Kinds of lens. A lens is bought for one turret, and changes how that turret sees and fires.

use super::{LensEffect, Loadout, Rgb, Surroundings};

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
    /// What the lens changes about the turret that it is fitted to.
    pub effects: Vec<LensEffect>,
}

impl LensKind {
    /// Adds each of this lens's effects to a turret's loadout.
    pub fn apply(&self, loadout: &mut Loadout) {
        self.effects.iter().for_each(|effect| effect.apply(loadout));
    }

    /// Returns whether fitting this lens would change anything that a turret with `loadout` does.
    pub fn is_useful_on(&self, loadout: &Loadout, surroundings: Surroundings) -> bool {
        let mut fitted = loadout.clone();
        self.apply(&mut fitted);
        self.effects.iter().any(|effect| effect.is_useful(loadout, &fitted, surroundings))
    }
}
