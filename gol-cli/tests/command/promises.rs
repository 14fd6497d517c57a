//! The commands, flags and JSON fields, against the committed listing. Lines may be added to it, but never removed.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Desk;

/// These objects have a key for each apgcode or shard.
const OPEN_ENDED: [&str; 8] = [".states", "objects", "$.samples", "names", "shards", "products", "notable", "given"];

fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.text("-h");
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = lines.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(String::from).collect()
}

fn fields(path: &str, value: &Value, listing: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(object) => {
            let is_open = OPEN_ENDED.iter().any(|name| path.ends_with(name));
            for (key, value) in object {
                fields(&format!("{path}.{}", if is_open { "*" } else { key }), value, listing);
            }
            "object"
        }
        Value::Array(items) => {
            items.iter().for_each(|item| fields(&format!("{path}[]"), item, listing));
            "array"
        }
        Value::String(_) => "string",
        Value::Number(_) => "number",
        Value::Bool(_) => "boolean",
        Value::Null => "null",
    };
    listing.insert(format!("{path}: {kind}"));
}

/// `GOL_UPDATE_LISTINGS=1` rewrites the listing.
#[test]
#[cfg_attr(feature = "gpu", ignore = "the listing is of the default build")]
fn the_listing_is_true() {
    let (desk, mut listing) = (Desk::new(), BTreeSet::new());
    for command in commands(&desk) {
        let help = desk.text(&format!("{command} -h"));
        listing.extend(
            help.lines().filter_map(|line| line.strip_prefix("Usage: ")).map(|usage| usage.replace(".exe", "")),
        );
        let flags = help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
        listing.extend(
            flags.filter_map(|line| line.trim().split("  ").next()).map(|flag| format!("gol {command} {flag}")),
        );
    }
    desk.write("two-sources.rle", "8ob5o3b3o6b7ob5o!");
    desk.write("version-1.json", include_str!("../../../gol-census/tests/saved/version-1-growing.json"));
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
        "identify gosper-gun -g 500",
        "identify pulsar",
        "identify two-sources.rle -g 1",
        "census --root k_test --symmetry D8_1 --soups 14549 --shard 14548/16384",
        "census --stdin",
        "merge version-1.json",
        "census --soups 2 -o census.json",
        "census --soups 1 --rule Seeds",
        "merge census.json",
    ] {
        let command = arguments.split(' ').next().unwrap();
        let (_, output, _) = desk.run_on(&format!("{arguments} --json"), "3o!");
        assert!(!output.is_empty(), "{arguments}");
        for line in output.lines() {
            fields(&format!("json {command} $"), &serde_json::from_str(line).unwrap(), &mut listing);
        }
    }
    let (path, listing) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../api/command.txt"), Vec::from_iter(listing));
    if std::env::var_os("GOL_UPDATE_LISTINGS").is_some() {
        std::fs::write(path, listing.join("\n") + "\n").unwrap();
    }
    assert_eq!(Vec::from_iter(std::fs::read_to_string(path).unwrap().lines()), listing);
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
        include_str!("../../../docs/memory.md"),
        include_str!("../../../docs/backends.md"),
    ];
    let (desk, manual) = (Desk::new(), pages.concat());
    let blocks = Vec::from_iter(manual.split("```").filter_map(|block| block.strip_prefix("sh\n")));
    let script = format!("gol() {{ \"$0\" \"$@\"; }}\n{}", blocks.concat());
    let mut shell = std::process::Command::new("sh");
    let done = shell.args(["-ec", &script, env!("CARGO_BIN_EXE_gol")]).current_dir(desk.path("")).output().unwrap();
    assert!(done.status.success() && desk.path("all.json").exists(), "{}", String::from_utf8_lossy(&done.stderr));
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
    assert!(
        ["bash", "zsh", "fish"].iter().all(|shell| desk.text(&format!("completions {shell}")).contains("identify"))
    );
}
