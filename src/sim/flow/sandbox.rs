//! Adds extra troops to a wave in a sandbox level.

use bevy::prelude::*;

use crate::{
    geometry::Segment,
    level::{Gate, Group, limits},
    sim::{
        core::Battlefield,
        orders::Refusal,
        troop::{SpawnGroup, SpawnQueue},
    },
};

/// Maximum number of spawn groups. A troop stores its group's index as a `u16`.
const MAX_GROUPS: usize = 50_000;

/// Queues one troop of the kind `name`, to enter at `at` or else at its usual gate. It follows the
/// route of its kind in this wave, or else the route of the wave's first group.
pub(super) fn add_troop(
    world: &mut World,
    battlefield: &Battlefield,
    name: &str,
    at: Option<Vec2>,
) -> Result<(), Refusal> {
    let (units, size) = (&battlefield.scenario.units, battlefield.level.map.size);
    let troop = units.troop_named(name).ok_or_else(|| Refusal::NoSuchKind(name.into()))?;
    let mut spawn_queue = world.resource_mut::<SpawnQueue>();
    let template = spawn_queue
        .groups
        .iter()
        .find(|spawn_group| spawn_group.group.troop == troop)
        .or(spawn_queue.groups.first())
        .map(|spawn_group| &spawn_group.group);
    let edge_gate = |name: &str, y| Gate {
        name: name.into(),
        line: Segment::new(Vec2::new(0.0, y), size.with_y(y)),
    };
    let (from, gates) = template.map_or_else(
        || (edge_gate("top", size.y), vec![edge_gate("bottom", 0.0)]),
        |template| (template.from.clone(), template.gates.clone()),
    );
    let spread = template.is_some_and(|template| template.spread);
    let from = at.map_or(from, |at| Gate { name: "here".into(), line: Segment::point(at) });
    let group = Group { spread, ..Group::single(troop, from, gates) };
    let has_no_route = |group: Group| {
        let kind = units.troop(group.troop);
        battlefield.terrain.ground.estimated_tile_count(kind.radius) > limits::MAX_NAV_TILES as f32
            || battlefield.terrain.find_closed_leg(&group, kind).is_some()
    };
    if group.with_offspring(units).any(has_no_route) {
        return Err(Refusal::NoRoute);
    }
    // Reuse a matching group from an earlier call. Those are the only single-troop groups that
    // never respawn.
    let gate = group.from.line;
    let is_matching_group = |spawn_group: &SpawnGroup| {
        spawn_group.group.troop == troop
            && spawn_group.group.count == 1
            && spawn_group.group.respawn.is_none()
            && spawn_group.group.pace == 1.0
            && spawn_group.group.gate_lines() == group.gate_lines()
    };
    let existing_index =
        spawn_queue.groups.iter().position(is_matching_group).map(|index| index as u16);
    if existing_index.is_none() && spawn_queue.groups.len() >= MAX_GROUPS {
        return Err(Refusal::TooManyGroups(MAX_GROUPS));
    }
    let group_index = existing_index.unwrap_or_else(|| spawn_queue.add_group(battlefield, &group));
    spawn_queue.queue_at_gate(group_index, gate);
    Ok(())
}
