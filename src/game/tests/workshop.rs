//! To the workshop and back.

use bevy::text::EditableText;

use super::*;
use crate::game::workshop::WorkshopState;

const CLASSIC: &str = "assets/levels/classic.ron";

#[test]
fn a_visit_to_the_workshop_keeps_the_battle() {
    let mut game = Home::new().play("03-blind-spot");
    game.keys("1").click([400.0, 290.0]).press("16×").play_wave();
    let checkpoint = game.progress().clone();
    assert_eq!(game.keys("e").screen(), Screen::Workshop);
    assert!(game.shows("Wave 2/") && game.progress().turrets.len() == 1);
    assert_eq!(game.keys("e").screen(), Screen::Play);
    assert_eq!(*game.progress(), checkpoint);
}

#[test]
fn an_edit_is_tried_before_it_is_saved_and_leaving_asks() {
    let home = Home::new();
    let mut game = home.edit("classic");
    game.drag([280.0, 180.0], [331.0, 99.0]).keys("e");
    assert_eq!(
        (game.screen(), game.level().map.lines(Material::Wall)[0][1]),
        (Screen::Play, vec2(330.0, 100.0))
    );
    assert_eq!(game.keys("Escape").press("Levels").menu(), Menu::Unsaved);
    assert!(game.press("Stay").menu() == Menu::Pause && !home.path(CLASSIC).exists());
    assert_eq!(game.press("Levels").press("Save and leave").screen(), Screen::Levels);
    assert_eq!(home.read(CLASSIC), shipped(CLASSIC).replace("(280, 180)", "(330, 100)"));
    assert!(!game.app.world().contains_resource::<WorkshopState>());
}

fn name_field(game: &mut Game) -> (String, Vec2) {
    let mut fields = game.app.world_mut().query::<(&EditableText, &UiGlobalTransform)>();
    let (field, transform) = fields.single(game.app.world()).unwrap();
    (field.value().to_string(), transform.translation)
}

#[test]
fn a_text_field_takes_the_keys_and_keeps_its_caret_while_the_panels_change() {
    let home = Home::new();
    let mut game = home.edit("classic");
    let (_, field) = name_field(&mut game);
    game.click_pixel(field).keys("e x \" m Left Left");
    // The probe's lines come and go beside it.
    let pixel = game.pixel_of([245.0, 250.0]);
    game.send_move(pixel).wait_for_text("behind the wall").send_keys("3 Enter").run_frames(4);
    assert_eq!((game.screen(), game.level().name()), (Screen::Workshop, "ex3\"m"));
    assert!(!game.shows("Sound off") && !game.shows("Press at its centre"));

    game.click_pixel(field).keys("z Escape");
    assert_eq!((name_field(&mut game).0.as_str(), game.menu()), ("ex3\"m", Menu::None));
    game.click_pixel(field).keys("O k").press("Save");
    assert!(home.read(CLASSIC).contains("name: \"Ok\""), "{}", home.read(CLASSIC));
}

#[test]
fn a_level_with_no_waves_stays_in_the_night() {
    let mut game = Home::new().edit("sight-lab");
    assert_eq!(game.run_frames(10).resource::<crate::game::paint::Lighting>().dawn, 0.0);
}
