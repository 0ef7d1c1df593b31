//! A history as SVG: a panel for each scale, over one axis of time.
//!
//! Attributes give the light colours and a style sheet the dark ones. Each part has a class, by
//! which the page gives it the colours of its theme instead.

use std::{fmt::Write, ops::RangeInclusive};

use super::{History, Point, Scale, Series, axes::Axis};

pub const WIDTHS: RangeInclusive<u32> = 280..=2400;
pub const USUAL_WIDTH: u32 = 880;

const MARGIN: f64 = 16.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = 62.0;
const HEAD: f64 = 66.0;
const CAPTION: f64 = 26.0;
const FOOT: f64 = 40.0;

/// Games are drawn one by one while each has this many pixels, and otherwise in columns so wide.
const COLUMN: f64 = 7.0;

const PAPER: &str = r##"class="paper" fill="#fffdf8""##;
const INK: &str = r##"class="ink" fill="#29221a""##;
const MUTED: &str = r##"class="faint" fill="#6a5d4b""##;
const GRID: &str = r##"class="grid" stroke="#ddd1bb" fill="none""##;
const FILL: &str = r##"class="fill" fill="#3d5f45""##;
const LINE: &str = r##"class="line" stroke="#3d5f45" fill="none""##;
const DARK: &str = "<style>@media (prefers-color-scheme:dark){.paper{fill:#2c2722}\
    .ink{fill:#f1e9dc}.faint{fill:#b5a894}.grid{stroke:#433b32}.fill{fill:#a9cba0}\
    .line{stroke:#a9cba0}}</style>";

/// Adds a line to a drawing.
macro_rules! draw {
    ($svg:expr, $($text:tt)*) => {
        _ = writeln!($svg, $($text)*)
    };
}

/// One game, or those that share a column, in pixels.
struct Column {
    x: f64,
    middle: f64,
    top: f64,
    bottom: f64,
    tip: String,
}

impl History {
    /// The chart at a width in pixels, which is brought within [`WIDTHS`].
    pub fn svg(&self, width: u32) -> String {
        let width = f64::from(width.clamp(*WIDTHS.start(), *WIDTHS.end()));
        let share = if self.series.len() == 1 { 0.38 } else { 0.22 };
        let panel = (width * share).max(520.0 * share).round();
        let floor = HEAD + (CAPTION + panel + MARGIN) * self.series.len() as f64 - MARGIN;
        let (height, name, summary) = (floor + FOOT, escape(&self.player), self.summary());
        let heading = escape(&shorten(&self.player, (width - 2.0 * MARGIN) / 12.0));

        let mut svg = String::new();
        draw!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{name}: {summary}" font-family="system-ui, 'Segoe UI', Roboto, 'Noto Sans', sans-serif" font-size="12">"#
        );
        let captions: Vec<_> = self.series.iter().map(Series::caption).collect();
        draw!(svg, "<desc>{}</desc>{DARK}", captions.join(". "));
        draw!(
            svg,
            r#"<rect {PAPER} width="{width}" height="{height}" rx="10"/>"#
        );
        draw!(
            svg,
            r#"<text {INK} x="{MARGIN}" y="34" font-size="22" font-family="'Iowan Old Style', Palatino, Charter, Georgia, 'Noto Serif', serif">{heading}</text>"#
        );
        draw!(svg, r#"<text {MUTED} x="{MARGIN}" y="54">{summary}</text>"#);

        let times: Vec<_> = self.series.iter().map(Series::times).collect();
        let (first, last) = extremes(times.iter().flatten().copied());
        let across = width - LEFT - RIGHT;
        let time = Axis::of_time(first, last, (across / 72.0).max(3.0));
        let x = |day| LEFT + time.share(day) * across;
        for (day, label) in &time.ticks {
            let (x, y) = (x(*day), floor + 22.0);
            draw!(svg, r#"<path {GRID} d="M{x:.1} {floor}v6"/>"#);
            draw!(
                svg,
                r#"<text {MUTED} x="{x:.1}" y="{y}" text-anchor="middle">{label}</text>"#
            );
        }
        for (index, (series, times)) in self.series.iter().zip(times).enumerate() {
            let top = HEAD + CAPTION + (CAPTION + panel + MARGIN) * index as f64;
            let places: Vec<_> = times.into_iter().map(x).collect();
            series.draw(&mut svg, &places, across, top, panel);
        }
        svg + "</svg>\n"
    }

    fn summary(&self) -> String {
        let dates = || {
            self.series
                .iter()
                .flat_map(|series| &series.points)
                .map(|point| point.date)
        };
        let ends = [dates().min(), dates().max()].map(|day| day.map(|day| day.in_words()));
        let [first, last] = ends.map(Option::unwrap_or_default);
        format!("{} · {}", games(self.games as usize), range(&first, &last))
    }
}

impl Series {
    fn caption(&self) -> String {
        let name = match self.scale {
            Scale::Rank => "Rank",
            Scale::Rating => "Rating",
            Scale::Elo => "Chess Elo",
        };
        let (first, last) = (&self.points[0], &self.points[self.points.len() - 1]);
        let (_, best) = extremes(self.points.iter().map(|point| point.value));
        let caption = format!("{name} {}", range(&first.label, &last.label));
        match best > first.value.max(last.value) {
            true => format!("{caption}, at best {}", self.scale.label(best)),
            false => caption,
        }
    }

    /// Each game's time in days. Those of one date are spread over a day at its middle.
    fn times(&self) -> Vec<f64> {
        let dates = self.points.chunk_by(|one, next| one.date == next.date);
        let spread = dates.flat_map(|games| {
            let (start, days) = games[0].date.span();
            let morning = f64::from(start) + f64::from(days - 1) / 2.0;
            (0..games.len()).map(move |index| morning + (index as f64 + 0.5) / games.len() as f64)
        });
        spread.collect()
    }

