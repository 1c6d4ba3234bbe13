//! Formats names and numbers for messages.

/// The similarity at which one name is suggested for another: about one mistake in three letters.
const MIN_SIMILARITY: f64 = 0.66;

/// Whether a character could move a terminal's cursor, restyle it, or reorder the text around it.
pub(super) fn is_unsafe_to_show(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes untrusted text safe to show on one line, by replacing control characters with spaces.
pub fn sanitise(text: &str) -> String {
    text.chars()
        .map(|character| if is_unsafe_to_show(character) { ' ' } else { character })
        .collect()
}

/// Returns `text` as a RON string literal, with quotes and escapes.
pub fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

/// Capitalises the first letter, so that "sentry" becomes "Sentry". The result is safe to show.
pub fn capitalised(name: &str) -> String {
    let mut characters = name.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    sanitise(&String::from_iter(first.chain(characters)))
}

/// Puts "a" or "an" before `noun`, as in "a mite" and "an ironclad".
pub fn with_article(noun: &str) -> String {
    format!(
        "{} {}",
        if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" },
        sanitise(noun)
    )
}

/// Returns help for an unknown `name`: "did you mean ...?" if one of `known` is similar, or else a
/// list of the choices. Each name is put between `quote` characters.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, quote: char) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let lower_case = name[..name.floor_char_boundary(80)].to_lowercase();
    let similarity = |other: &str| {
        let other = other[..other.floor_char_boundary(80)].to_lowercase();
        let is_part = lower_case.len() >= 2 && other.starts_with(&lower_case)
            || lower_case.len() >= 4 && other.contains(&lower_case);
        strsim::normalized_damerau_levenshtein(&lower_case, &other).max(if is_part {
            MIN_SIMILARITY
        } else {
            0.0
        })
    };
    match known
        .iter()
        .rev()
        .map(|&other| (similarity(other), other))
        .max_by(|a, b| a.0.total_cmp(&b.0))
    {
        Some((1.0, other)) => format!("letter case matters: did you mean {quote}{other}{quote}?"),
        Some((MIN_SIMILARITY.., other)) => format!("did you mean {quote}{other}{quote}?"),
        Some(_) => {
            let names: Vec<_> =
                known.iter().take(60).map(|other| format!("{quote}{other}{quote}")).collect();
            format!(
                "the choices are {}{}",
                names.join(", "),
                if known.len() > names.len() { " ..." } else { "" }
            )
        }
        None => "there are none to choose from".into(),
    }
}

/// Formats a number with commas between thousands, as in 20,000.
pub fn format_thousands(number: f64) -> String {
    if number.abs() >= 1e15 {
        return format!("{number:.1e}");
    }
    if number.fract() != 0.0 {
        return (number as f32).to_string();
    }
    let mut digits = number.abs().to_string();
    for index in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(index, ',');
    }
    if number < 0.0 { format!("-{digits}") } else { digits }
}
