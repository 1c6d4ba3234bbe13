//! Troops: dark and outlined while unseen, and bright while seen. The wounded have health bars.

use std::collections::BTreeSet;

use bevy::{platform::collections::HashSet, prelude::*};
use fixedbitset::FixedBitSet;

use super::{
    indicators::{Indicators, draw_indicators},
    reactions::Reactions,
    troop_visual::{TroopVisual, walk_cycles_per_second},
};
use crate::{
    game::{
        core::{Settings, Viewport, theme},
        paint::{Canvas, Figure, Figures, Lighting, Overlays, Particle, Particles},
        session::Clock,
    },
    geometry::Segment,
    level::{Ticks, TroopKindId},
    sim::{
        core::{Battlefield, Position, TickCount, Velocity},
        troop::{Health, Intent, SpawnQueue, Spotted, Troop},
        turret::{Heading, Turret, Vision},
    },
};

/// With more troops than this, their indicators are not drawn.
const MAX_TROOPS_WITH_INDICATORS: usize = 400;

/// With more troops than this, those that share a square of `SWARM_CELL_PIXELS` are drawn as one.
const SWARM_THRESHOLD: usize = 4000;
/// Side of one cell of a `SwarmGrid`, in pixels.
const SWARM_CELL_PIXELS: f32 = 3.0;
/// A troop whose radius is under this many pixels is too small to show a shape, and is drawn as a
/// dot.
const MAX_DOT_RADIUS_PIXELS: f32 = 1.5;
/// If more troops than this are waiting to enter, they are drawn without being moved clear of walls
/// or checked for visibility.
const MAX_DETAILED_WAITING_TROOPS: usize = 1500;
/// Maximum number of troop kinds whose sprite sheets are baked before they enter.
const MAX_PRELOADED_KINDS: usize = 40;
/// Only one health bar is drawn in each box of this many pixels.
const HEALTH_BAR_CELL_PIXELS: Vec2 = vec2(26.0, 22.0);

