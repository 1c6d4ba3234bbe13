//! A level's file exactly as written.

use bevy::math::Vec2;
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    kinds::{Barricade, Flare, Kinds, LensKind, TroopKind, TurretKind, Units},
    night::Night,
    readers::{self, Count, Named},
    writers::{is_default, write_whole},
};
use crate::{
    geometry::Channel,
    level::{Biome, Formation, Material, Rock, TurretPlacement, limits, text::whole},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub format: Option<Count>,
    pub name: Option<String>,
    #[serde(default)]
    pub brief: String,
    #[serde(default)]
    pub act: String,
    #[serde(default)]
    pub epilogue: String,
    pub size: Vec2,
    #[serde(default)]
    pub scenery: Biome,
    #[serde(default)]
    pub palette: Palette,
    #[serde(default, deserialize_with = "whole")]
    pub seed: u64,
    pub lives: Option<Count>,
    #[serde(default)]
    pub credits: Count,
    #[serde(default)]
    pub shop: Vec<String>,
    #[serde(default)]
    pub barricades: Count,
    #[serde(default)]
    pub spare_mirrors: Count,
    #[serde(default)]
    pub flares: Count,
    #[serde(default)]
    pub lenses: Vec<String>,
    pub par: Option<Count>,
    #[serde(default)]
    pub sandbox: bool,
    #[serde(default)]
    pub autostart: bool,
    #[serde(default)]
    pub workshop: bool,
    #[serde(default)]
    pub lessons: Vec<Lesson>,
    #[serde(default, deserialize_with = "readers::walls")]
    pub walls: Vec<Vec<Vec2>>,
    #[serde(default, deserialize_with = "readers::mirrors")]
    pub mirrors: Vec<Vec<Vec2>>,
    #[serde(default, deserialize_with = "readers::glass")]
    pub glass: Vec<Vec<Vec2>>,
    #[serde(default, deserialize_with = "readers::hedges")]
    pub hedges: Vec<Vec<Vec2>>,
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
    /// It has either these or a `night`.
    #[serde(default, deserialize_with = "waves")]
    pub waves: Option<Vec<Wave>>,
    pub night: Option<Night>,
    /// The units.ron of each pack that the level was taken out of, the lowest layer first.
    #[serde(default)]
    pub pack_kinds: Vec<Units>,
    #[serde(default)]
    pub turret_kinds: Named<TurretKind>,
    #[serde(default)]
    pub troop_kinds: Named<TroopKind>,
    #[serde(default)]
    pub lens_kinds: Named<LensKind>,
    pub barricade: Option<Barricade>,
    pub mirror: Option<Barricade>,
    pub flare: Option<Flare>,
}

impl Level {
    pub fn waves(&self) -> &[Wave] {
        self.waves.as_deref().unwrap_or_default()
    }

    pub fn lines(&self, material: Material) -> &[Vec<Vec2>] {
        match material {
            Material::Wall => &self.walls,
            Material::Mirror => &self.mirrors,
            Material::Glass => &self.glass,
            Material::Hedge => &self.hedges,
        }
    }

    pub fn kinds(&self) -> Kinds<'_> {
        Kinds {
            turrets: &self.turret_kinds,
            troops: &self.troop_kinds,
            lenses: &self.lens_kinds,
            barricade: self.barricade.as_ref(),
            mirror: self.mirror.as_ref(),
            flare: self.flare.as_ref(),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RockField {
    pub area: Vec<Vec2>,
    pub count: Count,
    pub radius: Option<(f32, f32)>,
    pub gap: Option<f32>,
}

impl RockField {
    pub const RADIUS: (f32, f32) = (5.0, 25.0);
    pub const GAP: f32 = 20.0;
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct River {
    /// It has either this or a `line`.
    pub area: Option<Vec<Vec2>>,
    pub line: Option<Vec<Vec2>>,
    pub width: Option<f32>,
    pub pace: Option<f32>,
}

impl River {
    pub const WIDTH: f32 = 50.0;
    pub const PACE: f32 = 0.3;

    /// Its corners, or the points of its line.
    pub fn points(&self) -> &[Vec2] {
        self.area.as_deref().or(self.line.as_deref()).unwrap_or_default()
    }

    /// None unless it is a line.
    pub fn channel(&self) -> Option<Channel> {
        let line = self.line.as_deref().filter(|_| self.area.is_none())?;
        Channel::new(line, self.width.unwrap_or(Self::WIDTH))
    }
}

/// One step of a study that opens in the workshop.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    #[serde(default)]
    pub text: String,
    /// The only one that stands, counted from 0.
    pub turret: Option<Count>,
    pub overlay: Option<Overlay>,
    pub probe: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Overlay {
    Sight,
    Sides,
    Rays,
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

fn waves<'de, D: Deserializer<'de>>(list: D) -> Result<Option<Vec<Wave>>, D::Error> {
    readers::at_most(list, "waves", limits::WAVES).map(Some)
}

/// A night's plan holds these too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub troop: String,
    #[serde(serialize_with = "write_whole")]
    pub count: Option<Count>,
    pub from: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Vec<String>,
    pub to: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: f32,
    pub every: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Formation,
    #[serde(skip_serializing_if = "is_default")]
    pub pace: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spread: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub respawn: Option<String>,
}

impl Group {
    pub const EVERY: f32 = 0.5;

    pub fn entrance(&self) -> &str {
        self.from.as_deref().unwrap_or("top")
    }

    pub fn exit(&self) -> &str {
        self.to.as_deref().unwrap_or("bottom")
    }
}

/// The gates that every level has.
pub const EDGES: [&str; 4] = ["top", "bottom", "left", "right"];

/// Colours, each written as in "#5CE1E6".
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub ground: Option<String>,
    pub foliage: Option<String>,
    pub stone: Option<String>,
    pub water: Option<String>,
    pub night: Option<String>,
}
