//! The speeds of links, such as `4xQDR`.

use itertools::iproduct;

/// The usual width first.
const WIDTHS: [u8; 5] = [4, 1, 2, 8, 12];

/// Gbit/s of data on each pair of wires, after the line code.
const SIGNALS: [(&str, f64); 9] = [
    ("SDR", 2.0),
    ("DDR", 4.0),
    ("QDR", 8.0),
    ("FDR10", 10.0),
    ("FDR", 14.0625 * 64.0 / 66.0),
    ("EDR", 25.0),
    ("HDR", 50.0),
    ("NDR", 100.0),
    ("XDR", 200.0),
];

/// Each speed's name, and its Gbit/s.
pub fn speeds() -> impl Iterator<Item = (String, f64)> {
    iproduct!(WIDTHS, SIGNALS)
        .map(|(width, (signal, rate))| (format!("{width}x{signal}"), f64::from(width) * rate))
}

/// The Gbit/s of a speed's name.
pub fn gigabits(name: &str) -> Option<f64> {
    speeds().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, rate)| rate)
}
