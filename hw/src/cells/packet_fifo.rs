use super::{Ram, Read};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// A store-and-forward FIFO: words can be read once they are committed, and until then taken back.
///
/// A word is at the head three cycles after its commit, or in the cycle after the one before it is
/// popped. So a packet can be read without gaps. The writer sees to it that there is room.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct PacketFifo<T: Value = Num> {
    title: Title,
    /// Empties it.
    pub clear: In<bool>,
    /// Adds `word`.
    pub push: In<bool>,
    pub word: In<T>,
    /// Lets every word so far be read, with that of this cycle.
    pub commit: In<bool>,
    /// Takes back every word since the last commit, with that of this cycle. Never with `commit`.
    pub abort: In<bool>,
    /// Removes the head, if there is one.
    pub pop: In<bool>,
    /// There is a head.
    pub valid: OutReg<bool>,
    /// The oldest committed word.
    pub head: OutReg<T>,
    /// The words in it, committed or not. A push, abort or pop shows after two cycles.
    pub used: OutReg,
    /// These four count words, with one bit more than an address to tell full from empty.
    pushed: Reg,
    committed: Reg,
    fetched: Reg,
    popped: Reg,
    /// The memory shows the word after the head. It is read again for as long as it must wait.
    waiting: Reg<bool>,
    waiting_address: Reg,
    head_moves: Local<bool>,
    words: Ram<T>,
}

impl<T: Value> PacketFifo<T> {
    /// Room for `depth` words of `bits`, where `depth` is a power of two.
    pub fn new(depth: usize, bits: usize) -> Self {
        assert!(depth.is_power_of_two(), "counts wrap with the addresses");
        let count = || Reg::new(index_bits(depth) + 1);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            push: In::bit(),
            word: In::new(bits),
            commit: In::bit(),
            abort: In::bit(),
            pop: In::bit(),
            valid: OutReg::bit(),
            head: OutReg::new(bits),
            used: OutReg::new(index_bits(depth) + 1),
            pushed: count(),
            committed: count(),
            fetched: count(),
            popped: count(),
            waiting: Reg::bit(),
            waiting_address: Reg::new(index_bits(depth)),
            head_moves: Local::bit(),
            words: Ram::new(depth, bits, Read::Clocked),
        }
    }
}

impl<T: Value> Logic for PacketFifo<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.words.write.next = self.push.val().into();
        self.words.write_address.next = self.pushed.val();
        self.words.write_data.next = self.word.val();
        if self.abort.val() {
            self.pushed.next = self.committed.val();
        } else if self.push.val() {
            self.pushed.next = self.pushed.val() + 1;
        }
        if self.commit.val() && self.push.val() {
            self.committed.next = self.pushed.val() + 1;
        } else if self.commit.val() {
            self.committed.next = self.pushed.val();
        }

        self.head_moves.next = self.pop.val() || !self.valid.val();
        if self.head_moves.val() {
            self.valid.next = self.waiting.val();
            self.head.next = self.words.data[0].val();
        }
        if self.head_moves.val() || !self.waiting.val() {
            self.words.address[0].next = self.fetched.val();
            self.waiting_address.next = self.fetched.val();
            self.waiting.next = self.fetched.val() != self.committed.val();
            if self.fetched.val() != self.committed.val() {
                self.fetched.next = self.fetched.val() + 1;
            }
        } else {
            self.words.address[0].next = self.waiting_address.val();
        }
        if self.pop.val() && self.valid.val() {
            self.popped.next = self.popped.val() + 1;
        }
        self.used.next = self.pushed.val() - self.popped.val();

        if self.clear.val() {
            self.pushed.next = 0.into();
            self.committed.next = 0.into();
            self.fetched.next = 0.into();
            self.popped.next = 0.into();
            self.waiting.next = false;
            self.valid.next = false;
        }
    }
}
