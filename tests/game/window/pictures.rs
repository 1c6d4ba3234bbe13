//! What reaches the picture.

use bevy::image::{CompressedImageFormats, Image, ImageSampler, ImageType};
use sightline::vision::{Eye, Scenery, Vec2};

use super::*;

/// Out of 255: the least that being seen brightens the ground by.
const MIN_SIGHT: i32 = 10;
/// For each graphics setting: its flags, the most that it may brighten ground that is not seen, and how many
/// units from an edge its light is exact. Full has light that bounces, and Low has half the resolution.
const SETTINGS: [(&[&str], i32, f32); 2] = [(&[], 6, 3.0), (&["--low"], 3, 4.5)];

impl Desk {
    /// The RGBA pixels of `play LEVEL --screenshot`, which is 1280 by 720.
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

    /// How much brighter each point of the field is in the second level than in the first.
    fn light_gain(&self, levels: [String; 2], flags: &[&str]) -> impl Fn(Vec2) -> i32 + use<> {
        let [dark, lit] = levels.map(|level| {
            self.home.write("lamp.ron", level);
            self.screenshot("lamp.ron", flags)
        });
        let status = self.open(&["play", "lamp.ron"]).status();
        let [left, bottom, scale] = [&status["origin"][0], &status["origin"][1], &status["scale"]]
            .map(|n| number(n) as f32);
        move |at| {
            let pixel =
                4 * (1280 * (bottom - at.y * scale) as usize + (left + at.x * scale) as usize);
            let sum =
                |pixels: &[u8]| pixels[pixel..pixel + 3].iter().map(|&c| i32::from(c)).sum::<i32>();
            (sum(&lit) - sum(&dark)) / 3
        }
    }
}

