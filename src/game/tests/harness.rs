//! A player for the headless app.
//!
//! Nothing here goes by the clock on the wall. Each frame stands for a fixed time, and is followed by
//! a wait for all the background work that it began. So a test runs the same on any machine.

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

/// The time that each frame stands for.
const FRAME: Duration = Duration::from_millis(50);
/// Only a broken game keeps a test waiting for this many frames.
const PATIENCE: u32 = 5_000;
pub const TODAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 12, 30).unwrap();

pub fn shipped(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// A player's folder, with `assets` and `data` in it. It outlasts each launch.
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

    pub fn request(&self, level: &str) -> LevelRequest {
        self.library().find(Path::new(level)).unwrap().into()
    }

    /// As `sightline` alone does.
    pub fn start(&self) -> Game {
        self.launch(Launch::Front)
    }

    pub fn play(&self, level: &str) -> Game {
        self.launch(Launch::Play(self.request(level), None))
    }

    pub fn edit(&self, level: &str) -> Game {
        self.launch(Launch::Edit(self.request(level).file))
    }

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
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            // Bevy tells a double click by the clock on the wall, which a test does not keep to.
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

/// Dropping it is like closing the window on it.
pub struct Game {
    pub app: App,
    pub window: Entity,
    /// Dropped after the app, whose last save would otherwise make the folder again.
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

    /// Each text on screen, and its middle in pixels. The home's name is random and could hold any
    /// short word, so it reads as "home".
    pub fn texts(&self) -> Vec<(String, Vec2)> {
        let world = self.app.world();
        let mut texts = world.try_query::<(&Text, &UiGlobalTransform)>().unwrap();
        let home_name = self.home.path().file_name().unwrap().to_str().unwrap();
        let read = |text: &Text| text.replace(home_name, "home");
        texts.iter(world).map(|(text, transform)| (read(text), transform.translation)).collect()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    pub fn run_frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.app.update();
            self.wait_for_background_work();
        }
        self
    }

    fn wait_for_background_work(&self) {
        let is_scout_out = || self.app.world().get_resource().is_some_and(Night::is_scout_out);
        self.resource::<Jobs>().wait_until_idle();
        while is_scout_out() {
            sleep(Duration::from_micros(100));
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..PATIENCE {
            if is_done(self) {
                return self;
            }
            self.run_frames(1);
        }
        panic!("waiting for {what}: {:?}", self.texts());
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, words: &str) -> &mut Self {
        self.run_until(words, |game| game.shows(words))
    }

    pub fn wait_until_saved(&mut self) -> &mut Self {
        self.run_frames(1).run_until("the save", |game| game.resource::<SaveStore>().is_written())
    }

    /// Nothing more is written, even when it is dropped.
    pub fn kill(&mut self) {
        self.app.world_mut().resource_mut::<SaveStore>().abandon();
    }

    /// Runs out the wave in hand, and the moment after it in which no wave can start.
    pub fn finish_wave(&mut self) -> &mut Self {
        self.run_until("the wave's end", |game| game.phase() != Phase::Running).run_frames(12)
    }

    pub fn play_wave(&mut self) -> &mut Self {
        assert_eq!(self.keys("Space").phase(), Phase::Running);
        self.finish_wave()
    }

    /// Names such as `e`, `Escape` or `Ctrl+z`, with spaces between them.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split(' ') {
            self.send_keys(chord).run_frames(2);
        }
        self
    }

    /// Runs no frame, so that they all fall within the next.
    pub fn send_keys(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split(' ') {
            chord.split('+').for_each(|key| self.send_key(key, ButtonState::Pressed));
            chord.rsplit('+').for_each(|key| self.send_key(key, ButtonState::Released));
        }
        self
    }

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
            // No binding goes by this place.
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

    /// As the window does: both by itself and among all of its events.
    pub fn send(&mut self, event: impl Message + Clone + Into<WindowEvent>) {
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message(event.into());
    }

    pub fn send_move(&mut self, position: Vec2) -> &mut Self {
        self.app
            .world_mut()
            .get_mut::<Window>(self.window)
            .unwrap()
            .set_cursor_position(Some(position));
        self.send(CursorMoved { window: self.window, position, delta: None });
        self
    }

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

    pub fn pixel_of(&self, at: [f32; 2]) -> Vec2 {
        self.resource::<Viewport>().to_pixel(at.into())
    }

    pub fn click_pixel(&mut self, pixel: Vec2) -> &mut Self {
        self.send_move(pixel).run_frames(1).send_button(ButtonState::Pressed).run_frames(1);
        self.send_button(ButtonState::Released).run_frames(2)
    }

    /// At a point of the field.
    pub fn click(&mut self, at: [f32; 2]) -> &mut Self {
        self.click_pixel(self.pixel_of(at))
    }

    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) -> &mut Self {
        self.drag_pixels(self.pixel_of(from), self.pixel_of(to))
    }

    pub fn drag_pixels(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.send_move(from).run_frames(1).send_button(ButtonState::Pressed).run_frames(1);
        self.send_move(to).run_frames(1).send_button(ButtonState::Released).run_frames(2)
    }

    /// Where the text that is just `label` is, once there is one.
    #[track_caller]
    pub fn find(&mut self, label: &str) -> Vec2 {
        let find = |game: &Self| game.texts().into_iter().find(|(text, _)| text == label);
        find(self.run_until(label, |game| find(game).is_some())).unwrap().1
    }

    /// Moves the pointer there, and rests for long enough to raise any tooltip.
    pub fn point_at(&mut self, pixel: Vec2) -> &mut Self {
        self.send_move(pixel).run_frames(16)
    }

    #[track_caller]
    pub fn point_at_text(&mut self, label: &str) -> &mut Self {
        let pixel = self.find(label);
        self.point_at(pixel)
    }

    /// The nearest text to the right of the one that is just `name`, on its line.
    #[track_caller]
    pub fn value_beside(&mut self, name: &str) -> String {
        let from = self.find(name);
        let on_line = |(_, at): &(String, Vec2)| at.x > from.x && (at.y - from.y).abs() < 2.0;
        let values = self.texts().into_iter().filter(on_line);
        values.min_by(|a, b| a.1.x.total_cmp(&b.1.x)).unwrap().0
    }

    /// The pixels that the node round the text `label` takes.
    #[track_caller]
    pub fn box_round(&mut self, label: &str) -> Rect {
        self.find(label);
        let world = self.app.world_mut();
        let mut texts = world.query::<(&Text, &ChildOf)>();
        let (_, child_of) = texts.iter(world).find(|(text, _)| text.0 == label).unwrap();
        let parent = world.entity(child_of.parent());
        let (node, transform) = parent.components::<(&ComputedNode, &UiGlobalTransform)>();
        Rect::from_center_size(transform.translation, node.size())
    }

    /// The text of the first field after `label`, and its middle.
    #[track_caller]
    pub fn field(&mut self, label: &str) -> (String, Vec2) {
        let from = self.find(label);
        let mut fields = self.app.world_mut().query::<(&EditableText, &UiGlobalTransform)>();
        let fields =
            fields.iter(self.app.world()).map(|(it, at)| (it.value().to_string(), at.translation));
        let after = fields.filter(|(_, at)| at.y > from.y - 5.0 && at.x >= from.x - 1.0);
        after.min_by_key(|(_, at)| at.yx().as_ivec2().to_array()).unwrap()
    }

    /// Types over what is there, and does not confirm it.
    #[track_caller]
    pub fn type_in(&mut self, label: &str, words: &str) -> &mut Self {
        let (_, pixel) = self.field(label);
        self.click_pixel(pixel).type_text(words)
    }

    pub fn type_text(&mut self, words: &str) -> &mut Self {
        for character in words.chars() {
            self.send_key(&character.to_string(), ButtonState::Pressed);
            self.send_key(&character.to_string(), ButtonState::Released);
        }
        self.run_frames(2)
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, words: &str) -> &mut Self {
        self.type_in(label, words).keys("Enter").run_frames(2)
    }

    pub fn drop_file(&mut self, path_buf: PathBuf) -> &mut Self {
        self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf });
        self
    }

    /// Clicks the button with this label.
    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        let pixel = self.find(label);
        self.click_pixel(pixel)
    }

    /// For a label that the field may show too, such as a gate's name.
    #[track_caller]
    pub fn press_in_side_panel(&mut self, label: &str) -> &mut Self {
        self.find(label);
        let places = self.texts().into_iter().filter(|(text, _)| text == label).map(|(_, at)| at);
        self.click_pixel(places.max_by(|a, b| a.x.total_cmp(&b.x)).unwrap())
    }
}
