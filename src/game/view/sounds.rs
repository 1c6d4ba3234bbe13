//! Which happenings in a battle are heard.

use bevy::prelude::*;

use crate::{
    game::core::{FieldInUse, FrameSystems, PlaySound, Sound},
    level::Attack,
    sim::{
        abilities::Dazzled,
        core::PhaseChanged,
        troop::{Fate, TroopRemoved},
        turret::{Fired, Target},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sound_battle.in_set(FrameSystems::React));
}

fn sound_battle(
    mut fired: MessageReader<Fired>,
    mut removed: MessageReader<TroopRemoved>,
    mut dazzled: MessageReader<Dazzled>,
    mut changes: MessageReader<PhaseChanged>,
    targets: Query<&Target>,
    in_use: Option<Res<State<FieldInUse>>>,
    mut sounds: MessageWriter<PlaySound>,
    mut engaged: Local<usize>,
) {
    let shots = fired.read().map(|shot| match shot.attack {
        Attack::Laser => Sound::Beam,
        Attack::Pierce => Sound::Pierce,
        Attack::Scorch => Sound::Scorch,
    });
    let fates = removed.read().filter_map(|gone| match gone.fate {
        Fate::Killed => Some(Sound::Kill),
        Fate::Leaked => (gone.lives > 0).then_some(Sound::Leak),
    });
    let phases = changes.read().filter_map(|change| match change {
        PhaseChanged::Reset => None,
        PhaseChanged::Started => Some(Sound::Start),
        PhaseChanged::Cleared => Some(Sound::Cleared),
        PhaseChanged::Won => Some(Sound::Win),
        PhaseChanged::Lost => Some(Sound::Loss),
    });
    let before = std::mem::replace(
        &mut *engaged,
        targets.iter().filter(|target| target.chosen.is_some()).count(),
    );
    let heard = phases
        .chain(fates)
        .chain(dazzled.read().map(|_| Sound::Dazzle))
        .chain((*engaged > before).then_some(Sound::Acquire))
        .chain(shots);
    // The battle behind the title is read too, so that none of it is heard later.
    sounds.write_batch(heard.filter(|_| in_use.is_some()).map(PlaySound));
}
