//! Mixes the sounds that are playing, and limits how many do at once.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

use super::synth;
use crate::game::core::{PlaySound, Settings, Sound};

/// A swarm must not roar: so many voices at most, and none begun this soon after its twin.
const MOST_VOICES: usize = 8;
const LEAST_SECONDS_APART: f32 = 0.08;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speaker>().add_systems(PostUpdate, play_sounds);
}

/// Shared with the device's thread.
#[derive(Resource, Clone, Default)]
pub(super) struct Speaker(Arc<Mutex<Mixer>>);

struct Mixer {
    /// By [`Sound`].
    clips: Vec<Vec<f32>>,
    /// Each sound that is playing, and how many of its samples have been played.
    voices: Vec<(Sound, usize)>,
    gain: f32,
}

impl Default for Mixer {
    fn default() -> Self {
        Self { clips: Sound::ALL.map(Sound::samples).into(), voices: Vec::new(), gain: 0.0 }
    }
}

impl Mixer {
    fn start(&mut self, sound: Sound) {
        let is_too_soon = |&(other, played): &(Sound, usize)| {
            other == sound && (played as f32) < LEAST_SECONDS_APART * synth::RATE
        };
        if (self.voices.len() < MOST_VOICES || sound.is_phrase())
            && !self.voices.iter().any(is_too_soon)
        {
            self.voices.push((sound, 0));
        }
    }

    fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        for (sound, played) in &mut self.voices {
            out.iter_mut()
                .zip(&self.clips[*sound as usize][*played..])
                .for_each(|(out, sample)| *out += sample * self.gain);
            *played += out.len();
        }
        self.voices.retain(|&(sound, played)| played < self.clips[sound as usize].len());
        // Bends loud sums smoothly, and never reaches full scale.
        out.iter_mut().for_each(|sample| *sample /= (1.0 + *sample * *sample).sqrt());
    }
}

impl Speaker {
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn fill(&self, out: &mut [f32]) {
        self.mixer().fill(out);
    }
}

fn play_sounds(
    mut sounds: MessageReader<PlaySound>,
    speaker: Res<Speaker>,
    settings: Res<Settings>,
) {
    let mut mixer = speaker.mixer();
    // The ear hears loudness roughly as the square root of power.
    mixer.gain = if settings.muted { 0.0 } else { (f32::from(settings.volume) / 100.0).powi(2) };
    sounds.read().for_each(|&PlaySound(sound)| mixer.start(sound));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swarm_neither_roars_nor_clips_and_then_falls_silent() {
        let (mut mixer, mut out) = (Mixer { gain: 1.0, ..default() }, [0.0; 512]);
        for _ in 0..200 {
            Sound::ALL
                .into_iter()
                .filter(|sound| !sound.is_phrase())
                .cycle()
                .take(500)
                .for_each(|sound| mixer.start(sound));
            assert!(mixer.voices.len() <= MOST_VOICES);
            mixer.fill(&mut out);
            assert!(
                out.iter().all(|sample| sample.abs() < 0.9)
                    && out.iter().any(|&sample| sample != 0.0)
            );
        }
        (0..100).for_each(|_| mixer.fill(&mut out));
        assert!(mixer.voices.is_empty() && out == [0.0; 512]);
    }
}
