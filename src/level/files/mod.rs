//! Finds levels, units and plans: on disk if they are there, and otherwise inside the binary.

mod download;
mod file;
mod library;
mod misplaced;
mod names;
pub mod pack;
mod plans;
mod shared;

pub use self::{
    file::File,
    library::{Library, NameTaken, NewLevel},
    misplaced::MisplacedFile,
    names::*,
    plans::plan_heading,
    shared::SharedFiles,
};
