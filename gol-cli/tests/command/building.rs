//! Tests of the commands that build patterns and search them: `convert`, `place` and `find`.
//!
//! An argument such as `3o$o!` is a pattern in RLE, where `o` is an alive cell, `3o` is three of
//! them, and `$` ends a row. Under a rule of more states, `A`, `B` and `C` are states 1, 2 and 3. A
//! *placement* such as `glider@5,-3:+1:flip-x` is a pattern, a position, and steps that change the
//! pattern before it is placed. The step `+1` runs the pattern for one generation.

use serde_json::json;

use crate::support::{EXIT_BAD_INPUT, EXIT_BAD_USAGE, EXIT_LIMIT, TestFolder};

/// Runs a command with an output file as its last argument. Returns the alive cells in that file,
/// as `"x y, x y, ..."`.
fn output_cells(folder: &TestFolder, arguments: &str) -> String {
    // The format Life 1.06 has a line of `x y` for each cell.
    folder.run(&format!("{arguments} out.l106"));
    let text = folder.read("out.l106");
    let cells: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    cells.join(", ")
}

#[test]
fn convert_crops_flips_rotates_and_shifts_in_that_order() {
    // OOO
    // O..
    let hook = "3o$o!";
    let folder = TestFolder::new();
    let convert = |flags: &str| output_cells(&folder, &format!("convert {hook} {flags}"));
    assert_eq!(convert("--flip x"), "-2 0, -1 0, 0 0, 0 1");
    assert_eq!(convert("--rotate 90"), "-1 0, 0 0, 0 1, 0 2");
    // Cropping leaves (1, 0) and (2, 0). Flipping takes them to (-1, 0) and (-2, 0), and rotating
    // takes those to (0, 1) and (0, 2).
    assert_eq!(
        convert("--shift -10,1e3 --rotate 270 --flip x --crop 1,-5,9,9"),
        "-10 1001, -10 1002"
    );
}

#[test]
fn rotating_a_pattern_rotates_its_torus_too_and_says_so() {
    let result = TestFolder::new().try_run("convert glider - --rule B3/S23:T30,20 --rotate 90");
    result.assert_succeeded();
    assert!(result.stdout.contains("B3/S23:T20,30"), "{}", result.stdout);
    result.assert_stderr_contains("is now B3/S23:T20,30");
}

#[test]
fn place_takes_the_steps_in_order_and_then_puts_the_top_left_corner_at_the_position() {
    // The blinker becomes a column. The other pattern is rotated, and then flipped:
    //
    // OOO    OO    .O
    // O..    .O    .O
    //        .O    OO
    let arguments = "place 3o$o!@5,5:rotate-90:flip-y blinker@-3,0:+1 -o";
    assert_eq!(
        output_cells(&TestFolder::new(), arguments),
        "-3 0, -3 1, -3 2, 6 5, 6 6, 5 7, 6 7"
    );
}

#[test]
fn place_starts_at_generation_zero_and_takes_a_file_name_with_an_at_sign() {
    let folder = TestFolder::new();
    folder.run("run glider -g 4 -o at@4.rle");
    // The file `at@4.rle` is placed twice: once as it is, and once with `@20,0:+4`.
    folder.run("place at@4.rle at@4.rle@20,0:+4 -o both.rle");
    let both = folder.run_json("info both.rle");
    assert_eq!(both["generation"], "0");
    // Each glider is 3x3. The first has travelled to (1, 1), and the second is placed at (20, 0).
    assert_eq!(
        both["bounds"],
        json!({"x": "1", "y": "0", "width": "22", "height": "4"})
    );
}

#[test]
fn rotating_one_placement_does_not_rotate_the_torus() {
    let arguments = "place glider@0,0:rotate-90 block@-20,-5 --rule B3/S23:T40,10 -o -";
    assert!(TestFolder::new().run(arguments).contains(":T40,10"));
}

#[test]
fn placing_what_find_prints_rebuilds_the_same_cells() {
    let folder = TestFolder::new();
    folder.run("place glider@5,-3 glider@-20,7:+1:rotate-90 block@0,0 -o all.rle");
    assert_eq!(
        folder.run("find glider all.rle --json"),
        "{\"count\":\"1\",\"matches\":[{\"x\":\"5\",\"y\":\"-3\"}]}\n"
    );

    // After a heading, each line is a placement without the pattern's name, such as `@5,-3`.
    let found = folder.run("find glider all.rle --any-orientation --any-phase");
    let matches = found.lines().skip(1);
    let gliders: String = matches.map(|line| format!("glider{line} ")).collect();
    assert_eq!(
        output_cells(&folder, &format!("place {gliders} block -o")),
        output_cells(&folder, "convert all.rle")
    );
}

#[test]
fn rle_with_no_header_may_use_the_states_of_the_rule_that_it_is_read_under() {
    let folder = TestFolder::new();
    folder.run("place BA3C! 3C$C!@0,5 --rule WireWorld -o wires.rle");
    let info = folder.run_json("info wires.rle");
    assert_eq!(info["states"], json!({"1": "1", "2": "1", "3": "7"}));
    let found = folder.run_json("find 3CAB! wires.rle --any-orientation");
    assert_eq!(found["count"], "1");
}

