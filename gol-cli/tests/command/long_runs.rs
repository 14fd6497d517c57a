//! Tests of the flags of `gol run` that are meant for long runs: `--to`, `--until`, `--numbered`,
//! and `--checkpoint SECONDS`, which saves the run that often so that it can be resumed.
//!
//! A *soup* is a rectangle of random cells, and a rule such as `B3/S23:T90,90` runs on a torus.

use crate::support::{EXIT_BAD_INPUT, EXIT_LIMIT, TestFolder};
#[cfg(unix)]
use crate::support::{kill, wait_until};

#[test]
fn until_stops_at_the_published_generation() {
    let folder = TestFolder::new();
    for (arguments, generation) in [
        ("diehard --until dies", "130"),
        // Generation 131 repeats generation 130, since both are empty.
        ("diehard --until repeats --to 1e9", "131"),
        ("pentadecathlon --until repeats", "15"),
        ("lwss --until repeats", "4"),
        // The R-pentomino's greatest population is 319, at generation 821.
        ("r-pentomino --until population>318", "821"),
        ("r-pentomino --until population<6", "0"),
    ] {
        let report = folder.run_json(&format!("run {arguments}"));
        assert_eq!(report["generation"], generation, "{arguments}");
        assert_eq!(report["stopped"], true, "{arguments}");
    }
}

#[test]
fn every_generation_gets_the_same_row_in_batches_as_one_at_a_time() {
    let folder = TestFolder::new();
    let in_batches = folder.run("run r-pentomino -g 3000 --every 1");
    // With a condition to test, the generations are run one at a time.
    let one_at_a_time = folder.run("run r-pentomino -g 3000 --every 1 --until dies");
    assert_eq!(in_batches, one_at_a_time);
    assert!(in_batches.contains("\n821,319\n"));
    assert!(in_batches.ends_with("\n3000,116\n"));
}

#[test]
fn a_run_whose_condition_is_never_met_goes_to_its_end() {
    let folder = TestFolder::new();
    for (arguments, generation) in [
        ("diehard --until dies -g 129", "129"),
        ("r-pentomino --until population>319 -g 2000", "2000"),
    ] {
        let report = folder.run_json(&format!("run {arguments}"));
        assert_eq!(report["generation"], generation, "{arguments}");
        assert_eq!(report["stopped"], false, "{arguments}");
    }
}

#[test]
fn the_last_row_printed_is_the_generation_at_which_the_condition_is_met() {
    assert_eq!(
        TestFolder::new().run("run diehard --until dies --every 100"),
        "generation,population\n0,7\n100,23\n130,0\n"
    );
}

#[test]
fn a_saved_pattern_can_be_run_to_a_later_generation_but_not_to_an_earlier_one() {
    let folder = TestFolder::new();
    folder.run("run acorn --to 3000 -o acorn.rle");
    // The acorn settles at generation 5206, with 633 cells.
    let later = folder.run_json("run acorn.rle --to 5206");
    assert_eq!(later["population"], "633");
    let same = folder.run_json("run acorn.rle --to 3000");
    assert_eq!(same["generation"], "3000");
    let earlier = folder.try_run("run acorn.rle --to 2999");
    let cause = "acorn.rle: it is at generation 3000, which is past --to 2999";
    earlier.assert_failed(EXIT_BAD_INPUT, cause);
}

#[test]
fn a_numbered_run_saves_each_reported_generation() {
    let folder = TestFolder::new();
    // The name is `at.0` and the extension is `.rle.gz`. The generation goes between them.
    folder.run("run glider -g 100 --every 40 --numbered -o at.0.rle.gz");
    for (file, generation) in [
        ("at.0-000.rle.gz", 0),
        ("at.0-040.rle.gz", 40),
        ("at.0-080.rle.gz", 80),
        ("at.0-100.rle.gz", 100),
        ("at.0.rle.gz", 100),
    ] {
        assert_eq!(folder.generation_in(file), generation);
    }
}

#[test]
#[cfg(unix)]
fn a_killed_run_continues_from_its_checkpoint_to_the_same_cells() {
    let folder = TestFolder::new();
    folder.run("soup 200x200 -o soup.rle");
    // A soup stays active under this rule, so the run cannot skip ahead and finish.
    let rule = "--rule B34/S34:T200,200";
    for (condition, checkpoint) in [("", "saved.rle"), ("--until population<9", "saved.mc")] {
        let flags = format!("{rule} --checkpoint 0.02 {condition} -o {checkpoint}");
        let mut endless_run = folder.command(&format!("run soup.rle --to 1e15 {flags}"));
        let child = endless_run.spawn().unwrap();
        wait_until(|| folder.path(checkpoint).exists());
        kill(child);
        let reached = folder.generation_in(checkpoint);
        assert!(reached > 0);

        let end = reached + 5001;
        folder.run(&format!("run {checkpoint} --to {end} {flags}"));
        let unbroken = format!("unbroken-{checkpoint}");
        folder.run(&format!("run soup.rle --to {end} {rule} -o {unbroken}"));
        assert!(folder.read(checkpoint) == folder.read(&unbroken));
    }
}

#[test]
fn checkpoints_do_not_change_the_generation_that_a_run_stops_at() {
    let folder = TestFolder::new();
    folder.run("soup 90x90 --seed 3 -o soup.rle");
    let arguments = "run soup.rle --rule B3/S23:T90,90 --until repeats -o end.rle";
    let expected = folder.run_json(arguments);
    let expected_cells = folder.read("end.rle");

    let with_checkpoints = folder.run_json(&format!("{arguments} --checkpoint 0.00001"));
    assert_eq!(with_checkpoints["generation"], expected["generation"]);
    assert_eq!(folder.read("end.rle"), expected_cells);
}

/// The search for a repeat runs ahead of the generation that it will report. If the memory runs
/// out, the saved pattern must not be one of those later generations.
#[test]
fn a_run_that_meets_a_limit_is_not_saved_past_its_first_repeat() {
    let folder = TestFolder::new();
    folder.run("soup 1024x1024 --seed 1 -o soup.rle");
    let flags = "--rule B3/S23:T1024,1024 --until repeats";
    let limited = folder.try_run(&format!("run soup.rle {flags} --memory 1M -o saved.rle"));
    limited.assert_code(EXIT_LIMIT);

    let unbroken = folder.run_json(&format!("run soup.rle {flags}"));
    let resumed = folder.run_json(&format!("run saved.rle {flags}"));
    assert_eq!(unbroken["generation"], resumed["generation"]);
}

#[test]
fn checkpoints_that_are_too_large_for_rle_are_saved_as_macrocell() {
    let folder = TestFolder::new();
    // Macrocell (`.mc`) stores the gun's trillions of gliders compactly, but RLE must list each
    // one.
    folder.run("run gosper-gun -g 1e15 -o far.mc");
    let result = folder.try_run("run far.mc -g 100 --checkpoint 1e-9 -o far.rle");
    result.assert_code(EXIT_LIMIT);
    let note_count = result
        .stderr
        .matches("checkpoints go to far.rle.mc")
        .count();
    assert_eq!(note_count, 1, "{}", result.stderr);
    assert_ne!(
        folder.generation_in("far.rle.mc"),
        folder.generation_in("far.mc")
    );
}
