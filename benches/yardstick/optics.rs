//! Measures the tick time of a large battle that uses mirrors, lenses, smoke and many troop traits
//! at once.

use sightline::{Battle, Level, bench};

use crate::{median, scene::walls, time_seconds};

/// The pairs of lenses that are fitted to the turrets in rotation.
const LENSES: [[&str; 2]; 8] = [
    ["prism", "cold glass"],
    ["janus", "afterglow"],
    ["burning glass", "long glass"],
    ["patience", "shutter"],
    ["ambush", "silvered"],
    ["crossfire", "periscope"],
    ["prism", "silvered"],
    ["cold glass", "janus"],
];
/// The kind of each turret, in a four-by-four grid.
const TURRETS: [&str; 16] = [
    "sentry", "sentry", "lance", "sentry", "sentry", "sentry", "sentry", "beacon", "sentry",
    "sentry", "mortar", "sentry", "sentry", "lance", "sentry", "mortar",
];
/// The kinds of troop and the number of each. They respawn when they die or leak, and the mites
/// that broods leave are in addition to these.
const TROOPS: [(&str, usize); 10] = [
    ("marcher", 800),
    ("mite", 800),
    ("shieldman", 400),
    ("ironclad", 250),
    ("lurker", 250),
    ("smoker", 250),
    ("mender", 100),
    ("brood", 50),
    ("runner", 50),
    ("wasp", 50),
];
/// How long a cloud of smoke lasts, chosen to keep about 30 clouds on the field.
const SMOKE_SECONDS: u32 = 45;

fn level() -> Level {
    let size = bevy::math::vec2(2000.0, 1200.0);
    let turret_position = |index: usize| (250 + index % 4 * 500, 150 + index / 4 * 250);
    let turrets = TURRETS.iter().enumerate().map(|(index, kind)| {
        let (x, y) = turret_position(index);
        let lenses = ron::to_string(&LENSES[index % LENSES.len()][..]).unwrap();
        format!(r#"(kind: "{kind}", at: ({x}, {y}), facing: 60, sweep: 90, lenses: {lenses}),"#)
    });
    let mirrors = (0..16).step_by(2).map(|index| {
        let (x, y) = turret_position(index + index / 4 % 2);
        format!("[({}, {}), ({}, {})],", x + 20, y + 90, x + 85, y + 65)
    });
    let walls = walls(12, size, 60.0..120.0).into_iter();
    let walls = walls.map(|[a, b]| format!("[({}, {}), ({}, {})],", a.x, a.y, b.x, b.y));
    let groups = TROOPS.iter().map(|(kind, count)| {
        let every = 25.0 / *count as f32;
        format!(r#"(troop: "{kind}", count: {count}, every: {every}, respawn: "top"),"#)
    });
    let [turrets, mirrors, walls, groups]: [String; 4] =
        [turrets.collect(), mirrors.collect(), walls.collect(), groups.collect()];
    let text = format!(
        r#"(format: 2, size: (2000, 1200), turrets: [{turrets}], mirrors: [{mirrors}], walls: [{walls}],
            troop_kinds: {{"smoker": (smoke: (radius: 45, lasts: {SMOKE_SECONDS}))}},
            waves: [(groups: [{groups}])])"#
    );
    Level::parse(&text).unwrap_or_else(|error| panic!("{error}"))
}

/// Plays until the field is full, and then prints the median and worst times of 1,800 ticks.
pub fn measure() {
    let mut battle = Battle::new(level());
    battle.run(70.0);
    let (mut times, mut troops, mut clouds) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..1800 {
        times.push(time_seconds(|| bench::tick(&mut battle)) * 1e3);
        let summary = battle.summary();
        troops.push((summary.spawned - summary.killed - summary.leaked) as f64);
        clouds.push(bench::cloud_count(&mut battle) as f64);
    }
    let worst = times.iter().copied().fold(0.0, f64::max);
    let [time, troops, clouds] = [times, troops, clouds].map(median);
    println!("optics, {troops} troops and {clouds} clouds: tick {time:.2} ms, worst {worst:.2} ms");
}
