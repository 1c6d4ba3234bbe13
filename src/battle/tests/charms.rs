//! What each built-in charm does, on a range where every plain shot deals 100.

use std::collections::BTreeSet;

use super::*;
use crate::{
    level::{Action, Family, Ticks},
    sim::{
        core::{Giver, TickCount, TurretId},
        orders::Order,
        troop::{ActiveEffects, Spotted},
        turret::Lamp,
    },
};

/// The kinds that stand on the range. A gun is blind within 80, and a glance sees only for a
/// moment.
const KINDS: &str = r#"
    turret_kinds: {
        "gun": (cone: 20, pan: 0, track: 0, bands: [(to: 80, act: Blind), (to: 300, act: Laser(damage: 100, reload: 0.5))]),
        "spinner": (like: "gun", pan: 120),
        "rod": (like: "gun", bands: [(to: 300, act: Pierce(damage: 100, reload: 0.5))]),
        "lob": (like: "gun", bands: [(to: 300, act: Lob(damage: 100, reload: 0.5, splash: 10))]),
        "hub": (like: "gun", relay: 1, bands: [(to: 300, act: Laser(damage: 0, reload: 0.5))]),
        "eye": (cone: 360, bands: [(to: 900, act: Watch(mark: 0))]),
        "glance": (cone: 360, bands: [(to: 900, act: Watch(mark: 60))], effects: [(on: WaveStart, to: Itself, do: [Stun(lasts: 600)])]),
    },
    troop_kinds: {"dummy": (health: 1000000, speed: 0), "walker": (health: 1000000, speed: 60), "prey": (health: 1200, speed: 0)},"#;

/// A gun in the middle of the range that faces east, and a dummy in front of it.
const GUN: Placed = ("gun", 0, 0, 0);
const DUMMY: Standing = ("dummy", 150, 0);
/// A mirror to the east of the gun, and a dummy that the gun sees only in it.
const MIRROR: &str = "mirrors: [[(600, 400), (600, 600)]],";
const REFLECTED: Standing = ("dummy", -50, 10);
/// A relay that faces north, an eye for it, and a gun that feeds it 200 damage a second.
const FED_RELAY: [Placed; 3] = [("hub", 0, 0, 90), ("eye", -300, 300, 0), ("gun", -200, 0, 0)];
const NORTH: Standing = ("dummy", 0, 200);

