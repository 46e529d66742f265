//! Prints expressions with every width spelt out, so that Verilog's sizing rules change nothing.

use std::collections::{BTreeMap, HashMap};

use crosslane_hw::hdl::{Expr, Net, Op, Slice};
use itertools::Itertools;

use super::layout::part;

pub type Result<T> = std::result::Result<T, String>;

/// Printed text, and its outermost operator if it has one.
struct Term(String, Option<&'static str>);

impl Term {
    fn atom(text: String) -> Self {
        Self(text, None)
    }

    /// The text as an operand of `outer`.
    fn within(self, outer: &str) -> String {
        let bare = match self.1 {
            None => true,
            Some(inner) => inner == outer && ["&", "|", "&&", "||", "^", "+"].contains(&outer),
        };
        if bare { self.0 } else { format!("({})", self.0) }
    }

    fn infix(self, operator: &'static str, right: Self) -> Self {
        Self(
            format!("{} {operator} {}", self.within(operator), right.within(operator)),
            Some(operator),
        )
    }
}

/// Prints one module's expressions, and notes which bits they read.
pub struct Printer<'a> {
    read: HashMap<&'a str, Vec<bool>>,
}

impl<'a> Printer<'a> {
    pub fn new(nets: impl Iterator<Item = &'a Net>) -> Self {
        Self { read: nets.map(|net| (net.name.as_str(), vec![false; net.bits])).collect() }
    }

    /// The low `bits` bits of `value`.
    pub fn value(&mut self, value: &Expr, bits: usize) -> Result<String> {
        Ok(self.term(value, bits)?.0)
    }

    /// The parts of `net` that nothing printed so far reads.
    pub fn unread(&self, net: &Net) -> Vec<String> {
        let mut low = 0;
        let runs = self.read[net.name.as_str()].chunk_by(|a, b| a == b).filter_map(|run| {
            low += run.len();
            (!run[0]).then(|| part(&net.name, net.bits, low - run.len(), run.len()))
        });
        runs.collect()
    }

    fn term(&mut self, value: &Expr, bits: usize) -> Result<Term> {
        match (value, value.bits()) {
            (Expr::Const(value), _) => Ok(Term::atom(literal(*value, bits))),
            (_, Some(0)) => Ok(Term::atom(literal(0, bits))),
            (_, Some(needed)) if needed < bits => {
                Ok(concatenation([literal(0, bits - needed), self.value(value, needed)?]))
            }
            _ => self.filled(value, bits),
        }
    }

    /// Prints a value that needs no padding.
    fn filled(&mut self, value: &Expr, bits: usize) -> Result<Term> {
        Ok(match value {
            Expr::Slice(slice) => Term::atom(self.slice(slice, bits)),
            Expr::Invert(operand) => prefix("~", self.term(operand, bits)?),
            Expr::Not(operand) => prefix("!", self.term(operand, 1)?),
            Expr::Any(operand) => Term(prefix("|", self.exact(operand)?).0, Some("reduction")),
            Expr::Parity(operand) => Term(prefix("^", self.exact(operand)?).0, Some("reduction")),
            Expr::Binary(left, op, right) => match fields(value) {
                Some(fields) => self.side_by_side(&fields, bits)?,
                None => self.binary(left, *op, right, bits)?,
            },
            Expr::Pick(from, at) => {
                let at = self.value(at, from.bits.next_power_of_two().ilog2() as usize)?;
                Term::atom(format!("{}[{at}]", self.slice(from, from.bits)))
            }
            Expr::Mux(condition, then, otherwise) => {
                let (condition, then) = (self.term(condition, 1)?, self.term(then, bits)?);
                if bits == 1 && **otherwise == Expr::Const(0) {
                    return Ok(condition.infix("&&", then));
                }
                let [condition, then, otherwise] =
                    [condition, then, self.term(otherwise, bits)?].map(|term| term.within("?"));
                Term(format!("{condition} ? {then} : {otherwise}"), Some("?"))
            }
            Expr::Splice(..) => self.splices(value, bits)?,
            Expr::Const(_) | Expr::Undriven => unreachable!("printed as literals"),
        })
    }

