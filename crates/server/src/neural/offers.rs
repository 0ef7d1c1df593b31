//! The networks that are downloaded by name from KataGo's own site.

use std::env;

/// Stands for the first offer.
pub const RECOMMENDED: &str = "recommended";

const SITE: &str = "https://media.katagotraining.org/uploaded/networks/models/kata1";
/// Names another address that holds the same files.
const MIRROR: &str = "RANKA_MODEL_MIRROR";

pub struct Offer {
    pub name: &'static str,
    file: &'static str,
    /// Roughly, and only to be shown before the download begins.
    pub megabytes: u32,
}

impl Offer {
    /// The quickest first: on a CPU its many more visits make up for a weaker judgement.
    pub const ALL: &[Offer] = &[
        Offer {
            name: "b10c128",
            file: "kata1-b10c128-s1141046784-d204142634.txt.gz",
            megabytes: 14,
        },
        Offer {
            name: "b18c384nbt",
            file: "kata1-b18c384nbt-s9996604416-d4316597426.bin.gz",
            megabytes: 98,
        },
        Offer {
            name: "b28c512nbt",
            file: "kata1-b28c512nbt-s13255194368-d5935380940.bin.gz",
            megabytes: 271,
        },
    ];

    pub fn named(name: &str) -> Option<&'static Offer> {
        (Offer::ALL.iter())
            .find(|offer| offer.name == name || name == RECOMMENDED && offer.is_recommended())
    }

    pub fn is_recommended(&self) -> bool {
        self.name == Offer::ALL[0].name
    }

    pub fn url(&self) -> String {
        let mirror = env::var(MIRROR).ok().filter(|mirror| !mirror.is_empty());
        let site = mirror.as_deref().unwrap_or(SITE);
        format!("{}/{}", site.trim_end_matches('/'), self.file)
    }
}
