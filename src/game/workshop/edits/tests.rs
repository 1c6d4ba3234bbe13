//! Tests of each edit on the text of a small level.

use std::sync::Arc;

use bevy::prelude::*;

use super::{waves::groups_place, *};
use crate::{
    game::workshop::things::{EditHandle, Thing, ThingCategory, ThingPart},
    level::{
        Level, Material,
        text::{Patch, Place, Source},
    },
};

/// A level with nothing on its field, and with comments that edits must preserve.
const EMPTY_LEVEL: &str = "// Mine.\n(\n    size: (600, 400), // big\n    waves: [],\n)\n";
const WALL: ThingCategory = ThingCategory::Line(Material::Wall);

fn editor_for(text: &str) -> Editor {
    let level = Level::parse(text).unwrap_or_else(|error| panic!("{error}"));
    let (text, file) = (level.source.clone(), Arc::new(level.source.parse(|_| None).unwrap()));
    Editor { text, file, level: Arc::new(level), grid_step: 10.0, angle_step: 5.0, symmetry: None }
}

impl Editor {
    /// Applies `edit` and returns an editor of the result. Panics if the edit fails or the level is
    /// invalid.
    #[track_caller]
    fn after_edit(&self, edit: impl FnOnce(&Self) -> Option<Source>) -> Self {
        Self { symmetry: self.symmetry, ..editor_for(&edit(self).unwrap().written) }
    }

    #[track_caller]
    fn after_adding(&self, category: ThingCategory, stroke: Stroke) -> Self {
        self.after_edit(|editor| Some(editor.add(category, stroke, "sentry")?.0))
    }

    #[track_caller]
    fn after_dragging(&self, thing: Thing, part: ThingPart, to: (f32, f32)) -> Self {
        self.after_edit(|editor| editor.drag(EditHandle { thing, part }, Vec2::ZERO, to.into()))
    }

    fn contains(&self, text: &str) -> bool {
        self.text.written.contains(text)
    }
}

const DRAG: Stroke = Stroke::Drag(vec2(101.0, 98.0), vec2(232.0, 239.0));

#[test]
fn everything_can_be_added_moved_and_deleted() {
    for category in ThingCategory::ALL {
        let added = editor_for(EMPTY_LEVEL).after_adding(category, DRAG);
        assert!(
            added.contains(EMPTY_LEVEL.trim_end_matches(")\n")) && added.contains("(100, 100)"),
            "{category:?}"
        );
        assert_eq!(Vec::from_iter(Thing::all(&added.file)), [category.thing_at(0)]);
        let moved = added.after_dragging(category.thing_at(0), ThingPart::Whole, (31.0, 18.0));
        assert!(moved.contains("(130, 120)") && !moved.contains("(100, 100)"), "{category:?}");
        let deleted = moved.after_edit(|editor| editor.delete(&[category.thing_at(0)]));
        assert!(deleted.contains("// big") && !deleted.contains("130"), "{category:?}");
    }
}

#[test]
fn each_added_item_is_written_on_its_own_line() {
    let clicks = Stroke::Clicks(&[vec2(0.0, 0.0), vec2(50.0, 0.0), vec2(50.0, 50.0)]);
    let drawn = editor_for(EMPTY_LEVEL)
        .after_adding(WALL, clicks)
        .after_adding(WALL, DRAG)
        .after_edit(|editor| editor.add_wave());
    let expected = r#"// Mine.
(
    size: (600, 400), // big
    waves: [
        (pay: 100, groups: [
            (troop: "marcher", count: 5, from: "top", to: "bottom", every: 2),
        ]),
    ],
    walls: [
        [(0, 0), (50, 0), (50, 50)],
        [(100, 100), (230, 240)],
    ],
)
"#;
    assert_eq!(&*drawn.text.written, expected);
}

#[test]
fn adding_then_deleting_a_wall_point_restores_the_text() {
    let text = "(size: (600, 400), waves: [], walls: [[(10.0, 10), (90, 10)]])";
    let bent =
        editor_for(text).after_dragging(WALL.thing_at(0), ThingPart::InsertPoint(1), (50.0, 40.0));
    assert_eq!(bent.level.map.lines(Material::Wall)[0][1], vec2(50.0, 40.0));
    assert_eq!(
        &*bent.after_edit(|editor| editor.delete_point(WALL.thing_at(0), 1)).text.written,
        text
    );
}

