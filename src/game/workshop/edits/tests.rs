//! Tests of each edit on the text of a small level.

use std::sync::Arc;

use bevy::prelude::*;

use super::{waves::groups_of, *};
use crate::{
    game::workshop::things::{EditHandle, Part, Sort, Thing},
    level::{
        Level, Material,
        text::{Patch, Place, Source},
    },
};

/// A level with nothing on its field, and with comments that edits must preserve.
const BARE: &str = "// Mine.\n(\n    size: (600, 400), // big\n    waves: [],\n)\n";
const WALL: Sort = Sort::Line(Material::Wall);

fn editor(text: &str) -> Editor {
    let level = Level::parse(text).unwrap_or_else(|error| panic!("{error}"));
    let (text, file) = (level.source.clone(), Arc::new(level.source.parse(|_| None).unwrap()));
    Editor { text, file, level: Arc::new(level), step: 10.0, angle_step: 5.0, symmetry: None }
}

impl Editor {
    /// Applies `edit` and returns an editor of the result. Panics if the edit fails or the level is
    /// invalid.
    #[track_caller]
    fn then(&self, edit: impl FnOnce(&Self) -> Option<Source>) -> Self {
        Self { symmetry: self.symmetry, ..editor(&edit(self).unwrap().written) }
    }

    #[track_caller]
    fn adding(&self, sort: Sort, stroke: Stroke) -> Self {
        self.then(|it| Some(it.add(sort, stroke, "sentry")?.0))
    }

    #[track_caller]
    fn dragging(&self, thing: Thing, part: Part, to: (f32, f32)) -> Self {
        self.then(|it| it.drag(EditHandle { thing, part }, Vec2::ZERO, to.into()))
    }

    fn has(&self, text: &str) -> bool {
        self.text.written.contains(text)
    }
}

const DRAG: Stroke = Stroke::Drag(vec2(101.0, 98.0), vec2(232.0, 239.0));

#[test]
fn everything_can_be_added_moved_and_deleted() {
    for sort in Sort::ALL {
        let added = editor(BARE).adding(sort, DRAG);
        assert!(added.has(BARE.trim_end_matches(")\n")) && added.has("(100, 100)"), "{sort:?}");
        assert_eq!(Vec::from_iter(Thing::all(&added.file)), [sort.nth(0)]);
        let moved = added.dragging(sort.nth(0), Part::Whole, (31.0, 18.0));
        assert!(moved.has("(130, 120)") && !moved.has("(100, 100)"), "{sort:?}");
        let deleted = moved.then(|it| it.delete(&[sort.nth(0)]));
        assert!(deleted.has("// big") && !deleted.has("130"), "{sort:?}");
    }
}

