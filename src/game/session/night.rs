//! A night in the window: hearing the scout without waiting for it, and the night of the day.

use bevy::{prelude::*, window::RequestRedraw};
use chrono::{Datelike, Local, NaiveDate};

use crate::{
    game::{
        core::FrameSystems,
        platform::{Save, level_key},
    },
    level::files::{CAMPAIGN, File, Library, NIGHTS},
    night::{Night, wait_for_scout},
};

/// Nights open once this many of the campaign's levels are won.
pub const LEVELS_BEFORE_NIGHTS: usize = 6;

pub(super) fn plugin(app: &mut App) {
    let is_scouting = |night: Option<Res<Night>>| night.is_some_and(|night| night.is_scouting());
    app.add_systems(Update, listen_for_scout.run_if(is_scouting).before(FrameSystems::Measure));
}

fn listen_for_scout(world: &mut World) {
    // A resting window would hear it late.
    world.write_message(RequestRedraw);
    if !world.resource::<Night>().is_scout_out() {
        wait_for_scout(world);
    }
}

pub fn are_nights_open(library: &Library, save: &Save) -> bool {
    let mut later = library.levels_in(CAMPAIGN).into_iter().skip(LEVELS_BEFORE_NIGHTS - 1);
    later.any(|level| save.has_won(&level_key(library, &level)))
}

/// The same map and seed for everyone on one date.
pub struct Tonight {
    pub date: NaiveDate,
    pub map: File,
    /// The date's digits, as in 20261229.
    pub seed: u64,
}

impl Tonight {
    /// By the player's own calendar.
    pub fn now(library: &Library) -> Option<Self> {
        Self::on(library, Local::now().date_naive())
    }

    /// That of the date which `seed` spells, if it spells one.
    pub fn with_seed(library: &Library, seed: u64) -> Option<Self> {
        Self::on(library, NaiveDate::parse_from_str(&seed.to_string(), "%Y%m%d").ok()?)
    }

    fn on(library: &Library, date: NaiveDate) -> Option<Self> {
        let mut maps = library.levels_in(NIGHTS);
        maps.retain(File::is_shipped);
        let turn = (date.num_days_from_ce() as usize).checked_rem(maps.len())?;
        let seed = date.format("%Y%m%d").to_string().parse().ok()?;
        Some(Self { date, map: maps.swap_remove(turn), seed })
    }
}
