use rakip_proto::v1;
use rakip_proto::v1::opponent_service_client::OpponentServiceClient;
use rakip_server::{Limits, LiveSecurity, Security, ServeError};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use tonic::Code;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Identity};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::running::{HeldCall, Running, launch, launch_as, raw};

struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    fn new() -> Self {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        Self(CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap())
    }

    /// A certificate and its key.
    fn issue(&self) -> (String, String) {
        let key = KeyPair::generate().unwrap();
        let certificate =
            CertificateParams::new(["localhost".into()]).unwrap().signed_by(&key, &self.0).unwrap();
        (certificate.pem(), key.serialize_pem())
    }

    fn security(&self, clients: Option<&Self>) -> Security {
        let ((certificate, key), clients) = (self.issue(), clients.map(|clients| clients.0.pem()));
        Security::default().with_tls(
            certificate.as_bytes(),
            key.as_bytes(),
            clients.as_deref().map(str::as_bytes),
        )
    }

    async fn serve(&self, clients: Option<&Self>) -> Running {
        launch(Limits::default(), self.security(clients)).await
    }
}

async fn answers(channel: Channel) -> bool {
    OpponentServiceClient::new(channel).describe_rules(v1::DescribeRulesRequest::default()).await.is_ok()
}

fn over_tls(running: &Running, trusted: &Authority, signer: Option<&Authority>) -> Channel {
    let tls = ClientTlsConfig::new()
        .ca_certificate(Certificate::from_pem(trusted.0.pem()))
        .domain_name("localhost");
    let tls = signer
        .map(Authority::issue)
        .into_iter()
        .fold(tls, |tls, (certificate, key)| tls.identity(Identity::from_pem(certificate, key)));
    Channel::from_shared(format!("https://{}", running.address))
        .unwrap()
        .tls_config(tls)
        .unwrap()
        .connect_lazy()
}

#[tokio::test]
async fn tls_serves_only_a_client_that_speaks_it_and_trusts_the_server() {
    let authority = Authority::new();
    let running = authority.serve(None).await;
    assert!(!answers(running.channel.clone()).await);
    assert!(!answers(over_tls(&running, &Authority::new(), None)).await);
    assert!(answers(over_tls(&running, &authority, None)).await);
}

#[tokio::test]
async fn mutual_tls_refuses_a_missing_or_foreign_certificate() {
    let (authority, clients) = (Authority::new(), Authority::new());
    let running = authority.serve(Some(&clients)).await;
    assert!(!answers(over_tls(&running, &authority, None)).await);
    assert!(!answers(over_tls(&running, &authority, Some(&authority))).await);
    assert!(answers(over_tls(&running, &authority, Some(&clients))).await);
}

#[tokio::test]
async fn a_key_that_does_not_fit_the_certificate_stops_the_start() {
    let ((certificate, _), (_, key)) = (Authority::new().issue(), Authority::new().issue());
    let running =
        launch(Limits::default(), Security::default().with_tls(certificate.as_bytes(), key.as_bytes(), None))
            .await;
    assert!(matches!(running.served.await.unwrap(), Err(ServeError::Tls(_))));
}

#[tokio::test]
async fn all_but_health_needs_one_of_the_tokens() {
    let security = Security::default().with_token("old").with_token("new");
    assert!(!format!("{security:?}").contains("old"));
    let running = launch(Limits::default(), security).await;
    for accepted in ["Bearer old", "bearer new"] {
        let call = HeldCall::open(running.address, &[("authorization", accepted)]).await;
        assert_eq!(call.finish(HeldCall::EMPTY).await.unwrap().code(), Code::Ok);
    }
    for refused in ["", "old", "Bearer", "Bearer ", "Bearer ol", "Bearer older", "Bearer OLD", "Basic old"] {
        let call = HeldCall::open(running.address, &[("authorization", refused)]).await;
        assert_eq!(call.status().await.unwrap().code(), Code::Unauthenticated, "{refused:?}");
    }
    for path in
        ["/rakip.v1.RefereeService/GetView", "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"]
    {
        assert_eq!(
            raw::<(), ()>(&running.channel, path, ()).await.unwrap_err().code(),
            Code::Unauthenticated
        );
    }
    HealthClient::new(running.channel).check(HealthCheckRequest::default()).await.unwrap();
}

#[test]
fn tls_alone_admits_anyone() {
    let tls = Security::default().with_tls(b"", b"", None);
    assert!(Security::default().admits_anyone() && tls.admits_anyone());
    assert!(!tls.with_token("sesame").admits_anyone());
    assert!(!Security::default().with_tls(b"", b"", Some(b"")).admits_anyone());
}

#[tokio::test]
async fn a_new_certificate_serves_new_connections_and_leaves_open_ones_alone() {
    let (old, new) = (Authority::new(), Authority::new());
    let live = LiveSecurity::new(old.security(None)).unwrap();
    let running = launch_as(|server| server.with_live_security(live.clone())).await;
    let open = over_tls(&running, &old, None);
    assert!(answers(open.clone()).await);
    live.replace(new.security(None)).unwrap();
    assert!(answers(over_tls(&running, &new, None)).await);
    assert!(!answers(over_tls(&running, &old, None)).await);
    assert!(answers(open).await);
}

#[test]
fn a_replacement_cannot_drop_a_guard() {
    let authority = Authority::new();
    let live = LiveSecurity::new(authority.security(Some(&authority)).with_token("old")).unwrap();
    for (weaker, guard) in [
        (Security::default().with_token("new"), "TLS"),
        (authority.security(None).with_token("new"), "client certificates"),
        (authority.security(Some(&authority)), "tokens"),
    ] {
        assert!(matches!(live.replace(weaker), Err(ServeError::GuardDropped(dropped)) if dropped == guard));
    }
}
