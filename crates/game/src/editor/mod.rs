//! Changing a record.
