//! The sounds of steering: a catch as the player takes hold of a turret or lets go, and a ratchet
//! as it turns.

use bevy::prelude::*;

use super::stereo::stereo_pan;
use crate::{
    game::{
        audio::PlaySoundAt,
        core::{FieldInUse, Sound},
    },
    sim::{
        core::{Battlefield, TurretId},
        turret::{Heading, Steered, Turret},
    },
};

/// The angle between two notches of the ratchet, in degrees.
const NOTCH_DEGREES: f32 = 8.0;

/// The turret that the player holds, and where it points.
#[derive(Clone, Copy)]
pub(super) struct HeldTurret {
    id: TurretId,
    position: Vec2,
    /// The index of the ratchet's notch that the turret is at.
    notch: u32,
}

/// Plays a sound when a turret is taken or let go, and when it turns to another notch.
pub(super) fn play_steering_sounds(
    turrets: Query<(&Turret, &Heading, &Steered)>,
    battlefield: Res<Battlefield>,
    field_in_use: Option<Res<State<FieldInUse>>>,
    mut sounds: MessageWriter<PlaySoundAt>,
    mut previous: Local<Option<HeldTurret>>,
) {
    let held = turrets.iter().find(|(.., steered)| matches!(steered, Steered::Toward(_)));
    let held = held.filter(|_| field_in_use.is_some()).map(|(turret, heading, _)| HeldTurret {
        id: turret.id,
        position: turret.position,
        notch: (heading.degrees(turret) / NOTCH_DEGREES) as u32,
    });
    let (sound, turret) = match (std::mem::replace(&mut *previous, held), held) {
        (Some(old), Some(new)) if old.id == new.id && old.notch == new.notch => return,
        (Some(old), Some(new)) if old.id == new.id => (Sound::SteeringNotch, new),
        (_, Some(new)) => (Sound::SteeringStarted, new),
        (Some(old), None) => (Sound::SteeringEnded, old),
        (None, None) => return,
    };
    sounds.write(PlaySoundAt { sound, pan: stereo_pan(turret.position, &battlefield) });
}
