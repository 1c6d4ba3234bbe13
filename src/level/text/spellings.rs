//! Tests that write one level in many random but legal spellings. Every spelling must mean the
//! same, and must be possible to locate values in and to edit.

use std::ops::Range;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Place, Source, quoted, tree::Node};
use crate::level::format;

/// A RON value, independent of how it is spelled.
enum Value {
    Whole(u32),
    /// The number 0.5.
    Half,
    Text(&'static str),
    /// An enum variant and its fields.
    Variant(&'static str, Vec<(&'static str, Value)>),
    /// A struct's name and its fields.
    Struct(&'static str, Vec<(&'static str, Value)>),
    /// A tuple of two numbers, with its type's name.
    Pair(&'static str, u32, u32),
    List(Vec<Value>),
    Map(Vec<(&'static str, Value)>),
    Optional(Box<Value>),
}

/// Returns a level that uses every sort of value.
fn sample_level() -> Value {
    use Value::*;
    let some = |value| Optional(Box::new(value));
    let point = |x, y| Pair("Vec2", x, y);
    let line = |x| List(vec![point(x, 40), point(91, 0), point(1000, 44)]);
    let band = |to, act| Struct("Band", vec![("to", Whole(to)), ("act", act)]);
    let laser = Variant("Laser", vec![("damage", Whole(2)), ("reload", Half)]);
    let kind = vec![
        ("bands", some(List(vec![band(30, Variant("Blind", vec![])), band(240, laser)]))),
        ("drones", some(Struct("Drones", vec![]))),
    ];
    let rocks = vec![("area", line(7)), ("count", Whole(8)), ("radius", some(Pair("", 5, 25)))];
    let group = vec![("troop", Text("mite")), ("count", some(Whole(39))), ("pace", some(Half))];
    let wave = vec![("groups", List(vec![Struct("Group", group)]))];
    Struct(
        "Level",
        vec![
            ("format", some(Whole(1))),
            ("name", some(Text("Gué \"(/* ] // \\"))),
            ("size", point(1040, 600)),
            ("seed", Whole(34)),
            ("credits", Whole(255)),
            ("walls", List(vec![line(1), line(2)])),
            ("rocks", List(vec![])),
            ("rock_fields", List(vec![Struct("RockField", rocks)])),
            ("gates", Map(vec![("a: \"b\"", line(3)), ("é", line(4))])),
            ("waves", List(vec![Struct("Wave", wave)])),
            ("turret_kinds", Map(vec![("guard", Struct("TurretKind", kind))])),
            ("barricade", some(Struct("Barricade", vec![("cost", some(Whole(40)))]))),
        ],
    )
}

/// An edit that is valid for the sample level, however it is spelled.
#[derive(Debug)]
enum Edit {
    Set(Place, &'static str),
    Insert(Place, usize, String),
    Remove(Place),
}

/// Writes a [`Value`] in a random spelling, and records where each part is and how it could be
/// edited.
#[derive(Default)]
struct Writer {
    /// The source of random choices. Without one, the first and plainest choice is always taken.
    rng: Option<Xoshiro256PlusPlus>,
    /// Whether the file enables `explicit_struct_names`.
    names_structs: bool,
    /// Whether the file enables `unwrap_variant_newtypes`.
    unwraps: bool,
    /// The RON that has been written so far.
    text: String,
    /// The place and byte range of each value that has been written.
    spans: Vec<(Place, Range<usize>)>,
    /// Edits that are valid for what has been written, for the tests to try.
    edits: Vec<Edit>,
}

impl Writer {
    /// Writes the sample level in a spelling chosen by `seed`, or in the plainest for `None`.
    fn write(seed: Option<u64>) -> Self {
        let mut writer =
            Self { rng: seed.map(Xoshiro256PlusPlus::seed_from_u64), ..Self::default() };
        (writer.names_structs, writer.unwraps) = (writer.flip_coin(), writer.flip_coin());
        writer.gap();
        let attribute = writer.pick(&[
            "",
            "#![enable(implicit_some, unwrap_newtypes,)]",
            "# ! [ type = \"]\" ]",
            "#![schema = r#\"(\"#]",
        ]);
        writer.put(attribute);
        if writer.names_structs {
            writer.put("#![enable(explicit_struct_names)]");
        }
        if writer.unwraps {
            writer.put("#![enable(unwrap_variant_newtypes)]");
        }
        writer.value(&sample_level(), &Place::default());
        writer.gap();
        writer
    }

    /// Returns a random one of `choices`, or the first if there is no `rng`.
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.rng.as_mut().and_then(|rng| choices.choose(rng)).unwrap_or(&choices[0]).clone()
    }

    /// Returns true or false at random, or always false if there is no `rng`.
    fn flip_coin(&mut self) -> bool {
        self.rng.as_mut().is_some_and(|rng| rng.random())
    }

    /// Writes some white space or a comment, or nothing.
    fn gap(&mut self) {
        let gap = self.pick(&[
            "",
            "",
            " ",
            "\n",
            "\r\n\t",
            "\n    ",
            "\u{b}\u{c}\u{85}\u{200e}\u{2028}",
            " // it's (\"a,\n",
            "/* ] /* \" */ // */",
            "/*/*/**/*/*/",
        ]);
        self.text += gap;
    }

    /// Writes `token`, followed by a gap.
    fn put(&mut self, token: &str) {
        self.text += token;
        self.gap();
    }

    /// Writes a value, and records its span.
    fn value(&mut self, value: &Value, place: &Place) {
        let start = self.text.len();
        self.write_value(value, place, false);
        self.spans.push((place.clone(), start..self.text.len()));
    }

    /// Writes a value without recording its span. If it `is_unwrapped`, a `Some` takes the place of
    /// its struct name.
    fn write_value(&mut self, value: &Value, place: &Place, is_unwrapped: bool) {
        match value {
            &Value::Whole(number) => {
                let mut spellings = vec![
                    format!("{number}"),
                    format!("{number}."),
                    format!("+0_{number}"),
                    format!("{number}0e-1"),
                    format!("{number}.0E+0"),
                    format!("{number:#X}"),
                    format!("{number:#o}"),
                    format!("+{number:#b}"),
                    format!("{number}u16"),
                    format!("{number}_i64"),
                    format!("{number}f32"),
                    format!("{number}.0f64"),
                ];
                if let Ok(byte) = u8::try_from(number) {
                    spellings.push(format!("b'{}'", byte.escape_ascii()));
                }
                let spelling = self.pick(&spellings);
                self.text += &spelling;
                if place.name() != "format" {
                    self.edits.push(Edit::Set(place.clone(), "77"));
                }
            }
            Value::Half => {
                let spelling = self.pick(&["0.5", ".5", "+.5", "5e-1", "0.5_0", ".5f32", "0.5f64"]);
                self.text += spelling;
            }
            Value::Text(text) => {
                self.quote(text);
                self.edits.push(Edit::Set(place.clone(), "\"new\""));
            }
            Value::Variant(name, fields) => {
                self.name(name);
                if !fields.is_empty() {
                    self.gap();
                    self.fields(fields, place);
                }
            }
            Value::Struct(name, fields) => {
                if !is_unwrapped && (self.names_structs || self.flip_coin()) {
                    self.name(name);
                    self.gap();
                }
                self.fields(fields, place);
            }
            &Value::Pair(name, x, y) => {
                if !is_unwrapped && (self.names_structs || self.flip_coin()) {
                    self.text += name;
                }
                self.items(["(", ")"], &[x, y].map(Value::Whole), place);
            }
            Value::List(items) => {
                self.items(["[", "]"], items, place);
                let Some(first) = items.first() else { return };
                let mut plain = Self::default();
                plain.value(first, place);
                for index in 0..=items.len() {
                    self.edits.push(Edit::Insert(place.clone(), index, plain.text.clone()));
                }
                self.edits.extend((0..items.len()).map(|index| Edit::Remove(place.item(index))));
            }
            Value::Map(entries) => {
                self.members(["{", "}"], entries, |writer, _, (key, value)| {
                    writer.quote(key);
                    writer.gap();
                    writer.put(":");
                    writer.value(value, &place.field(*key));
                    writer.edits.push(Edit::Remove(place.field(*key)));
                });
            }
            Value::Optional(inner) => {
                let is_round = matches!(**inner, Value::Struct(..) | Value::Pair(..));
                match self.pick(&[0, 1, 1, 2]) {
                    1 if is_round && self.unwraps => {
                        self.put("Some");
                        self.write_value(inner, place, true);
                    }
                    1 => {
                        self.put("Some");
                        self.members(["(", ")"], &[inner], |writer, _, inner| {
                            writer.write_value(inner, place, false)
                        });
                    }
                    2 if !is_round => {
                        self.put("Some ");
                        self.write_value(inner, place, false);
                    }
                    _ => self.write_value(inner, place, false),
                }
                self.edits.push(Edit::Remove(place.clone()));
            }
        }
    }

    /// Writes an identifier, sometimes with the raw prefix `r#`.
    fn name(&mut self, name: &str) {
        let prefix = self.pick(&["", "r#"]);
        self.text.extend([prefix, name]);
    }

    /// Writes `text` as a string, in one of several spellings.
    fn quote(&mut self, text: &str) {
        let bytes: String = text.bytes().map(|byte| format!("\\x{byte:02x}")).collect();
        let spelling = self.pick(&[
            quoted(text),
            format!("r##\"{text}\"##"),
            format!("\"{}\"", text.escape_unicode()),
            format!("\"\\\n  {bytes}\""),
        ]);
        self.text += &spelling;
    }

    /// Writes the bracketed fields of the struct at `place`.
    fn fields(&mut self, fields: &[(&'static str, Value)], place: &Place) {
        self.members(["(", ")"], fields, |writer, _, (name, value)| {
            writer.name(name);
            writer.gap();
            writer.put(":");
            writer.value(value, &place.field(*name));
        });
    }

    /// Writes the items of the list or tuple at `place`, between `brackets`.
    fn items(&mut self, brackets: [&str; 2], items: &[Value], place: &Place) {
        self.members(brackets, items, |writer, index, item| writer.value(item, &place.item(index)));
    }

    /// Writes a bracketed, comma-separated sequence, calling `write_member` for each member.
    fn members<T>(
        &mut self,
        [open, close]: [&str; 2],
        all: &[T],
        write_member: impl Fn(&mut Self, usize, &T),
    ) {
        self.put(open);
        for (index, member) in all.iter().enumerate() {
            write_member(self, index, member);
            self.gap();
            if index + 1 < all.len() || self.flip_coin() {
                self.put(",");
            }
        }
        self.text += close;
    }
}

/// Parses a level, and panics with the text if that fails.
#[track_caller]
fn parse_level(source: &Source) -> format::Level {
    format::Level::parse(source).unwrap_or_else(|error| panic!("{error}\n{}", source.text))
}

#[test]
fn every_spelling_means_the_same_and_its_values_can_be_located() {
    let expected = parse_level(&Source::new("", &Writer::write(None).text));
    for seed in 0..300 {
        let Writer { text, spans, .. } = Writer::write(Some(seed));
        assert_eq!(parse_level(&Source::new("", &text)), expected, "{text}");
        let root = Node::root(&text).unwrap_or_else(|| panic!("{text}"));
        for (place, span) in spans {
            assert_eq!(place.span(&root, &text), span, "{place} in {text}");
        }
    }
}

#[test]
fn every_spelling_can_be_edited() {
    let Writer { text, mut edits, .. } = Writer::write(None);
    let guard = Place::of("turret_kinds").field("guard");
    edits.extend([
        Edit::Set(Place::of("lives"), "3"),
        Edit::Set(Place::of("gates").field("\"new\""), "[(1, 2)]"),
        Edit::Set(Place::of("barricade").field("length"), "9"),
        Edit::Set(guard.field("drones").field("count"), "9"),
        Edit::Insert(Place::of("rocks"), 0, "(at: (1, 2), radius: 3)".into()),
    ]);
    let edited = |text: &str, edit: &Edit| {
        let source = Source::new("", text);
        let edited = match edit {
            Edit::Set(place, value) => source.set(place, value),
            Edit::Insert(list, index, item) => source.insert(list, *index, item),
            Edit::Remove(place) => source.remove(place),
        };
        parse_level(&edited.unwrap_or_else(|| panic!("{edit:?} in {text}")))
    };
    let unedited = parse_level(&Source::new("", &text));
    let spellings: Vec<_> = (0..24).map(|seed| Writer::write(Some(seed)).text).collect();
    assert!(edits.len() > 100);
    for edit in &edits {
        let expected = edited(&text, edit);
        assert_ne!(expected, unedited, "{edit:?}");
        for spelling in &spellings {
            assert_eq!(edited(spelling, edit), expected, "{edit:?} in {spelling}");
        }
    }
}

#[test]
fn a_none_is_filled_in_as_if_it_were_left_out() {
    let (source, list) = (Source::new("", "(bands: None)"), Place::of("bands"));
    assert!(source.insert(&list, 0, "1").is_none() && source.set(&list.field("to"), "1").is_none());
    assert_eq!(&*source.ensure(&list, "[]").unwrap().written, "(bands: [])");
}

#[test]
fn broken_text_is_not_edited() {
    for text in ["", "(a: 1", "(a: 1))", "(a: [1)", "(a: 1 b: 2)", "(a: \"1)", &"(".repeat(99_999)]
    {
        assert!(Source::new("", text).set(&Place::of("a"), "2").is_none(), "{text}");
    }
}
