//! Turns actions into orders for the selected turret or barricade.

use bevy::prelude::*;
use strum::VariantArray;

use super::selection::Selection;
use crate::{
    game::{
        core::Screen,
        input::{Action, KeyFocus},
        session::order,
    },
    geometry::angle,
    level::Priority,
    sim::{
        core::{Battlefield, Scenario},
        orders::{BattleProgress, Order, PlacedTurret},
    },
};

/// Degrees by which an arrow key turns the selected turret.
const TURN_STEP: f32 = 5.0;
/// Degrees by which an arrow key or a notch of the wheel widens or narrows a sweep.
pub const SWEEP_STEP: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(give_order_to_selection.run_if(in_state(Screen::Play)))
        .add_observer(fit_lens.run_if(in_state(Screen::Play)));
}

/// Gives the order, if any, that an action means for the selected turret or barricade.
fn give_order_to_selection(
    action: On<Action>,
    mut commands: Commands,
    selection: Res<Selection>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
) {
    let requested = match (selection.barricade(&progress), selection.placed_turret(&progress)) {
        (Some(barricade), _) => (*action == Action::Sell).then_some(Order::Dismantle { barricade }),
        (None, placed) => {
            placed.and_then(|placed| turret_order(&action, placed, &battlefield.scenario))
        }
    };
    if let Some(requested) = requested {
        commands.queue(order(requested));
    }
}

/// Returns the order that `action` means for the turret `placed`. None if the action does not
/// apply, or would change nothing.
fn turret_order(action: &Action, placed: &PlacedTurret, scenario: &Scenario) -> Option<Order> {
    let (turret, placement) = (placed.id, &placed.placement);
    match *action {
        Action::Aim(direction) => {
            let facing = angle::wrap_positive(placement.facing - TURN_STEP * direction.x as f32);
            let sweep = (placement.sweep + SWEEP_STEP * direction.y as f32).clamp(0.0, 360.0);
            (direction.x != 0 || sweep != placement.sweep).then_some(Order::Aim {
                turret,
                facing,
                sweep,
            })
        }
        Action::NextPriority => {
            let priority =
                Priority::VARIANTS[(placement.priority as usize + 1) % Priority::VARIANTS.len()];
            Some(Order::Priority { turret, priority })
        }
        Action::Upgrade(index) => {
            let upgrade = placed.kind(scenario)?.upgrades.get(index)?.name.clone();
            Some(Order::Upgrade { turret, upgrade })
        }

        Action::Sell => Some(Order::Sell { turret }),
        _ => None,
    }
}

/// Fits a lens to the selected turret, by its index among the lenses that can be fitted.
#[derive(Event, Clone)]
pub struct FitLens(pub usize);

/// Orders the chosen lens to be fitted to the selected turret, and returns the keyboard focus to
/// the field.
fn fit_lens(
    fit: On<FitLens>,
    mut commands: Commands,
    mut focus: ResMut<KeyFocus>,
    selection: Res<Selection>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
) {
    // Return the keyboard focus to the field, where the player's next action will be.
    focus.is_in_panel = false;
    if let Some(placed) = selection.placed_turret(&progress)
        && let Some(lens) = progress.fittable_lenses(&battlefield.scenario).get(fit.0)
    {
        commands.queue(order(Order::Fit { turret: placed.id, lens: lens.name.clone() }));
    }
}
