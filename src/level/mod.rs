//! Levels: finding their files, reading them, and checking them once into types that the rules
//! can trust.

mod check;
pub(crate) mod files;
pub(crate) mod format;
mod formation;
pub(crate) mod import;
mod kinds;
pub(crate) mod limits;
mod material;
pub(crate) mod night;
pub(crate) mod pack;
mod scatter;
mod shipped;
mod terrain;
pub(crate) mod text;
mod ticks;
pub(crate) mod writing;

use std::{path::Path, sync::Arc};

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

pub use self::text::Error;
pub(crate) use self::{
    check::{check_nights, shared_units, unit_warnings},
    formation::*,
    kinds::*,
    material::*,
    terrain::*,
    ticks::*,
};
use self::{
    files::{Library, SharedFiles},
    night::NightRules,
    text::Source,
};
use crate::geometry::{Areas, Segment};

/// A level that has passed every check, with the kinds of unit that it may use.
///
/// ```
/// let level = sightline::Level::parse(r#"(name: "Stroll", size: (400, 300), waves: [])"#)?;
/// assert_eq!(level.name(), "Stroll");
///
/// let mistake = sightline::Level::parse("(size: (400, 300), wavs: [])").unwrap_err();
/// assert!(mistake.to_string().contains("did you mean `waves`?"));
/// # Ok::<(), sightline::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) source: Source,
    pub(crate) name: String,
    pub(crate) brief: String,
    /// The heading of the part of the campaign that begins with it, if one does.
    pub(crate) act: String,
    /// What the ending says, if winning it ends the campaign.
    pub(crate) epilogue: String,
    pub(crate) scenery: Biome,
    pub(crate) seed: u64,
    /// None: the level cannot be lost.
    pub(crate) lives: Option<u32>,
    pub(crate) credits: u32,
    pub(crate) shop: Vec<Arc<TurretKind>>,
    /// How many may stand at once.
    pub(crate) barricades: u32,
    pub(crate) spare_mirrors: u32,
    /// For each wave.
    pub(crate) flares: u32,
    /// Those for sale.
    pub(crate) lenses: Vec<Arc<LensKind>>,
    pub(crate) surroundings: Surroundings,
    /// The least that any turret or flare here can multiply a troop's speed by.
    pub(crate) slowest_pace: f32,
    pub(crate) par: Option<u32>,
    pub(crate) sandbox: bool,
    /// The window opens it with its first wave under way.
    pub(crate) autostart: bool,
    /// Opens in the workshop.
    pub(crate) workshop: bool,
    pub(crate) lessons: Vec<format::Lesson>,
    pub(crate) map: Arc<Map>,
    /// Every gate that it has, by name.
    gates: Arc<check::Gates>,
    pub(crate) turrets: Vec<TurretPlacement>,
    pub(crate) waves: Vec<Wave>,
    /// With these, its waves have no groups until a battle draws them into a copy of it.
    pub(crate) night: Option<Arc<NightRules>>,
    /// What that copy was made from.
    pub(crate) original: Option<Arc<Level>>,
    /// One of each troop that a night may send, on each route.
    pub(crate) prospects: Arc<[Group]>,
    pub(crate) units: Units,
    /// Those of units.ron and its pack, before the level changed or added any.
    pub(crate) shared_units: Units,

    /// Changes whenever the text of the level does, or of a shared file that it uses.
    pub(crate) fingerprint: u64,
}

impl Level {
    /// Loads a path, or a level's file name without `.ron`, as the `sightline` command does.
    pub fn load(level: impl AsRef<Path>) -> Result<Self, Error> {
        Library::locate(None, None)?.load(level.as_ref())
    }

    /// Reads a level from its text, with the kinds of unit that ship with the game.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::build(Source::new("level.ron", text), &SharedFiles::built_in())
    }

    /// The name that players see.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn build(source: Source, shared: &SharedFiles) -> Result<Self, Error> {
        check::level(source, shared)
    }

    /// An empty field, to stand in for a file that has never been good.
    pub(crate) fn blank(path: &Path) -> Self {
        let text = "(size: (1040, 600), waves: [()])";
        Self::build(Source::new(path, text), &SharedFiles::built_in())
            .expect("an empty level is valid")
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.waves.iter().any(Wave::is_endless)
    }

    /// All that may come from the wave `first` on.
    pub(crate) fn groups_from(&self, first: usize) -> impl Iterator<Item = &Group> + Clone {
        self.prospects.iter().chain(self.waves.iter().skip(first).flat_map(|wave| &wave.groups))
    }

    pub(crate) fn troop_kind(&self, group: &Group) -> &TroopKind {
        self.units.troop(group.troop)
    }

    /// The kinds of turret that it lists or sells. One may come more than once.
    pub(crate) fn turret_kinds(&self) -> impl Iterator<Item = &Arc<TurretKind>> + Clone {
        let listed = self.turrets.iter().filter_map(|turret| self.units.turrets.get(&turret.kind));
        listed.chain(&self.shop)
    }

    /// What the player may put up of `material`, and how many may stand at once.
    pub(crate) fn stock(&self, material: Material) -> (BarricadeKind, u32) {
        match material {
            Material::Wall => (self.units.barricade, self.barricades),
            Material::Mirror => (self.units.mirror, self.spare_mirrors),
            Material::Glass | Material::Hedge => Default::default(),
        }
    }
}

