//! The routes of analysis and reviews.

macro_rules! routes {
    ($make:ident) => {
        $make! {
            /// The moves that an engine weighs at a node, with their variations.
            get "/api/games/{id}/analysis" review::analysis,
                (node: Option<u32>, visits: Option<u32>, engine: Option<String>), None, (200 Analysis);
            /// What a node's move loses, or one `at` another point, beside the engine's or `against`.
            get "/api/games/{id}/judgement" review::judgement,
                (node: u32, at: Option<String>, against: Option<String>, engine: Option<String>), None,
                (200 Judgement);
            /// Takes a review of the main line one batch further. Nothing is stored.
            post "/api/games/{id}/review" review::advance, (), ReviewRequest, (200 Review);
            /// Adds a copy with the review written into it to the caller's library.
            post "/api/games/{id}/review/record" review::save, (), ReviewRequest, (201 Opened);
        }
    };
}

pub(in crate::routes) use routes;
