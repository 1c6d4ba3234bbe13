//! Tests the menus, and that progress is kept between launches.

use super::*;

#[test]
#[ignore = "needs Xvfb"]
fn a_new_player_who_wins_level_01_and_quits_returns_to_its_medals_with_level_02_unlocked() {
    let desktop = Desktop::new();
    let mut game = desktop.open(&[]);
    assert_eq!(game.wait_for_text("Click the turret")["summary"]["level"], "First Light");
    game.click([520.0, 62.0]);
    game.win_first_light();
    // Quit is the last item, so it is one step back from the first.
    game.press_keys("Escape shift+Tab");
    game.xdotool(&["key", "Return"]);
    assert!(game.process.0.wait().unwrap().success());

    let game = desktop.open(&[]);
    assert_eq!(game.status()["screen"], "Title");
    game.press_keys("Down Return");
    let levels = game.wait_for_text("3 of 60 medals");
    assert_eq!(texts(&levels).filter(|text| text["text"] == "Locked").count(), 18);
    assert_eq!(game.click_button("Blind Spot")["screen"], "Levels");
    let opened = game.click_button("Wide or Narrow");
    assert_eq!(
        (&opened["screen"], &opened["summary"]["level"]),
        (&"Play".into(), &"Wide or Narrow".into())
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn continue_resumes_at_the_start_of_the_wave_after_a_kill_and_reports_an_edited_level() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "03-blind-spot"]);
    game.press_keys("1");
    game.click([400.0, 290.0]);
    game.press_keys("1");
    game.click([640.0, 260.0]);
    game.click_button("16×");
    let checkpoint = game.play_wave();
    game.click_button("1×");
    // Restarting asks for confirmation, so one accidental key press loses nothing.
    let asked = game.press_keys("r");
    assert!(shows(&asked, "R confirms") && asked["wave"] == 2);
    // Visiting the workshop keeps the battle. Orders given during a wave are not saved.
    assert_eq!(game.press_keys("e e")["summary"]["checksum"], checkpoint["summary"]["checksum"]);
    let asked = game.press_keys("space Left e");
    assert!(shows(&asked, "E confirms") && asked["phase"] == "Running");
    drop(game);

    let game = desktop.open(&[]);
    game.wait_for_text("wave 2");
    assert_eq!(
        game.click_button("Continue")["summary"]["checksum"],
        checkpoint["summary"]["checksum"]
    );
    drop(game);

    let level = "levels/campaign/03-blind-spot.ron";
    desktop.home.write(
        &format!("data/assets/{level}"),
        read_shipped(&format!("assets/{level}")).replace("at: (150, 120)", "at: (400, 290)"),
    );
    let game = desktop.open(&[]);
    let resumed = game.click_button("Continue");
    assert!(
        shows(&resumed, "has been edited") && resumed["wave"] == 2 && resumed["credits"] == 170
    );
    assert_eq!(game.press_keys("r r")["wave"], 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn new_level_files_are_listed_automatically_and_settings_are_saved() {
    let desktop = Desktop::new();
    desktop.home.write("data/save.ron", "(format: 1, medals: {");
    let game = desktop.open(&[]);
    game.wait_for_text("Your save is damaged");
    game.click_button("Settings");
    game.press_keys("Return Return Escape");
    game.wait_until("the save", |_| desktop.home.read("data/save.ron").contains("volume: 70"));
    game.resize(1000, 1400);
    game.click_button("Levels");
    desktop.home.write(
        "data/assets/levels/good.ron",
        r#"(name: "My <b>own</b>", size: (99, 99), waves: [])"#,
    );
    desktop.home.write("data/assets/levels/bad.ron", "(size: 4)");
    // They are listed below the bottom of the window.
    game.wait_until("the list", |status| {
        ["bad.ron", "good.ron"].iter().all(|name| texts(status).any(|text| text["text"] == *name))
    });
    game.click_button("Yours");
    game.wait_until("both levels", |status| {
        shows(status, "My <b>own</b>") && shows(status, "bad.ron:1:8") && shows(status, "Boulders")
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_menu_draws_about_one_frame_a_second() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "classic"]);
    game.press_keys("space Escape");
    sleep(Duration::from_secs(1));
    let (start_time, before) = (Instant::now(), game.status());
    let after = game.wait_for_frames();
    // A slow machine can only make this longer.
    assert!(start_time.elapsed() > Duration::from_millis(1500));
    assert_eq!(after["summary"]["ticks"], before["summary"]["ticks"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn ctrl_c_exits_quietly_and_the_unsaved_edits_are_offered() {
    let desktop = Desktop::new();
    // A shell's background job ignores SIGINT, and the game would inherit that from the test
    // runner, so restore the default handler.
    let launcher = ["env", "--default-signal=INT"];
    let mut command = desktop.home.command_through(&launcher, &["edit", "classic"]);
    desktop.set_display(&mut command);
    let mut game = desktop.launch(&mut command);
    game.drag([280.0, 180.0], [330.0, 100.0]);
    let interrupt = format!("kill -INT {}", game.process.0.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let start_time = Instant::now();
    while game.process.0.try_wait().unwrap().is_none() {
        assert!(start_time.elapsed() < TIMEOUT, "the game did not exit");
        sleep(Duration::from_millis(10));
    }
    assert!(game.process.0.wait().unwrap().success() && game.log().is_empty(), "{}", game.log());
    assert_eq!(desktop.open(&[]).click_button("Open them")["walls"][0][1][0], 330.0);
}
