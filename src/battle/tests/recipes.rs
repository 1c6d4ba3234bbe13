//! The recipes in docs/effects.md, taken from the page itself.

use super::*;
use crate::{level::Owner, sim::troop::DamageSource};

/// Returns the RON text under `heading`.
fn recipe(heading: &str) -> &'static str {
    let page = include_str!("../../../docs/effects.md");
    let section = page.split_once(&format!("### {heading}")).unwrap().1;
    section.split("```").nth(1).unwrap().trim_start_matches("ron")
}

/// Returns a level with a recipe and these other `fields`. Troops walk south from the gate "north",
/// past the middle of the field.
fn with_recipe(heading: &str, fields: &str) -> String {
    format!(
        r#"(format: 3, size: (1040, 600), gates: {{"north": [(520, 500)], "south": [(520, 0)]}}, {} {fields})"#,
        recipe(heading)
    )
}

/// Returns one wave of `groups`, each of which is the start of a group's fields.
fn wave(groups: &[&str]) -> String {
    let groups = String::from_iter(
        groups.iter().map(|group| format!(r#"({group}, from: "north", to: "south"),"#)),
    );
    format!("(groups: [{groups}]),")
}

/// Returns the damage of each hit that `source` dealt to `troop`.
fn hits_by(frames: &[TraceFrame], troop: u32, source: DamageSource) -> Vec<u32> {
    let hits = frames.iter().flat_map(|frame| &frame.hits);
    hits.filter(|hit| hit.troop.0 == troop && hit.by == source).map(|hit| hit.damage).collect()
}

#[test]
fn poison_stacks_ignores_armour_and_outlasts_sight() {
    let turret =
        r#"turrets: [(kind: "sentry", at: (400, 440), facing: 0, sweep: 0, lenses: ["venom"])]"#;
    let text = with_recipe(
        "Poison",
        &format!(r#"{turret}, waves: [{}]"#, wave(&[r#"troop: "ironclad""#])),
    );
    let frames = play_level(&text, 20.0);
    assert_eq!(hits_by(&frames, 0, DamageSource::Burn), [8; 7]);
    let last_tick = |source| {
        frames.iter().rfind(|frame| frame.hits.iter().any(|hit| hit.by == source)).unwrap().tick
    };
    assert!(
        (240..=300).contains(&(last_tick(DamageSource::Burn) - last_tick(DamageSource::Laser)))
    );
    assert_eq!(
        level(&text).units.lenses["venom"].effects.describe(Owner::Turret),
        [
            "When it hits a troop, it burns that troop for 1 damage a second, for 5 s, stacking 8 times."
        ]
    );
}

#[test]
fn chain_lightning_jumps_three_times_and_not_through_walls() {
    let column = wave(&[r#"troop: "bulwark", count: 6, every: 2"#]);
    let play = |walls: &str| {
        let fields = format!(
            r#"turrets: [(kind: "coil", at: (400, 200), facing: 0, sweep: 0)], hedges: [{walls}], waves: [{column}]"#
        );
        let frames = play_level(&with_recipe("Chain lightning", &fields), 14.0);
        let first = frames.iter().find(|frame| !frame.hits.is_empty()).unwrap();
        Vec::from_iter(first.hits.iter().map(|hit| (hit.troop.0, hit.damage)))
    };
    assert_eq!(play(""), [(0, 10), (1, 8), (2, 8), (3, 8)]);
    assert_eq!(play("[(450, 320), (600, 320)]"), [(0, 10), (1, 8)]);
}

#[test]
fn knock_back_waits_for_its_immunity_and_spares_an_anvil() {
    let pushes = |troop: &str| {
        let waves = wave(&[&format!(r#"troop: "{troop}""#)]);
        let fields =
            format!(r#"turrets: [(kind: "ram", at: (520, 310), sweep: 0)], waves: [{waves}]"#);
        let path = path_of(&play_level(&with_recipe("Knock-back", &fields), 5.0), 0);
        Vec::from_iter(
            (1..path.len() - 1)
                .filter(|&tick| path[tick].y < path[tick - 1].y && path[tick + 1].y > path[tick].y),
        )
    };
    let ticks = pushes("ironclad");
    assert_eq!(Vec::from_iter(ticks.windows(2).map(|pair| pair[1] - pair[0])), [120], "{ticks:?}");
    assert!(pushes("anvil").is_empty());
}

#[test]
fn a_bounty_is_paid_for_each_kill_and_not_for_a_leak() {
    let waves = wave(&[
        r#"troop: "smuggler", count: 3, every: 3"#,
        r#"troop: "smuggler", delay: 12, pace: 20"#,
    ]);
    let fields = format!(
        r#"credits: 7, turrets: [(kind: "sentry", at: (520, 100), sweep: 0)], waves: [{waves}]"#
    );
    let mut battle = Battle::new(level(&with_recipe("A bounty", &fields)));
    let summary = battle.run(60.0).summary();
    assert_eq!((summary.killed, summary.leaked), (3, 1));
    assert_eq!(battle.progress().credits(battle.scenario()), 7 + 3 * 15);
}

#[test]
fn a_farm_pays_after_each_wave_in_time_to_be_spent() {
    let waves = wave(&[r#"troop: "runner""#]).repeat(3);
    let text = with_recipe("A farm", &format!(r#"credits: 80, shop: ["mill"], waves: [{waves}]"#));
    let build = |wave, x| format!(r#"(wave: {wave}, order: Build(kind: "mill", at: ({x}, 100))),"#);
    let mut battle = Battle::following(level(&text), &plan(&(build(1, 100) + &build(3, 200))));
    assert_eq!(battle.run(60.0).summary().spent, 160);
    assert_eq!(battle.progress().credits(battle.scenario()), 80);
}

#[test]
fn an_aura_boosts_only_the_turrets_near_it() {
    let damage = |bellows: &str| {
        let turrets =
            format!(r#"turrets: [(kind: "sentry", at: (520, 300), sweep: 0), {bellows}]"#);
        let text = with_recipe(
            "An aura",
            &format!("{turrets}, waves: [{}]", wave(&[r#"troop: "bulwark""#])),
        );
        damage_to(&play_level(&text, 2.0), 0)
    };
    let at = |x: u32| format!(r#"(kind: "bellows", at: ({x}, 300)),"#);
    assert_eq!(
        [at(611), at(610), at(610) + &at(460)].map(|bellows| damage(&bellows)),
        [40, 60, 90]
    );
}

#[test]
fn a_shield_is_lost_first_and_comes_back_when_left_alone() {
    // Each sentry covers a short stretch, and takes less than the shield holds.
    let sentry = |y: u32| format!(r#"(kind: "sentry", at: (440, {y}), facing: 0, sweep: 0),"#);
    let play = |ys: [u32; 2]| {
        let fields = format!(
            "turrets: [{}], waves: [{}]",
            ys.map(sentry).concat(),
            wave(&[r#"troop: "warded""#])
        );
        let text = with_recipe("A regenerating shield", &fields);
        (damage_to(&play_level(&text, 20.0), 0), main_causes(&text))
    };
    assert_eq!(play([440, 140]), (0, vec![Cause::Soaked]));
    assert_eq!(play([440, 370]).0, 20);
}

#[test]
fn a_boss_changes_phase_once_at_half_health() {
    let turrets = r#"turrets: [(kind: "lance", at: (520, 10), sweep: 0), (kind: "sentry", at: (520, 270), sweep: 0)]"#;
    let fields = format!("{turrets}, waves: [{}]", wave(&[r#"troop: "ogre", pace: 0.2"#]));
    let frames = play_level(&with_recipe("A boss with phases", &fields), 90.0);
    let mut phases = Vec::from_iter(
        frames.iter().filter_map(|frame| frame.troops.first().filter(|troop| troop.id.0 == 0)),
    );
    phases.dedup_by_key(|troop| &troop.kind);
    assert_eq!(Vec::from_iter(phases.iter().map(|troop| &troop.kind)), ["ogre", "raging ogre"]);
    assert!((260..300).contains(&phases[1].health), "{phases:?}");
    assert_eq!(
        frames.iter().flat_map(|frame| &frame.troops).map(|troop| troop.id.0).max(),
        Some(6)
    );
}

#[test]
fn a_sapper_breaks_a_barricade_for_one_wave() {
    let waves = wave(&[r#"troop: "sapper""#, r#"troop: "marcher", delay: 4"#])
        + &wave(&[r#"troop: "marcher""#]);
    let text = with_recipe(
        "A troop that breaks",
        &format!("credits: 40, barricades: 1, waves: [{waves}]"),
    );
    let plan = plan("(wave: 1, order: Barricade(at: (520, 300), angle: 0))");
    let frames = record_frames(Battle::following(level(&text), &plan), 60.0);
    let went_through = |troop| {
        path_of(&frames, troop)
            .iter()
            .any(|at| at.distance(vec2(520.0, 300.0)) < 25.0 && (at.y - 300.0).abs() < 1.0)
    };
    assert_eq!([0, 1, 2].map(went_through), [true, true, false]);
}

#[test]
fn a_timed_wall_blocks_feet_and_sight_until_wave_4() {
    let waves = wave(&[r#"troop: "bulwark", pace: 4"#]).repeat(4);
    let fields =
        format!(r#"turrets: [(kind: "beacon", at: (520, 200), sweep: 0)], waves: [{waves}]"#);
    let frames = play_level(&with_recipe("A wall that falls", &fields), 90.0);
    let is_seen_at_entry = |id| {
        frames.iter().flat_map(|frame| &frame.troops).find(|troop| troop.id.0 == id).unwrap().seen
    };
    let walks_straight = |id| path_of(&frames, id).iter().all(|at| at.x == 520.0);
    assert_eq!([0, 1, 2, 3].map(is_seen_at_entry), [false, false, false, true]);
    assert_eq!([0, 1, 2, 3].map(walks_straight), [false, false, false, true]);
}

#[test]
fn a_turret_sees_through_where_a_broken_barricade_stood() {
    let waves = wave(&[r#"troop: "sapper""#, r#"troop: "marcher", delay: 3"#]);
    let fields = format!(
        r#"credits: 40, barricades: 1, turrets: [(kind: "beacon", at: (520, 250), sweep: 0)], waves: [{waves}]"#
    );
    let plan = plan("(wave: 1, order: Barricade(at: (520, 300), angle: 0))");
    let battle = Battle::following(level(&with_recipe("A troop that breaks", &fields)), &plan);
    let frames = record_frames(battle, 60.0);
    let is_seen_behind_it = |id| {
        let troops = frames.iter().flat_map(|frame| &frame.troops);
        troops.filter(|troop| troop.id.0 == id && troop.at.y > 330.0).any(|troop| troop.seen)
    };
    assert_eq!([0, 1].map(is_seen_behind_it), [false, true]);
}
