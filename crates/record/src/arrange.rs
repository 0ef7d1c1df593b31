//! What a program needs to build a record again from nodes that it has rearranged.

use crate::{Error, ErrorKind, NodeId, Record, Replay, limits, sgf};

impl Record {
    /// Replaces all of a node's properties, its move and setup stones too, with ones spelled as
    /// [`Node::properties`](crate::Node::properties) gives them on this board.
    ///
    /// The board stays as it is, whatever they say of it. Names that a file cannot hold are left out.
    ///
    /// ```
    /// use ranka_record::{NodeId, Record};
    ///
    /// let old = ranka_record::read(b"(;SZ[9];B[cc];W[ee]XY[kept])")?.record;
    /// let mut new = Record::new(old.board().clone())?;
    /// let node = new.add_node(NodeId::ROOT);
    /// new.set_properties(node, old.end().properties().map(|p| (p.name(), p.values())));
    /// assert!(new.to_sgf().ends_with(";W[ee]XY[kept])\n"));
    /// # Ok::<(), ranka_record::Error>(())
    /// ```
    pub fn set_properties<'a, Values>(
        &mut self,
        id: NodeId,
        properties: impl IntoIterator<Item = (&'a str, Values)>,
    ) where
        Values: IntoIterator<Item: Into<String>>,
    {
        let node = self.node(id);
        let size: Option<Vec<_>> =
            (id == NodeId::ROOT).then(|| node.values("SZ").map(str::to_owned).collect());
        let old: Vec<_> = node.properties().map(|p| p.name().to_owned()).collect();
        for name in old {
            self.tree[id].set(&name, Vec::new());
        }
        for (name, values) in properties {
            let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
            let is_private = self.board.as_surface().is_some() && sgf::surface::is_reserved(name);
            if is_name && !is_private {
                self.tree[id].set(name, values.into_iter().map(Into::into).collect());
            }
        }
        if let Some(size) = size {
            self.tree[id].set("SZ", size);
        }
    }

    /// Like [`replay`](Record::replay), but gives up where the reader would: past
    /// [`REPLAY_STEPS`](limits::REPLAY_STEPS).
    pub fn checked_replay(&self) -> Result<Replay, Error> {
        self.replay_within(&mut { limits::REPLAY_STEPS })
            .map_err(|_| {
                let message = "the record's variations take too long to play through";
                Error::new(ErrorKind::TooLarge, message)
            })
    }
}

#[cfg(test)]
mod tests {
    use crate::{NodeId, read};

    #[test]
    fn properties_cannot_change_the_board_or_break_the_file() {
        let mut record = read(b"(;SZ[9]C[old])").unwrap().record;
        let given = [("SZ", ["19"]), ("A[", ["x"]), ("AB", ["ee"])];
        record.set_properties(NodeId::ROOT, given);
        assert_eq!(record.to_sgf(), "(;GM[1]FF[4]CA[UTF-8]SZ[9]AB[ee])\n");
    }
}
