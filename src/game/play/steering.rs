//! Steering the lamp: while a wave runs, the selected turret follows the held pointer, or the keys.
//!
//! In each frame this compares where the player wants the turret with where the rules are steering
//! it, and gives a `Steer` or `Release` order only if the difference matters. That keeps a long
//! battle's plan short.

use bevy::prelude::*;

use super::selection::{DragTarget, Selection};
use crate::{
    game::{
        core::{ControlSystems, Menu, Screen, Toast, Viewport, theme},
        input::{Action, Cursor, KeyFocus},
        paint::{Overlays, PaintSystems, turret_radius},
        session::{Clock, CurrentBattle, order},
    },
    geometry::{Segment, angle},
    level::{TICKS_PER_SECOND, Ticks, limits},
    sim::{
        core::{Phase, TickCount, TurretId},
        orders::{BattleProgress, Order},
        turret::{Heading, Steered, Turret},
    },
};

/// The shortest time between two `Steer` orders for one turret.
const MIN_ORDER_INTERVAL: Ticks = Ticks::from_seconds(0.1);
/// Steering stops once a battle has this many orders, so that its plan can still be opened.
const MAX_ORDERS_FOR_STEERING: usize = limits::MAX_ORDERS * 9 / 10;
/// How fast a held key turns a turret, in degrees a real second, if the turret can keep up.
const KEY_TURN_SPEED: f32 = 80.0;
/// Real seconds for which a turret stays where the keys left it, before it is released.
const KEY_HOLD_SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    // Between the inputs and the ticks, so that the turret turns in the frame of the press.
    let steer = (update_key_focus, give_steering_orders).chain();
    app.init_resource::<KeySteering>()
        .add_observer(steer_by_key.run_if(in_state(Screen::Play)))
        .add_systems(PreUpdate, steer.after(ControlSystems::Act).run_if(in_state(Screen::Play)))
        .add_systems(
            Update,
            paint_steering.in_set(PaintSystems::Aids).run_if(in_state(Screen::Play)),
        );
}

/// Where the keys are pointing a turret. None if they have not been used lately.
#[derive(Resource, Default)]
struct KeySteering(Option<KeyAim>);

/// A direction that the keys have chosen for a turret.
#[derive(Clone, Copy)]
struct KeyAim {
    turret: TurretId,
    /// The direction, in degrees.
    facing: f32,
    /// Real seconds until the turret is released.
    seconds_left: f32,
}

/// Tells the input layer whether a wave is in motion under the player's control. While it is
/// paused, the same keys and gestures aim a turret instead.
fn update_key_focus(battle: CurrentBattle, clock: Res<Clock>, mut focus: ResMut<KeyFocus>) {
    focus.can_steer =
        *battle.phase == Phase::Running && !clock.is_paused && battle.playback.is_none();
}

/// Turns the direction that the keys have chosen, starting from where the selected turret points.
fn steer_by_key(
    action: On<Action>,
    mut keys: ResMut<KeySteering>,
    turrets: Query<(&Turret, &Heading)>,
    selection: Res<Selection>,
    progress: Res<BattleProgress>,
    clock: Res<Clock>,
) {
    let Action::Steer(direction) = *action else { return };
    let selected = selection.turret(&progress);
    let Some((turret, heading)) = turrets.iter().find(|(turret, _)| Some(turret.id) == selected)
    else {
        return;
    };
    let current = keys.0.filter(|aim| aim.turret == turret.id).map(|aim| aim.facing);
    let speed = KEY_TURN_SPEED.min(turret.loadout.steering_speed() * f32::from(clock.speed));
    let turn = f32::from(direction) * speed * clock.real_delta;
    let facing = current.unwrap_or(heading.degrees(turret)) + turn;
    keys.0 = Some(KeyAim { turret: turret.id, facing, seconds_left: KEY_HOLD_SECONDS });
}

