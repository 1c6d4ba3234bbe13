//! The title, with a battle playing behind it.

use std::path::Path;

use bevy::prelude::*;

use crate::{
    battle::Plan,
    game::{
        core::{Files, FrameSystems, Menu, Navigate, Screen, theme, words::elide},
        platform::SaveStore,
        session::{BattleOrigin, LevelOpener, first_unwon_level, skip_to_tick, start_battle},
        ui::{Panels, Side, column, row, text, widgets::*},
    },
    launch::LevelRequest,
    level::{
        Ticks,
        files::{CAMPAIGN, File},
        format,
        text::plain,
    },
    sim::core::{Battlefield, Phase},
};

/// Its stored solution plays behind the title.
const BACKDROP: &str = "06-enfilade.ron";
const CLASSIC: &str = "levels/classic.ron";
/// Game time that is skipped, so that the title never opens on an empty field.
const LEAD_IN: Ticks = Ticks::from_seconds(9.0);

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
    let files = &opener.files;
    let plan = files.file(Path::new("solutions").join(BACKDROP)).read().and_then(Plan::read);
    let level = files.file(Path::new(CAMPAIGN).join(BACKDROP));
    opener.open(LevelRequest { plan: Some(plan.unwrap_or_default()), ..level.into() });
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
    let name = |file: File| {
        let written = file.read().and_then(|text| text.parse(|level: &format::Level| level.format));
        plain(&written.ok().and_then(|level| level.name).unwrap_or_else(|| file.stem()))
    };
    commands.insert_resource(ContinueNote(match saved.battle_to_continue() {
        Some(battle) => format!(
            "{}, wave {}",
            elide(&name(files.file(&battle.level)), 18),
            battle.progress.wave.saturating_add(1)
        ),
        None => first_unwon_level(&files, &saved).map_or(String::new(), name),
    }));
}

fn describe_title(mut panels: ResMut<Panels>, note: Res<ContinueNote>, files: Res<Files>) {
    let name = row()
        .with(text("SIGHT").color(theme::SIGHT))
        .with(text("LINE"))
        .font(46.0)
        .bold()
        .spaced(3.0);
    let motto = text("Your turrets see only where they look.").font(14.0).quiet().height(44.0);
    let items = [
        noted_menu_item("Continue", &note.0, Navigate::Continue),
        menu_item("Levels", Navigate::Levels),
        noted_menu_item("Classic", "where it all began", Navigate::Level(files.file(CLASSIC))),
        menu_item("Settings", Navigate::OpenMenu(Menu::Settings)),
        menu_item("Controls", Navigate::OpenMenu(Menu::Controls)),
        menu_item("Quit", Navigate::Quit),
    ];
    let panel = column()
        .width(380.0)
        .pad(40.0, 0.0)
        .gap(6.0)
        .justify(JustifyContent::Center)
        .fill(theme::SURROUND);
    let panel = panel.border(Side::Right).with(name).with(motto).all(items);
    panels.menu = Some(row().key(Screen::Title).align(AlignItems::Stretch).with(panel));
}
