//! Edits values in the text of a file. Only the characters of the edited value change, so comments,
//! order and layout are kept. Each edit returns none if the file is malformed or lacks the place.
//!
//! A value of several lines is passed without indentation, and is indented to suit its new place.

use std::ops::Range;

use super::{
    Place, Source,
    comments::{ItemComments, line_start},
    quoted,
    tree::Node,
};

/// A byte range of the parsed text, and the text that replaces it.
type Splice = (Range<usize>, String);

/// An edit that sets or removes the value at one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// The enclosing values that must exist first, outermost first. Each has the text to write if
    /// it is missing.
    pub required_parents: Vec<(Place, String)>,
    /// The path to the value that is set or removed.
    pub place: Place,
    /// The text of the new value. None removes the field.
    pub value: Option<String>,
}

impl Source {
    /// Applies a [`Patch`]. Removing a value that is not there changes nothing.
    pub fn patched(&self, Patch { required_parents, place, value }: &Patch) -> Option<Self> {
        let Some(value) = value else { return self.remove(place).or(Some(self.clone())) };
        let ensure = |text: Self, (place, empty): &(Place, String)| text.ensure(place, empty);
        required_parents.iter().try_fold(self.clone(), ensure)?.set(place, value)
    }

    /// Returns the text of the value at each place, including the comments inside it.
    pub fn values(&self, places: impl IntoIterator<Item = Place>) -> Option<Vec<String>> {
        let root = Node::root(&self.text)?;
        let value = |place: Place| Some(self.unindented_value(place.find(&root, &self.text)?));
        places.into_iter().map(value).collect()
    }

    /// Returns the text of the value at `place`, including the comments inside it.
    pub fn value(&self, place: &Place) -> Option<String> {
        self.values([place.clone()])?.pop()
    }

    /// Returns the name and the text of each field of the value at `place`.
    pub fn fields(&self, place: &Place) -> Option<Vec<(String, String)>> {
        let root = Node::root(&self.text)?;
        let field =
            |node: &Node| Some((self.text[node.name.clone()?].into(), self.unindented_value(node)));
        place.find(&root, &self.text)?.members.iter().map(field).collect()
    }

    /// Changes the key of a map's entry.
    pub fn rename(&self, place: &Place, key: &str) -> Option<Self> {
        self.edit(|root| Some(vec![(place.find(root, &self.text)?.name.clone()?, quoted(key))]))
    }

    /// Swaps two items of a list, together with their comments.
    pub fn swap(&self, list: &Place, indices: [usize; 2]) -> Option<Self> {
        self.edit(|root| {
            let list = list.find(root, &self.text)?;
            let [one, other] = indices.map(|index| Some(list.members.get(index)?.value.clone()));
            let mut pairs = vec![[one?, other?]];
            if let [Some(one), Some(other)] =
                indices.map(|index| ItemComments::of(list, index, &self.text))
            {
                pairs.extend([[one.above, other.above], [one.after, other.after]]);
            }
            let both_ways = pairs.into_iter().flat_map(|[a, b]| [(a.clone(), b.clone()), (b, a)]);
            Some(both_ways.map(|(to, from)| (to, self.as_written(from))).collect())
        })
    }

    /// Whether a value is written at `place`. An explicit `None` counts as no value.
    pub fn has(&self, place: &Place) -> bool {
        Node::root(&self.text).is_some_and(|root| {
            place
                .find(&root, &self.text)
                .is_some_and(|node| &self.text[node.value.clone()] != "None")
        })
    }

    /// Writes `value` at `place`. A missing field or map entry is added, and so is the next item of
    /// a list.
    pub fn set(&self, place: &Place, value: &str) -> Option<Self> {
        self.edit(|root| match place.find(root, &self.text) {
            Some(member) => {
                Some(vec![(member.value.clone(), self.indented_for(member.start, value))])
            }
            None => {
                let parent = place.parent().find(root, &self.text)?;
                let name = match self.text.as_bytes()[parent.close?] {
                    b'}' => quoted(place.name()),
                    b')' => place.name().into(),
                    _ => return self.append(parent, value),
                };
                self.append(parent, &format!("{name}: {value}"))
            }
        })
    }

