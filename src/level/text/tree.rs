//! Where each value of a file lies. What the values mean is the parser's business.

use std::{iter::Peekable, ops::Range};

use super::tokens::{Bracket, Kind, Token, tokens};

/// No file of ours nests a quarter as deep.
pub(super) const MAX_DEPTH: usize = 48;

/// A field, entry or item, or the whole file. Offsets are in bytes.
pub(super) struct Node {
    /// Where its name begins, or else its value.
    pub start: usize,
    /// The field's name or the entry's key, as written.
    pub name: Option<Range<usize>>,
    /// With any `Some` or struct's name before it.
    pub value: Range<usize>,
    /// Just past the comma that follows it.
    pub comma: Option<usize>,
    /// Where the bracket that closes its members is, if it can have any.
    pub close: Option<usize>,
    pub members: Vec<Node>,
}

impl Node {
    /// None unless the brackets, quotes and commas are in order.
    pub fn root(text: &str) -> Option<Self> {
        let mut scanner = Scanner { text, tokens: tokens(text).peekable() };
        // Attributes, as in `#![enable(implicit_some)]`.
        while text[scanner.tokens.peek()?.span.clone()].starts_with('#') {
            scanner.tokens.find(|token| token.kind == Kind::Close(Bracket::Square))?;
        }
        scanner.value(0).filter(|_| scanner.tokens.next().is_none())
    }

    /// Just past it, and its comma if it has one.
    pub fn end(&self) -> usize {
        self.comma.unwrap_or(self.value.end)
    }

    pub fn is_named(&self, name: &str, text: &str) -> bool {
        let Some(written) = self.name.clone().map(|span| &text[span]) else { return false };
        match written.ends_with(['"', '#']) {
            true => ron::from_str::<String>(written).is_ok_and(|key| key == name),
            false => written.strip_prefix("r#").unwrap_or(written) == name,
        }
    }
}

struct Scanner<'a, Tokens: Iterator> {
    text: &'a str,
    tokens: Peekable<Tokens>,
}

impl<Tokens: Iterator<Item = Token>> Scanner<'_, Tokens> {
    fn take(&mut self, kind: Kind) -> Option<Range<usize>> {
        self.tokens.next_if(|token| token.kind == kind).map(|token| token.span)
    }

    fn member(&mut self, depth: usize) -> Option<Node> {
        let mut node = self.value(depth)?;
        if self.take(Kind::Colon).is_some() {
            node = Node { start: node.start, name: Some(node.value), ..self.value(depth)? };
        }
        node.comma = self.take(Kind::Comma).map(|comma| comma.end);
        Some(node)
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        let start = self.tokens.peek()?.span.start;
        // The parser also takes a `Some` without its brackets.
        let mut last = self.take(Kind::Word);
        let is_some = last.clone().is_some_and(|word| &self.text[word] == "Some");
        let is_wrapper = is_some && self.tokens.peek()?.kind == Kind::Open(Bracket::Round);
        if is_some || last.is_none() {
            last = self.take(Kind::Word).or_else(|| self.take(Kind::Text)).or(last);
        }
        let mut node =
            Node { start, name: None, value: 0..0, comma: None, close: None, members: Vec::new() };
        let Some(Kind::Open(bracket)) = self.tokens.peek().map(|token| token.kind) else {
            return Some(Node { value: start..last?.end, ..node });
        };
        self.tokens.next().filter(|_| depth < MAX_DEPTH)?;
        let close = loop {
            match self.take(Kind::Close(bracket)) {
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
