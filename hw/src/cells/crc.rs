use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Messages are made of units of this many bits.
const UNIT: usize = 32;

/// A reflected CRC that starts from all ones and is inverted at the end, at one word a cycle.
///
/// A message is a whole number of 4-byte units, first byte lowest. It may have gaps, and the next
/// may follow at once. Units past its end count as zeros, whose effect the later stages undo.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Crc {
    title: Title,
    /// There is a word.
    pub valid: In<bool>,
    /// It starts a message.
    pub first: In<bool>,
    /// How many of its units count, or 0 for all. Only a message's last word may have fewer.
    pub units: In,
    /// The word.
    pub data: In<Word>,
    /// Some cycles later: the CRC of the message so far. A cycle without a word, and with `units`
    /// 0, repeats the CRC after a whole word.
    pub crc: Out,
    /// What each unit would leave in a register of zeros.
    shares: Vec<Matrix>,
    terms: Vec<Reg>,
    stepping: Reg<bool>,
    starting: Reg<bool>,
    carried: Matrix,
    sum: Local,
    state: Reg,
    /// The units that did not count, beside the terms, the state and each stage but the last.
    spare: Vec<Reg>,
    /// Stage n takes back 2^n units of zeros.
    rewinds: Vec<Matrix>,
    rewound: Vec<Reg>,
    before: Vec<Local>,
    /// What a word of zeros makes of the first state.
    seed: Const,
}

impl Crc {
    /// A CRC of `bits` bits over words of `width`, which is a power of two from 64.
    /// `polynomial` is written in the usual way, with its highest term left out.
    pub fn new(polynomial: u32, bits: usize, width: usize) -> Self {
        let register = Register { taps: polynomial.reverse_bits() >> (32 - bits), bits };
        let (units, stages) = (width / UNIT, index_bits(width / UNIT));
        let shares = (0..units).map(|unit| {
            let column = |bit| register.forward(1, width - unit * UNIT - bit);
            Matrix::new(bits, UNIT, column)
        });
        let rewinds = (0..stages)
            .map(|stage| Matrix::new(bits, bits, |bit| register.back(1 << bit, UNIT << stage)));
        Self {
            title: Title::of::<Self>(),
            valid: In::bit(),
            first: In::bit(),
            units: In::new(stages),
            data: In::new(width),
            crc: Out::new(bits),
            shares: shares.collect(),
            terms: many(units, || Reg::new(bits)),
            stepping: Reg::bit(),
            starting: Reg::bit(),
            carried: Matrix::new(bits, bits, |bit| register.forward(1 << bit, width)),
            sum: Local::new(bits),
            state: Reg::new(bits),
            spare: many(stages + 1, || Reg::new(stages)),
            rewinds: rewinds.collect(),
            rewound: many(stages, || Reg::new(bits)),
            before: many(stages, || Local::new(bits)),
            seed: Const::new(register.forward(u32::MAX >> (32 - bits), width)),
        }
    }

    /// Cycles from a word to its `crc`.
    pub fn latency(width: usize) -> usize {
        2 + index_bits(width / UNIT)
    }
}

impl Logic for Crc {
    #[hdl_gen]
    fn update(&mut self) {
        for u in 0..self.terms.len() {
            self.shares[u].vector.next = (self.data.val() >> (u.to_bits() << 5)).into();
            self.terms[u].next =
                self.shares[u].product.val() * (!self.units.val().any() || self.units.val() > u);
        }
        self.stepping.next = self.valid.val();
        self.starting.next = self.first.val();
        self.spare[0].next = 0.to_bits() - self.units.val();

        self.carried.vector.next = self.state.val();
        self.sum.next = self.terms[0].val();
        for u in 1..self.terms.len() {
            self.sum.next = self.sum.val() ^ self.terms[u].val();
        }
        if self.stepping.val() {
            if self.starting.val() {
                self.state.next = self.sum.val() ^ self.seed.val();
            } else {
                self.state.next = self.sum.val() ^ self.carried.product.val();
            }
        }

        self.before[0].next = self.state.val();
        for n in 1..self.rewound.len() {
            self.before[n].next = self.rewound[n - 1].val();
        }
        for n in 0..self.rewound.len() {
            self.spare[n + 1].next = self.spare[n].val();
            self.rewinds[n].vector.next = self.before[n].val();
            if self.spare[n + 1].val().get_bit(n) {
                self.rewound[n].next = self.rewinds[n].product.val();
            } else {
                self.rewound[n].next = self.before[n].val();
            }
            self.crc.next = !self.rewound[n].val();
        }
    }
}

