//! A value for each port that a [`PortSet`](crate::port_set::PortSet) can name.

use std::array;
use std::ops::{Index, IndexMut};

const BITS: usize = u64::BITS as usize;

/// Indexed by zero-based port. Its size is part of its type, so that the innermost loops need
/// neither a pointer nor a bounds check to reach it.
#[derive(Clone, Debug)]
pub(crate) struct PortMap<T, const W: usize>([[T; BITS]; W]);

impl<T, const W: usize> PortMap<T, W> {
    pub fn from_fn(mut value: impl FnMut(usize) -> T) -> Self {
        Self(array::from_fn(|word| array::from_fn(|bit| value(word * BITS + bit))))
    }
}

impl<T: Default, const W: usize> Default for PortMap<T, W> {
    fn default() -> Self {
        Self::from_fn(|_| T::default())
    }
}

impl<T, const W: usize> Index<usize> for PortMap<T, W> {
    type Output = T;

    fn index(&self, port: usize) -> &T {
        &self.0.as_flattened()[port % (W * BITS)]
    }
}

impl<T, const W: usize> IndexMut<usize> for PortMap<T, W> {
    fn index_mut(&mut self, port: usize) -> &mut T {
        &mut self.0.as_flattened_mut()[port % (W * BITS)]
    }
}
