//! The components of visual effects, and the systems that spawn, draw and despawn them.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        paint::{Figure, Figures, LightPool, Lighting, Lights, Particle, Particles},
        view::reactions::Reactions,
    },
    sim::core::PhaseChanged,
};

/// Maximum number of short-lived effects at once. More would only be visual noise.
const MAX_EFFECTS: usize = 250;
/// Maximum number of scorch marks on the ground.
const MAX_SCORCH_MARKS: usize = 300;
/// Seconds that a killed troop of average size takes to burn away.
const CORPSE_BURN_SECONDS: f32 = 0.55;

/// Particles that are drawn for as long as the entity lives.
#[derive(Component, Default)]
pub struct Effect(pub Particles);

/// When a short-lived effect was spawned and how long it lasts, in seconds on the effect clock.
#[derive(Component, Clone, Copy)]
pub struct Lifetime {
    /// When the effect was spawned, in seconds on the effect clock.
    spawn_time: f32,
    /// How long the effect lasts, in seconds.
    duration: f32,
}

/// Light on the ground, which dies away over the entity's lifetime.
#[derive(Component)]
pub struct Flash(LightPool);

/// A killed troop that is burning away: its figure, and the total offset by which it slides
/// meanwhile.
#[derive(Component)]
pub struct Corpse(Figure, Vec2);

/// A scorch mark on the ground. It lasts until dawn, or until the battle is reset.
#[derive(Component)]
pub struct ScorchMark {
    at: Vec2,
    /// When the mark was made, in seconds on the effect clock.
    spawn_time: f32,
}

impl Lifetime {
    /// Returns the fraction of the lifetime that has passed, from 0 to 1.
    fn fraction_elapsed(self, lighting: &Lighting) -> f32 {
        (lighting.effect_time - self.spawn_time) / self.duration
    }
}

/// A system parameter that spawns visual effects, respecting `MAX_EFFECTS` and reduced motion.
#[derive(SystemParam)]
pub struct EffectSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    /// The short-lived effects that already exist.
    short_lived: Query<'w, 's, (), With<Lifetime>>,
    scorch_marks: Query<'w, 's, (Entity, &'static ScorchMark)>,
    /// Provides the effect clock.
    lighting: Res<'w, Lighting>,
    /// The brief animations of units, and whether motion is reduced.
    pub reactions: ResMut<'w, Reactions>,
    /// The effect clock's time when this system last spawned effects, and how many it spawned then.
    /// They are counted here because the query does not see them until commands are applied.
    last_spawned: Local<'s, (f32, usize)>,
}

impl EffectSpawner<'_, '_> {
    /// Whether another effect would be drawn. A caller with thousands to spawn should ask first.
    pub fn has_room(&self) -> bool {
        let (last_spawn_time, count) = *self.last_spawned;
        self.short_lived.iter().len()
            + if last_spawn_time == self.lighting.effect_time { count } else { 0 }
            < MAX_EFFECTS
    }

    /// Spawns `bundle` as an effect that lasts `duration` seconds, unless there are too many
    /// already.
    fn spawn(&mut self, duration: f32, bundle: impl Bundle) {
        let spawn_time = self.lighting.effect_time;
        if self.has_room() {
            *self.last_spawned = (
                spawn_time,
                if self.last_spawned.0 == spawn_time { self.last_spawned.1 + 1 } else { 1 },
            );
            self.commands.spawn((Lifetime { spawn_time, duration }, bundle));
        }
    }

    /// Spawns an effect made of the particles in `air`, whose times count from now. With reduced
    /// motion, only particles that neither move nor grow are kept.
    pub fn spawn_particles(&mut self, mut air: Vec<Particle>) {
        air.retain(|particle| !self.reactions.reduced_motion || particle.is_still());
        let duration = air.iter().map(Particle::end_time).fold(0.0, f32::max);
        air.iter_mut()
            .for_each(|particle| *particle = particle.delayed_by(self.lighting.effect_time));
        if duration > 0.0 {
            self.spawn(duration, Effect(Particles { air, ..default() }));
        }
    }

