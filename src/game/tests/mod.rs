//! The whole game as a headless `App`: no display and no renderer, but real panels, picking and
//! files, driven by the events that a window would send.

mod harness;
mod menus;
mod playing;
mod reloading;
mod workshop;

use bevy::prelude::*;

use self::harness::*;
use crate::{
    game::core::{Menu, Screen},
    sim::core::Phase,
};
