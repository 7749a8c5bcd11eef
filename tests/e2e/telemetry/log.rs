//! The log tells of failed handshakes and of reloads, and never holds the server up.

use std::io::{BufRead, BufReader};
use std::process::ChildStderr;

use tonic::transport::ClientTlsConfig;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use super::*;

/// A server whose log nobody reads, and which has had to drop lines.
async fn with_a_full_log() -> (Server, BufReader<ChildStderr>) {
    let folder = Folder::new();
    let mut command = serve(&folder, "--log debug --metrics-listen 127.0.0.1:0", &[]);
    let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = BufReader::new(process.stderr.take().unwrap());
    let mut start = String::new();
    while !start.contains("listening on ") {
        assert_ne!(pipe.read_line(&mut start).unwrap(), 0, "{start}");
    }
    let server = Server { process, address: address_after(&start, "listening on ").unwrap() };
    let metrics = address_after(&start, "metrics on ").unwrap();
    let channel = Endpoint::from_shared(server.url()).unwrap().timeout(HANG).connect().await.unwrap();
    let mut client = OpponentServiceClient::new(channel.clone());
    loop {
        for _ in 0..1_000 {
            client.ping(v1::PingRequest {}).await.unwrap();
        }
        if !get(&metrics, "/metrics").await.contains("rakip_log_dropped_lines_total 0\n") {
            break;
        }
    }
    assert_has(&get(&metrics, "/metrics").await, &["rakip_log_dropped_lines_total "]);
    HealthClient::new(channel).check(HealthCheckRequest::default()).await.unwrap();
    (server, pipe)
}

#[tokio::test]
async fn a_full_pipe_holds_up_neither_calls_nor_health_nor_the_exit() {
    let (mut server, _pipe) = with_a_full_log().await;
    signal(&server, "TERM");
    assert_eq!(eventually(async || server.process.try_wait().unwrap()).await.code(), Some(0));
}

#[tokio::test]
async fn a_log_that_is_read_again_says_how_many_lines_it_lost() {
    let (_server, pipe) = with_a_full_log().await;
    let reading = tokio::task::spawn_blocking(|| {
        pipe.lines().map_while(Result::ok).find(|line| line.contains("lines were dropped"))
    });
    assert_has(&tokio::time::timeout(HANG, reading).await.unwrap().unwrap().unwrap(), &["count="]);
}

/// Writes a new certificate and its key, and gives the certificate.
fn renew(folder: &Folder) -> String {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    folder.write("cert", made.cert.pem());
    folder.write("key", made.signing_key.serialize_pem());
    made.cert.pem()
}

async fn ping_over_tls(server: &Watched, trusted: &str, token: &str) -> Code {
    let tls = ClientTlsConfig::new().ca_certificate(Certificate::from_pem(trusted));
    let endpoint = Endpoint::from_shared(format!("https://{}", server.server.address)).unwrap();
    let mut request = Request::new(v1::PingRequest {});
    request.metadata_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
    let answer =
        OpponentServiceClient::new(endpoint.tls_config(tls).unwrap().connect_lazy()).ping(request).await;
    answer.map_or_else(|status| status.code(), |_| Code::Ok)
}

#[tokio::test]
async fn a_failed_handshake_is_logged_with_its_cause() {
    let folder = Folder::new();
    let certificate = renew(&folder);
    let flags = "--tls-cert cert --tls-key key --tls-client-ca cert";
    let mutual = Watched::start_in(folder, flags, &[]).await;
    let plain = Watched::start("", &[]).await;
    for (server, cause) in [(mutual, "no certificates"), (plain, "other than HTTP")] {
        // A balancer's check of the port is no failure, and must not take the place of the line below.
        drop(TcpStream::connect(&server.server.address).await.unwrap());
        assert_ne!(ping_over_tls(&server, &certificate, "zqx").await, Code::Ok);
        server.until_logged("a handshake failed").await;
        assert_has(&server.stop().await, &[cause, "peer=127.0.0.1:"]);
    }
}

#[tokio::test]
async fn sighup_reloads_the_certificate_and_tokens_or_else_keeps_the_old_ones() {
    let folder = Folder::new();
    let old = renew(&folder);
    folder.write("tokens", "old");
    let server = Watched::start_in(folder, "--tls-cert cert --tls-key key --token-file tokens", &[]).await;

    server.folder.write("tokens", "new");
    server.folder.write("key", "-----BEGIN PRIVATE KEY zqx\n");
    signal(&server.server, "HUP");
    server.until_logged("cannot reload").await;
    assert_eq!(ping_over_tls(&server, &old, "old").await, Code::Ok);
    assert_eq!(ping_over_tls(&server, &old, "new").await, Code::Unauthenticated);

    let new = renew(&server.folder);
    signal(&server.server, "HUP");
    server.until_logged("reloaded").await;
    assert_eq!(ping_over_tls(&server, &new, "new").await, Code::Ok);
    assert_eq!(ping_over_tls(&server, &new, "old").await, Code::Unauthenticated);
    assert!(!server.stop().await.contains("zqx"));
}
