//! The page of `sim --report`.

use crate::fabrics::JAMMED_RING;
use crate::{Desk, has};

const QUICK: &str = "sim --warmup 0 --cycles 300 --report a.html";

/// The page without its tags, in words.
fn words(page: &str) -> String {
    let texts = page.split('<').filter_map(|part| Some(part.split_once('>')?.1));
    itertools::join(texts.flat_map(str::split_whitespace), " ")
}

#[test]
fn every_shape_gets_a_whole_page_of_a_modest_size() {
    let desk = Desk::new();
    for topology in [
        "switch",
        "switch --load 0 --cycles 1",
        "tree:4,1",
        "tree:4,3 --failures 5",
        "tree:16,3",
        "clos:6/2,3/3,4",
        "ring:2",
        "mesh:5",
        "torus:2x3x4",
        "mesh:32x32",
        "dragonfly:1,1,1",
        "dragonfly:8,4,4",
        "random:2,1,1",
        "random:300,2,4",
    ] {
        desk.text(&format!("{QUICK} --follow 1 --topology {topology}"));
        let page = desk.read("a.html");
        assert!(page.len() < 600_000, "{topology}: {} bytes", page.len());
        for unwanted in ["NaN", "inf ", "src=", "href=", "url(", "<script"] {
            assert!(!page.contains(unwanted), "{topology}: {unwanted}");
        }
        has(&page, &["aria-label=\"Link utilisation\"", "Throughput over time", "</html>"]);
    }
}

#[test]
fn one_flow_uses_its_own_links_in_its_own_direction() {
    let desk = Desk::new();
    let flow = "--traffic flows --set 'traffic.flows=1>2' --load 1 --set fabric.switch_rate=0.5";
    desk.text(&format!("sim --topology mesh:3 {flow} --cycles 50000 --report a.html"));
    let page = words(&desk.read("a.html"));
    let share = |link: &str| -> f64 {
        let (_, rest) = page.split_once(&format!("{link}: ")).unwrap();
        rest.split_once('%').unwrap().0.parse().unwrap()
    };
    assert!(share("switch1 → switch2") > 95.0);
    assert!((47.0..51.0).contains(&share("switch2 → host2")));
    assert_eq!((share("switch2 → switch1"), share("switch2 → switch3")), (0.0, 0.0));
    has(&page, &["Most stalled links from port to utilisation stalled host1 switch1"]);
}

#[test]
fn a_deadlock_and_a_followed_packet_are_drawn() {
    let desk = Desk::new();
    desk.faulty(&format!("sim {JAMMED_RING} --follow 3 --report a.html"));
    let page = desk.read("a.html");
    assert_eq!(page.matches(r#"class="arrows""#).count(), 2);
    has(&words(&page), &["Deadlock Each lane", "8: switch", "packet 1 of host3", "1: switch3"]);
}

#[test]
fn only_an_earlier_report_is_replaced() {
    let desk = Desk::new();
    desk.write("a.html", "<!doctype html>mine");
    desk.refuses(QUICK, &["--report", "a.html exists"]);
    assert_eq!(desk.read("a.html"), "<!doctype html>mine");
    desk.write("a.html", "");
    desk.text(QUICK);
    let page = desk.read("a.html");
    desk.refuses(&format!("{QUICK} --follow 99"), &["no host"]);
    assert_eq!((desk.read("a.html"), desk.list("")), (page, vec!["a.html".into()]));
}

#[test]
fn a_deadlock_in_the_warm_up_shows_no_rates() {
    let desk = Desk::new();
    let table = desk.faulty(&format!("sim {JAMMED_RING} --warmup 1000000 --report a.html"));
    for text in [table, words(&desk.read("a.html"))] {
        has(&text, &["ended in its warm-up", "switch8"]);
        assert!(!text.contains("offered") && !text.contains("Link utilisation"), "{text}");
    }
}

#[test]
fn names_from_a_file_stay_text() {
    let (desk, name) = (Desk::new(), "<script>&{{7*7}}");
    let wiring = format!(
        "switch {name}1 {name}2\nhost {name}3 {name}1\nhost {name}4 {name}2\nlink {name}1 {name}2\n"
    );
    desk.write("<b>.topo", wiring);
    let table = desk.text(&format!("{QUICK} --topology '<b>.topo' --follow '{name}3:2'"));
    has(&table, &[&format!("packet 2 of {name}3, for {name}4")]);
    let page = desk.read("a.html");
    has(&page, &["&lt;script&gt;&amp;{{7*7}}1 → &lt;script", "run on &lt;b&gt;.topo"]);
    assert!(!page.contains("<script") && !page.contains("<b>"));
}
