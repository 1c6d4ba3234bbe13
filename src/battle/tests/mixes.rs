//! Seeded random mixes of effects, crowds, relays and bounces, and what must hold in all of them.

use std::collections::HashMap;

use bevy::tasks::{ParallelSlice, TaskPoolBuilder};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random, seq::IndexedRandom};

use super::*;
use crate::{
    geometry::Segment,
    level::{Gait, limits},
    sim::{core::Battlefield, troop::DamageSource},
};

const TRIGGERS: [&str; 11] = [
    "DeathNearby(within: 90)",
    "Hit",
    "Kill",
    "Death",
    "Enters",
    "LeavesDark",
    "Below(health: 0.6)",
    "Every(seconds: 0.3)",
    "WaveStart",
    "WaveEnd",
    "Leak",
];
const ACTIONS: [&str; 19] = [
    "Damage(amount: 3)",
    "Damage(share: 0.3)",
    "Burn(damage: 2, lasts: 2, stacks: 3)",
    "Slow(pace: 0.4, lasts: 1)",
    "Stun(lasts: 0.3, immunity: 0.2)",
    "Push(distance: 60, immunity: 0.1)",
    "Push(distance: -500)",
    "Mark(lasts: 1)",
    "Heal(amount: 9)",
    "Shield(amount: 5, up_to: 20)",
    "Apply(change: Speed, times: 9, lasts: 0.5)",
    "Apply(change: Reload, times: 0, lasts: 1)",
    r#"Spawn(troop: "mite", count: 2)"#,
    r#"Become(troop: "NEXT")"#,
    "Pay(credits: 1000000000)",
    "Pay(credits: -1000000000)",
    "Light(range: 60, lasts: 1)",
    "Break(within: 30)",
    r#"Count(name: "n", add: 1000000000)"#,
];
const STATS: [&str; 11] = [
    "Damage",
    "Reload",
    "Splash",
    "Forks",
    "Range",
    "Cone",
    "Turning",
    "Bounces",
    "Speed",
    "Armour",
    "DamageTaken",
];
const EXTRAS: [&str; 18] = [
    "to: Itself",
    "per: Health, for_every: 7",
    "when: [Marked]",
    "unless: [Burning]",
    "when: [SeenBy(eyes: 2)]",
    "when: [InMirror]",
    "when: [InDark]",
    "when: [NearTurret(within: 150)]",
    "to: Troops(within: 50)",
    "to: Chain(count: 4, within: 80)",
    "to: InSight",
    "to: Turrets(within: 200)",
    r#"per: Counter(name: "n")"#,
    "per: Health",
    "per: OtherEye",
    "limit: 2",
    "one_in: 2",
    "cooldown: 0.5",
];

