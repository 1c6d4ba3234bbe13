//! Turns effects into the sentences that players read. They are made from the data, so they cannot
//! be false.

use super::{
    Action, Armament, Change, Condition, Conditions, Effects, Modifier, Owner, Per, Recipients,
    Scaling, Stat, Trigger, TriggeredEffect, elide, format_decimal, format_seconds,
};
use crate::level::{
    Ticks, limits,
    text::{capitalised, format_thousands, sanitise, with_article},
};

impl Effects {
    /// Returns a sentence for each effect.
    pub fn describe(&self, owner: Owner) -> Vec<String> {
        let own = self.modifiers.iter().map(|modifier| modifier.describe(owner));
        let auras = self.auras.iter().map(|aura| {
            format!(
                "other turrets within {} get {}",
                number(aura.radius),
                aura.modifier.describe(owner)
            )
        });
        let triggered = self.triggered.iter().map(|effect| effect.describe(owner));
        own.chain(auras).chain(triggered).map(|clause| capitalised(&clause) + ".").collect()
    }
}

impl Modifier {
    /// Returns a phrase such as "+50% damage while the troop is marked".
    fn describe(&self, owner: Owner) -> String {
        let change = describe_change(self.stat, self.change);
        let is_piercing = self.stat == Stat::Armour && owner == Owner::Turret;
        format!(
            "{change}{}{}{}",
            if is_piercing { " against its hits" } else { "" },
            describe_scaling(&self.scaling, owner),
            self.conditions.describe("while", owner)
        )
    }
}

impl TriggeredEffect {
    /// Returns a clause such as "when it hits a troop, it marks that troop for 2 s".
    fn describe(&self, owner: Owner) -> String {
        let whom = describe_recipients(self.recipients, owner, self.trigger);
        if let (Trigger::Aura, [Action::Apply { stat, change, .. }]) =
            (self.trigger, &self.actions[..])
        {
            let conditions = self.conditions.describe("while", owner);
            return format!("it gives {} to {whom}{conditions}", describe_change(*stat, *change));
        }
        let actions = self.actions.iter().map(|action| {
            let is_for_itself = !self.repeats(action);
            action.describe(if is_for_itself { "itself" } else { &whom }, self.reaches_turrets())
        });
        let limits = [
            (self.one_in > 1).then(|| format!("one time in {}", whole(self.one_in))),
            (self.cooldown > Ticks(0))
                .then(|| format!("at most once in {}", seconds(self.cooldown))),
            self.limit.map(|limit| {
                let times =
                    if limit == 1 { "once".into() } else { format!("{} times", whole(limit)) };
                format!("{times} at most{}", if owner == Owner::Turret { " in a wave" } else { "" })
            }),
        ];
        let limits = Vec::from_iter(limits.into_iter().flatten()).join(", ");
        format!(
            "{}{}, it {}{}{}",
            self.trigger.describe(owner),
            self.conditions.describe("if", owner),
            Vec::from_iter(actions).join(", and "),
            describe_scaling(&self.scaling, owner),
            if limits.is_empty() { limits } else { format!(" ({limits})") }
        )
    }
}

impl Trigger {
    fn describe(self, owner: Owner) -> String {
        let text = match (self, owner) {
            (Self::Hit, Owner::Turret) => "when it hits a troop",
            (Self::Hit, Owner::Troop) => "when it is hit",
            (Self::Kill, _) => "when it kills a troop",
            (Self::Death, _) => "when it dies",
            (Self::DeathNearby(radius), _) => {
                &format!("when a troop dies within {} of it", number(radius))
            }
            (Self::Enters, _) => "when it appears",
            (Self::LeavesDark, Owner::Turret) => "when it sees a troop leave the dark",
            (Self::LeavesDark, Owner::Troop) => "when it leaves the dark",
            (Self::Below(share), Owner::Turret) => {
                &format!("when it takes a troop below {} health", percent(share))
            }
            (Self::Below(share), Owner::Troop) => {
                &format!("when it falls below {} health", percent(share))
            }
            (Self::Every(interval), _) => &format!("every {}", seconds(interval)),
            (Self::Aura, _) => "at all times",
            (Self::WaveStart, _) => "when a wave starts",
            (Self::WaveEnd, _) => "when a wave ends",
            (Self::Leak, Owner::Turret) => "when a troop leaks",
            (Self::Leak, Owner::Troop) => "when it leaks",
        };
        text.into()
    }
}

