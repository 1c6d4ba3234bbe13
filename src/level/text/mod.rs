//! RON text as people write and save it: decoding, parsing, finding a value's place, reporting
//! mistakes, and editing. Levels, units.ron and plans all come through here.

mod edit;
mod place;
mod report;
mod source;
mod syntax;

pub use self::report::Error;
pub(crate) use self::{
    place::Place,
    report::{Findings, Severity, plain, suggestion, thousands},
    source::Source,
};
