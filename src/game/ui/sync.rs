//! Makes the Bevy UI nodes match this frame's description.
//!
//! An element keeps its node from frame to frame if it has the same key or, lacking one, the same
//! index in its parent. A text field therefore keeps its caret however the panel round it changes.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash},
    mem::{discriminant, take},
};

use bevy::{
    ecs::system::SystemParam,
    input_focus::tab_navigation::{TabGroup, TabIndex},
    platform::hash::FixedHasher,
    prelude::*,
    ui::auto_directional_navigation::AutoDirectionalNavigation,
    ui_widgets::ScrollArea,
};

use super::{
    buttons::{ButtonColors, OnPress},
    element::{Content, Element, Words},
    fonts::Fonts,
    icon::Icons,
    panels::Panels,
    scrolling::scrollbar,
    text_field::TextField,
    tip::Tip,
};
use crate::game::{
    core::{FrameSystems, Layout},
    input::{Bindings, KeyFocus},
    paint::Studio,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Icons>().add_systems(Update, sync_panels.in_set(FrameSystems::SyncUi));
}

/// A hash that identifies an element's UI node from frame to frame.
type NodeId = u64;

/// A spawned UI node, and the element that it was last updated to match. That element's children
/// have been removed.
struct Synced {
    entity: Entity,
    element: Element,
    parent: NodeId,
    children: Vec<Entity>,
}

/// A system parameter that spawns and updates Bevy UI nodes to match a tree of `Element`s.
#[derive(SystemParam)]
pub(super) struct Nodes<'w, 's> {
    commands: Commands<'w, 's>,
    bindings: Res<'w, Bindings>,
    fonts: Res<'w, Fonts>,
    icons: ResMut<'w, Icons>,
    studio: ResMut<'w, Studio>,
    images: ResMut<'w, Assets<Image>>,
    /// Nodes from the last frame that no element has matched yet. Any left after syncing are
    /// despawned.
    unmatched: Local<'s, HashMap<NodeId, Synced>>,
    /// Nodes that have been matched or spawned in this frame.
    matched: Local<'s, HashMap<NodeId, Synced>>,
}

/// Takes this frame's `Panels`, and spawns, updates or despawns Bevy UI nodes to match them.
pub(super) fn sync_panels(
    mut panels: ResMut<Panels>,
    layout: Res<Layout>,
    focus: Res<KeyFocus>,
    mut nodes: Nodes,
) {
    std::mem::swap(&mut *nodes.unmatched, &mut *nodes.matched);
    nodes.sync(take(&mut *panels).compose(&layout, focus.is_in_panel), (0, 0), false);
    // Despawning is safe now, because any keyed child of a stale node has moved to its new parent.
    for (_, stale) in nodes.unmatched.drain() {
        nodes.commands.entity(stale.entity).try_despawn();
    }
}

fn hash(value: impl Hash) -> NodeId {
    FixedHasher.hash_one(value)
}

fn drop_shadow() -> BoxShadow {
    BoxShadow::new(Color::BLACK.with_alpha(0.7), px(0), px(4), px(0), px(10))
}