/// A turret's kind, its place relative to the middle of the range, and its facing.
type Placed = (&'static str, i32, i32, i32);
/// A troop's kind, and its place relative to the middle of the range.
type Standing = (&'static str, i32, i32);

/// Plays ranges, and remembers which charms have been tried.
#[derive(Default)]
struct Range {
    tried: BTreeSet<String>,
}

impl Range {
    /// Returns a battle of three equal waves, in which the player has `charms`. `rest` adds fields
    /// to the level.
    fn battle(
        &mut self,
        charms: &[&str],
        turrets: &[Placed],
        troops: &[Standing],
        rest: &str,
    ) -> Battle {
        self.tried.extend(charms.iter().map(|&name| name.to_owned()));
        let turrets = String::from_iter(turrets.iter().map(|&(kind, x, y, facing)| {
            let sweep = if kind == "spinner" { 360 } else { 0 };
            format!(
                r#"(kind: "{kind}", at: ({}, {}), facing: {facing}, sweep: {sweep}),"#,
                500 + x,
                500 + y
            )
        }));
        let gates = String::from_iter(
            troops
                .iter()
                .enumerate()
                .map(|(id, (_, x, y))| format!(r#""{id}": [({}, {})],"#, 500 + x, 500 + y)),
        );
        let groups = String::from_iter(
            troops
                .iter()
                .enumerate()
                .map(|(id, (kind, ..))| format!(r#"(troop: "{kind}", from: "{id}"),"#)),
        );
        let waves = format!("(groups: [{groups}]),").repeat(3);
        Battle::new(level(&format!(
            "(size: (1000, 1000), charms: {charms:?}, turrets: [{turrets}], gates: {{{gates}}}, waves: [{waves}], {KINDS} {rest})"
        )))
    }

    /// Returns the frames of 30 seconds with one charm.
    fn frames(
        &mut self,
        charm: &str,
        turrets: &[Placed],
        troops: &[Standing],
        rest: &str,
    ) -> Vec<TraceFrame> {
        record_frames(self.battle(&[charm], turrets, troops, rest), 30.0)
    }

    /// Returns the damage of each hit on the first troop, with one charm.
    fn hits(
        &mut self,
        charm: &str,
        turrets: &[Placed],
        troops: &[Standing],
        rest: &str,
    ) -> Vec<u32> {
        damages(&self.frames(charm, turrets, troops, rest), 0)
    }

    /// Asserts that every built-in charm whose first family is `family` has been tried.
    #[track_caller]
    fn assert_covers(self, family: Family) {
        let level = level("(size: (9, 9), waves: [])");
        let members =
            Vec::from_iter(level.units.charms.values().filter(|charm| charm.families[0] == family));
        assert!(members.len() >= 6);
        assert_eq!(
            Vec::from_iter(
                members.iter().map(|charm| &charm.name).filter(|name| !self.tried.contains(*name))
            ),
            [""; 0]
        );
    }
}

/// Returns the damage of each hit on `troop`.
fn damages(frames: &[TraceFrame], troop: u32) -> Vec<u32> {
    let hits = frames.iter().flat_map(|frame| &frame.hits);
    hits.filter(|hit| hit.troop.0 == troop).map(|hit| hit.damage).collect()
}

#[test]
fn dark_charms_reward_unlit_ground() {
    let mut range = Range::default();
    // The walker comes into range after three and a quarter seconds.
    let (north_gun, walker) = ([("gun", 0, 0, 90)], [("walker", 0, 495)]);
    assert_eq!(range.hits("dread", &north_gun, &walker, "")[..2], [60_000, 100]);
    let frames = range.frames("startle", &north_gun, &walker, "");
    assert_eq!([190, 220, 270].map(|tick| speed_of(&frames, 0, tick)), [60.0, 0.0, 60.0]);
    let frames = range.frames("bramble", &north_gun, &walker, "");
    assert_eq!([100, 400].map(|tick| speed_of(&frames, 0, tick)), [39.0, 60.0]);

    let frames = range.frames("blink", &[GUN], &[DUMMY], "");
    assert_eq!((damages(&frames, 0)[0], &hits_on(&frames, 0)[7..9]), (150, &[211, 307][..]));
    assert_eq!(range.hits("rude awakening", &[GUN], &[DUMMY], "")[3..5], [220, 100]);
    let frames = range.frames("flash powder", &[GUN], &[DUMMY, ("dummy", 150, 55)], "");
    assert_eq!(damages(&frames, 1), [25_000]);

    let prey = [("prey", 150, 0)];
    let first_hits = |frames: Vec<TraceFrame>| [0, 1, 2].map(|troop| damages(&frames, troop)[0]);
    assert_eq!(first_hits(range.frames("miser's wick", &[GUN], &prey, "")), [100, 110, 121]);
    assert_eq!(
        first_hits(range.frames("miser's wick", &[GUN, ("eye", 0, 99, 0)], &prey, "")),
        [100; 3]
    );

    let frames = range.frames("new moon", &[GUN], &[DUMMY], "");
    assert_eq!(
        (&damages(&frames, 0)[6..8], path_of(&frames, 0)[20].round()),
        (&[200, 100][..], vec2(685.0, 500.0))
    );
    range.assert_covers(Family::Dark);
}

#[test]
fn crossfire_charms_reward_more_eyes() {
    let mut range = Range::default();
    let eyes = [GUN, ("eye", 0, 60, 0), ("eye", 0, -60, 0)];
    assert_eq!(
        [1, 2, 3].map(|count| range.hits("triangulation", &eyes[..count], &[DUMMY], "")[0]),
        [100, 129, 168]
    );
    assert_eq!(
        [2, 3].map(|count| range.hits("stage fright", &eyes[..count], &[DUMMY], "")[0]),
        [100, 150]
    );
    let frames = range.frames("stage fright", &eyes[..2], &[("walker", 150, 20)], "");
    assert_eq!(speed_of(&frames, 0, 10), 30.0);
    let frames =
        record_frames(range.battle(&["fly's eye", "triangulation"], &[GUN], &[DUMMY], ""), 1.0);
    assert_eq!(damages(&frames, 0)[0], 194);
    assert_eq!(
        [60, 400].map(|x| range.hits("pincer", &[GUN, ("eye", x, 60, 0)], &[DUMMY], "")[0]),
        [100, 200]
    );
    assert_eq!(range.hits("owl feather", &[GUN], &[("dummy", 325, 75)], "")[0], 100);
    assert_eq!(
        [1, 2]
            .map(|count| range.hits("witness", &eyes[..count], &[DUMMY, ("prey", 100, 0)], "")[0]),
        [100, 102]
    );

    let judged = [2, 3].map(|count| {
        let hits = range.hits("tribunal", &eyes[..count], &[DUMMY], "");
        hits.iter().take(5).filter(|&&damage| damage == 20_000).count()
    });
    assert_eq!(judged, [0, 3]);

    let mut battle = range.battle(&["corpse candle"], &[GUN], &[DUMMY, ("prey", 100, 0)], "");
    let mut lights_after = |seconds| {
        let world = &mut battle.run(seconds).world;
        world.query::<&Lamp>().iter(world).count()
    };
    assert_eq!([5.0, 1.0, 2.0].map(&mut lights_after), [0, 1, 0]);
    range.assert_covers(Family::Crossfire);
}

#[test]
fn mirror_charms_reward_reflected_light() {
    let mut range = Range::default();
    let near = ("dummy", 90, 0);
    for (charm, direct, reflected) in [
        ("pedlar's pack", 100, 160),
        ("hall of mirrors", 100, 150),
        ("looking glass", 75, 100),
        ("double", 200, 100),
    ] {
        assert_eq!(
            [near, REFLECTED].map(|troop| range.hits(charm, &[GUN], &[troop], MIRROR)[0]),
            [direct, reflected],
            "{charm}"
        );
    }
    assert_eq!(
        hits_on(&range.frames("looking glass", &[GUN], &[REFLECTED], MIRROR), 0)[..2],
        [1, 13]
    );
    assert_eq!(range.hits("medusa", &[GUN], &[REFLECTED], MIRROR)[..2], [100, 160]);
    let frames = range.frames(
        "quicksilver",
        &[GUN],
        &[REFLECTED, ("dummy", -90, -20), ("dummy", -55, 30)],
        MIRROR,
    );
    assert_eq!([1, 2].map(|troop| damages(&frames, troop)[0]), [50, 50]);
    assert_eq!(range.hits("vanity", &[GUN], &[REFLECTED, ("prey", -20, 10)], MIRROR)[0], 110);

    let frames = range.frames("kaleidoscope", &[GUN], &[REFLECTED, ("dummy", -55, 70)], MIRROR);
    assert_eq!([0, 1].map(|troop| damages(&frames, troop)[0]), [170, 40_000]);

    let mut battle = range.battle(&["hall of mirrors", "pedlar's pack"], &[GUN], &[DUMMY], "");
    let turret = battle.world.query::<&crate::sim::turret::Turret>().single(&battle.world).unwrap();
    assert_eq!((turret.loadout.bounces, battle.scenario().supplies(&[]).mirrors), (Some(3), 6));
    range.assert_covers(Family::Mirror);
}

#[test]
fn stare_charms_reward_a_turret_that_is_left_alone() {
    let mut range = Range::default();
    let frames = range.frames("old stare", &[GUN], &[("prey", 150, 0)], "");
    assert_eq!([0, 1, 2].map(|troop| damages(&frames, troop)[0]), [100, 112, 125]);
    let level = range.battle(&["old stare"], &[GUN], &[("prey", 150, 0)], "").level().clone();
    let frames = record_frames(
        Battle::following(level, &plan("(wave: 3, order: Aim(turret: 0, facing: 1, sweep: 0))")),
        30.0,
    );
    assert_eq!([1, 2].map(|troop| damages(&frames, troop)[0]), [112, 100]);

    let hits = range.hits("lighthouse", &[("spinner", 0, 0, 20)], &[DUMMY], "");
    assert_eq!((&hits[..3], hits.last().unwrap() / 10), (&[100, 125, 156][..], 59));
    let hits = range.hits("grudge", &[GUN], &[DUMMY], "");
    assert_eq!([hits[0], hits[2], hits[5]], [100, 175, 250]);
    assert_eq!(range.hits("blinkers", &[GUN], &[("dummy", 380, 0)], "")[0], 160);
    assert_eq!(range.hits("vow", &[GUN], &[DUMMY], "")[0], 200);
    assert_eq!(
        [200, 240].map(|y| range.hits("hermit", &[GUN, ("eye", 0, y, 0)], &[DUMMY], "")[0]),
        [100, 179]
    );
    let frames = range.frames(
        "skewer",
        &[("rod", 0, 0, 0)],
        &[("dummy", 200, 0), ("dummy", 100, 0), DUMMY],
        "",
    );
    assert_eq!([1, 2, 0].map(|troop| (damages(&frames, troop)[0] + 5) / 10), [10, 13, 17]);
    let frames = range.frames("basilisk", &[GUN], &[("prey", 150, 0)], "");
    assert_eq!(
        (damages(&frames, 0), damages(&frames, 1)[0] / 2),
        ([vec![100; 9], vec![480]].concat(), 52)
    );
    range.assert_covers(Family::Stare);
}

#[test]
fn supply_charms_reward_relays() {
    let mut range = Range::default();
    assert_eq!(
        ["tinker's kit", "choir", "long chain"].map(|charm| range.hits(
            charm,
            &FED_RELAY,
            &[NORTH],
            ""
        )[0]),
        [150, 125, 100]
    );
    let chained = [&FED_RELAY[..], &[("hub", -100, 0, 0)]].concat();
    assert_eq!(
        ["choir", "long chain"].map(|charm| range.hits(charm, &chained, &[NORTH], "")[0]),
        [156, 200]
    );
    let busy = [NORTH, ("dummy", 50, 20)];
    assert_eq!(
        ["overflow", "choir"]
            .map(|charm| range.hits(charm, &FED_RELAY, &busy, "").first().copied()),
        [Some(70), None]
    );
    let frames =
        range.frames("hot wire", &FED_RELAY, &[("dummy", -150, 0), ("dummy", -150, 30)], "");
    assert_eq!([0, 1].map(|troop| damages(&frames, troop).len()), [5, 0]);
    assert_eq!(range.hits("sunburst", &FED_RELAY, &[("dummy", 30, 210), NORTH], "")[0], 100);
    assert_eq!(range.hits("cistern", &FED_RELAY, &[NORTH, ("prey", 0, 100)], "")[0], 110);

    let frames = range.frames("thunderhead", &FED_RELAY, &[NORTH, ("dummy", 60, 230)], "");
    assert_eq!([0, 1].map(|troop| (damages(&frames, troop)[0] + 1) / 10), [18, 8_000]);

    let battle = range.battle(&["tinker's kit"], &[GUN], &[DUMMY], "credits: 40,");
    let build = Order::Build { kind: "relay".into(), at: vec2(9.0, 9.0), facing: 0.0, sweep: 0.0 };
    assert_eq!(battle.progress().with_orders([&build], battle.scenario()).unwrap().spent, 40);
    range.assert_covers(Family::Supply);
}

#[test]
fn rumour_charms_reward_unseen_kills_and_surprises() {
    let mut range = Range::default();
    let (unseen, seen) =
        ([("lob", 0, 0, 0), ("glance", 0, 99, 0)], [("lob", 0, 0, 0), ("eye", 0, 99, 0)]);
    let with_prey = [DUMMY, ("prey", 100, 0)];
    assert_eq!(
        [unseen, seen].map(|turrets| range.hits("bad news", &turrets, &[DUMMY], "")[1]),
        [200, 100]
    );
    assert_eq!(
        [unseen, seen].map(|turrets| range.hits("tall tale", &turrets, &with_prey, "")[5]),
        [108, 100]
    );
    assert_eq!(
        [unseen, seen].map(|turrets| range
            .battle(&["hush money"], &turrets, &with_prey, "")
            .run(20.0)
            .progress()
            .earned),
        [10, 0]
    );

    let mut battle = range.battle(&["whisper"], &[GUN], &[DUMMY], "");
    let world = &mut battle.run(0.1).world;
    let now = *world.resource::<TickCount>();
    assert!(
        world.query::<&Spotted>().single(world).unwrap().marked_until.seconds()
            > now.0.seconds() + 3.5
    );
    assert_eq!(range.hits("false front", &[GUN], &[DUMMY], "")[39..41], [300, 100]);
    assert_eq!(range.hits("false front", &[GUN, ("eye", 0, 99, 0)], &[DUMMY], "")[0], 100);
    let frames = range.frames("feint", &[GUN], &[("prey", 150, 0)], "");
    assert_eq!([0, 1].map(|troop| damages(&frames, troop)[0]), [160, 100]);
    assert_eq!(range.hits("panic", &[GUN], &[("dummy", 100, 50), ("prey", 100, 0)], ""), [200]);
    let frames =
        range.frames("dead reckoning", &[("lob", 0, 0, 0)], &[DUMMY, ("dummy", 170, 0)], "");
    assert_eq!([0, 1].map(|troop| (damages(&frames, troop)[0] + 1) / 10), [16, 16]);
    assert!(hits_on(&frames, 0).last() < Some(&(6 * 60)));
    range.assert_covers(Family::Rumour);
}

#[test]
fn a_charm_is_credited_with_what_it_adds_and_its_counters_are_shared_by_all_turrets() {
    let tithe = r#"charm_kinds: {"tithe": (effects: [(on: WaveEnd, do: [Pay(credits: 7)]), (on: Hit, do: [Count(name: "hits")])])},"#;
    let mut battle = Range::default().battle(
        &["tithe", "vow"],
        &[GUN, ("gun", 300, 0, 180)],
        &[("prey", 150, 0)],
        tithe,
    );
    let charms = Vec::from_iter(
        battle
            .run(60.0)
            .summary()
            .charms
            .into_iter()
            .map(|charm| (charm.name, charm.damage, charm.credits)),
    );
    assert_eq!(charms, [("tithe".into(), 0, 21), ("vow".into(), 1800, 0)]);
    let progress = battle.progress();
    assert_eq!(
        (progress.earned, progress.giver_records[&Giver::Charm("tithe".into())].counters["hits"]),
        (21, 18)
    );
    assert!(progress.turret(TurretId(0)).unwrap().counters.is_empty());
}

#[test]
fn a_charm_is_credited_with_its_splash_its_forks_and_what_it_adds_to_drones() {
    let credited = |charm, turrets: &[Placed], troops: &[Standing], rest| {
        let mut battle = Range::default().battle(&[charm], turrets, troops, rest);
        battle.run(5.0);
        let credit = battle
            .world
            .resource::<ActiveEffects>()
            .record_of_charm(battle.scenario(), charm)
            .damage;
        let frames = record_frames(Range::default().battle(&[charm], turrets, troops, rest), 5.0);
        (credit as f32, [0, 1].map(|troop| damage_to(&frames, troop) as f32))
    };
    let assert_near = |credit: f32, expected: f32| {
        assert!(
            expected > 0.0 && (credit / expected - 1.0).abs() < 0.08,
            "{credit} is not {expected}"
        )
    };
    let (credit, damage) = credited("sunburst", &FED_RELAY, &[NORTH, ("dummy", 30, 210)], "");
    assert_near(credit, damage[1]);
    let (credit, damage) =
        credited("quicksilver", &[GUN], &[REFLECTED, ("dummy", -90, -20)], MIRROR);
    assert_near(credit, damage[1]);
    let (credit, damage) =
        credited("bad news", &[("hive", 0, 0, 0), ("eye", 0, 99, 0)], &[DUMMY], "");
    assert_near(credit, 0.4 * damage[0]);
}

#[test]
fn an_upgrade_enlarges_a_charms_benefits_and_leaves_its_drawbacks() {
    let level = level("(size: (9, 9), waves: [])");
    let upgraded = |name: &str| level.units.charms[name].effects_after(2);
    let glass = upgraded("looking glass").turrets.modifiers;
    assert!((glass[0].change.times - 0.16).abs() < 1e-6);
    assert_eq!(glass[1..], level.units.charms["looking glass"].effects.turrets.modifiers[1..]);
    assert_eq!(
        upgraded("blink").turrets.triggered,
        level.units.charms["blink"].effects.turrets.triggered
    );
    assert_eq!(
        upgraded("panic").turrets.triggered[0].actions,
        [Action::Damage { amount: 4, share: 0.0 }, Action::Mark(Ticks::from_seconds(4.0))]
    );
    for charm in level.units.charms.values() {
        assert!(
            (0..2).all(|count| charm.effects_after(count) != charm.effects_after(count + 1)),
            "{}",
            charm.name
        );
    }
}

#[test]
fn the_order_of_charms_does_not_matter() {
    let play = |charms: &[&str]| {
        Range::default()
            .battle(charms, &[GUN, ("eye", 0, 99, 0)], &[DUMMY], "")
            .run(20.0)
            .summary()
            .checksum
    };
    assert_eq!(
        play(&["blink", "triangulation", "grudge"]),
        play(&["grudge", "blink", "triangulation"])
    );
    assert_ne!(play(&["blink", "triangulation", "grudge"]), play(&["grudge", "blink"]));
}

#[test]
fn a_growing_charm_tells_how_much_it_has_grown_and_a_passive_one_is_known_as_such() {
    let level = level("(size: (9, 9), waves: [])");
    let charm = |name: &str| &level.units.charms[name];
    let counters = [("dim waves".into(), 2)].into();
    let percent = |upgrades| {
        charm("miser's wick").grown_damage(upgrades, &counters).map(|times| (100.0 * times).round())
    };
    assert_eq!([0, 2].map(percent), [Some(121.0), Some(142.0)]);
    assert_eq!(charm("grudge").grown_damage(0, &counters), None);
    let is_passive =
        ["owl feather", "bramble", "grudge", "startle"].map(|name| charm(name).is_passive());
    assert_eq!(is_passive, [true, true, false, false]);
}
