//! Changing one value of a file. Only its own characters change, so comments, order and layout
//! survive. Each edit gives none if the file does not parse or lacks the place.

use std::ops::Range;

use super::{Place, Source, tree::Node};

/// Replaces some bytes of the parsed text.
type Splice = (Range<usize>, String);

impl Source {
    /// A `None` is the same as nothing.
    pub fn has(&self, place: &Place) -> bool {
        Node::root(&self.text).is_some_and(|root| {
            place.find(&root, &self.text).is_some_and(|it| &self.text[it.value.clone()] != "None")
        })
    }

    /// Writes `value` at `place`. A field or entry that was left out is added.
    pub fn set(&self, place: &Place, value: &str) -> Option<Self> {
        self.edit(|root| match place.find(root, &self.text) {
            Some(member) => Some(vec![(member.value.clone(), value.into())]),
            None => {
                let parent = place.parent().find(root, &self.text)?;
                let name = match self.text.as_bytes()[parent.close?] {
                    b'}' => format!("{:?}", place.name()),
                    b')' => place.name().into(),
                    _ => return None,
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
            let gap = self
                .own_indent(start)
                .map_or(" ".into(), |indent| format!("{}{indent}", self.newline()));
            Some(vec![(start..start, format!("{item},{gap}"))])
        })
    }

    /// Takes its line with it, unless a comment or another value is on that.
    pub fn remove(&self, place: &Place) -> Option<Self> {
        self.edit(|root| {
            let &Node { start, ref value, comma, .. } = place.find(root, &self.text)?;
            let end = comma.unwrap_or(value.end);
            let (before, after) = (
                self.text[..start].trim_end_matches([' ', '\t']),
                self.text[end..].trim_start_matches([' ', '\t']),
            );
            let past = |rest: &str| self.text.len() - rest.len();
            let range = match (self.own_indent(start), after.strip_prefix(self.newline())) {
                (Some(_), Some(next_line)) => before.len()..past(next_line),
                (None, Some(_)) if comma.is_some() => before.len()..end,
                (None, _) if comma.is_none() => {
                    before.strip_suffix(',').map_or(start, str::len)..end
                }
                _ => start..past(after),
            };
            Some(vec![(range, String::new())])
        })
    }

    /// On a line of its own if the closing bracket has one, or else after the last member.
    fn append(&self, parent: &Node, item: &str) -> Option<Vec<Splice>> {
        let (close, last) = (parent.close?, parent.members.last());
        let after = |last: &Node| last.value.end..last.value.end;
        let Some(outer) = self.own_indent(close) else {
            return Some(vec![
                last.map_or((close..close, item.into()), |last| (after(last), format!(", {item}"))),
            ]);
        };
        let indent = (parent.members.iter())
            .find_map(|member| self.own_indent(member.start))
            .map_or(format!("{outer}    "), String::from);
        let line = close - outer.len();
        let comma = last.filter(|last| last.comma.is_none()).map(|last| (after(last), ",".into()));
        let item = (line..line, format!("{indent}{item},{}", self.newline()));
        Some(comma.into_iter().chain([item]).collect())
    }

    /// What precedes `offset` on its line, if that is only white space.
    fn own_indent(&self, offset: usize) -> Option<&str> {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then(|| &self.text[before.len()..offset])
    }

    fn newline(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    fn edit(&self, plan: impl FnOnce(&Node) -> Option<Vec<Splice>>) -> Option<Self> {
        let mut splices = plan(&Node::root(&self.text)?)?;
        splices.sort_by_key(|(range, _)| range.start);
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
        check(|file| file.set(&Place::of("gates").field("in"), "[]"), "{}", "{\"in\": []}");
        check(|file| file.insert(&walls, 2, "[]"), "(7, 8)]\n", "(7, 8)],\n\t\t[],\n");
        check(|file| file.insert(&walls, 1, "[]"), "\t\t[(5", "\t\t[],\n\t\t[(5");
        check(|file| file.insert(&walls.item(1), 1, "(0, 0)"), "(7, 8)", "(0, 0), (7, 8)");
        check(|file| file.insert(&walls.item(1), 2, "(0, 0)"), "(7, 8)", "(7, 8), (0, 0)");
        check(|file| file.remove(&walls.item(1)), "\t\t[(5, 6), (7, 8)]\n", "");
        check(|file| file.remove(&walls.item(0)), "[(1, 2), /* bend */ (3, 4)], ", "");
        check(|file| file.remove(&walls.item(1).item(1)), ", (7, 8)", "");
        check(|file| file.remove(&walls.item(0).item(0)), "(1, 2), ", "");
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