impl Nodes<'_, '_> {
    /// Updates or spawns the node for `element` and its descendants, and returns its entity.
    /// `place` is the parent's id and the element's index in that parent.
    fn sync(&mut self, mut element: Element, place: (NodeId, usize), is_in_menu: bool) -> Entity {
        if let Content::Words(Words { text, key_of: Some(action), .. }) = &mut element.content {
            *text = self.bindings.hint(action);
            element.node.display = if text.is_empty() { Display::None } else { Display::Flex };
        }
        // Properties that are set only at spawning are part of the id, so changing one spawns a new
        // node.
        let sort = (
            discriminant(&element.content),
            element.on_press.is_some(),
            element.on_drag.is_some(),
            element.is_blocking,
            element.has_shadow,
            element.is_scrolling(),
            element.is_menu,
            is_in_menu,
        );
        let keyed =
            element.key.map(|key| hash((key, sort))).filter(|id| !self.matched.contains_key(id));
        let id = keyed.unwrap_or(hash((place, sort)));
        let old = self.unmatched.remove(&id);
        let entity =
            old.as_ref().map_or_else(|| self.spawn(&element, is_in_menu), |old| old.entity);

        // `replace_children` does not update a node's old parent, which would despawn the node
        // along with itself.
        if old.as_ref().is_some_and(|old| old.parent != place.0) {
            self.commands.entity(entity).remove::<ChildOf>();
        }

        let is_menu = is_in_menu || element.is_menu;
        let described = take(&mut element.children).into_iter().enumerate();
        let mut children: Vec<Entity> =
            described.map(|(index, child)| self.sync(child, (id, index), is_menu)).collect();
        if element.is_scrolling() {
            let bar = old.as_ref().and_then(|old| old.children.last().copied());
            children.push(bar.unwrap_or_else(|| self.commands.spawn(scrollbar(entity)).id()));
        }
        if old.as_ref().map_or(!children.is_empty(), |old| old.children != children) {
            self.commands.entity(entity).replace_children(&children);
        }
        self.update(entity, &element, old.as_ref().map(|old| &old.element));
        self.matched.insert(id, Synced { entity, element, parent: place.0, children });
        entity
    }

    /// Spawns a node with the components of `element` that never change afterwards.
    fn spawn(&mut self, element: &Element, is_in_menu: bool) -> Entity {
        let is_solid = element.is_blocking || element.is_scrolling();
        let mut node =
            self.commands.spawn(if is_solid { Pickable::default() } else { Pickable::IGNORE });
        node.insert_if(TabGroup::modal(), || element.is_menu)
            .insert_if(drop_shadow(), || element.has_shadow)
            .insert_if(ScrollArea, || element.is_scrolling())
            .insert_if((TabIndex(0), AutoDirectionalNavigation::default()), || {
                is_in_menu
                    && (element.on_press.is_some() || matches!(element.content, Content::Field(..)))
            })
            .id()
    }

    /// Updates a node's components from the element `old` to `new`. Unchanged ones are left alone,
    /// so that Bevy does not redo the layout.
    fn update(&mut self, entity: Entity, new: &Element, old: Option<&Element>) {
        let mut node = self.commands.entity(entity);
        if old.is_none_or(|old| old.node != new.node) {
            node.insert(new.node.clone());
        }
        if old.is_none_or(|old| (old.fill, old.edge) != (new.fill, new.edge)) {
            node.insert((BackgroundColor(new.fill), BorderColor::all(new.edge)));
            node.insert_if(ButtonColors { fill: new.fill, edge: new.edge }, || {
                new.on_press.is_some()
            });
        }
        if old.and_then(|old| old.gradient.as_ref()) != new.gradient.as_ref() {
            match new.gradient.clone() {
                Some(gradient) => node.insert(BackgroundGradient::from(gradient)),
                None => node.remove::<BackgroundGradient>(),
            };
        }
        if old.and_then(|old| old.tip.as_ref()) != new.tip.as_ref() {
            match new.tip.clone() {
                Some(tip) => node.insert(*tip),
                None => node.remove::<Tip>(),
            };
        }
        // Events cannot be compared, but replacing one causes no layout.
        if let Some(event) = new.on_press.clone() {
            node.insert(OnPress(event));
        }
        if let Some(on_drag) = new.on_drag.clone() {
            node.insert(on_drag);
        }
        if let Content::Field(words, on_commit) = &new.content {
            node.insert(TextField { value: words.text.clone(), on_commit: on_commit.clone() });
        }
        match &new.content {
            content if old.is_some_and(|old| old.content == *content) => {}
            Content::Box => {}
            Content::Words(words) => {
                node.insert((Text::new(&words.text), self.fonts.style(words)));
            }
            Content::Field(words, _) => {
                node.insert(self.fonts.style(words));
            }
            Content::Picture(icon) => {
                node.insert(ImageNode::new(self.icons.image(
                    icon.clone(),
                    &mut self.studio,
                    &mut self.images,
                )));
            }
        }
    }
}
