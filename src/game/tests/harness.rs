//! A test harness that drives the headless app as a player would.
//!
//! Nothing here depends on wall-clock time. Each frame simulates a fixed duration, and then waits
//! for all the background work that it started. So a test runs the same on any machine.

use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    thread::sleep,
    time::Duration,
};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    log::LogPlugin,
    picking::PickingSettings,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    text::EditableText,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent},
    winit::WinitPlugin,
};
use chrono::NaiveDate;
use tempfile::TempDir;

use crate::{
    game::{
        app::LaunchRequest,
        calendar::Today,
        core::{Files, Menu, Screen, Viewport},
        platform::window::window_plugin,
        save::SaveStore,
        session::TickBudget,
    },
    job::Jobs,
    launch::{Launch, LevelRequest},
    level::{Level, files::Library},
    night::Night,
    sim::{
        core::{Battlefield, Phase, Scenario},
        orders::BattleProgress,
    },
};

/// The simulated duration of each frame.
const FRAME_DURATION: Duration = Duration::from_millis(50);
/// Number of frames after which `run_until` fails the test.
const MAX_WAIT_FRAMES: u32 = 5_000;
/// The date that the game sees in tests.
pub const TODAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 12, 30).unwrap();

/// Reads the file at `path`, relative to the repository's root.
pub fn read_repo_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// A temporary player's folder, holding `assets` and `data`. It persists across launches within a
/// test.
pub struct Home(Rc<TempDir>);

impl Home {
    pub fn new() -> Self {
        Self(Rc::new(TempDir::new().unwrap()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn library(&self) -> Library {
        Library { assets: self.path("assets"), data: self.path("data") }
    }

    /// Returns a request to open the level with this name.
    pub fn request(&self, level: &str) -> LevelRequest {
        self.library().find(Path::new(level)).unwrap().into()
    }

    /// Launches the game as `sightline` with no arguments does.
    pub fn start(&self) -> Game {
        self.launch(Launch::TitleScreen)
    }

    /// Launches the game straight into playing `level`.
    pub fn play(&self, level: &str) -> Game {
        self.launch(Launch::Play(self.request(level), None))
    }

    /// Launches the game with `level` open in the workshop.
    pub fn edit(&self, level: &str) -> Game {
        self.launch(Launch::Edit(self.request(level).file))
    }

    /// Builds the headless app, and runs its first frames.
    pub fn launch(&self, launch: Launch) -> Game {
        let no_renderer = WgpuSettings { backends: None, ..default() };
        let plugins = DefaultPlugins
            .set(window_plugin())
            .set(RenderPlugin { render_creation: no_renderer.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, crate::game::plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME_DURATION))
            // Bevy detects double clicks by wall-clock time, which tests do not follow.
            .insert_resource(PickingSettings { multi_click_interval: Duration::ZERO, ..default() })
            .insert_resource(TickBudget(Duration::MAX))
            .insert_resource(Today(TODAY))
            .insert_resource(Files(self.library()))
            .insert_resource(LaunchRequest(launch));
        app.finish();
        app.cleanup();
        let mut windows = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>();
        let window = windows.single(app.world()).unwrap();
        let mut game = Game { app, window, home: self.0.clone() };
        game.run_frames(3);
        game
    }
}

/// A running headless game. Dropping it is like closing its window.
pub struct Game {
    pub app: App,
    pub window: Entity,
    /// Keeps the folder alive until the app is dropped, since the app's last save would otherwise
    /// recreate it.
    home: Rc<TempDir>,
}

impl Game {
    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn screen(&self) -> Screen {
        **self.resource::<State<Screen>>()
    }

    pub fn menu(&self) -> Menu {
        **self.resource::<State<Menu>>()
    }

    pub fn phase(&self) -> Phase {
        *self.resource()
    }

    pub fn progress(&self) -> &BattleProgress {
        self.resource()
    }

    pub fn level(&self) -> &Level {
        &self.resource::<Battlefield>().level
    }

    pub fn scenario(&self) -> &Scenario {
        &self.resource::<Battlefield>().scenario
    }

    /// Returns each text on screen, with its centre in pixels. The temporary folder's name is
    /// random and could contain any short word, so it is replaced with "home".
    pub fn texts(&self) -> Vec<(String, Vec2)> {
        let world = self.app.world();
        let mut texts = world.try_query::<(&Text, &UiGlobalTransform)>().unwrap();
        let home_name = self.home.path().file_name().unwrap().to_str().unwrap();
        let read = |text: &Text| text.replace(home_name, "home");
        texts.iter(world).map(|(text, transform)| (read(text), transform.translation)).collect()
    }

    /// Whether any text on screen contains `words`.
    pub fn shows(&self, expected: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(expected))
    }

    /// Runs `count` frames, waiting for background work after each.
    pub fn run_frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.app.update();
            self.wait_for_background_work();
        }
        self
    }

