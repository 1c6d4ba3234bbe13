//! The contents of a level file, as parsed and before any check.

use bevy::math::Vec2;
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    kinds::{Barricade, Flare, Kinds, LensKind, TroopKind, TurretKind},
    layer::{Layer, ReplacedKinds},
    night::Night,
    readers::{self, Count, NamedEntries},
    writers::{is_default, write_whole},
};
use crate::{
    geometry::Channel,
    level::{
        Biome, Formation, Material, Rock, TurretPlacement, limits,
        text::{Error, Source, whole},
    },
};

/// A level file. docs/levels.md describes each field.
#[derive(Debug, PartialEq, Deserialize)]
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
    pub gates: NamedEntries<Vec<Vec2>>,
    #[serde(default, deserialize_with = "readers::turrets")]
    pub turrets: Vec<TurretPlacement>,
    /// The fixed waves. A level has either these or a `night`.
    #[serde(default, deserialize_with = "waves")]
    pub waves: Option<Vec<Wave>>,
    pub night: Option<Night>,
    /// The units.ron of each pack that the level was taken out of, with the lowest layer first.
    #[serde(default)]
    pub pack_kinds: Vec<Layer>,
    #[serde(default)]
    pub turret_kinds: NamedEntries<TurretKind>,
    #[serde(default)]
    pub troop_kinds: NamedEntries<TroopKind>,
    #[serde(default)]
    pub lens_kinds: NamedEntries<LensKind>,
    pub barricade: Option<Barricade>,
    pub mirror: Option<Barricade>,
    pub flare: Option<Flare>,
    /// The level's kinds that inherit nothing from a shared kind of the same name.
    #[serde(skip)]
    pub replaced: ReplacedKinds,
}

impl Level {
    pub fn parse(source: &Source) -> Result<Self, Error> {
        source.parse(|level: &Self| level.format)
    }

    /// Returns the fixed waves. A night has none.
    pub fn waves(&self) -> &[Wave] {
        self.waves.as_deref().unwrap_or_default()
    }

    /// Returns the polylines of `material`.
    pub fn lines(&self, material: Material) -> &[Vec<Vec2>] {
        match material {
            Material::Wall => &self.walls,
            Material::Mirror => &self.mirrors,
            Material::Glass => &self.glass,
            Material::Hedge => &self.hedges,
        }
    }

    /// Returns the fields in which the level changes or adds kinds.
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

/// An area to be filled with `count` random rocks.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RockField {
    pub area: Vec<Vec2>,
    pub count: Count,
    pub radius: Option<(f32, f32)>,
    pub gap: Option<f32>,
}

impl RockField {
    /// The default minimum and maximum radius of a rock.
    pub const DEFAULT_RADIUS: (f32, f32) = (5.0, 25.0);
    /// The default clear distance around each rock.
    pub const DEFAULT_GAP: f32 = 20.0;
}

/// An area of water that slows the troops that walk through it.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct River {
    /// The corners of the river. A river has either an `area` or a `line`.
    pub area: Option<Vec<Vec2>>,
    pub line: Option<Vec<Vec2>>,
    pub width: Option<f32>,
    pub pace: Option<f32>,
}

impl River {
    /// The default width of a river that is given as a `line`.
    pub const DEFAULT_WIDTH: f32 = 50.0;
    /// The default multiplier of speed in a river.
    pub const DEFAULT_PACE: f32 = 0.3;

    /// Returns the corners of the river's area, or the points of its line.
    pub fn points(&self) -> &[Vec2] {
        self.area.as_deref().or(self.line.as_deref()).unwrap_or_default()
    }

    /// Returns the curved channel along the river's `line`. None if the river is an `area`.
    pub fn channel(&self) -> Option<Channel> {
        let line = self.line.as_deref().filter(|_| self.area.is_none())?;
        Channel::new(line, self.width.unwrap_or(Self::DEFAULT_WIDTH))
    }
}

/// One step of a tutorial level that opens in the workshop.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    #[serde(default)]
    pub text: String,
    /// The index of the only turret to show, counting from 0. None shows them all.
    pub turret: Option<Count>,
    pub overlay: Option<Overlay>,
    /// Where to put the workshop's sight probe.
    pub probe: Option<Vec2>,
}

/// The workshop overlay that a lesson switches on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Overlay {
    Sight,
    Sides,
    Rays,
}

/// A raised area to build turrets on, which troops cannot cross.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrace {
    pub area: Vec<Vec2>,
}

/// A wave as written in a level.
#[derive(Debug, PartialEq, Deserialize)]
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
    readers::limited_list(list, "waves", limits::MAX_WAVES).map(Some)
}

/// A group of troops in a wave, as written in a level or in a night's plan.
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
    /// The default number of seconds between troops.
    pub const DEFAULT_INTERVAL: f32 = 0.5;

    /// Returns the name of the gate at which the group enters.
    pub fn entrance(&self) -> &str {
        self.from.as_deref().unwrap_or("top")
    }

    /// Returns the name of the gate at which the group leaves.
    pub fn exit(&self) -> &str {
        self.to.as_deref().unwrap_or("bottom")
    }
}

/// The names of the gates that every level has: the four edges of the field.
pub const EDGE_GATES: [&str; 4] = ["top", "bottom", "left", "right"];

/// The colours that a level overrides, each written as in "#5CE1E6".
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub ground: Option<String>,
    pub foliage: Option<String>,
    pub stone: Option<String>,
    pub water: Option<String>,
    pub night: Option<String>,
}
