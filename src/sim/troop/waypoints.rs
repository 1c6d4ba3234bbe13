//! The gates that a troop passes on its way out.

use bevy::prelude::*;

use super::{
    InCrowd, Walker,
    components::{Intent, Troop},
    spawn_queue::{SpawnGroup, SpawnQueue},
};
use crate::{
    geometry::Segment,
    ground::{NavRoute, Region},
    level::Group,
    sim::core::Position,
};

/// A troop's progress through the gates of its route. Wanderers do not have this component.
#[derive(Component, Clone, Copy, Debug)]
pub struct Waypoints {
    /// The next gate.
    gate: Segment,
    /// A unit vector along the gate, or zero if the troop heads for a single point.
    tangent: Vec2,
    /// The point of its exit that the troop heads for when its group has `spread`, as a fraction of
    /// the way along the gate.
    exit_fraction: f32,
    /// Whether the troop heads for the point at `exit_fraction`, rather than the nearest point of
    /// the gate.
    is_spread: bool,
    /// The part of the nav grid that a walker keeps to.
    pub region: Region,
    /// How many gates the troop has passed, which is also the index of its next gate.
    pub leg: u8,
    /// Whether the troop has reached its last gate, and so leaks.
    pub has_arrived: bool,
}

impl Waypoints {
    /// Creates the waypoints of a troop that has passed `leg` gates. It must have at least one gate
    /// left.
    pub fn new(group: &Group, leg: u8, region: Region, exit_fraction: f32) -> Self {
        Self {
            gate: group.exit(),
            tangent: Vec2::ZERO,
            exit_fraction,
            is_spread: false,
            region,
            leg: 0,
            has_arrived: false,
        }
        .on_leg(group, leg)
    }

    /// Returns these waypoints aimed at the gate of `leg`, or marked as arrived if there is no such
    /// gate.
    fn on_leg(self, group: &Group, leg: u8) -> Self {
        let Some(gate) = group.gates.get(usize::from(leg)).map(|gate| gate.line) else {
            return Self { has_arrived: true, ..self };
        };
        let is_exit = usize::from(leg) + 1 == group.gates.len();
        let is_spread = is_exit && group.spread;
        let tangent = if is_spread { Vec2::ZERO } else { (gate.b - gate.a).normalize_or_zero() };
        Self { gate, tangent, is_spread, leg, ..self }
    }

    /// Returns a seed that gives a new troop the same point of its exit to head for.
    pub fn seed(&self) -> u32 {
        (self.exit_fraction * u32::MAX as f32) as u32
    }

    /// Returns the part of the next gate that the troop heads for: all of it, or one point.
    #[inline]
    pub fn goal(&self) -> Segment {
        if self.is_spread {
            Segment::point(self.gate.point_at(self.exit_fraction))
        } else {
            self.gate
        }
    }

    /// Points `intent` straight at the nearest point of the troop's `goal`.
    #[inline(always)]
    pub fn head_for_gate(&self, position: Vec2, speed: f32, intent: &mut Intent) {
        let Self { gate: Segment { a, b }, tangent, .. } = *self;
        let signed_distance = tangent.perp_dot(a - position);
        if (position - a).dot(tangent) > 0.0
            && (position - b).dot(tangent) < 0.0
            && signed_distance != 0.0
        {
            // The troop can head perpendicular to the gate, which needs no square root.
            *intent = Intent {
                direction: tangent.perp() * signed_distance.signum(),
                speed,
                max_distance: signed_distance.abs(),
                is_shoved: false,
            };
        } else {
            intent.move_along(-self.goal().offset_to(position), speed);
        }
    }

    /// Returns whether a walker at `position` would be in a crack, from which no path to its gate
    /// is known.
    pub fn has_no_path_from(&self, spawn_group: &SpawnGroup, position: Vec2) -> bool {
        let Some(NavRoute { nav_grid, .. }) = spawn_group.nav_route.as_deref() else {
            return false;
        };
        !self.has_arrived
            && nav_grid
                .nearest_reachable_tile(position, nav_grid.max_tile_distance(), |region| {
                    region == self.region
                })
                .is_none()
    }