    fn wait_for_background_work(&self) {
        let is_scout_running =
            || self.app.world().get_resource().is_some_and(Night::is_scout_running);
        self.resource::<Jobs>().wait_until_idle();
        while is_scout_running() {
            sleep(Duration::from_micros(100));
        }
    }

    /// Runs frames until `is_done`. Panics, naming `what`, after `MAX_WAIT_FRAMES`.
    #[track_caller]
    pub fn run_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..MAX_WAIT_FRAMES {
            if is_done(self) {
                return self;
            }
            self.run_frames(1);
        }
        panic!("waiting for {what}: {:?}", self.texts());
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, expected: &str) -> &mut Self {
        self.run_until(expected, |game| game.shows(expected))
    }

    pub fn wait_until_saved(&mut self) -> &mut Self {
        self.run_frames(1).run_until("the save", |game| game.resource::<SaveStore>().is_written())
    }

    /// Simulates the process being killed: nothing more is saved, even when the game is dropped.
    pub fn kill(&mut self) {
        self.app.world_mut().resource_mut::<SaveStore>().abandon();
    }

    /// Runs until the current wave ends, and through the short delay before another can start.
    pub fn finish_wave(&mut self) -> &mut Self {
        self.run_until("the wave's end", |game| game.phase() != Phase::Running).run_frames(12)
    }

    /// Starts the next wave, and runs it to its end.
    pub fn play_wave(&mut self) -> &mut Self {
        assert_eq!(self.keys("Space").phase(), Phase::Running);
        self.finish_wave()
    }

    /// Presses each of the space-separated `keys`, such as `e`, `Escape` or `Ctrl+z`, running two
    /// frames after each.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split(' ') {
            self.send_keys(chord).run_frames(2);
        }
        self
    }

    /// Sends the space-separated `keys` without running a frame, so that they all arrive in the
    /// next one.
    pub fn send_keys(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split(' ') {
            chord.split('+').for_each(|key| self.send_key(key, ButtonState::Pressed));
            chord.rsplit('+').for_each(|key| self.send_key(key, ButtonState::Released));
        }
        self
    }

    /// Sends a press or release of one key, without running a frame.
    pub fn send_key(&mut self, name: &str, state: ButtonState) {
        let (logical_key, key_code) = match name {
            "Ctrl" => (Key::Control, KeyCode::ControlLeft),
            "Shift" => (Key::Shift, KeyCode::ShiftLeft),
            "Space" => (Key::Space, KeyCode::Space),
            "Enter" => (Key::Enter, KeyCode::Enter),
            "Escape" => (Key::Escape, KeyCode::Escape),
            "Tab" => (Key::Tab, KeyCode::Tab),
            "Backspace" => (Key::Backspace, KeyCode::Backspace),
            "Left" => (Key::ArrowLeft, KeyCode::ArrowLeft),
            "Right" => (Key::ArrowRight, KeyCode::ArrowRight),
            "Up" => (Key::ArrowUp, KeyCode::ArrowUp),
            "Down" => (Key::ArrowDown, KeyCode::ArrowDown),
            "F1" => (Key::F1, KeyCode::F1),
            "F6" => (Key::F6, KeyCode::F6),
            "Alt" => (Key::Alt, KeyCode::AltLeft),
            // An arbitrary physical key, whose position no binding uses.
            character => (Key::Character(character.into()), KeyCode::KeyQ),
        };
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window: self.window,
        });
    }

    /// Sends `event` as a real window does: both as its own message and as a `WindowEvent`.
    pub fn send(&mut self, event: impl Message + Clone + Into<WindowEvent>) {
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message(event.into());
    }

    /// Moves the pointer to the pixel `position`, without running a frame.
    pub fn send_move(&mut self, position: Vec2) -> &mut Self {
        self.app
            .world_mut()
            .get_mut::<Window>(self.window)
            .unwrap()
            .set_cursor_position(Some(position));
        self.send(CursorMoved { window: self.window, position, delta: None });
        self
    }

    /// Presses or releases the left mouse button, without running a frame.
    pub fn send_button(&mut self, state: ButtonState) -> &mut Self {
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window });
        self
    }

    pub fn scroll(&mut self, y: f32) -> &mut Self {
        self.send(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y,
            window: self.window,
            phase: TouchPhase::Moved,
        });
        self.run_frames(2)
    }

    /// Converts a point on the field to a window pixel.
    pub fn pixel_of(&self, at: [f32; 2]) -> Vec2 {
        self.resource::<Viewport>().to_pixel(at.into())
    }

    pub fn click_pixel(&mut self, pixel: Vec2) -> &mut Self {
        self.send_move(pixel).run_frames(1).send_button(ButtonState::Pressed).run_frames(1);
        self.send_button(ButtonState::Released).run_frames(2)
    }

    /// Clicks at a point on the field.
    pub fn click(&mut self, at: [f32; 2]) -> &mut Self {
        self.click_pixel(self.pixel_of(at))
    }

    /// Drags between two points on the field.
    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) -> &mut Self {
        self.drag_pixels(self.pixel_of(from), self.pixel_of(to))
    }

    pub fn drag_pixels(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.send_move(from).run_frames(1).send_button(ButtonState::Pressed).run_frames(1);
        self.send_move(to).run_frames(1).send_button(ButtonState::Released).run_frames(2)
    }

    /// Waits for a text that is exactly `label`, and returns its centre in pixels.
    #[track_caller]
    pub fn find_text(&mut self, label: &str) -> Vec2 {
        let find = |game: &Self| game.texts().into_iter().find(|(text, _)| text == label);
        find(self.run_until(label, |game| find(game).is_some())).unwrap().1
    }

    /// Moves the pointer to `pixel`, and waits long enough for any tooltip to appear.
    pub fn hover(&mut self, pixel: Vec2) -> &mut Self {
        self.send_move(pixel).run_frames(16)
    }

    #[track_caller]
    pub fn hover_text(&mut self, label: &str) -> &mut Self {
        let pixel = self.find_text(label);
        self.hover(pixel)
    }

    /// Returns the nearest text to the right of the label `name`, on the same line.
    #[track_caller]
    pub fn value_beside(&mut self, name: &str) -> String {
        let from = self.find_text(name);
        let on_line = |(_, at): &(String, Vec2)| at.x > from.x && (at.y - from.y).abs() < 2.0;
        let values = self.texts().into_iter().filter(on_line);
        values.min_by(|a, b| a.1.x.total_cmp(&b.1.x)).unwrap().0
    }

    /// Returns the bounds, in pixels, of the UI node that contains the text `label`.
    #[track_caller]
    pub fn parent_bounds(&mut self, label: &str) -> Rect {
        self.find_text(label);
        let world = self.app.world_mut();
        let mut texts = world.query::<(&Text, &ChildOf)>();
        let (_, child_of) = texts.iter(world).find(|(text, _)| text.0 == label).unwrap();
        let parent = world.entity(child_of.parent());
        let (node, transform) = parent.components::<(&ComputedNode, &UiGlobalTransform)>();
        Rect::from_center_size(transform.translation, node.size())
    }

    /// Returns the contents and centre of the first text field after `label`.
    #[track_caller]
    pub fn text_field(&mut self, label: &str) -> (String, Vec2) {
        let from = self.find_text(label);
        let mut fields = self.app.world_mut().query::<(&EditableText, &UiGlobalTransform)>();
        let fields = fields
            .iter(self.app.world())
            .map(|(editor, transform)| (editor.value().to_string(), transform.translation));
        let after = fields.filter(|(_, at)| at.y > from.y - 5.0 && at.x >= from.x - 1.0);
        after.min_by_key(|(_, at)| at.yx().as_ivec2().to_array()).unwrap()
    }

    /// Types `words` over the contents of the text field after `label`, without confirming.
    #[track_caller]
    pub fn type_in(&mut self, label: &str, text: &str) -> &mut Self {
        let (_, pixel) = self.text_field(label);
        self.click_pixel(pixel).type_text(text)
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.send_key(&character.to_string(), ButtonState::Pressed);
            self.send_key(&character.to_string(), ButtonState::Released);
        }
        self.run_frames(2)
    }

    /// Types `words` into the text field after `label`, and confirms with Enter.
    #[track_caller]
    pub fn fill_field(&mut self, label: &str, text: &str) -> &mut Self {
        self.type_in(label, text).keys("Enter").run_frames(2)
    }

    pub fn drop_file(&mut self, path_buf: PathBuf) -> &mut Self {
        self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf });
        self
    }

    /// Clicks the button with this label.
    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        let pixel = self.find_text(label);
        self.click_pixel(pixel)
    }

    /// Clicks the rightmost text that is `label`. Use it for a label that the field may show too,
    /// such as a gate's name.
    #[track_caller]
    pub fn press_in_side_panel(&mut self, label: &str) -> &mut Self {
        self.find_text(label);
        let positions =
            self.texts().into_iter().filter(|(text, _)| text == label).map(|(_, at)| at);
        self.click_pixel(positions.max_by(|a, b| a.x.total_cmp(&b.x)).unwrap())
    }
}
