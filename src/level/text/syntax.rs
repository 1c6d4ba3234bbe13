//! Parses a file, and rewords the parser's errors so that a level's author can act on them.

use std::ops::Range;

use ron::Error as Ron;
use serde::de::DeserializeOwned;

use super::{
    Error, Findings, Place, Source,
    reading::{ParseFailure, read},
    report::LARGE_FILE_BYTES,
    sanitise, suggestion,
    tokens::tokens,
    tree::{MAX_DEPTH, Node},
};
use crate::level::limits::FORMAT_VERSION;

impl Source {
    /// Parses the file, and checks its format version. `format` returns the version that the parsed
    /// value declares.
    pub fn parse<T: DeserializeOwned>(
        &self,
        format: impl Fn(&T) -> Option<f64>,
    ) -> Result<T, Error> {
        let parsed = read::<T>(&self.text);
        // A newer file will probably fail on an unknown field, but its version is the real cause.
        let declared = match &parsed {
            Ok(value) => format(value),
            // Custom messages report exceeded limits, and a large file must be refused without
            // scanning it again.
            Err(ParseFailure { code: Ron::Message(_), .. })
                if self.text.len() > LARGE_FILE_BYTES =>
            {
                None
            }
            Err(_) => self.declared_format(),
        };
        let mut findings = Findings::default();
        match declared {
            Some(version) if version > f64::from(FORMAT_VERSION) && version.fract() == 0.0 => {
                findings.add(&Place::of("format"), format!("this file needs a newer Sightline: it is format {version}, and this one reads up to {FORMAT_VERSION}"));
            }
            Some(version) if version < 1.0 || version.fract() != 0.0 => findings.add(
                &Place::of("format"),
                format!("`format` must be a whole number from 1 to {FORMAT_VERSION}"),
            ),
            _ => {}
        }
        findings.into_result(self)?;
        parsed
            .map_err(|failure| self.explain(&failure, |text| Some(read::<T>(text).err()?.span.end)))
    }

    /// Finds the `format` field in a file that did not parse.
    fn declared_format(&self) -> Option<f64> {
        let root = self.text.contains("format").then(|| Node::root(&self.text))??;
        let version = Place::of("format").find(&root, &self.text)?;
        read::<Option<f64>>(&self.text[version.value.clone()]).ok()?
    }

