//! A game laid out to be printed.

use ranka_rules::{Colour, Outcome};

use super::figure::{Walk, is_remark, line_through, sets_up};
use super::text::wrapped;
use super::{Diagram, Error, MOST_FIGURES, Options, escaped, printable};
use crate::{Mark, Node, Record};

/// Figures under a heading that names the players, the occasion and the result.
///
/// ```
/// use ranka_record::diagram::{Options, Printout};
///
/// let sgf = "(;SZ[9]PB[Heron]PW[Crane]RE[W+R];B[ee];W[cc]C[Bold.];B[gc])";
/// let record = ranka_record::read(sgf.as_bytes())?.record;
/// let printout = Printout::game(record.root(), 2, &Options::default())?;
/// let captions: Vec<_> = printout.figures().map(|figure| figure.caption()).collect();
/// assert_eq!(captions, ["Moves 1-2", "Move 3"]);
/// assert!(printout.to_text().contains("White wins by resignation"));
/// assert!(printout.to_html().contains("<b>White 2:</b> Bold."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Printout {
    title: String,
    details: Vec<String>,
    figures: Vec<(Diagram, Vec<Comment>)>,
}

#[derive(Clone, Debug)]
struct Comment {
    /// Such as `White 12:`; empty before the figure's first move.
    lead: String,
    text: String,
}

impl Printout {
    /// The line that runs through a node, with its comments, in figures of `per_figure` moves.
    /// A figure ends early before setup stones, and at a comment that has markup to refer to.
    pub fn game(
        through: Node<'_>,
        per_figure: usize,
        options: &Options,
    ) -> Result<Printout, Error> {
        if per_figure == 0 {
            return Err(Error::NoMoves);
        }
        let mut walk = Walk::new(through, options)?;
        let line = line_through(through);
        let stretches = stretches(&line, per_figure, options.markup);
        let most = MOST_FIGURES * 361 / through.record.board().point_count().max(361);
        if stretches.len() > most {
            return Err(Error::TooManyFigures(most));
        }
        let mut printout = Printout::headed(through.record);
        for nodes in stretches {
            let diagram = walk.figure(nodes)?;
            let comments = comments(nodes, &diagram);
            printout.figures.push((diagram, comments));
        }
        Ok(printout)
    }

    /// Diagrams of one's own choice, under a record's heading.
    pub fn new(record: &Record, diagrams: impl IntoIterator<Item = Diagram>) -> Printout {
        Printout {
            figures: diagrams
                .into_iter()
                .map(|diagram| (diagram, Vec::new()))
                .collect(),
            ..Printout::headed(record)
        }
    }

    /// The same figures with no comments.
    #[must_use]
    pub fn without_comments(mut self) -> Printout {
        self.figures
            .iter_mut()
            .for_each(|(_, comments)| comments.clear());
        self
    }

    /// The figures, in order.
    pub fn figures(&self) -> impl ExactSizeIterator<Item = &Diagram> {
        self.figures.iter().map(|(diagram, _)| diagram)
    }

    /// The heading, and each figure as [`Diagram::to_text`] writes it, followed by its comments.
    pub fn to_text(&self) -> String {
        let heading = [&self.title].into_iter().chain(&self.details);
        let mut text: String = heading.flat_map(|line| [line, "\n"]).collect();
        for (diagram, comments) in &self.figures {
            text += &format!("\n{}", diagram.to_text());
            for Comment { lead, text: words } in comments {
                let paragraphs = format!("{lead} {words}");
                let lines: Vec<_> = paragraphs.lines().flat_map(wrapped).collect();
                text += &format!("\n{}\n", lines.join("\n"));
            }
        }
        text
    }

