//! Experiments from the literature. Each is a folder of scenario files in `cli/studies`, and a
//! module here that draws the conclusion from their results.

mod virtual_networks;

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::results::{Extras, Results};

#[derive(Clone, Copy, ValueEnum, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Name {
    /// Several up*/down* trees against one, on random networks
    VirtualNetworks,
}

impl Name {
    pub fn study(self) -> Study {
        match self {
            Self::VirtualNetworks => virtual_networks::STUDY,
        }
    }
}

pub struct Study {
    /// Each scenario file's name, without `.toml`, and its text.
    pub scenarios: &'static [(&'static str, &'static str)],
    pub extras: Extras,
    /// Takes a part for each file, in their order.
    pub conclude: fn(&[Part]) -> Result<Conclusion>,
}

/// What one scenario file gave.
pub struct Part {
    pub name: &'static str,
    pub results: Results,
}

#[derive(Serialize)]
pub struct Conclusion {
    /// Each variant's metrics, by its name.
    pub variants: Map<String, Value>,
    /// The same for people.
    #[serde(skip)]
    pub text: String,
    /// Our result beside the paper's, as SVG.
    #[serde(skip)]
    pub plot: String,
}

/// The files of these names in a study's folder, as [`Study::scenarios`] holds them.
macro_rules! scenarios {
    ($study:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../studies/", $study, "/", $name, ".toml")))),*]
    };
}
use scenarios;
