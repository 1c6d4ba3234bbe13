//! Where in a file a value is written.

use std::{borrow::Cow, fmt, ops::Range};

use super::tree::Node;

/// The path from the top of a file down to one value, such as `waves[2].groups[0].count`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place(Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

    /// Which item of `list` it is, or lies in.
    pub fn index_in(&self, list: &Self) -> Option<usize> {
        match self.0.strip_prefix(&list.0[..])? {
            [Step::Index(index), ..] => Some(*index),
            _ => None,
        }
    }

    /// The innermost field's name.
    pub fn name(&self) -> &str {
        let name = self.0.iter().rev().find_map(|step| match step {
            Step::Name(name) => Some(&**name),
            Step::Index(_) => None,
        });
        name.unwrap_or_default()
    }

    /// The bytes of the value or, if it was left out, of the nearest value that would hold it.
    pub(super) fn span(&self, root: &Node, text: &str) -> Range<usize> {
        let written = self.0.iter().scan(root, |parent, step| {
            *parent = step.take(parent, text)?;
            Some(*parent)
        });
        written.last().unwrap_or(root).value.clone()
    }

    pub(super) fn find<'a>(&self, root: &'a Node, text: &str) -> Option<&'a Node> {
        self.0.iter().try_fold(root, |parent, step| step.take(parent, text))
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
    fn take<'a>(&self, parent: &'a Node, text: &str) -> Option<&'a Node> {
        match self {
            Self::Index(index) => parent.members.get(*index),
            Self::Name(name) => parent.members.iter().find(|member| member.is_named(name, text)),
        }
    }
}
