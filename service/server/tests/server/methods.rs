use rakip_proto::v1;
use rakip_proto::v1::opponent_service_client::OpponentServiceClient;
use rakip_proto::v1::referee_service_client::RefereeServiceClient;
use rakip_wire::{Library, from_json};
use tonic::Code;
use tonic_reflection::pb::v1::server_reflection_request::MessageRequest;
use tonic_reflection::pb::v1::server_reflection_response::MessageResponse;
use tonic_reflection::pb::v1::{ServerReflectionRequest, ServerReflectionResponse};
use tonic_types::StatusExt;

use crate::running::{TWO_SEATS, code_and_reason, raw, start};

#[tokio::test]
async fn every_method_answers() {
    let running = start().await;
    let mut referee = RefereeServiceClient::new(running.channel.clone());
    let mut opponent = OpponentServiceClient::new(running.channel.clone());
    let start =
        referee.new_match(from_json::<v1::NewMatchRequest>(TWO_SEATS).unwrap()).await.unwrap().into_inner();
    let dealt = opponent.deal_roster(from_json::<v1::DealRosterRequest>(TWO_SEATS).unwrap()).await.unwrap();
    assert_eq!(dealt.get_ref().roster, start.roster);
    let described = opponent.describe_rules(v1::DescribeRulesRequest::default()).await.unwrap();
    assert_eq!(described.get_ref().rulesets[0].fingerprint, start.fingerprint);

    let asked = v1::GetViewRequest { state: start.state.clone(), seat: 1 };
    let view = referee.get_view(asked).await.unwrap().into_inner().view;
    let asked = v1::ListCommandsRequest { view: view.clone(), selection: None };
    let last = referee.list_commands(asked).await.unwrap().into_inner().commands.pop().unwrap();
    assert_eq!(last.kind, Some(v1::command::Kind::EndTurn(v1::EndTurn {})));
    let asked =
        v1::AssessThreatsRequest { view: view.clone(), roster: start.roster.clone(), from_host: false };
    assert_eq!(opponent.assess_threats(asked).await.unwrap().get_ref().threats[0].seat, 2);
    let asked =
        v1::AdviseRequest { view: view.clone(), seed: Some(0), workers: vec![99], ..Default::default() };
    assert_eq!(opponent.advise(asked).await.unwrap().get_ref().notices[0].code, "UNIT_GONE");

    let v1::RosterEntry { personality, difficulty, .. } = start.roster[0].clone();
    let asked =
        v1::PlanTurnRequest { view, seed: Some(u64::MAX), personality, difficulty, ..Default::default() };
    let plan = opponent.plan_turn(asked.clone()).await.unwrap().into_inner();
    assert_eq!(plan, rakip_wire::plan_turn(&Library::shipped().unwrap(), &asked).unwrap());

    let (state, commands) = (start.state, plan.commands);
    let asked = v1::ApplyCommandsRequest { state, seat: 1, step: Some(0), commands, viewers: Vec::new() };
    let applied = referee.apply_commands(asked.clone()).await.unwrap().into_inner();
    assert_eq!(applied.status.unwrap().seat, 2);
    let again = v1::ApplyCommandsRequest { state: applied.state, ..asked };
    let stale = referee.apply_commands(again.clone()).await.unwrap_err();
    assert_eq!(code_and_reason(&stale), (Code::Aborted, "STALE_STEP".into()));
    let early =
        referee.apply_commands(v1::ApplyCommandsRequest { step: Some(1), ..again }).await.unwrap_err();
    assert_eq!(code_and_reason(&early), (Code::FailedPrecondition, "OUT_OF_TURN".into()));
}

#[tokio::test]
async fn ping_takes_any_request_and_answers_with_nothing() {
    let running = start().await;
    OpponentServiceClient::new(running.channel.clone()).ping(v1::PingRequest {}).await.unwrap();
    for bytes in [10, 1 << 20] {
        let request = v1::PlanTurnRequest { memory: vec![7; bytes], ..Default::default() };
        let answer: v1::PlanTurnResponse =
            raw(&running.channel, "/rakip.v1.OpponentService/Ping", request).await.unwrap();
        assert_eq!(answer, Default::default());
    }
}

#[tokio::test]
async fn bad_input_names_its_field_in_the_message_and_the_details() {
    let running = start().await;
    let text = r#"{"view": {"seat": 1, "turn": 1, "terrain": [".."], "units": [{"x": 2, "y": 0}]}}"#;
    let mut opponent = OpponentServiceClient::new(running.channel.clone());
    let status = opponent.plan_turn(from_json::<v1::PlanTurnRequest>(text).unwrap()).await.unwrap_err();
    assert_eq!(code_and_reason(&status), (Code::InvalidArgument, "INVALID_FIELD".into()));
    assert!(status.message().starts_with("view.units[0].x: 2 is off the map"), "{status}");
    assert_eq!(status.get_details_bad_request().unwrap().field_violations[0].field, "view.units[0].x");
}

#[tokio::test]
async fn a_refusal_fits_in_headers_whatever_it_quotes() {
    let running = start().await;
    let text = r#"{"seed": 0, "personality": "defensive", "difficulty": "hard",
                   "view": {"seat": 1, "turn": 1, "terrain": [".."]}}"#;
    let mut request: v1::PlanTurnRequest = from_json(text).unwrap();
    request.weights.insert("\u{1}ğ".repeat(100_000), 1);
    let status = OpponentServiceClient::new(running.channel.clone()).plan_turn(request).await.unwrap_err();
    assert_eq!(code_and_reason(&status), (Code::InvalidArgument, "INVALID_FIELD".into()));
    assert!(status.message().len() + status.details().len() < 4_000, "{status}");
}

#[tokio::test]
async fn malformed_protobuf_is_the_callers_fault() {
    let running = start().await;
    // A lone number is field 1 as a varint, where a view belongs.
    let status = raw::<u32, ()>(&running.channel, "/rakip.v1.OpponentService/PlanTurn", 5).await.unwrap_err();
    assert_eq!(code_and_reason(&status), (Code::InvalidArgument, "MALFORMED".into()));
    assert!(status.message().contains("PlanTurnRequest.view"), "{status}");
}

#[tokio::test]
async fn both_versions_of_reflection_know_the_services_and_the_error_details() {
    let running = start().await;
    // The two versions have the same messages.
    for path in [
        "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
    ] {
        for symbol in ["rakip.v1.OpponentService", "rakip.v1.RefereeService", "google.rpc.BadRequest"] {
            let message_request = Some(MessageRequest::FileContainingSymbol(symbol.into()));
            let request = ServerReflectionRequest { message_request, ..Default::default() };
            let answer: ServerReflectionResponse = raw(&running.channel, path, request).await.unwrap();
            assert!(matches!(answer.message_response, Some(MessageResponse::FileDescriptorResponse(_))));
        }
    }
}