    fn binary(&mut self, left: &Expr, op: Op, right: &Expr, bits: usize) -> Result<Term> {
        if op == Op::Shl {
            return Ok(self.term(left, bits)?.infix("<<", self.exact(right)?));
        }
        let bits = if op.compares() { width(left)?.max(width(right)?) } else { bits };
        let operator = match op {
            Op::Add => "+",
            Op::Sub => "-",
            Op::And if bits == 1 => "&&",
            Op::Or if bits == 1 => "||",
            Op::And => "&",
            Op::Or => "|",
            Op::Xor => "^",
            Op::Shl => "<<",
            Op::Eq => "==",
            Op::Ne => "!=",
            Op::Lt => "<",
            Op::Le => "<=",
            Op::Gt => ">",
            Op::Ge => ">=",
        };
        Ok(self.term(left, bits)?.infix(operator, self.term(right, bits)?))
    }

    fn side_by_side(&mut self, fields: &[(usize, &Expr)], bits: usize) -> Result<Term> {
        let (mut parts, mut end) = (Vec::new(), bits);
        for &(low, field) in fields.iter().rev().filter(|(low, _)| *low < bits) {
            parts.push(self.term(field, end - low)?);
            end = low;
        }
        if end > 0 {
            parts.push(Term::atom(literal(0, end)));
        }
        Ok(match <[_; 1]>::try_from(parts) {
            Ok([only]) => only,
            Err(parts) => concatenation(parts.into_iter().map(|part| part.within(","))),
        })
    }

    /// A chain of replaced bits, as one concatenation.
    fn splices(&mut self, mut value: &Expr, bits: usize) -> Result<Term> {
        let mut replaced = BTreeMap::new();
        while let Expr::Splice(base, at, bit) = value {
            replaced.entry(*at).or_insert(bit);
            value = base;
        }
        let (mut parts, mut low) = (Vec::new(), 0);
        let ends = replaced.range(..bits).map(|(at, bit)| (*at, Some(bit))).chain([(bits, None)]);
        for (end, bit) in ends {
            if low < end {
                let kept = value.shift_right(low).ok_or("`replace_bit` needs a signal")?;
                parts.push(self.value(&kept, end - low)?);
            }
            parts.extend(bit.map(|bit| self.term(bit, 1)).transpose()?.map(|bit| bit.within(",")));
            low = end + 1;
        }
        Ok(concatenation(parts.into_iter().rev()))
    }

    fn exact(&mut self, value: &Expr) -> Result<Term> {
        self.term(value, width(value)?)
    }

    fn slice(&mut self, slice: &Slice, bits: usize) -> String {
        let read = self.read.get_mut(&*slice.net).expect("a net of this module");
        read[slice.low..][..bits].fill(true);
        part(&slice.net, read.len(), slice.low, bits)
    }
}

/// The values that constant shifts and ORs put side by side, each with its lowest bit, if that is
/// all that they do.
fn fields(value: &Expr) -> Option<Vec<(usize, &Expr)>> {
    fn gather<'a>(value: &'a Expr, found: &mut Vec<(usize, &'a Expr)>) {
        match value {
            Expr::Binary(left, Op::Or, right) => {
                [left, right].iter().for_each(|side| gather(side, found))
            }
            Expr::Binary(field, Op::Shl, by) => match **by {
                Expr::Const(by) => found.push((by as usize, field)),
                _ => found.push((0, value)),
            },
            _ => found.push((0, value)),
        }
    }
    let mut found = Vec::new();
    gather(value, &mut found);
    found.sort_by_key(|(low, _)| *low);
    let apart = found
        .iter()
        .tuple_windows()
        .all(|((low, field), (next, _))| field.bits().is_some_and(|bits| low + bits <= *next));
    (apart && found.last()?.0 > 0).then_some(found)
}

fn width(value: &Expr) -> Result<usize> {
    let bits =
        value.bits().ok_or("a difference or inverse needs a wire of its own to be compared")?;
    Ok(bits.max(1))
}

fn literal(value: u64, bits: usize) -> String {
    let value = value & !u64::MAX.unbounded_shl(bits as u32);
    match bits {
        1 => format!("1'b{value}"),
        _ if value > u64::from(u16::MAX) => format!("{bits}'h{value:x}"),
        _ => format!("{bits}'d{value}"),
    }
}

fn prefix(operator: &str, operand: Term) -> Term {
    // Verilog-2005 lets only a primary follow a unary operator.
    let doubled = operand.0.starts_with(['~', '!']) && operand.1.is_none();
    let operand = if doubled { format!("({})", operand.0) } else { operand.within(operator) };
    Term::atom(format!("{operator}{operand}"))
}

fn concatenation(parts: impl IntoIterator<Item = String>) -> Term {
    Term::atom(format!("{{{}}}", parts.into_iter().format(", ")))
}
