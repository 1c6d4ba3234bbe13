//! The whole game as a headless `App`: no display and no renderer, but real panels, picking and
//! files, driven by the events that a window would send.

mod authoring;
mod desktop;
mod habits;
mod harness;
mod helping;
mod keeping;
mod legibility;
mod looks;
mod machine;
mod menus;
mod model;
mod monkey;
mod night_saves;
mod nights;
mod optics;
mod packs;
mod playing;
mod pointing;
mod releases;
mod reloading;
mod sound;
mod telling;
mod typing;
mod workshop;

use bevy::prelude::*;

use self::harness::*;
use crate::{
    game::core::{Menu, Screen},
    level::Material,
    sim::core::Phase,
};
