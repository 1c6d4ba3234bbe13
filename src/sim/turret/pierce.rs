//! Piercing beams: how far one goes past its target, and which troops it crosses.

use bevy::prelude::*;

use super::{Combat, Fired, Shooter, Sightline, Turret, VisibleTroop, shot::Beams};
use crate::{
    geometry::Segment,
    vision::{LightPath, Occluders},
};

impl Shooter<'_> {
    /// Fires a beam through the target, which hits every troop that it crosses.
    pub(super) fn fire_piercing_beam(self, combat: &mut impl Combat) -> Beams {
        let path =
            PiercingBeam::through(self.target, self.turret, self.range(), combat.occluders());
        let beam = Fired { bounce: path.bounce(), to: path.end(), ..self.beam_to(self.target) };
        let crossed = path.troops_crossed(combat).collect();
        self.fire_at_all(crossed, beam, combat)
    }
}

/// The path of a piercing beam, which carries on through its target.
struct PiercingBeam {
    /// The segment from the turret to the beam's end, or to a mirror.
    first: Segment,
    /// The segment after the reflection, if the beam meets a mirror.
    second: Option<Segment>,
    /// The sightline from the turret to the beam's target.
    sightline: Sightline,
}

impl PiercingBeam {
    /// Traces a beam from `turret` through `target`, until it meets an occluder or is `range` long.
    fn through(target: VisibleTroop, turret: &Turret, range: f32, occluders: Occluders) -> Self {
        let eye = turret.reachable_cone.with_range(range);
        let from = target.sightline.origin(turret);
        let direction = (target.troop.position - from).normalize_or_zero();
        // The target is seen, so the beam gets that far even if it grazes a wall's end.
        let extend_to_target =
            |leg: Segment| match leg.length() < from.distance(target.troop.position) {
                true => Segment::new(from, target.troop.position),
                false => leg,
            };
        let (first, second) = match target.sightline.path.bounce {
            Some(bounce) => (
                Segment::new(eye.position, bounce),
                Some(extend_to_target(occluders.trace_reflected_shot(&eye, bounce, direction))),
            ),
            None => {
                let (first, second) = occluders.trace_shot(&eye, direction);
                (extend_to_target(first), second.filter(|_| extend_to_target(first) == first))
            }
        };
        Self { first, second, sightline: target.sightline }
    }

    /// Returns where the beam meets a mirror, if it does.
    fn bounce(&self) -> Option<Vec2> {
        self.second.map(|leg| leg.a)
    }

    /// Returns the point where the beam stops, after any reflection.
    fn end(&self) -> Vec2 {
        self.second.unwrap_or(self.first).b
    }

    /// Returns the troops whose bodies the beam crosses. A troop on both segments is listed twice.
    fn troops_crossed(&self, combat: &impl Combat) -> impl Iterator<Item = VisibleTroop> {
        let legs =
            [(self.first, None)].into_iter().chain(self.second.map(|leg| (leg, self.bounce())));
        legs.flat_map(move |(leg, bounce)| {
            let sightline =
                Sightline { path: LightPath { bounce, ..self.sightline.path }, ..self.sightline };
            combat.troops_touching(leg).map(move |troop| VisibleTroop { troop, sightline })
        })
    }
}
