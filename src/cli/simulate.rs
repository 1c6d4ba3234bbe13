//! `sightline simulate`

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{Failure, not_negative, read_plan, refuse_to_overwrite, terms::TermFlags, write_json};
use crate::{
    battle::{Battle, Outcome, Summary},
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
    /// Change the battle's random numbers, and a night's waves, never the map [default: the plan's or the level's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give the orders in this plan
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// Stop after this much game time
    #[arg(long, value_name = "S", default_value_t = 3600.0, value_parser = not_negative, allow_hyphen_values = true)]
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
    night: TermFlags,
}

impl Simulate {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let level = library.load(&self.level)?;
        let plan = self.plan.as_ref().map(|path| read_plan(library, path)).transpose()?;
        let plan = plan.unwrap_or_default().varied(self.seed, &self.night.terms_for(&level)?);
        if let Some(trace) = &self.trace {
            refuse_to_overwrite(
                trace,
                [&level.source.path, &library.units().path, &library.night_tables().path]
                    .into_iter()
                    .chain(&self.plan),
            )?;
        }
        let mut battle = Battle::following(level, &plan);
        if self.explain {
            battle.explain();
        }
        match &self.trace {
            Some(path) => trace(&mut battle, self.seconds, path).map_err(Failure::writing(path))?,
            None => drop(battle.run(self.seconds)),
        }
        let summary = battle.summary();
        if self.json { write_json(out, &summary) } else { describe(&battle, &summary, out) }?;
        Ok(battle.check_orders(&plan)?)
    }
}

fn trace(battle: &mut Battle, seconds: f64, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(fs::File::create(path)?);
    for _ in 0..Battle::ticks_in(seconds) {
        let Some(frame) = battle.step_traced() else { break };
        write_json(&mut file, frame)?;
    }
    file.flush()
}

fn describe(battle: &Battle, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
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
    writeln!(out, "checksum {checksum}")
}
