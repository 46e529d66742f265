//! Arbiters that are not built in.

use std::sync::Arc;

use crosslane_sim::arbiter::{Arbiter, Circuit, Match, Registry, Requests, Source, built_in};
use crosslane_sim::{Error, Options, Report, run, run_with};
use crosslane_spec::scenario::{Model, Scenario};
use crosslane_spec::{ArbiterChoice, InputFile, Sight};

type Rule = fn(&Requests, &mut Vec<Match>);

struct Stateless(Rule);

impl Arbiter for Stateless {
    fn choose(&mut self, requests: &Requests, matches: &mut Vec<Match>) {
        self.0(requests, matches);
    }
}

fn scenario(model: Model) -> Scenario {
    let mut scenario = Scenario::default();
    (scenario.run.model, scenario.run.cycles, scenario.run.warmup) = (model, 5_000, 0);
    (scenario.switch.ports, scenario.traffic.load) = (4, 0.9);
    scenario.switch.arbiter = ArbiterChoice::Rust("mine".into());
    scenario
}

fn run_registered(scenario: &Scenario, registry: &Registry) -> Result<Report, Error> {
    run_with(scenario, &Source::new(scenario, registry, None)?, Options::default())
}

/// The requests that are `chosen`, once there are several.
fn crowd(requests: &Requests, chosen: fn(&Match) -> bool) -> Vec<Match> {
    let pairs: Vec<_> = requests.pairs().filter(chosen).collect();
    if pairs.len() > 1 { pairs } else { Vec::new() }
}

fn with_rtl(mut scenario: Scenario) -> Scenario {
    scenario.switch.arbiter_rtl = Some(InputFile { path: "my.v".into(), bytes: [].into() });
    scenario
}

#[test]
fn a_registered_arbiter_gives_the_report_of_the_same_one_built_in() {
    struct Borrowed(Box<dyn Arbiter>);
    impl Arbiter for Borrowed {
        fn choose(&mut self, requests: &Requests, matches: &mut Vec<Match>) {
            self.0.choose(requests, matches);
        }
    }
    for model in [Model::Switch, Model::Slots] {
        let (mine, mut islip) = (scenario(model), scenario(model));
        islip.switch.arbiter = ArbiterChoice::islip(1);
        let config = islip.switch.clone();
        let registry = Registry::new().with("mine", move |_| Borrowed(built_in(&config)));
        assert_eq!(run_registered(&mine, &registry).unwrap(), run(&islip).unwrap());
    }
}

#[test]
fn each_foul_ends_the_run_with_its_round() {
    let rules: [(Rule, &str); 5] = [
        (
            |_, matches| matches.push(Match { input: 0, output: 4 }),
            "0>4 is beyond the last port, 3",
        ),
        (|_, matches| matches.push(Match { input: 1, output: 1 }), "1 did not request output 1"),
        (
            |requests, matches| matches.extend(crowd(requests, |pair| pair.input == 2)),
            "input 2 is matched twice",
        ),
        (
            |requests, matches| matches.extend(crowd(requests, |pair| pair.output == 3)),
            "output 3 is matched twice",
        ),
        (|_, _| panic!("oh dear"), "panicked: oh dear"),
    ];
    for model in [Model::Switch, Model::Slots] {
        for (rule, phrase) in rules {
            let registry = Registry::new().with("mine", move |_| Stateless(rule));
            let Err(Error::Foul { foul, .. }) = run_registered(&scenario(model), &registry) else {
                panic!("no foul for `{phrase}` in {model}");
            };
            assert!(foul.to_string().contains(phrase) && !foul.requests.0.is_empty(), "{foul}");
        }
    }
}

#[test]
fn a_twin_is_compared_in_every_round_and_in_any_order() {
    /// iSLIP backwards, which leaves a pair out from a given cycle on.
    struct Lapsing(Box<dyn Arbiter>, u64);
    impl Circuit for Lapsing {
        fn round(&mut self, requests: &Requests, matches: &mut Vec<Match>) -> Result<(), String> {
            self.0.choose(requests, matches);
            matches.reverse();
            matches.truncate(matches.len() - usize::from(requests.now.0 >= self.1));
            Ok(())
        }
    }
    let mut scenario = scenario(Model::Slots);
    scenario.switch.arbiter = ArbiterChoice::islip(1);
    let (config, scenario) = (scenario.switch.clone(), with_rtl(scenario));
    let lapsing_from = |cycle| {
        let config = config.clone();
        let twin = Arc::new(move |_| Ok(Box::new(Lapsing(built_in(&config), cycle)) as _));
        let source = Source::new(&scenario, &Registry::new(), Some(twin)).unwrap();
        run_with(&scenario, &source, Options::default())
    };
    lapsing_from(5_000).unwrap();
    let message = lapsing_from(4_999).unwrap_err().to_string();
    assert!(message.starts_with("cycle 4999: the arbiter `my.v` differs from the model `islip:1`"));
}

#[test]
fn what_cannot_run_is_an_error() {
    struct Weighing;
    impl Arbiter for Weighing {
        fn sight(&self) -> Sight {
            Sight::Lengths
        }
        fn choose(&mut self, _: &Requests, _: &mut Vec<Match>) {}
    }
    let says = |error: Error, phrase| assert!(error.to_string().contains(phrase), "{error}");
    let mut mine = scenario(Model::Slots);
    says(run(&mine).unwrap_err(), "`mine` is not registered");
    says(run(&with_rtl(mine.clone())).unwrap_err(), "my.v needs a simulator");

    let (registry, twin) =
        (Registry::new().with("mine", |_| Weighing), Arc::new(|_| unreachable!()));
    let source = Source::new(&with_rtl(mine.clone()), &registry, Some(twin));
    says(source.err().unwrap().into(), "sees the queues' lengths");
    mine.switch.ports = 65;
    says(run_registered(&mine, &registry).unwrap_err(), "use at most 64");
}

#[test]
fn a_name_must_be_free_and_easy_to_type() {
    let with = |name| {
        Registry::new().with("mine", |_| Stateless(|_, _| {})).with(name, |_| Stateless(|_, _| {}))
    };
    assert_eq!(with("my_2nd-try").check(), Ok(()));
    for name in ["iSLIP", "best", "verilog", "MINE", "", "a b", "a,b", "a:1", "4way", "é"] {
        assert!(with(name).check().is_err(), "{name}");
    }
}
