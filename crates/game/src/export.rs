//! A game that is played here, as a record.

use ranka_record::{Error, NodeId, Record};
use ranka_rules::Colour;

use crate::{
    play::{Play, Stage},
    wire::Sides,
};

impl Play {
    pub fn to_record(&self, title: &str) -> Result<Record, Error> {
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
        for (colour, rank) in [(Colour::Black, "BR"), (Colour::White, "WR")] {
            record.set_player(colour, &players[colour].name);
            if !players[colour].rank.is_empty() {
                record.set_property(NodeId::ROOT, rank, &[&players[colour].rank])?;
            }
        }
        if let Some(timing) = self.settings.clock {
            record.set_property(NodeId::ROOT, "TM", &[&(timing.main / 1000).to_string()])?;
            if let Some(overtime) = timing.overtime_text() {
                record.set_property(NodeId::ROOT, "OT", &[&overtime])?;
            }
        }
        self.comment(&mut record);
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
        Ok(record)
    }

    /// Writes down what SGF has no property for: earlier prisoners, warnings and open questions.
    fn comment(&self, record: &mut Record) {
        let mut lines = vec![Vec::new(); self.steps.len() + 1];
        let Sides { black, white } = self.first_prisoners();
        if black + white > 0 {
            lines[0].push(format!(
                "Prisoners before this position: Black has taken {black}, and White {white}."
            ));
        }
        lines[0].extend_from_slice(self.warnings());
        for question in self
            .recording_view()
            .into_iter()
            .flat_map(|view| view.questions)
        {
            lines[self.steps.len().min(question.number as usize)].push(question.text);
        }
        let nodes: Vec<_> = record.main_line().map(|node| node.id()).collect();
        for (node, lines) in nodes.into_iter().zip(lines) {
            record.set_comment(node, &lines.join("\n"));
        }
    }
}
