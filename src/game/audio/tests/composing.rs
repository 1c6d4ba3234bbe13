//! Tests of which notes the music plays, and when.

use std::collections::BTreeSet;

use super::{
    super::{
        MAX_TURRET_VOICES,
        composer::Composer,
        harmony::Chord,
        style::MusicStyle,
        synth::{BLOCK_SECONDS, Note},
        timbre::{BOW, CHIME, DRUM, HORN, SHAKER, Timbre},
    },
    *,
};

/// A note that the music played, with the time and the chord at which it did.
struct PlayedNote {
    /// Seconds from the start of the music.
    time: f32,
    chord: Chord,
    note: Note,
}

/// Runs the music in `mood` for `seconds`, and returns every note played. With `constant_kills`, a
/// kill is reported in every audio block.
fn record_notes(mood: &Mood, seconds: f32, constant_kills: bool) -> Vec<PlayedNote> {
    let (mut composer, mut notes, mut played) = (Composer::default(), Vec::new(), Vec::new());
    let _ = composer.set_mood(mood);
    for block in 0..(seconds / BLOCK_SECONDS) as u32 {
        if constant_kills {
            composer.queue_kill_chime(0.0);
        }
        composer.advance(&mut notes);
        let (time, chord) = (block as f32 * BLOCK_SECONDS, composer.chord());
        played.extend(notes.drain(..).map(|note| PlayedNote { time, chord, note }));
    }
    played
}

/// Returns the times, in seconds, of the notes that were played on `timbre`.
fn times_of(timbre: &Timbre, played: &[PlayedNote]) -> Vec<f32> {
    played.iter().filter(|played| played.note.timbre == timbre).map(|played| played.time).collect()
}

#[test]
fn no_two_notes_of_one_chord_are_a_semitone_or_a_tritone_apart() {
    for region in REGIONS {
        for stage in [MusicStage::Calm, MusicStage::Battle, MusicStage::Won, MusicStage::Lost] {
            let turret_voices = vec![turret_voice(2.0, 0.0); 3];
            let mood = Mood { region, stage, danger: 1.0, has_boss: true, turret_voices };
            let played = record_notes(&mood, 400.0, true);
            let chords: Vec<_> = played.chunk_by(|a, b| a.chord == b.chord).collect();
            assert!(chords.len() > 20, "{region:?} {stage:?} has {} chords", chords.len());
            for chord in chords {
                let pitches: BTreeSet<_> =
                    chord.iter().map(|played| played.note.pitch % 12).collect();
                let clashes = |pitch| {
                    [1, 6].iter().any(|interval| pitches.contains(&((pitch + interval) % 12)))
                };
                assert!(!pitches.iter().any(clashes), "{region:?} {stage:?} plays {pitches:?}");
            }
        }
    }
}

#[test]
fn each_region_has_its_own_mode_and_instruments() {
    for (index, region) in REGIONS.into_iter().enumerate() {
        let style = MusicStyle::of(region);
        for other in REGIONS[..index].iter().map(|&other| MusicStyle::of(other)) {
            assert!(other.mode != style.mode && other.pad_timbre != style.pad_timbre);
            assert_ne!(other.turret_timbre, style.turret_timbre);
        }
        // The key first changes after 170 seconds.
        let played = record_notes(
            &Mood { turret_voices: vec![turret_voice(2.0, 0.0)], ..battle_mood(region) },
            160.0,
            true,
        );
        let heard: BTreeSet<_> =
            played.iter().map(|played| (played.note.pitch - style.tonic) % 12).collect();
        assert_eq!(heard, style.mode.into(), "{region:?}");
        assert!(
            [style.pad_timbre, style.turret_timbre]
                .iter()
                .all(|part| !times_of(part, &played).is_empty())
        );
    }
}

#[test]
fn a_turret_plays_once_a_pass_from_where_it_stands_unless_it_is_dazzled() {
    let timbre = MusicStyle::of(Biome::Moor).turret_timbre;
    let record_one_turret = |turret| {
        record_notes(&Mood { turret_voices: vec![turret], ..battle_mood(Biome::Moor) }, 30.0, false)
    };
    for seconds in [1.1, 2.0, 2.9, 4.2] {
        let played = record_one_turret(turret_voice(seconds, -0.6));
        let times = times_of(timbre, &played);
        assert!(times.len() > 5);
        for pair in times.windows(2) {
            assert!((0.85..1.15).contains(&((pair[1] - pair[0]) / seconds)), "{seconds}: {pair:?}");
        }
        assert!(
            played.iter().all(|PlayedNote { note, .. }| note.timbre != timbre || note.pan == -0.6)
        );
    }
    assert!(!times_of(timbre, &record_one_turret(turret_voice(f32::INFINITY, 0.0))).is_empty());
    assert!(
        times_of(
            timbre,
            &record_one_turret(TurretVoice { is_dazzled: true, ..turret_voice(2.0, 0.0) })
        )
        .is_empty()
    );
}

#[test]
fn danger_adds_one_layer_after_another_and_only_in_a_battle() {
    let layers = |stage, danger| {
        let played = record_notes(&Mood { stage, danger, ..battle_mood(Biome::Moor) }, 10.0, false);
        [&DRUM, &SHAKER, &BOW].map(|layer| !times_of(layer, &played).is_empty())
    };
    assert_eq!(layers(MusicStage::Battle, 0.0), [false, false, false]);
    assert_eq!(layers(MusicStage::Battle, 0.4), [true, false, false]);
    assert_eq!(layers(MusicStage::Battle, 0.7), [true, true, false]);
    assert_eq!(layers(MusicStage::Battle, 1.0), [true, true, true]);
    assert_eq!(layers(MusicStage::Calm, 1.0), [false, false, false]);
}

#[test]
fn music_stays_sparse_with_many_fast_turrets_and_constant_kills() {
    for region in REGIONS {
        let mood = Mood {
            turret_voices: vec![turret_voice(0.01, 0.0); MAX_TURRET_VOICES],
            ..battle_mood(region)
        };
        let played = record_notes(&mood, 60.0, true);
        let kills = times_of(&CHIME, &played).len();
        assert!((60..120).contains(&kills), "{region:?} plays {kills} kills a minute");
        let mut turrets = times_of(MusicStyle::of(region).turret_timbre, &played);
        turrets.dedup();
        assert!((60..=181).contains(&turrets.len()), "{region:?}: {} a minute", turrets.len());
    }
}

#[test]
fn a_boss_brings_its_theme_to_a_battle_in_every_region() {
    for region in REGIONS {
        let horn_notes = |stage, has_boss| {
            let mood = Mood { stage, has_boss, ..battle_mood(region) };
            times_of(&HORN, &record_notes(&mood, 20.0, false)).len()
        };
        assert!(horn_notes(MusicStage::Battle, true) >= 14, "{region:?}");
        assert_eq!(
            [horn_notes(MusicStage::Battle, false), horn_notes(MusicStage::Calm, true)],
            [0, 0]
        );
    }
}
