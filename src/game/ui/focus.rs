//! Pressing buttons by mouse and by keyboard, and scrolling.

use bevy::prelude::*;

use super::{Layout, area_of, element::OnPress};
use crate::game::{
    Frame, Screen,
    input::{Key, Pointer, Scrolled},
    screens::Menus,
};

pub(super) fn plugin(app: &mut App) {
    // After the systems that act on keys, so that the key which closes a menu does nothing more.
    app.init_resource::<Focus>().add_systems(
        Update,
        (click, navigate, scroll).chain().after(Frame::Act).before(Frame::Follow),
    );
}

/// Which button of the open menu the keyboard is on.
#[derive(Resource, Default)]
pub struct Focus {
    pub buttons: Vec<Entity>,
    index: usize,
}

impl Focus {
    /// Adds the menu's next button, and says whether it has the focus.
    pub fn enlist(&mut self, button: Entity) -> bool {
        self.buttons.push(button);
        self.index + 1 == self.buttons.len()
    }
}

fn press(commands: &mut Commands, on_press: &OnPress) {
    let action = on_press.0.clone();
    commands.queue(move |world: &mut World| action(world));
}

fn click(
    mut commands: Commands,
    buttons: Query<(Entity, &Interaction, &OnPress), Changed<Interaction>>,
    mut focus: ResMut<Focus>,
) {
    for (button, _, on_press) in
        buttons.iter().filter(|(_, interaction, _)| **interaction == Interaction::Pressed)
    {
        focus.index =
            focus.buttons.iter().position(|&other| other == button).unwrap_or(focus.index);
        press(&mut commands, on_press);
    }
}

type Placed<'a> = (&'a ComputedNode, &'a UiGlobalTransform);

fn navigate(
    mut commands: Commands,
    mut keys: MessageReader<Key>,
    (buttons, parents, mut scrollers): (
        Query<(&OnPress, Placed)>,
        Query<&ChildOf>,
        Query<(&Node, Placed, &mut ScrollPosition)>,
    ),
    (screen, menus, mut focus): (Res<Screen>, Res<Menus>, ResMut<Focus>),
) {
    if screen.is_changed() || menus.is_changed() || focus.index >= focus.buttons.len() {
        focus.index = 0;
        return keys.clear();
    }
    let area = |button: Entity| {
        buttons.get(button).map_or(Rect::EMPTY, |(_, (node, transform))| area_of(node, transform))
    };
    for key in keys.read() {
        let (count, current) = (focus.buttons.len(), focus.buttons[focus.index]);
        match *key {
            Key::Enter | Key::Space => {
                return buttons
                    .get(current)
                    .into_iter()
                    .for_each(|(on_press, _)| press(&mut commands, on_press));
            }
            Key::Tab(backward) => {
                focus.index = (focus.index + if backward { count - 1 } else { 1 }) % count
            }
            Key::Arrow(way) => {
                // The nearest that way, with a step aside costing more than a step ahead.
                let (way, here) = (way.as_vec2() * vec2(1.0, -1.0), area(current).center());
                let ahead = focus
                    .buttons
                    .iter()
                    .map(|&button| area(button))
                    .enumerate()
                    .filter(|(_, there)| (there.center() - here).dot(way) > 8.0);
                let gaps =
                    ahead.map(|(index, there)| (index, here.max(there.min).min(there.max) - here));
                let nearest = gaps.min_by_key(|(_, gap)| {
                    (gap.dot(way).abs() + 3.0 * gap.perp_dot(way).abs()) as u32
                });
                focus.index = nearest.map_or(focus.index, |(index, _)| index);
            }
            _ => continue,
        }
        let target = area(focus.buttons[focus.index]).inflate(30.0);
        for ancestor in parents.iter_ancestors(focus.buttons[focus.index]) {
            if let Ok((node, (computed, transform), mut position)) = scrollers.get_mut(ancestor)
                && node.overflow.y == OverflowAxis::Scroll
            {
                let window = area_of(computed, transform);
                position.y = (position.y
                    + (target.max.y - window.max.y).max(0.0)
                    + (target.min.y - window.min.y).min(0.0))
                .max(0.0);
            }
        }
    }
}

fn scroll(
    mut scrolls: MessageReader<Scrolled>,
    mut scrollers: Query<(&Node, Placed, &mut ScrollPosition)>,
    pointer: Res<Pointer>,
    layout: Res<Layout>,
) {
    let pixels: f32 = scrolls.read().map(|scrolled| scrolled.0).sum();
    for (node, (computed, transform), mut position) in &mut scrollers {
        let is_under_pointer = pointer
            .pixel
            .is_some_and(|pixel| area_of(computed, transform).contains(pixel / layout.scale));
        let hidden = (computed.content_size().y - computed.size().y).max(0.0)
            * computed.inverse_scale_factor();
        let wanted = if node.overflow.y == OverflowAxis::Scroll {
            position.y + if is_under_pointer { pixels } else { 0.0 }
        } else {
            0.0
        };
        if position.y != wanted.clamp(0.0, hidden) {
            position.y = wanted.clamp(0.0, hidden);
        }
    }
}
