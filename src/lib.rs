//! Sightline is a turret-defence game about what your turrets can see.
//!
//! The library offers what another program might want of it: exact 2D [`vision`], loading a
//! [`Level`], and running a [`Battle`] with no window.
//!
//! To read the rules, start at `src/sim/mod.rs`, which lists the five core systems.
//!
//! The modules are layers. Each uses only those above it here:
//!
//! | module | its job |
//! | --- | --- |
//! | `geometry` | shapes, angles and the spatial grid |
//! | `job` | work on other threads |
//! | `vision` | line of sight |
//! | `ground` | walkable ground and pathfinding |
//! | `level` | parsing and validating level files |
//! | `sim` | the rules, as Bevy systems |
//! | `night` | the mode in which the enemy draws its own waves |
//! | `battle` | the rules run with no window: plans, surveys and the solver |
//! | `launch` | what the window is asked to open |
//! | `game` | everything that needs a window |
//! | `cli` | the commands |

// Some items in the lower layers are used only when the `window` feature is on.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]
#![warn(missing_docs)]

mod battle;
mod cli;
#[cfg(feature = "window")]
mod game;
mod geometry;
mod ground;
mod job;
mod launch;
mod level;
mod night;
mod sim;
pub mod vision;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub use self::battle::bench;
#[doc(hidden)]
pub use self::cli::run;
pub use self::{
    battle::{Battle, Outcome, Plan, Summary},
    level::{Error, Level},
};
