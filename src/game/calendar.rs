//! Today's date, and the night that everyone plays on that date.

use bevy::prelude::*;
use chrono::{Datelike, Local, NaiveDate};

use crate::level::files::{File, Library, NIGHTS_FOLDER};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Today(Local::now().date_naive()));
}

/// The date by the player's own calendar.
#[derive(Resource, PartialEq)]
pub struct Today(pub NaiveDate);

/// Keeps [`Today`] up to date. Only the real window runs this, so that a test can choose the date.
pub fn update_today(mut today: ResMut<Today>) {
    today.set_if_neq(Today(Local::now().date_naive()));
}

/// The night of the day, which has the same map and seed for everyone on one date.
pub struct Tonight {
    pub date: NaiveDate,
    /// The level file on which the night is played.
    pub map: File,
    /// The date's digits, as in 20261229.
    pub seed: u64,
}

impl Tonight {
    /// Returns the night for `date`, cycling through the built-in maps. Returns `None` if there are
    /// none.
    pub fn for_date(library: &Library, date: NaiveDate) -> Option<Self> {
        let mut maps = library.levels_in(NIGHTS_FOLDER);
        maps.retain(File::is_shipped);
        let map_index = (date.num_days_from_ce() as usize).checked_rem(maps.len())?;
        let seed = date.format("%Y%m%d").to_string().parse().ok()?;
        Some(Self { date, map: maps.swap_remove(map_index), seed })
    }
}
