//! Rate-limits sound effects, so that a swarm or a fast-forwarded battle does not become a rattle.
//! A sound that keeps repeating plays more and more rarely and softly.

use bevy::math::ops;

use crate::game::core::Sound;

/// Seconds for a sound's fatigue to fall to 1/e.
const FATIGUE_DECAY_SECONDS: f32 = 2.0;

/// Rate-limits sound effects, by remembering when and how often each one has played.
#[derive(Default)]
pub struct Throttle(Vec<PlayHistory>);

/// The record of when one sound effect last played, and how often it has played lately.
struct PlayHistory {
    sound: Sound,
    /// When the sound last played, in seconds on the mixer's clock.
    last_played: f64,
    /// How often the sound had played recently, as of `last_played`. Each earlier play adds 1,
    /// which then decays exponentially.
    fatigue: f32,
}

impl Throttle {
    /// Decides whether `sound` may play at `now`, in seconds. If so, records the play and returns a
    /// multiplier for its gain. Returns `None` if it is too soon.
    pub fn try_play(&mut self, sound: Sound, now: f64) -> Option<f32> {
        let Some(history) = self.0.iter_mut().find(|history| history.sound == sound) else {
            self.0.push(PlayHistory { sound, last_played: now, fatigue: 0.0 });
            return Some(1.0);
        };
        let elapsed = (now - history.last_played) as f32;
        (elapsed >= min_interval(sound, history.fatigue)).then(|| {
            (history.last_played, history.fatigue) =
                (now, (history.fatigue + 1.0) * ops::exp(-elapsed / FATIGUE_DECAY_SECONDS));
            (1.0 + history.fatigue / 2.0).sqrt().recip()
        })
    }

    /// Forgets all earlier plays, so that every sound may play at once at full gain.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Returns the minimum number of seconds between two plays of `sound`. For battle sounds, this
/// grows with `fatigue`.
fn min_interval(sound: Sound, fatigue: f32) -> f32 {
    use Sound::*;
    let fatigue_multiplier = (1.0 + fatigue).powi(2);
    match sound {
        // Feedback for the player's own actions must keep up with them.
        OrderAccepted | Flare | SteeringStarted | SteeringNotch | SteeringEnded => 0.07,
        OrderRefused => 0.25,
        WaveStarted | WaveCleared | Win | Loss | BossEntered | BossDied => 1.0,
        Kill => 0.12 * fatigue_multiplier,
        Leak | Beam | Pierce | Scorch | MirrorReflection | Lob | ShellExplosion | RelayBeam
        | Zap | Coins => 0.25 * fatigue_multiplier,
        TargetAcquired | LanceCharge | Dazzle | ShieldHit | ArmourHit | TroopSlowed
        | TroopSpeedUp | Smoke | Heal | OffspringSpawned | Knock | Breach => {
            0.6 * fatigue_multiplier
        }
        Drinking | Crowd => 1.2 * fatigue_multiplier,
        HarmlessLeak => 2.0 * fatigue_multiplier,
    }
}
