//! The top bar: the level, its lives, credits and waves, and the speed.

use bevy::prelude::*;

use super::pips;
use crate::{
    game::{
        core::{
            Layout, theme,
            words::{self, elide},
        },
        input::Action,
        session::{Clock, SPEEDS, Session, SetSpeed},
        ui::{Element, Panels, Tip, row, text, widgets::*},
    },
    level::Level,
    night::Night,
    sim::{
        core::{Battlefield, Scenario},
        orders::{BattleProgress, History},
    },
};

/// In a window narrower than this many UI pixels, the bar drops details that its tooltips also
/// give.
const ROOMY: f32 = 1270.0;
/// In a window narrower than this many UI pixels, the par or score counter is hidden. Par is still
/// in the credits' tooltip.
const ROOM_FOR_PAR: f32 = 950.0;

pub(super) fn describe_top_bar(
    mut panels: ResMut<Panels>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    session: Res<Session>,
    clock: Res<Clock>,
    layout: Res<Layout>,
    history: Res<History>,
    night: Option<Res<Night>>,
) {
    let (level, scenario) = (&*battlefield.level, &*battlefield.scenario);
    let is_narrow = layout.size.x < ROOMY;
    let counters = [
        Some(lives(scenario, &progress, is_narrow).unwrap_or_else(|| tally(&progress))),
        credits(scenario, &progress),
        (night.as_ref().map(|_| score(scenario, &history, &progress)))
            .or_else(|| par(level, &progress))
            .filter(|_| layout.size.x >= ROOM_FOR_PAR),
        match &night {
            Some(night) if night.goes_on => Some(waves_after_dawn(&progress)),
            _ => waves(scenario, &progress, is_narrow),
        },
    ];
    let gap = if is_narrow { 14.0 } else { 24.0 };
    let controls = row().fixed().gap(6.0).with(speeds(&clock, is_narrow)).with(menu_button());
    panels.top = Some(
        row()
            .pad(12.0, 0.0)
            .gap(gap)
            .with(name(level, &session, night.as_deref(), is_narrow))
            .all(counters.into_iter().flatten())
            .with(controls),
    );
}

/// Builds the level's name, preceded by its number or the night's rank.
fn name(level: &Level, session: &Session, night: Option<&Night>, is_narrow: bool) -> Element {
    let stem = session.file.stem();
    let number = words::level_number(&stem).filter(|_| session.is_in_series()).map(|number| {
        format!("{}{}", if is_narrow { "" } else { "Level " }, number.trim_start_matches('0'))
    });
    let number =
        night.map(|night| format!("Rank {}", night.rank)).or(number).map(|label| text(label).bold().quiet());
    let tip = Tip::new(&level.name)
        .says(&level.brief)
        .facts(session.pack.as_ref().map(|it| ("Pack".into(), elide(&it.heading, 24))))
        .facts(night.map(|it| ("Seed".into(), it.seed.to_string())));
    let (most, size) = if is_narrow { (20, 15.0) } else { (26, 18.0) };
    let words = row().gap(8.0).align(AlignItems::Baseline).all(number);
    let words = words.with(text(elide(&level.name, most)).font(size).bold());
    row().grow().clip().with(words.fixed().tip(tip))
}

/// Builds an empty row for one counter. It is as tall as the bar, so that its tooltip is easy to
/// hover over.
fn counter(tip: Tip) -> Element {
    row().fixed().height(40.0).gap(8.0).tip(tip)
}

/// Builds a large number followed by a dimmed unit.
fn figure(number: u64, unit: &str, color: Color) -> Element {
    let number = text(words::count(number)).font(18.0).bold().color(color);
    row().fixed().gap(5.0).align(AlignItems::Baseline).with(number).with(text(unit).quiet())
}

/// Returns the number of troops that have leaked, not counting those that cost no life.
fn leaks(progress: &BattleProgress) -> u64 {
    progress.tally.leaked.saturating_sub(progress.tally.let_pass)
}

/// Builds the lives counter. None on a level that cannot be lost.
fn lives(scenario: &Scenario, progress: &BattleProgress, is_narrow: bool) -> Option<Element> {
    let (left, whole) = (progress.lives(scenario)?, scenario.supplies(&progress.picks).lives?);
    let tip = Tip::new("Lives")
        .says("A troop that reaches an exit takes some. Lose them all, and you are overrun.")
        .fact("Left", format!("{} of {}", words::count(left), words::count(whole)))
        .fact("Kills", words::count(progress.tally.killed))
        .fact("Leaks", words::count(leaks(progress)));
    let label = if is_narrow { words::count(left) } else { words::lives(left) };
    Some(counter(tip).with(pips::lives(left, whole, is_narrow)).with(text(label).quiet()))
}

