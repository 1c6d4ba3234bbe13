//! Saving a file while its level is open.

use super::*;

const CLASSIC: &str = "assets/levels/classic.ron";

#[test]
fn moving_the_wall_in_the_file_moves_it_on_the_field_and_a_mistake_leaves_it_there() {
    let home = Home::new();
    let mut game = home.play("classic");
    let moved = read_repo_file(CLASSIC).replace("(200, 140)", "(120, 140)");
    assert_eq!(game.click([250.0, 0.0]).phase(), Phase::Running);
    home.write(CLASSIC, &moved);
    game.wait_for_text("Reloaded");
    assert_eq!(
        (game.level().map.lines(Material::Wall)[0][0], game.phase()),
        (vec2(120.0, 140.0), Phase::Waiting)
    );

    home.write(CLASSIC, moved.replace("walls:", "wals:"));
    game.wait_for_text("did you mean `walls`?");
    assert_eq!(game.click([250.0, 0.0]).phase(), Phase::Running);
    assert_eq!(game.level().map.lines(Material::Wall)[0][0], vec2(120.0, 140.0));
}

#[test]
fn saving_units_keeps_what_was_built() {
    let home = Home::new();
    let mut game = home.play("03-blind-spot");
    game.keys("1").click([400.0, 290.0]);
    home.write(
        "assets/units.ron",
        read_repo_file("assets/units.ron").replace("(to: 240,", "(to: 277,"),
    );
    assert_eq!(game.keys("k").wait_for_text("Laser to 277").progress().turrets.len(), 2);
}
