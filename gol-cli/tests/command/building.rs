//! `convert`'s turns, `place` and `find`, and a pattern given as text.

use serde_json::json;

use crate::Desk;

/// The cells, as Life 1.06 lists them.
fn cells(desk: &Desk, command: &str) -> String {
    desk.text(&format!("{command} out.l106"));
    let text = desk.read("out.l106");
    Vec::from_iter(text.lines().filter(|line| !line.starts_with('#'))).join(", ")
}

#[test]
fn convert_crops_flips_rotates_and_shifts_in_that_order() {
    let desk = Desk::new();
    assert_eq!(
        cells(&desk, "convert 3o$o! --flip x"),
        "-2 0, -1 0, 0 0, 0 1"
    );
    assert_eq!(
        cells(&desk, "convert 3o$o! --rotate 90"),
        "-1 0, 0 0, 0 1, 0 2"
    );
    // (1, 0) and (2, 0) go to (-1, 0) and (-2, 0), and then to (0, 1) and (0, 2).
    assert_eq!(
        cells(
            &desk,
            "convert 3o$o! --shift -10,1e3 --rotate 270 --flip x --crop 1,-5,9,9"
        ),
        "-10 1001, -10 1002"
    );
}

#[test]
fn a_grid_turns_with_its_cells_and_says_so() {
    let (code, text, errors) = Desk::new().run("convert glider - --rule B3/S23:T30,20 --rotate 90");
    assert!(
        code == 0 && text.contains("B3/S23:T20,30") && errors.contains("is now B3/S23:T20,30"),
        "{text}{errors}"
    );
}

#[test]
fn place_takes_the_steps_in_order_and_then_moves_the_top_left() {
    let desk = Desk::new();
    assert_eq!(
        cells(&desk, "place 3o$o!@5,5:rotate-90:flip-y blinker@-3,0:+1 -o"),
        "-3 0, -3 1, -3 2, 6 5, 6 6, 5 7, 6 7"
    );
    desk.text("run glider -g 4 -o at@4.rle");
    desk.text("place at@4.rle at@4.rle@20,0:+4 -o both.rle");
    let both = desk.json("info both.rle");
    assert_eq!(
        (&both["generation"], &both["bounds"]),
        (
            &json!("0"),
            &json!({"x": "1", "y": "0", "width": "22", "height": "4"})
        )
    );
    assert!(
        desk.text("place glider@0,0:rotate-90 block@-20,-5 --rule B3/S23:T40,10 -o -")
            .contains(":T40,10")
    );
}

#[test]
fn what_find_prints_is_a_placement_of_the_same_cells() {
    let desk = Desk::new();
    desk.text("place glider@5,-3 glider@-20,7:+1:rotate-90 block@0,0 -o all.rle");
    assert_eq!(
        desk.text("find glider all.rle --json"),
        "{\"count\":\"1\",\"matches\":[{\"x\":\"5\",\"y\":\"-3\"}]}\n"
    );
    let found = desk.text("find glider all.rle --any-orientation --any-phase");
    let placed = String::from_iter(found.lines().skip(1).map(|line| format!("glider{line} ")));
    assert_eq!(
        cells(&desk, &format!("place {placed} block -o")),
        cells(&desk, "convert all.rle")
    );
}

#[test]
fn text_with_no_header_has_the_states_of_the_rule_that_it_is_read_under() {
    let desk = Desk::new();
    desk.text("place BA3C! 3C$C!@0,5 --rule WireWorld -o wires.rle");
    assert_eq!(
        desk.json("info wires.rle")["states"],
        json!({"1": "1", "2": "1", "3": "7"})
    );
    assert_eq!(
        desk.json("find 3CAB! wires.rle --any-orientation")["count"],
        "1"
    );
}

#[test]
fn matches_past_the_limit_are_counted_and_not_listed() {
    let desk = Desk::new();
    desk.text("run gosper-gun -g 3e13 -o far.mc");
    let found = desk.json("find glider far.mc --any-phase --max-matches 2");
    assert_eq!(
        (&found["count"], found["matches"].as_array().unwrap().len()),
        (&json!("1000000000000"), 2)
    );
}

