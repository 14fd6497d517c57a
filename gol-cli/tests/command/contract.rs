//! Tests of the basic behaviour that scripts depend on: what `gol` prints, what it saves, and its
//! exit codes.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{
    EXIT_BAD_INPUT, EXIT_BAD_USAGE, EXIT_LIMIT, TestFolder, parse_json, run_to_end,
};

#[test]
fn the_r_pentomino_is_reported_in_full() {
    let mut report = TestFolder::new().run_json("run r-pentomino -g 1,103");
    // The times vary, so only their type is checked.
    let seconds = report.as_object_mut().unwrap().remove("seconds").unwrap();
    assert!(seconds["load"].is_f64());
    assert!(seconds["run"].is_f64());

    let expected = json!({
        "generation": "1103",
        "population": "116",
        "bounds": { "x": "-240", "y": "-258", "width": "501", "height": "525" },
        "rule": "B3/S23",
        "backend": "auto",
    });
    assert_eq!(report, expected);
}

#[test]
fn a_pattern_that_has_died_has_null_bounds() {
    let report = TestFolder::new().run_json("run diehard -g 130");
    assert_eq!(report["bounds"], Value::Null);
}

/// A glider moves one cell every four generations.
#[test]
fn a_glider_moves_a_quarter_of_a_googol() {
    let report = TestFolder::new().run_json("run glider -g 10^100");
    let quarter_of_a_googol = format!("25{}", "0".repeat(98));
    assert_eq!(report["bounds"]["x"], quarter_of_a_googol);
}

#[test]
fn a_seed_gives_the_same_random_cells_in_every_version() {
    assert_eq!(
        TestFolder::new().run("soup 8x2 --seed 0"),
        "x = 8, y = 2, rule = B3/S23\n4obobo$2bob4o!\n"
    );
}

#[test]
fn the_flag_every_prints_a_row_at_the_start_after_each_interval_and_at_the_end() {
    let folder = TestFolder::new();
    // A beacon has 6 cells in even generations, and 8 in odd ones.
    let csv = folder.run("run beacon -g 7 --every 3");
    assert_eq!(csv, "generation,population\n0,6\n3,8\n6,6\n7,8\n");

    // Generation 6 ends both an interval and the run, but is printed only once.
    let json = folder.run("run beacon -g 6 --every 3 --json");
    assert_eq!(json.matches("\"population\"").count(), 3);
}

#[test]
fn a_run_that_is_saved_half_way_and_resumed_equals_an_unbroken_run() {
    let folder = TestFolder::new();
    let unbroken = folder.run("run acorn --rule B38/S23 -g 1001 -o -");
    // The `#CXRLE` line holds the position and the generation, and the `#N` line the name.
    assert!(unbroken.starts_with("#CXRLE"));
    assert!(unbroken.contains("#N acorn"));
    for file in ["half.rle", "half.mc", "half.mc.gz"] {
        folder.run(&format!("run acorn --rule B38/S23 -g 500 -o {file}"));
        let resumed = folder.run(&format!("run {file} -g 501 -o -"));
        assert_eq!(resumed, unbroken, "{file}");
    }
}

/// Under this rule, empty space is alive in odd generations. So a file must record that its
/// generation is odd.
#[test]
fn an_odd_generation_under_a_b0_rule_is_resumed_correctly_from_any_format() {
    let folder = TestFolder::new();
    let unbroken = folder.run_json("run glider --rule B013568/S1256 -g 9");
    assert_eq!(unbroken["population"], "83");
    for file in ["b0.lif", "b0.l106", "b0.rle", "b0.mc"] {
        folder.run(&format!("run glider --rule B013568/S1256 -g 7 -o {file}"));
        let resumed = folder.run_json(&format!("run {file} -g 2"));
        assert_eq!(resumed["population"], unbroken["population"], "{file}");
    }
}

/// Three cells in a row, under a name that has the escape sequence for clearing a terminal.
const ROW_WITH_ESCAPE_IN_NAME: &str = "#N \x1b[2Jrow\nx = 3, y = 1\n3o!";

#[test]
fn a_file_is_preferred_to_a_built_in_pattern_of_the_same_name() {
    let folder = TestFolder::new();
    folder.write("glider", ROW_WITH_ESCAPE_IN_NAME);
    assert_eq!(folder.run_json("info glider")["population"], "3");
}

