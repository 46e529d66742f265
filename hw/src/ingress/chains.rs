use super::cellar::{Cellar, RING};
use super::descriptor::Layout;
use super::free_list::FreeList;
use crate::Sizes;
use crate::bundles::Stock;
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

/// What follows each block of an input's buffer: in its packet, in its queue, or among the free.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Chains {
    title: Title,
    /// Reset.
    pub stock: Stock<kind::In>,
    /// A free block.
    pub free_block: Out,
    /// Takes it.
    pub take: In<bool>,
    /// Frees `given`.
    pub give: In<bool>,
    /// The block given back.
    pub given: In,
    /// `linked` follows `previous` in its packet.
    pub link: In<bool>,
    /// The earlier block.
    pub previous: In,
    /// The later one.
    pub linked: In,
    /// `appended` follows the packet at `predecessor` in its queue.
    pub append: In<bool>,
    /// The earlier packet's first block.
    pub predecessor: In,
    /// The later packet's descriptor.
    pub appended: In,
    /// Looks up what follows `block`.
    pub look: In<bool>,
    /// The block to look up.
    pub block: In,
    /// A cycle later: the next block of its packet.
    pub next_block: Out,
    /// A cycle later: for a first block, the descriptor of the next packet.
    pub successor: Out,
    /// `append` needs the link memory.
    sharing: Local<bool>,
    freeing: Local<bool>,
    written: Local,
    free_list: FreeList,
    cellar: Vec<Cellar>,
    /// The next block, and above that the next packet. A packet of n blocks makes n − 1 links, so
    /// its own descriptor fits in the write left over.
    links: Ram,
    /// A multicast copy has no such write, so with multicast descriptors have their own memory.
    successors: Vec<Ram>,
    link_bits: Const,
}

impl Chains {
    pub fn new(sizes: &Sizes) -> Self {
        let (blocks, descriptor_bits) = (sizes.config.input_blocks(), Layout::of(sizes).bits);
        // Up to four rings' worth, a plain list is as small.
        let has_cellar = sizes.offset_bits == 3 && blocks > 4 * RING;
        let (ring_bits, link_bits) = match has_cellar {
            true => (index_bits(RING), value_bits(blocks)),
            false => (sizes.block_bits, sizes.block_bits),
        };
        let fields = &[link_bits, descriptor_bits][..2 - sizes.copiers];
        Self {
            title: Title::of::<Self>(),
            stock: Stock::new(sizes),
            free_block: Out::new(sizes.block_bits),
            take: In::bit(),
            give: In::bit(),
            given: In::new(sizes.block_bits),
            link: In::bit(),
            previous: In::new(sizes.block_bits),
            linked: In::new(sizes.block_bits),
            append: In::bit(),
            predecessor: In::new(sizes.block_bits),
            appended: In::new(descriptor_bits),
            look: In::bit(),
            block: In::new(sizes.block_bits),
            next_block: Out::new(sizes.block_bits),
            successor: Out::new(descriptor_bits),
            sharing: Local::bit(),
            freeing: Local::bit(),
            written: Local::new(link_bits),
            free_list: FreeList::new(sizes, ring_bits),
            cellar: many(has_cellar.into(), || Cellar::new(sizes)),
            links: Ram::with(blocks, fields, Read::Clocked, 1),
            successors: many(sizes.copiers, || Ram::new(blocks, descriptor_bits, Read::Clocked)),
            link_bits: Const::new(link_bits),
        }
    }
}

impl Logic for Chains {
    #[hdl_gen]
    fn update(&mut self) {
        self.free_list.clear.next = self.stock.clear.val();
        self.free_block.next = self.free_list.head.val();
        self.free_list.take.next = self.take.val();
        self.freeing.next = self.give.val() || self.stock.valid.val();
        self.free_list.give.next = self.freeing.val();
        self.free_list.block.next = self.given.val();
        if self.stock.valid.val() {
            self.free_list.block.next = self.stock.block.val();
        }

        self.links.address[0].next = self.block.val();
        self.next_block.next = self.links.data[0].val();
        self.successor.next = self.links.data[0].val() >> self.link_bits.val();
        self.sharing.next = self.append.val();
        for s in 0..self.successors.len() {
            self.successors[s].write.next = self.append.val().into();
            self.successors[s].write_address.next = self.predecessor.val();
            self.successors[s].write_data.next = self.appended.val();
            self.successors[s].address[0].next = self.block.val();
            self.successor.next = self.successors[s].data[0].val();
            self.sharing.next = false;
        }

        self.links.write.next = (self.sharing.val().to_bits() << 1) | self.link.val().to_bits();
        self.links.write_address.next = self.previous.val();
        if self.sharing.val() {
            self.links.write_address.next = self.predecessor.val();
        }
        self.written.next = self.linked.val();

        for c in 0..self.cellar.len() {
            self.cellar[c].clear.next = self.stock.clear.val();
            self.cellar[c].stocked.next = self.free_list.count.val();
            self.cellar[c].oldest.next = self.free_list.head.val();
            self.cellar[c].may_store.next =
                !self.take.val() && !self.link.val() && !self.sharing.val();
            self.cellar[c].may_fetch.next = !self.freeing.val() && !self.look.val();
            self.cellar[c].link.next = self.links.data[0].val();
            self.free_list.take.next = self.take.val() || self.cellar[c].store.val();
            self.free_list.give.next = self.freeing.val() || self.cellar[c].fetch.val();
            if !self.freeing.val() {
                self.free_list.block.next = self.cellar[c].top.val();
            }
            if !self.look.val() {
                self.links.address[0].next = self.cellar[c].top.val();
            }
            self.links.write.next = self.links.write.val() | self.cellar[c].store.val().to_bits();
            if !self.link.val() {
                self.written.next = self.cellar[c].top.val();
                if !self.sharing.val() {
                    self.links.write_address.next = self.free_list.head.val();
                }
            }
        }
        self.links.write_data.next =
            (self.appended.val() << self.link_bits.val()) | self.written.val();
    }
}
