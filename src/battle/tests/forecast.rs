//! Checks the forecast (the ribbon drawn along each route) and the leak report against what happens
//! in the battle.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::*;
use crate::{
    battle::{
        forecast::{Forecast, Threat},
        survey::Survey,
        trace::TurretSnapshot,
    },
    geometry::Segment,
    level::files::{CAMPAIGN_FOLDER, Library},
    sim::{
        flow::give_due_orders,
        orders::{BattleProgress, OrderLog},
        report::{Cause, LeakReport},
        turret::Turret,
    },
};

/// Returns the forecast of the next wave, for the defence in `progress`.
fn forecast(level: &Arc<Level>, progress: &BattleProgress) -> Forecast {
    let survey = Survey::of_every_route(scenario(level), level.seed, progress);
    Forecast::new(&survey, &Vec::from_iter(&Turret::all(&scenario(level), progress)))
}

/// Waves with more troops than this are thinned, because tracing them would take too much time and
/// memory.
const MAX_WAVE_TROOPS: u32 = 200;

/// Returns each campaign level, with unlimited lives and its largest waves thinned, and its stored
/// solution.
fn campaign() -> impl Iterator<Item = (Arc<Level>, Plan)> {
    let library = Library { assets: "none".into(), data: "none".into() };
    library.levels_in(CAMPAIGN_FOLDER).into_iter().map(move |file| {
        let plan = library.file(Path::new("solutions").join(file.path.file_name().unwrap()));
        let mut level = library.open(&file).unwrap();
        level.lives = None;
        for wave in level.waves.iter_mut().filter(|wave| wave.troop_count() > MAX_WAVE_TROOPS) {
            let max_count = MAX_WAVE_TROOPS / wave.groups.len() as u32;
            wave.groups.iter_mut().for_each(|group| group.count = group.count.min(max_count));
        }
        (Arc::new(level), Plan::from_source(plan.read().unwrap()).unwrap())
    })
}

/// Loads a campaign level from the first release's fixtures, so that rebalancing cannot change it.
/// Its lives are unlimited.
fn released_level(name: &str) -> Arc<Level> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-1/levels/campaign");
    level(&std::fs::read_to_string(folder.join(name)).unwrap().replace("lives: 10,", ""))
}

/// Plays `battle` a wave at a time, and yields the progress at the start of each wave with that
/// wave's frames.
fn play_waves(battle: &mut Battle) -> impl Iterator<Item = (BattleProgress, Vec<TraceFrame>)> {
    std::iter::from_fn(|| {
        give_due_orders(&mut battle.world);
        let (before, mut frames) = (battle.progress().clone(), Vec::new());
        while battle.progress().wave == before.wave {
            frames.push(battle.step_traced()?.clone());
        }
        Some((before, frames))
    })
}

#[test]
fn on_every_campaign_wave_each_troop_walks_on_something_that_the_ribbon_drew() {
    let mut count = 0;
    for (level, stored) in campaign() {
        // With no orders most troops walk their whole route. The stored plan builds barricades.
        for (plan, is_flawless) in [(Plan::default(), false), (stored, true)] {
            for (progress, frames) in play_waves(&mut Battle::following(level.clone(), &plan)) {
                let (shown, label) = (
                    forecast(&level, &progress),
                    format!("{}, wave {}", level.name, progress.wave + 1),
                );
                // Offspring are skipped: the forecast cannot know where a troop will die or be
                // slowed, and so where they will start.
                let groups = level.waves[progress.wave].groups.iter();
                let offspring = groups.flat_map(|group| level.units.descendants(group.troop));
                let offspring =
                    BTreeSet::from_iter(offspring.map(|kind| &level.units.troop(kind).name));
                let troops = frames.iter().step_by(25).flat_map(|frame| &frame.troops);
                for troop in troops.filter(|troop| !offspring.contains(&troop.kind)) {
                    let is_in_band =
                        || shown.bands.iter().any(|(_, area)| area.inflate(3.0).contains(troop.at));
                    assert!(
                        shown.nearest_point(troop.at).unwrap().distance(troop.at) < 4.0
                            || is_in_band(),
                        "{label}: {troop:?}"
                    );
                }
                assert!(
                    !is_flawless || !shown.has_threat(Threat::TooLittleFire),
                    "{label} kills them all"
                );
                count += 1;
            }
        }
    }
    assert!(count > 120, "{count} waves");
}

