//! `ranka diagram`: a position, a range of moves or a whole game, as text, SVG, PNG or a page to print.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use ranka_game::wire::{DiagramKind, DiagramRequest, DiagramStyle, DiagramView};
use ranka_record::{Node, Record};
use resvg::{tiny_skia, usvg};

use crate::{input, output};

const MOST_PIXELS: f32 = 64e6;

#[derive(clap::Args)]
pub struct Args {
    /// A game record, or - for standard input
    record: PathBuf,
    /// The position after this move; 0 is the start [default: the end]
    #[arg(long = "move", value_name = "N", group = "what")]
    number: Option<usize>,
    /// Number these moves: 1-50, 51- or all
    #[arg(long, value_name = "RANGE", group = "what", value_parser = parse_range)]
    moves: Option<(u32, Option<u32>)>,
    /// The whole game in several figures, with its players, result and comments
    #[arg(long, group = "what")]
    whole: bool,
    /// The moves in each figure of a whole game [default: 50]
    #[arg(long, value_name = "N", conflicts_with_all = ["number", "moves"], value_parser = clap::value_parser!(u32).range(1..))]
    per_figure: Option<u32>,
    /// Leave the main line: 30:2 takes the second choice for move 30. May be repeated
    #[arg(long, value_name = "MOVE:CHOICE", value_parser = parse_variation)]
    variation: Vec<(usize, usize)>,
    /// Show part of the board: auto (round the stones), moves (round the numbered ones), a corner
    /// such as top-left, a side such as top, or two points such as A1:K10
    #[arg(long, value_name = "PART")]
    crop: Option<String>,
    /// Count each figure's moves from 1
    #[arg(long)]
    from_one: bool,
    /// Leave out the names of columns and rows
    #[arg(long)]
    no_coordinates: bool,
    /// Leave out the record's labels, shapes and arrows
    #[arg(long)]
    no_markup: bool,
    /// Leave the comments and their markup out of a whole game
    #[arg(long)]
    no_comments: bool,
    /// The colours of a picture
    #[arg(long, value_enum, default_value_t = Style::Book)]
    style: Style,
    /// How finely a PNG is drawn: at 1, lines are 32 pixels apart
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=12))]
    scale: u8,
    /// The file to write. A whole game as SVG or PNG is a file a figure: NAME-1.png and so on
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// What to write [default: by the file's extension, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Print one JSON object, with the text, the SVG and the page
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    #[value(alias = "txt")]
    Text,
    Svg,
    Png,
    /// A page to print from a browser
    #[value(alias = "htm")]
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    /// Black on white
    Book,
    /// Shaded stones on wood
    Wood,
}

fn parse_range(text: &str) -> Result<(u32, Option<u32>), &'static str> {
    let number = |text: &str| text.parse().ok().filter(|&number: &u32| number > 0);
    let range = match text.split_once('-') {
        None if text == "all" => Some((1, None)),
        None => number(text).map(|only| (only, Some(only))),
        Some((first, "")) => number(first).map(|first| (first, None)),
        Some((first, last)) => number(first).zip(number(last).map(Some)),
    };
    range
        .filter(|&(first, last)| last.is_none_or(|last| first <= last))
        .ok_or("give the first move and the last, counted from 1, such as 1-50, or 51-, or all")
}

fn parse_variation(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| text.parse().ok().filter(|&number: &usize| number > 0);
    text.split_once(':')
        .and_then(|(at, choice)| number(at).zip(number(choice)))
        .ok_or("give a move and a choice, both counted from 1, such as 30:2")
}

pub fn run(args: Args) -> Result<()> {
    let format = args.format.map_or_else(|| format_of(&args.output), Ok)?;
    output::check(&args.output, &args.record)?;
    let record = input::read_record(&args.record)?.record;
    let view =
        draw(&record, &args).map_err(|error| anyhow!("{}: {error}", input::name(&args.record)))?;
    match format {
        _ if args.json => output::write(
            &args.output,
            (serde_json::to_string(&view)? + "\n").as_bytes(),
        ),
        Format::Text => output::write(&args.output, view.text.as_bytes()),
        Format::Html => output::write(&args.output, view.html.as_bytes()),
        Format::Svg | Format::Png => write_pictures(&view, format, &args),
    }
}

fn format_of(path: &Path) -> Result<Format> {
    let Some(extension) = path.extension() else {
        return Ok(Format::Text);
    };
    Format::from_str(&extension.to_string_lossy(), true).map_err(|_| {
        anyhow!(
            "{}: a diagram is written as .txt, .svg, .png or .html, or as --format says; \
             for a PDF, print the .html from a browser",
            path.display()
        )
    })
}

fn is_whole(args: &Args) -> bool {
    args.whole || args.per_figure.is_some()
}