#[test]
fn plus_handles_of_a_narrow_area_lie_outside_it_for_any_winding() {
    for area in [
        "(0, 100), (600, 110)",
        "(0, 100), (600, 100), (600, 110), (0, 110)",
        "(0, 110), (600, 110), (600, 100), (0, 100)",
    ] {
        let strip =
            editor_for(&format!("(size: (600, 400), waves: [], rivers: [(area: [{area}])])"));
        let handles =
            ThingCategory::River.thing_at(0).extra_handles(&strip.file, &strip.level, 1.0);
        assert_eq!(handles.len(), 2, "{area}");
        for (handle, at) in handles {
            let outside = at + (at - vec2(300.0, 105.0)) * 2.0;
            let bulging = strip.after_dragging(handle.thing, handle.part, outside.into());
            assert!(bulging.level.map.rivers.contains(at) && !strip.level.map.rivers.contains(at));
        }
    }
}

#[test]
fn one_drag_bends_a_river_and_another_widens_it() {
    let (river, ends) =
        (ThingCategory::River.thing_at(0), Stroke::Drag(vec2(0.0, 200.0), vec2(600.0, 200.0)));
    let wide = editor_for(EMPTY_LEVEL).after_adding(ThingCategory::River, ends).after_dragging(
        river,
        ThingPart::Width,
        (300.0, 240.0),
    );
    let bent = wide.after_dragging(river, ThingPart::InsertPoint(1), (300.0, 320.0));
    assert!(bent.contains("(line: [(0, 200), (300, 320), (600, 200)], width: 80)"));
    let pace = |y| bent.level.map.speed_multiplier_at(vec2(300.0, y));
    assert_eq!([200.0, 279.0, 281.0, 359.0, 361.0].map(pace), [1.0, 1.0, 0.3, 0.3, 1.0]);
}

