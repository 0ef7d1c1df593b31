//! Requests for diagrams.