/// Draws every troop in view, with its indicators and health bar. Before a wave's first tick, also
/// draws the troops that are about to enter.
pub(super) fn draw_troops(
    overlays: ResMut<Overlays>,
    mut figures: ResMut<Figures>,
    mut particles: ResMut<Particles>,
    troops: Query<(&Troop, &Position, &Velocity, &Intent, &Health, &Spotted, Indicators)>,
    turrets: Query<(&Turret, &Heading)>,
    (battlefield, vision, spawn_queue): (Res<Battlefield>, Vision, Res<SpawnQueue>),
    now: Res<TickCount>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
    reactions: Res<Reactions>,
    lighting: Res<Lighting>,
    settings: Res<Settings>,
) {
    let (Overlays { ground, top }, units) = (overlays.into_inner(), &battlefield.scenario.units);
    let (pixel, count, visible_area) =
        (top.pixel, troops.count(), viewport.visible_area.inflate(60.0));
    let colors =
        Vec::from_iter(units.troops.iter().map(|kind| theme::color(kind.color).to_linear()));
    let mut swarm_grid = (count > SWARM_THRESHOLD)
        .then(|| SwarmGrid::new(viewport.visible_area, SWARM_CELL_PIXELS / viewport.scale));
    let mut wounded = Vec::new();

    for (troop, at, velocity, intent, health, spotted, indicators) in &troops {
        let (kind, at) = (units.troop(troop.kind), clock.interpolate_position(at.0, velocity.0));
        let is_seen = spotted.is_seen(*now);
        let is_covered =
            |swarm_grid: &mut SwarmGrid| !kind.is_boss() && swarm_grid.test_and_occupy(at, is_seen);
        if !visible_area.inflate(kind.radius).contains(at)
            || swarm_grid.as_mut().is_some_and(is_covered)
        {
            continue;
        }
        // Each troop starts at a different point of its walk cycle, so that they are not all in
        // step.
        let phase_offset = (troop.id.0 % 97) as f32 * 0.37;
        let is_walking = !settings.reduced_motion && velocity.0 != Vec2::ZERO;
        let visual = TroopVisual {
            kind,
            color: colors[usize::from(troop.kind.0)],
            at,
            facing: intent.facing(velocity),
            walk_phase: if is_walking {
                lighting.effect_time * walk_cycles_per_second(kind) + phase_offset
            } else {
                0.0
            },
            health_fraction: health.0 as f32 / kind.health as f32,
            is_seen,
        };
        if visual.drawn_radius(pixel) < MAX_DOT_RADIUS_PIXELS * pixel {
            draw_as_dot(top, &visual);
            continue;
        }
        // Vary the size and brightness a little, so that a crowd does not look uniform.
        let variation = phase_offset.fract();
        let figure = apply_reactions(visual.figure(pixel), &visual, troop, &reactions);
        figures.shown.push(Figure {
            scale: figure.scale * (0.92 + 0.16 * variation),
            color: (figure.color * (0.85 + 0.25 * variation)).with_alpha(1.0),
            ..figure
        });

        if count <= MAX_TROOPS_WITH_INDICATORS {
            draw_indicators(
                ground,
                &visual,
                &indicators,
                &battlefield,
                vision.occluders(),
                *now,
                clock.ambient_time + phase_offset,
            );
        }
        if spotted.is_marked(*now) && count <= SWARM_THRESHOLD {
            let ring = Particle::glow(at, 1.35 * figure.size + 3.0 * pixel, theme::SIGHT)
                .with_softness(0.3);
            particles.ground.push(ring.ring(2.6 * pixel / (1.35 * figure.size + 3.0 * pixel)));
        }
        if kind.is_boss() {
            particles.ground.push(Particle::glow(
                at,
                3.0 * figure.size,
                visual.color.with_alpha(0.2),
            ));
        }
        if kind.shield_arc() > 0.0 && reactions.shield_flash_strength(troop.id) > 0.0 {
            let shield = at + (visual.facing * 1.1 + Vec2::Y * 0.5) * figure.size;
            let color = theme::FROST.with_alpha(reactions.shield_flash_strength(troop.id));
            particles.air.push(Particle::glow(shield, 1.1 * figure.size, color).emissive(1.5));
        }
        if visual.health_fraction < 1.0 && figure.size > 3.0 * pixel {
            wounded.push(visual);
        }
    }
    if now.0 == Ticks(0) {
        let waiting = waiting_troop_visuals(&spawn_queue, &battlefield, &turrets);
        let mut swarm_grid =
            SwarmGrid::new(viewport.visible_area, SWARM_CELL_PIXELS / viewport.scale);
        let waiting =
            waiting.iter().filter(|visual| !swarm_grid.test_and_occupy(visual.at, visual.is_seen));
        figures.shown.extend(waiting.map(|visual| visual.figure(pixel)));
    }

    draw_health_bars(top, wounded);
}

/// Draws a troop as a dot, for when it is too small on screen to show a shape.
fn draw_as_dot(canvas: &mut Canvas, visual: &TroopVisual) {
    let (radius, color) = match visual.is_seen {
        true => (1.6, visual.color.mix(&LinearRgba::WHITE, 0.3)),
        false => (1.0, visual.color * 0.7),
    };
    canvas.speck(visual.at, radius * canvas.pixel, None, color.with_alpha(1.0));
}

/// Returns `figure` with the troop's reactions applied: a flinch after a hit, and a boss forming
/// out of embers as it enters.
fn apply_reactions(
    figure: Figure,
    visual: &TroopVisual,
    troop: &Troop,
    reactions: &Reactions,
) -> Figure {
    let flinch = reactions.flinch_strength(troop.id).powi(2);
    let entrance = if visual.kind.is_boss() { reactions.entrance_remaining(troop.id) } else { 0.0 };
    Figure {
        offset: -visual.facing * flinch * (0.25 * figure.size).min(2.5),
        scale: 1.0 + flinch * (1.0 / figure.size).min(0.12) - 0.3 * entrance * entrance,
        flash: 0.16 * flinch,
        burn: entrance,
        ..figure
    }
}

/// A grid over the view that records which cells already have a troop drawn in them. It limits the
/// cost of drawing a huge swarm to the number of pixels that it covers.
struct SwarmGrid {
    /// The part of the field that the grid covers.
    area: Rect,
    /// Side of one cell, in field units.
    cell_size: f32,
    /// Number of columns and rows.
    size: UVec2,
    /// Two bits per cell: one for an unseen troop, and one for a seen troop.
    occupied: FixedBitSet,
}

