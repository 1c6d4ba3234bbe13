//! Checks a kind of troop.

use super::kinds::Parent;
use crate::level::{
    Eyes, Gait, Rgb, TroopKind, TroopShape, format, limits,
    text::{Findings, Place},
};

const TROOP_COLOR: Rgb = Rgb([0xFF, 0x5D, 0x8F]);

impl Findings {
    pub(super) fn troop(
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
            Parent::Defaults | Parent::Lost => TroopKind {
                name: String::new(),
                description: String::new(),
                shape: TroopShape::default(),
                color: TROOP_COLOR,
                health: 1,
                speed: 0.0,
                radius: 5.0,
                gait: Gait::default(),
                lives: 1,
                eyes: None,
                cover: false,
                taunt: false,
            },
        };
        TroopKind {
            name: name.to_owned(),
            description: written
                .description
                .as_ref()
                .map_or(base.description, |text| self.text(&place.field("description"), text)),
            shape: written.shape.unwrap_or(base.shape),
            color: written
                .color
                .as_ref()
                .map_or(base.color, |text| self.color(&place.field("color"), text)),
            health: written.health.map_or(base.health, |health| {
                self.whole(&place.field("health"), health, limits::POSITIVE_AMOUNT)
            }),
            speed: written.speed.map_or(base.speed, |speed| {
                self.number(&place.field("speed"), speed, limits::SPEED)
            }),
            radius: written.radius.map_or(base.radius, |radius| {
                self.number(&place.field("radius"), radius, limits::TROOP_RADIUS)
            }),
            gait: written.gait.unwrap_or(base.gait),
            lives: written.lives.map_or(base.lives, |lives| {
                self.whole(&place.field("lives"), lives, limits::AMOUNT)
            }),
            eyes: written
                .eyes
                .as_ref()
                .map_or(base.eyes, |eyes| self.eyes(&place.field("eyes"), eyes)),
            cover: written.cover.unwrap_or(base.cover),
            taunt: written.taunt.unwrap_or(base.taunt),
        }
    }

    fn eyes(&mut self, place: &Place, written: &format::Eyes) -> Option<Eyes> {
        let eyes = Eyes {
            cone: self.number(&place.field("cone"), written.cone, limits::CONE),
            range: self.number(&place.field("range"), written.range, limits::DISTANCE),
            every: self.interval(&place.field("every"), written.every),
            dark: self.time(&place.field("dark"), written.dark),
        };
        (eyes.range > 0.0).then_some(eyes)
    }
}
