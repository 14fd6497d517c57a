//! Finding a rule's file: pasted with the pattern, in its zip file, or in a folder.

use std::io::{Cursor, Write};

use gol_core::{Control, Rule};
use gol_formats::{Format, Loaded, Reader, Warning, Writer};

use crate::{read, written_as};

const PATTERN: &str = "#CXRLE Pos=5,6\n#N Dot\nx = 2, y = 1, rule = Mine-1\nAB!\n";

/// Files for one name are told apart by their number of states.
fn rule(states: u16) -> String {
    format!(
        "@RULE Mine-1\nIt has x = 3, y = 3 in its words.\n\n@TABLE\n{}",
        table(states)
    )
}

fn table(states: u16) -> String {
    format!(
        "n_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n# Right.\n0,0,0,0,2,2\n0 1 0 1 0 1\n"
    )
}

fn states(loaded: &Loaded) -> u16 {
    loaded.file.universe.rule().number_of_states()
}

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_pasted_rule_is_found_however_it_was_pasted() {
    let (rule, other) = (rule(3), rule(9).replace("Mine-1", "Other"));
    let clean = read(format!("{PATTERN}{rule}"));
    assert_eq!(
        (
            states(&clean),
            clean.file.name.as_deref(),
            &clean.warnings[..]
        ),
        (3, Some("Dot"), &[][..])
    );
    for text in [
        format!("{rule}\n{PATTERN}"),
        format!("{PATTERN}\n{other}\n{rule}\n{other}"),
        format!("My rule:\n[code]{rule}[/code]\nA dot:\n[code]{PATTERN}[/code]\nThanks."),
        format!("```\n{PATTERN}{rule}```\nThanks."),
        format!("{PATTERN}{rule}").replace('\n', "\r\n> "),
    ] {
        let loaded = read(&text);
        assert_eq!(
            (&loaded.file, &loaded.warnings),
            (&clean.file, &clean.warnings),
            "{text}"
        );
    }
    let error = Reader::new()
        .read_bytes(format!("{PATTERN}{rule}0,1,7,0,0,1"))
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 15: this is state 7, and the rule has only 3 states"
    );
}

#[test]
fn a_pasted_rule_that_is_of_no_use_is_told_of() {
    let rule = rule(3);
    let warnings = read(format!("x = 3, y = 1\n3o!\n{rule}")).warnings;
    assert!(
        matches!(warnings[..], [Warning::LineNotUsed { line: 3, .. }]),
        "{warnings:?}"
    );
    for (text, cause) in [
        (
            format!("{PATTERN}{rule}\nThanks for looking"),
            "line 16: \"Thanks\" is neither",
        ),
        (
            format!("{PATTERN}{rule}\nThanks for looking"),
            "delete what follows",
        ),
        (
            PATTERN.replace("Mine", "mine") + &rule,
            "own text (which has Mine-1)",
        ),
        (
            PATTERN.replace("Mine-1", "rules/Mine-1.rule"),
            "no folder and no extension",
        ),
    ] {
        let error = Reader::new().read_bytes(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn of_two_rule_files_in_a_zip_file_the_nearer_to_the_pattern_wins() {
    let rules = [
        ("a/Mine-1.rule", 3),
        ("b/old/Mine-1.rule", 4),
        ("b/Mine-1.rule", 5),
    ]
    .map(|(name, n)| (name, rule(n)));
    for (pattern, expected) in [
        ("a/dot.rle", 3),
        ("b/dot.rle", 5),
        ("b/old/dot.rle", 4),
        ("b/new/dot.rle", 5),
    ] {
        let members = rules
            .iter()
            .map(|(name, text)| (*name, &text[..]))
            .chain([(pattern, PATTERN)]);
        assert_eq!(
            states(&read(zipped(&Vec::from_iter(members)))),
            expected,
            "{pattern}"
        );
    }
}

#[test]
fn the_nearest_file_wins() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).map(|()| path).unwrap()
    };
    let plain = write("dot.rle", PATTERN.as_bytes());
    let reader = Reader::new().with_rules_folder(folder.path().join("given"));
    let missing = reader.open(&plain).unwrap_err().to_string();
    assert!(
        ["Mine-1.rule is not in", "given", "GOL_RULES"]
            .iter()
            .all(|words| missing.contains(words)),
        "{missing}"
    );

    write("Mine-1.table", table(3).as_bytes());
    assert_eq!(states(&reader.open(&plain).unwrap()), 3);
    write("Mine-1.rule", rule(4).replace('\n', "\r").as_bytes());
    write(
        "Mine-shared.rule",
        b"@RULE Mine-shared\n@COLORS\n2 1 2 3\n@ICONS\n1 9 9 9",
    );
    assert_eq!(
        reader
            .open(&plain)
            .unwrap()
            .file
            .universe
            .rule()
            .colours()
            .unwrap()[1..3],
        [[255, 0, 0], [1, 2, 3]]
    );
    let given = write("given/Mine-1.rule", rule(5).as_bytes());
    assert_eq!(reader.open(&plain).unwrap().rule_path, Some(given.clone()));
    let bundle = write(
        "one.zip",
        &zipped(&[("dot.rle", PATTERN), ("rules/Mine-1.rule", &rule(6))]),
    );
    assert_eq!(states(&reader.open(bundle).unwrap()), 6);
    let bundle = write(
        "two.zip",
        &zipped(&[
            ("dot.rle", &format!("{PATTERN}{}", rule(7))),
            ("Mine-1.rule", &rule(6)),
        ]),
    );
    assert_eq!(states(&reader.open(bundle).unwrap()), 7);

    // A file takes over a name that is built in, but not a notation.
    for (name, expected) in [("Maze", 8), ("LifeHistory", 7), ("B3/S23", 2)] {
        write(
            &format!("given/{}.rule", name.replace('/', "_")),
            rule(8).as_bytes(),
        );
        assert_eq!(
            states(
                &reader
                    .clone()
                    .with_rule_named(name)
                    .read_bytes("o!")
                    .unwrap()
            ),
            expected
        );
    }
    write("given/Mine-1.rule", rule(2).as_bytes());
    let error = reader.open(&plain).unwrap_err();
    assert_eq!(
        (error.path(), error.line(), error.column()),
        (Some(&*given), Some(9), None),
        "{error}"
    );
}

