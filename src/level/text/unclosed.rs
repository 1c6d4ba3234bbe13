//! Finds the quote, comment or bracket that was left open. The parser stops only later, at the first
//! thing that does not fit inside it.

use ron::Error as Ron;

use super::{
    Error, Source,
    reading::Stop,
    tokens::{Bracket, Kind, Token, tokens},
};

/// How many brackets are tried as left out at one place. Each try reads the file again.
const MAX_MISSING: usize = 3;

/// A bracket that is open at some point of the file.
#[derive(Clone, Copy)]
struct Opener {
    bracket: Bracket,
    at: usize,
    /// Of its line.
    indent: usize,
    /// One inside it that seems to have taken its closing bracket, and where that one should end.
    thief: Option<(usize, usize)>,
}

impl Source {
    pub(super) fn unclosed_quote(&self, stop: &Stop) -> Option<Error> {
        let text = &*self.text;
        let mut tokens = tokens(text).peekable();
        while let Some(Token { kind, span }) =
            tokens.next_if(|next| next.span.start < stop.span.end)
        {
            let written = &text[span.clone()];
            if kind == Kind::Endless && written.starts_with('/') {
                let (opener, help) = (span.start..span.start + 2, "end it with */");
                return Some(self.error_at(opener, "this comment is never closed", Some(help)));
            }
            // Text that was left open ends where the next begins, so words follow it.
            let runs_on = kind == Kind::Text
                && tokens.peek().is_some_and(|next| {
                    !matches!(next.kind, Kind::Comma | Kind::Colon | Kind::Close(_))
                        && (next.span.start == span.end || written.contains('\n'))
                });
            if !runs_on && kind != Kind::Endless {
                continue;
            }
            let line = text[span.start..].lines().next()?;
            let quotes = line.matches('"').count() - line.matches("\\\"").count();
            if kind == Kind::Endless || quotes % 2 == 1 {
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

    /// `stop_in` says where the parser stops in another text, if it does.
    pub(super) fn unclosed_bracket(
        &self,
        stop: &Stop,
        stop_in: impl Fn(&str) -> Option<usize>,
    ) -> Option<Error> {
        let text = &*self.text;
        let has_read_it = matches!(
            stop.code,
            Ron::NoSuchStructField { .. }
                | Ron::DuplicateStructField { .. }
                | Ron::ExpectedDifferentStructName { .. }
                | Ron::NoSuchEnumVariant { .. }
        );
        let misfit = tokens(text).find(|it| it.span.end + usize::from(has_read_it) > stop.span.end);
        let (open, mut end) =
            open_before(text, misfit.as_ref().map_or(text.len(), |it| it.span.start));
        let innermost = open.last()?;
        let (opening, closing) = (innermost.bracket.opening(), innermost.bracket.closing());
        let stray = misfit.clone().and_then(|Token { kind, span }| match kind {
            Kind::Close(other) if other != innermost.bracket => Some((other, span)),
            _ => None,
        });
        let spare = stray.clone().filter(|&(other, _)| unclosed_count(text, other) < 0);
        if unclosed_count(text, innermost.bracket) <= 0 {
            let (other, span) = spare?;
            return Some(self.error_between(
                &format!("this `{}` closes nothing", other.closing()),
                (span, ""),
                (innermost.at..innermost.at + 1, "this is the last bracket still open"),
                Some(&format!("remove it, or add the `{}` that it was for", other.opening())),
            ));
        }

        let why = if misfit.is_none() { ": the file ends too soon" } else { "" };
        // The bracket may be missing further on, and the parser have stopped at another mistake.
        if let Some(Token { kind, span }) = misfit.filter(|_| stray.is_none()) {
            end = if kind == Kind::Comma { span.start } else { end };
            let has_comma = tokens(&text[end..]).next()?.kind == Kind::Comma;
            let comma = if has_comma { "" } else { "," };
            let is_cure = |count| {
                let closers = open.iter().rev().take(count).map(|it| it.bracket.closing());
                let added = closers.collect::<String>() + comma;
                stop_in(&[&text[..end], &added, &text[end..]].concat())
                    .is_none_or(|at| at > span.end + added.len())
            };
            (1..=open.len().min(MAX_MISSING)).find(|&count| is_cure(count))?;
        }
        let help = spare.map(|(other, _)| {
            format!("`{}` does not close it: write `{closing}`", other.closing())
        });
        let (opener, end) = innermost.thief.unwrap_or((innermost.at, end));
        Some(self.error_between(
            &format!("a `{closing}` is missing{why}"),
            (end..end, &format!("expected `{closing}` by here")),
            (opener..opener + 1, &format!("this `{opening}` is never closed")),
            help.as_deref(),
        ))
    }
}

/// How many more times `text` opens this sort of bracket than it closes it.
fn unclosed_count(text: &str, bracket: Bracket) -> isize {
    let change = |token: Token| {
        isize::from(token.kind == Kind::Open(bracket))
            - isize::from(token.kind == Kind::Close(bracket))
    };
    tokens(text).map(change).sum()
}

/// The brackets that are open at `offset`, outermost first, and where the last value before it ends.
fn open_before(text: &str, offset: usize) -> (Vec<Opener>, usize) {
    let mut open: Vec<Opener> = Vec::new();
    let (mut indent, mut done, mut value_end) = (0, 0, 0);
    for Token { kind, span } in tokens(text).take_while(|token| token.span.start < offset) {
        let margin = text[done..span.start].rsplit_once('\n').map(|(_, margin)| margin);
        if let Some(margin) = margin {
            indent = margin.len() + 3 * margin.matches('\t').count();
        }
        match kind {
            Kind::Open(bracket) => {
                open.push(Opener { bracket, at: span.start, indent, thief: None })
            }
            Kind::Close(bracket) => {
                // One that begins a line was meant for the bracket that it lines up with.
                if let (Some(inner), Some(outer)) = (open.pop(), open.last_mut())
                    && margin.is_some()
                    && (outer.bracket, outer.indent) == (bracket, indent)
                    && inner.indent > indent
                {
                    outer.thief = inner.thief.or(Some((inner.at, value_end)));
                }
            }
            _ => {}
        }
        done = span.end;
        if kind != Kind::Comma {
            value_end = span.end;
        }
    }
    (open, value_end)
}
