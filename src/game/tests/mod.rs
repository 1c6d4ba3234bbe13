//! The whole game as a headless `App`: no display and no renderer, but real panels, picking and
//! files, driven by the events that a window would send.

mod assistance;
mod authoring;
mod consistency;
mod floating_panels;
mod harness;
mod input_devices;
mod legibility;
mod market;
mod menus;
mod monkey;
mod night_saves;
mod nights;
mod old_saves;
mod optics;
mod packs;
mod persistence;
mod platform_failures;
mod playing;
mod rehearsal;
mod reloading;
mod rendering;
mod reports;
mod save_model;
mod sound;
mod steering;
mod tooltips;
mod typing;
mod workshop;

use bevy::prelude::*;

use self::harness::*;
use crate::{
    game::core::{Menu, Screen},
    level::Material,
    sim::core::Phase,
};
