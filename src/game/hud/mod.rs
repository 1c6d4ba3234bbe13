//! The panels round the field while playing.

mod bar;
mod hint;
mod inspector;
mod meter;
mod mistakes;
pub mod notice;
mod numbers;
mod outcome;
mod side;
mod top;

use bevy::prelude::*;

use super::{Frame, Screen, on, play::cards::Card};
use crate::level::Level;

pub(super) fn plugin(app: &mut App) {
    let panels = (top::describe, side::describe, bar::describe, hint::describe, outcome::describe);
    app.add_plugins((notice::plugin, meter::plugin, inspector::plugin))
        .add_systems(Update, mistakes::describe.in_set(Frame::Draw).before(outcome::describe))
        .add_systems(Update, panels.chain().in_set(Frame::Draw).run_if(on(Screen::Play)));
}

pub fn has_build_bar(level: &Level) -> bool {
    !Card::all(level).is_empty()
}
