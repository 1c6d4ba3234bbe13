//! Selecting, building, aiming and steering with the pointer.

use bevy::prelude::*;

use super::{
    aids,
    proposal::{DEFAULT_SWEEP, OrderProposer},
    selection::{CardPage, DragState, DragTarget, PendingScroll, Selected, Selection, SweepEnd},
    turret_orders::SWEEP_STEP,
};
use crate::{
    game::{
        camera::CameraZoom,
        core::{FrameSystems, Screen, Viewport},
        input::{Action, Cursor, Gesture, KeyFocus},
        paint::distance_to_turret,
        session::order,
    },
    geometry::angle,
    night::Night,
    sim::{
        core::{Battlefield, Phase, TurretId},
        orders::{BattleProgress, Order, PlacedTurret},
        turret::Turret,
    },
};

/// Distance from a handle or a barricade within which a press hits it, in pixels.
const HIT_RADIUS: f32 = 13.0;

/// Real seconds without movement after which a touchpad scroll counts as finished.
const SCROLL_TIMEOUT: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_gesture.run_if(in_state(Screen::Play))).add_systems(
        Update,
        (finish_scroll, select_lone_turret_on_hover)
            .in_set(FrameSystems::React)
            .run_if(in_state(Screen::Play)),
    );
}

/// Turns a finished touchpad scroll into one aim order. A single order is given for the whole
/// scroll because each one makes the turret go dark.
fn finish_scroll(
    mut commands: Commands,
    mut selection: ResMut<Selection>,
    proposer: OrderProposer,
    progress: Res<BattleProgress>,
    time: Res<Time<Real>>,
) {
    if selection
        .scroll
        .is_some_and(|scroll| time.elapsed_secs() - scroll.last_event_at > SCROLL_TIMEOUT)
    {
        let is_idle = selection.drag.is_none() && selection.tool.is_none();
        if let Some(aim) =
            proposer.order(&selection).filter(|aim| is_idle && !is_redundant_aim(aim, &progress))
        {
            commands.queue(order(aim));
        }
        selection.scroll = None;
    }
}

/// Opens the card of a turret that stands alone when the pointer comes over it, if the player has
/// credits to spend there. A click cannot open it, because that starts the wave.
fn select_lone_turret_on_hover(
    mut selection: ResMut<Selection>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    if let ([turret], Some(at)) = (&progress.turrets[..], cursor.field_position)
        && *phase == Phase::Waiting
        && !selection.is_busy()
        && progress.credits(&battlefield.scenario) > 0
        && distance_to_turret(at, turret.placement.at, viewport.pixels_to_units(1.0)) <= 0.0
    {
        selection.select(Some(Selected::Turret(turret.id)));
    }
}

/// Turns a pointer gesture on the field into a selection, a camera pan, or an order to build or
/// aim.
fn handle_gesture(
    gesture: On<Gesture>,
    mut commands: Commands,
    mut selection: ResMut<Selection>,
    mut zoom: ResMut<CameraZoom>,
    turrets: Query<&Turret>,
    proposer: OrderProposer,
    viewport: Res<Viewport>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    focus: Res<KeyFocus>,
    night: Option<Res<Night>>,
    time: Res<Time<Real>>,
) {
    match (*gesture, selection.drag.map(|drag| drag.target)) {
        (Gesture::Press(at), _) => {
            let target =
                drag_target_at(at, &selection, &turrets, &progress, focus.can_steer, &viewport);
            selection.drag = Some(DragState { target, dragged_to: None });
            if let DragTarget::Steering(_) = target {
                selection.card = CardPage::Closed;
            }
        }
        (Gesture::Drag(at), Some(DragTarget::Ground(pixel))) => {
            zoom.offset += viewport.to_field(pixel) - at;
            selection.drag = Some(DragState {
                target: DragTarget::Ground(viewport.to_pixel(at)),
                dragged_to: None,
            });
        }
        (Gesture::Drag(at), Some(mut target)) => {
            if let DragTarget::Turret(id) | DragTarget::Cone(id) = target {
                selection.select_without_card(id);
                if focus.can_steer {
                    target = DragTarget::Steering(id);
                }
            }
            selection.drag = Some(DragState { target, dragged_to: Some(at) })
        }
        (Gesture::Click(_), Some(DragTarget::Site(_))) | (Gesture::Drop, Some(_)) => {
            if let Some(proposed) =
                proposer.order(&selection).filter(|proposed| !is_redundant_aim(proposed, &progress))
            {
                commands.queue(order(proposed));
            }
        }
        (Gesture::Click(_), Some(DragTarget::Turret(id))) => {
            // In a night a misclick would cost too much, so there a click only selects.
            let can_start = *phase == Phase::Waiting && night.is_none();
            if can_start && selection.start_turret(&progress) == Some(id) {
                commands.trigger(Action::StartWave);
            } else if focus.can_steer && selection.turret(&progress) != Some(id) {
                // The player most likely wants to steer it.
                selection.select_without_card(id);
            } else {
                selection.select(Some(Selected::Turret(id)));
            }
        }
        (Gesture::Click(at), Some(DragTarget::Cone(_) | DragTarget::Ground(_))) => {
            let mut barricades = progress.barricades.iter();
            let barricade = barricades.find(|barricade| {
                barricade.line().distance(at) <= viewport.pixels_to_units(HIT_RADIUS)
            });
            selection.select(barricade.map(|barricade| Selected::Barricade(barricade.id)));
        }
        (Gesture::Wheel(notches) | Gesture::Scroll(notches), _) if selection.tool.is_some() => {
            let sweep = selection.sweep.unwrap_or(DEFAULT_SWEEP) + notches * SWEEP_STEP;
            selection.sweep = Some(sweep.clamp(0.0, 360.0));
        }
        (Gesture::Wheel(notches), _) => commands.trigger(Action::Aim(ivec2(0, notches as i32))),
        (Gesture::Scroll(extra_notches), _) => {
            let notches = selection.scroll.map_or(0.0, |scroll| scroll.notches) + extra_notches;
            selection.scroll = Some(PendingScroll { notches, last_event_at: time.elapsed_secs() });
        }
        _ => {}
    }
    if matches!(*gesture, Gesture::Click(_) | Gesture::Drop | Gesture::Cancel) {
        selection.drag = None;
    }
}

