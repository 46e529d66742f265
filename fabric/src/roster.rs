//! Finding hosts by number or name.

use std::collections::HashMap;

use crosslane_spec::scenario::HostName;
use itertools::Itertools;

use crate::Host;

/// Why a name fits no one host, and what to do about it.
type Objection = (String, String);

/// A topology's hosts, by what people call them.
pub struct Roster<'a> {
    hosts: &'a [Host],
    /// By whole name, and by first word in lower case.
    indices: [HashMap<String, Vec<u16>>; 2],
}

impl<'a> Roster<'a> {
    /// Of one host or more.
    pub fn new(hosts: &'a [Host]) -> Self {
        let by = |key: fn(&str) -> String| {
            hosts.iter().zip(0..).map(|(host, index)| (key(&host.name), index)).into_group_map()
        };
        let first_word = |name: &str| name.split(' ').next().unwrap_or_default().to_lowercase();
        Self { hosts, indices: [by(str::to_string), by(first_word)] }
    }

    /// The index of a host. An adapter calls itself `node7 HCA-1`, and people call it `node7`.
    pub fn find(&self, host: &HostName) -> Result<u16, Objection> {
        let (count, [whole, short]) = (self.hosts.len(), &self.indices);
        let found = match host {
            &HostName::Number(number) if (1..=count).contains(&number) => {
                return Ok(number as u16 - 1);
            }
            HostName::Number(_) => None,
            HostName::Name(name) => whole.get(name).or_else(|| short.get(&name.to_lowercase())),
        };
        match found.map(Vec::as_slice) {
            Some(&[index]) => Ok(index),
            Some(&[first, second, ..]) => {
                let [first, second] = [first, second]
                    .map(usize::from)
                    .map(|index| format!("host {} (`{}`)", index + 1, self.hosts[index].name));
                Err((format!("`{host}` could be {first} or {second}"), "use its number".into()))
            }
            _ => {
                let fix = format!("use 1 to {count}, or a name such as `{}`", self.hosts[0].name);
                Err((
                    format!(
                        "there is no host `{}`",
                        host.to_string().replace(char::is_control, "\u{fffd}")
                    ),
                    fix,
                ))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crosslane_spec::scenario::Scenario;

    use super::*;
    use crate::Fabric;

    #[test]
    fn a_first_word_will_do_if_it_is_one_hosts_alone() {
        let mut hosts = Fabric::new(&Scenario::default()).unwrap().topology.hosts;
        for (host, name) in hosts.iter_mut().zip(["a HCA-1", "a HCA-2", "Bee HCA-1"]) {
            host.name = name.into();
        }
        let roster = Roster::new(&hosts);
        let find = |name: &str| roster.find(&name.into()).map_err(|(cause, _)| cause);
        assert_eq!(["a HCA-2", "BEE", "1", "8"].map(find), [1, 2, 0, 7].map(Ok));
        for (name, cause) in
            [("a", "or host 2"), ("0", "no host"), ("9", "no host"), ("b", "no host")]
        {
            assert!(find(name).unwrap_err().contains(cause), "{name}");
        }
    }
}