#[test]
fn on_every_campaign_wave_each_cause_agrees_with_the_trace() {
    let mut causes = BTreeSet::new();
    for (level, stored) in campaign() {
        let half = Plan::new(
            level.seed,
            OrderLog { orders: stored.order_log.orders[..3].to_vec(), ..default() },
        );
        for plan in [Plan::default(), half] {
            let mut battle = Battle::following(level.clone(), &plan);
            loop {
                battle.world.insert_resource(LeakReport::default());
                let Some((progress, frames)) = play_waves(&mut battle).next() else { break };
                let (turrets, terrain) = (
                    Turret::all(&scenario(&level), &progress),
                    level.map.terrain(&progress.barricade_lines()),
                );
                let mut walks = BTreeMap::<_, Vec<_>>::new();
                for (frame, snapshot) in frames
                    .iter()
                    .flat_map(|frame| frame.troops.iter().map(move |snapshot| (frame, snapshot)))
                {
                    walks.entry(snapshot.id).or_default().push((frame, snapshot));
                }
                for leak in &battle.world.resource::<LeakReport>().leaks {
                    let (id, walk) = (leak.troop, &walks[&leak.troop]);
                    let hits = || {
                        walk.iter().flat_map(|(frame, _)| &frame.hits).filter(|hit| hit.troop == id)
                    };
                    let (was_hit, units) = (hits().next().is_some(), &level.units);
                    let kind = units.troop(units.troop_named(&walk[0].1.kind).unwrap());
                    let was_seen = walk.iter().any(|(_, snapshot)| snapshot.seen);
                    // Whether the troop was ever in some weapon's range and sweep, hidden or not as
                    // `is_hidden` says, while that turret's state met `condition`.
                    let in_range =
                        |is_hidden: bool, condition: &dyn Fn(&TurretSnapshot) -> bool| {
                            walk.iter().any(|(frame, snapshot)| {
                                turrets.iter().zip(&frame.turrets).any(|(turret, state)| {
                                    let band = turret
                                        .loadout
                                        .band_at(turret.position.distance_squared(snapshot.at));
                                    let is_direct =
                                        band.is_some_and(|band| {
                                            turret.loadout.bands[band].act.weapon().is_some()
                                        }) && turret.reachable_cone.contains(snapshot.at)
                                            && terrain
                                                .scenery
                                                .look(&turret.reachable_cone, snapshot.at)
                                                .is_err()
                                                == is_hidden;
                                    let is_indirect = || {
                                        let mut sightlines = turret.sightlines(
                                            &turret.reachable_cone,
                                            terrain.scenery.occluders(),
                                            snapshot.at,
                                        );
                                        turret.mortar_sightline(snapshot.at).is_some()
                                            || sightlines
                                                .any(|sightline| turret.weapon(sightline).is_some())
                                    };
                                    condition(state) && (is_direct || !is_hidden && is_indirect())
                                })
                            })
                        };
                    let in_reach = walk.iter().any(|(_, snapshot)| {
                        turrets.iter().any(|turret| turret.reachable_cone.contains(snapshot.at))
                    });
                    let is_in_some_view = walk.iter().any(|(_, snapshot)| {
                        let occluders = terrain.scenery.occluders();
                        turrets.iter().any(|turret| {
                            turret.sees(&turret.reachable_cone, occluders, snapshot.at)
                        })
                    });
                    let agrees = match leak.cause {
                        Cause::TooTough => was_hit && walk.last().unwrap().1.health < kind.health,
                        Cause::Healed => {
                            let damage: u32 = hits().map(|hit| hit.damage).sum();
                            let still_missing = kind.health - walk.last().unwrap().1.health;
                            damage >= kind.health || was_hit && 2 * still_missing <= damage
                        }
                        Cause::Armoured => {
                            hits().any(|hit| hit.absorbed > 0)
                                || kind.armour() > 0 && is_in_some_view
                        }
                        Cause::Shielded => kind.shield_arc() > 0.0 && is_in_some_view,
                        Cause::Unspotted => walk.iter().any(|(_, snapshot)| {
                            !snapshot.seen
                                && turrets
                                    .iter()
                                    .any(|turret| turret.mortar_sightline(snapshot.at).is_some())
                        }),
                        Cause::Smoke => {
                            in_reach
                                && walk.iter().any(|(frame, snapshot)| {
                                    !snapshot.seen && !frame.clouds.is_empty()
                                })
                        }
                        Cause::Busy => in_range(false, &|turret| turret.target.is_some()),
                        Cause::Dark => in_range(false, &|turret| turret.dark),
                        Cause::BetweenSweeps => {
                            in_range(false, &|turret| turret.target.is_none() && !turret.dark)
                        }
                        Cause::TooClose | Cause::Wall => {
                            in_reach && walk.iter().any(|(_, snapshot)| !snapshot.seen)
                        }
                        Cause::OutOfRange => {
                            !was_hit && (in_reach || was_seen) && !in_range(true, &|_| true)
                        }
                        Cause::OutOfSweep => !was_hit && !was_seen && !in_reach,
                    };
                    assert!(
                        agrees,
                        "{}, wave {}: {id:?} is {:?}",
                        level.name,
                        progress.wave + 1,
                        leak.cause
                    );
                    causes.insert(leak.cause);
                }
            }
        }
    }
    assert!(causes.len() >= 6, "{causes:?}");
}

