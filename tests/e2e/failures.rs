//! What the commands say of a service that dies, hangs or retires a connection.

use rakip_proto::v1::PingRequest;
use rakip_proto::v1::opponent_service_client::OpponentServiceClient;
use serde_json::{Value, json};
use tonic::Status;

use crate::example_retry::Caller;
use crate::harness::{EXAMPLE, Folder, SHORT_MATCH, Server, assert_has};
use crate::mock::Mock;
use crate::relay::Relay;

const LOAD: &str = "load --requests requests --warm-up 0s --deadline 10m --connections 1 --concurrency 1";

/// The output of a command that must exit with 1.
fn failing(folder: &Folder, line: &str) -> String {
    let output = folder.command(line).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1), "`{line}` printed: {printed}");
    printed
}

fn page(folder: &Folder) -> String {
    String::from_utf8(folder.read("page.html")).unwrap()
}

#[test]
fn load_fails_if_its_server_dies_midway() {
    let folder = Folder::new();
    folder.write("requests/one.json", EXAMPLE);
    let server = Server::start(folder.command("serve"));
    let relay = Relay::dying(&server.address, 20_000);
    let line = format!("{LOAD} --remote {} --calls 400 --max-p99 1h --html page.html", relay.address);
    assert_has(&failing(&folder, &line), &["ok      answered", "FAILED  max-failed", "max-p99: no verdict"]);
    assert_has(&page(&folder), &["checks: max-failed, max-p99."]);
}

#[test]
fn the_arena_gives_no_verdict_on_a_service_that_dies_midway() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let run = |flags: &str| {
        let relay = Relay::dying(&server.address, 20_000);
        let entrant = format!("hard@{},name=far", relay.address);
        failing(&folder, &format!("arena easy {entrant} --length short --retries 0 {flags}"))
    };
    for flags in ["--matches 40", "--sprt"] {
        folder.write("page.html", "far is stronger");
        assert_eq!(run(&format!("{flags} --html page.html")), "No verdict: the service of far failed.\n");
        assert_has(&page(&folder), &["<h1>No verdict: the service of far failed.</h1>", "the call to"]);

        let report: Value = serde_json::from_str(&run(&format!("{flags} --json"))).unwrap();
        assert_eq!([&report["results"], &report["failure"]["entrant"]], [&Value::Null, &json!("far")]);
    }
}

#[test]
fn the_arena_stops_at_a_services_first_error_though_nobody_reads_its_output() {
    let mock = Mock::start(|_| Some(Err(Status::failed_precondition("no such ruleset"))));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let line = format!("arena easy http://{} --matches 100 --threads 1", mock.address);
    let output = Folder::new().command(&line).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), mock.calls()), (Some(1), 1));
    assert_has(&String::from_utf8_lossy(&output.stderr), &["seed 1, turn 1", "no such ruleset"]);
}

#[test]
fn a_call_that_times_out_is_not_made_again() {
    for line in [format!("{SHORT_MATCH} --remote "), "arena --threads 1 easy hard@".to_owned()] {
        let mock = Mock::start(|_| None);
        let output =
            Folder::new().command(&format!("{line}{} --deadline 1s", mock.address)).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_has(&String::from_utf8_lossy(&output.stderr), &["DeadlineExceeded"]);
        // On a busy machine, even the first call may be too late to arrive.
        assert!(mock.calls() <= 1, "{line}: {} calls", mock.calls());
    }
}

#[test]
fn a_graceful_goaway_is_neither_a_failure_nor_a_retry() {
    let folder = Folder::new();
    folder.write("requests/one.json", EXAMPLE);
    let server = Server::start(folder.command("serve"));
    let run = |line: &str| {
        let relay = Relay::going_away(&server.address);
        folder.json(&format!("{line}{} --json", relay.address))
    };
    let report = run(&format!("{LOAD} --calls 20 --remote "));
    assert_eq!(report["calls"], json!({"answered": 20, "refused": 0, "failed": 0}));
    assert_eq!(
        run(&format!("{SHORT_MATCH} --retries 0 --remote ")),
        folder.json(&format!("{SHORT_MATCH} --json"))
    );
    let report = run("arena --matches 2 --length short --retries 0 easy hard@");
    assert_eq!(report["results"]["entrants"][1]["forfeits"], 0);
}

#[test]
fn the_rust_example_outlives_a_graceful_goaway() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let relay = Relay::going_away(&server.address);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut client = OpponentServiceClient::connect(format!("http://{}", relay.address)).await.unwrap();
        let caller = Caller { authorization: None };
        caller.call(&PingRequest::default(), async |request| client.ping(request).await).await.unwrap();
    });
}
