//! A fabric as the files that InfiniBand's tools would write of it.

mod routes;
mod topology;

use crosslane_spec::{InputFile, SettingError};

use crate::{Error, Fabric, SharedBy};

/// About the bytes of a row of a forwarding table, of a path, and of an SL-to-lane table.
const ROW_BYTES: [usize; 3] = [72, 28, 60];

/// Each file's name and text. Read back, they give the same routes.
pub fn write(fabric: &Fabric) -> Result<[(&'static str, String); 4], Error> {
    check_size(fabric)?;
    let (paths, hosts) = routes::paths(fabric);
    Ok([
        ("ibnetdiscover.txt", topology::Blocks::new(&fabric.topology).to_string()),
        ("opensm-lfts.dump", routes::Forwarding(fabric).to_string()),
        ("path-sl.txt", paths),
        ("opensm-sl2vl.dump", routes::Lanes { fabric, hosts }.to_string()),
    ])
}

fn check_size(Fabric { topology, routes, .. }: &Fabric) -> Result<(), SettingError> {
    let hosts = topology.hosts.len();
    let sources = if routes.addressing.shared_by() == SharedBy::Fabric { 1 } else { hosts };
    let rows = [
        routes.tables.iter().map(|tables| tables.forwarding.len()).sum(),
        sources * hosts * routes.addressing.choices(),
        topology.switches.iter().map(|switch| switch.links.len().pow(2)).sum(),
    ];
    let bytes: usize = rows.iter().zip(ROW_BYTES).map(|(rows, bytes)| rows * bytes).sum();
    if bytes as u64 <= InputFile::MOST_DUMP_BYTES {
        return Ok(());
    }
    let (size, most) = (bytes as f64 / f64::from(1 << 30), InputFile::MOST_DUMP_BYTES >> 30);
    let cause = format!("its dumps would take about {size:.1} GiB, and up to {most} are written");
    let fix = "use a smaller one; `check` and `sim` compute the tables without a dump";
    Err(SettingError::new("fabric.topology", cause, fix))
}
