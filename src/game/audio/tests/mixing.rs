//! Tests of the samples that the mixer produces.

use std::f32::consts::{SQRT_2, TAU};

use bevy::prelude::*;

use super::{
    super::{
        MAX_TURRET_VOICES,
        harmony::Chord,
        mixer::{MAX_AMPLITUDE, Mixer},
        synth::{BLOCK_FRAMES, SAMPLE_RATE, Voice},
        throttle::Throttle,
    },
    *,
};
use crate::game::core::{
    Settings,
    Sound::{self, *},
};

/// The sounds that can repeat many times during a battle.
const BATTLE_SOUNDS: [Sound; 26] = [
    Crowd,
    Drinking,
    Zap,
    Knock,
    Coins,
    Breach,
    RelayBeam,
    LanceCharge,
    MirrorReflection,
    Lob,
    ShellExplosion,
    ShieldHit,
    ArmourHit,
    TroopSlowed,
    TroopSpeedUp,
    Smoke,
    Heal,
    OffspringSpawned,
    TargetAcquired,
    Beam,
    Pierce,
    Scorch,
    Dazzle,
    Kill,
    Leak,
    HarmlessLeak,
];
/// Every sound that is not in `BATTLE_SOUNDS`.
const OTHER_SOUNDS: [Sound; 9] = [
    BossEntered,
    BossDied,
    Flare,
    OrderAccepted,
    OrderRefused,
    WaveStarted,
    WaveCleared,
    Win,
    Loss,
];

/// Creates a mixer in `mood`, with the given music and effects volumes in percent.
fn mixer(music: u8, effects: u8, mood: &Mood) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.set_volumes(&Settings { volume: 100, music, effects, ..default() });
    mixer.set_mood(mood);
    mixer
}

/// Runs the mixer for `seconds`, and returns the stereo frames that it produces.
fn record(mixer: &mut Mixer, seconds: f32) -> Vec<Vec2> {
    let mut samples = vec![0.0; 2 * (seconds * SAMPLE_RATE) as usize];
    mixer.fill(&mut samples);
    samples.chunks(2).map(Vec2::from_slice).collect()
}

/// Returns the sum of the squared samples of each channel.
fn energy(frames: &[Vec2]) -> Vec2 {
    frames.iter().map(|frame| frame * frame).sum()
}

/// Returns the largest magnitude of any sample.
fn peak(frames: &[Vec2]) -> f32 {
    frames.iter().fold(0.0, |peak, frame| frame.abs().max_element().max(peak))
}

/// Imitates a laptop's speakers, by applying a second-order high-pass filter at 250 Hz.
fn high_pass_250_hertz(frames: &[Vec2]) -> Vec<Vec2> {
    let (step, mut low, mut band) = (TAU * 250.0 / SAMPLE_RATE, Vec2::ZERO, Vec2::ZERO);
    let filter = |&frame: &Vec2| {
        low += band * step;
        let high = frame - low - band * SQRT_2;
        band += high * step;
        high
    };
    frames.iter().map(filter).collect()
}

#[test]
fn a_leak_and_a_refusal_have_most_of_their_energy_above_250_hertz_on_every_chord() {
    for sound in [Leak, OrderRefused] {
        for chord in (0..24).map(|nth| Chord { root: nth / 2, is_minor: nth % 2 == 0 }) {
            let (mut notes, mut blocks) = (Vec::new(), vec![[Vec2::ZERO; BLOCK_FRAMES]; 700]);
            sound.compose(chord, &mut notes);
            for mut voice in notes.into_iter().map(|note| Voice::new(note, 1)) {
                blocks.iter_mut().for_each(|block| voice.add_to(block));
            }
            let frames = blocks.as_flattened();
            let fraction = energy(&high_pass_250_hertz(frames)).x / energy(frames).x;
            assert!(fraction > 0.65, "{sound:?} on {chord:?} keeps {fraction}");
        }
    }
}

#[test]
fn a_leak_and_a_refusal_stand_out_from_the_music_on_small_speakers() {
    for region in REGIONS {
        let mood = Mood {
            danger: 1.0,
            turret_voices: vec![turret_voice(2.0, 0.0); 4],
            ..battle_mood(region)
        };
        let power = |frames: &[Vec2]| energy(&high_pass_250_hertz(frames)).x / frames.len() as f32;
        let music = power(&record(&mut mixer(Settings::default().music, 0, &mood), 8.0));
        for sound in [Leak, OrderRefused] {
            let mut mixer = mixer(0, 100, &mood);
            mixer.play(sound, 0.0);
            let ratio = power(&record(&mut mixer, 0.2)) / music;
            assert!(ratio > 2.0, "{sound:?} has {ratio} of the power of the {region:?}'s music");
        }
    }
}

