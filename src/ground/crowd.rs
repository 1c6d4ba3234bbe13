//! How the bodies in a crowd press on each other.
//!
//! Two bodies that overlap are pushed apart, and the lighter one moves further. A body is also held
//! up by one in front of it. Without that, the pushing of every rank would add up, and the front of
//! a large crowd would be crushed to a point.
//!
//! Neighbours are found in a grid for each size of body. Each grid wraps round, so its memory
//! depends on the number of bodies and not on how far apart they are. Only so many bodies are
//! examined in any one cell, which keeps the cost in proportion even when all are in one place.

use std::ops::Range;

use bevy::math::{IVec2, Vec2};

use crate::geometry::angle;

/// The share of their combined radius by which two bodies may overlap without any push. It lets a
/// crowd come to rest.
const SLACK: f32 = 0.04;
/// The share of an overlap that is undone in one tick. Much more would make a body that has many
/// neighbours overshoot, and shake.
const STIFFNESS: f32 = 0.3;
/// A body stops walking when it overlaps one of its own weight straight ahead by this share of
/// their combined radius.
const STOPPING_OVERLAP: f32 = 0.14;
/// The most bodies that are examined in one cell. A cell holds about this many when they touch.
const MAX_PER_CELL: usize = 6;

/// One body in a crowd.
#[derive(Clone, Copy, Default)]
pub struct Member {
    pub position: Vec2,
    pub radius: f32,
    /// The unit vector along which the body is trying to walk.
    pub direction: Vec2,
}

impl Member {
    #[inline]
    fn overlaps(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        self.position.distance_squared(other.position) < reach * reach
    }
}

/// What its neighbours do to one body in one tick.
#[derive(Clone, Copy, Default)]
pub struct Pressure {
    /// How far the body is pushed.
    pub push: Vec2,
    /// How much of its own step the body loses, from 0 to 1.
    pub blockage: f32,
    /// Whether the body touches any other.
    pub is_touching: bool,
}

/// Works out the pressures in a crowd. It keeps its memory from one tick to the next.
#[derive(Default)]
pub struct Crowd {
    /// A grid for each size of body that there has been, from the smallest.
    grids: Vec<SizeGrid>,
    pressures: Vec<Pressure>,
}

/// The bodies whose radius is more than a quarter of `cell_size`, and at most half of it.
#[derive(Default)]
struct SizeGrid {
    cell_size: f32,
    /// The grid wraps round after this many cells each way. It is a power of two.
    side: i32,
    /// Where each cell's bodies start in `members`, followed by the length of that list.
    starts: Vec<u32>,
    /// The bodies, ordered by cell and then by index.
    members: Vec<Entry>,
    /// The same bodies before they are sorted.
    unsorted: Vec<Entry>,
}

/// A body, with its place in the caller's list.
#[derive(Clone, Copy)]
struct Entry {
    index: usize,
    body: Member,
}

impl Crowd {
    /// Returns the pressure on each of `members`. The order in which pushes are summed depends only
    /// on that list, so the same list always gives the same result.
    pub fn pressures(&mut self, members: &[Member]) -> &[Pressure] {
        self.index(members);
        self.pressures.clear();
        self.pressures.resize(members.len(), Pressure::default());

        // Each pair is met once: by the smaller body, or by the earlier of two in the same grid.
        // Going cell by cell keeps each body's neighbours in the processor's cache.
        let mut touching = [0; 9 * MAX_PER_CELL + 1];
        for (slot, own_grid) in self.grids.iter().enumerate() {
            for grid in self.grids[slot..].iter().filter(|grid| !grid.members.is_empty()) {
                let is_larger = grid.cell_size > own_grid.cell_size;
                for one in &own_grid.members {
                    let mut count = 0;
                    grid.for_each_run_near(one, |run| {
                        for (other, place) in grid.members[run.clone()].iter().zip(run) {
                            // Writing every body, but counting only those that touch, leaves no
                            // branch to mispredict.
                            touching[count] = place;
                            count += usize::from(
                                (is_larger | (other.index > one.index))
                                    & one.body.overlaps(other.body),
                            );
                        }
                    });
                    for &place in &touching[..count] {
                        press(&mut self.pressures, one, &grid.members[place]);
                    }
                }
            }
        }
        &self.pressures
    }

    /// Sorts `members` into the grids.
    fn index(&mut self, members: &[Member]) {
        self.grids.iter_mut().for_each(|grid| grid.unsorted.clear());
        for (index, &body) in members.iter().enumerate() {
            let cell_size = cell_size_for(body.radius);
            let slot = self.grids.partition_point(|grid| grid.cell_size < cell_size);
            if self.grids.get(slot).is_none_or(|grid| grid.cell_size != cell_size) {
                self.grids.insert(slot, SizeGrid { cell_size, ..SizeGrid::default() });
            }
            self.grids[slot].unsorted.push(Entry { index, body });
        }
        self.grids.iter_mut().for_each(SizeGrid::sort_by_cell);
    }
}

/// Returns the smallest power of two that is at least the diameter of a body of `radius`.
fn cell_size_for(radius: f32) -> f32 {
    ((2.0 * radius).ceil() as u32).next_power_of_two() as f32
}

