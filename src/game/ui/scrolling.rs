//! The bar beside whatever scrolls.

use bevy::{
    prelude::*,
    ui_widgets::{ControlOrientation, Scrollbar, ScrollbarThumb},
};

use crate::game::core::theme;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, hide_idle_scrollbars);
}

/// It goes inside `area`.
pub(super) fn scrollbar(area: Entity) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(2),
        top: px(0),
        bottom: px(0),
        width: px(5),
        ..default()
    };
    let thumb = ScrollbarThumb { border_radius: BorderRadius::all(px(2.5)), border: UiRect::ZERO };
    (
        node,
        Scrollbar::new(area, ControlOrientation::Vertical, 16.0),
        IgnoreScroll(BVec2::TRUE),
        Visibility::Hidden,
        children![(thumb, BackgroundColor(theme::WALL_SIDE))],
    )
}

fn hide_idle_scrollbars(
    mut bars: Query<(&Scrollbar, &mut Visibility)>,
    areas: Query<&ComputedNode>,
) {
    for (bar, mut visibility) in &mut bars {
        let overflows =
            areas.get(bar.target).is_ok_and(|area| area.content_size().y > area.size().y + 2.0);
        visibility.set_if_neq(if overflows { Visibility::Inherited } else { Visibility::Hidden });
    }
}