#[test]
fn a_name_leads_nowhere_outside_the_folders() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    std::fs::create_dir(&inner).unwrap();
    std::fs::write(folder.path().join("Outside.rule"), rule(3)).unwrap();
    let whole = folder.path().join("Outside").display().to_string();
    for name in ["../Outside", "..\\Outside", &whole] {
        let reader = Reader::new().with_rules_folder(&inner);
        assert!(
            reader.read_bytes(PATTERN.replace("Mine-1", name)).is_err(),
            "{name}"
        );
    }
    std::fs::write(inner.join(".._Outside.rule"), rule(4)).unwrap();
    assert_eq!(
        states(
            &Reader::new()
                .with_rules_folder(&inner)
                .read_bytes(PATTERN.replace("Mine-1", "../Outside"))
                .unwrap()
        ),
        4
    );
}

#[test]
fn a_saved_pattern_keeps_its_rule_beside_another_of_that_name() {
    let library = tempfile::tempdir().unwrap();
    let elsewhere = tempfile::tempdir().unwrap();
    std::fs::write(library.path().join("Mine-1.table"), table(3)).unwrap();
    std::fs::write(elsewhere.path().join("Mine-1.rule"), rule(4)).unwrap();
    let file = Reader::new()
        .with_rules_folder(library.path())
        .read_bytes(PATTERN)
        .unwrap()
        .file;
    for name in ["dot.rle", "dot.mc"] {
        let path = elsewhere.path().join(name);
        assert_eq!(
            Writer::for_path(name).unwrap().save(&file, &path).unwrap(),
            []
        );
        assert_eq!(Reader::new().open(&path).unwrap().file, file, "{name}");
    }
}

#[test]
fn a_file_that_is_merely_nearby_changes_no_built_in_rule() {
    let folder = tempfile::tempdir().unwrap();
    let pattern = folder.path().join("row.rle");
    for name in ["Life", "B3S23", "B3_S23"] {
        std::fs::write(
            folder.path().join(format!("{name}.rule")),
            rule(8).replace("Mine-1", name),
        )
        .unwrap();
    }
    for name in ["Life", "B3S23", "B3/S23"] {
        std::fs::write(&pattern, format!("x = 3, y = 1, rule = {name}\n3o!\n")).unwrap();
        for reader in [Reader::new(), Reader::new().with_rule_named(name)] {
            assert_eq!(
                *reader.open(&pattern).unwrap().file.universe.rule(),
                Rule::default(),
                "{name}"
            );
        }
    }
    let warnings = Reader::new()
        .with_rule_named("Life")
        .open(&pattern)
        .unwrap()
        .warnings;
    assert_eq!(
        warnings,
        [Warning::RuleFileNotUsed(folder.path().join("Life.rule"))]
    );
}

