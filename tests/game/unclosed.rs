//! When a closing bracket or quote is deleted from a shipped file, the error points at its opener.

use sightline::{Level, Plan};

use super::*;

/// Returns the offsets of each opening bracket or quote and of its closer. It relies on shipped
/// files having no escapes or block comments.
fn matching_pairs(text: &str) -> Vec<(usize, usize)> {
    let (mut pairs, mut open, mut offset) = (Vec::new(), Vec::new(), 0);
    while offset < text.len() {
        match text.as_bytes()[offset] {
            b'/' => offset += text[offset..].find('\n').unwrap(),
            b'"' => {
                let close = offset + 1 + text[offset + 1..].find('"').unwrap();
                pairs.push((offset, close));
                offset = close;
            }
            b'(' | b'[' | b'{' => open.push(offset),
            b')' | b']' | b'}' => pairs.push((open.pop().unwrap(), offset)),
            _ => {}
        }
        offset += 1;
    }
    pairs
}

/// Returns the line and column of the byte offset `offset`, both counted from 1.
fn position(text: &str, offset: usize) -> (usize, usize) {
    (
        text[..offset].split('\n').count(),
        text[..offset].rsplit('\n').next().unwrap().chars().count() + 1,
    )
}

/// Deletes each closer of `text` in turn, and checks the error that `report` returns for the
/// result.
fn check_each_closer(text: &str, report: impl Fn(&str) -> String) {
    let pairs = matching_pairs(text);
    assert!(pairs.len() > 20);
    for &(open, close) in &pairs {
        let without = |offset: usize| [&text[..offset], &text[offset + 1..]].concat();
        let (broken, closer) = (without(close), &text[close..=close]);
        let report = report(&broken);
        // Deleting either bracket of `))` leaves the same text, so either opener is a right answer.
        let equivalent_pairs =
            pairs.iter().filter(|pair| pair.1.abs_diff(close) < 3 && without(pair.1) == broken);
        let is_shown = |&(open, _): &(usize, usize)| {
            let (line, column) = position(text, open);
            let is_named = report.contains(&format!(".ron:{line}:{column}\n"));
            // An opener on the mistake's own line is not named by position, only underlined.
            let rows: Vec<_> = report.lines().filter_map(|row| row.split_once(" | ")).collect();
            let is_underlined = rows.windows(2).any(|pair| {
                pair[0].0.trim() == line.to_string()
                    && pair[1].1.find('-').is_some_and(|under| {
                        let shown = pair[0].1[under..].trim_end_matches("...");
                        broken[open..].starts_with(shown)
                    })
            });
            is_named || is_underlined
        };
        let title = match closer {
            "\"" => "error: this quote is never closed".into(),
            _ => format!("error: a `{closer}` is missing"),
        };
        assert!(
            report.starts_with(&title) && equivalent_pairs.into_iter().any(is_shown),
            "opened at {:?}, closed at {:?}\n{report}",
            position(text, open),
            position(text, close)
        );
    }
}

#[test]
fn each_closer_left_out_of_a_level_is_traced_to_its_opener() {
    let level_error = |text: &str| Level::parse(text).unwrap_err().to_string();
    for name in ["classic", "bands", "drones", "campaign/07-the-ford", "campaign/12-eclipse"] {
        let text = read_shipped(&format!("assets/levels/{name}.ron"));
        check_each_closer(&text, level_error);
    }
    // units.ron can be parsed as a level, because a missing `size` is noticed only at the end.
    check_each_closer(&read_shipped("assets/units.ron"), level_error);
}

#[test]
fn each_closer_left_out_of_a_plan_is_traced_to_its_opener() {
    let plan = read_shipped("assets/solutions/12-eclipse.ron");
    check_each_closer(&plan, |text| Plan::parse(text).unwrap_err().to_string());
}

#[test]
fn the_report_shows_both_ends() {
    let text =
        "(\n    size: (400, 300),\n    walls: [\n        [(1, 2), (3, 4)],\n    waves: [],\n)";
    let expected = "error: a `]` is missing
 --> level.ron:4:25
  |
4 |         [(1, 2), (3, 4)],
  |                         ^ expected `]` by here
  |
 ::: level.ron:3:12
  |
3 |     walls: [
  |            - this `[` is never closed";
    assert_eq!(Level::parse(text).unwrap_err().to_string(), expected);
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    let report = Level::parse("(size: (400, 300), walls: [").unwrap_err().to_string();
    assert!(report.starts_with("error: a `]` is missing: the file ends too soon"), "{report}");
}

#[test]
fn an_earlier_mistake_is_not_blamed_on_a_bracket() {
    for (text, words) in [
        ("(wals: [], size: (400, 300, waves: [])", "no field `wals`"),
        ("(lives: 1 size: (400, 300, waves: [])", "expected a comma"),
        ("(lives: x, name: \"Ford, size: (400, 300), waves: [])", "expected a number"),
        ("(name: \"Two\nlines\", wals: [])", "no field `wals`"),
        ("(size: (400, 300), # sad :(\nwaves: [])", "comments start with //"),
    ] {
        let report = Level::parse(text).unwrap_err().to_string();
        assert!(report.contains(words), "{report}");
    }
}
