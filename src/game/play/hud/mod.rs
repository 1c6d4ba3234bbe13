//! The HUD: the panels, cards and labels that float over the field on the play screen.

mod activity;
mod advice;
mod all_button;
mod bosses;
mod bottom_bar;
mod build_bar;
mod field_labels;
mod gate_labels;
mod hint;
mod keep_clear;
mod leak_labels;
mod leaks;
mod lenses;
mod market;
mod outcome;
mod pips;
mod start_button;
mod stats;
mod summaries;
mod top_bar;
mod turret_card;

use bevy::prelude::*;

use crate::game::{
    core::{FrameSystems, MeasureLayout, Screen},
    paint::PaintSystems,
};

pub(super) fn plugin(app: &mut App) {
    // Each of these keeps out of the way of those before it, so the steadiest come first.
    let over_the_field = (
        gate_labels::label_gates,
        field_labels::label_relays,
        field_labels::label_timed_walls,
        field_labels::label_night,
        outcome::describe_outcome,
        advice::describe_advice,
        leaks::describe_leak_card,
        turret_card::describe_card,
        leak_labels::label_leaks,
    );
    let systems = (
        bottom_bar::reserve_bottom_bar.before(MeasureLayout),
        keep_clear::reserve_field.in_set(FrameSystems::Draw).before(PaintSystems::Battle),
        over_the_field.chain().in_set(PaintSystems::Aids).before(super::ghost::paint_ghost),
        (top_bar::describe_top_bar, bottom_bar::describe_bottom_bar).in_set(FrameSystems::Draw),
    );
    app.add_plugins((activity::plugin, market::plugin, hint::plugin, leaks::plugin))
        .add_systems(Update, systems.run_if(in_state(Screen::Play)));
}