/// Gives the order, if any, that makes the steered turret do what the pointer or the keys ask.
fn give_steering_orders(
    mut commands: Commands,
    mut keys: ResMut<KeySteering>,
    turrets: Query<(&Turret, &Heading, Option<&Steered>)>,
    battle: CurrentBattle,
    selection: Res<Selection>,
    cursor: Res<Cursor>,
    focus: Res<KeyFocus>,
    menu: Res<State<Menu>>,
    clock: Res<Clock>,
    now: Res<TickCount>,
) {
    let pointed = match (selection.drag.map(|drag| drag.target), cursor.field_position) {
        (Some(DragTarget::Steering(id)), Some(at)) => {
            battle.progress.turret(id).map(|placed| (id, angle::bearing(at - placed.placement.at)))
        }
        _ => None,
    };
    keys.0.take_if(|aim| {
        aim.seconds_left -= if focus.can_steer { clock.real_delta } else { 0.0 };
        aim.seconds_left < 0.0 || pointed.is_some() || *battle.phase != Phase::Running
    });
    if !focus.can_steer || *battle.phase != Phase::Running || *menu != Menu::None {
        return;
    }
    let orders = &battle.history.log.orders;
    let mut wanted = pointed.or(keys.0.map(|aim| (aim.turret, aim.facing)));
    if orders.len() >= MAX_ORDERS_FOR_STEERING && wanted.take().is_some() {
        commands.write_message(Toast::Refusal("this battle's plan has no room for more".into()));
    }
    let last_steering = orders.iter().rev().take(8).find(|given| given.order.is_steering());
    let is_too_soon = last_steering.is_some_and(|last| {
        last.wave as usize == battle.progress.wave + 1 && now.0 < last.tick + MIN_ORDER_INTERVAL
    });
    for (turret, heading, steered) in &turrets {
        let facing = wanted.filter(|&(id, _)| id == turret.id && turret.loadout.can_be_steered());
        let facing = facing.map(|(_, facing)| angle::wrap_positive(facing.round()));
        match (facing, steered) {
            (Some(facing), Some(&Steered::Toward(ordered)))
                if is_too_soon || can_order_wait(turret, heading, ordered, facing, &clock) => {}
            (Some(facing), _) => commands.queue(order(Order::Steer { turret: turret.id, facing })),
            (None, Some(Steered::Toward(_))) => {
                commands.queue(order(Order::Release { turret: turret.id }))
            }
            (None, _) => {}
        }
    }
}

/// Whether a turret that was `ordered` to one facing would, for the next few frames, turn just as
/// it would toward the `wanted` one. It does while both are well ahead of it on the same side.
fn can_order_wait(
    turret: &Turret,
    heading: &Heading,
    ordered: f32,
    wanted: f32,
    clock: &Clock,
) -> bool {
    let seconds = (2.0 * clock.real_delta * f32::from(clock.speed)).max(2.0 / TICKS_PER_SECOND);
    let [to_ordered, to_wanted] =
        [ordered, wanted].map(|facing| angle::wrap_signed(facing - heading.degrees(turret)));
    let is_far_ahead = |turn: f32| turn.abs() > seconds * turret.loadout.steering_speed();
    ordered == wanted
        || to_ordered * to_wanted > 0.0 && is_far_ahead(to_ordered) && is_far_ahead(to_wanted)
}

/// Rings the steered turret, and draws a line from it to a sight at the pointer. With no pointer,
/// as in a replay, the sight is drawn in the direction that the turret was ordered to face.
fn paint_steering(
    overlays: ResMut<Overlays>,
    turrets: Query<(&Turret, &Steered)>,
    selection: Res<Selection>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
) {
    let Overlays { ground, top } = overlays.into_inner();
    let (pixel, radius) = (top.pixel, turret_radius(top.pixel));
    for (turret, steered) in &turrets {
        let Steered::Toward(facing) = *steered else { continue };
        let is_held =
            selection.drag.is_some_and(|drag| drag.target == DragTarget::Steering(turret.id));
        let distance = (0.8 * turret.loadout.range()).min(viewport.pixels_to_units(220.0));
        let sight = (cursor.field_position.filter(|_| is_held))
            .unwrap_or(turret.position + angle::direction(facing) * distance);
        ground.circle(turret.position, radius + 7.0 * pixel, 3.0 * pixel, theme::SIGHT);
        let line = Segment::new(turret.position.move_towards(sight, 1.6 * radius), sight);
        ground.dashes([line], [0.0, 9.0], 2.4 * pixel, theme::BEAM.with_alpha(0.55));
        top.circle(sight, 13.0 * pixel, 4.5 * pixel, theme::BACKDROP.with_alpha(0.6));
        top.circle(sight, 13.0 * pixel, 2.0 * pixel, theme::BEAM);
        for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| side * pixel) {
            top.line(sight + 9.0 * outward, sight + 18.0 * outward, 2.0 * pixel, theme::BEAM);
        }
    }
}
