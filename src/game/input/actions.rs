//! The commands that a key can be bound to. A button can trigger one too, and then shows its key.
//!
//! Whatever only a button or a text field can do is an event of its own, beside its observer.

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
    FocusNext,
    FocusPrevious,
    FocusToward(IVec2),
    /// Gives the keyboard to the side panel's buttons, or back to the field.
    TogglePanelFocus,
    ConfirmText,
    CancelText,
    /// Confirms what has been typed, and goes on to the next text field.
    NextField,

    // Play.
    StartWave,
    TogglePause,
    NextSpeed,
    /// Puts down whatever is held, or else opens the menu. The workshop uses it too.
    Cancel,
    Undo,
    Rewind,
    /// Asks the solver for a way through a wave that keeps leaking, or puts its advice away.
    ShowWay,
    /// Gives the orders that the solver has suggested.
    TakeWay,
    Restart,
    SavePlan,
    /// Opens the current level in the workshop.
    Edit,
    /// Takes the card in this slot of the build bar, counting from 0.
    UseCard(usize),
    TakeFlare,
    /// Moves the thing that is about to be placed.
    MoveSite(IVec2),
    /// Moves the thing that is about to be placed to the next terrace.
    NextSite,
    /// Turns the thing that is about to be placed. Positive steps are anticlockwise.
    TurnSite(i8),
    /// Places the thing where it is.
    PlaceTool,
    SelectNext,
    SelectPrevious,
    /// Left and right turn the selected turret, and up and down widen and narrow its sweep.
    Aim(IVec2),
    NextPriority,
    /// Buys the selected turret's upgrade with this index.
    Upgrade(usize),
    /// Opens or closes the list of lenses for the selected turret.
    ToggleLenses,
    Sell,
    /// Picks the draft's offer with this index.
    Pick(usize),
    /// Folds the draft's offers away, or shows them again.
    ToggleDraft,

    // The workshop.
    /// Selects the tool with this index in the tool bar.
    PickTool(usize),
    Nudge(IVec2),
    Delete,
    NextKind,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Duplicate,
    FlipLeftRight,
    FlipTopBottom,
    NextSymmetry,
    NextPage,
    /// Starts the solver, or stops it.
    Balance,
    /// Goes forward or back by this many lessons.
    StepLesson(isize),
    UndoEdit,
    RedoEdit,
    SaveLevel,
    NextSnap,
    NextWave,
    ToggleSight,
    ToggleSides,
    ToggleRays,
    UnpinProbe,
    TryLevel,
}

impl Action {
    /// Whether holding its key does it again and again.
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
