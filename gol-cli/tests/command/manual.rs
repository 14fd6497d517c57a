//! The manual and `--help` are true: their examples run, and they name every JSON field.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Desk;

/// The keys of these objects are states, apgcodes, shards or soups, and not the names of fields.
const MAPS: [&str; 9] = [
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

fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.text("-h");
    let lines = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = lines
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    names
        .filter(|&name| name != "help")
        .map(String::from)
        .collect()
}

/// Adds the name of each field within a value, which is itself the field `name`.
fn add_fields(name: &str, value: &Value, fields: &mut BTreeSet<String>) {
    match value {
        Value::Object(object) => {
            for (key, value) in object {
                if !MAPS.contains(&name) {
                    fields.insert(key.clone());
                }
                add_fields(key, value, fields);
            }
        }
        Value::Array(items) => {
            for item in items {
                add_fields("", item, fields);
            }
        }
        _ => {}
    }
}

#[test]
fn the_manual_lists_exactly_the_json_fields_that_are_printed() {
    let desk = Desk::new();
    let mut printed = BTreeSet::new();
    desk.text("place gosper-gun block@-50,0 -o gun-and-block.rle");
    desk.write("two-sources.rle", "8ob5o3b3o6b7ob5o!");
    desk.write(
        "version-1.json",
        include_str!("../../../libraries/gol-census/tests/saved/version-1-growing.json"),
    );
    for arguments in [
        "run glider",
        "run diehard -g 130",
        "run diehard --until dies",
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
        "census --root k_test --symmetry D8_1 --soups 14549 --shard 14548/16384",
        "census --stdin",
        "merge version-1.json",
        "census --soups 2 -o census.json",
        "census --soups 1 --rule Seeds",
        "merge census.json",
    ] {
        let (_, output, _) = desk.run_on(&format!("{arguments} --json"), "3o!");
        assert!(!output.is_empty(), "{arguments}");
        for line in output.lines() {
            add_fields("", &serde_json::from_str(line).unwrap(), &mut printed);
        }
    }
    // The fields are in the first column of the tables, between backticks.
    let rows = include_str!("../../../docs/json.md")
        .lines()
        .filter(|line| line.starts_with("| `"));
    let first_column = rows.filter_map(|row| row.split('|').nth(1));
    let listed = first_column.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    assert_eq!(listed.map(String::from).collect::<BTreeSet<_>>(), printed);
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
    let desk = Desk::new();
    let manual = pages.concat();
    let blocks = Vec::from_iter(
        manual
            .split("```")
            .filter_map(|block| block.strip_prefix("sh\n")),
    );
    let script = format!("gol() {{ \"$0\" \"$@\"; }}\n{}", blocks.concat());
    let mut shell = std::process::Command::new("sh");
    let done = shell
        .args(["-ec", &script, env!("CARGO_BIN_EXE_gol")])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert!(
        done.status.success() && desk.path("all.json").exists(),
        "{}",
        String::from_utf8_lossy(&done.stderr)
    );
}

#[test]
fn every_command_has_an_example_that_runs() {
    let desk = Desk::new();
    desk.text("census --soups 1000 --shard 1/2 -o second.json");
    for command in commands(&desk) {
        let help = desk.text(&format!("{command} --help"));
        let examples = Vec::from_iter(help.lines().filter_map(|line| line.strip_prefix("  gol ")));
        assert!(!examples.is_empty(), "{command}");
        for example in examples.into_iter().filter(|_| command != "view") {
            desk.text(example.split('>').next().unwrap());
        }
    }
    assert!(["bash", "zsh", "fish"].iter().all(|shell| {
        desk.text(&format!("completions {shell}"))
            .contains("identify")
    }));
}
