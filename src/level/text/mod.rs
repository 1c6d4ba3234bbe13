//! RON text as people write and save it: decoding, parsing, finding a value's place, reporting
//! mistakes, and editing. Levels, units.ron and plans all come through here.

mod comments;
mod edit;
mod examples;
mod place;
mod reading;
mod report;
mod slips;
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
    words::{capitalised, plain, quoted, suggestion, thousands, with_article},
};
