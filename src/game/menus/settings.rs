//! The settings menu, and the actions that change a setting from anywhere.

use bevy::prelude::*;

use crate::game::{
    core::{FrameSystems, Layout, Menu, Navigate, PlaySound, Settings, Sound, Toast},
    input::Action,
    ui::{Element, Panels, row, text, widgets::*},
};

/// Percent.
const STEP: i8 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(change_settings).add_systems(
        Update,
        describe_settings.in_set(FrameSystems::Draw).run_if(in_state(Menu::Settings)),
    );
}

fn change_settings(
    action: On<Action>,
    mut settings: ResMut<Settings>,
    mut toasts: MessageWriter<Toast>,
    mut sounds: MessageWriter<PlaySound>,
) {
    match *action {
        Action::ToggleMute => {
            settings.muted ^= true;
            toasts.write(Toast::Info(if settings.muted { "Sound off" } else { "Sound on" }.into()));
        }
        Action::ToggleFullScreen => settings.full_screen ^= true,
        Action::ToggleReducedMotion => settings.reduced_motion ^= true,
        Action::ChangeVolume(step) => {
            settings.volume = settings.volume.saturating_add_signed(step);
            sounds.write(PlaySound(Sound::Order));
        }
        Action::ChangeUiScale(step) => {
            settings.ui_scale = settings.ui_scale.saturating_add_signed(step)
        }
        _ => return,
    }
    settings.clamp();
}

fn describe_settings(mut panels: ResMut<Panels>, settings: Res<Settings>, layout: Res<Layout>) {
    let is_limited = layout.scale < f32::from(settings.ui_scale) / 100.0 - 0.03;
    let limit = is_limited.then(|| {
        text(format!("This window has room for {:.0}%.", layout.scale * 100.0)).font(12.0).quiet()
    });
    let sheet = menu_sheet("Settings", 380.0)
        .with(dial("Volume", settings.volume, Action::ChangeVolume))
        .with(switch("Mute", settings.muted, Action::ToggleMute))
        .with(dial("UI scale", settings.ui_scale, Action::ChangeUiScale))
        .with(switch("Full screen", settings.full_screen, Action::ToggleFullScreen))
        .with(switch("Reduced motion", settings.reduced_motion, Action::ToggleReducedMotion))
        .with(menu_item("Back", Navigate::CloseMenu))
        .all(limit);
    panels.menu = Some(modal(Menu::Settings, sheet));
}

fn dial(label: &str, percent: u8, change: fn(i8) -> Action) -> Element {
    let turn = |sign: &str, step: i8| button(sign, change(step)).width(34.0);
    let value = row().width(56.0).centred().with(text(format!("{percent}%")).bold());
    spread(
        text(label).font(15.0),
        row().fixed().with(turn("−", -STEP)).with(value).with(turn("+", STEP)),
    )
    .height(36.0)
}

fn switch(label: &str, is_on: bool, toggle: Action) -> Element {
    let state = button(if is_on { "On" } else { "Off" }, toggle).width(124.0).lit(is_on);
    spread(text(label).font(15.0), state).height(36.0)
}
