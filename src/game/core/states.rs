//! Which screen is showing, and which menu lies over it. `Navigate` changes both.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Menu>().add_computed_state::<FieldInUse>();
}

/// After launching, a battle is always in the world, whichever screen it is.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
pub enum Screen {
    #[default]
    Launching,
    Title,
    Levels,
    Nights,
    Play,
    Workshop,
    /// After the win of a level that has an epilogue.
    Ending,
}

/// The topmost menu. While there is one, the battle waits.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    None,
    Pause,
    Settings,
    Controls,
    /// Changes them.
    Keys,
    Rewind,
    Plans,
    /// What a night came to.
    NightEnd,
    /// Asks before leaving the workshop's unsaved edits.
    Unsaved,
    /// Asks which to keep when the file has changed under those edits.
    Conflict,
    /// Offers the unsaved edits of an earlier launch.
    Recovery,
    /// The workshop's choices for its file.
    File,
    /// Ask for a name and a pack.
    NewLevel,
    SaveAs,
    MoveLevel,
}

/// The field is being played or edited, and is not just a backdrop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldInUse;

impl ComputedStates for FieldInUse {
    type SourceStates = Screen;

    fn compute(screen: Screen) -> Option<Self> {
        matches!(screen, Screen::Play | Screen::Workshop).then_some(Self)
    }
}
