//! The synthesiser's instruments. Each is made of four partials that decay at their own rates.

/// The decay time of a partial that lasts as long as its note.
const NO_DECAY: f32 = f32::INFINITY;

/// An instrument: the frequencies, gains and decay times of its four partials, and its envelope.
#[derive(Debug, PartialEq)]
pub struct Timbre {
    /// The frequency of each partial, as a multiple of the note's. Two that nearly match beat
    /// slowly, like a chorus.
    pub partials: [f32; 4],
    /// The amplitude of each partial.
    pub gains: [f32; 4],
    /// Seconds for each partial to fall to 1/e.
    pub decay_times: [f32; 4],
    /// Seconds that a note takes to fade in.
    pub attack: f32,
    /// Seconds that a note takes to fade out at its end.
    pub release: f32,
    /// Whether the partials are driven continuously by noise, instead of being struck once. Shorter
    /// decay times then sound less pitched.
    pub is_noise_driven: bool,
}

impl Timbre {
    /// Creates a struck or plucked instrument, which starts at once and then decays.
    const fn struck(partials: [f32; 4], gains: [f32; 4], decay_times: [f32; 4]) -> Self {
        Self {
            partials,
            gains,
            decay_times,
            attack: 0.005,
            release: decay_times[0],
            is_noise_driven: false,
        }
    }

    /// Creates a sustained instrument, which fades in and out slowly.
    const fn pad(partials: [f32; 4], gains: [f32; 4]) -> Self {
        Self {
            partials,
            gains,
            decay_times: [NO_DECAY; 4],
            attack: 2.5,
            release: 3.0,
            is_noise_driven: false,
        }
    }

    /// Creates an instrument that is driven by noise. All three arguments are in seconds.
    const fn noise_driven(decay_time: f32, attack: f32, release: f32) -> Self {
        let (partials, gains) = ([1.0, 1.5, 2.0, 3.0], [1.0, 0.5, 0.4, 0.15]);
        Self {
            partials,
            gains,
            decay_times: [decay_time; 4],
            attack,
            release,
            is_noise_driven: true,
        }
    }

    /// Sets the seconds that a note takes to fade in.
    const fn with_attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    /// Sets the seconds that a note takes to fade out.
    const fn with_release(self, release: f32) -> Self {
        Self { release, ..self }
    }
}

// Instruments for the turrets' notes and the melodies.
pub const HARP: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.5, 0.25, 0.12], [0.6, 0.35, 0.2, 0.12]);
pub const MARIMBA: Timbre =
    Timbre::struck([1.0, 2.0, 4.0, 10.0], [1.4, 0.1, 0.45, 0.08], [0.35, 0.15, 0.1, 0.02]);
pub const BELL: Timbre =
    Timbre::struck([1.0, 2.004, 3.0, 6.02], [0.8, 0.45, 0.25, 0.1], [0.8, 0.7, 0.45, 0.18]);
/// A glassy, ringing instrument, which the turrets play in the snow.
pub const GLASS: Timbre =
    Timbre::struck([1.0, 1.004, 4.0, 8.0], [0.75, 0.25, 0.16, 0.04], [0.8, 0.8, 0.4, 0.15])
        .with_attack(0.015);
pub const FLUTE: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 1.005], [0.8, 0.2, 0.1, 0.15], [0.7; 4]).with_attack(0.09);
/// A short, clear chime, for kills and some sound effects.
pub const CHIME: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.2, 0.1, 0.06], [0.3, 0.15, 0.08, 0.04]);

// Instruments for the sustained background chords.
pub const STRINGS: Timbre = Timbre::pad([1.0, 2.002, 2.997, 4.004], [1.0, 0.5, 0.28, 0.14]);
pub const REEDS: Timbre = Timbre::pad([1.0, 1.002, 3.0, 5.0], [1.0, 0.3, 0.35, 0.08]);
pub const ORGAN: Timbre = Timbre::pad([1.0, 2.0, 2.003, 4.0], [0.9, 0.6, 0.2, 0.25]);
/// A thin, shimmering sustained instrument, for chords in the snow.
pub const FROST: Timbre = Timbre::pad([1.0, 1.003, 4.0, 4.006], [1.0, 0.35, 0.12, 0.06]);
/// The sustained bass note under each chord. It has nothing to do with a turret's drones.
pub const DRONE: Timbre = Timbre::pad([1.0, 2.0, 3.0, 4.0], [1.0, 0.5, 0.2, 0.1]);
/// Slowly swelling noise, for the gust of wind in each chord.
pub const WIND: Timbre = Timbre::noise_driven(0.012, 3.0, 3.0);

// Instruments for the danger layers. The drum's upper partials keep it audible on small speakers.
pub const DRUM: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.7, 0.45, 0.3], [0.16, 0.13, 0.1, 0.07]);
/// A short hiss, like a maraca.
pub const SHAKER: Timbre = Timbre::noise_driven(0.0003, 0.008, 0.06);
/// A short stroke of bowed strings, which plays when the danger is greatest.
pub const BOW: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.6, 0.4, 0.2], [0.11; 4]).with_attack(0.025);

// Instruments for sound effects.

/// A very short click, as when a turret finds a target or an order is accepted.
pub const TICK: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.3, 0.15, 0.05], [0.035, 0.02, 0.012, 0.008]);
/// The soft hum of a turret's beam.
pub const HUM: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 6.0], [1.0, 0.6, 0.4, 0.15], [0.22; 4]).with_attack(0.03);
/// A rush of noise, for fire, explosions and smoke.
pub const FLAME: Timbre = Timbre::noise_driven(0.001, 0.02, 0.18);
/// A short, harsh buzz, for a hit on armour or a refused order.
pub const BUZZ: Timbre =
    Timbre::struck([1.0, 3.0, 5.0, 7.0], [1.0, 0.6, 0.3, 0.12], [0.07, 0.06, 0.05, 0.04])
        .with_attack(0.01);
/// A brassy horn, for the boss's theme and for signals such as the start of a wave.
pub const HORN: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [0.8, 0.7, 0.5, 0.3], [0.35, 0.3, 0.25, 0.18])
        .with_attack(0.015);
/// A tone that swells and then stops short, for a lance that is charging.
pub const WHINE: Timbre =
    Timbre::struck([1.0, 1.01, 2.0, 3.0], [1.0, 0.5, 0.3, 0.1], [NO_DECAY; 4])
        .with_attack(0.7)
        .with_release(0.08);
