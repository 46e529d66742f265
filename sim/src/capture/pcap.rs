//! The bytes of a capture. Wireshark takes InfiniBand only inside ERF records.

use std::io::{self, Write};

use crosslane_spec::endpoint::SendBth;
use crosslane_spec::limits::MTUS;
use crosslane_spec::packet::{ICRC_BYTES, MAX_OVERHEAD, VCRC_BYTES, icrc};
use crosslane_spec::wire;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};
use pcap_file::{DataLink, Endianness, PcapError, TsResolution};

use super::tap::Sighting;
use crate::switch::Packet;

const ERF_BYTES: usize = 16;
const ERF_INFINIBAND: u8 = 21;
/// The flag of a record that is not padded. The two bits below it number the interface.
const ERF_VARYING_LENGTH: u8 = 0x04;
const LARGEST_RECORD: usize = ERF_BYTES + MTUS[MTUS.len() - 1] + MAX_OVERHEAD + VCRC_BYTES;

const FILLER: u8 = 0x55;

pub(super) struct Pcap<'a>(PcapWriter<&'a mut dyn Write>);

impl<'a> Pcap<'a> {
    pub fn new(file: &'a mut dyn Write) -> io::Result<Self> {
        PcapWriter::with_header(file, header()).map(Self).map_err(cause)
    }

    pub fn write(&mut self, sighting: &Sighting) -> io::Result<()> {
        let packet = on_the_wire(sighting);
        let record = [erf_header(sighting, packet.len()), packet].concat();
        let record = PcapPacket::new(sighting.time, record.len() as u32, &record);
        self.0.write_packet(&record).map(drop).map_err(cause)
    }
}

/// Whether a file that starts with `head` is one of these captures, rather than a real fabric's.
pub fn is_ours(head: &[u8]) -> bool {
    PcapHeader::from_slice(head).is_ok_and(|(_, found)| found == header())
}

fn header() -> PcapHeader {
    PcapHeader {
        snaplen: LARGEST_RECORD as u32,
        datalink: DataLink::ERF,
        ts_resolution: TsResolution::NanoSecond,
        endianness: Endianness::Little,
        ..PcapHeader::default()
    }
}

fn erf_header(Sighting { time, node, .. }: &Sighting, wire_bytes: usize) -> Vec<u8> {
    let fixed_point_seconds = ((time.as_nanos() << 32) / 1_000_000_000) as u64;
    let kind = [ERF_INFINIBAND, ERF_VARYING_LENGTH | *node as u8];
    let lost = 0;
    let lengths = [ERF_BYTES + wire_bytes, lost, wire_bytes].map(|n| (n as u16).to_be_bytes());
    [&fixed_point_seconds.to_le_bytes(), &kind[..], lengths.as_flattened()].concat()
}

/// From LRH to VCRC. Each source and SL has a queue pair of its own at the destination.
fn on_the_wire(Sighting { packet, sequence, .. }: &Sighting) -> Vec<u8> {
    let Packet { lrh, marked, .. } = *packet;
    let queue_pair = u32::from(lrh.slid.0) << 8 | u32::from(lrh.sl);
    // Wireshark looks for no other protocol in an unreliable SEND.
    let bth = SendBth { pad: 0, marked, queue_pair, psn: *sequence };
    let mut bytes = [&lrh.to_bytes()[..], &bth.to_bytes()].concat();
    bytes.resize(lrh.bytes() - ICRC_BYTES, FILLER);
    bytes.extend(icrc(&bytes).expect("hosts send no raw packets"));
    wire::seal(&bytes)
}

fn cause(error: PcapError) -> io::Error {
    match error {
        PcapError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}
