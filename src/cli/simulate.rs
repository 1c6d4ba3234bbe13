//! The `sightline simulate` command, which plays a battle without a window and prints the result.

use std::{
    fmt::Display,
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{
    arguments::{parse_non_negative, read_plan, wave_index},
    failure::Failure,
    night_flags::NightFlags,
    output::{OutputFile, write_json},
};
use crate::{
    battle::{Battle, Outcome, Summary, WaveSummary},
    level::{TICKS_PER_SECOND, files::Library},
};

/// Play a level with no window, each wave straight after the last
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sightline simulate classic --seconds 600 --json\n  sightline simulate 03-blind-spot --plan my-plan.ron --explain"
)]
pub struct Simulate {
    /// A path, or a level's file name without .ron
    level: PathBuf,
    /// Seed the battle's random numbers and a night's waves; the map does not change [default: the
    /// plan's or the level's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start at this wave, with the pay of the earlier waves and what the plan has built by then
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    wave: Option<u32>,
    /// Give the orders in this plan
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// Stop after this much game time
    #[arg(long, value_name = "S", default_value_t = 3600.0, value_parser = parse_non_negative, allow_hyphen_values = true)]
    seconds: f64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write one line of JSON for every tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Say why troops leaked
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    night: NightFlags,
}

impl Simulate {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let level = library.load(&self.level)?;
        let plan = self.plan.as_ref().map(|path| read_plan(library, path)).transpose()?;
        let mut plan =
            plan.unwrap_or_default().with_overrides(self.seed, &self.night.settings_for(&level)?);
        if let Some(wave) = self.wave {
            plan = plan.starting_at(wave_index(wave, &level)?);
        }
        if let Some(trace) = &self.trace {
            OutputFile::Trace.check_replaceable(trace)?;
        }
        let mut battle = Battle::following(level, &plan);
        if self.explain {
            battle.record_leak_causes();
        }
        match &self.trace {
            Some(path) => run_with_trace(&mut battle, self.seconds, path)
                .map_err(Failure::from_write_error(path))?,
            None => drop(battle.run(self.seconds)),
        }
        let summary = battle.summary();
        if self.json { write_json(out, &summary) } else { write_summary(&battle, &summary, out) }?;
        Ok(battle.check_orders(&plan)?)
    }
}

/// Runs `battle` for at most `seconds` of game time, writing one line of JSON to `path` for each
/// tick.
fn run_with_trace(battle: &mut Battle, seconds: f64, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(fs::File::create(path)?);
    for _ in 0..Battle::seconds_to_ticks(seconds) {
        let Some(frame) = battle.step_traced() else { break };
        write_json(&mut file, frame)?;
    }
    file.flush()
}

/// Writes the battle's result as text for a person to read.
fn write_summary(battle: &Battle, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let Summary { level, seed, ticks, spawned, killed, leaked, spent, medals, checksum, .. } =
        summary;
    let outcome = match summary.outcome {
        Outcome::Won if summary.score.is_some() => "won".into(),
        Outcome::Won => format!("won with {medals} of 3 medals"),
        Outcome::Lost => "lost".into(),
        Outcome::Running => "still running".into(),
    };
    writeln!(
        out,
        "{level}: {outcome} after {:.1} s ({ticks} ticks, seed {seed})",
        *ticks as f64 / f64::from(TICKS_PER_SECOND)
    )?;
    let lives = summary.lives.map_or("unlimited".into(), |lives| lives.to_string());
    writeln!(
        out,
        "spawned {spawned}, killed {killed}, leaked {leaked}, lives {lives}, spent {spent}"
    )?;
    if let Some((cleared, score)) = summary.cleared.zip(summary.score) {
        writeln!(out, "cleared {cleared}, score {score}")?;
    }
    let mut causes: Vec<_> = summary.leak_causes.iter().flatten().collect();
    causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    for (cause, count) in causes {
        writeln!(out, "{count:>6} leaked: {}", cause.describe())?;
        for line in battle.leak_details(*cause) {
            writeln!(out, "         {line}")?;
        }
    }
    write_wave_table(&summary.waves, out)?;
    writeln!(out, "checksum {checksum}")
}

/// Writes a table with one row for each wave, or nothing if there are no waves.
fn write_wave_table(waves: &[WaveSummary], out: &mut impl Write) -> io::Result<()> {
    let mut row = |cells: [&dyn Display; 7]| {
        let [first, rest @ ..] = cells;
        write!(out, "{first:>4}")?;
        rest.iter().try_for_each(|cell| write!(out, " {cell:>8}"))?;
        writeln!(out)
    };
    if !waves.is_empty() {
        row([&"wave", &"troops", &"health", &"killed", &"leaked", &"nearest", &"spent"])?;
    }
    waves.iter().try_for_each(|wave| {
        let nearest = wave.nearest.map_or("-".into(), |distance| format!("{distance:.0}"));
        row([
            &wave.wave,
            &wave.troops,
            &wave.health,
            &wave.killed,
            &wave.leaked,
            &nearest,
            &wave.spent,
        ])
    })
}
