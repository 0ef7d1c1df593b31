//! Files to pictures, and sights to moves.

mod annotation;
mod following;
mod noisy_films;
mod pictures;
