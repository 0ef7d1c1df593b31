//! The untyped game tree. Nodes live in one vector, so nothing here recurses, however deep it is.

use compact_str::CompactString;
use smallvec::SmallVec;

/// A name or a value. Nearly all are short, and need no allocation of their own.
pub(crate) type Text = CompactString;

/// A list that most often has one item, which needs no allocation either.
pub(crate) type Few<T> = SmallVec<[T; 1]>;

/// Names a node of one [`Record`](crate::Record).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The first node of every record.
    pub const ROOT: Self = Self(0);

    /// The node's number, from 0 with no gaps. A parent's number is below its children's.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn new(index: usize) -> Self {
        Self(u32::try_from(index).expect("a tree has fewer than 2^32 nodes"))
    }
}

/// An SGF property: a name and one or more values, decoded and unescaped.
#[derive(Clone, Debug)]
pub struct Property {
    pub(crate) name: Text,
    pub(crate) values: Few<Text>,
    /// The colons that the file escaped, counted through all values. Only the escape tells text
    /// from the middle of a pair, and any unknown property may hold pairs.
    pub(crate) escaped_colons: Option<Box<[u32]>>,
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.values == other.values
    }
}

impl Eq for Property {}

impl Property {
    #[inline]
    pub(crate) fn new(name: impl Into<Text>, values: Few<Text>) -> Self {
        Self {
            name: name.into(),
            values,
            escaped_colons: None,
        }
    }

    /// The name, such as `AB`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The values, in the order of the file.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &str> {
        self.values.iter().map(Text::as_str)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub parent: Option<NodeId>,
    pub children: SmallVec<[NodeId; 2]>,
    pub properties: Few<Property>,
}

impl Entry {
    pub fn values(&self, name: &str) -> &[Text] {
        let found = self
            .properties
            .iter()
            .find(|property| property.name == name);
        found.map_or(&[], |property| &property.values)
    }

    /// The first value that is not blank.
    pub fn filled(&self, name: &str) -> Option<&str> {
        self.values(name)
            .iter()
            .map(|value| value.trim())
            .find(|value| !value.is_empty())
    }

    pub fn has(&self, name: &str) -> bool {
        !self.values(name).is_empty()
    }

    /// Replaces a property where it stands; no values remove it.
    pub fn set(&mut self, name: &str, values: Vec<String>) {
        let values: Few<Text> = values.into_iter().map(Text::from).collect();
        match self
            .properties
            .iter()
            .position(|property| property.name == name)
        {
            Some(index) if values.is_empty() => drop(self.properties.remove(index)),
            Some(index) => self.properties[index] = Property::new(name, values),
            None if values.is_empty() => {}
            None => self.push(Property::new(name, values)),
        }
    }

    pub fn push(&mut self, property: Property) {
        // A node with more than its move mostly has a clock's time and periods, and a comment.
        if self.properties.len() == 1 {
            self.properties.reserve_exact(3);
        }
        self.properties.push(property);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    entries: Vec<Entry>,
}

impl Tree {
    pub fn new() -> Self {
        Self {
            entries: vec![Entry::default()],
        }
    }

    pub fn reserve(&mut self, nodes: usize) {
        self.entries.reserve(nodes);
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn add_child(&mut self, parent: NodeId) -> NodeId {
        let id = NodeId::new(self.entries.len());
        self[parent].children.push(id);
        self.entries.push(Entry {
            parent: Some(parent),
            ..Entry::default()
        });
        id
    }

    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(NodeId::ROOT), |&id| self[id].children.first().copied())
    }

    /// The first node of the main line that fills in a property. Merged games keep their
    /// information where they part, not in the root.
    pub fn information(&self, name: &str) -> Option<(NodeId, &str)> {
        self.main_line()
            .find_map(|id| Some((id, self[id].filled(name)?)))
    }
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Entry;

    fn index(&self, id: NodeId) -> &Entry {
        &self.entries[id.index()]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Entry {
        &mut self.entries[id.index()]
    }
}