    /// Replaces several existing values in one pass.
    pub fn replace(&self, values: impl IntoIterator<Item = (Place, String)>) -> Option<Self> {
        self.edit(|root| {
            values
                .into_iter()
                .map(|(place, value)| Some((place.find(root, &self.text)?.value.clone(), value)))
                .collect()
        })
    }

    /// Writes `empty` at `place`, unless a value is already there.
    pub fn ensure(&self, place: &Place, empty: &str) -> Option<Self> {
        if self.has(place) { Some(self.clone()) } else { self.set(place, empty) }
    }

    /// Inserts `item` into a list before `index`, or at the end if `index` is past it.
    pub fn insert(&self, list: &Place, index: usize, item: &str) -> Option<Self> {
        self.edit(|root| {
            let list = list.find(root, &self.text)?;
            let Some(&Node { start, .. }) = list.members.get(index) else {
                return self.append(list, item);
            };
            let item = self.indented_for(start, item);
            let Some(indent) = self.indent_before(start) else {
                return Some(vec![(start..start, format!("{item}, "))]);
            };
            let comments = ItemComments::of(list, index, &self.text);
            let line = comments.map_or(start - indent.len(), |comments| comments.above.start);
            Some(vec![(line..line, format!("{indent}{item},{}", self.newline()))])
        })
    }

    /// Removes the value at `place`. Its lines and [its comments](super::comments) go too, unless
    /// another value shares those lines.
    pub fn remove(&self, place: &Place) -> Option<Self> {
        self.remove_all([place.clone()])
    }

    /// Removes several values in one pass, each as [`Self::remove`] does.
    pub fn remove_all(&self, places: impl IntoIterator<Item = Place>) -> Option<Self> {
        self.edit(|root| {
            let ranges = places.into_iter().map(|place| self.removal_range(root, &place));
            let mut ranges: Vec<_> = ranges.collect::<Option<_>>()?;
            ranges.sort_by_key(|range| range.start);
            // Neighbours on a line may both claim the comma between them.
            let mut end_of_previous = 0;
            let splice = |Range { start, end }| {
                let range = end_of_previous.max(start)..end_of_previous.max(end);
                end_of_previous = range.end;
                (range, String::new())
            };
            Some(ranges.into_iter().map(splice).collect())
        })
    }

    /// Returns the byte range to delete in order to remove the value at `place`.
    fn removal_range(&self, root: &Node, place: &Place) -> Option<Range<usize>> {
        let (parent, node) =
            (place.parent().find(root, &self.text)?, place.find(root, &self.text)?);
        if let Some(comments) =
            ItemComments::of(parent, parent.members.element_offset(node)?, &self.text)
        {
            return Some(comments.above.start..comments.next_line);
        }
        let (start, end) = (node.start, node.end());
        let (before, after) = (
            self.text[..start].trim_end_matches([' ', '\t']),
            self.text[end..].trim_start_matches([' ', '\t']),
        );
        Some(match self.indent_before(start) {
            None if node.comma.is_none() => before.strip_suffix(',').map_or(start, str::len)..end,
            None if after.starts_with(['\r', '\n']) => before.len()..end,
            _ => start..self.text.len() - after.len(),
        })
    }

    /// Returns the splices that add `item` as the last member of `parent`. It gets its own line if
    /// the closing bracket has one, and otherwise follows the last member. An empty list or map
    /// whose field starts a line is expanded to several lines, if the item has brackets.
    fn append(&self, parent: &Node, item: &str) -> Option<Vec<Splice>> {
        let (close, last) = (parent.close?, parent.members.last());
        let after = |last: &Node| last.value.end..last.value.end;
        let Some(outer) = self.indent_before(close) else {
            let expands = matches!(&self.text[parent.value.clone()], "[]" | "{}")
                && self.indent_before(parent.start).is_some()
                && item.contains(['(', '[']);
            let lines = format!("\n    {},\n", item.replace('\n', "\n    "));
            let item = self.indented_for(parent.start, if expands { &lines } else { item });
            return Some(vec![match last {
                Some(last) => (after(last), format!(", {item}")),
                None => (close..close, item),
            }]);
        };
        let indent = (parent.members.iter())
            .find_map(|member| self.indent_before(member.start))
            .map_or(format!("{outer}    "), String::from);
        let line = close - outer.len();
        let comma = last.filter(|last| last.comma.is_none()).map(|last| (after(last), ",".into()));
        let item = item.replace('\n', &format!("{}{indent}", self.newline()));
        let item = (line..line, format!("{indent}{item},{}", self.newline()));
        Some(comma.into_iter().chain([item]).collect())
    }