fn draw(record: &Record, args: &Args) -> Result<DiagramView> {
    let line = chosen_line(record, &args.variation)?;
    let node = match args.number {
        Some(number) => position_after(&line, number)?,
        None => line[line.len() - 1],
    };
    let request = DiagramRequest {
        kind: Some(match args.moves {
            Some(_) => DiagramKind::Moves,
            None if is_whole(args) => DiagramKind::Game,
            None => DiagramKind::Position,
        }),
        node: None,
        from: args.moves.map(|(first, _)| first),
        to: args.moves.and_then(|(_, last)| last),
        per_figure: args.per_figure,
        crop: args.crop.clone(),
        coordinates: Some(!args.no_coordinates),
        markup: Some(!args.no_markup),
        comments: Some(!args.no_comments),
        from_one: Some(args.from_one),
        style: Some(match args.style {
            Style::Book => DiagramStyle::Book,
            Style::Wood => DiagramStyle::Wood,
        }),
    };
    Ok(ranka_game::diagram::draw(record, node, &request)?)
}

/// The nodes from the root to the end, taking each choice at the first fork before its move.
fn chosen_line<'a>(record: &'a Record, choices: &[(usize, usize)]) -> Result<Vec<Node<'a>>> {
    let mut choices = choices.to_vec();
    choices.sort_by_key(|&(number, _)| number);
    let mut choices = choices.into_iter().peekable();
    let (mut line, mut played, mut next) = (Vec::new(), 0, Some(record.root()));
    while let Some(node) = next {
        line.push(node);
        played += usize::from(node.turn().is_some());
        let count = node.children().len();
        let chosen = choices.next_if(|&(number, _)| count > 1 && number == played + 1);
        if let Some((number, choice)) = chosen {
            ensure!(
                choice <= count,
                "move {number} has {count} choices, not {choice}"
            );
        }
        next = node
            .children()
            .nth(chosen.map_or(0, |(_, choice)| choice - 1));
    }
    match choices.next() {
        Some((number, _)) => bail!("there are no variations for move {number}"),
        None => Ok(line),
    }
}

/// The node of a move, or for 0 the last node before the first move.
fn position_after<'a>(line: &[Node<'a>], number: usize) -> Result<Node<'a>> {
    let moves = || line.iter().filter(|node| node.turn().is_some());
    let node = match number.checked_sub(1) {
        Some(index) => moves().nth(index),
        None => line.iter().take_while(|node| node.turn().is_none()).last(),
    };
    node.copied().with_context(|| {
        format!(
            "there is no move {number}: this line has {}",
            moves().count()
        )
    })
}

fn write_pictures(view: &DiagramView, format: Format, args: &Args) -> Result<()> {
    let (path, count) = (&args.output, view.figures.len());
    if output::is_standard(path) {
        ensure!(
            count == 1,
            "this game has {count} figures: name a file with -o, or use --format html"
        );
        let is_readable = format == Format::Svg || !std::io::stdout().is_terminal();
        ensure!(
            is_readable,
            "a PNG is not for the terminal: name a file with -o"
        );
    }
    let fonts = usvg::FontdbResolver::new(system_fonts);
    for (index, figure) in view.figures.iter().enumerate() {
        let bytes = match format {
            Format::Png => png(&figure.svg, &fonts, f32::from(args.scale))?,
            _ => figure.svg.clone().into_bytes(),
        };
        if is_whole(args) && !output::is_standard(path) {
            let numbered = numbered(path, index + 1, count);
            output::write(&numbered, &bytes)?;
            println!("{}", numbered.display());
        } else {
            output::write(path, &bytes)?;
        }
    }
    Ok(())
}

/// Padded with zeros, so that the files sort in order.
fn numbered(path: &Path, number: usize, count: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(
        "-{number:0width$}",
        width = count.to_string().len()
    ));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// Loaded only for labels in scripts that diagrams have no strokes for.
fn system_fonts() -> usvg::fontdb::Database {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_system_fonts();
    let families = fonts
        .faces()
        .flat_map(|face| &face.families)
        .map(|(name, _)| name);
    // Other fonts are searched for a missing character only once some font has been found.
    match families
        .min_by_key(|name| (!name.contains("Sans") && *name != "Arial", name.len()))
        .cloned()
    {
        Some(family) => fonts.set_sans_serif_family(family),
        None => eprintln!(
            "warning: no font is installed, so labels beyond digits and Latin letters are left out"
        ),
    }
    fonts
}

fn png(svg: &str, fonts: &usvg::FontdbResolver, scale: f32) -> Result<Vec<u8>> {
    let resolvers = usvg::Resolvers {
        font: fonts,
        ..Default::default()
    };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let (width, height) = (tree.size().width() * scale, tree.size().height() * scale);
    ensure!(
        width * height <= MOST_PIXELS,
        "a picture of {width} by {height} pixels is too large: use a smaller --scale"
    );
    let mut picture =
        tiny_skia::Pixmap::new(width as u32, height as u32).context("the picture is empty")?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(scale, scale),
        &mut picture.as_mut(),
    );
    Ok(picture.encode_png()?)
}
