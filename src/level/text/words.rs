//! Names and numbers, as messages show them.

/// How alike two names must be for one to be suggested for the other: one slip in three letters.
const CLOSE: f64 = 0.66;

/// Characters that would move a terminal's cursor, restyle it, or reorder the text round them.
pub(super) fn is_odd(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Someone's text, made safe to show on one line.
pub fn plain(text: &str) -> String {
    text.chars().map(|character| if is_odd(character) { ' ' } else { character }).collect()
}

/// `text` as a string in a RON file.
pub fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

/// Plain text as a heading: "sentry" becomes "Sentry".
pub fn capitalised(name: &str) -> String {
    let mut characters = name.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    plain(&String::from_iter(first.chain(characters)))
}

/// "a mite", "an ironclad".
pub fn with_article(noun: &str) -> String {
    format!(
        "{} {}",
        if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" },
        plain(noun)
    )
}

/// "did you mean ...?" if one of `known` is near `name`, or else a list of them.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, quote: char) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let folded = name[..name.floor_char_boundary(80)].to_lowercase();
    let likeness = |other: &str| {
        let other = other[..other.floor_char_boundary(80)].to_lowercase();
        let is_part = folded.len() >= 2 && other.starts_with(&folded)
            || folded.len() >= 4 && other.contains(&folded);
        strsim::normalized_damerau_levenshtein(&folded, &other).max(if is_part {
            CLOSE
        } else {
            0.0
        })
    };
    match known
        .iter()
        .rev()
        .map(|&other| (likeness(other), other))
        .max_by(|a, b| a.0.total_cmp(&b.0))
    {
        Some((1.0, other)) => format!("letter case matters: did you mean {quote}{other}{quote}?"),
        Some((CLOSE.., other)) => format!("did you mean {quote}{other}{quote}?"),
        Some(_) => {
            let names: Vec<_> =
                known.iter().take(40).map(|other| format!("{quote}{other}{quote}")).collect();
            format!(
                "the choices are {}{}",
                names.join(", "),
                if known.len() > names.len() { " ..." } else { "" }
            )
        }
        None => "there are none to choose from".into(),
    }
}

/// A number as people write it: 20,000.
pub fn thousands(number: f64) -> String {
    if number.abs() >= 1e15 {
        return format!("{number:.1e}");
    }
    if number.fract() != 0.0 {
        return (number as f32).to_string();
    }
    let mut digits = number.abs().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    if number < 0.0 { format!("-{digits}") } else { digits }
}
