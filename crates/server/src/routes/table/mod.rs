//! Every route, from which both the router and `docs/openapi.json` are made.

pub(super) mod diagram;
pub(super) mod editor;
pub(super) mod library;
pub(super) mod neural;
pub(super) mod review;

/// Hands the routes to another macro. After each handler come its query, its body and its replies.
macro_rules! with_routes {
    ($make:ident) => {
        $crate::routes::table::diagram::routes!($make);
        $crate::routes::table::editor::routes!($make);
        $crate::routes::table::library::routes!($make);
        $crate::routes::table::neural::routes!($make);
        $crate::routes::table::review::routes!($make);
        $make! {
            /// Whether the store answers. `instance` tells data folders apart.
            get "/api/health" site::health, (), None, (200 Health);
            /// Counts and timings in Prometheus's text format. For the host.
            get "/metrics" site::metrics, (), None, (200 Text);
            /// How other devices reach the page at a path such as `/games/ID`.
            get "/api/links" links::links, (path: Option<String>), None, (200 Links);
            /// Turns the local network on or off until Ranka stops. For the host.
            put "/api/network" site::switch_network, (), NetworkSwitch, (204 None);

            /// The caller's name and rank.
            get "/api/me" online::me::show, (), None, (200 Me);
            /// Gives the caller a name and a rank, and a new guest a cookie.
            put "/api/me" online::me::name, (), Profile, (200 Me);
            /// The private link that makes another browser the caller's.
            get "/api/me/link" online::me::link, (), None, (200 PrivateLink);
            /// Trades the secret of a private link for its cookie.
            post "/api/me/adopt" online::me::adopt, (), Adoption, (200 Me);
            /// The guests who gave a name. For the host.
            get "/api/guests" online::host::guests, (), None, (200 Guests);
            /// Removes a guest, or lets them back. For the host.
            patch "/api/guests/{handle}" online::host::admit, (), Admission, (200 Guest);
            /// The listed challenges and games in progress.
            get "/api/lobby" online::table::lobby, (), None, (200 Lobby);

            /// The komi and handicap limits of a board that has a name.
            get "/api/defaults" play::defaults,
                (board: String, rules: Option<RulesName>, handicap: Option<u32>), None, (200 Defaults);
            /// The komi and handicap limits of any board.
            post "/api/defaults" play::defaults_for_any_board, (), DefaultsRequest, (200 Defaults);
            /// The built-in surfaces, with the points at each size.
            get "/api/shapes" surfaces::shapes, (), None, (200 Shapes);
            /// A board that has a name, such as `19` or `cube:5`.
            get "/api/boards/{name}" surfaces::board, (), None, (200 BoardInfo);

            /// The outside engines that the host has named.
            get "/api/engines" site::engines, (), None, (200 Engines);
            /// The level of the caller's next game against the adaptive opponent on a board.
            post "/api/adaptive" play::adaptive, (), AdaptiveRequest, (200 Adaptive);
            /// Makes a game, or with `online` a challenge.
            post "/api/games" play::create, (), NewGame, (201 Created);
            /// A game as the caller sees it.
            get "/api/games/{id}" play::view, (), None, (200 GameView);
            /// Deletes one's own game, or takes a finished online one off one's list. With
            /// `everyone` the host deletes any.
            delete "/api/games/{id}" play::delete, (everyone: Option<bool>), None, (204 None);
            /// Plays a move. For the seat to move.
            post "/api/games/{id}/moves" play::make_move, (), MoveRequest, (200 Committed);
            /// Anything else that a player does. For a seat.
            post "/api/games/{id}/actions" play::act, (), ActionRequest, (200 Committed);
            /// A WebSocket on which the server sends these messages.
            get "/api/games/{id}/socket" socket::connect, (changes: Option<bool>), None, (101 SocketMessage);
            /// The next message after event `after`, or none after 25 s.
            get "/api/games/{id}/news" news::next,
                (after: Option<u32>, changes: Option<bool>, presence: Option<String>), None,
                (200 SocketMessage, 204 None);

            /// What someone of this rank, or of the caller's, would get by joining.
            get "/api/games/{id}/offer" online::table::offer, (rank: Option<String>), None, (200 Offer);
            /// Takes a challenge's empty seat.
            post "/api/games/{id}/join" online::table::join, (), None, (200 Committed);
            /// Says something at an online game.
            post "/api/games/{id}/chat" online::table::say, (), Say, (200 Committed);
            /// Removes a message. For the host.
            delete "/api/games/{id}/chat/{seq}" online::host::strike, (), None, (200 Committed);
            /// Asks for a rematch, or agrees to one. For a seat.
            post "/api/games/{id}/rematch" online::table::rematch, (), None, (200 Committed);

            /// Influence, chains with their liberties and whether they live, and eyes.
            get "/api/games/{id}/overlays" insight::overlays, (node: Option<u32>), None, (200 Overlays);
            /// The influence, captures and liberties after a stone on a point, or why it is illegal.
            get "/api/games/{id}/preview" insight::preview, (node: Option<u32>, at: String), None, (200 Preview);
            /// The engine's ownership, likely territory, the score so far and the expected lead.
            get "/api/games/{id}/estimate" insight::estimate, (node: Option<u32>), None, (200 Estimate);
            /// A good move, or a pass.
            get "/api/games/{id}/hint" insight::hint, (node: Option<u32>), None, (200 Hint);
            /// What some moves do to a given position. Nothing is stored.
            post "/api/trials" insight::trial, (), Trial, (200 TrialView);

            /// A board made from a model, or the progress so far. For whoever uploaded it.
            get "/api/models/{id}" surfaces::model, (points: Option<u32>), None, (200 ModelReply, 202 ModelReply);
            /// A picture's bytes. For whoever uploaded it.
            get "/api/pictures/{id}" camera::picture, (), None, (200 File);
            /// The position in a picture.
            post "/api/scans" camera::scan, (size: Option<u32>, corners: Option<String>), File, (200 Scan);
            /// Makes a game for a camera to fill.
            post "/api/recordings" camera::create, (), NewRecording, (201 Created);
            /// Shows a recording one frame. For its owner.
            post "/api/games/{id}/frames" camera::frame,
                (size: Option<u32>, corners: Option<String>), File, (200 FrameReply);
            /// Corrects a recording. For its owner.
            post "/api/games/{id}/corrections" camera::correct, (), CorrectionRequest, (200 Committed);
        }
    };
}

pub(super) use with_routes;
