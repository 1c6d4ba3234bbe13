//! Shares the mixer between the game's thread and the audio threads.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

use super::{mixer::Mixer, mood::Mood};
use crate::game::core::{PlaySound, Settings, Sound};

pub fn plugin(app: &mut App) {
    app.init_resource::<MixerHandle>()
        .init_resource::<Mood>()
        .add_message::<PlaySoundAt>()
        .add_systems(PostUpdate, feed_mixer);
}

/// A request to play a sound effect at a stereo position. `PlaySound` plays one in the centre.
#[derive(Message, Clone, Copy)]
pub struct PlaySoundAt {
    pub sound: Sound,
    /// Stereo position, from -1 on the left to 1 on the right.
    pub pan: f32,
}

/// A cloneable handle to the mixer, shared between the game's thread and the audio threads.
#[derive(Resource, Clone, Default)]
pub struct MixerHandle(Arc<SharedMixer>);

/// The mixer behind a `MixerHandle`, and the means to wait for it to have sound.
#[derive(Default)]
struct SharedMixer {
    mixer: Mutex<Mixer>,
    /// Notified when the mixer has something to play.
    has_sound: Condvar,
}

impl MixerHandle {
    /// Locks the mixer, even if another thread panicked while holding the lock.
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sleeps until there is something to play.
    pub(super) fn wait_for_sound(&self) {
        drop(self.0.has_sound.wait_while(self.mixer(), |mixer| mixer.is_silent()));
    }
}

/// Passes this frame's volumes, mood and sound effects to the mixer, and wakes the audio thread if
/// there is anything to play.
fn feed_mixer(
    mut centred: MessageReader<PlaySound>,
    mut panned: MessageReader<PlaySoundAt>,
    handle: Res<MixerHandle>,
    settings: Res<Settings>,
    mood: Res<Mood>,
) {
    let mut mixer = handle.mixer();
    mixer.set_volumes(&settings);
    // The mood goes first, because it may change the chord that the sounds are tuned to.
    mixer.set_mood(&mood);
    centred.read().for_each(|&PlaySound(sound)| mixer.play(sound, 0.0));
    panned.read().for_each(|&PlaySoundAt { sound, pan }| mixer.play(sound, pan));
    if !mixer.is_silent() {
        handle.0.has_sound.notify_one();
    }
}
