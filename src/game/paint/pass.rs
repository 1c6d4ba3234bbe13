//! Draws the field and then the panels straight onto the window, in one render pass.
//!
//! Bevy's own 2D schedule draws on a texture, for effects that we do not use, and copies that to
//! the window. With no GPU, the copy is a fifth of a frame.
//!
//! This pass has no depth buffer, which sprites and Bevy's own materials need. To use them, remove
//! this plugin, take [`Direct`] off the camera, and leave `depth_stencil` alone in `Ink::specialize`.

use bevy::{
    core_pipeline::core_2d::Transparent2d,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_phase::ViewSortedRenderPhases,
        render_resource::{RenderPassDescriptor, TextureFormat},
        renderer::{RenderContext, ViewQuery},
        view::{ExtractedView, ExtractedWindows, ViewTarget},
    },
    ui_render::{TransparentUi, UiCameraView},
};

/// The camera's render schedule.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Direct;

pub(super) fn plugin(app: &mut App) {
    let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
    render.add_systems(Direct, draw).add_systems(
        Render,
        match_format.after(RenderSystems::ExtractCommands).before(RenderSystems::PrepareAssets),
    );
}

/// Has pipelines built for the window's format. It is known from the second frame, and is nearly
/// always the one guessed here.
fn match_format(mut views: Query<&mut ExtractedView>, windows: Res<ExtractedWindows>) {
    let known = windows.values().find_map(|window| window.swap_chain_texture_view_format);
    for mut view in &mut views {
        view.target_format = known.unwrap_or(TextureFormat::Bgra8UnormSrgb);
    }
}

fn draw(
    world: &World,
    camera: ViewQuery<(&ExtractedView, &ViewTarget, Option<&UiCameraView>)>,
    (fields, panels): (
        Res<ViewSortedRenderPhases<Transparent2d>>,
        Res<ViewSortedRenderPhases<TransparentUi>>,
    ),
    clear: Res<ClearColor>,
    mut context: RenderContext,
) {
    let id = camera.entity();
    let (view, target, ui) = camera.into_inner();
    let Some(window) = target.out_texture_color_attachment(Some(clear.0.into())) else {
        return;
    };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("direct"),
        color_attachments: &[Some(window)],
        ..default()
    });
    // A wrong guess leaves the first frame blank.
    if target.out_texture_view_format() != Some(view.target_format) {
        return;
    }
    if let Some(field) = fields.get(&view.retained_view_entity)
        && let Err(error) = field.render(&mut pass, world, id)
    {
        error!("cannot draw the field: {error}");
    }
    if let Some(&UiCameraView(id)) = ui
        && let Some(view) = world.get::<ExtractedView>(id)
        && let Some(panels) = panels.get(&view.retained_view_entity)
        && let Err(error) = panels.render(&mut pass, world, id)
    {
        error!("cannot draw the panels: {error}");
    }
}
