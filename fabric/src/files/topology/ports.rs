//! `ibnetdiscover -p`: a line for each port. It tells no LMC, and no adapter's own GUID.

use super::read_speed;
use super::wiring::{Cable, Identity, Node, Socket, Wiring};
use crate::Error;
use crate::files::lines::{Line, Strays, Text, pattern};

const PORT: &str =
    "a port such as `SW 4 1 0x0002c90200000001 4x QDR - CA 7 1 0x0002c90300000001 ( 'a' - 'b' )`";

pub(super) fn read<'a>(text: &'a Text) -> Result<Wiring<'a>, Error> {
    let port = pattern!(r"^(SW|CA|RT)\s+(\S+)\s+(\S+)\s+(0x\S+)\s+(\S+)\s+(\S+)\s+(.*)$");
    let cabled =
        pattern!(r"^-\s+(SW|CA|RT)\s+(\S+)\s+(\S+)\s+(0x\S+)\s+\(\s+'(.*?)'\s+-\s+'(.*)'\s+\)$");
    let looks = pattern!(r"^(SW|CA|RT)\s|0x[0-9a-f]{16}|'\s+\)$");
    let (mut wiring, mut strays) = (Wiring::default(), Strays::default());
    for line in text.lines() {
        let Some(fields) = port.captures(line.text) else {
            strays.pass(line, looks, PORT)?;
            continue;
        };
        let (_, [near @ .., width, signal, rest]) = fields.extract::<7>();
        if let Some(fields) = cabled.captures(rest) {
            let (_, [far @ .., name, far_name]) = fields.extract::<6>();
            let ends =
                [socket(&mut wiring, line, near, name)?, socket(&mut wiring, line, far, far_name)?];
            let speed = read_speed(line, &format!("{width}{signal}"))?;
            wiring.join(line, ends, Cable { speed, delay: None })?;
        } else {
            let name = rest.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
            socket(&mut wiring, line, near, name.ok_or_else(|| line.unreadable(PORT))?)?;
        }
    }
    wiring.warnings.extend(strays.warning());
    Ok(wiring)
}

fn socket(
    wiring: &mut Wiring,
    line: Line,
    [kind, lid, port, guid]: [&str; 4],
    name: &str,
) -> Result<Socket, Error> {
    let is_switch = kind.eq_ignore_ascii_case("SW");
    let (guid, lid) = (line.hex::<u64>(guid, "a GUID")?, line.decimal(lid, "a LID")?);
    let node = Node { is_switch, name: name.into(), guid: is_switch.then_some(guid), ports: None };
    let node = wiring.node(&format!("{is_switch} {guid}"), node);
    let socket = wiring.socket(line, node, port)?;
    let addressed = if is_switch { Socket { node, port: 0 } } else { socket };
    wiring.identify(addressed, Identity { guid: Some(guid), lid: Some(lid), lmc: 0 });
    Ok(socket)
}