impl SwarmGrid {
    /// Creates an empty grid over `area`, with cells that are `cell_size` field units wide.
    fn new(area: Rect, cell_size: f32) -> Self {
        let size = (area.size() / cell_size).as_uvec2() + 1;
        Self {
            area,
            cell_size,
            size,
            occupied: FixedBitSet::with_capacity(2 * size.element_product() as usize),
        }
    }

    /// Marks the cell that contains `at` as occupied. Returns whether it already held a troop with
    /// the same `is_seen`.
    fn test_and_occupy(&mut self, at: Vec2, is_seen: bool) -> bool {
        let cell = ((at - self.area.min) / self.cell_size).as_uvec2().min(self.size - 1);
        self.occupied.put(2 * (cell.y * self.size.x + cell.x) as usize + usize::from(is_seen))
    }
}

/// Requests the sprite sheet of each troop kind that the level may send, so that it is baked before
/// the troop appears.
pub(super) fn preload_troop_sprites(
    mut figures: ResMut<Figures>,
    mut kinds: Local<Vec<TroopKindId>>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
) {
    let scenario = &battlefield.scenario;
    if battlefield.is_changed() {
        let listed = BTreeSet::from_iter(scenario.groups_from(0).map(|group| group.troop));
        let with_descendants =
            listed.into_iter().flat_map(|id| scenario.units.descendants(id).chain([id]));
        *kinds = with_descendants.take(MAX_PRELOADED_KINDS).collect();
    }
    let visual_of = |&id: &TroopKindId| {
        TroopVisual::standing(battlefield.troop_kind(id), Vec2::ZERO, Vec2::X, false)
    };
    figures
        .preloaded
        .extend(kinds.iter().map(|id| visual_of(id).figure(viewport.pixels_to_units(1.0))));
}

/// Returns the visuals of the troops that will enter in the wave's first tick, standing at their
/// starting positions.
fn waiting_troop_visuals<'a>(
    spawn_queue: &SpawnQueue,
    battlefield: &'a Battlefield,
    turrets: &Query<(&Turret, &Heading)>,
) -> Vec<TroopVisual<'a>> {
    let first_tick_entries =
        spawn_queue.troops.iter().take_while(|entry| entry.enters_after == Ticks(0));
    let is_detailed = first_tick_entries.clone().count() <= MAX_DETAILED_WAITING_TROOPS;
    let eyes: Vec<_> = turrets
        .iter()
        .filter(|_| is_detailed)
        .map(|(turret, heading)| (turret, turret.eye(heading.degrees(turret))))
        .collect();
    let visuals = first_tick_entries.map(|entry| {
        let spawn_group = &spawn_queue.groups[usize::from(entry.group)];
        let at = if is_detailed {
            spawn_group.resolve_spawn_position(battlefield, entry.position).0
        } else {
            entry.position
        };
        let is_seen = eyes.iter().any(|(turret, eye)| {
            turret.sight(eye, battlefield.terrain.scenery.occluders()).sees(at)
        });
        let kind = battlefield.troop_kind(spawn_group.group.troop);
        TroopVisual::standing(kind, at, spawn_group.direction_to_gate(at, 0), is_seen)
    });
    visuals.collect()
}

/// Draws a health bar over each wounded troop. Where bars would overlap, only the largest troop
/// gets one, with ties going to the most hurt.
fn draw_health_bars(canvas: &mut Canvas, mut wounded: Vec<TroopVisual>) {
    wounded.sort_by(|a, b| {
        b.kind
            .radius
            .total_cmp(&a.kind.radius)
            .then(a.health_fraction.total_cmp(&b.health_fraction))
    });
    let (pixel, mut occupied) = (canvas.pixel, HashSet::new());
    for visual in wounded {
        let size = visual.drawn_radius(pixel);
        let (centre, half_width) =
            (visual.at + Vec2::Y * (2.2 * size + 4.0 * pixel), Vec2::X * 0.9 * size);
        if occupied.insert((centre / (HEALTH_BAR_CELL_PIXELS * pixel)).floor().as_ivec2()) {
            let (bar, width) = (
                Segment::new(centre - half_width, centre + half_width),
                (0.2 * size).clamp(1.6 * pixel, 3.4 * pixel),
            );
            canvas.line(bar.a, bar.b, width + 2.0 * pixel, theme::BACKDROP);
            canvas.line(
                bar.a,
                bar.point_at(visual.health_fraction),
                width,
                visual.color.mix(&LinearRgba::WHITE, 0.15),
            );
        }
    }
}
