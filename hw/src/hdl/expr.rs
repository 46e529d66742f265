//! Expressions over nets, with the exact arithmetic of native simulation.

use std::rc::Rc;

use super::Num;

/// Some bits of a net.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// The net's name.
    pub net: Rc<str>,
    /// The lowest bit.
    pub low: usize,
    /// How many bits.
    pub bits: usize,
}

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "as in Rust")]
pub enum Op {
    Add,
    Sub,
    And,
    Or,
    Xor,
    Shl,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Op {
    /// Whether it gives a condition.
    pub fn compares(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }

    fn apply(self, left: Num, right: Num) -> Num {
        match self {
            Self::Add => left + right,
            Self::Sub => left - right,
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::Shl => left << right,
            Self::Eq => (left == right).into(),
            Self::Ne => (left != right).into(),
            Self::Lt => (left < right).into(),
            Self::Le => (left <= right).into(),
            Self::Gt => (left > right).into(),
            Self::Ge => (left >= right).into(),
        }
    }
}

/// An unsigned value of unlimited width. The constructors fold constants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    /// A number.
    Const(u64),
    /// Bits of a net.
    Slice(Slice),
    /// Every bit inverted, without end.
    Invert(Rc<Self>),
    /// Whether a condition is false.
    Not(Rc<Self>),
    /// Whether any bit is set.
    Any(Rc<Self>),
    /// Whether an odd number of bits is set.
    Parity(Rc<Self>),
    /// Two operands and their operator.
    Binary(Rc<Self>, Op, Rc<Self>),
    /// The bit of a net that another net selects.
    Pick(Slice, Rc<Self>),
    /// A condition, the value if it holds, and the value if not.
    Mux(Rc<Self>, Rc<Self>, Rc<Self>),
    /// A value, a position in it, and the bit to put there.
    Splice(Rc<Self>, usize, Rc<Self>),
    /// A wire that nothing has assigned.
    Undriven,
}

impl Expr {
    /// How many bits can be set; none for a difference or an inverse, which have no top.
    pub fn bits(&self) -> Option<usize> {
        Some(match self {
            Self::Const(value) => (u64::BITS - value.leading_zeros()) as usize,
            Self::Slice(slice) => slice.bits,
            Self::Not(_) | Self::Any(_) | Self::Parity(_) | Self::Pick(..) => 1,
            Self::Binary(_, op, _) if op.compares() => 1,
            Self::Binary(left, Op::And, right) => {
                left.bits().into_iter().chain(right.bits()).min()?
            }
            Self::Binary(left, Op::Or | Op::Xor, right) | Self::Mux(_, left, right) => {
                left.bits()?.max(right.bits()?)
            }
            Self::Binary(left, Op::Add, right) => left.bits()?.max(right.bits()?) + 1,
            Self::Binary(left, Op::Shl, right) => left.bits()? + right.largest()? as usize,
            Self::Splice(base, at, _) => base.bits()?.max(at + 1),
            Self::Undriven => 0,
            Self::Invert(_) | Self::Binary(..) => return None,
        })
    }

    fn largest(&self) -> Option<u64> {
        match self {
            Self::Const(value) => Some(*value),
            _ => self.bits().filter(|&bits| bits <= 64).map(|bits| (!(!Num(0) << bits)).0),
        }
    }

    pub(crate) fn binary(left: Self, op: Op, right: Self) -> Self {
        use Expr::Const;
        match (&left, op, &right) {
            (Const(left), _, Const(right)) => Const(op.apply(Num(*left), Num(*right)).0),
            (_, Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl, Const(0))
            | (Const(0), Op::Shl, _) => left,
            // In Verilog an unknown amount would make even a zero unknown.
            (_, Op::Shl, amount)
                if left.bits() == Some(1)
                    && !matches!((&left, amount), (Const(_), _) | (_, Const(_))) =>
            {
                Self::mux(left, Self::binary(Const(1), op, right), Const(0))
            }
            (Const(0), Op::Add | Op::Or | Op::Xor, _) => right,
            (Const(_), Op::And | Op::Or, _) => Self::binary(right, op, left),
            (_, Op::And, Const(0)) => right,
            (_, Op::And, &Const(mask)) if left.fits(mask) => left,
            (_, Op::Or, &Const(mask)) if left.fits(mask) => right,
            (Self::Slice(slice), Op::And, &Const(mask)) if mask & mask.wrapping_add(1) == 0 => {
                Self::Slice(Slice { bits: mask.count_ones() as usize, ..slice.clone() })
            }
            (_, _, &Const(limit)) if op.compares() => match left.foregone(op, limit) {
                Some(result) => Const(result.0),
                None => Self::Binary(left.into(), op, right.into()),
            },
            _ => Self::Binary(left.into(), op, right.into()),
        }
    }

    fn fits(&self, mask: u64) -> bool {
        self.largest().is_some_and(|largest| largest & !mask == 0)
    }

    /// The result of comparing with `limit`, if no value of this expression could change it.
    fn foregone(&self, op: Op, limit: u64) -> Option<Num> {
        let largest = self.largest()?;
        let [first, rest @ ..] =
            [0, limit.min(largest), largest].map(|v| op.apply(Num(v), Num(limit)));
        rest.iter().all(|result| *result == first).then_some(first)
    }

    pub(super) fn mux(condition: Self, then: Self, otherwise: Self) -> Self {
        match condition {
            Self::Const(0) => otherwise,
            Self::Const(_) => then,
            _ if then == otherwise => then,
            _ => Self::Mux(condition.into(), then.into(), otherwise.into()),
        }
    }

    pub(super) fn not(self) -> Self {
        match self {
            Self::Const(value) => Self::Const((value == 0).into()),
            _ => Self::Not(self.into()),
        }
    }

    pub(super) fn invert(self) -> Self {
        match self {
            Self::Const(value) => Self::Const(!value),
            _ => Self::Invert(self.into()),
        }
    }

    pub(super) fn any(self) -> Self {
        match self {
            Self::Const(value) => Self::Const((value != 0).into()),
            _ if self.bits() == Some(1) => self,
            _ => Self::Any(self.into()),
        }
    }

    /// Only nets and constants shift right: Verilog cannot slice an expression.
    pub fn shift_right(&self, by: usize) -> Option<Self> {
        match self {
            _ if by == 0 => Some(self.clone()),
            Self::Const(value) => Some(Self::Const((Num(*value) >> by).0)),
            Self::Slice(slice) if by >= slice.bits => Some(Self::Const(0)),
            Self::Slice(Slice { net, low, bits }) => {
                Some(Self::Slice(Slice { net: net.clone(), low: low + by, bits: bits - by }))
            }
            _ => None,
        }
    }

    pub(super) fn bit(&self, at: usize) -> Option<Self> {
        Some(Self::binary(self.shift_right(at)?, Op::And, Self::Const(1)))
    }

    /// Whether some bit of a `bits`-wide wire with this value would keep an earlier one.
    pub(super) fn leaves_undriven(&self, bits: usize) -> bool {
        let mut unset = vec![true; bits];
        let mut base = self;
        while let Self::Splice(earlier, at, _) = base {
            unset[*at] = false;
            base = earlier;
        }
        unset.contains(&true)
            && match base {
                Self::Mux(_, left, right) | Self::Binary(left, _, right) => {
                    left.leaves_undriven(bits) || right.leaves_undriven(bits)
                }
                _ => *base == Self::Undriven,
            }
    }
}
