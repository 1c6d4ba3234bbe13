//! The command-line interface. Each command has its own file.

mod arguments;
mod check;
mod dispatch;
mod export;
mod failure;
mod look;
mod new;
mod output;
mod play;
mod simulate;
mod solve;
mod terms;

pub use self::dispatch::run;
