#![cfg(unix)]

mod log;
mod variables;

use std::process::{Command, Stdio};
use std::time::Duration;

use opentelemetry_proto::tonic::common::v1::{KeyValue, any_value};
use opentelemetry_proto::tonic::metrics::v1::metric::Data;
use opentelemetry_proto::tonic::trace::v1::span::SpanKind;
use rakip_proto::v1::{self, opponent_service_client::OpponentServiceClient};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tonic::transport::{Certificate, Channel, Endpoint, Identity, ServerTlsConfig};
use tonic::{Code, Request};

use crate::collector::Collector;
use crate::harness::{EXAMPLE, Folder, Server, assert_has};

const TRACE: u128 = 0x1122_3344_5566_7788_99aa_bbcc_ddee_ff00;
const PARENT: u64 = 0x0123_4567_89ab_cdef;
const ENDPOINT: &str = "OTEL_EXPORTER_OTLP_ENDPOINT";
/// It only turns a hang into a failure.
const HANG: Duration = Duration::from_secs(60);

/// A server whose log goes to a file.
struct Watched {
    server: Server,
    folder: Folder,
    channel: Channel,
}

fn serve(folder: &Folder, flags: &str, variables: &[(&str, &str)]) -> Command {
    let mut command = folder.command(format!("serve {flags}").trim());
    command.env_clear().env("RAKIP_LISTEN", "127.0.0.1:0").envs(variables.iter().copied());
    command
}

