//! Which comments belong to an item of a list, and so move with it and go with it: those inside it,
//! the one that ends its line, and those straight above it. A comment that heads a run of one-line
//! items is the run's.

use std::ops::Range;

use super::{
    tokens::{Kind, tokens},
    tree::Node,
};

/// The text round an item that has its lines to itself. Offsets are in bytes.
pub(super) struct Margins {
    /// The whole lines of its comments, up to the start of its own line.
    pub above: Range<usize>,
    /// From its comma to the end of its line, less the line's ending.
    pub after: Range<usize>,
    /// Where the next line starts.
    pub next_line: usize,
}

impl Margins {
    /// None if the member `index` of `list` shares a line with anything but comments.
    pub fn of(list: &Node, index: usize, text: &str) -> Option<Self> {
        let item = list.members.get(index)?;
        let line = line_start(text, item.start)?;
        let next_line = item.end() + text[item.end()..].find('\n')? + 1;
        let rest = text[item.end()..next_line].trim_end_matches(['\r', '\n']);
        if !is_blank(rest) {
            return None;
        }
        let next = list.members.get(index + 1);
        let is_in_a_run = !text[item.value.clone()].contains('\n')
            && next.is_some_and(|next| line_start(text, next.start) == Some(next_line));
        let floor = index.checked_sub(1).map_or(list.value.start, |it| list.members[it].end());
        let top = if is_in_a_run { line } else { top_of_comments(text, floor..line) };
        Some(Self { above: top..line, after: item.end()..item.end() + rest.len(), next_line })
    }
}

/// The start of the line, if only white space lies between that and `offset`.
pub(super) fn line_start(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then_some(before.len())
}

/// Nothing but white space and whole comments.
fn is_blank(text: &str) -> bool {
    tokens(text).next().is_none()
}

/// The start of the unbroken lines of comment that `gap` ends with.
fn top_of_comments(text: &str, gap: Range<usize>) -> usize {
    let starts = text[gap.clone()].rmatch_indices('\n').skip(1).map(|(at, _)| gap.start + at + 1);
    let unbroken =
        starts.take_while(|&at| text[at..].lines().next().is_some_and(|it| !it.trim().is_empty()));
    // A cut must not fall inside a block comment.
    let is_clean_cut = |&at: &usize| {
        is_blank(&text[at..gap.end])
            && tokens(&text[gap.start..at]).all(|it| it.kind != Kind::Endless)
    };
    unbroken.filter(is_clean_cut).last().unwrap_or(gap.end)
}
