//! Recognises common syntax mistakes: habits from word processors and other languages, and values
//! in the wrong brackets.

use std::ops::Range;

use ron::Error as Ron;

use super::{
    Error, Source,
    examples::how_to_write,
    reading::ParseFailure,
    tokens::{TokenKind, tokens},
};

impl Source {
    /// Explains a character that means nothing in RON, such as a curly quote. `here` is the token
    /// at which the parser stopped.
    pub(super) fn explain_foreign_character(
        &self,
        failure: &ParseFailure,
        here: Range<usize>,
    ) -> Option<Error> {
        // The parser has already read past a `#` or a `/`, expecting an attribute or a comment.
        let read = &self.text[..failure.span.end];
        let start = match failure.code {
            Ron::ExpectedAttribute => {
                let is_hash = |offset: &usize| self.text[*offset..].starts_with('#');
                let starts = tokens(read).map(|token| token.span.start);
                starts
                    .filter(is_hash)
                    .last()
                    .filter(|&offset| !self.text[offset..].starts_with("#!"))?
            }
            Ron::UnexpectedChar(_) if read.get(failure.span.start..)?.starts_with('/') => {
                failure.span.start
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
            '°' => ("a number takes no unit", "write the number alone"),
            '%' => ("a number takes no unit", "write 0.3 for 30%, or 1.5 for 150%"),
            's' | 'm' | 'p' | 'd' if read.ends_with(|last: char| last.is_ascii_digit()) => {
                ("a number takes no unit", "write the number alone: times are seconds")
            }
            _ if matches!(failure.code, Ron::ExpectedBoolean)
                && ["true", "false"].contains(&&*self.text[here.clone()].to_lowercase()) =>
            {
                let help = "write `true` or `false`";
                return Some(self.error_at(here, "letter case matters", Some(help)));
            }
            _ => return None,
        };
        Some(self.error_at(start..start + character.len_utf8(), message, Some(help)))
    }

    /// Explains a comma that was meant as a decimal point, if that is why the parser stopped at
    /// `offset`.
    pub(super) fn explain_decimal_comma(&self, code: &Ron, offset: usize) -> Option<Error> {
        let is_digit = |character: char| character.is_ascii_digit();
        let is_decimal = |&comma: &usize| {
            self.text[..comma].ends_with(is_digit) && self.text[comma + 1..].starts_with(is_digit)
        };
        let before = &self.text[..offset];
        let comma = before.strip_suffix(',').map(str::len).filter(is_decimal).or_else(|| {
            // In `(200,5, 140)` the parser stops after the decimal comma, so look back for it.
            let open = before.rfind(['(', '\n']).filter(|_| *code == Ron::ExpectedStructLikeEnd)?;
            before[open..].match_indices(',').map(|(offset, _)| open + offset).find(is_decimal)
        })?;
        Some(self.error_at(
            comma..comma + 1,
            "this looks like a decimal comma",
            Some("write decimals with a point and no separators, as in 0.5 or 1200"),
        ))
    }

    /// Explains an enum variant such as `Wedge`, just before `offset`, that lacks its values.
    pub(super) fn explain_variant_without_values(&self, offset: usize) -> Option<Error> {
        let word = tokens(&self.text[..offset]).last()?.span;
        let name = &self.text[word.clone()];
        let help = how_to_write(name)?;
        Some(self.error_at(word, &format!("`{name}` needs values, in round brackets"), Some(&help)))
    }

    /// Returns an example of how to write the innermost field or variant around `offset` that has
    /// one.
    pub(super) fn example_at(&self, offset: usize) -> Option<String> {
        if tokens(&self.text[..offset]).next().is_none() {
            let is_field = self.text[offset..]
                .starts_with(|first: char| first.is_alphabetic() || first == '{');
            return is_field.then(|| "put the whole file between `(` and `)`".into());
        }
        // For each open bracket, `names` holds the last word of the member that is being read.
        let mut names = vec![""];
        for token in tokens(&self.text[..offset]) {
            match token.kind {
                TokenKind::Open(_) => names.push(""),
                TokenKind::Close(_) => drop(names.pop()),
                TokenKind::Comma => *names.last_mut()? = "",
                TokenKind::Word if &self.text[token.span.clone()] != "Some" => {
                    *names.last_mut()? = self.text[token.span].trim_start_matches("r#");
                }
                _ => {}
            }
        }
        names.into_iter().rev().find_map(how_to_write)
    }
}
