//! The contents of nights.ron and of a level's `night`, as parsed. Both have the same fields.

use serde::{Deserialize, Serialize};

use super::readers::{Count, NamedEntries};
use crate::level::{
    Formation,
    text::{Error, Source, whole},
};

/// One layer of a night's tables. A field that is left out comes from the layer beneath.
/// docs/nights.md describes each field.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    pub format: Option<Count>,
    pub entrances: Option<Vec<Entrance>>,
    #[serde(default)]
    pub groups: NamedEntries<NightGroup>,
    pub roster: Option<f32>,
    pub waves: Option<Vec<NightWave>>,
    pub budget: Option<f32>,
    pub growth: Option<f32>,
    pub longest: Option<f32>,
    pub candidates: Option<Count>,
    pub ranks: Option<Vec<Rank>>,
    pub first_kind: Option<String>,
    pub second_kind: Option<String>,
    pub turrets: Option<Vec<String>>,
    pub lenses: Option<Vec<String>>,
    pub spare_mirrors: Option<Count>,
    pub barricades: Option<Count>,
    pub flares: Option<Count>,
    pub lives: Option<Count>,
    pub bargains: Option<Vec<Bargain>>,
}

impl Night {
    /// Parses a nights.ron.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        source.parse(|night: &Self| night.format)
    }
}

/// One route that a night may send troops along, as the names of its gates.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrance {
    pub from: String,
    #[serde(default)]
    pub via: Vec<String>,
    pub to: String,
}

/// A sort of group that the enemy may buy with a wave's budget.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename = "Group")]
pub struct NightGroup {
    pub troop: Option<String>,
    pub price: Option<f32>,
    pub first_wave: Option<Count>,
    pub weight: Option<f32>,
    pub formation: Option<Formation>,
    pub every: Option<f32>,
    pub pace: Option<f32>,
    pub escort: Option<Escort>,
    pub horde: Option<bool>,
}

/// Troops that accompany a group: one for every `one_for` of its members.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Escort {
    pub troop: String,
    pub one_for: Count,
    pub pace: Option<f32>,
}

/// The budget, pay and bosses of one of a night's waves.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename = "Wave")]
pub struct NightWave {
    pub budget: f32,
    #[serde(default)]
    pub pay: Count,
    pub parts: Option<Count>,
    #[serde(default)]
    pub bosses: Vec<String>,
    pub boss_health: Option<f32>,
    #[serde(default)]
    pub horde: bool,
    #[serde(default)]
    pub opens: bool,
}

/// One difficulty rank of a night.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub budget: f32,
    pub pace: Option<f32>,
    pub cunning: f32,
    pub rewinds: Option<Count>,
}

/// An offer of credits now, in exchange for a stronger enemy in every later wave. A plan stores the
/// whole bargain, not just its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bargain {
    pub name: String,
    #[serde(deserialize_with = "whole")]
    pub credits: u32,
    /// A multiplier of every troop's speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joins: Option<Joiners>,
}

/// The extra troops that a bargain adds to every wave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joiners {
    pub troop: String,
    #[serde(deserialize_with = "whole")]
    pub count: u32,
}
