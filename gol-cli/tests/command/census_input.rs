//! Tests of how `gol census --stdin` reads its input. The command runs each pattern in the input,
//! which it calls a *soup*, and counts the objects that are left.
//!
//! The soups here are RLE or apgcodes. In RLE, `o` is an alive cell, `b` is a dead cell, `$` ends a
//! row and `!` ends the pattern. An *apgcode* is the standard name of an object:
//!
//! | Soup                  | What it leaves | Apgcode   |
//! |-----------------------|----------------|-----------|
//! | `3o!`                 | a blinker      | `xp2_7`   |
//! | `3o$bo!`              | four blinkers  | `xp2_7`   |
//! | `2o$o!` and `2o$2o!`  | a block        | `xs4_33`  |
//! | `xq4_153`             | a glider       | `xq4_153` |

use serde_json::{Value, json};

use crate::support::{EXIT_BAD_INPUT, TestFolder, parse_json};

const THREE_SOUPS: &str = "\
#C Wow!
x = 3, y = 2, rule = B3/S23
3o$
bo!
xq4_153
2o$o!
";

/// Runs a census of `input`, checks that there is no error or warning, and returns the counts.
#[track_caller]
fn count_objects(flags: &str, input: &str) -> Value {
    let arguments = format!("census --stdin --json {flags}");
    let result = TestFolder::new().try_run_with_stdin(&arguments, input);
    assert_eq!(result.code, 0, "{input}: {}", result.stderr);
    assert_eq!(result.stderr, "", "{input}");
    parse_json(&result.stdout)["objects"].clone()
}

#[test]
fn line_endings_blank_lines_and_comments_make_no_difference() {
    let byte_order_mark = '\u{feff}';
    let double_spaced = THREE_SOUPS.replace('\n', " \r\n\r\n");
    for input in [
        THREE_SOUPS,
        &format!("{byte_order_mark}\n{double_spaced}"),
        &THREE_SOUPS.replace('\n', "\r"),
        THREE_SOUPS.trim_end(),
        &format!("{THREE_SOUPS}#C end\n"),
    ] {
        let expected = json!({ "xp2_7": "4", "xq4_153": "1", "xs4_33": "1" });
        assert_eq!(count_objects("", input), expected);
    }
}

#[test]
fn a_soup_may_start_on_the_line_where_another_ends() {
    let objects = count_objects("", "3o! 2o$o!3o!");
    assert_eq!(objects, json!({ "xp2_7": "2", "xs4_33": "1" }));

    for input in [
        "3o! 2o$\n2o!",
        "3o! xs4_33",
        "3o! x = 2, y = 2\n2o$2o!",
        // The comment puts the first soup at a position that is too large for 64 bits.
        "#CXRLE Pos=100000000000000000000,0\n3o!2o$o!",
    ] {
        let blinker_and_block = json!({ "xp2_7": "1", "xs4_33": "1" });
        assert_eq!(count_objects("", input), blinker_and_block, "{input}");
    }
}

#[test]
fn words_after_a_soup_are_ignored() {
    let objects = count_objects("", "3o! a blinker!\n");
    assert_eq!(objects, json!({ "xp2_7": "1" }));
}

#[test]
fn the_flags_soups_and_shard_choose_part_of_the_input() {
    let first_soup = count_objects("--soups 1", THREE_SOUPS);
    assert_eq!(first_soup, json!({ "xp2_7": "4" }));
    // Shards and soups are numbered from 0, so shard 1 of 2 has the odd-numbered soups.
    let second_soup = count_objects("--shard 1/2", THREE_SOUPS);
    assert_eq!(second_soup, json!({ "xq4_153": "1" }));
}

/// Under `B03/S23`, empty space is alive in odd generations.
#[test]
fn a_soup_at_an_odd_generation_is_reported_under_a_b0_rule() {
    let input = "#CXRLE Gen=1\nx = 2, y = 2\n2o$2o!";
    let result = TestFolder::new().try_run_with_stdin("census --stdin --rule B03/S23", input);
    result.assert_stderr_contains("odd generation");
}

#[test]
fn bad_input_is_refused_with_a_reason_and_no_counts() {
    let folder = TestFolder::new();
    for (input, cause) in [
        ("", "no soups"),
        ("3o!\n\nx = 3, y = 1\n3o\n", "line 3 has no end"),
        ("3o!\nx = 3, y = 1\n3?o!\n", "the soup at line 2"),
        ("x = 3, y = 1, rule = B36/S23\n3o!", "--rule"),
        ("x = 3, y = 1, rule = B3/S23:T9,9\n3o!", ":T9,9"),
        (
            "x = 3, y = 1\n3o\nx = 2, y = 2\n2o$2o!",
            "line 1 has no end",
        ),
        // A soup may have at most 20,000 cells.
        ("30000o!", "the limit is 20000"),
    ] {
        let result = folder.try_run_with_stdin("census --stdin", input);
        result.assert_failed(EXIT_BAD_INPUT, cause);
        result.assert_stdout_is_empty();
    }
}