impl Action {
    /// Returns what the owner does, as in "marks that troop for 2 s". `whom` names the recipients.
    fn describe(&self, whom: &str, is_for_turrets: bool) -> String {
        match *self {
            Self::Damage { amount, share } => {
                let parts = [
                    (amount > 0).then(|| format!("{} damage", whole(amount))),
                    (share > 0.0).then(|| format!("{} of full health", percent(share))),
                ];
                format!(
                    "deals {} to {whom}",
                    Vec::from_iter(parts.into_iter().flatten()).join(" plus ")
                )
            }
            Self::Burn { damage, duration, stacks } => format!(
                "burns {whom} for {} damage a second, for {}{}",
                whole(damage),
                seconds(duration),
                if stacks > 1 {
                    format!(", stacking {} times", whole(stacks))
                } else {
                    String::new()
                }
            ),
            Self::Slow(slow) => format!(
                "slows {whom} to {} for {}",
                percent(slow.speed_multiplier),
                seconds(slow.duration)
            ),
            Self::Stun { duration, .. } if is_for_turrets => {
                format!("blinds {whom} for {}", seconds(duration))
            }
            Self::Stun { duration, immunity } => {
                format!(
                    "stuns {whom} for {}, with {} of immunity after",
                    seconds(duration),
                    seconds(immunity)
                )
            }
            Self::Push { distance, immunity } => format!(
                "{} {whom} by {}, with {} of immunity after",
                if distance < 0.0 { "pulls" } else { "pushes" },
                number(distance.abs()),
                seconds(immunity)
            ),
            Self::Mark(duration) => format!("marks {whom} for {}", seconds(duration)),
            Self::Heal(amount) => format!("heals {whom} by {}", whole(amount)),
            Self::Shield { amount, up_to } if amount == up_to => {
                format!("gives a shield of {} to {whom}", whole(amount))
            }
            Self::Shield { amount, up_to } => {
                format!("gives {} shield to {whom}, up to {}", whole(amount), whole(up_to))
            }
            Self::Apply { stat, change, duration } => {
                format!(
                    "gives {} to {whom} for {}",
                    describe_change(stat, change),
                    seconds(duration)
                )
            }
            Self::Spawn(ref brood) => {
                format!("spawns {} ×{}", name(&brood.troop), whole(brood.count))
            }
            Self::Become(ref kind) => format!("becomes {}", with_article(&name(kind))),
            Self::Pay(credits) => format!(
                "{} {} credit{}",
                if credits < 0 { "takes" } else { "pays" },
                format_thousands(credits.abs() as f64),
                if credits.abs() == 1 { "" } else { "s" }
            ),
            Self::Light { range, duration } => {
                format!("leaves a light that reaches {}, for {}", number(range), seconds(duration))
            }
            Self::Break(distance) => {
                format!("breaks your barricades and mirrors within {}", number(distance))
            }
            Self::Count { name: ref counter, add } => {
                format!("counts {} to its \"{}\"", signed(add as f32), name(counter))
            }
            Self::Reset(ref counter) => format!("resets its \"{}\"", name(counter)),
        }
    }
}

impl Conditions {
    /// Returns the conditions after `conjunction`, as in " if the troop is marked", or nothing.
    fn describe(&self, conjunction: &str, owner: Owner) -> String {
        let lists = [(conjunction, &self.when, " and "), ("unless", &self.unless, " or ")];
        let clauses =
            lists.into_iter().filter(|(_, list, _)| !list.is_empty()).map(|(word, list, joint)| {
                let conditions = list.iter().map(|condition| condition.describe(owner));
                format!(" {word} {}", Vec::from_iter(conditions).join(joint))
            });
        Vec::from_iter(clauses).join(",")
    }
}

impl Condition {
    fn describe(&self, owner: Owner) -> String {
        let state = match *self {
            Self::Narrow { from, to } => {
                return format!(
                    "its sweep plus cone is narrow, growing from {}° to its most at {}°",
                    number(from),
                    number(to)
                );
            }
            Self::Held(time) => {
                return format!("it holds one target, building up over {}", seconds(time));
            }
            Self::NearTurret(distance) => {
                let turret = if owner == Owner::Turret { "another turret" } else { "a turret" };
                return format!("{turret} is within {}", number(distance));
            }
            Self::Counted(ref counter, value) => {
                return format!("its \"{}\" is {} or more", name(counter), whole(value));
            }
            Self::Uses(armament) => return format!("it {}", armament.describe()),
            Self::Newest => return "it is your newest turret".into(),
            Self::Fresh => return "it was built or re-aimed for this wave".into(),
            Self::LitBelow(share) => {
                return format!("less than {} of the field is lit", percent(share));
            }
            Self::Doubled => "seen both directly and in a mirror",
            Self::Emerged(time) => &format!("in its first {} in sight", seconds(time)),
            Self::Flanked(degrees) => &format!("also seen from {}° away", number(degrees)),
            Self::SeenBy(1) => "seen",
            Self::SeenBy(eyes) => &format!("seen by {} eyes", whole(eyes)),
            Self::InMirror => "seen in a mirror",
            Self::InDark => "in the dark",
            Self::Marked => "marked",
            Self::Burning => "burning",
            Self::Slowed => "slowed",
            Self::Stunned => "stunned",
            Self::Shielded => "shielded",
            Self::InRiver => "in a river",
            Self::Flying => "a flier",
            Self::Boss => "a boss",
            Self::Kind(ref kind) => &with_article(&name(kind)),
            Self::Below(share) => &format!("below {} health", percent(share)),
            Self::Unhurt(time) => &format!("unhurt for {}", seconds(time)),
        };
        format!("{} is {state}", if owner == Owner::Turret { "the troop" } else { "it" })
    }
}

