//! Nights, on a small field with three gates.

mod endless;
mod enemy;
mod keepers;
mod maps;
mod market;
mod offers;
mod plans;
mod ranks;
mod reaims;
mod waves;

use super::*;
use crate::{
    level::Wave,
    night::{Night, NightSettings, wait_for_scout},
    sim::{
        core::{Offer, Phase, TurretId},
        flow::{Playback, give_order, rewind},
        orders::{Order, Refusal},
    },
};

/// Level fields for a turret beside the exit that sees everything and kills in one hit.
const TOWER: &str = r#"turrets: [(kind: "tower", at: (300, 40))], turret_kinds: {"tower": (
    cone: 360, bands: [(to: 600, act: Scorch(damage: 5000, reload: 0.1))], cost: 1,
    drones: (count: 2, speed: 600, leash: 900, memory: 4, damage: 5000, reload: 0.1))},"#;

/// Night tables that make every wave as small as possible. Threats still arrive when the built-in
/// tables say.
const TINY_WAVES: &str = "budget: 0.01, candidates: 1,";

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
        Self::from_plan(
            level,
            &Plan::default()
                .with_overrides(Some(seed), &NightSettings { rank: Some(rank), ..default() }),
        )
    }

    /// Begins the night that `plan` sets up, and gives none of its orders.
    fn from_plan(level: &Arc<Level>, plan: &Plan) -> Self {
        let mut battle = Battle::following(level.clone(), plan);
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

    /// Gives an order, and returns whether it was refused.
    fn attempt(&mut self, order: Order) -> Result<(), Refusal> {
        give_order(&mut self.0.world, &order)
    }

    fn credits(&self) -> u64 {
        self.0.progress().credits(self.0.scenario())
    }

    /// Asserts that the plan of the night so far replays to the same state, both as it is written
    /// and from its orders alone.
    #[track_caller]
    fn assert_replays(&mut self) {
        let (text, summary) = (self.0.to_plan().to_string(), self.0.summary());
        for text in [text.clone(), format!("{}))", text.split("waves: [").next().unwrap())] {
            let plan = Plan::parse(&text).unwrap();
            let mut replay = Battle::following(self.0.level().clone(), &plan);
            replay.run(summary.ticks as f64 / 60.0).check_orders(&plan).unwrap();
            assert_eq!(replay.progress(), self.0.progress());
            assert_eq!(replay.summary().checksum, summary.checksum);
        }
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
        self.0.progress().shown_offers(self.0.scenario()).to_vec()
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