#[test]
fn a_mistake_is_named_with_its_argument_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("life.rle", "x = 3, y = 1, rule = B3/S23\n3o!");
    desk.write("high.rle", "x = 3, y = 1, rule = B36/S23\n3o!");
    for (arguments, code, words) in [
        ("place glider@1 -o out.rle", 2, ["glider@1", "X,Y"]),
        (
            "place glider@1,2:flip-z -o out.rle",
            2,
            ["glider@1,2:flip-z", "flip-x"],
        ),
        (
            "place glider@1,2:+soon -o out.rle",
            2,
            ["+soon", "whole number"],
        ),
        ("place @1,2 -o out.rle", 2, ["@1,2", "no pattern"]),
        (
            "place life.rle high.rle@9,9 -o out.rle",
            1,
            ["high.rle@9,9", "B3/S23 and B36/S23"],
        ),
        (
            "place glider glider@9,9:flip-x --rule B2/S34H -o out.rle",
            1,
            ["glider@9,9:flip-x", "disagree"],
        ),
        (
            "place glider@0,0:+1 --rule B03/S23 -o out.rle",
            1,
            ["glider@0,0:+1", "odd"],
        ),
        (
            "place glider@30,0 --rule B3/S23:P20,20 -o out.rle",
            1,
            ["glider@30,0", "does not fit"],
        ),
        ("place 3o$?!@0,0 -o out.rle", 1, ["3o$?!", "column 4"]),
        (
            "convert glider out.rle --crop 0,0,0,5",
            2,
            ["--crop", "no cell"],
        ),
        (
            "convert glider out.rle --crop 9,9,5,5",
            1,
            ["--crop", "no cell in 5x5 at (9, 9)"],
        ),
        (
            "convert glider out.rle --rotate 45",
            2,
            ["--rotate", "90, 180, 270"],
        ),
        (
            "convert glider out.rle --flip x --rule JvN29",
            1,
            ["--flip", "JvN29"],
        ),
        (
            "convert glider out.rle --shift 2^5000,0",
            3,
            ["--shift", "2^4096"],
        ),
        (
            "run acorn --rule B2/S -g 2^5000 -o out.rle",
            3,
            ["2^4094", "shorter"],
        ),
        (
            "run gosper-gun -g 1e1300 -o out.rle",
            3,
            ["2^4094", "shorter"],
        ),
        (
            "find diehard acorn --any-phase",
            1,
            ["--any-phase", "diehard"],
        ),
        ("find - -", 2, ["-", "standard input"]),
        ("run acorn --until population", 2, ["--until", "quotes"]),
        (
            "run acorn --until population>=5",
            2,
            ["--until", "whole number"],
        ),
        (
            "run acorn --checkpoint 1 -o out.cells",
            2,
            ["--checkpoint", "generation"],
        ),
        ("run acorn glider -o out.rle", 2, ["-o", "one pattern"]),
        (
            "render glider --colours red,green,blue -o out.png",
            1,
            ["--colours", "2 states"],
        ),
        (
            "render glider --colours red,reddish -o out.png",
            2,
            ["--colours", "reddish"],
        ),
        ("plot glider -g 10 -o out.gif", 1, ["out.gif", ".svg"]),
    ] {
        let (exit, _, errors) = desk.run(arguments);
        assert!(
            exit == code && words.iter().all(|word| errors.contains(word)),
            "{arguments}: {exit} {errors}"
        );
        assert!(
            ["rle", "cells", "png", "gif"]
                .iter()
                .all(|kind| !desk.path(&format!("out.{kind}")).exists())
        );
    }
}

#[test]
fn a_part_that_names_no_rule_takes_that_of_the_others_and_credits_are_kept() {
    let desk = Desk::new();
    desk.write(
        "high.rle",
        "#N Row\n#O Nobody\nx = 3, y = 1, rule = B36/S23\n3o!",
    );
    for parts in ["high.rle block@10,10", "block@10,10 high.rle"] {
        let placed = desk.text(&format!("place {parts} -o -"));
        assert!(
            placed.contains("rule = B36/S23\n") && placed.contains("#C Row\n#C Nobody\n"),
            "{placed}"
        );
    }
}
