//! The description of one UI node and those inside it.

use std::{
    hash::{BuildHasher, Hash},
    sync::Arc,
};

use bevy::{platform::hash::FixedHasher, prelude::*};

use super::{dragging::OnDrag, icon::Icon, tip::Tip};
use crate::game::{
    core::theme,
    input::{Action, AnyEvent},
};

/// Sizes of text, in UI pixels. Nothing is smaller than `SMALL`.
const SMALL: f32 = 13.0;
const BODY: f32 = 14.0;

pub struct Element {
    pub(super) key: Option<u64>,
    pub(super) node: Node,
    pub(super) content: Content,
    pub(super) fill: Color,
    /// Lies over the fill.
    pub(super) gradient: Option<LinearGradient>,
    pub(super) edge: Color,
    pub(super) has_shadow: bool,
    pub(super) tip: Option<Box<Tip>>,
    pub(super) on_press: Option<AnyEvent>,
    pub(super) on_drag: Option<OnDrag>,
    /// Clicks on it do not reach the field.
    pub(super) is_blocking: bool,
    /// The keyboard moves among the buttons inside it.
    pub(super) is_menu: bool,
    pub(super) children: Vec<Element>,
}

#[derive(PartialEq)]
pub(super) enum Content {
    Box,
    Words(Words),
    Picture(Icon),
    Field(Words, OnCommit),
}

/// Makes the event for the text that was typed in a field.
#[derive(Clone)]
pub(super) struct OnCommit(pub Arc<dyn Fn(String) -> AnyEvent + Send + Sync>);

/// It is renewed in every frame, and is no reason to lay a field out again.
impl PartialEq for OnCommit {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(PartialEq)]
pub(super) struct Words {
    pub text: String,
    pub size: f32,
    pub weight: u16,
    pub color: Color,
    pub is_mono: bool,
    pub wraps: bool,
    /// The text is the name of this action's key.
    pub key_of: Option<Action>,
}

impl Words {
    fn new(text: String) -> Self {
        Self {
            text,
            size: BODY,
            weight: 400,
            color: theme::TEXT,
            is_mono: false,
            wraps: false,
            key_of: None,
        }
    }
}

fn element(node: Node, content: Content) -> Element {
    // Flex items refuse to shrink below their content unless told, which pushes panels off screen.
    let node = Node { min_width: px(0), min_height: px(0), ..node };
    Element {
        node,
        content,
        fill: Color::NONE,
        key: None,
        gradient: None,
        edge: Color::NONE,
        has_shadow: false,
        tip: None,
        on_press: None,
        on_drag: None,
        is_blocking: false,
        is_menu: false,
        children: Vec::new(),
    }
}

pub fn row() -> Element {
    element(Node { align_items: AlignItems::Center, ..default() }, Content::Box)
}

pub fn column() -> Element {
    element(Node { flex_direction: FlexDirection::Column, ..default() }, Content::Box)
}

/// On one line, unless it is told to [`Element::wrap`].
pub fn text(text: impl Into<String>) -> Element {
    written(Words::new(text.into()))
}

/// The name of the key that does `action`. It takes no room if there is none.
pub fn key_hint(action: impl Into<Option<Action>>) -> Element {
    let hint = written(Words { key_of: action.into(), ..Words::new(String::new()) });
    // It is shown once its key has been looked up.
    hint.small().quiet().style(|node| node.display = Display::None)
}

fn written(words: Words) -> Element {
    // Bevy takes a text's least size for its size, so that stays automatic.
    element(default(), Content::Words(words)).style(|node| *node = Node::default())
}

/// One line that shows `value` and can be typed in. No other element may have its `key`.
pub fn text_field<E: Into<AnyEvent>>(
    key: impl Hash,
    value: impl Into<String>,
    on_commit: impl Fn(String) -> E + Send + Sync + 'static,
) -> Element {
    let on_commit = OnCommit(Arc::new(move |typed| on_commit(typed).into()));
    let field = element(default(), Content::Field(Words::new(value.into()), on_commit));
    // Bevy panics if rounding leaves a field less room than its padding.
    let field = field.height(28.0).style(|node| node.min_width = px(48));
    field
        .key(key)
        .fixed()
        .fill(theme::SURROUND)
        .outline(theme::EDGE)
        .round(5.0)
        .pad(7.0, 4.0)
        .blocking()
}

impl Icon {
    pub fn sized(self, width: f32, height: f32) -> Element {
        element(default(), Content::Picture(self)).size(width, height).fixed()
    }
}

impl Element {
    /// Gives it the same UI node in every frame, wherever in the window it is put.
    pub fn key(self, key: impl Hash) -> Self {
        Self { key: Some(FixedHasher.hash_one(key)), ..self }
    }

