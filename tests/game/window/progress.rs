//! Menus, and coming back another day.

use super::*;

#[test]
#[ignore = "needs Xvfb"]
fn a_new_player_wins_01_quits_and_comes_back_to_a_medal_and_02() {
    let desk = Desk::new();
    let mut game = desk.open(&[]);
    assert_eq!(game.wait_for_text("Click the turret")["summary"]["level"], "First Light");
    game.click([520.0, 62.0]);
    game.win_first_light();
    // Quit is the last item, so it is one step back from the first.
    game.keys("Escape shift+Tab");
    game.xdotool(&["key", "Return"]);
    assert!(game.process.0.wait().unwrap().success());

    let game = desk.open(&[]);
    assert_eq!(game.status()["screen"], "Title");
    game.keys("Down Return");
    let levels = game.wait_for_text("3 of 60 medals");
    assert_eq!(texts(&levels).filter(|text| text["text"] == "Locked").count(), 18);
    assert_eq!(game.press("Blind Spot")["screen"], "Levels");
    let opened = game.press("Wide or Narrow");
    assert_eq!(
        (&opened["screen"], &opened["summary"]["level"]),
        (&"Play".into(), &"Wide or Narrow".into())
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn continue_resumes_at_the_waves_start_after_a_kill_and_explains_an_edit() {
    let desk = Desk::new();
    let game = desk.open(&["play", "03-blind-spot"]);
    game.keys("1");
    game.click([400.0, 290.0]);
    game.keys("1");
    game.click([640.0, 260.0]);
    game.press("16×");
    let checkpoint = game.play_wave();
    game.press("1×");
    // One slip of the finger does not restart it.
    let asked = game.keys("r");
    assert!(shows(&asked, "R confirms") && asked["wave"] == 2);
    // A visit to the workshop keeps the battle, and what is done during a wave is not saved.
    assert_eq!(game.keys("e e")["summary"]["checksum"], checkpoint["summary"]["checksum"]);
    let asked = game.keys("space Left e");
    assert!(shows(&asked, "E confirms") && asked["phase"] == "Running");
    drop(game);

    let game = desk.open(&[]);
    game.wait_for_text("wave 2");
    assert_eq!(game.press("Continue")["summary"]["checksum"], checkpoint["summary"]["checksum"]);
    drop(game);

    let level = "levels/campaign/03-blind-spot.ron";
    desk.home.write(
        &format!("data/assets/{level}"),
        read_shipped(&format!("assets/{level}")).replace("at: (150, 120)", "at: (400, 290)"),
    );
    let game = desk.open(&[]);
    let resumed = game.press("Continue");
    assert!(
        shows(&resumed, "has been edited") && resumed["wave"] == 2 && resumed["credits"] == 170
    );
    assert_eq!(game.keys("r r")["wave"], 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_players_levels_appear_by_themselves_and_settings_are_kept() {
    let desk = Desk::new();
    desk.home.write("data/save.ron", "(format: 1, medals: {");
    let game = desk.open(&[]);
    game.wait_for_text("Your save is damaged");
    game.press("Settings");
    game.keys("Return Return Escape");
    game.wait("the save", |_| desk.home.read("data/save.ron").contains("volume: 70"));
    game.resize(1000, 1400);
    game.press("Levels");
    desk.home.write(
        "data/assets/levels/good.ron",
        r#"(name: "My <b>own</b>", size: (99, 99), waves: [])"#,
    );
    desk.home.write("data/assets/levels/bad.ron", "(size: 4)");
    game.wait("both levels", |status| {
        shows(status, "My <b>own</b>") && shows(status, "bad.ron:1:8") && shows(status, "Boulders")
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_menu_draws_about_one_frame_a_second() {
    let desk = Desk::new();
    let game = desk.open(&["play", "classic"]);
    game.keys("space Escape");
    sleep(Duration::from_secs(1));
    let (began, before) = (Instant::now(), game.status());
    let after = game.settle();
    // A slow machine can only make this longer.
    assert!(began.elapsed() > Duration::from_millis(1500));
    assert_eq!(after["summary"]["ticks"], before["summary"]["ticks"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn ctrl_c_exits_quietly_and_the_unsaved_edits_are_offered() {
    let desk = Desk::new();
    // A shell's background job ignores the signal, and so would a game that these tests launch.
    let launcher = ["env", "--default-signal=INT"];
    let mut command = desk.home.command_through(&launcher, &["edit", "classic"]);
    desk.give_display(&mut command);
    let mut game = desk.launch(&mut command);
    game.drag([280.0, 180.0], [330.0, 100.0]);
    let interrupt = format!("kill -INT {}", game.process.0.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let began = Instant::now();
    while game.process.0.try_wait().unwrap().is_none() {
        assert!(began.elapsed() < PATIENCE, "it runs on");
        sleep(Duration::from_millis(10));
    }
    assert!(game.process.0.wait().unwrap().success() && game.log().is_empty(), "{}", game.log());
    assert_eq!(desk.open(&[]).press("Open them")["walls"][0][1][0], 330.0);
}
