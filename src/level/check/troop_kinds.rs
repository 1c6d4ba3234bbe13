//! Checks a kind of troop.

use super::kinds::Parent;
use crate::level::{
    Effects, Gait, Owner, Rgb, Trait, TroopKind, TroopShape, format, limits,
    text::{Findings, Place},
};

/// The colour of a new kind of troop that gives none.
const DEFAULT_TROOP_COLOR: Rgb = Rgb([0xFF, 0x5D, 0x8F]);

impl Findings {
    /// Validates the kind of troop that is written at `place`. Fields that it leaves out come from
    /// `parent`.
    pub(super) fn check_troop_kind(
        &mut self,
        place: &Place,
        name: &str,
        written: &format::TroopKind,
        parent: Parent<TroopKind>,
    ) -> TroopKind {
        for (field, is_given) in
            [("health", written.health.is_some()), ("speed", written.speed.is_some())]
        {
            if !is_given && matches!(parent, Parent::Defaults) {
                self.add_with_help(
                    place,
                    format!("the new troop kind \"{name}\" needs `{field}`"),
                    "give it one, or start from another kind with `like`",
                );
            }
        }
        let base = match parent {
            Parent::Kind(kind) => kind,
            Parent::Defaults | Parent::Invalid => TroopKind {
                name: String::new(),
                title: String::new(),

                description: String::new(),
                shape: TroopShape::default(),
                color: DEFAULT_TROOP_COLOR,
                health: 1,
                speed: 0.0,
                radius: 5.0,
                gait: Gait::default(),
                lives: 1,
                traits: Vec::new(),
                effects: Effects::default(),
            },
        };
        let at = |field| place.field(field);
        let mut kind = TroopKind {
            name: name.to_owned(),
            title: self.check_title(
                place,
                name,
                written.title.as_ref(),
                (&base.name, base.title.clone()),
            ),
            description: String::new(),
            shape: written.shape.unwrap_or(base.shape),
            color: written
                .color
                .as_ref()
                .map_or(base.color, |text| self.check_color(&at("color"), text)),
            health: self.check_whole_or(
                &at("health"),
                written.health,
                limits::POSITIVE_AMOUNT,
                base.health,
            ),
            speed: self.check_number_or(&at("speed"), written.speed, limits::SPEED, base.speed),
            radius: self.check_number_or(
                &at("radius"),
                written.radius,
                limits::TROOP_RADIUS,
                base.radius,
            ),
            gait: written.gait.unwrap_or(base.gait),
            lives: self.check_whole_or(&at("lives"), written.lives, limits::AMOUNT, base.lives),
            traits: Trait::read_all(self, place, written, &base.traits),
            effects: match &written.effects {
                Some(effects) => self.check_effects(place, effects, Owner::Troop),
                None => base.effects.clone(),
            },
        };
        self.check_effects_suit_troop(
            place,
            written.effects.as_deref().unwrap_or_default(),
            kind.gait,
        );
        if kind.gait != Gait::Fly && kind.drinking_time().0 > 0 {
            self.add_with_help(
                &at("drinks"),
                "only a flier can drink a supply beam",
                "write `gait: Fly`, or `drinks: 0`",
            );
        }
        let is_same = base.name == name || kind.plays_like(&base);
        kind.description =
            self.check_description(place, written.description.as_ref(), base.description, is_same);
        kind
    }
}
