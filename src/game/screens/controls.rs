//! The list of controls.

use bevy::prelude::*;

use crate::game::{
    Screen,
    ui::{El, column, row, text, widgets::*},
};

const ORDERS: [(&str, &str); 10] = [
    ("Start a wave", "click the home turret, Space"),
    ("Select", "click a turret, Tab"),
    ("Face", "drag the cone or turret, ← →"),
    ("Set the sweep", "drag a bracket, wheel, ↑ ↓"),
    ("Aim freely", "hold Shift"),
    ("Build", "its number, then press and drag"),
    ("Upgrade", "U, I"),
    ("Change target", "T"),
    ("Sell", "X, Delete"),
    ("Undo", "Ctrl+Z"),
];

const THE_REST: [(&str, &str); 10] = [
    ("Pause", "Space"),
    ("Speed", "F"),
    ("Rewind the wave", "Backspace"),
    ("Restart", "R"),
    ("Save as a plan", "Ctrl+S"),
    ("Workshop", "E"),
    ("Zoom, pan", "+ − or Ctrl+wheel, W A S D"),
    ("Mute, full screen", "M, F11"),
    ("Frame times", "F3"),
    ("Cancel, menu", "Esc"),
];

const EDITS: [(&str, &str); 10] = [
    ("Select, move", "1, then drag; arrows nudge"),
    ("Add a thing", "2–7, then click or drag"),
    ("Add a point", "drag a +"),
    ("Change a turret", "drag a handle; K for its kind"),
    ("Delete", "X, Delete"),
    ("Snap", "G; hold Shift for 1"),
    ("Undo, redo", "Ctrl+Z, Ctrl+Y"),
    ("Save the level", "Ctrl+S"),
    ("Zoom, pan", "+ − or the wheel, W A S D"),
    ("Cancel, menu", "Esc"),
];
const TRIALS: [(&str, &str); 10] = [
    ("Pin the probe", "8, then click"),
    ("Unpin it", "P"),
    ("Show what is seen", "V"),
    ("Show a wall's sides", "B"),
    ("Show the rays", "R"),
    ("Drop a troop", "9, then click; K for its kind"),
    ("Choose a wave", "N"),
    ("Play from it, come back", "E"),
    ("Mute, full screen", "M, F11"),
    ("Frame times", "F3"),
];

pub(super) fn describe(screen: Screen) -> El {
    let (title, lists) = match screen {
        Screen::Workshop => ("Workshop controls", [EDITS, TRIALS]),
        _ => ("Controls", [ORDERS, THE_REST]),
    };
    let list = |lines: [(&str, &str); 10]| {
        column().grow().gap(7.0).all(lines.map(|(action, input)| fact(action, input)))
    };
    let legend = "Routes are solid where always watched, dashed where swept and dotted where never seen. A troop is filled while it is seen, and has a gold ring while it is marked. Troops come in at pink gates, and leak at blue ones.";
    super::menu_sheet(title, 720.0)
        .gap(14.0)
        .with(row().fixed().gap(36.0).align(AlignItems::Start).all(lists.map(list)))
        .with(text(legend).quiet().wrap())
        .with(menu_item("Back", "Esc", super::back))
}
