//! A syntax tree that records where each value is in a file. It does not interpret the values,
//! which is left to the `ron` parser.

use std::{iter::Peekable, ops::Range};

use super::tokens::{Bracket, Token, TokenKind, tokens};

/// The maximum nesting of brackets, which stops a hostile file from overflowing the stack. No real
/// file nests a quarter as deep.
pub(super) const MAX_DEPTH: usize = 48;

/// One field, map entry or list item, or the whole file. Offsets are in bytes.
pub(super) struct Node {
    /// The offset of the name, or of the value if there is no name.
    pub start: usize,
    /// The range of the field's name or the entry's key, as written.
    pub name: Option<Range<usize>>,
    /// The range of the value, including any `Some` or struct name before it.
    pub value: Range<usize>,
    /// The offset just after the comma that follows the value, if there is one.
    pub comma: Option<usize>,
    /// The offset of the bracket that closes the members. None for a value that has no brackets.
    pub close: Option<usize>,
    /// The fields or items between the value's brackets, in the order of the file.
    pub members: Vec<Node>,
}

impl Node {
    /// Builds the tree of a whole file. None if its brackets, quotes or commas are malformed.
    pub fn root(text: &str) -> Option<Self> {
        let mut scanner = Scanner { text, tokens: tokens(text).peekable() };
        // Skips attributes, such as `#![enable(implicit_some)]`.
        while text[scanner.tokens.peek()?.span.clone()].starts_with('#') {
            scanner.tokens.find(|token| token.kind == TokenKind::Close(Bracket::Square))?;
        }
        scanner.value(0).filter(|_| scanner.tokens.next().is_none())
    }

    /// Returns the offset just after the node, including its comma if it has one.
    pub fn end(&self) -> usize {
        self.comma.unwrap_or(self.value.end)
    }

    /// Whether the field name or map key of this node is `name`, however it is quoted or escaped.
    pub fn is_named(&self, name: &str, text: &str) -> bool {
        let Some(written) = self.name.clone().map(|span| &text[span]) else { return false };
        match written.ends_with(['"', '#']) {
            true => ron::from_str::<String>(written).is_ok_and(|key| key == name),
            false => written.strip_prefix("r#").unwrap_or(written) == name,
        }
    }
}

/// A recursive-descent parser from tokens to [`Node`]s.
struct Scanner<'a, Tokens: Iterator> {
    /// The whole text, which the tokens' byte ranges refer to.
    text: &'a str,
    /// The tokens that have not been consumed yet.
    tokens: Peekable<Tokens>,
}

impl<Tokens: Iterator<Item = Token>> Scanner<'_, Tokens> {
    /// Consumes the next token if it is of `kind`, and returns its range.
    fn take(&mut self, kind: TokenKind) -> Option<Range<usize>> {
        self.tokens.next_if(|token| token.kind == kind).map(|token| token.span)
    }

    /// Reads a value, with any name before it and any comma after it.
    fn member(&mut self, depth: usize) -> Option<Node> {
        let mut node = self.value(depth)?;
        if self.take(TokenKind::Colon).is_some() {
            node = Node { start: node.start, name: Some(node.value), ..self.value(depth)? };
        }
        node.comma = self.take(TokenKind::Comma).map(|comma| comma.end);
        Some(node)
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        let start = self.tokens.peek()?.span.start;
        // The parser also accepts a `Some` without its brackets.
        let mut last = self.take(TokenKind::Word);
        let is_some = last.clone().is_some_and(|word| &self.text[word] == "Some");
        let is_wrapper = is_some && self.tokens.peek()?.kind == TokenKind::Open(Bracket::Round);
        if is_some || last.is_none() {
            last = self.take(TokenKind::Word).or_else(|| self.take(TokenKind::Text)).or(last);
        }
        let mut node =
            Node { start, name: None, value: 0..0, comma: None, close: None, members: Vec::new() };
        let Some(TokenKind::Open(bracket)) = self.tokens.peek().map(|token| token.kind) else {
            return Some(Node { value: start..last?.end, ..node });
        };
        self.tokens.next().filter(|_| depth < MAX_DEPTH)?;
        let close = loop {
            match self.take(TokenKind::Close(bracket)) {
                Some(close) => break close,
                None if node.members.last().is_some_and(|last| last.comma.is_none()) => {
                    return None;
                }
                None => node.members.push(self.member(depth + 1)?),
            }
        };
        (node.value, node.close) = (start..close.end, Some(close.start));
        // Under `unwrap_variant_newtypes`, the brackets of a `Some` may be those of its content.
        if is_wrapper && matches!(&node.members[..], [only] if only.name.is_none()) {
            let Node { close, members, .. } = node.members.pop()?;
            (node.close, node.members) = (close, members);
        }
        Some(node)
    }
}
