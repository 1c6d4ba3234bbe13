//! The panels round the field in the workshop.

mod balance;
mod data;
mod effects;
mod form;
mod inspector;
mod kinds;
mod level;
mod parts;
mod side_panel;
mod sight;
mod timeline;
mod tools;
mod top_bar;
mod under_field;
mod waves;

use bevy::prelude::*;

pub(super) use self::{
    side_panel::build_side_panel, top_bar::build_top_bar, under_field::build_under_field,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((form::plugin, inspector::plugin));
}
