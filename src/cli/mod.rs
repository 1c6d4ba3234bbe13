//! The command line, one file a command.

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
