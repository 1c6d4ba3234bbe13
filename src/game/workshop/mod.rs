//! The workshop: a level editor that changes the level's text, never the live entities. After each
//! edit the text is loaded like any file, so what is shown is what will be saved.
//!
//! While a level is open here, its state is in five resources: the `Document`, the `Tools`, the
//! `WorkshopView`, the `Trials` and, once the solver has been started, a `BalanceRun`. Edits are
//! made through the system parameter `Workshop`.
//!
//! The *draft* is the level's text with any unsaved edits. A *thing* is an object placed on the
//! field, such as a wall, a gate or a turret.

mod arranging;
mod background_build;
mod balance;
mod balance_run;
mod dialogs;
mod document;
mod draft;
mod edits;
mod file_menu;
mod gestures;
mod handles;
mod keys;
mod kinds;
mod lessons;
mod mistakes;
mod name_dialog;
mod opening;
mod overlays;
mod pack_edit;
mod pages;
mod panels;
mod probe;
mod recovery;
mod saving;
mod selection;
mod sketch;
mod things;
mod tools;
mod trial;
mod trial_state;
mod verdict;
mod view;
mod waves;

use bevy::prelude::*;

pub use self::document::Document;
#[cfg(test)]
pub use self::{edits::KindName, kinds::SelectKind};
use crate::game::{core::Screen, paint::PaintSystems};

pub(super) fn plugin(app: &mut App) {
    let draw_systems = (
        overlays::paint_overlays,
        mistakes::paint_mistake,
        handles::paint_labels,
        handles::paint_handles,
        sketch::paint_sketch,
        probe::paint_probe,
        panels::build_top_bar,
        panels::build_under_field,
        panels::build_side_panel,
    );
    app.add_plugins((
        (opening::plugin, background_build::plugin, trial::plugin, balance::plugin),
        (gestures::plugin, keys::plugin, tools::plugin, arranging::plugin),
        (pages::plugin, panels::plugin, waves::plugin, kinds::plugin, mistakes::plugin),
        (saving::plugin, file_menu::plugin, name_dialog::plugin, dialogs::plugin, recovery::plugin),
    ))
    .add_systems(
        Update,
        draw_systems.chain().in_set(PaintSystems::Aids).run_if(in_state(Screen::Workshop)),
    );
}
