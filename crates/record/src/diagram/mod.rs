//! Diagrams of a record, as text and as SVG.
