//! Carries a block's name and doc comments into the Verilog.

use documented::{Documented, DocumentedFieldsOpt};
use rust_hdl_core::prelude::*;

use super::signal::Facts;

/// The field, named `title`, through which a block describes itself.
pub struct Title(fn() -> TypeDescriptor);

impl Title {
    /// The field's name.
    pub(super) const FIELD: &str = "title";

    /// The title of a block's type.
    pub fn of<T: Documented + DocumentedFieldsOpt>() -> Self {
        Self(|| {
            let path = std::any::type_name::<T>().split('<').next().unwrap_or_default();
            let fields = T::FIELD_NAMES.iter().zip(T::FIELD_DOCS);
            let docs = fields.filter_map(|(field, doc)| Some(note(field, (*doc)?)));
            TypeDescriptor {
                name: path.rsplit("::").next().unwrap_or_default().into(),
                kind: TypeKind::Composite(docs.chain([note(Self::FIELD, T::DOCS)]).collect()),
            }
        })
    }
}

fn note(field: &str, doc: &str) -> Box<TypeField> {
    let kind = TypeDescriptor { name: doc.into(), kind: TypeKind::Bits(0) };
    Box::new(TypeField { fieldname: field.into(), kind })
}

impl Logic for Title {
    fn update(&mut self) {}
}

impl Block for Title {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        let facts = Facts { kind: AtomKind::Constant, bits: 0, value: 0, descriptor: self.0() };
        probe.visit_atom(name, &facts);
    }
}
