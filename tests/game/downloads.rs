//! Upgrading a download that kept the player's files beside the program.

use super::*;

const OWN_LEVEL: &str = r#"(name: "Mine", size: (99, 99), waves: [])"#;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Returns a home whose working folder is the second release's download, with the pack `rivers`
/// added.
fn download() -> Home {
    let home = Home::new();
    copy_folder(&shipped("tests/fixtures/release-2"), &home.path("assets"));
    ["save.ron", "results.txt"]
        .iter()
        .for_each(|name| fs::remove_file(home.path("assets").join(name)).unwrap());
    home.write("sightline", "the program");
    home
}

#[test]
fn the_players_files_outlive_the_download_and_its_unchanged_files_are_not_copied() {
    let home = download();
    let tweaked = home.read("assets/levels/classic.ron").replace("Classic", "Tweaked");
    home.write("assets/levels/classic.ron", &tweaked);
    home.write("assets/levels/mine.ron", OWN_LEVEL);

    let run = home.run(&["check"]);
    assert!(run.status == 0 && run.err.contains("have been copied to data/assets"), "{}", run.err);
    let on_disk = run.out.lines().filter_map(|line| line.strip_prefix("ok  data/assets/levels/"));
    assert_eq!(
        Vec::from_iter(on_disk),
        ["classic.ron", "mine.ron", "rivers/units.ron", "rivers/01-ford.ron", "rivers/02-mill.ron"]
    );
    assert!(
        run.out.contains("01-first-light.ron (built in)")
            && run.out.contains("units.ron (built in)")
    );
    assert!(!home.path("data/assets/solutions").exists());

    fs::remove_dir_all(home.path("assets")).unwrap();
    let name = |level| home.json(&["simulate", level, "--seconds", "0"])["level"].clone();
    assert_eq!(["mine", "classic", "02-mill"].map(name), ["Mine", "Tweaked", "Mill"]);
}

#[test]
fn a_file_is_copied_once_for_each_change_and_what_it_replaces_is_backed_up() {
    let (home, copy) = (download(), "data/assets/levels/mine.ron");
    home.write("assets/levels/mine.ron", OWN_LEVEL);
    home.run(&["check", "mine"]);
    home.write(copy, OWN_LEVEL.replace("Mine", "Edited"));
    assert_eq!(home.json(&["simulate", "mine"])["level"], "Edited");

    home.write("assets/levels/mine.ron", OWN_LEVEL.replace("Mine", "Later"));
    home.run(&["check", "mine"]).fails(0, "is kept as data/assets/levels/mine.ron.old");
    assert!(
        home.read(copy).contains("Later") && home.read(&format!("{copy}.old")).contains("Edited")
    );

    fs::remove_file(home.path(copy)).unwrap();
    home.run(&["simulate", "mine"]).fails(1, "no level or file");
}

#[test]
fn notes_and_folders_inside_a_pack_are_copied_too() {
    let home = download();
    let names = ["levels/rivers/notes.txt", "levels/rivers/drafts/weir.ron", "levels/gift.zip"];
    names.iter().for_each(|name| home.write(&format!("assets/{name}"), name));
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", home.path("assets/levels/rivers/up")).unwrap();
    home.run(&["check", "classic"]).fails(0, "have been copied");
    assert_eq!(names.map(|name| home.read(&format!("data/assets/{name}"))), names);
    assert!(!home.path("data/assets/levels/rivers/up").exists());
}

#[test]
fn a_checkout_or_a_chosen_folder_is_used_where_it_is() {
    let home = download();
    assert!(home.run(&["--assets", "assets", "check", "classic"]).out.starts_with("ok  assets/"));
    home.write("Cargo.toml", "");
    assert!(home.run(&["check", "classic"]).out.starts_with("ok  assets/"));
    assert!(!home.path("data").exists());
}
