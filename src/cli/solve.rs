//! `sightline solve`

use std::{io::Write, ops::ControlFlow, path::PathBuf, sync::Arc, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};

use super::{
    arguments::not_negative,
    failure::Failure,
    output::{Output, tell},
    terms::TermFlags,
};
use crate::{
    battle::{
        Battle, Outcome, Plan, Summary,
        solve::{Kit, Progress, Search, Solution, night::NightSearch},
    },
    level::{
        Error, Level,
        files::Library,
        text::{plain, suggestion},
        writing::write_atomically,
    },
    night::Terms,
    sim::orders::BattleProgress,
};

const LONGEST_SILENCE: Duration = Duration::from_secs(10);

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
    /// Vary the search, and choose the night; the same seed finds the same plan [default: 0, or a night's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the plan here [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Multiply how long it goes on with no gain
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = not_negative)]
    effort: f64,
    #[command(flatten)]
    night: TermFlags,
}

impl Solve {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let level = Arc::new(library.load(&self.level)?);
        if let Some(path) = &self.out {
            Output::Plan.check_replaceable(path)?;
        }
        if let Some(wave) = level.waves.iter().position(|wave| wave.is_endless()) {
            return Err(Error::new(format!(
                "{} cannot be won: wave {} has `respawn`, and never ends",
                level.name,
                wave + 1
            ))
            .into());
        }
        let terms = self.night.terms_for(&level)?;
        self.check_only(&level)?;
        let (plan, mut battle) = match level.night {
            Some(_) => self.play_night(level, &terms),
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
                    tell(&text);
                    Failure::writing(path)(error)
                })?;
                Ok(writeln!(out, "{verdict}")?)
            }
            None => Ok(write!(out, "{text}")?),
        }
    }

    fn may_buy(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|it| it == name)
    }

    /// The best plan, and its battle played out.
    fn search_level(&self, level: Arc<Level>) -> (Plan, Battle) {
        let search = Search {
            kit: Kit::only(&level, |name| self.may_buy(name)),
            seed: self.seed.unwrap_or_default(),
            effort: self.effort,
            ..Search::new(level.clone())
        };
        let plan = run_with_progress(&search).map(|best| best.plan(level.seed)).unwrap_or_default();
        let battle = search.replay(&plan);
        (plan, battle)
    }

    /// Likewise, with a line of progress for each wave.
    fn play_night(&self, level: Arc<Level>, terms: &Terms) -> (Plan, Battle) {
        let search = NightSearch { effort: self.effort, may_buy: &|name| self.may_buy(name) };
        let battle = search.play(level, &Plan::default().varied(self.seed, terms), |battle| {
            let (level, progress) = (battle.level(), battle.progress());
            let (lives, spent) = (progress.lives(level).unwrap_or_default(), progress.spent);
            tell(format_args!("{} held: lives {lives}, spent {spent}", progress.wave));
        });
        (battle.plan(), battle)
    }

    fn check_only(&self, level: &Level) -> Result<(), Failure> {
        let units = &level.units;
        let known = || {
            units.turrets.keys().chain(units.lenses.keys()).map(String::as_str).chain([Kit::MIRROR])
        };
        if let Some(unknown) = self.only.iter().find(|name| known().all(|it| it != *name)) {
            let help = suggestion(unknown, known(), '"');
            return Err(Failure::Usage(
                Error::new(format!(
                    "there is no turret kind named \"{unknown}\", nor any such lens"
                ))
                .with_help(&help),
            ));
        }
        let kit = Kit::only(level, |_| true);
        let names =
            kit.turrets.iter().map(|it| &*it.name).chain(kit.lenses.iter().map(|it| &*it.name));
        let sold: Vec<_> = names.chain(kit.has_mirrors.then_some(Kit::MIRROR)).collect();
        // What a night sells depends on its drafts.
        for name in
            self.only.iter().filter(|name| level.night.is_none() && !sold.contains(&name.as_str()))
        {
            tell(format_args!(
                "warning: this level does not sell \"{}\", so none is built",
                plain(name)
            ));
        }
        Ok(())
    }
}

fn describe_win(battle: &Battle, summary: &Summary) -> String {
    let level = battle.level();
    let lives = summary.lives.map_or(String::new(), |lives| {
        format!("{lives} {} and ", if lives == 1 { "life" } else { "lives" })
    });
    // The last wave's pay comes too late to spend.
    let spare =
        BattleProgress { wave: level.waves.len().saturating_sub(1), ..battle.progress().clone() }
            .credits(level);
    let par = level.par.map_or(String::new(), |par| format!(" (par {par})"));
    let reward = match summary.score {
        Some(score) => format!("score {score}"),
        None => format!("{} of 3 medals", summary.medals),
    };
    format!(
        "{} can be won, with {lives}{spare} credits to spare: spent {}{par}, leaked {}, {reward}",
        level.name, summary.spent, summary.leaked
    )
}

/// A terminal gets a bar, which fills as the search loses patience. Anything else gets a line for each gain.
fn run_with_progress(search: &Search) -> Option<Solution> {
    let style = ProgressStyle::with_template("{bar:32} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let (bar, mut last_line) = (ProgressBar::new(1000).with_style(style), Duration::ZERO);
    let best = search.run(|Progress { best, has_gained, staleness }| {
        let standing = best.map_or("searching".into(), |best| {
            format!("best so far: {} lives lost, {} spent", best.lives_lost, best.spent())
        });
        if bar.is_hidden() && (has_gained || bar.elapsed() > last_line + LONGEST_SILENCE) {
            last_line = bar.elapsed();
            tell(format_args!("{:.1} s  {standing}", last_line.as_secs_f32()));
        }
        bar.set_position((staleness * 1000.0) as u64);
        bar.set_message(standing);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    best
}
