//! The Nights screen's options sheet: the rank, the second kind of turret, the best scores, and the
//! Begin button.

use bevy::prelude::*;

use super::catalogue::{About, Entry};
use crate::{
    game::{
        calendar::Tonight,
        core::{
            Navigate, Screen, theme,
            words::{self, elide},
        },
        input::AnyEvent,
        save::{Best, Board, Save},
        ui::{Element, Explain, Icon, Tip, column, row, text, widgets::*},
    },
    level::{TurretKind, night::Rank},
    night::Terms,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(choose.run_if(in_state(Screen::Nights)));
}

/// What the player has chosen on the Nights screen.
#[derive(Resource)]
pub struct Choice {
    /// The selected map's key in the save file. None selects Tonight, the daily night.
    pub map: Option<String>,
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
pub enum Choose {
    Map(Option<String>),
    Rank(u8),
    Kind(String),
}

fn choose(event: On<Choose>, mut choice: ResMut<Choice>) {
    match event.clone() {
        Choose::Map(map) => choice.map = map,
        Choose::Rank(rank) => choice.rank = rank,
        Choose::Kind(kind) => choice.kind = Some(kind),
    }
}

/// Builds the options sheet for the night in `entry`, or an error message if it cannot be played.
/// `tonight` is Some if the player selected it as Tonight.
pub fn terms_sheet(
    entry: &Entry,
    tonight: Option<&Tonight>,
    choice: &Choice,
    save: &Save,
) -> Element {
    let sheet = sheet().pad(16.0, 12.0);
    let Some(details) = &entry.details else { return sheet };
    let (Ok(About { name, brief }), Some(rules)) = (&details.about, &details.night) else {
        let why = details.about.as_ref().err().map_or("It has no `night` field.", |it| it);
        let open = menu_item("Open it", Navigate::Level(entry.file.clone()));
        return sheet.with(text(elide(why, 300)).color(theme::ENEMY).wrap()).with(open);
    };
    // If its files have been changed, it is not the same night that everyone else plays today.
    let shared_night = tonight.filter(|_| !details.is_changed);
    let board = shared_night.map_or(Board::of(&entry.key, details.is_changed), |_| Board::Tonight);
    let best = |rank| {
        save.scores
            .best(&board, rank)
            .filter(|best| shared_night.is_none_or(|night| night.seed == best.seed))
    };
    let ranks = (0..rules.ranks.len() as u8).map(|rank| {
        rank_button(rank, best(rank), rank <= save.scores.highest_open_rank(), rank == choice.rank)
    });
    let kinds = rules.second_kinds();
    let kind = kinds
        .clone()
        .find(|it| Some(&it.name) == choice.kind.as_ref())
        .unwrap_or(&rules.second_kind);
    let note = |words: String| text(elide(&words, 200)).small().quiet().wrap();
    let content =
        column()
            .grow()
            .scrolling()
            .gap(7.0)
            .with(text(elide(name, 26)).font(22.0).bold())
            .with(note(brief.clone()))
            .all((tonight.is_some() && details.is_changed).then(|| {
                note("You have changed its files, so this does not count as Tonight.".into())
            }))
            .with(heading("Rank, and your best score"))
            .with(row().fixed().gap(4.0).all(ranks))
            .with(note(describe_rank(rules.ranks[usize::from(choice.rank)])))
            .all(best(choice.rank).map(|it| {
                fact(
                    format!("Best: {} held", words::plural(it.cleared as u64, "wave")),
                    format!("seed {}", it.seed),
                )
            }))
            .with(heading(&format!("{}, and", elide(&rules.first_kind.title, 16))))
            .with(
                row()
                    .fixed()
                    .flowing()
                    .gap(4.0)
                    .all(kinds.map(|it| kind_button(it, it.name == kind.name))),
            )
            .with(note(format!("{}.", kind.description)));

    let saved = save.battle_in(&entry.key).map(|battle| battle.progress.wave.saturating_add(1));
    let resume = saved.map(|wave| {
        noted_menu_item("Continue", &format!("at wave {wave}"), Navigate::Level(entry.file.clone()))
            .lit(true)
    });
    let begin = Navigate::Night {
        level: entry.file.clone(),
        seed: tonight.map_or(choice.seed, |tonight| tonight.seed),
        terms: Terms { rank: Some(choice.rank), kind: Some(kind.name.clone()) },
    };
    let begin = match saved {
        Some(_) => noted_menu_item("Begin", "replaces the saved night", begin),
        None => menu_item("Begin", begin).lit(true),
    };
    sheet.with(content).all(resume).with(begin)
}

/// Builds the button that selects a rank and shows its best score. A locked rank's button explains
/// how to unlock it.
fn rank_button(rank: u8, best: Option<Best>, is_open: bool, is_chosen: bool) -> Element {
    let event: AnyEvent = match is_open {
        true => Choose::Rank(rank).into(),
        false => Explain("Reach dawn at the rank before it, on any map.").into(),
    };
    let score = match best {
        Some(best) => text(best.score.to_string()).color(if best.has_dawned {
            theme::SIGHT
        } else {
            theme::QUIET
        }),
        None => text(if is_open { "–" } else { "locked" }).quiet(),
    };
    let lines =
        column().centred().with(text(rank.to_string()).font(18.0).bold()).with(score.small());
    card()
        .grow()
        .pad(0.0, 4.0)
        .centred()
        .clip()
        .with(lines)
        .ready(is_open)
        .lit(is_chosen)
        .on_press(event)
}

/// Describes a rank's wave strength, speed, scouting and rewinds for the player.
fn describe_rank(rank: Rank) -> String {
    let choice = match rank.cunning {
        1.0.. => "the worst",
        0.75.. => "one of the worst",
        0.6.. => "a hard one",
        0.4.. => "a middling one",
        _ => "a mild one",
    };
    let rewinds = rank
        .rewinds
        .map_or("any number of rewinds".into(), |it| words::plural(it.into(), "rewind"));
    let [size, speed] =
        [rank.budget, rank.pace].map(|factor| words::format_decimal(100.0 * factor));
    format!(
        "Waves of {size}% strength, at {speed}% speed. Of those that they try, they send {choice}. You have {rewinds}."
    )
}

/// Builds the button that selects `kind` as the second kind of turret to start with.
fn kind_button(kind: &TurretKind, is_chosen: bool) -> Element {
    let lines = column()
        .centred()
        .with(Icon::from(kind).sized(32.0, 32.0))
        .with(text(elide(&kind.title, 8)).small().bold());
    let button = card().width(76.0).pad(0.0, 4.0).centred().with(lines);
    let button = if is_chosen {
        button.outline(theme::FRIEND).style(|node| node.border.bottom = px(4))
    } else {
        button
    };
    let tip = Tip::new(&kind.title)
        .says(&kind.description)
        .fact("Credits", words::count(kind.cost.into()));
    button.tip(tip).on_press(Choose::Kind(kind.name.clone()))
}
