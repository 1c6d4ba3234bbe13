//! Troops: dark and outlined while unseen, and bright while seen. The wounded have health bars.

use std::collections::BTreeSet;

use bevy::{platform::collections::HashSet, prelude::*};
use fixedbitset::FixedBitSet;

use super::{
    creature::{Creature, cadence},
    reactions::Reactions,
    signs::{Signs, draw_signs},
};
use crate::{
    game::{
        core::{Settings, Viewport, theme},
        paint::{Canvas, Figure, Figures, Lighting, Paint, Particle, Particles},
        session::Clock,
    },
    geometry::Segment,
    level::{Ticks, TroopKindId},
    sim::{
        core::{Battlefield, Position, TickCount, Velocity},
        troop::{Health, Intent, SpawnQueue, Spotted, Troop},
        turret::{Heading, Turret},
    },
    vision::DynamicOccluders,
};

/// With more troops than this, their indicators are not drawn.
const MAX_ANNOTATED: usize = 400;

/// With more troops than this, those that share a square of `SWARM_CELL_PIXELS` are drawn as one.
const SWARM: usize = 4000;
/// Side of one cell of a `SwarmGrid`, in pixels.
const SWARM_SPOT: f32 = 3.0;
/// A troop whose radius is under this many pixels is too small to show a shape, and is drawn as a
/// dot.
const LARGEST_SPECK: f32 = 1.5;
/// If more troops than this are waiting to enter, they are drawn without being moved clear of walls
/// or checked for visibility.
const MAX_WAITING: usize = 1500;
/// Maximum number of troop kinds whose sprite sheets are baked before they enter.
const MAX_EXPECTED: usize = 40;
/// Only one health bar is drawn in each box of this many pixels.
const BAR_ROOM: Vec2 = vec2(26.0, 22.0);

