//! Deleting, reordering and grafting variations.
