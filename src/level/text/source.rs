//! Reads a file, and decodes its bytes into text.

use std::{
    env, fs,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use encoding_rs::UTF_8;

use super::Error;
use crate::level::limits::MAX_FILE_MEGABYTES;

/// The text of a file, with its path.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    /// The text exactly as it was saved, without any byte-order mark.
    pub written: Arc<str>,
    /// The text that is parsed: `written` with unusual spaces and lone carriage returns replaced by
    /// ordinary ones. The two match character for character, but not always byte for byte.
    pub text: Arc<str>,
}

impl Source {
    /// Wraps text that is already in memory. Nothing is read from `path`.
    pub fn new(path: impl Into<PathBuf>, written: &str) -> Self {
        let written = written.strip_prefix('\u{feff}').unwrap_or(written);
        let mut characters = written.chars().peekable();
        let mut text = String::with_capacity(written.len());
        while let Some(character) = characters.next() {
            text.push(match character {
                '\r' if characters.peek() != Some(&'\n') => '\n',
                '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{2009}' | '\u{3000}' | '\u{200b}'
                | '\u{feff}' => ' ',
                _ => character,
            });
        }
        Self { path: path.into(), written: written.into(), text: text.into() }
    }

    /// Reads and decodes the file at `path`. It fails if the file is over the size limit.
    pub fn read(path: &Path) -> Result<Self, Error> {
        // Reading one byte past the limit is enough to refuse a file, however large or endless it
        // is.
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| {
                file.take((MAX_FILE_MEGABYTES as u64) << 20 | 1).read_to_end(&mut bytes)
            })
            .map_err(|error| {
                Error::new(format!("cannot read {}: {error}", Self::display_path(path)))
            })?;
        Self::decode(path, &bytes)
    }

    /// Decodes the contents of the file at `path` as UTF-8, or as UTF-16 if a byte-order mark says
    /// so.
    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_FILE_MEGABYTES << 20 {
            return Err(Error::new(format!(
                "{} is past the limit of {MAX_FILE_MEGABYTES} MB a file",
                Self::display_path(path)
            )));
        }
        let (text, encoding, is_damaged) = UTF_8.decode(bytes);
        let source = Self::new(path, &text);
        if !is_damaged {
            return Ok(source);
        }
        let offset = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let message =
            format!("this character is not {}: the file has another encoding", encoding.name());
        Err(source.error_at(offset..offset, &message, Some("save the file as UTF-8")))
    }

    /// Returns a source with the same path and different text.
    pub fn with_text(&self, written: &str) -> Self {
        Self::new(&self.path, written)
    }

    /// Returns the bytes to save: UTF-8, with no byte-order mark.
    pub fn encode(&self) -> Vec<u8> {
        self.written.as_bytes().to_vec()
    }

    /// Formats a path for a message. It is made relative to the working folder if it is inside it.
    pub fn display_path(path: &Path) -> String {
        let working_folder =
            env::current_dir().ok().filter(|working_folder| working_folder.parent().is_some());
        super::sanitise(
            &working_folder
                .and_then(|working_folder| path.strip_prefix(working_folder).ok())
                .unwrap_or(path)
                .to_string_lossy(),
        )
    }
}
