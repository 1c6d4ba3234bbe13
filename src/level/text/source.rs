//! A file's bytes as text.

use std::{
    env, fs,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::Error;
use crate::level::limits::FILE_MEGABYTES;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    /// Exactly as saved, less any byte-order mark.
    pub written: Arc<str>,
    /// What is parsed: the same, character for character, with odd spaces made plain.
    pub text: Arc<str>,
    /// The encoding that its byte-order mark named.
    marked: Option<&'static Encoding>,
}

impl Source {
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
        Self { path: path.into(), written: written.into(), text: text.into(), marked: None }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        // One byte more than the limit is enough to know, however large or endless the file is.
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take((FILE_MEGABYTES as u64) << 20 | 1).read_to_end(&mut bytes))
            .map_err(|error| Error::new(format!("cannot read {}: {error}", Self::shorten(path))))?;
        Self::decode(path, &bytes)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > FILE_MEGABYTES << 20 {
            return Err(Error::new(format!(
                "{} is past the limit of {FILE_MEGABYTES} MB a file",
                Self::shorten(path)
            )));
        }
        let (text, encoding, is_damaged) = UTF_8.decode(bytes);
        let source = Self {
            marked: Encoding::for_bom(bytes).map(|(marked, _)| marked),
            ..Self::new(path, &text)
        };
        let (odd, message) = match source.text.find('\0') {
            Some(at) => (at..at + 1, "this file has zero bytes in it, so it is UTF-16 without a byte-order mark, UTF-32, or not text".into()),
            None if is_damaged => {
                let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
                (at..at, format!("this character is not {}: the file has another encoding", encoding.name()))
            }
            None => return Ok(source),
        };
        Err(source.error_at(odd, &message, Some("save the file as UTF-8")))
    }

    /// The same file with other text.
    pub fn rewritten(&self, written: &str) -> Self {
        Self { marked: self.marked, ..Self::new(&self.path, written) }
    }

    /// The bytes to save, in the encoding that it came in.
    pub fn encode(&self) -> Vec<u8> {
        let Some(encoding) = self.marked else { return self.written.as_bytes().to_vec() };
        let marked = format!("\u{feff}{}", self.written);
        if encoding == UTF_8 {
            return marked.into_bytes();
        }
        marked
            .encode_utf16()
            .flat_map(if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes })
            .collect()
    }

    /// A path as messages show it: from the working folder if it lies under that.
    pub fn shorten(path: &Path) -> String {
        let here = env::current_dir().ok().filter(|here| here.parent().is_some());
        super::plain(
            &here.and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path).to_string_lossy(),
        )
    }
}
