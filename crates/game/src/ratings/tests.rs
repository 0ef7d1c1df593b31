use super::{axes::Axis, *};

fn history(player: &str, files: &[&str]) -> Result<History, Refusal> {
    let mut tally = Tally::new(player);
    for file in files {
        assert!(tally.read(file.as_bytes()).is_empty());
    }
    tally.finish()
}

fn labels(axis: &Axis) -> String {
    let labels: Vec<_> = axis.ticks.iter().map(|(_, label)| &label[..]).collect();
    labels.join(", ")
}

#[test]
fn ranks_ratings_and_chess_each_have_a_series_in_the_order_of_time() {
    let go = "(;PB[Ada Heron]BR[1d (2100)]DT[2021-05-01])(;PW[ada heron]WR[2급]DT[2020])\
              (;PW[Ada Heron]WR[?]DT[2020])(;PB[Ada Heron]BR[5k])(;PB[Ada]BR[9p]DT[2020])";
    let chess = |elo, time| {
        format!(
            "[Black \"Heron, Ada\"]\n[Date \"2022.??.??\"]\n[UTCDate \"2022.03.04\"]\n\
             [UTCTime \"{time}\"]\n[BlackElo \"{elo}\"]\n\n1. e4 *\n"
        )
    };
    let files = [go, &chess(1510, "20:00:00"), &chess(1500, "09:00:00")];
    let history = history("ADA HERON", &files).unwrap();
    assert_eq!(
        (&history.player[..], history.games, history.omitted),
        ("Ada Heron", 4, 2)
    );
    let describe = |series: &Series| {
        let points = series
            .points
            .iter()
            .map(|p| format!(" {} {}", p.date, p.label));
        format!("{:?}{}", series.scale, points.collect::<String>())
    };
    assert_eq!(
        history.series.iter().map(describe).collect::<Vec<_>>(),
        [
            "Rank 2020 2k 2021-05-01 1d",
            "Rating 2021-05-01 2100",
            "Elo 2022-03-04 1500 2022-03-04 1510"
        ]
    );
}

#[test]
fn chess_games_read_the_same_as_people_save_them() {
    let file = "[White \"Šimek, René\"]\n[WhiteElo \"1712\"]\n[Date \"2021.02.03\"]\n\n1. e4 *\n";
    let marked = format!("\u{FEFF}{file}");
    for saved in [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(file).0.into_owned(),
        format!("Subject: our game\n\nHere it is:\n{file}").into_bytes(),
    ] {
        let mut tally = Tally::new("rene simek");
        assert!(tally.read(&saved).is_empty());
        assert_eq!(
            tally.finish().unwrap(),
            history("rene simek", &[file]).unwrap()
        );
    }
    assert_eq!(
        Tally::new("origin")
            .read(b"Notes\n[remote \"origin\"]")
            .len(),
        1
    );
}

#[test]
fn an_unknown_name_is_answered_with_the_near_ones() {
    let file = ["(;PB[Heron]PW[Crane])(;PB[Herons]PW[Crane])"];
    let refusal = |player| history(player, &file).unwrap_err().message;
    assert!(refusal("Herron").ends_with(r#"did you mean "Heron" or "Herons"?"#));
    assert!(refusal("Kingfisher").contains(r#"mean "Crane" or"#));
    assert!(refusal("crane").contains("both a date and a rank"));
}

#[test]
fn axes_have_round_ticks_and_no_gap_below_one_dan() {
    let strength = |scale, least, most| labels(&Axis::of_strength(scale, least, most, 10.0));
    assert_eq!(strength(Scale::Rank, -1.0, 1.0), "3k, 2k, 1k, 1d, 2d");
    assert_eq!(
        strength(Scale::Rank, -24.0, 5.0),
        "25k, 20k, 15k, 10k, 5k, 1d, 6d"
    );
    assert_eq!(strength(Scale::Rank, 18.0, 18.0), "8p, 9p");
    assert_eq!(strength(Scale::Elo, 1500.0, 1500.0), "1490, 1500, 1510");
    let day = |text| f64::from(Day::find(text).unwrap().span().0) + 0.5;
    let time = |first, last| labels(&Axis::of_time(day(first), day(last), 5.0));
    assert_eq!(time("2020-12-31", "2020-12-31"), "31 Dec 2020");
    assert_eq!(
        time("2020-10-20", "2021-02-10"),
        "Nov 2020, Dec, Jan 2021, Feb"
    );
    assert_eq!(time("1950-01-01", "2021-02-10"), "1960, 1980, 2000, 2020");
}

#[test]
fn a_chart_stays_small_and_a_name_stays_text() {
    let name = "<script>\"&\u{ffff}";
    for games in [1, 2, 10_000] {
        let mut tally = Tally::new(name);
        for game in 0..games {
            let day = Day::new(2000 + game / 400, 1 + game / 34 % 12, 1 + game % 28);
            tally.add(name, &format!("{}k", 1 + game * 7 % 20), day);
        }
        let history = tally.finish().unwrap();
        for width in [0, USUAL_WIDTH] {
            let svg = history.svg(width);
            assert!(svg.len() < 40_000, "{}", svg.len());
            assert!(svg.contains("&#60;script&#62;&#34;&#38;"));
            assert!(
                !["<script", "NaN", "inf", "\u{ffff}"]
                    .iter()
                    .any(|bad| svg.contains(bad))
            );
        }
    }
}
