//! The course of a battle: setting the field for a wave, and judging when it ends.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Covers, Standing, drone::Serials, gait::sneak::SneakRoutes, history::History, roster::Roster,
    target::LastMark, troop::Troop, turret,
};
use crate::level::{Level, Terrain, Ticks};

/// Where the battle is fought.
#[derive(Resource, Clone)]
pub struct Stage {
    pub level: Arc<Level>,
    pub seed: u64,
    /// The level's map with the barricades that stand now.
    pub terrain: Arc<Terrain>,
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Nothing moves until the next wave is started.
    Waiting,
    Running,
    Won,
    Lost,
}

/// The tick in hand, counted from 1 in each wave.
#[derive(Resource, Clone, Copy, Default, Deref)]
pub struct Now(pub Ticks);

/// On everything that is cleared away between waves, but for troops: even a marker costs 8 bytes each.
#[derive(Component, Default)]
pub struct OnField;

/// The battle took a turn.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turned {
    /// It was begun afresh, or wound back.
    Reset,
    Started,
    /// A wave ended, and another waits.
    Cleared,
    Won,
    Lost,
}

/// Sets up a battle in `world`, in place of any that was there.
pub fn begin(
    world: &mut World,
    level: Arc<Level>,
    seed: u64,
    standing: Standing,
    history: History,
) {
    world.insert_resource(Stage {
        terrain: level.map.terrain(&standing.barricade_lines()),
        level,
        seed,
    });
    world.insert_resource(standing);
    world.insert_resource(history);
    regroup(world);
    world.write_message(Turned::Reset);
}

/// Rebuilds the field from the [`Standing`] alone, which is what makes that a checkpoint.
pub(super) fn regroup(world: &mut World) {
    let on_field: Vec<Entity> =
        world.query_filtered::<Entity, Or<(With<OnField>, With<Troop>)>>().iter(world).collect();
    for entity in on_field {
        world.despawn(entity);
    }
    let standing = world.resource::<Standing>().clone();
    let mut stage = world.resource::<Stage>().clone();
    stage.terrain = stage.level.map.terrain(&standing.barricade_lines());
    let is_over = standing.wave >= stage.level.waves.len();
    world.insert_resource(if is_over { Phase::Won } else { Phase::Waiting });
    world.insert_resource(Roster::new(&stage, standing.wave));
    world.insert_resource(stage);
    world.insert_resource(Now::default());
    world.insert_resource(Covers::default());
    world.insert_resource(LastMark::default());
    world.insert_resource(Serials::default());
    world.insert_resource(SneakRoutes::default());
    for emplacement in &standing.turrets {
        turret::raise(world, emplacement);
    }
}

pub(super) fn start(world: &mut World) {
    regroup(world);
    world.insert_resource(Phase::Running);
    world.write_message(Turned::Started);
}

pub fn count_tick(mut now: ResMut<Now>, mut standing: ResMut<Standing>) {
    now.0 = now.0 + Ticks(1);
    standing.tally.ticks += 1;
}

pub(super) fn judge(world: &mut World, troops: &mut QueryState<(), With<Troop>>) {
    let level = &world.resource::<Stage>().level;
    let standing = world.resource::<Standing>();
    let turn = if standing.lives(level) == Some(0) {
        world.insert_resource(Phase::Lost);
        Turned::Lost
    } else if world.resource::<Roster>().waiting() == 0 && troops.iter(world).next().is_none() {
        let is_last = standing.wave + 1 >= level.waves.len();
        world.resource_mut::<Standing>().wave += 1;
        world.resource_mut::<History>().forget_undo();
        regroup(world);
        if is_last { Turned::Won } else { Turned::Cleared }
    } else {
        return;
    };
    world.write_message(turn);
}
