//! What a kind of troop may have besides its gait: eyes, a shield, smoke, offspring and the like.

use super::*;

const LASER: &str = "cone: 360, bands: [(to: 300, act: Laser(damage: 1, reload: 0))]";
const KINDS: &str = r#""shield": (like: "bulwark", speed: 0, health: 100000), "weak": (health: 5000, speed: 0),
    "bait": (like: "dummy", taunt: true), "glare": (like: "dummy", eyes: (cone: 60, range: 200, every: 2, dark: 0.5))"#;

#[test]
fn a_troop_behind_a_bulwark_is_safe_from_the_front_and_hit_from_the_side() {
    let front = play_level(
        &firing_range(
            LASER,
            "priority: Weakest",
            &[("shield", 0, 100), ("weak", 0, 130)],
            KINDS,
            "",
        ),
        1.0,
    );
    assert_eq!((hits_on(&front, 0).len(), hits_on(&front, 1).len()), (60, 0));
    let side = play_level(
        &firing_range(
            LASER,
            "priority: Weakest",
            &[("shield", 100, 0), ("weak", 100, 30)],
            KINDS,
            "",
        ),
        1.0,
    );
    assert_eq!(hits_on(&side, 1).len(), 60);
}

#[test]
fn two_bulwarks_on_one_spot_are_both_seen() {
    let frames = play_level(
        &firing_range(LASER, "", &[("shield", 0, 100), ("shield", 0, 100)], KINDS, ""),
        0.02,
    );
    assert!(frames[0].troops.iter().all(|troop| troop.seen));
}

#[test]
fn a_taunt_beats_any_priority_but_only_in_an_attacking_band() {
    let turret_kind = "cone: 360, bands: [(to: 200, act: Laser(damage: 1, reload: 0)), (to: 300, act: Watch(mark: 0))]";
    let target = |distance| {
        play_level(
            &firing_range(
                turret_kind,
                "priority: Weakest",
                &[("weak", 0, 50), ("bait", distance, 0)],
                KINDS,
                "",
            ),
            0.02,
        )[0]
        .turrets[0]
            .target
            .unwrap()
            .0
    };
    assert_eq!([target(190), target(210)], [1, 0]);
}

#[test]
fn a_dazzler_darkens_the_turret_that_it_sees_now_and_then() {
    let frames = play_level(&firing_range(LASER, "", &[("glare", 0, 150)], KINDS, ""), 4.0);
    let dazzled: Vec<_> =
        frames.iter().filter(|frame| !frame.dazzles.is_empty()).map(|frame| frame.tick).collect();
    assert_eq!(dazzled, [1, 121]);
    assert_eq!(hits_on(&frames, 0), (31..=120).chain(151..=240).collect::<Vec<_>>());
}

#[test]
fn a_dazzler_obeys_the_rules_of_sight() {
    // Out of range, facing away, and behind a wall.
    for (x, y, rest) in [(0, 250, ""), (0, -150, ""), (0, 150, "walls: [[(480, 560), (520, 560)]]")]
    {
        assert!(
            play_level(&firing_range(LASER, "", &[("glare", x, y)], KINDS, rest), 1.0)
                .iter()
                .all(|frame| !frame.turrets[0].dark)
        );
    }
}

/// A turret kind that deals one hit of 10, in the first tick.
const SHOT: &str = "cone: 360, bands: [(to: 300, act: Laser(damage: 10, reload: 99))]";