#[test]
fn what_is_added_gets_a_line_of_its_own() {
    let clicks = Stroke::Clicks(&[vec2(0.0, 0.0), vec2(50.0, 0.0), vec2(50.0, 50.0)]);
    let drawn = editor(BARE).adding(WALL, clicks).adding(WALL, DRAG).then(|it| it.add_wave());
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
fn a_point_is_added_to_a_wall_and_taken_away_again() {
    let text = "(size: (600, 400), waves: [], walls: [[(10.0, 10), (90, 10)]])";
    let bent = editor(text).dragging(WALL.nth(0), Part::Between(1), (50.0, 40.0));
    assert_eq!(bent.level.map.lines(Material::Wall)[0][1], vec2(50.0, 40.0));
    assert_eq!(&*bent.then(|it| it.delete_point(WALL.nth(0), 1)).text.written, text);
}

#[test]
fn a_narrow_areas_plus_handles_lie_by_their_own_sides_however_it_is_written() {
    for area in [
        "(0, 100), (600, 110)",
        "(0, 100), (600, 100), (600, 110), (0, 110)",
        "(0, 110), (600, 110), (600, 100), (0, 100)",
    ] {
        let strip = editor(&format!("(size: (600, 400), waves: [], rivers: [(area: [{area}])])"));
        let handles = Sort::River.nth(0).more_handles(&strip.file, &strip.level, 1.0);
        assert_eq!(handles.len(), 2, "{area}");
        for (handle, at) in handles {
            let out = at + (at - vec2(300.0, 105.0)) * 2.0;
            let bulging = strip.dragging(handle.thing, handle.part, out.into());
            assert!(bulging.level.map.rivers.contains(at) && !strip.level.map.rivers.contains(at));
        }
    }
}

#[test]
fn one_drag_bends_a_river_and_another_widens_it() {
    let (river, ends) = (Sort::River.nth(0), Stroke::Drag(vec2(0.0, 200.0), vec2(600.0, 200.0)));
    let wide = editor(BARE).adding(Sort::River, ends).dragging(river, Part::Width, (300.0, 240.0));
    let bent = wide.dragging(river, Part::Between(1), (300.0, 320.0));
    assert!(bent.has("(line: [(0, 200), (300, 320), (600, 200)], width: 80)"));
    let pace = |y| bent.level.map.pace_at(vec2(300.0, y));
    assert_eq!([200.0, 279.0, 281.0, 359.0, 361.0].map(pace), [1.0, 1.0, 0.3, 0.3, 1.0]);
}

#[test]
fn a_turrets_handles_change_its_aim_and_its_kind_for_this_level_alone() {
    let mut edited =
        editor(r#"(size: (600, 400), waves: [], turrets: [(kind: "sentry", at: (100, 100))])"#);
    for (part, to) in [
        (Part::Facing, (300.0, 100.0)),
        (Part::Sweep, (200.0, 0.0)),
        (Part::Cone, (100.0, 300.0)),
        (Part::Band(2), (500.0, 100.0)),
        (Part::Band(0), (590.0, 100.0)),
    ] {
        edited = edited.dragging(Sort::Turret.nth(0), part, to);
    }
    let level = &edited.level;
    let [new, old] =
        [level, &editor(BARE).level].map(|it| it.units.turrets["sentry"].loadout.clone());
    assert_eq!((level.turrets[0].facing, level.turrets[0].sweep, new.cone), (0.0, 90.0, 180.0));
    assert_eq!(new.bands.iter().map(|band| band.to).collect::<Vec<_>>(), [239.0, 240.0, 400.0]);
    assert!(new.bands.iter().zip(&old.bands).all(|(new, old)| new.act == old.act));
}

#[test]
fn dragging_a_mortars_band_in_an_old_level_changes_that_alone() {
    let old = editor(
        r#"(format: 1, size: (600, 400), waves: [], turrets: [(kind: "mortar", at: (100, 100))])"#,
    );
    let new = old.dragging(Sort::Turret.nth(0), Part::Band(1), (100.0, 400.0));
    let mut expected = (*old.level.units.turrets["mortar"].loadout).clone();
    expected.bands[1].to = 300.0;
    assert_eq!(*new.level.units.turrets["mortar"].loadout, expected);
}

#[test]
fn under_each_symmetry_a_twin_is_added_moved_changed_and_deleted_with_its_thing() {
    for flip in [Flip::LeftRight, Flip::TopBottom, Flip::HalfTurn] {
        for sort in Sort::ALL {
            let stroke = Stroke::Drag(vec2(40.0, 20.0), vec2(200.0, 170.0));
            let thing = sort.nth(0);
            let added = Editor { symmetry: Some(flip), ..editor(BARE) }.adding(sort, stroke);
            let moved = added.dragging(thing, Part::Whole, (20.0, 10.0));
            let images =
                thing.points(&moved.file).iter().map(|&at| flip.point(at, vec2(300.0, 200.0)));
            assert_eq!(thing.points(&moved.file)[0], vec2(60.0, 30.0));
            assert_eq!(
                sort.nth(1).points(&moved.file),
                Vec::from_iter(images),
                "{flip:?} {sort:?}"
            );
            assert_eq!(sort.count(&moved.then(|it| it.add_twins(&[thing])).file), 2);
            assert_eq!(sort.count(&moved.then(|it| it.delete(&[sort.nth(1)])).file), 0);
        }
    }
    let mirrored = Editor { symmetry: Some(Flip::LeftRight), ..editor(BARE) };
    let turret = Sort::Turret.nth(0);
    let sweep =
        Patch { needs: vec![], place: turret.place().field("sweep"), value: Some("15".into()) };
    let aimed = mirrored.adding(Sort::Turret, DRAG).dragging(turret, Part::Facing, (200.0, 0.0));
    assert!(aimed.then(|it| it.patch(&sweep)).has("at: (500, 100), facing: 225, sweep: 15"));
    let across = mirrored.adding(WALL, Stroke::Drag(vec2(200.0, 50.0), vec2(400.0, 50.0)));
    assert_eq!(across.file.walls.len(), 1, "it is its own image");
    let joined = mirrored.adding(WALL, Stroke::Drag(vec2(300.0, 90.0), vec2(200.0, 50.0)));
    assert!(joined.has("[(200, 50), (300, 90), (400, 50)]") && joined.file.walls.len() == 1);
    let bent = joined.dragging(WALL.nth(0), Part::Point(2), (450.0, 10.0));
    let bent = bent.dragging(WALL.nth(0), Part::Point(1), (340.0, 120.0));
    assert!(bent.has("[(150, 10), (300, 120), (450, 10)]"));
}

/// A level with a wall, two gates, a turret and two waves.
const FORT: &str = r#"(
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
fn a_clip_is_ron_that_pastes_into_another_level_with_fresh_names_for_its_gates() {
    let fort = editor(FORT);
    let things = [WALL.nth(0), Sort::Gate.nth(0)];
    let clip = fort.copy(&things).unwrap();
    assert_eq!(
        clip,
        "walls: [\n    [(100, 100), /* keep */ (200, 100)],\n],\ngates: {\n    \"in\": [(100, 400)],\n},\n"
    );
    let paste = |into: &Editor, clip: &str, at| {
        into.then(|it| Some(it.paste(&it.read_clip(clip).ok()?, at)?.0))
    };
    // The gate would leave the field, so nothing moves up.
    let twice = paste(&fort, &clip, Some(vec2(450.0, 390.0)));
    assert!(
        twice.has("[(400, 100), /* keep */ (500, 100)]") && twice.has(r#""in-2": [(400, 400)]"#)
    );
    assert_eq!(Thing::all(&paste(&editor(BARE), FORT, None).file).count(), 4);
    for junk in ["hello", "walls: [[(1, 2)", "wals: []", "[1, 2]"] {
        assert!(fort.read_clip(junk).is_err(), "{junk}");
    }
}

#[test]
fn flipping_turns_a_turret_too_and_twice_changes_nothing() {
    let things = [WALL.nth(0), Sort::Turret.nth(0)];
    let flipped = editor(FORT).then(|it| it.flip(&things, Flip::TopBottom));
    assert!(
        flipped.has("(100, 50), /* keep */ (200, 50)") && flipped.has("(150, 100), facing: 330")
    );
    assert_eq!(&*flipped.then(|it| it.flip(&things, Flip::TopBottom)).text.written, FORT);
}

#[test]
fn a_gate_is_renamed_wherever_it_is_used_even_by_default_or_in_a_night() {
    let renamed = editor(FORT).then(|it| it.rename_gate(0, "the \"ford\""));
    assert_eq!(*renamed.text.written, FORT.replace(r#""in""#, r#""the \"ford\"""#));
    let renamed = editor(FORT).then(|it| it.rename_gate(1, "sky"));
    assert_eq!(&*renamed.level.waves[0].groups[1].from.name, "sky");

    let night = Level::load("crossroads").unwrap().source.written;
    let (name, _) = &editor(&night).file.gates.0[0];
    let renamed = editor(&night).then(|it| it.rename_gate(0, "zz"));
    assert_eq!(*renamed.text.written, night.replace(&quoted(name), "\"zz\""));
}

#[test]
fn waves_are_copied_reordered_scaled_and_slid() {
    let (fort, list) = (editor(FORT), Place::of("waves"));
    let counts = |it: &Editor| Vec::from_iter(it.level.waves.iter().map(|wave| wave.troop_count()));
    let copied = fort.then(|it| it.duplicate_item(&list, 0)).then(|it| it.scale_wave(1, 1.1));
    assert_eq!(counts(&copied), [5, 6, 0], "the boss stays alone");
    let troop = groups_of(1).item(0).field("troop");
    let boss = Patch { needs: vec![], place: troop, value: Some(quoted("warden")) };
    assert_eq!(counts(&copied.then(|it| it.patch(&boss))), [5, 2, 0]);
    let swapped = fort.then(|it| it.text.swap(&list, [0, 1]));
    assert!(swapped.has("(pay: 7),\n        // Easy.\n        (groups"));
    let clip = fort.read_clip(&fort.copy_wave(0).unwrap()).unwrap();
    assert_eq!(counts(&swapped.then(|it| it.paste_waves(&clip, 0))), [5, 0, 5]);

    let slid = fort
        .then(|it| it.slide_group(0, 0, Grip::Whole, 2.4))
        .then(|it| it.slide_group(0, 0, Grip::End, 3.0));
    assert!(slid.has(r#"count: 4, from: "in", delay: 2.5, every: 1.5)"#));
    let added = slid.then(|it| it.add_group(0)).then(|it| it.text.remove(&groups_of(0).item(1)));
    assert!(
        added.has(r#"from: "top", via: ["in"], to: "left", delay: 9,"#) && !added.has("warden")
    );
}

#[test]
fn a_kind_moves_to_a_pack_and_later_changes_join_it_there() {
    let (frost, sentry) = (KindName::Turret("frost".into()), KindName::Turret("sentry".into()));
    let invented = editor(BARE).then(|it| it.invent(&frost, "Frost", &sentry));
    assert_eq!(invented.level.shop[0].title, "Frost");
    let [units, level] = invented.share(&frost, &Source::new("", "(\n    // Ours.\n)")).unwrap();
    assert!(!level.has(&frost.place()));
    let changed = invented.with(level.set(&frost.place(), "(cost: 5)").unwrap()).unwrap();
    let [units, _] = changed.share(&frost, &units).unwrap();
    assert!(units.written.contains(r#""frost": (like: "sentry", title: "Frost", cost: 5),"#));
    assert!(units.written.contains("// Ours."));
    assert_eq!(kinds::kinds_in(&units), [frost]);
}
