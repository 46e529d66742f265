//! Wires, registers and constants whose widths are run-time values.

use std::marker::PhantomData;

use rust_hdl_core::prelude::*;

use super::{Num, Value, is_edge};

/// What a signal is to its block.
pub mod kind {
    use rust_hdl_core::atom::AtomKind;

    /// One of the types in this module.
    pub trait Kind {
        #[doc(hidden)]
        const ATOM: AtomKind;
        /// Whether it changes only at a clock edge.
        const CLOCKED: bool;
    }

    macro_rules! kinds {
        ($($name:ident $atom:ident $clocked:literal $doc:literal)*) => {$(
            #[doc = $doc]
            pub enum $name {}

            impl Kind for $name {
                const ATOM: AtomKind = AtomKind::$atom;
                const CLOCKED: bool = $clocked;
            }
        )*};
    }

    kinds! {
        In InputParameter false "An input."
        Out OutputParameter false "An output driven by logic."
        Local LocalSignal false "A wire inside the block."
        Reg LocalSignal true "A register inside the block."
        OutReg OutputParameter true "A register that is also an output."
    }
}

/// An input.
pub type In<T = Num> = Signal<kind::In, T>;
/// An output driven by logic.
pub type Out<T = Num> = Signal<kind::Out, T>;
/// A wire inside a block.
pub type Local<T = Num> = Signal<kind::Local, T>;
/// A register inside a block.
pub type Reg<T = Num> = Signal<kind::Reg, T>;
/// A register that is also an output.
pub type OutReg<T = Num> = Signal<kind::OutReg, T>;

/// How a signal tells the elaborator what rust-hdl's atoms cannot.
pub(super) mod tag {
    pub const REGISTER: &str = "register";
    pub const BOOL: &str = "bool";
}

/// A wire or a register.
pub struct Signal<K, T> {
    /// What a kernel assigns.
    pub next: T,
    /// A register's value, or a wire's in the pass before.
    held: T,
    mask: T,
    bits: u16,
    changed: bool,
    kind: PhantomData<K>,
}

impl<K: kind::Kind, T: Value> Signal<K, T> {
    /// A signal of `bits` bits. One that needs none gets one, which stays 0.
    pub fn new(bits: usize) -> Self {
        let (zero, bits) = (T::default(), bits.max(1));
        let mask = T::mask(0..bits);
        Self { next: zero, held: zero, mask, bits: bits as u16, changed: false, kind: PhantomData }
    }

    /// Its value.
    #[inline]
    pub fn val(&self) -> T {
        if K::CLOCKED { self.held } else { self.next & self.mask }
    }

    /// Its width in bits.
    #[inline]
    pub fn width(&self) -> usize {
        self.bits.into()
    }
}

impl<K: kind::Kind> Signal<K, bool> {
    /// A single bit.
    pub fn bit() -> Self {
        Self::new(1)
    }
}

impl<K, T> Logic for Signal<K, T> {
    fn update(&mut self) {}
}

impl<K: kind::Kind, T: Value> Block for Signal<K, T> {
    fn connect_all(&mut self) {}

    /// Runs after the kernel of the signal's block, in every pass.
    #[inline]
    fn update_all(&mut self) {
        if K::CLOCKED {
            if is_edge() {
                self.held = self.next & self.mask;
            }
            self.next = self.held;
        } else if K::ATOM != AtomKind::InputParameter {
            // An input's change has already been seen in this pass.
            let value = self.val();
            self.changed = std::mem::replace(&mut self.held, value) != value;
        }
    }

    #[inline]
    fn has_changed(&self) -> bool {
        !K::CLOCKED && K::ATOM != AtomKind::InputParameter && self.changed
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        let tags = [(K::CLOCKED, tag::REGISTER), (T::IS_BOOL, tag::BOOL)];
        let tags = tags.iter().filter(|(holds, _)| *holds).map(|(_, tag)| tag.to_string());
        let descriptor =
            TypeDescriptor { name: String::new(), kind: TypeKind::Enum(tags.collect()) };
        probe.visit_atom(name, &Facts { kind: K::ATOM, bits: self.width(), value: 0, descriptor });
    }
}

/// A number that is fixed when its block is built.
pub struct Const(Num);

impl Const {
    /// The constant.
    pub fn new(value: impl TryInto<u64>) -> Self {
        Self(Num(value.try_into().ok().expect("a constant of at most 64 bits")))
    }

    /// Its value.
    #[inline]
    pub fn val(&self) -> Num {
        self.0
    }
}

impl Logic for Const {
    fn update(&mut self) {}
}

impl Block for Const {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        let descriptor = TypeDescriptor { name: String::new(), kind: TypeKind::Bits(64) };
        let facts = Facts { kind: AtomKind::Constant, bits: 64, value: self.0.0, descriptor };
        probe.visit_atom(name, &facts);
    }
}

/// What a probe is shown of a signal, constant or title.
pub(super) struct Facts {
    pub kind: AtomKind,
    pub bits: usize,
    pub value: u64,
    pub descriptor: TypeDescriptor,
}

impl Atom for Facts {
    fn bits(&self) -> usize {
        self.bits
    }

    fn kind(&self) -> AtomKind {
        self.kind
    }

    fn descriptor(&self) -> TypeDescriptor {
        self.descriptor.clone()
    }

    fn verilog(&self) -> VerilogLiteral {
        self.value.into()
    }

    // The rest serves rust-hdl's own checks and traces. The elaborator finds undriven signals.
    fn connected(&self) -> bool {
        true
    }

    fn changed(&self) -> bool {
        false
    }

    fn vcd(&self) -> VCDValue {
        VCDValue::String(String::new())
    }

    fn id(&self) -> usize {
        0
    }

    fn constraints(&self) -> Vec<PinConstraint> {
        Vec::new()
    }
}
