//! The routes of the editor.

macro_rules! routes {
    ($make:ident) => {
        $make! {
            /// Makes a record with an empty board.
            post "/api/records/new" editor::create, (), NewRecord, (201 MadeRecord);
            /// Makes the caller a record of any game as it stands.
            post "/api/games/{id}/copy" editor::copy, (node: Option<u32>), None, (201 MadeRecord);
            /// Changes a record. For its owner, or whoever was handed control.
            post "/api/games/{id}/edits" editor::edit, (), EditRequest, (200 Edited);
            /// Who is to move at a node, and where they may not.
            get "/api/games/{id}/turn" editor::turn, (node: Option<u32>), None, (200 TurnView);
            /// A node and all that follows it as UTF-8 SGF; without one, the whole tree.
            get "/api/games/{id}/variation" editor::variation, (node: Option<u32>), None, (200 Sgf);
            /// The file that a record was opened from, whatever has been edited since.
            get "/api/games/{id}/original" editor::original, (), None, (200 File);
            /// Starts or stops presenting a record, or passes control of it.
            post "/api/games/{id}/presentation" editor::present, (), PresentingRequest, (200 Committed);
            /// Shows a node to those who follow. For whoever is in control.
            put "/api/games/{id}/pointer" editor::point, (), Pointing, (204 None);
        }
    };
}

pub(in crate::routes) use routes;
