//! A closing bracket or quote left out of a shipped file is traced to its opener.

use sightline::{Level, Plan};

use super::*;

/// The offsets of each opener and its closer. Shipped files have no escapes or block comments.
fn pairs(text: &str) -> Vec<(usize, usize)> {
    let (mut pairs, mut open, mut at) = (Vec::new(), Vec::new(), 0);
    while at < text.len() {
        match text.as_bytes()[at] {
            b'/' => at += text[at..].find('\n').unwrap(),
            b'"' => {
                let close = at + 1 + text[at + 1..].find('"').unwrap();
                pairs.push((at, close));
                at = close;
            }
            b'(' | b'[' | b'{' => open.push(at),
            b')' | b']' | b'}' => pairs.push((open.pop().unwrap(), at)),
            _ => {}
        }
        at += 1;
    }
    pairs
}

fn position(text: &str, at: usize) -> (usize, usize) {
    (text[..at].split('\n').count(), text[..at].rsplit('\n').next().unwrap().chars().count() + 1)
}

fn check_each_closer(text: &str, report: impl Fn(&str) -> String) {
    let pairs = pairs(text);
    assert!(pairs.len() > 20);
    for &(open, close) in &pairs {
        let without = |at: usize| [&text[..at], &text[at + 1..]].concat();
        let (broken, closer) = (without(close), &text[close..=close]);
        let report = report(&broken);
        // Either of `))` leaves the same text, so either opener is a right answer.
        let twins =
            pairs.iter().filter(|pair| pair.1.abs_diff(close) < 3 && without(pair.1) == broken);
        let is_shown = |&(open, _): &(usize, usize)| {
            let (line, column) = position(text, open);
            let is_named = report.contains(&format!(".ron:{line}:{column}\n"));
            // On the mistake's own line it is only underlined, from just under the bracket.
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
            report.starts_with(&title) && twins.into_iter().any(is_shown),
            "opened at {:?}, closed at {:?}\n{report}",
            position(text, open),
            position(text, close)
        );
    }
}

#[test]
fn each_closer_left_out_of_a_level_is_traced_to_its_opener() {
    let of_level = |text: &str| Level::parse(text).unwrap_err().to_string();
    for name in ["classic", "bands", "drones", "campaign/07-the-ford", "campaign/12-eclipse"] {
        let text = read_shipped(&format!("assets/levels/{name}.ron"));
        check_each_closer(&text, of_level);
    }
    // The kinds of units.ron are read before a level's own fields are missed.
    check_each_closer(&read_shipped("assets/units.ron"), of_level);
}

#[test]
fn so_is_each_left_out_of_a_plan() {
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
