//! Plans: a seed and a list of orders. A replay and a solution are both plans.

use std::{fmt, path::Path, sync::Arc};

use bevy::prelude::*;
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::Deserialize;

use crate::{
    level::{
        Error, Level,
        format::whole,
        limits,
        text::{Findings, Place, Source},
    },
    night::{Night, NightRecord, Terms},
    sim::{
        core::Scenario,
        flow::{Playback, begin_battle},
        orders::{BattleProgress, History, OrderLog, Refusal, TimedOrder},
    },
};

/// A seed and the orders of a battle. It displays as the text of a plan file.
///
/// ```
/// use sightline::{Battle, Level, Plan};
///
/// let level = Level::parse(
///     r#"(size: (400, 300), credits: 100, shop: ["sentry"], waves: [(groups: [(troop: "mite")])])"#,
/// )?;
/// let plan = Plan::parse(r#"(orders: [(wave: 1, order: Build(kind: "sentry", at: (200, 20)))])"#)?;
/// assert_eq!(Battle::following(level, &plan.with_seed(7)).run(60.0).summary().spent, 100);
/// # Ok::<(), sightline::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The random seed, or `None` to use the level's own.
    pub(crate) seed: Option<u64>,
    /// The orders, and the wave at which the battle starts.
    pub(crate) record: OrderLog,
    /// What is needed to replay a night. It has its default value for any other level.
    pub(crate) night: NightRecord,
    /// Whether the battle starts at a later wave than the plan was written for. The orders of the
    /// skipped waves are then given at once.
    skips_ahead: bool,
    /// The text that the plan was read from, so that errors can point to a line. `None` if it was
    /// made in memory.
    source: Option<Source>,
}

/// The contents of a plan file, before they are validated.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Plan")]
struct Written {
    format: Option<f64>,
    seed: Option<Seed>,
    first_wave: Option<f64>,
    #[serde(default)]
    night: NightRecord,
    #[serde(default)]
    orders: Vec<TimedOrder>,
}

/// A seed in a plan file, which must be a whole number.
#[derive(Deserialize)]
#[serde(transparent)]
struct Seed(#[serde(deserialize_with = "whole")] u64);

impl Plan {
    /// Reads a plan file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(Source::read(path.as_ref())?)
    }

    /// Reads a plan from its text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(Source::new("plan.ron", text))
    }

    /// Returns the same orders with another seed. A night then draws different waves and offers.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        if self.seed != Some(seed) {
            self.night.forget_waves();
        }
        Self { seed: Some(seed), ..self }
    }

    pub(crate) fn new(seed: u64, record: OrderLog) -> Self {
        Self { seed: Some(seed), record, ..default() }
    }

    /// Returns the plan with the record of `night`, or with an empty record if there is no night.
    pub(crate) fn of_night(self, night: Option<&Night>) -> Self {
        Self { night: night.map(Night::record).unwrap_or_default(), ..self }
    }

    /// Returns the plan with its seed and night terms replaced by whichever of these are given.
    pub(crate) fn varied(mut self, seed: Option<u64>, terms: &Terms) -> Self {
        self.night.set_terms(terms);
        seed.into_iter().fold(self, Self::with_seed)
    }

    /// Returns the plan changed to start at `wave`, counting from 0. The orders of earlier waves
    /// are given at once.
    pub(crate) fn starting_at(mut self, wave: usize) -> Self {
        self.skips_ahead = wave > self.record.first_wave;
        self.record.first_wave = wave;
        self
    }

    /// Parses and validates the text of a plan file.
    pub(crate) fn read(source: Source) -> Result<Self, Error> {
        let written = source.parse(|written: &Written| written.format)?;
        let (mut findings, list) = (Findings::default(), Place::of("orders"));
        let waves = 1.0..=limits::WAVES as f64;
        let first_wave = findings.whole(
            &Place::of("first_wave"),
            written.first_wave.unwrap_or(1.0),
            waves.clone(),
        );
        findings.at_most(&list, "orders", written.orders.len(), limits::ORDERS);
        for (index, timed) in written.orders.iter().enumerate() {
            findings.whole(&list.item(index).field("wave"), timed.wave.into(), waves.clone());
        }
        written.night.check(&mut findings, &Place::of("night"));
        findings.into_result(&source)?;
        let record = OrderLog { first_wave: first_wave as usize - 1, orders: written.orders };
        let seed = written.seed.map(|seed| seed.0);
        Ok(Self { seed, record, night: written.night, skips_ahead: false, source: Some(source) })
    }

    /// Sets up a battle in `world` that follows this plan.
    pub(crate) fn begin(&self, world: &mut World, level: Arc<Level>) {
        let seed = self.seed.unwrap_or(level.seed);
        let night = Night::new(&level, seed, &self.night);
        let waves = night.as_ref().map_or(level.waves.len(), Night::length);
        let first_wave = self.record.first_wave.min(waves.saturating_sub(1));
        let progress = BattleProgress::new(&level, first_wave);
        let history = History::new(OrderLog { first_wave, orders: Vec::new() });
        Night::install(night, world);
        world.insert_resource(Playback::new(
            &self.record.orders,
            self.skips_ahead.then_some(first_wave),
        ));
        begin_battle(world, Arc::new(Scenario::new(level)), seed, progress, history);
    }

    /// Returns an error that points to the line of each `refused` order, and of anything else that
    /// does not fit `level`. Each refusal is paired with its order's index.
    pub(crate) fn report(&self, refused: &[(usize, Refusal)], level: &Level) -> Result<(), Error> {
        let mut findings = Findings::default();
        if level.night.is_some() {
            self.night.check_against(&mut findings, &Place::of("night"), level);
        }
        for (index, refusal) in refused {
            findings.add(
                &Place::of("orders").item(*index).field("order"),
                format!("this order does not fit the level: {refusal}"),
            );
        }
        findings.into_result(
            &self.source.clone().unwrap_or_else(|| Source::new("plan.ron", &self.to_string())),
        )
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_night = self.night != NightRecord::default();
        writeln!(out, "(\n    format: {},", limits::FORMAT)?;
        if let Some(seed) = self.seed {
            writeln!(out, "    seed: {seed},")?;
        }
        if self.record.first_wave > 0 {
            writeln!(out, "    first_wave: {},", self.record.first_wave + 1)?;
        }
        writeln!(out, "    orders: [")?;
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        for timed in &self.record.orders {
            let line = options
                .to_string_pretty(timed, PrettyConfig::new().depth_limit(0))
                .map_err(|_| fmt::Error)?;
            writeln!(out, "        {line},")?;
        }
        writeln!(out, "    ],")?;
        if is_night {
            // This depth puts each troop group on one line.
            let config = PrettyConfig::new().depth_limit(4).new_line("\n    ");
            let night = options.to_string_pretty(&self.night, config).map_err(|_| fmt::Error)?;
            writeln!(out, "    night: {night},")?;
        }
        writeln!(out, ")")
    }
}