/// The shift register that takes one bit a step, from which the matrices are worked out.
#[derive(Clone, Copy)]
struct Register {
    taps: u32,
    bits: usize,
}

impl Register {
    /// The state after `zeros` more zeros.
    fn forward(self, state: u32, zeros: usize) -> u32 {
        (0..zeros).fold(state, |state, _| (state >> 1) ^ (self.taps * (state & 1)))
    }

    /// The state before its last `zeros` zeros. The top tap shows what each step shifted out.
    fn back(self, state: u32, zeros: usize) -> u32 {
        (0..zeros).fold(state, |state, _| {
            let out = state >> (self.bits - 1);
            (state ^ (self.taps * out)) << 1 | out
        })
    }
}

/// A fixed matrix over GF(2) times a vector. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
struct Matrix {
    title: Title,
    vector: In,
    product: Out,
    rows: Vec<Const>,
}

impl Matrix {
    fn new(rows: usize, columns: usize, column: impl Fn(usize) -> u32) -> Self {
        let columns: Vec<_> = (0..columns).map(column).collect();
        let row = |at| columns.iter().rev().fold(0, |row, column| row << 1 | column >> at & 1);
        Self {
            title: Title::of::<Self>(),
            vector: In::new(columns.len()),
            product: Out::new(rows),
            rows: (0..rows).map(row).map(Const::new).collect(),
        }
    }
}

impl Logic for Matrix {
    #[hdl_gen]
    fn update(&mut self) {
        for r in 0..self.rows.len() {
            self.product.next =
                self.product.val().replace_bit(r, (self.vector.val() & self.rows[r].val()).xor());
        }
    }
}

#[cfg(test)]
mod tests {
    use crosslane_spec::packet::{LENGTH_UNIT, icrc};
    use crosslane_spec::{limits, wire};

    use super::*;
    use crate::tests::step;

    /// The CRC of each message. They follow one another at once, and every third word waits a cycle.
    fn sums(mut crc: Crc, messages: &[Vec<u8>]) -> Vec<u64> {
        let (width, mut seen, mut ends) = (crc.data.width(), Vec::new(), Vec::new());
        let mut clock = |crc: &mut Crc| {
            step(crc);
            seen.push(crc.crc.val().0);
            seen.len()
        };
        for message in messages {
            let mut end = 0;
            for (at, bytes) in message.chunks(width / 8).enumerate() {
                if at % 3 == 2 {
                    crc.valid.next = false;
                    clock(&mut crc);
                }
                crc.data.next = Word::from_bytes(&[bytes, &[0xA5; 64]].concat()[..width / 8]);
                (crc.valid.next, crc.first.next) = (true, at == 0);
                crc.units.next = (bytes.len() / LENGTH_UNIT).into();
                end = clock(&mut crc);
            }
            ends.push(end);
        }
        (0..Crc::latency(width)).for_each(|_| _ = clock(&mut crc));
        ends.iter().map(|end| seen[end + Crc::latency(width) - 2]).collect()
    }

    #[test]
    fn every_length_gives_the_vcrc_and_the_icrc_at_every_width() {
        // The bits that the ICRC takes as ones are ones already.
        let byte = |at: usize| [0xF0, 2].get(at).copied().unwrap_or(!((at ^ 12) * 37) as u8);
        let messages: Vec<Vec<u8>> =
            (1..50).map(|units| (0..4 * units).map(byte).collect()).collect();
        let vcrcs: Vec<u64> = messages.iter().map(|bytes| wire::vcrc(bytes).into()).collect();
        let packets = &messages[3..];
        let icrcs = packets.iter().map(|bytes| u32::from_le_bytes(icrc(bytes).unwrap()).into());
        let icrcs: Vec<u64> = icrcs.collect();
        for width in limits::WIDTHS {
            assert_eq!(sums(Crc::new(wire::VCRC_POLYNOMIAL.into(), 16, width), &messages), vcrcs);
            assert_eq!(sums(Crc::new(0x04C1_1DB7, 32, width), packets), icrcs);
        }
    }
}
