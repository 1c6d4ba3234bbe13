//! The three panels along the top: the level with its lives and credits, the waves, and the buttons
//! that control time.

use bevy::prelude::*;

use super::{bosses::BossBars, outcome::rewind_button, pips};
use crate::{
    game::{
        core::{
            Layout, Settings, theme,
            words::{self, elide},
        },
        input::{Action, Bindings},
        preview::RehearsalPreview,
        session::{Clock, CurrentBattle, SPEEDS, Session, SetSpeed},
        ui::{
            Element, FLOATING_GAP, FLOATING_TOP_HEIGHT, Icon, Panels, Tip, explain, row, text,
            title, widgets::*,
        },
    },
    level::Level,
    night::Night,
    sim::{
        core::{Phase, Scenario},
        orders::{BattleProgress, History},
    },
};

/// In a window narrower than this many UI pixels, the panels drop details that their tooltips also
/// give.
const MIN_WIDTH_FOR_DETAILS: f32 = 1270.0;
/// In a window narrower than this many UI pixels, par, the score and a night's next boss are
/// hidden. Par and the boss are still in tooltips.
const MIN_WIDTH_FOR_PAR: f32 = 1120.0;
/// Height of the buttons, in UI pixels.
const BUTTON_HEIGHT: f32 = 28.0;
/// Maximum number of a night's coming bosses and hordes that are listed.
const MAX_UPCOMING_THREATS: usize = 5;

/// Builds the top panels for this frame, leaving out details in a narrow window.
pub(super) fn describe_top_bar(
    mut panels: ResMut<Panels>,
    battle: CurrentBattle,
    session: Res<Session>,
    bindings: Res<Bindings>,
    clock: Res<Clock>,
    settings: Res<Settings>,
    bosses: BossBars,
    layout: Res<Layout>,
) {
    let (scenario, progress) = (&*battle.battlefield.scenario, &*battle.progress);
    let (is_narrow, night) = (layout.size.x < MIN_WIDTH_FOR_DETAILS, battle.night.as_deref());
    let panel = || floating_panel().height(FLOATING_TOP_HEIGHT);
    let standing = (night.map(|_| score_counter(scenario, &battle.history, progress)))
        .or_else(|| par_counter(&scenario.level, progress))
        .filter(|_| layout.size.x >= MIN_WIDTH_FOR_PAR);
    let level = panel()
        .gap(13.0)
        .with(level_title(&scenario.level, &session, &bindings, night, is_narrow))
        .with(
            lives_counter(scenario, progress, is_narrow)
                .unwrap_or_else(|| kills_and_leaks_counter(progress)),
        )
        .with_all(credits_counter(scenario, progress))
        .with_all(standing);
    let mut middle = bosses.describe();
    if middle.is_empty() {
        middle.extend(wave_counter(&battle, &layout).map(|counter| panel().with(counter)));
    }

    let undo =
        button_with_tip("Undo", Action::Undo, "Takes back your last order, for a full refund.")
            .available(*battle.phase == Phase::Waiting && battle.history.can_undo());
    let is_over = matches!(*battle.phase, Phase::Won | Phase::Lost);
    let can_rehearse = RehearsalPreview::is_allowed(&battle)
        && *battle.phase == Phase::Waiting
        && !scenario.level.is_endless();
    let switch = can_rehearse.then(|| rehearsal_switch(settings.rehearsal));
    let buttons = switch.into_iter().chain([undo, rewind_button(&battle)]).filter(|_| !is_over);
    let small = |button: Element| button.small().height(BUTTON_HEIGHT).pad(8.0, 0.0);
    let controls = panel()
        .pad(3.0, 0.0)
        .gap(4.0)
        .with_all(buttons.map(small))
        .with(speed_buttons(&clock, is_narrow))
        .with(small(menu_button()));
    let bar = row().gap(FLOATING_GAP).justify(JustifyContent::SpaceBetween);
    panels.floating_top = Some(bar.with(level).with_all(middle).with(controls));
}

