//! The limit on re-aims.

use super::*;

/// Returns a player before the second wave, with five turrets that have all served.
fn with_five_turrets(rank: u8) -> Player {
    let mut player =
        Player::new(&level(&night_level(&format!("{TOWER} credits: 900,"), TINY_WAVES)), 0, rank);
    for index in 1..5 {
        player.order(build(60.0 * index as f32));
    }
    (0..5).for_each(|turret| assert_eq!(player.attempt(aim(turret, 50.0)), Ok(())));
    player.play_waves(1);
    player
}

fn build(x: f32) -> Order {
    Order::Build { kind: "sentry".into(), at: vec2(x, 100.0), facing: 0.0, sweep: 0.0 }
}

fn aim(turret: u32, facing: f32) -> Order {
    Order::Aim { turret: TurretId(turret), facing, sweep: 30.0 }
}

#[test]
fn three_turrets_can_be_reaimed_for_a_wave_and_undo_gives_one_back() {
    let mut player = with_five_turrets(1);
    player.order(aim(0, 1.0)).order(aim(1, 1.0)).order(aim(1, 2.0)).order(aim(2, 1.0));
    assert_eq!(player.attempt(aim(3, 1.0)), Err(Refusal::NoReaims));
    player.order(Order::Undo).order(aim(3, 1.0)).order(build(400.0)).order(aim(5, 1.0));
    player.order(Order::Start);
    assert_eq!(player.attempt(aim(2, 1.0)), Err(Refusal::NoReaims));
    player
        .order(aim(3, 9.0))
        .order(aim(5, 9.0))
        .order(Order::Steer { turret: TurretId(2), facing: 9.0 })
        .0
        .run(600.0);
    assert_eq!(player.0.progress().reaims_left(player.0.scenario()), Some(3));
    player.assert_replays();
}

#[test]
fn rank_0_has_no_limit_and_rank_10_has_one_fewer() {
    for (rank, allowed) in [(0, 5), (9, 3), (10, 2)] {
        let mut player = with_five_turrets(rank);
        assert_eq!(
            (0..5).filter(|&turret| player.attempt(aim(turret, 1.0)).is_ok()).count(),
            allowed
        );
    }
}
