//! Makes the Bevy UI nodes match this frame's description.

use std::mem::{Discriminant, discriminant};

use bevy::{
    prelude::*,
    text::{FontFeatureTag, FontFeatures, LetterSpacing},
    ui::FocusPolicy,
};

use super::{
    Layout, Ui,
    backing::{Backing, Fill},
    element::{Content, El, OnPress, Words, row},
    focus::Focus,
    icon::Icons,
};
use crate::game::{Frame, theme};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Icons>()
        .init_resource::<Fonts>()
        .add_systems(Update, sync.in_set(Frame::Show));
}

/// Bevy's own font has no accents and no degree sign.
#[derive(Resource)]
struct Fonts {
    plain: Handle<Font>,
    mono: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let mut fonts = world.resource_mut::<Assets<Font>>();
        let mut add = |bytes: &[u8]| fonts.add(Font::from_bytes(bytes.to_vec()));
        Self {
            plain: add(damascene_fonts_inter::INTER_VARIABLE),
            mono: add(epaint_default_fonts::HACK_REGULAR),
        }
    }
}

/// A node is reused for any element of the same sort, and replaced for one of another.
#[derive(Component, PartialEq)]
struct Sort(Discriminant<Content>, bool);

fn sync(world: &mut World, mut root: Local<Option<Entity>>) {
    let tree = std::mem::take(&mut *world.resource_mut::<Ui>()).compose(world.resource::<Layout>());
    world.resource_mut::<Focus>().buttons.clear();
    *root = Some(apply(world, *root, tree, Within::default()));
}

/// What an element lies in.
#[derive(Clone, Copy, Default)]
struct Within {
    menu: bool,
    /// A backing, with no fill between.
    backing: bool,
}

fn apply(world: &mut World, old: Option<Entity>, mut el: El, within: Within) -> Entity {
    let sort = Sort(discriminant(&el.content), el.on_press.is_some());
    let id = match old {
        Some(old) if world.get::<Sort>(old) == Some(&sort) => old,
        _ => {
            old.map(|old| world.despawn(old));
            world.spawn((sort, Node::default())).id()
        }
    };
    if let Some(on_press) = el.on_press.take() {
        let has_focus = within.menu && world.resource_mut::<Focus>().enlist(id);
        let mut button = world.entity_mut(id);
        button.insert_if_new(Interaction::None);
        match button.get_mut::<OnPress>() {
            Some(mut old) => *old = on_press,
            None => drop(button.insert(on_press)),
        }
        if button.get::<Interaction>() != Some(&Interaction::None) {
            let edge = if el.edge == Color::NONE { theme::EDGE } else { el.edge };
            (el.fill, el.edge) = (el.fill.mix(&theme::TEXT, 0.08), edge.mix(&theme::TEXT, 0.25));
        }
        if has_focus {
            el.edge = if el.fill == theme::FRIEND { theme::TEXT } else { theme::FRIEND };
        }
    }
    if el.node.overflow.y == OverflowAxis::Scroll {
        el.children.extend(world.get(id).and_then(thumb));
    }
    match el.content {
        Content::Box => {}
        Content::Thumb => drop(world.entity_mut(id).insert_if_new(IgnoreScroll(BVec2::TRUE))),
        Content::Words(words) => write(world, id, words),
        Content::Picture(icon) => {
            let image = world.resource_scope(|world, mut icons: Mut<Icons>| {
                icons.image(icon, &mut world.resource_mut())
            });
            if world.get::<ImageNode>(id).is_none_or(|node| node.image != image) {
                world.entity_mut(id).insert(ImageNode::new(image));
            }
        }
    }
    let mut entity = world.entity_mut(id);
    // One that is out of the flow may lie over the others.
    let is_on_backing = within.backing && el.node.position_type == PositionType::Relative;
    let inside = Within {
        menu: within.menu || el.is_menu,
        backing: el.backing.is_some() || is_on_backing && el.fill == Color::NONE,
    };
    set(&mut entity, el.node);
    set(&mut entity, Fill { color: el.fill, is_on_backing });
    set(&mut entity, Backing(el.backing));
    set(&mut entity, BorderColor::all(el.edge));
    set(&mut entity, if el.is_blocking { FocusPolicy::Block } else { FocusPolicy::Pass });

    let before: Vec<Entity> =
        entity.get::<Children>().map_or(Vec::new(), |children| children.to_vec());
    let children = el.children.into_iter().enumerate();
    let after: Vec<Entity> = children
        .map(|(index, child)| apply(world, before.get(index).copied(), child, inside))
        .collect();
    if before != after {
        for &surplus in before.iter().skip(after.len()) {
            world.despawn(surplus);
        }
        world.entity_mut(id).replace_children(&after);
    }
    id
}

/// Shows which part of a scrolling node was in view in the last frame, if not all of it was.
fn thumb(node: &ComputedNode) -> Option<El> {
    let (shown, whole) = (node.size().y, node.content_size().y);
    let share = |pixels: f32| percent(100.0 * pixels / whole);
    let bar = El { content: Content::Thumb, ..row() }.fill(theme::WALL_SIDE).round(2.0).width(4.0);
    (whole > shown + 2.0).then(|| {
        bar.style(|bar| {
            (bar.position_type, bar.right) = (PositionType::Absolute, px(2));
            (bar.top, bar.height) = (share(node.scroll_position.y), share(shown));
        })
    })
}

/// Leaves an equal component untouched, so that Bevy does not lay it out again.
fn set<C: Component + PartialEq>(entity: &mut EntityWorldMut, component: C) {
    if entity.get::<C>() != Some(&component) {
        entity.insert(component);
    }
}

fn write(world: &mut World, id: Entity, words: Words) {
    if world.get::<Words>(id) == Some(&words) {
        return;
    }
    let fonts = world.resource::<Fonts>();
    let mut font = TextFont::from_font_size(words.size)
        .with_font(if words.is_mono { &fonts.mono } else { &fonts.plain }.clone());
    font.weight = FontWeight(words.weight);
    // Figures of one width keep a counter from shaking.
    if words.text.chars().all(|character| !character.is_alphabetic()) {
        font.font_features =
            FontFeatures::builder().enable(FontFeatureTag::TABULAR_FIGURES).build();
    }
    let layout = TextLayout::linebreak(if words.wraps {
        LineBreak::WordOrCharacter
    } else {
        LineBreak::NoWrap
    });
    world.entity_mut(id).insert((
        Text::new(&words.text),
        font,
        TextColor(words.color),
        layout,
        LetterSpacing::Px(words.spacing),
        words,
    ));
}
