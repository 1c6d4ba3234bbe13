//! The contents of nights.ron and of a level's `night`, as parsed. Both have the same fields.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    charms::{Gifts, Stroke},
    effects::Effect,
    readers::{Count, NamedEntries},
};
use crate::level::{
    Formation,
    text::{Error, Source, whole},
};

/// One layer of a night's tables. A field that is left out comes from the layer beneath.
/// docs/nights.md describes each field.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    /// The version of the file format.
    pub format: Option<Count>,
    /// The routes that troops may take. Those that share a `from` gate open together.
    pub entrances: Option<Vec<Entrance>>,
    /// The sorts of group that the enemy may send, by name.
    #[serde(default)]
    pub groups: NamedEntries<NightGroup>,
    /// The fraction of `groups` that take part in any one night.
    pub roster: Option<f32>,
    /// The rules for each wave until dawn.
    pub waves: Option<Vec<NightWave>>,
    /// Multiplies every wave's budget.
    pub budget: Option<f32>,
    /// Multiplies the budget and a boss's health again, for each wave after dawn.
    pub growth: Option<f32>,
    /// The most seconds that a group may take to enter the field.
    pub longest: Option<f32>,
    /// How many waves the scout tries before one is chosen.
    pub candidates: Option<Count>,
    /// The difficulty ranks, in order from rank 0.
    pub ranks: Option<Vec<Rank>>,
    /// The name of the first kind of turret that the player starts with.
    pub first_kind: Option<String>,
    /// The name of the second starting kind, unless the player chooses another from `turrets`.
    pub second_kind: Option<String>,
    /// The names of the kinds of turret that the market may offer. If no layer lists them, it
    /// offers all.
    pub turrets: Option<Vec<String>>,
    /// The names of the kinds of lens that the market may offer. If no layer lists them, it offers
    /// all.
    pub lenses: Option<Vec<String>>,
    /// How many mirrors one offer gives. With 0 there is no such offer.
    pub spare_mirrors: Option<Count>,
    /// How many barricades one offer gives. With 0 there is no such offer.
    pub barricades: Option<Count>,
    /// How many flares one offer gives. With 0 there is no such offer.
    pub flares: Option<Count>,
    /// How many lives one offer gives. With 0 there is no such offer.
    pub lives: Option<Count>,
    /// The offers of credits in exchange for a stronger enemy.
    pub bargains: Option<Vec<Bargain>>,
    /// The names of the kinds of charm that the market may offer. If no layer lists them, it offers
    /// all.
    pub charms: Option<Vec<String>>,
    /// The names of kinds of turret, lens or charm that the market never offers.
    pub withholds: Option<Vec<String>>,
    #[serde(default)]
    pub market: Market,
    /// The keepers that the player may choose from, by name.
    #[serde(default)]
    pub keepers: NamedEntries<Keeper>,
    /// Whether troops take up room, even if the level does not say so.
    pub crowd: Option<bool>,
    /// The fraction of the level's terraces that exist in any one night.
    pub terraces: Option<f32>,
    /// Variations on the level's map, of which the seed chooses one.
    pub layouts: Option<Vec<Layout>>,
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
    /// The name of the gate at which troops enter.
    pub from: String,
    /// The names of the gates to pass through on the way, in order.
    #[serde(default)]
    pub via: Vec<String>,
    /// The name of the gate at which troops leave.
    pub to: String,
}

/// A sort of group that the enemy may buy with a wave's budget.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename = "Group")]
pub struct NightGroup {
    /// The name of the troops' kind. It defaults to the group's own name.
    pub troop: Option<String>,
    /// What each troop takes from the wave's budget, including its share of any escort.
    pub price: Option<f32>,
    /// The first wave in which the group may appear, counting from 1.
    pub first_wave: Option<Count>,
    /// The group's relative chance of being chosen. With 0 it never comes.
    pub weight: Option<f32>,
    /// How the troops are arranged as they enter. It may not be a wedge.
    pub formation: Option<Formation>,
    /// The seconds between one troop entering and the next.
    pub every: Option<f32>,
    /// Multiplies the troop kind's speed.
    pub pace: Option<f32>,
    /// Other troops that go just ahead of the group.
    pub escort: Option<Escort>,
    /// Whether the group leads horde waves. If so, it appears in no other way.
    pub horde: Option<bool>,
}

/// Troops that accompany a group: one for every `one_for` of its members.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Escort {
    /// The name of the escorts' kind.
    pub troop: String,
    /// One escort is added for every this many troops in the group, and always at least one.
    pub one_for: Count,
    /// Multiplies the escorts' speed. `None` means 1.
    pub pace: Option<f32>,
}

/// The budget, pay and bosses of one of a night's waves.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename = "Wave")]
pub struct NightWave {
    /// What the enemy may spend on troops, at each group's `price`.
    pub budget: f32,
    /// The credits that the player gets when the wave ends.
    #[serde(default)]
    pub pay: Count,
    /// How many groups share the budget. `None` means 1.
    pub parts: Option<Count>,
    /// The names of the possible bosses. One of them joins the wave, at no cost to the budget.
    #[serde(default)]
    pub bosses: Vec<String>,
    /// Multiplies the boss's health. `None` means 1.
    pub boss_health: Option<f32>,
    /// Whether the wave is led by a `horde` group, which takes a larger share of the budget.
    #[serde(default)]
    pub horde: bool,
    /// Whether another entrance opens at this wave, if one is left.
    #[serde(default)]
    pub opens: bool,
    /// Multiplies the health of every troop but a boss. `None` means 1.
    pub health: Option<f32>,
    /// Whether the seed may make the wave change places with one of its neighbours.
    #[serde(default)]
    pub drifts: bool,
}

