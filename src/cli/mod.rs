//! The command line, one file a command.

mod check;
mod export;
mod look;
mod new;
mod play;
mod simulate;
mod solve;
mod terms;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand, error::ContextValue};

use crate::{
    battle::Plan,
    launch::Launch,
    level::{Error, Level, files::Library, text::plain},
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

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Job(#[from] Error),
    /// The call was wrong, though the parser could not know it.
    #[error(transparent)]
    Call(Error),
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Output(error),
            _ => Error::new(format!("cannot write {}: {error}", path.display())).into(),
        }
    }
}

/// Runs the command in the process's arguments. It is public only so that the binary can call it.
pub fn run() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| made_plain(error).exit());
    match execute(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            tell(&failure);
            ExitCode::from(if matches!(failure, Failure::Call(_)) { 2 } else { 1 })
        }
    }
}

/// The parser quotes arguments as they came, and they could move the cursor or reorder the line.
fn made_plain(mut error: clap::Error) -> clap::Error {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) => Some((kind, ContextValue::String(plain(text)))),
        ContextValue::StyledStrs(tips) => {
            let tips = tips.iter().map(|tip| plain(&tip.to_string()).into());
            Some((kind, ContextValue::StyledStrs(tips.collect())))
        }
        _ => None,
    });
    for (kind, value) in quoted.collect::<Vec<_>>() {
        error.insert(kind, value);
    }
    error
}

fn execute(arguments: Arguments) -> Result<(), Failure> {
    let library = Library::locate(arguments.assets, arguments.data_dir)?;
    let out = &mut io::stdout();
    match arguments.command {
        None => play::open(library, Launch::Front),
        Some(Command::Play(play)) => play.run(library),
        Some(Command::Edit(edit)) => edit.run(library),
        Some(Command::Check(check)) => check.run(&library, out),
        Some(Command::Simulate(simulate)) => simulate.run(&library, out),
        Some(Command::Look(look)) => look.run(&library, out),
        Some(Command::Solve(solve)) => solve.run(&library, out),
        Some(Command::New(new)) => new.run(&library, out),
        Some(Command::Export(export)) => export.run(&library, out),
    }
}

fn read_plan(library: &Library, path: &Path) -> Result<Plan, Error> {
    Plan::read(library.find_plan(path).read()?)
}

/// `--wave`, counted from 0.
fn wave_index(wave: u32, level: &Level) -> Result<usize, Failure> {
    let count = level.waves.len();
    let fault = || Error::new(format!("there is no wave {wave}: {} has {count}", level.name));
    (wave as usize <= count).then(|| wave as usize - 1).ok_or_else(|| Failure::Call(fault()))
}

/// A slip of the shell must not cost someone their level.
fn refuse_to_overwrite<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Failure> {
    let real = fs::canonicalize(output).ok();
    match inputs.into_iter().any(|input| real.is_some() && fs::canonicalize(input).ok() == real) {
        true => Err(Failure::Call(Error::new(format!(
            "{} is one of this command's inputs, and would be overwritten",
            output.display()
        )))),
        false => Ok(()),
    }
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

fn finite(text: &str) -> Result<f32, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite())
        .ok_or_else(|| "expected a finite number".into())
}

fn not_negative(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or_else(|| "expected a number, 0 or more".into())
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
