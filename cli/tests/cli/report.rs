//! The report of `crosslane compare`, and its plots.

use crate::{Desk, has};

const QUICK: &str = "compare --cycles 1000 -o out";

#[test]
fn the_page_holds_every_plot_and_needs_no_other_file() {
    let desk = Desk::new();
    desk.text(&format!("{QUICK} --queues voq,fifo --traffic uniform,diagonal --load 0.3,0.5"));
    let (page, plots) = (desk.read("out/report.html"), desk.list("out/plots"));
    has(&plots.join(" "), &["latency-diagonal.svg", "fairness-uniform.svg", "throughput.svg"]);
    assert_eq!(page.matches("<svg").count(), plots.len());
    for plot in plots {
        let svg = desk.read(&format!("out/plots/{plot}"));
        assert!(page.contains(&svg), "{plot}");
        has(&svg, &[r#"width="252pt""#, "queues fifo"]);
    }
    assert!(!["src=", "url(", "<link"].iter().any(|link| page.contains(link)));
    assert_eq!(page.matches("href=").count(), page.matches(r##"href="#"##).count());
}

#[test]
fn saturated_points_are_not_drawn_as_steady_ones() {
    let desk = Desk::new();
    desk.text("compare --model slots --arbiter fifo --load 0.3,0.8,0.9 --cycles 20000 -o out");
    let markers = |plot: &str, fill: &str| {
        let svg = desk.read(&format!("out/plots/{plot}-uniform.svg"));
        svg.lines().filter(|line| line.starts_with("<polygon") && line.contains(fill)).count()
    };
    let (solid, hollow) = ("#0072B2", "#FFFFFF");
    // The legend has a solid marker too. A time is marked only where it first saturates.
    assert_eq!((markers("accepted", solid), markers("accepted", hollow)), (2, 2));
    for plot in ["latency", "p99", "longest-wait"] {
        assert_eq!((markers(plot, solid), markers(plot, hollow)), (2, 1), "{plot}");
    }
}

#[test]
fn a_swept_number_takes_the_axis_when_load_does_not() {
    let desk = Desk::new();
    desk.text(&format!("{QUICK} --packet 64,256,1024 --lanes 1,2"));
    has(&desk.read("out/plots/latency-uniform.svg"), &["packet (bytes)", "\n1024\n", "lanes 2"]);
}

#[test]
fn sweeps_with_little_to_plot_still_get_a_report() {
    let desk = Desk::new();
    let flows = "--traffic flows --set 'traffic.flows=1>2'";
    let no_waits = "--model slots --traffic random-permutation --load 0.5,1 --seeds 2";
    for sweep in ["", "--load 0", "--load 0,1e-9", "--load 0.9,1 --traffic incast", flows, no_waits]
    {
        desk.text(&format!("{QUICK} {sweep}"));
        let page = desk.read("out/report.html");
        assert_eq!(page.matches("<svg").count(), 7, "{sweep}");
        assert!(!page.contains("NaN") && !page.contains("1>2"), "{sweep}");
    }
}

#[test]
fn a_wide_sweep_says_how_many_plots_it_left_out() {
    let desk = Desk::new();
    desk.text("compare -o out --model slots --cycles 9 --warmup 0 --seed 1..400:1 --load 0.1,0.2");
    assert_eq!(desk.list("out/plots").iter().filter(|name| name.starts_with("p99")).count(), 24);
    has(&desk.read("out/report.html"), &["3 more plots"]);
}

#[test]
fn plots_of_an_earlier_sweep_go_unless_they_are_someones_work() {
    let desk = Desk::new();
    desk.text(&format!("{QUICK} --load 0.1,0.2"));
    desk.write("out/plots/latency-uniform.svg", "mine");
    desk.write("out/plots/drawing.svg", "mine");
    desk.refuses(&format!("{QUICK} --load 0.1,0.3"), &["latency-uniform.svg", "edited"]);
    desk.text(&format!("{QUICK} --load 0.1,0.2 --traffic diagonal"));
    let mut plots = desk.list("out/plots");
    plots.retain(|name| name.contains("uniform") || name.contains("drawing"));
    assert_eq!(plots, ["drawing.svg", "latency-uniform.svg"]);
}