    /// A page with no script or outside file, which prints in two columns on A4 and Letter.
    pub fn to_html(&self) -> String {
        let title = escaped(&self.title);
        let details: String = self
            .details
            .iter()
            .map(|line| format!("<p>{}</p>", escaped(line)))
            .collect();
        let mut figures = String::new();
        for (index, (diagram, comments)) in self.figures.iter().enumerate() {
            let caption = match self.figures.len() {
                1 => diagram.caption().to_owned(),
                _ => format!("Figure {}. {}", index + 1, diagram.caption()),
            };
            let (svg, caption) = (diagram.to_svg(), caption.replace('-', "–"));
            figures +=
                &format!("<section><figure>{svg}<figcaption>{caption}</figcaption></figure>\n");
            for Comment { lead, text } in comments {
                figures += &format!("<p><b>{lead}</b> {}</p>\n", escaped(text));
            }
            figures += "</section>\n";
        }
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{}</style>
<article class="printout">
<header><h1>{title}</h1>{details}</header>
<div class="figures">
{figures}</div>
</article>
</html>
"#,
            include_str!("printout.css")
        )
    }

    fn headed(record: &Record) -> Printout {
        let said = |name: &str| record.information(name).map(|text| printable(&text));
        let player = |colour| {
            let rank = record
                .rank(colour)
                .map(|rank| format!(" {rank}"))
                .unwrap_or_default();
            let name = record.player(colour).filter(|name| name != side(colour))?;
            Some(printable(&format!("{name}{rank} ({})", side(colour))))
        };
        let players = match Colour::BOTH.map(player) {
            [None, None] => None,
            [black, white] => Some(format!(
                "{} vs {}",
                black.as_deref().unwrap_or("Black"),
                white.as_deref().unwrap_or("White")
            )),
        };
        let handicap = Some(record.handicap()).filter(|&stones| stones > 0);
        let terms = [
            handicap.map(|stones| format!("Handicap {stones}")),
            record.komi().map(|komi| format!("Komi {komi}")),
            said("RU").map(|rules| format!("Rules: {rules}")),
            record
                .result()
                .and_then(result_in_words)
                .or_else(|| said("RE")),
        ];
        let occasion = ["EV", "RO", "PC", "DT"].map(said);
        let joined = |parts: [Option<String>; 4]| {
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            (!parts.is_empty()).then(|| parts.join(" · "))
        };
        let mut titles = [players, said("GN")].into_iter().flatten();
        Printout {
            title: titles.next().unwrap_or_else(|| "Go record".to_owned()),
            details: titles
                .chain(joined(occasion))
                .chain(joined(terms))
                .collect(),
            figures: Vec::new(),
        }
    }
}

fn side(colour: Colour) -> &'static str {
    crate::node::either(colour, "Black", "White")
}

fn result_in_words(outcome: Outcome) -> Option<String> {
    let (winner, how) = match outcome {
        Outcome::Points(winner, 1.0) => (winner, "by 1 point".to_owned()),
        Outcome::Points(winner, points) => (winner, format!("by {points} points")),
        Outcome::Resignation(winner) => (winner, "by resignation".to_owned()),
        Outcome::Time(winner) => (winner, "on time".to_owned()),
        Outcome::Forfeit(winner) => (winner, "by forfeit".to_owned()),
        Outcome::Draw => return Some("Draw".to_owned()),
        _ => return None,
    };
    Some(format!("{} wins {how}", side(winner)))
}

/// Whether a node's comment may speak of its markup. Some programs put a shape on every move.
fn explains_markup(node: Node<'_>) -> bool {
    let own = node.turn().and_then(|turn| turn.played.point());
    let is_meant = |mark: &Mark| !matches!(mark, Mark::Shape(point, _) if Some(*point) == own);
    node.comment().is_some() && node.marks().iter().any(is_meant)
}

/// Cuts a line into the nodes of each figure.
fn stretches<'a, 'b>(line: &'a [Node<'b>], per_figure: usize, markup: bool) -> Vec<&'a [Node<'b>]> {
    let mut stretches = Vec::new();
    let (mut start, mut moves, mut is_closed) = (0, 0, false);
    for (depth, &node) in line.iter().enumerate() {
        let explains = markup && explains_markup(node);
        let starts_anew = match is_remark(node) {
            true => is_closed && explains,
            false => is_closed || moves == per_figure || moves > 0 && sets_up(node),
        };
        if starts_anew {
            stretches.push(&line[start..depth]);
            (start, moves, is_closed) = (depth, 0, false);
        }
        moves += usize::from(node.turn().is_some());
        is_closed |= explains;
    }
    stretches.push(&line[start..]);
    stretches
}

fn comments(nodes: &[Node<'_>], diagram: &Diagram) -> Vec<Comment> {
    let (mut moves, mut lead) = (diagram.moves.iter(), String::new());
    let comment = |node: &Node| {
        if let Some(&(number, colour)) = node.turn().and_then(|_| moves.next()) {
            lead = format!("{} {number}:", side(colour));
        }
        let text = printable(node.comment()?).trim().to_owned();
        Some(Comment {
            lead: lead.clone(),
            text,
        })
    };
    nodes.iter().filter_map(comment).collect()
}
