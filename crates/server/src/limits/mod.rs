//! Keeps one address or one guest from using up what all must share.

mod accounts;
mod bucket;
mod places;
pub mod stated;

use std::{collections::BTreeMap, net::IpAddr, sync::Mutex, time::Instant};

use ranka_game::wire::ErrorCode;

use self::accounts::Accounts;
pub use self::{
    accounts::{Rate, subscriber},
    bucket::Bucket,
    places::{Full, Place, Places},
};
use crate::{
    error::{ApiError, ApiResult},
    identity::HOST,
    locked,
    peer::Peer,
    store::Store,
};

/// Held while a socket, or a request that waits for news, lasts.
pub type SocketPlace = Place<IpAddr>;

pub struct Limits {
    /// Without a proxy, loopback is this machine's own user. With one it may be anybody.
    spares_loopback: bool,
    accounts: Mutex<Accounts>,
    pub connections: Places<IpAddr>,
    pub sockets: Places<IpAddr>,
    refusals: Mutex<BTreeMap<&'static str, u64>>,
}

impl Limits {
    pub fn new(spares_loopback: bool, connections: usize) -> Limits {
        let sockets = stated::SOCKETS.min(connections / 4 * 3);
        Limits {
            spares_loopback,
            accounts: Mutex::default(),
            connections: Places::new(connections, stated::CONNECTIONS_OF_AN_ADDRESS),
            sockets: Places::new(sockets, stated::SOCKETS_OF_AN_ADDRESS),
            refusals: Mutex::default(),
        }
    }

    /// A place for a connection. A proxy's has no address, since it speaks for many.
    pub fn connection(&self, address: Option<IpAddr>) -> Option<Place<IpAddr>> {
        let holder = address.and_then(|address| self.counted(address));
        let place = self.connections.take(holder);
        place.inspect_err(|_| self.refused("connections")).ok()
    }

    pub fn socket(&self, peer: &Peer) -> ApiResult<SocketPlace> {
        let place = self.sockets.take(self.counted(peer.address));
        place.map_err(|full| {
            self.refused("sockets");
            let message = match full {
                Full::InAll => "Ranka has as many pages open as it can serve. Try again later.",
                Full::ForThisOne => "Too many pages are open from your network. Close some.",
            };
            ApiError::new(ErrorCode::TooMany, message)
        })
    }

    /// To be asked before anything is added to a library.
    pub async fn admit_game(&self, store: &Store, peer: &Peer, owner: &str) -> ApiResult<()> {
        if owner == HOST {
            return Ok(());
        }
        self.admit(peer, Rate::NewGames)?;
        if store.count_games(owner).await? < stated::GAMES_OF_A_GUEST {
            return Ok(());
        }
        Err(self.library_is_full())
    }

    pub fn library_is_full(&self) -> ApiError {
        self.refused("games-kept");
        let message = format!(
            "A guest can keep {} games here. Delete one to make room.",
            stated::GAMES_OF_A_GUEST
        );
        ApiError::new(ErrorCode::TooMany, message)
    }

    /// Counts one more of something against the peer's address.
    pub fn admit(&self, peer: &Peer, rate: Rate) -> ApiResult<()> {
        self.afford(peer, rate, 1)?;
        self.spend(peer, rate, 1);
        Ok(())
    }

    /// Refuses, with how long to wait, unless the peer's address has so much left.
    pub fn afford(&self, peer: &Peer, rate: Rate, amount: usize) -> ApiResult<()> {
        let wait = self.with_bucket(peer, rate, |bucket, now| {
            bucket.wait_for(amount as f64, now)
        });
        let Some(wait) = wait.filter(|wait| !wait.is_zero()) else {
            return Ok(());
        };
        let (label, things) = rate.names();
        self.refused(label);
        let seconds = wait.as_secs_f64().ceil() as u32;
        let message =
            format!("Too many {things} have come from your network. Try again in {seconds} s.");
        Err(ApiError::new(ErrorCode::TooFast, message).retry_after(seconds))
    }

    pub fn spend(&self, peer: &Peer, rate: Rate, amount: usize) {
        self.with_bucket(peer, rate, |bucket, now| bucket.spend(amount as f64, now));
    }

    /// How often each limit has refused.
    pub fn refusals(&self) -> BTreeMap<&'static str, u64> {
        locked(&self.refusals).clone()
    }

    fn with_bucket<T>(
        &self,
        peer: &Peer,
        rate: Rate,
        apply: impl FnOnce(&mut Bucket, Instant) -> T,
    ) -> Option<T> {
        let address = self.counted(peer.address)?;
        let mut accounts = locked(&self.accounts);
        Some(apply(accounts.bucket(address, rate), Instant::now()))
    }

    fn counted(&self, address: IpAddr) -> Option<IpAddr> {
        (!self.spares_loopback || !address.is_loopback()).then(|| subscriber(address))
    }

    fn refused(&self, limit: &'static str) {
        *locked(&self.refusals).entry(limit).or_default() += 1;
    }
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;

    use super::*;

    fn sockets(limits: &Limits, address: [u8; 4]) -> Vec<SocketPlace> {
        let peer = Peer {
            address: address.into(),
            secure: false,
        };
        std::iter::from_fn(|| limits.socket(&peer).ok()).collect()
    }

    #[test]
    fn an_address_has_its_share_of_sockets_and_this_machines_user_all_that_are_left() {
        let at_home = Limits::new(true, stated::CONNECTIONS);
        let club = sockets(&at_home, [203, 0, 113, 1]);
        assert_eq!(club.len(), stated::SOCKETS_OF_AN_ADDRESS);
        let own = sockets(&at_home, [127, 0, 0, 1]);
        assert_eq!(club.len() + own.len(), stated::SOCKETS);
        assert_eq!(at_home.refusals()["sockets"], 2);

        let behind_a_proxy = Limits::new(false, stated::CONNECTIONS);
        assert_eq!(sockets(&behind_a_proxy, [127, 0, 0, 1]).len(), club.len());
    }

    #[test]
    fn a_file_past_the_allowance_is_told_how_long_to_wait() {
        let limits = Limits::new(true, stated::CONNECTIONS);
        let peer = Peer {
            address: [203, 0, 113, 1].into(),
            secure: false,
        };
        let file = 512 << 20;
        for _ in 0..4 {
            limits.afford(&peer, Rate::UploadedBytes, file).unwrap();
            limits.spend(&peer, Rate::UploadedBytes, file);
        }
        let refused = limits.afford(&peer, Rate::UploadedBytes, file);
        let reply = refused.unwrap_err().into_response();
        let wait = reply.headers()["retry-after"].to_str().unwrap();
        assert!((100..=256).contains(&wait.parse().unwrap()), "{wait}");
    }

    #[test]
    fn sockets_leave_connections_for_moves() {
        assert_eq!(sockets(&Limits::new(true, 100), [127, 0, 0, 1]).len(), 75);
    }
}
