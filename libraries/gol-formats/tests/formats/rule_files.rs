//! Finding a pattern's rule file, which is a text that defines its rule or gives that rule colours.
//!
//! These are the places where the file may be, with the highest precedence first:
//!
//! 1. pasted into the pattern's own text,
//! 2. in the same zip file as the pattern,
//! 3. in a folder of rules that the caller gives (a *given* folder), and
//! 4. beside the pattern.
//!
//! `PATTERN` needs the rule `Mine-1`. Each file for that rule has a different number of states, so
//! the pattern's number of states shows which file was used.

use std::fs;
use std::path::PathBuf;

use gol_core::Rule;
use gol_formats::{Format, Reader, Warning, Writer};
use tempfile::{TempDir, tempdir};

use crate::rule_samples::{PATTERN, rule_with_states, state_count, table_with_states, zip_of};
use crate::{read, read_error, read_universe, written_as};

/// Writes a file inside `folder`, with any subfolder that it needs, and returns its path.
fn write_in(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, contents).unwrap();
    path
}

/// A reader that also looks for rule files in the subfolder `given`.
fn reader_with_given_folder(folder: &TempDir) -> Reader {
    Reader::new().with_rules_folder(folder.path().join("given"))
}

#[test]
fn a_pasted_rule_is_found_however_it_was_pasted() {
    let rule = rule_with_states(3);
    let other_rule = rule_with_states(9).replace("Mine-1", "Other");
    let clean = read(format!("{PATTERN}{rule}"));
    assert_eq!(state_count(&clean), 3);
    assert_eq!(clean.file.name.as_deref(), Some("Dot"));
    assert_eq!(clean.warnings, []);

    for text in [
        format!("{rule}\n{PATTERN}"),
        format!("{PATTERN}\n{other_rule}\n{rule}\n{other_rule}"),
        format!("My rule:\n[code]{rule}[/code]\nA dot:\n[code]{PATTERN}[/code]\nThanks."),
        format!("```\n{PATTERN}{rule}```\nThanks."),
        format!("{PATTERN}{rule}").replace('\n', "\r\n> "),
    ] {
        let loaded = read(&text);
        assert_eq!(loaded.file, clean.file, "{text}");
        assert_eq!(loaded.warnings, [], "{text}");
    }
}

/// The pattern has four lines and the rule has ten, so the bad transition is on line 15.
#[test]
fn an_error_in_a_pasted_rule_gives_its_line_in_the_whole_text() {
    let rule = rule_with_states(3);
    let bad_transition = "0,1,7,0,0,1";
    let message = read_error(format!("{PATTERN}{rule}{bad_transition}"));
    assert_eq!(
        message,
        "line 15: the table uses state 7, and the rule has only 3 states"
    );
}

#[test]
fn a_pasted_rule_that_the_pattern_does_not_use_gives_a_warning() {
    let rule = rule_with_states(3);
    let warnings = read(format!("x = 3, y = 1\n3o!\n{rule}")).warnings;
    assert!(
        matches!(warnings[..], [Warning::LineNotUsed { line: 3, .. }]),
        "{warnings:?}"
    );
}

#[test]
fn words_directly_below_a_pasted_rule_are_refused_with_advice() {
    let rule = rule_with_states(3);
    let message = read_error(format!("{PATTERN}{rule}\nThanks for looking"));
    assert!(
        message.contains("line 16: \"Thanks\" is neither"),
        "{message}"
    );
    assert!(message.contains("delete what follows"), "{message}");
}

#[test]
fn a_rule_name_in_the_wrong_case_is_refused_with_the_name_that_was_pasted() {
    let pattern = PATTERN.replace("Mine", "mine");
    let rule = rule_with_states(3);
    let message = read_error(format!("{pattern}{rule}"));
    assert!(message.contains("own text (which has Mine-1)"), "{message}");
}

#[test]
fn a_path_in_place_of_a_rule_name_is_refused_with_advice() {
    let message = read_error(PATTERN.replace("Mine-1", "rules/Mine-1.rule"));
    assert!(message.contains("no folder and no extension"), "{message}");
}

#[test]
fn a_missing_rule_file_is_refused_with_the_places_that_were_searched() {
    let folder = tempdir().unwrap();
    let pattern_path = write_in(&folder, "dot.rle", PATTERN);
    let reader = reader_with_given_folder(&folder);
    let message = reader.open(pattern_path).unwrap_err().to_string();
    for words in ["Mine-1.rule is not in", "given", "GOL_RULES"] {
        assert!(message.contains(words), "{message}");
    }
}

