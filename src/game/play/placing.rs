//! Building with the keyboard: keys move the cursor, turn the held tool, and place it.

use bevy::prelude::*;

use super::{proposal::Aiming, selection::Selection};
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
const STEP: f32 = 12.0;
/// Distance that an arrow key moves the cursor while Shift is held, in pixels.
const FINE_STEP: f32 = 2.0;
/// Angle by which a key press turns the held tool, in degrees.
const TURN: f32 = 15.0;
/// Angle by which a key press turns the held tool while Shift is held, in degrees.
const FINE_TURN: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(move_site.run_if(in_state(Screen::Play)))
        .add_observer(place_tool.run_if(in_state(Screen::Play)))
        .add_systems(Update, update_key_focus.in_set(FrameSystems::React));
}

/// Tells the input layer whether a tool is held, so that the keys move the tool.
fn update_key_focus(selection: Res<Selection>, mut focus: ResMut<KeyFocus>) {
    focus.is_placing = selection.tool.is_some();
}

/// Handles the actions that move the held tool, jump it to the next terrace, or turn it.
fn move_site(
    action: On<Action>,
    mut cursor: ResMut<Cursor>,
    mut selection: ResMut<Selection>,
    proposed: Res<ProposedOrder>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
) {
    let (map, is_fine) = (&battlefield.level.map, cursor.modifiers.shift);
    match *action {
        Action::MoveSite(way) => {
            let step = way.as_vec2() * viewport.units(if is_fine { FINE_STEP } else { STEP });
            let at = cursor.at.map_or(viewport.shown.center(), |at| at + step);
            cursor.point_at(at.clamp(Vec2::ZERO, map.size), &viewport);
        }
        Action::NextSite => {
            let at =
                next_terrace(map, cursor.at, viewport.shown).unwrap_or(viewport.shown.center());
            cursor.point_at(at, &viewport);
        }
        Action::TurnSite(way) => {
            let shown = match proposed.0 {
                Some(Order::Build { facing, .. }) => facing,
                _ => 0.0,
            };
            let turn = f32::from(way) * if is_fine { FINE_TURN } else { TURN };
            selection.bearing = Some(selection.bearing.unwrap_or(shown) + turn);
        }
        _ => {}
    }
}

/// Returns the centre of the next terrace within `shown`, after the one that contains `at`. None if
/// no terrace is in view.
fn next_terrace(map: &Map, at: Option<Vec2>, shown: Rect) -> Option<Vec2> {
    let boxes = map.terraces.iter().map(|(area, ())| area.bounds());
    let boxes = Vec::from_iter(boxes.filter(|it| shown.contains(it.center())));
    let here = boxes.iter().rposition(|it| at.is_some_and(|at| it.contains(at)));
    boxes.get(here.map_or(0, |index| (index + 1) % boxes.len())).map(Rect::center)
}

/// Places the held tool on `Action::PlaceTool`. If the cursor is not on the field, moves it to a
/// terrace instead.
fn place_tool(
    action: On<Action>,
    mut commands: Commands,
    aiming: Aiming,
    selection: Res<Selection>,
) {
    if *action == Action::PlaceTool {
        match aiming.order(&selection) {
            Some(proposed) => commands.queue(order(proposed)),
            None => commands.trigger(Action::NextSite),
        }
    }
}
