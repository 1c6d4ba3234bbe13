//! The title, with a battle playing behind it.

use std::path::Path;

use bevy::prelude::*;

use super::{Menu, Menus, open_item};
use crate::{
    battle::Plan,
    game::{
        Files, Frame, Screen, on,
        save::{self, Save},
        session, theme,
        ui::{Side, Ui, column, row, text, widgets::menu_item},
        words::elide,
    },
    launch::Opening,
    level::{
        files::{CAMPAIGN, File},
        format,
        text::plain,
    },
    sim,
    sim::Phase,
};

/// Its stored solution plays behind the title.
const BACKDROP: &str = "06-enfilade.ron";
const CLASSIC: &str = "levels/classic.ron";
/// Game seconds that are skipped, so that the title never opens on an empty field.
const LEAD_IN: u32 = 9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, replay.in_set(Frame::Act).run_if(on(Screen::Title)))
        .add_systems(Update, describe.in_set(Frame::Draw).run_if(on(Screen::Title)));
}

/// What Continue will open, in words.
#[derive(Resource)]
struct Onward(String);

pub fn open(world: &mut World) {
    let (library, save) = (world.resource::<Files>(), world.resource::<Save>());
    let name = |file: File| {
        let written = file.read().and_then(|text| text.parse(|level: &format::Level| level.format));
        plain(&written.ok().and_then(|level| level.name).unwrap_or_else(|| file.stem()))
    };
    let onward = match &save.in_hand {
        Some(in_hand) => format!(
            "{}, wave {}",
            elide(&name(library.file(&in_hand.level)), 18),
            in_hand.standing.wave.saturating_add(1)
        ),
        None => next_unwon(world).map_or(String::new(), name),
    };
    let plan = library
        .file(Path::new("solutions").join(BACKDROP))
        .read()
        .and_then(Plan::read)
        .unwrap_or_default();
    session::open(
        world,
        Opening { plan: Some(plan), ..library.file(Path::new(CAMPAIGN).join(BACKDROP)).into() },
    );
    for _ in 0..LEAD_IN * 60 {
        sim::advance(world);
    }
    sim::forget_messages(world);
    world.insert_resource(Screen::Title);
    world.insert_resource(Onward(onward));
}

fn next_unwon(world: &World) -> Option<File> {
    let (library, save) = (world.resource::<Files>(), world.resource::<Save>());
    library
        .levels_in(CAMPAIGN)
        .into_iter()
        .find(|file| !save.medals.contains_key(&save::key(library, file)))
}

/// Goes to the checkpoint in hand, or else to the first level that has not been won.
pub fn resume(world: &mut World) {
    if world.resource::<Save>().in_hand.clone().is_some_and(|in_hand| save::resume(world, in_hand))
    {
        return;
    }
    match next_unwon(world) {
        Some(file) => session::play(world, file.into()),
        None => super::levels::open(world),
    }
}

fn replay(world: &mut World) {
    if matches!(world.resource(), Phase::Won | Phase::Lost) {
        session::restart(world);
    }
}

fn describe(mut ui: ResMut<Ui>, onward: Res<Onward>, menus: Res<Menus>) {
    if menus.is_open() {
        return;
    }
    let classic =
        |world: &mut World| session::play(world, world.resource::<Files>().file(CLASSIC).into());
    let name = row()
        .with(text("SIGHT").color(theme::SIGHT))
        .with(text("LINE"))
        .font(46.0)
        .bold()
        .spaced(3.0);
    let motto = text("Your turrets see only where they look.").font(14.0).quiet().height(44.0);
    let items = [
        menu_item("Continue", &onward.0, resume),
        menu_item("Levels", "", super::levels::open),
        menu_item("Classic", "where it all began", classic),
        open_item("Settings", "", Menu::Settings),
        open_item("Controls", "F1", Menu::Controls),
        menu_item("Quit", "", super::quit),
    ];
    let panel = column()
        .width(380.0)
        .pad(40.0, 0.0)
        .gap(6.0)
        .justify(JustifyContent::Center)
        .backing(theme::SURROUND);
    ui.menu = Some(
        row()
            .align(AlignItems::Stretch)
            .with(panel.rule(Side::Right).with(name).with(motto).all(items)),
    );
}
