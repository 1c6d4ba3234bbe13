//! What lenses multiply a turret's damage by.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::components::{Remainder, Sighting, Target, Turret};
use crate::{
    geometry::angle,
    level::Condition,
    sim::{
        core::{Battlefield, TickCount},
        troop::{Covers, Spotted},
    },
    vision::Sight,
};

#[derive(SystemParam)]
pub struct Bonuses<'w, 's> {
    turrets: Query<'w, 's, (&'static Turret, &'static Target)>,
    troops: Query<'w, 's, &'static Spotted>,
    battlefield: Res<'w, Battlefield>,
    covers: Res<'w, Covers>,
    now: Res<'w, TickCount>,
}

impl Bonuses<'_, '_> {
    /// For a hit on `struck`.
    pub fn factor(&self, turret: &Turret, target: &Target, struck: Sighting) -> f32 {
        let share = |condition| match condition {
            Condition::Narrow { from, to } => turret.narrowness(from, to),
            Condition::Held(full) => self.now.since(target.held_since).seconds() / full.seconds(),
            Condition::Emerged(moment) => {
                let is_new = |spotted: &Spotted| {
                    spotted.emerged.0 > 0 && self.now.since(spotted.emerged) <= moment
                };
                self.troops.get(struck.troop.entity).is_ok_and(is_new).into()
            }
            Condition::Flanked(degrees) => self.is_flanked(turret, struck, degrees).into(),
        };
        turret.loadout.optics.bonuses.iter().map(|bonus| bonus.factor(share(bonus.when))).product()
    }

    /// Sight that comes by a mirror comes from the mirror.
    fn is_flanked(
        &self,
        turret: &Turret,
        Sighting { troop, view }: Sighting,
        degrees: f32,
    ) -> bool {
        let sight = Sight::new(&self.battlefield.terrain.scenery, &self.covers);
        let own = view.origin(turret) - troop.at;
        self.turrets.iter().filter(|(other, _)| other.id != turret.id).any(|(other, target)| {
            let eye = target.eye.filter(|_| target.chosen.is_some());
            let mut views = eye.iter().flat_map(|eye| other.views(eye, sight, troop.at));
            views.any(|it| angle::between(own, it.origin(other) - troop.at).abs() >= degrees - 1e-3)
        })
    }
}

impl Turret {
    /// From 0 when its sweep plus cone is the one width, to 1 at the other.
    pub fn narrowness(&self, from: f32, to: f32) -> f32 {
        (from - self.sweep - self.loadout.cone) / (from - to)
    }
}

impl Remainder {
    /// `damage` times `factor`, in whole points. The fraction is carried to the next hit.
    pub fn scale(&mut self, damage: u32, factor: f32) -> u32 {
        if factor == 1.0 {
            return damage;
        }
        let exact = f64::from(damage) * f64::from(factor) + self.0;
        self.0 = exact.fract();
        exact as u32
    }
}
