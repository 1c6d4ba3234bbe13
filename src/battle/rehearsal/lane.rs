//! Lanes: the troops of a wave, sorted by their kind and the gates that they walk between.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    level::{Gate, TroopKindId},
    sim::{core::Scenario, report::Cause},
};

/// All the troops of one kind that take one route in a wave. It is drawn as one line.
#[derive(Clone, Debug)]
pub struct Lane {
    pub kind: TroopKindId,
    /// The gate at which the troops enter, or at which their parents do.
    pub gate: Gate,
    /// Whether the troops are split from others or summoned by them, and so start in mid-field.
    pub is_offspring: bool,
    /// How many troops enter at the gate. It is 0 for offspring.
    pub count: u64,
    /// The path of the one troop that stands for the lane. It is empty if no troop walks it.
    pub path: Vec<Vec2>,
    /// Other paths that show how wide the lane is: the outermost ones or, if it leaks, those of
    /// others that get through.
    pub side_paths: Vec<Vec<Vec2>>,
    pub end: LaneEnd,
}

/// What becomes of a lane's troops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LaneEnd {
    /// The wave has not been played. The path is the middle route, all the way to the exit.
    Unknown,
    /// They are all killed. The path is that of the one that gets furthest.
    Falls,
    /// Some reach the exit, but they are of a kind that costs no lives.
    Passes,
    /// Some reach the exit. The path is that of one of them.
    Leaks(LaneLeak),
}

/// How many troops of a lane get through, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LaneLeak {
    pub count: u64,
    /// How many lives they cost.
    pub lives: u64,
    /// The commonest reason that they get through.
    pub cause: Cause,
    /// A point of the lane's path at which that reason applies.
    pub position: Vec2,
    /// The mean fraction of their health that they have left.
    pub health_left: f32,
}

impl Lane {
    /// Returns the lanes of `wave`, with no paths yet, and the index of the lane of each group in
    /// the wave's `SpawnQueue`.
    pub(super) fn all(scenario: &Scenario, wave: usize) -> (Vec<Self>, Vec<usize>) {
        let (mut lanes, mut lane_of_group, mut indices) = (Vec::new(), Vec::new(), HashMap::new());
        for listed in scenario.waves.get(wave).into_iter().flat_map(|wave| &wave.groups) {
            let gates = Vec::from_iter(listed.gates.iter().map(|gate| &gate.name));
            for (generation, group) in listed.with_offspring(&scenario.units).enumerate() {
                let (kind, is_offspring) = (group.troop, generation > 0);
                let key = (kind, is_offspring, &listed.from.name, gates.clone());
                let index = *indices.entry(key).or_insert_with(|| {
                    let (gate, path, end) = (group.from, Vec::new(), LaneEnd::Unknown);
                    lanes.push(Self {
                        kind,
                        gate,
                        is_offspring,
                        count: 0,
                        path,
                        side_paths: Vec::new(),
                        end,
                    });
                    lanes.len() - 1
                });
                lanes[index].count += if is_offspring { 0 } else { u64::from(group.count) };
                lane_of_group.push(index);
            }
        }
        (lanes, lane_of_group)
    }

    /// Returns how many of the lane's troops get through and why, if any do at a cost in lives.
    pub fn leak(&self) -> Option<LaneLeak> {
        if let LaneEnd::Leaks(leak) = self.end { Some(leak) } else { None }
    }
}
