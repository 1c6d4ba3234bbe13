//! Tests that the examples in the manual work, and that it documents every field of a level.

use sightline::{Battle, Level, Plan};

use super::*;

/// The pages of the manual whose RON examples are levels, or parts of levels.
const PAGES: [&str; 5] =
    ["docs/charms.md", "docs/effects.md", "docs/levels.md", "docs/kinds.md", "docs/nights.md"];

/// Returns the contents of each RON code block in `page`.
fn examples(page: &str) -> Vec<String> {
    read_shipped(page)
        .split("```ron\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

/// An example that is not a whole file is a list of fields, which the test wraps in a minimal
/// level.
#[test]
fn every_example_of_a_level_loads_and_plays() {
    let examples = PAGES.map(examples).concat();
    assert!(examples.len() >= 7);
    for example in examples {
        let waves = if example.contains("waves:") || example.contains("night:") {
            ""
        } else {
            r#"waves: [(groups: [(troop: "runner")])],"#
        };
        let text = if example.starts_with('(') {
            example
        } else {
            format!("(size: (1040, 600), {waves}\n{example})")
        };
        let level = Level::parse(&text).unwrap_or_else(|error| panic!("{error}"));
        let summary = Battle::new(level).run(120.0).summary();
        assert!(summary.killed + summary.leaked > 0, "no troop got anywhere in\n{text}");
    }
}

#[test]
fn the_architecture_page_names_only_files_and_items_that_exist() {
    fn read_sources(folder: &Path, all: &mut String) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                read_sources(&path, all);
            } else {
                *all += &path.to_string_lossy().replace('\\', "/");
                *all += &String::from_utf8_lossy(&fs::read(path).unwrap());
            }
        }
    }
    let mut sources = String::new();
    for folder in ["src", "tests", ".ci"] {
        read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut sources);
    }
    // The walk-throughs name things that the reader is about to add.
    let page = read_shipped("docs/architecture.md");
    let sections = page.split("\n## ").filter(|section| !section.starts_with("Adding a"));
    let quoted = sections.flat_map(|section| section.split('`').skip(1).step_by(2));
    let names =
        Vec::from_iter(quoted.filter(|text| !text.contains(' ')).flat_map(|text| text.split("::")));
    assert!(names.len() > 100);
    let missing = Vec::from_iter(names.iter().filter(|name| !sources.contains(**name)));
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn the_example_plan_is_valid_for_its_level() {
    let home = Home::new();
    let [example] = &examples("docs/commands.md")[..] else {
        panic!("there should be one example")
    };
    assert!(Plan::parse(example).is_ok());
    home.write("plan.ron", example);
    assert!(
        home.json(&["simulate", "07-the-ford", "--plan", "plan.ron"])["spent"].as_u64() > Some(0)
    );
}

