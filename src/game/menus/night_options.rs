//! The Nights screen's options sheet: the rank, the second kind of turret, the best scores, and the
//! Begin button.

use bevy::prelude::*;

use super::catalogue::{CatalogueEntry, LevelDescription};
use crate::{
    game::{
        calendar::Tonight,
        core::{
            Navigate, Screen, theme,
            words::{self, elide},
        },
        input::AnyEvent,
        save::{HighScore, Leaderboard, Save},
        ui::{Element, Icon, ShowExplanation, Tip, column, row, text, title, widgets::*},
    },
    level::{TurretKind, night::Rank},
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
}

/// Records the map, rank or kind of turret that the player has chosen for the next night.
fn select_option(event: On<SelectNightOption>, mut selection: ResMut<NightSelection>) {
    match event.clone() {
        SelectNightOption::Map(map) => selection.map = map,
        SelectNightOption::Rank(rank) => selection.rank = rank,
        SelectNightOption::Kind(kind) => selection.kind = Some(kind),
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
    let best = |rank| {
        save.scores
            .best(&board, rank)
            .filter(|best| shared_night.is_none_or(|night| night.seed == best.seed))
    };
    let ranks = (0..rules.ranks.len() as u8).map(|rank| {
        rank_button(
            rank,
            best(rank),
            rank <= save.scores.highest_unlocked_rank(),
            rank == selection.rank,
        )
    });
    let kinds = rules.second_kinds();
    let kind = kinds
        .clone()
        .find(|kind| Some(&kind.name) == selection.kind.as_ref())
        .unwrap_or(&rules.second_kind);
    let note = |message: String| text(elide(&message, 200)).small().dim().wrap();
    let content =
        column()
            .grow()
            .scrolling()
            .gap(7.0)
            .with(title(elide(name, 26), 30.0))
            .with(note(brief.clone()))
            .with_all((tonight.is_some() && details.is_changed).then(|| {
                note("You have changed its files, so this does not count as Tonight.".into())
            }))
            .with(heading("Rank, and your best score"))
            .with(row().no_shrink().gap(4.0).with_all(ranks))
            .with(note(describe_rank(rules.ranks[usize::from(selection.rank)])))
            .with_all(best(selection.rank).map(|best| {
                fact_row(
                    format!("Best: {} held", words::plural(best.cleared as u64, "wave")),
                    format!("seed {}", best.seed),
                )
            }))
            .with(heading(&format!("{}, and", elide(&rules.first_kind.title, 16))))
            .with(
                row()
                    .no_shrink()
                    .flex_wrap()
                    .gap(4.0)
                    .with_all(kinds.map(|option| kind_button(option, option.name == kind.name))),
            )
            .with(note(format!("{}.", kind.description)));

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
            rank: Some(selection.rank),
            second_kind: Some(kind.name.clone()),
        },
    };
    let begin = match saved_wave {
        Some(_) => menu_item_with_note("Begin", "replaces the saved night", begin),
        None => menu_item("Begin", begin).highlighted(true),
    };
    sheet.with(content).with_all(resume).with(begin)
}

/// Builds the button that selects a rank and shows its best score. A locked rank's button explains
/// how to unlock it.
fn rank_button(rank: u8, best: Option<HighScore>, is_unlocked: bool, is_selected: bool) -> Element {
    let event: AnyEvent = match is_unlocked {
        true => SelectNightOption::Rank(rank).into(),
        false => ShowExplanation("Reach dawn at the rank before it, on any map.").into(),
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
        column().centred().with(text(rank.to_string()).font_size(18.0).bold()).with(score.small());
    card()
        .grow()
        .pad(0.0, 4.0)
        .centred()
        .clip()
        .with(lines)
        .available(is_unlocked)
        .highlighted(is_selected)
        .on_press(event)
}

/// Describes a rank's wave strength, speed, scouting and rewinds for the player.
fn describe_rank(rank: Rank) -> String {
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
    format!(
        "Waves of {strength}% strength, at {speed}% speed. The enemy tests several waves on your defence, and sends {difficulty}. You have {rewinds}."
    )
}

/// Builds the button that selects `kind` as the second kind of turret to start with.
fn kind_button(kind: &TurretKind, is_selected: bool) -> Element {
    let lines = column()
        .centred()
        .with(Icon::from(kind).sized(32.0, 32.0))
        .with(text(elide(&kind.title, 8)).small().bold());
    let button = card().width(76.0).pad(0.0, 4.0).centred().with(lines);
    let button = if is_selected {
        button.outline(theme::ACCENT).style(|node| node.border.bottom = px(4))
    } else {
        button
    };
    let tip = Tip::new(&kind.title)
        .paragraph(&kind.description)
        .fact("Credits", words::format_count(kind.cost.into()));
    button.tip(tip).on_press(SelectNightOption::Kind(kind.name.clone()))
}
