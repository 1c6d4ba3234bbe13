//! Tells the music how near the battle is to being lost, and whether a boss is on the field.

use bevy::prelude::*;

use crate::{
    game::audio::Mood,
    sim::{
        core::{Battlefield, Position},
        orders::BattleProgress,
        troop::{SpawnQueue, Troop, Waypoints},
    },
};

/// Troops start to raise the danger within this distance of their exit, as a fraction of the
/// field's shorter side.
const ALARM_RANGE: f32 = 0.5;
/// The danger level, from 0 to 1, when one life is left and no troop is near an exit.
const LAST_LIFE_DANGER: f32 = 0.7;

/// Sets the mood's `has_boss` and `danger`. Danger rises as lives are lost and as troops near their
/// exit, and is 0 in a level with no limit on lives.
pub(super) fn set_danger(
    mut mood: ResMut<Mood>,
    troops: Query<(&Troop, &Position, &Waypoints)>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    spawn_queue: Res<SpawnQueue>,
) {
    let level = &battlefield.level;
    let is_boss = |kind| battlefield.troop_kind(kind).is_boss();
    mood.has_boss = spawn_queue.groups.iter().any(|spawn_group| is_boss(spawn_group.group.troop))
        && troops.iter().any(|(troop, ..)| is_boss(troop.kind));
    let Some(lives) = battlefield.scenario.supplies(&progress.picks).lives else {
        mood.danger = 0.0;
        return;
    };
    let range = ALARM_RANGE * level.map.size.min_element();
    let nearest = troops
        .iter()
        .filter(|(troop, ..)| battlefield.troop_kind(troop.kind).lives > 0)
        .map(|(troop, at, waypoints)| {
            (&spawn_queue.groups[usize::from(troop.group)], at.0, waypoints)
        })
        // The remaining route is costly to measure, and is never shorter than the straight line, so
        // check that first.
        .fold(range, |nearest, (spawn_group, at, waypoints)| {
            if spawn_group.group.exit().offset_to(at).length() < nearest {
                nearest.min(waypoints.distance_left(spawn_group, at))
            } else {
                nearest
            }
        });
    let fraction_lost = progress.lives_lost.min(lives) as f32 / (lives.max(2) - 1) as f32;
    mood.danger = 1.0 - nearest / range * (1.0 - LAST_LIFE_DANGER * fraction_lost.min(1.0));
}
