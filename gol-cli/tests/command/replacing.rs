//! Tests of which files `gol` may replace. A partial or earlier result never replaces a better one.
//!
//! A *checkpoint* is the file that `gol run --checkpoint SECONDS` saves as it goes. A *census*
//! counts the objects that many random patterns, or *soups*, leave behind.

use std::fs;
use std::process::Stdio;

use crate::support::{EXIT_BAD_INPUT, EXIT_LIMIT, TestFolder, kill, run_to_end, wait_until};

/// Starts `gol`, and kills it as soon as `file` changes.
fn kill_at_next_save(folder: &TestFolder, arguments: &str, file: &str) {
    let contents = || fs::read(folder.path(file)).unwrap_or_default();
    let before = contents();
    let child = folder
        .command(arguments)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| contents() != before);
    kill(child);
}

#[test]
fn a_command_that_is_typed_again_continues_from_its_checkpoint() {
    let folder = TestFolder::new();
    folder.run("soup 200x200 -o soup.rle");
    let run = "run soup.rle --rule B34/S34:T200,200";

    // Each run is killed as soon as it saves a checkpoint. The second run has much less time, so it
    // gets further only if it resumes from the first run's checkpoint.
    let long_run = format!("{run} -o r.mc --to 1e12 --checkpoint 0.3");
    kill_at_next_save(&folder, &long_run, "r.mc");
    let first = folder.generation_in("r.mc");
    let short_run = format!("{run} -o r.mc --to 1e12 --checkpoint 0.001");
    kill_at_next_save(&folder, &short_run, "r.mc");
    let second = folder.generation_in("r.mc");
    assert!(second > first, "{first}, and then {second}");

    // A command that cannot resume the checkpoint does not replace it.
    let checkpoint = folder.read("r.mc");
    for (flags, cause) in [
        ("--to 1 --checkpoint 1", "past the end"),
        (
            "--until dies --checkpoint 1",
            "another pattern, rule or flags",
        ),
    ] {
        let result = folder.try_run(&format!("{run} -o r.mc {flags}"));
        result.assert_failed(EXIT_BAD_INPUT, cause);
        assert!(folder.read("r.mc") == checkpoint, "{flags}");
    }

    // A resumed run names its checkpoint, and ends with the same cells as an unbroken run.
    let end = second + 101;
    let resumed = folder.try_run(&format!("{run} -o r.mc --to {end} --checkpoint 1"));
    resumed.assert_stderr_contains("r.mc");
    folder.run(&format!("{run} --to {end} -o unbroken.mc"));
    assert!(folder.read("r.mc") == folder.read("unbroken.mc"));
}

#[test]
fn a_run_that_fails_is_saved_beside_an_earlier_result() {
    let folder = TestFolder::new();
    folder.run("run acorn -g 10 -o result.mc");
    let too_large = "run acorn --rule B2/S -g 1e6 --memory 1M --backend tile -o result.mc";
    for new_name in ["result-partial.mc", "result-partial-2.mc"] {
        folder
            .try_run(too_large)
            .assert_failed(EXIT_LIMIT, new_name);
        assert!(folder.generation_in(new_name) > 10);
        assert_eq!(folder.generation_in("result.mc"), 10);
    }
}

#[test]
fn a_source_that_was_not_read_whole_is_not_replaced() {
    // Only the first pattern in a file is read.
    const TWO_PATTERNS: &str = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n";
    let folder = TestFolder::new();
    folder.write("two.rle", TWO_PATTERNS);
    for arguments in [
        "convert two.rle two.rle",
        "run two.rle -o two.rle",
        "place two.rle glider@9,9 -o ./two.rle",
    ] {
        let result = folder.try_run(arguments);
        result.assert_failed(EXIT_BAD_INPUT, "not all of it was read");
        assert_eq!(folder.read("two.rle"), TWO_PATTERNS);
    }

    // `--numbered` would save generation 0 under the source's name.
    folder.write("r-0.rle", TWO_PATTERNS);
    let numbered = folder.try_run("run r-0.rle --every 1 --numbered -o r.rle");
    numbered.assert_code(EXIT_BAD_INPUT);
    assert_eq!(folder.read("r-0.rle"), TWO_PATTERNS);

    // On Linux, the source is recognised even on standard input.
    if cfg!(target_os = "linux") {
        let source = folder.open("two.rle");
        let redirected = run_to_end(folder.command("convert - two.rle").stdin(source));
        redirected.assert_code(EXIT_BAD_INPUT);
        assert_eq!(folder.read("two.rle"), TWO_PATTERNS);
    }
}

#[test]
fn a_merge_replaces_a_census_only_if_it_includes_that_census() {
    let folder = TestFolder::new();
    folder.run("census --soups 6 --shard 0/2 -o s0.json");
    folder.run("census --soups 6 --shard 1/2 -o s1.json");
    folder.run("census --soups 6 --seed 1 -o other.json");
    folder.write("notes.json", "{}");
    for (target, sources) in [
        // The target is a shard (one part of the same census) that is not being merged.
        ("s0.json", "s1.json"),
        // The target is another census.
        ("other.json", "s0.json s1.json"),
        // The target is not a census.
        ("notes.json", "s0.json"),
    ] {
        let before = folder.read(target);
        let result = folder.try_run(&format!("merge -o {target} {sources}"));
        result.assert_failed(EXIT_BAD_INPUT, "not replaced");
        assert_eq!(folder.read(target), before);
    }
    folder.run("merge s0.json s1.json -o s0.json");
    assert_eq!(folder.run_json("merge s0.json")["soups"], "6");
}
