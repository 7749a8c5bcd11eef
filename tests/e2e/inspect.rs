//! `rakip inspect` as a command. What its page shows is tested in a browser, in `tests/browser`.

use crate::harness::{EXAMPLE, Folder, SHORT_MATCH};

#[test]
fn a_record_and_a_request_make_the_same_page_however_they_are_saved() {
    let folder = Folder::new();
    folder.words(&format!("{SHORT_MATCH} --record binary.rakip"));
    let record = rakip_wire::read_record(&folder.read("binary.rakip")).unwrap();
    let saved_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    folder.write("record.json", saved_on_windows(&rakip_wire::to_json(&record).unwrap()));
    folder.write("request.json", EXAMPLE);
    folder.write("windows.json", saved_on_windows(EXAMPLE));
    let page = |file: &str| {
        folder.words(&format!("inspect {file} -o page.html"));
        folder.read("page.html")
    };
    assert!(page("binary.rakip") == page("record.json"));
    assert!(page("request.json") == page("windows.json"));
    assert!(page("request.json") != page("record.json"));
}

#[test]
fn bad_input_is_named_and_loses_nothing() {
    let folder = Folder::new();
    folder.words(&format!("{SHORT_MATCH} --record match.rakip"));
    let record = folder.read("match.rakip");
    folder.write("page.html", "kept");
    folder.write("cut.rakip", &record[..record.len() - 9]);
    folder.write("request.json", EXAMPLE.replace("\"hard\"", "\"brutal\""));
    folder.write("broken.json", EXAMPLE.trim_end().trim_end_matches('}'));
    folder.refuses("inspect cut.rakip -o page.html", &["cut.rakip", "cut short"]);
    folder.refuses("inspect request.json -o page.html", &["request.json", "difficulty", "brutal"]);
    folder.refuses("inspect broken.json -o page.html", &["broken.json", "not valid JSON", "line"]);
    folder.refuses("inspect match.rakip -o ./match.rakip", &["--output", "nothing was written"]);
    folder.refuses("inspect cut.rakip -o missing/page.html", &["--output: cannot write missing/page.html"]);
    folder.refuses("inspect cut.rakip -o new.html", &["cut short"]);
    assert!(!folder.path("new.html").exists());
    assert_eq!((folder.read("page.html"), folder.read("match.rakip")), (b"kept".to_vec(), record));
}
