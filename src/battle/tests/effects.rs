//! Each word of the effects' vocabulary that no recipe shows.

use super::*;
use crate::level::Owner;

/// A turret that looks north, and deals 10 damage ten times a second.
const LASER: &str = "cone: 40, pan: 0, bands: [(to: 300, act: Laser(damage: 10, reload: 0.1))]";

/// Returns a firing range whose turret has `effects`.
fn range(effects: &str, troops: &[(&str, i32, i32)], kinds: &str, rest: &str) -> String {
    firing_range(&format!("{LASER}, effects: [{effects}]"), "sweep: 0", troops, kinds, rest)
}

/// Returns the damage to one troop with these `fields`, in the first second under a turret with
/// `effects`. It is 100 if nothing changes it.
fn damage(effects: &str, fields: &str, rest: &str) -> u32 {
    let kinds = format!(r#""own": (like: "dummy", {fields})"#);
    damage_to(&play_level(&range(effects, &[("own", 0, 100)], &kinds, rest), 1.0), 0)
}

#[test]
fn modifiers_add_and_then_multiply_in_any_order() {
    let parts = [
        "(change: Damage, times: 2),",
        "(change: Damage, add: 5),",
        "(change: Damage, times: 1.5),",
    ];
    for order in [[0, 1, 2], [2, 0, 1], [1, 2, 0]] {
        assert_eq!(damage(&order.map(|index| parts[index]).concat(), "", ""), 450);
    }
    assert_eq!(damage("(change: Damage, add: -50)", "", ""), 0);
}

#[test]
fn each_number_of_a_shot_or_a_troop_can_be_changed() {
    assert_eq!(damage("(change: Reload, times: 2)", "", ""), 50);
    assert_eq!(damage("(change: Reload, add: 0.4)", "", ""), 20);
    assert_eq!(damage("(change: Range, add: -201)", "", ""), 0);
    assert_eq!(damage("(change: Armour, add: -3)", "armour: 4", ""), 90);
    assert_eq!(damage("", "effects: [(change: Armour, add: 4)]", ""), 60);
    assert_eq!(damage("", "effects: [(change: DamageTaken, times: 0.25)]", ""), 25);

    let second = |effects| {
        damage_to(
            &play_level(&range(effects, &[("dummy", 0, 100), ("dummy", 20, 100)], "", ""), 1.0),
            1,
        )
    };
    assert_eq!(
        ["", "(change: Forks, add: 1)", "(change: Splash, add: 25)"].map(second),
        [0, 50, 100]
    );
    let aside =
        |effects| damage_to(&play_level(&range(effects, &[("dummy", 60, 100)], "", ""), 1.0), 0);
    assert_eq!(["", "(change: Cone, times: 2)"].map(aside), [0, 100]);
}

#[test]
fn each_condition_decides_whether_a_modifier_applies() {
    let doubled = |condition: &str| format!("(change: Damage, times: 2, when: [{condition}]),");
    let on_entry = |action: &str| format!("effects: [(on: Enters, do: [{action}])]");
    let river = "rivers: [(area: [(0, 550), (1000, 650)])]";
    for (condition, fields, rest) in [
        ("InRiver", "", river),
        ("Flying", "gait: Fly", ""),
        ("Boss", "boss: true", ""),
        ("Burning", &on_entry("Burn(damage: 1, lasts: 5)"), ""),
        ("Stunned", &on_entry("Stun(lasts: 5)"), ""),
    ] {
        assert_eq!(damage(&doubled(condition), fields, rest), 200, "{condition}");
        assert_eq!(damage(&doubled(condition), "", ""), 100, "{condition}");
    }
    // These take hold after the first shot.
    assert_eq!(damage(&doubled("Marked"), &on_entry("Mark(lasts: 5)"), ""), 190);
    assert_eq!(damage(&doubled("Slowed"), &on_entry("Slow(pace: 0.5, lasts: 5)"), ""), 190);
    assert_eq!(damage(&doubled("Shielded"), &on_entry("Shield(amount: 40)"), ""), 80);
    assert_eq!(damage(&doubled("Below(health: 0.95)"), "health: 1000", ""), 140);
    assert_eq!(damage(&doubled("Unhurt(seconds: 1)"), "", ""), 110);
    assert_eq!(
        [r#"Kind(name: "own")"#, r#"Kind(name: "mite")"#].map(|kind| damage(
            &doubled(kind),
            "",
            ""
        )),
        [200, 100]
    );
    assert_eq!(damage("(change: Damage, times: 2, unless: [Boss])", "boss: true", ""), 100);
}

