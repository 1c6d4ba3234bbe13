//! What a player can be offered before a wave, and the record of which offer they picked.

use serde::{Deserialize, Serialize};

use crate::level::format::{Bargain, is_default, whole};

/// Something that the player can take before a wave, with `Order::Pick`. Only nights make offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Offer {
    /// The kind of turret with this name goes on sale.
    Turret(String),
    /// The kind of lens with this name goes on sale.
    Lens(String),
    /// The charm with this name takes one of the player's slots.
    Charm(String),
    /// This many more mirrors may stand at once.
    Mirrors(#[serde(deserialize_with = "whole")] u32),
    /// This many more barricades may stand at once.
    Barricades(#[serde(deserialize_with = "whole")] u32),
    /// This many more flares may be lit in each wave.
    Flares(#[serde(deserialize_with = "whole")] u32),
    /// This many extra lives.
    Lives(#[serde(deserialize_with = "whole")] u32),
    /// Credits now, in return for harder waves from here on.
    Bargain(Bargain),
}

/// An offer that the player has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// The wave that it was taken before, counting from 0.
    pub wave: usize,
    /// How many times that wave's market had been rerolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: usize,
    /// An index into the offers of that roll.
    pub offer: usize,
    /// Whether the offer was a charm, which the player has since sold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_sold: bool,
    /// How many times the player has upgraded the charm that the offer was.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrades: u8,
}
