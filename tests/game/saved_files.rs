//! Files load the same in the encodings, line endings and spellings that people's editors save.

use super::*;

/// Returns `text` saved in several ways that must all mean the same.
fn variants(text: &str) -> Vec<Vec<u8>> {
    let with_bom = format!("\u{feff}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| with_bom.encode_utf16().flat_map(bytes).collect();
    let decimals = [
        "format: 1",
        "wave: 1",
        "turret: 0",
        "seed: 0",
        "count: 11",
        "lives: 10",
        "damage: 2",
        "health: 60",
    ]
    .into_iter()
    .fold(text.to_owned(), |text, whole| {
        text.replace(&format!("{whole},"), &format!("{whole}.0,"))
    });
    let in_hex = (0..200).fold(text.to_owned(), |text, whole| {
        text.replace(&format!(" {whole},"), &format!(" {whole:#x},"))
    });
    let retyped = [
        with_bom.clone(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace("    ", "\t"),
        text.replace(' ', "\u{a0}"),
        decimals,
        in_hex,
        format!("{text}// the end"),
    ];
    retyped
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn levels_units_and_plans_mean_the_same_however_they_are_saved() {
    let home = Home::new();
    let texts =
        ["levels/campaign/02-wide-or-narrow.ron", "units.ron", "solutions/02-wide-or-narrow.ron"]
            .map(|name| read_shipped(&format!("assets/{name}")));
    let play = |files: [&[u8]; 3]| {
        ["assets/levels/Gué étroit.RON", "assets/units.ron", "my plan.ron"]
            .into_iter()
            .zip(files)
            .for_each(|(name, bytes)| home.write(name, bytes));
        home.json(&["simulate", "Gué étroit", "--plan", "my plan.ron", "--seconds", "40"])
    };
    let expected = play(texts.each_ref().map(|text| text.as_bytes()));
    assert!(expected["killed"].as_u64() > Some(5));
    let [levels, units, plans] = texts.map(|text| variants(&text));
    for (index, level) in levels.iter().enumerate() {
        assert_eq!(play([level, &units[index], &plans[index]]), expected, "variant {index}");
    }
}

#[test]
fn a_file_in_an_unsupported_encoding_is_refused_with_its_place() {
    let home = Home::new();
    home.write("latin.ron", b"(\n    name: \"Gu\xe9\", size: (9, 9), waves: [])");
    home.run(&["check", "latin.ron"]).fails(1, "another encoding\n --> latin.ron:2:14");
    home.write(
        "wide.ron",
        "(size: (9, 9), waves: [])".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    home.run(&["check", "wide.ron"]).fails(1, "--> wide.ron:1:2");
}

#[test]
fn backup_and_swap_files_are_not_levels() {
    let home = Home::new();
    for name in [
        "a.ron~",
        ".a.ron.swp",
        "#a.ron#",
        ".#a.ron",
        "._a.ron",
        "a.ron.bak",
        "~$a.ron",
        "folder.ron/inside",
    ] {
        home.write(&format!("assets/levels/{name}"), "junk");
    }
    assert_eq!(home.run(&["check"]).status, 0);
}

#[test]
fn names_are_shown_as_plain_text() {
    let home = Home::new();
    home.write("sly.ron", r#"(name: "a\u{1b}[2J\nb {0} %s", size: (9, 9), waves: [])"#);
    assert!(home.run(&["simulate", "sly.ron"]).out.starts_with("a [2J b {0} %s: won"));
    home.write("sly.ron", "(size: (9, 9), shop: [\"\u{1b}[31m\u{7}\"], waves: [])");
    let run = home.run(&["check", "sly.ron"]);
    assert!(run.status == 1 && !run.err.contains(['\u{1b}', '\u{7}']));
}
