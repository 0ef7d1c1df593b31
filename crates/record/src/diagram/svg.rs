//! A diagram as SVG, with no style sheet, script or outside file.

use ranka_rules::Colour;

use super::figure::{Cell, Fate, Line, Sign};
use super::lettering::{Lettering, Type, measure};
use super::plane::Place;
use super::{Diagram, Style, escaped};
use crate::Shape;

/// From one line to the next, in pixels.
const CELL: f32 = 32.0;
const RADIUS: f32 = 15.2;
const PADDING: f32 = 6.0;
/// The strips that hold the coordinates.
const BAND: f32 = 22.0;
const NOTE_LINE: f32 = 38.0;
const NOTE_HEIGHT: f32 = 13.0;
const LEAST_WIDTH_WITH_NOTES: f32 = 8.0 * CELL;

const SHADING: &str = r##"<radialGradient id="slate" cx=".36" cy=".3" r=".7"><stop stop-color="#5b5b5e"/><stop offset=".6" stop-color="#1b1b1d"/><stop offset="1" stop-color="#080808"/></radialGradient><radialGradient id="shell" cx=".36" cy=".3" r=".75"><stop stop-color="#fff"/><stop offset=".6" stop-color="#f4f1e9"/><stop offset="1" stop-color="#cfc8b9"/></radialGradient><linearGradient id="kaya" x2="1" y2="1"><stop stop-color="#eec987"/><stop offset="1" stop-color="#deae62"/></linearGradient>"##;

type Spot = (f32, f32);

impl Diagram {
    /// The board, with its notes below it and its caption as the title. Lines are 32 pixels apart.
    /// Digits and Latin letters are drawn as strokes, so only labels in other scripts need a font.
    pub fn to_svg(&self) -> String {
        let lines = |span: &std::ops::RangeInclusive<usize>| span.clone().count() as f32;
        let band = if self.options.coordinates { BAND } else { 0.0 };
        let board_width = lines(&self.window.columns) * CELL + 2.0 * (PADDING + band);
        let board_height = lines(&self.window.rows) * CELL + 2.0 * (PADDING + band);
        let least = if self.notes.is_empty() {
            0.0
        } else {
            LEAST_WIDTH_WITH_NOTES
        };
        let width = board_width.max(least);
        // Half a pixel off, so that a line one pixel thick fills a row of them.
        let first = PADDING + band + CELL / 2.0 - 0.5;
        let mut sheet = Sheet {
            diagram: self,
            is_wood: self.options.style == Style::Wood,
            origin: (first + (width - board_width) / 2.0, first),
            lettering: Lettering::default(),
            body: String::new(),
        };
        sheet.grid();
        for place in self.window.places() {
            sheet.cell(self.cell(place), sheet.spot(place));
        }
        self.lines.iter().for_each(|line| sheet.line(line));
        if self.options.coordinates {
            sheet.coordinates();
        }
        let height = sheet.notes(board_height, width);

        let (shading, ground) = if sheet.is_wood {
            (SHADING, "url(#kaya)")
        } else {
            ("", "#fff")
        };
        let title = [vec![self.caption().to_owned()], self.notes()]
            .concat()
            .join("; ");
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" fill="none" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<defs>{shading}{}</defs>
<rect width="{width}" height="{height}" fill="{ground}"/>
{}</svg>
"#,
            escaped(&title),
            sheet.lettering.definitions(),
            sheet.body
        )
    }
}

struct Sheet<'a> {
    diagram: &'a Diagram,
    is_wood: bool,
    /// The window's top left point.
    origin: Spot,
    lettering: Lettering,
    body: String,
}

