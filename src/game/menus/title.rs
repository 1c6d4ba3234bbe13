//! The title screen, with a battle playing behind it.

use bevy::prelude::*;

use super::wordmark::Wordmark;
use crate::{
    battle::Plan,
    game::{
        core::{Files, FrameSystems, Layout, Menu, Navigate, Screen, theme, words::elide},
        input::{Action, AnyEvent},
        save::{LEVELS_BEFORE_NIGHTS, SaveStore, SavedBattle, are_nights_open, first_unwon_level},
        session::{LevelOpener, restart_battle, skip_to_tick},
        ui::{Explain, Panels, column, row, text, widgets::*},
    },
    launch::LevelRequest,
    level::Ticks,
    sim::core::Phase,
};

/// The level that plays behind the title screen.
const BACKDROP: &str = "title.ron";
/// The level that the Classic button opens.
const CLASSIC: &str = "levels/classic.ron";
/// Game time that is skipped, so that the title never opens on an empty field.
const LEAD_IN: Ticks = Ticks::from_seconds(11.0);

/// Window height, in UI pixels, below which the game mode buttons share one row.
const CRAMPED: f32 = 580.0;

/// Stops of the gradient that darkens the battle behind the wordmark, as (opacity, UI pixels from
/// the left).
const SHADE: [(f32, f32); 3] = [(0.6, 0.0), (0.45, 300.0), (0.0, 560.0)];

pub(super) fn plugin(app: &mut App) {
    let systems = (
        loop_backdrop.in_set(FrameSystems::React),
        describe_title.in_set(FrameSystems::Draw).run_if(in_state(Menu::None)),
    );
    app.add_systems(OnEnter(Screen::Title), (open_backdrop, list_choices))
        .add_systems(Update, systems.run_if(in_state(Screen::Title)));
}

/// What the title menu offers, worked out from the save when the screen opens.
#[derive(Resource)]
struct TitleChoices {
    /// The note on the Continue button, which names the level that it opens and any saved wave.
    last: String,
    /// A second Continue button: for a level if the first continues a night, and otherwise for a
    /// night. None if there is nothing to continue.
    other: Option<OtherBattle>,
    /// Whether Nights have been unlocked.
    has_nights: bool,
}

/// The title menu's second Continue button.
struct OtherBattle {
    label: &'static str,
    note: String,
    destination: Navigate,
}

/// Starts the battle that plays behind the title, skipping its first `LEAD_IN` ticks.
fn open_backdrop(mut opener: LevelOpener, mut commands: Commands) {
    let level = opener.files.file(BACKDROP);
    opener.open(LevelRequest { plan: Some(Plan::default()), ..level.into() });
    commands.queue(skip_to_tick(LEAD_IN.0.into()));
}

/// Restarts the battle behind the title when it ends.
fn loop_backdrop(mut commands: Commands, phase: Res<Phase>) {
    if matches!(*phase, Phase::Won | Phase::Lost) {
        commands.queue(restart_battle);
    }
}

/// Builds `TitleChoices` from the save.
fn list_choices(mut commands: Commands, files: Res<Files>, save: Res<SaveStore>) {
    let saved = |battle: &SavedBattle| {
        let (file, wave) = (files.file(&battle.level), battle.progress.wave.saturating_add(1));
        (format!("{}, wave {wave}", elide(&file.level_name(), 18)), Navigate::Level(file))
    };
    let unwon =
        || first_unwon_level(&files, &save).map(|it| (it.level_name(), Navigate::Level(it)));
    let latest = |is_night: bool| {
        let ordinary = save.battles.iter().filter(|it| save.battle_in(&it.level) == Some(it));
        ordinary.rev().find(|battle| battle.night.is_some() == is_night).map(saved)
    };
    let last = save.battle_to_continue();
    let (label, other) = match last.is_some_and(|battle| battle.night.is_some()) {
        true => ("Continue the level", latest(false).or_else(unwon)),
        false => ("Continue the night", latest(true)),
    };
    commands.insert_resource(TitleChoices {
        last: last.map(saved).or_else(unwon).map(|(note, _)| note).unwrap_or_default(),
        other: other.map(|(note, destination)| OtherBattle { label, note, destination }),
        has_nights: are_nights_open(&files, &save),
    });
}

/// Builds the title screen: the wordmark and the main menu.
fn describe_title(
    mut panels: ResMut<Panels>,
    offered: Res<TitleChoices>,
    wordmark: Res<Wordmark>,
    files: Res<Files>,
    layout: Res<Layout>,
) {
    let motto = text("Your turrets see only where they look.").font(15.0);
    let others = [
        bare_button("Settings").on_press(Navigate::OpenMenu(Menu::Settings)),
        bare_button("Controls").on_press(Navigate::OpenMenu(Menu::Controls)),
        bare_button("Quit").on_press(Navigate::Quit),
    ];
    let continues = [
        Some(noted_menu_item("Continue", &offered.last, Navigate::Continue).height(48.0).lit(true)),
        offered
            .other
            .as_ref()
            .map(|it| noted_menu_item(it.label, &it.note, it.destination.clone())),
    ];
    let (when, why) = (
        format!("after level {LEVELS_BEFORE_NIGHTS}"),
        "Nights open as you go through the campaign.",
    );
    let modes = [
        ("Levels", "", Navigate::Levels.into()),
        match offered.has_nights {
            true => ("Nights", "an enemy that scouts you", Navigate::Nights.into()),
            false => ("Nights", &when, Explain(why).into()),
        },
        ("Classic", "where it all began", Navigate::Level(files.file(CLASSIC)).into()),
    ];
    let is_cramped = layout.size.y < CRAMPED;
    let modes = modes.map(|(label, note, event): (_, &str, AnyEvent)| {
        let is_open = matches!(event.action(), Some(Action::Go(_)));
        match is_cramped {
            true => bare_button(label).height(36.0).grow().on_press(event),
            false => noted_menu_item(label, note, event),
        }
        .ready(is_open)
    });
    let choices = sheet()
        .pad(10.0, 10.0)
        .gap(6.0)
        .with(row().fixed().height(28.0).centred().with(motto))
        .all(continues.into_iter().flatten())
        .with(if is_cramped { row() } else { column() }.fixed().gap(6.0).all(modes))
        .with(row().fixed().gap(6.0).all(others.map(|button| button.height(36.0).grow())));
    let menu = column()
        .width(Wordmark::WIDTH)
        .gap(if layout.is_short() { 24.0 } else { 48.0 })
        .with(wordmark.describe())
        .with(choices);
    let shade = SHADE.map(|(alpha, x)| ColorStop::px(theme::SURROUND.with_alpha(alpha), x));
    let page = row().key(Screen::Title).pad(56.0, 0.0).with(menu);
    panels.menu = Some(page.gradient(LinearGradient::to_right(shade.into())));
}
