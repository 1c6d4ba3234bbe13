//! The settings menu, and the actions that change a setting from anywhere.

use bevy::prelude::*;

use crate::game::{
    core::{FrameSystems, Graphics, Layout, Menu, Navigate, PlaySound, Settings, Sound, Toast},
    input::{Action, AnyEvent},
    ui::{Element, Panels, Tip, row, text, widgets::*},
};

/// How much one press of − or + changes a setting, in percentage points.
const PERCENT_STEP: i8 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(toggle_mute_or_full_screen).add_observer(change_setting).add_systems(
        Update,
        describe_settings.in_set(FrameSystems::Draw).run_if(in_state(Menu::Settings)),
    );
}

/// Toggles mute or full screen when its action is triggered.
fn toggle_mute_or_full_screen(
    action: On<Action>,
    mut settings: ResMut<Settings>,
    mut toasts: MessageWriter<Toast>,
) {
    match *action {
        Action::ToggleMute => {
            settings.muted ^= true;
            toasts.write(Toast::Info(if settings.muted { "Sound off" } else { "Sound on" }.into()));
        }
        Action::ToggleFullScreen => settings.full_screen ^= true,
        _ => {}
    }
}

/// Changes a setting that has no key. Each number is a step in percentage points.
#[derive(Event, Clone, Copy)]
enum ChangeSetting {
    Volume(i8),
    Music(i8),
    Effects(i8),
    UiScale(i8),
    Graphics(Graphics),
    ToggleReducedMotion,
}

/// Applies one change from the settings menu, keeping every setting within its limits.
fn change_setting(
    change: On<ChangeSetting>,
    mut settings: ResMut<Settings>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let add = |percent: &mut u8, step| *percent = percent.saturating_add_signed(step);
    match *change {
        ChangeSetting::Volume(step) => add(&mut settings.volume, step),
        ChangeSetting::Music(step) => add(&mut settings.music, step),
        ChangeSetting::Effects(step) => add(&mut settings.effects, step),
        ChangeSetting::UiScale(step) => add(&mut settings.ui_scale, step),
        ChangeSetting::Graphics(graphics) => settings.graphics = graphics,
        ChangeSetting::ToggleReducedMotion => settings.reduced_motion ^= true,
    }
    settings.clamp();
    // A sound lets the player hear the new volume.
    if matches!(*change, ChangeSetting::Volume(_) | ChangeSetting::Effects(_)) {
        sounds.write(PlaySound(Sound::OrderAccepted));
    }
}

/// Builds the Settings menu, with a note if the window is too small for the chosen UI scale.
fn describe_settings(mut panels: ResMut<Panels>, settings: Res<Settings>, layout: Res<Layout>) {
    let is_limited = layout.scale < f32::from(settings.ui_scale) / 100.0 - 0.03;
    let limit_note = is_limited.then(|| {
        text(format!("This window has room for {:.0}%.", layout.scale * 100.0)).small().dim()
    });
    let sheet = menu_dialog("Settings", 400.0)
        .gap(4.0)
        .with(stepper_row("Volume", settings.volume, ChangeSetting::Volume))
        .with(toggle_row("Mute", settings.muted, Action::ToggleMute))
        .with(stepper_row("Music", settings.music, ChangeSetting::Music))
        .with(stepper_row("Effects", settings.effects, ChangeSetting::Effects))
        .with(graphics_row(settings.graphics))
        .with(stepper_row("UI scale", settings.ui_scale, ChangeSetting::UiScale))
        .with(toggle_row("Full screen", settings.full_screen, Action::ToggleFullScreen))
        .with(toggle_row(
            "Reduced motion",
            settings.reduced_motion,
            ChangeSetting::ToggleReducedMotion,
        ))
        .with(
            row().no_shrink().gap(4.0).with_all(
                [
                    menu_item("Keys", Navigate::OpenMenu(Menu::Keys)),
                    menu_item("Back", Navigate::CloseMenu),
                ]
                .map(Element::grow),
            ),
        )
        .with_all(limit_note);
    panels.menu = Some(modal(Menu::Settings, sheet));
}

/// Builds one row of the Settings menu: a label, and `controls` aligned with those of the other
/// rows.
fn setting_row(label: &str, controls: impl IntoIterator<Item = Element>) -> Element {
    let controls = row().no_shrink().width(180.0).gap(3.0).with_all(controls);
    space_between(text(label).font_size(16.0), controls).height(36.0)
}

/// Builds a row with − and + buttons for a percentage setting. `change` makes the event for a step.
fn stepper_row(label: &str, percent: u8, change: fn(i8) -> ChangeSetting) -> Element {
    let step_button = |sign: &str, step: i8| button(sign, change(step)).font_size(16.0).width(58.0);
    let value = row().grow().centred().with(text(format!("{percent}%")).bold());
    setting_row(label, [step_button("−", -PERCENT_STEP), value, step_button("+", PERCENT_STEP)])
}

/// Builds a row with an On/Off button that triggers `toggle`.
fn toggle_row(label: &str, is_on: bool, toggle: impl Into<AnyEvent>) -> Element {
    setting_row(label, [button(if is_on { "On" } else { "Off" }, toggle).grow().highlighted(is_on)])
}

/// Builds the row of graphics quality buttons, with `chosen` highlighted.
fn graphics_row(chosen: Graphics) -> Element {
    let choices = [
        ("Auto", Graphics::Auto, "Low on a software renderer, and Full on any other."),
        ("Full", Graphics::Full, "Beams, lenses and sparks bloom."),
        ("Low", Graphics::Low, "No bloom, for a slow machine."),
    ];
    let choice_button = |(label, graphics, description)| {
        let button = button(label, ChangeSetting::Graphics(graphics)).pad(0.0, 0.0).grow();
        button.highlighted(graphics == chosen).tip(Tip::new(label).paragraph(description))
    };
    setting_row("Graphics", choices.map(choice_button))
}
