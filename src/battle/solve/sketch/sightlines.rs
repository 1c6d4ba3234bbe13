//! A table of how one turret could see or shell each spot of a script, whichever way it is aimed.

use bevy::math::Vec2;

use crate::{
    geometry::angle,
    sim::turret::{Sightline, Turret},
    vision::Occluders,
};

/// The sightlines from one turret to every spot, so that a sketch never has to test a wall.
pub struct SightlineTable {
    /// The sightlines to spot `n` are `lines[starts[n]..starts[n + 1]]`, the preferred one first.
    starts: Vec<u32>,
    /// The sightlines to all spots, grouped by spot as `starts` describes.
    lines: Vec<CachedSightline>,
}

/// A [`Sightline`], with the heading at which the turret looks along it.
#[derive(Clone, Copy)]
pub struct CachedSightline {
    pub sightline: Sightline,
    /// The heading that puts the spot in the middle of a cone, in degrees from 0 to 360.
    pub heading: f32,
    /// False for the line of a shell or of a relay, which the turret cannot see along.
    pub can_see: bool,
}

impl SightlineTable {
    /// Computes the sightlines from `turret` to each of `spots`, in every direction.
    pub fn new(turret: &Turret, occluders: Occluders, spots: &[Vec2]) -> Self {
        let (mut starts, mut lines) = (vec![0], Vec::new());
        let all_round =
            Turret { reachable_cone: turret.reachable_cone.all_round(), ..turret.clone() };
        for &spot in spots {
            let first = lines.len();
            if spot.distance(turret.position) <= turret.reachable_cone.max_path_length() {
                lines.extend(CachedSightline::all_to_point(&all_round, occluders, spot));
                lines[first..].sort_by_key(|line| turret.sightline_sort_key(&line.sightline));
            }
            starts.push(lines.len() as u32);
        }
        Self { starts, lines }
    }

    /// Returns the sightlines to the spot with this index.
    #[inline]
    pub fn to_spot(&self, spot: u32) -> &[CachedSightline] {
        &self.lines[self.starts[spot as usize] as usize..self.starts[spot as usize + 1] as usize]
    }
}

impl CachedSightline {
    /// Returns every line along which `turret` could see or shell `point`, by turning within its
    /// sweep.
    pub fn all_to_point(
        turret: &Turret,
        occluders: Occluders,
        point: Vec2,
    ) -> impl Iterator<Item = Self> {
        let lines = turret
            .sightlines(&turret.reachable_cone, occluders, point)
            .chain(turret.mortar_sightline(point));
        lines.map(|sightline| Self {
            sightline,
            heading: angle::wrap_positive(angle::bearing(sightline.aim_direction(turret))),
            can_see: turret.act(sightline).can_see() && !turret.loadout.is_relay(),
        })
    }

    /// Returns whether the line lies in a cone that is `width` degrees wide and points along
    /// `heading`.
    #[inline]
    pub fn is_within(&self, heading: f32, width: f32) -> bool {
        let angle_difference = (self.heading - heading).abs();
        2.0 * angle_difference.min(360.0 - angle_difference) <= width
    }
}