impl Armament {
    /// Returns what is true of a turret that uses this, as in "fires shells".
    fn describe(self) -> &'static str {
        match self {
            Self::Laser => "has a laser",
            Self::Pierce => "has a piercing beam",
            Self::Scorch => "scorches",
            Self::Lob => "fires shells",
            Self::Drones => "has drones",
            Self::Relay => "is a relay",
        }
    }
}

/// Returns a phrase for whom an effect's actions are done to.
fn describe_recipients(recipients: Option<Recipients>, owner: Owner, trigger: Trigger) -> String {
    let other = if owner == Owner::Troop || trigger.has_troop() { "other " } else { "" };
    match recipients {
        None if owner == Owner::Troop => "itself".into(),
        None => "that troop".into(),
        Some(Recipients::Troops { radius, count: 1 } | Recipients::Chain { radius, count: 1 }) => {
            format!("the closest {other}troop within {}", number(radius))
        }
        Some(Recipients::Troops { radius, count }) if count as usize == limits::MAX_RECIPIENTS => {
            format!("{other}troops within {}", number(radius))
        }
        Some(Recipients::Troops { radius, count }) => {
            format!("the {count} closest {other}troops within {}", number(radius))
        }
        Some(Recipients::Chain { radius, count }) => {
            format!("a chain of {count} {other}troops, each within {} of the last", number(radius))
        }
        Some(Recipients::Itself) => "itself".into(),
        Some(Recipients::InSight) => "every troop that it sees".into(),
        Some(Recipients::OnSupply) => "every troop that touches its supply".into(),
        Some(Recipients::Turrets(radius)) => format!("turrets within {}", number(radius)),
    }
}

/// Returns a phrase such as " for each wave cleared, up to 5", or nothing.
fn describe_scaling(scaling: &Option<Scaling>, owner: Owner) -> String {
    let Some(Scaling { per, for_every, up_to }) = scaling else { return String::new() };
    let other = if owner == Owner::Turret { "other " } else { "" };
    let each = match *per {
        Per::Counter(ref counter) => format!("of its \"{}\"", name(counter)),
        Per::OtherEye => format!("{other}eye on the troop"),
        Per::Bounce => "mirror on the way".into(),
        Per::Turret(distance) => format!("{other}turret within {}", number(distance)),
        Per::UnaimedWave => "wave since it was built or re-aimed".into(),
        Per::Turn => "full turn that it has made in this wave".into(),
        Per::Pierced => "troop that the beam has already pierced".into(),
        Per::Feeder => "turret that feeds it".into(),
        Per::Link => "other relay in the longest chain that feeds it".into(),
        Per::Wave => "wave cleared".into(),
        Per::Health => "point of the troop's full health".into(),
    };
    let limit =
        if *up_to == u32::MAX { String::new() } else { format!(", up to {}", whole(*up_to)) };
    let share =
        if *for_every == 1 { String::new() } else { format!(", divided by {}", whole(*for_every)) };
    format!(" for each {each}{share}{limit}")
}

/// Returns a phrase such as "+2 armour" or "−20% reload time".
fn describe_change(stat: Stat, Change { add, times }: Change) -> String {
    let (noun, unit) = match stat {
        Stat::Reload => ("reload time".into(), " s"),
        Stat::Cone => ("cone".into(), "°"),
        Stat::Turning => ("turning speed".into(), "°/s"),
        Stat::Supply => ("share of its supply passed on".into(), ""),
        Stat::Feeding => ("share of its fire fed to a relay while it is busy".into(), ""),
        Stat::Visibility => ("visibility to the scout".into(), ""),
        Stat::Eyes => ("to the eyes counted on a troop".into(), ""),
        Stat::DamageTaken => ("damage taken".into(), ""),
        _ => (stat.to_string().to_lowercase(), ""),
    };
    let parts = [
        (add != 0.0).then(|| format!("{}{unit}", signed(add))),
        (times != 1.0).then(|| format!("{}%", signed(100.0 * (times - 1.0)))),
    ];
    format!("{} {noun}", Vec::from_iter(parts.into_iter().flatten()).join(" and "))
}

/// Writes a number with at most two decimal places.
fn number(value: f32) -> String {
    ((f64::from(value) * 100.0).round() / 100.0).to_string()
}

fn signed(value: f32) -> String {
    format!("{}{}", if value < 0.0 { "−" } else { "+" }, number(value.abs()))
}

fn whole(value: u32) -> String {
    format_thousands(value.into())
}

fn percent(share: f32) -> String {
    format!("{}%", format_decimal(100.0 * share))
}

/// Writes a time as the rest of the game does, unless that would round it.
fn seconds(time: Ticks) -> String {
    let is_quarter = time.0.is_multiple_of(Ticks::from_seconds(0.25).0);
    if is_quarter { format_seconds(time) } else { format!("{} s", number(time.seconds())) }
}

/// Returns an author's name for a kind or a counter, made safe and short enough to show.
fn name(written: &str) -> String {
    elide(&sanitise(written), 24)
}