#[test]
fn each_lane_of_a_rank_is_a_line_and_routes_that_share_a_lane_are_drawn_once() {
    let level = released_level("02-wide-or-narrow.ron");
    let shown = forecast(&level, &BattleProgress::new(&level, 0));
    let across = Segment::new(vec2(0.0, 555.5), vec2(1040.0, 555.5));
    let segments = shown.lines.iter().flat_map(|(_, segments)| segments);
    assert_eq!(segments.filter(|segment| segment.distance_to_segment(across) == 0.0).count(), 6);

    // Eighty mites go through one gorge.
    let level = released_level("04-arms-length.ron");
    let shown = forecast(&level, &BattleProgress::new(&level, 3));
    let across = Segment::new(vec2(480.0, 200.5), vec2(560.0, 200.5));
    let segments = shown.lines.iter().flat_map(|(_, segments)| segments);
    assert_eq!(segments.filter(|segment| segment.distance_to_segment(across) == 0.0).count(), 1);
    assert!(shown.bands.iter().any(|(_, area)| area.min.y > 500.0));
}

#[test]
fn groups_that_share_a_route_have_one_centre_line() {
    let group = r#"(troop: "marcher", count: 5, formation: Rank)"#;
    let text = format!("(size: (1000, 600), waves: [(groups: [{group}, {group}])])");
    let level = Arc::new(Level::parse(&text).unwrap());
    let shown = forecast(&level, &BattleProgress::new(&level, 0));
    assert_eq!(shown.lines.len(), 5);
    let [(Threat::Unseen, segments)] = &shown.centre_lines[..] else {
        panic!("{:?}", shown.centre_lines)
    };
    assert!(
        segments.iter().all(|segment| segment.a.x == 500.0 && segment.b.y > 30.0),
        "{segments:?}"
    );
}

/// Returns a level in which one troop passes `x` units to the right of a sentry that faces it.
fn passing_troop_level(x: u32, troop: &str, sweep: u32) -> Arc<Level> {
    let x = 100 + x;
    level(&format!(
        r#"(size: (600, 400), gates: {{"in": [({x}, 400)], "out": [({x}, 0)]}}, turrets: [(kind: "sentry", at: (100, 200), facing: 0, sweep: {sweep})],
        waves: [(groups: [(troop: "{troop}", from: "in", to: "out")])])"#
    ))
}

