//! A server on a port of its own, and ways to call it.

use std::net::SocketAddr;
use std::time::Duration;

use bytes::Bytes;
use rakip_server::{Limits, Security, ServeError, Server};
use rakip_wire::Library;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tonic::transport::Channel;
use tonic::{Code, Request, Status};
use tonic_types::StatusExt;

pub const AGES: Duration = Duration::from_secs(3_600);
pub const TWO_SEATS: &str = r#"{"seed": 0, "seats": [{"difficulty": "hard"}, {"difficulty": "easy"}]}"#;

pub struct Running {
    pub address: SocketAddr,
    /// It connects, in the clear, when first used.
    pub channel: Channel,
    pub stop: oneshot::Sender<()>,
    pub served: JoinHandle<Result<(), ServeError>>,
}

pub async fn start() -> Running {
    limited(|_| {}).await
}

pub async fn limited(change: impl FnOnce(&mut Limits)) -> Running {
    let mut limits = Limits::default();
    change(&mut limits);
    launch(limits, Security::default()).await
}

pub async fn launch(limits: Limits, security: Security) -> Running {
    launch_as(|server| server.with_limits(limits).with_security(security)).await
}

pub async fn launch_as(configure: impl FnOnce(Server) -> Server) -> Running {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, (stop, stopped)) = (listener.local_addr().unwrap(), oneshot::channel());
    let server = configure(Server::new(Library::shipped().unwrap()));
    let served = tokio::spawn(server.serve(listener, async { stopped.await.unwrap_or_default() }));
    let channel = Channel::from_shared(format!("http://{address}")).unwrap().connect_lazy();
    Running { address, channel, stop, served }
}

/// The time allowed only turns a hang into a failure.
pub async fn without_hanging<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), future).await.expect("it never happened")
}

fn grpc_post(path: &str) -> http::request::Builder {
    http::Request::post(format!("http://localhost{path}")).header("content-type", "application/grpc")
}

pub fn post(path: &str) -> http::Request<()> {
    grpc_post(path).body(()).unwrap()
}

/// Sends any message to any method.
pub async fn raw<In, Out>(channel: &Channel, path: &'static str, message: In) -> Result<Out, Status>
where
    In: prost::Message + 'static,
    Out: prost::Message + Default + 'static,
{
    let mut client = tonic::client::Grpc::new(channel.clone());
    client.ready().await.unwrap();
    let answer =
        client.unary(Request::new(message), path.parse().unwrap(), tonic_prost::ProstCodec::default());
    answer.await.map(tonic::Response::into_inner)
}

pub fn code_and_reason(status: &Status) -> (Code, String) {
    (status.code(), status.get_details_error_info().unwrap().reason)
}

/// A call to DescribeRules on a connection of its own, whose bytes the test sends when it likes.
pub struct HeldCall {
    pub client: h2::client::SendRequest<Bytes>,
    body: h2::SendStream<Bytes>,
    response: h2::client::ResponseFuture,
}

impl HeldCall {
    pub const PATH: &str = "/rakip.v1.OpponentService/DescribeRules";
    /// The frame of an empty message.
    pub const EMPTY: &[u8] = &[0; 5];

    /// Returns once the server has the call.
    pub async fn open(address: SocketAddr, headers: &[(&str, &str)]) -> Self {
        let (mut client, connection) =
            h2::client::handshake(TcpStream::connect(address).await.unwrap()).await.unwrap();
        tokio::spawn(connection);
        let describe = grpc_post(Self::PATH);
        let request = headers.iter().fold(describe, |request, &(name, value)| request.header(name, value));
        let (response, body) = client.send_request(request.body(()).unwrap(), false).unwrap();
        // Streams are read in order, so the answer to a later one shows that the first has arrived.
        client.send_request(post("/none"), true).unwrap().0.await.unwrap();
        Self { client, body, response }
    }

    pub async fn finish(mut self, bytes: &'static [u8]) -> Option<Status> {
        self.body.send_data(Bytes::from_static(bytes), true).unwrap();
        self.status().await
    }

    /// Nothing if the connection is cut.
    pub async fn status(self) -> Option<Status> {
        let (head, mut body) = self.response.await.ok()?.into_parts();
        while let Some(data) = body.data().await {
            body.flow_control().release_capacity(data.ok()?.len()).unwrap();
        }
        Status::from_header_map(&body.trailers().await.ok()?.unwrap_or(head.headers))
    }

    /// Waits until the server has told the connection to go away.
    pub async fn told_to_go_away(&self) {
        while self.client.clone().ready().await.is_ok() {
            tokio::time::sleep(std::time::Duration::from_millis(5)).await;
        }
    }
}
