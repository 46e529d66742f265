//! One matrix in the many forms that spreadsheets and people give it.

use super::*;

const RATES: [[f64; 3]; 3] = [[0.0, 0.5, 0.25], [1.5, 0.0, 0.0], [0.125, 0.75, 0.0]];
const PLAIN: &str = "0,0.5,0.25\n1.5,0,0\n0.125,0.75,0\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Vec<f64>>, String> {
    let file = InputFile { path: "m.csv".into(), bytes: bytes.as_ref().into() };
    let matrix = Matrix::parse(file).map_err(|refusal| refusal.of("key").to_string())?;
    Ok(matrix.rows.to_vec())
}

#[test]
fn every_way_of_saving_gives_the_same_rates() {
    let german = PLAIN.replace(',', ";").replace('.', ",");
    for text in [
        PLAIN,
        PLAIN.trim_end(),
        &format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")),
        &PLAIN.replace('\n', "\r"),
        &PLAIN.replace(',', " , "),
        &PLAIN.replace(',', "\t"),
        &german,
        &german.replace(';', "\t"),
        &format!("sep=;\n{german}"),
        &format!("sep=|\n{}", PLAIN.replace(',', "|")),
        &format!("Rack 7; by day,,\n,,\n{PLAIN}\nSource: counters,,\n"),
        &PLAIN.replace('\n', ",,\n,,,,\n\n"),
        &format!("a,b,c\n{PLAIN}"),
        &format!("1,2,3\n{PLAIN}"),
        "Rates\nfrom/to,a,b,c\na,,0.5,0.25\nb,1.5,,\nc,0.125,0.75,\nmeasured in May\n",
        "a,0,0.5,0.25\nb,1.5,0,0\nc,0.125,0.75,0",
        "1,0,0.5,0.25\n2,1.5,0,0\n3,0.125,0.75,0",
        ",0,1,2\n0,0,0.5,0.25\n1,1.5,0,0\n2,0.125,0.75,0",
        "in,1,2,3\n1,0,0.5,0.25\n2,1.5,0,0\n3,0.125,0.75,0",
        ",1,2,3\na,0,0.5,0.25\nb,1.5,0,0\nc,0.125,0.75,0",
        ",,,,\n,,x,y,z\n,a,-,0.5,0.25\n,b,1.5,-,0\n,c,0.125,0.75,-",
        "0%,50%,25 %\n150%,0,0\n12.5%,0.75,0",
        "\"0\",\"0,5\",\"0,25\"\n\"1,5\",0,0\n\"0,125\",\"0,75\",0",
        "0,5E-01,.25\n+1.500,0,0\n1.25e-1,0.75,0",
    ] {
        assert_eq!(read(text), Ok(RATES.map(Vec::from).into()), "{text}");
    }
}

#[test]
fn unicode_text_and_labels_in_a_code_page_are_read() {
    let text = format!("\u{feff}{}", PLAIN.replace(',', "\t").replace('\n', "\r\n"));
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    assert_eq!(read(utf16), read(PLAIN));
    assert_eq!(read([b"K\xf6ln,Gen\xe8ve,Rom\n", PLAIN.as_bytes()].concat()), read(PLAIN));
}

#[test]
fn thousands_are_read_where_the_file_shows_its_decimal_mark() {
    for text in ["\"1,500\",0.5\n2,\"1,000,000\"", "1.500;0,5\n2;1 000 000", "1500,.5\n2,1e6"] {
        assert_eq!(read(text), Ok(vec![vec![1500.0, 0.5], vec![2.0, 1e6]]), "{text}");
    }
    assert_eq!(read("1.500,0\n0,2").unwrap()[0][0], 1.5);
}

#[test]
fn labels_keep_idle_ports_in_place() {
    let rates = vec![vec![0.0; 3], vec![0.0, 2.0, 0.0], vec![0.0; 3]];
    assert_eq!(read(",a,b,c\na,,,\nb,,2,\nc,,,"), Ok(rates.clone()));
    assert_eq!(read(",1,2,3\na,,,\nb,,2,\nc,,,"), Ok(rates));
}

#[test]
fn rates_that_only_resemble_totals_or_labels_are_read() {
    for text in [",a,b,consumer\na,,1,1\nb,1,,1\nconsumer,1,1,", ",30,20\n30,,5\n20,5,"] {
        assert_eq!(read(text).map(|rows| rows.len()), Ok(3), "{text}");
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_refused_with_its_place() {
    for (text, message) in [
        ("", "m.csv: no cell holds a number; save it as CSV"),
        ("0.1 0.2\n0.3 0.4", "no cell holds a number"),
        ("title\r\n\r\n1,2\r\n\r\n3,-4", "m.csv, line 5, cell 2: `-4` is negative; use a rate"),
        ("1,#DIV/0!\n3,4", "line 1, cell 2: `#DIV/0!` is not a number"),
        ("1,2\nO.5,4", "line 2, cell 1: `O.5` is not a number"),
        ("1,NaN\ninf,4", "`NaN` is not a number"),
        ("1,2,3\n4,5\n7,8,9", "line 2: it has 2 cells, and other rows have 3"),
        ("1,2,3\n4,5,6\n7,0,8,9", "line 3: it has 4 cells, and other rows have 3"),
        ("x\n5,2,3\n4,5,6", "line 2: the matrix that starts here has 2 rows and 3 columns"),
        ("5,2,3\n,,\n4,5,6", "write a 0 in any that is empty"),
        (",a,b\n,-,-\na,1,2\nb,,", "has 3 rows and 2 columns"),
        ("7", "has 1 rows and 1 columns"),
        ("1,500;2\n3;4", "line 1, cell 1: `1,500` could hold decimals or thousands"),
        ("1\t2.250\n3\t4", "cell 2: `2.250` could hold decimals or thousands"),
        ("0.5;0,5\n3;4", "cell 2: `0,5` has a decimal comma, and other cells"),
        ("10%,20\n5%,5%", "`20` stands among percentages"),
        (",1,\n,,\n1,,", "could be idle ports or mere spacing"),
        (",10,20\n10,1,2\n20,3,4", "could hold labels or rates"),
        (",10,20\n10,,2\n20,3,", "could hold labels or rates"),
        (",1,2,4\n1,0,5,2\n3,4,0,1\n4,1,1,0", "could hold labels or rates"),
        ("from,1,2\n2,5,0\n1,0,7", "could hold labels or rates"),
        (",a,b\nb,1,2\na,3,4", "line 2, cell 1: `b` has another place in the header"),
        (",a,b\nB,1,2\nA,3,4", "`B` has another place in the header"),
        (",a,b\na,0,1\nb,4,0\nTotal,4,1", "has 3 rows and 2 columns"),
        (",a,b,Total\na,1,2,3\nb,3,4,7\nTotal,4,6,", "line 4: the last row and the last column"),
        (",all,a,b\nall,10,4,6\na,3,1,2\nb,7,3,4", "line 2: the first row and the first column"),
        (",a,b,sum\na,1,2,3\nb,3,4,7\nsum,4,6,10", "line 4: the last row and the last column"),
        (&"1,".repeat(100_000), "more than 90000 cells"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}
