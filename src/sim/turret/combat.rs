//! The [`Combat`] trait, which is all that the rules of a shot need from a battle, and its
//! implementation over the ECS world.

use bevy::{ecs::system::SystemParam, prelude::*};
use smallvec::SmallVec;

use super::{Supply, Target, Turret, VisibleTroop, Vision};
use crate::{
    geometry::Segment,
    level::{Map, TroopKind},
    sim::{
        core::{Battlefield, TickCount, TroopId, TurretId},
        troop::{ActiveEffects, Attacks, Blow, Body, IndexedTroop, Slows, Spotted, TroopIndex},
    },
    vision::{Bounces, Eye, Occluders},
};

/// The troops and turrets that a shot or an effect can interact with. The real battle implements
/// this with `BattleCombat`, and the solver with its simplified simulation, so the rules of shots
/// and effects are written once.
pub trait Combat {
    /// Returns what can stop or reflect a piercing beam.
    fn occluders(&self) -> Occluders<'_>;

    /// Returns each troop that `turret` sees through `eye`, by its best sightline.
    fn visible_troops(&self, turret: &Turret, eye: &Eye) -> Vec<VisibleTroop>;

    /// Returns the troops whose bodies touch `line`.
    fn troops_touching(&self, line: Segment) -> impl Iterator<Item = IndexedTroop>;

    /// Returns each way in which a turret or a light sees `troop`, of those that pass `is_wanted`.
    /// Those of one eye are together.
    fn sightings(
        &self,
        troop: IndexedTroop,
        is_wanted: impl Fn(&Sighting) -> bool + Copy,
    ) -> impl Iterator<Item = Sighting>;

    /// Returns the living troops that a blast at `centre` would reach, in no promised order.
    fn troops_in_blast(&self, centre: Vec2, radius: f32) -> Vec<IndexedTroop>;

    fn turrets(&self) -> impl Iterator<Item = &Turret>;

    /// Returns each straight piece of the supply beams that go into `relay`.
    fn supply_lines(&self, relay: TurretId) -> Vec<Segment>;

    fn map(&self) -> &Map;

    /// Returns what effects have done so far in the wave.
    fn effects(&self) -> &ActiveEffects;

    fn effects_mut(&mut self) -> &mut ActiveEffects;

    /// Returns how many living troops `troop` stands for, after every hit so far. That is 0 or 1 in
    /// a real battle, but the solver moves a squad of several troops as one.
    fn survivor_count(&self, troop: IndexedTroop) -> usize;

    /// Returns whether `troop` is still alive after every hit so far.
    fn survives(&self, troop: IndexedTroop) -> bool {
        self.survivor_count(troop) > 0
    }

    /// Returns the state of `troop`, after every hit so far.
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
    /// The share of its full health that the troop has left.
    pub health: f32,
    pub is_slowed: bool,
}

impl TroopStatus<'_> {
    /// Returns the health that the troop has left.
    pub fn health_points(&self) -> f32 {
        self.health * self.kind.health as f32
    }
}

/// One way in which one eye sees a troop.
#[derive(Clone, Copy)]
pub struct Sighting {
    /// The turret that sees the troop, or `None` for a flare or another light.
    pub turret: Option<TurretId>,
    /// Where the eye is.
    pub eye: Vec2,
    pub bounces: Bounces,
}

/// Component of anything besides a turret that counts as an eye, such as a flare.
#[derive(Component)]
pub struct Lamp(pub Eye);

/// The real battle's [`Combat`], as a system parameter.
#[derive(SystemParam)]
pub struct BattleCombat<'w, 's> {
    vision: Vision<'w, 's>,
    attacks: Attacks<'w, 's>,
    turrets: Query<'w, 's, (&'static Turret, &'static Target)>,
    lamps: Query<'w, 's, &'static Lamp>,
    supply: Res<'w, Supply>,
    troops: Query<'w, 's, (&'static Body, &'static Spotted, &'static Slows)>,
    now: Res<'w, TickCount>,
    troop_index: Res<'w, TroopIndex>,
    battlefield: Res<'w, Battlefield>,
}

impl Combat for BattleCombat<'_, '_> {
    fn occluders(&self) -> Occluders<'_> {
        self.vision.occluders()
    }

