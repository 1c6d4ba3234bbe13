//! Tests the rendered image, by inspecting screenshots and GIFs.

use bevy::image::{CompressedImageFormats, Image, ImageSampler, ImageType};
use sightline::vision::{Eye, Scenery, Vec2};

use super::*;

/// The minimum amount, out of 255, by which ground must be brighter when a turret sees it.
const MIN_SEEN_GAIN: i32 = 10;
/// The tolerances for each graphics setting: its command-line flags, the most that it may brighten
/// unseen ground, and the distance from the edge of a shadow beyond which its light must be exact.
/// Full has bounced light, and Low has half the resolution.
const GRAPHICS_SETTINGS: [(&[&str], i32, f32); 2] = [(&[], 6, 3.0), (&["--low"], 3, 4.5)];

impl Desktop {
    /// Takes a 1280 by 720 screenshot of `level`, and returns its RGBA pixels.
    fn screenshot(&self, level: &str, flags: &[&str]) -> Vec<u8> {
        let mut command = self.command(&["play", level, "--screenshot", "shot.png"]);
        assert_eq!(Run::of(command.args(flags)).status, 0);
        let picture = Image::from_buffer(
            &fs::read(self.home.path("shot.png")).unwrap(),
            ImageType::Extension("png"),
            CompressedImageFormats::NONE,
            true,
            ImageSampler::Default,
            Default::default(),
        );
        picture.unwrap().data.unwrap()
    }

    /// Takes a screenshot of each of two levels. Returns a function that gives how much brighter,
    /// out of 255, a point of the field is in the second than in the first.
    fn light_gain(&self, levels: [String; 2], flags: &[&str]) -> impl Fn(Vec2) -> i32 + use<> {
        let [dark, lit] = levels.map(|level| {
            self.home.write("lamp.ron", level);
            self.screenshot("lamp.ron", flags)
        });
        let status = self.open(&["play", "lamp.ron"]).status();
        let [left, bottom, scale] = [&status["origin"][0], &status["origin"][1], &status["scale"]]
            .map(|value| number(value) as f32);
        move |point| {
            let pixel = 4
                * (1280 * (bottom - point.y * scale) as usize + (left + point.x * scale) as usize);
            let sum = |pixels: &[u8]| {
                pixels[pixel..pixel + 3].iter().map(|&channel| i32::from(channel)).sum::<i32>()
            };
            (sum(&lit) - sum(&dark)) / 3
        }
    }
}

