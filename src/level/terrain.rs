//! A map and its barricades, indexed for sight and for walking.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{Formation, Gait, Gate, Group, Map, Material, TroopKind};
use crate::{
    geometry::{Capsule, Obstacles, Segment},
    ground::{Ground, NavRoute},
    vision::Scenery,
};

/// Every obstacle on the field at one time, in the forms that sight and pathfinding need.
#[derive(Debug)]
pub struct Terrain {
    /// The lines that come and go: the timed walls that stand now, and the player's barricades.
    pub added_lines: Vec<(Material, Segment)>,
    /// The obstacles that block or reflect sight.
    pub scenery: Scenery,
    /// The panes of glass, which are kept apart from `scenery` because they do not block sight.
    glass: Obstacles,
    /// The obstacles that block walking, with their nav grids.
    pub ground: Ground,
}

/// A leg of a route that cannot be walked: two gates with no path between them.
pub struct ClosedLeg<'a> {
    /// The gate at which the leg begins.
    pub from: &'a Gate,
    /// The gate that cannot be reached.
    pub to: &'a Gate,
    /// The entry position of a troop that is shut in. None if no troop could stand at `to` at all.
    pub entry: Option<Vec2>,
}

impl Terrain {
    /// Builds the indices of `map`. `shapes` is indexed by [`Material`], and already includes the
    /// `added_lines`.
    pub(super) fn new(
        map: &Map,
        shapes: [Vec<Capsule>; 4],
        added_lines: Vec<(Material, Segment)>,
    ) -> Self {
        let [solid, mirrors, glass, hedges] = shapes;
        let blocking = [&solid[..], &mirrors, &glass].concat();
        Self {
            added_lines,
            ground: Ground::new(map.size, blocking, map.terraces.clone()),
            scenery: Scenery::from_shapes(solid, mirrors, hedges).with_max_bounces(map.bounces),
            glass: Obstacles::new(glass),
        }
    }

    /// Lists the added lines of `material`.
    pub fn added_lines_of(&self, material: Material) -> impl Iterator<Item = Segment> + Clone {
        let lines = self.added_lines.iter().filter(move |(made_of, _)| *made_of == material);
        lines.map(|&(_, line)| line)
    }

    /// The distance from `point` to the nearest line or rock, or `limit` if that is less.
    pub fn clearance(&self, point: Vec2, limit: f32) -> f32 {
        self.glass.clearance(point, self.scenery.obstacles().clearance(point, limit))
    }

    /// Returns the route that `group` walks. It uses a nav grid that is shared with troops of
    /// similar size, unless only a finer grid of the troop's own size can find a path.
    pub fn nav_route(&self, group: &Group, kind: &TroopKind) -> Arc<NavRoute> {
        let (radius, is_wanderer) = (kind.radius, kind.gait == Gait::Wander);
        let gates = if is_wanderer { Vec::new() } else { group.gate_lines() };
        let shared = self.ground.nav_route(radius, self.ground.grid_radius_for(radius), &gates);
        let is_fine_enough = shared.nav_grid.grid_radius == radius
            || match is_wanderer {
                true => shared.nearest_start_position(&self.ground, group.from.line.a).is_some(),
                false => self.find_closed_leg_on(&shared, group, kind).is_none(),
            };
        if is_fine_enough { shared } else { self.ground.nav_route(radius, radius, &gates) }
    }

    /// Finds the first leg of its route that some troop of `group` could not walk.
    pub fn find_closed_leg<'a>(&self, group: &'a Group, kind: &TroopKind) -> Option<ClosedLeg<'a>> {
        if matches!(kind.gait, Gait::Fly | Gait::Wander) || group.count == 0 {
            return None;
        }
        self.find_closed_leg_on(&self.nav_route(group, kind), group, kind)
    }

    /// Finds the first leg of `nav_route` that is closed from any position where `group` can enter
    /// or respawn.
    fn find_closed_leg_on<'a>(
        &self,
        nav_route: &NavRoute,
        group: &'a Group,
        kind: &TroopKind,
    ) -> Option<ClosedLeg<'a>> {
        let sample_gate = |gate: &Gate| {
            nav_route.nav_grid.sparse_samples(gate.line, kind.radius).collect::<Vec<_>>()
        };
        let entry = |index| group.entry(index, self.ground.size, group.speed(kind), || 0.5).0;
        let mut entries = match group.formation {
            Formation::Scatter => sample_gate(&group.from),
            Formation::Rank if group.count as f32 * kind.radius > group.from.line.length() => {
                sample_gate(&group.from)
            }
            Formation::Column => vec![entry(0)],
            Formation::Rank | Formation::Wedge { .. } => (0..group.count).map(entry).collect(),
        };
        // The rear pairs of a long wedge all enter at the same few positions.
        entries.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        entries.dedup();
        let respawns = group.respawn.iter().map(|gate| (gate, sample_gate(gate)));
        [(&group.from, entries)].into_iter().chain(respawns).find_map(|(start, positions)| {
            let (position, leg) = positions.into_iter().find_map(|position| {
                Some((position, nav_route.first_blocked_leg(&self.ground, position)?))
            })?;
            Some(ClosedLeg {
                from: leg.checked_sub(1).map_or(start, |before| &group.gates[before]),
                to: &group.gates[leg],
                entry: nav_route.is_gate_usable(leg).then_some(position),
            })
        })
    }
}
