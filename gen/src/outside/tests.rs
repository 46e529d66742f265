use super::*;

const PORTS: &str = "#(parameter PORTS = 4) (input clock, reset, valid, request, output grant);";

fn read(source: impl AsRef<[u8]>) -> Result<OutsideVerilog, String> {
    let file = InputFile { path: "my.v".into(), bytes: source.as_ref().into() };
    OutsideVerilog::read(&file).map_err(|flaw| flaw.to_string())
}

#[test]
fn the_arbiter_is_found_among_helpers_and_testbenches() {
    let source = format!(
        "// module wrong; `include \"a\"\n/* module\nworse */
        module inner {PORTS} endmodule
        module spare (input request, output grant); endmodule
        module mine {PORTS} inner #(PORTS) mine (); initial $display(\"module x\"); endmodule
        module bench; mine mine (.clock, .reset, .valid, .request, .grant); endmodule"
    );
    assert_eq!(read(source).unwrap().module(), "mine");
}

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    let clean = format!("module mine {PORTS}\nendmodule\n");
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_eq!(read(saved).unwrap().text(), read(&clean).unwrap().text());
    assert_eq!(read([b"// caf\xe9\n", clean.as_bytes()].concat()).unwrap().module(), "mine");
}

#[test]
fn a_newer_keyword_as_a_name_means_verilog_2005() {
    let is_newer =
        |body| read(format!("module m {PORTS} {body} endmodule")).unwrap().is_system_verilog();
    assert!(is_newer("bit [3:0] b; always_comb priority if (valid) b = '0;"));
    for body in ["reg [3:0] priority;", "reg [3:0] priority [0:3];", "reg [15:0] rand;"] {
        assert!(!is_newer(body), "{body}");
    }
}

#[test]
fn flaws_name_their_line() {
    for (source, message) in [
        ("", "my.v:1: there is no module"),
        ("\n`include \"a.vh\"", "my.v:2: `include needs another file"),
        ("/*\n\n*/ wire a = $random;", "my.v:3: $random has no form"),
        ("m\0o\0", "my.v:1: this is not plain text"),
        ("\nmodule m #(parameter N = 4) (input a);", "my.v:2: the module `m` has no parameter"),
        ("module m (input a); localparam PORTS = 4;", "my.v:1: the module `m` has no parameter"),
        ("module a (input x); endmodule\nmodule b (input x);", "my.v:2: either `a` or `b`"),
    ] {
        let error = read(source).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
