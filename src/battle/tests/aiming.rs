//! Tests of the facing that a turret gets when it is built with a plain click.

use super::*;
use crate::{
    battle::{aiming::suggest_facing, rehearsal::WaveRoutes, survey::Survey},
    geometry::{Segment, angle},
    level::{Group, Material, TurretPlacement},
    sim::{
        orders::{BattleProgress, PlacedTurret},
        turret::Turret,
    },
};

#[test]
fn on_every_campaign_terrace_a_new_sentry_faces_neither_a_wall_nor_the_village() {
    let mut checked = 0;
    for (level, _) in campaign() {
        let level = Arc::new(level);
        let (scenario, progress) = (scenario(&level), BattleProgress::new(&level, 0));
        let survey = Survey::of_every_route(scenario.clone(), level.seed, &progress);
        let (routes, terrain) = (WaveRoutes::new(&survey, 0, &[]), level.map.terrain(0, &[]));
        let exits = Vec::from_iter(level.waves[0].groups.iter().map(Group::exit));
        let sites = level.map.terraces.iter().map(|(area, ())| area.bounds().center());
        for at in sites.filter(|&at| progress.check_site(&level, at).is_ok()) {
            let placed = PlacedTurret::new(
                progress.next_turret_id(),
                TurretPlacement::new("sentry", at, 0.0, 40.0),
            );
            let turret = Turret::new(&scenario, &placed).unwrap();
            let facing =
                suggest_facing(&turret, terrain.scenery.occluders(), &routes.points, &exits);
            let ahead = |distance: f32| at + angle::direction(facing) * distance;
            let label = format!("{} at {at}, facing {facing}", level.name);
            let faces_mirror = level
                .map
                .segments(Material::Mirror)
                .any(|mirror| mirror.distance_to_segment(Segment::new(at, ahead(100.0))) == 0.0);
            assert!(
                faces_mirror || terrain.scenery.look(&turret.eye(facing), ahead(90.0)).is_ok(),
                "{label}"
            );
            for village in exits.iter().map(|exit| exit.point_at(0.5)) {
                assert!(
                    Segment::new(at, ahead(240.0)).distance(village)
                        > 90.0_f32.min(0.85 * at.distance(village)),
                    "{label}"
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 60, "{checked}");
}

/// Returns the facing that is suggested for a sentry at (300, 300), beside a road down x = 200.
fn facing_beside_road(fields: &str) -> f32 {
    let level = level(&format!(
        r#"(size: (600, 600), gates: {{"in": [(200, 600)], "out": [(200, 0)]}}, {fields},
        waves: [(groups: [(troop: "marcher", from: "in", to: "out")])])"#
    ));
    let (scenario, progress) = (scenario(&level), BattleProgress::new(&level, 0));
    let routes = WaveRoutes::new(&Survey::of_every_route(scenario.clone(), 0, &progress), 0, &[]);
    let placement = TurretPlacement::new("sentry", vec2(300.0, 300.0), 0.0, 40.0);
    let turret = Turret::new(&scenario, &PlacedTurret::new(progress.next_turret_id(), placement));
    let (terrain, exit) = (level.map.terrain(0, &[]), Segment::point(vec2(200.0, 0.0)));
    suggest_facing(&turret.unwrap(), terrain.scenery.occluders(), &routes.points, &[exit])
}

#[test]
fn a_new_sentry_faces_up_the_road_or_whatever_stretch_of_it_a_wall_leaves_in_view() {
    let open = facing_beside_road("walls: []");
    assert!((115.0..=150.0).contains(&open), "{open}");
    let hidden_above = facing_beside_road("walls: [[(260, 290), (260, 590)]]");
    assert!((195.0..=235.0).contains(&hidden_above), "{hidden_above}");
}

#[test]
fn a_new_sentry_faces_a_mirror_that_shows_it_a_hidden_road() {
    let walls =
        "walls: [[(260, 10), (260, 330)], [(260, 380), (260, 590)], [(260, 330), (285, 330)]]";
    let facing = facing_beside_road(&format!("{walls}, mirrors: [[(280, 375), (320, 335)]]"));
    assert!((80.0..=105.0).contains(&facing), "{facing}");
}
