//! Tests of platform failures: unplugged monitors, lost modifier keys and lost graphics devices.

use bevy::{
    input::ButtonState::Pressed,
    render::error_handler::{ErrorType, RenderError, RenderErrorHandler},
    text::FontAtlasSet,
    window::{Monitor, OnMonitor},
    winit::RawWinitWindowEvent,
};
use winit::{event::WindowEvent, keyboard::ModifiersState, window::WindowId};

use super::{nights::home_with_yard, *};
use crate::game::core::FatalError;

#[test]
fn the_window_outlives_its_monitor() {
    let mut game = Home::new().play("classic");
    let world = game.app.world_mut();
    let monitor = Monitor {
        name: None,
        physical_height: 1080,
        physical_width: 1920,
        physical_position: IVec2::ZERO,
        refresh_rate_millihertz: None,
        scale_factor: 1.0,
        video_modes: Vec::new(),
    };
    let monitor = world.spawn(monitor).id();
    world.entity_mut(game.window).insert(OnMonitor(monitor));
    world.despawn(monitor);
    assert!(game.run_frames(2).app.should_exit().is_none());
    assert_eq!(game.keys("Space").phase(), Phase::Running);
}

#[test]
fn a_modifier_whose_release_is_never_reported_does_not_stick() {
    for modifier in ["Ctrl", "Alt"] {
        for frames_between in [0, 2] {
            let mut game = Home::new().play("01-first-light");
            game.send_key(modifier, Pressed);
            assert_eq!(game.keys("Space").phase(), Phase::Waiting);
            let event = WindowEvent::ModifiersChanged(ModifiersState::empty().into());
            game.app
                .world_mut()
                .write_message(RawWinitWindowEvent { window_id: WindowId::dummy(), event });
            assert_eq!(game.run_frames(frames_between).keys("Space").phase(), Phase::Running);
        }
    }
}

#[test]
fn a_lost_graphics_device_saves_the_night_and_leaves_one_report() {
    let home = home_with_yard();
    let mut game = home.play("yard");
    let ticks = game.keys("Space").run_frames(3).progress().tally.ticks;
    let handler = game.resource::<RenderErrorHandler>().0;
    let error = RenderError {
        ty: ErrorType::DeviceLost,
        description: "it was unplugged".into(),
        source: None,
    };
    for _ in 0..2 {
        handler(&error, game.app.world_mut(), &mut World::new());
    }
    let message = game.resource::<FatalError>().get().unwrap().to_string();
    assert!(message.contains("crash-1.txt") && game.app.should_exit().is_some(), "{message}");
    drop(game);

    let report = home.read("data/crash-1.txt");
    assert!(report.contains("DeviceLost): it was unplugged") && report.contains("Adapter: "));
    assert!(!home.path("data/crash-2.txt").exists());
    assert_eq!(home.play("yard").progress().tally.ticks, ticks);
}

#[test]
fn resizing_the_window_does_not_leak_font_atlases() {
    let mut game = Home::new().play("01-first-light");
    let initial_count = game.resource::<FontAtlasSet>().len();
    for step in 1..=20 {
        let size = vec2(1280.0, 720.0) * (1.0 + 0.05 * step as f32);
        game.app.world_mut().get_mut::<Window>(game.window).unwrap().resolution.set(size.x, size.y);
        game.run_frames(2);
    }
    let world = game.app.world_mut();
    let mut texts = world.query::<&bevy::text::TextLayoutInfo>();
    let mut glyphs = texts.iter(world).flat_map(|text| &text.glyphs);
    assert!(
        glyphs.all(|glyph| world.resource::<Assets<Image>>().contains(glyph.atlas_info.texture))
    );
    let final_count = game.resource::<FontAtlasSet>().len();
    assert!(
        initial_count > 0 && final_count <= 2 * initial_count,
        "{initial_count} grew to {final_count}"
    );
}

#[test]
fn settings_apply_once_an_unreadable_save_becomes_readable() {
    let home = Home::new();
    home.write("data/save.ron/in-the-way", "");
    let mut game = home.play("01-first-light");
    assert!(game.shows("will be tried again"));
    std::fs::remove_dir_all(home.path("data/save.ron")).unwrap();
    home.write("data/save.ron", r#"(format: 2, settings: (keys: {"start": "g"}))"#);
    assert_eq!(game.wait_for_text("saved again").keys("g").phase(), Phase::Running);
}
