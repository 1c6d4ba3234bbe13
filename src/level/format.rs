//! Level files and units.ron exactly as written, before any check.
//!
//! Whole numbers are read as `f64`. So `9.0` is accepted, and `-1` or `2.5` is reported together
//! with the file's other mistakes instead of stopping the parser.

use std::{fmt, marker::PhantomData};

use bevy::math::Vec2;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};

use super::{Formation, Gait, Post, Rock, TroopShape, TurretShape, limits, text::thousands};

pub type Count = f64;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub format: Option<Count>,
    pub name: Option<String>,
    #[serde(default)]
    pub brief: String,
    pub size: Vec2,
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
    #[serde(default, deserialize_with = "walls")]
    pub walls: Vec<Vec<Vec2>>,
    #[serde(default, deserialize_with = "rocks")]
    pub rocks: Vec<Rock>,
    #[serde(default)]
    pub rock_fields: Vec<RockField>,
    #[serde(default)]
    pub rivers: Vec<River>,
    #[serde(default)]
    pub terraces: Vec<Terrace>,
    #[serde(default)]
    pub gates: Named<Vec<Vec2>>,
    #[serde(default, deserialize_with = "turrets")]
    pub turrets: Vec<Post>,
    #[serde(deserialize_with = "waves")]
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

fn walls<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Vec<Vec2>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Wall(#[serde(deserialize_with = "points")] Vec<Vec2>);

    fn points<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Vec2>, D::Error> {
        list.deserialize_seq(Capped("wall segments", limits::WALL_SEGMENTS, |before, _| {
            usize::from(before > 0)
        }))
    }
    let walls =
        list.deserialize_seq(Capped("wall segments", limits::WALL_SEGMENTS, |_, wall: &Wall| {
            wall.0.len().max(2) - 1
        }))?;
    Ok(walls.into_iter().map(|wall| wall.0).collect())
}

fn rocks<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Rock>, D::Error> {
    list.deserialize_seq(Capped("rocks", limits::ROCKS, |_, _| 1))
}

fn turrets<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Post>, D::Error> {
    list.deserialize_seq(Capped("turrets", limits::TURRETS, |_, _| 1))
}

fn waves<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Wave>, D::Error> {
    list.deserialize_seq(Capped("waves", limits::WAVES, |_, _| 1))
}

/// Reads a list, and stops at the item that takes it past its limit, however much more there is.
/// It holds what is counted, the limit, and how much an item counts after so many others.
struct Capped<T>(&'static str, usize, fn(usize, &T) -> usize);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Capped<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list in square brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let (Self(what, limit, weight), mut items, mut count) = (self, Vec::new(), 0);
        while let Some(item) = list.next_element()? {
            count += weight(items.len(), &item);
            if count > limit {
                return Err(de::Error::custom(format!(
                    "here the {what} go past the limit of {}",
                    thousands(limit as f64)
                )));
            }
            items.push(item);
        }
        Ok(items)
    }
}

/// A map that keeps its order and any repeated name, so that the repeat can be reported.
#[derive(Debug)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Named<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("names and their values in braces")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Named)
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}

/// Reads `9` or `9.0`, without the loss that a large seed would suffer in an `f64`.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<T, D::Error> {
    struct Whole;

    impl Visitor<'_> for Whole {
        type Value = u64;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a whole number, 0 or more")
        }

        fn visit_u64<E>(self, value: u64) -> Result<u64, E> {
            Ok(value)
        }

        fn visit_f64<E: de::Error>(self, value: f64) -> Result<u64, E> {
            let is_whole = value.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&value);
            is_whole
                .then_some(value as u64)
                .ok_or_else(|| E::invalid_value(de::Unexpected::Float(value), &self))
        }
    }

    let value = deserializer.deserialize_any(Whole)?;
    T::try_from(value)
        .map_err(|_| de::Error::custom(format!("{value} is past the limit of 4,294,967,295")))
}
