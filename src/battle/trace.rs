//! One tick of a battle, as `simulate --trace` writes it.

use bevy::prelude::*;
use serde::Serialize;

use super::Battle;
use crate::sim::{
    Now, Stage, Standing, Step, Tick,
    dazzle::Dazzled,
    drone::{Drone, DroneId},
    fire::Hit,
    inquest,
    movement::Position,
    target::{Audience, Target},
    troop::{Health, Noticed, Troop, TroopId},
    turn::Heading,
    turret::{Dark, Turret, TurretId},
};

/// Every list is in the order of its ids; hits are in the order that they fell.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Frame {
    pub tick: u64,
    pub wave: usize,
    pub troops: Vec<TroopLine>,
    pub turrets: Vec<TurretLine>,
    pub drones: Vec<DroneLine>,
    pub hits: Vec<Hit>,
    pub dazzles: Vec<DazzleLine>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TroopLine {
    pub id: TroopId,
    pub kind: String,
    pub at: Vec2,
    pub health: u32,
    pub seen: bool,
    pub marked: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct TurretLine {
    pub id: TurretId,
    pub heading: f32,
    pub target: Option<TroopId>,
    pub dark: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct DroneLine {
    pub id: DroneId,
    pub at: Vec2,
    pub target: Option<TroopId>,
    pub turret: TurretId,
}

#[derive(Clone, Debug, Serialize)]
pub struct DazzleLine {
    pub troop: TroopId,
    pub turret: TurretId,
}

impl Battle {
    /// Runs one tick and describes it, unless the battle is over.
    pub(crate) fn step_traced(&mut self) -> Option<&Frame> {
        if !self.world.contains_resource::<Frame>() {
            self.world.init_resource::<Frame>();
            self.world.init_resource::<Audience>();
            self.world
                .resource_mut::<Schedules>()
                .add_systems(Tick, record.in_set(Step::Record).after(inquest::observe));
        }
        self.step().then(|| self.world.resource())
    }
}

fn record(
    troops: Query<(&Troop, &Position, &Health, &Noticed)>,
    turrets: Query<(&Turret, &Heading, &Target, &Dark)>,
    drones: Query<(&Drone, &Position)>,
    (mut hits, mut dazzles): (MessageReader<Hit>, MessageReader<Dazzled>),
    (stage, standing, now): (Res<Stage>, Res<Standing>, Res<Now>),
    mut frame: ResMut<Frame>,
) {
    let troops = troops.iter().map(|(troop, at, health, noticed)| TroopLine {
        id: troop.id,
        kind: stage.level.units.troop(troop.kind).name.clone(),
        at: at.0,
        health: health.0,
        seen: noticed.is_seen(*now),
        marked: noticed.is_marked(*now),
    });
    let turrets = turrets.iter().map(|(turret, heading, target, dark)| TurretLine {
        id: turret.id,
        heading: heading.degrees(turret),
        target: target.chosen.map(|chosen| chosen.troop.id),
        dark: dark.holds(*now),
    });
    let drones = drones.iter().map(|(drone, at)| DroneLine {
        id: drone.id,
        at: at.0,
        target: drone.quarry.map(|troop| troop.id),
        turret: drone.turret,
    });
    *frame = Frame {
        tick: standing.tally.ticks,
        wave: standing.wave + 1,
        troops: troops.collect(),
        turrets: turrets.collect(),
        drones: drones.collect(),
        hits: hits.read().copied().collect(),
        dazzles: dazzles
            .read()
            .map(|dazzle| DazzleLine { troop: dazzle.troop, turret: dazzle.turret })
            .collect(),
    };
    frame.troops.sort_unstable_by_key(|troop| troop.id);
    frame.turrets.sort_unstable_by_key(|turret| turret.id);
    frame.drones.sort_unstable_by_key(|drone| drone.id);
}
