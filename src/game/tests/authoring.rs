//! Tests of making a level and sharing it with another player, using only the pointer and keys.

use super::*;

/// Creates a level called `name`, and checks that it opens in the workshop.
fn new_level(game: &mut Game, name: &str) {
    game.keys("Ctrl+n").type_text(name).keys("Enter").run_frames(3);
    assert_eq!((game.screen(), game.level().name()), (Screen::Workshop, name));
}

/// Draws two gates, two terraces, a winding river, and a wall on each side.
fn draw_fortress(game: &mut Game) {
    game.keys("y 2")
        .click([200.0, 400.0])
        .click([400.0, 400.0])
        .click([400.0, 300.0])
        .keys("Enter");
    game.keys("4")
        .click([0.0, 480.0])
        .click([260.0, 520.0])
        .click([520.0, 460.0])
        .click([520.0, 460.0]);
    game.keys("5").drag([380.0, 80.0], [460.0, 160.0]);
    game.keys("6").click([100.0, 600.0]).fill_field("Name", "west");
    game.click([520.0, 0.0]).fill_field("Name", "keep").keys("Escape Escape");
    let map = &game.level().map;
    assert_eq!(
        map.lines(Material::Wall)[1],
        [vec2(840.0, 400.0), vec2(640.0, 400.0), vec2(640.0, 300.0)]
    );
    assert!(map.rivers.contains(vec2(780.0, 520.0)) && map.terraces.contains(vec2(620.0, 100.0)));
}

#[test]
fn a_pack_is_drawn_balanced_and_played_in_order_from_another_folder() {
    let (author, friend) = (Home::new(), Home::new());
    author.write("data/save.ron", "(format: 2)");
    let mut game = author.start();
    game.press("Levels")
        .press("New level")
        .type_text("Fort")
        .keys("Tab")
        .type_text("Iron Coast")
        .press("Create");
    draw_fortress(game.wait_for_text("Iron Coast/01-fort.ron"));

    assert!(game.keys("e").screen() == Screen::Workshop && game.shows("It has no waves yet"));
    game.press("Kinds")
        .fill_field("New kind", "Frost")
        .fill_field("Cost", "60")
        .press("Give to pack");
    assert!(author.read("assets/levels/Iron Coast/units.ron").contains("cost: 60"));
    game.wait_for_text("It belongs to the pack");

    game.press("Waves").press("Add a wave").fill_field("Count", "2").keys("Ctrl+d");
    game.press_in_side_panel("west")
        .press_in_side_panel("gate-2")
        .press("Stronger")
        .press("Balance")
        .wait_for_text("other seeds");
    let routes = game.level().waves.iter().map(|wave| &wave.groups[0]);
    let routes =
        Vec::from_iter(routes.map(|group| {
            (group.count, group.from.name.to_string(), group.gates[0].name.to_string())
        }));
    assert_eq!(routes, [(2, "west".into(), "keep".into()), (3, "gate-2".into(), "keep".into())]);
    let (_, par) = game.texts().into_iter().find(|(text, _)| text.starts_with("Set par")).unwrap();
    assert!(game.click_pixel(par).level().par.is_some_and(|par| (60..=400).contains(&par)));
    game.keys("Ctrl+s").press("Play its defence");
    assert!(game.progress().wave == 1 && !game.progress().turrets.is_empty());
    assert_eq!(
        (game.press("16×").play_wave().phase(), game.progress().lives_lost),
        (Phase::Won, 0)
    );

    game.keys("e")
        .press("Level")
        .fill_field("Lives", "20")
        .keys("Ctrl+Shift+s")
        .type_text("Annex")
        .press("Save a copy");
    game.wait_for_text("Iron Coast/02-annex.ron");
    assert!(author.read("assets/levels/Iron Coast/01-fort.ron").contains("lives: 10"));
    new_level(&mut game, "Last");
    game.press("Waves")
        .press("Add a wave")
        .press("File")
        .press("Move up")
        .wait_for_text("02-last.ron");
    drop(game);

    friend.write("data/save.ron", "(format: 2)");
    let mut game = friend.start();
    game.drop_file(author.path("assets/levels/Iron Coast")).wait_for_text("Added Iron Coast");
    game.wait_for_text("0 of 9 medals").wait_for_text("Fort").run_frames(3).press("Fort");
    for (name, next_button) in [("Fort", "Next level"), ("Last", "Next level"), ("Annex", "Levels")]
    {
        assert_eq!(game.level().name(), name);
        assert!(game.level().shop.iter().any(|kind| (&*kind.title, kind.cost) == ("Frost", 60)));
        game.press("16×");
        while game.play_wave().phase() != Phase::Won {}
        game.press(next_button);
    }
    game.wait_for_text("3 of 9 medals");
}

#[test]
fn a_dropped_file_is_validated_and_never_overwrites_another() {
    let home = Home::new();
    let level = "(name: \"Gift\", size: (400, 300), waves: [])";
    home.write("in/classic.ron", level);
    home.write("in/bad/1.ron", level);
    home.write("in/bad/2.ron", level.replace("waves", "wavs"));
    home.write("in/photo.jpg", "");
    let mut game = home.play("classic");
    game.drop_file(home.path("in/classic.ron")).wait_for_text("Added Gift");
    game.drop_file(home.path("in/classic.ron")).wait_for_text("You already have Gift");
    game.drop_file(home.path("in/bad")).wait_for_text("Nothing was added. 2.ron:1:");
    game.drop_file(home.path("in/photo.jpg")).wait_for_text("neither a level");
    let added = Vec::from_iter(
        home.path("assets/levels").read_dir().unwrap().map(|entry| entry.unwrap().file_name()),
    );
    assert_eq!(added, ["classic-2.ron"]);
    assert_eq!(
        (game.screen(), home.read("assets/levels/classic-2.ron").as_str()),
        (Screen::Play, level)
    );
}

#[test]
fn a_level_moves_to_a_pack_with_its_edits_and_its_medals() {
    let home = Home::new();
    home.write("assets/levels/old.ron", "(size: (400, 300), lives: 1, waves: [()]) // mine");
    home.write("data/save.ron", r#"(format: 2, medals: {"levels/old.ron": 2})"#);
    let mut game = home.edit("old");
    game.keys("3").click([100.0, 100.0]).press("File").press("Rename, or move to a pack");
    game.type_text("New").keys("Tab").type_text("Hills").press("Move").wait_for_text("Saved");
    let moved = home.read("assets/levels/Hills/01-new.ron");
    assert!(
        moved.contains("// mine")
            && moved.contains("radius")
            && !home.path("assets/levels/old.ron").exists()
    );
    game.keys("Escape").press("Levels").wait_for_text("2 of 3 medals");
}

#[test]
fn cancelling_each_tool_leaves_the_new_object_selected() {
    let home = Home::new();
    home.write("assets/levels/yard.ron", "(size: (1000, 600), waves: [])");
    let mut game = home.edit("yard");
    for (key, x) in
        ["2", "3", "4", "5", "6", "7"].into_iter().zip((1..).map(|nth| 130.0 * nth as f32))
    {
        assert!(
            game.keys(key)
                .drag([x, 200.0], [x + 60.0, 260.0])
                .keys("Escape")
                .run_frames(2)
                .shows("Duplicate")
        );
    }
    assert!(game.keys("Ctrl+a").shows("6 things"));
}
