//! Editing a record, and giving a review to others.

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![]
}
