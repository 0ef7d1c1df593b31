//! Questions about many games, which the server puts to its database.

use std::{cmp::Reverse, collections::BTreeMap};

use ranka_game::{
    library::{Day, Phrase, Search, fold},
    wire::{
        AdaptiveResult, Colour, GameSummary, LibraryOrder, Occurrence, Phase, PlayerInfo,
        ResultFilter, ResultReason,
    },
};

use crate::row::Row;

pub struct Shelf(pub Vec<Row>);

fn day(game: &GameSummary) -> Option<Day> {
    game.date.as_deref().and_then(Day::find)
}

fn sides(game: &GameSummary) -> [(Colour, &PlayerInfo); 2] {
    [
        (Colour::Black, &game.players.black),
        (Colour::White, &game.players.white),
    ]
}

fn holds(text: &str, phrase: &Phrase) -> bool {
    match phrase.is_whole {
        true => fold(text) == phrase.text,
        false => fold(text).contains(&phrase.text),
    }
}

fn finds(search: &Search, game: &GameSummary) -> bool {
    let is_theirs = |&(colour, player): &(Colour, &PlayerInfo)| match &search.player {
        Some(name) => holds(&player.name, name),
        None => game.seat == Some(colour),
    };
    let mut theirs = sides(game)
        .into_iter()
        .filter(is_theirs)
        .map(|side| side.0)
        .peekable();
    let result = game.result.as_ref();
    let (winner, reason) = (result.and_then(|it| it.winner), result.map(|it| it.reason));
    let is_draw = reason == Some(ResultReason::Draw);
    (search.player.is_none() || theirs.peek().is_some())
        && search.result.is_none_or(|wanted| match wanted {
            ResultFilter::Won => theirs.any(|side| winner == Some(side)),
            ResultFilter::Lost => theirs.any(|side| winner.is_some_and(|winner| winner != side)),
            ResultFilter::Black => winner == Some(Colour::Black),
            ResultFilter::White => winner == Some(Colour::White),
            ResultFilter::Draw => is_draw,
            ResultFilter::None => winner.is_none() && !is_draw,
        })
        && (search.title.as_ref()).is_none_or(|title| holds(&game.title, title))
        && (search.played)
            .is_none_or(|(from, to)| (from..=to).contains(&day(game).map_or(0, Day::number)))
        && search.by.is_none_or(|by| reason == Some(by))
        && (search.board.as_ref()).is_none_or(|board| *board == game.board)
}

/// Each name comes with what it is compared by. The most frequent are first.
fn counted<'a>(names: impl Iterator<Item = (String, &'a str)>) -> Vec<Occurrence> {
    let mut found: BTreeMap<String, (&str, u32)> = BTreeMap::new();
    for (key, name) in names {
        let (spelling, games) = found.entry(key).or_insert((name, 0));
        (*spelling, *games) = (name.min(spelling), *games + 1);
    }
    let occurrence = |(name, games): (&str, u32)| Occurrence {
        name: name.to_owned(),
        games,
    };
    let mut found = Vec::from_iter(found.into_values().map(occurrence));
    found.sort_by_key(|one| Reverse(one.games));
    found
}

impl Shelf {
    /// One page of what a search finds, and how many there are on all pages.
    pub fn search(mut self, search: &Search) -> (Vec<GameSummary>, u32) {
        self.0.retain(|row| finds(search, &row.summary));
        self.0.sort_by_cached_key(|Row { summary, place, .. }| {
            let played = day(summary).map(|day| i64::from(day.number()));
            let first = match search.order {
                LibraryOrder::Changed => 0,
                LibraryOrder::Newest => -played.unwrap_or(0),
                LibraryOrder::Oldest => played.unwrap_or(i64::MAX),
                LibraryOrder::Unfinished => i64::from(summary.phase == Phase::Finished),
            };
            (first, Reverse(summary.updated_at), *place)
        });
        let total = self.0.len() as u32;
        let rest = self.0.into_iter().skip(search.offset as usize);
        let page = rest.take(search.limit.unwrap_or(total) as usize);
        (page.map(|row| row.summary).collect(), total)
    }

    pub fn boards(&self) -> Vec<Occurrence> {
        let boards = self.0.iter().map(|row| &row.summary.board[..]);
        counted(boards.map(|board| (board.to_owned(), board)))
    }

    /// Each named side of each game, in the order of their coming.
    pub fn appearances(&mut self) -> impl Iterator<Item = (&PlayerInfo, Option<Day>)> {
        self.0
            .sort_by_key(|row| (row.summary.created_at, row.place));
        let games = self.0.iter().map(|row| &row.summary);
        let all = games.flat_map(|game| sides(game).map(|(_, player)| (player, day(game))));
        all.filter(|(player, _)| !player.name.is_empty())
    }

    /// With `ranked`, only games with a rank and a date count.
    pub fn players(&mut self, name: Option<&Phrase>, ranked: bool) -> Vec<Occurrence> {
        let counts = |(player, day): &(&PlayerInfo, Option<Day>)| {
            name.is_none_or(|name| holds(&player.name, name))
                && (!ranked || day.is_some() && !["", "?", "-"].contains(&&*player.rank))
        };
        let players = self.appearances().filter(counts);
        counted(players.map(|(player, _)| (fold(&player.name), &*player.name)))
    }

    /// Of the last game begun against the adaptive opponent on this board that someone has won.
    pub fn last_adaptive(&self, board: &str) -> Option<AdaptiveResult> {
        let rows = self
            .0
            .iter()
            .filter(|row| row.adaptive && row.summary.board == board);
        let results = rows.filter_map(|Row { summary: game, .. }| {
            let result = AdaptiveResult {
                level: game.players.black.level.or(game.players.white.level)?,
                won: Some(game.result.as_ref()?.winner?) == game.seat,
            };
            Some((game.created_at, result))
        });
        Some(results.max_by_key(|&(begun, _)| begun)?.1)
    }
}
