//! Nights, on a small field with three gates.

mod drafts;
mod enemy;
mod plans;
mod waves;

use super::*;
use crate::{
    level::Wave,
    night::{Night, NightSettings, wait_for_scout},
    sim::{
        core::{Offer, Phase},
        flow::{Playback, give_order, rewind},
        orders::Order,
    },
};

/// Level fields for a turret beside the exit that sees everything and kills in one hit.
const TOWER: &str = r#"turrets: [(kind: "tower", at: (300, 40))], turret_kinds: {"tower": (
    cone: 360, bands: [(to: 600, act: Scorch(damage: 5000, reload: 0.1))], cost: 1,
    drones: (count: 2, speed: 600, leash: 900, memory: 4, damage: 5000, reload: 0.1))},"#;

/// Returns the text of a small night level with three entrances. `fields` are added to the level,
/// and `tables` to its night.
fn night_level(fields: &str, tables: &str) -> String {
    format!(
        r#"(format: 2, size: (600, 300), lives: 1000, {fields}
            gates: {{"west": [(0, 200), (0, 220)], "north": [(290, 300), (310, 300)],
                     "east": [(600, 200), (600, 220)], "home": [(300, 0)]}},
            night: (entrances: [(from: "west", to: "home"), (from: "north", to: "home"), (from: "east", to: "home")],
                    {tables}))"#
    )
}

/// Plays a night by giving orders directly, instead of following a plan.
struct Player(Battle);

impl Player {
    fn new(level: &Arc<Level>, seed: u64, rank: u8) -> Self {
        let night_settings = NightSettings { rank: Some(rank), second_kind: None };
        let mut battle = Battle::following(
            level.clone(),
            &Plan::default().with_overrides(Some(seed), &night_settings),
        );
        battle.world.remove_resource::<Playback>();
        Self(battle)
    }

    fn night(&self) -> &Night {
        self.0.world.resource()
    }

    /// Gives an order, and panics if it is refused.
    fn order(&mut self, order: Order) -> &mut Self {
        give_order(&mut self.0.world, &order).unwrap();
        self
    }

    /// Plays `count` waves, waiting for the scout after each.
    fn play_waves(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.order(Order::Start).0.run(600.0);
            wait_for_scout(&mut self.0.world);
        }
        self
    }

    /// Returns the wave that is about to start.
    fn next_wave(&self) -> &Wave {
        &self.0.scenario().waves[self.0.progress().wave]
    }

    /// Returns the text of the scout's report on the next wave.
    fn scout_report(&self) -> String {
        self.night().scout_report(self.0.progress().wave).unwrap().describe(&self.0.level().units)
    }

    /// Returns the offers made before the next wave.
    fn offers(&self) -> Vec<Offer> {
        self.night().offers(self.0.progress().wave).to_vec()
    }

    /// Returns the names of the troop and the gate of each group in the next wave.
    fn next_groups(&self) -> Vec<(String, String)> {
        let names = |group: &crate::level::Group| {
            (self.0.level().troop_kind(group).name.clone(), group.from.name.to_string())
        };
        self.next_wave().groups.iter().map(names).collect()
    }

    /// Returns everything that the player is shown about the next wave, as text to compare.
    fn next_wave_preview(&self) -> String {
        format!(
            "{:?} {:?} {:?}",
            self.next_wave(),
            self.offers(),
            self.night().scout_report(self.0.progress().wave)
        )
    }
}
