//! Plays the sounds of effects' actions, of moths and of crowds.

use bevy::prelude::*;

use super::stereo::stereo_pan;
use crate::{
    game::{
        audio::PlaySoundAt,
        core::{FieldInUse, Sound},
    },
    level::Action,
    sim::{
        abilities::Drinker,
        core::{Battlefield, Position, TickCount},
        effects::ActionTaken,
        flow::Breached,
        troop::{InCrowd, Walker},
    },
};

/// A crowd is heard while at least this many of its walkers are jostling.
const MIN_AUDIBLE_CROWD: usize = 60;

/// Plays a sound for each action and each broken barricade, and murmurs while a moth drinks or a
/// crowd jostles. Slows and lights are heard through the sounds that they already have.
pub(super) fn play_action_sounds(
    mut actions_taken: MessageReader<ActionTaken>,
    mut breaches: MessageReader<Breached>,
    drinkers: Query<(&Drinker, &Position)>,
    crowd: Query<(&Walker, &Position), With<InCrowd>>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    field_in_use: Option<Res<State<FieldInUse>>>,
    mut sounds: MessageWriter<PlaySoundAt>,
    // The game second in which the murmurs last played.
    mut murmured_at: Local<u32>,
) {
    let actions = actions_taken.read().filter(|taken| !taken.is_aura).filter_map(|taken| {
        let sound = match taken.action {
            Action::Damage { .. } => Sound::Zap,
            Action::Burn { .. } => Sound::Scorch,
            Action::Push { .. } => Sound::Knock,
            Action::Stun { .. } => Sound::Dazzle,
            Action::Heal(_) | Action::Shield { .. } => Sound::Heal,
            Action::Spawn(_) | Action::Become(_) => Sound::OffspringSpawned,
            Action::Pay(_) => Sound::Coins,
            _ => return None,
        };
        Some((sound, taken.to.position()))
    });
    let mut heard =
        Vec::from_iter(actions.chain(breaches.read().map(|breach| (Sound::Breach, breach.0.a))));

    let second = now.seconds() as u32;
    if std::mem::replace(&mut *murmured_at, second) != second {
        let drinking = drinkers.iter().find(|(drinker, _)| drinker.is_drinking);
        heard.extend(drinking.map(|(_, at)| (Sound::Drinking, at.0)));
        let mut jostling = crowd.iter().filter(|(walker, _)| walker.arrival_radius > 0.0);
        heard.extend(jostling.nth(MIN_AUDIBLE_CROWD).map(|(_, at)| (Sound::Crowd, at.0)));
    }
    let audible = heard.into_iter().filter(|_| field_in_use.is_some());
    sounds.write_batch(
        audible.map(|(sound, at)| PlaySoundAt { sound, pan: stereo_pan(at, &battlefield) }),
    );
}
