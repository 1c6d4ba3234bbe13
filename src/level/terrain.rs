//! A map and its barricades, indexed for sight and for feet.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::Vec2;

use super::{Formation, Gait, Gate, Group, Map, Material, Ticks, TroopKind, limits};
use crate::{
    geometry::{Capsule, Obstacles, Segment},
    ground::{Ground, NavRoute},
    vision::Scenery,
};

/// How many arrangements of barricades are remembered, so that undo, rewind and the solver do not
/// index the same map again and again.
const REMEMBERED: usize = 8;

#[derive(Debug)]
pub struct Terrain {
    pub barricades: Vec<(Material, Segment)>,
    pub scenery: Scenery,
    glass: Obstacles,
    pub ground: Ground,
}

/// The terrains made lately, the last used first.
#[derive(Debug, Default)]
pub struct Terrains(Mutex<Vec<Arc<Terrain>>>);

impl Map {
    pub fn terrain(&self, barricades: &[(Material, Segment)]) -> Arc<Terrain> {
        let mut recent = self.terrains.0.lock().unwrap_or_else(PoisonError::into_inner);
        let terrain = match recent.iter().position(|terrain| terrain.barricades == barricades) {
            Some(index) => recent.remove(index),
            None => Arc::new(Terrain::new(self, barricades)),
        };
        recent.insert(0, terrain.clone());
        recent.truncate(REMEMBERED);
        terrain
    }

    /// That of a terrain, without the cost of the rest.
    pub fn scenery(&self, barricades: &[(Material, Segment)]) -> Scenery {
        let [solid, mirrors, _, hedges] = self.shapes_by_material(barricades);
        Scenery::of(solid, mirrors, hedges)
    }

    /// Rocks are among the walls.
    fn shapes_by_material(&self, barricades: &[(Material, Segment)]) -> [Vec<Capsule>; 4] {
        Material::ALL.map(|material| {
            let rocks = self.discs().filter(|_| material == Material::Wall);
            let built = barricades.iter().filter(|it| it.0 == material);
            let built = built.map(|&(_, line)| Capsule::wall(line));
            Vec::from_iter(self.segments(material).map(Capsule::wall).chain(rocks).chain(built))
        })
    }

    /// The lines of every material, and the rocks.
    pub fn shapes(&self) -> impl Iterator<Item = Capsule> {
        let lines = Material::ALL.into_iter().flat_map(|material| self.segments(material));
        lines.map(Capsule::wall).chain(self.discs())
    }

    /// What a line that blocks sight is made of. None for a disc.
    pub fn material_of(&self, shape: Capsule) -> Option<Material> {
        let is_made_of =
            |&material: &Material| self.segments(material).any(|line| Capsule::wall(line) == shape);
        let others = [Material::Mirror, Material::Hedge];
        (!shape.is_disc()).then(|| others.into_iter().find(is_made_of).unwrap_or(Material::Wall))
    }

    fn discs(&self) -> impl Iterator<Item = Capsule> {
        self.rocks.iter().map(|rock| Capsule::disc(rock.at, rock.radius))
    }
}

/// Two gates with no way between them.
pub struct Closed<'a> {
    pub from: &'a Gate,
    pub to: &'a Gate,
    /// Where a troop that is shut in would enter. None if `to` itself is out of anyone's reach.
    pub entry: Option<Vec2>,
}

impl Terrain {
    fn new(map: &Map, barricades: &[(Material, Segment)]) -> Self {
        let [solid, mirrors, glass, hedges] = map.shapes_by_material(barricades);
        Self {
            barricades: barricades.to_vec(),
            ground: Ground::new(
                map.size,
                [&solid[..], &mirrors, &glass].concat(),
                map.terraces.clone(),
            ),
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
        let entry = |index| -> (_, Ticks) {
            group.entry(index, self.ground.size, group.speed(kind), || 0.5)
        };
        let mut entries = match group.formation {
            Formation::Scatter => anywhere(&group.from),
            Formation::Rank if group.count as f32 * kind.radius > group.from.line.length() => {
                anywhere(&group.from)
            }
            Formation::Column => vec![entry(0).0],
            Formation::Rank | Formation::Wedge { .. } => {
                (0..group.count).map(|index| entry(index).0).collect()
            }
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

impl Group {
    /// Units a second, on dry ground.
    pub fn speed(&self, kind: &TroopKind) -> f32 {
        if kind.speed > 0.0 { (kind.speed * self.pace).max(limits::LEAST_SPEED) } else { 0.0 }
    }

    /// Equal for groups whose ways are open or closed together.
    pub fn route_key(&self, kind: &TroopKind) -> String {
        let count = if matches!(self.formation, Formation::Scatter | Formation::Column) {
            self.count.min(1)
        } else {
            self.count
        };
        let gates: Vec<_> =
            [&self.from].into_iter().chain(&self.gates).map(|gate| &gate.name).collect();
        format!(
            "{:?}",
            (
                kind.radius,
                kind.gait,
                self.formation,
                count,
                gates,
                self.respawn.as_ref().map(|gate| &gate.name)
            )
        )
    }
}
