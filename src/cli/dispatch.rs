//! Parses the command line, runs the chosen command, and returns the exit status.

use std::{io, path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand, error::ContextValue};

use super::{
    check, export, failure::Failure, look, new, output::print_to_stderr, play, simulate, solve,
};
use crate::{
    launch::Launch,
    level::{files::Library, text::sanitise},
};

/// A turret-defence game about what your turrets can see. With no command, opens the game.
#[derive(Parser)]
#[command(
    name = "sightline",
    version,
    after_help = "Examples:\n  sightline\n  sightline play classic\n  sightline simulate classic --seconds 60"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The folder that holds units.ron, nights.ron and levels/
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The folder for progress and settings [env: SIGHTLINE_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Edit(play::Edit),
    Check(check::Check),
    Simulate(simulate::Simulate),
    Look(look::Look),
    Solve(solve::Solve),
    New(new::New),
    Export(export::Export),
}

/// Runs the command given by the process's arguments. This is public only so that the binary can
/// call it.
pub fn run() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| sanitise_error(error).exit());
    match execute(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            print_to_stderr(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

/// Removes control characters from the arguments that a clap error quotes. Printed as they are,
/// they could move the terminal's cursor or reorder the line.
fn sanitise_error(mut error: clap::Error) -> clap::Error {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) => Some((kind, ContextValue::String(sanitise(text)))),
        ContextValue::StyledStrs(tips) => {
            let tips = tips.iter().map(|tip| sanitise(&tip.to_string()).into());
            Some((kind, ContextValue::StyledStrs(tips.collect())))
        }
        _ => None,
    });
    for (kind, value) in quoted.collect::<Vec<_>>() {
        error.insert(kind, value);
    }
    error
}

/// Locates the game's files and runs the command. With no command, it opens the game.
fn execute(arguments: Arguments) -> Result<(), Failure> {
    let has_folder_flags = arguments.assets.is_some() || arguments.data_dir.is_some();
    let (library, notes) = Library::for_player(arguments.assets, arguments.data_dir)?;
    notes.iter().for_each(|note| print_to_stderr(format_args!("note: {note}")));
    let out = &mut io::stdout();
    match arguments.command {
        None => play::open_window(library, Launch::TitleScreen),
        Some(Command::Play(play)) => play.run(library),
        Some(Command::Edit(edit)) => edit.run(library),
        Some(Command::Check(check)) => check.run(&library, out),
        Some(Command::Simulate(simulate)) => simulate.run(&library, out),
        Some(Command::Look(look)) => look.run(&library, out),
        Some(Command::Solve(solve)) => solve.run(&library, out),
        Some(Command::New(new)) => new.run(&library, has_folder_flags, out),
        Some(Command::Export(export)) => export.run(&library, out),
    }
}
