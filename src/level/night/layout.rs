//! Variations on a night's map.

use std::sync::Arc;

use bevy::math::Vec2;

use super::NightRules;
use crate::{
    geometry::{Area, Areas},
    level::{Gate, Level, Map, Material, Wave},
};

/// One variation on a night's map: walls that block some streets, and gates that lie elsewhere.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The polylines that are added to the level's walls.
    pub walls: Vec<Vec<Vec2>>,
    /// The gates that are moved, in their new places.
    pub gates: Vec<Gate>,
}

impl Level {
    /// Returns this level as a night that is played by `rules`.
    pub(crate) fn with_night_rules(self, rules: NightRules) -> Self {
        Self {
            waves: rules
                .waves
                .iter()
                .map(|wave| Wave { pay: wave.pay, ..Wave::default() })
                .collect(),
            possible_groups: rules.possible_groups(&self.units).into(),
            night: Some(Arc::new(rules)),
            ..self
        }
    }

    /// Returns this level as a night that is played by `rules`, changed as `layout` says, and with
    /// only these `terraces`.
    pub(crate) fn with_layout(
        &self,
        mut rules: NightRules,
        layout: &Layout,
        terraces: Vec<Area>,
    ) -> Self {
        let mut level = self.clone();
        for moved in &layout.gates {
            Arc::make_mut(&mut level.gates).insert(moved.name.clone(), Some(moved.line));
            let used = rules.entrances.iter_mut().flat_map(|entrance| {
                entrance.routes.iter_mut().flatten().chain([&mut entrance.from])
            });
            used.filter(|gate| gate.name == moved.name).for_each(|gate| gate.line = moved.line);
        }
        let map = &self.map;
        if !layout.walls.is_empty() || terraces.len() < map.terraces.iter().count() {
            let mut lines = map.lines.clone();
            lines[Material::Wall as usize].extend_from_slice(&layout.walls);
            level.map = Arc::new(Map {
                lines,
                timed_walls: map.timed_walls.clone(),
                rocks: map.rocks.clone(),
                rivers: map.rivers.clone(),
                terraces: Areas::new(terraces.into_iter().map(|area| (area, ())).collect()),
                terrain_cache: Default::default(),
                ..**map
            });
        }
        level.with_night_rules(rules)
    }
}
