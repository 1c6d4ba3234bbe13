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
const MIN_WIDTH_FOR_DETAILS: f32 = 1270.0;
/// In a window narrower than this many UI pixels, the par or score counter is hidden. Par is still
/// in the credits' tooltip.
const MIN_WIDTH_FOR_PAR: f32 = 950.0;

/// Builds the battle's top bar for this frame, leaving out details in a narrow window.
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
    let is_narrow = layout.size.x < MIN_WIDTH_FOR_DETAILS;
    let counters = [
        Some(
            lives_counter(scenario, &progress, is_narrow)
                .unwrap_or_else(|| kills_and_leaks_counter(&progress)),
        ),
        credits_counter(scenario, &progress),
        (night.as_ref().map(|_| score_counter(scenario, &history, &progress)))
            .or_else(|| par_counter(level, &progress))
            .filter(|_| layout.size.x >= MIN_WIDTH_FOR_PAR),
        match &night {
            Some(night) if night.continues_after_dawn => Some(after_dawn_wave_counter(&progress)),
            _ => wave_counter(scenario, &progress, is_narrow),
        },
    ];
    let gap = if is_narrow { 14.0 } else { 24.0 };
    let controls =
        row().no_shrink().gap(6.0).with(speed_buttons(&clock, is_narrow)).with(menu_button());
    panels.top = Some(
        row()
            .pad(12.0, 0.0)
            .gap(gap)
            .with(level_title(level, &session, night.as_deref(), is_narrow))
            .with_all(counters.into_iter().flatten())
            .with(controls),
    );
}

/// Builds the level's name, preceded by its number or the night's rank.
fn level_title(
    level: &Level,
    session: &Session,
    night: Option<&Night>,
    is_narrow: bool,
) -> Element {
    let stem = session.file.stem();
    let number = words::level_number(&stem).filter(|_| session.is_in_series()).map(|number| {
        format!("{}{}", if is_narrow { "" } else { "Level " }, number.trim_start_matches('0'))
    });
    let number = night
        .map(|night| format!("Rank {}", night.rank))
        .or(number)
        .map(|label| text(label).bold().dim());
    let tip = Tip::new(&level.name)
        .paragraph(&level.brief)
        .facts(session.pack.as_ref().map(|pack| ("Pack".into(), elide(&pack.heading, 24))))
        .facts(night.map(|night| ("Seed".into(), night.seed.to_string())));
    let (max_chars, font_size) = if is_narrow { (20, 15.0) } else { (26, 18.0) };
    let title = row().gap(8.0).align(AlignItems::Baseline).with_all(number);
    let title = title.with(text(elide(&level.name, max_chars)).font_size(font_size).bold());
    row().grow().clip().with(title.no_shrink().tip(tip))
}

/// Builds an empty row for one counter. It is as tall as the bar, so that its tooltip is easy to
/// hover over.
fn counter(tip: Tip) -> Element {
    row().no_shrink().height(40.0).gap(8.0).tip(tip)
}

/// Builds a large number followed by a dimmed unit.
fn number_with_unit(number: u64, unit: &str, color: Color) -> Element {
    let number = text(words::format_count(number)).font_size(18.0).bold().color(color);
    row().no_shrink().gap(5.0).align(AlignItems::Baseline).with(number).with(text(unit).dim())
}

/// Returns the number of troops that have leaked, not counting those that cost no life.
fn costly_leaks(progress: &BattleProgress) -> u64 {
    progress.tally.leaked.saturating_sub(progress.tally.let_pass)
}

/// Builds the lives counter. None on a level that cannot be lost.
fn lives_counter(
    scenario: &Scenario,
    progress: &BattleProgress,
    is_narrow: bool,
) -> Option<Element> {
    let (left, total) = (progress.lives(scenario)?, scenario.supplies(&progress.picks).lives?);
    let tip = Tip::new("Lives")
        .paragraph("A troop that reaches an exit takes some. Lose them all, and you are overrun.")
        .fact("Left", format!("{} of {}", words::format_count(left), words::format_count(total)))
        .fact("Kills", words::format_count(progress.tally.killed))
        .fact("Leaks", words::format_count(costly_leaks(progress)));
    let label = if is_narrow { words::format_count(left) } else { words::format_lives(left) };
    Some(counter(tip).with(pips::life_pips(left, total, is_narrow)).with(text(label).dim()))
}

