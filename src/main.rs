//! The `sightline` command.

fn main() -> std::process::ExitCode {
    sightline::run()
}
