//! Tests of giving `gol` several patterns in one command.

use serde_json::Value;

use crate::support::{EXIT_BAD_INPUT, TestFolder, parse_json};

/// Runs a command on four patterns, of which the second is broken. Checks that there is a line of
/// JSON for each, in order, and returns the value of `field` for the three good patterns.
#[track_caller]
fn run_on_four_patterns(command: &str, field: &str) -> Vec<Value> {
    let folder = TestFolder::new();
    folder.write("bad.rle", "x = 3, y = 1\n3?!");
    let patterns = ["diehard", "bad.rle", "r-pentomino", "block"];
    let arguments = format!("{command} {} --json --threads 3", patterns.join(" "));
    let result = folder.try_run(&arguments);
    result.assert_failed(EXIT_BAD_INPUT, "1 of 4");

    let mut reports: Vec<_> = result.stdout.lines().map(parse_json).collect();
    let files: Vec<_> = reports.iter().map(|report| &report["file"]).collect();
    assert_eq!(files, patterns);

    let bad_file_index = 1;
    let failure = reports.remove(bad_file_index);
    assert!(failure["error"].as_str().unwrap().contains("column 2"));
    reports.iter().map(|report| report[field].clone()).collect()
}

#[test]
fn many_patterns_are_answered_in_order_and_one_failure_stops_no_other() {
    let final_populations = run_on_four_patterns("run -g 130", "population");
    assert_eq!(final_populations, ["0", "178", "4"]);
    let initial_populations = run_on_four_patterns("info", "population");
    assert_eq!(initial_populations, ["7", "5", "4"]);
    let kinds = run_on_four_patterns("identify", "kind");
    assert_eq!(kinds, ["dies", "settles", "still-life"]);
}

#[test]
fn text_reports_are_separated_by_a_blank_line_and_name_their_file() {
    let reports = TestFolder::new().run("info block glider");
    assert!(reports.contains("B3/S23\n\nfile        glider\n"));
}

/// The threads share one memory limit. A pattern that fits when it is read alone must not fail just
/// because other patterns are being read at the same time.
#[test]
fn a_pattern_that_needs_all_the_memory_gets_it() {
    let folder = TestFolder::new();
    folder.run("soup 3000x3000 -o soup.mc");
    let is_enough = |mib: &u32| {
        let result = folder.try_run(&format!("info soup.mc --memory {mib}M"));
        result.code == 0
    };
    let min_mib = (1..64).find(is_enough).unwrap();

    let arguments = format!("info soup.mc block soup.mc --memory {min_mib}M --threads 3 --json");
    assert_eq!(folder.run(&arguments).lines().count(), 3);
}
