use rakip_proto::v1::PlanTurnResponse;
use serde_json::{Value, json};
use tonic::{Code, Status};

use crate::harness::{EXAMPLE, Folder, Server, assert_has};
use crate::mock::{Mock, Reply};

const COUNTED: &str = "--warm-up 0s --deadline 10m";
const SHORT: &str = "--matches 1 --seats expansionist:easy,mixed:easy --length short";

fn plan(planner_revision: u32) -> Reply {
    Some(Ok(PlanTurnResponse { planner_revision, ..Default::default() }))
}

/// The report of a run with the example request, and the checks that failed, which decide the exit status.
fn load(mock: &Mock, flags: &str) -> (Value, Vec<String>) {
    let folder = Folder::new();
    folder.write("mine/one.JSON", format!("\u{feff}{EXAMPLE}"));
    folder.write("mine/notes.txt", "not a request");
    let line = format!("load --remote {} --requests mine --json {flags}", mock.address);
    let output = folder.command(&line).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).expect(&errors);
    let failed = report["checks"].as_array().unwrap().iter().filter(|check| check["passed"] == false);
    let failed: Vec<_> = failed.map(|check| check["name"].as_str().unwrap().to_owned()).collect();
    assert_eq!(output.status.code(), Some(i32::from(!failed.is_empty())), "{errors}");
    assert!(failed.iter().all(|name| errors.contains(name)), "{errors}");
    (report, failed)
}

#[test]
fn the_requests_of_real_matches_are_answered_alike_each_time() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let line = format!("load --remote {} {COUNTED} {SHORT} --from-turn 31 --calls 50", server.url());
    let report = folder.json(&format!("{line} --explain full --json"));
    assert_eq!(report["settings"]["requests"]["count"], 20);
    assert_eq!(report["calls"], json!({"answered": 50, "refused": 0, "failed": 0}));
    assert_eq!(report["equality"], json!({"compared": 30, "differing": 0, "examples": []}));
    let buckets = report["answers"]["histogram"].as_array().unwrap();
    assert_eq!(buckets.iter().map(|bucket| bucket["count"].as_u64().unwrap()).sum::<u64>(), 50);
    assert_has(&folder.words(&line), &["50 answered, 0 refused", "p99.9", "####", "ok      equal-answers"]);
}

#[test]
fn ping_gets_the_requests_that_plan_turn_would() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let line = format!("load --remote {} {COUNTED} {SHORT} --calls 20", server.url());
    let [planned, pinged] = ["", " --ping"].map(|flag| folder.json(&format!("{line} --json{flag}")));
    assert_eq!(pinged["settings"]["requests"], planned["settings"]["requests"]);
    assert_eq!([&planned["methods"]["PlanTurn"]["count"], &pinged["methods"]["Ping"]["count"]], [20, 20]);
    assert_has(&folder.words(&format!("{line} --ping")), &["Requests to Ping", "20 answered"]);

    folder.write("mine/one.json", EXAMPLE);
    let line = format!("load --remote {} {COUNTED} --ping --requests mine --calls 3 --json", server.url());
    assert_eq!(folder.json(&line)["methods"]["Ping"]["count"], 3);
}

#[test]
fn whole_matches_go_through_the_referee() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let line = format!("load --remote {} {COUNTED} --whole-matches --concurrency 1", server.url());
    // A match is NewMatch and three calls for each of 80 seats' turns.
    let report = folder.json(&format!("{line} {SHORT} --calls 251 --json"));
    assert_eq!([&report["matches"]["finished"], &report["matches"]["abandoned"]], [1, 0]);
    assert_eq!([&report["methods"]["NewMatch"]["count"], &report["methods"]["PlanTurn"]["count"]], [2, 83]);
    assert_eq!([&report["equality"]["compared"], &report["equality"]["differing"]], [10, 0]);

    let output = folder.command(&format!("{line} --length endless --calls 3")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&output.stderr), &["3 abandoned", "NewMatch of seed 1", "endless"]);
}

#[test]
fn an_answer_that_differs_fails_the_run_and_names_the_request() {
    let (report, failed) =
        load(&Mock::start(|call| plan((call == 7).into())), &format!("{COUNTED} --calls 10 --concurrency 1"));
    assert_eq!(failed, ["equal-answers"]);
    assert_eq!(
        report["equality"],
        json!({"compared": 9, "differing": 1, "examples": ["PlanTurn of mine/one.JSON"]})
    );
}

