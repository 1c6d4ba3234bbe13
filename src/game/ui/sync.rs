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
    element::{Content, Element, StyledText},
    fonts::Fonts,
    icon::IconCache,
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
    app.init_resource::<IconCache>().add_systems(Update, sync_panels.in_set(FrameSystems::SyncUi));
}

/// A hash that identifies an element's UI node from frame to frame.
type NodeId = u64;

/// A spawned UI node, and the element that it was last updated to match. That element's children
/// have been removed.
struct SyncedNode {
    entity: Entity,
    element: Element,
    parent: NodeId,
    /// The child entities in order, ending with the scrollbar if the node scrolls.
    children: Vec<Entity>,
}

/// A system parameter that spawns and updates Bevy UI nodes to match a tree of `Element`s.
#[derive(SystemParam)]
pub(super) struct NodeSyncer<'w, 's> {
    commands: Commands<'w, 's>,
    bindings: Res<'w, Bindings>,
    fonts: Res<'w, Fonts>,
    icons: ResMut<'w, IconCache>,
    /// The renderer that `icons` uses to draw an icon's image.
    studio: ResMut<'w, Studio>,
    images: ResMut<'w, Assets<Image>>,
    /// Nodes from the last frame that no element has matched yet. Any left after syncing are
    /// despawned.
    unmatched: Local<'s, HashMap<NodeId, SyncedNode>>,
    /// Nodes that have been matched or spawned in this frame.
    matched: Local<'s, HashMap<NodeId, SyncedNode>>,
}

/// Takes this frame's `Panels`, and spawns, updates or despawns Bevy UI nodes to match them.
pub(super) fn sync_panels(
    mut panels: ResMut<Panels>,
    layout: Res<Layout>,
    focus: Res<KeyFocus>,
    mut nodes: NodeSyncer,
) {
    std::mem::swap(&mut *nodes.unmatched, &mut *nodes.matched);
    nodes.sync(take(&mut *panels).compose(&layout, focus.is_in_panel), (0, 0), false);
    // Despawning is safe now, because any keyed child of a stale node has moved to its new parent.
    for (_, stale) in nodes.unmatched.drain() {
        nodes.commands.entity(stale.entity).try_despawn();
    }
}

/// Hashes `value` into a node's id, which is the same in every frame.
fn hash(value: impl Hash) -> NodeId {
    FixedHasher.hash_one(value)
}

fn drop_shadow() -> BoxShadow {
    BoxShadow::new(Color::BLACK.with_alpha(0.7), px(0), px(4), px(0), px(10))
}

impl NodeSyncer<'_, '_> {
    /// Updates or spawns the node for `element` and its descendants, and returns its entity.
    /// `parent_and_index` is the parent's id and the element's index in that parent.
    fn sync(
        &mut self,
        mut element: Element,
        parent_and_index: (NodeId, usize),
        is_in_menu: bool,
    ) -> Entity {
        if let Content::Text(StyledText { text, key_hint_action: Some(action), .. }) =
            &mut element.content
        {
            *text = self.bindings.key_label(action);
            element.node.display = if text.is_empty() { Display::None } else { Display::Flex };
        }
        // Properties that are set only at spawning are part of the id, so changing one spawns a new
        // node.
        let fixed_properties = (
            discriminant(&element.content),
            element.on_press.is_some(),
            element.on_drag.is_some(),
            element.is_blocking,
            element.has_shadow,
            element.is_scrolling(),
            element.is_menu,
            element.name,
            is_in_menu,
        );
        let keyed_id = element
            .key
            .map(|key| hash((key, fixed_properties)))
            .filter(|id| !self.matched.contains_key(id));
        let id = keyed_id.unwrap_or(hash((parent_and_index, fixed_properties)));
        let old = self.unmatched.remove(&id);
        let entity =
            old.as_ref().map_or_else(|| self.spawn(&element, is_in_menu), |old| old.entity);

        // `replace_children` does not update a node's old parent, which would despawn the node
        // along with itself.
        if old.as_ref().is_some_and(|old| old.parent != parent_and_index.0) {
            self.commands.entity(entity).remove::<ChildOf>();
        }

        let is_menu = is_in_menu || element.is_menu;
        let child_elements = take(&mut element.children).into_iter().enumerate();
        let mut children: Vec<Entity> =
            child_elements.map(|(index, child)| self.sync(child, (id, index), is_menu)).collect();
        if element.is_scrolling() {
            let bar = old.as_ref().and_then(|old| old.children.last().copied());
            children.push(bar.unwrap_or_else(|| self.commands.spawn(scrollbar(entity)).id()));
        }
        if old.as_ref().map_or(!children.is_empty(), |old| old.children != children) {
            self.commands.entity(entity).replace_children(&children);
        }
        self.update(entity, &element, old.as_ref().map(|old| &old.element));
        self.matched
            .insert(id, SyncedNode { entity, element, parent: parent_and_index.0, children });
        entity
    }

    /// Spawns a node with the components of `element` that never change afterwards.
    fn spawn(&mut self, element: &Element, is_in_menu: bool) -> Entity {
        let is_pickable = element.is_blocking || element.is_scrolling();
        let mut node =
            self.commands.spawn(if is_pickable { Pickable::default() } else { Pickable::IGNORE });
        if let Some(name) = element.name {
            node.insert(Name::new(name));
        }
        node.insert_if(TabGroup::modal(), || element.is_menu)
            .insert_if(drop_shadow(), || element.has_shadow)
            .insert_if(ScrollArea, || element.is_scrolling())
            .insert_if((TabIndex(0), AutoDirectionalNavigation::default()), || {
                is_in_menu
                    && (element.on_press.is_some()
                        || matches!(element.content, Content::TextField(..)))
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
        if old.is_none_or(|old| (old.fill, old.border_color) != (new.fill, new.border_color)) {
            node.insert((BackgroundColor(new.fill), BorderColor::all(new.border_color)));
            node.insert_if(ButtonColors { fill: new.fill, border_color: new.border_color }, || {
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
        if let Content::TextField(styled, on_commit) = &new.content {
            node.insert(TextField { value: styled.text.clone(), on_commit: on_commit.clone() });
        }
        match &new.content {
            content if old.is_some_and(|old| old.content == *content) => {}
            Content::Container => {}
            Content::Text(styled) => {
                node.insert((Text::new(&styled.text), self.fonts.text_components(styled)));
            }
            Content::TextField(styled, _) => {
                node.insert(self.fonts.text_components(styled));
            }
            Content::Icon(icon) => {
                node.insert(ImageNode::new(self.icons.image(
                    icon.clone(),
                    &mut self.studio,
                    &mut self.images,
                )));
            }
        }
    }
}
