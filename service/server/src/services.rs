//! Runs each method's function off the async workers, so that health answers while plans are made.

use std::sync::Arc;
use std::time::Instant;

use rakip_proto::v1;
use rakip_proto::v1::opponent_service_server::OpponentService;
use rakip_proto::v1::referee_service_server::RefereeService;
use rakip_wire::{Error, Library};
use tonic::{Request, Response, Status};

use crate::status;

type Answer<T> = Result<Response<T>, Status>;

#[derive(Clone)]
pub(crate) struct Services {
    library: Arc<Library>,
}

impl Services {
    pub fn new(library: Arc<Library>) -> Self {
        Self { library }
    }

    async fn call<In: Send + 'static, Out: Send + 'static>(
        &self,
        method: &'static str,
        request: Request<In>,
        work: fn(&Library, &In) -> Result<Out, Error>,
    ) -> Answer<Out> {
        let (library, request, started) = (self.library.clone(), request.into_inner(), Instant::now());
        let span = tracing::info_span!("call", method);
        let inside = span.clone();
        let done = tokio::task::spawn_blocking(move || inside.in_scope(|| work(&library, &request))).await;
        let micros = started.elapsed().as_micros() as u64;
        // An error's text may quote the caller, so only its reason is logged.
        span.in_scope(|| match done {
            Ok(Ok(response)) => {
                tracing::debug!(micros, "answered");
                Ok(Response::new(response))
            }
            Ok(Err(error)) => {
                tracing::info!(micros, reason = error.reason.name(), "refused");
                Err(status::of(&error))
            }
            Err(_) => {
                tracing::error!(micros, "failed");
                Err(Status::internal("the call failed inside the server"))
            }
        })
    }
}

#[tonic::async_trait]
impl OpponentService for Services {
    async fn plan_turn(&self, request: Request<v1::PlanTurnRequest>) -> Answer<v1::PlanTurnResponse> {
        self.call("PlanTurn", request, rakip_wire::plan_turn).await
    }

    async fn assess_threats(
        &self,
        request: Request<v1::AssessThreatsRequest>,
    ) -> Answer<v1::AssessThreatsResponse> {
        self.call("AssessThreats", request, rakip_wire::assess_threats).await
    }

    async fn deal_roster(&self, request: Request<v1::DealRosterRequest>) -> Answer<v1::DealRosterResponse> {
        self.call("DealRoster", request, rakip_wire::deal_roster).await
    }

    async fn describe_rules(
        &self,
        request: Request<v1::DescribeRulesRequest>,
    ) -> Answer<v1::DescribeRulesResponse> {
        self.call("DescribeRules", request, rakip_wire::describe_rules).await
    }
}

#[tonic::async_trait]
impl RefereeService for Services {
    async fn new_match(&self, request: Request<v1::NewMatchRequest>) -> Answer<v1::NewMatchResponse> {
        self.call("NewMatch", request, rakip_wire::new_match).await
    }

    async fn apply_commands(
        &self,
        request: Request<v1::ApplyCommandsRequest>,
    ) -> Answer<v1::ApplyCommandsResponse> {
        self.call("ApplyCommands", request, rakip_wire::apply_commands).await
    }

    async fn get_view(&self, request: Request<v1::GetViewRequest>) -> Answer<v1::GetViewResponse> {
        self.call("GetView", request, rakip_wire::get_view).await
    }
}
