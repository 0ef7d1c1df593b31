//! Files to pictures, pictures to sights, and sights to moves.

mod annotation;
mod following;
mod noisy_films;
mod pictures;
mod scanning;
mod tracking;
