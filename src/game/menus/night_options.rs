//! The Nights screen's options sheet: the keeper, the rank, the second kind of turret, the seed,
//! the best scores, and the Begin button.

use bevy::prelude::*;

use super::catalogue::{CatalogueEntry, LevelDescription};
use crate::{
    game::{
        calendar::Tonight,
        core::{
            Navigate, Screen, Toast, theme,
            words::{self, elide},
        },
        input::AnyEvent,
        save::{HighScore, Leaderboard, Save},
        ui::{
            Element, Icon, ShowExplanation, Tip, column, explain, row, text, text_field, title,
            widgets::*,
        },
    },
    level::{
        TurretKind,
        night::{Keeper, Rank},
    },
    night::NightSettings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(select_option.run_if(in_state(Screen::Nights)));
}

/// What the player has chosen on the Nights screen.
#[derive(Resource)]
pub struct NightSelection {
    /// The selected map's key in the save file. None selects Tonight, the daily night.
    pub map: Option<String>,
    /// The name of the keeper. If it is None, or the map does not have that keeper, the default is
    /// used.
    pub keeper: Option<String>,
    /// The chosen difficulty, as an index from 0 into the night's ranks.
    pub rank: u8,
    /// The name of the second kind of turret to start with. If it is None, or the map does not
    /// offer it, the map's default is used.
    pub kind: Option<String>,
    /// The random seed for any night except Tonight, which has its own.
    pub seed: u64,
    /// Today's daily night, if there is one.
    pub tonight: Option<Tonight>,
}

/// Sets one field of the `NightSelection`.
#[derive(Event, Clone)]
pub enum SelectNightOption {
    Map(Option<String>),
    Rank(u8),
    Kind(String),
    Keeper(String),
    /// The text that was typed as the seed.
    Seed(String),
}

/// Records an option that the player has chosen for the next night.
fn select_option(
    event: On<SelectNightOption>,
    mut selection: ResMut<NightSelection>,
    mut toasts: MessageWriter<Toast>,
) {
    match event.clone() {
        SelectNightOption::Map(map) => selection.map = map,
        SelectNightOption::Rank(rank) => selection.rank = rank,
        SelectNightOption::Kind(kind) => selection.kind = Some(kind),
        SelectNightOption::Keeper(keeper) => selection.keeper = Some(keeper),
        SelectNightOption::Seed(typed) => match typed.trim().parse() {
            Ok(seed) => selection.seed = seed,
            Err(_) => {
                toasts.write(Toast::Refusal("a seed is a whole number, such as 4711".into()));
            }
        },
    }
}

/// Builds the options sheet for the night in `entry`, or an error message if it cannot be played.
/// `tonight` is Some if the player selected it as Tonight.
pub fn options_sheet(
    entry: &CatalogueEntry,
    tonight: Option<&Tonight>,
    selection: &NightSelection,
    save: &Save,
) -> Element {
    let sheet = dialog_box().pad(16.0, 12.0);
    let Some(details) = &entry.details else { return sheet };
    let (Ok(LevelDescription { name, brief }), Some(rules)) =
        (&details.description, &details.night_rules)
    else {
        let reason =
            details.description.as_ref().err().map_or("It has no `night` field.", |error| error);
        let open = menu_item("Open it", Navigate::Level(entry.file.clone()));
        return sheet.with(text(elide(reason, 300)).color(theme::ENEMY).wrap()).with(open);
    };
    // If its files have been changed, it is not the same night that everyone else plays today.
    let shared_night = tonight.filter(|_| !details.is_changed);
    let board = shared_night
        .map_or(Leaderboard::for_map(&entry.key, details.is_changed), |_| Leaderboard::Tonight);
    let keeper = rules.keeper(selection.keeper.as_deref());
    let is_current = |best: &HighScore| shared_night.is_none_or(|night| night.seed == best.seed);
    let best = |rank| save.best_score(&keeper.name, &board, rank).filter(is_current);
    let highest_rank = save.highest_unlocked_rank(&keeper.name).min(rules.ranks.len() as u8 - 1);
    let chosen_rank = selection.rank.min(highest_rank);
    let ranks = (0..rules.ranks.len() as u8)
        .map(|rank| rank_button(rank, best(rank), rank <= highest_rank, rank == chosen_rank));
    let keepers =
        rules.keepers.iter().map(|option| keeper_button(option, option.name == keeper.name));
    let kinds = rules.second_kinds();
    let kind = kinds
        .clone()
        .find(|kind| Some(&kind.name) == selection.kind.as_ref())
        .unwrap_or(&rules.second_kind);
    let note = |message: String| text(elide(&message, 200)).small().dim().wrap().no_shrink();
    let buttons = || row().no_shrink().flex_wrap().gap(4.0);
    let best_row = |label: &str, best: HighScore| {
        fact_row(
            format!(
                "{label}: {}, {} held",
                words::format_count(best.score),
                words::plural(best.cleared as u64, "wave")
            ),
            format!("seed {}", best.seed),
        )
        .small()
    };
    let second_kind = keeper.chooses_second_kind().then(|| {
        [
            heading(&format!("{}, and", elide(&rules.first_kind.title, 16))),
            buttons().with_all(kinds.map(|option| kind_button(option, option.name == kind.name))),
        ]
    });
    let content =
        column()
            .grow()
            .scrolling()
            .gap(5.0)
            .with(
                title(elide(name, 26), 28.0)
                    .no_shrink()
                    .tip(Tip::new(elide(name, 26)).paragraph(brief)),
            )
            .with_all((tonight.is_some() && details.is_changed).then(|| {
                note("You have changed its files, so this does not count as Tonight.".into())
            }))
            .with(buttons().with_all(keepers))
            .with(heading(&elide(&keeper.title, 30)))
            .with(text(elide(&keeper.has, 200)).small().wrap().no_shrink())
            .with_all((!keeper.lacks.is_empty()).then(|| note(format!("Lacks: {}", keeper.lacks))))
            .with_all(second_kind.into_iter().flatten())
            .with(heading("Rank, and your best score"))
            .with(buttons().with_all(ranks))
            .with(describe_rank(&rules.ranks[usize::from(chosen_rank)]))
            .with_all(best(chosen_rank).map(|best| best_row("Best", best)))
            .with_all(
                save.draft_scores
                    .best(&board, chosen_rank)
                    .filter(is_current)
                    .map(|best| best_row("Before markets", best)),
            );
    let seed = match tonight {
        Some(tonight) => text(tonight.seed.to_string()).bold(),
        None => {
            text_field("Seed", selection.seed.to_string(), SelectNightOption::Seed).width(190.0)
        }
    };

    let saved_wave =
        save.battle_in(&entry.key).map(|battle| battle.progress.wave.saturating_add(1));
    let resume = saved_wave.map(|wave| {
        menu_item_with_note(
            "Continue",
            &format!("at wave {wave}"),
            Navigate::Level(entry.file.clone()),
        )
        .highlighted(true)
    });
    let begin = Navigate::Night {
        level: entry.file.clone(),
        seed: tonight.map_or(selection.seed, |tonight| tonight.seed),
        night_settings: NightSettings {
            rank: Some(chosen_rank),
            second_kind: Some(kind.name.clone()),
            keeper: Some(keeper.name.clone()),
            is_map_as_drawn: false,
        },
    };
    let begin = match saved_wave {
        Some(_) => menu_item_with_note("Begin", "replaces the saved night", begin),
        None => menu_item("Begin", begin).highlighted(true),
    };
    sheet.with(content).with(space_between(heading("Seed"), seed)).with_all(resume).with(begin)
}