/// Adds to `pressures` what the overlapping bodies `one` and `other` do to each other.
fn press(pressures: &mut [Pressure], one: &Entry, other: &Entry) {
    let (a, b) = (one.body, other.body);
    let (reach, offset) = (a.radius + b.radius, a.position - b.position);
    let distance = offset.length();
    // Bodies that are in exactly the same place part in a direction that differs for each pair.
    let normal = if distance > 0.0 {
        offset / distance
    } else {
        angle::direction(angle::GOLDEN_ANGLE * ((one.index + 7 * other.index) % 1000) as f32)
    };
    let overlap = (1.0 - distance / reach - SLACK).max(0.0);

    // A body's weight is its area.
    let share_of_a = b.radius * b.radius / (a.radius * a.radius + b.radius * b.radius);
    for (entry, away, share) in [(one, normal, share_of_a), (other, -normal, 1.0 - share_of_a)] {
        let pressure = &mut pressures[entry.index];
        let squarely_ahead = -away.dot(entry.body.direction);
        let blockage = overlap / STOPPING_OVERLAP * squarely_ahead * (2.0 * share).min(1.0);
        pressure.push += away * (STIFFNESS * overlap * reach * share);
        pressure.blockage = pressure.blockage.max(blockage.min(1.0));
        pressure.is_touching = true;
    }
}

impl SizeGrid {
    /// Returns the column and row of the cell that holds `position`, before they wrap round.
    fn cell_at(&self, position: Vec2) -> IVec2 {
        (position / self.cell_size).as_ivec2()
    }

    fn index_of(&self, cell: IVec2) -> usize {
        let wrapped = cell & (self.side - 1);
        (wrapped.y * self.side + wrapped.x) as usize
    }

    /// Orders this grid's members by cell, with a counting sort.
    fn sort_by_cell(&mut self) {
        self.side = (4 * self.unsorted.len().max(64) as u32).isqrt().next_power_of_two() as i32;
        self.starts.clear();
        self.starts.resize((self.side * self.side) as usize + 1, 0);
        for entry in &self.unsorted {
            let cell = self.index_of(self.cell_at(entry.body.position));
            self.starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.members.clone_from(&self.unsorted);
        for entry in self.unsorted.iter().rev() {
            let cell = self.index_of(self.cell_at(entry.body.position));
            self.starts[cell] -= 1;
            self.members[self.starts[cell] as usize] = *entry;
        }
    }

    /// Calls `visit` with each run of `members` that could touch `asker`, which is no larger than
    /// this grid's bodies. In an overfull cell it takes those that follow `asker` in the list.
    #[inline]
    fn for_each_run_near(&self, asker: &Entry, mut visit: impl FnMut(Range<usize>)) {
        let centre = self.cell_at(asker.body.position);
        for row in -1..2 {
            let cell_in = |column| self.index_of(centre + IVec2::new(column, row));
            // Three cells in a row are one run, unless the grid wraps round between them.
            if let Some(&[first, second, third, end]) = self.starts.get(cell_in(-1)..cell_in(1) + 2)
                && (second - first).max(third - second).max(end - third) as usize <= MAX_PER_CELL
            {
                visit(first as usize..end as usize);
                continue;
            }
            for cell in (-1..2).map(cell_in) {
                let mut run = self.starts[cell] as usize..self.starts[cell + 1] as usize;
                if run.len() > MAX_PER_CELL {
                    let next = self.members[run.clone()]
                        .partition_point(|entry| entry.index <= asker.index);
                    run.start += next.min(run.len() - MAX_PER_CELL);
                    run.end = run.start + MAX_PER_CELL;
                }
                visit(run);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::test_rng::TestRng;

    #[test]
    fn the_grids_find_the_same_pushes_as_a_test_of_every_pair() {
        let (mut rng, mut crowd, mut pushed_count) = (TestRng::new(30), Crowd::default(), 0);
        for round in 0..40 {
            let member = |index: usize| Member {
                position: rng.point(if round % 2 == 0 { 250.0 } else { 900.0 }),
                radius: if index.is_multiple_of(20) {
                    rng.between(10.0, 40.0)
                } else {
                    rng.between(0.5, 8.0)
                },
                direction: Vec2::X,
            };
            let members = Vec::from_iter((0..150).map(member));
            let mut expected = vec![Pressure::default(); members.len()];
            for (one, a) in members.iter().enumerate() {
                for (other, b) in members.iter().enumerate().skip(one + 1) {
                    if a.position.distance(b.position) < a.radius + b.radius {
                        press(
                            &mut expected,
                            &Entry { index: one, body: *a },
                            &Entry { index: other, body: *b },
                        );
                    }
                }
            }
            for (found, expected) in crowd.pressures(&members).iter().zip(expected) {
                assert!(found.push.distance(expected.push) < 1e-3, "round {round}");
                assert!((found.blockage - expected.blockage).abs() < 1e-3, "round {round}");
                pushed_count += usize::from(found.is_touching);
            }
        }
        assert!(pushed_count > 1000, "{pushed_count}");
    }
}
