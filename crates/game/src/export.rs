//! Writes a game that is played here as SGF.

use ranka_record::{Error, NodeId, Record};
use ranka_rules::Colour;

use crate::play::{Play, Stage};

impl Play {
    pub fn sgf(&self, title: &str) -> Result<Vec<u8>, Error> {
        let mut record = Record::from_game(&self.game)?;
        record.set_rule_set(self.rule_set);
        record.set_property(NodeId::ROOT, "GN", &[title])?;
        record.set_property(NodeId::ROOT, "DT", &[&self.settings.date])?;
        if let Some(result) = self.result() {
            record.set_property(NodeId::ROOT, "RE", &[&result.text])?;
        }
        if self.settings.first_capture_wins {
            record.set_property(NodeId::ROOT, "GC", &["Capture Go: the first capture wins."])?;
        }
        let players = self.players();
        for colour in Colour::BOTH {
            record.set_player(colour, &players[colour].name);
        }
        if let Stage::Finished(_, Some(marks)) = &self.stage {
            let (owners, end) = (self.game.count(&marks.dead).owners, record.end().id());
            for colour in Colour::BOTH {
                // SGF has no other mark for a dead stone, so one is marked even where it lies in
                // nobody's territory.
                let taken = |point| {
                    self.game.position().stone(point) == Some(colour.other())
                        && marks.dead.contains(&point)
                };
                let owned = |point: &ranka_rules::Point| match owners[point.index()] {
                    Some(owner) => owner == colour,
                    None => taken(*point),
                };
                record.set_territory(end, colour, self.game.board().points().filter(owned));
            }
        }
        Ok(record.to_sgf().into_bytes())
    }
}