#[test]
fn a_shield_stops_what_arrives_within_its_arc_and_a_reflected_beam_arrives_from_its_mirror() {
    // The guard faces south.
    let guard = r#""guard": (like: "dummy", shield: 120)"#;
    let damage = |turret_kind: &str, placement, x, y, rest| {
        damage_to(
            &play_level(
                &firing_range(turret_kind, placement, &[("guard", x, y)], guard, rest),
                3.0,
            ),
            0,
        )
    };
    let direct = |x, y| damage(SHOT, "", x, y, "");
    assert_eq!([direct(0, 99), direct(85, 50), direct(88, 50), direct(0, -99)], [0, 0, 10, 10]);

    let narrow = SHOT.replace("360", "10").replace("300", "400");
    let mirror = "mirrors: [[(580, 700), (620, 700)]]";
    let by_mirror = damage(&narrow, "facing: 63, sweep: 0", 150, 100, mirror);
    assert_eq!([direct(150, 100), by_mirror], [0, 10]);

    let hive = "cone: 360, bands: [(to: 300, act: Watch(mark: 0))], drones: (count: 1, reload: 99)";
    let mortar = "cone: 360, bands: [(to: 9, act: Blind), (to: 300, act: Lob(damage: 10, reload: 99, splash: 9))]";
    assert_eq!(damage(hive, "", 0, 150, ""), 6);
    let text = firing_range(mortar, "", &[("guard", 0, 150)], guard, "");
    let text = with_turret(&text, r#"kind: "beacon", at: (500, 400), sweep: 0"#);
    assert_eq!(damage_to(&play_level(&text, 3.0), 0), 10);
}

#[test]
fn armour_is_subtracted_after_bonuses_and_leaves_at_least_one_damage() {
    let damage = |armour, lenses| {
        let plated = format!(r#""plated": (like: "dummy", armour: {armour})"#);
        let placement = format!("sweep: 0, lenses: [{lenses}]");
        let narrow = SHOT.replace("360", "10");
        damage_to(
            &play_level(&firing_range(&narrow, &placement, &[("plated", 0, 99)], &plated, ""), 1.0),
            0,
        )
    };
    assert_eq!([damage(3, ""), damage(50, ""), damage(3, r#""burning glass""#)], [7, 1, 17]);
}

/// A kind of troop that dies in one hit, and leaves smoke for a second.
const PUFF: &str = r#""puff": (health: 1, speed: 0, smoke: (radius: 45, lasts: 1))"#;

#[test]
fn smoke_hides_what_is_in_it_and_behind_it_while_it_lasts() {
    let troops = [("puff", 0, 100), ("dummy", 30, 110), ("dummy", 0, 250), ("dummy", 150, 100)];
    let frames = play_level(&firing_range(LASER, "", &troops, PUFF, ""), 2.0);
    let seen = |index: usize| Vec::from_iter(frames[index].troops.iter().map(|troop| troop.seen));
    assert_eq!(
        [seen(1), seen(60), seen(61)],
        [[false, false, true], [false, false, true], [true; 3]]
    );
}

#[test]
fn smoke_stops_no_shot_and_an_eye_inside_it_ignores_it() {
    let inside =
        play_level(&firing_range(LASER, "", &[("puff", 0, 30), ("dummy", 0, 250)], PUFF, ""), 1.0);
    assert_eq!(hits_on(&inside, 1).len(), 59);
    // The first beam kills the smoker, and later ones at the nearer dummy go on through its cloud.
    let troops = [("dummy", 0, 40), ("puff", 0, 150), ("dummy", 0, 250)];
    let frames =
        play_level(&firing_range(&LASER.replace("Laser", "Pierce"), "", &troops, PUFF, ""), 0.5);
    assert!(!frames[9].troops[1].seen && hits_on(&frames, 2).len() == 30);
}

#[test]
fn a_skulker_cuts_through_a_cone_once_smoke_blinds_it() {
    // The turret looks across the direct route, past the place where the smoker dies.
    let cuts_through = |smoke: &str| {
        let text = format!(
            r#"(size: (600, 400),
                gates: {{"in": [(300, 400)], "out": [(380, 0)], "lamp": [(200, 100)]}},
                turret_kinds: {{"test": (cone: 40, bands: [(to: 300, act: Laser(damage: 1, reload: 9))])}},
                troop_kinds: {{"puff": (health: 1, speed: 0, {smoke})}},
                turrets: [(kind: "test", at: (140, 100), facing: 0, sweep: 0)],
                waves: [(groups: [(troop: "puff", from: "lamp"), (troop: "skulker", from: "in", to: "out")])])"#
        );
        let crossing = path_of(&play_level(&text, 30.0), 1).into_iter().find(|at| at.y < 100.0);
        (330.0..380.0).contains(&crossing.unwrap().x)
    };
    assert_eq!(["", "smoke: (radius: 45, lasts: 20)"].map(cuts_through), [false, true]);
}

#[test]
fn clouds_clear_with_the_wave() {
    let text =
        firing_range(LASER, "", &[("puff", 0, 100)], &PUFF.replace("lasts: 1", "lasts: 99"), "");
    let second = r#"]), (groups: [(troop: "dummy", from: "0")])],"#;
    let frames = play_level(&text.replacen("])],", second, 1), 1.0);
    assert!(frames[9].wave == 2 && frames[9].clouds.is_empty() && frames[9].troops[0].seen);
}

#[test]
fn a_shy_troop_changes_its_pace_only_while_it_is_seen() {
    for (shy, seen_speed) in [(2.5, 100.0), (0.3, 12.0)] {
        let kind = format!(r#""timid": (like: "dummy", speed: 40, shy: {shy})"#);
        let frames = play_level(&firing_range(LASER, "", &[("timid", 0, 320)], &kind, ""), 1.0);
        assert_eq!([10, 50].map(|index| speed_of(&frames, 0, index)), [40.0, seen_speed]);
    }
}

#[test]
fn offspring_carry_on_from_where_their_parent_died_and_count_as_spawned() {
    let kinds = r#""egg": (health: 10, speed: 10, splits: (troop: "mite", count: 6))"#;
    let text = firing_range(SHOT, "", &[("egg", 200, 100)], kinds, "");
    let offspring = &play_level(&text, 0.1)[2].troops;
    assert_eq!(offspring.len(), 6);
    assert!(
        offspring
            .iter()
            .all(|troop| troop.kind == "mite" && troop.at.distance(vec2(700.0, 600.0)) < 25.0)
    );
    let summary = Battle::new(level(&text)).run(60.0).summary();
    assert_eq!(
        (summary.outcome, summary.spawned, summary.killed, summary.leaked),
        (Outcome::Won, 7, 1, 6)
    );

    let leaked =
        Battle::new(level(&firing_range("", "", &[("brood", 200, 0)], "", ""))).run(60.0).summary();
    assert_eq!((leaked.outcome, leaked.spawned), (Outcome::Won, 1));
}

#[test]
fn offspring_skip_the_gates_that_their_parent_has_passed() {
    let text = r#"(size: (600, 400), gates: {"in": [(100, 400)], "bend": [(100, 200)], "out": [(600, 200)]},
        turrets: [(kind: "sentry", at: (400, 0), sweep: 0)], turret_kinds: {"sentry": (bands: [(to: 300, act: Laser(damage: 99, reload: 99))])},
        waves: [(groups: [(troop: "brood", from: "in", via: ["bend"], to: "out")])])"#;
    let path = path_of(&play_level(text, 60.0), 1);
    assert!(path.iter().all(|at| at.x > 290.0) && path.last().unwrap().x > 590.0);
}

#[test]
fn a_mender_heals_others_near_it_up_to_their_whole_health_and_only_while_unseen() {
    let kinds = r#""nurse": (like: "mender", speed: 0), "ward": (health: 100, speed: 0)"#;
    let healths = |x, y| {
        let troops = [("ward", 0, 100), ("nurse", x, y)];
        let frames = play_level(
            &firing_range(&SHOT.replace("360", "20"), "sweep: 0", &troops, kinds, ""),
            3.0,
        );
        let mut healths = Vec::from_iter(frames.iter().map(|frame| frame.troops[0].health));
        healths.dedup();
        healths.retain(|&health| health != 90);
        healths
    };
    assert_eq!(healths(60, 100), [94, 98, 100]);
    assert!(healths(80, 100).is_empty() && healths(0, 150).is_empty());
}

#[test]
fn a_summoner_follows_its_count_interval_and_limit() {
    let kinds =
        r#""caller": (like: "dummy", summons: (troop: "dummy", count: 3, every: 1, times: 2))"#;
    let frames = play_level(&firing_range("", "", &[("caller", 200, 0)], kinds, ""), 5.0);
    assert_eq!([30, 90, 150, 290].map(|index| frames[index].troops.len()), [1, 4, 7, 7]);
    assert!(frames[290].troops.iter().all(|troop| troop.at.distance(vec2(700.0, 500.0)) < 25.0));
}

#[test]
fn a_derived_kind_inherits_its_description_only_if_it_plays_the_same() {
    let level = level(
        r##"(format: 2, size: (400, 400), waves: [],
            turret_kinds: {"red": (like: "lance", color: "#FF0000", cost: 1), "stub": (like: "lance", bands: [])},
            troop_kinds: {"red": (like: "wasp", title: "Red"), "stub": (like: "wasp", gait: March)},
            lens_kinds: {"red": (like: "prism", cost: 1), "stub": (like: "prism", fork: (count: 0))})"##,
    );
    let units = &level.units;
    let troop = |name| &units.troop(units.troop_named(name).unwrap()).description;
    for [original, same, other] in [
        ["lance", "red", "stub"].map(|name| &units.turrets[name].description),
        ["wasp", "red", "stub"].map(troop),
        ["prism", "red", "stub"].map(|name| &units.lenses[name].description),
    ] {
        assert!(!original.is_empty() && same == original && other.is_empty(), "{original}");
    }
}

#[test]
fn offspring_stay_on_their_parents_side_of_a_wall() {
    for (half_width, parent_y) in [(216.5, 324), (120.0, 330), (60.0, 348)] {
        for brood_radius in [4, 9, 14] {
            let (left, right) = (300.3 - half_width, 300.3 + half_width);
            let text = format!(
                r#"(format: 2, size: (600, 600), walls: [[({right}, 425.7), (300.3, 300.7), ({left}, 425.7)]],
                gates: {{"crook": [(300.3, {parent_y})]}}, troop_kinds: {{"brood": (radius: {brood_radius})}},
                turret_kinds: {{"eye": (cone: 360, bands: [(to: 400, act: Laser(damage: 900, reload: 99))])}},
                turrets: [(kind: "eye", at: (300, 540))], waves: [(groups: [(troop: "matriarch", from: "crook")])])"#
            );
            let frames = play_level(&text, 0.1);
            let broods = Vec::from_iter(frames.last().unwrap().troops.iter().map(|troop| troop.at));
            let is_in_corner = |at: &Vec2| at.y - 300.7 > (at.x - 300.3).abs() * 125.0 / half_width;
            assert!(broods.len() == 3 && broods.iter().all(is_in_corner), "{broods:?} in {text}");
        }
    }
}
