//! Runs a kernel's syntax tree symbolically, to find each net's driver.

use std::collections::{HashMap, HashSet};

use rust_hdl_core::ast::{
    VerilogBlockOrConditional as Otherwise, VerilogConditional, VerilogExpression as Syntax,
    VerilogLink, VerilogLiteral, VerilogOp, VerilogOpUnary, VerilogStatement as Statement,
};

use super::{Expr, Op};

type Result<T> = std::result::Result<T, String>;
type Drivers = HashMap<String, Expr>;

/// Something that a kernel can name.
#[derive(Clone, Default)]
pub(super) struct Symbol {
    /// What reading it gives. An inner block's input can be read only to build it up.
    pub value: Option<Expr>,
    pub is_bool: bool,
    pub writable: bool,
    pub register: bool,
}

/// A value, and whether Rust types it as `bool`.
type Typed = (Expr, bool);

pub(super) struct Kernel<'a> {
    symbols: &'a HashMap<String, Symbol>,
    loops: Vec<(&'a str, usize)>,
    /// The assignments so far, and then those of each open branch.
    branches: Vec<Drivers>,
    /// Wires whose value has been used, which fixes it: Verilog sees only a wire's last value.
    used: HashSet<String>,
}

/// A literal's value, and whether it is a `bool`.
pub(super) fn literal(literal: &VerilogLiteral) -> (u64, bool) {
    let text = format!("{literal:x}");
    let (bits, digits) = text.split_once("'h").expect("rust-hdl prints sized literals");
    (u64::from_str_radix(digits, 16).expect("a literal of at most 64 bits"), bits == "1")
}

impl<'a> Kernel<'a> {
    pub fn run(symbols: &'a HashMap<String, Symbol>, code: &'a [Statement]) -> Result<Drivers> {
        Self { symbols, loops: Vec::new(), branches: Vec::new(), used: HashSet::new() }.branch(code)
    }

    fn branch(&mut self, code: &'a [Statement]) -> Result<Drivers> {
        self.branches.push(Drivers::new());
        self.block(code)?;
        Ok(self.branches.pop().unwrap_or_default())
    }

    fn block(&mut self, code: &'a [Statement]) -> Result<()> {
        code.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &'a Statement) -> Result<()> {
        match statement {
            Statement::Assignment(Syntax::Signal(target), value) => {
                let target = self.path(target.trim_end_matches("$next"))?;
                let value = self.update(&target, value)?;
                self.assign(target, value)
            }
            Statement::Link(links) => links.iter().try_for_each(|link| {
                let VerilogLink::Forward(link) = link else { return Err("a link".into()) };
                let (value, _) = self.read(&format!("{}${}", link.owner_name, link.my_name))?;
                let target = self.path(&format!("{}${}", link.other_name, link.my_name))?;
                self.assign(target, value)
            }),
            Statement::If(conditional) => self.conditional(conditional),
            Statement::Loop(repeat) => {
                (repeat.from.as_usize()..repeat.to.as_usize()).try_for_each(|at| {
                    self.loops.push((&repeat.index, at));
                    self.block(&repeat.block)?;
                    self.loops.pop();
                    Ok(())
                })
            }
            _ => Err(format!("unsupported statement {statement:?}")),
        }
    }

    fn conditional(&mut self, conditional: &'a VerilogConditional) -> Result<()> {
        let otherwise = match &conditional.otherwise {
            Otherwise::Block(block) => block,
            Otherwise::Conditional(next) => std::slice::from_ref(&**next),
            Otherwise::None => &[],
        };
        let (test, _) = self.value(&conditional.test)?;
        if let Expr::Const(holds) = test {
            return self.block(if holds == 0 { otherwise } else { &conditional.then });
        }
        let (then, otherwise) = (self.branch(&conditional.then)?, self.branch(otherwise)?);
        for target in then.keys().chain(otherwise.keys()).collect::<HashSet<_>>() {
            let side = |side: &Drivers| side.get(target).cloned().unwrap_or(self.so_far(target));
            let value = Expr::mux(test.clone(), side(&then), side(&otherwise));
            self.assign(target.clone(), value)?;
        }
        Ok(())
    }

