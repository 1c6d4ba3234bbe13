//! Tests that run the real binary in a real window under Xvfb, with pointer and key input from
//! xdotool.
//!
//! The game writes what is on screen to a JSON status file in every frame, and the tests read that.

mod desktop;
mod layout;
mod monkey;
mod nights;
mod pictures;
mod playing;
mod progress;
mod reloading;
mod stress;
mod workshop;

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use super::*;

/// How long to wait for a condition before failing. It is long enough that a slow machine never
/// reaches it.
const TIMEOUT: Duration = Duration::from_secs(90);

/// Returns the number in the environment variable `name`, or `default` if it is not set.
fn env_number(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// A child process that is killed when this is dropped.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A virtual X display, and a temporary folder to run the game in.
struct Desktop {
    home: Home,
    /// The value of `DISPLAY` for this desktop, such as `:1`.
    display: String,
    /// The Xvfb process, or `None` if this desktop uses another desktop's display.
    #[expect(dead_code, reason = "it keeps the server alive until this is dropped")]
    server: Option<KillOnDrop>,
}

impl Desktop {
    fn new() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-noreset"];
        let mut server = KillOnDrop(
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

    /// Builds a `sightline` command that runs in this desktop's folder and on its display.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.home.command(arguments);
        self.set_display(&mut command);
        command
    }

    /// Makes `command` use this display, at a scale factor of 1. It also gets a runtime folder, as
    /// in any desktop login. Without one, Mesa's driver prints an error.
    fn set_display(&self, command: &mut Command) {
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("XDG_RUNTIME_DIR", self.home.0.path());
    }

    /// Starts the game with `arguments`, and waits until its window is ready for input.
    fn open(&self, arguments: &[&str]) -> Game<'_> {
        self.launch(&mut self.command(arguments))
    }

    /// Starts the game with `command`, waits for its first frames, and then focuses its window and
    /// moves it to the top left of the screen.
    fn launch(&self, command: &mut Command) -> Game<'_> {
        fs::remove_file(self.home.path("status.json")).ok();
        command
            .env("SIGHTLINE_TEST_STATUS", self.home.path("status.json"))
            .stderr(fs::File::create(self.home.path("log")).unwrap());
        let mut game = Game {
            desktop: self,
            process: KillOnDrop(command.spawn().unwrap()),
            window: String::new(),
        };
        game.wait_until("the first frames", |status| status["frame"].as_u64() > Some(3));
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
        game.wait_for_frames();
        game
    }
}

/// A running game, which a test sends input to and reads the status of. It is killed when dropped.
struct Game<'a> {
    desktop: &'a Desktop,
    process: KillOnDrop,
    /// The X11 id of the game's window.
    window: String,
}

/// Returns the UI texts in `status`. Each has its `text`, the corners `min` and `max`, and the size
/// that is `shown` after clipping.
fn texts(status: &Value) -> impl Iterator<Item = &Value> {
    status["texts"].as_array().into_iter().flatten()
}

/// Returns the centre, in pixels, of one of the [`texts`].
fn text_centre(text: &Value) -> [f64; 2] {
    [0, 1].map(|axis| (number(&text["min"][axis]) + number(&text["max"][axis])) / 2.0)
}

/// Returns whether some visible text contains `words`.
fn shows(status: &Value, words: &str) -> bool {
    texts(status).any(|text| {
        text["text"].as_str().unwrap().contains(words) && number(&text["shown"][1]) > 0.0
    })
}