#[test]
fn matches_past_the_limit_are_counted_and_not_listed() {
    let folder = TestFolder::new();
    // The gun makes a glider every 30 generations.
    folder.run("run gosper-gun -g 3e13 -o far.mc");
    let found = folder.run_json("find glider far.mc --any-phase --max-matches 2");
    assert_eq!(found["count"], "1000000000000");
    assert_eq!(found["matches"].as_array().unwrap().len(), 2);
}

#[test]
fn place_takes_the_rule_and_the_credits_from_the_part_that_has_them() {
    let folder = TestFolder::new();
    folder.write(
        "high.rle",
        "#N Row\n#O Nobody\nx = 3, y = 1, rule = B36/S23\n3o!",
    );
    for placements in ["high.rle block@10,10", "block@10,10 high.rle"] {
        let rle = folder.run(&format!("place {placements} -o -"));
        assert!(rle.contains("rule = B36/S23\n"), "{rle}");
        // The name and the author become comments.
        assert!(rle.contains("#C Row\n#C Nobody\n"), "{rle}");
    }
}

/// Checks that a command fails with `code` and writes no file, and that its message contains both
/// of `phrases`. The first phrase usually names the argument, and the second the reason.
#[track_caller]
fn assert_refused(arguments: &str, code: i32, phrases: [&str; 2]) {
    let folder = TestFolder::new();
    folder.write("life.rle", "x = 3, y = 1, rule = B3/S23\n3o!");
    folder.write("high.rle", "x = 3, y = 1, rule = B36/S23\n3o!");
    let result = folder.try_run(arguments);
    result.assert_code(code);
    for phrase in phrases {
        result.assert_stderr_contains(phrase);
    }
    for name in ["out.rle", "out.cells", "out.png", "out.gif"] {
        assert!(!folder.path(name).exists(), "{arguments}");
    }
}

#[test]
fn a_malformed_argument_is_named_and_nothing_is_written() {
    for (arguments, phrases) in [
        ("place glider@1 -o out.rle", ["glider@1", "X,Y"]),
        (
            "place glider@1,2:flip-z -o out.rle",
            ["glider@1,2:flip-z", "flip-x"],
        ),
        (
            "place glider@1,2:+soon -o out.rle",
            ["+soon", "whole number"],
        ),
        ("place @1,2 -o out.rle", ["@1,2", "no pattern"]),
        (
            "convert glider out.rle --crop 0,0,0,5",
            ["--crop", "no cell"],
        ),
        (
            "convert glider out.rle --rotate 45",
            ["--rotate", "90, 180, 270"],
        ),
        ("find - -", ["-", "standard input"]),
        // This is what is left of `population>5` if the shell takes `>5` for a redirection.
        ("run acorn --until population", ["--until", "quotes"]),
        (
            "run acorn --until population>=5",
            ["--until", "whole number"],
        ),
        (
            "run acorn --checkpoint 1 -o out.cells",
            ["--checkpoint", "generation"],
        ),
        ("run acorn glider -o out.rle", ["-o", "one pattern"]),
        (
            "render glider --colours red,reddish -o out.png",
            ["--colours", "reddish"],
        ),
    ] {
        assert_refused(arguments, EXIT_BAD_USAGE, phrases);
    }
}

#[test]
fn an_argument_that_cannot_be_carried_out_is_named_and_nothing_is_written() {
    for (arguments, phrases) in [
        (
            "place life.rle high.rle@9,9 -o out.rle",
            ["high.rle@9,9", "B3/S23 and B36/S23"],
        ),
        // Flipping a part flips its hexagonal rule too, so the two parts have different rules.
        (
            "place glider glider@9,9:flip-x --rule B2/S34H -o out.rle",
            ["glider@9,9:flip-x", "disagree"],
        ),
        // Under this rule, empty space is alive in odd generations. The result of `place` is
        // generation 0, so it cannot hold a part from an odd generation.
        (
            "place glider@0,0:+1 --rule B03/S23 -o out.rle",
            ["glider@0,0:+1", "odd"],
        ),
        (
            "place glider@30,0 --rule B3/S23:P20,20 -o out.rle",
            ["glider@30,0", "does not fit"],
        ),
        ("place 3o$?!@0,0 -o out.rle", ["3o$?!", "column 4"]),
        (
            "convert glider out.rle --crop 9,9,5,5",
            ["--crop", "no cell in 5x5 at (9, 9)"],
        ),
        (
            "convert glider out.rle --flip x --rule JvN29",
            ["--flip", "JvN29"],
        ),
        ("find diehard acorn --any-phase", ["--any-phase", "diehard"]),
        (
            "render glider --colours red,green,blue -o out.png",
            ["--colours", "2 states"],
        ),
        ("plot glider -g 10 -o out.gif", ["out.gif", ".svg"]),
    ] {
        assert_refused(arguments, EXIT_BAD_INPUT, phrases);
    }
}

#[test]
fn a_limit_that_would_be_exceeded_is_named_and_nothing_is_written() {
    for (arguments, phrases) in [
        (
            "convert glider out.rle --shift 2^5000,0",
            ["--shift", "2^4096"],
        ),
        (
            "run acorn --rule B2/S -g 2^5000 -o out.rle",
            ["2^4094", "shorter"],
        ),
        ("run gosper-gun -g 1e1300 -o out.rle", ["2^4094", "shorter"]),
    ] {
        assert_refused(arguments, EXIT_LIMIT, phrases);
    }
}
