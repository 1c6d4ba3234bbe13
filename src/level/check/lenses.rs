//! Checks a kind of lens.

use std::sync::Arc;

use super::kinds::Parent;
use crate::level::{
    Effects, LensEffect, LensKind, Rgb, format, limits,
    text::{Findings, Place},
};

/// The colour of a new kind of lens that gives none.
const DEFAULT_LENS_COLOR: Rgb = Rgb([0xE8, 0xED, 0xF7]);

impl Findings {
    /// Validates the kind of lens that is written at `place`. Fields that it leaves out come from
    /// `parent`.
    pub(super) fn check_lens_kind(
        &mut self,
        place: &Place,
        name: &str,
        written: &format::LensKind,
        parent: Parent<Arc<LensKind>>,
    ) -> Arc<LensKind> {
        let base = match parent {
            Parent::Kind(kind) => Arc::unwrap_or_clone(kind),
            Parent::Defaults | Parent::Invalid => LensKind {
                name: String::new(),
                title: String::new(),
                description: String::new(),
                color: DEFAULT_LENS_COLOR,
                cost: 50,
                optics: Vec::new(),
                effects: Effects::default(),
            },
        };
        let at = |field| place.field(field);
        let optics = LensEffect::read_all(self, place, written, &base.optics);
        let effects = match &written.effects {
            Some(effects) => self.check_bought_effects(place, effects),
            None => base.effects.clone(),
        };

        let is_same = base.name == name || (&optics, &effects) == (&base.optics, &base.effects);
        Arc::new(LensKind {
            name: name.to_owned(),
            title: self.check_title(place, name, written.title.as_ref(), (&base.name, base.title)),
            description: self.check_description(
                place,
                written.description.as_ref(),
                base.description,
                is_same,
            ),
            color: written
                .color
                .as_ref()
                .map_or(base.color, |text| self.check_color(&at("color"), text)),
            cost: self.check_whole_or(&at("cost"), written.cost, limits::AMOUNT, base.cost),
            optics,
            effects,
        })
    }
}
