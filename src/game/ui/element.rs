//! `Element`, the description of a UI node and its children, and the builder methods that style it.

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

/// The smallest font size in the UI, in UI pixels.
const SMALL_FONT_SIZE: f32 = 13.0;
/// The default font size, in UI pixels.
const BODY_FONT_SIZE: f32 = 14.0;

/// A description of a UI node and its children. Panels build these in every frame, and
/// `sync_panels` updates Bevy's nodes to match.
pub struct Element {
    /// A hash that identifies the element from frame to frame. If None, its position in its parent
    /// does.
    pub(super) key: Option<u64>,
    /// The `Name` that the element's node gets, so that a system can find it.
    pub(super) name: Option<&'static str>,
    /// The element's layout: its size, spacing and alignment.
    pub(super) node: Node,
    pub(super) content: Content,
    /// The background colour.
    pub(super) fill: Color,
    /// A background gradient, drawn over the fill colour.
    pub(super) gradient: Option<LinearGradient>,
    /// The border colour.
    pub(super) border_color: Color,
    pub(super) has_shadow: bool,
    /// The tooltip that explains the element, if any.
    pub(super) tip: Option<Box<Tip>>,
    /// The event to trigger when the element is pressed. Setting it makes the element a button.
    pub(super) on_press: Option<AnyEvent>,
    /// Makes the event to trigger as the element is dragged. None if it cannot be dragged.
    pub(super) on_drag: Option<OnDrag>,
    /// Whether the element takes pointer input, so that clicks on it do not reach the field.
    pub(super) is_blocking: bool,
    /// Whether the keyboard focus moves among the buttons inside this element.
    pub(super) is_menu: bool,
    pub(super) children: Vec<Element>,
}

/// What an `Element` displays, besides its background and children.
#[derive(PartialEq)]
pub(super) enum Content {
    /// Nothing: the element is only a container.
    Container,
    Text(StyledText),
    Icon(Icon),
    /// An editable text field, with its value and the callback for committed text.
    TextField(StyledText, OnCommit),
}

/// Makes the event for the text that was typed in a field.
#[derive(Clone)]
pub(super) struct OnCommit(pub Arc<dyn Fn(String) -> AnyEvent + Send + Sync>);

/// Always equal. The callback is recreated in every frame, which must not cause the field to be
/// laid out again.
impl PartialEq for OnCommit {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A string and the style in which it is drawn.
#[derive(PartialEq)]
pub(super) struct StyledText {
    pub text: String,
    /// Font size, in UI pixels.
    pub size: f32,
    /// Font weight: 400 is regular and 600 is bold.
    pub weight: u16,
    pub color: Color,
    pub typeface: Typeface,
    /// Whether long text breaks onto further lines.
    pub is_wrapped: bool,
    /// If set, the text is replaced by the name of the key that is bound to this action.
    pub key_hint_action: Option<Action>,
}

/// One of the UI's three typefaces.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Typeface {
    Body,
    /// For titles.
    Display,
    /// For the text of files.
    Monospace,
}

impl StyledText {
    /// Styles `text` as body text: regular weight, the normal colour, and no wrapping.
    fn new(text: String) -> Self {
        Self {
            text,
            size: BODY_FONT_SIZE,
            weight: 400,
            color: theme::TEXT,
            typeface: Typeface::Body,
            is_wrapped: false,
            key_hint_action: None,
        }
    }
}

/// Creates an unstyled element with the given layout and content.
fn element(node: Node, content: Content) -> Element {
    // By default flex items do not shrink below their content, which pushes panels off screen.
    let node = Node { min_width: px(0), min_height: px(0), ..node };
    Element {
        node,
        content,
        fill: Color::NONE,
        key: None,
        name: None,
        gradient: None,
        border_color: Color::NONE,
        has_shadow: false,
        tip: None,
        on_press: None,
        on_drag: None,
        is_blocking: false,
        is_menu: false,
        children: Vec::new(),
    }
}

/// Creates a container that lays out its children left to right, centred vertically.
pub fn row() -> Element {
    element(Node { align_items: AlignItems::Center, ..default() }, Content::Container)
}

/// Creates a container that lays out its children top to bottom.
pub fn column() -> Element {
    element(Node { flex_direction: FlexDirection::Column, ..default() }, Content::Container)
}

/// Creates a text element. It stays on one line unless `Element::wrap` is called.
pub fn text(text: impl Into<String>) -> Element {
    text_element(StyledText::new(text.into()))
}

/// Creates a text element that names the key bound to `action`. It takes no space if there is no
/// such key.
pub fn key_hint(action: impl Into<Option<Action>>) -> Element {
    let hint = text_element(StyledText {
        key_hint_action: action.into(),
        ..StyledText::new(String::new())
    });
    // The hint stays hidden until `sync_panels` has looked up its key.
    hint.small().dim().style(|node| node.display = Display::None)
}

/// Creates a title in the display typeface, with a font `size` in UI pixels.
pub fn title(text: impl Into<String>, size: f32) -> Element {
    text_element(StyledText { size, typeface: Typeface::Display, ..StyledText::new(text.into()) })
}

