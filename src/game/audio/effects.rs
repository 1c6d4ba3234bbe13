//! The notes of each sound effect, tuned to the music's current chord.

use super::{harmony::Chord, synth::Note, timbre::*};
use crate::game::core::Sound;

impl Sound {
    /// Returns whether the sound tells the player something important, and so plays even when all
    /// voices are in use.
    pub(super) fn has_priority(self) -> bool {
        use Sound::*;
        matches!(self, Leak | Roar | Flare | Order | Refusal | Start | Cleared | Win | Loss)
    }

    /// Appends this sound's notes, tuned to `chord`, to `notes`.
    pub(super) fn compose(self, chord: Chord, notes: &mut Vec<Note>) {
        let on_root = |timbre, floor, gain| Note::new(timbre, chord.root_above(floor), gain);
        // An arpeggio: `tones` are chord tones counted up from the root, played `spacing` seconds
        // apart.
        let phrase = |timbre, floor, gain, tones: &'static [u32], apart: f32| {
            tones.iter().enumerate().map(move |(index, &nth)| {
                Note::new(timbre, chord.tone(chord.root_above(floor), nth), gain)
                    .after(index as f32 * apart)
            })
        };
        match self {
            Self::Acquire => notes.push(Note::new(&TICK, chord.tone(88, 0), 0.04)),
            Self::Beam => notes.push(Note::new(&HUM, chord.tone(62, 0), 0.035)),
            Self::Charge => {
                notes.push(Note::new(&WHINE, chord.tone(74, 0), 0.035).scooped(-7.0).lasting(0.8))
            }
            Self::Pierce => notes.extend([
                on_root(&BOW, 55, 0.12).scooped(24.0),
                on_root(&SHAKER, 88, 0.12).lasting(0.06),
                on_root(&DRUM, 43, 0.1).scooped(14.0),
            ]),
            Self::Roar => {
                notes.extend(
                    phrase(&HORN, 43, 0.15, &[0, 1, 0], 0.22).map(|note| note.scooped(-3.0)),
                );
                notes.extend([
                    on_root(&DRUM, 38, 0.2).scooped(12.0),
                    on_root(&FLAME, 48, 0.14).lasting(1.0),
                ]);
            }
            Self::Collapse => {
                notes.extend(
                    phrase(&DRUM, 40, 0.16, &[2, 1, 0], 0.16).map(|note| note.scooped(12.0)),
                );
                notes.extend([
                    on_root(&FLAME, 55, 0.16).lasting(0.9),
                    on_root(&BELL, 64, 0.1).after(0.45),
                ]);
            }
            Self::Scorch => notes.push(on_root(&FLAME, 64, 0.13).lasting(0.22)),
            Self::Glint => notes.extend([
                Note::new(&HUM, chord.tone(62, 0), 0.025),
                Note::new(&GLASS, chord.tone(86, 0), 0.025),
            ]),
            Self::Lob => notes.push(on_root(&DRUM, 50, 0.13).scooped(7.0)),
            Self::Burst => notes.extend([
                on_root(&DRUM, 40, 0.17).scooped(19.0),
                on_root(&FLAME, 55, 0.16).lasting(0.3),
            ]),
            Self::Parry => notes.push(Note::new(&CHIME, chord.tone(84, 0), 0.045).scooped(2.0)),
            Self::Clang => notes.push(on_root(&BUZZ, 67, 0.05)),
            Self::Frost => notes.extend(phrase(&GLASS, 88, 0.025, &[2, 1, 0], 0.06)),
            Self::Bolt => notes.push(Note::new(&BOW, chord.tone(72, 0), 0.06).scooped(-12.0)),
            Self::Smoke => notes.push(on_root(&FLAME, 79, 0.09).lasting(0.5)),
            Self::Heal => notes.extend(phrase(&FLUTE, 72, 0.035, &[0, 1], 0.1)),
            Self::Brood => notes.extend(phrase(&MARIMBA, 55, 0.07, &[0, 2, 1, 3, 2], 0.05)),
            Self::Flare => {
                notes.push(on_root(&FLAME, 76, 0.16).lasting(0.7));
                notes.extend(phrase(&CHIME, 74, 0.07, &[0, 2, 4], 0.06));
            }
            Self::Dazzle => notes.extend(phrase(&CHIME, 79, 0.05, &[0, 2, 3, 5], 0.04)),
            Self::Kill => notes.extend([
                Note::new(&TICK, chord.tone(67, 0), 0.14).scooped(7.0),
                on_root(&FLAME, 82, 0.035).lasting(0.06),
            ]),
            Self::Pass => notes.extend(phrase(&HORN, 60, 0.05, &[2, 0], 0.15)),
            // Small speakers give nothing below 250 Hz, so these two keep above middle C.
            Self::Leak => {
                notes.extend(phrase(&HORN, 60, 0.24, &[2, 0], 0.15).map(|note| note.scooped(1.0)));
                notes.push(on_root(&DRUM, 43, 0.16).scooped(12.0));
            }
            Self::Refusal => notes.extend(phrase(&BUZZ, 61, 0.28, &[0, 0], 0.11)),
            Self::Order => notes.extend(phrase(&TICK, 70, 0.2, &[0, 2], 0.05)),
            Self::Start => notes.extend(phrase(&HORN, 52, 0.12, &[0, 2, 3], 0.11)),
            Self::Cleared => notes.extend(phrase(&HARP, 62, 0.13, &[2, 3, 4], 0.12)),
            // The music has just resolved to a major chord for a win, or to a minor chord for a
            // loss.
            Self::Win => {
                notes.extend(phrase(&HARP, 52, 0.13, &[0, 2, 3, 4, 5, 6, 7], 0.17));
                let light = phrase(&STRINGS, 64, 0.04, &[0, 2, 4, 6], 0.4);
                notes.extend(light.map(|note| note.lasting(6.5)));
            }
            Self::Loss => {
                notes.extend(phrase(&BELL, 52, 0.17, &[5, 4, 3, 2, 1, 0], 0.36));
                notes.push(on_root(&DRUM, 40, 0.22).scooped(12.0).after(1.8));
            }
        }
    }
}
