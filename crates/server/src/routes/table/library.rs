//! The routes of the library.

macro_rules! routes {
    ($make:ident) => {
        $make! {
            /// The caller's own games and records.
            get "/api/games" library::list, (), None, (200 Library);
            /// Renames a game. For its owner.
            patch "/api/games/{id}" library::rename, (), Rename, (200 Committed);
            /// A game as SGF, or an opened record byte for byte as it came.
            get "/api/games/{id}/sgf" library::download, (), None, (200 Sgf);
            /// Adds a record to the caller's library.
            post "/api/records" library::open, (name: Option<String>), File, (201 Opened);
            /// Opens a record, a model or a picture, by its content.
            post "/api/files" surfaces::open_file, (name: Option<String>), File, (201 OpenedFile);
        }
    };
}

pub(in crate::routes) use routes;
