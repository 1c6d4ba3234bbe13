//! A map and its barricades, indexed for sight and for feet.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{Formation, Gait, Gate, Group, Material, TroopKind};
use crate::{
    geometry::{Areas, Capsule, Obstacles, Segment},
    ground::{Ground, NavRoute},
    vision::Scenery,
};

#[derive(Debug)]
pub struct Terrain {
    pub barricades: Vec<(Material, Segment)>,
    pub scenery: Scenery,
    glass: Obstacles,
    pub ground: Ground,
}

/// Two gates with no way between them.
pub struct Closed<'a> {
    pub from: &'a Gate,
    pub to: &'a Gate,
    /// Where a troop that is shut in would enter. None if `to` itself is out of anyone's reach.
    pub entry: Option<Vec2>,
}

impl Terrain {
    /// `shapes` are by [`Material`], and include the `barricades`.
    pub(super) fn new(
        size: Vec2,
        shapes: [Vec<Capsule>; 4],
        terraces: Areas<()>,
        barricades: &[(Material, Segment)],
    ) -> Self {
        let [solid, mirrors, glass, hedges] = shapes;
        Self {
            barricades: barricades.to_vec(),
            ground: Ground::new(size, [&solid[..], &mirrors, &glass].concat(), terraces),
            scenery: Scenery::of(solid, mirrors, hedges),
            glass: Obstacles::new(glass),
        }
    }

    /// What the player has put up of `material`.
    pub fn built(&self, material: Material) -> impl Iterator<Item = Segment> + Clone {
        self.barricades.iter().filter(move |it| it.0 == material).map(|it| it.1)
    }

    /// The distance from `point` to the nearest line or rock, or `limit` if that is less.
    pub fn clearance(&self, point: Vec2, limit: f32) -> f32 {
        self.glass.clearance(point, self.scenery.obstacles().clearance(point, limit))
    }

    /// The way that `group` walks: on shared tiles, unless only its own are fine enough to find it.
    pub fn nav_route(&self, group: &Group, kind: &TroopKind) -> Arc<NavRoute> {
        let (radius, wanders) = (kind.radius, kind.gait == Gait::Wander);
        let gates = if wanders { Vec::new() } else { group.lines() };
        let shared = self.ground.nav_route(radius, self.ground.grain(radius), &gates);
        let serves = shared.nav_grid.grain == radius
            || match wanders {
                true => shared.settle(&self.ground, group.from.line.a).is_some(),
                false => self.closed_on(&shared, group, kind).is_none(),
            };
        if serves { shared } else { self.ground.nav_route(radius, radius, &gates) }
    }

    /// The first stretch that some troop of `group` could not walk.
    pub fn closed_stretch<'a>(&self, group: &'a Group, kind: &TroopKind) -> Option<Closed<'a>> {
        if matches!(kind.gait, Gait::Fly | Gait::Wander) || group.count == 0 {
            return None;
        }
        self.closed_on(&self.nav_route(group, kind), group, kind)
    }

    fn closed_on<'a>(
        &self,
        nav_route: &NavRoute,
        group: &'a Group,
        kind: &TroopKind,
    ) -> Option<Closed<'a>> {
        let anywhere =
            |gate: &Gate| nav_route.nav_grid.landmarks(gate.line, kind.radius).collect::<Vec<_>>();
        let entry = |index| group.entry(index, self.ground.size, group.speed(kind), || 0.5).0;
        let mut entries = match group.formation {
            Formation::Scatter => anywhere(&group.from),
            Formation::Rank if group.count as f32 * kind.radius > group.from.line.length() => {
                anywhere(&group.from)
            }
            Formation::Column => vec![entry(0)],
            Formation::Rank | Formation::Wedge { .. } => (0..group.count).map(entry).collect(),
        };
        // The far ranks of a long wedge all enter at the same few places.
        entries.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        entries.dedup();
        let returns = group.respawn.iter().map(|gate| (gate, anywhere(gate)));
        [(&group.from, entries)].into_iter().chain(returns).find_map(|(start, places)| {
            let (place, leg) = places.into_iter().find_map(|place| {
                Some((place, nav_route.first_closed_leg(&self.ground, place)?))
            })?;
            Some(Closed {
                from: leg.checked_sub(1).map_or(start, |before| &group.gates[before]),
                to: &group.gates[leg],
                entry: nav_route.has_door(leg).then_some(place),
            })
        })
    }
}
