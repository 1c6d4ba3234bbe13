//! Moves Bevy's `InputFocus` among the buttons of a menu, or of the panels round the field.

use bevy::{
    input_focus::{
        FocusCause, InputFocus,
        directional_navigation::{AutoNavigationConfig, DirectionalNavigationPlugin},
        tab_navigation::{NavAction, TabGroup, TabIndex, TabNavigation},
    },
    math::CompassOctant,
    prelude::*,
    ui::auto_directional_navigation::AutoDirectionalNavigator,
    ui_widgets::{Activate, ScrollIntoView},
};

use crate::game::{
    core::{FieldInUse, FrameSystems, Menu, Screen},
    input::{Action, Gesture, KeyFocus},
};

pub(super) fn plugin(app: &mut App) {
    // Not `TabNavigationPlugin`, which would take Tab from the bindings.
    app.add_plugins(DirectionalNavigationPlugin)
        // An arrow key keeps to its row or column.
        .insert_resource(AutoNavigationConfig { min_alignment_factor: 0.1, ..default() })
        .add_observer(focus_in_order)
        .add_observer(focus_by_direction)
        .add_observer(focus_pressed_button)
        .add_observer(focus_panels.run_if(in_state(FieldInUse)))
        .add_observer(|_: On<Gesture>, focus: ResMut<KeyFocus>| leave_panels(focus))
        .add_systems(
            Update,
            leave_panels
                .before(FrameSystems::SyncUi)
                .run_if(state_changed::<Screen>.or_eager(state_changed::<Menu>)),
        )
        .add_systems(Update, focus_first_button.after(FrameSystems::SyncUi));
}

/// Moves the keyboard focus into or out of the panels in response to an action.
fn focus_panels(action: On<Action>, mut focus: ResMut<KeyFocus>) {
    match *action {
        Action::TogglePanelFocus => focus.is_in_panel = !focus.is_in_panel,
        // After starting a wave or applying a solution, the player's next input is for the field.
        Action::StartWave | Action::TakeSuggestion => focus.is_in_panel = false,
        _ => {}
    }
}

/// Returns the keyboard focus from the panels to the field.
fn leave_panels(mut focus: ResMut<KeyFocus>) {
    focus.is_in_panel = false;
}

/// Focuses the first button of the open menu or focused panels, if no button has the focus.
fn focus_first_button(
    menu: Single<Entity, With<TabGroup>>,
    focusable: Query<(), With<TabIndex>>,
    tabs: TabNavigation,
    mut focus: ResMut<InputFocus>,
) {
    if !focus.get().is_some_and(|focused| focusable.contains(focused))
        && let Ok(first) = tabs.initialize(*menu, NavAction::First)
    {
        focus.set(first, FocusCause::Navigated);
    }
}

/// Moves the focus to the next or previous button in tab order, and scrolls it into view.
fn focus_in_order(
    action: On<Action>,
    mut commands: Commands,
    tabs: TabNavigation,
    mut focus: ResMut<InputFocus>,
) {
    let step = match *action {
        Action::FocusNext => NavAction::Next,
        Action::FocusPrevious => NavAction::Previous,
        _ => return,
    };
    if let Ok(entity) = tabs.navigate(&focus, step) {
        focus.set(entity, FocusCause::Navigated);
        commands.trigger(ScrollIntoView { entity });
    }
}

/// Moves the focus to the nearest button in an arrow key's direction, and scrolls it into view.
fn focus_by_direction(
    action: On<Action>,
    mut commands: Commands,
    mut navigator: AutoDirectionalNavigator,
) {
    if let Action::FocusToward(direction) = *action
        && let Ok(direction) = Dir2::new(direction.as_vec2())
        && let Ok(entity) = navigator.navigate(CompassOctant::from(direction))
    {
        commands.trigger(ScrollIntoView { entity });
    }
}

/// Gives the focus to a button that has been pressed, if it can take the focus.
fn focus_pressed_button(
    activate: On<Activate>,
    focusable: Query<(), With<TabIndex>>,
    mut focus: ResMut<InputFocus>,
) {
    if focusable.contains(activate.entity) {
        focus.set(activate.entity, FocusCause::Pressed);
    }
}
