//! Where in a file a value is written.

use std::{borrow::Cow, fmt, ops::Range};

use super::tree::Node;

/// The path from the top of a file down to one value, such as `waves[2].groups[0].count`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place(Vec<PathStep>);

/// One step of a [`Place`], from a value to one of its members.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum PathStep {
    /// A struct's field or a map's entry, by name.
    Name(Cow<'static, str>),
    /// An item of a list, tuple or map, by position.
    Index(usize),
}

impl Place {
    /// Returns the place of a field at the top level of the file.
    pub fn of(field: &'static str) -> Self {
        Self::default().field(field)
    }

    /// Returns the place of the field or map entry `name` inside this value.
    pub fn field(&self, name: impl Into<Cow<'static, str>>) -> Self {
        self.with_step(PathStep::Name(name.into()))
    }

    /// Returns the place of the item at `index` inside this value.
    pub fn item(&self, index: usize) -> Self {
        self.with_step(PathStep::Index(index))
    }

    /// Returns the place that is one `step` further inside this value.
    fn with_step(&self, step: PathStep) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    /// Returns the index of the item of `list` that this place is, or is inside.
    pub fn index_in(&self, list: &Self) -> Option<usize> {
        match self.0.strip_prefix(&list.0[..])? {
            [PathStep::Index(index), ..] => Some(*index),
            _ => None,
        }
    }

    /// Returns the name of the innermost field on the path.
    pub fn name(&self) -> &str {
        let name = self.0.iter().rev().find_map(|step| match step {
            PathStep::Name(name) => Some(&**name),
            PathStep::Index(_) => None,
        });
        name.unwrap_or_default()
    }

    /// Returns the byte range of the value. If the value was left out, it is the range of the
    /// nearest enclosing value that was written.
    pub(super) fn span(&self, root: &Node, text: &str) -> Range<usize> {
        let written = self.0.iter().scan(root, |parent, step| {
            *parent = step.follow(parent, text)?;
            Some(*parent)
        });
        written.last().unwrap_or(root).value.clone()
    }

    /// Finds the node at this place, or none if the value was left out.
    pub(super) fn find<'a>(&self, root: &'a Node, text: &str) -> Option<&'a Node> {
        self.0.iter().try_fold(root, |parent, step| step.follow(parent, text))
    }

    /// Returns the place of the value that contains this one. The root is its own parent.
    pub(super) fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            PathStep::Name(name) => write!(formatter, "{}{name}", if depth > 0 { "." } else { "" }),
            PathStep::Index(index) => write!(formatter, "[{index}]"),
        })
    }
}

impl PathStep {
    /// Finds the member of `parent` that this step leads to.
    fn follow<'a>(&self, parent: &'a Node, text: &str) -> Option<&'a Node> {
        match self {
            Self::Index(index) => parent.members.get(*index),
            Self::Name(name) => parent.members.iter().find(|member| member.is_named(name, text)),
        }
    }
}
