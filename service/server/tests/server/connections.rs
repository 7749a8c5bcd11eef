//! No connection, whatever it does or leaves undone, costs another its answer.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytes::Bytes;
use h2::client::{ResponseFuture, SendRequest};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tonic::transport::Channel;
use tonic::{Code, Status};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::running::{AGES, HeldCall, Running, code_and_reason, limited, post, raw, start, without_hanging};

/// The HTTP/2 preface, and empty settings.
const GREETING: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0";
const PING: u8 = 6;

async fn having_said(running: &Running, bytes: &[u8]) -> TcpStream {
    let mut socket = TcpStream::connect(running.address).await.unwrap();
    socket.write_all(bytes).await.unwrap();
    socket
}

async fn check_health_on_a_new_connection(running: &Running) {
    let channel = Channel::from_shared(format!("http://{}", running.address)).unwrap().connect_lazy();
    HealthClient::new(channel).check(HealthCheckRequest::default()).await.unwrap();
}

async fn call_on_a_new_connection(running: &Running) -> Option<Status> {
    HeldCall::open(running.address, &[]).await.finish(HeldCall::EMPTY).await
}

/// A client that acknowledges pings, and has no room for a byte of any answer.
async fn deaf_client(running: &Running) -> SendRequest<Bytes> {
    let socket = TcpStream::connect(running.address).await.unwrap();
    socket.set_nodelay(true).unwrap();
    let (client, connection) =
        h2::client::Builder::new().initial_window_size(0).handshake(socket).await.unwrap();
    tokio::spawn(connection);
    client
}

fn describe_rules(client: &mut SendRequest<Bytes>) -> ResponseFuture {
    let (response, mut body) = client.send_request(post(HeldCall::PATH), false).unwrap();
    body.send_data(Bytes::from_static(HeldCall::EMPTY), true).unwrap();
    response
}

#[tokio::test]
async fn a_connection_that_does_not_finish_its_greeting_is_closed() {
    let running = limited(|limits| (limits.keepalive, limits.connection_age) = (AGES, AGES)).await;
    for mut socket in [having_said(&running, b"").await, having_said(&running, &GREETING[..9]).await] {
        without_hanging(socket.read_to_end(&mut Vec::new())).await.unwrap();
    }
}

#[tokio::test]
async fn connections_with_no_call_in_flight_do_not_hold_up_the_shutdown() {
    let running = limited(|limits| (limits.keepalive, limits.drain_timeout) = (AGES, AGES)).await;
    let _silent = having_said(&running, b"").await;
    let _ignoring_goaway = having_said(&running, GREETING).await;
    let reflection = post("/grpc.reflection.v1.ServerReflection/ServerReflectionInfo");
    let (response, _open_stream) = deaf_client(&running).await.send_request(reflection, false).unwrap();
    let _response = response.await.unwrap();
    running.stop.send(()).unwrap();
    without_hanging(running.served).await.unwrap().unwrap();
}

#[tokio::test]
async fn idle_connections_give_their_places_to_new_ones() {
    for said in [b"", GREETING] {
        let running = limited(|limits| limits.connections = NonZeroUsize::new(4).unwrap()).await;
        let busy = HeldCall::open(running.address, &[]).await;
        let mut idle = Vec::new();
        // More than the limit and the spare sockets together.
        for _ in 0..60 {
            idle.push(having_said(&running, said).await);
        }
        check_health_on_a_new_connection(&running).await;
        assert_eq!(call_on_a_new_connection(&running).await.unwrap().code(), Code::Ok);
        assert_eq!(busy.finish(HeldCall::EMPTY).await.unwrap().code(), Code::Ok);
    }
}

