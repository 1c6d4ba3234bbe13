//! The Keys menu, in which the player can change any key binding.

use bevy::prelude::*;

use crate::game::{
    core::{FrameSystems, Menu, Navigate, Settings, theme, words},
    input::{Binding, Bindings, Context, KeyCaptured, Shortcut},
    ui::{Element, Panels, column, row, text, title, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(listen_for_key)
        .add_observer(bind_key)
        .add_observer(reset_keys)
        .add_systems(OnExit(Menu::Keys), |mut bindings: ResMut<Bindings>| {
            bindings.awaiting_key = None
        })
        .add_systems(Update, describe_keys.in_set(FrameSystems::Draw).run_if(in_state(Menu::Keys)));
}

/// Waits for a new key for the binding with this name.
#[derive(Event, Clone)]
struct Rebind(String);

/// Starts waiting for the key that the player wants for a binding.
fn listen_for_key(rebind: On<Rebind>, mut bindings: ResMut<Bindings>) {
    bindings.awaiting_key = Some(rebind.0.clone());
}

/// Stores the captured key in the settings, for the binding that was waiting for one.
fn bind_key(
    captured: On<KeyCaptured>,
    mut bindings: ResMut<Bindings>,
    mut settings: ResMut<Settings>,
) {
    let KeyCaptured(Shortcut(key)) = &*captured;
    // Esc cancels, so that the player can always leave. Reset restores it to a binding that had it
    // by default.
    if let Some(name) = bindings.awaiting_key.take()
        && key != "Escape"
    {
        settings.keys.insert(name, key.clone());
    }
}

/// Restores the default keys of the binding with this name, or of every binding if there is none.
#[derive(Event, Clone)]
struct ResetKeys(Option<String>);

/// Restores the default keys of the named binding, or of every binding if none is named.
fn reset_keys(
    reset: On<ResetKeys>,
    mut bindings: ResMut<Bindings>,
    mut settings: ResMut<Settings>,
) {
    bindings.awaiting_key = None;
    match &reset.0 {
        Some(name) => drop(settings.keys.remove(name)),
        None => settings.keys.clear(),
    }
}

/// Returns the heading under which the Keys menu lists `binding`.
fn group_heading(binding: &Binding) -> &'static str {
    match binding.context {
        Context::Placing => "While placing something",
        Context::Play
        | Context::Battle
        | Context::Planning
        | Context::Steering
        | Context::Won
        | Context::Lost => "Play",
        Context::Field => "On the field",
        Context::Workshop => "Workshop",
        Context::Anywhere => "Anywhere",
        Context::Typing
        | Context::InMenu
        | Context::ButtonNavigation
        | Context::SidePanel
        | Context::LevelSelect
        | Context::Ending => "Menus",
    }
}

/// The data for one row of the Keys menu.
struct KeyRow<'a> {
    binding: &'a Binding,
    /// Another binding that conflicts with this one, if any.
    conflict: Option<&'a Binding>,
}

/// Builds the Keys menu, with the bindings grouped by context.
fn describe_keys(mut panels: ResMut<Panels>, bindings: Res<Bindings>) {
    let rows = bindings
        .all
        .iter()
        .map(|binding| KeyRow { binding, conflict: bindings.find_conflict(binding) });
    let rows = Vec::from_iter(rows);
    let conflicts = rows.iter().filter(|key_row| key_row.conflict.is_some()).count();
    let status = match conflicts {
        _ if bindings.awaiting_key.is_some() => {
            text("Press the new key. Esc leaves it as it was.").color(theme::SIGHT)
        }
        0 => text("Choose a key to change it.").dim(),
        _ => text(format!(
            "{} are in conflict, and only one of each pair will work.",
            words::plural(conflicts as u64, "action")
        ))
        .color(theme::ENEMY),
    };
    let mut groups =
        Vec::from_iter(rows.chunk_by(|a, b| group_heading(a.binding) == group_heading(b.binding)));
    // The placing bindings come first in the table because they take priority, but the menu lists
    // play first.
    groups.swap(0, 1);
    let lines = groups.into_iter().flat_map(|group| {
        let title = row().no_shrink().height(30.0).with(heading(group_heading(group[0].binding)));
        [title].into_iter().chain(group.iter().map(|key_row| binding_row(key_row, &bindings)))
    });
    let buttons = [button("Reset all", ResetKeys(None)), button("Back", Navigate::CloseMenu)];
    let sheet = dialog_box()
        .width(620.0)
        .with(title("Keys", 30.0))
        .with(status.wrap())
        .with(column().gap(2.0).scrolling().with_all(lines))
        .with(row().no_shrink().gap(6.0).with_all(buttons.map(Element::grow)));
    panels.menu = Some(modal(Menu::Keys, sheet));
}

/// Builds one binding's row: its label, any conflict, its key button and, if it has been changed, a
/// Reset button.
fn binding_row(&KeyRow { binding, conflict }: &KeyRow, bindings: &Bindings) -> Element {
    let is_listening = bindings.awaiting_key.as_ref() == Some(&binding.name);
    let keys = Vec::from_iter(binding.keys.iter().map(ToString::to_string)).join(", ");
    let key =
        bare_button(if is_listening { "Press a key".into() } else { words::elide(&keys, 22) });
    let key = key
        .size(170.0, 28.0)
        .small()
        .highlighted(is_listening)
        .on_press(Rebind(binding.name.clone()));
    let reset = (binding.keys != binding.defaults).then(|| {
        bare_button("Reset").height(28.0).small().on_press(ResetKeys(Some(binding.name.clone())))
    });
    let conflict =
        conflict.map(|other| text(format!("also {}", other.label)).small().color(theme::ENEMY));
    let name = row().grow().clip().gap(8.0).with(text(&binding.label)).with_all(conflict);
    row()
        .no_shrink()
        .gap(6.0)
        .with(name)
        .with(key)
        .with(row().no_shrink().width(70.0).with_all(reset))
}
