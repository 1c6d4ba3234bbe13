//! The play screen: turns the player's gestures and actions into orders, and shows the HUD.

mod advice;
mod aids;
mod cards;
mod confirm;
mod field_tooltips;
mod gestures;
mod ghost;
mod hud;
mod keyboard_placement;
mod plans;
mod proposal;
mod selection;
mod start_prompt;
mod steering;
mod turret_orders;
mod waves;

use bevy::prelude::*;

#[cfg(any(test, debug_assertions))]
pub use self::selection::Selection;
#[cfg(test)]
pub use self::{advice::Advice, aids::bracket_positions};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        selection::plugin,
        proposal::plugin,
        (gestures::plugin, keyboard_placement::plugin, steering::plugin),
        turret_orders::plugin,
        cards::plugin,
        waves::plugin,
        plans::plugin,
        aids::plugin,
        advice::plugin,
        ghost::plugin,
        start_prompt::plugin,
        field_tooltips::plugin,
        hud::plugin,
    ));
}
