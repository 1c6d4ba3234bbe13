//! The `sightline solve` command, which searches for a plan that wins a level.

use std::{io::Write, ops::ControlFlow, path::PathBuf, sync::Arc, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};

use super::{
    arguments::parse_non_negative,
    failure::Failure,
    night_flags::NightFlags,
    output::{OutputFile, print_to_stderr},
};
use crate::{
    battle::{
        Battle, Outcome, Plan, Summary,
        solve::{Catalogue, Search, SearchProgress, Solution, night::NightSearch},
    },
    level::{
        Error, Level,
        files::Library,
        text::{sanitise, suggestion},
        writing::write_atomically,
    },
    night::NightSettings,
    sim::{core::Scenario, orders::BattleProgress},
};

/// The longest time between lines of progress when standard error is not a terminal, so that a long
/// search does not appear to have hung.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

/// Search for a winning plan, and for the cheapest that loses no life
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sightline solve 03-blind-spot --out plan.ron\n  sightline solve 06-enfilade --only sentry --only beacon\n  sightline solve crossroads --seed 7 --rank 3"
)]
pub struct Solve {
    /// A path, or a level's file name without .ron
    level: PathBuf,
    /// Buy only this kind of turret or lens, or "mirror"; may be repeated
    #[arg(long, value_name = "KIND")]
    only: Vec<String>,
    /// In a night, buy no charms
    #[arg(long)]
    no_charms: bool,
    /// Vary the search, and choose the night; the same seed finds the same plan [default: 0, or a
    /// night's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the plan here [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Multiply how long the search continues without finding a better plan
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = parse_non_negative)]
    effort: f64,
    #[command(flatten)]
    night: NightFlags,
}

impl Solve {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let level = Arc::new(library.load(&self.level)?);
        if let Some(path) = &self.out {
            OutputFile::Plan.check_replaceable(path)?;
        }
        if let Some(wave) = level.waves.iter().position(|wave| wave.is_endless()) {
            return Err(Error::new(format!(
                "{} cannot be won: wave {} has `respawn`, and never ends",
                level.name,
                wave + 1
            ))
            .into());
        }
        let night_settings = self.night.settings_for(&level)?;
        self.validate_only_flags(&level)?;
        let (plan, mut battle) = match level.night {
            Some(_) => self.search_night(level, &night_settings),
            None => self.search_level(level),
        };
        let (summary, level) = (battle.summary(), battle.level());
        if summary.outcome != Outcome::Won {
            let message = format!(
                "found no plan that wins {}: the best got to wave {}",
                level.name,
                battle.progress().wave + 1
            );
            return Err(Error::new(message)
                .with_help("another --seed or more --effort may find one")
                .into());
        }
        let verdict = describe_win(&battle, &summary);
        let text = format!("// {verdict}.\n{plan}");
        match &self.out {
            Some(path) => {
                write_atomically(path, text.as_bytes()).map_err(|error| {
                    print_to_stderr(&text);
                    Failure::from_write_error(path)(error)
                })?;
                Ok(writeln!(out, "{verdict}")?)
            }
            None => Ok(write!(out, "{text}")?),
        }
    }

    /// Returns whether `--only` allows buying the turret, lens or mirror called `name`.
    fn may_buy(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|allowed| allowed == name)
    }

    /// Searches an ordinary level. Returns the best plan found, and the finished battle that it
    /// produces.
    fn search_level(&self, level: Arc<Level>) -> (Plan, Battle) {
        let search = Search {
            catalogue: Catalogue::filtered(&Scenario::new(level.clone()), &[], |name| {
                self.may_buy(name)
            }),
            seed: self.seed.unwrap_or_default(),
            effort: self.effort,
            ..Search::new(level.clone())
        };
        let plan =
            run_with_progress(&search).map(|best| best.to_plan(level.seed)).unwrap_or_default();
        let battle = search.replay(&plan);
        (plan, battle)
    }

    /// Searches a night one wave at a time, printing a line of progress after each. Returns the
    /// plan, and the finished battle that it produces.
    fn search_night(&self, level: Arc<Level>, night_settings: &NightSettings) -> (Plan, Battle) {
        let search = NightSearch {
            effort: self.effort,
            may_buy: &|name| self.may_buy(name),
            buys_charms: !self.no_charms,
        };
        let battle = search.play(
            level,
            &Plan::default().with_overrides(self.seed, night_settings),
            |battle| {
                let progress = battle.progress();
                let (lives, spent) =
                    (progress.lives(battle.scenario()).unwrap_or_default(), progress.spent);
                let charms = battle.scenario().charms(&progress.picks);
                let charms = String::from_iter(
                    charms.iter().map(|charm| format!(", {}", sanitise(&charm.name))),
                );
                print_to_stderr(format_args!(
                    "wave {} held: lives {lives}, spent {spent}{charms}",
                    progress.wave
                ));
            },
        );
        (battle.to_plan(), battle)
    }

    /// Fails if `--only` names an unknown kind, and warns if it names one that the level does not
    /// sell.
    fn validate_only_flags(&self, level: &Arc<Level>) -> Result<(), Failure> {
        let units = &level.units;
        let known = || {
            units
                .turrets
                .keys()
                .chain(units.lenses.keys())
                .map(String::as_str)
                .chain([Catalogue::MIRROR])
        };
        if let Some(unknown) = self.only.iter().find(|name| known().all(|kind| kind != *name)) {
            let help = suggestion(unknown, known(), '"');
            return Err(Failure::Usage(
                Error::new(format!(
                    "there is no turret kind named \"{unknown}\", nor any such lens"
                ))
                .with_help(&help),
            ));
        }
        let catalogue = Search::new(level.clone()).catalogue;
        let names = catalogue
            .turrets
            .iter()
            .map(|turret| &*turret.name)
            .chain(catalogue.lenses.iter().map(|lens| &*lens.name));
        let sold: Vec<_> =
            names.chain(catalogue.has_mirrors.then_some(Catalogue::MIRROR)).collect();
        // A night's shop depends on its markets, so only ordinary levels get this warning.
        for name in
            self.only.iter().filter(|name| level.night.is_none() && !sold.contains(&name.as_str()))
        {
            print_to_stderr(format_args!(
                "warning: this level does not sell \"{}\", so none is built",
                sanitise(name)
            ));
        }
        Ok(())
    }
}

