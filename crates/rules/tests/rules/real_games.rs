//! Finished games whose dead stones and results are known, kept outside the repository.

use std::collections::HashMap;
use std::path::Path;

use ranka_rules::RuleSet;

use crate::skipped;

#[test]
fn finished_games_count_to_their_recorded_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/scoring");
    let Ok(table) = std::fs::read_to_string(folder.join("expected.tsv")) else {
        return skipped("counting real games, as ../shared/scoring is missing");
    };
    let mut lines = table.lines().map(|line| line.split('\t'));
    let header = lines.next().unwrap();
    let (mut counted, mut wrong) = (0, Vec::new());
    for line in lines {
        let row: HashMap<_, _> = header.clone().zip(line).collect();
        if row["result"] == "?" || row["dead"] == "?" {
            continue;
        }
        let bytes = std::fs::read(folder.join(row["file"])).unwrap();
        let record = ranka_record::read(&bytes).unwrap().record;
        let rule_set: RuleSet = row["rules"].parse().unwrap();
        let mut game = record.game_at(record.end().id(), rule_set.rules());
        game.set_komi(row["komi"].parse().unwrap());
        let names = row["dead"].split(' ').filter(|&name| name != "-");
        let dead: Vec<_> = names
            .map(|name| game.board().parse_point(name).unwrap())
            .collect();
        let result = game.count(&dead).outcome().to_string();
        if result != row["result"] {
            wrong.push(format!("{}: {result}, not {}", row["file"], row["result"]));
        }
        counted += 1;
    }
    assert!(
        counted > 0 && wrong.is_empty(),
        "of {counted} games: {wrong:#?}"
    );
}
