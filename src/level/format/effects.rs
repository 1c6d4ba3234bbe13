//! Effects exactly as written in a file. docs/effects.md describes each word, and the checked types
//! of the same names, in `level/kinds/effects`, say what each does. Times are in seconds.

use serde::Deserialize;

use super::{
    choices::{Armament, Stat},
    readers::Count,
};

/// One entry of an `effects` list. It is a modifier if it has `change`, and a triggered effect if
/// it has `on`.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Effect {
    pub change: Option<Stat>,
    pub add: Option<f32>,
    pub times: Option<f32>,
    pub on: Option<Trigger>,
    #[serde(rename = "do")]
    pub actions: Vec<Action>,
    pub when: Vec<Condition>,
    pub unless: Vec<Condition>,
    pub to: Option<Recipients>,
    pub per: Option<Per>,
    pub for_every: Option<Count>,
    pub up_to: Option<Count>,
    pub cooldown: Option<f32>,
    pub one_in: Option<Count>,
    pub limit: Option<Count>,
}

/// A lens's short way to write a modifier of damage that has one condition.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    /// The multiplier of damage when the condition is fully met.
    pub times: f32,
    pub when: Condition,
}

/// What may follow `when` and `unless`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Condition {
    Narrow { from: f32, to: f32 },
    Held { seconds: f32 },
    Emerged { seconds: f32 },
    Flanked { degrees: f32 },
    Seen,
    SeenBy { eyes: Count },
    InMirror,
    InDark,
    Marked,
    Burning,
    Slowed,
    Stunned,
    Shielded,
    InRiver,
    Flying,
    Boss,
    Kind { name: String },
    Below { health: f32 },
    Unhurt { seconds: f32 },
    NearTurret { within: f32 },
    Counted { name: String, at_least: Count },
    Doubled,
    Uses { weapon: Armament },
    Newest,
    Fresh,
    Lit { below: f32 },
}

/// What may follow `on`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Trigger {
    Hit,
    Kill,
    Death,
    DeathNearby { within: f32 },
    Enters,
    LeavesDark,
    Below { health: f32 },
    Every { seconds: f32 },
    WaveStart,
    WaveEnd,
    Leak,
}

/// What may follow `do`.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    Damage { amount: Option<Count>, share: Option<f32> },
    Burn { damage: Count, lasts: f32, stacks: Option<Count> },
    Slow { pace: f32, lasts: f32 },
    Stun { lasts: f32, immunity: Option<f32> },
    Push { distance: f32, immunity: Option<f32> },
    Mark { lasts: f32 },
    Heal { amount: Count },
    Shield { amount: Count, up_to: Option<Count> },
    Apply { change: Stat, add: Option<f32>, times: Option<f32>, lasts: f32 },
    Spawn { troop: String, count: Option<Count> },
    Become { troop: String },
    Pay { credits: Count },
    Light { range: f32, lasts: f32 },
    Break { within: f32 },
    Count { name: String, add: Option<Count> },
    Reset { name: String },
}

/// What may follow `to`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename = "Recipient")]
pub enum Recipients {
    Troops { within: f32, count: Option<Count> },
    Chain { count: Count, within: f32 },
    InSight,
    OnSupply,
    Turrets { within: f32 },
    Itself,
}

/// What may follow `per`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename = "Measure")]
pub enum Per {
    Counter { name: String },
    OtherEye,
    Bounce,
    Turret { within: f32 },
    Wave,
    Health,
    UnaimedWave,
    Turn,
    Pierced,
    Feeder,
    Link,
}
