//! Effects: what lenses, upgrades, turrets and troops do beyond their plain numbers.
//!
//! Any of those may have a list of [`Effects`], in one shared vocabulary. A [`Modifier`] changes a
//! number while its [`Conditions`] hold, and a [`TriggeredEffect`] performs some [`Action`]s when
//! something happens.
//!
//! Abilities that need a rule of their own, such as a periscope or a shield, are fields instead:
//! see [`LensEffect`], [`UpgradeEffect`] and [`Trait`].

mod condition;
mod describe;
mod fact;
mod given;
mod lens;
mod list;
mod modifier;
mod reader;
mod strengthen;
mod traits;
mod triggered;
mod turret_facts;
mod upgrade;

pub use self::{
    condition::*,
    fact::{
        Fact, elide, format_change, format_decimal, format_percent, format_seconds, format_whole,
    },
    given::*,
    lens::*,
    list::*,
    modifier::*,
    traits::*,
    triggered::*,
    turret_facts::*,
    upgrade::*,
};
pub use crate::level::format::{Ailment, Armament, Family, Stat};
