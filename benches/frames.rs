//! The game's frame rate beside that of plain Bevy sprites, each in a real window.
//!
//! `xvfb-run -s '-screen 0 1280x720x24' cargo bench --profile dev --bench frames`

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use bevy::{prelude::*, winit::WinitSettings};

/// Each scene is measured this often, in turn with the others.
const ROUNDS: usize = 3;
/// The words that follow each figure in the game's readings.
const RATE: &str = " frames a second";
const DRAWING: &str = " ms · tick";
/// 3,000 creatures of three kinds, all in view within five seconds, and three turrets that fire on them.
const CROWD: &str = r#"(format: 2, size: (1040, 600),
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
        median(command.arg(format!("sprites={count}")), RATE, 2..7)
    };
    let measure = |level: &str, wave: u32, figure, seconds| {
        let plan = folder.path().join("plan.ron");
        fs::write(&plan, plan_from(level, wave)).expect("a plan");
        let mut command = Command::new(env!("CARGO_BIN_EXE_sightline"));
        command.args(["play", level, "--plan"]).arg(plan).env("SIGHTLINE_DATA_DIR", folder.path());
        median(command.env("RUST_LOG", "sightline=debug"), figure, seconds)
    };
    let play = |level, wave, seconds| measure(level, wave, RATE, seconds);
    let crowd = folder.path().join("crowd.ron");
    fs::write(&crowd, CROWD).expect("a level");
    for _ in 0..ROUNDS {
        let mut before = sprites(21);
        for (level, wave) in [("06-enfilade", 3), ("12-eclipse", 7)] {
            // The machine's speed drifts, so the near-empty window is measured on both sides.
            let (rate, after) = (play(level, wave, 4..16), sprites(21));
            let ratio = rate / before.midpoint(after);
            println!(
                "{level}, wave {wave}: {rate}, which is {ratio:.2} of 21 sprites' {before} and {after}"
            );
            before = after;
        }
        // The last of the swarm has entered after 27 seconds.
        let (swarm, many) = (play("swarm", 1, 28..40), sprites(20_000));
        println!("swarm: {swarm}, which is {:.2} times 20,000 sprites' {many}", swarm / many);
        let [rate, drawing] = [RATE, DRAWING]
            .map(|figure| measure(crowd.to_str().expect("a plain path"), 1, figure, 6..12));
        println!(
            "3,000 troops: {rate}, and {drawing} ms of each frame to describe them to the renderer"
        );
    }
}

/// The level's stored plan, if it has one, with all that comes before `wave` done at its start.
fn plan_from(level: &str, wave: u32) -> String {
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

/// The median of the figure before the words `after`, in the readings that `command` prints, one a
/// second, within `seconds`.
fn median(command: &mut Command, after: &str, seconds: std::ops::Range<usize>) -> f32 {
    let mut child = command.stderr(Stdio::piped()).spawn().expect("it starts");
    let lines =
        BufReader::new(child.stderr.as_mut().expect("a pipe")).lines().map_while(Result::ok);
    let readings =
        lines.filter_map(|line| line.split_once(after)?.0.rsplit(' ').next()?.parse().ok());
    let mut rates: Vec<f32> = readings.take(seconds.end).skip(seconds.start).collect();
    child.kill().and_then(|()| child.wait()).expect("it stops");
    assert_eq!(rates.len(), seconds.len(), "the window closed; is there a display?");
    rates.sort_by(f32::total_cmp);
    rates[rates.len() / 2]
}

/// A bare Bevy app, whose sprites drift and are two pixels wide, as the swarm's troops are.
fn show_sprites(count: usize) {
    let spawn = move |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off));
        commands.spawn_batch((0..count).map(|nth| {
            let at = vec2((nth * 7919 % 1009) as f32 - 500.0, (nth * 104_729 % 601) as f32 - 300.0);
            (
                Sprite::from_color(Color::WHITE, Vec2::splat(2.0)),
                Transform::from_translation(at.extend(0.0)),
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
        // Left to itself, Bevy holds a window that lacks the focus to 60 frames a second.
        .insert_resource(WinitSettings::continuous())
        .add_systems(Startup, spawn)
        .add_systems(Update, (drift, report))
        .run();
}
