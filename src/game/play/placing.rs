//! Building by keys: they move the pointer, turn what it holds, and put that down.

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

/// Pixels for an arrow, and with Shift.
const STEP: f32 = 12.0;
const FINE_STEP: f32 = 2.0;
/// Degrees, likewise.
const TURN: f32 = 15.0;
const FINE_TURN: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(move_site.run_if(in_state(Screen::Play)))
        .add_observer(place_tool.run_if(in_state(Screen::Play)))
        .add_systems(Update, update_key_focus.in_set(FrameSystems::React));
}

fn update_key_focus(selection: Res<Selection>, mut focus: ResMut<KeyFocus>) {
    focus.is_placing = selection.tool.is_some();
}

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

/// The middle of the next in view, after the one that `at` is on.
fn next_terrace(map: &Map, at: Option<Vec2>, shown: Rect) -> Option<Vec2> {
    let boxes = map.terraces.iter().map(|(area, ())| area.bounds());
    let boxes = Vec::from_iter(boxes.filter(|it| shown.contains(it.center())));
    let here = boxes.iter().rposition(|it| at.is_some_and(|at| it.contains(at)));
    boxes.get(here.map_or(0, |index| (index + 1) % boxes.len())).map(Rect::center)
}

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
