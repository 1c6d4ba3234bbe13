//! The notes of each sound effect, tuned to the music's current chord.

use super::{harmony::Chord, synth::Note, timbre::*};
use crate::game::core::Sound;

impl Sound {
    /// Returns whether the sound tells the player something important, and so plays even when all
    /// voices are in use.
    pub(super) fn has_priority(self) -> bool {
        use Sound::*;
        matches!(
            self,
            Leak | BossEntered
                | Flare
                | OrderAccepted
                | OrderRefused
                | SteeringStarted
                | SteeringEnded
                | WaveStarted
                | WaveCleared
                | Win
                | Loss
        )
    }

    /// Appends this sound's notes, tuned to `chord`, to `notes`.
    pub(super) fn compose(self, chord: Chord, notes: &mut Vec<Note>) {
        let on_root = |timbre, floor, gain| Note::new(timbre, chord.root_above(floor), gain);
        // An arpeggio: `tones` are chord tones counted up from the root, played `spacing` seconds
        // apart.
        let arpeggio = |timbre, floor, gain, tones: &'static [u32], spacing: f32| {
            tones.iter().enumerate().map(move |(index, &nth)| {
                Note::new(timbre, chord.triad_note(chord.root_above(floor), nth), gain)
                    .with_delay(index as f32 * spacing)
            })
        };
        match self {
            Self::TargetAcquired => notes.push(Note::new(&TICK, chord.triad_note(88, 0), 0.04)),
            Self::Beam => notes.push(Note::new(&HUM, chord.triad_note(62, 0), 0.035)),
            Self::LanceCharge => notes.push(
                Note::new(&WHINE, chord.triad_note(74, 0), 0.035).with_bend(-7.0).with_length(0.8),
            ),
            Self::Pierce => notes.extend([
                on_root(&BOW, 55, 0.12).with_bend(24.0),
                on_root(&SHAKER, 88, 0.12).with_length(0.06),
                on_root(&DRUM, 43, 0.1).with_bend(14.0),
            ]),
            Self::BossEntered => {
                notes.extend(
                    arpeggio(&HORN, 43, 0.15, &[0, 1, 0], 0.22).map(|note| note.with_bend(-3.0)),
                );
                notes.extend([
                    on_root(&DRUM, 38, 0.2).with_bend(12.0),
                    on_root(&FLAME, 48, 0.14).with_length(1.0),
                ]);
            }
            Self::BossDied => {
                notes.extend(
                    arpeggio(&DRUM, 40, 0.16, &[2, 1, 0], 0.16).map(|note| note.with_bend(12.0)),
                );
                notes.extend([
                    on_root(&FLAME, 55, 0.16).with_length(0.9),
                    on_root(&BELL, 64, 0.1).with_delay(0.45),
                ]);
            }
            Self::RelayBeam => notes.extend([
                on_root(&HUM, 55, 0.07),
                Note::new(&GLASS, chord.triad_note(74, 2), 0.04),
                on_root(&DRUM, 48, 0.07).with_bend(7.0),
            ]),
            Self::Drinking => notes.push(on_root(&WHINE, 72, 0.03).with_bend(5.0).with_length(0.6)),
            Self::Crowd => notes.extend(arpeggio(&SHAKER, 70, 0.03, &[0, 1, 0, 2, 1], 0.19)),
            Self::Zap => notes.push(on_root(&BUZZ, 79, 0.04).with_bend(12.0)),
            Self::Knock => notes.push(on_root(&DRUM, 55, 0.11).with_bend(9.0)),
            Self::Coins => notes.extend(arpeggio(&CHIME, 84, 0.05, &[0, 2], 0.07)),
            Self::Breach => notes.extend([
                on_root(&DRUM, 43, 0.16).with_bend(12.0),
                on_root(&FLAME, 70, 0.15).with_length(0.25),
            ]),
            Self::Scorch => notes.push(on_root(&FLAME, 64, 0.13).with_length(0.22)),
            Self::MirrorReflection => notes.extend([
                Note::new(&HUM, chord.triad_note(62, 0), 0.025),
                Note::new(&GLASS, chord.triad_note(86, 0), 0.025),
            ]),
            Self::Lob => notes.push(on_root(&DRUM, 50, 0.13).with_bend(7.0)),
            Self::ShellExplosion => notes.extend([
                on_root(&DRUM, 40, 0.17).with_bend(19.0),
                on_root(&FLAME, 55, 0.16).with_length(0.3),
            ]),
            Self::ShieldHit => {
                notes.push(Note::new(&CHIME, chord.triad_note(84, 0), 0.045).with_bend(2.0))
            }
            Self::ArmourHit => notes.push(on_root(&BUZZ, 67, 0.05)),
            Self::TroopSlowed => notes.extend(arpeggio(&GLASS, 88, 0.025, &[2, 1, 0], 0.06)),
            Self::TroopSpeedUp => {
                notes.push(Note::new(&BOW, chord.triad_note(72, 0), 0.06).with_bend(-12.0))
            }
            Self::Smoke => notes.push(on_root(&FLAME, 79, 0.09).with_length(0.5)),
            Self::Heal => notes.extend(arpeggio(&FLUTE, 72, 0.035, &[0, 1], 0.1)),
            Self::OffspringSpawned => {
                notes.extend(arpeggio(&MARIMBA, 55, 0.07, &[0, 2, 1, 3, 2], 0.05))
            }
            Self::Flare => {
                notes.push(on_root(&FLAME, 76, 0.16).with_length(0.7));
                notes.extend(arpeggio(&CHIME, 74, 0.07, &[0, 2, 4], 0.06));
            }
            Self::Dazzle => notes.extend(arpeggio(&CHIME, 79, 0.05, &[0, 2, 3, 5], 0.04)),
            Self::Kill => notes.extend([
                Note::new(&TICK, chord.triad_note(67, 0), 0.14).with_bend(7.0),
                on_root(&FLAME, 82, 0.035).with_length(0.06),
            ]),
            Self::HarmlessLeak => notes.extend(arpeggio(&HORN, 60, 0.05, &[2, 0], 0.15)),
            // Small speakers give nothing below 250 Hz, so these two keep above middle C.
            Self::Leak => {
                notes.extend(
                    arpeggio(&HORN, 60, 0.24, &[2, 0], 0.15).map(|note| note.with_bend(1.0)),
                );
                notes.push(on_root(&DRUM, 43, 0.16).with_bend(12.0));
            }
            Self::OrderRefused => notes.extend(arpeggio(&BUZZ, 61, 0.28, &[0, 0], 0.11)),
            Self::OrderAccepted => notes.extend(arpeggio(&TICK, 70, 0.2, &[0, 2], 0.05)),
            Self::SteeringStarted => notes.extend([
                on_root(&TICK, 62, 0.2),
                on_root(&BOW, 67, 0.07).with_bend(-5.0).with_length(0.18),
            ]),
            Self::SteeringNotch => notes.push(Note::new(&TICK, chord.triad_note(76, 0), 0.07)),
            Self::SteeringEnded => notes.extend(arpeggio(&MARIMBA, 62, 0.07, &[2, 0], 0.06)),
            Self::WaveStarted => notes.extend(arpeggio(&HORN, 52, 0.12, &[0, 2, 3], 0.11)),
            Self::WaveCleared => notes.extend(arpeggio(&HARP, 62, 0.13, &[2, 3, 4], 0.12)),
            // The music has just resolved to a major chord for a win, or to a minor chord for a
            // loss.
            Self::Win => {
                notes.extend(arpeggio(&HARP, 52, 0.13, &[0, 2, 3, 4, 5, 6, 7], 0.17));
                let strings = arpeggio(&STRINGS, 64, 0.04, &[0, 2, 4, 6], 0.4);
                notes.extend(strings.map(|note| note.with_length(6.5)));
            }
            Self::Loss => {
                notes.extend(arpeggio(&BELL, 52, 0.17, &[5, 4, 3, 2, 1, 0], 0.36));
                notes.push(on_root(&DRUM, 40, 0.22).with_bend(12.0).with_delay(1.8));
            }
        }
    }
}
