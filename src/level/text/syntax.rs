//! Parsing, with the parser's errors put in an author's words.

use std::ops::Range;

use ron::Error as Ron;
use serde::de::DeserializeOwned;

use super::{
    Error, Findings, Place, Source, plain,
    reading::{Stop, read},
    report::LARGE,
    suggestion,
    tokens::tokens,
    tree::{MAX_DEPTH, Node},
};
use crate::level::limits::FORMAT;

impl Source {
    /// Parses the file. `format` gives the version that the parsed value declares.
    pub fn parse<T: DeserializeOwned>(
        &self,
        format: impl Fn(&T) -> Option<f64>,
    ) -> Result<T, Error> {
        let parsed = read::<T>(&self.text);
        // A newer file is likely to fail on a field that we lack, but its version is the cause.
        let declared = match &parsed {
            Ok(value) => format(value),
            // Our own messages are of limits, and a large file must be refused at once.
            Err(Stop { code: Ron::Message(_), .. }) if self.text.len() > LARGE => None,
            Err(_) => self.declared_format(),
        };
        let mut findings = Findings::default();
        match declared {
            Some(version) if version > f64::from(FORMAT) && version.fract() == 0.0 => {
                findings.add(&Place::of("format"), format!("this file needs a newer Sightline: it is format {version}, and this one reads up to {FORMAT}"));
            }
            Some(version) if version < 1.0 || version.fract() != 0.0 => findings.add(
                &Place::of("format"),
                format!("`format` must be a whole number from 1 to {FORMAT}"),
            ),
            _ => {}
        }
        findings.into_result(self)?;
        parsed.map_err(|stop| self.explain(&stop, |text| Some(read::<T>(text).err()?.span.end)))
    }

    fn declared_format(&self) -> Option<f64> {
        let root = self.text.contains("format").then(|| Node::root(&self.text))??;
        let version = Place::of("format").find(&root, &self.text)?;
        read::<Option<f64>>(&self.text[version.value.clone()]).ok()?
    }