#[test]
fn turret_handles_change_its_aim_and_override_its_kind() {
    let mut edited =
        editor_for(r#"(size: (600, 400), waves: [], turrets: [(kind: "sentry", at: (100, 100))])"#);
    for (part, to) in [
        (ThingPart::Facing, (300.0, 100.0)),
        (ThingPart::Sweep, (200.0, 0.0)),
        (ThingPart::Cone, (100.0, 300.0)),
        (ThingPart::Band(2), (500.0, 100.0)),
        (ThingPart::Band(0), (590.0, 100.0)),
    ] {
        edited = edited.after_dragging(ThingCategory::Turret.thing_at(0), part, to);
    }
    let level = &edited.level;
    let [new, old] = [level, &editor_for(EMPTY_LEVEL).level]
        .map(|level| level.units.turrets["sentry"].loadout.clone());
    assert_eq!((level.turrets[0].facing, level.turrets[0].sweep, new.cone), (0.0, 90.0, 180.0));
    assert_eq!(
        new.bands.iter().map(|band| band.outer_radius).collect::<Vec<_>>(),
        [239.0, 240.0, 400.0]
    );
    assert!(new.bands.iter().zip(&old.bands).all(|(new, old)| new.act == old.act));
}

#[test]
fn dragging_a_mortar_band_in_a_format_1_level_changes_only_that_band() {
    let old = editor_for(
        r#"(format: 1, size: (600, 400), waves: [], turrets: [(kind: "mortar", at: (100, 100))])"#,
    );
    let new =
        old.after_dragging(ThingCategory::Turret.thing_at(0), ThingPart::Band(1), (100.0, 400.0));
    let mut expected = (*old.level.units.turrets["mortar"].loadout).clone();
    expected.bands[1].outer_radius = 300.0;
    assert_eq!(*new.level.units.turrets["mortar"].loadout, expected);
}

#[test]
fn edits_also_apply_to_the_twin_under_each_symmetry() {
    for flip in [Flip::LeftRight, Flip::TopBottom, Flip::HalfTurn] {
        for category in ThingCategory::ALL {
            let stroke = Stroke::Drag(vec2(40.0, 20.0), vec2(200.0, 170.0));
            let thing = category.thing_at(0);
            let added = Editor { symmetry: Some(flip), ..editor_for(EMPTY_LEVEL) }
                .after_adding(category, stroke);
            let moved = added.after_dragging(thing, ThingPart::Whole, (20.0, 10.0));
            let images = thing
                .points(&moved.file)
                .iter()
                .map(|&at| flip.apply_to_point(at, vec2(300.0, 200.0)));
            assert_eq!(thing.points(&moved.file)[0], vec2(60.0, 30.0));
            assert_eq!(
                category.thing_at(1).points(&moved.file),
                Vec::from_iter(images),
                "{flip:?} {category:?}"
            );
            assert_eq!(
                category.count(&moved.after_edit(|editor| editor.add_twins(&[thing])).file),
                2
            );
            assert_eq!(
                category
                    .count(&moved.after_edit(|editor| editor.delete(&[category.thing_at(1)])).file),
                0
            );
        }
    }
    let mirrored = Editor { symmetry: Some(Flip::LeftRight), ..editor_for(EMPTY_LEVEL) };
    let turret = ThingCategory::Turret.thing_at(0);
    let sweep = Patch {
        required_parents: vec![],
        place: turret.place().field("sweep"),
        value: Some("15".into()),
    };
    let aimed = mirrored.after_adding(ThingCategory::Turret, DRAG).after_dragging(
        turret,
        ThingPart::Facing,
        (200.0, 0.0),
    );
    assert!(
        aimed
            .after_edit(|editor| editor.patch(&sweep))
            .contains("at: (500, 100), facing: 225, sweep: 15")
    );
    let across = mirrored.after_adding(WALL, Stroke::Drag(vec2(200.0, 50.0), vec2(400.0, 50.0)));
    assert_eq!(across.file.walls.len(), 1, "it is its own image");
    let joined = mirrored.after_adding(WALL, Stroke::Drag(vec2(300.0, 90.0), vec2(200.0, 50.0)));
    assert!(joined.contains("[(200, 50), (300, 90), (400, 50)]") && joined.file.walls.len() == 1);
    let bent = joined.after_dragging(WALL.thing_at(0), ThingPart::Point(2), (450.0, 10.0));
    let bent = bent.after_dragging(WALL.thing_at(0), ThingPart::Point(1), (340.0, 120.0));
    assert!(bent.contains("[(150, 10), (300, 120), (450, 10)]"));
}

/// A level with a wall, two gates, a turret and two waves.
const FORT_LEVEL: &str = r#"(
    size: (600, 400),
    walls: [[(100, 100), /* keep */ (200, 100)]],
    gates: {"in": [(100, 400)], "top": [(300, 400)]},
    turrets: [(kind: "sentry", at: (150, 50), facing: 30)],
    waves: [
        // Easy.
        (groups: [
            (troop: "mite", count: 4, from: "in"),
            (troop: "warden", via: ["in"], to: "left"),
        ]),
        (pay: 7),
    ],
)"#;

