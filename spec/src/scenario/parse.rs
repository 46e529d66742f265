//! From the text of one value to the value. Files, flags and `--set` all come through here.

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use rust_decimal::Decimal;
use strum::VariantNames;

use super::error::Refusal;
use super::{Flow, Matrix, PacketSizes, Pattern, SizeRange};
use crate::{ArbiterChoice, ArbiterKind, InputFile, Port};

/// What a value's meaning depends on.
pub struct Context<'a> {
    /// Where relative paths start.
    pub folder: &'a Path,
    /// The names of the arbiters that the program has registered.
    pub arbiters: &'a [String],
}

/// An exact number: `0.1`, `100_000`, `1e6` or `0xFF`.
pub fn decimal(text: &str) -> Option<Decimal> {
    let digits = text.trim().replace('_', "");
    match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok().map(Decimal::from),
        None => Decimal::from_str_exact(&digits).or(Decimal::from_scientific(&digits)).ok(),
    }
}

pub fn whole<T: TryFrom<u64>>(text: &str) -> Result<T, Refusal> {
    let refuse = |cause, fix| Refusal::new(format!("`{text}` {cause}"), fix);
    let number = decimal(text)
        .filter(Decimal::is_integer)
        .ok_or_else(|| refuse("is not a whole number", "write one as 8, 100_000 or 1e6"))?;
    if number < Decimal::ZERO {
        return Err(refuse("is negative", "drop the sign"));
    }
    u64::try_from(number)
        .ok()
        .and_then(|number| number.try_into().ok())
        .ok_or_else(|| refuse("is far too large", "use a smaller number"))
}

/// A whole number for a type so narrow that its limits are the helpful thing to say.
pub fn within<T>(text: &str, range: RangeInclusive<T>) -> Result<T, Refusal>
where
    T: TryFrom<u64> + std::fmt::Display,
{
    whole::<u64>(text)?.try_into().map_err(|_| {
        let fix = format!("use {} to {}", range.start(), range.end());
        Refusal::new(format!("{text} is out of range"), fix)
    })
}

pub fn real(text: &str) -> Result<f64, Refusal> {
    let number = text.replace('_', "").parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| Refusal::new(format!("`{text}` is not a number"), "write one as 0.5"))
}

/// What `parse` makes of the text, or none for `auto`.
pub fn or_auto<T>(text: &str, parse: fn(&str) -> Result<T, Refusal>) -> Result<Option<T>, Refusal> {
    (!text.trim().eq_ignore_ascii_case("auto")).then(|| parse(text)).transpose()
}

pub fn flag(text: &str) -> Result<bool, Refusal> {
    match text.to_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(Refusal::new(format!("`{text}` is not a truth value"), "use true or false")),
    }
}

pub fn name<T: FromStr + VariantNames>(text: &str) -> Result<T, Refusal> {
    text.parse().map_err(|_| {
        Refusal::new(
            format!("`{text}` is unknown"),
            format!("use one of {}", T::VARIANTS.join(", ")),
        )
    })
}

pub fn verbatim(text: &str) -> Result<String, Refusal> {
    Ok(text.into())
}

pub fn file(text: &str, context: &Context) -> Result<InputFile, Refusal> {
    read(&context.folder.join(text.trim()), InputFile::MOST_BYTES)
}

pub fn read(path: &Path, most_bytes: u64) -> Result<InputFile, Refusal> {
    InputFile::read_up_to(path, most_bytes).map_err(|error| {
        let fix = "check the path, which in a scenario file starts at that file";
        Refusal::new(format!("cannot read `{}`: {error}", path.display()), fix)
    })
}

/// A path, or nothing.
pub fn optional_file(text: &str, context: &Context) -> Result<Option<InputFile>, Refusal> {
    (!text.is_empty()).then(|| file(text, context)).transpose()
}

/// The path of a CSV file, or nothing.
pub fn matrix(text: &str, context: &Context) -> Result<Option<Matrix>, Refusal> {
    optional_file(text, context)?.map(Matrix::parse).transpose()
}