/// Builds the switch that shows or hides the rehearsal. Its lamp is hollow while that is hidden.
fn rehearsal_switch(is_on: bool) -> Element {
    let description = "Shows how the next wave will go, by playing it in advance. Turn it off to be surprised, and on again to check a plan.";
    let lamp = row().no_shrink().size(9.0, 9.0).rounded(9.0).outline(theme::ACCENT);
    let lamp = if is_on { lamp.fill(theme::ACCENT) } else { lamp };
    button_with_tip("Rehearsal", Action::ToggleRehearsal, description).with(lamp)
}

/// Builds the level's name. Its tooltip gives its number or rank and, outside the campaign, its
/// file.
fn level_title(
    level: &Level,
    session: &Session,
    bindings: &Bindings,
    night: Option<&Night>,
    is_narrow: bool,
) -> Element {
    let stem = session.file.stem();
    let number = words::level_number(&stem).filter(|_| session.is_in_series());
    let tip = Tip::new(&level.name)
        .paragraph(&level.brief)
        .paragraph(session.describe_file(&bindings.key_label(&Action::Edit)).unwrap_or_default())
        .facts(number.map(|number| ("Level".into(), number.trim_start_matches('0').into())))
        .facts(session.pack.as_ref().map(|pack| ("Pack".into(), elide(&pack.heading, 24))))
        .facts(night.map(|night| ("Rank".into(), night.rank.to_string())))
        .facts(night.map(|night| ("Seed".into(), night.seed.to_string())));
    let (max_chars, size) = if is_narrow { (14, 19.0) } else { (18, 22.0) };
    counter(tip).with(title(elide(&level.name, max_chars), size))
}

/// Builds an empty row for one counter. It is as tall as its panel, so that its tooltip is easy to
/// hover over.
fn counter(tip: Tip) -> Element {
    row().no_shrink().height(FLOATING_TOP_HEIGHT - 2.0).gap(7.0).tip(tip)
}

/// Builds a large number followed by a dimmed unit.
fn number_with_unit(number: u64, unit: &str) -> Element {
    let number = text(words::format_count(number)).font_size(17.0).bold();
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
    Some(counter(tip).with(pips::life_pips(left, total, is_narrow)).with(text(label).small().dim()))
}

/// Builds the kills and leaks counter, which replaces the lives on a level that cannot be lost.
fn kills_and_leaks_counter(progress: &BattleProgress) -> Element {
    let tip = Tip::new("Kills and leaks")
        .paragraph("A troop that reaches an exit has leaked. This level cannot be lost.");
    counter(tip)
        .gap(14.0)
        .with(number_with_unit(progress.tally.killed, "killed"))
        .with(number_with_unit(costly_leaks(progress), "leaked"))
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
    uses_credits.then(|| counter(tip).with(price(credits, 17.0)))
}

/// Builds the counter that compares the player's spending with par, for the third medal. None if
/// the level has no par, or if a lost life has already cost that medal.
fn par_counter(level: &Level, progress: &BattleProgress) -> Option<Element> {
    let par = level.par.filter(|&par| par > 0 && progress.lives_lost == 0)?;
    let (par, spent) = (u64::from(par), peak_spending(progress));
    let tip = Tip::new("The third medal")
        .paragraph("Win with no life lost, having spent no more than the level's par.")
        .fact("Spent", words::format_count(spent))
        .fact("Par", words::format_count(par));
    let label = format!("spent {} of {}", words::format_count(spent), words::format_count(par));
    let medal = Icon::Medal(spent <= par).sized(16.0, 16.0);
    Some(counter(tip).gap(4.0).with(medal).with(text(label).small().dim()))
}

/// Builds the counter that shows a night's score so far.
fn score_counter(scenario: &Scenario, history: &History, progress: &BattleProgress) -> Element {
    let tip = Tip::new("Score").paragraph("Each wave that you hold scores ten times its number, and ten for each life left. Each bargain adds a tenth.");
    counter(tip).with(text(words::plural(Night::score(scenario, history, progress), "point")).dim())
}

