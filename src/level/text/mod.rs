//! Handles RON text as people write and save it: decoding it, parsing it, finding where a value is,
//! reporting mistakes, and editing it. Levels, units.ron and plans all go through this module.

mod comments;
mod common_mistakes;
mod edit;
mod examples;
mod place;
mod reading;
mod report;
mod source;
#[cfg(test)]
mod spellings;
mod syntax;
mod tokens;
mod tree;
mod unclosed;
mod whole;
mod words;

pub use self::report::Error;
pub(crate) use self::{
    edit::Patch,
    place::Place,
    report::{Finding, Findings, Severity},
    source::Source,
    whole::whole,
    words::{capitalised, format_thousands, quoted, sanitise, suggestion, with_article},
};
