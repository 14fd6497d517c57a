//! `gol census`, `gol merge` and `gol soup --hashsoup`.

use serde_json::{Value, json};

use crate::Desk;

#[test]
fn shards_merge_into_the_whole_census_and_missing_ones_are_named() {
    let desk = Desk::new();
    (0..2).for_each(|shard| {
        _ = desk.text(&format!(
            "census --soups 30 --shard {shard}/2 -o {shard}.json"
        ));
    });
    assert_eq!(
        desk.json("merge 0.json 1.json")["objects"],
        desk.json("census --soups 30")["objects"]
    );
    assert!(desk.run("merge 0.json").2.contains("1/2"));
    assert_eq!(
        [
            desk.run("merge 0.json 0.json").0,
            desk.run("census --seed 4 -o 0.json").0
        ],
        [1, 1]
    );
}

#[test]
fn a_root_names_catagolues_soups() {
    let desk = Desk::new();
    let census = desk.json("census --root k_test --soups 1");
    assert_eq!(
        census["objects"],
        json!({ "xp2_7": "7", "xs4_33": "1", "xs6_696": "1" })
    );
    assert_eq!(census["samples"]["xp2_7"], json!(["k_test0"]));
    desk.text("soup --hashsoup k_test0 --symmetry C2_4 -o soup.rle");
    let soup = desk.json("info soup.rle");
    assert_eq!([&soup["population"], &soup["bounds"]["x"]], ["262", "-16"]);
    desk.text("census --root k_test --soups 2 -o kept.json");
    for (arguments, code, words) in [
        (
            "census --root k_test --symmetry C2_1 -o kept.json",
            1,
            "the symmetry is C1",
        ),
        (
            "census --root k_other -o kept.json",
            1,
            "the root is \"k_test\"",
        ),
        ("census --root k --symmetry C3", 2, "D8_4"),
        ("census --root k --seed 1", 2, "cannot be used with"),
        ("census --root k\u{1b}", 2, "control character"),
        ("census --symmetry C1", 2, "--root"),
        ("soup 16x16 --hashsoup k", 2, "cannot be used with"),
        ("soup 16x16 --symmetry C1", 2, "cannot be used with"),
        ("soup", 2, "WIDTHxHEIGHT"),
    ] {
        let (found, _, errors) = desk.run(arguments);
        assert!(
            found == code && errors.contains(words),
            "gol {arguments}: {found}, {errors}"
        );
    }
}

/// The populations are lifelib's.
#[test]
fn under_a_rule_that_a_mirror_changes_the_soups_are_lifelibs() {
    let desk = Desk::new();
    let mut soups = String::new();
    for (number, population) in ["17", "12", "10"].into_iter().enumerate() {
        desk.text(&format!(
            "soup --hashsoup k_test{number} --rule B2/S34H -o soup.rle"
        ));
        assert_eq!(desk.json("run soup.rle -g 1000")["population"], population);
        soups += &desk.read("soup.rle");
    }
    let given: Value = serde_json::from_str(
        &desk
            .run_on("census --stdin --rule B2/S34H --json", &soups)
            .1,
    )
    .unwrap();
    assert_eq!(
        desk.json("census --root k_test --soups 3 --rule B2/S34H")["objects"],
        given["objects"]
    );
}

