//! Spawns visual effects in response to the battle's messages.

use bevy::prelude::*;

use super::{
    EffectSpawner,
    recipes::{self, FIRE, GOLD},
};
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Figure, LightPool, Particle},
        view::{
            beams::{beam_path, muzzle_position},
            troop_visual::{NewBosses, TroopVisual},
        },
    },
    geometry::angle,
    level::{Attack, Gait},
    sim::{
        abilities::Dazzled,
        core::Battlefield,
        troop::{DamageSource, Fate, Healed, Hit, Splashed, Summoned, TroopRemoved},
        turret::{Fired, Turret},
    },
};

/// Spawns the effects of a boss's entrance, and of dazzles, splash damage, healing and summoning.
pub fn spawn_for_abilities(
    mut effects: EffectSpawner,
    mut dazzled: MessageReader<Dazzled>,
    mut splashed: MessageReader<Splashed>,
    mut healed: MessageReader<Healed>,
    mut summoned: MessageReader<Summoned>,
    bosses: NewBosses,
) {
    for (id, kind, at) in bosses.iter() {
        effects.spawn_particles(recipes::boss_burst(
            at,
            kind.radius,
            theme::color(kind.color).into(),
        ));
        effects.reactions.start_boss_entrance(id);
        effects.reactions.shake(1.0);
    }
    for &Dazzled { from, bounces, to, .. } in dazzled.read() {
        effects.spawn_particles(recipes::dazzle_flash(&bounces.between(from, to)));
    }
    for &Splashed { source: by, radius, position: at } in splashed.read() {
        if by != DamageSource::Lob {
            effects.spawn_particles(recipes::expanding_ring(at, radius, GOLD));
        } else if effects.has_room() {
            effects.spawn_particles(recipes::explosion(at, radius));
            effects.spawn_flash(
                LightPool { at, radius: 2.6 * radius, strength: 4.0, warmth: 0.6 },
                0.6,
            );
            effects.spawn_scorch_mark(at, 0.7 * radius);
            effects.reactions.shake(0.45);
        }
    }
    for &Healed { radius, from, .. } in healed.read() {
        effects.spawn_particles(recipes::expanding_ring(
            from,
            radius,
            theme::HEALING.to_linear() * 0.18,
        ));
    }
    for &Summoned { radius, position: at } in summoned.read() {
        effects.spawn_particles(recipes::expanding_ring(at, 3.0 * radius, theme::ENEMY.into()));
    }
}

/// Spawns the effects of troops that are killed or that leak.
pub fn spawn_for_removals(
    mut effects: EffectSpawner,
    mut removed: MessageReader<TroopRemoved>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
) {
    for removal in removed.read() {
        let Some(kind) = battlefield.scenario.units.troops.get(usize::from(removal.troop.kind.0))
        else {
            continue;
        };
        if removal.fate == Fate::Leaked && removal.leak_cost > 0 {
            effects.reactions.shake(1.0);
        }
        if !effects.has_room()
            || !viewport.visible_area.inflate(kind.radius).contains(removal.position)
        {
            continue;
        }
        let facing = angle::direction(angle::bearing(removal.velocity));
        let figure = TroopVisual::standing(kind, removal.position, facing, true)
            .figure(viewport.pixels_to_units(1.0));
        let Figure { at, size, color, .. } = figure;
        match removal.fate {
            Fate::Leaked if removal.leak_cost == 0 => {}
            Fate::Leaked => effects.spawn_particles(recipes::expanding_ring(at, 38.0, color)),
            // The troop is too small on screen to be seen burning, so it only flashes.
            Fate::Killed if size < viewport.pixels_to_units(2.5) => {
                effects.spawn_particles(vec![
                    Particle::glow(at, viewport.pixels_to_units(3.5), FIRE).lasting(0.4),
                ]);
            }
            Fate::Killed => {
                // A flier falls to its shadow.
                let slide = if kind.gait == Gait::Fly {
                    14.0 * removal.velocity - Vec2::Y * size
                } else {
                    5.0 * removal.velocity
                };
                effects.spawn_corpse(figure, slide);
                effects.spawn_particles(recipes::death_burst(at, size, color));
                effects.spawn_scorch_mark(at, 1.3 * size);
                if kind.is_boss() {
                    effects.spawn_particles(recipes::boss_burst(at, kind.radius, GOLD));
                    effects.spawn_flash(
                        LightPool { at, radius: 8.0 * size, strength: 4.0, warmth: 0.4 },
                        1.2,
                    );
                    effects.reactions.shake(1.0);
                }
            }
        }
    }
}

/// Spawns the effects of lance and mortar shots, and sparks where a lance, scorch or drone hits.
pub fn spawn_for_shots(
    mut effects: EffectSpawner,
    mut fired: MessageReader<Fired>,
    mut hits: MessageReader<Hit>,
    turrets: Query<&Turret>,
    viewport: Res<Viewport>,
) {
    for shot in fired.read().filter(|shot| matches!(shot.attack, Attack::Pierce | Attack::Lob)) {
        let is_shooter = |turret: &&Turret| turret.id == shot.turret;
        let should_spawn = effects.has_room() && !effects.reactions.reduced_motion;
        let Some(turret) = turrets.iter().take_while(|_| should_spawn).find(is_shooter) else {
            continue;
        };
        let pixel = viewport.pixels_to_units(1.0);
        if shot.attack == Attack::Pierce {
            effects.spawn_particles(recipes::lance_shot(&beam_path(
                turret,
                shot.bounces,
                shot.to,
                pixel,
            )));
            effects.reactions.shake(0.35);
        } else {
            let muzzle_position =
                muzzle_position(turret, (shot.to - turret.position).normalize_or_zero(), pixel);
            let mut particles = recipes::sparks(muzzle_position, 8, 22.0, GOLD);
            particles.push(Particle::glow(muzzle_position, 20.0, FIRE).emissive(2.5).lasting(0.2));
            effects.spawn_particles(particles);
        }
    }
    for hit in hits.read() {
        let color = match hit.by {
            DamageSource::Laser | DamageSource::Lob | DamageSource::Effect => continue,
            DamageSource::Pierce => recipes::WHITE_HOT,
            DamageSource::Scorch | DamageSource::Burn => FIRE,
            DamageSource::Drone => theme::FRIEND.into(),
        };
        if effects.has_room() {
            effects.spawn_particles(recipes::sparks(hit.at + Vec2::Y * 5.0, 3, 16.0, color));
        }
    }
}
