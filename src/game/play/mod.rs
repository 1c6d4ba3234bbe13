//! The play screen: turns the player's gestures and actions into orders, and shows the HUD.

mod advice;
mod aids;
mod cards;
mod confirm;
mod field_tooltips;
mod gate_labels;
mod gestures;
mod ghost;
mod hud;
mod keyboard_placement;
mod plans;
mod proposal;
mod selection;
mod start_prompt;
mod turret_orders;
mod waves;

use bevy::prelude::*;

#[cfg(test)]
pub use self::advice::Advice;
#[cfg(any(test, debug_assertions))]
pub use self::selection::Selection;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        selection::plugin,
        proposal::plugin,
        (gestures::plugin, keyboard_placement::plugin),
        turret_orders::plugin,
        cards::plugin,
        waves::plugin,
        plans::plugin,
        aids::plugin,
        advice::plugin,
        gate_labels::plugin,
        ghost::plugin,
        start_prompt::plugin,
        field_tooltips::plugin,
        hud::plugin,
    ));
}
