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
    app.insert_resource(Today(Local::now().date_naive()))
        .add_systems(Update, listen_for_scout.run_if(is_scouting).before(FrameSystems::Measure));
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

/// The date by the player's own calendar.
#[derive(Resource, PartialEq)]
pub struct Today(pub NaiveDate);

/// Only the real window runs this, so that a test can choose the date.
pub fn follow_calendar(mut today: ResMut<Today>) {
    today.set_if_neq(Today(Local::now().date_naive()));
}

/// The same map and seed for everyone on one date.
pub struct Tonight {
    pub date: NaiveDate,
    pub map: File,
    /// The date's digits, as in 20261229.
    pub seed: u64,
}

impl Tonight {
    pub fn on(library: &Library, date: NaiveDate) -> Option<Self> {
        let mut maps = library.levels_in(NIGHTS);
        maps.retain(File::is_shipped);
        let turn = (date.num_days_from_ce() as usize).checked_rem(maps.len())?;
        let seed = date.format("%Y%m%d").to_string().parse().ok()?;
        Some(Self { date, map: maps.swap_remove(turn), seed })
    }
}
