//! Tests of `gol census`, `gol merge` and `gol soup --hashsoup`. See `docs/census.md`.
//!
//! A *census* runs many random patterns, or *soups*, and counts the objects that they leave. A
//! *shard* is one share of the soups. Objects are named by *apgcode*: `xp2_7` is the blinker,
//! `xs4_33` the block and `xs6_696` the beehive.
//!
//! Catagolue is a public database of censuses, whose soups are made by the library lifelib. That
//! library makes each soup from a hash of the soup's id, such as `k_test0`. An id is a *root*, here
//! `k_test`, followed by a number.

use serde_json::json;

use crate::support::{EXIT_BAD_INPUT, EXIT_BAD_USAGE, TestFolder, parse_json};

/// A folder with `0.json` and `1.json`, which are the two shards of a census of 30 soups.
fn folder_with_two_shards() -> TestFolder {
    let folder = TestFolder::new();
    folder.run("census --soups 30 --shard 0/2 -o 0.json");
    folder.run("census --soups 30 --shard 1/2 -o 1.json");
    folder
}

#[test]
fn shards_merge_into_the_whole_census() {
    let folder = folder_with_two_shards();
    let merged = folder.run_json("merge 0.json 1.json");
    let whole = folder.run_json("census --soups 30");
    assert_eq!(merged["objects"], whole["objects"]);
}

#[test]
fn a_merge_names_a_missing_shard() {
    let result = folder_with_two_shards().try_run("merge 0.json");
    let missing_shard = "1/2";
    result.assert_stderr_contains(missing_shard);
}

#[test]
fn a_merge_refuses_a_shard_that_is_given_twice() {
    let result = folder_with_two_shards().try_run("merge 0.json 0.json");
    result.assert_code(EXIT_BAD_INPUT);
}

#[test]
fn a_saved_census_is_not_resumed_with_another_seed() {
    let result = folder_with_two_shards().try_run("census --seed 4 -o 0.json");
    result.assert_code(EXIT_BAD_INPUT);
}

#[test]
fn a_root_gives_the_same_soups_as_on_catagolue() {
    let folder = TestFolder::new();
    let census = folder.run_json("census --root k_test --soups 1");
    assert_eq!(
        census["objects"],
        json!({ "xp2_7": "7", "xs4_33": "1", "xs6_696": "1" })
    );
    assert_eq!(census["samples"]["xp2_7"], json!(["k_test0"]));
}

/// The soup `k_test0` is 16x16, and has 131 cells. The symmetry `C2_4` adds a second copy, which is
/// rotated by half a turn about the top left corner.
#[test]
fn a_symmetric_hashsoup_has_two_copies_of_the_plain_one() {
    let folder = TestFolder::new();
    folder.run("soup --hashsoup k_test0 --symmetry C2_4 -o soup.rle");
    let soup = folder.run_json("info soup.rle");
    assert_eq!(soup["population"], (2 * 131).to_string());
    assert_eq!(soup["bounds"]["x"], "-16");
}

#[test]
fn a_saved_census_is_not_resumed_with_another_root_or_symmetry() {
    let folder = TestFolder::new();
    folder.run("census --root k_test --soups 2 -o saved.json");
    for (flags, cause) in [
        ("--root k_test --symmetry C2_1", "the symmetry is C1"),
        ("--root k_other", "the root is \"k_test\""),
    ] {
        let result = folder.try_run(&format!("census {flags} -o saved.json"));
        result.assert_failed(EXIT_BAD_INPUT, cause);
    }
}

#[test]
fn a_wrong_choice_of_soups_is_refused_with_a_reason() {
    let folder = TestFolder::new();
    for (arguments, cause) in [
        // The message for an unknown symmetry lists the known ones.
        ("census --root k --symmetry C3", "D8_4"),
        ("census --root k --seed 1", "cannot be used with"),
        ("census --root k\u{1b}", "control character"),
        // A symmetry needs a root.
        ("census --symmetry C1", "--root"),
        ("soup 16x16 --hashsoup k", "cannot be used with"),
        ("soup 16x16 --symmetry C1", "cannot be used with"),
        ("soup", "WIDTHxHEIGHT"),
    ] {
        folder
            .try_run(arguments)
            .assert_failed(EXIT_BAD_USAGE, cause);
    }
}

#[test]
fn a_flag_that_would_be_ignored_is_refused() {
    for arguments in [
        "census --seed 1 --symmetry D8_1",
        "census --rare -o -",
        "soup 8x8 --seed 1 --symmetry D8_1",
    ] {
        TestFolder::new()
            .try_run(arguments)
            .assert_code(EXIT_BAD_USAGE);
    }
}

/// Under a hexagonal rule, a soup and its mirror image evolve differently. So this test fails if a
/// soup is the wrong way round.
#[test]
fn soups_have_the_same_orientation_as_in_lifelib() {
    let lifelib_populations = ["17", "12", "10"];
    let folder = TestFolder::new();
    let mut soups = String::new();
    for (number, population) in lifelib_populations.into_iter().enumerate() {
        folder.run(&format!(
            "soup --hashsoup k_test{number} --rule B2/S34H -o soup.rle"
        ));
        let report = folder.run_json("run soup.rle -g 1000");
        assert_eq!(report["population"], population);
        soups += &folder.read("soup.rle");
    }

    let from_stdin = folder.try_run_with_stdin("census --stdin --rule B2/S34H --json", &soups);
    let from_root = folder.run_json("census --root k_test --soups 3 --rule B2/S34H");
    assert_eq!(
        from_root["objects"],
        parse_json(&from_stdin.stdout)["objects"]
    );
}

/// The output is a summary and then a series of sections, with blank lines between them. A section
/// has a title, and then two lines for each object. The first line has the count and the apgcode.
/// The second is a shell command that replays a soup with that object.
#[test]
#[cfg(unix)]
fn rare_lists_the_rarest_objects_first_each_with_a_command_that_replays_its_soup() {
    const R_PENTOMINO: &str = "b2o$2o$bo!";
    const TITLES: [&str; 5] = [
        "Spaceships:",
        "Oscillators:",
        "Still lifes:",
        "Longest-lived:",
        "Largest:",
    ];
    let folder = TestFolder::new();
    for flags in [
        "--soups 5 --rule B38/S23",
        // This root must be quoted in the shell command.
        "--soups 5 --root=-it's$HOME --symmetry D2_+1",
        "--stdin",
    ] {
        let result = folder.try_run_with_stdin(&format!("census --rare {flags}"), R_PENTOMINO);
        let mut sections: Vec<Vec<&str>> = Vec::new();
        for section in result.stdout.split("\n\n").skip(1) {
            sections.push(section.lines().map(str::trim).collect());
        }
        let titles: Vec<_> = sections.iter().map(|lines| lines[0]).collect();
        assert_eq!(titles, TITLES);

        let still_life_section = sections.iter().find(|lines| lines[0] == "Still lifes:");
        let (_title, still_life_lines) = still_life_section.unwrap().split_first().unwrap();
        let (still_lifes, _) = still_life_lines.as_chunks::<2>();
        let mut counts: Vec<u32> = Vec::new();
        for [count_and_apgcode, _] in still_lifes {
            let count = count_and_apgcode.split(' ').next().unwrap();
            counts.push(count.parse().unwrap());
        }
        assert!(counts.is_sorted());

        for [count_and_apgcode, command] in still_lifes.iter().take(2) {
            let apgcode = count_and_apgcode.split_whitespace().nth(1).unwrap();
            let replay = folder.try_run_script(command);
            assert!(replay.stdout.contains(apgcode), "{command}");
        }
    }
}
