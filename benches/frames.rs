//! Compares the game's frame rate with that of plain Bevy sprites, each in a real window.
//!
//! `xvfb-run -s '-screen 0 1280x720x24' cargo bench --profile dev --bench frames`

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use bevy::{prelude::*, winit::WinitSettings};

/// How many times each scene is measured. The scenes take turns, so that they run under similar
/// conditions.
const ROUNDS: usize = 3;
/// The text that follows the frame rate in the game's log.
const FRAME_RATE_SUFFIX: &str = " frames a second";
/// The text that follows the time spent preparing each frame for the renderer in the game's log.
const DRAW_TIME_SUFFIX: &str = " ms · tick";
/// A level with 3,000 troops of three kinds, all in view within five seconds, and three turrets
/// that fire at them.
const CROWD_LEVEL: &str = r#"(format: 2, size: (1040, 600),
    turrets: [(kind: "sentry", at: (260, 300)), (kind: "sentry", at: (520, 300)), (kind: "sentry", at: (780, 300))],
    waves: [(groups: [
        (troop: "mite", count: 2400, every: 0.002, respawn: "top", spread: true),
        (troop: "marcher", count: 450, every: 0.01, respawn: "top", spread: true),
        (troop: "wasp", count: 150, every: 0.03, respawn: "top", spread: true),
    ])])"#;

fn main() {
    if let Some(count) = env::args().find_map(|word| word.strip_prefix("sprites=")?.parse().ok()) {
        return show_sprites(count);
    }
    let folder = tempfile::tempdir().expect("a folder");
    let sprites = |count: usize| {
        let mut command = Command::new(env::current_exe().expect("this program"));
        median_reading(command.arg(format!("sprites={count}")), FRAME_RATE_SUFFIX, 2..7)
    };
    let measure = |level: &str, wave: u32, suffix, seconds| {
        let plan = folder.path().join("plan.ron");
        fs::write(&plan, plan_starting_at(level, wave)).expect("a plan");
        let mut command = Command::new(env!("CARGO_BIN_EXE_sightline"));
        command.args(["play", level, "--plan"]).arg(plan).env("SIGHTLINE_DATA_DIR", folder.path());
        median_reading(command.env("RUST_LOG", "sightline=debug"), suffix, seconds)
    };
    let play = |level, wave, seconds| measure(level, wave, FRAME_RATE_SUFFIX, seconds);
    let crowd = folder.path().join("crowd.ron");
    fs::write(&crowd, CROWD_LEVEL).expect("a level");
    for _ in 0..ROUNDS {
        let mut before = sprites(21);
        for (level, wave) in [("06-enfilade", 3), ("12-eclipse", 7)] {
            // The machine's speed drifts, so the baseline of 21 sprites is measured both before and
            // after the level.
            let (rate, after) = (play(level, wave, 4..16), sprites(21));
            let ratio = rate / before.midpoint(after);
            println!(
                "{level}, wave {wave}: {rate}, which is {ratio:.2} of 21 sprites' {before} and {after}"
            );
            before = after;
        }
        // The last of the swarm has entered after 27 seconds.
        let (swarm, sprite_rate) = (play("swarm", 1, 28..40), sprites(20_000));
        println!(
            "swarm: {swarm}, which is {:.2} times 20,000 sprites' {sprite_rate}",
            swarm / sprite_rate
        );
        let [rate, draw_time] = [FRAME_RATE_SUFFIX, DRAW_TIME_SUFFIX]
            .map(|suffix| measure(crowd.to_str().expect("a plain path"), 1, suffix, 6..12));
        println!(
            "3,000 troops: {rate}, and {draw_time} ms a frame to describe them to the renderer"
        );
    }
}

/// Returns a plan that starts at `wave`, and gives in that wave all the orders that the level's
/// stored solution has given by then. If there is no stored solution, the plan has no orders.
fn plan_starting_at(level: &str, wave: u32) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/solutions/{level}.ron"));
    let stored = fs::read_to_string(path).unwrap_or_default();
    let order = |line: &str| {
        let (number, rest) = line.trim().strip_prefix("(wave: ")?.split_once(',')?;
        (number.parse::<u32>().ok()? <= wave && !rest.contains("Start"))
            .then(|| format!("(wave: {wave},{rest}\n"))
    };
    format!(
        "(first_wave: {wave}, orders: [{}])",
        stored.lines().filter_map(order).collect::<String>()
    )
}

/// Runs `command`, which logs one reading a second, and returns the median of the number that
/// precedes `suffix`. Only the readings in the range `seconds` are used.
fn median_reading(command: &mut Command, suffix: &str, seconds: std::ops::Range<usize>) -> f32 {
    let mut child = command.stderr(Stdio::piped()).spawn().expect("it starts");
    let lines =
        BufReader::new(child.stderr.as_mut().expect("a pipe")).lines().map_while(Result::ok);
    let readings =
        lines.filter_map(|line| line.split_once(suffix)?.0.rsplit(' ').next()?.parse().ok());
    let mut values: Vec<f32> = readings.take(seconds.end).skip(seconds.start).collect();
    child.kill().and_then(|()| child.wait()).expect("it stops");
    assert_eq!(values.len(), seconds.len(), "the window closed; is there a display?");
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

/// Runs the baseline: a bare Bevy app with `count` moving sprites, each two pixels wide like the
/// troops of the swarm level.
fn show_sprites(count: usize) {
    let spawn = move |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off));
        commands.spawn_batch((0..count).map(|index| {
            let position =
                vec2((index * 7919 % 1009) as f32 - 500.0, (index * 104_729 % 601) as f32 - 300.0);
            (
                Sprite::from_color(Color::WHITE, Vec2::splat(2.0)),
                Transform::from_translation(position.extend(0.0)),
            )
        }));
    };
    let drift = |mut sprites: Query<&mut Transform, With<Sprite>>| {
        sprites.iter_mut().for_each(|mut sprite| sprite.translation.y -= 0.05);
    };
    let report = |time: Res<Time<Real>>, mut frames: Local<f32>, mut seconds: Local<f32>| {
        (*frames, *seconds) = (*frames + 1.0, *seconds + time.delta_secs());
        if *seconds >= 1.0 {
            eprintln!("{:.0} frames a second", *frames / *seconds);
            (*frames, *seconds) = (0.0, 0.0);
        }
    };
    App::new()
        .add_plugins(DefaultPlugins)
        // By default, Bevy limits an unfocused window to 60 frames a second.
        .insert_resource(WinitSettings::continuous())
        .add_systems(Startup, spawn)
        .add_systems(Update, (drift, report))
        .run();
}
