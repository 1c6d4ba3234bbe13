//! Which happenings in a battle are heard, and from where.

use bevy::prelude::*;

use super::pan_of;
use crate::{
    game::{
        core::{FieldInUse, PlaySound, Sound},
        platform::audio::PlaySoundAt,
    },
    level::Attack,
    sim::{
        abilities::Dazzled,
        core::{Battlefield, PhaseChanged, TurretId},
        troop::{Fate, TroopRemoved},
        turret::{Fired, Target, Turret},
    },
};

pub(super) fn sound_happenings(
    mut fired: MessageReader<Fired>,
    mut removed: MessageReader<TroopRemoved>,
    mut dazzled: MessageReader<Dazzled>,
    mut changes: MessageReader<PhaseChanged>,
    turrets: Query<(&Turret, &Target)>,
    battlefield: Res<Battlefield>,
    in_use: Option<Res<State<FieldInUse>>>,
    mut centred: MessageWriter<PlaySound>,
    mut placed: MessageWriter<PlaySoundAt>,
    // The turrets that had a target in the last frame, sorted.
    mut engaged: Local<Vec<TurretId>>,
) {
    let shots = fired.read().map(|shot| match shot.attack {
        Attack::Laser => (Sound::Beam, shot.to),
        Attack::Pierce => (Sound::Pierce, shot.to),
        Attack::Scorch => (Sound::Scorch, shot.to),
    });
    let leak = if battlefield.level.lives.is_some() { Sound::Leak } else { Sound::Pass };
    let fates = removed.read().filter_map(|gone| match gone.fate {
        Fate::Killed => Some((Sound::Kill, gone.at)),
        Fate::Leaked => (gone.lives > 0).then_some((leak, gone.at)),
    });
    let flashes = dazzled.read().map(|flash| (Sound::Dazzle, flash.to));
    let phases = changes.read().filter_map(|change| match change {
        PhaseChanged::Reset => None,
        PhaseChanged::Started => Some(Sound::Start),
        PhaseChanged::Cleared => Some(Sound::Cleared),
        PhaseChanged::Won => Some(Sound::Win),
        PhaseChanged::Lost => Some(Sound::Loss),
    });
    let with_targets =
        || turrets.iter().filter_map(|(turret, target)| target.chosen.map(|_| turret));
    let acquired = with_targets()
        .find(|turret| engaged.binary_search(&turret.id).is_err())
        .map(|turret| (Sound::Acquire, turret.at));
    engaged.clear();
    engaged.extend(with_targets().map(|turret| turret.id));
    engaged.sort_unstable();

    // The battle behind the title is read too, so that none of it is heard later.
    let is_heard = in_use.is_some();
    centred.write_batch(phases.filter(|_| is_heard).map(PlaySound));
    let happenings = fates.chain(flashes).chain(acquired).chain(shots).filter(|_| is_heard);
    placed.write_batch(
        happenings.map(|(sound, at)| PlaySoundAt { sound, pan: pan_of(at, &battlefield) }),
    );
}
