//! Groups of signals that travel together.

use rust_hdl_core::ast::{VerilogLink, VerilogLinkDetails};

/// Declares a group of signals, generic in their [`kind`](super::kind), with each one's width
/// taken from a `Sizes`. In a kernel, `Name::join(&mut from, &mut to)` assigns them all.
macro_rules! bundle {
    (
        $(#[$doc:meta])*
        $name:ident($sizes:ident) { $($(#[$field_doc:meta])* $field:ident: $type:ty = $bits:expr,)+ }
    ) => {
        $(#[$doc])*
        pub struct $name<K> {
            $($(#[$field_doc])* pub $field: $crate::hdl::Signal<K, $type>,)+
        }

        impl<K: kind::Kind> $name<K> {
            /// The signals, sized for a switch.
            pub fn new($sizes: &$crate::Sizes) -> Self {
                Self { $($field: $crate::hdl::Signal::new($bits),)+ }
            }
        }

        impl $name<kind::Local> {
            /// Assigns every signal of `to` from its twin in `from`.
            #[inline]
            pub fn join<A: kind::Kind, B: kind::Kind>(from: &mut $name<A>, to: &mut $name<B>) {
                $(to.$field.next = from.$field.val();)+
            }

            #[doc(hidden)]
            pub fn join_hdl(_: &str, from: &str, to: &str) -> Vec<ast::VerilogLink> {
                $crate::hdl::join_statements(&[$(stringify!($field)),+], from, to)
            }
        }

        impl<K: kind::Kind> $crate::hdl::PinField for $name<K> {
            fn visit(&mut self, field: &'static str, visitor: &mut $crate::hdl::Visitor) {
                $(visitor(&[field, stringify!($field)], &mut self.$field);)+
            }
        }

        impl<K> logic::LogicJoin for $name<K> {}

        impl<K> Logic for $name<K> {
            fn update(&mut self) {}
        }

        impl<K: kind::Kind> block::Block for $name<K> {
            fn connect_all(&mut self) {}

            #[inline]
            fn update_all(&mut self) {
                $(self.$field.update_all();)+
            }

            #[inline]
            fn has_changed(&self) -> bool {
                $(self.$field.has_changed())||+
            }

            fn accept(&self, name: &str, probe: &mut dyn probe::Probe) {
                $(self.$field.accept(&format!("{name}${}", stringify!($field)), probe);)+
            }
        }
    };
}

pub(crate) use bundle;

pub(crate) fn join_statements(fields: &[&str], from: &str, to: &str) -> Vec<VerilogLink> {
    let link = |field: &&str| VerilogLinkDetails {
        my_name: field.to_string(),
        owner_name: from.into(),
        other_name: to.into(),
    };
    fields.iter().map(link).map(VerilogLink::Forward).collect()
}
