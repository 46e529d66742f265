//! The switches that have a name.

/// A named switch.
#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(super) enum Preset {
    Small,
    Default,
    Full,
    Large,
}

impl Preset {
    /// The keys and values in which it differs from the defaults.
    pub fn settings(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Small => &[
                ("switch.ports", "4"),
                ("switch.lanes", "1"),
                ("switch.mtu", "256"),
                ("switch.lids", "16"),
                ("switch.vl15", "false"),
                ("switch.lifetimes", "false"),
                ("switch.port_counters", "false"),
                ("switch.counter_bits", "4"),
                ("switch.clock_mhz", "50"),
                ("congestion.marking", "none"),
            ],
            Self::Default => &[],
            Self::Full => &[("switch.multicast", "32"), ("switch.port_0", "true")],
            Self::Large => &[
                ("switch.ports", "36"),
                ("switch.lanes", "8"),
                ("switch.width", "256"),
                ("switch.mtu", "4096"),
            ],
        }
    }
}
