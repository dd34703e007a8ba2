//! The server's secrets: its TLS certificate, and the RSA key that shields a password without TLS.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use rsa::pkcs8::{DecodePrivateKey, EncodePrivateKey, EncodePublicKey, LineEnding};
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::private_file;

/// The size that MySQL's clients expect.
const RSA_BITS: usize = 2048;

pub struct Keys {
    pub tls: TlsAcceptor,
    rsa: OnceCell<Arc<RsaKey>>,
    rsa_path: Option<PathBuf>,
}

pub struct RsaKey {
    private: rsa::PrivateKey,
    pub public_pem: String,
}

impl Keys {
    /// Without a data directory, the keys last as long as the process.
    pub fn new(data_dir: Option<&Path>, own_tls: Option<TlsAcceptor>, host: &str) -> Result<Self> {
        let tls = own_tls.map_or_else(|| self_signed_tls(data_dir, host), Ok)?;
        let rsa_path = data_dir.map(|directory| directory.join("rsa-key.pem"));
        Ok(Self { tls, rsa: OnceCell::new(), rsa_path })
    }

    /// Making the key would slow a first start several times over, so it waits for its first use.
    pub async fn rsa(&self) -> Result<Arc<RsaKey>> {
        let path = self.rsa_path.clone();
        let load = move || RsaKey::load_or_make(path.as_deref()).map(Arc::new);
        self.rsa.get_or_try_init(|| async { spawn_blocking(load).await? }).await.cloned()
    }
}

impl RsaKey {
    fn load_or_make(path: Option<&Path>) -> Result<Self> {
        let private = match path.map(private_file::read).transpose()?.flatten() {
            Some(pem) => rsa::PrivateKey::from_pkcs8_pem(&pem).context("rsa-key.pem is damaged")?,
            None => {
                let private = rsa::PrivateKey::new(&mut getrandom::SysRng, RSA_BITS)?;
                if let Some(path) = path {
                    private_file::write(path, &private.to_pkcs8_pem(LineEnding::LF)?)?;
                }
                private
            }
        };
        let public_pem = private.to_public_key().to_public_key_pem(LineEnding::LF)?;
        Ok(Self { private, public_pem })
    }

    /// Undoes what a client does to its password: XOR with the nonce, then RSA-OAEP.
    pub fn reveal(&self, message: &[u8], nonce: &[u8]) -> Option<Vec<u8>> {
        let masked = self.private.oaep_decrypt::<sha1::Sha1>(message).ok()?;
        Some(masked.iter().zip(nonce.iter().cycle()).map(|(byte, mask)| byte ^ mask).collect())
    }
}

pub fn load_tls(certificate: &Path, key: &Path) -> Result<TlsAcceptor> {
    let read = |path: &Path| {
        std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
    };
    acceptor(&read(certificate)?, &read(key)?).with_context(|| {
        format!("cannot use {} and {} for TLS", certificate.display(), key.display())
    })
}

fn self_signed_tls(data_dir: Option<&Path>, host: &str) -> Result<TlsAcceptor> {
    let paths = data_dir.map(|dir| (dir.join("tls-cert.pem"), dir.join("tls-key.pem")));
    if let Some((certificate, key)) = &paths
        && certificate.exists()
    {
        return load_tls(certificate, key);
    }
    let mut names = ["localhost", "127.0.0.1", "::1"].map(String::from).to_vec();
    if !names.iter().any(|name| name == host) {
        names.push(host.into());
    }
    let mut parameters = rcgen::CertificateParams::new(names)?;
    parameters.distinguished_name.push(rcgen::DnType::CommonName, "Rutile");
    let key_pair = rcgen::KeyPair::generate()?;
    let (certificate, key) = (parameters.self_signed(&key_pair)?.pem(), key_pair.serialize_pem());
    if let Some((certificate_path, key_path)) = &paths {
        // The key comes first, so that a certificate on disk always has one.
        private_file::write(key_path, &key)?;
        private_file::write(certificate_path, &certificate)?;
    }
    acceptor(certificate.as_bytes(), key.as_bytes())
}

fn acceptor(certificate_pem: &[u8], key_pem: &[u8]) -> Result<TlsAcceptor> {
    let chain = CertificateDer::pem_slice_iter(certificate_pem).collect::<Result<_, _>>()?;
    let key =
        PrivateKeyDer::from_pem_slice(key_pem).map_err(|_| anyhow!("found no private key"))?;
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is quick to build")]
    let provider = Arc::new(ring::default_provider());
    let config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)?;
    Ok(Arc::new(config).into())
}

/// Five secret bits in each, from letters and digits that need no quoting and do not look alike.
pub fn random_letters<const N: usize>() -> std::io::Result<[u8; N]> {
    const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)?;
    Ok(bytes.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]))
}
