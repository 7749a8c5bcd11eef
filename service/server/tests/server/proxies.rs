//! What proxies and the retries of gRPC clients need of an answer.

use std::future::poll_fn;
use std::num::NonZeroUsize;

use bytes::Bytes;
use h2::client::SendRequest;
use rakip_proto::v1::{self, referee_service_client::RefereeServiceClient};
use rakip_server::{Limits, Security};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::running::{HeldCall, Running, TWO_SEATS, launch, limited, post, start};

async fn connect(running: &Running) -> SendRequest<Bytes> {
    let socket = TcpStream::connect(running.address).await.unwrap();
    socket.set_nodelay(true).unwrap();
    let (client, connection) = h2::client::handshake(socket).await.unwrap();
    tokio::spawn(connection);
    client
}

#[tokio::test]
async fn no_answer_states_its_length() {
    let running = start().await;
    let mut client = connect(&running).await;
    let refused = "/rakip.v1.OpponentService/PlanTurn";
    for path in [HeldCall::PATH, refused, "/grpc.health.v1.Health/Check", "/grpc.health.v1.Health/No", "/no"]
    {
        let (response, mut body) = client.send_request(post(path), false).unwrap();
        body.send_data(Bytes::from_static(HeldCall::EMPTY), true).unwrap();
        assert_eq!(response.await.unwrap().headers().get("content-length"), None, "{path}");
    }
}

#[tokio::test]
async fn an_early_refusal_lets_the_request_end_and_does_not_reset_it() {
    let open = start().await;
    let guarded = launch(Limits::default(), Security::default().with_token("sesame")).await;
    for (running, path, prefix, code) in [
        (&guarded, HeldCall::PATH, [0, 0, 48, 0, 0], Code::Unauthenticated),
        (&guarded, "/no", [0, 0, 48, 0, 0], Code::Unauthenticated),
        (&open, "/no", [0, 0, 48, 0, 0], Code::Unimplemented),
        (&open, HeldCall::PATH, [1, 0, 48, 0, 0], Code::Unimplemented),
        (&open, HeldCall::PATH, [0, 1, 0, 0, 0], Code::InvalidArgument),
    ] {
        let (response, mut body) = connect(running).await.send_request(post(path), false).unwrap();
        body.send_data(Bytes::copy_from_slice(&prefix), false).unwrap();
        // Three times the server's window, so it can all be sent only if the server reads it.
        let mut left = 3 << 20;
        while left > 0 {
            body.reserve_capacity(left);
            let Some(Ok(room)) = poll_fn(|context| body.poll_capacity(context)).await else {
                panic!("the request to {path} was reset before its {code:?}")
            };
            left -= room;
            body.send_data(vec![0; room].into(), left == 0).unwrap();
        }
        assert_eq!(Status::from_header_map(response.await.unwrap().headers()).unwrap().code(), code);
    }
}

#[tokio::test]
async fn overload_tells_a_clients_own_retries_how_long_to_wait() {
    let running = limited(|limits| limits.large_queue = NonZeroUsize::MIN).await;
    let huge = v1::NewMatchRequest {
        width: Some(256),
        height: Some(256),
        ..rakip_wire::from_json(TWO_SEATS).unwrap()
    };
    let mut calls = JoinSet::new();
    for _ in 0..24 {
        let (mut referee, huge) = (RefereeServiceClient::new(running.channel.clone()), huge.clone());
        calls.spawn(async move { referee.new_match(huge).await.err() });
    }
    let refusal = calls.join_all().await.into_iter().flatten().next().unwrap();
    let pause = refusal.get_details_retry_info().unwrap().retry_delay.unwrap().as_millis();
    assert_eq!(refusal.metadata().get("grpc-retry-pushback-ms").unwrap(), &pause.to_string());

    let mut referee = RefereeServiceClient::new(running.channel.clone());
    let mistake = referee.get_view(v1::GetViewRequest::default()).await.unwrap_err();
    assert_eq!(mistake.metadata().get("grpc-retry-pushback-ms"), None);
}