    /// Returns the text before `offset` on its line, if that is only white space.
    fn indent_before(&self, offset: usize) -> Option<&str> {
        line_start(&self.text, offset).map(|start| &self.text[start..offset])
    }

    /// Returns a line ending followed by the indentation of the line that contains `offset`.
    fn line_break_at(&self, offset: usize) -> String {
        let line = self.text[..offset].rsplit('\n').next().unwrap_or_default();
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        format!("{}{}", self.newline(), &line[..indent])
    }

    /// Indents the later lines of `value` to match the line that contains `offset`.
    fn indented_for(&self, offset: usize, value: &str) -> String {
        value.replace('\n', &self.line_break_at(offset))
    }

    /// Returns the text of a node's value, without the indentation of its place and with `\n` line
    /// endings.
    fn unindented_value(&self, node: &Node) -> String {
        let value = self.as_written(node.value.clone());
        value.replace(&self.line_break_at(node.start), "\n").replace('\r', "")
    }

    /// Returns the text as saved that corresponds to `range` of the parsed text.
    fn as_written(&self, range: Range<usize>) -> String {
        if self.written.len() == self.text.len() {
            return self.written[range].into();
        }
        let [before, length] = [0..range.start, range].map(|part| self.text[part].chars().count());
        self.written.chars().skip(before).take(length).collect()
    }