/// A turret's light is measured as the difference between screenshots with and without the turret.
#[test]
#[ignore = "needs Xvfb"]
fn the_ground_is_lit_where_it_is_seen_and_nowhere_else() {
    let (wall, rock) =
        ([Vec2::new(380.0, 250.0), Vec2::new(480.0, 280.0)], Vec2::new(580.0, 230.0));
    let (scenery, eye) = (
        Scenery::new([wall], [(rock, 24.0)]),
        Eye::new(Vec2::new(520.0, 100.0), 90.0, 110.0, 400.0),
    );
    let level = |region: &str, turrets: &str| {
        format!(
            r#"(name: "Lamp", size: (1040, 600), scenery: {region},
                walls: [[(380, 250), (480, 280)]], rocks: [(at: (580, 230), radius: 24)],
                rivers: [(area: [(0, 330), (1040, 380)])], gates: {{"far": [(1000, 600)], "home": [(1000, 0)]}},
                turret_kinds: {{"lamp": (like: "sentry", cone: 110, pan: 0, bands: [
                    (to: 300, act: Laser(damage: 1, reload: 1)), (to: 400, act: Watch(mark: 0))])}},
                turrets: [(kind: "lamp", at: (30, 570), facing: 135, sweep: 0), {turrets}],
                waves: [(groups: [(troop: "marcher", from: "far", to: "home", delay: 9)])])"#
        )
    };
    let desktop = Desktop::new();
    let regions = ["Moor", "Marsh", "Ruins", "Snow"].into_iter();
    for (region, (flags, max_hidden_gain, edge_margin)) in
        regions.flat_map(|region| GRAPHICS_SETTINGS.map(|setting| (region, setting)))
    {
        let lamp = r#"(kind: "lamp", at: (520, 100), facing: 90, sweep: 0)"#;
        let gain = desktop.light_gain(["", lamp].map(|turrets| level(region, turrets)), flags);
        let region = format!("{region} {flags:?}");
        let is_seen = |point: Vec2| scenery.look(&eye, point).is_ok();
        // Skip points near the edge of the light, and points that the turret, the wall or the rock
        // is drawn over. Tall objects also hide some ground to their north.

        let is_testable = |&point: &Vec2| {
            let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .map(|direction| point + edge_margin * direction);
            let is_uncovered = |ground: Vec2| {
                let to_wall =
                    (0..=50).map(|step| wall[0].lerp(wall[1], step as f32 / 50.0).distance(ground));
                to_wall.fold(f32::MAX, f32::min) > 12.0 && ground.distance(rock) > 34.0
            };
            around.iter().all(|&near| is_seen(near) == is_seen(point))
                && is_uncovered(point)
                && is_uncovered(point - 16.0 * Vec2::Y)
                && point.distance(Vec2::new(520.0, 100.0)) > 45.0
        };
        let points =
            (20..180).flat_map(|x| (10..105).map(move |y| Vec2::new(x as f32, y as f32) * 5.0));
        let (mut laser_gains, mut watch_gains, mut hidden) = (Vec::new(), Vec::new(), 0);
        for point in points.filter(is_testable) {
            let gain = gain(point);
            if is_seen(point) {
                assert!(
                    gain >= MIN_SEEN_GAIN,
                    "{region}: {point} is seen, but only {gain} brighter"
                );
                let is_near = point.distance(Vec2::new(520.0, 100.0)) < 300.0;
                if is_near { &mut laser_gains } else { &mut watch_gains }.push(gain);
            } else {
                assert!(
                    gain.abs() <= max_hidden_gain,
                    "{region}: {point} is not seen, but {gain} brighter"
                );
                hidden += 1;
            }
        }
        assert!(laser_gains.len() > 1000 && watch_gains.len() > 1000 && hidden > 5000);
        let mean = |gains: &[i32]| gains.iter().sum::<i32>() / gains.len() as i32;
        assert!(
            mean(&laser_gains) > mean(&watch_gains) + 20,
            "{region}: {} {}",
            mean(&laser_gains),
            mean(&watch_gains)
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn light_reflects_off_a_mirror_passes_through_glass_and_stops_at_a_hedge() {
    let level = |turrets: &str| {
        format!(
            r#"(name: "Lamp", size: (1040, 600), glass: [[(300, 200), (300, 400)]],
                mirrors: [[(370, 270), (430, 330)]], hedges: [[(410, 440), (500, 440)]],
                gates: {{"far": [(1000, 600)], "home": [(1000, 0)]}},
                turret_kinds: {{"lamp": (cone: 16, bands: [(to: 450, act: Laser(damage: 1, reload: 1))])}},
                turrets: [(kind: "lamp", at: (30, 570), facing: 135, sweep: 0), {turrets}],
                waves: [(groups: [(troop: "marcher", from: "far", to: "home", delay: 9)])])"#
        )
    };
    let desktop = Desktop::new();
    for (flags, max_hidden_gain, _) in GRAPHICS_SETTINGS {
        let gain = desktop.light_gain(
            ["", r#"(kind: "lamp", at: (200, 300), facing: 0, sweep: 0)"#].map(level),
            flags,
        );
        for seen in [[335.0, 305.0], [400.0, 400.0], [385.0, 520.0]].map(Vec2::from) {
            assert!(
                gain(seen) >= MIN_SEEN_GAIN,
                "{seen} is seen, but only {} brighter",
                gain(seen)
            );
        }
        // These points are behind the mirror, behind the hedge, out of range, and beside the
        // reflection.
        for hidden in
            [[500.0, 300.0], [430.0, 500.0], [385.0, 570.0], [330.0, 420.0]].map(Vec2::from)
        {
            assert!(
                gain(hidden).abs() <= max_hidden_gain,
                "{hidden} is not seen, but {} brighter",
                gain(hidden)
            );
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_gif_loops_and_moves_or_its_failure_is_explained() {
    let desktop = Desktop::new();
    let gif_command = |path| {
        desktop.command(&["play", "classic", "--gif", path, "--at", "2", "--seconds", "0.2"])
    };
    assert_eq!(Run::of(&mut gif_command("play.gif")).status, 0);
    let mut decoder =
        gif::Decoder::new(fs::File::open(desktop.home.path("play.gif")).unwrap()).unwrap();
    let mut changed = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        changed
            .push(frame.buffer.iter().filter(|&&index| Some(index) != frame.transparent).count());
    }
    assert_eq!(
        (changed.len(), changed[0], decoder.repeat()),
        (4, 960 * 540, gif::Repeat::Infinite)
    );
    assert!(changed[1..].iter().all(|count| (50..100_000).contains(count)), "{changed:?}");
    assert!(!desktop.home.path("data").exists());
    Run::of(&mut gif_command("no/folder.gif")).fails(1, "cannot write no/folder.gif");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_screenshot_is_saved_or_its_failure_explained() {
    let desktop = Desktop::new();
    let screenshot_command =
        |path| desktop.command(&["play", "classic", "--screenshot", path, "--at", "2"]);
    assert_eq!(Run::of(&mut screenshot_command("shot.png")).status, 0);
    let picture = fs::read(desktop.home.path("shot.png")).unwrap();
    // Check the width and height in the PNG header, and that the file is too large to be blank.
    assert!(picture[16..24] == [0, 0, 5, 0, 0, 0, 2, 208] && picture.len() > 40_000);
    assert!(!desktop.home.path("data").exists());
    Run::of(&mut screenshot_command("no/folder.png")).fails(1, "cannot write no/folder.png");
    let run = Run::of(
        screenshot_command("shot.png")
            .env("VK_ICD_FILENAMES", "/none")
            .env("VK_DRIVER_FILES", "/none")
            .env("WGPU_BACKEND", "vulkan"),
    );
    ["no graphics adapter", "mesa-vulkan-drivers", "simulate"]
        .into_iter()
        .for_each(|expected| run.fails(1, expected));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_screenshot_includes_the_field_panels_cards_and_text() {
    let pixels = Desktop::new().screenshot("12-eclipse", &[]);
    for (part, color, min_count) in [
        ("the current wave's dot", [0xFF, 0x5D, 0x8F], 60),
        ("the chosen speed", [0xFF, 0xC8, 0x57], 500),
        ("panels", [0x10, 0x13, 0x29], 30_000),
        ("buttons", [0x22, 0x27, 0x47], 4_000),
        ("text", [0xE8, 0xED, 0xF7], 300),
    ] {
        let is_match = |pixel: &&[u8]| pixel.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 1);
        let count = pixels.chunks(4).filter(is_match).count();
        assert!(count > min_count, "{part}: {count} pixels");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_screenshot_does_not_depend_on_the_pointer_position() {
    let desktop = Desktop::new();
    // The pointer is placed outside the window, on the home turret's cone, and on a build card.
    let [away, on_field, on_card] =
        [["2000", "1000"], ["620", "480"], ["900", "690"]].map(|point| {
            let mut xdotool = Command::new("xdotool");
            xdotool.arg("mousemove").args(point).env("DISPLAY", &desktop.display);
            assert!(xdotool.status().unwrap().success());
            desktop.screenshot("06-enfilade", &[])
        });
    assert!(away == on_field && away == on_card);
}
