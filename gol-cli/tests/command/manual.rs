//! Tests that the manual in `docs/` and `--help` are true: their examples run, and the manual lists
//! every JSON field.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{TestFolder, parse_json};

/// The JSON fields that hold maps. A map's keys are data, such as states or the names of objects,
/// so the manual does not list them.
const MAP_FIELDS: [&str; 9] = [
    "states",
    "objects",
    "samples",
    "names",
    "shards",
    "products",
    "other_objects",
    "notable",
    "given",
];

/// With `--json`, these commands between them print every JSON field.
const COMMANDS_THAT_PRINT_EVERY_FIELD: &[&str] = &[
    "run glider",
    "run diehard -g 130",
    "run diehard --until dies",
    // There is no pattern called `absent`, so these print an error field.
    "run glider absent",
    "info glider absent",
    "identify glider absent",
    "find glider glider",
    "run glider --rule WireWorld",
    "info glider",
    "info glider --rule WireWorld",
    "identify block --rule WireWorld",
    "backends",
    "identify glider",
    "identify xs9_178426",
    "identify diehard",
    "identify r-pentomino",
    "identify gun-and-block.rle -g 500",
    "identify pulsar",
    "identify two-sources.rle -g 1",
    // This shard has just one soup, number 14548.
    "census --root k_test --symmetry D8_1 --soups 14549 --shard 14548/16384",
    "census --stdin",
    "merge version-1.json",
    "census --soups 2 -o census.json",
    "census --soups 1 --rule Seeds",
    "merge census.json",
];

/// Adds to `fields` the name of every field within `value`, at any depth.
///
/// `parent_field` is the field that holds `value`. It is `None` for a whole report, and for an item
/// of an array.
fn collect_fields(parent_field: Option<&str>, value: &Value, fields: &mut BTreeSet<String>) {
    match value {
        Value::Object(object) => {
            let is_map = parent_field.is_some_and(|field| MAP_FIELDS.contains(&field));
            for (key, child) in object {
                if !is_map {
                    fields.insert(key.clone());
                }
                collect_fields(Some(key), child, fields);
            }
        }
        Value::Array(items) => {
            for item in items {
                collect_fields(None, item, fields);
            }
        }
        _ => {}
    }
}

fn printed_json_fields() -> BTreeSet<String> {
    let folder = TestFolder::new();
    folder.run("place gosper-gun block@-50,0 -o gun-and-block.rle");
    // This row of cells grows from two sources, which gives the field `other_sources`.
    folder.write("two-sources.rle", "8ob5o3b3o6b7ob5o!");
    let old_census =
        include_str!("../../../libraries/gol-census/tests/saved/version-1-growing.json");
    folder.write("version-1.json", old_census);

    let mut fields = BTreeSet::new();
    for arguments in COMMANDS_THAT_PRINT_EVERY_FIELD {
        // Only `census --stdin` reads this pattern.
        let blinker = "3o!";
        let result = folder.try_run_with_stdin(&format!("{arguments} --json"), blinker);
        assert!(!result.stdout.is_empty(), "{arguments}");
        for line in result.stdout.lines() {
            collect_fields(None, &parse_json(line), &mut fields);
        }
    }
    fields
}

/// The names that are between backticks in the first column of the tables in `docs/json.md`.
fn documented_json_fields() -> BTreeSet<String> {
    let page = include_str!("../../../docs/json.md");
    let mut fields = BTreeSet::new();
    for row in page.lines().filter(|line| line.starts_with("| `")) {
        let first_column = row.split('|').nth(1).unwrap();
        // Splitting at backticks gives pieces that are alternately outside and inside them.
        let names = first_column.split('`').skip(1).step_by(2);
        fields.extend(names.map(String::from));
    }
    fields
}

#[test]
fn the_manual_lists_exactly_the_json_fields_that_are_printed() {
    assert_eq!(documented_json_fields(), printed_json_fields());
}

#[test]
#[cfg(unix)]
fn the_commands_in_the_manual_run() {
    let pages = [
        include_str!("../../../docs/running.md"),
        include_str!("../../../docs/building.md"),
        include_str!("../../../docs/drawing.md"),
        include_str!("../../../docs/identify.md"),
        include_str!("../../../docs/census.md"),
        include_str!("../../../docs/rules.md"),
        include_str!("../../../docs/formats.md"),
        include_str!("../../../docs/json.md"),
        include_str!("../../../docs/memory.md"),
        include_str!("../../../docs/backends.md"),
    ];
    let manual = pages.concat();
    // The script is all the code blocks that are marked `sh`.
    let script: String = manual
        .split("```")
        .filter_map(|block| block.strip_prefix("sh\n"))
        .collect();

    let folder = TestFolder::new();
    folder.try_run_script(&script).assert_succeeded();
    // One of the examples writes this file, which shows that the script was not empty.
    assert!(folder.path("all.json").exists());
}

/// The subcommands that `gol -h` lists, except for `help`.
fn subcommands(folder: &TestFolder) -> Vec<String> {
    let help = folder.run("-h");
    let (_, list) = help.split_once("\nCommands:\n").unwrap();
    let mut names = Vec::new();
    for line in list.lines().take_while(|line| !line.is_empty()) {
        // A name is indented by two spaces, and a wrapped line of its description by more.
        if line.starts_with("   ") {
            continue;
        }
        let name = line.split_whitespace().next().unwrap();
        if name != "help" {
            names.push(name.to_owned());
        }
    }
    names
}

#[test]
fn every_command_has_an_example_that_runs() {
    let folder = TestFolder::new();
    // The example for `merge` reads this file.
    folder.run("census --soups 1000 --shard 1/2 -o second.json");
    for subcommand in subcommands(&folder) {
        let help = folder.run(&format!("{subcommand} --help"));
        let examples: Vec<_> = help
            .lines()
            .filter_map(|line| line.strip_prefix("  gol "))
            .collect();
        assert!(!examples.is_empty(), "{subcommand}");
        if subcommand == "view" {
            // The viewer needs a terminal.
            continue;
        }
        for example in examples {
            let without_redirection = example.split('>').next().unwrap();
            folder.run(without_redirection);
        }
    }
}

#[test]
fn the_completions_for_each_shell_name_a_subcommand() {
    let folder = TestFolder::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = folder.run(&format!("completions {shell}"));
        assert!(script.contains("identify"), "{shell}");
    }
}
