//! Spawns visual effects in response to the battle's messages.

use bevy::prelude::*;

use super::{
    EffectSpawner,
    recipes::{self, FIRE, GOLD},
};
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Figure, Particle, Pool},
        view::{
            beams::{beam_path, muzzle},
            creature::{Creature, NewBosses},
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
        effects.particles(recipes::upheaval(at, kind.radius, theme::color(kind.color).into()));
        effects.reactions.begin_entrance(id);
        effects.reactions.shake(1.0);
    }
    for &Dazzled { from, bounce, to, .. } in dazzled.read() {
        effects.particles(recipes::glare(&Vec::from_iter(
            [from].into_iter().chain(bounce).chain([to]),
        )));
    }
    for &Splashed { by, radius, at } in splashed.read() {
        if by != DamageSource::Lob {
            effects.particles(recipes::ring(at, radius, GOLD));
        } else if effects.has_room() {
            effects.particles(recipes::blast(at, radius));
            effects.flash(Pool { at, radius: 2.6 * radius, strength: 4.0, warmth: 0.6 }, 0.6);
            effects.stain(at, 0.7 * radius);
            effects.reactions.shake(0.45);
        }
    }
    for &Healed { radius, from, .. } in healed.read() {
        effects.particles(recipes::ring(from, radius, theme::MENDING.to_linear() * 0.18));
    }
    for &Summoned { radius, at } in summoned.read() {
        effects.particles(recipes::ring(at, 3.0 * radius, theme::ENEMY.into()));
    }
}

/// Spawns the effects of troops that are killed or that leak.
pub fn spawn_for_removals(
    mut effects: EffectSpawner,
    mut removed: MessageReader<TroopRemoved>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
) {
    for gone in removed.read() {
        let Some(kind) = battlefield.scenario.units.troops.get(usize::from(gone.troop.kind.0))
        else {
            continue;
        };
        if gone.fate == Fate::Leaked && gone.lives > 0 {
            effects.reactions.shake(1.0);
        }
        if !effects.has_room() || !viewport.shown.inflate(kind.radius).contains(gone.at) {
            continue;
        }
        let ahead = angle::direction(angle::bearing(gone.velocity));
        let figure = Creature::still(kind, gone.at, ahead, true).figure(viewport.units(1.0));
        let Figure { at, size, color, .. } = figure;
        match gone.fate {
            Fate::Leaked if gone.lives == 0 => {}
            Fate::Leaked => effects.particles(recipes::ring(at, 38.0, color)),
            // The troop is too small on screen to be seen burning, so it only flashes.
            Fate::Killed if size < viewport.units(2.5) => {
                effects.particles(vec![Particle::glow(at, viewport.units(3.5), FIRE).lasting(0.4)]);
            }
            Fate::Killed => {
                // A flier falls to its shadow.
                let fall = if kind.gait == Gait::Fly {
                    14.0 * gone.velocity - Vec2::Y * size
                } else {
                    5.0 * gone.velocity
                };
                effects.corpse(figure, fall);
                effects.particles(recipes::death(at, size, color));
                effects.stain(at, 1.3 * size);
                if kind.is_boss() {
                    effects.particles(recipes::upheaval(at, kind.radius, GOLD));
                    effects.flash(Pool { at, radius: 8.0 * size, strength: 4.0, warmth: 0.4 }, 1.2);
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
        let has_fired = |turret: &&Turret| turret.id == shot.turret;
        let is_wanted = effects.has_room() && !effects.reactions.reduced_motion;
        let Some(turret) = turrets.iter().take_while(|_| is_wanted).find(has_fired) else {
            continue;
        };
        let pixel = viewport.units(1.0);
        if shot.attack == Attack::Pierce {
            effects.particles(recipes::crack(&beam_path(turret, shot.bounce, shot.to, pixel)));
            effects.reactions.shake(0.35);
        } else {
            let mouth = muzzle(turret, (shot.to - turret.at).normalize_or_zero(), pixel);
            let mut particles = recipes::sparks(mouth, 8, 22.0, GOLD);
            particles.push(Particle::glow(mouth, 20.0, FIRE).emissive(2.5).lasting(0.2));
            effects.particles(particles);
        }
    }
    for hit in hits.read() {
        let color = match hit.by {
            DamageSource::Laser | DamageSource::Lob => continue,
            DamageSource::Pierce => recipes::WHITE_HOT,
            DamageSource::Scorch => FIRE,
            DamageSource::Drone => theme::FRIEND.into(),
        };
        if effects.has_room() {
            effects.particles(recipes::sparks(hit.at + Vec2::Y * 5.0, 3, 16.0, color));
        }
    }
}
