//! Everything that a key or a button can do.

use bevy::prelude::*;

use super::edit_actions::{FileAction, Flip, KindAction, Page, WaveAction};
use crate::{
    game::core::{Graphics, Navigate},
    level::text::{Patch, Place},
};

/// Directions are x right and y up.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Action {
    Go(Navigate),
    /// Says why a button does nothing.
    Explain(&'static str),

    // Settings and the view.
    ToggleMute,
    ToggleFullScreen,
    ToggleReducedMotion,
    ToggleMeter,
    /// By so many percent.
    ChangeVolume(i8),
    ChangeMusic(i8),
    ChangeEffects(i8),
    ChangeUiScale(i8),
    SetGraphics(Graphics),
    /// Waits for a key for the binding of this name.
    Rebind(String),
    /// That key, as the settings spell it.
    Bind(String),
    /// Of one binding, or else of all.
    ResetKeys(Option<String>),
    ZoomIn,
    ZoomOut,
    /// In each frame that its key is held.
    Pan(IVec2),

    // Menus and text fields.
    FocusNext,
    FocusPrevious,
    FocusToward(IVec2),
    /// The keyboard goes to the side panel's buttons, or back to the field.
    TogglePanelFocus,
    ConfirmText,
    CancelText,
    /// Enter has been pressed in a menu's field, and what was typed there has been sent.
    Submit,
    /// Confirms it, and goes on to the next field.
    NextField,
    /// A click has moved the keyboard to this widget, or to none. Any field that had it is confirmed.
    MoveFocus(Option<Entity>),
    /// Scrolls Levels down to the player's own.
    ShowOwnLevels,

    // Play.
    StartWave,
    TogglePause,
    NextSpeed,
    SetSpeed(u8),
    /// Puts down whatever is held, or else opens the menu. The workshop has it too.
    Cancel,
    Undo,
    Rewind,
    /// From 0.
    RewindTo(usize),
    /// Asks for a way through a wave that keeps leaking, or puts it away.
    ShowWay,
    TakeWay,
    Restart,
    SavePlan,
    Edit,
    /// By its slot in the build bar, which is its number key less one.
    UseCard(usize),
    TakeFlare,
    /// Of what is about to be put on the field.
    MoveSite(IVec2),
    NextSite,
    /// Anticlockwise.
    TurnSite(i8),
    PlaceTool,
    SelectNext,
    SelectPrevious,
    /// Left and right turn the selected turret, and up and down widen and narrow its sweep.
    Aim(IVec2),
    NextPriority,
    /// An index into the selected turret's upgrades.
    Upgrade(usize),
    /// Opens or shuts the list of lenses for the selected turret.
    ToggleLenses,
    /// An index into the lenses that the level sells.
    Fit(usize),
    Sell,

    // Nights.
    /// A map, by its name in the save. None: Tonight.
    ChooseNight(Option<String>),
    ChooseRank(u8),
    ChooseKind(String),
    /// An index into the draft's offers.
    Pick(usize),
    /// Folds the offers away, or shows them again.
    ToggleDraft,
    /// After dawn.
    GoOn,
    /// After a loss, with rewinds left.
    EndNight,

    // The workshop.
    /// An index into the tool bar.
    PickTool(usize),
    Nudge(IVec2),
    Delete,
    NextKind,
    /// An index into what the tool in hand can make.
    PickKind(usize),
    SelectAll,
    Copy,
    Cut,
    Paste,
    Duplicate,
    Flip(Flip),
    NextSymmetry,
    /// Gives each selected thing its image under the symmetry.
    AddTwins,
    ShowPage(Page),
    NextPage,
    /// What a field of the side panel does.
    Patch(Box<Patch>),
    /// Shows or hides the choices for the value at this place.
    ToggleChoices(Place),
    RenameGate(usize, String),
    /// Selects what the first mistake is in.
    ShowMistake,
    Wave(WaveAction),
    Kind(KindAction),
    File(FileAction),
    /// Starts the solver, or stops it.
    Balance,
    UsePar,
    /// Plays from the wave in hand, with the solver's defence.
    TryDefence,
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
    Answer(Answer),
    /// By the level's name in the save.
    DiscardDraft(String),
}

/// To `Menu::Unsaved` or `Menu::Conflict`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    SaveAndLeave,
    DropAndLeave,
    Merge,
    KeepMine,
    KeepTheirs,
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

impl From<Patch> for Action {
    fn from(patch: Patch) -> Self {
        Self::Patch(Box::new(patch))
    }
}

impl From<Navigate> for Action {
    fn from(destination: Navigate) -> Self {
        Self::Go(destination)
    }
}

impl From<WaveAction> for Action {
    fn from(action: WaveAction) -> Self {
        Self::Wave(action)
    }
}

impl From<KindAction> for Action {
    fn from(action: KindAction) -> Self {
        Self::Kind(action)
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}
