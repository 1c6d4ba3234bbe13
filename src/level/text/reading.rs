//! Runs the `ron` parser. The manual promises that any spelling of a number works for any numeric
//! field, but `ron` accepts `0xFF` only for integers. So a text that fails is parsed once more,
//! with such words rewritten.

use std::ops::Range;

use ron::{
    Error as Ron, Value,
    error::{Position, SpannedError},
    extensions::Extensions,
    value::Number,
};
use serde::de::DeserializeOwned;

use super::{
    tokens::{TokenKind, tokens},
    tree::MAX_DEPTH,
};

/// A parse error: why the parser stopped, and the byte range that it had just read.
pub(super) struct ParseFailure {
    /// The RON parser's reason for stopping.
    pub code: Ron,
    /// The byte range that the parser had just read.
    pub span: Range<usize>,
}

/// Parses `text`. The range of an error refers to the text as it was written.
pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, ParseFailure> {
    let failure = match read_as_written(text) {
        // Custom messages report exceeded limits, which rewriting a word cannot fix.
        Err(failure) if !matches!(failure.code, Ron::Message(_)) => failure,
        result => return result,
    };
    // `ends` records where each rewritten word ends in the new text and in the old, so that an
    // error can be mapped back.
    let (mut respelled, mut ends, mut copied_to) = (String::new(), Vec::new(), 0);
    for token in tokens(text).filter(|token| token.kind == TokenKind::Word) {
        if let Some(word) = respell(&text[token.span.clone()]) {
            respelled.extend([&text[copied_to..token.span.start], &word]);
            copied_to = token.span.end;
            ends.push((respelled.len(), copied_to));
        }
    }
    if ends.is_empty() {
        return Err(failure);
    }
    respelled += &text[copied_to..];
    let original_offset = |offset: usize| {
        let (new, old) = ends.iter().rfind(|(new, _)| *new <= offset).unwrap_or(&(0, 0));
        text.floor_char_boundary(offset - new + old)
    };
    read_as_written(&respelled).map_err(|ParseFailure { code, span }| {
        let end = original_offset(span.end);
        ParseFailure { code, span: original_offset(span.start).min(end)..end }
    })
}

/// Parses `text` without respelling any word. `Some` may be left out round optional values.
fn read_as_written<T: DeserializeOwned>(text: &str) -> Result<T, ParseFailure> {
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_DEPTH);
    // The parser needs a newline after a comment at the end of the file.
    options.from_str(&format!("{text}\n")).map_err(|SpannedError { code, span }| ParseFailure {
        code,
        span: byte_offset(text, span.start)..byte_offset(text, span.end),
    })
}

/// Rewrites a word that the parser accepts only in some places as one that it accepts everywhere.
/// None if the word needs no change.
fn respell(word: &str) -> Option<String> {
    // The workshop writes no struct names, so a file that demands them could not be edited.
    if word == "explicit_struct_names" {
        return Some("implicit_some".into());
    }
    // `0xFF` and `5u8` suit only an integer, and `5f32` only one size of float.
    let is_number = word.starts_with(|first| matches!(first, '0'..='9' | '+' | '-' | '.'));
    if !(is_number && word.contains(['x', 'o', 'b', 'i', 'u', 'f']) || word.starts_with("b'")) {
        return None;
    }
    match ron::from_str(word).ok()? {
        Value::Number(Number::U64(large)) => Some(large.to_string()),
        Value::Number(Number::I64(large)) => Some(large.to_string()),
        Value::Number(number) => Some(number.into_f64().to_string()),
        _ => None,
    }
}

/// Converts a line and column, both counted from 1, to a byte offset.
fn byte_offset(text: &str, Position { line, col }: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[start..]
        .char_indices()
        .nth(col.saturating_sub(1))
        .map_or(text.len(), |(offset, _)| start + offset)
}
