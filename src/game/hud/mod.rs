//! The panels round the field while playing.

mod bar;
mod inspector;
mod meter;
pub mod notice;
mod outcome;
mod side;
mod top;

use bevy::prelude::*;

use super::{Frame, Screen, on, play::commands::Card};
use crate::level::Level;

pub(super) fn plugin(app: &mut App) {
    let panels =
        (top::describe, side::describe, bar::describe, bar::describe_hint, outcome::describe);
    app.add_plugins((notice::plugin, meter::plugin, inspector::plugin))
        .add_systems(Update, panels.chain().in_set(Frame::Draw).run_if(on(Screen::Play)));
}

pub fn has_build_bar(level: &Level) -> bool {
    !Card::all(level).is_empty()
}

/// "03" for `03-blind-spot`.
pub fn level_number(stem: &str) -> Option<&str> {
    stem.split_once('-')
        .map(|(number, _)| number)
        .filter(|number| number.len() <= 3 && number.parse::<u16>().is_ok())
}
