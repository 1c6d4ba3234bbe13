//! Which screen is showing, and which menu lies over it. `Navigate` changes both.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Menu>().add_computed_state::<FieldInUse>();
}

/// The screen that is showing. After launch, the world holds a battle on every screen.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
pub enum Screen {
    #[default]
    Launching,
    Title,
    Levels,
    Nights,
    Play,
    Workshop,
    /// The epilogue, shown after winning a level that has one.
    Ending,
}

/// The topmost open menu. The battle is suspended while any menu is open.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    None,
    Pause,
    Settings,
    /// Lists the controls.
    Controls,
    /// Lets the player rebind keys.
    Keys,
    /// Offers earlier waves to rewind to.
    Rewind,
    /// Lists the saved plans that can be watched.
    Plans,
    /// Shows the results of a night.
    NightEnd,
    /// Shows the charms that the player has found, and their best nights.
    Logbook,
    /// Asks before leaving the workshop's unsaved edits.
    Unsaved,
    /// Asks which version to keep when the level's file changes on disk while there are unsaved
    /// edits.
    Conflict,
    /// Offers to restore unsaved edits from an earlier launch.
    Recovery,
    /// The workshop's File menu.
    File,
    /// Asks for the name and pack of a new level.
    NewLevel,
    /// Asks for the name and pack of a copy of the level.
    SaveAs,
    /// Asks for a new name and pack for the level.
    MoveLevel,
}

/// A state that is active while the field is being played or edited, and is not just a backdrop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldInUse;

impl ComputedStates for FieldInUse {
    type SourceStates = Screen;

    fn compute(screen: Screen) -> Option<Self> {
        matches!(screen, Screen::Play | Screen::Workshop).then_some(Self)
    }
}
