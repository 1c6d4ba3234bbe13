//! The title screen, with a battle playing behind it.

use bevy::prelude::*;

use super::wordmark::Wordmark;
use crate::{
    battle::Plan,
    game::{
        core::{Files, FrameSystems, Layout, Menu, Navigate, Screen, theme, words::elide},
        input::{Action, AnyEvent},
        save::{
            LEVELS_BEFORE_NIGHTS, SaveStore, SavedBattle, are_nights_unlocked, first_unwon_level,
        },
        session::{LevelOpener, restart_battle, skip_to_tick},
        ui::{Panels, ShowExplanation, column, row, text, widgets::*},
    },
    launch::LevelRequest,
    level::Ticks,
    sim::core::Phase,
};

/// The level that plays behind the title screen.
const BACKDROP_LEVEL: &str = "title.ron";
/// The level that the Classic button opens.
const CLASSIC_LEVEL: &str = "levels/classic.ron";
/// Game time that is skipped, so that the title never opens on an empty field.
const LEAD_IN: Ticks = Ticks::from_seconds(11.0);

/// Window height, in UI pixels, below which the game mode buttons share one row.
const COMPACT_LAYOUT_HEIGHT: f32 = 580.0;

/// Stops of the gradient that darkens the battle behind the wordmark, as (opacity, UI pixels from
/// the left).
const SHADE_STOPS: [(f32, f32); 3] = [(0.6, 0.0), (0.45, 300.0), (0.0, 560.0)];

pub(super) fn plugin(app: &mut App) {
    let systems = (
        loop_backdrop.in_set(FrameSystems::React),
        describe_title.in_set(FrameSystems::Draw).run_if(in_state(Menu::None)),
    );
    app.add_systems(OnEnter(Screen::Title), (open_backdrop, init_title_choices))
        .add_systems(Update, systems.run_if(in_state(Screen::Title)));
}

/// What the title menu offers, worked out from the save when the screen opens.
#[derive(Resource)]
struct TitleChoices {
    /// The note on the Continue button, which names the level that it opens and any saved wave.
    continue_note: String,
    /// A second Continue button: for a level if the first continues a night, and otherwise for a
    /// night. None if there is nothing to continue.
    second_continue: Option<ContinueButton>,
    /// Whether Nights have been unlocked.
    are_nights_unlocked: bool,
}

/// The title menu's second Continue button.
struct ContinueButton {
    label: &'static str,
    /// The secondary text on the button, which says what it continues.
    note: String,
    /// The navigation message that pressing the button sends.
    destination: Navigate,
}

/// Starts the battle that plays behind the title, skipping its first `LEAD_IN` ticks.
fn open_backdrop(mut opener: LevelOpener, mut commands: Commands) {
    let level = opener.files.file(BACKDROP_LEVEL);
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
fn init_title_choices(mut commands: Commands, files: Res<Files>, save: Res<SaveStore>) {
    let note_and_destination = |battle: &SavedBattle| {
        let (file, wave) = (files.file(&battle.level), battle.progress.wave.saturating_add(1));
        (format!("{}, wave {wave}", elide(&file.level_name(), 18)), Navigate::Level(file))
    };
    let next_unwon =
        || first_unwon_level(&files, &save).map(|file| (file.level_name(), Navigate::Level(file)));
    let latest = |is_night: bool| {
        let resumable =
            save.battles.iter().filter(|battle| save.battle_in(&battle.level) == Some(battle));
        resumable.rev().find(|battle| battle.night.is_some() == is_night).map(note_and_destination)
    };
    let last_battle = save.battle_to_continue();
    let (label, second_continue) = match last_battle.is_some_and(|battle| battle.night.is_some()) {
        true => ("Continue the level", latest(false).or_else(next_unwon)),
        false => ("Continue the night", latest(true)),
    };
    commands.insert_resource(TitleChoices {
        continue_note: last_battle
            .map(note_and_destination)
            .or_else(next_unwon)
            .map(|(note, _)| note)
            .unwrap_or_default(),
        second_continue: second_continue.map(|(note, destination)| ContinueButton {
            label,
            note,
            destination,
        }),
        are_nights_unlocked: are_nights_unlocked(&files, &save),
    });
}

/// Builds the title screen: the wordmark and the main menu.
fn describe_title(
    mut panels: ResMut<Panels>,
    title_choices: Res<TitleChoices>,
    wordmark: Res<Wordmark>,
    files: Res<Files>,
    layout: Res<Layout>,
) {
    let tagline = text("Your turrets see only where they look.").font_size(15.0);
    let small_buttons = [
        bare_button("Settings").on_press(Navigate::OpenMenu(Menu::Settings)),
        bare_button("Controls").on_press(Navigate::OpenMenu(Menu::Controls)),
        bare_button("Quit").on_press(Navigate::Quit),
    ];
    let continue_buttons = [
        Some(
            menu_item_with_note("Continue", &title_choices.continue_note, Navigate::Continue)
                .height(48.0)
                .highlighted(true),
        ),
        title_choices
            .second_continue
            .as_ref()
            .map(|other| menu_item_with_note(other.label, &other.note, other.destination.clone())),
    ];
    let (locked_note, locked_explanation) = (
        format!("after level {LEVELS_BEFORE_NIGHTS}"),
        "Nights open as you go through the campaign.",
    );
    let modes = [
        ("Levels", "", Navigate::Levels.into()),
        match title_choices.are_nights_unlocked {
            true => ("Nights", "an enemy that scouts you", Navigate::Nights.into()),
            false => ("Nights", &locked_note, ShowExplanation(locked_explanation).into()),
        },
        ("Classic", "where it all began", Navigate::Level(files.file(CLASSIC_LEVEL)).into()),
    ];
    let is_compact = layout.size.y < COMPACT_LAYOUT_HEIGHT;
    let modes = modes.map(|(label, note, event): (_, &str, AnyEvent)| {
        let is_unlocked = matches!(event.action(), Some(Action::Go(_)));
        match is_compact {
            true => bare_button(label).height(36.0).grow().on_press(event),
            false => menu_item_with_note(label, note, event),
        }
        .available(is_unlocked)
    });
    let choices = dialog_box()
        .pad(10.0, 10.0)
        .gap(6.0)
        .with(row().no_shrink().height(28.0).centred().with(tagline))
        .with_all(continue_buttons.into_iter().flatten())
        .with(if is_compact { row() } else { column() }.no_shrink().gap(6.0).with_all(modes))
        .with(
            row()
                .no_shrink()
                .gap(6.0)
                .with_all(small_buttons.map(|button| button.height(36.0).grow())),
        );
    let menu = column()
        .width(Wordmark::WIDTH)
        .gap(if layout.is_short() { 24.0 } else { 48.0 })
        .with(wordmark.describe())
        .with(choices);
    let shade = SHADE_STOPS.map(|(alpha, x)| ColorStop::px(theme::BACKDROP.with_alpha(alpha), x));
    let page = row().key(Screen::Title).pad(56.0, 0.0).with(menu);
    panels.menu = Some(page.gradient(LinearGradient::to_right(shade.into())));
}
