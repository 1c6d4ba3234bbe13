//! Every word on every screen is large enough, and stands out from what is behind it.

use bevy::{ecs::world::EntityRef, text::FontSize};

use super::*;

/// Minimum font size, in pixels, in a window of 1280 by 720.
const MIN_FONT_SIZE: f32 = 13.0;
/// Minimum contrast ratio, as WCAG defines it. It depends only on luminance, so it also holds in
/// greyscale.
const MIN_CONTRAST: f32 = 4.5;

/// The darkest and the lightest luminance that can lie behind `entity`. The field and any picture
/// may be anything from black to white.
fn backdrop_luminance_range(world: &World, entity: EntityRef) -> [f32; 2] {
    let is_floating_picture = |child: Entity| {
        let child = world.entity(child);
        child.contains::<ImageNode>()
            && child.get::<Node>().unwrap().position_type == PositionType::Absolute
    };
    let behind = entity
        .get::<ChildOf>()
        .map(|child_of| world.entity(child_of.parent()))
        .filter(|parent| !parent.get::<Children>().unwrap().iter().any(is_floating_picture))
        .map_or([0.0, 1.0], |parent| backdrop_luminance_range(world, parent));
    let fill = entity.get::<BackgroundColor>().unwrap().0.to_linear();
    behind.map(|luminance| luminance * (1.0 - fill.alpha) + fill.luminance() * fill.alpha)
}

/// Waits for the text `landmark`, which identifies the screen, then checks the size and contrast of
/// every text.
#[track_caller]
fn assert_legible(game: &mut Game, landmark: &str) {
    let world = game.wait_for_text(landmark).run_frames(1).app.world_mut();
    let mut texts = world.query::<(EntityRef, &Text, &TextFont, &TextColor)>();
    for (entity, Text(text), font, color) in texts.iter(world) {
        let FontSize::Px(size) = font.font_size else { panic!("{text:?} is not in pixels") };
        let size = size * world.resource::<UiScale>().0;
        assert!(size >= MIN_FONT_SIZE, "{text:?} is {size} pixels");

        let ([dark, light], color) = (backdrop_luminance_range(world, entity), color.0.to_linear());
        let behind = color.luminance().clamp(dark, light);
        let text_luminance = behind.lerp(color.luminance(), color.alpha);
        let contrast = (text_luminance.max(behind) + 0.05) / (text_luminance.min(behind) + 0.05);
        assert!(contrast >= MIN_CONTRAST, "{text:?} has a contrast of {contrast}");
    }
}

#[test]
fn the_title_levels_and_menus_are_legible() {
    let home = Home::new();
    home.write(
        "data/save.ron",
        read_repo_file("tests/fixtures/release-1/save.ron").replace("120", "100"),
    );
    home.write("assets/levels/broken.ron", "(size: 4)");
    let mut game = home.start();
    assert_eq!(game.resource::<UiScale>().0, 1.0);
    assert_legible(&mut game, "Continue");
    assert_legible(game.press("Settings").hover_text("Low"), "slow machine");
    assert_legible(game.keys("F1"), "Frame times");
    game.keys("Escape Escape").press("Levels").send_move(vec2(600.0, 400.0));
    assert_legible(game.scroll(-20.0), "broken.ron:1:8");
    assert_legible(game.press("Watch a plan"), "First Light");
}

#[test]
fn a_battle_is_legible_from_planning_to_its_end() {
    let home = Home::new();
    let mut game = home.play("12-eclipse");
    assert_legible(&mut game, "get through");
    assert_legible(game.keys("k"), "Longest gap");
    assert_legible(game.hover_text("Bulwark"), "A leak costs");
    assert_legible(game.hover_text("Undo"), "full refund");
    assert_legible(game.keys("1").click([5.0, 5.0]), "Turrets stand on terraces");
    assert_legible(game.keys("Escape Space Space"), "Resume");
    assert_legible(game.keys("Escape"), "Save as a plan");
    assert_legible(&mut home.play("01-first-light"), "Click the turret");
    assert_legible(home.play("18-the-lens-grinder").keys("l"), "Lenses");

    for (lives, verdict) in [(1, "Overrun"), (9, "The line held")] {
        let waves = r#"waves: [(groups: [(troop: "runner")])]"#;
        home.write("assets/levels/yard.ron", format!("(size: (300, 99), lives: {lives}, {waves})"));
        assert_legible(home.play("yard").keys("r r").play_wave(), verdict);
    }
}

#[test]
fn the_workshop_and_a_report_of_mistakes_are_legible() {
    let home = Home::new();
    let mut game = home.play("sight-lab");
    assert_legible(game.keys("."), "behind the wall");
    assert_legible(game.keys("."), "cross > 0");
    let mut game = home.edit("01-first-light");
    assert_legible(game.keys("Ctrl+b"), "other seeds");
    assert_legible(game.keys("Tab"), "Scenery");
    assert_legible(game.keys("Tab"), "New kind");
    assert_legible(game.keys("Ctrl+n"), "Create");
    home.write("assets/levels/yard.ron", "(wals: [])");
    assert_legible(&mut home.play("yard"), "did you mean");
}