    pub fn with(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    pub fn all(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    pub fn gap(self, gap: f32) -> Self {
        self.style(|node| (node.row_gap, node.column_gap) = (px(gap), px(gap)))
    }

    pub fn pad(self, sides: f32, ends: f32) -> Self {
        self.style(|node| node.padding = UiRect::axes(px(sides), px(ends)))
    }

    pub fn width(self, width: f32) -> Self {
        self.style(|node| node.width = px(width))
    }

    pub fn height(self, height: f32) -> Self {
        self.style(|node| node.height = px(height))
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).height(height)
    }

    /// Takes an equal share of the room that is left.
    pub fn grow(self) -> Self {
        self.style(|node| (node.flex_grow, node.flex_shrink, node.flex_basis) = (1.0, 1.0, px(0)))
    }

    /// Never shrinks.
    pub fn fixed(self) -> Self {
        self.style(|node| node.flex_shrink = 0.0)
    }

    pub fn align(self, align: AlignItems) -> Self {
        self.style(|node| node.align_items = align)
    }

    pub fn justify(self, justify: JustifyContent) -> Self {
        self.style(|node| node.justify_content = justify)
    }

    pub fn centred(self) -> Self {
        self.align(AlignItems::Center).justify(JustifyContent::Center)
    }

    /// Its children carry on in further rows.
    pub fn flowing(self) -> Self {
        self.style(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    /// Takes no room, and lies over its parent.
    pub fn floating(self) -> Self {
        self.style(|node| node.position_type = PositionType::Absolute)
    }

    /// Floats over the whole of its parent.
    pub fn covering(self) -> Self {
        self.floating().style(|node| (node.width, node.height) = (percent(100), percent(100)))
    }

    pub fn clip(self) -> Self {
        self.style(|node| node.overflow = Overflow::clip())
    }

    pub fn scrolling(self) -> Self {
        self.style(|node| {
            node.overflow = Overflow { x: OverflowAxis::Clip, y: OverflowAxis::Scroll }
        })
    }

    pub(super) fn is_scrolling(&self) -> bool {
        self.node.overflow.y == OverflowAxis::Scroll
    }

    pub fn round(self, radius: f32) -> Self {
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn fill(self, fill: Color) -> Self {
        Self { fill, ..self }
    }

    pub fn gradient(self, gradient: LinearGradient) -> Self {
        Self { gradient: Some(gradient), ..self }
    }

    /// Lifts it off whatever is behind.
    pub fn shadow(self) -> Self {
        Self { has_shadow: true, ..self }
    }

    /// Explains it to whoever points at it. It takes the pointer, so put none inside a button.
    pub fn tip(self, tip: Tip) -> Self {
        Self { tip: Some(Box::new(tip)), ..self }.blocking()
    }

    /// A line along its top.
    pub fn ruled(self) -> Self {
        Self { edge: theme::EDGE, ..self }.style(|node| node.border = UiRect::top(px(1)))
    }

    pub fn outline(self, edge: Color) -> Self {
        Self { edge, ..self }.style(|node| node.border = UiRect::all(px(1)))
    }

    pub fn blocking(self) -> Self {
        Self { is_blocking: true, ..self }
    }

    pub(super) fn menu(self) -> Self {
        Self { is_menu: true, ..self }
    }

    /// Makes it a button that triggers `event`.
    pub fn on_press(self, event: impl Into<AnyEvent>) -> Self {
        Self { on_press: Some(event.into()), ..self }.blocking()
    }

    /// Lets it be dragged sideways. `event` is given the UI pixels that it has gone to the right,
    /// and whether it has been let go.
    pub fn on_drag<E: Into<AnyEvent>>(
        self,
        event: impl Fn(f32, bool) -> E + Send + Sync + 'static,
    ) -> Self {
        let event = move |pixels, is_done| event(pixels, is_done).into();
        Self { on_drag: Some(OnDrag(Arc::new(event))), ..self }.blocking()
    }

    /// Whether any text in it is just these words.
    pub(super) fn says(&self, words: &str) -> bool {
        matches!(&self.content, Content::Words(own) if own.text == words)
            || self.children.iter().any(|child| child.says(words))
    }

    /// Changes every text in it.
    fn restyle(mut self, change: impl Fn(&mut Words) + Copy) -> Self {
        if let Content::Words(words) | Content::Field(words, _) = &mut self.content {
            change(words);
        }
        Self {
            children: self.children.into_iter().map(|child| child.restyle(change)).collect(),
            ..self
        }
    }

    pub fn font(self, size: f32) -> Self {
        self.restyle(|words| words.size = size)
    }

    pub fn small(self) -> Self {
        self.font(SMALL)
    }

    pub fn bold(self) -> Self {
        self.restyle(|words| words.weight = 600)
    }

    pub fn color(self, color: Color) -> Self {
        self.restyle(|words| words.color = color)
    }

    pub fn quiet(self) -> Self {
        self.color(theme::QUIET)
    }

    pub fn mono(self) -> Self {
        self.restyle(|words| words.is_mono = true)
    }

    pub fn wrap(self) -> Self {
        self.restyle(|words| words.wraps = true)
    }

    /// Hollow and thin unless `is_ready`. It can still be pressed, so that it can say why not.
    pub fn ready(self, is_ready: bool) -> Self {
        if is_ready {
            self
        } else {
            self.quiet().restyle(|words| words.weight = 400).fill(Color::NONE).outline(theme::EDGE)
        }
    }

    /// Lit if it is the choice in force. Dark text is made heavier, since blending thins it.
    pub fn lit(self, is_lit: bool) -> Self {
        if is_lit {
            self.fill(theme::FRIEND)
                .outline(theme::FRIEND)
                .color(theme::SURROUND)
                .restyle(|words| words.weight += 200)
        } else {
            self
        }
    }
}
