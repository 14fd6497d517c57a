//! Results, files and exit codes.

use std::process::Stdio;

use serde_json::json;

use crate::{Desk, outcome};

#[test]
fn the_r_pentomino_is_reported_in_full() {
    let mut report = Desk::new().json("run r-pentomino -g 1,103");
    let seconds = report.as_object_mut().unwrap().remove("seconds").unwrap();
    assert!(seconds["load"].is_f64() && seconds["run"].is_f64());
    let bounds = json!({ "x": "-240", "y": "-258", "width": "501", "height": "525" });
    let expected = json!({ "generation": "1103", "population": "116", "bounds": bounds, "rule": "B3/S23", "backend": "auto" });
    assert_eq!(report, expected);
    assert_eq!(
        Desk::new().json("run diehard -g 130")["bounds"],
        json!(null)
    );
}

#[test]
fn a_glider_moves_a_quarter_of_a_googol() {
    assert_eq!(
        Desk::new().json("run glider -g 10^100")["bounds"]["x"],
        format!("25{}", "0".repeat(98))
    );
}

#[test]
fn a_seed_names_one_soup_for_ever() {
    assert_eq!(
        Desk::new().text("soup 8x2 --seed 0"),
        "x = 8, y = 2, rule = B3/S23\n4obobo$2bob4o!\n"
    );
}

#[test]
fn every_prints_a_row_at_the_start_at_each_step_and_at_the_end() {
    let desk = Desk::new();
    assert_eq!(
        desk.text("run beacon -g 7 --every 3"),
        "generation,population\n0,6\n3,8\n6,6\n7,8\n"
    );
    assert_eq!(
        desk.text("run beacon -g 6 --every 3 --json")
            .matches("\"population\"")
            .count(),
        3
    );
}

#[test]
fn a_run_saved_half_way_and_resumed_equals_the_straight_run() {
    let desk = Desk::new();
    let straight = desk.text("run acorn --rule B38/S23 -g 1001 -o -");
    assert!(straight.starts_with("#CXRLE") && straight.contains("#N acorn"));
    for file in ["half.rle", "half.mc", "half.mc.gz"] {
        desk.text(&format!("run acorn --rule B38/S23 -g 500 -o {file}"));
        assert_eq!(
            desk.text(&format!("run {file} -g 501 -o -")),
            straight,
            "{file}"
        );
    }
}

#[test]
fn an_odd_generation_under_b0_goes_on_as_the_straight_run_from_any_file() {
    let desk = Desk::new();
    for file in ["b0.lif", "b0.l106", "b0.rle", "b0.mc"] {
        desk.text(&format!("run glider --rule B013568/S1256 -g 7 -o {file}"));
        assert_eq!(
            desk.json(&format!("run {file} -g 2"))["population"],
            "83",
            "{file}"
        );
    }
}

#[test]
fn a_file_wins_over_a_built_in_name_and_can_come_on_standard_input() {
    let desk = Desk::new();
    desk.write("glider", "#N \x1b[2Jrow\nx = 3, y = 1\n3o!");
    assert_eq!(desk.json("info glider")["population"], "3");
    let piped = desk
        .command("info -")
        .stdin(std::fs::File::open(desk.path("glider")).unwrap())
        .output()
        .unwrap();
    let (_, text, _) = outcome(piped);
    assert!(
        text.contains("3x1 at (0, 0)") && text.contains("row") && !text.contains('\x1b'),
        "{text}"
    );
}

#[test]
fn each_kind_of_failure_has_its_code_and_says_why() {
    let desk = Desk::new();
    desk.write("bad.rle", "x = 3, y = 3\nbo$2b?o!");
    desk.write(
        "far.rle",
        "#CXRLE Pos=9000000000000000000,0\nx = 3, y = 1\n3o!",
    );
    desk.write("kept.rle", "old");
    for (arguments, code, words) in [
        ("run absent.rle", 1, "gol patterns"),
        ("convert bad.rle kept.rle", 1, "bad.rle: line 2, column 6"),
        ("run glider --rule B9/S", 1, "neighbour count"),
        (
            "run far.rle --backend set",
            1,
            "far.rle: the pattern reaches",
        ),
        ("run glider --backend focused", 1, ":T64,64"),
        ("run glider --backend list --rule B2/S34H", 1, "hexagonal"),
        ("run glider -o glider.doc", 1, ".rle"),
        ("census --rule B3/S23:T32,32", 1, "the grid :T32,32"),
        ("view glider", 1, "needs a terminal"),
        ("merge bad.rle", 1, "not a census file"),
        ("run glider --backend abacus", 2, "hashlife"),
        ("run glider -g 1.5", 2, "whole number"),
        ("soup 0x5", 2, "WIDTHxHEIGHT"),
        ("soup 9999x9999 --memory 1M -o kept.rle", 3, "--memory"),
    ] {
        let (found, output, errors) = desk.run(arguments);
        assert!(
            found == code && output.is_empty() && errors.contains(words),
            "gol {arguments}: {found}, {errors}"
        );
    }
    assert_eq!(desk.read("kept.rle"), "old");
}

#[test]
fn at_a_limit_the_generation_reached_is_reported_and_saved() {
    let desk = Desk::new();
    let (code, output, _) =
        desk.run("run acorn --rule Seeds -g 1e6 --memory 256K -o reached.rle --json");
    let reached: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!(code, 3);
    let again = format!(
        "run acorn --rule Seeds -g {} -o -",
        reached["generation"].as_str().unwrap()
    );
    assert!(desk.text(&again) == desk.read("reached.rle") && reached["generation"] != "0");
    assert_eq!(desk.run("run glider -g 10^100 --backend tile").0, 3);
}

#[test]
fn what_a_format_loses_is_a_warning() {
    let (code, output, errors) = Desk::new().run("convert glider --shift 5,5 glider.cells");
    assert!(
        code == 0 && output.is_empty() && errors.contains("no place for the position"),
        "{errors}"
    );
    assert!(
        Desk::new()
            .run("run glider -g 1e10 -o far.rle")
            .2
            .contains("For Golly, use .mc")
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::new();
    for arguments in ["run blinker -g 1e12 --every 1", "soup 2000x2000"] {
        let mut child = desk
            .command(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        assert_eq!(
            outcome(child.wait_with_output().unwrap()),
            (0, String::new(), String::new())
        );
    }
}