fn text_element(styled: StyledText) -> Element {
    // Bevy uses a text node's minimum size as its size, so leave the minimum automatic.
    element(default(), Content::Text(styled)).style(|node| *node = Node::default())
}

/// Creates a single-line text field that shows `value`. `on_commit` makes the event for the edited
/// text. `key` must be unique among all elements.
pub fn text_field<E: Into<AnyEvent>>(
    key: impl Hash,
    value: impl Into<String>,
    on_commit: impl Fn(String) -> E + Send + Sync + 'static,
) -> Element {
    let on_commit = OnCommit(Arc::new(move |typed| on_commit(typed).into()));
    let field = element(default(), Content::TextField(StyledText::new(value.into()), on_commit));
    // Bevy panics if rounding leaves a field less room than its padding.
    let field = field.height(28.0).style(|node| node.min_width = px(48));
    field
        .key(key)
        .no_shrink()
        .fill(theme::BACKDROP)
        .outline(theme::BORDER)
        .rounded(5.0)
        .pad(7.0, 4.0)
        .blocking()
}

impl Icon {
    /// Creates an element that shows this icon at a fixed size, in UI pixels.
    pub fn sized(self, width: f32, height: f32) -> Element {
        element(default(), Content::Icon(self)).size(width, height).no_shrink()
    }
}

impl Element {
    /// Identifies the element by `key`, so that it keeps the same UI node in every frame even if it
    /// moves in the tree.
    pub fn key(self, key: impl Hash) -> Self {
        Self { key: Some(FixedHasher.hash_one(key)), ..self }
    }