#[test]
fn copying_gives_ron_and_pasting_renames_duplicate_gates() {
    let fort = editor_for(FORT_LEVEL);
    let things = [WALL.thing_at(0), ThingCategory::Gate.thing_at(0)];
    let clip = fort.copy(&things).unwrap();
    assert_eq!(
        clip,
        "walls: [\n    [(100, 100), /* keep */ (200, 100)],\n],\ngates: {\n    \"in\": [(100, 400)],\n},\n"
    );
    let paste = |into: &Editor, clip: &str, at| {
        into.after_edit(|editor| Some(editor.paste(&editor.parse_clip(clip).ok()?, at)?.0))
    };
    // The gate would leave the field, so nothing moves up.
    let twice = paste(&fort, &clip, Some(vec2(450.0, 390.0)));
    assert!(
        twice.contains("[(400, 100), /* keep */ (500, 100)]")
            && twice.contains(r#""in-2": [(400, 400)]"#)
    );
    assert_eq!(Thing::all(&paste(&editor_for(EMPTY_LEVEL), FORT_LEVEL, None).file).count(), 4);
    for junk in ["hello", "walls: [[(1, 2)", "wals: []", "[1, 2]"] {
        assert!(fort.parse_clip(junk).is_err(), "{junk}");
    }
}

#[test]
fn flipping_changes_turret_facing_and_flipping_twice_restores_the_text() {
    let things = [WALL.thing_at(0), ThingCategory::Turret.thing_at(0)];
    let flipped = editor_for(FORT_LEVEL).after_edit(|editor| editor.flip(&things, Flip::TopBottom));
    assert!(
        flipped.contains("(100, 50), /* keep */ (200, 50)")
            && flipped.contains("(150, 100), facing: 330")
    );
    assert_eq!(
        &*flipped.after_edit(|editor| editor.flip(&things, Flip::TopBottom)).text.written,
        FORT_LEVEL
    );
}

#[test]
fn renaming_a_gate_updates_explicit_default_and_night_references() {
    let renamed = editor_for(FORT_LEVEL).after_edit(|editor| editor.rename_gate(0, "the \"ford\""));
    assert_eq!(*renamed.text.written, FORT_LEVEL.replace(r#""in""#, r#""the \"ford\"""#));
    let renamed = editor_for(FORT_LEVEL).after_edit(|editor| editor.rename_gate(1, "sky"));
    assert_eq!(&*renamed.level.waves[0].groups[1].from.name, "sky");

    let night = Level::load("crossroads").unwrap().source.written;
    let (name, _) = &editor_for(&night).file.gates.0[0];
    let renamed = editor_for(&night).after_edit(|editor| editor.rename_gate(0, "zz"));
    assert_eq!(*renamed.text.written, night.replace(&quoted(name), "\"zz\""));
}

#[test]
fn waves_can_be_copied_reordered_scaled_and_retimed() {
    let (fort, list) = (editor_for(FORT_LEVEL), Place::of("waves"));
    let counts =
        |editor: &Editor| Vec::from_iter(editor.level.waves.iter().map(|wave| wave.troop_count()));
    let copied = fort
        .after_edit(|editor| editor.duplicate_item(&list, 0))
        .after_edit(|editor| editor.scale_wave(1, 1.1));
    assert_eq!(counts(&copied), [5, 6, 0], "the boss stays alone");
    let troop = groups_place(1).item(0).field("troop");
    let boss = Patch { required_parents: vec![], place: troop, value: Some(quoted("warden")) };
    assert_eq!(counts(&copied.after_edit(|editor| editor.patch(&boss))), [5, 2, 0]);
    let swapped = fort.after_edit(|editor| editor.text.swap(&list, [0, 1]));
    assert!(swapped.contains("(pay: 7),\n        // Easy.\n        (groups"));
    let clip = fort.parse_clip(&fort.copy_wave(0).unwrap()).unwrap();
    assert_eq!(counts(&swapped.after_edit(|editor| editor.paste_waves(&clip, 0))), [5, 0, 5]);

    let slid = fort
        .after_edit(|editor| editor.retime_group(0, 0, BarPart::Whole, 2.4))
        .after_edit(|editor| editor.retime_group(0, 0, BarPart::End, 3.0));
    assert!(slid.contains(r#"count: 4, from: "in", delay: 2.5, every: 1.5)"#));
    let added = slid
        .after_edit(|editor| editor.add_group(0))
        .after_edit(|editor| editor.text.remove(&groups_place(0).item(1)));
    assert!(
        added.contains(r#"from: "top", via: ["in"], to: "left", delay: 9,"#)
            && !added.contains("warden")
    );
}

#[test]
fn moving_a_kind_to_a_pack_again_merges_its_changes() {
    let (frost, sentry) = (KindName::Turret("frost".into()), KindName::Turret("sentry".into()));
    let created =
        editor_for(EMPTY_LEVEL).after_edit(|editor| editor.create_kind(&frost, "Frost", &sentry));
    assert_eq!(created.level.shop[0].title, "Frost");
    let [units, level] =
        created.move_kind_to_pack(&frost, &Source::new("", "(\n    // Ours.\n)")).unwrap();
    assert!(!level.has(&frost.place()));
    let changed = created.with_text(level.set(&frost.place(), "(cost: 5)").unwrap()).unwrap();
    let [units, _] = changed.move_kind_to_pack(&frost, &units).unwrap();
    assert!(units.written.contains(r#""frost": (like: "sentry", title: "Frost", cost: 5),"#));
    assert!(units.written.contains("// Ours."));
    assert_eq!(kinds::kinds_in(&units), [frost]);
}
