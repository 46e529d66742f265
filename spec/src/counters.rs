//! What a port counts.

use strum::VariantArray;

use crate::SwitchConfig;

/// Why a packet was dropped or ended as bad: the `cause` index of `FAULTS`.
///
/// At its input, a packet counts under the first cause that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, strum::Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs, reason = "`meaning` documents each one")]
pub enum Fault {
    TooSoon,
    Malformed,
    DeadLane,
    Overrun,
    #[strum(serialize = "VL15_FULL")]
    Vl15Full,
    NoRoute,
    NoLane,
    WrongLength,
    ArrivedBad,
    LinkDown,
    Stalled,
    Expired,
}

impl Fault {
    /// Every cause, in order.
    pub const ALL: &[Self] = Self::VARIANTS;
    /// How many causes there are.
    pub const COUNT: usize = Self::ALL.len();

    /// One line for the manual and the C header.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::TooSoon => "Dropped unread: it broke the spacing between packet starts.",
            Self::Malformed => {
                "Dropped: LVer is not 0, PktLen is out of range, or it breaks VL15's own rules."
            }
            Self::DeadLane => "Dropped: it came on a lane that the switch does not have.",
            Self::Overrun => "Dropped: its lane had no credit for it.",
            Self::Vl15Full => "Dropped: the input still held the VL15 packet before it.",
            Self::NoRoute => "Dropped: the forwarding tables have no port for its DLID.",
            Self::NoLane => {
                "Dropped, or some copies were: the SL-to-lane table has no lane for it."
            }
            Self::WrongLength => "Ended as bad: it was shorter or longer than its PktLen.",
            Self::ArrivedBad => "Ended as bad: its sender ended it so.",
            Self::LinkDown => "Discarded at this output: its link was down.",
            Self::Stalled => "Discarded at this output: its lane was stalled.",
            Self::Expired => "Discarded at this output: its lane was blocked for a lifetime.",
        }
    }
}

impl SwitchConfig {
    /// Whether this switch has the part that would find `fault`.
    pub fn can_count(&self, fault: Fault) -> bool {
        match fault {
            Fault::Vl15Full => self.vl15,
            Fault::Stalled | Fault::Expired => self.lifetimes,
            _ => true,
        }
    }
}

/// Something that happens at a port, and adds to counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A packet is dropped or ended as bad.
    Fault(Fault),
    /// A packet comes in whose header is read and is not malformed.
    Received,
    /// The same, which counts as its PktLen.
    ReceivedData,
    /// A packet goes out.
    Sent,
    /// The same, which counts as its PktLen.
    SentData,
    /// A round passes in which the output is free and has data waiting, but gets no match.
    Waited,
}

impl Event {
    /// The events that are no fault.
    pub const TRAFFIC: [Self; 5] =
        [Self::Received, Self::ReceivedData, Self::Sent, Self::SentData, Self::Waited];

    /// Every event, faults first.
    pub fn all() -> impl Iterator<Item = Self> {
        Fault::ALL.iter().copied().map(Self::Fault).chain(Self::TRAFFIC)
    }
}

/// One of InfiniBand's port counters: the `counter` index of `COUNTERS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs, reason = "`describe` documents each one")]
pub enum Counter {
    XmitData,
    RcvData,
    XmitPkts,
    RcvPkts,
    XmitWait,
    RcvErrors,
    RcvRemotePhysicalErrors,
    RcvSwitchRelayErrors,
    XmitDiscards,
    #[strum(serialize = "VL15_DROPPED")]
    Vl15Dropped,
    ExcessiveBufferOverrunErrors,
}

/// What a [`Counter`] holds.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    /// Its width. It stops when full.
    pub bits: usize,
    /// What adds to it.
    pub events: &'static [Event],
    /// One line for the manual and the C header.
    pub meaning: &'static str,
}

impl Counter {
    /// Every counter, in order.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// This counter's row of the table.
    #[rustfmt::skip]
    pub fn describe(self) -> Sum {
        use Event::Fault as Of;
        use Fault::*;
        let (bits, events, meaning): (_, &[Event], _) = match self {
            Self::XmitData => (32, &[Event::SentData], "The sum of PktLen over the packets sent."),
            Self::RcvData => (32, &[Event::ReceivedData], "The same over the packets received."),
            Self::XmitPkts => (32, &[Event::Sent], "Packets sent."),
            Self::RcvPkts => (32, &[Event::Received],
                "Packets received, unless TOO_SOON or MALFORMED."),
            Self::XmitWait => (32, &[Event::Waited],
                "Rounds in which the output was free and had data waiting, but got no match."),
            Self::RcvErrors => (16,
                &[Of(TooSoon), Of(Malformed), Of(DeadLane), Of(Overrun), Of(WrongLength)],
                "TOO_SOON, MALFORMED, DEAD_LANE, OVERRUN and WRONG_LENGTH."),
            Self::RcvRemotePhysicalErrors => (16, &[Of(ArrivedBad)], "ARRIVED_BAD."),
            Self::RcvSwitchRelayErrors => (16, &[Of(NoRoute), Of(NoLane)], "NO_ROUTE and NO_LANE."),
            Self::XmitDiscards => (16, &[Of(LinkDown), Of(Stalled), Of(Expired)],
                "LINK_DOWN, STALLED and EXPIRED."),
            Self::Vl15Dropped => (16, &[Of(Vl15Full)], "VL15_FULL."),
            Self::ExcessiveBufferOverrunErrors => (4, &[Of(Overrun)], "OVERRUN."),
        };
        Sum { bits, events, meaning }
    }
}