/// One difficulty rank of a night.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    /// Multiplies every wave's budget, and every boss's health.
    pub budget: f32,
    /// Multiplies the speed of troops, except bosses and those of a bargain. `None` means 1.
    pub pace: Option<f32>,
    /// Multiplies the health of every troop in the last wave before dawn. The waves of the second
    /// half of the night rise evenly to this. `None` means 1.
    pub late_health: Option<f32>,
    /// Which of the scout's candidate waves is sent, from 0 for the easiest to 1 for the hardest.
    pub cunning: f32,
    /// The most rewinds in one night. `None` if there is no limit.
    pub rewinds: Option<Count>,
    /// How many turrets may be re-aimed for each wave. `None` if there is no limit.
    pub reaims: Option<Count>,
    /// A sentence that tells the player what this rank adds. The fields from here on also hold for
    /// every higher rank.
    pub rule: Option<String>,
    /// How many troops of a group enter side by side.
    pub abreast: Option<Count>,
    /// Whether one group of each wave is left out of its preview.
    pub hides_group: Option<bool>,
    /// Whether the scout also tests its waves on the defence as it was when the last wave began.
    pub remembers: Option<bool>,
    /// Whether a boss puts out the turrets on the terrace that has dealt the most damage.
    pub puts_out: Option<bool>,
    /// Multiplies the market's prices.
    pub prices: Option<f32>,
    /// The effects that every turret gets.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// The effects that every troop gets.
    #[serde(default)]
    pub troop_effects: Vec<Effect>,
}

/// How a night's market works. A field that is left out comes from the layer beneath.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Market {
    pub offers: Option<Count>,
    /// The number of waves from one market to the next.
    pub every: Option<Count>,
    /// The most offers that may be taken from one market.
    pub purchases: Option<Count>,
    /// Multiplies every price.
    pub prices: Option<f32>,
    pub turret_price: Option<Count>,
    pub supply_price: Option<Count>,
    /// The most rerolls of one market.
    pub rerolls: Option<Count>,
    pub reroll_price: Option<Count>,
    pub reroll_rise: Option<Count>,
    /// Whether an offer can be held over.
    pub hold: Option<bool>,
    /// The fraction of the unspent credits that is paid when a wave ends.
    pub interest: Option<f32>,
    pub max_interest: Option<Count>,
    /// The credits that each unused re-aim pays.
    pub reaim_pay: Option<Count>,
    pub charm_slots: Option<Count>,
    /// How many more slots for charms the player may buy.
    pub extra_slots: Option<Count>,
    /// The price of the first of those.
    pub slot_price: Option<Count>,
    /// How many times each charm may be upgraded.
    pub charm_upgrades: Option<Count>,
    /// The most times that one offer of a turret, supplies or a bargain is made.
    pub repeats: Option<Count>,
    /// The last wave before which a bargain is offered.
    pub last_bargain: Option<Count>,
    /// The fraction of the kinds of lens that are offered in any one night.
    pub lens_share: Option<f32>,
    /// Whether an offer of a lens includes one, and lenses can be moved between turrets.
    pub loose_lenses: Option<bool>,
}

/// Someone whom the player can be for a night.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Keeper {
    pub title: Option<String>,
    /// A sentence about what the keeper has.
    pub has: String,
    /// A sentence about what the keeper lacks.
    pub lacks: String,
    pub picture: Vec<Stroke>,
    pub gives: Gifts,
    /// The name of the kind of turret that replaces the level's home turret.
    pub home: Option<String>,
    /// The price of a mirror, in place of the usual one.
    pub mirror_cost: Option<Count>,
    /// How far the player's mirrors must stand from every turret.
    pub mirror_distance: f32,
    /// The names of kinds of turret, lens or charm that the market never offers to this keeper.
    pub withholds: Vec<String>,
    /// The effects that every turret gets.
    pub effects: Vec<Effect>,
    /// The effects that every troop gets.
    pub troop_effects: Vec<Effect>,
}

/// One variation on a night's map.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Layout {
    /// Walls that are added to the level's own.
    pub walls: Vec<Vec<Vec2>>,
    /// New places for some of the level's gates, by name.
    pub gates: NamedEntries<Vec<Vec2>>,
}

/// An offer of credits now, in exchange for a stronger enemy in every later wave. A plan stores the
/// whole bargain, not just its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bargain {
    pub name: String,
    /// The credits that the player gets for accepting.
    #[serde(deserialize_with = "whole")]
    pub credits: u32,
    /// A multiplier of every troop's speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<f32>,
    /// The troops that are added to every later wave, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joins: Option<Joiners>,
}

/// The extra troops that a bargain adds to every wave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joiners {
    /// The name of their kind.
    pub troop: String,
    /// How many join each wave.
    #[serde(deserialize_with = "whole")]
    pub count: u32,
}