/// The region that a level lies in. It changes how the level looks and sounds, and no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename = "Scenery")]
pub(crate) enum Biome {
    #[default]
    Moor,
    Marsh,
    Ruins,
    Snow,
}

/// All that stands still.
#[derive(Debug)]
pub(crate) struct Map {
    pub size: Vec2,
    /// By [`Material`]. Each is a line through its points.
    pub lines: [Vec<Vec<Vec2>>; 4],
    /// Those listed, then those of the rock fields.
    pub rocks: Vec<Rock>,
    /// Each with what it multiplies speed by.
    pub rivers: Areas<f32>,

    pub terraces: Areas<()>,
    pub terrains: Terrains,
}

impl Map {
    pub fn lines(&self, material: Material) -> &[Vec<Vec2>] {
        &self.lines[material as usize]
    }

    pub fn segments(&self, material: Material) -> impl Iterator<Item = Segment> + Clone {
        self.lines(material).iter().flat_map(|points| Segment::chain(points))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.clamp(Vec2::ZERO, self.size) == point
    }

    /// What the rivers at `point` multiply speed by.
    #[inline]
    pub fn pace_at(&self, point: Vec2) -> f32 {
        self.rivers.at(point).copied().reduce(f32::min).unwrap_or(1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rock {
    pub at: Vec2,
    pub radius: f32,
}

/// A turret's kind, place and standing orders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Turret")]
pub(crate) struct TurretPlacement {
    pub kind: String,
    pub at: Vec2,
    /// The middle of the sweep, in degrees.
    #[serde(default = "format::right_angle")]
    pub facing: f32,
    /// The whole width that the heading pans across, in degrees.
    #[serde(default = "format::right_angle")]
    pub sweep: f32,
    #[serde(default)]
    pub priority: Priority,
    /// By name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lenses: Vec<String>,
}

impl TurretPlacement {
    pub fn new(kind: &str, at: Vec2, facing: f32, sweep: f32) -> Self {
        Self { kind: kind.into(), at, facing, sweep, priority: Priority::Closest, lenses: vec![] }
    }
}

/// Which of the troops that it sees a turret targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect, Serialize, Deserialize)]
pub(crate) enum Priority {
    #[default]
    Closest,
    /// With the least way left to go.
    First,
    Strongest,
    Weakest,
    Fastest,
}

impl Priority {
    pub const ALL: [Self; 5] =
        [Self::Closest, Self::First, Self::Strongest, Self::Weakest, Self::Fastest];
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wave {
    /// Credits that arrive when it ends.
    pub pay: u32,
    pub hint: String,
    pub groups: Vec<Group>,
    /// How many offers there are to pick from before it.
    pub open_offers: usize,
}

impl Wave {
    pub fn troop_count(&self) -> u32 {
        self.groups.iter().map(|group| group.count).sum()
    }

    pub fn is_endless(&self) -> bool {
        self.groups.iter().any(|group| group.respawn.is_some() && group.count > 0)
    }
}

/// Troops of one kind that enter together and go the same way.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub troop: TroopKindId,
    pub count: u32,
    pub from: Gate,
    /// The gates of `via`, then the exit: never empty.
    pub gates: Vec<Gate>,
    pub delay: Ticks,
    pub every: Ticks,
    pub formation: Formation,
    /// Multiplies the kind's speed.
    pub pace: f32,
    /// Each troop heads for a random point of the exit.
    pub spread: bool,
    pub respawn: Option<Gate>,
}

impl Group {
    /// One troop, which enters at once.
    pub fn single(troop: TroopKindId, from: Gate, gates: Vec<Gate>) -> Self {
        Self {
            troop,
            count: 1,
            from,
            gates,
            delay: Ticks(0),
            every: Ticks(0),
            formation: Formation::Scatter,
            pace: 1.0,
            spread: false,
            respawn: None,
        }
    }

    /// As a file would have it.
    pub fn written(&self, units: &Units) -> format::Group {
        let name = |gate: &Gate| gate.name.to_string();
        let mut via = Vec::from_iter(self.gates.iter().map(name));
        format::Group {
            troop: units.troop(self.troop).name.clone(),
            count: Some(self.count.into()),
            from: Some(name(&self.from)),
            to: via.pop(),
            via,
            delay: self.delay.seconds(),
            every: Some(self.every.seconds()),
            formation: self.formation,
            pace: Some(self.pace).filter(|&pace| pace != 1.0),
            spread: self.spread,
            respawn: self.respawn.as_ref().map(name),
        }
    }

    pub fn lines(&self) -> Vec<Segment> {
        self.gates.iter().map(|gate| gate.line).collect()
    }

    pub fn exit(&self) -> Segment {
        self.gates[self.gates.len() - 1].line
    }

    /// Itself, then the groups that its offspring walk in: the same way, and never coming back.
    pub fn with_offspring(&self, units: &Units) -> impl Iterator<Item = Self> {
        let offspring = units.descendants(self.troop);
        let offspring = offspring.map(|troop| Self { troop, respawn: None, ..self.clone() });
        [self.clone()].into_iter().chain(offspring)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub name: Arc<str>,
    pub line: Segment,
}