#[test]
fn eyes_neighbours_and_mirrors_are_counted() {
    let with_beacons = |effects: &str, count: i32| {
        let beacons = (1..=count)
            .map(|index| format!(r#"kind: "beacon", at: ({}, 500), sweep: 0"#, 500 + 20 * index));
        let text = beacons.fold(range(effects, &[("dummy", 0, 100)], "", ""), |text, beacon| {
            with_turret(&text, &beacon)
        });
        damage_to(&play_level(&text, 1.0), 0)
    };
    for (effect, expected) in [
        ("when: [SeenBy(eyes: 3)]", [100, 100, 200]),
        ("per: OtherEye", [100, 200, 400]),
        ("per: OtherEye, up_to: 1", [100, 200, 200]),
        ("when: [NearTurret(within: 25)]", [100, 200, 200]),
        ("per: Turret(within: 45)", [100, 200, 400]),
    ] {
        assert_eq!(
            [0, 1, 2]
                .map(|count| with_beacons(&format!("(change: Damage, times: 2, {effect})"), count)),
            expected,
            "{effect}"
        );
    }

    // The first mirror sends the light east, and the second sends it south.
    let mirrors = "mirrors: [[(480, 560), (520, 600)], [(560, 600), (600, 560)]]";
    let by_mirrors = |effects: &str, rest: &str| {
        damage_to(
            &play_level(
                &range(effects, &[("dummy", 80, 0)], "", &format!("{mirrors}, {rest}")),
                1.0,
            ),
            0,
        )
    };
    assert_eq!(
        [
            by_mirrors("", ""),
            by_mirrors("", "bounces: 2"),
            by_mirrors("(change: Bounces, add: 1)", "")
        ],
        [0, 100, 100]
    );
    assert_eq!(by_mirrors("(change: Damage, add: 1, per: Bounce)", "bounces: 3"), 120);
    assert_eq!(by_mirrors("(change: Damage, times: 2, when: [InMirror])", "bounces: 2"), 200);
    assert_eq!(damage("(change: Damage, times: 2, when: [InMirror])", "", ""), 100);
}

#[test]
fn a_triggered_effect_obeys_its_cooldown_its_rarity_and_its_limit() {
    let extra = |fields: &str| {
        damage(&format!("(on: Hit, do: [Damage(amount: 1)], {fields})"), "", "") - 100
    };
    assert_eq!(["", "cooldown: 0.5", "one_in: 3", "limit: 4"].map(extra), [10, 2, 3, 4]);
    assert_eq!(
        damage(
            "(on: Every(seconds: 0.25), to: InSight, do: [Damage(share: 0.01)])",
            "health: 1000",
            ""
        ),
        140
    );
    assert_eq!(
        damage(
            "(on: Every(seconds: 0.25), to: InSight, when: [Boss], do: [Damage(amount: 9)])",
            "",
            ""
        ),
        100
    );
    assert_eq!(
        damage("(on: WaveStart, do: [Apply(change: Damage, times: 2, lasts: 0.45)])", "", ""),
        150
    );
}

#[test]
fn a_troop_leaves_the_dark_only_after_a_full_second_unseen() {
    // The cone goes all round, and the troop is out of it for most of each turn.
    let ambushes = |pan: u32| {
        let turret = format!(
            "cone: 20, pan: {pan}, track: 0, bands: [(to: 300, act: Watch(mark: 0))], effects: [(on: LeavesDark, do: [Damage(amount: 1)])]"
        );
        damage_to(
            &play_level(&firing_range(&turret, "sweep: 360", &[("dummy", 0, 100)], "", ""), 4.0),
            0,
        )
    };
    assert_eq!([300, 360].map(ambushes), [4, 1]);
}

#[test]
fn a_chain_reaction_stops_at_the_greatest_depth_and_every_death_in_it_is_paid() {
    let bomb = r#""bomb": (health: 1, speed: 0, effects: [(on: Death, to: Troops(within: 25), do: [Damage(amount: 5), Pay(credits: 1)])])"#;
    let row = Vec::from_iter((0..20).map(|index| ("bomb", 20 * index, 20)));
    let mut battle = Battle::new(level(&range("", &row, bomb, "")));
    assert_eq!(battle.run(2.0).summary().killed, 8);
    assert_eq!(battle.progress().earned, 8);
}

#[test]
fn a_stunned_or_pushed_troop_always_gets_through() {
    for action in ["Stun(lasts: 0.5, immunity: 0.1)", "Push(distance: 200, immunity: 0.1)"] {
        let turret = format!(
            "bands: [(to: 2000, act: Laser(damage: 0, reload: 0))], effects: [(on: Hit, do: [{action}])]"
        );
        let text = firing_range(&turret, "sweep: 360", &[("runner", 0, 100)], "", "");
        let summary = Battle::new(level(&text)).run(120.0).summary();
        assert!(summary.leaked == 1 && summary.ticks > 8 * 60, "{action}: {summary:?}");
    }
}

#[test]
fn a_push_stops_at_a_wall() {
    let text = range(
        "(on: Hit, do: [Push(distance: 500)])",
        &[("dummy", 0, 100)],
        "",
        "glass: [[(300, 650), (700, 650)]]",
    );
    let end = *path_of(&play_level(&text, 3.0), 0).last().unwrap();
    assert!(end.distance(vec2(500.0, 645.0)) < 0.1, "{end}");
}

#[test]
fn an_immune_troop_is_not_burnt_slowed_or_stunned() {
    let actions =
        "(on: Hit, do: [Burn(damage: 50, lasts: 3), Slow(pace: 0.1, lasts: 3), Stun(lasts: 3)])";
    let kinds = r#""own": (like: "dummy", speed: 30, immune: [Burn, Slow, Stun])"#;
    let frames = play_level(&range(actions, &[("own", 0, 200)], kinds, ""), 2.0);
    assert_eq!((speed_of(&frames, 0, 100), damage_to(&frames, 0)), (30.0, 200));
}

#[test]
fn a_moving_aura_reaches_those_near_its_owner_and_does_not_add_up() {
    let kinds = r#""walker": (like: "dummy", speed: 20),
        "drummer": (like: "dummy", effects: [(change: Speed, times: 2, to: Troops(within: 80))])"#;
    let troops =
        [("walker", 300, 0), ("walker", -300, 0), ("drummer", 330, 0), ("drummer", 270, 0)];
    let frames = play_level(&range("", &troops, kinds, ""), 4.0);
    assert!(
        (20..100)
            .all(|tick| speed_of(&frames, 0, tick) == 40.0 && speed_of(&frames, 1, tick) == 20.0)
    );
    assert_eq!(speed_of(&frames, 0, 200), 20.0);
}

#[test]
fn a_dying_troop_can_darken_turrets_heal_others_and_leave_a_light() {
    let kinds = r#""own": (health: 1, speed: 0, effects: [
        (on: Death, to: Turrets(within: 150), do: [Stun(lasts: 1), Light(range: 90, lasts: 0.5)]),
        (on: Death, to: Troops(within: 150), do: [Heal(amount: 7)])]),
        "hurt": (health: 100, speed: 0, effects: [(on: Enters, do: [Damage(amount: 20)])])"#;
    let frames = play_level(&range("", &[("own", 0, 100), ("hurt", 80, 100)], kinds, ""), 2.0);
    let count = |is_so: fn(&TraceFrame) -> bool| frames.iter().filter(|frame| is_so(frame)).count();
    assert_eq!(count(|frame| frame.turrets[0].dark), 61);
    assert_eq!(count(|frame| frame.troops.last().unwrap().seen), 30);
    assert_eq!(frames[5].troops[0].health, 87);
}

