//! Orders: the only way in which a player changes a battle.

mod ledger;
pub mod refit;
mod refusal;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::{ledger::SPACING, refusal::Refusal};
use super::{
    Now, Phase, Stage, Standing, drone,
    gait::sneak::SneakRoutes,
    history::{self, History},
    roster::{Party, Roster},
    standing::BarricadeId,
    target::Target,
    turn::Heading,
    turret::{self, Dark, Turret, TurretId},
    wave,
};
use crate::{
    geometry::Segment,
    level::{Formation, Gate, Group, Priority, Ticks, format::right_angle, limits},
};

/// How long a turret is dark after it is built or aimed during a wave.
pub const WAKING: Ticks = Ticks::from_seconds(2.0);
pub const REAIMING: Ticks = Ticks::from_seconds(1.5);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Order {
    Start,
    Undo,
    Build {
        kind: String,
        at: Vec2,
        #[serde(default = "right_angle")]
        facing: f32,
        #[serde(default = "right_angle")]
        sweep: f32,
    },
    Aim {
        turret: TurretId,
        facing: f32,
        sweep: f32,
    },
    Priority {
        turret: TurretId,
        priority: Priority,
    },
    Upgrade {
        turret: TurretId,
        upgrade: String,
    },
    Sell {
        turret: TurretId,
    },
    /// Its middle, and the direction that it runs in.
    Barricade {
        at: Vec2,
        angle: f32,
    },
    Dismantle {
        barricade: BarricadeId,
    },
    /// In a sandbox. Without a place, at a random point of the gate that its kind enters by.
    AddTroop {
        kind: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Vec2>,
    },
    AddDrone {
        turret: TurretId,
    },
}

/// Obeys `order` at once, which is the same as at the start of the next tick. A refused order
/// changes nothing.
pub fn give(world: &mut World, order: &Order) -> Result<(), Refusal> {
    let (stage, phase, now) =
        (world.resource::<Stage>().clone(), *world.resource::<Phase>(), *world.resource::<Now>());
    let before = world.resource::<Standing>().clone();
    let after = before.after(order, &stage.level, phase)?;
    match order {
        Order::Undo => return history::undo(world).ok_or(Refusal::NothingToUndo),
        Order::AddTroop { kind, at } => add_troop(world, &stage, kind, *at)?,
        _ => {}
    }
    let built = before.next_turret();
    world.insert_resource(after);
    world.resource_mut::<History>().note(order, before, now, phase);
    match *order {
        Order::Start => wave::start(world),
        _ if phase == Phase::Waiting => wave::regroup(world),
        Order::Build { .. } => refresh(world, built, Some(WAKING)),
        Order::Aim { turret, .. } => refresh(world, turret, Some(REAIMING)),
        Order::Priority { turret, .. }
        | Order::Upgrade { turret, .. }
        | Order::Sell { turret }
        | Order::AddDrone { turret } => {
            refresh(world, turret, None);
        }
        Order::Undo
        | Order::Barricade { .. }
        | Order::Dismantle { .. }
        | Order::AddTroop { .. } => {}
    }
    Ok(())
}

/// Brings a turret in line with the standing during a wave. One that `goes_dark` also swings to
/// its facing.
fn refresh(world: &mut World, id: TurretId, goes_dark: Option<Ticks>) {
    let level = &world.resource::<Stage>().level;
    let turret = world
        .resource::<Standing>()
        .turret(id)
        .and_then(|emplacement| Turret::new(level, emplacement));
    let next_tick = world.resource::<Now>().0 + Ticks(1);
    world.resource_mut::<SneakRoutes>().outdate();
    drone::muster(world, id, turret.as_ref());
    let entity = turret::find(world, id).unwrap_or_else(|| world.spawn_empty().id());
    let mut entity = world.entity_mut(entity);
    let Some(turret) = turret else { return entity.despawn() };
    // Its bands may have changed, so what it saw in them is forgotten until the next tick.
    entity.insert((turret, Target::default()));
    if let Some(time) = goes_dark {
        let until = entity.get::<Dark>().map_or(next_tick, |dark| dark.until).max(next_tick + time);
        entity.insert((Dark { until }, Heading::default()));
    }
}

/// The newcomer goes the way of its kind in this wave, or else of the wave's first group.
fn add_troop(
    world: &mut World,
    stage: &Stage,
    name: &str,
    at: Option<Vec2>,
) -> Result<(), Refusal> {
    let (level, size) = (&stage.level, stage.level.map.size);
    let troop = level.units.troop_named(name).ok_or_else(|| Refusal::NoSuchKind(name.into()))?;
    let mut roster = world.resource_mut::<Roster>();
    let model = roster
        .parties
        .iter()
        .find(|party| party.group.troop == troop)
        .or(roster.parties.first())
        .map(|party| &party.group);
    let edge = |name: &str, y| Gate {
        name: name.into(),
        line: Segment::new(Vec2::new(0.0, y), size.with_y(y)),
    };
    let (from, gates) = model.map_or_else(
        || (edge("top", size.y), vec![edge("bottom", 0.0)]),
        |model| (model.from.clone(), model.gates.clone()),
    );
    let spread = model.is_some_and(|model| model.spread);
    let from = at.map_or(from, |at| Gate { name: "here".into(), line: Segment::point(at) });
    let group = Group {
        troop,
        count: 1,
        from,
        gates,
        delay: Ticks(0),
        every: Ticks(0),
        formation: Formation::Scatter,
        pace: 1.0,
        spread,
        respawn: None,
    };
    let kind = level.troop_kind(&group);
    if stage.terrain.ground.intricacy(kind.radius) > limits::FLOOR_TILES as f32
        || stage.terrain.closed_stretch(&group, kind).is_some()
    {
        return Err(Refusal::NoWayOut);
    }
    // Those added before are the only parties of one that never come back.
    let gate = group.from.line;
    let is_twin = |party: &Party| {
        party.group.troop == troop
            && party.group.count == 1
            && party.group.respawn.is_none()
            && party.group.pace == 1.0
            && party.group.lines() == group.lines()
    };
    let twin = roster.parties.iter().position(is_twin).map(|index| index as u16);
    let party = twin.unwrap_or_else(|| roster.enlist(stage, group));
    roster.add(party, gate);
    Ok(())
}