/// A turret's light is what its picture has over one of the same land without it.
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
    let desk = Desk::new();
    let regions = ["Moor", "Marsh", "Ruins", "Snow"].into_iter();
    for (region, (flags, stray, edge)) in regions.flat_map(|region| SETTINGS.map(|it| (region, it)))
    {
        let lamp = r#"(kind: "lamp", at: (520, 100), facing: 90, sweep: 0)"#;
        let gain = desk.light_gain(["", lamp].map(|turrets| level(region, turrets)), flags);
        let region = format!("{region} {flags:?}");
        let is_seen = |at: Vec2| scenery.look(&eye, at).is_ok();
        // The turret, the wall and the rock cover the ground, and lean over some that is north of them.

        let is_plain = |&at: &Vec2| {
            let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| at + edge * way);
            let is_uncovered = |foot: Vec2| {
                let to_wall =
                    (0..=50).map(|nth| wall[0].lerp(wall[1], nth as f32 / 50.0).distance(foot));
                to_wall.fold(f32::MAX, f32::min) > 12.0 && foot.distance(rock) > 34.0
            };
            around.iter().all(|&near| is_seen(near) == is_seen(at))
                && is_uncovered(at)
                && is_uncovered(at - 16.0 * Vec2::Y)
                && at.distance(Vec2::new(520.0, 100.0)) > 45.0
        };
        let points =
            (20..180).flat_map(|x| (10..105).map(move |y| Vec2::new(x as f32, y as f32) * 5.0));
        let (mut hurt, mut watched, mut hidden) = (Vec::new(), Vec::new(), 0);
        for at in points.filter(is_plain) {
            let gain = gain(at);
            if is_seen(at) {
                assert!(gain >= MIN_SIGHT, "{region}: {at} is seen, but only {gain} brighter");
                let is_near = at.distance(Vec2::new(520.0, 100.0)) < 300.0;
                if is_near { &mut hurt } else { &mut watched }.push(gain);
            } else {
                assert!(gain.abs() <= stray, "{region}: {at} is not seen, but {gain} brighter");
                hidden += 1;
            }
        }
        assert!(hurt.len() > 1000 && watched.len() > 1000 && hidden > 5000);
        let mean = |gains: &[i32]| gains.iter().sum::<i32>() / gains.len() as i32;
        assert!(mean(&hurt) > mean(&watched) + 20, "{region}: {} {}", mean(&hurt), mean(&watched));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn light_turns_at_a_mirror_passes_glass_and_stops_at_a_hedge() {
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
    let desk = Desk::new();
    for (flags, stray, _) in SETTINGS {
        let gain = desk.light_gain(
            ["", r#"(kind: "lamp", at: (200, 300), facing: 0, sweep: 0)"#].map(level),
            flags,
        );
        for seen in [[335.0, 305.0], [400.0, 400.0], [385.0, 520.0]].map(Vec2::from) {
            assert!(gain(seen) >= MIN_SIGHT, "{seen} is seen, but only {} brighter", gain(seen));
        }
        // Behind the mirror, behind the hedge, out of range, and beside the reflection.
        for hidden in
            [[500.0, 300.0], [430.0, 500.0], [385.0, 570.0], [330.0, 420.0]].map(Vec2::from)
        {
            assert!(
                gain(hidden).abs() <= stray,
                "{hidden} is not seen, but {} brighter",
                gain(hidden)
            );
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_gif_loops_and_moves_or_its_failure_is_explained() {
    let desk = Desk::new();
    let film =
        |path| desk.command(&["play", "classic", "--gif", path, "--at", "2", "--seconds", "0.2"]);
    assert_eq!(Run::of(&mut film("play.gif")).status, 0);
    let mut decoder =
        gif::Decoder::new(fs::File::open(desk.home.path("play.gif")).unwrap()).unwrap();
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
    assert!(!desk.home.path("data").exists());
    Run::of(&mut film("no/folder.gif")).fails(1, "cannot write no/folder.gif");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_screenshot_is_saved_or_its_failure_explained() {
    let desk = Desk::new();
    let shoot = |path| desk.command(&["play", "classic", "--screenshot", path, "--at", "2"]);
    assert_eq!(Run::of(&mut shoot("shot.png")).status, 0);
    let picture = fs::read(desk.home.path("shot.png")).unwrap();
    // The width and height in its header, and too many bytes for a blank picture.
    assert!(picture[16..24] == [0, 0, 5, 0, 0, 0, 2, 208] && picture.len() > 40_000);
    assert!(!desk.home.path("data").exists());
    Run::of(&mut shoot("no/folder.png")).fails(1, "cannot write no/folder.png");
    let run = Run::of(
        shoot("shot.png")
            .env("VK_ICD_FILENAMES", "/none")
            .env("VK_DRIVER_FILES", "/none")
            .env("WGPU_BACKEND", "vulkan"),
    );
    ["no graphics adapter", "mesa-vulkan-drivers", "simulate"]
        .into_iter()
        .for_each(|words| run.fails(1, words));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_field_the_panels_their_cards_and_text_all_reach_the_picture() {
    let pixels = Desk::new().screenshot("12-eclipse", &[]);
    for (part, color, least) in [
        ("the entrance", [0xFF, 0x5D, 0x8F], 300),
        ("panels", [0x11, 0x18, 0x29], 100_000),
        ("cards", [0x1E, 0x29, 0x41], 30_000),
        ("text", [0xE8, 0xED, 0xF7], 300),
    ] {
        let is_match = |pixel: &&[u8]| pixel.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 1);
        let count = pixels.chunks(4).filter(is_match).count();
        assert!(count > least, "{part}: {count} pixels");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_picture_is_the_same_wherever_the_pointer_lies() {
    let desk = Desk::new();
    // Beside the window, on the home turret's cone, and on a build card.
    let [away, on_field, on_card] = [["2000", "1000"], ["520", "480"], ["80", "690"]].map(|at| {
        let mut xdotool = Command::new("xdotool");
        xdotool.arg("mousemove").args(at).env("DISPLAY", &desk.display);
        assert!(xdotool.status().unwrap().success());
        desk.screenshot("06-enfilade", &[])
    });
    assert!(away == on_field && away == on_card);
}
