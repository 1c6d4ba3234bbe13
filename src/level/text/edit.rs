//! Changing one value of a file. Only its own characters change, so comments, order and layout
//! survive. Each edit gives none if the file does not parse or lacks the place.
//!
//! A value of several lines is passed with no indent of its own, and gets that of its new place.

use std::ops::Range;

use super::{
    Place, Source,
    comments::{Margins, line_start},
    tree::Node,
};

/// Replaces some bytes of the parsed text.
type Splice = (Range<usize>, String);

/// A new value for one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// What must be there first, outermost first, each with the value to write if it is not.
    pub needs: Vec<(Place, String)>,
    pub place: Place,
    /// None leaves the field out.
    pub value: Option<String>,
}

impl Source {
    pub fn patched(&self, Patch { needs, place, value }: &Patch) -> Option<Self> {
        let Some(value) = value else { return self.remove(place).or(Some(self.clone())) };
        let ensure = |text: Self, (place, empty): &(Place, String)| text.ensure(place, empty);
        needs.iter().try_fold(self.clone(), ensure)?.set(place, value)
    }

    /// The text of each value, with the comments inside it.
    pub fn values(&self, places: impl IntoIterator<Item = Place>) -> Option<Vec<String>> {
        let root = Node::root(&self.text)?;
        let value = |place: Place| Some(self.lifted(place.find(&root, &self.text)?));
        places.into_iter().map(value).collect()
    }

    pub fn value(&self, place: &Place) -> Option<String> {
        self.values([place.clone()])?.pop()
    }

    /// The fields of the value at `place`: each one's name and text.
    pub fn fields(&self, place: &Place) -> Option<Vec<(String, String)>> {
        let root = Node::root(&self.text)?;
        let field = |it: &Node| Some((self.text[it.name.clone()?].into(), self.lifted(it)));
        place.find(&root, &self.text)?.members.iter().map(field).collect()
    }

    /// Changes the key of a map's entry.
    pub fn rename(&self, place: &Place, key: &str) -> Option<Self> {
        self.edit(|root| {
            Some(vec![(place.find(root, &self.text)?.name.clone()?, format!("{key:?}"))])
        })
    }

    /// Two items of a list change places, each with its comments.
    pub fn swap(&self, list: &Place, indices: [usize; 2]) -> Option<Self> {
        self.edit(|root| {
            let list = list.find(root, &self.text)?;
            let [one, other] = indices.map(|index| Some(list.members.get(index)?.value.clone()));
            let mut pairs = vec![[one?, other?]];
            if let [Some(one), Some(other)] = indices.map(|it| Margins::of(list, it, &self.text)) {
                pairs.extend([[one.above, other.above], [one.after, other.after]]);
            }
            let both_ways = pairs.into_iter().flat_map(|[a, b]| [(a.clone(), b.clone()), (b, a)]);
            Some(both_ways.map(|(to, from)| (to, self.as_written(from))).collect())
        })
    }

    /// A `None` is the same as nothing.
    pub fn has(&self, place: &Place) -> bool {
        Node::root(&self.text).is_some_and(|root| {
            place.find(&root, &self.text).is_some_and(|it| &self.text[it.value.clone()] != "None")
        })
    }

    /// Writes `value` at `place`. A field or entry that was left out is added, as is a list's next item.
    pub fn set(&self, place: &Place, value: &str) -> Option<Self> {
        self.edit(|root| match place.find(root, &self.text) {
            Some(member) => Some(vec![(member.value.clone(), self.laid_at(member.start, value))]),
            None => {
                let parent = place.parent().find(root, &self.text)?;
                let name = match self.text.as_bytes()[parent.close?] {
                    b'}' => format!("{:?}", place.name()),
                    b')' => place.name().into(),
                    _ => return self.append(parent, value),
                };
                self.append(parent, &format!("{name}: {value}"))
            }
        })
    }

    /// Writes many values that are there already.
    pub fn replace(&self, values: impl IntoIterator<Item = (Place, String)>) -> Option<Self> {
        self.edit(|root| {
            values
                .into_iter()
                .map(|(place, value)| Some((place.find(root, &self.text)?.value.clone(), value)))
                .collect()
        })
    }

    /// Writes `empty` at `place` unless something is there.
    pub fn ensure(&self, place: &Place, empty: &str) -> Option<Self> {
        if self.has(place) { Some(self.clone()) } else { self.set(place, empty) }
    }

    /// Puts `item` into a list before `index`, or at its end.
    pub fn insert(&self, list: &Place, index: usize, item: &str) -> Option<Self> {
        self.edit(|root| {
            let list = list.find(root, &self.text)?;
            let Some(&Node { start, .. }) = list.members.get(index) else {
                return self.append(list, item);
            };
            let item = self.laid_at(start, item);
            let Some(indent) = self.own_indent(start) else {
                return Some(vec![(start..start, format!("{item}, "))]);
            };
            let margins = Margins::of(list, index, &self.text);
            let line = margins.map_or(start - indent.len(), |it| it.above.start);
            Some(vec![(line..line, format!("{indent}{item},{}", self.newline()))])
        })
    }

    /// Takes its lines with it, and [its comments](super::comments), unless another value is on those.
    pub fn remove(&self, place: &Place) -> Option<Self> {
        self.remove_all([place.clone()])
    }

