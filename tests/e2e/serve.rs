mod manifest;

use rakip_proto::v1::{self, opponent_service_client::OpponentServiceClient};
use tonic::transport::{Channel, Endpoint};
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};
use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;
use tonic_reflection::pb::v1::{
    ServerReflectionRequest, server_reflection_request, server_reflection_response,
};

use crate::harness::{EXAMPLE, Folder, Server};

const SERVICES: [&str; 2] = ["rakip.v1.OpponentService", "rakip.v1.RefereeService"];

async fn connect(server: &Server) -> Channel {
    Endpoint::from_shared(server.url()).unwrap().connect().await.unwrap()
}

async fn rulesets(server: &Server) -> Vec<String> {
    let mut client = OpponentServiceClient::new(connect(server).await);
    let described = client.describe_rules(v1::DescribeRulesRequest::default()).await.unwrap();
    described.into_inner().rulesets.into_iter().map(|ruleset| ruleset.name).collect()
}

#[tokio::test]
async fn it_is_healthy_and_lists_its_services() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve --listen 127.0.0.1:0"));
    let channel = connect(&server).await;
    for service in ["", SERVICES[0], SERVICES[1]] {
        let health =
            HealthClient::new(channel.clone()).check(HealthCheckRequest { service: service.into() }).await;
        assert_eq!(health.unwrap().into_inner().status(), ServingStatus::Serving, "{service:?}");
    }

    let message_request = Some(server_reflection_request::MessageRequest::ListServices(String::new()));
    let request = tokio_stream::once(ServerReflectionRequest { host: String::new(), message_request });
    let answers = ServerReflectionClient::new(channel).server_reflection_info(request).await;
    let answer = answers.unwrap().into_inner().message().await.unwrap().unwrap().message_response;
    let Some(server_reflection_response::MessageResponse::ListServicesResponse(list)) = answer else {
        panic!("{answer:?} is no list of services")
    };
    let names: Vec<_> = list.service.iter().map(|service| service.name.as_str()).collect();
    assert!(SERVICES.iter().all(|service| names.contains(service)), "{names:?}");
}

#[tokio::test]
async fn it_answers_the_example_as_rakip_plan_does() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let request: v1::PlanTurnRequest = rakip_wire::from_json(EXAMPLE).unwrap();
    let served = OpponentServiceClient::new(connect(&server).await).plan_turn(request).await.unwrap();
    folder.write("request.json", EXAMPLE);
    assert_eq!(
        served.into_inner(),
        rakip_wire::from_json(&folder.words("plan request.json --json")).unwrap()
    );
}

#[tokio::test]
async fn rulesets_come_from_the_flags_or_else_from_the_variable() {
    let folder = Folder::new();
    folder.write_ruleset("north");
    folder.write_ruleset("south");
    let variable = std::env::join_paths(["south", "north"]).unwrap();
    for (line, loaded) in [
        ("serve", ["standard", "classic", "empires", "south", "north"]),
        ("serve --rules north --rules south", ["standard", "classic", "empires", "north", "south"]),
    ] {
        let mut command = folder.command(line);
        command.env("RAKIP_RULES", &variable);
        assert_eq!(rulesets(&Server::start(command)).await, loaded);
    }
}

#[test]
fn it_says_why_it_cannot_start() {
    let folder = Folder::new();
    let taken = Server::start(folder.command("serve"));
    folder.refuses(&format!("serve --listen {}", taken.address), &["cannot listen on", &taken.address]);
    folder.refuses("serve --listen 127.0.0.1", &["cannot listen on 127.0.0.1"]);
    folder.refuses("serve --rules nowhere", &["nowhere", "rules.toml"]);
    folder.write("broken/rules.toml", "name = \"broken\"\n[grid\n");
    folder.refuses("serve --rules broken", &["broken", "rules.toml", "line 2"]);
}

#[cfg(unix)]
#[test]
fn a_signal_stops_it_cleanly() {
    let folder = Folder::new();
    for signal in ["TERM", "INT"] {
        let mut server = Server::start(folder.command("serve"));
        let kill = format!("kill -{signal} {}", server.process.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(server.process.wait().unwrap().code(), Some(0), "{signal}");
    }
}