/// Returns a sentence that summarises a won battle: the lives and credits left, the spending, and
/// the medals or score.
fn describe_win(battle: &Battle, summary: &Summary) -> String {
    let level = battle.level();
    let lives = summary.lives.map_or(String::new(), |lives| {
        format!("{lives} {} and ", if lives == 1 { "life" } else { "lives" })
    });
    // Leave out the last wave's pay, which arrives too late to be spent.
    let credits = BattleProgress {
        wave: battle.scenario().waves.len().saturating_sub(1),
        ..battle.progress().clone()
    }
    .credits(battle.scenario());
    let par = level.par.map_or(String::new(), |par| format!(" (par {par})"));
    let reward = match summary.score {
        Some(score) => format!("score {score}"),
        None => format!("{} of 3 medals", summary.medals),
    };
    format!(
        "{} can be won, with {lives}{credits} credits to spare: spent {}{par}, leaked {}, {reward}",
        level.name, summary.spent, summary.leaked
    )
}

/// Runs `search` and shows its progress on standard error.
///
/// A terminal shows a progress bar, which fills while the search finds no improvement. Any other
/// stream gets a line for each improvement, and one every [`PROGRESS_INTERVAL`] otherwise.
fn run_with_progress(search: &Search) -> Option<Solution> {
    let style = ProgressStyle::with_template("{bar:32} {msg}").expect("the template is valid");
    let (bar, mut last_printed) = (ProgressBar::new(1000).with_style(style), Duration::ZERO);
    let best = search.run(|SearchProgress { best, has_improved, staleness }| {
        let status = best.map_or("searching".into(), |best| {
            format!("best so far: {} lives lost, {} spent", best.lives_lost, best.spent())
        });
        if bar.is_hidden() && (has_improved || bar.elapsed() > last_printed + PROGRESS_INTERVAL) {
            last_printed = bar.elapsed();
            print_to_stderr(format_args!("{:.1} s  {status}", last_printed.as_secs_f32()));
        }
        bar.set_position((staleness * 1000.0) as u64);
        bar.set_message(status);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    best
}