    fn column(&self, games: &[(&Point, f64)], y: impl Fn(f64) -> f64) -> Column {
        let mut values: Vec<_> = games.iter().map(|(point, _)| point.value).collect();
        values.sort_by(f64::total_cmp);
        let ((first, left), (last, right)) = (games[0], games[games.len() - 1]);
        let (least, most) = (values[0], values[values.len() - 1]);
        let dates = range(&first.date.in_words(), &last.date.in_words());
        let labels = range(&self.scale.label(least), &self.scale.label(most));
        Column {
            x: (left + right) / 2.0,
            middle: y(values[values.len() / 2]),
            top: y(most),
            bottom: y(least),
            tip: format!("{dates}: {labels} ({})", self::games(games.len())),
        }
    }

    fn draw(&self, svg: &mut String, places: &[f64], across: f64, top: f64, height: f64) {
        let (least, most) = extremes(self.points.iter().map(|point| point.value));
        let axis = Axis::of_strength(self.scale, least, most, height / 28.0);
        let floor = top + height;
        let y = |value| floor - axis.share(value) * height;
        let (caption, above) = (self.caption(), top - 9.0);
        draw!(
            svg,
            r#"<text {INK} x="{MARGIN}" y="{above}" font-size="13" font-weight="600">{caption}</text>"#
        );
        for (value, label) in &axis.ticks {
            let (x, y) = (LEFT - 8.0, y(*value).round() + 0.5);
            draw!(
                svg,
                r#"<path {GRID} d="M{LEFT} {y}h{across}" stroke-dasharray="2 3"/>"#
            );
            draw!(
                svg,
                r#"<text {MUTED} x="{x}" y="{y}" dy="4" text-anchor="end">{label}</text>"#
            );
        }
        draw!(svg, r#"<path {GRID} d="M{LEFT} {floor}h{across}"/>"#);

        let is_sparse = places.len() as f64 * COLUMN <= across;
        let games: Vec<_> = self.points.iter().zip(places.iter().copied()).collect();
        let slot = |game: &(&Point, f64)| (game.1 / COLUMN) as u32;
        let groups = games.chunk_by(|one, next| !is_sparse && slot(one) == slot(next));
        let columns: Vec<_> = groups.map(|games| self.column(games, y)).collect();
        let (latest, end) = games[games.len() - 1];
        let (start, level) = (places[0], y(latest.value));

        // A rank holds until it changes, while a rating drifts.
        let mut line = format!("M{start:.1} {:.1}", y(self.points[0].value));
        for (x, y) in columns
            .iter()
            .map(|c| (c.x, c.middle))
            .chain([(end, level)])
        {
            line += &match self.scale {
                Scale::Rank => format!("H{x:.1}V{y:.1}"),
                _ => format!("L{x:.1} {y:.1}"),
            };
        }
        draw!(
            svg,
            r#"<path {FILL} d="{line}V{floor}H{start:.1}Z" opacity="0.08"/>"#
        );
        let spreads = columns.iter().filter(|column| column.top < column.bottom);
        let spreads = spreads.map(|c| format!("M{:.1} {:.1}V{:.1}", c.x, c.top, c.bottom));
        let spreads: String = spreads.collect();
        if !spreads.is_empty() {
            draw!(
                svg,
                r#"<path {LINE} d="{spreads}" stroke-width="4" stroke-linecap="round" opacity="0.22"/>"#
            );
        }
        draw!(
            svg,
            r#"<path {LINE} d="{line}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round"/>"#
        );
        for Column { x, middle, tip, .. } in &columns {
            if is_sparse {
                draw!(
                    svg,
                    r#"<circle {FILL} cx="{x:.1}" cy="{middle:.1}" r="3"/>"#
                );
            }
            let left = x - COLUMN / 2.0;
            draw!(
                svg,
                r#"<rect class="hover" x="{left:.1}" y="{top}" width="{COLUMN}" height="{height}" opacity="0"><title>{tip}</title></rect>"#
            );
        }
        let (left, label) = (LEFT + across + 6.0, &latest.label);
        draw!(
            svg,
            r#"<circle {FILL} cx="{end:.1}" cy="{level:.1}" r="4.5"/>"#
        );
        draw!(
            svg,
            r#"<rect {FILL} x="{left}" y="{:.1}" width="44" height="22" rx="11"/>"#,
            level - 11.0
        );
        draw!(
            svg,
            r#"<text {PAPER} x="{}" y="{level:.1}" dy="4" text-anchor="middle" font-weight="600">{label}</text>"#,
            left + 22.0
        );
    }
}

fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(least, most), value| {
        (least.min(value), most.max(value))
    })
}

fn games(count: usize) -> String {
    match count {
        1 => "1 game".to_owned(),
        ..1000 => format!("{count} games"),
        _ => format!("{},{:03} games", count / 1000, count % 1000),
    }
}

fn range(first: &str, last: &str) -> String {
    match first == last {
        true => first.to_owned(),
        false => format!("{first} to {last}"),
    }
}

/// Cuts a text to so many Latin letters' width. East Asian ones take two.
fn shorten(text: &str, mut room: f64) -> String {
    let fits = |letter: &char| {
        room -= if *letter < '\u{2e80}' { 1.0 } else { 2.0 };
        room >= 0.0
    };
    let kept: String = text.chars().take_while(fits).collect();
    if kept == text { kept } else { kept + "…" }
}

fn escape(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '<' | '>' | '&' | '"' | '\'' => format!("&#{};", u32::from(letter)),
        // XML has no way to write these.
        ..' ' | '\u{fffe}' | '\u{ffff}' => " ".to_owned(),
        _ => letter.to_string(),
    });
    escaped.collect()
}