    /// Returns a lower bound on [`Self::distance_left`], which ignores obstacles and is far
    /// quicker.
    pub fn min_distance_left(&self, spawn_group: &SpawnGroup, mut position: Vec2) -> f32 {
        let mut total = 0.0;
        for leg in self.leg..spawn_group.group.gates.len() as u8 {
            let waypoints = self.on_leg(&spawn_group.group, leg);
            total += waypoints.gate.distance(position);
            position = waypoints.goal().closest_point(position);
        }
        // The exact sum is rounded differently.
        0.9999 * total - 0.01
    }

    /// Returns the distance from `position` through all the remaining gates, going around any
    /// obstacles.
    pub fn distance_left(&self, spawn_group: &SpawnGroup, mut position: Vec2) -> f32 {
        let mut total = 0.0;
        for leg in self.leg..spawn_group.group.gates.len() as u8 {
            let end = self.on_leg(&spawn_group.group, leg).goal().closest_point(position);
            let blocked_route = spawn_group
                .nav_route
                .as_ref()
                .filter(|nav_route| !nav_route.nav_grid.is_clear(position, end));
            let detour_distance = blocked_route.and_then(|nav_route| {
                let hop = nav_route.first_hop(leg.into(), position, self.region)?;
                Some(nav_route.flow_field(leg.into()).cost(position, hop))
            });
            total += detour_distance.unwrap_or(position.distance(end));
            position = end;
        }
        total
    }
}

/// Makes each troop within one step of its gate step exactly onto it and advance to its next leg,
/// unless an obstacle is in the way.
pub fn step_onto_gates(
    mut troops: Query<(&Troop, &Position, &mut Intent, &mut Waypoints)>,
    spawn_queue: Res<SpawnQueue>,
) {
    let Rect { min, max } = spawn_queue.gate_bounds;
    troops.iter_mut().for_each(|(troop, position, intent, waypoints)| {
        // Nearly all troops are far from their gate, and bounding boxes rule those out fastest.
        if (min - position.0)
            .max(position.0 - max)
            .cmple(Vec2::splat(intent.max_step_length()))
            .all()
        {
            step_onto_gate(troop, position.0, intent, waypoints, &spawn_queue);
        }
    });
}

/// Advances each walker in a crowd that is within its arrival radius of its gate, unless an
/// obstacle is in the way.
pub fn pass_gates_in_crowds(
    mut troops: Populated<(&Troop, &Position, &Walker, &mut Waypoints), With<InCrowd>>,
    spawn_queue: Res<SpawnQueue>,
) {
    for (troop, &Position(position), walker, mut waypoints) in &mut troops {
        // A gate that is wide enough for the crowd is crossed in the ordinary way.
        let gate = waypoints.gate;
        if !waypoints.has_arrived
            && gate.box_distance(position) < walker.arrival_radius
            && gate.length() < walker.arrival_radius
            && gate.distance(position) < walker.arrival_radius
            && let group = spawn_queue.group_of(troop)
            && group
                .nav_route
                .as_ref()
                .is_none_or(|route| route.nav_grid.is_clear(position, gate.closest_point(position)))
        {
            *waypoints = waypoints.on_leg(&group.group, waypoints.leg + 1);
        }
    }
}

/// Steps one troop onto its gate, if it can reach the gate in this tick. It is not inlined because
/// it is rarely called.
#[inline(never)]
fn step_onto_gate(
    troop: &Troop,
    position: Vec2,
    mut intent: Mut<Intent>,
    mut waypoints: Mut<Waypoints>,
    spawn_queue: &SpawnQueue,
) {
    if waypoints.gate.box_distance(position) > intent.max_step_length() {
        return;
    }
    let spawn_group = spawn_queue.group_of(troop);
    let offset = waypoints.gate.offset_to(position);
    if offset.length_squared() <= intent.speed * intent.speed + 1e-6
        && spawn_group
            .nav_route
            .as_ref()
            .is_none_or(|route| route.nav_grid.is_clear(position, position - offset))
    {
        let speed = intent.speed.abs();
        intent.move_along(-offset, speed);
        *waypoints = waypoints.on_leg(&spawn_group.group, waypoints.leg + 1);
    }
}
