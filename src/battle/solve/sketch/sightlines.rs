//! How one turret could see or shell each spot of a script, whichever way it is aimed.

use bevy::prelude::*;

use crate::{geometry::angle, sim::turret::Turret, vision::Sight};

pub struct Sightlines {
    /// Those of a spot lie between its bound and the next, the one that counts first.
    bounds: Vec<u32>,
    lines: Vec<Sightline>,
}

#[derive(Clone, Copy)]
pub struct Sightline {
    /// The heading that has the spot in the middle of a cone, in 0..360.
    pub heading: f32,
    pub distance: f32,
    /// Where a beam arrives from.
    pub origin: Vec2,
    pub band: u16,
    /// Not so for a shell, which needs another's eye.
    pub sees: bool,
    pub is_armed: bool,
}

impl Sightlines {
    pub fn new(turret: &Turret, sight: Sight, spots: &[Vec2]) -> Self {
        let (mut bounds, mut lines) = (vec![0], Vec::new());
        let all_round = Turret { reach: turret.reach.all_round(), ..turret.clone() };
        for &spot in spots {
            let first = lines.len();
            if spot.distance(turret.at) <= farthest(turret) {
                lines.extend(Sightline::all(&all_round, sight, spot));
                lines[first..].sort_by_key(|it| (!it.is_armed, it.distance.to_bits()));
            }
            bounds.push(lines.len() as u32);
        }
        Self { bounds, lines }
    }

    #[inline]
    pub fn to(&self, spot: u32) -> &[Sightline] {
        &self.lines[self.bounds[spot as usize] as usize..self.bounds[spot as usize + 1] as usize]
    }
}

/// Nothing further from `turret` than this can matter to its sight.
pub fn farthest(turret: &Turret) -> f32 {
    turret.loadout.range() * if turret.loadout.optics.is_silvered { 2.0 } else { 1.0 }
}

impl Sightline {
    /// Within the reach of `turret`.
    pub fn all(turret: &Turret, sight: Sight, point: Vec2) -> impl Iterator<Item = Self> {
        let heading = |way| angle::positive(angle::bearing(way));
        let seen = turret.views(&turret.reach, sight, point).map(move |view| Self {
            heading: heading(view.heading(turret)),
            distance: view.glimpse.distance_squared.sqrt(),
            origin: view.origin(turret),
            band: view.band as u16,
            sees: true,
            is_armed: turret.weapon(view).is_some(),
        });
        seen.chain(turret.lob_band(point).map(|band| Self {
            heading: heading(point - turret.at),
            distance: turret.at.distance(point),
            origin: turret.at,
            band: band as u16,
            sees: false,
            is_armed: true,
        }))
    }

    /// Whether it lies in a cone `width` degrees wide, about a `heading` in 0..360.
    #[inline]
    pub fn is_within(&self, heading: f32, width: f32) -> bool {
        let gap = (self.heading - heading).abs();
        2.0 * gap.min(360.0 - gap) <= width
    }
}
