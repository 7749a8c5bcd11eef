//! What the server refuses to take on.

use std::num::NonZeroUsize;
use std::time::Duration;

use rakip_proto::v1;
use rakip_proto::v1::opponent_service_client::OpponentServiceClient;
use rakip_proto::v1::referee_service_client::RefereeServiceClient;
use rakip_wire::from_json;
use tokio::task::JoinSet;
use tonic::Code;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};
use tonic_types::StatusExt;

use crate::running::{HeldCall, TWO_SEATS, code_and_reason, limited, raw, start};

#[tokio::test]
async fn a_request_past_four_mebibytes_is_refused() {
    let running = start().await;
    let mut referee = RefereeServiceClient::new(running.channel.clone());
    for (bytes, reason) in [((4 << 20) - 16, "STATE_DAMAGED"), (4 << 20, "TOO_LARGE")] {
        let status =
            referee.get_view(v1::GetViewRequest { state: vec![0; bytes], seat: 1 }).await.unwrap_err();
        assert_eq!(code_and_reason(&status), (Code::InvalidArgument, reason.into()));
    }
}

#[tokio::test]
async fn a_stated_length_past_the_limit_is_refused_before_the_body_comes() {
    let running = start().await;
    let status = HeldCall::open(running.address, &[]).await.finish(&[0, 255, 255, 255, 255]).await.unwrap();
    assert_eq!(code_and_reason(&status), (Code::InvalidArgument, "TOO_LARGE".into()));
}

#[tokio::test]
async fn a_flood_of_empty_sub_messages_is_refused_by_its_decoded_size() {
    let running = start().await;
    // Field 1 holds the view, and in the view these two bytes are an empty city.
    let view = [14 << 3 | 2, 0].repeat(2_000_000);
    let status =
        raw::<Vec<u8>, ()>(&running.channel, "/rakip.v1.OpponentService/PlanTurn", view).await.unwrap_err();
    assert_eq!(code_and_reason(&status), (Code::InvalidArgument, "TOO_LARGE".into()));
    assert!(status.message().starts_with("view.cities: has too many entries"), "{status}");
}

#[tokio::test]
async fn a_body_that_is_not_one_plain_message_is_refused() {
    let running = start().await;
    let cases: [(&[u8], &str); 5] = [
        (&[], "MALFORMED"),
        (&[0, 0, 0, 0, 9, 1], "MALFORMED"),
        (&[0; 10], "MALFORMED"),
        (&[7, 0, 0, 0, 0], "MALFORMED"),
        (&[1, 0, 0, 0, 0], "COMPRESSED"),
    ];
    for (body, reason) in cases {
        let status = HeldCall::open(running.address, &[]).await.finish(body).await.unwrap();
        assert_eq!(code_and_reason(&status).1, reason, "{body:?}");
    }
}

#[tokio::test]
async fn while_large_requests_overflow_their_lane_small_ones_and_health_are_served() {
    let running =
        limited(|limits| (limits.workers, limits.large_queue) = (NonZeroUsize::MIN, NonZeroUsize::MIN)).await;
    let huge = v1::NewMatchRequest { width: Some(256), height: Some(256), ..from_json(TWO_SEATS).unwrap() };
    let mut calls = JoinSet::new();
    for _ in 0..24 {
        let (mut referee, huge) = (RefereeServiceClient::new(running.channel.clone()), huge.clone());
        calls.spawn(async move { referee.new_match(huge).await.map(drop) });
    }
    // The ordinary queue has room for all 24, so only the other lane can refuse one, and its refusal comes first.
    let refusal = calls.join_next().await.unwrap().unwrap().unwrap_err();
    assert_eq!(code_and_reason(&refusal), (Code::Unavailable, "OVERLOADED".into()));
    assert!(refusal.get_details_retry_info().unwrap().retry_delay.is_some());
    let mut opponent = OpponentServiceClient::new(running.channel.clone());
    opponent.describe_rules(v1::DescribeRulesRequest::default()).await.unwrap();
    HealthClient::new(running.channel).check(HealthCheckRequest::default()).await.unwrap();
    assert!(calls.join_all().await.iter().any(Result::is_ok));
}

/// It takes tens of milliseconds. A search of the board for each entry of each city's lists would take many seconds.
#[tokio::test]
async fn long_worklists_of_units_that_need_a_node_do_not_hold_up_a_worker() {
    let running = limited(|limits| limits.call_timeout = Duration::from_secs(5)).await;
    let cities: Vec<_> =
        (0..1_024).map(|n| format!(r#"{{"x": {}, "y": {}}}"#, n % 32 * 4, n / 32 * 4)).collect();
    let (cities, terrain, list) = (cities.join(","), vec![".".repeat(128); 128], ["raider"; 256]);
    let request = format!(
        r#"{{"seed": 1, "view": {{"seat": 1, "turn": 3, "terrain": {terrain:?}, "cities": [{cities}]}},
            "worklists": {{"cities": [{cities}], "overriding": {list:?}, "normal": {list:?}}}}}"#
    );
    let request: v1::AdviseRequest = from_json(&request).unwrap();
    let advice = OpponentServiceClient::new(running.channel).advise(request).await.unwrap().into_inner();
    assert_eq!((advice.notices.len(), advice.cut_short), (1_024, false));
}
