//! The effects that an upgrade can have on a turret.

use strum::AsRefStr;

use super::{Effects, reader::EffectReader};
use crate::level::{
    Band, Drones, Loadout, format, limits,
    text::{Findings, Place},
};

/// Changes one part of a turret's [`Loadout`]. A turret takes only one upgrade, so these never
/// stack.
///
/// A kind of turret changes the loadout of the kind that it is `like` with these same effects.
#[derive(AsRefStr, Clone, Debug, PartialEq)]
pub enum UpgradeEffect {
    /// Sets the full width of the cone, in degrees.
    Cone(f32),
    /// Sets the turning speed with no target, in degrees per second.
    Pan(f32),
    /// Sets the turning speed while following a target, in degrees per second.
    Track(f32),
    /// Replaces all the bands.
    Bands(Vec<Band>),
    /// Replaces the drones. `None` removes them.
    Drones(Option<Drones>),
    /// Adds to the effects that the turret already has.
    Effects(Effects),
}

impl UpgradeEffect {
    /// Checks the loadout fields of the turret kind or upgrade that is written at `place`.
    pub fn read_all(
        findings: &mut Findings,
        place: &Place,
        written: format::LoadoutFields,
    ) -> Vec<Self> {
        EffectReader::new(findings, place, &[])
            .field("cone", written.cone, |findings, place, degrees| {
                Some(Self::Cone(findings.check_number(place, degrees, limits::CONE)))
            })
            .field("pan", written.pan, |findings, place, rate| {
                Some(Self::Pan(findings.check_number(place, rate, limits::TURN_RATE)))
            })
            .field("track", written.track, |findings, place, rate| {
                Some(Self::Track(findings.check_number(place, rate, limits::TURN_RATE)))
            })
            .field("bands", written.bands, |findings, place, bands| {
                Some(Self::Bands(findings.check_bands(place, bands)))
            })
            .field("drones", written.drones, |findings, place, drones| {
                Some(Self::Drones(findings.check_drones(place, drones)))
            })
            .finish()
    }
}

impl Loadout {
    /// Returns a copy of this loadout with `effects` applied.
    pub fn upgraded(&self, effects: &[UpgradeEffect]) -> Self {
        let mut loadout = self.clone();
        for effect in effects.iter().cloned() {
            match effect {
                UpgradeEffect::Cone(degrees) => loadout.cone = degrees,
                UpgradeEffect::Pan(rate) => loadout.pan_speed = rate,
                UpgradeEffect::Track(rate) => loadout.track_speed = rate,
                UpgradeEffect::Bands(bands) => loadout.bands = bands,
                UpgradeEffect::Drones(drones) => loadout.drones = drones,
                UpgradeEffect::Effects(effects) => loadout.effects.extend(&effects),
            }
        }
        loadout
    }
}
