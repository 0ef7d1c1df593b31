//! Diagrams of a document.