    fn assign(&mut self, target: String, value: Expr) -> Result<()> {
        if !self.symbol(&target)?.writable {
            return Err(format!("`{target}` cannot be assigned here"));
        }
        if self.used.contains(&target) {
            return Err(format!("`{target}` is assigned again after it has been read"));
        }
        self.branches.last_mut().expect("a branch is open").insert(target, value);
        Ok(())
    }

    fn assigned(&self, target: &str) -> Option<&Expr> {
        self.branches.iter().rev().find_map(|branch| branch.get(target))
    }

    /// What `target` gets if nothing more is assigned to it.
    fn so_far(&self, target: &str) -> Expr {
        let held = self.symbols.get(target).filter(|symbol| symbol.register);
        let held = held.and_then(|symbol| symbol.value.as_ref());
        self.assigned(target).or(held).cloned().unwrap_or(Expr::Undriven)
    }

    /// The value assigned to `target`, whose leftmost operand may be that wire itself.
    fn update(&mut self, target: &str, value: &Syntax) -> Result<Expr> {
        match value {
            Syntax::Signal(name)
                if !self.symbol(target)?.register
                    && self.path(name).is_ok_and(|own| own == target) =>
            {
                Ok(self.so_far(target))
            }
            Syntax::Binary(
                left,
                op @ (VerilogOp::BitOr | VerilogOp::BitXor | VerilogOp::Add),
                right,
            ) => {
                let left = (self.update(target, left)?, false);
                Ok(combine(left, op, self.value(right)?)?.0)
            }
            Syntax::IndexReplace(base, at, bit) => {
                let (base, at) = (self.update(target, base)?, self.constant(at)?);
                Ok(Expr::Splice(base.into(), at, self.value(bit)?.0.into()))
            }
            _ => Ok(self.value(value)?.0),
        }
    }

    fn value(&mut self, syntax: &Syntax) -> Result<Typed> {
        Ok(match syntax {
            Syntax::Signal(name) => self.read(name)?,
            Syntax::Literal(value) => {
                let (value, is_bool) = literal(value);
                (Expr::Const(value), is_bool)
            }
            Syntax::Paren(inner) => self.value(inner)?,
            Syntax::Unary(VerilogOpUnary::Not, operand) => match self.value(operand)? {
                (condition, true) => (condition.not(), true),
                (number, false) => (number.invert(), false),
            },
            Syntax::Unary(VerilogOpUnary::Any, operand) => (self.value(operand)?.0.any(), true),
            Syntax::Unary(VerilogOpUnary::Xor, operand) => {
                (Expr::Parity(self.value(operand)?.0.into()), true)
            }
            Syntax::Binary(left, op, right) => combine(self.value(left)?, op, self.value(right)?)?,
            Syntax::Index(bits, at) => (pick(self.value(bits)?.0, self.value(at)?.0)?, true),
            _ => return Err(format!("unsupported expression {syntax:?}")),
        })
    }

    fn constant(&mut self, syntax: &Syntax) -> Result<usize> {
        match self.value(syntax)?.0 {
            Expr::Const(value) => Ok(value as usize),
            other => Err(format!("{other:?} must be constant")),
        }
    }

    fn read(&mut self, name: &str) -> Result<Typed> {
        if let Some(at) = self.index(name) {
            return Ok((Expr::Const(at as u64), false));
        }
        let path = match self.path(name) {
            Ok(path) => path,
            Err(_) => return self.multiplex(name),
        };
        let Symbol { value, is_bool, register, .. } = self.symbol(&path)?.clone();
        let value = value.ok_or_else(|| format!("`{path}` belongs to an inner block"))?;
        if !register && self.assigned(&path).is_some() {
            self.used.insert(path);
        }
        Ok((value, is_bool))
    }