    /// `stop_in` says where the parser stops in another text, if it does.
    fn explain(&self, error: &Stop, stop_in: impl Fn(&str) -> Option<usize>) -> Error {
        let Range { start, end } = error.span;
        let at = |span, message: &str, help: Option<&str>| self.error_at(span, message, help);
        let named = |name: &str| {
            self.text[..end].rfind(name).map_or(start..end, |from| from..from + name.len())
        };
        // The parser takes the first letter of a bare `river` for the start of raw text.
        let is_past_an_r = error.code == Ron::ExpectedString && self.text[..end].ends_with('r');
        let here = self.token_at(end - usize::from(is_past_an_r));
        let found = &self.text[here.clone()];
        if !matches!(error.code, Ron::Message(_))
            && let Some(cause) = (self.unclosed_quote(error))
                .or_else(|| self.foreign_sign(error, here.clone()))
                .or_else(|| self.unclosed_bracket(error, stop_in))
                .or_else(|| self.decimal_comma(&error.code, here.start))
        {
            return cause;
        }
        let expected = match &error.code {
            Ron::NoSuchStructField { expected, found, .. } => {
                let help = suggestion(found, expected.iter().copied(), '`');
                return at(named(found), &format!("there is no field `{found}` here"), Some(&help));
            }
            Ron::NoSuchEnumVariant { expected, found, outer } => {
                let (help, what) = (
                    suggestion(found, expected.iter().copied(), '`'),
                    outer.as_deref().unwrap_or("choice").to_lowercase(),
                );
                let what = if what.ends_with("shape") { "shape" } else { &what };
                return at(named(found), &format!("there is no {what} `{found}`"), Some(&help));
            }
            Ron::MissingStructField { field, .. } => {
                return at(here, &format!("`{field}` is missing before this bracket closes"), None);
            }
            Ron::DuplicateStructField { field, .. } => {
                return at(
                    named(field),
                    &format!("`{field}` is given twice"),
                    Some("keep one, and move what the other holds into it"),
                );
            }
            Ron::ExpectedDifferentStructName { found, .. } => {
                let name = named(found);
                let help = match self.text[end..].trim_start().starts_with('(') {
                    true => Some("values in round brackets need no name".into()),
                    false => self.example_at(name.start),
                };
                return at(name, &format!("expected `(`, found `{found}`"), help.as_deref());
            }
            Ron::ExpectedDifferentLength { .. } => {
                return at(here, "expected two numbers, as in `(120, 80)`", None);
            }
            // What the parser says it found is in serde's words, such as "a unit value".
            Ron::InvalidValueForType { expected, .. } => {
                return at(start..end, &format!("expected {expected}"), None);
            }
            Ron::Message(message) => {
                // The parser has already read on to the next item.
                let end = self.text[..end].trim_end().trim_end_matches(',').len();
                return at(end.saturating_sub(1)..end, message, None);
            }
            Ron::ExceededRecursionLimit => {
                return at(here, &format!("brackets nest past the limit of {MAX_DEPTH}"), None);
            }
            Ron::ExpectedStructLike if let Some(bare) = self.bare_choice(end) => return bare,
            Ron::InvalidEscape(_) => {
                return at(start..end, "a backslash in text must be doubled", None);
            }
            Ron::TrailingCharacters => {
                return at(
                    here,
                    "there is more text after the last bracket",
                    Some("a bracket above may close too early"),
                );
            }
            _ if tokens(&self.text).next().is_none() => return at(0..0, "the file is empty", None),
            Ron::ExpectedStructLike | Ron::ExpectedNamedStructLike(_)
                if found.starts_with('"')
                    && tokens(&self.text).next().is_some_and(|first| first.span == here) =>
            {
                let help = format!(
                    "a kind goes in the list of its sort, as in `(turret_kinds: {{{}: (cost: 80)}})`",
                    plain(found)
                );
                return at(here, "the file must begin with `(`", Some(&help));
            }
            _ if found.is_empty() => {
                let last = self.text.trim_end().len();
                return at(
                    last..last,
                    "the file ends too soon",
                    Some("a bracket or a quote is not closed"),
                );
            }
            Ron::ExpectedFloat
            | Ron::ExpectedInteger
            | Ron::FloatUnderscore
            | Ron::UnderscoreAtBeginning => "a number",
            Ron::UnexpectedChar(_) => "a value",
            Ron::ExpectedString => "text in double quotes",
            Ron::ExpectedBoolean => "`true` or `false`",
            Ron::ExpectedArray => "a list in square brackets",
            Ron::ExpectedMap => "names and their values in braces",
            Ron::ExpectedMapColon => "`:`",
            Ron::ExpectedStructLike | Ron::ExpectedNamedStructLike(_) => "values in round brackets",
            Ron::ExpectedComma => "a comma or a closing bracket",
            Ron::ExpectedArrayEnd => "a comma or `]`",
            Ron::ExpectedMapEnd => "a comma or `}`",
            Ron::ExpectedStructLikeEnd | Ron::ExpectedOptionEnd => "`)`",
            Ron::ExpectedIdentifier if found.starts_with('"') => "a name without quotes",
            Ron::ExpectedIdentifier | Ron::SuggestRawIdentifier(_) => "a name",
            other => return at(here, &other.to_string(), None),
        };
        let is_misshapen = match error.code {
            Ron::ExpectedArray
            | Ron::ExpectedMap
            | Ron::ExpectedStructLike
            | Ron::ExpectedStructLikeEnd
            | Ron::ExpectedNamedStructLike(_) => true,
            // A value with no name before it, as in `Wedge(20, 15)`.
            Ron::ExpectedIdentifier | Ron::SuggestRawIdentifier(_) => {
                !found.starts_with(['"', ',']) && !self.text[..here.start].trim_end().ends_with(':')
            }
            _ => false,
        };
        let help = is_misshapen.then(|| self.example_at(here.start)).flatten();
        at(here, &format!("expected {expected}, found `{found}`"), help.as_deref())
    }

    /// The word, number, quoted text or sign at or after `offset`.
    fn token_at(&self, offset: usize) -> Range<usize> {
        let rest = self.text[offset..].trim_start();
        let start = self.text.len() - rest.len();
        let length = match rest.chars().next() {
            Some('"') => rest[1..].find(['"', '\n']).map_or(1, |close| close + 2),
            Some(first) if first.is_alphanumeric() => {
                rest.find(|c: char| !c.is_alphanumeric() && !"._".contains(c)).unwrap_or(rest.len())
            }
            first => first.map_or(0, char::len_utf8),
        };
        start..start + length
    }
}
