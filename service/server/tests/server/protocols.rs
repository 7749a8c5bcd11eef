//! Connect, gRPC-Web, gzip and web pages.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::Message;
use rakip_proto::v1::{self, opponent_service_client::OpponentServiceClient};
use rakip_server::{Limits, Security};
use rakip_wire::{Library, from_json};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tonic::codec::CompressionEncoding::Gzip;

use crate::running::{AGES, Running, TWO_SEATS, launch, launch_as, limited, start, without_hanging};

const NEW_MATCH: &str = "/rakip.v1.RefereeService/NewMatch";
const PING: &str = "/rakip.v1.OpponentService/Ping";
const JSON: (&str, &str) = ("content-type", "application/json");
const WEB: (&str, &str) = ("content-type", "application/grpc-web");

type Answer = http::Response<Bytes>;

async fn send(running: &Running, http2: bool, line: &str, headers: &[(&str, &str)], body: &[u8]) -> Answer {
    let (method, path) = line.split_once(' ').unwrap_or(("POST", line));
    let mut request = http::Request::builder().method(method).uri(format!("http://localhost{path}"));
    for &(name, value) in headers {
        request = request.header(name, value);
    }
    let request = request.body(Full::new(Bytes::copy_from_slice(body))).unwrap();
    let socket = TokioIo::new(TcpStream::connect(running.address).await.unwrap());
    let response = if http2 {
        let (mut client, connection) =
            hyper::client::conn::http2::handshake(TokioExecutor::new(), socket).await.unwrap();
        tokio::spawn(connection);
        client.send_request(request).await
    } else {
        let (mut client, connection) = hyper::client::conn::http1::handshake(socket).await.unwrap();
        tokio::spawn(connection);
        client.send_request(request).await
    };
    let (head, body) = response.unwrap().into_parts();
    Answer::from_parts(head, body.collect().await.unwrap().to_bytes())
}

fn json(answer: &Answer) -> Value {
    serde_json::from_slice(answer.body()).unwrap()
}