/// The time allowed only turns a hang into a failure.
async fn eventually<T>(mut look: impl AsyncFnMut() -> Option<T>) -> T {
    for _ in 0..6_000 {
        if let Some(found) = look().await {
            return found;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("it never happened");
}

fn log(folder: &Folder) -> String {
    String::from_utf8(folder.read("log")).unwrap()
}

fn address_after(log: &str, words: &str) -> Option<String> {
    Some(log.split_once(words)?.1.split_once(['"', '\n'])?.0.to_owned())
}

fn signal(server: &Server, name: &str) {
    let kill = format!("kill -{name} {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

async fn get(address: &str, path: &str) -> String {
    let (mut socket, mut page) = (TcpStream::connect(address).await.unwrap(), String::new());
    socket.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).await.unwrap();
    socket.read_to_string(&mut page).await.unwrap();
    page
}

impl Watched {
    async fn start(flags: &str, variables: &[(&str, &str)]) -> Self {
        Self::start_in(Folder::new(), flags, variables).await
    }

    async fn start_in(folder: Folder, flags: &str, variables: &[(&str, &str)]) -> Self {
        let file = std::fs::File::create(folder.path("log")).unwrap();
        let process = serve(&folder, flags, variables).stderr(file).spawn().unwrap();
        let mut server = Server { process, address: String::new() };
        server.address = eventually(async || {
            assert!(server.process.try_wait().unwrap().is_none(), "{}", log(&folder));
            address_after(&log(&folder), "listening on ")
        })
        .await;
        let channel = Endpoint::from_shared(server.url()).unwrap().connect_lazy();
        Self { server, folder, channel }
    }

    async fn plan(&self, request: v1::PlanTurnRequest, headers: &[(&'static str, &str)]) -> Code {
        let mut request = Request::new(request);
        for (name, value) in headers {
            request.metadata_mut().insert(*name, value.parse().unwrap());
        }
        let answer = OpponentServiceClient::new(self.channel.clone()).plan_turn(request).await;
        answer.map_or_else(|status| status.code(), |_| Code::Ok)
    }

    fn metrics_address(&self) -> String {
        address_after(&log(&self.folder), "metrics on ").unwrap()
    }

    async fn get(&self, path: &str) -> String {
        get(&self.metrics_address(), path).await
    }

    async fn until_logged(&self, words: &str) {
        eventually(async || log(&self.folder).contains(words).then_some(())).await;
    }

    /// The log, after a clean exit.
    async fn stop(mut self) -> String {
        signal(&self.server, "TERM");
        let status = eventually(async || self.server.process.try_wait().unwrap()).await;
        assert_eq!(status.code(), Some(0));
        log(&self.folder)
    }
}

fn example() -> v1::PlanTurnRequest {
    rakip_wire::from_json(EXAMPLE).unwrap()
}

fn traceparent(sampled: bool) -> String {
    format!("00-{TRACE:032x}-{PARENT:016x}-0{}", u8::from(sampled))
}

fn text<'a>(attributes: &'a [KeyValue], key: &str) -> &'a str {
    match attributes.iter().find(|it| it.key == key).and_then(|it| it.value.as_ref()?.value.as_ref()) {
        Some(any_value::Value::StringValue(text)) => text,
        other => panic!("{key} is {other:?}"),
    }
}

#[tokio::test]
async fn spans_continue_the_callers_trace_and_are_flushed_with_the_metrics() {
    let collector = Collector::start(None);
    let server = Watched::start(
        "--log warn,rakip::commands=info",
        &[(ENDPOINT, &format!("http://{}", collector.address))],
    )
    .await;
    let headers = [("traceparent", &*traceparent(true)), ("tracestate", "game=7")];
    assert_eq!(server.plan(example(), &headers).await, Code::Ok);
    assert_eq!(server.plan(example(), &[("traceparent", &traceparent(false))]).await, Code::Ok);
    server.stop().await;

    let spans = collector.spans();
    assert!(spans.iter().all(|span| span.trace_id == TRACE.to_be_bytes() && span.trace_state == "game=7"));
    let under = |parent: &[u8]| spans.iter().filter(|span| span.parent_span_id == parent).collect::<Vec<_>>();
    let [call] = under(&PARENT.to_be_bytes())[..] else { panic!("{spans:?}") };
    assert_eq!((call.name.as_str(), call.kind()), ("rakip.v1.OpponentService/PlanTurn", SpanKind::Server));
    assert_eq!(text(&call.attributes, "rakip.tier"), "hard");
    assert_eq!(text(&call.attributes, "rpc.response.status_code"), "OK");
    let [queue, work] = under(&call.span_id)[..] else { panic!("{spans:?}") };
    assert_eq!([&queue.name, &work.name], ["queue", "work"]);
    let phases: Vec<_> = under(&work.span_id).iter().map(|span| span.name.as_str()).collect();
    assert_eq!(
        phases,
        ["diplomacy", "perceive", "army", "tactics", "marching", "settling", "scouting", "production"]
    );
    let resource = collector.traces.lock().unwrap()[0].resource.clone().unwrap();
    assert_eq!(text(&resource.attributes, "service.name"), "rakip");

    let Some(Data::Histogram(duration)) = collector.metric("rakip.call.duration").unwrap().data else {
        panic!()
    };
    let [point] = &duration.data_points[..] else { panic!("{duration:?}") };
    assert_eq!((point.count, text(&point.attributes, "tier")), (2, "hard"));
    let Some(Data::Sum(calls)) = collector.metric("rakip.calls").unwrap().data else { panic!() };
    assert_eq!(text(&calls.data_points[0].attributes, "ruleset"), "standard");
}

#[tokio::test]
async fn the_standard_variables_choose_what_is_exported() {
    for (variable, traces, metrics) in [
        (("OTEL_TRACES_EXPORTER", "none"), false, true),
        (("OTEL_METRICS_EXPORTER", "none"), true, false),
        (("OTEL_TRACES_SAMPLER", "always_off"), false, true),
        (("OTEL_SDK_DISABLED", "true"), false, false),
    ] {
        let collector = Collector::start(None);
        let server =
            Watched::start("", &[(ENDPOINT, &format!("http://{}", collector.address)), variable]).await;
        assert_eq!(server.plan(example(), &[("traceparent", "not one")]).await, Code::Ok);
        server.stop().await;
        let exported = (!collector.spans().is_empty(), collector.metric("rakip.calls").is_some());
        assert_eq!(exported, (traces, metrics), "{variable:?}");
    }
    let log = Watched::start("", &[("OTEL_SERVICE_NAME", "quiet")]).await.stop().await;
    assert!(!log.contains("export") && !log.contains("metrics"), "{log}");
}

#[tokio::test]
async fn gauges_reach_a_collector_behind_mutual_tls() {
    let (folder, made) = (Folder::new(), rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap());
    let (certificate, key) = (made.cert.pem(), made.signing_key.serialize_pem());
    folder.write("cert", &certificate);
    folder.write("key", &key);
    let tls = ServerTlsConfig::new().identity(Identity::from_pem(&certificate, key));
    let collector = Collector::start(Some(tls.client_ca_root(Certificate::from_pem(certificate))));
    let [certificate, key] = ["cert", "key"].map(|name| folder.path(name).display().to_string());
    let variables = [
        ("OTEL_EXPORTER_OTLP_METRICS_ENDPOINT", &*format!("https://{}", collector.address)),
        ("OTEL_EXPORTER_OTLP_CERTIFICATE", &certificate),
        ("OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE", &certificate),
        ("OTEL_EXPORTER_OTLP_CLIENT_KEY", &key),
        ("OTEL_METRIC_EXPORT_INTERVAL", "20"),
        ("OTEL_SERVICE_NAME", "rivals"),
    ];
    let _server = Watched::start("", &variables).await;
    eventually(async || collector.metric("rakip.queue.depth").and(collector.metric("rakip.connections")))
        .await;
    let resource = collector.metrics.lock().unwrap()[0].resource.clone().unwrap();
    assert_eq!(text(&resource.attributes, "service.name"), "rivals");
}

#[tokio::test]
async fn a_collector_that_is_down_or_hangs_stops_neither_serving_nor_the_exit() {
    let down = TcpSocket::new_v4().unwrap();
    down.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let hanging = TcpListener::bind("127.0.0.1:0").await.unwrap();
    for (address, warning) in
        [(down.local_addr(), "cannot export traces"), (hanging.local_addr(), "telemetry is lost")]
    {
        let variables = [
            (ENDPOINT, &*format!("http://{}", address.unwrap())),
            ("OTEL_EXPORTER_OTLP_TIMEOUT", "3600000"),
            ("OTEL_BSP_SCHEDULE_DELAY", "1"),
            ("OTEL_BSP_MAX_QUEUE_SIZE", "16"),
            ("OTEL_METRIC_EXPORT_INTERVAL", "10"),
        ];
        let server = Watched::start("", &variables).await;
        for _ in 0..30 {
            assert_eq!(server.plan(example(), &[]).await, Code::Ok);
        }
        if warning.starts_with("cannot") {
            server.until_logged(warning).await;
        }
        assert_has(&server.stop().await, &[warning]);
    }
}

#[tokio::test]
async fn prometheus_is_told_of_calls_refusals_queues_and_versions() {
    let server = Watched::start("--metrics-listen 127.0.0.1:0", &[]).await;
    assert_eq!(server.plan(example(), &[]).await, Code::Ok);
    assert_eq!(server.plan(v1::PlanTurnRequest::default(), &[]).await, Code::InvalidArgument);
    let fingerprint = rakip_wire::Library::shipped().unwrap().games()[0].rules.fingerprint;
    assert_has(
        &server.get("/metrics").await,
        &[
            "rakip_call_duration_seconds_count{method=\"PlanTurn\",tier=\"hard\",code=\"OK\"} 1\n",
            &format!(
                "rakip_calls_total{{method=\"PlanTurn\",ruleset=\"standard\",fingerprint=\"{fingerprint}\",code=\"OK\"}} 1\n"
            ),
            "rakip_refusals_total{method=\"PlanTurn\",reason=\"INVALID_FIELD\"} 1\n",
            "rakip_refusals_total{method=\"PlanTurn\",reason=\"OVERLOADED\"} 0\n",
            "rakip_queue_depth{lane=\"ordinary\"} 0\n",
            "rakip_connections 1\n",
        ],
    );
    assert_has(&server.get("/").await, &["404"]);
}

#[tokio::test]
async fn silent_connections_do_not_keep_prometheus_out() {
    let server = Watched::start("--metrics-listen 127.0.0.1:0", &[]).await;
    let mut silent = Vec::new();
    for _ in 0..60 {
        silent.push(TcpStream::connect(server.metrics_address()).await.unwrap());
    }
    assert_has(&server.get("/metrics").await, &["rakip_refusals_total"]);
}

#[tokio::test]
async fn a_call_that_times_out_at_work_or_in_the_queue_has_its_error_type_ruleset_and_tier() {
    let collector = Collector::start(None);
    let variables =
        [(ENDPOINT, &*format!("http://{}", collector.address)), ("OTEL_BSP_SCHEDULE_DELAY", "10")];
    let server = Watched::start("--workers 1 --call-timeout 3ms", &variables).await;
    let late = eventually(async || {
        let mut burst = tokio::task::JoinSet::new();
        for _ in 0..20 {
            let mut client = OpponentServiceClient::new(server.channel.clone());
            burst.spawn(async move { client.plan_turn(example()).await.is_ok() });
        }
        burst.join_all().await;
        // A call that timed out before its request had arrived has no tier, so look for those that have one.
        let spans = collector.spans();
        let (mut at_work, mut queued) = (None, None);
        for call in spans.iter().filter(|span| span.attributes.iter().any(|it| it.key == "rakip.tier")) {
            if text(&call.attributes, "rpc.response.status_code") == "OK" {
                assert!(call.attributes.iter().all(|it| it.key != "error.type"));
            } else if spans.iter().any(|span| span.name == "work" && span.parent_span_id == call.span_id) {
                at_work = Some(call.clone());
            } else {
                queued = Some(call.clone());
            }
        }
        Some([at_work?, queued?])
    });
    for call in tokio::time::timeout(HANG, late).await.unwrap() {
        let seen = ["error.type", "rakip.ruleset", "rakip.tier"].map(|key| text(&call.attributes, key));
        assert_eq!(seen, ["DEADLINE_EXCEEDED", "standard", "hard"]);
    }
}

#[tokio::test]
async fn no_token_view_or_string_of_a_caller_gets_out_at_any_level() {
    const FORGED: &str = "zqx\"} 1\n{\"level\":\"ERROR\"}\r\n\u{1b}[31m zqx";
    for format in ["text", "json"] {
        let collector = Collector::start(None);
        let variables = [
            (ENDPOINT, &*format!("http://{}", collector.address)),
            ("OTEL_EXPORTER_OTLP_HEADERS", "api-key=zqx-collector"),
            ("RAKIP_TOKEN", "zqx-the-right-token"),
            ("RUST_LOG", "trace"),
        ];
        let flags = format!("--log trace --log-format {format} --metrics-listen 127.0.0.1:0");
        let server = Watched::start(&flags, &variables).await;
        let token = ("authorization", "Bearer zqx-the-right-token");
        assert_eq!(server.plan(example(), &[token, ("traceparent", &traceparent(true))]).await, Code::Ok);
        assert_eq!(
            server.plan(example(), &[("authorization", "Bearer zqx-wrong")]).await,
            Code::Unauthenticated
        );
        let fields: [fn(&mut v1::PlanTurnRequest) -> &mut String; 5] = [
            |request| &mut request.difficulty,
            |request| &mut request.personality,
            |request| &mut request.view.as_mut().unwrap().ruleset,
            |request| &mut request.view.as_mut().unwrap().fingerprint,
            |request| &mut request.view.as_mut().unwrap().terrain[0],
        ];
        for field in fields {
            let mut request = example();
            *field(&mut request) = FORGED.into();
            let headers = [token, ("traceparent", "00-zqx-zqx-01"), ("user-agent", "zqx")];
            assert_ne!(server.plan(request, &headers).await, Code::Ok);
        }
        let (page, log) = (server.get("/metrics").await, server.stop().await);
        assert_has(&page, &["UNAUTHENTICATED"]);
        assert_has(&log, &[&format!("{TRACE:032x}")]);
        assert_eq!(log.matches("call ended").count(), 7, "{log}");
        assert_eq!(collector.spans().iter().filter(|span| span.kind() == SpanKind::Server).count(), 7);
        for output in [&page, &log, &format!("{collector:?}")] {
            assert!(!["zqx", "horse_pasture", "~ggg"].iter().any(|text| output.contains(text)), "{output}");
        }
        for line in log.lines().filter(|_| format == "json") {
            let line: Value = serde_json::from_str(line).unwrap();
            assert!(line["target"].as_str().unwrap().starts_with("rakip"), "{line}");
        }
    }
}

#[tokio::test]
async fn overload_is_counted_in_full_and_logged_in_brief() {
    let started = std::time::Instant::now();
    let server = Watched::start("--workers 1 --queue 1 --log debug --metrics-listen 127.0.0.1:0", &[]).await;
    let mut refused = 0;
    eventually(async || {
        let burst: tokio::task::JoinSet<_> = (0..100)
            .map(|_| OpponentServiceClient::new(server.channel.clone()))
            .map(|mut client| async move { client.plan_turn(example()).await.is_err() })
            .collect();
        refused += burst.join_all().await.into_iter().filter(|refused| *refused).count();
        (refused >= 50).then_some(())
    })
    .await;
    assert_has(
        &server.get("/metrics").await,
        &[&format!("\"PlanTurn\",reason=\"OVERLOADED\"}} {refused}\n")],
    );
    let lines = server.stop().await.to_lowercase().matches("overloaded").count() as u64;
    assert!((1..=1 + started.elapsed().as_secs() / 10).contains(&lines), "{lines}");
}

#[test]
fn a_setting_that_cannot_be_used_is_named() {
    let (folder, taken) = (Folder::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap();
    folder.refuses("serve --log loud", &["\"loud\" is not off"]);
    folder.refuses("serve --log h2=trace", &["libraries are never logged"]);
    folder.refuses("serve --log-format xml", &["text and json"]);
    folder.refuses(&format!("serve --metrics-listen {address}"), &["cannot serve metrics on"]);
    for (name, value) in
        [("OTEL_EXPORTER_OTLP_CERTIFICATE", "nowhere.pem"), (ENDPOINT, "http://not an address")]
    {
        let mut command = serve(&folder, "", &[(ENDPOINT, &format!("https://{address}")), (name, value)]);
        let output = command.stdout(Stdio::null()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_has(&String::from_utf8(output.stderr).unwrap(), &[name]);
    }
}