/// Returns a random list of valid effects for a kind in `list`. `next` is the kind that it may
/// become.
fn random_effects(rng: &mut Random, list: &str, parent: &str, next: &str) -> String {
    let mut effects = String::from(r#"(on: Hit, do: [Count(name: "n")]),"#);
    for _ in 0..12 {
        let core = match rng.random_bool(0.7) {
            true => format!(
                "on: {}, do: [{}]",
                TRIGGERS.choose(rng).unwrap(),
                ACTIONS.choose(rng).unwrap()
            ),
            false => format!(
                "change: {}, {}",
                STATS.choose(rng).unwrap(),
                ["add: 2", "times: 0.6", "times: 3"].choose(rng).unwrap()
            ),
        };
        let count = rng.random_range(0..3);
        let extras = Vec::from_iter(EXTRAS.sample(rng, count).copied()).join(", ");
        let longer = format!("{effects} ({core}, {extras}),").replace("NEXT", next);
        // A troop that slowed itself for each of a billion counts would take hours, though it would
        // finish.
        let crawls = core.starts_with("change: Speed") && extras.contains("per:");
        let trial = format!(
            r#"(format: 3, size: (9, 9), waves: [], {list}: {{"a": (like: "{parent}", effects: [{longer}])}})"#
        );
        if !crawls && Level::parse(&trial).is_ok() {
            effects = longer;
        }
    }
    format!(r#"like: "{parent}", effects: [{effects}]"#)
}

/// Returns a random level, and a plan that builds a barricade on it. `None` if the level has no
/// route.
fn random_battle(seed: u64) -> Option<Battle> {
    let rng = &mut Random::seed_from_u64(seed);
    let point = |rng: &mut Random| (rng.random_range(20..380), rng.random_range(60..340));
    let mut lines = |count| {
        String::from_iter((0..count).map(|_| {
            let (x, y) = point(rng);
            format!(
                "[({x}, {y}), ({}, {})],",
                x + rng.random_range(20..120),
                y + rng.random_range(-60..60)
            )
        }))
    };
    let (walls, mirrors) = (lines(3), lines(3));
    let turret_kinds =
        String::from_iter(["sentry", "lance", "relay", "mortar", "hive"].map(|parent| {
            format!(r#""my {parent}": ({}),"#, random_effects(rng, "turret_kinds", parent, "mite"))
        }));
    let turrets = String::from_iter(
        ["my sentry", "sentry", "my lance", "my relay", "relay", "my mortar", "my hive", "beacon"]
            .map(|kind| format!(r#"(kind: "{kind}", at: {:?}, sweep: 360),"#, point(rng))),
    );
    let family = [
        ("marcher", "wasp"),
        ("runner", "ironclad"),
        ("skulker", "runner"),
        ("moth", "marcher"),
        ("brood", "skulker"),
    ];
    let troop_kinds = String::from_iter(family.map(|(parent, next)| {
        format!(r#""my {parent}": ({}),"#, random_effects(rng, "troop_kinds", parent, next))
    }));
    let groups = String::from_iter(
        family.map(|(kind, _)| format!(r#"(troop: "my {kind}", count: 8, every: 0.1),"#)),
    );
    let text = format!(
        r#"(format: 3, size: (400, 400), seed: {seed}, crowd: {}, bounces: {}, credits: 40, barricades: 1,
        walls: [{walls} [(170, 170), (230, 170), (230, 230), (170, 230), (170, 170)]], mirrors: [{mirrors}], turrets: [{turrets}], turret_kinds: {{{turret_kinds}}},
        troop_kinds: {{{troop_kinds}}}, waves: [(groups: [{groups}]), (groups: [{groups}])])"#,
        !seed.is_multiple_of(3),
        1 + seed % 3
    );
    let barricade = plan(&format!("(wave: 1, order: Barricade(at: {:?}, angle: 10))", point(rng)));
    Some(Battle::following(Level::parse(&text).ok()?, &barricade))
}

#[test]
fn every_wave_ends_nobody_crosses_a_wall_and_nothing_is_hit_without_sight() {
    let count = std::env::var("SIGHTLINE_MIXES").map_or(24, |count| count.parse().unwrap());
    let (mut played, mut sources, mut has_fed, mut has_hit_limit) = (0, Vec::new(), false, false);
    for mut battle in (0..count).filter_map(random_battle) {
        let (level, mut last_seen_at) = (battle.level().clone(), HashMap::new());
        let context = &level.source.text;
        for _ in 0..Battle::seconds_to_ticks(900.0) {
            let Some(frame) = battle.step_traced().cloned() else { break };
            let obstacles = &battle.world.resource::<Battlefield>().terrain.ground.obstacles;
            for troop in &frame.troops {
                let kind = level.units.troop(level.units.troop_named(&troop.kind).unwrap());
                assert!(level.map.contains(troop.at), "{troop:?} is off the field in\n{context}");
                if kind.gait == Gait::Fly {
                    last_seen_at.remove(&troop.id);
                    continue;
                }
                // A long slide may curve round the end of a wall, so only short steps are straight.
                // One that jumped a wall would sooner or later land in the sealed pen.
                assert!(
                    (troop.at - 200.0).abs().max_element() > 30.0,
                    "{troop:?} is penned in\n{context}"
                );
                let step = Segment::new(
                    last_seen_at.insert(troop.id, troop.at).unwrap_or(troop.at),
                    troop.at,
                );
                let is_clear = step.length() > 2.0 * kind.radius || obstacles.is_clear(step, 0.01);
                assert!(
                    is_clear && obstacles.clearance(troop.at, 50.0) > kind.radius - 0.01,
                    "{troop:?} met a wall in\n{context}"
                );
            }
            // A laser hits its target first. Only splash and actions reach beyond what is seen.
            for turret in &frame.turrets {
                let first = frame
                    .hits
                    .iter()
                    .find(|hit| hit.turret == Some(turret.id) && hit.by == DamageSource::Laser);
                let victim =
                    first.and_then(|hit| frame.troops.iter().find(|troop| troop.id == hit.troop));
                assert!(
                    victim.is_none_or(|troop| troop.seen || troop.marked),
                    "{victim:?} was unseen in\n{context}"
                );
            }
            let progress = battle.progress();
            assert!(
                progress.credits(battle.scenario()) <= limits::MAX_EARNINGS as u64 + 40,
                "{context}"
            );
            has_hit_limit |= progress.earned == limits::MAX_EARNINGS;
            has_fed |= !frame.supply.is_empty();
            sources.extend(frame.hits.iter().map(|hit| hit.by));
        }
        assert_eq!(battle.summary().outcome, Outcome::Won, "a wave never ended in\n{context}");
        played += 1;
    }
    assert!(played > count / 2 && has_fed && has_hit_limit);
    assert!(
        [DamageSource::Effect, DamageSource::Burn].iter().all(|source| sources.contains(source))
    );
}

#[test]
fn a_mix_plays_the_same_on_one_thread_and_on_two() {
    let play =
        |&seed: &u64| random_battle(seed).map(|mut battle| battle.run(15.0).summary().checksum);
    let seeds = Vec::from_iter(100..108);
    let [one, two] = [1, 2].map(|threads| {
        seeds.par_chunk_map(&TaskPoolBuilder::new().num_threads(threads).build(), 1, |_, seeds| {
            play(&seeds[0])
        })
    });
    assert_eq!(one, two);
    assert!(one.iter().flatten().count() >= 4);
}