impl Sheet<'_> {
    fn put(&mut self, element: &str) {
        self.body.extend([element, "\n"]);
    }

    fn write(&mut self, text: &str, spot: Spot, style: Type) {
        let element = self.lettering.write(text, spot, style);
        self.put(&element);
    }

    fn ink(&self) -> &'static str {
        if self.is_wood { "#2b1c0a" } else { "#000" }
    }

    fn spot(&self, (column, row): Place) -> Spot {
        let window = &self.diagram.window;
        (
            self.origin.0 + (column as f32 - *window.columns.start() as f32) * CELL,
            self.origin.1 + (row as f32 - *window.rows.start() as f32) * CELL,
        )
    }

    /// Lines stop at an edge, run off a cropped or joined side, and keep clear of a mark.
    fn grid(&mut self) {
        let Diagram { window, plane, .. } = self.diagram;
        let (edges, stars, ink) = (window.edges(*plane), plane.star_points(), self.ink());
        let (columns, rows) = (&window.columns, &window.rows);
        let is_cleared = |place| {
            matches!(
                self.diagram.cell(place),
                Cell {
                    stone: None,
                    sign: Some(_)
                }
            )
        };
        let across = rows.clone().map(|y| {
            let is_border = edges.top && y == *rows.start() || edges.bottom && y == *rows.end();
            let places: Vec<_> = columns.clone().map(|x| (x, y)).collect();
            (places, (1.0, 0.0), [edges.left, edges.right], is_border)
        });
        let down = columns.clone().map(|x| {
            let is_border =
                edges.left && x == *columns.start() || edges.right && x == *columns.end();
            let places: Vec<_> = rows.clone().map(|y| (x, y)).collect();
            (places, (0.0, 1.0), [edges.top, edges.bottom], is_border)
        });
        let mut paths = [String::new(), String::new()];
        for (places, (dx, dy), stops, is_border) in across.chain(down) {
            let start = self.spot(places[0]);
            let overrun = |stops: bool| if stops { 0.0 } else { CELL / 2.0 };
            let cleared = (0..places.len()).filter(|&index| is_cleared(places[index]));
            let gaps =
                cleared.flat_map(|index| [-0.42, 0.42].map(|side| (index as f32 + side) * CELL));
            let last = (places.len() - 1) as f32 * CELL + overrun(stops[1]);
            let ends: Vec<_> = [-overrun(stops[0])]
                .into_iter()
                .chain(gaps)
                .chain([last])
                .collect();
            for piece in ends.chunks(2).filter(|piece| piece[0] < piece[1]) {
                let (x, y, length) = (
                    start.0 + dx * piece[0],
                    start.1 + dy * piece[0],
                    piece[1] - piece[0],
                );
                paths[usize::from(is_border)] +=
                    &format!("M{x:.1} {y:.1}l{:.1} {:.1}", dx * length, dy * length);
            }
        }
        let stars = stars.into_iter().map(|star| plane.place(star));
        let shown = stars.filter(|&place| window.holds(place) && !is_cleared(place));
        let spots: Vec<_> = shown.map(|place| self.spot(place)).collect();
        for (path, thickness) in paths
            .iter()
            .zip([1.0, 2.2])
            .filter(|(path, _)| !path.is_empty())
        {
            self.put(&format!(
                r#"<path d="{path}" stroke="{ink}" stroke-width="{thickness}" stroke-linecap="square"/>"#
            ));
        }
        for (x, y) in spots {
            self.put(&format!(
                r#"<circle cx="{x}" cy="{y}" r="3.2" fill="{ink}"/>"#
            ));
        }
    }

    fn cell(&mut self, cell: &Cell, (x, y): Spot) {
        if let Some(colour) = cell.stone {
            let (fill, rim) = match (colour, self.is_wood) {
                (Colour::Black, false) => ("#000", "#000"),
                (Colour::White, false) => ("#fff", "#000"),
                (Colour::Black, true) => ("url(#slate)", "#111"),
                (Colour::White, true) => ("url(#shell)", "#8d7d62"),
            };
            self.put(&format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{RADIUS}" fill="{fill}" stroke="{rim}" stroke-width="1.1"/>"#
            ));
        }
        // White ink looks thinner than black on paper.
        let (ink, weight) = if cell.stone == Some(Colour::Black) {
            ("#fff", 9.5)
        } else {
            ("#000", 8.5)
        };
        let room = if cell.stone.is_some() { 21.5 } else { 23.0 };
        let style = |height| Type {
            height,
            room,
            weight,
            ink,
        };
        match &cell.sign {
            None => {}
            Some(Sign::Number(number)) => self.write(&number.to_string(), (x, y), style(14.0)),
            Some(Sign::Label(text)) => self.write(text, (x, y), style(15.5)),
            Some(Sign::Shape(shape)) => {
                let outline = match shape {
                    Shape::Circle => "m-8 0a8 8 0 0 0 16 0a8 8 0 0 0-16 0z",
                    Shape::Triangle => "m0-10.5l9.1 15.75h-18.2z",
                    Shape::Square => "m-7.5-7.5h15v15h-15z",
                    Shape::Cross => "m-7-7l14 14m0-14l-14 14",
                    Shape::Selected => "m-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0z",
                };
                let fill = if *shape == Shape::Selected {
                    ink
                } else {
                    "none"
                };
                self.put(&format!(
                    r#"<path d="M{x:.1} {y:.1}{outline}" fill="{fill}" stroke="{ink}" stroke-width="1.8"/>"#
                ));
            }
        }
    }

    /// One that leaves the window is left out.
    fn line(&mut self, line: &Line) {
        let places = [line.from, line.to].map(|point| self.diagram.plane.place(point));
        if !places.iter().all(|&place| self.diagram.window.holds(place)) {
            return;
        }
        let [(x, y), end] = places.map(|place| self.spot(place));
        let (dx, dy) = (end.0 - x, end.1 - y);
        let clear_of = |place| {
            if self.diagram.cell(place).sign.is_some() {
                12.0
            } else {
                0.0
            }
        };
        let (tail, tip) = (clear_of(places[0]), dx.hypot(dy) - clear_of(places[1]));
        let head = if line.is_arrow { "l-11-4v8z" } else { "" };
        let path = format!("M{tail} 0H{tip:.1}m0 0{head}");
        self.put(&format!(
            r##"<g transform="translate({x} {y}) rotate({:.2})"><path d="{path}" stroke="#fff" stroke-width="4.5"/><path d="{path}" stroke="#000" stroke-width="2" fill="#000"/></g>"##,
            dy.atan2(dx).to_degrees()
        ));
    }

    fn coordinates(&mut self) {
        let Diagram { window, plane, .. } = self.diagram;
        let ink = if self.is_wood { "#5a3d16" } else { "#444" };
        let style = Type {
            height: 10.0,
            room: BAND - 3.0,
            weight: 7.5,
            ink,
        };
        let (left, top) = self.origin;
        let (right, bottom) = self.spot((*window.columns.end(), *window.rows.end()));
        let away = (CELL + BAND) / 2.0 + 2.0;
        for column in window.columns.clone() {
            for y in [top - away, bottom + away] {
                self.write(
                    &plane.column_name(column),
                    (self.spot((column, 0)).0, y),
                    style,
                );
            }
        }
        for row in window.rows.clone() {
            for x in [left - away, right + away] {
                self.write(&plane.row_name(row), (x, self.spot((0, row)).1), style);
            }
        }
    }

    /// Sets the notes in lines from `top` down, with a stone for each number, and says where they end.
    fn notes(&mut self, top: f32, width: f32) -> f32 {
        let (left, right) = (PADDING + 4.0, width - PADDING);
        let (mut x, mut bottom) = (f32::INFINITY, top);
        for note in &self.diagram.notes {
            let stone = |(number, colour): (usize, Colour)| {
                Fate::At(Cell {
                    stone: Some(colour),
                    sign: Some(Sign::Number(number)),
                })
            };
            let mut parts = Vec::new();
            for (first, last) in note.runs() {
                parts.push(stone(first));
                parts.extend(
                    last.into_iter()
                        .flat_map(|last| [Fate::Words("-".into()), stone(last)]),
                );
            }
            parts.extend(matches!(note.fate, Fate::At(_)).then(|| Fate::Words("at".into())));
            parts.push(note.fate.clone());
            let length_of = |part: &Fate| match part {
                Fate::At(_) => CELL + 1.0,
                Fate::Words(words) => measure(words, NOTE_HEIGHT) + 14.0,
            };
            // A note is split only if it is longer than a line.
            if x + parts.iter().map(length_of).sum::<f32>() > right {
                x = f32::INFINITY;
            }
            for part in &parts {
                let length = length_of(part);
                if x + length > right {
                    (x, bottom) = (left, bottom + NOTE_LINE);
                }
                let spot = (x + length / 2.0, bottom - NOTE_LINE / 2.0);
                match part {
                    Fate::At(cell) => self.cell(cell, spot),
                    Fate::Words(words) => {
                        let style = Type {
                            height: NOTE_HEIGHT,
                            room: length,
                            weight: 7.5,
                            ink: self.ink(),
                        };
                        self.write(words, spot, style);
                    }
                }
                x += length;
            }
            x += 0.7 * CELL;
        }
        if bottom > top { bottom + PADDING } else { top }
    }
}
