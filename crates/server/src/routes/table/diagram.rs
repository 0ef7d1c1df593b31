//! The routes of diagrams.

macro_rules! routes {
    ($make:ident) => {
        $make! {
            /// A position, a numbered range of moves or a whole game, as SVG, text and a page to print.
            get "/api/games/{id}/diagram" diagram::draw,
                (kind: Option<DiagramKind>, node: Option<u32>, from: Option<u32>, to: Option<u32>,
                    perFigure: Option<u32>, crop: Option<String>, coordinates: Option<bool>,
                    markup: Option<bool>, comments: Option<bool>, fromOne: Option<bool>,
                    style: Option<DiagramStyle>),
                None, (200 DiagramView);
        }
    };
}

pub(in crate::routes) use routes;
