//! Where a troop that enters at a place really stands, and whether it has a way on from there.

use bevy::math::Vec2;

use super::{Ground, NavRoute, Region, slide::SKIN};

impl NavRoute {
    /// The first leg that a troop which enters at `place` could not finish.
    pub fn first_closed_leg(&self, ground: &Ground, place: Vec2) -> Option<usize> {
        let Some((nearest, region)) = self.settle_where(ground, place, |_| true) else {
            return Some(0);
        };
        let closed = self.legs.iter().position(|leg| !leg.regions.contains(&region))?;
        // A place on a wall is as near to one side as to the other: it may take the open one.
        let has_open_side = nearest != place
            && self.settle(ground, place).is_some_and(|(open, _)| {
                open.distance(place) <= nearest.distance(place) + self.nav_grid.near()
            });
        (!has_open_side).then_some(closed)
    }

    /// The nearest point to `place` where a troop can stand and from which it can reach every gate.
    pub fn settle(&self, ground: &Ground, place: Vec2) -> Option<(Vec2, Region)> {
        self.settle_where(ground, place, |region| {
            self.legs.iter().all(|leg| leg.regions.contains(&region))
        })
    }

    fn settle_where(
        &self,
        ground: &Ground,
        place: Vec2,
        accept: impl Fn(Region) -> bool + Copy,
    ) -> Option<(Vec2, Region)> {
        let nav_grid = &self.nav_grid;
        let stand = |point: Vec2| {
            let is_free = point.clamp(Vec2::ZERO, ground.size) == point
                && ground.is_free(point, nav_grid.radius);
            let tile = is_free.then(|| nav_grid.foothold(point, nav_grid.near(), accept))??;
            Some((point, nav_grid.tile(tile).region))
        };
        stand(place).or_else(|| {
            let pushed_out = ground.solid.around(place, nav_grid.radius).filter_map(|shape| {
                let across = (shape.core.b - shape.core.a).perp().normalize_or(Vec2::Y);
                let outward = shape.core.offset(place).normalize_or(across);
                stand(shape.core.nearest(place) + outward * (shape.radius + nav_grid.radius + SKIN))
            });
            pushed_out
                .chain(nav_grid.nearest_place(place, accept))
                .min_by(|a, b| a.0.distance(place).total_cmp(&b.0.distance(place)))
        })
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;
    use crate::geometry::{Areas, Capsule, Segment, angle, samples::Dice};

    const SIZE: Vec2 = Vec2::splat(400.0);

    fn ground(walls: &[[Vec2; 2]]) -> Ground {
        Ground::new(
            SIZE,
            walls.iter().map(|&[a, b]| Capsule::wall(Segment::new(a, b))).collect(),
            Areas::new(Vec::new()),
        )
    }

    #[test]
    fn two_diameters_are_always_open_and_under_one_never() {
        let mut dice = Dice::new(5);
        for _ in 0..40 {
            let (middle, along) =
                (dice.point(60.0) + 170.0, angle::direction(dice.between(0.0, 360.0)));
            let radius = dice.between(3.0, 12.0);
            for (gap, closed) in [(4.0 * radius, None), (1.98 * radius, Some(0))] {
                let ground = ground(&[1.0, -1.0].map(|side| {
                    [middle + along * side * gap / 2.0, middle + along * side * 900.0]
                }));
                let nav_route = ground.nav_route(
                    radius,
                    radius,
                    &[Segment::point(middle + along.perp() * 100.0)],
                );
                assert_eq!(
                    nav_route.first_closed_leg(&ground, middle - along.perp() * 100.0),
                    closed
                );
            }
        }
    }

    #[test]
    fn the_way_round_a_wall_takes_the_nearer_end() {
        let ground = ground(&[[vec2(100.0, 200.0), vec2(300.0, 200.0)]]);
        let nav_route = ground.nav_route(5.0, 5.0, &[Segment::new(Vec2::ZERO, vec2(400.0, 0.0))]);
        for (x, end) in [(185.0, 100.0), (215.0, 300.0)] {
            let (at, region) = nav_route.settle(&ground, vec2(x, 205.1)).unwrap();
            let hop = nav_route.first_hop(0, at, region).unwrap();
            assert_eq!((hop.to.x - x).signum(), (end - x).signum());
            let length = nav_route.shortest(0).cost(at, hop);
            assert!((285.0..310.0).contains(&length), "{length}");
        }
    }

    #[test]
    fn a_place_in_a_rock_moves_to_the_nearest_free_one() {
        let ground = Ground::new(
            SIZE,
            vec![Capsule::disc(vec2(200.0, 200.0), 30.0)],
            Areas::new(Vec::new()),
        );
        let (at, _) = ground.nav_route(5.0, 5.0, &[]).settle(&ground, vec2(210.0, 200.0)).unwrap();
        assert!(at.distance(vec2(235.0, 200.0)) < 0.01);
    }
}
