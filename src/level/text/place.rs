//! Where in a file a value is written.

use std::{borrow::Cow, fmt, ops::Range};

use ron2::{
    ast::{Expr, StructBody, StructExpr, StructField, TupleElement},
    error::Span,
};

/// The path from the top of a file down to one value, such as `waves[2].groups[0].count`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place(Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    /// A field, or a map's entry.
    Name(Cow<'static, str>),
    /// An item of a list, tuple or map.
    Index(usize),
}

impl Place {
    /// A field at the top of the file.
    pub fn of(field: &'static str) -> Self {
        Self::default().field(field)
    }

    pub fn field(&self, name: impl Into<Cow<'static, str>>) -> Self {
        self.then(Step::Name(name.into()))
    }

    pub fn item(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    /// The innermost field's name.
    pub fn name(&self) -> &str {
        let names = self
            .0
            .iter()
            .rev()
            .find_map(|step| if let Step::Name(name) = step { Some(name) } else { None });
        names.map_or("", |name| name)
    }

    /// The bytes of the value or, if it was left out, of the nearest value that would hold it.
    pub(super) fn span(&self, root: &Expr) -> Range<usize> {
        span_of(self.path(root).last().map_or(root, |member| member.value))
    }

    pub(super) fn find<'a>(&self, root: &'a Expr<'a>) -> Option<Member<'a>> {
        match self.0.len().checked_sub(1) {
            Some(last) => self.path(root).nth(last),
            None => Some(Member {
                name: None,
                start: root.span().start_offset,
                value: root,
                comma: None,
            }),
        }
    }

    /// The members on the way down, as far as they are written.
    fn path<'a>(&self, root: &'a Expr<'a>) -> impl Iterator<Item = Member<'a>> {
        self.0
            .iter()
            .scan(root, |parent, step| step.take(parent).inspect(|member| *parent = member.value))
    }

    pub(super) fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Name(name) => write!(out, "{}{name}", if depth > 0 { "." } else { "" }),
            Step::Index(index) => write!(out, "[{index}]"),
        })
    }
}

impl Step {
    fn take<'a>(&self, parent: &'a Expr<'a>) -> Option<Member<'a>> {
        match self {
            Self::Index(index) => members(parent).nth(*index),
            Self::Name(name) => members(parent).find(|member| member.name == Some(name)),
        }
    }
}

/// A field, entry or item. Offsets are in bytes.
pub(super) struct Member<'a> {
    pub name: Option<&'a str>,
    /// Where its name begins, or else its value.
    pub start: usize,
    pub value: &'a Expr<'a>,
    /// Just past the comma that follows it.
    pub comma: Option<usize>,
}

pub(super) fn members<'a>(parent: &'a Expr<'a>) -> Box<dyn Iterator<Item = Member<'a>> + 'a> {
    let item = |value: &'a Expr<'a>, comma: Option<Span>| Member {
        name: None,
        start: value.span().start_offset,
        value,
        comma: comma.map(|comma| comma.end_offset),
    };
    let field = move |field: &'a StructField<'a>| Member {
        name: Some(&field.name.name),
        start: field.name.span.start_offset,
        ..item(&field.value, field.comma)
    };
    let element = move |element: &'a TupleElement<'a>| item(&element.expr, element.comma);
    match parent {
        Expr::Seq(list) => {
            Box::new(list.items.iter().map(move |entry| item(&entry.expr, entry.comma)))
        }
        Expr::Tuple(tuple) => Box::new(tuple.elements.iter().map(element)),
        Expr::Struct(StructExpr { body: Some(StructBody::Tuple(body)), .. }) => {
            Box::new(body.elements.iter().map(element))
        }
        Expr::AnonStruct(body) => Box::new(body.fields.iter().map(field)),
        Expr::Struct(StructExpr { body: Some(StructBody::Fields(body)), .. }) => {
            Box::new(body.fields.iter().map(field))
        }
        Expr::Map(map) => Box::new(map.entries.iter().map(move |entry| Member {
            name: if let Expr::String(key) = &entry.key { Some(&key.value) } else { None },
            start: entry.key.span().start_offset,
            ..item(&entry.value, entry.comma)
        })),
        Expr::Option(option) if let Some(some) = &option.value => members(&some.expr),
        _ => Box::new(std::iter::empty()),
    }
}

pub(super) fn span_of(value: &Expr) -> Range<usize> {
    value.span().start_offset..value.span().end_offset
}
