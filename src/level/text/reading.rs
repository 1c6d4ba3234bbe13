//! Runs the parser, and gives it a second try at what it is needlessly strict about.

use std::ops::Range;

use ron::{
    Error as Ron, Value,
    error::{Position, SpannedError},
    extensions::Extensions,
    value::Number,
};
use serde::de::DeserializeOwned;

use super::{
    tokens::{Kind, tokens},
    tree::MAX_DEPTH,
};

/// Why the parser stopped, and the bytes that it had just read.
pub(super) struct Stop {
    pub code: Ron,
    pub span: Range<usize>,
}

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, Stop> {
    let stop = match read_as_written(text) {
        // Our own messages are of limits, which no spelling changes.
        Err(stop) if !matches!(stop.code, Ron::Message(_)) => stop,
        result => return result,
    };
    // Where each changed word ends, in the new text and in the old.
    let (mut respelled, mut ends, mut done) = (String::new(), Vec::new(), 0);
    for token in tokens(text).filter(|token| token.kind == Kind::Word) {
        if let Some(word) = respell(&text[token.span.clone()]) {
            respelled.extend([&text[done..token.span.start], &word]);
            done = token.span.end;
            ends.push((respelled.len(), done));
        }
    }
    if ends.is_empty() {
        return Err(stop);
    }
    respelled += &text[done..];
    let as_written = |at: usize| {
        let (new, old) = ends.iter().rfind(|(new, _)| *new <= at).unwrap_or(&(0, 0));
        text.floor_char_boundary(at - new + old)
    };
    read_as_written(&respelled).map_err(|Stop { code, span }| {
        let end = as_written(span.end);
        Stop { code, span: as_written(span.start).min(end)..end }
    })
}

fn read_as_written<T: DeserializeOwned>(text: &str) -> Result<T, Stop> {
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_DEPTH);
    // The parser wants a line's end after a closing comment.
    options.from_str(&format!("{text}\n")).map_err(|SpannedError { code, span }| Stop {
        code,
        span: offset(text, span.start)..offset(text, span.end),
    })
}

/// A word that the parser takes only in some places, as one that it takes in all.
fn respell(word: &str) -> Option<String> {
    // The workshop writes no names, so a file that demands them could not be edited.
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

fn offset(text: &str, Position { line, col }: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[start..].char_indices().nth(col.saturating_sub(1)).map_or(text.len(), |(at, _)| start + at)
}
