//! Keeps a swarm, or a battle at high speed, from rattling: a sound that keeps coming is heard ever
//! more rarely and softly.

use bevy::math::ops;

use crate::game::core::Sound;

/// Seconds for a sound's fatigue to fall to 1/e.
const RECOVERY: f32 = 2.0;

#[derive(Default)]
pub struct Throttle(Vec<Heard>);

struct Heard {
    sound: Sound,
    /// Seconds.
    at: f64,
    /// What was left then of the times before, each of which added 1.
    fatigue: f32,
}

impl Throttle {
    /// The share of its gain at which `sound` may play `now`, if it may.
    pub fn admit(&mut self, sound: Sound, now: f64) -> Option<f32> {
        let Some(heard) = self.0.iter_mut().find(|heard| heard.sound == sound) else {
            self.0.push(Heard { sound, at: now, fatigue: 0.0 });
            return Some(1.0);
        };
        let since = (now - heard.at) as f32;
        (since >= least_gap(sound, heard.fatigue)).then(|| {
            (heard.at, heard.fatigue) = (now, (heard.fatigue + 1.0) * ops::exp(-since / RECOVERY));
            (1.0 + heard.fatigue / 2.0).sqrt().recip()
        })
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }
}

/// Seconds before `sound` may come again.
fn least_gap(sound: Sound, fatigue: f32) -> f32 {
    use Sound::*;
    let stretch = (1.0 + fatigue).powi(2);
    match sound {
        // Answers to the player's own hand must keep up with it.
        Order | Flare => 0.07,
        Refusal => 0.25,
        Start | Cleared | Win | Loss | Roar | Collapse => 1.0,
        Kill => 0.12 * stretch,
        Leak | Beam | Pierce | Scorch | Glint | Lob | Burst => 0.25 * stretch,
        Acquire | Charge | Dazzle | Parry | Clang | Frost | Bolt | Smoke | Heal | Brood => {
            0.6 * stretch
        }
        Pass => 2.0 * stretch,
    }
}
