//! The routes of the library.

macro_rules! routes {
    ($make:ident) => {
        $make! {
            /// The caller's own games and records: all of them, or a page of a search.
            get "/api/games" library::many::list,
                (player: Option<String>, title: Option<String>, from: Option<String>, to: Option<String>,
                    result: Option<ResultFilter>, by: Option<ResultReason>, board: Option<String>,
                    order: Option<LibraryOrder>, limit: Option<u32>, offset: Option<u32>),
                None, (200 Library);
            /// The same games as a zip archive of SGF files.
            get "/api/library/export" library::many::export,
                (player: Option<String>, title: Option<String>, from: Option<String>, to: Option<String>,
                    result: Option<ResultFilter>, by: Option<ResultReason>, board: Option<String>,
                    order: Option<LibraryOrder>, limit: Option<u32>, offset: Option<u32>),
                None, (200 Zip);
            /// The players who occur most in the caller's library, or only with a rank and a date.
            get "/api/library/players" library::many::players,
                (name: Option<String>, ranked: Option<bool>), None, (200 Occurrences);
            /// The boards that occur in the caller's library.
            get "/api/library/boards" library::many::boards, (), None, (200 Occurrences);
            /// A chart of one player's rank or rating in the caller's library.
            get "/api/library/ratings" library::many::ratings,
                (player: String, width: Option<u32>), None, (200 RatingChart);
            /// Imports one file, or those of a multipart form. Each line of the reply is one of these.
            post "/api/imports" library::many::import, (name: Option<String>), File, (200 ImportProgress);
            /// Renames a game. For its owner.
            patch "/api/games/{id}" library::rename, (), Rename, (200 Committed);
            /// A game as SGF, or an opened record byte for byte as it came.
            get "/api/games/{id}/sgf" library::download, (), None, (200 Sgf);
            /// Adds a record to the caller's library, even if it is there already.
            post "/api/records" library::open, (name: Option<String>), File, (201 Opened);
            /// Opens a record, a model or a picture, by its content. With 200 nothing was added.
            post "/api/files" surfaces::open_file, (name: Option<String>), File, (200 OpenedFile, 201 OpenedFile);
        }
    };
}

pub(in crate::routes) use routes;