/// `NAME`, `NAME:ITERATIONS` or `verilog:FILE`.
pub fn arbiter(text: &str, context: &Context) -> Result<ArbiterChoice, Refusal> {
    let (name, argument) = text.split_once(':').map_or((text, None), |(a, b)| (a.trim(), Some(b)));
    let registered = context.arbiters.iter().find(|known| known.eq_ignore_ascii_case(name));
    match (name.parse::<ArbiterKind>(), registered, argument) {
        (Ok(kind), _, None) => Ok(kind.into()),
        (Ok(kind), _, Some(iterations)) if kind.iterates() => {
            Ok(ArbiterChoice::BuiltIn { kind, iterations: whole(iterations)? })
        }
        (_, Some(name), None) => Ok(ArbiterChoice::Rust(name.clone())),
        (Ok(_), ..) | (_, Some(_), _) => {
            Err(Refusal::new(format!("{name} has no iterations"), format!("write `{name}`")))
        }
        (.., Some(path)) if name.eq_ignore_ascii_case("verilog") => {
            file(path, context).map(ArbiterChoice::Verilog)
        }
        _ => {
            let built_in = ArbiterKind::VARIANTS.iter().copied();
            let names = built_in.chain(context.arbiters.iter().map(String::as_str)).join(", ");
            let fix = format!("use one of {names}, or verilog:FILE");
            Err(Refusal::new(format!("`{name}` is unknown"), fix))
        }
    }
}

/// `BYTES` or `MIN..MAX`, or several of them, each with `@WEIGHT`, joined by `+`.
pub fn sizes(text: &str) -> Result<PacketSizes, Refusal> {
    let refuse = |cause| {
        let fix = "write 256, 64..1024, or with shares of the packets 64@60+1024@40";
        Refusal::new(format!("`{text}` {cause}"), fix)
    };
    if text.contains(':') {
        return Err(refuse("is not a size".into()));
    }
    if !text.contains('@') {
        return size_range(text, 1.0).map(|range| PacketSizes(vec![range]));
    }
    let part = |part: &str| {
        let (range, weight) =
            part.split_once('@').ok_or_else(|| refuse("lacks a weight".into()))?;
        size_range(range, real(weight.trim().trim_end_matches('%'))?)
    };
    let parts: Vec<_> = text.split('+').map(part).try_collect()?;
    let total: f64 = parts.iter().map(|part| part.weight).sum();
    // A comma between the parts would otherwise sweep over them.
    if parts.len() == 1 {
        return Err(refuse("is a mix of one part".into()));
    }
    if text.contains('%') && (total - 100.0).abs() > 1.0 {
        return Err(refuse(format!("adds up to {total}%")));
    }
    Ok(PacketSizes(parts))
}

fn size_range(text: &str, weight: f64) -> Result<SizeRange, Refusal> {
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    Ok(SizeRange { min: whole(min)?, max: whole(max)?, weight })
}

fn port(text: &str) -> Result<Port, Refusal> {
    text.trim().parse().map(Port).map_err(|_| {
        Refusal::new(format!("`{text}` is not a port"), "use a number from 1 to switch.ports")
    })
}

/// A set of ports, kept in order so that equal sets compare equal.
pub fn ports(text: &str) -> Result<Vec<Port>, Refusal> {
    let mut ports = items(text).map(port).collect::<Result<Vec<_>, _>>()?;
    ports.sort();
    ports.dedup();
    Ok(ports)
}

pub fn host(text: &str) -> Result<usize, Refusal> {
    let fix = "use its number, counting from 1";
    text.trim().parse().map_err(|_| Refusal::new(format!("`{text}` is not a host"), fix))
}

pub fn flows(text: &str) -> Result<Vec<Flow>, Refusal> {
    items(text).map(flow).collect()
}

/// `FROM>TO` or `FROM>TO:WEIGHT`.
fn flow(text: &str) -> Result<Flow, Refusal> {
    if text.contains('=') {
        let cause = format!("`{text}` has settings, and these flows have only weights");
        return Err(Refusal::new(cause, "list it in traffic.schedule"));
    }
    let (ends, weight) = text.split_once(':').unwrap_or((text, "1"));
    let (from, to) = ends.split_once('>').ok_or_else(|| {
        let fix = "write \"1>3\" or, with a weight, \"1>3:200\"; a shell needs the quotes too";
        Refusal::new(format!("`{text}` is not a flow"), fix)
    })?;
    Ok(Flow { from: host(from)?, to: host(to)?, weight: whole(weight)? })
}

/// The items between commas. TOML's brackets and quotes are allowed, so `--set` takes what a
/// file does.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim();
    let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    list.split_terminator(',').map(|item| item.trim().trim_matches(['"', '\'']))
}

/// A list of patterns with each `matrix:FILE` or `trace:FILE` cut to its name, and those files.
pub fn patterns_and_files(text: &str) -> (String, Vec<(Pattern, &str)>) {
    let (names, files): (Vec<_>, Vec<_>) = items(text)
        .map(|item| match item.split_once(':').map(|(name, file)| (name, name.parse(), file)) {
            Some((name, Ok(pattern @ (Pattern::Matrix | Pattern::Trace)), file)) => {
                (name, Some((pattern, file)))
            }
            _ => (item, None),
        })
        .unzip();
    (names.join(","), files.into_iter().flatten().collect())
}
