//! Selecting, building and aiming with the pointer.

use bevy::prelude::*;

use super::{
    Grip, Hand, Held, Selection, Tool, aids,
    commands::{self, SWEEP_STEP},
    ghost,
};
use crate::{
    game::{
        Screen,
        camera::{Fit, Zoom},
        input::Gesture,
        view::turrets,
    },
    geometry::angle,
    sim::{Order, Phase, Standing, turret::Turret},
};

/// Pixels from a handle or a barricade within which a press takes it.
const REACH: f32 = 13.0;

pub(super) fn handle(
    mut commands: Commands,
    mut gestures: MessageReader<Gesture>,
    screen: Res<Screen>,
) {
    for &gesture in gestures.read().filter(|_| *screen == Screen::Play) {
        commands.queue(move |world: &mut World| follow(world, gesture));
    }
}

fn follow(world: &mut World, gesture: Gesture) {
    let fit = *world.resource::<Fit>();
    let grip = world.resource::<Hand>().grip;
    match (gesture, grip.map(|grip| grip.held)) {
        (Gesture::Press(at), _) => {
            let held = take_hold(world, at, &fit);
            let mut hand = world.resource_mut::<Hand>();
            hand.grip = Some(Grip { held, dragged_to: None });
            if let Held::Turret(id) = held {
                hand.selected = Some(Selection::Turret(id));
            }
        }
        (Gesture::Drag(at), Some(Held::Ground(pixel))) => {
            world.resource_mut::<Zoom>().offset += fit.to_field(pixel) - at;
            world.resource_mut::<Hand>().grip =
                Some(Grip { held: Held::Ground(fit.to_pixel(at)), dragged_to: None });
        }
        (Gesture::Drag(at), Some(held)) => {
            world.resource_mut::<Hand>().grip = Some(Grip { held, dragged_to: Some(at) })
        }
        (Gesture::Click(_), Some(Held::Site(_))) | (Gesture::Drop, Some(_)) => commit(world),
        (Gesture::Click(at), Some(held)) => click(world, at, held, &fit),
        (Gesture::Wheel(notches), _) if world.resource::<Hand>().tool.is_some() => {
            let sweep = &mut world.resource_mut::<Hand>().into_inner().sweep;
            *sweep =
                Some((sweep.unwrap_or(ghost::NEW_SWEEP) + notches * SWEEP_STEP).clamp(0.0, 360.0));
        }
        (Gesture::Wheel(notches), _) => commands::nudge(world, 0.0, notches * SWEEP_STEP),
        _ => {}
    }
}

fn take_hold(world: &mut World, at: Vec2, fit: &Fit) -> Held {
    let mut query = world.query::<&Turret>();
    let hand = world.resource::<Hand>();
    if hand.tool.is_some() {
        return Held::Site(at.round());
    }
    let selected = hand.turret(world.resource());
    let selected =
        query.iter(world).find(|turret| Some(turret.id) == selected && aids::can_be_aimed(turret));
    let nearest =
        query.iter(world).min_by_key(|turret| (turret.at.distance(at).to_bits(), turret.id));
    match (nearest, selected) {
        (Some(turret), _)
            if turret.at.distance(at) <= turrets::radius(fit.units(1.0)) + fit.units(REACH) =>
        {
            Held::Turret(turret.id)
        }
        (_, Some(turret))
            if aids::brackets(turret, fit)
                .iter()
                .any(|bracket| bracket.distance(at) <= fit.units(REACH)) =>
        {
            Held::Bracket(turret.id)
        }
        (_, Some(turret)) if turret.reach.covers(at).is_ok() => Held::Cone(turret.id),
        _ => Held::Ground(fit.to_pixel(at)),
    }
}

fn click(world: &mut World, at: Vec2, held: Held, fit: &Fit) {
    world.resource_mut::<Hand>().grip = None;
    let standing = world.resource::<Standing>();
    match held {
        Held::Turret(id)
            if Some(id) == standing.home() && *world.resource::<Phase>() == Phase::Waiting =>
        {
            commands::start(world)
        }
        Held::Cone(_) | Held::Ground(_) => {
            let barricade = standing
                .barricades
                .iter()
                .find(|barricade| barricade.line().distance(at) <= fit.units(REACH));
            world.resource_mut::<Hand>().selected =
                barricade.map(|barricade| Selection::Barricade(barricade.id));
        }
        Held::Turret(_) | Held::Bracket(_) | Held::Site(_) => {}
    }
}

/// Gives the order that the ghost shows.
fn commit(world: &mut World) {
    let proposal = ghost::proposal(world);
    world.resource_mut::<Hand>().grip = None;
    let standing = world.resource::<Standing>();
    let built = standing.next_turret();
    // Dragging back to where it was costs nothing, not even the dark of aiming during a wave.
    let is_idle = |order: &Order| {
        matches!(*order, Order::Aim { turret, facing, sweep }
            if standing.turret(turret).is_some_and(|turret| (angle::positive(turret.post.facing), turret.post.sweep) == (facing, sweep)))
    };
    if let Some(order) = proposal.filter(|order| !is_idle(order))
        && commands::order(world, order)
    {
        let mut hand = world.resource_mut::<Hand>();
        if let Some(Tool::Turret(_)) = hand.tool.take() {
            hand.selected = Some(Selection::Turret(built));
        }
    }
}
