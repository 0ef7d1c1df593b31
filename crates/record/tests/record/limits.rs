use ranka_record::{ErrorKind, limits, read};

use crate::{reading, record, warnings};

#[test]
fn a_very_deep_tree_needs_no_deep_stack() {
    const DEPTH: usize = 20_000;
    let work = || {
        let text = format!(
            "(;SZ[9]{}{})",
            "(;B[]".repeat(DEPTH),
            ")(;W[aa])".repeat(DEPTH)
        );
        let first = record(text);
        let again = record(first.clone().to_sgf());
        (
            again.nodes().len(),
            again.replay().step(again.end().id()).moves,
            again.game().turns().len(),
        )
    };
    let counts = std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(work)
        .unwrap()
        .join();
    assert_eq!(counts.unwrap(), (2 * DEPTH + 1, DEPTH, DEPTH));
}

#[test]
fn input_past_a_limit_is_refused() {
    let names: String = (0..=limits::PROPERTIES_IN_NODE)
        .map(|i| format!("X{i}[]"))
        .collect();
    for (text, cause) in [
        (" ".repeat(limits::FILE_BYTES + 1), "32 MiB"),
        (format!("(;GM[1]{})", ";".repeat(limits::NODES)), "nodes"),
        (format!("(;{names})"), "properties in one node"),
        (
            format!("(;SZ[52]{})", ";AB[aa:ZZ];AE[aa:ZZ]".repeat(10_000)),
            "steps",
        ),
    ] {
        let error = read(text.as_bytes()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn many_repairs_make_few_warnings_and_never_hide_a_cut() {
    let points: String = (0..500).map(|i| format!("[{i}]")).collect();
    let reading = reading(format!("(;AB{points};B[aa]"));
    assert!(reading.warnings.len() < 50);
    assert!(warnings(&reading).contains("up to the cut"));
    assert!(warnings(&reading).contains("more repairs"));
}