#[test]
fn each_threshold_can_pass_and_fail() {
    let mock = Mock::start(|call| match call % 10 {
        0 | 1 => Some(Err(Status::unavailable("busy"))),
        2 => Some(Err(Status::internal("broken"))),
        _ => plan(1),
    });
    let loose = "--max-p50 1h --max-p99 1h --max-p999 1h --max-refusal-p99 1h --max-refused 20% --max-failed 10% --min-throughput 0.001";
    let (report, failed) = load(&mock, &format!("{COUNTED} --rate 500 --calls 20 {loose}"));
    assert_eq!(failed, [""; 0]);
    assert_eq!(["answers", "refusals", "failures"].map(|kind| &report[kind]["count"]), [14, 4, 2]);
    assert_eq!(report["statuses"]["UNAVAILABLE"], json!({"count": 4, "first_message": "busy"}));

    let tight = "--max-refused 19% --max-p50 1us --max-p99 1us --max-p999 1us --max-refusal-p99 1us --min-throughput 1e9";
    let (_, failed) = load(&mock, &format!("{COUNTED} --calls 20 --max-failed 10% {tight}"));
    assert_eq!(failed, tight.split(' ').filter_map(|word| word.strip_prefix("--")).collect::<Vec<_>>());

    // Too many failures would fail every check of speed, so that limit is tried alone.
    let (_, failed) = load(&mock, &format!("{COUNTED} --calls 20 --max-refused 20% --max-failed 9%"));
    assert_eq!(failed, ["max-failed"]);
}

#[test]
fn a_service_that_fails_midway_passes_no_check_of_speed() {
    let mock = Mock::start(|call| if call < 5 { plan(1) } else { Some(Err(Status::internal("broken"))) });
    let (_, failed) = load(&mock, &format!("{COUNTED} --calls 20 --max-p99 1h --min-throughput 0.001"));
    assert_eq!(failed, ["max-failed", "max-p99", "min-throughput"]);
}

#[test]
fn a_hang_fails_the_run_even_if_it_began_in_the_warm_up() {
    for flags in ["--warm-up 0s", "--warm-up 1s"] {
        let mock = Mock::start(|call| if call == 0 { None } else { plan(1) });
        let (_, failed) = load(&mock, &format!("{flags} --deadline 3s --concurrency 1 --calls 5"));
        assert_eq!(failed, ["max-failed"], "{flags}");
    }
}

#[test]
fn a_balancers_refusals_fail_the_run_and_rakips_own_do_not() {
    let balancer =
        Mock::start(|call| if call < 5 { plan(1) } else { Some(Err(Status::unavailable("no server"))) });
    let (report, failed) = load(&balancer, &format!("{COUNTED} --calls 20 --max-p99 1h"));
    assert_eq!(failed, ["reached", "max-p99"]);
    assert_eq!(report["refused_by_others"], 15);

    let busy = Mock::start(|call| match call {
        0..5 => plan(1),
        _ => Some(Err(Status::with_details(Code::Unavailable, "full", "OVERLOADED".into()))),
    });
    let (report, failed) = load(&busy, &format!("{COUNTED} --calls 20 --max-p99 1h"));
    assert_eq!(failed, [""; 0]);
    assert_eq!(report["calls"]["refused"], 15);
}

#[test]
fn a_stalled_service_meets_deadlines_and_the_bound_on_calls_in_flight() {
    let flags = "--warm-up 0s --rate 1000000 --calls 50 --max-in-flight 5 --deadline 2s --max-p99 1h";
    let (report, failed) = load(&Mock::start(|_| None), flags);
    assert_eq!(failed, ["answered", "max-failed", "max-p99"]);
    assert_eq!(["DEADLINE_EXCEEDED", "NOT_SENT"].map(|code| &report["statuses"][code]["count"]), [5, 45]);
    assert!(report["failures"]["min_ms"].as_f64() > Some(1_990.0), "{report}");
}

#[test]
fn a_connection_is_used_again_after_a_long_run_of_missed_deadlines() {
    let mock =
        Mock::start(|call| if call < 1_030 { Some(Err(Status::deadline_exceeded("late"))) } else { plan(1) });
    let (report, _) = load(&mock, &format!("{COUNTED} --calls 1040 --connections 1 --concurrency 1"));
    assert_eq!(report["calls"], json!({"answered": 10, "refused": 0, "failed": 1_030}));
}

#[test]
fn the_timetable_decides_which_calls_are_measured() {
    let mock = Mock::start(|_| plan(1));
    let (report, _) = load(&mock, "--rate 100 --warm-up 105ms --duration 200ms --deadline 10m");
    assert_eq!(
        (&report["calls"]["answered"], &report["seconds"], mock.calls()),
        (&json!(20), &json!(0.2), 31)
    );
}

#[test]
fn bad_flags_and_requests_are_named() {
    let (folder, mock) = (Folder::new(), Mock::start(|_| plan(1)));
    folder.write("bad/typo.json", r#"{"sead": 1}"#);
    folder.write("bare/notes.txt", "none");
    for (flags, cause) in [
        ("--requests bad", "typo.json"),
        ("--requests bare", "no .json file"),
        ("--requests missing", "missing"),
        ("--requests bad --explain full", "--explain"),
        ("--rate 0", "--rate"),
        ("--rate NaN", "--rate"),
        ("--rate 5 --concurrency 5", "--concurrency"),
        ("--connections 0", "--connections"),
        ("--max-failed 0.01", "percent sign"),
        (&format!("{SHORT} --from-turn 41"), "until turn 41"),
    ] {
        folder.refuses(&format!("load --remote {} {flags}", mock.address), &[cause]);
    }
    assert_eq!(mock.calls(), 0);
}