/// Each step adds a file that takes precedence over all the earlier ones.
#[test]
fn the_rule_file_with_the_highest_precedence_is_used() {
    let folder = tempdir().unwrap();
    let pattern_path = write_in(&folder, "dot.rle", PATTERN);
    let reader = reader_with_given_folder(&folder);

    write_in(&folder, "Mine-1.table", table_with_states(3));
    assert_eq!(state_count(&reader.open(&pattern_path).unwrap()), 3);

    // A `.rule` file beats a `.table` file. This one has old Mac line ends. It has no colours, so
    // it takes them from `Mine-shared.rule`, which serves every rule whose name starts `Mine-`.
    write_in(
        &folder,
        "Mine-1.rule",
        rule_with_states(4).replace('\n', "\r"),
    );
    // State 2 gets the colour (1, 2, 3). The line under `@ICONS` must not be read as a colour.
    let shared = "@RULE Mine-shared\n@COLORS\n2 1 2 3\n@ICONS\n1 9 9 9";
    write_in(&folder, "Mine-shared.rule", shared);
    let loaded = reader.open(&pattern_path).unwrap();
    let colours = loaded.file.universe.rule().colours().unwrap();
    assert_eq!(state_count(&loaded), 4);
    assert_eq!(colours[1], [255, 0, 0], "state 1 keeps its default colour");
    assert_eq!(colours[2], [1, 2, 3]);

    // A file in a given folder beats a file beside the pattern.
    let given_path = write_in(&folder, "given/Mine-1.rule", rule_with_states(5));
    let loaded = reader.open(&pattern_path).unwrap();
    assert_eq!(loaded.rule_path, Some(given_path));

    // A file in the pattern's zip file beats a file in any folder.
    let zipped_rule = rule_with_states(6);
    let zip = zip_of(&[("dot.rle", PATTERN), ("rules/Mine-1.rule", &zipped_rule)]);
    let zip_path = write_in(&folder, "one.zip", zip);
    assert_eq!(state_count(&reader.open(zip_path).unwrap()), 6);

    // A rule in the pattern's own text beats them all.
    let with_pasted_rule = format!("{PATTERN}{}", rule_with_states(7));
    let zip = zip_of(&[
        ("dot.rle", &with_pasted_rule),
        ("Mine-1.rule", &zipped_rule),
    ]);
    let zip_path = write_in(&folder, "two.zip", zip);
    assert_eq!(state_count(&reader.open(zip_path).unwrap()), 7);
}

/// Each file defines a rule with 8 states. `Maze` is just a built-in name, so the file overrides
/// it. `LifeHistory` and `B3/S23` are notations that spell a rule out, so their files are ignored.
#[test]
fn a_file_in_a_given_folder_overrides_a_built_in_name_but_not_a_notation() {
    let folder = tempdir().unwrap();
    for (name, expected_state_count) in [("Maze", 8), ("LifeHistory", 7), ("B3/S23", 2)] {
        let file_name = format!("given/{}.rule", name.replace('/', "_"));
        write_in(&folder, &file_name, rule_with_states(8));
        let reader = reader_with_given_folder(&folder).with_rule_named(name);
        let loaded = reader.read_bytes("o!").unwrap();
        assert_eq!(state_count(&loaded), expected_state_count, "{name}");
    }
}

#[test]
fn an_error_in_a_rule_file_gives_that_files_path_and_line() {
    let folder = tempdir().unwrap();
    let pattern_path = write_in(&folder, "dot.rle", PATTERN);
    // The reader must not fall back on this valid file, which has a lower precedence.
    write_in(&folder, "Mine-1.rule", rule_with_states(4));
    // Line 9 uses state 2, which a rule with two states does not have.
    let broken_path = write_in(&folder, "given/Mine-1.rule", rule_with_states(2));

    let reader = reader_with_given_folder(&folder);
    let error = reader.open(pattern_path).unwrap_err();
    assert_eq!(error.path(), Some(broken_path.as_path()), "{error}");
    assert_eq!(error.line(), Some(9), "{error}");
    assert_eq!(error.column(), None, "{error}");
}

#[test]
fn a_rule_name_cannot_reach_outside_the_folders_of_rules() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("given")).unwrap();
    write_in(&folder, "Outside.rule", rule_with_states(3));
    let absolute_name = folder.path().join("Outside").display().to_string();
    for name in ["../Outside", "..\\Outside", &absolute_name] {
        let text = PATTERN.replace("Mine-1", name);
        let result = reader_with_given_folder(&folder).read_bytes(text);
        assert!(result.is_err(), "{name}");
    }

    // A slash in the name of a rule becomes an underscore in the name of its file.
    write_in(&folder, "given/.._Outside.rule", rule_with_states(4));
    let text = PATTERN.replace("Mine-1", "../Outside");
    let loaded = reader_with_given_folder(&folder).read_bytes(text).unwrap();
    assert_eq!(state_count(&loaded), 4);
}