#[test]
fn a_file_of_colours_lends_them_to_the_rule_of_its_name() {
    let library = tempfile::tempdir().unwrap();
    let own = tempfile::tempdir().unwrap();
    std::fs::write(library.path().join("Mine-1.rule"), rule(3)).unwrap();
    for name in ["Mine-1", "B3_S23"] {
        std::fs::write(
            own.path().join(format!("{name}.rule")),
            format!("@RULE {name}\n@COLORS\n1 7 8 9\n"),
        )
        .unwrap();
    }
    let plain = Reader::new().with_rules_folder(library.path());
    let coloured = Reader::new()
        .with_rules_folder(own.path())
        .with_rules_folder(library.path());
    for text in [PATTERN, "x = 3, y = 1, rule = Life\n3o!", "3o!"] {
        let file = coloured.read_bytes(text).unwrap().file;
        assert_eq!(file.universe, plain.read_bytes(text).unwrap().file.universe);
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(
                read(written_as(format, &file).0)
                    .file
                    .universe
                    .rule()
                    .colours()
                    .unwrap()[1],
                [7, 8, 9]
            );
        }
    }
}

#[test]
fn a_macrocell_has_the_leaves_that_gollys_engine_for_its_rule_takes() {
    let leaf = |rule_file: &str| {
        let file = read(format!(
            "x = 1, y = 1, rule = HighLife\no!\n@RULE HighLife\n{rule_file}"
        ))
        .file;
        written_as(Format::Macrocell, &file)
            .0
            .lines()
            .find(|line| !line.starts_with(['[', '#']))
            .unwrap()
            .to_owned()
    };
    assert!(leaf("@COLORS\n1 0 0 255").ends_with("*$"));
    assert!(leaf("@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none").starts_with("1 "));
}

#[test]
fn a_zip_file_gives_its_only_pattern_or_the_one_that_is_named() {
    let others = [
        ("notes.txt", "OOO"),
        ("__MACOSX/._a.rle", ""),
        ("init.lua", ""),
        ("../../a.rle", "3o!"),
    ];
    assert_eq!(read(zipped(&others)).file, read("3o!").file);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("two.zip");
    std::fs::write(&path, zipped(&[("a.rle", "3o!"), ("more/b.rle", "o$2?o!")])).unwrap();
    assert_eq!(
        Reader::new().open(path.join("a.rle")).unwrap().file,
        read("3o!").file
    );
    for (path, cause) in [
        (path.clone(), "holds 2 patterns"),
        (path.join("c.rle"), "no member \"c.rle\""),
        (
            path.join("more/b.rle"),
            "two.zip: more/b.rle: line 1, column 4",
        ),
    ] {
        let error = Reader::new().open(path).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_zip_file_that_is_damaged_or_too_large_is_refused_before_it_is_expanded() {
    let good = zipped(&[("dot.rle", PATTERN), ("Mine-1.rule", &rule(3))]);
    // The size of a member, as its entry in the list of members claims.
    let claiming = |member: usize, size: u32| {
        let mut bytes = good.clone();
        let entry = memchr::memmem::find_iter(&good, b"PK\x01\x02")
            .nth(member)
            .unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let many = [&good[..], &b"PK\x01\x02".repeat(10_000)].concat();
    for (bytes, cause, is_limit) in [
        (good[..good.len() - 30].to_vec(), "damaged", false),
        (claiming(0, 3), "damaged", false),
        (claiming(0, 1 << 30), "of memory", true),
        (
            claiming(1, 17 << 20),
            "Mine-1.rule: the rule file is longer than 16 MiB",
            true,
        ),
        (many, "10,000 members", true),
        (
            zipped(&[("word/document.xml", "")]),
            "no pattern file",
            false,
        ),
        (zipped(&[]), "no pattern file", false),
    ] {
        let error = Reader::new()
            .with_control(&Control::new().with_memory_limit(64 << 20))
            .read_bytes(bytes)
            .unwrap_err();
        assert!(
            error.to_string().contains(cause) && error.is_limit() == is_limit,
            "{error}"
        );
    }
}
