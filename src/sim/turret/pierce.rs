//! Piercing beams: how far one goes past its target, and which troops it crosses.

use super::{Combat, Fired, Shooter, Sightline, VisibleTroop, shot::Beams};
use crate::{
    geometry::Segment,
    level::Attack,
    vision::{LightPath, Occluders, Shot},
};

impl Shooter<'_> {
    /// Fires a beam through the target, which hits every troop that it crosses.
    pub(super) fn fire_piercing_beam(self, combat: &mut impl Combat) -> Beams {
        let Shot { bounces, end } = self.trace_through_target(combat.occluders());
        let corners = bounces.between(self.turret.position, end);
        let crossed = Segment::polyline(&corners).enumerate().flat_map(|(bounce_count, leg)| {
            let bounces = bounces[..bounce_count].iter().copied().collect();
            let path = LightPath { bounces, ..self.target.sightline.path };
            let sightline = Sightline { path, ..self.target.sightline };
            combat.troops_touching(leg).map(move |troop| VisibleTroop { troop, sightline })
        });
        let (crossed, beam) = (crossed.collect(), self.beam_to(self.target));
        self.fire_at_all(crossed, Fired { bounces, to: end, ..beam }, combat)
    }

    /// Returns how many troops the beam goes through before it reaches each of `victims`. It is
    /// empty unless the weapon pierces and some effect could ask.
    pub(super) fn pierced_counts(
        &self,
        victims: &[VisibleTroop],
        combat: &impl Combat,
    ) -> Vec<u32> {
        if self.weapon.attack != Attack::Pierce || !combat.effects().is_in_use {
            return Vec::new();
        }
        let mut along_beam = Vec::from_iter(0..victims.len());
        along_beam.sort_by_key(|&index| {
            let VisibleTroop { troop, sightline } = victims[index];
            (
                sightline.path.bounces.len(),
                sightline.origin(self.turret).distance_squared(troop.position).to_bits(),
            )
        });
        let (mut counts, mut pierced) = (vec![0; victims.len()], 0);
        for index in along_beam {
            counts[index] = pierced;
            pierced += combat.survivor_count(victims[index].troop) as u32;
        }
        counts
    }

    /// Traces a beam through the target, until it is stopped or comes to the end of its band.
    fn trace_through_target(&self, occluders: Occluders) -> Shot {
        let VisibleTroop { troop, sightline } = self.target;
        let (eye, bounces) =
            (self.turret.reachable_cone.with_range(self.range()), sightline.path.bounces);
        let from = sightline.origin(self.turret);
        let shot =
            occluders.continue_shot(&eye, bounces, (troop.position - from).normalize_or_zero());

        // The target is seen, so the beam gets that far even if it grazes a wall's end.
        let next_corner = shot.bounces.get(bounces.len()).unwrap_or(&shot.end);
        let falls_short = from.distance(*next_corner) < from.distance(troop.position);
        if falls_short { Shot { bounces, end: troop.position } } else { shot }
    }
}
