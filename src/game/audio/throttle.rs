//! Rate-limits sound effects, so that a swarm or a fast-forwarded battle does not become a rattle.
//! A sound that keeps repeating plays more and more rarely and softly.

use bevy::math::ops;

use crate::game::core::Sound;

/// Seconds for a sound's fatigue to fall to 1/e.
const RECOVERY: f32 = 2.0;

/// Rate-limits sound effects, by remembering when and how often each one has played.
#[derive(Default)]
pub struct Throttle(Vec<Heard>);

/// The record of when one sound effect last played, and how often it has played lately.
struct Heard {
    sound: Sound,
    /// When the sound last played, in seconds on the mixer's clock.
    at: f64,
    /// How often the sound had played recently, as of `last_played`. Each earlier play adds 1,
    /// which then decays exponentially.
    fatigue: f32,
}

impl Throttle {
    /// Decides whether `sound` may play at `now`, in seconds. If so, records the play and returns a
    /// multiplier for its gain. Returns `None` if it is too soon.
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

    /// Forgets all earlier plays, so that every sound may play at once at full gain.
    pub fn forget(&mut self) {
        self.0.clear();
    }
}

/// Returns the minimum number of seconds between two plays of `sound`. For battle sounds, this
/// grows with `fatigue`.
fn least_gap(sound: Sound, fatigue: f32) -> f32 {
    use Sound::*;
    let stretch = (1.0 + fatigue).powi(2);
    match sound {
        // Feedback for the player's own actions must keep up with them.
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
