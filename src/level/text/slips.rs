//! Habits from word processors and other languages, and values in the wrong brackets.

use std::ops::Range;

use ron::Error as Ron;

use super::{
    Error, Source,
    examples::how_to_write,
    reading::Stop,
    tokens::{Kind, tokens},
};

impl Source {
    /// A sign that means nothing in RON. `here` is what the parser stopped at.
    pub(super) fn foreign_sign(&self, stop: &Stop, here: Range<usize>) -> Option<Error> {
        // The parser has read past these two, hoping for an attribute or a comment.
        let read = &self.text[..stop.span.end];
        let start = match stop.code {
            Ron::ExpectedAttribute => {
                let is_sign = |at: &usize| self.text[*at..].starts_with('#');
                let starts = tokens(read).map(|token| token.span.start);
                starts.filter(is_sign).last().filter(|&at| !self.text[at..].starts_with("#!"))?
            }
            Ron::UnexpectedChar(_) if read.get(stop.span.start..)?.starts_with('/') => {
                stop.span.start
            }
            _ => here.start,
        };
        let rest = &self.text[start..];
        let character = rest.chars().next()?;
        let (message, help) = match character {
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                ("this is a curly quote", "use straight double quotes: \"")
            }
            '\'' => ("text goes in double quotes", "use \" instead of '"),
            '−' | '–' | '—' => ("this is a dash, not a minus sign", "use -"),
            '#' => {
                ("`#` does not start a comment", "comments start with //, and colours go in quotes")
            }
            '-' if rest.starts_with("--") => ("`--` does not start a comment", "write //"),
            '/' => (
                "one `/` does not start a comment",
                "comments start with //, and fractions are written as in 0.5",
            ),
            ';' => ("`;` means nothing here", "put commas between values; comments start with //"),
            '=' => ("`=` does not give a field its value", "write `:`, as in `lives: 10`"),
            '°' | '%' => ("a number takes no unit", "write the number alone"),
            's' | 'm' | 'p' | 'd' if read.ends_with(|last: char| last.is_ascii_digit()) => {
                ("a number takes no unit", "write the number alone: times are seconds")
            }
            _ if matches!(stop.code, Ron::ExpectedBoolean)
                && ["true", "false"].contains(&&*self.text[here.clone()].to_lowercase()) =>
            {
                let help = "write `true` or `false`";
                return Some(self.error_at(here, "letter case matters", Some(help)));
            }
            _ => return None,
        };
        Some(self.error_at(start..start + character.len_utf8(), message, Some(help)))
    }

    pub(super) fn decimal_comma(&self, code: &Ron, at: usize) -> Option<Error> {
        let is_digit = |character: char| character.is_ascii_digit();
        let is_decimal = |&comma: &usize| {
            self.text[..comma].ends_with(is_digit) && self.text[comma + 1..].starts_with(is_digit)
        };
        let before = &self.text[..at];
        let comma = before.strip_suffix(',').map(str::len).filter(is_decimal).or_else(|| {
            // In `(200,5, 140)` the parser stops after the decimal comma, so look back for it.
            let open = before.rfind(['(', '\n']).filter(|_| *code == Ron::ExpectedStructLikeEnd)?;
            before[open..].match_indices(',').map(|(at, _)| open + at).find(is_decimal)
        })?;
        Some(self.error_at(
            comma..comma + 1,
            "this looks like a decimal comma",
            Some("write decimals with a point and no separators, as in 0.5 or 1200"),
        ))
    }

    /// A choice such as `Wedge`, just before `at`, that has no values after it.
    pub(super) fn bare_choice(&self, at: usize) -> Option<Error> {
        let word = tokens(&self.text[..at]).last()?.span;
        let name = &self.text[word.clone()];
        let help = how_to_write(name)?;
        Some(self.error_at(word, &format!("`{name}` needs values, in round brackets"), Some(&help)))
    }

    /// How to write the innermost field or choice round `at` that has an example.
    pub(super) fn example_at(&self, at: usize) -> Option<String> {
        if tokens(&self.text[..at]).next().is_none() {
            let is_field = self.text[at..].starts_with(|it: char| it.is_alphabetic() || it == '{');
            return is_field.then(|| "put the whole file between `(` and `)`".into());
        }
        // For each open bracket, the last word in the member that is being read.
        let mut names = vec![""];
        for token in tokens(&self.text[..at]) {
            match token.kind {
                Kind::Open(_) => names.push(""),
                Kind::Close(_) => drop(names.pop()),
                Kind::Comma => *names.last_mut()? = "",
                Kind::Word if &self.text[token.span.clone()] != "Some" => {
                    *names.last_mut()? = self.text[token.span].trim_start_matches("r#");
                }
                _ => {}
            }
        }
        names.into_iter().rev().find_map(how_to_write)
    }
}
