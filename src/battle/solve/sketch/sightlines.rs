//! A table of how one turret could see or shell each spot of a script, whichever way it is aimed.

use bevy::math::Vec2;

use super::squads::Squads;
use crate::{
    geometry::angle,
    sim::turret::{Sightline, Turret, TurretView},
    vision::{Occluders, ShadowMap},
};

/// The sightlines from one turret to every spot, so that a sketch never has to test a wall.
pub struct SightlineTable {
    /// The sightlines to spot `n` are `lines[starts[n]..starts[n + 1]]`, the preferred one first.
    starts: Vec<u32>,
    /// The sightlines to all spots, grouped by spot as `starts` describes.
    lines: Vec<CachedSightline>,
    /// A summary of each spot's sightlines. It is small enough to stay in the processor's cache,
    /// and rules out most spots.
    spans: Vec<HeadingSpan>,
}

/// The headings of all the sightlines to one spot, which lie within `half_width` of `middle`.
#[derive(Clone, Copy)]
struct HeadingSpan {
    middle: f32,
    half_width: f32,
}

impl HeadingSpan {
    fn of(lines: &[CachedSightline]) -> Self {
        match lines {
            [] => Self { middle: 0.0, half_width: f32::NEG_INFINITY },
            [only] => Self { middle: only.heading, half_width: 0.0 },
            _ => Self { middle: 0.0, half_width: f32::INFINITY },
        }
    }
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
        let (mut starts, mut lines, mut spans) =
            (vec![0], Vec::new(), Vec::with_capacity(spots.len()));
        let mut all_round = turret.clone();
        all_round.reachable_cone = turret.reachable_cone.all_round();
        let shadow_map = ShadowMap::new(occluders, &turret.reachable_cone);
        let sight = all_round
            .sight(&all_round.reachable_cone, occluders.with_shadow_map(Some(&shadow_map)));
        for &spot in spots {
            let first = lines.len();
            if spot.distance(turret.position) <= turret.reachable_cone.max_path_length() {
                CachedSightline::for_each_to(&sight, spot, |line| lines.push(line));
                lines[first..].sort_by_key(|line| turret.sightline_sort_key(&line.sightline));
            }
            starts.push(lines.len() as u32);
            spans.push(HeadingSpan::of(&lines[first..]));
        }
        Self { starts, lines, spans }
    }

    /// Replaces `found` with the index of each squad on the field that may have a sightline in a
    /// cone that is `width` degrees wide and points along `heading`.
    #[inline]
    pub fn find_squads_in_cone(
        &self,
        squads: &Squads,
        heading: f32,
        width: f32,
        found: &mut Vec<usize>,
    ) {
        found.resize(squads.on_field.len(), 0);
        let (mut count, spans, slots) = (0, &self.spans[..], &mut found[..]);
        for (&index, &spot) in squads.on_field.iter().zip(&squads.spots_on_field) {
            let span = spans[spot as usize];
            // Writing every squad, but counting only those that pass, leaves no branch to
            // mispredict.
            slots[count] = index;
            count += usize::from(is_within(span.middle, heading, width + 2.0 * span.half_width));
        }
        found.truncate(count);
    }

    /// Returns the sightlines to the spot with this index.
    #[inline]
    pub fn to_spot(&self, spot: u32) -> &[CachedSightline] {
        &self.lines[self.starts[spot as usize] as usize..self.starts[spot as usize + 1] as usize]
    }
}

impl CachedSightline {
    /// Calls `visit` with every line along which a turret could see or shell `point`. `sight` must
    /// be that of its `reachable_cone`.
    pub fn for_each_to(sight: &TurretView, point: Vec2, mut visit: impl FnMut(Self)) {
        let turret = sight.turret;
        let mut add = |sightline: Sightline| {
            visit(Self {
                sightline,
                heading: angle::wrap_positive(angle::bearing(sightline.aim_direction(turret))),
                can_see: turret.act(sightline).can_see() && !turret.loadout.is_relay(),
            });
        };
        sight.for_each_line(point, &mut add);
        turret.mortar_sightline(point).into_iter().for_each(add);
    }

    /// Returns whether the line lies in a cone that is `width` degrees wide and points along
    /// `heading`.
    #[inline]
    pub fn is_within(&self, heading: f32, width: f32) -> bool {
        is_within(self.heading, heading, width)
    }
}

/// Returns whether `direction` lies in a cone that is `width` wide and points along `heading`. All
/// three are in degrees, and the two directions are from 0 to 360.
#[inline]
fn is_within(direction: f32, heading: f32, width: f32) -> bool {
    let difference = (direction - heading).abs();
    (2.0 * difference <= width) | (2.0 * (360.0 - difference) <= width)
}
