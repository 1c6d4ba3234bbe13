//! The [`Combat`] trait, which is all that the rules of a shot need from a battle, and its
//! implementation over the ECS world.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Target, Turret, VisibleTroop, Vision};
use crate::{
    geometry::Segment,
    level::TroopKind,
    sim::{
        core::{Battlefield, TroopId, TurretId},
        troop::{Attacks, Blow, Body, IndexedTroop, Spotted, TroopIndex},
    },
    vision::{Eye, Occluders},
};

/// The troops and turrets that a shot can interact with. The real battle implements this with
/// `BattleCombat`, and the solver with its simplified simulation, so the rules in `shot.rs` are
/// written once.
pub trait Combat {
    /// Returns what can stop or reflect a piercing beam.
    fn occluders(&self) -> Occluders<'_>;

    /// Returns each troop that `turret` sees through `eye`, by its best sightline.
    fn visible_troops(&self, turret: &Turret, eye: &Eye) -> Vec<VisibleTroop>;

    /// Returns the troops whose bodies touch `line`.
    fn troops_touching(&self, line: Segment) -> impl Iterator<Item = IndexedTroop>;

    /// Returns each place from which a turret other than `shooter` sees `troop`. Sight by a mirror
    /// comes from the mirror.
    fn other_sight_origins(
        &self,
        shooter: TurretId,
        troop: IndexedTroop,
    ) -> impl Iterator<Item = Vec2>;

    /// Returns how many living troops `troop` stands for, after every hit so far. That is 0 or 1 in
    /// a real battle, but the solver moves a squad of several troops as one.
    fn survivor_count(&self, troop: IndexedTroop) -> usize;

    /// Returns whether `troop` is still alive after every hit so far.
    fn survives(&self, troop: IndexedTroop) -> bool {
        self.survivor_count(troop) > 0
    }

    /// Returns the kind, facing and spotted state of `troop`.
    fn status(&self, troop: IndexedTroop) -> TroopStatus<'_>;

    /// Hits `troop` with a blow that arrives from `origin`.
    fn strike(&mut self, troop: IndexedTroop, blow: Blow, origin: Vec2);

    /// Hits the troops within `radius` of `centre`, except those in the sorted list `spared`.
    fn splash(&mut self, centre: Vec2, radius: f32, blow: Blow, spared: &[TroopId]);
}

/// What the rules of a shot need to know about one troop.
pub struct TroopStatus<'a> {
    pub kind: &'a TroopKind,
    /// A vector in the direction that the troop faces.
    pub facing: Vec2,
    /// When the troop was last seen, and how long it is marked for.
    pub spotted: Spotted,
}

/// The real battle's [`Combat`], as a system parameter.
#[derive(SystemParam)]
pub struct BattleCombat<'w, 's> {
    vision: Vision<'w, 's>,
    attacks: Attacks<'w, 's>,
    turrets: Query<'w, 's, (&'static Turret, &'static Target)>,
    troops: Query<'w, 's, (&'static Body, &'static Spotted)>,
    troop_index: Res<'w, TroopIndex>,
    battlefield: Res<'w, Battlefield>,
}

impl Combat for BattleCombat<'_, '_> {
    fn occluders(&self) -> Occluders<'_> {
        self.vision.occluders()
    }

    fn visible_troops(&self, turret: &Turret, eye: &Eye) -> Vec<VisibleTroop> {
        self.vision.visible_troops(turret, eye, |_| true)
    }

    fn troops_touching(&self, line: Segment) -> impl Iterator<Item = IndexedTroop> {
        self.troop_index.along(line, 0.0).filter(move |troop| {
            self.troops
                .get(troop.entity)
                .is_ok_and(|(body, _)| line.distance(troop.position) <= body.radius)
        })
    }

    fn other_sight_origins(
        &self,
        shooter: TurretId,
        troop: IndexedTroop,
    ) -> impl Iterator<Item = Vec2> {
        let others = self.turrets.iter().filter(move |(other, _)| other.id != shooter);
        let eyes = others.filter_map(|(other, target)| Some((other, target.eye_if_seeing()?)));
        eyes.flat_map(move |(other, eye)| {
            other
                .sightlines(eye, self.occluders(), troop.position)
                .map(|sightline| sightline.origin(other))
        })
    }

    fn survivor_count(&self, troop: IndexedTroop) -> usize {
        self.attacks.survives(troop.entity).into()
    }

    fn status(&self, troop: IndexedTroop) -> TroopStatus<'_> {
        TroopStatus {
            kind: self.battlefield.troop_kind(troop.kind),
            facing: self.attacks.facing(troop.entity),
            spotted: self.troops.get(troop.entity).map_or(default(), |(_, spotted)| *spotted),
        }
    }

    fn strike(&mut self, troop: IndexedTroop, blow: Blow, origin: Vec2) {
        self.attacks.strike(troop, blow, origin);
    }

    fn splash(&mut self, centre: Vec2, radius: f32, blow: Blow, spared: &[TroopId]) {
        self.attacks.splash(centre, radius, blow, spared);
    }
}
