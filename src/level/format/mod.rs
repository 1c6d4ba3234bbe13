//! Level files and units.ron exactly as written, before any check.
//!
//! Whole numbers are read as `f64`. So `9.0` is accepted, and `-1` or `2.5` is reported together
//! with the file's other mistakes instead of stopping the parser.

mod examples;
mod readers;

use bevy::math::Vec2;
use serde::Deserialize;

pub use self::{
    examples::how_to_write,
    readers::{Named, whole},
};
use super::{Biome, Formation, Gait, Rock, TroopShape, TurretPlacement, TurretShape};

pub type Count = f64;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub format: Option<Count>,
    pub name: Option<String>,
    #[serde(default)]
    pub brief: String,
    pub size: Vec2,
    #[serde(default)]
    pub scenery: Biome,
    #[serde(default, deserialize_with = "whole")]
    pub seed: u64,
    pub lives: Option<Count>,
    #[serde(default)]
    pub credits: Count,
    #[serde(default)]
    pub shop: Vec<String>,
    #[serde(default)]
    pub barricades: Count,
    pub par: Option<Count>,
    #[serde(default)]
    pub sandbox: bool,
    #[serde(default)]
    pub workshop: bool,
    #[serde(default, deserialize_with = "readers::walls")]
    pub walls: Vec<Vec<Vec2>>,
    #[serde(default, deserialize_with = "readers::rocks")]
    pub rocks: Vec<Rock>,
    #[serde(default)]
    pub rock_fields: Vec<RockField>,
    #[serde(default)]
    pub rivers: Vec<River>,
    #[serde(default)]
    pub terraces: Vec<Terrace>,
    #[serde(default)]
    pub gates: Named<Vec<Vec2>>,
    #[serde(default, deserialize_with = "readers::turrets")]
    pub turrets: Vec<TurretPlacement>,
    #[serde(deserialize_with = "readers::waves")]
    pub waves: Vec<Wave>,
    #[serde(default)]
    pub turret_kinds: Named<TurretKind>,
    #[serde(default)]
    pub troop_kinds: Named<TroopKind>,
    pub barricade: Option<Barricade>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Units {
    pub format: Option<Count>,
    #[serde(default)]
    pub turret_kinds: Named<TurretKind>,
    #[serde(default)]
    pub troop_kinds: Named<TroopKind>,
    pub barricade: Option<Barricade>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RockField {
    pub area: Vec<Vec2>,
    pub count: Count,
    pub radius: Option<(f32, f32)>,
    pub gap: Option<f32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct River {
    pub area: Vec<Vec2>,
    pub pace: Option<f32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrace {
    pub area: Vec<Vec2>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    #[serde(default)]
    pub pay: Count,
    #[serde(default)]
    pub hint: String,
    #[serde(default)]
    pub groups: Vec<Group>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub troop: String,
    pub count: Option<Count>,
    pub from: Option<String>,
    #[serde(default)]
    pub via: Vec<String>,
    pub to: Option<String>,
    #[serde(default)]
    pub delay: f32,
    pub every: Option<f32>,
    #[serde(default)]
    pub formation: Formation,
    pub pace: Option<f32>,
    #[serde(default)]
    pub spread: bool,
    pub respawn: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurretKind {
    pub like: Option<String>,
    pub description: Option<String>,
    pub shape: Option<TurretShape>,
    pub color: Option<String>,
    pub cost: Option<Count>,
    pub cone: Option<f32>,
    pub pan: Option<f32>,
    pub track: Option<f32>,
    pub bands: Option<Vec<Band>>,
    pub drones: Option<Drones>,
    pub upgrades: Option<Vec<Upgrade>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub name: String,
    pub cost: Count,
    pub cone: Option<f32>,
    pub pan: Option<f32>,
    pub track: Option<f32>,
    pub bands: Option<Vec<Band>>,
    pub drones: Option<Drones>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub to: f32,
    pub act: Act,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Act {
    Blind,
    Watch { mark: f32 },
    Laser { damage: Count, reload: f32 },
    Pierce { damage: Count, reload: f32 },
    Scorch { damage: Count, reload: f32 },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Drones {
    pub count: Count,
    pub speed: f32,
    pub leash: f32,
    pub memory: f32,
    pub damage: Count,
    pub reload: f32,
    pub range: f32,
    pub shot_speed: f32,
}

impl Default for Drones {
    fn default() -> Self {
        Self {
            count: 3.0,
            speed: 120.0,
            leash: 320.0,
            memory: 4.0,
            damage: 6.0,
            reload: 0.8,
            range: 90.0,
            shot_speed: 360.0,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroopKind {
    pub like: Option<String>,
    pub description: Option<String>,
    pub shape: Option<TroopShape>,
    pub color: Option<String>,
    pub health: Option<Count>,
    pub speed: Option<f32>,
    pub radius: Option<f32>,
    pub gait: Option<Gait>,
    pub lives: Option<Count>,
    pub eyes: Option<Eyes>,
    pub cover: Option<bool>,
    pub taunt: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Eyes {
    pub cone: f32,
    pub range: f32,
    pub every: f32,
    pub dark: f32,
}

impl Default for Eyes {
    fn default() -> Self {
        Self { cone: 60.0, range: 200.0, every: 4.0, dark: 1.5 }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Barricade {
    pub cost: Option<Count>,
    pub length: Option<f32>,
}

pub fn right_angle() -> f32 {
    90.0
}
