//! What the player chooses before a night: a keeper and a rank.

use std::sync::Arc;

use crate::level::{Gifts, GivenEffects, Stroke};

/// Someone whom the player can be for a night. Each starts differently, and plays by rules of their
/// own.
#[derive(Debug)]
pub struct Keeper {
    /// The name that files and the command line use.
    pub name: String,
    /// The name that players see.
    pub title: String,
    /// A sentence about what the keeper has.
    pub has: String,
    /// A sentence about what the keeper lacks.
    pub lacks: String,
    pub picture: Arc<[Stroke]>,
    /// What the keeper starts with. Any turrets take the place of the night's two starting kinds.
    pub gifts: Gifts,
    /// The name of the kind of turret that replaces the level's home turret, if any does.
    pub home: Option<String>,
    /// The price of a mirror, if it is not the usual one.
    pub mirror_cost: Option<u32>,
    /// How far the player's mirrors must stand from every turret.
    pub mirror_distance: f32,
    /// The names of the kinds of turret, lens and charm that the market never offers.
    pub withheld: Vec<String>,
    pub effects: GivenEffects,
}

impl Keeper {
    /// Returns whether the player chooses the second kind of turret that this keeper starts with.
    pub fn chooses_second_kind(&self) -> bool {
        self.gifts.turrets.is_empty()
    }
}

/// One of the difficulty settings at which a night can be played.
#[derive(Clone, Debug)]
pub struct Rank {
    /// Multiplies every budget, and every boss's health.
    pub budget_multiplier: f32,
    /// Multiplies the speed of troops, except bosses and those of a bargain.
    pub pace: f32,
    /// Multiplies the health of every troop from the last wave before dawn. The waves of the second
    /// half of the night rise evenly to this.
    pub late_health_multiplier: f32,
    /// Which of the scout's candidate waves is sent, from 0 for the easiest to 1 for the hardest.
    pub candidate_percentile: f32,
    /// Maximum number of rewinds in one night. `None` if there is no limit.
    pub max_rewinds: Option<u32>,
    /// How many turrets may be re-aimed for each wave. `None` if there is no limit.
    pub max_reaims: Option<u32>,
    /// The rules of this rank and of every lower one.
    pub rules: RankRules,
}

/// The rules that ranks add, each to those of the rank before.
#[derive(Clone, Debug)]
pub struct RankRules {
    /// A sentence for each rule with the rank that added it, lowest first.
    pub descriptions: Vec<(u8, String)>,
    /// How many troops of a group enter side by side.
    pub abreast: u32,
    /// Whether one group of each wave is left out of its preview.
    pub hides_group: bool,
    /// Whether the scout also tests its waves on the defence as it was when the last wave began.
    pub scout_remembers: bool,
    /// Whether a boss puts out the turrets on the terrace that has dealt the most damage.
    pub boss_puts_out_terrace: bool,
    /// Multiplies the market's prices.
    pub price_multiplier: f32,
    pub effects: GivenEffects,
}

impl Default for RankRules {
    fn default() -> Self {
        Self {
            descriptions: Vec::new(),
            abreast: 1,
            hides_group: false,
            scout_remembers: false,
            boss_puts_out_terrace: false,
            price_multiplier: 1.0,
            effects: GivenEffects::default(),
        }
    }
}
