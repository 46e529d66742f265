//! An arena of singly linked entries, whose hot places are reused first.

/// The link that ends a list.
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
    #[inline]
    pub fn insert(&mut self, value: T, next: u32) -> u32 {
        let place = self.free;
        match self.entries.get_mut(place as usize) {
            Some(reused) => {
                self.free = std::mem::replace(reused, (value, next)).1;
                place
            }
            None => {
                self.entries.push((value, next));
                self.entries.len() as u32 - 1
            }
        }
    }

    /// Frees a place, and returns its value and link.
    #[inline]
    pub fn remove(&mut self, place: u32) -> (T, u32) {
        let (value, link) = &mut self.entries[place as usize];
        (*value, std::mem::replace(link, std::mem::replace(&mut self.free, place)))
    }

    /// Makes `next` follow `place`.
    #[inline]
    pub fn link(&mut self, place: u32, next: u32) {
        self.entries[place as usize].1 = next;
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

    /// The values of the list that starts at `place`.
    pub fn list(&self, place: u32) -> impl Iterator<Item = &T> {
        let entry = |place: u32| self.entries.get(place as usize);
        std::iter::successors(entry(place), move |(_, next)| entry(*next)).map(|(value, _)| value)
    }
}