/// Returns what a press at the field position `at` would start to drag.
fn drag_target_at(
    at: Vec2,
    selection: &Selection,
    turrets: &Query<&Turret>,
    progress: &BattleProgress,
    can_steer: bool,
    viewport: &Viewport,
) -> DragTarget {
    if selection.tool.is_some() {
        return DragTarget::Site(at.round());
    }
    let (selected, hit_radius) = (selection.turret(progress), viewport.pixels_to_units(HIT_RADIUS));
    let selected =
        turrets.iter().find(|turret| Some(turret.id) == selected && aids::can_be_aimed(turret));
    let distance_to =
        |turret: &Turret| distance_to_turret(at, turret.position, viewport.pixels_to_units(1.0));
    let nearest = turrets
        .iter()
        .min_by(|a, b| distance_to(a).total_cmp(&distance_to(b)).then(a.id.cmp(&b.id)));
    let bracket_at = |turret: &Turret| {
        let brackets = aids::bracket_positions(turret, viewport).into_iter().zip(SweepEnd::BOTH);
        let mut hit = brackets
            .filter(|(bracket, _)| !viewport.is_large && bracket.distance(at) <= hit_radius);
        hit.next().map(|(_, end)| end)
    };
    match (nearest, selected) {
        (Some(turret), _) if distance_to(turret) <= hit_radius / 2.0 => {
            DragTarget::Turret(turret.id)
        }
        (_, Some(turret)) if can_steer && turret.loadout.can_be_steered() => {
            DragTarget::Steering(turret.id)
        }
        _ if can_steer => DragTarget::Ground(viewport.to_pixel(at)),
        (_, Some(turret)) if let Some(end) = bracket_at(turret) => {
            DragTarget::Bracket(turret.id, end)
        }
        _ => cone_at(at, turrets, selected.map(|turret| turret.id), viewport)
            .map_or(DragTarget::Ground(viewport.to_pixel(at)), DragTarget::Cone),
    }
}

/// Returns the turret whose cone is at `at`. A cone that is lit there comes before one that only
/// sweeps there, then the `selected` turret's, and then the nearest turret's.
fn cone_at(
    at: Vec2,
    turrets: &Query<&Turret>,
    selected: Option<TurretId>,
    viewport: &Viewport,
) -> Option<TurretId> {
    // On a large field the cones may cover all the ground, which a drag must still be able to pan.
    let can_be_dragged = |turret: &&Turret| {
        aids::can_be_aimed(turret) && (!viewport.is_large || Some(turret.id) == selected)
    };
    let in_reach =
        turrets.iter().filter(can_be_dragged).filter(|turret| turret.reachable_cone.contains(at));
    let best = in_reach.min_by_key(|turret| {
        let is_lit = turret.eye(turret.facing).contains(at);
        (!is_lit, Some(turret.id) != selected, turret.position.distance(at).to_bits(), turret.id)
    });
    best.map(|turret| turret.id)
}

/// Whether `proposed` is an aim order that leaves the turret as it is. Such an order is skipped, so
/// that dragging back to the start during a wave does not make the turret go dark.
fn is_redundant_aim(proposed: &Order, progress: &BattleProgress) -> bool {
    let Order::Aim { turret, facing, sweep } = *proposed else { return false };
    progress.turret(turret).is_some_and(|PlacedTurret { placement, .. }| {
        (angle::wrap_positive(placement.facing), placement.sweep) == (facing, sweep)
    })
}