#[test]
fn a_pattern_keeps_its_rule_when_saved_beside_a_different_rule_of_the_same_name() {
    let library = tempdir().unwrap();
    write_in(&library, "Mine-1.table", table_with_states(3));
    let reader = Reader::new().with_rules_folder(library.path());
    let file = reader.read_bytes(PATTERN).unwrap().file;

    let destination = tempdir().unwrap();
    write_in(&destination, "Mine-1.rule", rule_with_states(4));
    for name in ["dot.rle", "dot.mc"] {
        let path = destination.path().join(name);
        let warnings = Writer::for_path(name).unwrap().save(&file, &path).unwrap();
        assert_eq!(warnings, []);
        assert_eq!(Reader::new().open(&path).unwrap().file, file, "{name}");
    }
}

#[test]
fn a_file_beside_the_pattern_does_not_override_a_built_in_rule() {
    let folder = tempdir().unwrap();
    for name in ["Life", "B3S23", "B3_S23"] {
        let rule = rule_with_states(8).replace("Mine-1", name);
        write_in(&folder, &format!("{name}.rule"), rule);
    }
    let pattern_path = folder.path().join("row.rle");
    for name in ["Life", "B3S23", "B3/S23"] {
        fs::write(&pattern_path, format!("x = 3, y = 1, rule = {name}\n3o!\n")).unwrap();
        for reader in [Reader::new(), Reader::new().with_rule_named(name)] {
            let universe = reader.open(&pattern_path).unwrap().file.universe;
            assert_eq!(*universe.rule(), Rule::default(), "{name}");
        }
    }

    let reader = Reader::new().with_rule_named("Life");
    let warnings = reader.open(&pattern_path).unwrap().warnings;
    let ignored_path = folder.path().join("Life.rule");
    assert_eq!(warnings, [Warning::RuleFileNotUsed(ignored_path)]);
}

#[test]
fn a_file_with_only_colours_adds_them_to_the_rule_of_its_name() {
    let definitions = tempdir().unwrap();
    write_in(&definitions, "Mine-1.rule", rule_with_states(3));
    let colours = tempdir().unwrap();
    for name in ["Mine-1", "B3_S23"] {
        let rule = format!("@RULE {name}\n@COLORS\n1 7 8 9\n");
        write_in(&colours, &format!("{name}.rule"), rule);
    }
    let plain_reader = Reader::new().with_rules_folder(definitions.path());
    let colour_reader = Reader::new()
        .with_rules_folder(colours.path())
        .with_rules_folder(definitions.path());

    for text in [PATTERN, "x = 3, y = 1, rule = Life\n3o!", "3o!"] {
        let plain = plain_reader.read_bytes(text).unwrap().file;
        let coloured = colour_reader.read_bytes(text).unwrap().file;
        assert_eq!(coloured.universe, plain.universe);
        // The colours are saved with the pattern.
        for format in [Format::Rle, Format::Macrocell] {
            let copy = read_universe(written_as(format, &coloured));
            assert_eq!(copy.rule().colours().unwrap()[1], [7, 8, 9]);
        }
    }
}

/// Writes a pattern of one cell as macrocell. Its rule is `HighLife`, with a rule file that has
/// these `sections`. Returns the first line after the header and the comments, which is the
/// smallest node of the tree.
fn first_macrocell_node(sections: &str) -> String {
    let rle = format!("x = 1, y = 1, rule = HighLife\no!\n@RULE HighLife\n{sections}");
    let macrocell = written_as(Format::Macrocell, &read(rle).file);
    let first_node = macrocell.lines().find(|line| !line.starts_with(['[', '#']));
    first_node.unwrap().to_owned()
}

/// The Life program Golly expects the smallest nodes to be leaves of 8x8 cells under a built-in
/// rule with two states. Under a rule that a file defines, it expects nodes of level 1, which are
/// 2x2 cells.
#[test]
fn macrocell_has_8_by_8_leaves_unless_a_file_defines_the_rule() {
    let with_colours = first_macrocell_node("@COLORS\n1 0 0 255");
    // A leaf is a picture whose rows end in `$`. Any other node starts with its level.
    assert!(with_colours.ends_with("*$"));
    let with_table =
        first_macrocell_node("@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none");
    assert!(with_table.starts_with("1 "));
}
