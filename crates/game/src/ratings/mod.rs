//! A player's rank or rating over time.
