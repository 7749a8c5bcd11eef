//! The `OTEL_*` variables mean what OpenTelemetry says, and one that is not understood only warns.

use super::*;

/// What one plan with no trace of its own sends to the collector, and the server's log.
async fn after_a_plan(variables: &[(&str, &str)]) -> (Collector, String) {
    let collector = Collector::start(None);
    let endpoint = format!("http://{}", collector.address);
    let server = Watched::start("", &[&[(ENDPOINT, &*endpoint)], variables].concat()).await;
    assert_eq!(server.plan(example(), &[]).await, Code::Ok);
    (collector, server.stop().await)
}

#[tokio::test]
async fn the_service_name_beats_the_resource_attributes_which_are_percent_decoded() {
    let attributes = ("OTEL_RESOURCE_ATTRIBUTES", "service.name=my%20game, team=a%2Cb%3D%C4%9F+,broken");
    for (given, name) in [("rivals", "rivals"), ("", "my game")] {
        let (collector, log) = after_a_plan(&[attributes, ("OTEL_SERVICE_NAME", given)]).await;
        let of_traces = collector.traces.lock().unwrap()[0].resource.clone().unwrap();
        let of_metrics = collector.metrics.lock().unwrap()[0].resource.clone().unwrap();
        for resource in [of_traces, of_metrics] {
            assert_eq!(text(&resource.attributes, "service.name"), name);
            assert_eq!(text(&resource.attributes, "team"), "a,b=ğ+");
        }
        assert_has(&log, &["WARN OTEL_RESOURCE_ATTRIBUTES"]);
    }
}

#[tokio::test]
async fn an_unknown_exporter_or_protocol_warns_and_the_rest_is_exported() {
    for (name, value, traces, metrics) in [
        ("OTEL_TRACES_EXPORTER", "zipkin", false, true),
        ("OTEL_TRACES_EXPORTER", "console, OTLP", true, true),
        ("OTEL_METRICS_EXPORTER", "prometheus", true, false),
        ("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "http/json", false, true),
    ] {
        let (collector, log) = after_a_plan(&[(name, value)]).await;
        assert_has(&log, &[&format!("WARN {name}")]);
        let exported = (!collector.spans().is_empty(), collector.metric("rakip.calls").is_some());
        assert_eq!(exported, (traces, metrics), "{value}");
    }
}

#[tokio::test]
async fn a_sampler_that_cannot_be_used_warns_and_starts_no_trace() {
    for (sampler, ratio, warns, traces) in [
        ("xray", "", true, false),
        ("parentbased_traceidratio", "1%", true, false),
        ("traceidratio", "10", true, false),
        ("traceidratio", "NaN", true, false),
        ("traceidratio", "", true, true),
        ("ALWAYS_OFF", "", false, false),
        ("parentbased_traceidratio", "0", false, false),
        ("parentbased_traceidratio", "1", false, true),
    ] {
        let (collector, log) =
            after_a_plan(&[("OTEL_TRACES_SAMPLER", sampler), ("OTEL_TRACES_SAMPLER_ARG", ratio)]).await;
        let seen = (log.contains("WARN OTEL_TRACES_SAMPLER"), !collector.spans().is_empty());
        assert_eq!(seen, (warns, traces), "{sampler} {ratio}");
    }
}

#[tokio::test]
async fn otlp_goes_over_http_if_the_protocol_or_the_endpoint_says_so() {
    for by_path in [false, true] {
        let collector = Collector::start_http();
        let [base, traces, metrics] =
            ["", "/v1/traces", "/v1/metrics"].map(|path| format!("http://{}{path}", collector.address));
        let variables = if by_path {
            [
                ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", &*traces),
                ("OTEL_EXPORTER_OTLP_METRICS_ENDPOINT", &*metrics),
            ]
        } else {
            [(ENDPOINT, &*base), ("OTEL_EXPORTER_OTLP_PROTOCOL", "http/protobuf")]
        };
        let server = Watched::start("", &variables).await;
        let url = format!("{}/rakip.v1.OpponentService/PlanTurn", server.server.url());
        let request =
            format!("POST {url} HTTP/1.0\r\ncontent-type: application/json\r\ncontent-length: 2\r\n\r\n{{}}");
        let mut socket = TcpStream::connect(&server.server.address).await.unwrap();
        socket.write_all(request.as_bytes()).await.unwrap();
        socket.read_to_end(&mut Vec::new()).await.unwrap();
        drop(socket);
        server.stop().await;
        let call = collector.spans().into_iter().find(|span| span.kind() == SpanKind::Server).unwrap();
        assert_eq!(text(&call.attributes, "rpc.system.name"), "connectrpc");
        assert!(collector.metric("rakip.refusals").is_some());
    }
}