    /// Spawns a pool of light that fades over `seconds`. Does nothing with reduced motion.
    pub fn spawn_flash(&mut self, pool: LightPool, seconds: f32) {
        if !self.reactions.reduced_motion {
            self.spawn(seconds, Flash(pool));
        }
    }

    /// Spawns a killed troop's `figure`, which burns away as it moves by `slide`.
    pub fn spawn_corpse(&mut self, figure: Figure, slide: Vec2) {
        let slide = if self.reactions.reduced_motion { Vec2::ZERO } else { slide };
        self.spawn(
            CORPSE_BURN_SECONDS * (figure.size / 10.0).clamp(0.8, 2.5),
            Corpse(figure, slide),
        );
    }

    /// Spawns a scorch mark, unless there is one there already. At `MAX_SCORCH_MARKS`, it replaces
    /// the oldest.
    pub fn spawn_scorch_mark(&mut self, at: Vec2, radius: f32) {
        if self.scorch_marks.iter().any(|(_, mark)| mark.at.distance(at) < 0.6 * radius) {
            return;
        }
        let oldest =
            self.scorch_marks.iter().min_by(|a, b| a.1.spawn_time.total_cmp(&b.1.spawn_time));
        if let Some((entity, _)) =
            oldest.filter(|_| self.scorch_marks.iter().len() >= MAX_SCORCH_MARKS)
        {
            self.commands.entity(entity).try_despawn();
        }
        let ground = vec![
            Particle::cloud(at, radius, LinearRgba::new(0.004, 0.002, 0.006, 0.5))
                .with_softness(0.9),
        ];
        let spawn_time = self.lighting.effect_time;
        self.commands
            .spawn((ScorchMark { at, spawn_time }, Effect(Particles { ground, ..default() })));
    }
}

/// Despawns effects whose lifetime is over, and scorch marks at dawn. A reset of the battle
/// despawns both, and restarts the effect clock.
pub fn expire_effects(
    mut commands: Commands,
    mut phase_changes: MessageReader<PhaseChanged>,
    short_lived: Query<(Entity, &Lifetime)>,
    scorch_marks: Query<Entity, With<ScorchMark>>,
    mut lighting: ResMut<Lighting>,
) {
    let is_reset =
        phase_changes.read().filter(|&&change| change == PhaseChanged::Reset).count() > 0;
    let expired = short_lived
        .iter()
        .filter(|(_, lifetime)| is_reset || lifetime.fraction_elapsed(&lighting) >= 1.0);
    let cleared_marks = scorch_marks.iter().filter(|_| is_reset || lighting.dawn > 0.4);
    for entity in expired.map(|(entity, _)| entity).chain(cleared_marks) {
        commands.entity(entity).despawn();
    }
    if is_reset {
        // The clock starts again with each battle, before it grows large enough to lose precision.
        lighting.effect_time = 0.0;
    }
}

/// Adds every effect's particles, flash or corpse to this frame's draw lists.
pub fn draw_effects(
    mut particles: ResMut<Particles>,
    mut lights: ResMut<Lights>,
    mut figures: ResMut<Figures>,
    effects: Query<&Effect>,
    flashes: Query<(&Flash, &Lifetime)>,
    corpses: Query<(&Corpse, &Lifetime)>,
    lighting: Res<Lighting>,
) {
    effects.iter().for_each(|effect| particles.append(&effect.0));
    for (&Flash(pool), lifetime) in &flashes {
        lights.add_pool(LightPool {
            strength: pool.strength * (1.0 - lifetime.fraction_elapsed(&lighting)).powi(2),
            ..pool
        });
    }
    for (&Corpse(figure, slide), lifetime) in &corpses {
        let progress = lifetime.fraction_elapsed(&lighting);
        let offset = slide * (1.0 - (1.0 - progress).powi(2));
        figures.shown.push(Figure { offset, burn: 0.15 + 0.85 * progress, ..figure });
    }
}
