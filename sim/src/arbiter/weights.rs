//! Rows of weights, handled eight at a time.

use wide::u32x8;

use crate::port_set::PortSet;

/// A set's byte tells which of a group's weights count.
pub(super) const GROUP: usize = u8::BITS as usize;
/// The largest weight that leaves room below it for a port's number.
pub(super) const MOST_PACKED: u32 = u32::MAX >> u8::BITS;

pub(super) type Group = u32x8;

/// A square matrix of weights.
#[derive(Clone, Debug)]
pub(super) struct Weights {
    /// Each is kept less `offset`, so that all can grow with no work.
    groups: Vec<Group>,
    groups_a_row: usize,
    offset: u32,
}

impl Weights {
    pub fn new(size: usize) -> Self {
        let groups_a_row = size.div_ceil(GROUP);
        Self { groups: vec![Group::splat(0); size * groups_a_row], groups_a_row, offset: 0 }
    }

    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> u32 {
        self.groups[row * self.groups_a_row + column / GROUP].as_array()[column % GROUP]
            .wrapping_add(self.offset)
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize, weight: u32) {
        self.groups[row * self.groups_a_row + column / GROUP].as_mut_array()[column % GROUP] =
            weight.wrapping_sub(self.offset);
    }

    #[inline(always)]
    pub fn grow_all(&mut self) {
        self.offset = self.offset.wrapping_add(1);
    }

    /// One group of a row, with zero for the columns that are not in `among`.
    #[inline(always)]
    pub fn group<const W: usize>(&self, row: usize, group: usize, among: PortSet<W>) -> Group {
        let bits = Group::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
        let counting = (Group::splat(among.byte(group).into()) & bits).simd_eq(bits);
        (self.groups[row * self.groups_a_row + group] + Group::splat(self.offset)) & counting
    }

    /// Changes every weight of a row.
    #[inline(always)]
    pub fn update_row(&mut self, row: usize, change: impl Fn(Group) -> Group) {
        let offset = Group::splat(self.offset);
        for group in &mut self.groups[row * self.groups_a_row..][..self.groups_a_row] {
            *group = change(*group + offset) - offset;
        }
    }

    /// The same as [`heaviest`] over one row, and quicker for large sets.
    #[inline(always)]
    pub fn heaviest_of_row<const W: usize>(&self, row: usize, among: PortSet<W>) -> usize {
        let mut names = Group::from_array([255, 254, 253, 252, 251, 250, 249, 248]);
        let mut best = Group::splat(0);
        for group in 0..self.groups_a_row {
            best = best.max(
                self.group(row, group, among).min(Group::splat(MOST_PACKED)) << u8::BITS | names,
            );
            names -= Group::splat(GROUP as u32);
        }
        let best = best.reduce_max();
        match best >> u8::BITS {
            1..MOST_PACKED => usize::from(!(best as u8)),
            _ => heaviest(among, |column| self.get(row, column)),
        }
    }
}

/// The port of the greatest weight, or the lowest of equals. The set may not be empty.
#[inline(always)]
pub(super) fn heaviest<const W: usize>(among: PortSet<W>, weight: impl Fn(usize) -> u32) -> usize {
    // With the port below the weight, a plain maximum finds both.
    let key = |port| u64::from(weight(port)) << u8::BITS | u64::from(!(port as u8));
    usize::from(!(among.iter().map(key).fold(0, u64::max) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_heaviest_is_found_among_weights_of_any_size() {
        let among: PortSet<1> = [3, 9, 17, 18].into_iter().collect();
        for (base, step, expected) in
            [(0, 0, 3), (0, 1, 17), (MOST_PACKED, 1, 17), (1 << 31, 5, 17)]
        {
            let mut weights = Weights::new(20);
            weights.grow_all();
            for (column, rank) in [(1, 9), (3, 1), (9, 0), (17, 2), (18, 2)] {
                weights.set(4, column, base + step * rank);
            }
            assert_eq!(weights.heaviest_of_row(4, among), expected, "{base}, {step}");
        }
    }
}
