//! What each address has used lately.

use std::{
    collections::HashMap,
    mem,
    net::{IpAddr, Ipv6Addr},
};

use super::{Bucket, stated};

/// What an address is counted under. One IPv6 subscriber has a whole /64 to choose from.
pub fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

#[derive(Clone, Copy)]
pub enum Rate {
    Requests,
    NewGames,
    NewGuests,
    Uploads,
    UploadedBytes,
}

type Account = [Bucket; 5];

/// In the order of [`Rate`].
const UNUSED: Account = [
    stated::REQUESTS,
    stated::NEW_GAMES,
    stated::NEW_GUESTS,
    stated::UPLOADS,
    stated::UPLOADED_BYTES,
];

impl Rate {
    /// Its label in the metrics, and what a refusal says that there were too many of.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Rate::Requests => ("requests", "requests"),
            Rate::NewGames => ("new-games", "new games"),
            Rate::NewGuests => ("new-guests", "new guests"),
            Rate::Uploads => ("uploads", "files"),
            Rate::UploadedBytes => ("uploaded-bytes", "large files"),
        }
    }
}

/// Two generations. When the newer is full the older is forgotten, less those heard from since.
#[derive(Default)]
pub struct Accounts {
    newer: HashMap<IpAddr, Box<Account>>,
    older: HashMap<IpAddr, Box<Account>>,
}

impl Accounts {
    pub fn bucket(&mut self, address: IpAddr, rate: Rate) -> &mut Bucket {
        if self.newer.len() >= stated::ADDRESSES / 2 && !self.newer.contains_key(&address) {
            let kept = self.older.remove_entry(&address);
            self.older = mem::replace(&mut self.newer, kept.into_iter().collect());
        }
        let recall = || self.older.remove(&address).unwrap_or(Box::new(UNUSED));
        &mut self.newer.entry(address).or_insert_with(recall)[rate as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    #[test]
    fn a_crowd_of_addresses_neither_fills_memory_nor_clears_a_busy_ones_account() {
        let (mut accounts, now) = (Accounts::default(), Instant::now());
        let busy = IpAddr::from([203, 0, 113, 1]);
        while accounts.bucket(busy, Rate::NewGames).take(now) {}
        for number in 0..stated::ADDRESSES as u128 * 2 {
            let passing = Ipv6Addr::from_bits(0x2001_0db8 << 96 | number << 64);
            assert!(accounts.bucket(passing.into(), Rate::NewGames).take(now));
            if number % 1000 == 0 {
                assert!(!accounts.bucket(busy, Rate::NewGames).take(now));
            }
        }
        assert!(accounts.newer.len() + accounts.older.len() <= stated::ADDRESSES);
    }

    #[test]
    fn ipv6_counts_by_its_first_half_and_a_mapped_address_as_itself() {
        let of = |address: &str| subscriber(address.parse().unwrap());
        assert_eq!(of("2001:db8:0:1::7"), of("2001:db8:0:1:ffff::8"));
        assert_ne!(of("2001:db8:0:1::7"), of("2001:db8:0:2::7"));
        assert_eq!(of("::ffff:203.0.113.1"), of("203.0.113.1"));
        assert_ne!(of("::ffff:203.0.113.1"), of("::ffff:203.0.113.2"));
    }
}
