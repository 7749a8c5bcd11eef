//! How calls, connections and the server end.

use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tonic::Code;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::running::{AGES, HeldCall, Running, code_and_reason, limited, start};

const MOMENT: Duration = Duration::from_millis(200);

#[tokio::test]
async fn health_says_serving_until_the_shutdown() {
    let Running { channel, stop, served, .. } = start().await;
    let mut health = HealthClient::new(channel);
    for service in ["", "rakip.v1.OpponentService", "rakip.v1.RefereeService"] {
        let answer = health.check(HealthCheckRequest { service: service.into() }).await.unwrap();
        assert_eq!(answer.get_ref().status(), ServingStatus::Serving);
    }
    let mut watch = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::Serving);
    stop.send(()).unwrap();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::NotServing);
    // The watch is still open, and must not hold the server up.
    served.await.unwrap().unwrap();
}

#[tokio::test]
async fn a_drain_finishes_the_calls_that_it_has() {
    let running = start().await;
    let call = HeldCall::open(running.address, &[]).await;
    running.stop.send(()).unwrap();
    call.told_to_go_away().await;
    assert_eq!(call.finish(HeldCall::EMPTY).await.unwrap().code(), Code::Ok);
    running.served.await.unwrap().unwrap();
}

#[tokio::test]
async fn during_the_drain_delay_new_calls_are_served_and_health_says_not_serving() {
    let running = limited(|limits| limits.drain_delay = AGES).await;
    let mut watch =
        HealthClient::new(running.channel).watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    running.stop.send(()).unwrap();
    while watch.message().await.unwrap().unwrap().status() != ServingStatus::NotServing {}
    let call = HeldCall::open(running.address, &[]).await;
    assert_eq!(call.finish(HeldCall::EMPTY).await.unwrap().code(), Code::Ok);
}

#[tokio::test]
async fn a_silent_connection_and_a_stalled_call_hold_the_drain_only_to_its_deadline() {
    let running = limited(|limits| limits.drain_timeout = MOMENT).await;
    let mut silent = TcpStream::connect(running.address).await.unwrap();
    let stalled = HeldCall::open(running.address, &[]).await;
    running.stop.send(()).unwrap();
    running.served.await.unwrap().unwrap();
    assert!(stalled.status().await.is_none());
    silent.read_to_end(&mut Vec::new()).await.unwrap();
}

#[tokio::test]
async fn a_call_that_spans_the_connections_age_is_answered_within_the_grace() {
    let running = limited(|limits| limits.connection_age = Duration::from_secs(1)).await;
    let call = HeldCall::open(running.address, &[]).await;
    call.told_to_go_away().await;
    assert_eq!(call.finish(HeldCall::EMPTY).await.unwrap().code(), Code::Ok);
}

#[tokio::test]
async fn past_the_grace_the_connection_is_cut() {
    let running =
        limited(|limits| (limits.connection_age, limits.connection_grace) = (Duration::from_secs(1), MOMENT))
            .await;
    assert!(HeldCall::open(running.address, &[]).await.status().await.is_none());
}

#[tokio::test]
async fn a_peer_that_answers_no_ping_is_dropped() {
    use tokio::io::AsyncWriteExt;
    let running = limited(|limits| (limits.keepalive, limits.connection_age) = (MOMENT, AGES)).await;
    let mut deaf = TcpStream::connect(running.address).await.unwrap();
    deaf.write_all(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0").await.unwrap();
    let mut heard = Vec::new();
    deaf.read_to_end(&mut heard).await.unwrap();
    let ping_header = [0, 0, 8, 6, 0];
    assert!(heard.windows(5).any(|bytes| bytes == ping_header));
}

#[tokio::test]
async fn either_sides_deadline_is_deadline_exceeded() {
    let (patient, hasty) = (start().await, limited(|limits| limits.call_timeout = MOMENT).await);
    let timed = (0..20).map(|_| (patient.address, "2m"));
    for (address, timeout) in timed.chain([(hasty.address, "1H")]) {
        let status = HeldCall::open(address, &[("grpc-timeout", timeout)]).await.status().await.unwrap();
        assert_eq!(code_and_reason(&status), (Code::DeadlineExceeded, "DEADLINE_EXCEEDED".into()));
    }
}
