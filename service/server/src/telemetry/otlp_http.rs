//! The client that exports OTLP over HTTP.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::{Request, Response};
use hyper_rustls::{ConfigBuilderExt, HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use opentelemetry_http::hyper::HyperClient;
use opentelemetry_http::{HttpClient, HttpError};
use tokio::runtime::Handle;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

use crate::security::{certificates, crypto_provider};

/// The PEM files that reach a collector over TLS.
pub(super) struct Pems {
    /// Trusted in place of the system's authorities.
    pub authority: Option<Vec<u8>>,
    /// A certificate chain and its key.
    pub identity: Option<(Vec<u8>, Vec<u8>)>,
}

/// The SDK exports from threads of its own, so each request is handed to the server's runtime.
#[derive(Debug)]
pub(super) struct Client {
    hyper: Arc<HyperClient<HttpsConnector<HttpConnector>>>,
    runtime: Handle,
}

impl Client {
    pub fn new(tls: Option<Pems>, timeout: Duration) -> Result<Self, Box<dyn Error>> {
        let builder =
            ClientConfig::builder_with_provider(crypto_provider()).with_safe_default_protocol_versions()?;
        let mut roots = RootCertStore::empty();
        let builder = match tls.as_ref().map(|pems| &pems.authority) {
            None => builder.with_root_certificates(roots),
            Some(None) => builder.with_native_roots()?,
            Some(Some(pem)) => {
                roots.add_parsable_certificates(chain(pem)?);
                builder.with_root_certificates(roots)
            }
        };
        let config = match tls.and_then(|pems| pems.identity) {
            Some((certificate, key)) => {
                let key =
                    PrivateKeyDer::from_pem_slice(&key).map_err(|_| "the key is not a private key in PEM")?;
                builder.with_client_auth_cert(chain(&certificate)?, key)?
            }
            None => builder.with_no_client_auth(),
        };
        let connector =
            HttpsConnectorBuilder::new().with_tls_config(config).https_or_http().enable_http1().build();
        Ok(Self {
            hyper: Arc::new(HyperClient::new(connector, timeout, None)),
            runtime: Handle::try_current()?,
        })
    }
}

fn chain(pem: &[u8]) -> Result<Vec<CertificateDer<'static>>, &'static str> {
    certificates(pem).ok_or("a certificate is not PEM")
}

#[tonic::async_trait]
impl HttpClient for Client {
    async fn send_bytes(&self, request: Request<Bytes>) -> Result<Response<Bytes>, HttpError> {
        let hyper = self.hyper.clone();
        self.runtime.spawn(async move { hyper.send_bytes(request).await }).await?
    }
}
