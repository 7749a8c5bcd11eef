use serde_json::Value;

use crate::harness::{Folder, Server, assert_has};

const ARENA: &str = "arena --length short --html page.html --json";
const LOAD: &str = "load --warm-up 0s --deadline 10m --matches 1 --seats mixed:easy,mixed:easy --length short \
                    --html page.html --json";

/// The page's text, with a bar in place of each run of tags.
fn text(folder: &Folder) -> String {
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    let parts = page.split('<').filter_map(|part| Some(part.split_once('>')?.1.trim()));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("|")
}

fn fixed(figure: &Value, decimals: usize) -> String {
    format!("{:.decimals$}", figure.as_f64().unwrap())
}

fn percent(share: &Value) -> String {
    format!("{:.1}", 100.0 * share.as_f64().unwrap())
}

fn rate(rate: &Value) -> String {
    format!("{}% ({} to {})", percent(&rate["mean"]), percent(&rate["low"]), percent(&rate["high"]))
}

#[test]
fn an_arena_page_has_the_figures_of_the_json() {
    let folder = Folder::new();
    let report = folder.json(&format!("{ARENA} passive easy hard --matches 6 --seed 40"));
    let page = text(&folder);
    for (index, entrant) in report["results"]["entrants"].as_array().unwrap().iter().enumerate() {
        let name = entrant["name"].as_str().unwrap();
        let play = ["score", "cities", "captures", "villages", "kills", "truces"];
        let figures = [
            format!("|{name}: {}|", rate(&entrant["win_rate"])),
            format!("|{name}: {:+.0}|", entrant["elo"].as_f64().unwrap()),
            format!("|{name}: {} ms CPU|", fixed(&report["timing"][index]["cpu_ms_per_turn"], 3)),
            format!("|{name}|{}|", play.map(|key| fixed(&entrant["play"][key], 2)).join("|")),
        ];
        assert_has(&page, &figures.each_ref().map(String::as_str));
    }
    let html = String::from_utf8(folder.read("page.html")).unwrap();
    for duel in report["results"]["duels"].as_array().unwrap() {
        let [first, second] = [0, 1].map(|side| &duel["sides"][side]);
        let [a, b] = [first, second].map(|side| side["name"].as_str().unwrap());
        let row =
            format!("|{a} against {b}|{}|{}|{}|", first["wins"], first["losses"], rate(&first["win_rate"]));
        let gaps = ["mean_score_gap", "mean_absolute_score_gap"].map(|key| fixed(&duel[key], 1)).join("|");
        assert_has(&page, &[&row, &gaps]);
        assert_has(&html, &[&format!("title=\"{b} against {a}: {}", rate(&second["points"]))]);
    }
    assert_has(&page, &["|40 to 42|", "passive easy hard --matches 6 --seed 40|"]);
}

#[test]
fn the_verdict_claims_no_more_than_the_matches_show() {
    let folder = Folder::new();
    for (entrants, verdict) in [
        ("passive hard --matches 12", "hard is stronger than passive: it won 100.0% of 12 matches."),
        (
            "passive easy --matches 2",
            "Neither is clearly stronger: easy won 100.0% of 2 matches against passive.",
        ),
        ("passive easy --matches 2 --sprt", "By the sequential test, passive needs more matches"),
        ("passive passive easy --matches 12", "easy is the strongest: it clearly beat each of its 2 rivals."),
        (
            "passive passive easy --matches 2",
            "easy has the highest rating, but did not clearly beat passive or",
        ),
        ("passive passive --matches 2 --length conquest", "Nobody won: all 2 matches ended unresolved."),
    ] {
        let length = if entrants.contains("--length") { "" } else { " --length short" };
        folder.words(&format!("arena {entrants} --html page.html{length}"));
        let page = text(&folder);
        assert_has(&page, &[verdict]);
        assert!(!page.contains("NaN"), "{page}");
    }
}

#[test]
fn a_sweep_gives_a_bound_in_elo_and_says_why() {
    let folder = Folder::new();
    // Wilson's interval for one seed of one begins at 20.7%, which is -234 Elo.
    let words = folder.words("arena passive easy --matches 2 --length short --html page.html");
    assert_has(&words, &["Elo +234 or less (lost every match)", "add one draw"]);
    assert_has(&text(&folder), &["|Its lead in Elo|-234 or more|won every match|", "add one draw"]);
}

#[test]
fn a_load_page_has_the_figures_of_the_json_though_a_threshold_fails() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let line = format!("{LOAD} --remote {} --calls 120 --max-p50 1us", server.url());
    let output = folder.command(&line).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let time = |key: &str| fixed(&report["answers"][format!("{key}_ms")], 2);
    let row = ["mean", "p50", "p90", "p95", "p99", "p999", "max"].map(time).join("|");
    let page = text(&folder);
    assert_has(
        &page,
        &[
            "|Failed 1 of 4 checks: max-p50.|",
            &format!("|Throughput|{}|", fixed(&report["throughput"], 1)),
            &format!("|p99 latency|{}|", time("p99")),
            &format!("|answers|120|{row}|"),
            &format!("|Answers, p90: {} ms|", time("p90")),
            &format!("Failed|max-p50|{}|", report["checks"][3]["detail"].as_str().unwrap()),
            "|OK|120|100.00%|",
        ],
    );
    let intervals = report["intervals"].as_array().unwrap();
    assert_eq!(intervals.iter().map(|one| one["answered"].as_u64().unwrap()).sum::<u64>(), 120);
    for one in intervals.iter().filter(|one| !one["p99_ms"].is_null()) {
        let [from, to, p99] = ["from_seconds", "to_seconds", "p99_ms"].map(|key| fixed(&one[key], 2));
        assert_has(&page, &[&format!("|p99, {from} to {to} s: {p99} ms|")]);
    }
}

#[test]
fn no_token_or_password_reaches_a_page_even_if_the_service_repeats_it() {
    let folder = Folder::new();
    folder.write("token", "sesame");
    let server = Server::start(folder.command("serve --token-file token"));
    let url = format!("http://me:hunter2@{}/?key=swordfish", server.address);
    for (line, said) in [
        (
            format!("load --remote {url} --whole-matches --warm-up 0s --calls 2 --length sesame"),
            "none of 2 calls",
        ),
        (format!("arena sesame@{url} passive --matches 2 --length short"), "No verdict"),
    ] {
        let output = folder.command(&format!("{line} --token-file token --html page.html")).output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stderr), &["\"sesame\""]);
        assert_has(&text(&folder), &[said, &format!("[hidden]@{}", server.address)]);
        let page = String::from_utf8(folder.read("page.html")).unwrap();
        assert!(["sesame", "hunter2", "swordfish"].iter().all(|secret| !page.contains(secret)), "{page}");
    }
}

#[test]
fn a_bad_path_is_refused_first_and_a_failed_run_leaves_the_path_as_it_was() {
    let folder = Folder::new();
    folder.write("old/page.html", "earlier");
    let server = Server::start(folder.command("serve"));
    for line in ["arena easy hard".to_owned(), format!("load --remote {}", server.url())] {
        let line = format!("{line} --ruleset unheard --html");
        folder.refuses(&format!("{line} missing/page.html"), &["--html: cannot write missing/page.html"]);
        folder.refuses(&format!("{line} old"), &["--html: cannot write old"]);
        folder.refuses(&format!("{line} old/page.html"), &["unheard"]);
        folder.refuses(&format!("{line} new.html"), &["unheard"]);
        assert_eq!(folder.read("old/page.html"), b"earlier");
        assert!(!folder.path("new.html").exists());
    }
}
