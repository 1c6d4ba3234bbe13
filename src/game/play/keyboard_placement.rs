//! Building with the keyboard: keys move the cursor, turn the held tool, and place it.

use bevy::prelude::*;

use super::{proposal::OrderProposer, selection::Selection};
use crate::{
    game::{
        core::{FrameSystems, Screen, Viewport},
        input::{Action, Cursor, KeyFocus},
        preview::ProposedOrder,
        session::order,
    },
    level::Map,
    sim::{core::Battlefield, orders::Order},
};

/// Distance that an arrow key moves the cursor, in pixels.
const MOVE_STEP: f32 = 12.0;
/// Distance that an arrow key moves the cursor while Shift is held, in pixels.
const FINE_MOVE_STEP: f32 = 2.0;
/// Angle by which a key press turns the held tool, in degrees.
const TURN_STEP: f32 = 15.0;
/// Angle by which a key press turns the held tool while Shift is held, in degrees.
const FINE_TURN_STEP: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(move_or_turn_tool.run_if(in_state(Screen::Play)))
        .add_observer(place_tool.run_if(in_state(Screen::Play)))
        .add_systems(Update, update_key_focus.in_set(FrameSystems::React));
}

/// Tells the input layer whether a tool is held, so that the keys move the tool.
fn update_key_focus(selection: Res<Selection>, mut focus: ResMut<KeyFocus>) {
    focus.is_placing = selection.tool.is_some();
}

/// Handles the actions that move the held tool, jump it to the next terrace, or turn it.
fn move_or_turn_tool(
    action: On<Action>,
    mut cursor: ResMut<Cursor>,
    mut selection: ResMut<Selection>,
    proposed: Res<ProposedOrder>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
) {
    let (map, is_fine) = (&battlefield.level.map, cursor.modifiers.shift);
    match *action {
        Action::MoveSite(direction) => {
            let step = direction.as_vec2()
                * viewport.pixels_to_units(if is_fine { FINE_MOVE_STEP } else { MOVE_STEP });
            let at = cursor.field_position.map_or(viewport.clear_area.center(), |at| at + step);
            cursor.point_at(at.clamp(Vec2::ZERO, map.size), &viewport);
        }
        Action::NextSite => {
            let at = next_terrace(map, cursor.field_position, viewport.clear_area)
                .unwrap_or(viewport.clear_area.center());
            cursor.point_at(at, &viewport);
        }
        Action::TurnSite(direction) => {
            let ghost_facing = match proposed.0 {
                Some(Order::Build { facing, .. }) => facing,
                _ => 0.0,
            };
            let turn = f32::from(direction) * if is_fine { FINE_TURN_STEP } else { TURN_STEP };
            selection.bearing = Some(selection.bearing.unwrap_or(ghost_facing) + turn);
        }
        _ => {}
    }
}

/// Returns the centre of the next terrace within `shown`, after the one that contains `at`. None if
/// no terrace is in view.
fn next_terrace(map: &Map, at: Option<Vec2>, visible_area: Rect) -> Option<Vec2> {
    let terraces = map.terraces.iter().map(|(area, ())| area.bounds());
    let terraces = Vec::from_iter(terraces.filter(|bounds| visible_area.contains(bounds.center())));
    let current = terraces.iter().rposition(|bounds| at.is_some_and(|at| bounds.contains(at)));
    terraces.get(current.map_or(0, |index| (index + 1) % terraces.len())).map(Rect::center)
}

/// Places the held tool on `Action::PlaceTool`. If the cursor is not on the field, moves it to a
/// terrace instead.
fn place_tool(
    action: On<Action>,
    mut commands: Commands,
    proposer: OrderProposer,
    selection: Res<Selection>,
) {
    if *action == Action::PlaceTool {
        match proposer.order(&selection) {
            Some(proposed) => commands.queue(order(proposed)),
            None => commands.trigger(Action::NextSite),
        }
    }
}
