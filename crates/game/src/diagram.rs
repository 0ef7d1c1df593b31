//! Diagrams of a document.

use ranka_record::diagram::{Crop, Diagram, Error, Options, Printout, Style};
use ranka_record::{Node, Record};

use crate::Refusal;
use crate::wire::{
    DiagramFigure, DiagramKind, DiagramRequest, DiagramStyle, DiagramView, ErrorCode,
};

const PER_FIGURE: u32 = 50;

/// The diagram that a client asks for.
pub fn answer(record: &Record, request: &DiagramRequest) -> Result<DiagramView, Refusal> {
    let node = match request.node {
        None => record.end(),
        Some(index) => record.node_at(index as usize).ok_or_else(|| {
            let message = "The game has no such node. A move may have been taken back.";
            Refusal::new(ErrorCode::NotFound, message)
        })?,
    };
    draw(record, node, request).map_err(|error| {
        Refusal::new(
            ErrorCode::BadRequest,
            format!("This cannot be drawn: {error}."),
        )
    })
}

/// As [`answer`], at or through a node that is found already.
pub fn draw(
    record: &Record,
    node: Node<'_>,
    request: &DiagramRequest,
) -> Result<DiagramView, Error> {
    let mut options = Options::default();
    options.crop = Crop::parse(request.crop.as_deref().unwrap_or("whole"), record.board())?;
    options.coordinates = request.coordinates.unwrap_or(true);
    options.markup = request.markup.unwrap_or(true);
    options.from_one = request.from_one.unwrap_or(false);
    options.style = match request.style.unwrap_or_default() {
        DiagramStyle::Book => Style::Book,
        DiagramStyle::Wood => Style::Wood,
    };
    let alone = |diagram: Diagram| (diagram.to_text(), Printout::new(record, [diagram]));
    let (text, printout) = match request.kind.unwrap_or_default() {
        DiagramKind::Position => alone(Diagram::position(node, &options)?),
        DiagramKind::Moves => {
            let first = request.from.unwrap_or(1) as usize;
            let last = request
                .to
                .map_or_else(|| moves_through(node), |last| last as usize);
            alone(Diagram::moves(node, first..=last, &options)?)
        }
        DiagramKind::Game => {
            let comments = request.comments.unwrap_or(true);
            // Markup would only cut the figures short, with no comment to explain it.
            options.markup &= comments;
            let per_figure = request.per_figure.unwrap_or(PER_FIGURE) as usize;
            let printout = Printout::game(node, per_figure, &options)?;
            let printout = if comments {
                printout
            } else {
                printout.without_comments()
            };
            (printout.to_text(), printout)
        }
    };
    let figure = |diagram: &Diagram| DiagramFigure {
        caption: diagram.caption().to_owned(),
        notes: diagram.notes(),
        svg: diagram.to_svg(),
    };
    Ok(DiagramView {
        figures: printout.figures().map(figure).collect(),
        text,
        html: printout.to_html(),
    })
}

fn moves_through(node: Node<'_>) -> usize {
    let before = std::iter::successors(node.parent(), |node| node.parent());
    before.chain(node.line()).filter_map(Node::turn).count()
}
