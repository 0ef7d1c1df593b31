//! Requests for analysis and reviews.