/// Draws every troop in view, with its indicators and health bar. Before a wave's first tick, also
/// draws the troops that are about to enter.
pub(super) fn draw_troops(
    paint: ResMut<Paint>,
    mut figures: ResMut<Figures>,
    mut particles: ResMut<Particles>,
    troops: Query<(&Troop, &Position, &Velocity, &Intent, &Health, &Spotted, Signs)>,
    turrets: Query<(&Turret, &Heading)>,
    (battlefield, dynamic_occluders, spawn_queue): (
        Res<Battlefield>,
        Res<DynamicOccluders>,
        Res<SpawnQueue>,
    ),
    now: Res<TickCount>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
    reactions: Res<Reactions>,
    lighting: Res<Lighting>,
    settings: Res<Settings>,
) {
    let (Paint { ground, top }, units) = (paint.into_inner(), &battlefield.scenario.units);
    let (pixel, count, in_view) = (top.pixel, troops.count(), viewport.shown.inflate(60.0));
    let colors = Vec::from_iter(units.troops.iter().map(|it| theme::color(it.color).to_linear()));
    let mut swarm =
        (count > SWARM).then(|| Swarm::new(viewport.shown, SWARM_SPOT / viewport.scale));
    let mut wounded = Vec::new();

    for (troop, at, velocity, intent, health, spotted, signs) in &troops {
        let (kind, at) = (units.troop(troop.kind), clock.place(at.0, velocity.0));
        let is_seen = spotted.is_seen(*now);
        let is_covered = |swarm: &mut Swarm| !kind.is_boss() && swarm.is_taken(at, is_seen);
        if !in_view.inflate(kind.radius).contains(at) || swarm.as_mut().is_some_and(is_covered) {
            continue;
        }
        // Each troop starts at a different point of its walk cycle, so that they are not all in
        // step.
        let head_start = (troop.id.0 % 97) as f32 * 0.37;
        let is_walking = !settings.reduced_motion && velocity.0 != Vec2::ZERO;
        let creature = Creature {
            kind,
            color: colors[usize::from(troop.kind.0)],
            at,
            ahead: intent.facing(velocity),
            stride: if is_walking {
                lighting.effect_time * cadence(kind) + head_start
            } else {
                0.0
            },
            health: health.0 as f32 / kind.health as f32,
            is_seen,
        };
        if creature.size(pixel) < LARGEST_SPECK * pixel {
            draw_speck(top, &creature);
            continue;
        }
        // Vary the size and brightness a little, so that a crowd does not look uniform.
        let luck = head_start.fract();
        let figure = reacting(creature.figure(pixel), &creature, troop, &reactions);
        figures.shown.push(Figure {
            scale: figure.scale * (0.92 + 0.16 * luck),
            color: (figure.color * (0.85 + 0.25 * luck)).with_alpha(1.0),
            ..figure
        });

        if count <= MAX_ANNOTATED {
            draw_signs(
                ground,
                &creature,
                &signs,
                &battlefield,
                &dynamic_occluders,
                *now,
                clock.ambient + head_start,
            );
        }
        if spotted.is_marked(*now) && count <= SWARM {
            let ring = Particle::glow(at, 1.35 * figure.size + 3.0 * pixel, theme::SIGHT).soft(0.3);
            particles.ground.push(ring.ring(2.6 * pixel / (1.35 * figure.size + 3.0 * pixel)));
        }
        if kind.is_boss() {
            particles.ground.push(Particle::glow(
                at,
                3.0 * figure.size,
                creature.color.with_alpha(0.2),
            ));
        }
        if kind.shield_arc() > 0.0 && reactions.parry(troop.id) > 0.0 {
            let shield = at + (creature.ahead * 1.1 + Vec2::Y * 0.5) * figure.size;
            let color = theme::FROST.with_alpha(reactions.parry(troop.id));
            particles.air.push(Particle::glow(shield, 1.1 * figure.size, color).emissive(1.5));
        }
        if creature.health < 1.0 && figure.size > 3.0 * pixel {
            wounded.push(creature);
        }
    }
    if now.0 == Ticks(0) {
        let waiting = waiting_creatures(&spawn_queue, &battlefield, &turrets);
        let mut swarm = Swarm::new(viewport.shown, SWARM_SPOT / viewport.scale);
        let waiting = waiting.iter().filter(|it| !swarm.is_taken(it.at, it.is_seen));
        figures.shown.extend(waiting.map(|creature| creature.figure(pixel)));
    }

    draw_health_bars(top, wounded);
}

/// Draws a troop as a dot, for when it is too small on screen to show a shape.
fn draw_speck(canvas: &mut Canvas, creature: &Creature) {
    let (radius, color) = match creature.is_seen {
        true => (1.6, creature.color.mix(&LinearRgba::WHITE, 0.3)),
        false => (1.0, creature.color * 0.7),
    };
    canvas.speck(creature.at, radius * canvas.pixel, None, color.with_alpha(1.0));
}

/// Returns `figure` with the troop's reactions applied: a flinch after a hit, and a boss forming
/// out of embers as it enters.
fn reacting(figure: Figure, creature: &Creature, troop: &Troop, reactions: &Reactions) -> Figure {
    let flinch = reactions.flinch(troop.id).powi(2);
    let entrance = if creature.kind.is_boss() { reactions.entrance(troop.id) } else { 0.0 };
    Figure {
        offset: -creature.ahead * flinch * (0.25 * figure.size).min(2.5),
        scale: 1.0 + flinch * (1.0 / figure.size).min(0.12) - 0.3 * entrance * entrance,
        flash: 0.16 * flinch,
        burn: entrance,
        ..figure
    }
}

/// A grid over the view that records which cells already have a troop drawn in them. It limits the
/// cost of drawing a huge swarm to the number of pixels that it covers.
struct Swarm {
    area: Rect,
    /// Side of one cell, in field units.
    spot: f32,
    /// Number of columns and rows.
    size: UVec2,
    /// Two bits per cell: one for an unseen troop, and one for a seen troop.
    taken: FixedBitSet,
}

