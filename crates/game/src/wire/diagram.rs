//! Diagrams.

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![]
}
