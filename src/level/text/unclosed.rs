//! Finds the quote, comment or bracket that was left open. The parser itself stops only later, at
//! the first thing that does not fit inside it.

use ron::Error as Ron;

use super::{
    Error, Source,
    reading::ParseFailure,
    tokens::{Bracket, Token, TokenKind, tokens},
};

/// The maximum number of closing brackets to try inserting at one place. Each attempt parses the
/// whole file again.
const MAX_MISSING_BRACKETS: usize = 3;

/// A bracket that is open at some point of the file.
#[derive(Clone, Copy)]
struct OpenBracket {
    bracket: Bracket,
    /// The bracket's byte offset in the text.
    offset: usize,
    /// The indentation of the bracket's line.
    indent: usize,
    /// A bracket inside this one that seems to have used up this one's closing bracket, judging by
    /// indentation. It holds that bracket's offset, and the offset at which it should have closed.
    unclosed_inner: Option<(usize, usize)>,
}

impl Source {
    /// Reports a string or a comment that was left open, if that explains the failure.
    pub(super) fn explain_unclosed_quote(&self, failure: &ParseFailure) -> Option<Error> {
        let text = &*self.text;
        let mut tokens = tokens(text).peekable();
        while let Some(Token { kind, span }) =
            tokens.next_if(|next| next.span.start < failure.span.end)
        {
            let written = &text[span.clone()];
            if kind == TokenKind::Unclosed && written.starts_with('/') {
                let (opener, help) = (span.start..span.start + 2, "end it with */");
                return Some(self.error_at(opener, "this comment is never closed", Some(help)));
            }
            // A string that was left open ends at the next opening quote, so stray words follow it.
            let runs_on = kind == TokenKind::Text
                && tokens.peek().is_some_and(|next| {
                    !matches!(next.kind, TokenKind::Comma | TokenKind::Colon | TokenKind::Close(_))
                        && (next.span.start == span.end || written.contains('\n'))
                });
            if !runs_on && kind != TokenKind::Unclosed {
                continue;
            }
            let line = text[span.start..].lines().next()?;
            let quotes = line.matches('"').count() - line.matches("\\\"").count();
            if kind == TokenKind::Unclosed || quotes % 2 == 1 {
                let help = match line.contains(['”', '“']) {
                    true => "end the text with a straight quote, not a curly one: \"",
                    false => "end the text with \"",
                };
                let opener = span.start..span.start + 1;
                return Some(self.error_at(opener, "this quote is never closed", Some(help)));
            }
            return (quotes > 2 && text[span.end..].starts_with(char::is_alphanumeric)).then(
                || {
                    let help = "for a quote inside text, write \\\"";
                    self.error_at(span.end - 1..span.end, "this quote ends the text", Some(help))
                },
            );
        }
        None
    }

    /// Reports a missing or extra closing bracket, if that explains the failure.
    /// `failure_offset_in` parses another text, and returns the offset at which that fails, if it
    /// does.
    pub(super) fn explain_unclosed_bracket(
        &self,
        failure: &ParseFailure,
        failure_offset_in: impl Fn(&str) -> Option<usize>,
    ) -> Option<Error> {
        let text = &*self.text;
        let has_consumed_token = matches!(
            failure.code,
            Ron::NoSuchStructField { .. }
                | Ron::DuplicateStructField { .. }
                | Ron::ExpectedDifferentStructName { .. }
                | Ron::NoSuchEnumVariant { .. }
        );
        let unexpected = tokens(text)
            .find(|token| token.span.end + usize::from(has_consumed_token) > failure.span.end);
        let (open, mut end) = open_brackets_before(
            text,
            unexpected.as_ref().map_or(text.len(), |token| token.span.start),
        );
        let innermost = open.last()?;
        let (opening, closing) = (innermost.bracket.opening(), innermost.bracket.closing());
        let mismatched = unexpected.clone().and_then(|Token { kind, span }| match kind {
            TokenKind::Close(other) if other != innermost.bracket => Some((other, span)),
            _ => None,
        });
        let extra = mismatched.clone().filter(|&(other, _)| unclosed_count(text, other) < 0);
        if unclosed_count(text, innermost.bracket) <= 0 {
            let (other, span) = extra?;
            return Some(self.error_between(
                &format!("this `{}` closes nothing", other.closing()),
                (span, ""),
                (innermost.offset..innermost.offset + 1, "this is the last bracket still open"),
                Some(&format!("remove it, or add the `{}` that it was for", other.opening())),
            ));
        }

        let reason = if unexpected.is_none() { ": the file ends too soon" } else { "" };
        // The bracket may be missing further on, while the parser stopped at another mistake. So it
        // is blamed only if inserting it here lets the parser get further.
        if let Some(Token { kind, span }) = unexpected.filter(|_| mismatched.is_none()) {
            end = if kind == TokenKind::Comma { span.start } else { end };
            let has_comma = tokens(&text[end..]).next()?.kind == TokenKind::Comma;
            let comma = if has_comma { "" } else { "," };
            let fixes_error = |count| {
                let closers = open.iter().rev().take(count).map(|opener| opener.bracket.closing());
                let added = closers.collect::<String>() + comma;
                failure_offset_in(&[&text[..end], &added, &text[end..]].concat())
                    .is_none_or(|offset| offset > span.end + added.len())
            };
            (1..=open.len().min(MAX_MISSING_BRACKETS)).find(|&count| fixes_error(count))?;
        }
        let help = extra.map(|(other, _)| {
            format!("`{}` does not close it: write `{closing}`", other.closing())
        });
        let (opener, end) = innermost.unclosed_inner.unwrap_or((innermost.offset, end));
        Some(self.error_between(
            &format!("a `{closing}` is missing{reason}"),
            (end..end, &format!("expected `{closing}` by here")),
            (opener..opener + 1, &format!("this `{opening}` is never closed")),
            help.as_deref(),
        ))
    }
}

/// Counts how many more times `text` opens this sort of bracket than it closes it.
fn unclosed_count(text: &str, bracket: Bracket) -> isize {
    let change = |token: Token| {
        isize::from(token.kind == TokenKind::Open(bracket))
            - isize::from(token.kind == TokenKind::Close(bracket))
    };
    tokens(text).map(change).sum()
}

/// Returns the brackets that are open at `offset`, outermost first, and the end of the last value
/// before it.
fn open_brackets_before(text: &str, offset: usize) -> (Vec<OpenBracket>, usize) {
    let mut open: Vec<OpenBracket> = Vec::new();
    let (mut indent, mut previous_end, mut value_end) = (0, 0, 0);
    for Token { kind, span } in tokens(text).take_while(|token| token.span.start < offset) {
        let margin = text[previous_end..span.start].rsplit_once('\n').map(|(_, margin)| margin);
        if let Some(margin) = margin {
            indent = margin.len() + 3 * margin.matches('\t').count();
        }
        match kind {
            TokenKind::Open(bracket) => {
                open.push(OpenBracket { bracket, offset: span.start, indent, unclosed_inner: None })
            }
            TokenKind::Close(bracket) => {
                // A closing bracket that begins a line was meant for the opening line that it is
                // aligned with.
                if let (Some(inner), Some(outer)) = (open.pop(), open.last_mut())
                    && margin.is_some()
                    && (outer.bracket, outer.indent) == (bracket, indent)
                    && inner.indent > indent
                {
                    outer.unclosed_inner = inner.unclosed_inner.or(Some((inner.offset, value_end)));
                }
            }
            _ => {}
        }
        previous_end = span.end;
        if kind != TokenKind::Comma {
            value_end = span.end;
        }
    }
    (open, value_end)
}
