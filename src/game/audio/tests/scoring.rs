//! Tests of which notes the music plays, and when.

use std::collections::BTreeSet;

use super::{
    super::{
        MAX_SWEEPS,
        harmony::Chord,
        score::Score,
        style::Style,
        synth::{BLOCK_SECONDS, Note},
        timbre::{BOW, CHIME, DRUM, HORN, SHAKER, Timbre},
    },
    *,
};

/// A note that the music played, with the time and the chord at which it did.
struct Played {
    /// Seconds from the start of the music.
    at: f32,
    chord: Chord,
    note: Note,
}

/// Runs the music in `mood` for `seconds`, and returns every note played. With `constant_kills`, a
/// kill is reported in every audio block.
fn perform(mood: &Mood, seconds: f32, is_slaughter: bool) -> Vec<Played> {
    let (mut score, mut notes, mut played) = (Score::default(), Vec::new(), Vec::new());
    let _ = score.follow(mood);
    for block in 0..(seconds / BLOCK_SECONDS) as u32 {
        if is_slaughter {
            score.note_kill(0.0);
        }
        score.advance(&mut notes);
        let (at, chord) = (block as f32 * BLOCK_SECONDS, score.chord());
        played.extend(notes.drain(..).map(|note| Played { at, chord, note }));
    }
    played
}

/// Returns the times, in seconds, of the notes that were played on `timbre`.
fn times_of(timbre: &Timbre, played: &[Played]) -> Vec<f32> {
    played.iter().filter(|played| played.note.timbre == timbre).map(|played| played.at).collect()
}

#[test]
fn no_two_notes_of_one_chord_are_a_semitone_or_a_tritone_apart() {
    for region in REGIONS {
        for stage in [Stage::Calm, Stage::Battle, Stage::Won, Stage::Lost] {
            let sweeps = vec![sweep(2.0, 0.0); 3];
            let mood = Mood { region, stage, danger: 1.0, has_boss: true, sweeps };
            let played = perform(&mood, 400.0, true);
            let chords: Vec<_> = played.chunk_by(|a, b| a.chord == b.chord).collect();
            assert!(chords.len() > 20, "{region:?} {stage:?} has {} chords", chords.len());
            for chord in chords {
                let pitches: BTreeSet<_> = chord.iter().map(|one| one.note.pitch % 12).collect();
                let clashes =
                    |pitch| [1, 6].iter().any(|up| pitches.contains(&((pitch + up) % 12)));
                assert!(!pitches.iter().any(clashes), "{region:?} {stage:?} plays {pitches:?}");
            }
        }
    }
}

#[test]
fn each_region_keeps_to_a_mode_and_a_voice_of_its_own() {
    for (index, region) in REGIONS.into_iter().enumerate() {
        let style = Style::of(region);
        for other in REGIONS[..index].iter().map(|&other| Style::of(other)) {
            assert!(other.mode != style.mode && other.bed != style.bed);
            assert_ne!(other.turrets, style.turrets);
        }
        // The key first changes after 170 seconds.
        let played =
            perform(&Mood { sweeps: vec![sweep(2.0, 0.0)], ..battle(region) }, 160.0, true);
        let heard: BTreeSet<_> =
            played.iter().map(|played| (played.note.pitch - style.tonic) % 12).collect();
        assert_eq!(heard, style.mode.into(), "{region:?}");
        assert!([style.bed, style.turrets].iter().all(|part| !times_of(part, &played).is_empty()));
    }
}

#[test]
fn a_turret_plays_once_a_pass_from_where_it_stands_unless_it_is_dazzled() {
    let voice = Style::of(Biome::Moor).turrets;
    let alone = |sweep| perform(&Mood { sweeps: vec![sweep], ..battle(Biome::Moor) }, 30.0, false);
    for seconds in [1.1, 2.0, 2.9, 4.2] {
        let played = alone(sweep(seconds, -0.6));
        let times = times_of(voice, &played);
        assert!(times.len() > 5);
        for pair in times.windows(2) {
            assert!((0.85..1.15).contains(&((pair[1] - pair[0]) / seconds)), "{seconds}: {pair:?}");
        }
        assert!(played.iter().all(|Played { note, .. }| note.timbre != voice || note.pan == -0.6));
    }
    assert!(!times_of(voice, &alone(sweep(f32::INFINITY, 0.0))).is_empty());
    assert!(times_of(voice, &alone(Sweep { is_dark: true, ..sweep(2.0, 0.0) })).is_empty());
}

#[test]
fn danger_adds_one_layer_after_another_and_only_in_a_battle() {
    let layers = |stage, danger| {
        let played = perform(&Mood { stage, danger, ..battle(Biome::Moor) }, 10.0, false);
        [&DRUM, &SHAKER, &BOW].map(|layer| !times_of(layer, &played).is_empty())
    };
    assert_eq!(layers(Stage::Battle, 0.0), [false, false, false]);
    assert_eq!(layers(Stage::Battle, 0.4), [true, false, false]);
    assert_eq!(layers(Stage::Battle, 0.7), [true, true, false]);
    assert_eq!(layers(Stage::Battle, 1.0), [true, true, true]);
    assert_eq!(layers(Stage::Calm, 1.0), [false, false, false]);
}

#[test]
fn a_slaughter_by_many_quick_turrets_stays_sparse() {
    for region in REGIONS {
        let mood = Mood { sweeps: vec![sweep(0.01, 0.0); MAX_SWEEPS], ..battle(region) };
        let played = perform(&mood, 60.0, true);
        let kills = times_of(&CHIME, &played).len();
        assert!((60..120).contains(&kills), "{region:?} plays {kills} kills a minute");
        let mut turrets = times_of(Style::of(region).turrets, &played);
        turrets.dedup();
        assert!((60..=181).contains(&turrets.len()), "{region:?}: {} a minute", turrets.len());
    }
}

#[test]
fn a_boss_brings_its_theme_to_a_battle_in_every_region() {
    for region in REGIONS {
        let calls = |stage, has_boss| {
            let mood = Mood { stage, has_boss, ..battle(region) };
            times_of(&HORN, &perform(&mood, 20.0, false)).len()
        };
        assert!(calls(Stage::Battle, true) >= 14, "{region:?}");
        assert_eq!([calls(Stage::Battle, false), calls(Stage::Calm, true)], [0, 0]);
    }
}