    pub fn remove_all(&self, places: impl IntoIterator<Item = Place>) -> Option<Self> {
        self.edit(|root| {
            let ranges = places.into_iter().map(|place| self.extent(root, &place));
            let mut ranges: Vec<_> = ranges.collect::<Option<_>>()?;
            ranges.sort_by_key(|range| range.start);
            // Neighbours on a line may both claim the comma between them.
            let mut done = 0;
            let splice = |Range { start, end }| {
                let range = done.max(start)..done.max(end);
                done = range.end;
                (range, String::new())
            };
            Some(ranges.into_iter().map(splice).collect())
        })
    }

    /// All that goes when the value at `place` does.
    fn extent(&self, root: &Node, place: &Place) -> Option<Range<usize>> {
        let (parent, node) =
            (place.parent().find(root, &self.text)?, place.find(root, &self.text)?);
        if let Some(margins) = Margins::of(parent, parent.members.element_offset(node)?, &self.text)
        {
            return Some(margins.above.start..margins.next_line);
        }
        let (start, end) = (node.start, node.end());
        let (before, after) = (
            self.text[..start].trim_end_matches([' ', '\t']),
            self.text[end..].trim_start_matches([' ', '\t']),
        );
        Some(match self.own_indent(start) {
            None if node.comma.is_none() => before.strip_suffix(',').map_or(start, str::len)..end,
            None if after.starts_with(['\r', '\n']) => before.len()..end,
            _ => start..self.text.len() - after.len(),
        })
    }

    /// On a line of its own if the closing bracket has one, or else after the last member. An empty
    /// list or map at the top of the file opens out for its first item, unless that is a name.
    fn append(&self, parent: &Node, item: &str) -> Option<Vec<Splice>> {
        let (close, last) = (parent.close?, parent.members.last());
        let after = |last: &Node| last.value.end..last.value.end;
        let Some(outer) = self.own_indent(close) else {
            let opens_out = matches!(&self.text[parent.value.clone()], "[]" | "{}")
                && self.own_indent(parent.start).is_some()
                && item.contains(['(', '[']);
            let lines = format!("\n    {},\n", item.replace('\n', "\n    "));
            let item = self.laid_at(parent.start, if opens_out { &lines } else { item });
            return Some(vec![match last {
                Some(last) => (after(last), format!(", {item}")),
                None => (close..close, item),
            }]);
        };
        let indent = (parent.members.iter())
            .find_map(|member| self.own_indent(member.start))
            .map_or(format!("{outer}    "), String::from);
        let line = close - outer.len();
        let comma = last.filter(|last| last.comma.is_none()).map(|last| (after(last), ",".into()));
        let item = item.replace('\n', &format!("{}{indent}", self.newline()));
        let item = (line..line, format!("{indent}{item},{}", self.newline()));
        Some(comma.into_iter().chain([item]).collect())
    }

    /// What precedes `offset` on its line, if that is only white space.
    fn own_indent(&self, offset: usize) -> Option<&str> {
        line_start(&self.text, offset).map(|start| &self.text[start..offset])
    }

    /// A line's ending, and the white space that the line of `offset` begins with.
    fn line_break_at(&self, offset: usize) -> String {
        let line = self.text[..offset].rsplit('\n').next().unwrap_or_default();
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        format!("{}{}", self.newline(), &line[..indent])
    }

    fn laid_at(&self, offset: usize, value: &str) -> String {
        value.replace('\n', &self.line_break_at(offset))
    }

    /// Its value, without the indent of its place.
    fn lifted(&self, node: &Node) -> String {
        let value = self.as_written(node.value.clone());
        value.replace(&self.line_break_at(node.start), "\n").replace('\r', "")
    }

    fn as_written(&self, range: Range<usize>) -> String {
        if self.written.len() == self.text.len() {
            return self.written[range].into();
        }
        let [before, length] = [0..range.start, range].map(|it| self.text[it].chars().count());
        self.written.chars().skip(before).take(length).collect()
    }

    fn newline(&self) -> &'static str {
        let first_line = self.text.split('\n').next().unwrap_or_default();
        if first_line.ends_with('\r') { "\r\n" } else { "\n" }
    }

    fn edit(&self, plan: impl FnOnce(&Node) -> Option<Vec<Splice>>) -> Option<Self> {
        let mut splices = plan(&Node::root(&self.text)?)?;
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        // The parsed text and the written one match character for character, but not byte for byte.
        let (mut written, mut edited, mut done) = (self.written.chars(), String::new(), 0);
        for (range, new) in splices {
            edited.extend(written.by_ref().take(self.text.get(done..range.start)?.chars().count()));
            written.by_ref().take(self.text[range.clone()].chars().count()).for_each(drop);
            edited += &new;
            done = range.end;
        }
        edited.extend(written);
        Some(self.rewritten(&edited))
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
            |file| file.remove_all([1, 0].map(|it| walls.item(1).item(it))),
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
        let gone = [
            "    (pay: 1),\n",
            "    (pay: 2), /* two */\n",
            third,
            "(pay: 4), ",
            "(pay: 5), ",
            "    // Last.\n    (pay: 6)\n",
        ];
        for (index, gone) in gone.into_iter().enumerate() {
            let edited = Source::new("", WAVES).remove(&Place::of("waves").item(index)).unwrap();
            assert_eq!(*edited.written, WAVES.replace(gone, ""));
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
    fn a_file_is_saved_in_the_encoding_that_it_came_in() {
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
            assert_eq!(same.encode(), bytes);
        }
    }
}
