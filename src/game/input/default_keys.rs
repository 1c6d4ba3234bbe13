//! The table of default key bindings. The key hints on buttons and the Keys menu are generated from
//! it.

use bevy::prelude::*;

use super::{actions::Action, binding::Binding, contexts::Context};
use crate::game::core::{Menu, Navigate};

/// The name, arrow key and unit vector of each of the four directions.
const DIRECTIONS: [(&str, &str, IVec2); 4] = [
    ("left", "ArrowLeft", IVec2::NEG_X),
    ("right", "ArrowRight", IVec2::X),
    ("up", "ArrowUp", IVec2::Y),
    ("down", "ArrowDown", IVec2::NEG_Y),
];

/// Returns the default key bindings for the operating system `os`. Order matters: a key triggers
/// its first row whose context is active, and an action's first row supplies its key hint.
#[rustfmt::skip]
pub fn default_bindings(os: &str) -> Vec<Binding> {
    use {Action::*, Context::*};

    let open = |menu| Go(Navigate::OpenMenu(menu));
    let mut rows = Vec::new();
    let mut add = |name: &str, label: &str, context, keys: &str, action| {
        rows.push(Binding::new(name, label, context, keys, action))
    };

    add("place", "Place it", Placing, "Enter", PlaceTool);
    for (direction, key, step) in DIRECTIONS {
        add(&format!("site-{direction}"), &format!("Move it {direction}"), Placing, key, MoveSite(step));
    }
    add("next-terrace", "Move it to the next terrace", Placing, "Tab", NextSite);
    add("site-anticlockwise", "Turn it anticlockwise", Placing, ",", TurnSite(1));
    add("site-clockwise", "Turn it clockwise", Placing, ".", TurnSite(-1));

    add("steer-left", "Steer left", Steering, "ArrowLeft", Steer(1));
    add("steer-right", "Steer right", Steering, "ArrowRight", Steer(-1));
    add("start", "Start a wave", Planning, "Space Enter", StartWave);
    add("pause", "Pause", Play, "Space", TogglePause);
    add("speed", "Speed", Play, "f", NextSpeed);
    for (slot, digit) in ('1'..='9').enumerate() {
        add(&format!("card-{digit}"), &format!("Build card {digit}"), Play, &digit.to_string(), UseCard(slot));
    }
    add("flare", "Take a flare", Play, "q", TakeFlare);
    add("select-next", "Select next", Play, "Tab", SelectNext);
    add("select-previous", "Select previous", Play, "Shift+Tab", SelectPrevious);
    for ((direction, key, step), label) in DIRECTIONS.into_iter().zip(["Turn left", "Turn right", "Widen the sweep", "Narrow the sweep"]) {
        add(&format!("aim-{direction}"), label, Play, key, Aim(step));
    }
    add("target", "Change target", Play, "t", NextPriority);
    for (index, key) in ["u", "i", "o", "p"].into_iter().enumerate() {
        add(&format!("upgrade-{}", index + 1), &format!("Upgrade {}", index + 1), Play, key, Upgrade(index));
    }
    add("lenses", "Lenses", Play, "l", ToggleLenses);
    add("details", "A turret's details", Play, "k", ToggleDetails);
    add("rehearsal", "Hide or show the rehearsal", Play, "g", ToggleRehearsal);
    add("sell", "Sell", Play, "x Delete", Sell);
    add("undo", "Undo an order", Play, "Ctrl+z", Undo);
    add("rewind", "Rewind", Play, "Backspace", Rewind);
    add("retry", "Rewind after a loss", Lost, "Enter", Rewind);
    add("next-level", "Next level", Won, "Enter", Go(Navigate::NextLevel));
    add("show-way", "Show me a way", Play, "h", ToggleSuggestion);
    add("take-step", "Take the next suggested order", Planning, "j", TakeSuggestedOrder);
    add("take-way", "Take the whole suggestion", Planning, "y", TakeSuggestion);
    for (index, key) in ["v", "b", "n", ","].into_iter().enumerate() {
        add(&format!("pick-{}", index + 1), &format!("Buy offer {}", index + 1), Planning, key, Pick(index));
        add(&format!("hold-{}", index + 1), &format!("Hold offer {}", index + 1), Planning, &format!("Ctrl+{key}"), Hold(index));
    }
    add("reroll", "Reroll the market", Planning, "z", Reroll);
    add("fold-offers", "Hide or show the market", Play, "c", ToggleMarket);
    add("restart", "Restart", Battle, "r", Restart);
    add("save-plan", "Save as a plan", Battle, "Ctrl+s", SavePlan);
    add("workshop", "Open the workshop", Battle, "e", Edit);

    add("cancel", "Cancel, or open the menu", Field, "Escape", Cancel);
    add("side-panel", "Go to the panels", Field, "F6", TogglePanelFocus);
    add("zoom-in", "Zoom in", Field, "+ =", ZoomIn);
    add("zoom-out", "Zoom out", Field, "-", ZoomOut);
    for ((direction, _, step), key) in DIRECTIONS.into_iter().zip(["a", "d", "w", "s"]) {
        add(&format!("pan-{direction}"), &format!("Pan {direction}"), Field, key, Pan(step));
    }

    add("tool-select", "Select tool", Workshop, "1", PickTool(0));
    add("tool-wall", "Wall tool", Workshop, "2", PickTool(1));
    add("tool-rock", "Rock tool", Workshop, "3", PickTool(2));
    add("tool-river", "River tool", Workshop, "4", PickTool(3));
    add("tool-terrace", "Terrace tool", Workshop, "5", PickTool(4));
    add("tool-gate", "Gate tool", Workshop, "6", PickTool(5));
    add("tool-turret", "Turret tool", Workshop, "7", PickTool(6));
    add("tool-probe", "Probe tool", Workshop, "8", PickTool(7));
    add("tool-troop", "Troop tool", Workshop, "9", PickTool(8));
    for (direction, key, step) in DIRECTIONS {
        add(&format!("nudge-{direction}"), &format!("Nudge {direction}"), Workshop, key, Nudge(step));
    }
    add("delete", "Delete", Workshop, "x Delete Backspace", Delete);
    add("next-kind", "Next kind", Workshop, "k", NextKind);
    add("select-all", "Select all", Workshop, "Ctrl+a", SelectAll);
    add("copy", "Copy", Workshop, "Ctrl+c", Copy);
    add("cut", "Cut", Workshop, "Ctrl+x", Cut);
    add("paste", "Paste", Workshop, "Ctrl+v", Paste);
    add("duplicate", "Duplicate", Workshop, "Ctrl+d", Duplicate);
    add("flip-across", "Flip left and right", Workshop, "h", FlipLeftRight);
    add("flip-over", "Flip top and bottom", Workshop, "j", FlipTopBottom);
    add("symmetry", "Symmetry", Workshop, "y", NextSymmetry);
    add("snap", "Snap", Workshop, "g", NextSnap);
    add("undo-edit", "Undo an edit", Workshop, "Ctrl+z", UndoEdit);
    add("redo-edit", "Redo", Workshop, "Ctrl+y Ctrl+Shift+z", RedoEdit);
    add("save-level", "Save", Workshop, "Ctrl+s", SaveLevel);
    add("save-as", "Save as", Workshop, "Ctrl+Shift+s", open(Menu::SaveAs));
    add("new-level", "New level", Workshop, "Ctrl+n", open(Menu::NewLevel));
    add("next-page", "Next page", Workshop, "Tab", NextPage);
    add("next-wave", "Next wave", Workshop, "n", NextWave);
    add("balance", "Balance", Workshop, "Ctrl+b", Balance);
    add("try", "Play from this wave", Workshop, "e Space Enter", TryLevel);
    add("show-sight", "Show what is seen", Workshop, "v", ToggleSight);
    add("show-sides", "Show a wall's sides", Workshop, "b", ToggleSides);
    add("show-rays", "Show the rays", Workshop, "r", ToggleRays);
    add("unpin", "Unpin the probe", Workshop, "p", UnpinProbe);
    add("next-lesson", "Next lesson", Workshop, ".", StepLesson(1));
    add("previous-lesson", "Previous lesson", Workshop, ",", StepLesson(-1));

    add("controls", "Controls", Anywhere, "F1", open(Menu::Controls));
    add("mute", "Mute", Anywhere, "m", ToggleMute);
    // macOS keeps F11 for itself.
    add("full-screen", "Full screen", Anywhere, if os == "macos" { "Ctrl+f F11" } else { "F11" }, ToggleFullScreen);
    add("frame-times", "Frame times", Anywhere, "F3", ToggleMeter);

    add("close-menu", "Close a menu", InMenu, "Escape", Go(Navigate::CloseMenu));
    add("leave-panel", "Leave the panels", SidePanel, "Escape F6", TogglePanelFocus);
    add("to-title", "Back to the title", LevelSelect, "Escape", Go(Navigate::Title));
    add("new-level-from-list", "New level, on Levels", LevelSelect, "Ctrl+n", open(Menu::NewLevel));
    add("leave-ending", "Leave the ending", Ending, "Escape", Go(Navigate::Play));
    add("next-button", "Next button", ButtonNavigation, "Tab", FocusNext);
    add("previous-button", "Previous button", ButtonNavigation, "Shift+Tab", FocusPrevious);
    for ((direction, key, step), side) in DIRECTIONS.into_iter().zip(["to the left", "to the right", "above", "below"]) {
        add(&format!("button-{direction}"), &format!("The button {side}"), ButtonNavigation, key, FocusToward(step));
    }
    add("confirm-text", "Confirm what is typed", Typing, "Enter", ConfirmText);
    add("cancel-text", "Cancel what is typed", Typing, "Escape", CancelText);
    add("next-field", "Next field", Typing, "Tab", NextField);
    rows
}
