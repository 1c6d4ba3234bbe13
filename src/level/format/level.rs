//! The contents of a level file, as parsed and before any check.

use bevy::math::Vec2;
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    charms::CharmKind,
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
    /// The version of the file format. `None` means 1.
    pub format: Option<Count>,
    /// The name that players see. `None` uses the file's name.
    pub name: Option<String>,
    /// A one-line description for the player.
    #[serde(default)]
    pub brief: String,
    /// The heading of the part of the campaign that begins with this level. Empty if none does.
    #[serde(default)]
    pub act: String,
    /// The text of the ending that winning this level shows. Empty if it shows none.
    #[serde(default)]
    pub epilogue: String,
    /// The field's width and height, in field units.
    pub size: Vec2,
    /// The level's look and music. It changes no rule.
    #[serde(default)]
    pub scenery: Biome,
    /// The colours that replace those of `scenery`.
    #[serde(default)]
    pub palette: Palette,
    /// The random seed for the battle, the rock fields and the ground's texture.
    #[serde(default, deserialize_with = "whole")]
    pub seed: u64,
    /// The lives that the player starts with. `None` if the level cannot be lost.
    pub lives: Option<Count>,
    /// The credits that the player starts with.
    #[serde(default)]
    pub credits: Count,
    /// The names of the kinds of turret that the player may build.
    #[serde(default)]
    pub shop: Vec<String>,
    /// How many barricades the player may have standing at once.
    #[serde(default)]
    pub barricades: Count,
    /// How many mirrors the player may have placed at once.
    #[serde(default)]
    pub spare_mirrors: Count,
    /// How many flares the player gets for each wave.
    #[serde(default)]
    pub flares: Count,
    /// The names of the kinds of lens that are for sale.
    #[serde(default)]
    pub lenses: Vec<String>,
    /// The names of the charms that the player has from the start.
    #[serde(default)]
    pub charms: Vec<String>,
    /// The most credits that the player may spend and still earn the third medal.
    pub par: Option<Count>,
    /// How many times light can bounce between mirrors. `None` means once.
    pub bounces: Option<Count>,
    /// Whether walking troops take up room, and push each other apart.
    #[serde(default)]
    pub crowd: bool,
    /// Whether the player gets buttons that add troops and drones.
    #[serde(default)]
    pub sandbox: bool,
    /// Whether the first wave starts as soon as the level is opened in the window.
    #[serde(default)]
    pub autostart: bool,
    /// Whether the level opens in the workshop.
    #[serde(default)]
    pub workshop: bool,
    /// The tutorial steps that the workshop shows in turn.
    #[serde(default)]
    pub lessons: Vec<Lesson>,
    /// Polylines with no thickness that block walking, sight and shots.
    #[serde(default, deserialize_with = "readers::walls")]
    pub walls: Vec<Vec<Vec2>>,
    /// Polylines that block walking, and reflect sight and shots.
    #[serde(default, deserialize_with = "readers::mirrors")]
    pub mirrors: Vec<Vec<Vec2>>,
    /// Polylines that block walking but not sight.
    #[serde(default, deserialize_with = "readers::glass")]
    pub glass: Vec<Vec<Vec2>>,
    /// Polylines that block sight and shots but not walking.
    #[serde(default, deserialize_with = "readers::hedges")]
    pub hedges: Vec<Vec<Vec2>>,
    /// Walls, mirrors, glass and hedges that stand for only some of the waves.
    #[serde(default)]
    pub timed_walls: Vec<TimedWall>,
    /// The rocks that are placed one by one, not those of `rock_fields`.
    #[serde(default, deserialize_with = "readers::rocks")]
    pub rocks: Vec<Rock>,
    /// The areas to be filled with random rocks.
    #[serde(default)]
    pub rock_fields: Vec<RockField>,
    #[serde(default)]
    pub rivers: Vec<River>,
    /// The raised areas to build on. With none, the player may build on any free ground.
    #[serde(default)]
    pub terraces: Vec<Terrace>,
    /// The places where troops enter, pass or leave, by name. Each is one point, or the two ends of
    /// a line.
    #[serde(default)]
    pub gates: NamedEntries<Vec<Vec2>>,
    /// The turrets that stand on the field at the start. The first is the home turret.
    #[serde(default, deserialize_with = "readers::turrets")]
    pub turrets: Vec<TurretPlacement>,
    /// The fixed waves. A level has either these or a `night`.
    #[serde(default, deserialize_with = "waves")]
    pub waves: Option<Vec<Wave>>,
    /// Makes the level a night, which generates its waves. These tables override nights.ron.
    pub night: Option<Night>,
    /// The units.ron of each pack that the level was taken out of, with the lowest layer first.
    #[serde(default)]
    pub pack_kinds: Vec<Layer>,
    /// The kinds of turret that the level adds or changes, by name.
    #[serde(default)]
    pub turret_kinds: NamedEntries<TurretKind>,
    /// The kinds of troop that the level adds or changes, by name.
    #[serde(default)]
    pub troop_kinds: NamedEntries<TroopKind>,
    /// The kinds of lens that the level adds or changes, by name.
    #[serde(default)]
    pub lens_kinds: NamedEntries<LensKind>,
    /// The kinds of charm that the level adds or changes, by name.
    #[serde(default)]
    pub charm_kinds: NamedEntries<CharmKind>,
    /// Overrides the price or length of the walls that the player can place.
    pub barricade: Option<Barricade>,
    /// Overrides the price or length of the mirrors that the player can place.
    pub mirror: Option<Barricade>,
    /// Overrides the flare's range, duration or slowing.
    pub flare: Option<Flare>,
    /// The level's kinds that inherit nothing from a shared kind of the same name.
    #[serde(skip)]
    pub replaced: ReplacedKinds,
}