/// The part of the manual that documents the fields of one struct in a level file. The first value
/// of each variant is the name of the page.
enum ManualSection {
    /// The table whose first column has the given heading. Each field must appear in that column.
    Table(&'static str, &'static str),
    /// One row of a table, identified by the heading of the first column and the field that the row
    /// describes.
    Row(&'static str, &'static str, &'static str),
    /// The paragraph that begins with the given words.
    Paragraph(&'static str, &'static str),
}

impl ManualSection {
    /// Returns the text in which the fields' names must appear.
    fn text(&self) -> String {
        let block = |page, start: &str| {
            let page = read_shipped(&format!("docs/{page}.md"));
            let mut blocks = page.split("\n\n").filter(|block| block.starts_with(start));
            blocks.next().unwrap_or_else(|| panic!("nothing begins with {start}")).to_owned()
        };
        let first_cell = |row: &str| row.split('|').nth(1).unwrap().to_owned();
        match *self {
            Self::Table(page, heading) => {
                block(page, &format!("| {heading} |")).lines().map(first_cell).collect()
            }
            Self::Row(page, heading, field) => {
                let table = block(page, &format!("| {heading} |"));
                table
                    .lines()
                    .filter(|row| first_cell(row).contains(&format!("`{field}`")))
                    .collect()
            }
            Self::Paragraph(page, start) => block(page, start),
        }
    }
}

/// When the parser meets an unknown field, its error lists the valid ones. The test puts an unknown
/// field at each `§`, and checks that the matching section of the manual mentions every field
/// listed.
#[test]
fn every_level_field_is_documented() {
    use ManualSection::*;
    let level = |field| Row("levels", "level field", field);
    let night = |field| Row("nights", "field", field);
    let turret = |field| Row("kinds", "turret field", field);
    let troop = |field| Row("kinds", "troop field", field);
    let lens = |field| Row("kinds", "lens field", field);
    let places = [
        ("§", Table("levels", "level field")),
        ("palette: (§)", level("palette")),
        ("rocks: [(§)]", level("rocks")),
        ("rock_fields: [(§)]", level("rock_fields")),
        ("rivers: [(§)]", level("rivers")),
        ("terraces: [(§)]", level("terraces")),
        ("timed_walls: [(§)]", level("timed_walls")),
        (r#"lens_kinds: {"a": (effects: [(§)])}"#, Table("effects", "effect field")),
        ("lessons: [(§)]", level("lessons")),
        ("turrets: [(§)]", level("turrets")),
        ("waves: [(§)]", level("waves")),
        ("waves: [(groups: [(§)])]", Table("levels", "group field")),
        ("pack_kinds: [(§)]", Paragraph("kinds", "units.ron holds")),
        ("barricade: (§)", Paragraph("kinds", "`barricade` and `mirror`")),
        ("flare: (§)", Paragraph("kinds", "`barricade` and `mirror`")),
        ("night: (§)", Table("nights", "field")),
        ("night: (entrances: [(§)])", night("entrances")),
        ("night: (waves: [(§)])", Table("nights", "in a wave")),
        ("night: (ranks: [(§)])", Table("nights", "in a rank")),
        ("night: (market: (§))", Table("nights", "in the market")),
        ("night: (layouts: [(§)])", night("layouts")),
        (r#"night: (keepers: {"a": (§)})"#, Table("nights", "in a keeper")),
        (r#"charm_kinds: {"a": (§)}"#, Table("charms", "charm field")),
        (r#"charm_kinds: {"a": (gives: (§))}"#, Row("charms", "charm field", "gives")),
        ("night: (bargains: [(§)])", night("bargains")),
        (r#"night: (groups: {"a": (§)})"#, Table("nights", "in a group")),
        (r#"night: (groups: {"a": (escort: (§))})"#, Row("nights", "in a group", "escort")),
        (r#"turret_kinds: {"a": (§)}"#, Table("kinds", "turret field")),
        (r#"turret_kinds: {"a": (bands: [(§)])}"#, turret("bands")),
        (r#"turret_kinds: {"a": (drones: (§))}"#, turret("drones")),
        (r#"turret_kinds: {"a": (upgrades: [(§)])}"#, turret("upgrades")),
        (r#"troop_kinds: {"a": (§)}"#, Table("kinds", "troop field")),
        (r#"troop_kinds: {"a": (eyes: (§))}"#, troop("eyes")),
        (r#"troop_kinds: {"a": (smoke: (§))}"#, troop("smoke")),
        (r#"troop_kinds: {"a": (splits: (§))}"#, troop("splits")),
        (r#"troop_kinds: {"a": (heals: (§))}"#, troop("heals")),
        (r#"troop_kinds: {"a": (summons: (§))}"#, troop("summons")),
        (r#"lens_kinds: {"a": (§)}"#, Table("kinds", "lens field")),
        (r#"lens_kinds: {"a": (fork: (§))}"#, lens("fork")),
        (r#"lens_kinds: {"a": (slow: (§))}"#, Paragraph("kinds", "A `slow` has")),
        (r#"lens_kinds: {"a": (bonuses: [(§)])}"#, lens("bonuses")),
    ];
    let mut missing = Vec::new();
    for (place, section) in places {
        let report = Level::parse(&format!("({})", place.replace('§', "zzzzzzzzz: 1")))
            .unwrap_err()
            .to_string();
        let fields = report.split_once("the choices are ").unwrap().1.split(", ");
        let text = section.text();
        missing.extend(
            fields.filter(|field| !text.contains(field)).map(|field| format!("{field} of {place}")),
        );
    }
    assert!(missing.is_empty(), "{missing:#?}");
}