#[tokio::test]
async fn with_every_connection_busy_health_answers_and_calls_are_refused() {
    let running = limited(|limits| (limits.connections, limits.streams) = (NonZeroUsize::MIN, 3)).await;
    let busy = HeldCall::open(running.address, &[]).await;
    assert_eq!(busy.client.current_max_send_streams(), 3);
    let mut silent = Vec::new();
    for _ in 0..60 {
        silent.push(having_said(&running, b"").await);
    }
    check_health_on_a_new_connection(&running).await;
    let refusal = call_on_a_new_connection(&running).await.unwrap();
    assert_eq!(code_and_reason(&refusal), (Code::Unavailable, "OVERLOADED".into()));
    assert_eq!(busy.finish(HeldCall::EMPTY).await.unwrap().code(), Code::Ok);
}

#[tokio::test]
async fn a_client_that_stops_reading_is_refused_and_others_are_not() {
    let running = limited(|limits| limits.streams = 100_000).await;
    let mut deaf = deaf_client(&running).await;
    let mut unread = Vec::new();
    loop {
        let response = describe_rules(&mut deaf).await.unwrap();
        if let Some(status) = Status::from_header_map(response.headers()) {
            assert_eq!(code_and_reason(&status).1, "OVERLOADED");
            break;
        }
        unread.push(response);
        assert!(unread.len() < 10_000, "the server holds answers without bound");
    }
    assert_eq!(call_on_a_new_connection(&running).await.unwrap().code(), Code::Ok);
    let lost = without_hanging(unread[0].body_mut().data()).await;
    assert!(lost.unwrap().is_err(), "the room was not taken from the client that stopped reading");
}

#[tokio::test]
async fn a_client_that_stops_reading_gives_its_place_to_a_new_one() {
    let running = limited(|limits| limits.connections = NonZeroUsize::MIN).await;
    let mut deaf = deaf_client(&running).await;
    let _unread = describe_rules(&mut deaf).await.unwrap();
    without_hanging(async {
        while call_on_a_new_connection(&running).await.unwrap().code() != Code::Ok {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    })
    .await;
}

#[tokio::test]
async fn requests_that_stall_give_their_room_to_a_new_one() {
    let running = start().await;
    let mut client = deaf_client(&running).await;
    let mut stalled = Vec::new();
    // Eight of 4 MiB fill the large lane.
    for _ in 0..8 {
        let (response, mut body) = client.send_request(post(HeldCall::PATH), false).unwrap();
        body.send_data(Bytes::from_static(&[0, 0, 64, 0, 0]), false).unwrap();
        stalled.push((response, body));
    }
    // Streams are read in order, so the answer to a later one shows that those have arrived.
    describe_rules(&mut client).await.unwrap();
    let ping = || raw::<Vec<u8>, ()>(&running.channel, "/rakip.v1.OpponentService/Ping", vec![0; 100_000]);
    while ping().await.is_err() {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    // Had they kept their room until their own time was up, this would be DEADLINE_EXCEEDED.
    let (response, _body) = stalled.remove(0);
    let status = Status::from_header_map(response.await.unwrap().headers()).unwrap();
    assert_eq!(code_and_reason(&status).1, "OVERLOADED");
}

#[tokio::test]
async fn a_retired_connection_is_not_reset_while_its_peer_still_writes() {
    let running = limited(|limits| limits.connection_age = Duration::from_millis(100)).await;
    let mut socket = having_said(&running, GREETING).await;
    // The server closes its side once the ping that follows its GOAWAY is acknowledged.
    let mut header = [0; 9];
    while socket.read_exact(&mut header).await.is_ok() {
        let mut payload = vec![0; usize::from(header[2])];
        socket.read_exact(&mut payload).await.unwrap();
        if header[3] == PING {
            header[4] = 1;
            socket.write_all(&[&header[..], &payload].concat()).await.unwrap();
        }
    }
    // A closed socket would answer the first of these with a reset, and the next would fail.
    let window_update = [0, 0, 4, 8, 0, 0, 0, 0, 0, 0, 0, 0, 1];
    for _ in 0..5 {
        socket.write_all(&window_update).await.unwrap();
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
