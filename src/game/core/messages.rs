//! How the parts of the game ask things of each other without importing each other.

use bevy::prelude::*;

use super::states::Menu;
use crate::{level::files::File, night::Terms};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Navigate>().add_message::<Toast>().add_message::<PlaySound>();
}

/// Asks for another screen or menu.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Navigate {
    Title,
    Levels,
    Nights,
    /// To the saved battle, or else to the first level that has not been won.
    Continue,
    /// Through the campaign, or else to Levels or Nights.
    NextLevel,
    Level(File),
    /// Begins it afresh.
    Night {
        level: File,
        seed: u64,
        terms: Terms,
    },
    Watch {
        level: File,
        plan: File,
    },
    /// Opens it in the workshop.
    Edit(File),
    /// With the level in hand.
    Play,
    Workshop,
    Ending,
    Quit,
    /// To wherever [`Menu::Unsaved`] held the player back from.
    Proceed,
    OpenMenu(Menu),
    CloseMenu,
    CloseMenus,
}

/// A few words that show for a moment.
#[derive(Message, Clone, Debug)]
pub enum Toast {
    Info(String),
    Warning(String),
    /// Says why not, where the pointer is.
    Refusal(String),
    /// Takes these words down early.
    Withdraw(String),
}

impl Toast {
    /// The real seconds that `text` stays.
    pub fn seconds_for(text: &str) -> f32 {
        1.8 + 0.06 * text.len() as f32
    }
}

#[derive(Message, Clone, Copy)]
pub struct PlaySound(pub Sound);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Acquire,
    Beam,
    /// A lance is about to fire.
    Charge,
    Pierce,
    Scorch,
    /// A beam that has come by a mirror.
    Glint,
    Lob,
    Burst,
    /// A hit on a shield, and one on armour.
    Parry,
    Clang,
    Frost,
    Bolt,
    Smoke,
    Heal,
    /// A troop splits or summons.
    Brood,
    Flare,
    Dazzle,
    Kill,
    /// A boss enters, and a boss dies.
    Roar,
    Collapse,
    Leak,
    /// A leak on a level that counts no lives.
    Pass,
    Order,
    Refusal,
    Start,
    Cleared,
    Win,
    Loss,
}

/// Another level is in hand. Whoever kept something about the last one drops it.
#[derive(Event)]
pub struct LevelOpened;