/// Builds the kills and leaks counter, which replaces the lives on a level that cannot be lost.
fn kills_and_leaks_counter(progress: &BattleProgress) -> Element {
    let tip = Tip::new("Kills and leaks")
        .paragraph("A troop that reaches an exit has leaked. This level cannot be lost.");
    counter(tip)
        .gap(14.0)
        .with(number_with_unit(progress.tally.killed, "killed", theme::TEXT))
        .with(number_with_unit(costly_leaks(progress), "leaked", theme::TEXT))
}

/// Returns the most credits that have been spent at any one time, which is what par is compared
/// with.
fn peak_spending(progress: &BattleProgress) -> u64 {
    progress.peak_spent.max(progress.spent)
}

/// Builds the credits counter. None on a level that makes no use of credits.
fn credits_counter(scenario: &Scenario, progress: &BattleProgress) -> Option<Element> {
    let (credits, supplies) = (progress.credits(scenario), scenario.supplies(&progress.picks));
    let uses_credits = !scenario.turrets_for_sale(&progress.picks).is_empty()
        || supplies.barricades + supplies.mirrors > 0
        || credits > 0
        || progress.spent > 0;
    let tip = Tip::new("Credits")
        .paragraph("They buy turrets and upgrades. Each wave pays a fixed sum when it ends.")
        .fact("Spent", words::format_count(peak_spending(progress)))
        .facts(scenario.level.par.map(|par| ("Par".into(), words::format_count(par.into()))));
    uses_credits.then(|| counter(tip).with(number_with_unit(credits, "credits", theme::SIGHT)))
}

/// Builds the counter that says how far under or over par the player is. None if the level has no
/// par.
fn par_counter(level: &Level, progress: &BattleProgress) -> Option<Element> {
    let (par, spent) = (u64::from(level.par.filter(|&par| par > 0)?), peak_spending(progress));
    let tip = Tip::new("Par")
        .paragraph("Win with no life lost, having spent no more than par, for the third medal.")
        .fact("Spent", words::format_count(spent))
        .fact("Par", words::format_count(par));
    let label = match par.checked_sub(spent) {
        Some(spare) => format!("{} under par", words::format_count(spare)),
        None => format!("{} over par", words::format_count(spent - par)),
    };
    Some(counter(tip).with(text(if spent == par { "at par".into() } else { label }).dim()))
}

/// Builds the counter that shows a night's score so far.
fn score_counter(scenario: &Scenario, history: &History, progress: &BattleProgress) -> Element {
    let tip = Tip::new("Score").paragraph("Each wave that you hold scores ten times its number, and ten for each life left. Each bargain adds a tenth.");
    counter(tip).with(text(words::plural(Night::score(scenario, history, progress), "point")).dim())
}

/// Builds the wave counter for a night that continues after dawn, and so has no last wave.
fn after_dawn_wave_counter(progress: &BattleProgress) -> Element {
    let tip = Tip::new("After dawn").paragraph("The waves grow until the line breaks.");
    counter(tip).with(text(format!("wave {}", progress.wave + 1)).dim())
}

/// Builds the wave counter. None unless the level has several waves.
fn wave_counter(
    scenario: &Scenario,
    progress: &BattleProgress,
    is_narrow: bool,
) -> Option<Element> {
    let (done, total) = (progress.wave as u64, scenario.waves.len() as u64);
    let current = (done + 1).min(total);
    let tip = Tip::new("Waves")
        .paragraph("Hold them all to win. Each waits until you start it.")
        .fact("Held", format!("{done} of {total}"));
    let label = match is_narrow {
        true => format!("{current}/{total}"),
        false => format!("wave {current} of {total}"),
    };
    (total > 1)
        .then(|| counter(tip).with(pips::wave_pips(done, total, is_narrow)).with(text(label).dim()))
}

/// Builds a button for each game speed or, in a narrow window, one button that cycles through them.
fn speed_buttons(clock: &Clock, is_narrow: bool) -> Element {
    let speed_button = |speed: u8| {
        let tip = Tip::new("Speed").key_hint(Action::NextSpeed);
        let tip = tip
            .paragraph("How fast waves play. It carries over to the next, and changes no result.");
        bare_button(format!("{speed}×")).pad(0.0, 0.0).tip(tip)
    };
    if is_narrow {
        return speed_button(clock.speed).on_press(Action::NextSpeed).width(44.0);
    }
    let buttons = SPEEDS.map(|speed| {
        let width = if speed < 10 { 29.0 } else { 36.0 };
        speed_button(speed)
            .on_press(SetSpeed(speed))
            .small()
            .width(width)
            .highlighted(clock.speed == speed)
    });
    row().no_shrink().rounded(8.0).fill(theme::CARD).with_all(buttons)
}
