//! The order that letting go would give, and what would come of it.

use bevy::prelude::*;

use super::{Grip, Hand, Held, Tool};
use crate::{
    game::{
        Screen,
        camera::Fit,
        input::{Pointer, snap},
        view::ribbon::Ribbon,
    },
    geometry::angle,
    level::Post,
    sim::{
        Order, Phase, Stage, Standing,
        order::Refusal,
        standing::Emplacement,
        turret::{Turret, TurretId},
    },
};

/// The sweep of a new turret, in degrees.
pub const NEW_SWEEP: f32 = 40.0;
const ANGLE_SNAP: f32 = 5.0;
/// Pixels from a turret within which the pointer gives no direction.
const DEAD_ZONE: f32 = 8.0;

#[derive(Resource, Default)]
pub struct Ghost(pub(super) Option<Preview>);

pub(super) struct Preview {
    pub order: Order,
    pub outcome: Result<Standing, Refusal>,
    /// The turret as it would be, even if it is refused.
    pub turret: Option<Turret>,
}

impl Ghost {
    /// Whether this turret is being aimed, so that its ghost is drawn in its place.
    pub fn replaces(&self, id: TurretId) -> bool {
        self.0.as_ref().is_some_and(
            |preview| matches!(preview.order, Order::Aim { turret, .. } if turret == id),
        )
    }

    pub fn standing(&self) -> Option<&Standing> {
        self.0.as_ref()?.outcome.as_ref().ok()
    }

    pub fn turret(&self) -> Option<&Turret> {
        self.0.as_ref()?.turret.as_ref()
    }
}

pub fn propose(world: &mut World) {
    let order = proposal(world).filter(|_| *world.resource::<Screen>() == Screen::Play);
    // Judging a barricade means finding every route again, so it is done only when something changes.
    if !world.is_resource_changed::<Standing>()
        && world.resource::<Ghost>().0.as_ref().map(|preview| &preview.order) == order.as_ref()
    {
        return;
    }
    let (level, standing) = (&world.resource::<Stage>().level, world.resource::<Standing>());
    let preview = order.map(|order| {
        let outcome = standing.after(&order, level, *world.resource::<Phase>());
        let emplacement = match order {
            Order::Build { ref kind, at, facing, sweep } => Some(Emplacement::new(
                standing.next_turret(),
                Post { kind: kind.clone(), at, facing, sweep, priority: default() },
            )),
            Order::Aim { turret, .. } => {
                outcome.as_ref().unwrap_or(standing).turret(turret).cloned()
            }
            _ => None,
        };
        Preview {
            turret: emplacement.and_then(|emplacement| Turret::new(level, &emplacement)),
            order,
            outcome,
        }
    });
    world.insert_resource(Ghost(preview));
}

pub(super) fn proposal(world: &World) -> Option<Order> {
    let (hand, pointer, fit) =
        (world.resource::<Hand>(), world.resource::<Pointer>(), world.resource::<Fit>());
    let snapped = |way: Vec2| {
        angle::positive(snap(angle::positive(angle::bearing(way)), ANGLE_SNAP, pointer))
    };
    let pull = |from: Vec2| {
        hand.grip?.dragged_to.map(|to| to - from).filter(|way| way.length() > fit.units(DEAD_ZONE))
    };
    if let Some(tool) = &hand.tool {
        let at = if let Some(Grip { held: Held::Site(at), .. }) = hand.grip {
            at
        } else {
            pointer.at?.round()
        };
        let route = world.resource::<Ribbon>().nearest(at);
        return Some(match tool {
            Tool::Turret(kind) => {
                let facing =
                    snapped(pull(at).or(route.map(|(point, _)| point - at)).unwrap_or(Vec2::Y));
                Order::Build {
                    kind: kind.clone(),
                    at,
                    facing,
                    sweep: hand.sweep.unwrap_or(NEW_SWEEP),
                }
            }
            // The ribbon bends round the ghost, so the route that it crosses is no guide to its angle.
            Tool::Barricade => Order::Barricade { at, angle: pull(at).map_or(0.0, snapped) },
        });
    }
    let (Held::Turret(turret) | Held::Cone(turret) | Held::Bracket(turret)) = hand.grip?.held
    else {
        return None;
    };
    let post = &world.resource::<Standing>().turret(turret)?.post;
    let (way, facing) = (pull(post.at)?, angle::positive(post.facing));
    Some(match hand.grip?.held {
        Held::Bracket(_) => Order::Aim {
            turret,
            facing,
            sweep: snap(
                2.0 * angle::signed(angle::bearing(way) - facing).abs(),
                ANGLE_SNAP,
                pointer,
            ),
        },
        _ => Order::Aim { turret, facing: snapped(way), sweep: post.sweep },
    })
}