    /// Turns a parse error into a report that names its likely cause. `failure_offset_in` parses
    /// another text, and returns the offset at which that fails, if it does.
    fn explain(
        &self,
        error: &ParseFailure,
        failure_offset_in: impl Fn(&str) -> Option<usize>,
    ) -> Error {
        let Range { start, end } = error.span;
        let report = |span, message: &str, help: Option<&str>| self.error_at(span, message, help);
        let span_of = |name: &str| {
            self.text[..end].rfind(name).map_or(start..end, |from| from..from + name.len())
        };
        // The parser mistakes the `r` of an unquoted word such as `river` for the start of a raw
        // string.
        let is_past_an_r = error.code == Ron::ExpectedString && self.text[..end].ends_with('r');
        let here = self.token_at(end - usize::from(is_past_an_r));
        let found = &self.text[here.clone()];
        if !matches!(error.code, Ron::Message(_))
            && let Some(cause) = (self.explain_unclosed_quote(error))
                .or_else(|| self.explain_foreign_character(error, here.clone()))
                .or_else(|| self.explain_unclosed_bracket(error, failure_offset_in))
                .or_else(|| self.explain_decimal_comma(&error.code, here.start))
        {
            return cause;
        }
        let expected = match &error.code {
            Ron::NoSuchStructField { expected, found, .. } => {
                let help = if found == "chance" && expected.contains(&"one_in") {
                    "effects are never random: `one_in: 5` fires on every fifth chance".into()
                } else {
                    suggestion(found, expected.iter().copied(), '`')
                };
                return report(
                    span_of(found),
                    &format!("there is no field `{found}` here"),
                    Some(&help),
                );
            }
            Ron::NoSuchEnumVariant { expected, found, outer } => {
                let (help, what) = (
                    suggestion(found, expected.iter().copied(), '`'),
                    outer.as_deref().unwrap_or("choice").to_lowercase(),
                );
                let what = if what.ends_with("shape") { "shape" } else { &what };
                return report(
                    span_of(found),
                    &format!("there is no {what} `{found}`"),
                    Some(&help),
                );
            }
            Ron::MissingStructField { field, .. } => {
                return report(
                    here,
                    &format!("`{field}` is missing before this bracket closes"),
                    None,
                );
            }
            Ron::DuplicateStructField { field, .. } => {
                return report(
                    span_of(field),
                    &format!("`{field}` is given twice"),
                    Some("keep one, and move what the other holds into it"),
                );
            }
            Ron::ExpectedDifferentStructName { found, .. } => {
                let name = span_of(found);
                let help = match self.text[end..].trim_start().starts_with('(') {
                    true => Some("values in round brackets need no name".into()),
                    false => self.example_at(name.start),
                };
                return report(name, &format!("expected `(`, found `{found}`"), help.as_deref());
            }
            Ron::ExpectedDifferentLength { .. } => {
                return report(here, "expected two numbers, as in `(120, 80)`", None);
            }
            // The parser describes what it found in serde's terms, such as "a unit value", so that
            // part is left out.
            Ron::InvalidValueForType { expected, .. } => {
                return report(start..end, &format!("expected {expected}"), None);
            }
            Ron::Message(message) => {
                // The parser has already read on to the next item.
                let end = self.text[..end].trim_end().trim_end_matches(',').len();
                return report(end.saturating_sub(1)..end, message, None);
            }
            Ron::ExceededRecursionLimit => {
                return report(here, &format!("brackets nest past the limit of {MAX_DEPTH}"), None);
            }
            Ron::ExpectedStructLike
                if let Some(bare) = self.explain_variant_without_values(end) =>
            {
                return bare;
            }
            Ron::InvalidEscape(_) => {
                return report(start..end, "a backslash in text must be doubled", None);
            }
            Ron::TrailingCharacters => {
                return report(
                    here,
                    "there is more text after the last bracket",
                    Some("a bracket above may close too early"),
                );
            }
            _ if tokens(&self.text).next().is_none() => {
                return report(0..0, "the file is empty", None);
            }
            Ron::ExpectedStructLike | Ron::ExpectedNamedStructLike(_)
                if found.starts_with('"')
                    && tokens(&self.text).next().is_some_and(|first| first.span == here) =>
            {
                let help = format!(
                    "a kind goes in the list of its sort, as in `(turret_kinds: {{{}: (cost: 80)}})`",
                    sanitise(found)
                );
                return report(here, "the file must begin with `(`", Some(&help));
            }
            _ if found.is_empty() => {
                let last = self.text.trim_end().len();
                return report(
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
            other => return report(here, &other.to_string(), None),
        };
        let has_wrong_brackets = match error.code {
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
        let help = has_wrong_brackets.then(|| self.example_at(here.start)).flatten();
        report(here, &format!("expected {expected}, found `{found}`"), help.as_deref())
    }

    /// Returns the range of the word, number, string or punctuation mark at or after `offset`.
    fn token_at(&self, offset: usize) -> Range<usize> {
        let rest = self.text[offset..].trim_start();
        let start = self.text.len() - rest.len();
        let length = match rest.chars().next() {
            Some('"') => rest[1..].find(['"', '\n']).map_or(1, |close| close + 2),
            Some(first) if first.is_alphanumeric() => rest
                .find(|next: char| !next.is_alphanumeric() && !"._".contains(next))
                .unwrap_or(rest.len()),
            first => first.map_or(0, char::len_utf8),
        };
        start..start + length
    }
}
