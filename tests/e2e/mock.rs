//! A service that misbehaves as a test tells it to.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rakip_proto::v1::opponent_service_server::{OpponentService, OpponentServiceServer};
use rakip_proto::v1::{self, PlanTurnResponse};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};
use tonic_health::ServingStatus;

/// What a call gets. With None it waits for ever.
pub type Reply = Option<Result<PlanTurnResponse, Status>>;

/// Its health is NOT_SERVING.
pub struct Mock {
    pub address: String,
    calls: Arc<AtomicU32>,
    _runtime: Runtime,
}

struct Opponent {
    calls: Arc<AtomicU32>,
    reply: fn(u32) -> Reply,
}

impl Mock {
    /// `reply` is given the number of each PlanTurn, from 0.
    pub fn start(reply: fn(u32) -> Reply) -> Self {
        let (runtime, calls) = (Runtime::new().unwrap(), Arc::<AtomicU32>::default());
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (reporter, health) = tonic_health::server::health_reporter();
        runtime.block_on(reporter.set_service_status("", ServingStatus::NotServing));
        let opponent = OpponentServiceServer::new(Opponent { calls: calls.clone(), reply });
        let router = Server::builder().add_service(opponent).add_service(health);
        runtime.spawn(router.serve_with_incoming(TcpIncoming::from(listener).with_nodelay(Some(true))));
        Self { address, calls, _runtime: runtime }
    }

    pub fn calls(&self) -> u32 {
        self.calls.load(Ordering::SeqCst)
    }
}

#[tonic::async_trait]
impl OpponentService for Opponent {
    async fn plan_turn(&self, _: Request<v1::PlanTurnRequest>) -> Result<Response<PlanTurnResponse>, Status> {
        match (self.reply)(self.calls.fetch_add(1, Ordering::SeqCst)) {
            Some(reply) => reply.map(Response::new),
            None => std::future::pending().await,
        }
    }

    async fn assess_threats(
        &self,
        _: Request<v1::AssessThreatsRequest>,
    ) -> Result<Response<v1::AssessThreatsResponse>, Status> {
        Err(Status::unimplemented("mock"))
    }

    async fn advise(&self, _: Request<v1::AdviseRequest>) -> Result<Response<v1::AdviseResponse>, Status> {
        Err(Status::unimplemented("mock"))
    }

    async fn ping(&self, _: Request<v1::PingRequest>) -> Result<Response<v1::PingResponse>, Status> {
        Err(Status::unimplemented("mock"))
    }

    async fn deal_roster(
        &self,
        _: Request<v1::DealRosterRequest>,
    ) -> Result<Response<v1::DealRosterResponse>, Status> {
        Err(Status::unimplemented("mock"))
    }

    async fn describe_rules(
        &self,
        _: Request<v1::DescribeRulesRequest>,
    ) -> Result<Response<v1::DescribeRulesResponse>, Status> {
        Err(Status::unimplemented("mock"))
    }
}
