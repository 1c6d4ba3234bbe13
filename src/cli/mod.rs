//! The command-line interface. Each command has its own file.

mod arguments;
mod check;
mod dispatch;
mod export;
mod failure;
mod look;
mod new;
mod night_flags;
mod output;
mod play;
mod simulate;
mod solve;

pub use self::dispatch::run;
