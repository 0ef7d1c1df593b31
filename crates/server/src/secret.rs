//! Unguessable names, and what is kept of them.

use sha2::{Digest, Sha256};

const SECRET_BYTES: usize = 16;

fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits
        .map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
        .collect()
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random numbers");
    bytes
}

pub fn random_number() -> u64 {
    u64::from_le_bytes(random())
}

/// 128 random bits, for an id, a token or a key.
pub fn generate() -> String {
    hex(&random::<SECRET_BYTES>())
}

/// Whether [`generate`] could have made this.
pub fn is_well_formed(text: &str) -> bool {
    text.len() == 2 * SECRET_BYTES && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// What is stored in place of a secret. Secrets are random, so they need no salt or stretching.
/// They are compared by this too, so that the time taken tells nothing about them.
pub fn hash(secret: &str) -> String {
    hex(&Sha256::digest(secret))
}

/// Whoever holds this is the host.
#[derive(Clone)]
pub struct HostKey(pub(crate) String);

impl HostKey {
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// A public name for the data folder.
    pub fn instance(&self) -> String {
        hash(&format!("instance {}", self.0))[..12].to_owned()
    }

    /// What the host's browser keeps in place of the key.
    pub(crate) fn cookie(&self) -> String {
        hash(&format!("cookie {}", self.0))
    }
}