/// Builds the wave counter. Its tooltip has the wave's pay, and what is still to come. None unless
/// the level has several waves.
fn wave_counter(battle: &CurrentBattle, layout: &Layout) -> Option<Element> {
    let (scenario, wave) = (&battle.battlefield.scenario, battle.progress.wave);
    if battle.night.as_ref().is_some_and(|night| night.continues_after_dawn) {
        let tip = Tip::new("After dawn").paragraph("The waves grow until the line breaks.");
        return Some(counter(tip).with(text(format!("Wave {}", wave + 1)).bold()));
    }
    let (done, total) = (wave as u64, scenario.waves.len() as u64);
    let upcoming = upcoming_troops(battle);
    let pay = scenario.waves.get(wave).map(|wave| wave.pay).filter(|&pay| pay > 0);
    let tip = Tip::new("Waves")
        .paragraph("Hold them all to win. Each waits until you start it.")
        .facts(pay.map(|pay| ("This one pays".into(), words::format_count(pay.into()))))
        .facts(upcoming.clone());
    let label = text(format!("Wave {} of {total}", (done + 1).min(total))).bold();
    // In a night the next boss or horde is always in view, since the player shops with it in mind.
    let detail = match upcoming
        .first()
        .filter(|_| battle.night.is_some() && layout.size.x >= MIN_WIDTH_FOR_PAR)
    {
        Some((wave, threat)) => Some(text(format!("{wave}: {threat}")).small().dim()),
        None => (layout.size.x >= MIN_WIDTH_FOR_DETAILS).then(|| pips::wave_pips(done, total)),
    };
    (total > 1).then(|| counter(tip).with(label).with_all(detail))
}

/// Returns tooltip rows for what comes after the current wave: the troops of the following one or,
/// in a night, where those are not yet chosen, its bosses and hordes.
fn upcoming_troops(battle: &CurrentBattle) -> Vec<(String, String)> {
    let (scenario, next) = (&battle.battlefield.scenario, battle.progress.wave + 1);
    let name = |kind| elide(&scenario.units.troop(kind).title, 14);
    let in_wave = |wave: usize| format!("In wave {}", wave + 1);
    let Some(night) = &battle.night else {
        let groups = scenario.waves.get(next).into_iter().flat_map(|wave| &wave.groups);
        let kinds =
            explain::totals(groups, |group| group.troop).into_iter().take(MAX_UPCOMING_THREATS);
        let describe = |(kind, count)| format!("{} ×{}", name(kind), words::format_count(count));
        return kinds.map(|total| (in_wave(next), describe(total))).collect();
    };
    let threats = (next..night.wave_count()).filter_map(|wave| {
        let horde = || night.rules.wave(wave).is_horde.then(|| "a horde".into());
        Some((in_wave(wave), night.boss_in(wave).map(name).or_else(horde)?))
    });
    threats.take(MAX_UPCOMING_THREATS).collect()
}

/// Builds a button for each game speed or, in a narrow window, one button that cycles through them.
fn speed_buttons(clock: &Clock, is_narrow: bool) -> Element {
    let speed_button = |speed: u8| {
        let tip = Tip::new("Speed").key_hint(Action::NextSpeed);
        let tip = tip
            .paragraph("How fast waves play. It carries over to the next, and changes no result.");
        bare_button(format!("{speed}×")).small().height(BUTTON_HEIGHT).pad(0.0, 0.0).tip(tip)
    };
    if is_narrow {
        return speed_button(clock.speed).on_press(Action::NextSpeed).width(44.0);
    }
    let buttons = SPEEDS.map(|speed| {
        let width = if speed < 10 { 29.0 } else { 36.0 };
        speed_button(speed).on_press(SetSpeed(speed)).width(width).highlighted(clock.speed == speed)
    });
    row().no_shrink().rounded(8.0).fill(theme::CARD).with_all(buttons)
}
