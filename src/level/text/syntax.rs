//! Parsing, with the parser's errors put in an author's words.

use std::ops::Range;

use ron::{
    Error as Ron,
    error::{Position, SpannedError},
    extensions::Extensions,
};
use serde::{Deserialize, de::DeserializeOwned};

use super::{Error, Findings, Place, Source, report::LARGE, suggestion};
use crate::level::limits::FORMAT;

/// No file of ours nests a quarter as deep.
const MAX_DEPTH: usize = 48;

impl Source {
    /// Parses the file. `format` gives the version that the parsed value declares.
    pub fn parse<T: DeserializeOwned>(
        &self,
        format: impl Fn(&T) -> Option<f64>,
    ) -> Result<T, Error> {
        let options = ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME)
            .with_recursion_limit(MAX_DEPTH);
        // The parser wants a line's end after a closing comment.
        let text = format!("{}\n", self.text);
        let parsed = options.from_str::<T>(&text);
        // A newer file is likely to fail on a field that we lack, but its version is the cause.
        let declared = match &parsed {
            Ok(value) => format(value),
            // Our own messages are of limits, and a large file must be refused at once.
            Err(SpannedError { code: Ron::Message(_), .. }) if text.len() > LARGE => None,
            Err(_) => self.declared_format(),
        };
        let mut findings = Findings::default();
        match declared {
            Some(version) if version > f64::from(FORMAT) && version.fract() == 0.0 => {
                findings.add(&Place::of("format"), format!("this file needs a newer Sightline: it is format {version}, and this one reads up to {FORMAT}"));
            }
            Some(version) if version != f64::from(FORMAT) => {
                findings.add(&Place::of("format"), format!("`format` must be {FORMAT}"))
            }
            _ => {}
        }
        findings.into_result(self)?;
        parsed.map_err(|error| self.explain(&error))
    }

    fn declared_format(&self) -> Option<f64> {
        #[derive(Deserialize)]
        struct Version {
            format: f64,
        }
        // Skipping the other fields is slow, and few broken files mention a format at all.
        self.text
            .contains("format")
            .then(|| ron::from_str::<Version>(&self.text).ok())?
            .map(|version| version.format)
    }

    fn explain(&self, error: &SpannedError) -> Error {
        let (start, end) = (self.offset(error.span.start), self.offset(error.span.end));
        let at = |span, message: &str, help: Option<&str>| self.error_at(span, message, help);
        let named = |name: &str| {
            self.text[..end].rfind(name).map_or(start..end, |from| from..from + name.len())
        };
        let here = self.token_at(end);
        let found = &self.text[here.clone()];
        if !matches!(error.code, Ron::Message(_))
            && let Some((span, message, help)) = self.typing_slip(&error.code, here.clone())
        {
            return at(span, message, Some(&help));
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
                return at(
                    named(found),
                    &format!("expected `(`, found `{found}`"),
                    Some("values in round brackets need no name"),
                );
            }
            Ron::ExpectedDifferentLength { .. } => {
                return at(here, "expected two numbers, as in `(120, 80)`", None);
            }
            Ron::InvalidValueForType { expected, found } => {
                return at(start..end, &format!("expected {expected}, found {found}"), None);
            }
            Ron::Message(message) => {
                // The parser has already read on to the next item.
                let end = self.text[..end].trim_end().trim_end_matches(',').len();
                return at(end.saturating_sub(1)..end, message, None);
            }
            Ron::ExceededRecursionLimit => {
                return at(here, &format!("brackets nest past the limit of {MAX_DEPTH}"), None);
            }
            Ron::ExpectedStringEnd => {
                return at(end.saturating_sub(1)..end, "this quote is never closed", None);
            }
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
            _ if self.text.trim().is_empty() => return at(0..0, "the file is empty", None),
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
            Ron::ExpectedString => "text in double quotes",
            Ron::ExpectedBoolean => "`true` or `false`",
            Ron::ExpectedArray => "a list in square brackets",
            Ron::ExpectedMap => "names and their values in braces",
            Ron::ExpectedMapColon => "`:`",
            Ron::ExpectedStructLike | Ron::ExpectedNamedStructLike(_) => "values in round brackets",
            Ron::ExpectedComma => "a comma or a closing bracket",
            Ron::ExpectedArrayEnd => "a comma or `]`",
            Ron::ExpectedMapEnd => "a comma or `}`",
            Ron::ExpectedStructLikeEnd => "`)`",
            Ron::ExpectedIdentifier | Ron::SuggestRawIdentifier(_) => "a name without quotes",
            other => return at(here, &other.to_string(), None),
        };
        at(here, &format!("expected {expected}, found `{found}`"), None)
    }

    /// Habits from word processors and other languages, which the parser only trips over later.
    fn typing_slip(
        &self,
        code: &Ron,
        here: Range<usize>,
    ) -> Option<(Range<usize>, &'static str, String)> {
        let (before, rest) = self.text.split_at(here.start);
        let character = rest.chars().next()?;
        let span = here.start..here.start + character.len_utf8();
        let is_digit = |character: char| character.is_ascii_digit();
        let digits_before =
            before.strip_suffix(',').filter(|text| text.ends_with(is_digit) && is_digit(character));
        match character {
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                Some((span, "this is a curly quote", "use straight double quotes: \"".into()))
            }
            '\'' => Some((span, "text goes in double quotes", "use \" instead of '".into())),
            '−' | '–' | '—' => {
                Some((span, "this is a dash, not a minus sign", "use -".into()))
            }
            '#' => Some((
                span,
                "`#` does not start a comment",
                "comments start with //, and colours go in quotes".into(),
            )),
            _ if matches!(code, Ron::ExpectedBoolean)
                && ["true", "false"].contains(&&*self.text[here.clone()].to_lowercase()) =>
            {
                Some((here, "letter case matters", "write `true` or `false`".into()))
            }
            _ => {
                // In `(200,5, 140)` the parser stops after the decimal comma, so look back for it.
                let open = before
                    .rfind(['(', '\n'])
                    .filter(|_| matches!(code, Ron::ExpectedStructLikeEnd));
                let in_pair = |open: usize| {
                    let mut commas = before[open..].match_indices(',').map(|(at, _)| open + at);
                    commas.find(|&at| {
                        self.text[..at].ends_with(is_digit)
                            && self.text[at + 1..].starts_with(is_digit)
                    })
                };
                let comma = digits_before.map(str::len).or_else(|| in_pair(open?))?;
                Some((
                    comma..comma + 1,
                    "this looks like a decimal comma",
                    "write decimals with a point and no separators, as in 0.5 or 1200".into(),
                ))
            }
        }
    }

    fn offset(&self, Position { line, col }: Position) -> usize {
        let start: usize =
            self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        self.text[start..]
            .char_indices()
            .nth(col.saturating_sub(1))
            .map_or(self.text.len(), |(at, _)| start + at)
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
