//! Splits RON text into tokens. It validates nothing, so it accepts everything that the parser
//! does, and broken text too.

use std::ops::Range;

/// A shape of bracket, whether opening or closing.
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

/// The sorts of token that matter for finding where values begin and end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Open(Bracket),
    Close(Bracket),
    Comma,
    Colon,
    /// A name, a number, or anything else that is not in quotes.
    Word,
    /// A string in quotes.
    Text,
    /// A string or a comment that is never closed, and so runs to the end of the file.
    Unclosed,
}

/// One piece of RON text, such as a bracket, a word or a string.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    /// The token's byte range in the text.
    pub span: Range<usize>,
}

/// Splits `text` into tokens, skipping white space and comments.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[offset..].trim_start_matches(is_space);
            let start = text.len() - rest.len();
            let (kind, length) = first_token(rest)?;
            offset = start + length;
            if let Some(kind) = kind {
                return Some(Token { kind, span: start..offset });
            }
        }
    })
}

/// Returns the kind and the byte length of the token at the start of `rest`. A comment has no kind.
fn first_token(rest: &str) -> Option<(Option<TokenKind>, usize)> {
    let if_closed = |kind, length: Option<usize>| {
        length.map_or((Some(TokenKind::Unclosed), rest.len()), |length| (kind, length))
    };
    let punctuation = |kind| (Some(kind), 1);
    Some(match rest.as_bytes() {
        [] => return None,
        [b'(', ..] => punctuation(TokenKind::Open(Bracket::Round)),
        [b'[', ..] => punctuation(TokenKind::Open(Bracket::Square)),
        [b'{', ..] => punctuation(TokenKind::Open(Bracket::Curly)),
        [b')', ..] => punctuation(TokenKind::Close(Bracket::Round)),
        [b']', ..] => punctuation(TokenKind::Close(Bracket::Square)),
        [b'}', ..] => punctuation(TokenKind::Close(Bracket::Curly)),
        [b',', ..] => punctuation(TokenKind::Comma),
        [b':', ..] => punctuation(TokenKind::Colon),
        [b'/', b'/', ..] => (None, rest.find('\n').unwrap_or(rest.len())),
        [b'/', b'*', ..] => if_closed(None, block_comment_length(rest.as_bytes())),
        [b'/', ..] => punctuation(TokenKind::Word),
        [b'"', ..] => if_closed(Some(TokenKind::Text), string_length(rest.as_bytes())),
        [b'r', ..] if let Some(hashes) = raw_hashes(rest) => {
            let (inside, ending) = (hashes.len() + 2, format!("\"{hashes}"));
            if_closed(
                Some(TokenKind::Text),
                rest[inside..].find(&ending).map(|offset| inside + offset + ending.len()),
            )
        }
        // A byte literal, as in `b'('`, is a number.
        [b'b', b'\'', b'\\', _, b'\'', ..] => (Some(TokenKind::Word), 5),
        [b'b', b'\'', _, b'\'', ..] => (Some(TokenKind::Word), 4),
        _ => (Some(TokenKind::Word), rest.find(ends_word).unwrap_or(rest.len())),
    })
}

/// Whether RON treats a character as white space. Its set differs from Unicode's.
fn is_space(character: char) -> bool {
    matches!(
        character,
        ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}'
    )
}

/// Whether `character` cannot be part of an unquoted word, such as a name or a number.
fn ends_word(character: char) -> bool {
    matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '"' | '/')
        || is_space(character)
}

/// Returns the length of the block comment at the start of `bytes`, or none if it is never closed.
/// Block comments nest.
fn block_comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut offset, mut depth) = (2, 1);
    while depth > 0 {
        (offset, depth) = match bytes.get(offset..offset + 2)? {
            b"/*" => (offset + 2, depth + 1),
            b"*/" => (offset + 2, depth - 1),
            _ => (offset + 1, depth),
        };
    }
    Some(offset)
}

/// Returns the length of the string at the start of `bytes`, or none if it is never closed.
fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut offset = 1;
    loop {
        offset += match bytes.get(offset)? {
            b'"' => return Some(offset + 1),
            b'\\' => 2,
            _ => 1,
        };
    }
}

/// If `rest` begins with a raw string, as in `r#"a"#`, returns its opening hashes.
fn raw_hashes(rest: &str) -> Option<&str> {
    let after = rest[1..].trim_start_matches('#');
    after.starts_with('"').then(|| &rest[1..rest.len() - after.len()])
}
