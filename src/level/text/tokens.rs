//! Cuts RON text into tokens. It judges nothing, so it takes every spelling that the parser does,
//! and broken text too.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Round,
    Square,
    Curly,
}

impl Bracket {
    pub fn opening(self) -> char {
        match self {
            Self::Round => '(',
            Self::Square => '[',
            Self::Curly => '{',
        }
    }

    pub fn closing(self) -> char {
        match self {
            Self::Round => ')',
            Self::Square => ']',
            Self::Curly => '}',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Open(Bracket),
    Close(Bracket),
    Comma,
    Colon,
    /// A name, a number, or anything else that is not in quotes.
    Word,
    Text,
    /// Text or a comment that runs to the end of the file.
    Endless,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// In bytes.
    pub span: Range<usize>,
}

/// All but white space and comments.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[at..].trim_start_matches(is_space);
            let start = text.len() - rest.len();
            let (kind, length) = first_piece(rest)?;
            at = start + length;
            if let Some(kind) = kind {
                return Some(Token { kind, span: start..at });
            }
        }
    })
}

/// What `rest` begins with, and its length. A comment has no kind.
fn first_piece(rest: &str) -> Option<(Option<Kind>, usize)> {
    let ended = |kind, length: Option<usize>| {
        length.map_or((Some(Kind::Endless), rest.len()), |length| (kind, length))
    };
    let sign = |kind| (Some(kind), 1);
    Some(match rest.as_bytes() {
        [] => return None,
        [b'(', ..] => sign(Kind::Open(Bracket::Round)),
        [b'[', ..] => sign(Kind::Open(Bracket::Square)),
        [b'{', ..] => sign(Kind::Open(Bracket::Curly)),
        [b')', ..] => sign(Kind::Close(Bracket::Round)),
        [b']', ..] => sign(Kind::Close(Bracket::Square)),
        [b'}', ..] => sign(Kind::Close(Bracket::Curly)),
        [b',', ..] => sign(Kind::Comma),
        [b':', ..] => sign(Kind::Colon),
        [b'/', b'/', ..] => (None, rest.find('\n').unwrap_or(rest.len())),
        [b'/', b'*', ..] => ended(None, block_comment(rest.as_bytes())),
        [b'/', ..] => sign(Kind::Word),
        [b'"', ..] => ended(Some(Kind::Text), quoted(rest.as_bytes())),
        [b'r', ..] if let Some(hashes) = raw_hashes(rest) => {
            let (inside, ending) = (hashes.len() + 2, format!("\"{hashes}"));
            ended(
                Some(Kind::Text),
                rest[inside..].find(&ending).map(|at| inside + at + ending.len()),
            )
        }
        // A byte, as in `b'('`, is a number.
        [b'b', b'\'', b'\\', _, b'\'', ..] => (Some(Kind::Word), 5),
        [b'b', b'\'', _, b'\'', ..] => (Some(Kind::Word), 4),
        _ => (Some(Kind::Word), rest.find(ends_word).unwrap_or(rest.len())),
    })
}

/// RON's white space, which is not Unicode's.
fn is_space(character: char) -> bool {
    matches!(
        character,
        ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}'
    )
}

fn ends_word(character: char) -> bool {
    matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '"' | '/')
        || is_space(character)
}

/// Block comments nest.
fn block_comment(bytes: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        (at, depth) = match bytes.get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

fn quoted(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += match bytes.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => 2,
            _ => 1,
        };
    }
}

/// The hashes of the raw text, as in `r#"a"#`, that `rest` begins with.
fn raw_hashes(rest: &str) -> Option<&str> {
    let after = rest[1..].trim_start_matches('#');
    after.starts_with('"').then(|| &rest[1..rest.len() - after.len()])
}