    /// Gives the element's node a `Name`.
    pub fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Appends one child.
    pub fn with(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    /// Appends all of `children`. An `Option` can be passed to add a child conditionally.
    pub fn with_all(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Edits the underlying Bevy `Node`, for layout that has no builder method.
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    /// Sets the space between children, in UI pixels.
    pub fn gap(self, gap: f32) -> Self {
        self.style(|node| (node.row_gap, node.column_gap) = (px(gap), px(gap)))
    }

    /// Sets the horizontal and vertical padding, in UI pixels.
    pub fn pad(self, horizontal: f32, vertical: f32) -> Self {
        self.style(|node| node.padding = UiRect::axes(px(horizontal), px(vertical)))
    }

    /// Sets the width, in UI pixels.
    pub fn width(self, width: f32) -> Self {
        self.style(|node| node.width = px(width))
    }

    /// Sets the height, in UI pixels.
    pub fn height(self, height: f32) -> Self {
        self.style(|node| node.height = px(height))
    }

    /// Limits the height to at most `height` UI pixels. A lower limit that is already set stays.
    pub fn max_height(self, height: f32) -> Self {
        self.style(|node| match node.max_height {
            Val::Px(lower) if lower < height => {}
            _ => node.max_height = px(height),
        })
    }

    /// Sets the width and height, in UI pixels.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).height(height)
    }

    /// Makes the element take an equal share of the space that is left in its parent.
    pub fn grow(self) -> Self {
        self.style(|node| (node.flex_grow, node.flex_shrink, node.flex_basis) = (1.0, 1.0, px(0)))
    }

    /// Stops the element from shrinking when its parent is short of space.
    pub fn no_shrink(self) -> Self {
        self.style(|node| node.flex_shrink = 0.0)
    }

    /// Sets how children are aligned across the main axis: vertically in a row, and horizontally in
    /// a column.
    pub fn align(self, align: AlignItems) -> Self {
        self.style(|node| node.align_items = align)
    }

    /// Sets how children are spaced along the main axis: horizontally in a row, and vertically in a
    /// column.
    pub fn justify(self, justify: JustifyContent) -> Self {
        self.style(|node| node.justify_content = justify)
    }

    /// Centres the children on both axes.
    pub fn centred(self) -> Self {
        self.align(AlignItems::Center).justify(JustifyContent::Center)
    }

    /// Lets the children wrap onto further rows when they do not fit on one.
    pub fn flex_wrap(self) -> Self {
        self.style(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    /// Positions the element absolutely, so that it takes no space and is drawn over its parent.
    pub fn absolute(self) -> Self {
        self.style(|node| node.position_type = PositionType::Absolute)
    }

    /// Positions the element absolutely, with its top left at `corner` of its parent, in UI pixels.
    pub fn at(self, corner: Vec2) -> Self {
        self.absolute()
            .style(|node| (node.left, node.top) = (px(corner.x.round()), px(corner.y.round())))
    }

    /// Positions the element absolutely, covering the whole of its parent.
    pub fn cover_parent(self) -> Self {
        self.absolute().style(|node| (node.width, node.height) = (percent(100), percent(100)))
    }

    /// Hides any content that overflows the element.
    pub fn clip(self) -> Self {
        self.style(|node| node.overflow = Overflow::clip())
    }

    /// Makes overflowing content scroll vertically, with a scrollbar.
    pub fn scrolling(self) -> Self {
        self.style(|node| {
            node.overflow = Overflow { x: OverflowAxis::Clip, y: OverflowAxis::Scroll }
        })
    }

    /// Whether the element is set to scroll vertically, whether or not it is moving now.
    pub(super) fn is_scrolling(&self) -> bool {
        self.node.overflow.y == OverflowAxis::Scroll
    }

    /// Rounds the corners to `radius` UI pixels.
    pub fn rounded(self, radius: f32) -> Self {
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    /// Sets the background colour.
    pub fn fill(self, fill: Color) -> Self {
        Self { fill, ..self }
    }

    /// Sets a background gradient, which is drawn over the fill colour.
    pub fn gradient(self, gradient: LinearGradient) -> Self {
        Self { gradient: Some(gradient), ..self }
    }

    /// Adds a drop shadow.
    pub fn shadow(self) -> Self {
        Self { has_shadow: true, ..self }
    }

    /// Adds a tooltip. The element then blocks pointer input, so do not use this on a child of a
    /// button.
    pub fn tip(self, tip: Tip) -> Self {
        Self { tip: Some(Box::new(tip)), ..self }.blocking()
    }

    /// Draws a thin line along the element's top edge.
    pub fn top_border(self) -> Self {
        Self { border_color: theme::BORDER, ..self }.style(|node| node.border = UiRect::top(px(1)))
    }

    /// Draws a one-pixel border of the colour `border_color`.
    pub fn outline(self, border_color: Color) -> Self {
        Self { border_color, ..self }.style(|node| node.border = UiRect::all(px(1)))
    }

    /// Makes the element take pointer input, so that clicks on it do not reach the field.
    pub fn blocking(self) -> Self {
        Self { is_blocking: true, ..self }
    }

    /// Makes the keyboard focus move among the buttons inside this element.
    pub(super) fn menu(self) -> Self {
        Self { is_menu: true, ..self }
    }

    /// Makes the element a button that triggers `event`.
    pub fn on_press(self, event: impl Into<AnyEvent>) -> Self {
        Self { on_press: Some(event.into()), ..self }.blocking()
    }

    /// Makes the element draggable horizontally. `event` is given the distance dragged to the right
    /// in UI pixels, and whether the pointer has been released.
    pub fn on_drag<E: Into<AnyEvent>>(
        self,
        event: impl Fn(f32, bool) -> E + Send + Sync + 'static,
    ) -> Self {
        let event = move |pixels, is_released| event(pixels, is_released).into();
        Self { on_drag: Some(OnDrag(Arc::new(event))), ..self }.blocking()
    }

    /// Whether this element or any descendant is a text that equals `words` exactly.
    pub(super) fn has_text(&self, text: &str) -> bool {
        matches!(&self.content, Content::Text(styled) if styled.text == text)
            || self.children.iter().any(|child| child.has_text(text))
    }

    /// Applies `change` to the text of this element and of all the descendants added so far.
    fn restyle(mut self, change: impl Fn(&mut StyledText) + Copy) -> Self {
        if let Content::Text(styled) | Content::TextField(styled, _) = &mut self.content {
            change(styled);
        }
        Self {
            children: self.children.into_iter().map(|child| child.restyle(change)).collect(),
            ..self
        }
    }

    /// Sets the font size, in UI pixels, of all text in the element.
    pub fn font_size(self, size: f32) -> Self {
        self.restyle(|styled| styled.size = size)
    }

    /// Gives all text in the element the smallest font size.
    pub fn small(self) -> Self {
        self.font_size(SMALL_FONT_SIZE)
    }

    pub fn bold(self) -> Self {
        self.restyle(|styled| styled.weight = 600)
    }

    /// Sets the colour of all text in the element.
    pub fn color(self, color: Color) -> Self {
        self.restyle(|styled| styled.color = color)
    }

    /// Gives all text in the element the dim colour for secondary information.
    pub fn dim(self) -> Self {
        self.color(theme::MUTED_TEXT)
    }

    /// Sets all text in the element in the monospace font.
    pub fn mono(self) -> Self {
        self.restyle(|styled| styled.typeface = Typeface::Monospace)
    }

    /// Lets all text in the element wrap onto further lines.
    pub fn wrap(self) -> Self {
        self.restyle(|styled| styled.is_wrapped = true)
    }

    /// Styles a button as unavailable (dim, thin and unfilled) unless `is_available`. It can still
    /// be pressed, so that it can explain why.
    pub fn available(self, is_available: bool) -> Self {
        if is_available {
            self
        } else {
            self.dim()
                .restyle(|styled| styled.weight = 400)
                .fill(Color::NONE)
                .outline(theme::BORDER)
        }
    }

    /// Styles a button as the selected or default choice if `is_highlighted`. Its dark text is made
    /// bolder, because blending makes it look thinner.
    pub fn highlighted(self, is_highlighted: bool) -> Self {
        if is_highlighted {
            self.fill(theme::ACCENT)
                .outline(theme::ACCENT)
                .color(theme::BACKDROP)
                .restyle(|styled| styled.weight += 200)
        } else {
            self
        }
    }
}
