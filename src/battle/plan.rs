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
    night::{Night, NightRecord, NightSettings},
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
    pub(crate) order_log: OrderLog,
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
struct PlanFile {
    /// The version of the file format, if the file states one.
    format: Option<f64>,
    /// The battle's seed. `None` uses the level's own.
    seed: Option<Seed>,
    /// The wave that the battle begins at, counting from 1. `None` means the first.
    first_wave: Option<f64>,
    /// The settings and waves of a night. It is empty for an ordinary level.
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
        Self::from_source(Source::read(path.as_ref())?)
    }

    /// Reads a plan from its text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::from_source(Source::new("plan.ron", text))
    }

    /// Returns the same orders with another seed. A night then draws different waves and offers.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        if self.seed != Some(seed) {
            self.night.clear_waves();
        }
        Self { seed: Some(seed), ..self }
    }

    /// Creates a plan that gives the orders in `order_log`, in a battle whose random seed is
    /// `seed`.
    pub(crate) fn new(seed: u64, order_log: OrderLog) -> Self {
        Self { seed: Some(seed), order_log, ..default() }
    }

    /// Returns the plan with the record of `night`, or with an empty record if there is no night.
    pub(crate) fn with_night(self, night: Option<&Night>) -> Self {
        Self { night: night.map(Night::to_record).unwrap_or_default(), ..self }
    }

    /// Returns the plan with its seed and night terms replaced by whichever of these are given.
    pub(crate) fn with_overrides(
        mut self,
        seed: Option<u64>,
        night_settings: &NightSettings,
    ) -> Self {
        self.night.apply_settings(night_settings);
        seed.into_iter().fold(self, Self::with_seed)
    }

    /// Returns the plan changed to start at `wave`, counting from 0. The orders of earlier waves
    /// are given at once.
    pub(crate) fn starting_at(mut self, wave: usize) -> Self {
        self.skips_ahead = wave > self.order_log.first_wave;
        self.order_log.first_wave = wave;
        self
    }

    /// Parses and validates the text of a plan file.
    pub(crate) fn from_source(source: Source) -> Result<Self, Error> {
        let mut file = source.parse(|file: &PlanFile| file.format)?;
        if file.format.is_some_and(|format| format < 3.0) {
            file.night.migrate_from_format_2();
        }
        let (mut findings, orders_place) = (Findings::default(), Place::of("orders"));
        let wave_range = 1.0..=limits::MAX_WAVES as f64;
        let first_wave = findings.check_whole(
            &Place::of("first_wave"),
            file.first_wave.unwrap_or(1.0),
            wave_range.clone(),
        );
        findings.check_count(&orders_place, "orders", file.orders.len(), limits::MAX_ORDERS);
        for (index, timed_order) in file.orders.iter().enumerate() {
            findings.check_whole(
                &orders_place.item(index).field("wave"),
                timed_order.wave.into(),
                wave_range.clone(),
            );
        }
        file.night.check(&mut findings, &Place::of("night"));
        findings.into_result(&source)?;
        let order_log = OrderLog { first_wave: first_wave as usize - 1, orders: file.orders };
        let seed = file.seed.map(|seed| seed.0);
        Ok(Self { seed, order_log, night: file.night, skips_ahead: false, source: Some(source) })
    }

    /// Sets up a battle in `world` that follows this plan.
    pub(crate) fn set_up_battle(&self, world: &mut World, level: Arc<Level>) {
        let seed = self.seed.unwrap_or(level.seed);
        let night = Night::new(&level, seed, &self.night);
        let level = night.as_ref().map_or(level, |night| night.level.clone());
        let wave_count = night.as_ref().map_or(level.waves.len(), Night::wave_count);
        let first_wave = self.order_log.first_wave.min(wave_count.saturating_sub(1));
        let earned = night.as_ref().map_or(0, |night| night.income_of_skipped_waves(first_wave));
        let progress = BattleProgress { earned, ..BattleProgress::new(&level, first_wave) };
        let history = History::new(OrderLog { first_wave, orders: Vec::new() });
        Night::install(night, world);
        world.insert_resource(Playback::new(
            &self.order_log.orders,
            self.skips_ahead.then_some(first_wave),
        ));
        begin_battle(world, Arc::new(Scenario::new(level)), seed, progress, history);
    }

    /// Returns an error that points to the line of each `refused` order, and of anything else that
    /// does not fit `level`. Each refusal is paired with its order's index.
    pub(crate) fn check_refusals(
        &self,
        refused: &[(usize, Refusal)],
        level: &Level,
    ) -> Result<(), Error> {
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
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_night = !self.night.is_blank();
        // With no `night` to say which tables its orders were given under, the format must.
        let format =
            if !is_night && self.night.has_format_2_tables() { 2 } else { limits::FORMAT_VERSION };
        writeln!(formatter, "(\n    format: {format},")?;
        if let Some(seed) = self.seed {
            writeln!(formatter, "    seed: {seed},")?;
        }
        if self.order_log.first_wave > 0 {
            writeln!(formatter, "    first_wave: {},", self.order_log.first_wave + 1)?;
        }
        writeln!(formatter, "    orders: [")?;
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        for timed_order in &self.order_log.orders {
            let line = options
                .to_string_pretty(timed_order, PrettyConfig::new().depth_limit(0))
                .map_err(|_| fmt::Error)?;
            writeln!(formatter, "        {line},")?;
        }
        writeln!(formatter, "    ],")?;
        if is_night {
            // This depth puts each troop group on one line.
            let config = PrettyConfig::new().depth_limit(4).new_line("\n    ");
            let night = options.to_string_pretty(&self.night, config).map_err(|_| fmt::Error)?;
            writeln!(formatter, "    night: {night},")?;
        }
        writeln!(formatter, ")")
    }
}
