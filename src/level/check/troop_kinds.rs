//! Checks a kind of troop.

use super::kinds::Parent;
use crate::level::{
    Brood, Eyes, Gait, Heals, Rgb, Smoke, Summons, TroopKind, TroopShape, format, limits,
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
                title: String::new(),
                since: 1,
                description: String::new(),
                shape: TroopShape::default(),
                color: TROOP_COLOR,
                health: 1,
                speed: 0.0,
                radius: 5.0,
                gait: Gait::default(),
                lives: 1,
                eyes: None,
                wanes: false,
                cover: false,
                taunt: false,
                shield: 0.0,
                armour: 0,
                smoke: None,
                shy: 1.0,
                splits: None,
                heals: None,
                summons: None,
                boss: false,
            },
        };
        let at = |field| place.field(field);
        let is_same = base.name == name || !written.changes_play();
        TroopKind {
            name: name.to_owned(),
            title: self.title(place, name, written.title.as_ref(), (&base.name, base.title)),
            since: self.since(place, written.since, base.since),
            description: self.description(
                place,
                written.description.as_ref(),
                base.description,
                is_same,
            ),
            shape: written.shape.unwrap_or(base.shape),
            color: written.color.as_ref().map_or(base.color, |text| self.color(&at("color"), text)),
            health: self.whole_or(
                &at("health"),
                written.health,
                limits::POSITIVE_AMOUNT,
                base.health,
            ),
            speed: self.number_or(&at("speed"), written.speed, limits::SPEED, base.speed),
            radius: self.number_or(
                &at("radius"),
                written.radius,
                limits::TROOP_RADIUS,
                base.radius,
            ),
            gait: written.gait.unwrap_or(base.gait),
            lives: self.whole_or(&at("lives"), written.lives, limits::AMOUNT, base.lives),
            eyes: written.eyes.as_ref().map_or(base.eyes, |eyes| self.eyes(&at("eyes"), eyes)),
            wanes: false,
            cover: written.cover.unwrap_or(base.cover),
            taunt: written.taunt.unwrap_or(base.taunt),
            shield: self.number_or(&at("shield"), written.shield, limits::SWEEP, base.shield),
            armour: self.whole_or(&at("armour"), written.armour, limits::AMOUNT, base.armour),
            smoke: (written.smoke.as_ref()).map_or(base.smoke, |it| self.smoke(&at("smoke"), it)),
            shy: self.number_or(&at("shy"), written.shy, limits::PACE, base.shy),
            splits: (written.splits.as_ref())
                .map_or(base.splits, |it| self.brood(&at("splits"), &it.troop, it.count)),
            heals: (written.heals.as_ref()).map_or(base.heals, |it| self.heals(&at("heals"), it)),
            summons: (written.summons.as_ref())
                .map_or(base.summons, |it| self.summons(&at("summons"), it)),
            boss: written.boss.unwrap_or(base.boss),
        }
    }

    fn smoke(&mut self, place: &Place, written: &format::Smoke) -> Option<Smoke> {
        let radius = self.number(&place.field("radius"), written.radius, limits::SMOKE_RADIUS);
        let lasts = self.interval(&place.field("lasts"), written.lasts);
        (radius > 0.0).then_some(Smoke { radius, lasts })
    }

    fn brood(&mut self, place: &Place, troop: &str, count: f64) -> Option<Brood> {
        let count = self.whole(&place.field("count"), count, limits::up_to(limits::TROOPS));
        (count > 0).then(|| Brood { troop: troop.into(), count })
    }

    fn summons(&mut self, place: &Place, written: &format::Summons) -> Option<Summons> {
        let brood = self.brood(place, &written.troop, written.count);
        let every = self.interval(&place.field("every"), written.every);
        let times = self.whole(&place.field("times"), written.times, limits::up_to(limits::TROOPS));
        brood.filter(|_| times > 0).map(|brood| Summons { brood, every, times })
    }

    fn heals(&mut self, place: &Place, written: &format::Heals) -> Option<Heals> {
        let heals = Heals {
            radius: self.number(&place.field("radius"), written.radius, limits::DISTANCE),
            amount: self.whole(&place.field("amount"), written.amount, limits::AMOUNT),
            every: self.interval(&place.field("every"), written.every),
        };
        (heals.amount > 0 && heals.radius > 0.0).then_some(heals)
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