    /// Reads `array[signal.val()]…` as a tree of choices on the signal's bits.
    fn multiplex(&mut self, name: &str) -> Result<Typed> {
        let malformed = || format!("cannot follow the index in `{name}`");
        let (front, rest) = name.split_once("$val()]").ok_or_else(malformed)?;
        let unclosed =
            |at: &usize| front[*at..].matches('[').count() > front[*at..].matches(']').count();
        let bracket = (0..front.len()).rev().find(unclosed).ok_or_else(malformed)?;
        let (array, (select, _)) = (&front[..bracket], self.read(&front[bracket + 1..])?);
        let (mut choices, mut is_bool) = (Vec::new(), false);
        loop {
            let choice = self.path(&format!("{array}${}{rest}", choices.len()))?;
            if !self.symbols.contains_key(&choice) {
                break;
            }
            let value;
            (value, is_bool) = self.read(&choice)?;
            choices.push(value);
        }
        for bit in 0..choices.len().next_power_of_two().ilog2() {
            let test = select.bit(bit as usize).ok_or_else(malformed)?;
            let choose = |pair: &[Expr]| {
                Expr::mux(test.clone(), pair[pair.len() - 1].clone(), pair[0].clone())
            };
            choices = choices.chunks(2).map(choose).collect();
        }
        Ok((choices.pop().ok_or_else(malformed)?, is_bool))
    }

    /// Turns `rx[i]$valid` into `rx$3$valid`.
    fn path(&self, name: &str) -> Result<String> {
        let mut parts = name.split(['[', ']']);
        let mut path = parts.next().unwrap_or_default().to_string();
        while let (Some(index), Some(rest)) = (parts.next(), parts.next()) {
            let at = self.index(index).ok_or_else(|| format!("`{name}` needs a constant index"))?;
            path += &format!("${at}{rest}");
        }
        Ok(path)
    }

    /// A number, a loop variable, one less the other, or a sum of those.
    fn index(&self, text: &str) -> Option<usize> {
        if text.contains('+') {
            return text.split('+').map(|term| self.index(term)).sum();
        }
        if let Some((left, right)) = text.split_once('-') {
            return self.index(left)?.checked_sub(self.index(right)?);
        }
        let variable = self.loops.iter().rev().find(|(name, _)| *name == text);
        variable.map(|&(_, at)| at).or_else(|| text.parse().ok())
    }

    fn symbol(&self, path: &str) -> Result<&'a Symbol> {
        self.symbols.get(path).ok_or_else(|| format!("`{path}` is no signal"))
    }
}

fn combine((left, left_is_bool): Typed, op: &VerilogOp, (right, _): Typed) -> Result<Typed> {
    let op = match op {
        VerilogOp::Mul => return Ok((Expr::mux(right, left, Expr::Const(0)), false)),
        VerilogOp::Shr => {
            let Expr::Const(by) = right else { return Err("`>>` needs a constant".into()) };
            return Ok((left.shift_right(by as usize).ok_or("`>>` needs a signal")?, false));
        }
        VerilogOp::Add => Op::Add,
        VerilogOp::Sub => Op::Sub,
        VerilogOp::BitAnd | VerilogOp::LogicalAnd => Op::And,
        VerilogOp::BitOr | VerilogOp::LogicalOr => Op::Or,
        VerilogOp::Shl => Op::Shl,
        VerilogOp::Eq => Op::Eq,
        VerilogOp::Ne => Op::Ne,
        VerilogOp::Lt => Op::Lt,
        VerilogOp::Le => Op::Le,
        VerilogOp::Gt => Op::Gt,
        VerilogOp::Ge => Op::Ge,
        VerilogOp::BitXor => Op::Xor,
    };
    let is_bool = op.compares() || left_is_bool && matches!(op, Op::And | Op::Or | Op::Xor);
    Ok((Expr::binary(left, op, right), is_bool))
}

fn pick(bits: Expr, at: Expr) -> Result<Expr> {
    match (bits, at) {
        (bits, Expr::Const(at)) => bits.bit(at as usize).ok_or("`get_bit` needs a signal".into()),
        (Expr::Slice(slice), _) if slice.bits == 1 => Ok(Expr::Slice(slice)),
        (Expr::Slice(slice), at) if slice.low == 0 => Ok(Expr::Pick(slice, at.into())),
        _ => Err("`get_bit` needs a whole signal".into()),
    }
}
