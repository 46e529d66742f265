//! An arena of singly linked entries, whose hot places are reused first.
//!
//! A list is known by its first place. A ring is a queue known by its last, which links to its first.

/// The link that ends a list, and the place of an empty one.
pub const END: u32 = u32::MAX;

/// Values, each with a link to the next of its list.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    entries: Vec<(T, u32)>,
    free: u32,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: END }
    }
}

impl<T: Copy> Lists<T> {
    /// Stores `value` ahead of `next`, and returns its place.
    #[inline(always)]
    pub fn insert(&mut self, value: T, next: u32) -> u32 {
        let place = self.free;
        let Some((stored, link)) = self.entries.get_mut(place as usize) else {
            self.entries.push((value, next));
            return self.entries.len() as u32 - 1;
        };
        *stored = value;
        self.free = std::mem::replace(link, next);
        place
    }

    /// Reads every entry into the cache.
    pub fn warm(&self) {
        std::hint::black_box(self.entries.iter().fold(0, |links, (_, link)| links ^ link));
    }

    /// Frees a place, and returns its value and link.
    #[inline(always)]
    pub fn remove(&mut self, place: u32) -> (&T, u32) {
        let (value, link) = &mut self.entries[place as usize];
        (value, std::mem::replace(link, std::mem::replace(&mut self.free, place)))
    }

    /// Ends a list at `place`.
    pub fn cut_after(&mut self, place: u32) {
        self.entries[place as usize].1 = END;
    }

    /// The value at a place, which stays after its removal until the next insertion.
    #[inline(always)]
    pub fn value_mut(&mut self, place: u32) -> &mut T {
        &mut self.entries[place as usize].0
    }

    /// Every value that has not been removed.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        let (mut in_use, mut free) = (vec![true; self.entries.len()], self.free);
        while let Some(&(_, next)) = self.entries.get(free as usize) {
            in_use[free as usize] = false;
            free = next;
        }
        self.entries.iter().zip(in_use).filter_map(|((value, _), used)| used.then_some(value))
    }

    /// Stores `value` at the end of a ring.
    #[inline(always)]
    pub fn push_ring(&mut self, last: &mut u32, value: T) -> &mut T {
        let place = self.insert(value, END);
        let before = self.entries.get_mut(std::mem::replace(last, place) as usize);
        let first = before.map_or(place, |(_, link)| std::mem::replace(link, place));
        let (value, link) = &mut self.entries[place as usize];
        *link = first;
        value
    }

    /// Removes the oldest value of a ring that has one, and returns its place.
    #[inline(always)]
    pub fn pop_ring(&mut self, last: &mut u32) -> u32 {
        let first = self.entries[*last as usize].1;
        let (_, second) = self.remove(first);
        if first == *last {
            *last = END;
        } else {
            self.entries[*last as usize].1 = second;
        }
        first
    }

    #[inline(always)]
    pub fn oldest_of_ring(&mut self, last: u32) -> Option<&mut T> {
        let first = self.entries.get(last as usize)?.1;
        Some(self.value_mut(first))
    }

    /// The values of a ring, from the oldest on.
    pub fn ring(&self, last: u32) -> impl Iterator<Item = &T> {
        let after = |place: u32| self.entries.get(place as usize).map(|entry| entry.1);
        std::iter::successors(after(last), move |&place| after(place).filter(|_| place != last))
            .map(|place| &self.entries[place as usize].0)
    }
}