#[test]
fn soups_come_from_standard_input_as_people_save_them() {
    let desk = Desk::new();
    let objects = |arguments: &str, input: &str| {
        let (code, output, errors) =
            desk.run_on(&format!("census --stdin --json {arguments}"), input);
        assert_eq!((code, &*errors), (0, ""), "{input}");
        serde_json::from_str::<Value>(&output).unwrap()["objects"].take()
    };
    let clean = "#C Wow!\nx = 3, y = 2, rule = B3/S23\n3o$\nbo!\nxq4_153\n2o$o!\n";
    for input in [
        clean,
        &format!("\u{feff}\n{}", clean.replace('\n', " \r\n\r\n")),
        &clean.replace('\n', "\r"),
        clean.trim_end(),
        &format!("{clean}#C end\n"),
    ] {
        assert_eq!(
            objects("", input),
            json!({ "xp2_7": "4", "xq4_153": "1", "xs4_33": "1" })
        );
    }
    assert_eq!(
        objects("", "3o! 2o$o!3o!"),
        json!({ "xp2_7": "2", "xs4_33": "1" })
    );
    for input in [
        "3o! 2o$\n2o!",
        "3o! xs4_33",
        "3o! x = 2, y = 2\n2o$2o!",
        "#CXRLE Pos=100000000000000000000,0\n3o!2o$o!",
    ] {
        assert_eq!(
            objects("", input),
            json!({ "xp2_7": "1", "xs4_33": "1" }),
            "{input}"
        );
    }
    assert_eq!(objects("", "3o! a blinker!\n"), json!({ "xp2_7": "1" }));
    assert!(
        desk.run_on(
            "census --stdin --rule B03/S23",
            "#CXRLE Gen=1\nx = 2, y = 2\n2o$2o!"
        )
        .2
        .contains("odd generation")
    );
    assert_eq!(objects("--soups 1", clean), json!({ "xp2_7": "4" }));
    assert_eq!(objects("--shard 1/2", clean), json!({ "xq4_153": "1" }));
    for (input, words) in [
        ("", "no soups"),
        ("3o!\n\nx = 3, y = 1\n3o\n", "line 3 has no end"),
        ("3o!\nx = 3, y = 1\n3?o!\n", "the soup at line 2"),
        ("x = 3, y = 1, rule = B36/S23\n3o!", "--rule"),
        ("x = 3, y = 1, rule = B3/S23:T9,9\n3o!", ":T9,9"),
        (
            "x = 3, y = 1\n3o\nx = 2, y = 2\n2o$2o!",
            "line 1 has no end",
        ),
        ("30000o!", "the limit is 20000"),
    ] {
        let (code, output, errors) = desk.run_on("census --stdin", input);
        assert!(
            code == 1 && output.is_empty() && errors.contains(words),
            "{input}: {errors}"
        );
    }
}

#[test]
#[cfg(unix)]
fn rare_objects_come_first_and_each_command_replays_its_soup() {
    let desk = Desk::new();
    for arguments in [
        "--soups 5 --rule B38/S23",
        "--soups 5 --root=-it's$HOME --symmetry D2_+1",
        "--stdin",
    ] {
        let (_, table, _) = desk.run_on(&format!("census --rare {arguments}"), "b2o$2o$bo!");
        let sections = Vec::from_iter(
            table
                .split("\n\n")
                .map(|section| Vec::from_iter(section.lines().map(str::trim))),
        );
        let titles = Vec::from_iter(sections[1..].iter().map(|lines| lines[0]));
        assert_eq!(
            titles,
            [
                "Spaceships:",
                "Oscillators:",
                "Still lifes:",
                "Longest-lived:",
                "Largest:"
            ]
        );
        let still_lifes = sections[3][1..].as_chunks::<2>().0;
        assert!(
            still_lifes.is_sorted_by_key(|[line, _]| line
                .split(' ')
                .next()
                .unwrap()
                .parse::<u32>()
                .unwrap())
        );
        for [line, command] in still_lifes.iter().take(2) {
            let script = format!("gol() {{ \"$0\" \"$@\"; }}\n{command}");
            let shown = std::process::Command::new("sh")
                .args(["-ec", &script, env!("CARGO_BIN_EXE_gol")])
                .output()
                .unwrap();
            assert!(
                crate::outcome(shown)
                    .1
                    .contains(line.split_whitespace().nth(1).unwrap()),
                "{command}"
            );
        }
    }
}

#[test]
#[cfg(unix)]
fn a_slurm_task_takes_every_kind_of_soup() {
    let desk = Desk::new();
    desk.write("soups.rle", "3o!\n2o$o!\n");
    for (series, flags, field, value) in [
        ("7", "--rule B36/S23", "seed", "7"),
        ("--root=k_test", "--symmetry D4_+1", "symmetry", "D4_+1"),
        ("--stdin=soups.rle", "", "soups", "1"),
    ] {
        let mut task = std::process::Command::new("bash");
        task.args([
            concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../tools/cluster/census.sbatch"
            ),
            "2",
            "4",
            series,
            field,
        ]);
        task.args(flags.split_whitespace())
            .current_dir(desk.path(""));
        task.envs([
            ("SLURM_ARRAY_TASK_ID", "1"),
            ("GOL", env!("CARGO_BIN_EXE_gol")),
        ]);
        assert!(task.output().unwrap().status.success(), "{series}");
        assert_eq!(
            serde_json::from_str::<Value>(&desk.read(&format!("{field}/shard-1.json"))).unwrap()
                [field],
            value
        );
    }
}

#[test]
fn a_flag_that_would_be_ignored_is_refused() {
    for arguments in [
        "census --seed 1 --symmetry D8_1",
        "census --rare -o -",
        "soup 8x8 --seed 1 --symmetry D8_1",
    ] {
        assert_eq!(Desk::new().run(arguments).0, 2, "{arguments}");
    }
}