impl Game<'_> {
    /// Returns the latest status that the game wrote, or null if it has not written one yet.
    fn status(&self) -> Value {
        fs::read(self.desktop.home.path("status.json"))
            .map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    /// Returns everything that the game has written to standard error.
    fn log(&self) -> String {
        self.desktop.home.read("log")
    }

    /// Polls the status until it passes `is_done`, and returns it. Panics with `description` if the
    /// game panics or [`TIMEOUT`] passes.
    #[track_caller]
    fn wait_until(&self, description: &str, is_done: impl Fn(&Value) -> bool) -> Value {
        let start_time = Instant::now();
        loop {
            let status = self.status();
            if is_done(&status) {
                return status;
            }
            assert!(
                start_time.elapsed() < TIMEOUT && !self.log().contains("panicked"),
                "waiting for {description}\n{}\n{status}",
                self.log()
            );
            sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    fn wait_for_text(&self, words: &str) -> Value {
        self.wait_until(words, |status| shows(status, words))
    }

    /// Waits a few frames, so that any input already sent has been handled and drawn, and returns
    /// the status.
    #[track_caller]
    fn wait_for_frames(&self) -> Value {
        // A frame can be shorter than a tick, and some orders take effect only after a tick.
        sleep(Duration::from_millis(40));
        let frame = self.status()["frame"].as_u64().unwrap();
        self.wait_until("more frames", |status| status["frame"].as_u64() > Some(frame + 3))
    }

    /// Runs xdotool and returns its output, without waiting for the game to react.
    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.desktop.display)
            .output()
            .expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs a space-separated xdotool command, and returns the status once the game has reacted.
    fn send(&self, command: &str) -> Value {
        self.xdotool(&command.split(' ').collect::<Vec<_>>());
        self.wait_for_frames()
    }

    /// Presses each of the space-separated `keys` in turn, and returns the status after the last.
    fn press_keys(&self, keys: &str) -> Value {
        keys.split(' ')
            .map(|key| self.send(&format!("key {key}")))
            .fold(Value::Null, |_, status| status)
    }

    /// Moves the pointer to a point given in field coordinates.
    fn hover(&self, [x, y]: [f64; 2]) {
        let status = self.status();
        let [left, bottom, scale] =
            [&status["origin"][0], &status["origin"][1], &status["scale"]].map(number);
        self.send(&format!("mousemove {:.0} {:.0}", left + x * scale, bottom - y * scale));
    }

    /// Clicks a point given in field coordinates.
    fn click(&self, point: [f64; 2]) -> Value {
        self.hover(point);
        self.send("click 1")
    }

    /// Drags between two points given in field coordinates.
    fn drag(&self, from: [f64; 2], to: [f64; 2]) -> Value {
        self.hover(from);
        self.send("mousedown 1");
        self.hover(to);
        self.send("mouseup 1")
    }

    /// Waits for a text that is exactly `label`, and moves the pointer to its centre.
    #[track_caller]
    fn hover_text(&self, label: &str) {
        let status =
            self.wait_until(label, |status| texts(status).any(|text| text["text"] == label));
        let [x, y] = text_centre(texts(&status).find(|text| text["text"] == label).unwrap());
        self.send(&format!("mousemove {x:.0} {y:.0}"));
    }

    /// Waits for a button with exactly this label, and clicks it.
    #[track_caller]
    fn click_button(&self, label: &str) -> Value {
        self.hover_text(label);
        self.send("click 1")
    }

    fn resize(&self, width: u32, height: u32) -> Value {
        self.send(&format!("windowsize {} {width} {height}", self.window));
        self.wait_for_frames()
    }

    /// Waits for the current wave to end, and for the short delay before another can start.
    fn finish_wave(&self) -> Value {
        self.wait_until("the wave's end", |status| status["phase"].as_str().unwrap() != "Running");
        sleep(Duration::from_millis(600));
        self.wait_for_frames()
    }

    /// Starts the next wave, and waits for it to end.
    fn play_wave(&self) -> Value {
        self.press_keys("space");
        self.finish_wave()
    }

    /// Wins level 01 by following its hints. The first wave must already have been started.
    fn win_first_light(&self) -> Value {
        const TURRET: [f64; 2] = [520.0, 62.0];
        self.click_button("16×");
        self.finish_wave();
        for (from, to) in [([520.0, 130.0], [290.0, 230.0]), ([430.0, 120.0], [750.0, 230.0])] {
            self.drag(from, to);
            self.click(TURRET);
            self.finish_wave();
        }
        let status = self.drag(TURRET, [520.0, 300.0]);
        // Widen the sweep by dragging the handle at each end of its 50 degrees. They are 105 pixels
        // from the turret.
        let distance = 105.0 / number(&status["scale"]);
        for side in [1.0, -1.0] {
            let handle = [520.0 + side * 0.4226 * distance, 62.0 + 0.9063 * distance];
            self.drag(handle, [520.0 + side * 200.0, 160.0]);
        }
        self.play_wave();
        self.play_wave()
    }
}