#[test]
fn a_pattern_is_read_from_standard_input_and_its_name_is_printed_without_escapes() {
    let folder = TestFolder::new();
    folder.write("row", ROW_WITH_ESCAPE_IN_NAME);
    let report = run_to_end(folder.command("info -").stdin(folder.open("row"))).stdout;
    assert!(report.contains("3x1 at (0, 0)"), "{report}");
    assert!(report.contains("row"), "{report}");
    assert!(!report.contains('\x1b'), "{report}");
}

/// Checks that a command fails with `code` and a message that contains `phrase`, that it prints no
/// result, and that it leaves the existing file `kept.rle` alone.
#[track_caller]
fn assert_fails_cleanly(arguments: &str, code: i32, phrase: &str) {
    let folder = TestFolder::new();
    folder.write("bad.rle", "x = 3, y = 3\nbo$2b?o!");
    // The `set` backend reaches only as far as 2^62, and this position is further.
    folder.write(
        "far.rle",
        "#CXRLE Pos=9000000000000000000,0\nx = 3, y = 1\n3o!",
    );
    folder.write("kept.rle", "old");
    let result = folder.try_run(arguments);
    result.assert_failed(code, phrase);
    result.assert_stdout_is_empty();
    assert_eq!(folder.read("kept.rle"), "old");
}

#[test]
fn bad_input_has_its_exit_code_and_a_reason() {
    for (arguments, phrase) in [
        // Some of the phrases come from the message's advice, such as to run `gol patterns`.
        ("run absent.rle", "gol patterns"),
        ("convert bad.rle kept.rle", "bad.rle: line 2, column 6"),
        ("run glider --rule B9/S", "neighbour count"),
        ("run far.rle --backend set", "far.rle: the pattern reaches"),
        ("run glider --backend focused", ":T64,64"),
        ("run glider --backend list --rule B2/S34H", "hexagonal"),
        ("run glider -o glider.doc", ".rle"),
        ("census --rule B3/S23:T32,32", "the grid :T32,32"),
        ("view glider", "needs a terminal"),
        ("merge bad.rle", "not a census file"),
    ] {
        assert_fails_cleanly(arguments, EXIT_BAD_INPUT, phrase);
    }
}

#[test]
fn a_wrong_argument_has_its_exit_code_and_a_reason() {
    for (arguments, phrase) in [
        ("run glider --backend abacus", "hashlife"),
        ("run glider -g 1.5", "whole number"),
        ("soup 0x5", "WIDTHxHEIGHT"),
    ] {
        assert_fails_cleanly(arguments, EXIT_BAD_USAGE, phrase);
    }
}

#[test]
fn the_memory_limit_has_its_exit_code_and_a_reason() {
    let arguments = "soup 9999x9999 --memory 1M -o kept.rle";
    assert_fails_cleanly(arguments, EXIT_LIMIT, "--memory");
}

#[test]
fn a_run_past_the_range_of_its_backend_is_a_limit() {
    let result = TestFolder::new().try_run("run glider -g 10^100 --backend tile");
    result.assert_code(EXIT_LIMIT);
}

#[test]
fn at_a_limit_the_generation_reached_is_reported_and_saved() {
    let folder = TestFolder::new();
    // Under the rule Seeds, the pattern grows until the memory runs out.
    let result =
        folder.try_run("run acorn --rule Seeds -g 1e6 --memory 256K -o reached.rle --json");
    result.assert_code(EXIT_LIMIT);
    let report = parse_json(&result.stdout);
    let generation = report["generation"].as_str().unwrap();
    assert_ne!(generation, "0");

    let expected = folder.run(&format!("run acorn --rule Seeds -g {generation} -o -"));
    assert!(folder.read("reached.rle") == expected);
}

#[test]
fn what_a_format_loses_is_a_warning() {
    let shifted = TestFolder::new().try_run("convert glider --shift 5,5 glider.cells");
    shifted.assert_succeeded();
    shifted.assert_stdout_is_empty();
    shifted.assert_stderr_contains("no place for the position");

    // The program Golly cannot read so large a position from an RLE file.
    let far_away = TestFolder::new().try_run("run glider -g 1e10 -o far.rle");
    far_away.assert_stderr_contains("For Golly, use .mc");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = TestFolder::new();
    for arguments in ["run blinker -g 1e12 --every 1", "soup 2000x2000"] {
        let mut command = folder.command(arguments);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0));
        assert_eq!(String::from_utf8_lossy(&output.stdout), "");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    }
}