#[test]
fn the_forecast_shows_fire_only_where_it_is_enough_to_kill() {
    use Threat::*;
    for (level, expected, kills) in [
        (passing_troop_level(270, "marcher", 0), &[Seen, Unseen][..], 0),
        (passing_troop_level(200, "marcher", 0), &[SteadyFire, Unseen], 1),
        (passing_troop_level(200, "runner", 0), &[TooLittleFire, Unseen], 0),
        (passing_troop_level(200, "marcher", 120), &[SweptFire, Seen], 1),
    ] {
        let shown = forecast(&level, &BattleProgress::new(&level, 0));
        assert_eq!(
            Vec::from_iter(Threat::ALL.into_iter().filter(|&threat| shown.has_threat(threat))),
            expected
        );
        assert_eq!(Battle::new(level).run(60.0).summary().killed, kills, "{expected:?}");
    }
}

#[test]
fn a_troop_that_only_crosses_a_watch_band_was_out_of_range() {
    let mut battle = Battle::new(passing_troop_level(270, "marcher", 0));
    battle.record_leak_causes();
    assert_eq!(battle.run(60.0).summary().leak_causes.unwrap(), [(Cause::OutOfRange, 1)].into());
}

#[test]
fn a_fixed_sentry_shows_steady_fire_only_where_it_kills_runners() {
    let (level, mut outcomes) = (released_level("02-wide-or-narrow.ron"), BTreeSet::new());
    for facing in (100..=200).step_by(5) {
        let order = format!(
            r#"(wave: 2, order: Build(kind: "sentry", at: (350, 130), facing: {facing}, sweep: 0))"#
        );
        let plan = Plan::parse(&format!("(first_wave: 2, orders: [{order}])")).unwrap();
        let mut battle = Battle::following(level.clone(), &plan);
        let (progress, _) = play_waves(&mut battle).next().unwrap();
        let is_steady_fire = forecast(&level, &progress).has_threat(Threat::SteadyFire);
        assert_eq!(is_steady_fire, battle.summary().killed > 0, "facing {facing}");
        outcomes.insert(is_steady_fire);
    }
    assert_eq!(outcomes, [false, true].into());
}

#[test]
fn the_forecast_accounts_for_mirrors_materials_shields_armour_and_mortars() {
    use Threat::*;
    let sentry =
        |facing| format!(r#"(kind: "sentry", at: (100, 200), facing: {facing}, sweep: 0)"#);
    let (east, north) = (sentry(0), sentry(90));
    let mortar = r#"(kind: "mortar", at: (100, 200), facing: 0, sweep: 100)"#;
    let spotted = format!(r#"{mortar}, (kind: "beacon", at: (260, 20), sweep: 0)"#);
    let between = |field| format!("{field}: [[(150, 100), (150, 300)]]");
    let head_on = r#"(kind: "sentry", at: (260, 20), sweep: 0)"#;
    let long =
        r#"turret_kinds: {"sentry": (bands: [(to: 380, act: Laser(damage: 2, reload: 0.1))])}"#;
    for (turrets, troop, rest, expected) in [
        (&*north, "mite", "", Unseen),
        (&north, "mite", "mirrors: [[(70, 220), (130, 280)]]", SteadyFire),
        (&east, "mite", &between("glass"), SteadyFire),
        (&east, "mite", &between("hedges"), Unseen),
        (&east, "shieldman", "", SteadyFire),
        (head_on, "shieldman", long, Seen),
        (&east, "ironclad", "", TooLittleFire),
        (mortar, "mite", "", Unseen),
        (&spotted, "mite", &between("walls"), SweptFire),
    ] {
        let level = level(&format!(
            r#"(size: (600, 400), gates: {{"in": [(260, 400)], "out": [(260, 30)]}}, turrets: [{turrets}],
                waves: [(groups: [(troop: "{troop}", pace: 0.8, from: "in", to: "out")])], {rest})"#
        ));
        let shown = forecast(&level, &BattleProgress::new(&level, 0));
        let worst = Threat::ALL.into_iter().find(|&threat| shown.has_threat(threat));
        assert_eq!(worst, Some(expected), "{turrets} {troop} {rest}");
        let is_killed = Battle::new(level).run(60.0).summary().killed == 1;
        assert_eq!(
            is_killed,
            matches!(expected, SteadyFire | SweptFire),
            "{turrets} {troop} {rest}"
        );
    }
}
