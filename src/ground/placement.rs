//! Finds a valid position for a troop to spawn at, and checks that it has a path from there.
//!
//! A level may ask for a troop to enter inside a rock, on a wall, or in a pocket with no exit. The
//! requested position is used if the troop fits there and can walk to a tile in a suitable region.
//! Otherwise there are two sorts of candidate: the position pushed straight out of each nearby
//! obstacle, and the nearest point of the nearest suitable tile. The candidate closest to the
//! requested position is chosen.

use bevy::math::Vec2;

use super::{Ground, NavRoute, Region, slide::SKIN_WIDTH};

impl NavRoute {
    /// Returns the index of the first leg that a troop entering at `position` could not finish, or
    /// `None` if it can reach every gate.
    pub fn first_blocked_leg(&self, ground: &Ground, position: Vec2) -> Option<usize> {
        let Some((nearest, region)) = self.nearest_position_where(ground, position, |_| true)
        else {
            return Some(0);
        };
        let blocked_leg = self.legs.iter().position(|leg| !leg.regions.contains(&region))?;
        // A position on a wall is equally close to both sides, so the troop may start on whichever
        // side has a path.
        let has_open_side = nearest != position
            && self.nearest_start_position(ground, position).is_some_and(|(other_side, _)| {
                other_side.distance(position)
                    <= nearest.distance(position) + self.nav_grid.max_tile_distance()
            });
        (!has_open_side).then_some(blocked_leg)
    }

    /// Returns the nearest point to `position` where the troop can stand and from which it can
    /// reach every gate, along with the region of that point.
    pub fn nearest_start_position(
        &self,
        ground: &Ground,
        position: Vec2,
    ) -> Option<(Vec2, Region)> {
        self.nearest_position_where(ground, position, |region| {
            self.legs.iter().all(|leg| leg.regions.contains(&region))
        })
    }

    /// Returns the nearest point to `position` where the troop can stand in a region that passes
    /// `accept`, along with that region.
    fn nearest_position_where(
        &self,
        ground: &Ground,
        position: Vec2,
        accept: impl Fn(Region) -> bool + Copy,
    ) -> Option<(Vec2, Region)> {
        let nav_grid = &self.nav_grid;
        let try_point = |point: Vec2| {
            let is_free = point.clamp(Vec2::ZERO, ground.size) == point
                && ground.is_free(point, nav_grid.radius);
            let tile = is_free.then(|| {
                nav_grid.nearest_reachable_tile(point, nav_grid.max_tile_distance(), accept)
            })??;
            Some((point, nav_grid.tile(tile).region))
        };
        try_point(position).or_else(|| {
            let pushed_out =
                ground.obstacles.around(position, nav_grid.radius).filter_map(|shape| {
                    let across = (shape.core.b - shape.core.a).perp().normalize_or(Vec2::Y);
                    let outward = shape.core.offset_to(position).normalize_or(across);
                    try_point(
                        shape.core.closest_point(position)
                            + outward * (shape.radius + nav_grid.radius + SKIN_WIDTH),
                    )
                });
            pushed_out
                .chain(nav_grid.nearest_free_point(position, accept))
                .min_by(|a, b| a.0.distance(position).total_cmp(&b.0.distance(position)))
        })
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;
    use crate::geometry::{Areas, Capsule, Segment, angle, test_rng::TestRng};

    const SIZE: Vec2 = Vec2::splat(400.0);

    fn ground(walls: &[[Vec2; 2]]) -> Ground {
        Ground::new(
            SIZE,
            walls.iter().map(|&[a, b]| Capsule::wall(Segment::new(a, b))).collect(),
            Areas::new(Vec::new()),
        )
    }

    #[test]
    fn a_gap_of_two_diameters_is_always_open_and_a_gap_under_one_never_is() {
        let mut rng = TestRng::new(5);
        for _ in 0..40 {
            let (middle, along) =
                (rng.point(60.0) + 170.0, angle::direction(rng.between(0.0, 360.0)));
            let radius = rng.between(3.0, 12.0);
            for (gap, blocked_leg) in [(4.0 * radius, None), (1.98 * radius, Some(0))] {
                let ground = ground(&[1.0, -1.0].map(|side| {
                    [middle + along * side * gap / 2.0, middle + along * side * 900.0]
                }));
                let nav_route = ground.nav_route(
                    radius,
                    radius,
                    &[Segment::point(middle + along.perp() * 100.0)],
                );
                assert_eq!(
                    nav_route.first_blocked_leg(&ground, middle - along.perp() * 100.0),
                    blocked_leg
                );
            }
        }
    }

    #[test]
    fn the_path_around_a_wall_takes_the_nearer_end() {
        let ground = ground(&[[vec2(100.0, 200.0), vec2(300.0, 200.0)]]);
        let nav_route = ground.nav_route(5.0, 5.0, &[Segment::new(Vec2::ZERO, vec2(400.0, 0.0))]);
        for (x, end) in [(185.0, 100.0), (215.0, 300.0)] {
            let (start, region) =
                nav_route.nearest_start_position(&ground, vec2(x, 205.1)).unwrap();
            let hop = nav_route.first_hop(0, start, region).unwrap();
            assert_eq!((hop.to.x - x).signum(), (end - x).signum());
            let length = nav_route.flow_field(0).cost(start, hop);
            assert!((285.0..310.0).contains(&length), "{length}");
        }
    }

    #[test]
    fn a_position_inside_a_rock_moves_to_the_nearest_free_point() {
        let ground = Ground::new(
            SIZE,
            vec![Capsule::disc(vec2(200.0, 200.0), 30.0)],
            Areas::new(Vec::new()),
        );
        let (start, _) = ground
            .nav_route(5.0, 5.0, &[])
            .nearest_start_position(&ground, vec2(210.0, 200.0))
            .unwrap();
        assert!(start.distance(vec2(235.0, 200.0)) < 0.01);
    }
}