    fn visible_troops(&self, turret: &Turret, eye: &Eye) -> Vec<VisibleTroop> {
        // A relay has lines to troops that nothing sees, and must not fire at those.
        let is_known = |troop| {
            !turret.loadout.is_relay() || self.status(troop).spotted.is_seen_or_marked(*self.now)
        };
        self.vision.visible_troops(turret, eye, is_known)
    }

    fn troops_touching(&self, line: Segment) -> impl Iterator<Item = IndexedTroop> {
        self.troop_index.along(line, 0.0).filter(move |troop| {
            self.troops
                .get(troop.entity)
                .is_ok_and(|(body, ..)| line.distance(troop.position) <= body.radius)
        })
    }

    fn sightings(
        &self,
        troop: IndexedTroop,
        is_wanted: impl Fn(&Sighting) -> bool + Copy,
    ) -> impl Iterator<Item = Sighting> {
        let (occluders, point) = (self.occluders(), troop.position);
        let eyes = self.turrets.iter().filter_map(move |(turret, target)| {
            let eye = target.eye_if_seeing()?;
            // Most turrets have only the direct line, which can be judged before any wall is
            // tested.
            let direct =
                || Sighting { turret: Some(turret.id), eye: turret.position, bounces: default() };
            let may_see =
                turret.can_see_indirectly(occluders) || eye.contains(point) && is_wanted(&direct());
            (may_see && turret.loadout.has_sight()).then_some((turret, eye))
        });
        let by_turrets = eyes.flat_map(move |(turret, eye)| {
            let mut sightings = SmallVec::<[Sighting; 1]>::new();
            turret.sight(eye, self.vision.occluders_for(turret)).for_each_line(
                point,
                |sightline| {
                    let bounces = sightline.path.bounces;
                    sightings.push(Sighting {
                        turret: Some(turret.id),
                        eye: turret.position,
                        bounces,
                    });
                },
            );
            sightings
        });
        let by_lamps = self.lamps.iter().flat_map(move |Lamp(eye)| {
            let paths = occluders.view(eye).paths(point).into_iter();
            paths.map(|path| Sighting { turret: None, eye: eye.position, bounces: path.bounces })
        });
        by_turrets.chain(by_lamps).filter(is_wanted)
    }

    fn troops_in_blast(&self, centre: Vec2, radius: f32) -> Vec<IndexedTroop> {
        self.attacks.living_troops_in_blast(centre, radius)
    }

    fn turrets(&self) -> impl Iterator<Item = &Turret> {
        self.turrets.iter().map(|(turret, _)| turret)
    }

    fn supply_lines(&self, relay: TurretId) -> Vec<Segment> {
        self.supply.lines_into(relay)
    }

    fn map(&self) -> &Map {
        &self.battlefield.level.map
    }

    fn effects(&self) -> &ActiveEffects {
        &self.attacks.effects
    }

    fn effects_mut(&mut self) -> &mut ActiveEffects {
        &mut self.attacks.effects
    }

    fn survivor_count(&self, troop: IndexedTroop) -> usize {
        self.attacks.survives(troop.entity).into()
    }

    fn status(&self, troop: IndexedTroop) -> TroopStatus<'_> {
        let (kind, found) =
            (self.battlefield.troop_kind(troop.kind), self.troops.get(troop.entity).ok());
        TroopStatus {
            kind,
            facing: self.attacks.facing(troop.entity),
            spotted: found.map_or(default(), |(_, spotted, ..)| *spotted),
            health: self.attacks.health_left(troop.entity) as f32 / kind.health as f32,
            is_slowed: found.is_some_and(|(.., slows)| slows.speed_multiplier(*self.now) < 1.0),
        }
    }

    fn strike(&mut self, troop: IndexedTroop, blow: Blow, origin: Vec2) {
        self.attacks.strike(troop, blow, origin);
    }

    fn splash(&mut self, centre: Vec2, radius: f32, blow: Blow, spared: &[TroopId]) {
        self.attacks.splash(centre, radius, blow, spared);
    }
}