#[test]
fn counters_carry_over_between_waves_and_a_leak_can_reset_them_or_steal() {
    let text = r#"(size: (400, 400), credits: 30, turrets: [(kind: "own", at: (200, 20), sweep: 0)],
        turret_kinds: {"own": (like: "sentry", effects: [
            (on: Kill, per: Health, do: [Count(name: "souls")]),
            (on: WaveEnd, per: Counter(name: "souls"), do: [Pay(credits: 1)]),
            (on: Leak, do: [Reset(name: "souls")])])},
        troop_kinds: {"thief": (health: 999, speed: 400, effects: [(on: Leak, do: [Pay(credits: -500)])])},
        waves: [(groups: [(troop: "mite", formation: Column)]), (groups: [(troop: "mite", formation: Column)]), (groups: [(troop: "thief")])])"#;
    let (mut battle, mut credits) = (Battle::new(level(text)), Vec::new());
    while battle.step() {
        credits.push(battle.progress().credits(battle.scenario()));
    }
    credits.dedup();
    assert_eq!(credits, [30, 42, 66, 0]);
}

#[test]
fn a_price_can_depend_on_neighbours_and_an_aura_comes_and_goes_during_a_wave() {
    let kinds = r#""dear": (cost: 100, effects: [(change: Cost, add: 50, per: Turret(within: 999)), (change: Range, times: 2, to: Turrets(within: 100))]), "test""#;
    let text = range("", &[("dummy", 0, 400)], "", r#"credits: 999, shop: ["dear"]"#)
        .replace(r#"{"test""#, &format!("{{{kinds}"));
    let orders = r#"(wave: 1, tick: 60, order: Build(kind: "dear", at: (560, 500))), (wave: 1, tick: 120, order: Sell(turret: 1))"#;
    let battle = || Battle::following(level(&text), &plan(orders));
    assert_eq!(battle().run(1.5).summary().spent, 150);
    let hits = hits_on(&record_frames(battle(), 3.0), 0);
    assert_eq!((hits[0], hits.len()), (61, 10));
}

#[test]
fn descriptions_say_all_that_an_effect_does() {
    let describe = |effect: &str| {
        let level = level(&range(
            &format!(r#"{effect}, (on: Kill, do: [Count(name: "kills")])"#),
            &[],
            "",
            "",
        ));
        level.units.turrets["test"].loadout.effects.describe(Owner::Turret).remove(0)
    };
    for (effect, sentence) in [
        (
            "(change: Reload, times: 0.8, when: [Marked], unless: [Boss])",
            "−20% reload time while the troop is marked, unless the troop is a boss.",
        ),
        (
            r#"(change: Damage, add: 0.5, per: Counter(name: "kills"), up_to: 9)"#,
            r#"+0.5 damage for each of its "kills", up to 9."#,
        ),
        (
            "(change: Range, times: 1.25, to: Turrets(within: 90))",
            "Other turrets within 90 get +25% range.",
        ),
        (
            "(change: Armour, add: -2, to: InSight)",
            "It gives −2 armour to every troop that it sees.",
        ),
        (
            "(on: Every(seconds: 0.1), to: Troops(within: 50, count: 2), do: [Mark(lasts: 1.5), Pay(credits: 1)], limit: 3)",
            "Every 0.1 s, it marks the 2 closest troops within 50 for 1½ s, and pays 1 credit (3 times at most in a wave).",
        ),
    ] {
        assert_eq!(describe(effect), sentence);
    }
}

#[test]
fn a_death_nearby_sets_off_the_effects_of_turrets_and_troops_within_its_distance() {
    let kinds = r#""victim": (health: 10, speed: 0),
        "priest": (like: "dummy", effects: [(on: DeathNearby(within: 80), limit: 5, do: [Spawn(troop: "dummy")])])"#;
    let troops = [("victim", 0, 100), ("victim", 0, 250), ("priest", 70, 100)];
    let collector =
        r#"(on: DeathNearby(within: 200), do: [Count(name: "souls"), Pay(credits: 3)])"#;
    let last = play_level(&range(collector, &troops, kinds, ""), 0.3).pop().unwrap();
    assert_eq!(last.troops.iter().filter(|troop| troop.kind == "dummy").count(), 1);
    assert_eq!((last.turrets[0].counters["souls"], last.credits), (1, 3));
}

#[test]
fn a_victim_can_explode_for_a_share_of_its_own_health() {
    let pyre =
        "(on: Kill, to: Troops(within: 90), do: [Damage(amount: 1)], per: Health, for_every: 2)";
    let text = range(
        pyre,
        &[("victim", 0, 100), ("dummy", 70, 100)],
        r#""victim": (health: 30, speed: 0)"#,
        "",
    );
    assert_eq!(damage_to(&play_level(&text, 1.0), 1), 15);
}

#[test]
fn a_turret_can_overheat_and_put_itself_out() {
    assert_eq!(damage("(on: Hit, one_in: 3, to: Itself, do: [Stun(lasts: 2)])", "", ""), 30);
}

#[test]
fn the_trace_shows_what_effects_have_left_on_a_troop() {
    let effects = "(on: Hit, do: [Burn(damage: 4, lasts: 2), Stun(lasts: 2), Shield(amount: 500)])";
    let frames = play_level(&range(effects, &[("dummy", 0, 100)], "", ""), 0.05);
    let troop = &frames.last().unwrap().troops[0];
    assert_eq!((troop.burn, troop.stunned, troop.shield), (Some(4), true, Some(500)));
}
