//! Random sets of charms, played far past dawn.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::*;
use crate::sim::{
    effects::ActionTaken,
    troop::{Hit, TroopRemoved},
};

/// A defence with every sort of weapon, two relays and two mirrors.
const DEFENCE: &str = r#"mirrors: [[(180, 120), (220, 280)], [(420, 120), (380, 280)]], turrets: [
    (kind: "relay", at: (300, 60), sweep: 200), (kind: "relay", at: (200, 40), sweep: 360),
    (kind: "sentry", at: (100, 60), sweep: 360), (kind: "sentry", at: (350, 120), sweep: 200),
    (kind: "lance", at: (500, 30), facing: 130), (kind: "mortar", at: (30, 30), facing: 45),
    (kind: "hive", at: (250, 120)), (kind: "beacon", at: (450, 80), sweep: 180)],"#;
/// Night tables whose waves grow to about a hundred times their size by wave 40.
const GROWING: &str = r#"candidates: 1, longest: 4, growth: 1.12, groups: {"brood": (first_wave: 1), "flood": (pace: 3)},
    waves: [(budget: 8, parts: 2, health: 0.5), (budget: 2, horde: true), (budget: 8, health: 3, bosses: ["matriarch"], boss_health: 0.1)]"#;
const WAVE_COUNT: usize = 40;

#[test]
fn any_five_charms_play_on_after_dawn_without_hanging_or_running_away() {
    let plain = level(&night_level("", ""));
    let keepers = &plain.night.as_ref().unwrap().keepers;
    let mut charms = Vec::from_iter(plain.units.charms.keys());
    charms.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(32));
    for (index, set) in charms.chunks(5).enumerate() {
        let level = level(
            &night_level(&format!("{DEFENCE} charms: {set:?},"), GROWING)
                .replace("lives: 1000", "lives: 1000000"),
        );
        let keeper = &keepers[index % keepers.len()].name;
        let plan = Plan::parse(&format!(
            r#"(seed: {index}, night: (rank: {}, keeper: "{keeper}", goes_on: true))"#,
            1 + index % 10
        ))
        .unwrap();
        let mut battle = Battle::following(level, &plan);
        while battle.progress().wave < WAVE_COUNT {
            assert!(
                battle.step() && battle.progress().tally.ticks < 6_000 * WAVE_COUNT as u64,
                "{set:?}"
            );
            let hits =
                battle.world.resource::<Messages<Hit>>().iter_current_update_messages().count();
            let actions_taken = battle
                .world
                .resource::<Messages<ActionTaken>>()
                .iter_current_update_messages()
                .count();
            let removed = battle
                .world
                .resource::<Messages<TroopRemoved>>()
                .iter_current_update_messages()
                .count();
            assert!(
                hits + actions_taken
                    <= 100 + 20 * battle.progress().tally.on_field() as usize + 20 * removed,
                "{set:?}"
            );
        }
        assert!(battle.progress().credits(battle.scenario()) < 100_000, "{set:?}");
    }
}
