//! The flags that choose a night's rank and second kind.

use super::failure::Failure;
use crate::{
    level::{Error, Level, limits, text::suggestion},
    night::Terms,
};

#[derive(clap::Args)]
#[command(next_help_heading = "For a night")]
pub struct TermFlags {
    /// How hard the enemy is, from 0 to 5 [default: the plan's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..limits::RANKS as i64))]
    rank: Option<u8>,
    /// The second kind of turret to start with [default: the plan's, or the lance]
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
}

impl TermFlags {
    pub fn terms(&self) -> Terms {
        Terms { rank: self.rank, kind: self.kind.clone() }
    }

    /// The same, if they suit `level`.
    pub fn terms_for(&self, level: &Level) -> Result<Terms, Failure> {
        let Some(rules) = &level.night else {
            let fault = format!("--rank and --kind are for a night, and {} is not one", level.name);
            let is_plain = self.terms() == Terms::default();
            return is_plain.then(Terms::default).ok_or(Failure::Usage(Error::new(fault)));
        };
        let known = rules.second_kinds().map(|kind| kind.name.as_str());
        match &self.kind {
            Some(name) if known.clone().all(|other| other != name) => Err(Failure::Usage(
                Error::new(format!("this night cannot start with \"{name}\" as its second kind"))
                    .with_help(&suggestion(name, known, '"')),
            )),
            _ => Ok(self.terms()),
        }
    }
}
