//! The commands that a key can be bound to. A button can trigger one too, and then shows its key.
//!
//! A command that only a button or a text field can give is not an `Action`. It has its own event
//! type, defined next to its observer.

use bevy::prelude::*;

use crate::game::core::Navigate;

/// A command in the table of key bindings. In directions, x is to the right and y is up.
#[derive(Event, Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(strum::EnumCount))]
pub enum Action {
    /// Goes to another screen or menu.
    Go(Navigate),

    // Settings and the camera.
    ToggleMute,
    ToggleFullScreen,
    /// Shows or hides the frame times.
    ToggleMeter,
    ZoomIn,
    ZoomOut,
    /// Moves the camera. It is triggered in every frame in which its key is held.
    Pan(IVec2),

    // Menus and text fields.
    /// Moves the keyboard focus to the next button.
    FocusNext,
    /// Moves the keyboard focus to the previous button.
    FocusPrevious,
    /// Moves the keyboard focus to the nearest button in this direction.
    FocusToward(IVec2),
    /// Moves the keyboard focus to the panels' buttons, or back to the field.
    TogglePanelFocus,
    /// Commits the text in the focused text field.
    ConfirmText,
    /// Discards what has been typed in the focused text field.
    CancelText,
    /// Confirms what has been typed, and goes on to the next text field.
    NextField,

    // Play.
    StartWave,
    TogglePause,
    /// Cycles to the next game speed.
    NextSpeed,
    /// Cancels the current tool or selection, or else opens the pause menu. The workshop uses it
    /// too.
    Cancel,
    /// Takes back the player's last order.
    Undo,
    /// Rewinds the battle to the start of a wave, or opens the menu of waves to rewind to.
    Rewind,
    /// Asks the solver how to hold a wave that keeps leaking ("Show me a way"), or hides its
    /// solution.
    ToggleSuggestion,
    /// Gives the next of the orders that the solver has suggested.
    TakeSuggestedOrder,
    /// Gives all the orders that the solver has suggested.
    TakeSuggestion,
    Restart,
    /// Saves the current battle's orders as a plan file.
    SavePlan,
    /// Opens the current level in the workshop.
    Edit,
    /// Selects the card in this slot of the build bar, counting from 0.
    UseCard(usize),
    /// Selects the flare card, so that the next click lights a flare.
    TakeFlare,
    /// Moves the item that is about to be placed one step in this direction.
    MoveSite(IVec2),
    /// Moves the item that is about to be placed to the next terrace.
    NextSite,
    /// Rotates the item that is about to be placed. Positive steps are anticlockwise.
    TurnSite(i8),
    /// Places the selected build item at the cursor.
    PlaceTool,
    SelectNext,
    SelectPrevious,
    /// Left and right turn the selected turret, and up and down widen and narrow its sweep.
    Aim(IVec2),
    /// Steers the selected turret during a wave. Positive is anticlockwise. It is triggered in
    /// every frame in which its key is held.
    Steer(i8),
    /// Cycles the selected turret's targeting priority.
    NextPriority,
    /// Buys the selected turret's upgrade with this index.
    Upgrade(usize),
    /// Opens or closes the list of lenses for the selected turret.
    ToggleLenses,
    /// Shows or hides the numbers on the selected turret's card.
    ToggleDetails,
    /// Shows or hides what the rehearsal found, leaving only the routes.
    ToggleRehearsal,
    Sell,
    /// Buys the market's offer with this index.
    Pick(usize),
    /// Holds over the market's offer with this index, or lets go of it.
    Hold(usize),
    Reroll,
    /// Folds the column of charms and offers away, or shows it again.
    ToggleMarket,

    // The workshop.
    /// Selects the tool with this index in the tool bar.
    PickTool(usize),
    /// Moves the selection one step in this direction.
    Nudge(IVec2),
    Delete,
    /// Cycles the kind that the current tool places, or the kind of the selected turret.
    NextKind,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Duplicate,
    FlipLeftRight,
    FlipTopBottom,
    /// Cycles the symmetry mode that is applied to edits.
    NextSymmetry,
    /// Shows the next page of the workshop's side panel.
    NextPage,
    /// Starts or stops the solver run that checks the level's balance.
    Balance,
    /// Goes forward or back by this many lessons.
    StepLesson(isize),
    UndoEdit,
    RedoEdit,
    SaveLevel,
    /// Cycles the size of the grid that edits snap to.
    NextSnap,
    /// Selects the next wave to show in the workshop.
    NextWave,
    /// Shows or hides the overlay of what the turrets can see.
    ToggleSight,
    /// Shows or hides the overlay of the two sides of the selected wall.
    ToggleSides,
    /// Shows or hides the overlay of sight rays.
    ToggleRays,
    /// Removes the probe that is pinned to a point of the field.
    UnpinProbe,
    /// Plays the level that is being edited, from the selected wave.
    TryLevel,
}

impl Action {
    /// Whether the action is triggered in every frame in which its key is held.
    pub fn is_continuous(&self) -> bool {
        matches!(self, Self::Pan(_) | Self::Steer(_))
    }

    /// Whether the action repeats while its key is held.
    pub fn repeats(&self) -> bool {
        use Action::*;
        matches!(
            self,
            FocusToward(_)
                | MoveSite(_)
                | TurnSite(_)
                | Aim(_)
                | Nudge(_)
                | Undo
                | UndoEdit
                | RedoEdit
        )
    }
}
