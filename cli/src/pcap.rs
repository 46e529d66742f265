//! `--pcap`: a run whose packets go to a file.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use crosslane_sim::capture::{Capture, Link};
use crosslane_sim::{Error, Report};
use serde::Serialize;

use crate::draft::CAPTURE;

#[derive(Args)]
pub struct PcapArgs {
    /// Write the packets that hosts receive as a capture for Wireshark
    #[arg(long, value_name = "FILE")]
    pub pcap: Option<PathBuf>,
    /// The hosts' links to capture, by the end that receives: hosts, host:N, switch or switch:N
    #[arg(long, value_name = "LIST", requires = "pcap")]
    #[arg(value_delimiter = ',', default_value = "hosts")]
    pcap_link: Vec<Link>,
}

/// A capture that was written.
#[derive(Serialize)]
pub struct Captured {
    pub file: String,
    pub packets: u64,
}

impl PcapArgs {
    /// Calls `run` with the capture that was asked for, if any, and keeps it if all goes well.
    pub fn around(
        &self,
        run: impl FnOnce(Option<&mut Capture>) -> Result<Report>,
    ) -> Result<(Report, Option<Captured>)> {
        let Some(target) = &self.pcap else { return Ok((run(None)?, None)) };
        let draft = CAPTURE.reserve(target)?;
        let unwritable = |error: io::Error| draft.unwritable(error.kind());
        let mut file = BufWriter::new(File::create(draft.path()).map_err(unwritable)?);
        let mut capture = Capture::new(&self.pcap_link, &mut file).map_err(unwritable)?;
        let report = run(Some(&mut capture)).map_err(|error| match error.downcast_ref() {
            Some(&Error::Capture(cause)) => draft.unwritable(cause),
            _ => error,
        })?;
        let packets = capture.packets();
        file.flush().map_err(unwritable)?;
        draft.keep()?;
        Ok((report, Some(Captured { file: target.display().to_string(), packets })))
    }
}
