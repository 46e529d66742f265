//! One trace in the many forms that programs, spreadsheets and people give it.

use super::*;

const PLAIN: &str = "time,source,destination,bytes\n0,1,2,4096\n1250,2,node 7,512\n125,1,3,0\n";
const MESSAGES: [&str; 3] = ["0 1>2 4096", "1250 2>node 7 512", "125 1>3 0"];

fn trace(text: &str) -> Result<Trace, String> {
    let file = InputFile { path: "t.csv".into(), bytes: text.as_bytes().into() };
    let trace = reader::read(file).map_err(|refusal| refusal.of("key").to_string())?;
    trace.check(125.0).map_err(|error| error.to_string())?;
    Ok(trace)
}

fn messages(text: &str) -> Result<Vec<String>, String> {
    let trace = trace(text)?;
    let describe = |message: &Message| {
        let [from, to] = [message.from, message.to].map(|place| &trace.hosts[place as usize].0);
        format!("{} {from}>{to} {}", trace.start(message, 125.0).0, message.bytes)
    };
    Ok(trace.messages.iter().map(describe).collect())
}

#[test]
fn every_way_of_saving_gives_the_same_messages() {
    for text in [
        PLAIN,
        &format!("\u{feff}{}", PLAIN.trim_end().replace('\n', "\r\n")),
        &PLAIN.replace(',', " , "),
        &PLAIN.replace(',', ";"),
        &PLAIN.replace(',', "\t"),
        &format!("sep=|\n{}", PLAIN.replace(',', "|")),
        &format!("Job 7; from, to,,\n,,\n# {PLAIN}\n#done\n# by hand, a, b, c, d\n"),
        &PLAIN.replace('\n', ",,\n,,,,\n\n"),
        &PLAIN.replace("\n125,", "\ntime,source,destination,bytes\n125,"),
        &PLAIN.replace("time,source,destination,bytes\n0,1,2,4096", "0,1,2,4096\ntime,src,dst,len"),
        &PLAIN.replace("4096", "\"4,096\"").replace("1250", "\"1,250\""),
        &PLAIN.replace("4096", "4 KiB").replace("1250", "1.25E+03").replace(",3,", ",3.0,"),
        "Size (KiB),To,end time,From,startTimeUs\n4,2,9,1,0\n0.5,node 7,9,2,10.000\n0,3,9,1,1",
        "time [ms];src;dst;msgBytes\n0;1;2;4.096\n0,010;2;node 7;512\n0,001;1;3;0",
        "time_ns,src_rank,dst_rank,len\n0,0,1,4096\n10001,1,node 7,512\n999,0,2,0",
        "#,cycle,src,dst,bytes,note\n#1,0,1,2,4096,\"a\nb\"\n#2,1250,2,node 7,512\n#3,125,1,3,0",
    ] {
        assert_eq!(messages(text), Ok(MESSAGES.map(String::from).into()), "{text}");
    }
}

#[test]
fn lines_count_as_an_editor_counts_them() {
    let trace = trace("Title\n\ntime,src,dst,bytes\n\n\n0,1,2,3\n# note\n0,2,4,3").unwrap();
    assert_eq!(Vec::from_iter(trace.messages.iter().map(|message| message.line)), [6, 8]);
    assert_eq!(Vec::from_iter(trace.hosts.iter().map(|host| host.1)), [6, 6, 8]);
}

#[test]
fn what_is_wrong_or_ambiguous_is_refused_with_its_line() {
    let row = |row: &str| format!("{PLAIN}{row}\n9,1,2,3\n");
    for (text, cause) in [
        ("", "t.csv: no row names its columns"),
        ("0,1,2,4096", "t.csv: no row names its columns"),
        ("time,src,dst,bytes\n", "it has no message"),
        ("\ntime (min),src,dst,bytes\n0,1,2,3", "line 2: no column is called `time`"),
        ("time,src,dst,size,bytes\n0,1,2,3,3", "line 1: `size` and `bytes` could both be"),
        ("time_us;src;dst;bytes\n1,500;1;2;3", "line 2: `1,500` could hold decimals or thousands"),
        ("time_ns,src,dst,bytes\n1.7e18,1,2,3", "line 2: its time lies beyond"),
        ("time_ns,src,dst,bytes\n-,1,2,3", "line 2: `-` is not a time"),
        (&row("1.250,1,2,3"), "line 5: `1.250` is not a whole number of cycles"),
        (&row("-1,1,2,3"), "line 5: `-1` is not a whole number"),
        (&row("#N/A,1,2,3"), "line 5: `#N/A` is not a whole number"),
        (&row("0,1,2,4K"), "line 5: `4K` is not a number of bytes"),
        (&row("0,1,2,2TiB"), "line 5: `2TiB` is over 1TiB"),
        (&row("0,1,2,4,096"), "line 5: it has more cells than the header"),
        (&row("0,1,,3"), "line 5: it has no destination"),
        (&row("Total,,,4608"), "line 5: it has no source"),
        (&row("0,1,2,\"3"), "line 5: a quote takes in the rows below"),
    ] {
        let error = trace(text).unwrap_err();
        assert!(error.contains(cause) && error.contains("t.csv"), "{text}: {error}");
    }
}
