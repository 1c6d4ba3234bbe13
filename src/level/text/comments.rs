//! Decides which comments belong to an item of a list, so that they are moved or removed with it.
//! They are the comments inside it, the one at the end of its line, and those directly above it. A
//! comment above a run of one-line items belongs to the whole run, and stays where it is.

use std::ops::Range;

use super::{
    tokens::{TokenKind, tokens},
    tree::Node,
};

/// The comments around an item that shares its lines with no other value. Offsets are in bytes.
pub(super) struct ItemComments {
    /// The comment lines above the item, up to the start of the item's own line.
    pub above: Range<usize>,
    /// The range from the item's comma to the end of its line, without the line ending.
    pub after: Range<usize>,
    /// Where the next line starts.
    pub next_line: usize,
}

impl ItemComments {
    /// Finds the comments around the member `index` of `list`. None if it shares a line with
    /// anything but comments.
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
        let gap_start =
            index.checked_sub(1).map_or(list.value.start, |previous| list.members[previous].end());
        let top = if is_in_a_run { line } else { top_of_comments(text, gap_start..line) };
        Some(Self { above: top..line, after: item.end()..item.end() + rest.len(), next_line })
    }
}

/// Returns the start of the line that contains `offset`, if only white space comes before `offset`
/// on it.
pub(super) fn line_start(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then_some(before.len())
}

/// Whether `text` holds nothing but white space and complete comments.
fn is_blank(text: &str) -> bool {
    tokens(text).next().is_none()
}

/// Returns the start of the consecutive comment lines at the end of `gap`, or the end of `gap` if
/// there are none.
fn top_of_comments(text: &str, gap: Range<usize>) -> usize {
    let starts =
        text[gap.clone()].rmatch_indices('\n').skip(1).map(|(offset, _)| gap.start + offset + 1);
    let consecutive = starts.take_while(|&offset| {
        text[offset..].lines().next().is_some_and(|line| !line.trim().is_empty())
    });
    // A cut must not fall inside a block comment.
    let is_clean_cut = |&offset: &usize| {
        is_blank(&text[offset..gap.end])
            && tokens(&text[gap.start..offset]).all(|token| token.kind != TokenKind::Unclosed)
    };
    consecutive.filter(is_clean_cut).last().unwrap_or(gap.end)
}
