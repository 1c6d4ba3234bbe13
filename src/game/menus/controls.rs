//! The Controls menu, which lists the controls with their current keys.

use bevy::prelude::*;

use crate::game::{
    core::{FrameSystems, Menu, Navigate, Screen},
    input::{self, Action, Bindings},
    ui::{Panels, column, row, text, widgets::*},
};

/// The explanation of the field's colours, shown under the list of controls.
const FIELD_HELP: &str = "The rehearsal plays each wave in advance: a pale line ends at a cross where its last troop will fall, and a pink line shows who will get through. A troop is bright while it is seen, and has a gold ring while it is marked. Troops come in where pink fires burn, and head for the village.";
/// Unit steps in the four directions, with y upwards, in the order that their keys are listed.
const UP_LEFT_DOWN_RIGHT: [IVec2; 4] = [IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::X];

/// One row of the Controls menu: the task, the instructions, and the actions whose keys replace
/// each `_` in the instructions.
type ControlRow = (&'static str, &'static str, Vec<Action>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        describe_controls.in_set(FrameSystems::Draw).run_if(in_state(Menu::Controls)),
    );
}

/// Returns the rows that the Controls menu shows outside the workshop.
fn play_rows() -> Vec<ControlRow> {
    use Action::*;
    vec![
        ("Start a wave", "click the home turret, _", vec![StartWave]),
        ("Steer, in a wave", "hold the button, _ _", vec![Steer(1), Steer(-1)]),
        ("Select", "click a turret, _", vec![SelectNext]),
        ("Face", "drag a cone or turret, _ _", vec![Aim(IVec2::NEG_X), Aim(IVec2::X)]),
        ("Set the sweep", "drag a bracket, wheel, _ _", vec![Aim(IVec2::Y), Aim(IVec2::NEG_Y)]),
        ("Aim freely", "hold Shift", vec![]),
        ("Build", "_–_, then press and drag", vec![UseCard(0), UseCard(8)]),
        ("Place it by keys", "_ and arrows, then _", vec![NextSite, PlaceTool]),
        ("Turn it before placing", "[_] or [_]", vec![TurnSite(1), TurnSite(-1)]),
        ("Upgrade", "_, _", vec![Upgrade(0), Upgrade(1)]),
        ("Lenses, details", "_, _", vec![ToggleLenses, ToggleDetails]),
        ("Hide the rehearsal", "_", vec![ToggleRehearsal]),
        ("Light a flare", "_, then click", vec![TakeFlare]),
        ("Change target", "_", vec![NextPriority]),
        ("Sell", "_", vec![Sell]),
        ("Undo", "_", vec![Undo]),
        ("Pause, speed", "_, _", vec![TogglePause, NextSpeed]),
        ("Rewind", "_, and again to go further", vec![Rewind]),
        (
            "Show me a way",
            "_, then _ for one or _ for all",
            vec![ToggleSuggestion, TakeSuggestedOrder, TakeSuggestion],
        ),
        ("Buy an offer", "_, _, _ or [_]", vec![Pick(0), Pick(1), Pick(2), Pick(3)]),
        ("Reroll, hide the market", "_, _", vec![Reroll, ToggleMarket]),
        ("Restart", "_", vec![Restart]),
        ("Save as a plan", "_", vec![SavePlan]),
        ("Workshop", "_", vec![Edit]),
    ]
}

/// Returns the rows that the Controls menu shows in the workshop.
fn workshop_rows() -> Vec<ControlRow> {
    use Action::*;
    vec![
        ("Select, move", "_, then drag", vec![PickTool(0)]),
        ("Select several", "a box, Shift+click, _ for all", vec![SelectAll]),
        ("Nudge", "_ _ _ _", UP_LEFT_DOWN_RIGHT.map(Nudge).into()),
        ("Add a thing", "_–_, then click or drag", vec![PickTool(1), PickTool(6)]),
        ("Add a point", "drag a +", vec![]),
        ("Choose what to add", "_", vec![NextKind]),
        ("Copy, cut, paste", "_, _, _", vec![Copy, Cut, Paste]),
        ("Duplicate", "_", vec![Duplicate]),
        ("Flip", "_, _", vec![FlipLeftRight, FlipTopBottom]),
        ("Symmetry", "_", vec![NextSymmetry]),
        ("Next page, or next field", "_", vec![NextPage]),
        ("Balance", "_", vec![Balance]),
        ("Delete", "_", vec![Delete]),
        ("Snap", "_; hold Shift for 1", vec![NextSnap]),
        ("Undo, redo", "_, _", vec![UndoEdit, RedoEdit]),
        ("Save, save as", "_, _", vec![SaveLevel, Go(Navigate::OpenMenu(Menu::SaveAs))]),
        ("Choose a wave", "_", vec![NextWave]),
        ("Play from it, come back", "_", vec![TryLevel]),
        ("Pin the probe, unpin it", "_, then click; _", vec![PickTool(7), UnpinProbe]),
        ("Show sight, sides, rays", "_, _, _", vec![ToggleSight, ToggleSides, ToggleRays]),
        ("Drop a troop", "_, then click; _ for its kind", vec![PickTool(8), NextKind]),
    ]
}

/// Returns the rows shared by play and the workshop. `zoom` is the instructions for zooming and
/// panning, which differ between the two.
fn common_rows(zoom: &'static str) -> [ControlRow; 5] {
    use Action::*;
    [
        (
            "Zoom, pan",
            zoom,
            [ZoomIn, ZoomOut].into_iter().chain(UP_LEFT_DOWN_RIGHT.map(Pan)).collect(),
        ),
        ("Mute, full screen", "_, _", vec![ToggleMute, ToggleFullScreen]),
        ("Panels by keys", "_", vec![TogglePanelFocus]),
        ("Frame times", "_", vec![ToggleMeter]),
        ("Cancel, menu", "_", vec![Cancel]),
    ]
}

/// Builds the Controls menu for the current screen.
fn describe_controls(
    mut panels: ResMut<Panels>,
    screen: Res<State<Screen>>,
    bindings: Res<Bindings>,
) {
    let (title, mut rows, zoom) = match screen.get() {
        Screen::Workshop => ("Workshop controls", workshop_rows(), "_ _ or the wheel, _ _ _ _"),
        _ => ("Controls", play_rows(), "_ _ or Ctrl+wheel, _ _ _ _"),
    };
    rows.extend(common_rows(zoom));
    let describe_row = |(task, instructions, actions): &ControlRow| {
        let keys = actions.iter().map(|action| bindings.key_label(action)).chain([String::new()]);
        fact_row(
            *task,
            instructions
                .split('_')
                .zip(keys)
                .map(|(fragment, key)| {
                    fragment.replace("Ctrl", input::Shortcut::ctrl_name()) + &key
                })
                .collect::<String>(),
        )
    };
    let columns = rows
        .chunks(rows.len().div_ceil(2))
        .map(|rows| column().grow().gap(5.0).with_all(rows.iter().map(describe_row)));
    let sheet = menu_dialog(title, 800.0)
        .gap(12.0)
        .with(row().no_shrink().gap(36.0).align(AlignItems::Start).with_all(columns))
        .with(text(FIELD_HELP).dim().wrap())
        .with(menu_item("Back", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Controls, sheet));
}