fn framed(flags: u8, message: &[u8]) -> Vec<u8> {
    [&[flags][..], &(message.len() as u32).to_be_bytes(), message].concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[tokio::test]
async fn every_protocol_gives_the_same_answer_over_both_versions_of_http() {
    let running = start().await;
    let request: v1::NewMatchRequest = from_json(TWO_SEATS).unwrap();
    let expected = rakip_wire::new_match(&Library::shipped().unwrap(), &request).unwrap();
    let (binary, web_answer) = (
        request.encode_to_vec(),
        [framed(0, &expected.encode_to_vec()), framed(0x80, b"grpc-status: 0\r\n")].concat(),
    );
    for http2 in [false, true] {
        let call = async |kind, body: &[u8]| {
            send(&running, http2, NEW_MATCH, &[("content-type", kind)], body).await.into_body()
        };
        let marked = format!("\u{feff}{TWO_SEATS}\r\n");
        let text = call("Application/JSON; charset=utf-8", marked.as_bytes()).await;
        assert_eq!(from_json(str::from_utf8(&text).unwrap()), Ok(expected.clone()));
        assert_eq!(call("application/proto", &binary).await, expected.encode_to_vec());
        assert_eq!(call("application/grpc-web+proto", &framed(0, &binary)).await, web_answer);
        let text = BASE64_STANDARD.encode(framed(0, &binary));
        assert_eq!(
            call("application/grpc-web-text", text.as_bytes()).await,
            BASE64_STANDARD.encode(&web_answer)
        );
    }
}

#[tokio::test]
async fn an_error_has_its_http_status_and_names_the_field() {
    let running = start().await;
    let answer =
        send(&running, false, NEW_MATCH, &[JSON], TWO_SEATS.replace("easy", "heroic").as_bytes()).await;
    let error = json(&answer);
    assert_eq!((answer.status().as_u16(), &error["code"]), (400, &"invalid_argument".into()));
    assert!(error["message"].as_str().unwrap().starts_with("seats[1].difficulty: "), "{error}");
    let details = error["details"].as_array().unwrap();
    let info = details.iter().find(|detail| detail["type"] == "google.rpc.ErrorInfo").unwrap();
    assert_eq!(info["debug"]["metadata"]["field"], "seats[1].difficulty");
    let binary = BASE64_STANDARD_NO_PAD.decode(info["value"].as_str().unwrap()).unwrap();
    assert_eq!(tonic_types::pb::ErrorInfo::decode(&binary[..]).unwrap().reason, "INVALID_FIELD");

    let answer = send(&running, false, NEW_MATCH, &[WEB], &framed(0, b"")).await;
    assert_eq!(answer.status(), 200);
    assert_eq!(tonic::Status::from_header_map(answer.headers()).unwrap().message(), "seed: is missing");
}

#[tokio::test]
async fn what_is_no_call_is_refused_with_its_cause() {
    let running = start().await;
    let kind = |name| ("content-type", name);
    let huge =
        r#"{"seed": 0, "width": 256, "height": 256, "seats": [{"external": true}, {"external": true}]}"#;
    for (line, headers, body, status, cause) in [
        (PING, vec![], "{}", 415, "content-type"),
        (PING, vec![kind("application/x-www-form-urlencoded")], "{}", 415, "application/json"),
        (PING, vec![kind("application/connect+proto")], "", 415, "content-type"),
        ("/grpc.health.v1.Health/Check", vec![kind("text/plain")], "", 415, "content-type"),
        ("GET /", vec![], "", 405, "POST"),
        ("/no", vec![JSON], "{}", 404, "no such method"),
        (PING, vec![JSON, ("content-encoding", "br")], "{}", 501, "gzip"),
        (PING, vec![JSON, ("content-encoding", "gzip")], "{}", 400, "not whole gzip"),
        (NEW_MATCH, vec![JSON], r#"{"sead": 1}"#, 400, "sead"),
        (NEW_MATCH, vec![JSON], r#"{"seed": 9007199254740993.0}"#, 400, "seed: "),
        (NEW_MATCH, vec![JSON, ("connect-timeout-ms", "0")], huge, 504, "deadline"),
    ] {
        for http2 in [false, true] {
            let answer = send(&running, http2, line, &headers, body.as_bytes()).await;
            assert_eq!(answer.status(), status, "{line} {headers:?}");
            assert!(json(&answer)["message"].as_str().unwrap().contains(cause), "{answer:?}");
        }
    }
    assert_eq!(send(&running, false, PING, &[kind("application/grpc")], &[0; 5]).await.status(), 505);
}

#[tokio::test]
async fn the_token_guards_every_protocol_but_not_health() {
    let running = launch(Limits::default(), Security::default().with_token("sesame")).await;
    assert_eq!(send(&running, false, PING, &[JSON], b"{}").await.status(), 401);
    assert_eq!(send(&running, false, PING, &[WEB], &[0; 5]).await.headers()["grpc-status"], "16");
    assert_eq!(
        send(&running, false, PING, &[JSON, ("authorization", "Bearer sesame")], b"{}").await.body(),
        "{}"
    );
    let check = "/grpc.health.v1.Health/Check";
    assert_eq!(json(&send(&running, false, check, &[JSON], b"{}").await)["status"], "SERVING");
    assert_eq!(send(&running, false, check, &[JSON], br#"{"service": "no"}"#).await.status(), 404);
    assert!(
        send(&running, false, check, &[WEB], &[0; 5]).await.body().starts_with(&[0, 0, 0, 0, 2, 8, 1, 0x80])
    );
}

#[tokio::test]
async fn only_pages_of_a_listed_site_may_call() {
    let (listed, other) = ("https://game.example", "https://game.example.net");
    let closed = start().await;
    let open = launch_as(|server| server.with_origins(vec![listed.parse().unwrap()])).await;
    for (running, origin, is_allowed) in
        [(&closed, listed, false), (&open, other, false), (&open, listed, true)]
    {
        for line in [PING, &format!("OPTIONS {PING}")] {
            let answer = send(running, false, line, &[JSON, ("origin", origin)], b"").await;
            assert_eq!(answer.status().is_success(), is_allowed, "{origin} {line}");
            let shared = answer.headers().get("access-control-allow-origin").map(|it| it.to_str().unwrap());
            assert_eq!(shared, is_allowed.then_some(origin));
        }
    }
}

#[tokio::test]
async fn gzip_goes_both_ways_and_its_limit_counts_after_inflating() {
    let running = start().await;
    let headers = [JSON, ("content-encoding", "gzip"), ("accept-encoding", "gzip")];
    let plain = send(&running, false, NEW_MATCH, &[JSON], TWO_SEATS.as_bytes()).await;
    for (length, status) in [(TWO_SEATS.len(), 200), (4 << 20, 200), ((4 << 20) + 1, 400)] {
        let padded = TWO_SEATS.to_owned() + &" ".repeat(length - TWO_SEATS.len());
        let answer = send(&running, false, NEW_MATCH, &headers, &gzip(padded.as_bytes())).await;
        assert_eq!(answer.status(), status);
        if status == 200 {
            assert_eq!(answer.headers()["content-encoding"], "gzip");
            let mut inflated = Vec::new();
            flate2::read::GzDecoder::new(&answer.body()[..]).read_to_end(&mut inflated).unwrap();
            assert_eq!(plain.body(), &inflated);
        }
    }

    let mut client =
        OpponentServiceClient::new(running.channel).send_compressed(Gzip).accept_compressed(Gzip);
    let asked = v1::DescribeRulesRequest { ruleset: "classic".into(), ..Default::default() };
    let described = client.describe_rules(asked).await.unwrap();
    assert_eq!(described.metadata().get("grpc-encoding").unwrap(), "gzip");
    assert_eq!(described.get_ref().rulesets[0].name, "classic");
    let bomb = v1::PlanTurnRequest { memory: vec![0; 5 << 20], ..Default::default() };
    assert!(client.plan_turn(bomb).await.unwrap_err().message().contains("inflates past the limit"));
}

#[tokio::test]
async fn a_body_in_chunks_has_the_same_limit() {
    let running = start().await;
    for (padding, expected) in [(0, "200"), (1 << 20, "200"), (4 << 20, "400")] {
        let body = TWO_SEATS.to_owned() + &" ".repeat(padding);
        let request = format!(
            "POST {NEW_MATCH} HTTP/1.1\r\ncontent-type: application/json\r\ntransfer-encoding: chunked\r\n\r\n\
             {:x}\r\n{body}\r\n0\r\n\r\n",
            body.len()
        );
        let (mut socket, mut line) = (TcpStream::connect(running.address).await.unwrap(), [0; 12]);
        socket.write_all(request.as_bytes()).await.unwrap();
        socket.read_exact(&mut line).await.unwrap();
        assert_eq!(str::from_utf8(&line[9..]), Ok(expected));
    }
}

#[tokio::test]
async fn a_slow_head_ends_its_connection_and_an_idle_one_stays_until_the_shutdown() {
    let running = limited(|limits| (limits.connection_age, limits.drain_timeout) = (AGES, AGES)).await;
    let ping = async |socket: &mut TcpStream| {
        let request = format!("POST {PING} HTTP/1.1\r\ncontent-type: application/json\r\n\r\n");
        socket.write_all(request.as_bytes()).await.unwrap();
        let mut answer = Vec::new();
        while !answer.ends_with(b"{}") {
            assert_ne!(socket.read_buf(&mut answer).await.unwrap(), 0);
        }
    };
    let mut idle = TcpStream::connect(running.address).await.unwrap();
    let mut slow = TcpStream::connect(running.address).await.unwrap();
    ping(&mut idle).await;
    ping(&mut slow).await;
    slow.write_all(b"POST /").await.unwrap();
    without_hanging(slow.read_to_end(&mut Vec::new())).await.unwrap();
    ping(&mut idle).await;
    running.stop.send(()).unwrap();
    without_hanging(running.served).await.unwrap().unwrap();
}