#[test]
fn every_effect_is_heard_and_dies_away_without_a_click() {
    for sound in BATTLE_SOUNDS.into_iter().chain(OTHER_SOUNDS) {
        let mut mixer = mixer(100, 100, &Mood::default());
        assert!(mixer.is_silent());
        mixer.play(sound, 0.0);
        let frames = record(&mut mixer, 11.0);
        assert!((0.02..0.8).contains(&peak(&frames)), "{sound:?} peaks at {}", peak(&frames));
        assert!(mixer.is_silent(), "{sound:?} rings on");
        let last = frames.iter().rposition(|frame| *frame != Vec2::ZERO).unwrap();
        assert!(peak(&frames[..3]).max(peak(&frames[last - 64..])) < 0.001, "{sound:?} clicks");
    }
}

#[test]
fn a_sound_comes_from_its_side_and_leaves_a_little_reverb_on_both() {
    for (pan, near, far) in [(-0.75, 0, 1), (0.75, 1, 0)] {
        let mut mixer = mixer(0, 100, &Mood::default());
        mixer.play(Kill, pan);
        let [direct, tail] = [0.2, 1.0].map(|seconds| energy(&record(&mut mixer, seconds)));
        assert!(direct[near] > 4.0 * direct[far], "{direct}");
        assert!(tail.min_element() > 0.005 * direct[near], "{tail} after {direct}");
        assert!(tail.max_element() < 0.3 * direct[near], "{tail} after {direct}");
    }
}

#[test]
fn music_and_effects_each_obey_their_own_volume_alone() {
    let music_energy = |music, effects| {
        energy(&record(&mut mixer(music, effects, &battle_mood(Biome::Moor)), 2.0)).x
    };
    let effect_energy = |music, effects| {
        let mut mixer = mixer(music, effects, &Mood::default());
        mixer.play(OrderAccepted, 0.0);
        energy(&record(&mut mixer, 0.5)).x
    };
    assert_eq!((music_energy(0, 100), effect_energy(100, 0)), (0.0, 0.0));
    assert_eq!(
        (music_energy(100, 0), effect_energy(0, 100)),
        (music_energy(100, 100), effect_energy(100, 100))
    );
    // Half way down the dial is 12 dB down.
    for ratio in
        [music_energy(100, 0) / music_energy(50, 0), effect_energy(0, 100) / effect_energy(0, 50)]
    {
        assert!((15.9..16.1).contains(&ratio), "{ratio}");
    }
}

#[test]
fn muting_brings_silence_within_a_moment_and_the_music_comes_back() {
    let mut mixer = mixer(100, 100, &battle_mood(Biome::Snow));
    mixer.play(Win, 0.0);
    record(&mut mixer, 2.0);
    mixer.set_volumes(&Settings { muted: true, ..default() });
    record(&mut mixer, 0.1);
    mixer.play(Leak, 0.0);
    assert!(mixer.is_silent() && peak(&record(&mut mixer, 0.1)) == 0.0);
    mixer.set_volumes(&Settings::default());
    assert!(peak(&record(&mut mixer, 2.0)) > 0.005);
}

#[test]
fn everything_at_once_at_full_volume_meets_the_limiter_and_does_not_clip() {
    let turret_voices = vec![turret_voice(0.1, 0.75); MAX_TURRET_VOICES];
    let mut mixer =
        mixer(100, 100, &Mood { danger: 1.0, turret_voices, ..battle_mood(Biome::Marsh) });
    let frame = |_| {
        BATTLE_SOUNDS.into_iter().chain(OTHER_SOUNDS).for_each(|sound| mixer.play(sound, 0.75));
        peak(&record(&mut mixer, 1.0 / 60.0))
    };
    let loudest = (0..600).map(frame).fold(0.0, f32::max);
    assert!((MAX_AMPLITUDE - 0.02..MAX_AMPLITUDE + 1e-4).contains(&loudest), "{loudest}");
}

#[test]
fn a_constantly_repeated_sound_is_throttled_to_about_once_a_second() {
    for sound in BATTLE_SOUNDS {
        let mut throttle = Throttle::default();
        let gains: Vec<_> = (0..3600)
            .filter_map(|frame| throttle.try_play(sound, f64::from(frame) / 60.0))
            .collect();
        assert!((15..=75).contains(&gains.len()), "{sound:?}: {} in a minute", gains.len());
        assert!(gains[gains.len() - 1] < gains[0]);
        assert!(throttle.try_play(sound, 70.0).is_some_and(|gain| gain > 0.98));
    }
}