/// Builds the kills and leaks counter, which replaces the lives on a level that cannot be lost.
fn tally(progress: &BattleProgress) -> Element {
    let tip = Tip::new("Kills and leaks")
        .says("A troop that reaches an exit has leaked. This level cannot be lost.");
    counter(tip).gap(14.0).with(figure(progress.tally.killed, "killed", theme::TEXT)).with(figure(
        leaks(progress),
        "leaked",
        theme::TEXT,
    ))
}

/// Returns the most credits that have been spent at any one time, which is what par is compared
/// with.
fn spend(progress: &BattleProgress) -> u64 {
    progress.peak_spent.max(progress.spent)
}

/// Builds the credits counter. None on a level that makes no use of credits.
fn credits(scenario: &Scenario, progress: &BattleProgress) -> Option<Element> {
    let (credits, supplies) = (progress.credits(scenario), scenario.supplies(&progress.picks));
    let has_money = !scenario.turrets_for_sale(&progress.picks).is_empty()
        || supplies.barricades + supplies.mirrors > 0
        || credits > 0
        || progress.spent > 0;
    let tip = Tip::new("Credits")
        .says("They buy turrets and upgrades. Each wave pays a fixed sum when it ends.")
        .fact("Spent", words::count(spend(progress)))
        .facts(scenario.level.par.map(|par| ("Par".into(), words::count(par.into()))));
    has_money.then(|| counter(tip).with(figure(credits, "credits", theme::SIGHT)))
}

/// Builds the counter that says how far under or over par the player is. None if the level has no
/// par.
fn par(level: &Level, progress: &BattleProgress) -> Option<Element> {
    let (par, spent) = (u64::from(level.par.filter(|&par| par > 0)?), spend(progress));
    let tip = Tip::new("Par")
        .says("Win with no life lost, having spent no more than par, for the third medal.")
        .fact("Spent", words::count(spent))
        .fact("Par", words::count(par));
    let standing = match par.checked_sub(spent) {
        Some(spare) => format!("{} under par", words::count(spare)),
        None => format!("{} over par", words::count(spent - par)),
    };
    Some(counter(tip).with(text(if spent == par { "at par".into() } else { standing }).quiet()))
}

fn score(scenario: &Scenario, history: &History, progress: &BattleProgress) -> Element {
    let tip = Tip::new("Score").says("Each wave that you hold scores ten times its number, and ten for each life left. Each bargain adds a tenth.");
    counter(tip)
        .with(text(words::plural(Night::score(scenario, history, progress), "point")).quiet())
}

/// Builds the wave counter for a night that continues after dawn, and so has no last wave.
fn waves_after_dawn(progress: &BattleProgress) -> Element {
    let tip = Tip::new("After dawn").says("The waves grow until the line breaks.");
    counter(tip).with(text(format!("wave {}", progress.wave + 1)).quiet())
}

/// Builds the wave counter. None unless the level has several waves.
fn waves(scenario: &Scenario, progress: &BattleProgress, is_narrow: bool) -> Option<Element> {
    let (done, whole) = (progress.wave as u64, scenario.waves.len() as u64);
    let current = (done + 1).min(whole);
    let tip = Tip::new("Waves")
        .says("Hold them all to win. Each waits until you start it.")
        .fact("Held", format!("{done} of {whole}"));
    let label = match is_narrow {
        true => format!("{current}/{whole}"),
        false => format!("wave {current} of {whole}"),
    };
    (whole > 1)
        .then(|| counter(tip).with(pips::waves(done, whole, is_narrow)).with(text(label).quiet()))
}

/// Builds a button for each game speed or, in a narrow window, one button that cycles through them.
fn speeds(clock: &Clock, is_narrow: bool) -> Element {
    let choice = |speed: u8| {
        let tip = Tip::new("Speed").key_of(Action::NextSpeed);
        let tip =
            tip.says("How fast waves play. It carries over to the next, and changes no result.");
        bare_button(format!("{speed}×")).pad(0.0, 0.0).tip(tip)
    };
    if is_narrow {
        return choice(clock.speed).on_press(Action::NextSpeed).width(44.0);
    }
    let choices = SPEEDS.map(|speed| {
        let width = if speed < 10 { 29.0 } else { 36.0 };
        choice(speed).on_press(SetSpeed(speed)).small().width(width).lit(clock.speed == speed)
    });
    row().fixed().round(8.0).fill(theme::CARD).all(choices)
}
