use super::RoundRobin;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// The lowest member of a set. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Lowest {
    title: Title,
    /// A bit for each member.
    pub members: In,
    /// The number of the lowest; 0 if there is none.
    pub first: Out,
    /// There are others.
    pub more: Out<bool>,
    search: RoundRobin,
}

impl Lowest {
    pub fn new(size: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            members: In::new(size),
            first: Out::new(index_bits(size)),
            more: Out::bit(),
            search: RoundRobin::new(size),
        }
    }
}

impl Logic for Lowest {
    #[hdl_gen]
    fn update(&mut self) {
        self.search.requests.next = self.members.val();
        self.search.pointer.next = 0.into();
        self.more.next = (self.members.val() & self.search.following.val()).any();
        self.first.next = 0.into();
        for n in 0..self.members.width() {
            self.first.next =
                self.first.val() | (n.to_bits() * self.search.choice.val().get_bit(n));
        }
    }
}
