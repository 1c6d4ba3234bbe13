//! Plays a sound effect for each event in the battle, panned to where it happened.

use bevy::prelude::*;

use super::stereo::pan_of;
use crate::{
    game::{
        audio::PlaySoundAt,
        core::{FieldInUse, PlaySound, Sound},
        view::{beams::charge, creature::NewBosses},
    },
    level::Attack,
    level::Trait,
    sim::{
        abilities::{Dazzled, Flare},
        core::{Battlefield, PhaseChanged, Position, TickCount, TurretId},
        troop::{
            DamageSource, Fate, HasSpeedTrait, Healed, Hit, Slows, Splashed, Spotted, Summoned,
            Troop, TroopRemoved,
        },
        turret::{Fired, Reloads, Target, Turret},
    },
};

/// Plays the sounds of shots, kills, leaks, dazzles, newly acquired targets and changes of phase.
pub(super) fn play_battle_sounds(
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
        Attack::Laser if shot.bounce.is_some() => (Sound::Glint, shot.to),
        Attack::Lob => (Sound::Lob, shot.to),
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

    // Messages from the battle behind the title screen are read and discarded, so that they are not
    // played later.
    let is_heard = in_use.is_some();
    centred.write_batch(phases.filter(|_| is_heard).map(PlaySound));
    let happenings = fates.chain(flashes).chain(acquired).chain(shots).filter(|_| is_heard);
    placed.write_batch(
        happenings.map(|(sound, at)| PlaySoundAt { sound, pan: pan_of(at, &battlefield) }),
    );
}

/// Plays the sounds of bosses, of troops' traits, and of charging lances, exploding shells and
/// flares.
pub(super) fn play_trait_sounds(
    mut hits: MessageReader<Hit>,
    mut removed: MessageReader<TroopRemoved>,
    mut splashed: MessageReader<Splashed>,
    mut healed: MessageReader<Healed>,
    mut summoned: MessageReader<Summoned>,
    flares: Query<&Flare, Added<Flare>>,
    bosses: NewBosses,
    turrets: Query<(&Turret, &Target, &Reloads)>,
    slowable: Query<(&Slows, &Position)>,
    shy: Query<(&Troop, &Spotted, &Position), With<HasSpeedTrait>>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    in_use: Option<Res<State<FieldInUse>>>,
    mut placed: MessageWriter<PlaySoundAt>,
    // How many troops were slowed or bolting, and how many lances charging, in the last frame.
    mut counts: Local<[usize; 3]>,
) {
    let stopped = hits.read().filter_map(|hit| match hit.shielded {
        true => Some((Sound::Parry, hit.at)),
        false => (hit.absorbed > 0).then_some((Sound::Clang, hit.at)),
    });
    let deaths = removed.read().filter(|gone| gone.fate == Fate::Killed).filter_map(|gone| {
        let kind = battlefield.scenario.units.troops.get(usize::from(gone.troop.kind.0))?;
        let leaves_smoke = kind.traits.iter().any(|own| matches!(own, Trait::Smoke { .. }));
        let sound =
            kind.splits_into().map(|_| Sound::Brood).or(leaves_smoke.then_some(Sound::Smoke));
        Some((kind.is_boss().then_some(Sound::Collapse).or(sound)?, gone.at))
    });
    let slowed = slowable.iter().filter(|(slows, _)| slows.pace(*now) < 1.0).map(|(_, at)| at.0);
    let bolting = shy.iter().filter(|(troop, spotted, _)| {
        battlefield.troop(troop.kind).speed_multiplier(spotted.is_seen(*now)) > 1.0
    });
    // A lance that finds a target when it is nearly ready has no time for the charging sound.
    let charging = turrets.iter().filter(|&(turret, target, reloads)| {
        charge(turret, target, reloads, *now).is_some_and(|it| it < 0.3)
    });
    let states = [
        (Sound::Charge, charging.map(|it| it.0.at).collect()),
        (Sound::Frost, Vec::from_iter(slowed)),
        (Sound::Bolt, bolting.map(|it| it.2.0).collect()),
    ];
    // Each of these states plays its sound when more units are in it than in the last frame.
    let onsets = states.into_iter().zip(&mut *counts).filter_map(|((sound, places), count)| {
        places.get(std::mem::replace(count, places.len())).map(|&at| (sound, at))
    });
    let happenings = (flares.iter().map(|flare| (Sound::Flare, flare.at)))
        .chain(
            splashed.read().filter(|it| it.by == DamageSource::Lob).map(|it| (Sound::Burst, it.at)),
        )
        .chain(healed.read().map(|it| (Sound::Heal, it.from)))
        .chain(summoned.read().map(|it| (Sound::Brood, it.at)))
        .chain(bosses.iter().map(|(.., at)| (Sound::Roar, at)))
        .chain(deaths)
        .chain(stopped)
        .chain(onsets);
    let heard = happenings.filter(|_| in_use.is_some());
    placed
        .write_batch(heard.map(|(sound, at)| PlaySoundAt { sound, pan: pan_of(at, &battlefield) }));
}
