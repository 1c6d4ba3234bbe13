//! The real binary in a real window, under Xvfb, with a real pointer and keys from xdotool.

mod abuse;
mod desktop;
mod fitting;
mod monkey;
mod nights;
mod pictures;
mod playing;
mod progress;
mod reloading;
mod workshop;

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use super::*;

/// Only a broken game waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A display of its own, and a folder to play from.
struct Desk {
    home: Home,
    display: String,
    /// None if it shares another's display.
    #[expect(dead_code, reason = "it is kept for as long as the desk")]
    server: Option<Process>,
}

impl Desk {
    fn new() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Process(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { home: Home::new(), display: format!(":{number}"), server: Some(server) }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.home.command(arguments);
        self.give_display(&mut command);
        command
    }

    fn give_display(&self, command: &mut Command) {
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
    }

    fn open(&self, arguments: &[&str]) -> Game<'_> {
        self.launch(&mut self.command(arguments))
    }

    fn launch(&self, command: &mut Command) -> Game<'_> {
        fs::remove_file(self.home.path("status.json")).ok();
        command
            .env("SIGHTLINE_TEST_STATUS", self.home.path("status.json"))
            .stderr(fs::File::create(self.home.path("log")).unwrap());
        let mut game =
            Game { desk: self, process: Process(command.spawn().unwrap()), window: String::new() };
        game.wait("the first frames", |status| status["frame"].as_u64() > Some(3));
        game.window = game
            .xdotool(&[
                "search",
                "--sync",
                "--all",
                "--pid",
                &game.process.0.id().to_string(),
                "--name",
                "^Sightline$",
            ])
            .lines()
            .next()
            .unwrap()
            .to_owned();
        game.xdotool(&[
            "windowmove",
            &game.window,
            "0",
            "0",
            "windowfocus",
            "--sync",
            &game.window,
        ]);
        game.settle();
        game
    }
}

struct Game<'a> {
    desk: &'a Desk,
    process: Process,
    window: String,
}

fn texts(status: &Value) -> impl Iterator<Item = &Value> {
    status["texts"].as_array().into_iter().flatten()
}

/// Of one of those texts, in pixels.
fn middle(text: &Value) -> [f64; 2] {
    [0, 1].map(|axis| (number(&text["min"][axis]) + number(&text["max"][axis])) / 2.0)
}

fn shows(status: &Value, words: &str) -> bool {
    texts(status).any(|text| {
        text["text"].as_str().unwrap().contains(words) && number(&text["shown"][1]) > 0.0
    })
}

impl Game<'_> {
    fn status(&self) -> Value {
        fs::read(self.desk.home.path("status.json"))
            .map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    fn log(&self) -> String {
        self.desk.home.read("log")
    }

    #[track_caller]
    fn wait(&self, what: &str, is_done: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let status = self.status();
            if is_done(&status) {
                return status;
            }
            assert!(
                began.elapsed() < PATIENCE && !self.log().contains("panicked"),
                "waiting for {what}\n{}\n{status}",
                self.log()
            );
            sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    fn wait_for_text(&self, words: &str) -> Value {
        self.wait(words, |status| shows(status, words))
    }

    /// Waits until what was sent has been read, acted on and drawn.
    #[track_caller]
    fn settle(&self) -> Value {
        // Frames can be shorter than ticks, and some orders show only after a tick.
        sleep(Duration::from_millis(40));
        let frame = self.status()["frame"].as_u64().unwrap();
        self.wait("more frames", |status| status["frame"].as_u64() > Some(frame + 3))
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.desk.display)
            .output()
            .expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap()
    }

    fn send(&self, words: &str) -> Value {
        self.xdotool(&words.split(' ').collect::<Vec<_>>());
        self.settle()
    }

    fn keys(&self, keys: &str) -> Value {
        keys.split(' ')
            .map(|key| self.send(&format!("key {key}")))
            .fold(Value::Null, |_, status| status)
    }

    /// To a point of the field.
    fn point_at(&self, [x, y]: [f64; 2]) {
        let status = self.status();
        let [left, bottom, scale] =
            [&status["origin"][0], &status["origin"][1], &status["scale"]].map(number);
        self.send(&format!("mousemove {:.0} {:.0}", left + x * scale, bottom - y * scale));
    }

    fn click(&self, at: [f64; 2]) -> Value {
        self.point_at(at);
        self.send("click 1")
    }

    fn drag(&self, from: [f64; 2], to: [f64; 2]) -> Value {
        self.point_at(from);
        self.send("mousedown 1");
        self.point_at(to);
        self.send("mouseup 1")
    }

    #[track_caller]
    fn point_at_text(&self, label: &str) {
        let status = self.wait(label, |status| texts(status).any(|text| text["text"] == label));
        let [x, y] = middle(texts(&status).find(|text| text["text"] == label).unwrap());
        self.send(&format!("mousemove {x:.0} {y:.0}"));
    }

    /// Clicks the button with this label.
    #[track_caller]
    fn press(&self, label: &str) -> Value {
        self.point_at_text(label);
        self.send("click 1")
    }

    fn resize(&self, width: u32, height: u32) -> Value {
        self.send(&format!("windowsize {} {width} {height}", self.window));
        self.settle()
    }

    /// Waits out the wave in hand, and the moment after it in which no wave can start.
    fn finish_wave(&self) -> Value {
        self.wait("the wave's end", |status| status["phase"].as_str().unwrap() != "Running");
        sleep(Duration::from_millis(600));
        self.settle()
    }

    fn play_wave(&self) -> Value {
        self.keys("space");
        self.finish_wave()
    }

    /// Follows the hints of level 01, from its second wave.
    fn win_first_light(&self) -> Value {
        const TURRET: [f64; 2] = [520.0, 62.0];
        self.press("16×");
        self.finish_wave();
        for (from, to) in [([520.0, 130.0], [290.0, 230.0]), ([430.0, 120.0], [750.0, 230.0])] {
            self.drag(from, to);
            self.click(TURRET);
            self.finish_wave();
        }
        let status = self.drag(TURRET, [520.0, 300.0]);
        // The bracket at the end of a sweep of 50 degrees, 105 pixels out.
        let reach = 105.0 / number(&status["scale"]);
        self.drag([520.0 + 0.4226 * reach, 62.0 + 0.9063 * reach], [720.0, 160.0]);
        self.play_wave();
        self.play_wave()
    }
}
