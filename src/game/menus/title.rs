//! The title, with a battle playing behind it.

use bevy::prelude::*;

use super::wordmark::Wordmark;
use crate::{
    battle::Plan,
    game::{
        core::{Files, FrameSystems, Layout, Menu, Navigate, Screen, theme, words::elide},
        platform::SaveStore,
        session::{BattleOrigin, LevelOpener, first_unwon_level, skip_to_tick, start_battle},
        ui::{Panels, column, row, text, widgets::*},
    },
    launch::LevelRequest,
    level::Ticks,
    sim::core::{Battlefield, Phase},
};

const BACKDROP: &str = "title.ron";
const CLASSIC: &str = "levels/classic.ron";
/// Game time that is skipped, so that the title never opens on an empty field.
const LEAD_IN: Ticks = Ticks::from_seconds(11.0);

/// How much of the battle is hidden behind the wordmark, at so many UI pixels from the left.
const SHADE: [(f32, f32); 3] = [(0.6, 0.0), (0.45, 300.0), (0.0, 560.0)];

pub(super) fn plugin(app: &mut App) {
    let systems = (
        loop_backdrop.in_set(FrameSystems::React),
        describe_title.in_set(FrameSystems::Draw).run_if(in_state(Menu::None)),
    );
    app.add_systems(OnEnter(Screen::Title), (open_backdrop, name_continue))
        .add_systems(Update, systems.run_if(in_state(Screen::Title)));
}

/// What Continue will open, in words.
#[derive(Resource)]
struct ContinueNote(String);

fn open_backdrop(mut opener: LevelOpener, mut commands: Commands) {
    let level = opener.files.file(BACKDROP);
    opener.open(LevelRequest { plan: Some(Plan::default()), ..level.into() });
    commands.queue(skip_to_tick(LEAD_IN.0.into()));
}

fn loop_backdrop(
    mut commands: Commands,
    origin: Res<BattleOrigin>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
) {
    if matches!(*phase, Phase::Won | Phase::Lost) {
        commands.queue(start_battle(battlefield.level.clone(), origin.clone()));
    }
}

fn name_continue(mut commands: Commands, files: Res<Files>, saved: Res<SaveStore>) {
    commands.insert_resource(ContinueNote(match saved.battle_to_continue() {
        Some(battle) => format!(
            "{}, wave {}",
            elide(&files.file(&battle.level).level_name(), 18),
            battle.progress.wave.saturating_add(1)
        ),
        None => first_unwon_level(&files, &saved).map_or(String::new(), |file| file.level_name()),
    }));
}

fn describe_title(
    mut panels: ResMut<Panels>,
    note: Res<ContinueNote>,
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
    let items = [
        noted_menu_item("Continue", &note.0, Navigate::Continue).height(48.0).lit(true),
        menu_item("Levels", Navigate::Levels),
        noted_menu_item("Classic", "where it all began", Navigate::Level(files.file(CLASSIC))),
    ];
    let choices = sheet()
        .pad(10.0, 10.0)
        .gap(6.0)
        .with(row().fixed().height(28.0).centred().with(motto))
        .all(items)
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