impl Level {
    /// Parses a level file, without migrating it or checking its values.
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
            charms: &self.charm_kinds,
            barricade: self.barricade.as_ref(),
            mirror: self.mirror.as_ref(),
            flare: self.flare.as_ref(),
        }
    }
}

/// A line of any material that stands from one wave to another.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedWall {
    /// The points that the wall passes through.
    pub line: Vec<Vec2>,
    #[serde(default)]
    pub material: Material,
    /// The first wave in which it stands, counting from 1. `None` means from the start.
    pub first_wave: Option<Count>,
    /// The last wave in which it stands. `None` means to the end.
    pub last_wave: Option<Count>,
}

/// An area to be filled with `count` random rocks.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RockField {
    /// The corners of a polygon, or two opposite corners of a rectangle.
    pub area: Vec<Vec2>,
    /// How many rocks to try to place.
    pub count: Count,
    /// The minimum and maximum radius of a rock. `None` means [`Self::DEFAULT_RADIUS`].
    pub radius: Option<(f32, f32)>,
    /// The clear distance around each rock, in field units. `None` means [`Self::DEFAULT_GAP`].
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
    /// The points that the middle of the river curves through.
    pub line: Option<Vec<Vec2>>,
    /// The full width of a river that is a `line`. `None` means [`Self::DEFAULT_WIDTH`].
    pub width: Option<f32>,
    /// Multiplies the speed of troops in the river. `None` means [`Self::DEFAULT_PACE`].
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
    /// The overlay to switch on for this step, if any.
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
    /// The corners of a polygon, or two opposite corners of a rectangle.
    pub area: Vec<Vec2>,
}

/// A wave as written in a level.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    /// The credits that the player gets when the wave ends.
    #[serde(default)]
    pub pay: Count,
    /// Advice that is shown to the player for this wave.
    #[serde(default)]
    pub hint: String,
    #[serde(default)]
    pub groups: Vec<Group>,
}

/// Reads a level's `waves`, failing as soon as there are too many.
fn waves<'de, D: Deserializer<'de>>(list: D) -> Result<Option<Vec<Wave>>, D::Error> {
    readers::limited_list(list, "waves", limits::MAX_WAVES).map(Some)
}

/// A group of troops in a wave, as written in a level or in a night's plan.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    /// The name of the troops' kind.
    pub troop: String,
    /// How many troops enter. `None` means 1.
    #[serde(serialize_with = "write_whole")]
    pub count: Option<Count>,
    /// The name of the gate at which the troops enter. `None` means "top".
    pub from: Option<String>,
    /// The names of the gates to pass through on the way, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Vec<String>,
    /// The name of the gate at which the troops leave. `None` means "bottom".
    pub to: Option<String>,
    /// The seconds from the wave's start until the first troop enters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: f32,
    /// The seconds between one troop and the next. `None` means [`Self::DEFAULT_INTERVAL`].
    pub every: Option<f32>,
    /// How the troops are arranged as they enter.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Formation,
    /// Multiplies the troop kind's speed. `None` means 1.
    #[serde(skip_serializing_if = "is_default")]
    pub pace: Option<f32>,
    /// Whether each troop heads for a random point of the exit, instead of the nearest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spread: bool,
    /// The name of the gate at which each troop comes back after it dies or leaks, if any.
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
    /// The hue of the moonlight.
    pub night: Option<String>,
}
