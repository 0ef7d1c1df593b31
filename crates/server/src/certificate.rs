//! The certificate that Ranka makes for itself. A browser remembers the one that it was told to
//! accept, so it is kept until it has to change.

use std::{error::Error, fs, net::IpAddr, path::PathBuf, sync::Arc, time::Duration};

use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair, KeyUsagePurpose};
use rustls::{ServerConfig, crypto::ring, pki_types::PrivatePkcs8KeyDer};
use serde::{Deserialize, Serialize};

use crate::{folder::write_whole, network};

const DAY: i64 = 86_400_000;
/// Apple's systems and Chrome refuse more than 398.
const VALID_DAYS: i64 = 390;
/// For phones whose clocks are a little out, either way.
const MARGIN: i64 = 2 * DAY;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// One file, so that a key never outlives its certificate. Times are milliseconds since 1970.
#[derive(Serialize, Deserialize)]
struct Stored {
    names: Vec<String>,
    from: i64,
    until: i64,
    /// X.509 and PKCS #8, in DER.
    certificate: Vec<u8>,
    key: Vec<u8>,
}

pub struct Certificate {
    path: PathBuf,
    /// What was given to `--host`, if that is a name.
    host_name: Option<String>,
    current: Option<(Stored, Arc<ServerConfig>)>,
}

impl Certificate {
    /// A file that is missing or damaged is replaced at the first use.
    pub fn kept_at(path: PathBuf, host: &str) -> Certificate {
        let load = || -> Fallible<_> {
            let stored: Stored = serde_json::from_slice(&fs::read(&path)?)?;
            let config = stored.config()?;
            Ok((stored, config))
        };
        Certificate {
            current: load().ok(),
            host_name: host.parse::<IpAddr>().is_err().then(|| host.to_owned()),
            path,
        }
    }

    /// How to answer at one of this machine's addresses, with a new certificate if need be.
    pub fn config(&mut self, address: IpAddr, now: i64) -> Fallible<Arc<ServerConfig>> {
        let mut names = vec![address.to_canonical().to_string()];
        names.extend(self.host_name.clone());
        if let Some((stored, config)) = &self.current
            && (stored.from..stored.until - MARGIN).contains(&now)
            && names.iter().all(|name| stored.names.contains(name))
        {
            return Ok(config.clone());
        }
        names.extend(["localhost", "127.0.0.1", "::1"].map(str::to_owned));
        names.extend(network::addresses().iter().map(IpAddr::to_string));
        names.sort_unstable();
        names.dedup();
        let stored = Stored::make(names, now)?;
        let config = stored.config()?;
        write_whole(&self.path, &serde_json::to_string(&stored)?)?;
        self.current = Some((stored, config.clone()));
        Ok(config)
    }
}

impl Stored {
    fn make(names: Vec<String>, now: i64) -> Fallible<Stored> {
        let from = (now - MARGIN).max(0);
        let until = from + VALID_DAYS * DAY;
        let time = |at: i64| rcgen::date_time_ymd(1970, 1, 1) + Duration::from_millis(at as u64);
        let mut params = CertificateParams::new(names.clone())?;
        (params.not_before, params.not_after) = (time(from), time(until));
        params.distinguished_name.push(DnType::CommonName, "Ranka");
        params.is_ca = IsCa::ExplicitNoCa;
        params.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        let key = KeyPair::generate()?;
        Ok(Stored {
            names,
            from,
            until,
            certificate: params.self_signed(&key)?.der().to_vec(),
            key: key.serialize_der(),
        })
    }

    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but builds anywhere"
    )]
    fn config(&self) -> Fallible<Arc<ServerConfig>> {
        let key = PrivatePkcs8KeyDer::from(self.key.clone());
        let mut config = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()))
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![self.certificate.clone().into()], key.into())?;
        config.alpn_protocols = vec![b"http/1.1".to_vec()];
        Ok(Arc::new(config))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: i64 = 20_000 * DAY;

    #[test]
    fn it_is_kept_until_it_is_too_old_damaged_or_for_another_address() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("certificate.json");
        let file_after = |host: &str, address: [u8; 4], now| {
            let mut certificate = Certificate::kept_at(path.clone(), host);
            certificate.config(address.into(), now).unwrap();
            fs::read(&path).unwrap()
        };
        let (here, moved) = ([127, 0, 0, 1], [127, 0, 0, 9]);
        let first = file_after("0.0.0.0", here, NOW);
        assert_eq!(file_after("0.0.0.0", here, NOW + 380 * DAY), first);

        let later = NOW + 387 * DAY;
        let renewed = file_after("0.0.0.0", here, later);
        assert_ne!(renewed, first);
        let widened = file_after("0.0.0.0", moved, later);
        assert_ne!(widened, renewed);
        assert_eq!(file_after("0.0.0.0", here, later), widened);
        assert_ne!(file_after("club.example", here, later), widened);

        fs::write(&path, "{").unwrap();
        let mended: Stored = serde_json::from_slice(&file_after("::", here, later)).unwrap();
        assert!(mended.from < later && mended.until - mended.from < 398 * DAY);
    }
}
