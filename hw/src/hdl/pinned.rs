//! Reaches a top block's ports by name, which rust-hdl's probes can only read.

use rust_hdl_core::block::Block;

use super::kind::Kind;
use super::{Signal, Value, Word};

/// A signal of any kind and type.
pub trait AnySignal {
    /// Its width.
    fn bits(&self) -> usize;
    /// Its value.
    fn level(&self) -> Word;
    /// Assigns it.
    fn drive(&mut self, level: Word);
}

/// Is shown each signal, with the names of its field and, in a bundle, of its member.
pub type Visitor<'a> = dyn FnMut(&[&'static str], &mut dyn AnySignal) + 'a;

/// A block that is a top module. `pinned!(Type { field, ... })` names the fields that are pins.
pub trait Pinned: Block {
    /// Shows every signal of those fields.
    fn visit_pins(&mut self, visitor: &mut Visitor);
}

/// What a field that is a pin can be: a signal, a bundle, or a `Vec` of those.
pub trait PinField {
    /// Shows every signal in it.
    fn visit(&mut self, field: &'static str, visitor: &mut Visitor);
}

macro_rules! pinned {
    ($block:ty { $($field:ident),+ $(,)? }) => {
        impl $crate::hdl::Pinned for $block {
            fn visit_pins(&mut self, visitor: &mut $crate::hdl::Visitor) {
                $($crate::hdl::PinField::visit(&mut self.$field, stringify!($field), visitor);)+
            }
        }
    };
}

pub(crate) use pinned;

impl<K: Kind, T: Value> AnySignal for Signal<K, T> {
    fn bits(&self) -> usize {
        self.width()
    }

    fn level(&self) -> Word {
        self.val().widen()
    }

    fn drive(&mut self, level: Word) {
        self.next = T::narrow(level);
    }
}

impl<K: Kind, T: Value> PinField for Signal<K, T> {
    fn visit(&mut self, field: &'static str, visitor: &mut Visitor) {
        visitor(&[field], self);
    }
}

impl<T: PinField> PinField for Vec<T> {
    fn visit(&mut self, field: &'static str, visitor: &mut Visitor) {
        self.iter_mut().for_each(|part| part.visit(field, visitor));
    }
}
