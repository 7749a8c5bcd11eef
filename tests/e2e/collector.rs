//! An OTLP receiver that keeps what it is sent.

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::routing::post;
use opentelemetry_proto::tonic::collector::metrics::v1::metrics_service_server::{
    MetricsService, MetricsServiceServer,
};
use opentelemetry_proto::tonic::collector::metrics::v1::{
    ExportMetricsServiceRequest, ExportMetricsServiceResponse,
};
use opentelemetry_proto::tonic::collector::trace::v1::trace_service_server::{
    TraceService, TraceServiceServer,
};
use opentelemetry_proto::tonic::collector::trace::v1::{
    ExportTraceServiceRequest, ExportTraceServiceResponse,
};
use opentelemetry_proto::tonic::metrics::v1::{Metric, ResourceMetrics};
use opentelemetry_proto::tonic::trace::v1::{ResourceSpans, Span};
use prost::Message;
use tonic::service::Routes;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Server, ServerTlsConfig};
use tonic::{Request, Response, Status};

#[derive(Debug, Clone, Default)]
pub struct Collector {
    pub address: String,
    pub traces: Arc<Mutex<Vec<ResourceSpans>>>,
    pub metrics: Arc<Mutex<Vec<ResourceMetrics>>>,
}

impl Collector {
    pub fn start(tls: Option<ServerTlsConfig>) -> Self {
        let incoming = TcpIncoming::bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let collector = Self { address: incoming.local_addr().unwrap().to_string(), ..Self::default() };
        let mut server = tls.map_or_else(Server::builder, |tls| Server::builder().tls_config(tls).unwrap());
        let router = server
            .add_service(TraceServiceServer::new(collector.clone()))
            .add_service(MetricsServiceServer::new(collector.clone()));
        tokio::spawn(router.serve_with_incoming(incoming));
        collector
    }

    /// It takes OTLP over HTTP/1.1, and no gRPC.
    pub fn start_http() -> Self {
        let incoming = TcpIncoming::bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let collector = Self { address: incoming.local_addr().unwrap().to_string(), ..Self::default() };
        let Self { traces, metrics, .. } = collector.clone();
        let take_traces = move |body: Bytes| async move {
            traces.lock().unwrap().extend(ExportTraceServiceRequest::decode(body).unwrap().resource_spans);
        };
        let take_metrics = move |body: Bytes| async move {
            metrics
                .lock()
                .unwrap()
                .extend(ExportMetricsServiceRequest::decode(body).unwrap().resource_metrics);
        };
        let paths = axum::Router::new()
            .route("/v1/traces", post(take_traces))
            .route("/v1/metrics", post(take_metrics));
        let router = Server::builder().accept_http1(true).add_routes(Routes::from(paths));
        tokio::spawn(router.serve_with_incoming(incoming));
        collector
    }

    pub fn spans(&self) -> Vec<Span> {
        let traces = self.traces.lock().unwrap().clone();
        traces.into_iter().flat_map(|it| it.scope_spans).flat_map(|it| it.spans).collect()
    }

    /// The last report of a metric.
    pub fn metric(&self, name: &str) -> Option<Metric> {
        let metrics = self.metrics.lock().unwrap().clone();
        metrics
            .into_iter()
            .flat_map(|it| it.scope_metrics)
            .flat_map(|it| it.metrics)
            .rfind(|it| it.name == name)
    }
}

#[tonic::async_trait]
impl TraceService for Collector {
    async fn export(
        &self,
        request: Request<ExportTraceServiceRequest>,
    ) -> Result<Response<ExportTraceServiceResponse>, Status> {
        self.traces.lock().unwrap().extend(request.into_inner().resource_spans);
        Ok(Response::new(Default::default()))
    }
}

#[tonic::async_trait]
impl MetricsService for Collector {
    async fn export(
        &self,
        request: Request<ExportMetricsServiceRequest>,
    ) -> Result<Response<ExportMetricsServiceResponse>, Status> {
        self.metrics.lock().unwrap().extend(request.into_inner().resource_metrics);
        Ok(Response::new(Default::default()))
    }
}
