//! Steering the lamp by the pointer, a finger or the keys, and the plans that result.

use bevy::input::{
    ButtonState::{Pressed, Released},
    touch::TouchPhase,
};

use super::*;
use crate::{
    battle::{Battle, Plan},
    geometry::angle,
    level::limits,
    sim::{
        orders::{History, Order},
        turret::{Heading, Steered, Turret},
    },
};

/// Two sentries that face north, and a slow stream of troops far to the east.
const YARD: &str = r#"(size: (1000, 600), lives: 999, gates: {"east": [(700, 600)]},
    turrets: [(kind: "sentry", at: (500, 300), facing: 90, sweep: 0), (kind: "sentry", at: (200, 300), facing: 90, sweep: 0)],
    waves: [(groups: [(troop: "marcher", count: 12, from: "east", every: 4)])])"#;

/// Starts the wave of the `YARD` level.
fn running_yard() -> (Home, Game) {
    let home = Home::new();
    home.write("assets/levels/yard.ron", YARD);
    let mut game = home.play("yard");
    game.keys("Space");
    (home, game)
}

/// Returns where the turret `id` points, in whole degrees, and whether it is off its sweep.
fn pointing(game: &mut Game, id: u32) -> (f32, bool) {
    let world = game.app.world_mut();
    let mut turrets = world.query::<(&Turret, &Heading, Has<Steered>)>();
    let (turret, heading, is_steered) = turrets.iter(world).find(|live| live.0.id.0 == id).unwrap();
    (heading.degrees(turret).round(), is_steered)
}

fn orders(game: &Game) -> Vec<Order> {
    game.resource::<History>().log.orders.iter().map(|given| given.order.clone()).collect()
}

#[test]
fn the_selected_turret_turns_in_the_frame_of_the_press_and_returns_when_let_go() {
    let (_home, mut game) = running_yard();
    assert!(game.shows("Hold the mouse button"));
    let [east, south] = [[800.0, 300.0], [500.0, 100.0]].map(|at| game.pixel_of(at));
    game.send_move(east).run_frames(1).send_button(Pressed).run_frames(1);
    assert!(pointing(&mut game, 0).0 < 90.0);
    assert_eq!(pointing(game.run_frames(10), 0), (0.0, true));
    assert_eq!(pointing(game.send_move(south).run_frames(12), 0), (270.0, true));
    assert_eq!(pointing(&mut game, 1), (90.0, false));
    assert_eq!(pointing(game.send_button(Released).run_frames(20), 0), (90.0, false));
    assert!(orders(&game).len() == 4 && !game.shows("Hold the mouse button"));
}

#[test]
fn a_click_chooses_another_turret_to_steer_and_a_drag_from_one_steers_it_at_once() {
    let (_home, mut game) = running_yard();
    let [west, second] = [[50.0, 300.0], [500.0, 300.0]].map(|at| game.pixel_of(at));
    assert!(
        !game.click([200.0, 300.0]).shows("Target") && game.click([200.0, 300.0]).shows("Target")
    );
    game.send_move(west).run_frames(1).send_button(Pressed).run_frames(10);
    assert_eq!([0, 1].map(|id| pointing(&mut game, id)), [(90.0, false), (180.0, true)]);
    game.send_button(Released).send_move(second).run_frames(2).send_button(Pressed).run_frames(1);
    game.send_move(west).run_frames(12);
    assert_eq!([0, 1].map(|id| pointing(&mut game, id)), [(180.0, true), (90.0, false)]);
}

#[test]
fn the_arrow_keys_steer_in_a_wave_and_aim_while_it_is_paused() {
    let (_home, mut game) = running_yard();
    game.send_key("Right", Pressed);
    game.run_frames(10).send_key("Right", Released);
    assert_eq!(pointing(game.run_frames(20), 0), (50.0, true));
    assert_eq!(pointing(game.run_frames(30), 0), (90.0, false));
    assert_eq!(game.keys("Space Left").progress().turrets[0].placement.facing, 95.0);
}

#[test]
fn a_finger_steers_and_a_second_one_lets_go() {
    let (_home, mut game) = running_yard();
    let (position, window) = (game.pixel_of([800.0, 300.0]), game.window);
    game.send(TouchInput { phase: TouchPhase::Started, position, window, force: None, id: 1 });
    assert_eq!(pointing(game.run_frames(12), 0), (0.0, true));
    game.send(TouchInput { phase: TouchPhase::Started, position, window, force: None, id: 2 });
    assert_eq!(pointing(game.run_frames(12), 0), (90.0, false));
}

#[test]
fn a_battle_that_is_steered_throughout_saves_as_a_short_plan_that_replays_with_no_window() {
    let (home, mut game) = running_yard();
    let centre = game.pixel_of([500.0, 300.0]);
    game.send_move(centre + Vec2::X * 200.0).run_frames(1).send_button(Pressed);
    // The pointer never rests: it sways over the road, with a tremor.
    for frame in (0..).map(|frame: u16| f32::from(frame)) {
        let degrees = 35.0 * ops::sin(frame / 25.0) + 3.0 * ops::sin(2.1 * frame);
        if game.send_move(centre + 200.0 * angle::direction(degrees)).run_frames(1).phase()
            == Phase::Won
        {
            break;
        }
    }
    game.send_button(Released).keys("Ctrl+s");
    let (level, summary) = (home.library().load("yard".as_ref()).unwrap(), game.summary());
    let plan = Plan::parse(&home.read("data/plans/yard.ron")).unwrap();
    let replay = Battle::following(level.clone(), &plan).run(999.0).summary();
    assert_eq!((replay.killed, replay.checksum), (summary.killed, summary.checksum));
    assert!(summary.killed > Battle::new(level).run(999.0).summary().killed);

    // A whole hour of this would take little more than a third of the limit.
    let orders_an_hour = orders(&game).len() as u64 * 60 * 3600 / summary.ticks;
    assert!(
        (1000..limits::MAX_ORDERS as u64 * 37 / 100).contains(&orders_an_hour),
        "{orders_an_hour}"
    );
}
