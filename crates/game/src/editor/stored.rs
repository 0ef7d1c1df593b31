//! Edits as they are stored. They speak of nodes and properties alone, so no later change to the
//! rules, to a reader or to what a request means can alter an edited record.

use ranka_record::Node;
use serde::{Deserialize, Serialize};

/// A property's name and values, as in SGF but not escaped.
pub type StoredProperty = (String, Vec<String>);

/// The id of a node's parent, which for the root is its own, and its properties.
pub type StoredNode = (u32, Vec<StoredProperty>);

/// One edit. A node's id is its place among all the nodes that the record has ever had.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edition {
    /// With the first change: the tree as the file was read then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub base: Vec<StoredNode>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history: Option<History>,
    /// The node that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub node: Option<u32>,
    /// What its sender knows it by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

/// What an edit does to the list of those that can be undone, other than joining it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum History {
    /// It is undone together with the one before it.
    Amend,
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// A node with the next id, as the last child of its parent.
    Add(StoredNode),
    /// No values remove the property.
    Set(u32, StoredProperty),
    /// Takes out a node and all that follows it.
    Remove(u32),
    /// Gives a node this place among its parent's children.
    Place(u32, usize),
}

pub(super) fn properties_of(node: Node) -> Vec<StoredProperty> {
    let owned = |property: &ranka_record::Property| {
        let values = property.values().map(str::to_owned);
        (property.name().to_owned(), values.collect())
    };
    node.properties().map(owned).collect()
}

/// About how many bytes a property takes in a file.
pub(super) fn weight((name, values): &StoredProperty) -> usize {
    name.len() + values.iter().map(|value| value.len() + 2).sum::<usize>()
}

impl Change {
    pub(super) fn weight(&self) -> usize {
        1 + match self {
            Change::Add((_, properties)) => properties.iter().map(weight).sum(),
            Change::Set(_, property) => weight(property),
            Change::Remove(_) | Change::Place(..) => 0,
        }
    }
}
