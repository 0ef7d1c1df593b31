//! Files on their way in: what they are, and which of their games a library has already.

use std::{mem, ops::ControlFlow};

use ranka_game::{
    Refusal, is_mesh, is_picture,
    library::{Arrival, Catalogued, Found, Likeness, find_games, holds_many},
    wire::{ImportProgress, Kind, Known, Opened, Repaired, Skipped},
};

/// A move that comes during an import waits for one commit of this size at most.
const GAMES_A_COMMIT: usize = 32;
const BYTES_A_COMMIT: usize = 128 << 10;

/// Each file's name and content.
pub type Files = Vec<(String, Vec<u8>)>;

/// What a file is, by its content.
pub enum Content {
    Picture(Vec<u8>),
    Model(String, Vec<u8>),
    Record(Box<Arrival>),
    Collection,
}

impl Content {
    pub fn of(name: String, file: Vec<u8>) -> Result<Content, Refusal> {
        Ok(if is_picture(&file) {
            Content::Picture(file)
        } else if is_mesh(&file) {
            Content::Model(name, file)
        } else if holds_many(&file) {
            Content::Collection
        } else {
            Content::Record(Box::new(Arrival::open(&name, file)?))
        })
    }
}

/// Of a file that is known to be a picture. Browsers tell the rarer formats by their content.
pub fn media_type(picture: &[u8]) -> &'static str {
    match picture {
        [0xFF, 0xD8, ..] => "image/jpeg",
        [0x89, ..] => "image/png",
        [b'R', ..] => "image/webp",
        [_, _, _, _, _, _, _, _, b'h', b'e', ..] => "image/heic",
        _ => "application/octet-stream",
    }
}

fn known((likeness, kept): (Likeness, &Catalogued)) -> Known {
    Known {
        id: kept.summary.id.clone(),
        title: kept.summary.title.clone(),
        identical: likeness == Likeness::Identical,
    }
}

/// The record to show for one file, and the arrival under that id if it is to be added.
pub fn open(
    mut arrival: Arrival,
    mut kept: Vec<Catalogued>,
    new_id: String,
) -> (Opened, Option<Arrival>) {
    if arrival.is_blank() {
        kept.clear();
    }
    // The file of a game that was played here is opened as a record, which can be edited.
    let (records, played): (Vec<_>, _) = kept
        .into_iter()
        .partition(|kept| kept.summary.kind == Kind::Record);
    let record = arrival.entry.closest(&records);
    let repeated = record.filter(|(likeness, _)| *likeness != Likeness::Version);
    let opened = Opened {
        id: repeated.map_or(new_id, |(_, kept)| kept.summary.id.clone()),
        warnings: mem::take(&mut arrival.warnings),
        known: record.or_else(|| arrival.entry.closest(&played)).map(known),
    };
    arrival.entry.summary.id.clone_from(&opened.id);
    (opened, repeated.is_none().then_some(arrival))
}

/// Hands over the games of these files, a commit's worth at a time, until it is told to stop.
pub fn in_batches(files: &Files, mut take: impl FnMut(Vec<Found>) -> ControlFlow<()>) {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    let _ = find_games(files, |found| {
        bytes += found.game.as_ref().map_or(0, |game| game.size());
        batch.push(found);
        if batch.len() < GAMES_A_COMMIT && bytes < BYTES_A_COMMIT {
            return ControlFlow::Continue(());
        }
        bytes = 0;
        take(mem::take(&mut batch))
    });
    if !batch.is_empty() {
        let _ = take(batch);
    }
}

/// The games of one batch that a library lacks.
pub struct Sifted {
    pub games: Vec<Arrival>,
    /// Each one's name, and whether it is another version of a kept game.
    about: Vec<(String, bool)>,
    done: f64,
}

impl Sifted {
    /// New games get ids and join `kept`. The others are noted in `progress`.
    pub fn new(
        batch: Vec<Found>,
        kept: &mut Vec<Catalogued>,
        new_id: impl Fn() -> String,
        progress: &mut ImportProgress,
    ) -> Sifted {
        let mut sifted = Sifted {
            games: Vec::new(),
            about: Vec::new(),
            done: batch.last().map_or(0.0, |found| found.done),
        };
        let mut skip = |name, known, problem| {
            progress.skipped.push(Skipped {
                name,
                known,
                problem,
            })
        };
        for Found { name, game, .. } in batch {
            match game {
                Err(problem) => skip(name, None, Some(problem)),
                Ok(mut game) => match game.entry.closest(kept) {
                    closest @ (None | Some((Likeness::Version, _))) => {
                        sifted.about.push((name, closest.is_some()));
                        game.entry.summary.id = new_id();
                        kept.push(game.entry.clone());
                        sifted.games.push(*game);
                    }
                    Some(closest) => skip(name, Some(known(closest)), None),
                },
            }
        }
        sifted
    }

    /// Notes that the first so many of the games have been added.
    pub fn report(&self, added: usize, progress: &mut ImportProgress) {
        (progress.done, progress.added) = (self.done, added as u32);
        for (game, (name, is_version)) in self.games[..added].iter().zip(&self.about) {
            progress.versions += u32::from(*is_version);
            if !game.warnings.is_empty() {
                progress.repaired.push(Repaired {
                    name: name.clone(),
                    id: game.entry.summary.id.clone(),
                    warnings: game.warnings.clone(),
                });
            }
        }
    }
}