/// Builds the button that selects a rank and shows its best score. A locked rank's button explains
/// how to unlock it.
fn rank_button(rank: u8, best: Option<HighScore>, is_unlocked: bool, is_selected: bool) -> Element {
    let event: AnyEvent = match is_unlocked {
        true => SelectNightOption::Rank(rank).into(),
        false => {
            ShowExplanation("Reach dawn at the rank before it with this keeper, on any map.").into()
        }
    };
    let score = match best {
        Some(best) => text(best.score.to_string()).color(if best.has_dawned {
            theme::SIGHT
        } else {
            theme::MUTED_TEXT
        }),
        None => text(if is_unlocked { "–" } else { "locked" }).dim(),
    };
    let lines =
        column().centred().with(text(rank.to_string()).font_size(15.0).bold()).with(score.small());
    card()
        .width(48.0)
        .pad(0.0, 1.0)
        .centred()
        .clip()
        .with(lines)
        .available(is_unlocked)
        .highlighted(is_selected)
        .on_press(event)
}

/// Builds the lines that give a rank's newest rule and its numbers. Their tooltip has the rules of
/// the lower ranks too.
fn describe_rank(rank: &Rank) -> Element {
    let difficulty = match rank.candidate_percentile {
        1.0.. => "the worst",
        0.75.. => "one of the worst",
        0.6.. => "a hard one",
        0.4.. => "a middling one",
        _ => "a mild one",
    };
    let rewinds = rank
        .max_rewinds
        .map_or("any number of rewinds".into(), |count| words::plural(count.into(), "rewind"));
    let [strength, speed] =
        [rank.budget_multiplier, rank.pace].map(|factor| words::format_decimal(100.0 * factor));
    let speed = if rank.pace == 1.0 { String::new() } else { format!(", at {speed}% speed") };
    let numbers = format!(
        "Waves of {strength}% strength{speed}. The scout tests several waves on your defence, and \
         sends {difficulty}. You have {rewinds}."
    );
    let rules = &rank.rules.descriptions;
    let newest = rules.last().map(|(_, rule)| {
        format!(
            "{} {}",
            elide(rule, 200),
            if rules.len() > 1 { "The lower ranks' rules hold too." } else { "" }
        )
    });
    let tip = rules
        .iter()
        .map(|(rank, rule)| format!("{rank}: {rule}"))
        .fold(Tip::new("The rules of this rank"), Tip::paragraph);
    column()
        .no_shrink()
        .with_all(newest.map(|rule| text(rule).small().wrap()))
        .with(text(numbers).small().dim().wrap())
        .tip(tip)
}

/// Builds the button that selects `keeper`.
fn keeper_button(keeper: &Keeper, is_selected: bool) -> Element {
    let button = card().pad(3.0, 3.0).with(Icon::from(keeper).sized(50.0, 50.0));
    underlined_if(button, is_selected)
        .tip(explain::keeper(keeper))
        .on_press(SelectNightOption::Keeper(keeper.name.clone()))
}

/// Marks a button with a picture as the chosen one, if it `is_selected`.
fn underlined_if(button: Element, is_selected: bool) -> Element {
    if is_selected {
        button.outline(theme::ACCENT).style(|node| node.border.bottom = px(4))
    } else {
        button
    }
}

/// Builds the button that selects `kind` as the second kind of turret to start with.
fn kind_button(kind: &TurretKind, is_selected: bool) -> Element {
    let lines = column()
        .centred()
        .with(Icon::from(kind).sized(28.0, 28.0))
        .with(text(elide(&kind.title, 8)).small().bold());
    let button =
        underlined_if(card().width(58.0).pad(0.0, 2.0).centred().clip().with(lines), is_selected);
    let tip = Tip::new(&kind.title)
        .paragraph(&kind.description)
        .fact("Credits", words::format_count(kind.cost.into()));
    button.tip(tip).on_press(SelectNightOption::Kind(kind.name.clone()))
}
