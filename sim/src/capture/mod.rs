//! Packet captures of the switch model, for Wireshark and tshark.

mod link;
mod pcap;
mod tap;

use std::io::{self, Write};

use crosslane_spec::scenario::Scenario;
use crosslane_spec::{Cycle, SettingError};

pub use self::link::{Link, Node};
use self::pcap::Pcap;
pub use self::pcap::is_ours;
pub(crate) use self::tap::Tap;

/// Where one run's packets are written, and from which links.
pub struct Capture<'a> {
    links: Vec<Link>,
    pcap: Pcap<'a>,
    packets: u64,
}

impl<'a> Capture<'a> {
    /// Starts a capture of `links` in `file`, which is best buffered.
    pub fn new(links: &[Link], file: &'a mut dyn Write) -> io::Result<Self> {
        Ok(Self { links: links.into(), pcap: Pcap::new(file)?, packets: 0 })
    }

    /// How many packets have been written.
    pub fn packets(&self) -> u64 {
        self.packets
    }

    /// A tap on the links, if `scenario` has them.
    pub(crate) fn tap(&self, scenario: &Scenario, hosts: usize) -> Result<Tap, SettingError> {
        for host in self.links.iter().filter_map(|link| link.host) {
            SettingError::check_range("--pcap-link", host, 1..=hosts)?;
        }
        Ok(Tap::new(&self.links, &scenario.switch))
    }

    /// Writes the packets that `tap` has seen before `end`.
    pub(crate) fn drain(&mut self, tap: &mut Tap, end: Cycle) -> io::Result<()> {
        for sighting in tap.take_before(end) {
            self.pcap.write(&sighting)?;
            self.packets += 1;
        }
        Ok(())
    }
}