    /// Returns the line ending that the file uses, judging by its first line.
    fn newline(&self) -> &'static str {
        let first_line = self.text.split('\n').next().unwrap_or_default();
        if first_line.ends_with('\r') { "\r\n" } else { "\n" }
    }

    /// Applies the splices that `plan` works out from the syntax tree. None if they overlap.
    fn edit(&self, plan: impl FnOnce(&Node) -> Option<Vec<Splice>>) -> Option<Self> {
        let mut splices = plan(&Node::root(&self.text)?)?;
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        // The parsed text and the written one match character for character, but not byte for byte.
        let (mut written, mut edited, mut end_of_previous) =
            (self.written.chars(), String::new(), 0);
        for (range, new) in splices {
            edited.extend(
                written.by_ref().take(self.text.get(end_of_previous..range.start)?.chars().count()),
            );
            written.by_ref().take(self.text[range.clone()].chars().count()).for_each(drop);
            edited += &new;
            end_of_previous = range.end;
        }
        edited.extend(written);
        Some(self.with_text(&edited))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "// Café\n(\n\tsize:\u{a0}(500,  400.0), // wide\n\twalls: [\n\t\t[(1, 2), /* bend */ (3, 4)], // first\n\t\t[(5, 6), (7, 8)]\n\t],\n\tgates: {},\n)\n";

    /// Checks that `edit` turns `old` into `new` and changes nothing else, with either line ending.
    fn check(edit: impl Fn(&Source) -> Option<Source>, old: &str, new: &str) {
        assert!(FILE.contains(old));
        for ending in ["\n", "\r\n"] {
            let edited = edit(&Source::new("", &FILE.replace('\n', ending))).unwrap();
            assert_eq!(*edited.written, FILE.replacen(old, new, 1).replace('\n', ending));
        }
    }

    #[test]
    fn an_edit_changes_only_its_own_text() {
        let walls = Place::of("walls");
        check(|file| file.set(&Place::of("size").item(1), "9"), "400.0", "9");
        check(
            |file| {
                file.replace([
                    (walls.item(1).item(0).item(1), "60".into()),
                    (walls.item(0).item(0).item(0), "10".into()),
                ])
            },
            "1, 2), /* bend */ (3, 4)], // first\n\t\t[(5, 6",
            "10, 2), /* bend */ (3, 4)], // first\n\t\t[(5, 60",
        );
        check(|file| file.set(&Place::of("lives"), "3"), "{},\n", "{},\n\tlives: 3,\n");
        check(
            |file| file.set(&Place::of("gates").field("in"), "[]"),
            "{}",
            "{\n\t    \"in\": [],\n\t}",
        );
        check(|file| file.insert(&walls, 2, "[]"), "(7, 8)]\n", "(7, 8)],\n\t\t[],\n");
        check(|file| file.insert(&walls, 1, "[]"), "\t\t[(5", "\t\t[],\n\t\t[(5");
        check(|file| file.insert(&walls.item(1), 1, "(0, 0)"), "(7, 8)", "(0, 0), (7, 8)");
        check(|file| file.insert(&walls.item(1), 2, "(0, 0)"), "(7, 8)", "(7, 8), (0, 0)");
        check(|file| file.remove(&walls.item(1)), "\t\t[(5, 6), (7, 8)]\n", "");
        check(
            |file| file.remove(&walls.item(0)),
            "\t\t[(1, 2), /* bend */ (3, 4)], // first\n",
            "",
        );
        check(|file| file.remove(&walls.item(1).item(1)), ", (7, 8)", "");
        check(
            |file| file.remove_all([1, 0].map(|index| walls.item(1).item(index))),
            "(5, 6), (7, 8)",
            "",
        );
        check(|file| file.set(&walls.item(1).item(2), "(0, 0)"), "(7, 8)", "(7, 8), (0, 0)");
        check(|file| file.remove(&walls.item(0).item(0)), "(1, 2), ", "");
    }

    const WAVES: &str = "(waves: [ // all
    // A run.
    (pay: 1),
    (pay: 2), /* two */

    // Far above.

    /* Long,
    // and */
    // large.
    (groups: [
        // inside
    ]), // three
    (pay: 4), (pay: 5), // both
    // Last.
    (pay: 6)
])";

    #[test]
    fn an_item_goes_with_its_own_comments_and_no_others() {
        let third = &WAVES[WAVES.find("    /* Long").unwrap()..WAVES.find("    (pay: 4)").unwrap()];
        let removed = [
            "    (pay: 1),\n",
            "    (pay: 2), /* two */\n",
            third,
            "(pay: 4), ",
            "(pay: 5), ",
            "    // Last.\n    (pay: 6)\n",
        ];
        for (index, removed) in removed.into_iter().enumerate() {
            let edited = Source::new("", WAVES).remove(&Place::of("waves").item(index)).unwrap();
            assert_eq!(*edited.written, WAVES.replace(removed, ""));
        }
    }

    #[test]
    fn items_change_places_with_their_comments_and_a_copy_keeps_its_layout() {
        let (file, list) = (Source::new("", WAVES), Place::of("waves"));
        let swapped = file.swap(&list, [2, 5]).unwrap();
        assert!(swapped.written.contains("above.\n\n    // Last.\n    (pay: 6),\n    (pay: 4)"));
        assert!(
            swapped
                .written
                .ends_with("large.\n    (groups: [\n        // inside\n    ]) // three\n])")
        );
        let run = file.swap(&list, [1, 0]).unwrap();
        assert!(run.written.contains("// A run.\n    (pay: 2), /* two */\n    (pay: 1),\n"));

        let copied = file.insert(&list, 5, &file.value(&list.item(2)).unwrap()).unwrap();
        let copy = "    (groups: [\n        // inside\n    ]),\n    // Last.";
        assert_eq!(*copied.written, WAVES.replace("    // Last.", copy));
    }

    #[test]
    fn a_file_is_saved_as_utf_8_whatever_encoding_it_came_in() {
        let marked = format!("\u{feff}{FILE}");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        for bytes in [
            FILE.into(),
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            let same = Source::decode("".as_ref(), &bytes)
                .unwrap()
                .set(&Place::of("size").item(0), "500")
                .unwrap();
            assert_eq!(same.encode(), FILE.as_bytes());
        }
    }
}