impl Swarm {
    fn new(area: Rect, spot: f32) -> Self {
        let size = (area.size() / spot).as_uvec2() + 1;
        Self {
            area,
            spot,
            size,
            taken: FixedBitSet::with_capacity(2 * size.element_product() as usize),
        }
    }

    /// Marks the cell that contains `at` as occupied. Returns whether it already held a troop with
    /// the same `is_seen`.
    fn is_taken(&mut self, at: Vec2, is_seen: bool) -> bool {
        let spot = ((at - self.area.min) / self.spot).as_uvec2().min(self.size - 1);
        self.taken.put(2 * (spot.y * self.size.x + spot.x) as usize + usize::from(is_seen))
    }
}

/// Requests the sprite sheet of each troop kind that the level may send, so that it is baked before
/// the troop appears.
pub(super) fn expect_troops(
    mut figures: ResMut<Figures>,
    mut kinds: Local<Vec<TroopKindId>>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
) {
    let scenario = &battlefield.scenario;
    if battlefield.is_changed() {
        let listed = BTreeSet::from_iter(scenario.groups_from(0).map(|group| group.troop));
        let families = listed.into_iter().flat_map(|id| scenario.units.descendants(id).chain([id]));
        *kinds = families.take(MAX_EXPECTED).collect();
    }
    let creature =
        |&id: &TroopKindId| Creature::still(battlefield.troop(id), Vec2::ZERO, Vec2::X, false);
    figures.expected.extend(kinds.iter().map(|id| creature(id).figure(viewport.units(1.0))));
}

/// Returns the visuals of the troops that will enter in the wave's first tick, standing at their
/// starting positions.
fn waiting_creatures<'a>(
    spawn_queue: &SpawnQueue,
    battlefield: &'a Battlefield,
    turrets: &Query<(&Turret, &Heading)>,
) -> Vec<Creature<'a>> {
    let first = spawn_queue.troops.iter().take_while(|entry| entry.after == Ticks(0));
    let is_few = first.clone().count() <= MAX_WAITING;
    let eyes: Vec<_> = turrets
        .iter()
        .filter(|_| is_few)
        .map(|(turret, heading)| (turret, turret.eye(heading.degrees(turret))))
        .collect();
    let creatures = first.map(|entry| {
        let spawn_group = &spawn_queue.groups[usize::from(entry.group)];
        let at = if is_few { spawn_group.settle(battlefield, entry.place).0 } else { entry.place };
        let is_seen = eyes
            .iter()
            .any(|(turret, eye)| turret.sees(eye, battlefield.terrain.scenery.occluders(), at));
        let kind = battlefield.troop(spawn_group.group.troop);
        Creature::still(kind, at, spawn_group.heading(at, 0), is_seen)
    });
    creatures.collect()
}

/// Draws a health bar over each wounded troop. Where bars would overlap, only the largest troop
/// gets one, with ties going to the most hurt.
fn draw_health_bars(canvas: &mut Canvas, mut wounded: Vec<Creature>) {
    wounded.sort_by(|a, b| {
        b.kind.radius.total_cmp(&a.kind.radius).then(a.health.total_cmp(&b.health))
    });
    let (pixel, mut taken) = (canvas.pixel, HashSet::new());
    for creature in wounded {
        let size = creature.size(pixel);
        let (middle, half) =
            (creature.at + Vec2::Y * (2.2 * size + 4.0 * pixel), Vec2::X * 0.9 * size);
        if taken.insert((middle / (BAR_ROOM * pixel)).floor().as_ivec2()) {
            let (bar, width) = (
                Segment::new(middle - half, middle + half),
                (0.2 * size).clamp(1.6 * pixel, 3.4 * pixel),
            );
            canvas.line(bar.a, bar.b, width + 2.0 * pixel, theme::SURROUND);
            canvas.line(
                bar.a,
                bar.at(creature.health),
                width,
                creature.color.mix(&LinearRgba::WHITE, 0.15),
            );
        }
    }
}
