//! Plays a sound effect for each event in the battle, panned to where it happened.

use bevy::prelude::*;

use super::stereo::stereo_pan;
use crate::{
    game::{
        audio::PlaySoundAt,
        core::{FieldInUse, PlaySound, Sound},
        view::{beams::lance_charge, troop_visual::NewBosses},
    },
    level::{Attack, Trait},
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
    mut phase_changes: MessageReader<PhaseChanged>,
    turrets: Query<(&Turret, &Target)>,
    battlefield: Res<Battlefield>,
    field_in_use: Option<Res<State<FieldInUse>>>,
    mut centred_sounds: MessageWriter<PlaySound>,
    mut panned_sounds: MessageWriter<PlaySoundAt>,
    // The turrets that had a target in the last frame, sorted.
    mut engaged: Local<Vec<TurretId>>,
) {
    let relays = Vec::from_iter(
        turrets.iter().filter(|(turret, _)| turret.loadout.is_relay()).map(|(turret, _)| turret.id),
    );
    let shots = fired.read().map(|shot| match shot.attack {
        Attack::Laser if relays.contains(&shot.turret) => (Sound::RelayBeam, shot.to),
        Attack::Laser if !shot.bounces.is_empty() => (Sound::MirrorReflection, shot.to),
        Attack::Lob => (Sound::Lob, shot.to),
        Attack::Laser => (Sound::Beam, shot.to),
        Attack::Pierce => (Sound::Pierce, shot.to),
        Attack::Scorch => (Sound::Scorch, shot.to),
    });
    let leak_sound =
        if battlefield.level.lives.is_some() { Sound::Leak } else { Sound::HarmlessLeak };
    let removals = removed.read().filter_map(|removal| match removal.fate {
        Fate::Killed => Some((Sound::Kill, removal.position)),
        Fate::Leaked => (removal.leak_cost > 0).then_some((leak_sound, removal.position)),
    });
    let flashes = dazzled.read().map(|flash| (Sound::Dazzle, flash.to));
    let phases = phase_changes.read().filter_map(|change| match change {
        PhaseChanged::Reset => None,
        PhaseChanged::Started => Some(Sound::WaveStarted),
        PhaseChanged::Cleared => Some(Sound::WaveCleared),
        PhaseChanged::Won => Some(Sound::Win),
        PhaseChanged::Lost => Some(Sound::Loss),
    });
    let with_targets =
        || turrets.iter().filter_map(|(turret, target)| target.chosen.map(|_| turret));
    let acquired = with_targets()
        .find(|turret| engaged.binary_search(&turret.id).is_err())
        .map(|turret| (Sound::TargetAcquired, turret.position));
    engaged.clear();
    engaged.extend(with_targets().map(|turret| turret.id));
    engaged.sort_unstable();

    // Messages from the battle behind the title screen are read and discarded, so that they are not
    // played later.
    let is_audible = field_in_use.is_some();
    centred_sounds.write_batch(phases.filter(|_| is_audible).map(PlaySound));
    let sounds = removals.chain(flashes).chain(acquired).chain(shots).filter(|_| is_audible);
    panned_sounds.write_batch(
        sounds.map(|(sound, at)| PlaySoundAt { sound, pan: stereo_pan(at, &battlefield) }),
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
    speed_trait_troops: Query<(&Troop, &Spotted, &Position), With<HasSpeedTrait>>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    field_in_use: Option<Res<State<FieldInUse>>>,
    mut panned_sounds: MessageWriter<PlaySoundAt>,
    // How many troops were slowed or bolting, and how many lances charging, in the last frame.
    mut previous_counts: Local<[usize; 3]>,
) {
    let blocked_hits = hits.read().filter_map(|hit| match hit.shielded {
        true => Some((Sound::ShieldHit, hit.at)),
        false => (hit.absorbed > 0).then_some((Sound::ArmourHit, hit.at)),
    });
    let deaths =
        removed.read().filter(|removal| removal.fate == Fate::Killed).filter_map(|removal| {
            let kind = battlefield.scenario.units.troops.get(usize::from(removal.troop.kind.0))?;
            let leaves_smoke =
                kind.traits.iter().any(|troop_trait| matches!(troop_trait, Trait::Smoke { .. }));
            let sound = kind
                .splits_into()
                .map(|_| Sound::OffspringSpawned)
                .or(leaves_smoke.then_some(Sound::Smoke));
            Some((kind.is_boss().then_some(Sound::BossDied).or(sound)?, removal.position))
        });
    let slowed =
        slowable.iter().filter(|(slows, _)| slows.speed_multiplier(*now) < 1.0).map(|(_, at)| at.0);
    let bolting = speed_trait_troops.iter().filter(|(troop, spotted, _)| {
        battlefield.troop_kind(troop.kind).speed_multiplier(spotted.is_seen(*now)) > 1.0
    });
    // A lance that finds a target when it is nearly ready has no time for the charging sound.
    let charging = turrets.iter().filter(|&(turret, target, reloads)| {
        lance_charge(turret, target, reloads, *now).is_some_and(|progress| progress < 0.3)
    });
    let states = [
        (Sound::LanceCharge, charging.map(|lance| lance.0.position).collect()),
        (Sound::TroopSlowed, Vec::from_iter(slowed)),
        (Sound::TroopSpeedUp, bolting.map(|bolter| bolter.2.0).collect()),
    ];
    // Each of these states plays its sound when more units are in it than in the last frame.
    let onsets =
        states.into_iter().zip(&mut *previous_counts).filter_map(|((sound, positions), count)| {
            positions.get(std::mem::replace(count, positions.len())).map(|&at| (sound, at))
        });
    let sounds = (flares.iter().map(|flare| (Sound::Flare, flare.position)))
        .chain(
            splashed
                .read()
                .filter(|splash| splash.source == DamageSource::Lob)
                .map(|splash| (Sound::ShellExplosion, splash.position)),
        )
        .chain(healed.read().map(|heal| (Sound::Heal, heal.from)))
        .chain(summoned.read().map(|summon| (Sound::OffspringSpawned, summon.position)))
        .chain(bosses.iter().map(|(.., at)| (Sound::BossEntered, at)))
        .chain(deaths)
        .chain(blocked_hits)
        .chain(onsets);
    let audible = sounds.filter(|_| field_in_use.is_some());
    panned_sounds.write_batch(
        audible.map(|(sound, at)| PlaySoundAt { sound, pan: stereo_pan(at, &battlefield) }),
    );
}
