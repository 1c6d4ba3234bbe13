//! A pack's kinds in the workshop: giving one to the pack, and taking a level out of it.

use super::*;

const UNITS: &str = "assets/levels/rivers/units.ron";
const FORD: &str = "assets/levels/rivers/01-ford.ron";
const PACK_OGRE: &str = r#"(format: 2, troop_kinds: {
    "ogre": (like: "mite", speed: 400, health: 77),
})"#;
const LEVEL: &str = r#"(format: 2, name: "Ford", size: (600, 400), troop_kinds: {"ogre": (health: 5000)},
    waves: [(groups: [(troop: "ogre")])])"#;

/// Opens in the workshop a level that overrides the ogre of its pack, "rivers".
fn edit_rivers_pack() -> (Home, Game) {
    let home = Home::new();
    home.write(UNITS, PACK_OGRE);
    home.write(FORD, LEVEL);
    let game = home.edit("01-ford");
    (home, game)
}

fn give_ogre_to_pack(game: &mut Game) {
    use crate::game::workshop::{KindName, SelectKind};
    let ogre = SelectKind(KindName::Troop("ogre".into()));
    game.press("Kinds").app.world_mut().trigger(ogre);
    game.run_frames(2).press("Give to pack");
}

/// Returns the health and speed of the level's first troop.
fn ogre_stats(game: &Game) -> (u32, f32) {
    let kind = game.level().troop_kind(&game.level().waves[0].groups[0]);
    (kind.health, kind.speed)
}

#[test]
fn undoing_give_to_pack_restores_both_files_and_redo_gives_it_again() {
    for is_saved_between in [false, true] {
        let (home, mut game) = edit_rivers_pack();
        give_ogre_to_pack(&mut game);
        let given = home.read(UNITS);
        assert_eq!(given, PACK_OGRE.replace("77", "5000"));
        if is_saved_between {
            game.keys("Ctrl+s");
        }
        game.keys("Ctrl+z").run_frames(8);
        assert_eq!([home.read(UNITS), home.read(FORD)], [PACK_OGRE, LEVEL]);
        assert_eq!((ogre_stats(game.keys("Ctrl+y")), home.read(UNITS)), ((5000, 400.0), given));
    }
}

#[test]
fn undoing_give_to_pack_loses_no_change_that_was_made_to_the_pack_since() {
    let (home, mut game) = edit_rivers_pack();
    give_ogre_to_pack(&mut game);
    home.write(UNITS, format!("// Mine.\n{}", home.read(UNITS)));
    game.keys("Ctrl+z");
    assert_eq!(home.read(UNITS), format!("// Mine.\n{PACK_OGRE}"));

    game.keys("Ctrl+y");
    let clashing = home.read(UNITS).replace("5000", "6000");
    home.write(UNITS, &clashing);
    assert!(game.keys("Ctrl+z").shows("units.ron.old"));
    assert_eq!(home.read(&format!("{UNITS}.old")), clashing);
}

#[test]
fn a_level_that_leaves_its_pack_takes_the_packs_kinds_along() {
    for (choice, verb) in [("Rename, or move to a pack", "Move"), ("Save as", "Save a copy")] {
        let (home, mut game) = edit_rivers_pack();
        game.press("File").press(choice).press("No pack").press(verb);
        drop(game);
        assert_eq!(ogre_stats(&home.play("ford")), (5000, 400.0));
    }
    let ((author, _), friend) = (edit_rivers_pack(), Home::new());
    friend.play("classic").drop_file(author.path(FORD)).wait_for_text("Added Ford");
    assert_eq!(ogre_stats(&friend.play("01-ford")), (5000, 400.0));
}

#[test]
fn the_levels_screen_names_each_unusable_file_and_its_fix() {
    let home = Home::new();
    home.write("data/save.ron", "(format: 2)");
    for file in ["x.ron.txt", "gift.zip", "rivers/rivers/ford.ron"] {
        home.write(&format!("assets/levels/{file}"), LEVEL);
    }
    let mut game = home.start();
    game.press("Levels");
    for line in [
        "levels/gift.zip is an archive: unpack",
        "rename it to x.ron",
        "rivers/rivers is one folder too deep",
    ] {
        assert!(game.shows(line), "{:?}", game.texts());
    }
    game.drop_file(home.path("assets/levels/rivers")).wait_for_text("Nothing was added");
}
