//! The instruments. Each is four partials that ring and die away.

/// For a partial that lasts as long as its note.
const HELD: f32 = f32::INFINITY;

#[derive(Debug, PartialEq)]
pub struct Timbre {
    /// Multiples of the note's frequency. Two that nearly match beat slowly, like a chorus.
    pub partials: [f32; 4],
    pub gains: [f32; 4],
    /// Seconds for each partial to fall to 1/e.
    pub rings: [f32; 4],
    /// Seconds to swell at the start of a note, and to fade at its end.
    pub attack: f32,
    pub release: f32,
    /// Noise keeps the partials going. The shorter they ring, the less pitch it has.
    pub is_blown: bool,
}

impl Timbre {
    const fn struck(partials: [f32; 4], gains: [f32; 4], rings: [f32; 4]) -> Self {
        Self { partials, gains, rings, attack: 0.005, release: rings[0], is_blown: false }
    }

    const fn pad(partials: [f32; 4], gains: [f32; 4]) -> Self {
        Self { partials, gains, rings: [HELD; 4], attack: 2.5, release: 3.0, is_blown: false }
    }

    const fn blown(ring: f32, attack: f32, release: f32) -> Self {
        let (partials, gains) = ([1.0, 1.5, 2.0, 3.0], [1.0, 0.5, 0.4, 0.15]);
        Self { partials, gains, rings: [ring; 4], attack, release, is_blown: true }
    }

    const fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    const fn fading(self, release: f32) -> Self {
        Self { release, ..self }
    }
}

// The turrets' voices and the tunes.
pub const HARP: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.5, 0.25, 0.12], [0.6, 0.35, 0.2, 0.12]);
pub const MARIMBA: Timbre =
    Timbre::struck([1.0, 2.0, 4.0, 10.0], [1.4, 0.1, 0.45, 0.08], [0.35, 0.15, 0.1, 0.02]);
pub const BELL: Timbre =
    Timbre::struck([1.0, 2.004, 3.0, 6.02], [0.8, 0.45, 0.25, 0.1], [0.8, 0.7, 0.45, 0.18]);
pub const GLASS: Timbre =
    Timbre::struck([1.0, 1.004, 4.0, 8.0], [0.75, 0.25, 0.16, 0.04], [0.8, 0.8, 0.4, 0.15])
        .swelling(0.015);
pub const FLUTE: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 1.005], [0.8, 0.2, 0.1, 0.15], [0.7; 4]).swelling(0.09);
pub const CHIME: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.2, 0.1, 0.06], [0.3, 0.15, 0.08, 0.04]);

// The bed.
pub const STRINGS: Timbre = Timbre::pad([1.0, 2.002, 2.997, 4.004], [1.0, 0.5, 0.28, 0.14]);
pub const REEDS: Timbre = Timbre::pad([1.0, 1.002, 3.0, 5.0], [1.0, 0.3, 0.35, 0.08]);
pub const ORGAN: Timbre = Timbre::pad([1.0, 2.0, 2.003, 4.0], [0.9, 0.6, 0.2, 0.25]);
pub const FROST: Timbre = Timbre::pad([1.0, 1.003, 4.0, 4.006], [1.0, 0.35, 0.12, 0.06]);
pub const DRONE: Timbre = Timbre::pad([1.0, 2.0, 3.0, 4.0], [1.0, 0.5, 0.2, 0.1]);
pub const WIND: Timbre = Timbre::blown(0.012, 3.0, 3.0);

// Danger. The drum's upper partials carry it on small speakers.
pub const DRUM: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.7, 0.45, 0.3], [0.16, 0.13, 0.1, 0.07]);
pub const SHAKER: Timbre = Timbre::blown(0.0003, 0.008, 0.06);
pub const BOW: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.6, 0.4, 0.2], [0.11; 4]).swelling(0.025);

// Effects.
pub const TICK: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [1.0, 0.3, 0.15, 0.05], [0.035, 0.02, 0.012, 0.008]);
pub const HUM: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 6.0], [1.0, 0.6, 0.4, 0.15], [0.22; 4]).swelling(0.03);
pub const FLAME: Timbre = Timbre::blown(0.001, 0.02, 0.18);
pub const BUZZ: Timbre =
    Timbre::struck([1.0, 3.0, 5.0, 7.0], [1.0, 0.6, 0.3, 0.12], [0.07, 0.06, 0.05, 0.04])
        .swelling(0.01);
pub const HORN: Timbre =
    Timbre::struck([1.0, 2.0, 3.0, 4.0], [0.8, 0.7, 0.5, 0.3], [0.35, 0.3, 0.25, 0.18])
        .swelling(0.015);
pub const WHINE: Timbre = Timbre::struck([1.0, 1.01, 2.0, 3.0], [1.0, 0.5, 0.3, 0.1], [HELD; 4])
    .swelling(0.7)
    .fading(0.08);
