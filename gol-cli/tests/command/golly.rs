//! Against Golly, run as a separate program. These need Debian's `golly` package, and run with
//! `--ignored`.

use std::path::{Path, PathBuf};
use std::process::Command;

use gol::{CellState, Rule, RuleTable, Soup};

use crate::Desk;

/// Golly's patterns, where its package installs them.
pub(crate) fn patterns() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS")
        .unwrap_or("/usr/share/golly/Patterns".into())
        .into()
}

pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// What `bgolly` prints.
fn golly(desk: &Desk, arguments: &str) -> String {
    let output = Command::new("bgolly")
        .args(arguments.split_whitespace())
        .current_dir(desk.path(""))
        .output();
    let output = output.expect("bgolly is installed");
    assert!(
        output.status.success(),
        "bgolly {arguments}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into()
}

/// The population at generation `end`.
fn gollys_population(desk: &Desk, algorithm: &str, file: &str, end: u64) -> String {
    let report = golly(
        desk,
        &format!("-a {algorithm} -m {end} -i {} {file}", end.max(1)),
    );
    let line = report
        .lines()
        .rfind(|line| line.replace(',', "").starts_with(&format!("{end}: ")))
        .expect(&report);
    line.rsplit(' ').next().unwrap().replace(',', "")
}

/// A Life-like, hexagonal, von Neumann, isotropic, MAP or B0 rule.
pub(crate) fn random_rule(family: u64, random: &mut impl FnMut() -> u64) -> String {
    let mut counts = |least: u64, most: u64, letters: &str| -> String {
        let mut count =
            |count: u64| match (random() % 5, letters.chars().nth(random() as usize % 6)) {
                (0 | 1, Some(letter)) if (2..=6).contains(&count) => {
                    format!("{count}{}{letter}", ["", "-"][random() as usize % 2])
                }
                (0 | 1, _) => count.to_string(),
                _ => String::new(),
            };
        (least..=most).map(&mut count).collect()
    };
    match family {
        0 => format!("B3{}/S{}", counts(4, 8, ""), counts(0, 8, "")),
        1 => format!("B2{}/S{}H", counts(3, 6, ""), counts(0, 6, "")),
        2 => format!("B2{}/S{}V", counts(3, 4, ""), counts(0, 4, "")),
        3 => format!("B{}/S{}", counts(2, 8, "cekain"), counts(0, 8, "cekain")),
        4 => Rule::from(RuleTable::from_fn(|cells| {
            CellState::from(cells != 0 && random().is_multiple_of(3))
        }))
        .to_string(),
        _ => format!("B0{}/S{}", counts(1, 8, ""), counts(0, 8, "")),
    }
}

#[test]
#[ignore = "needs Golly"]
fn a_gun_on_a_large_grid_matches_after_its_gliders_have_met_the_edges() {
    let desk = Desk::new();
    for grid in [
        ":T1201,700",
        ":P1201,700",
        ":T1201+9,700",
        ":K1201*,700",
        ":C1201,700",
        ":S900",
        ":T0,301",
    ] {
        desk.text(&format!("convert gosper-gun seed.rle --rule B3/S23{grid}"));
        let expected = gollys_population(&desk, "QuickLife", "seed.rle", 4001);
        for backend in ["auto", "tile", "hashlife"] {
            let report = desk.json(&format!("run seed.rle -g 4001 --backend {backend}"));
            assert_eq!(report["population"], expected, "{grid} on {backend}");
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn random_rules_on_every_grid_match_cell_for_cell() {
    let desk = Desk::new();
    let mut drawn = 0..;
    let mut random = || Soup::seed_in_series(1, drawn.next().unwrap());
    let grids = ":P30,21 :T30,21 :T30+5,21 :T30,21-2 :K30*,21 :K30,21* :K30*+1,21 :K30,20*+1 :C30,21 :S25 :T0,21 :P30,0";
    for (grid, family) in grids
        .split(' ')
        .chain([""])
        .flat_map(|grid| (0..6).map(move |family| (grid, family)))
    {
        let rule = random_rule(family, &mut random) + grid;
        let soup = desk.text(&format!("soup 18x15 --seed {}", random()));
        desk.write("seed.rle", soup.replace("B3/S23", &rule));
        golly(&desk, "-m 37 -i 1 -o golly.rle seed.rle");
        // Golly's command writes no position, so the shapes are compared.
        let shape = |file: &str| {
            gol::Reader::new()
                .open(desk.path(file))
                .unwrap()
                .file
                .universe
                .pattern()
                .to_string()
        };
        desk.write("golly.rle", desk.read("golly.rle").replace(grid, ""));
        for backend in ["auto", "dense", "tile", "hashlife"] {
            desk.text(&format!(
                "run seed.rle -g 37 --backend {backend} -o ours.rle"
            ));
            assert_eq!(shape("ours.rle"), shape("golly.rle"), "{rule} on {backend}");
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn every_two_state_file_has_gollys_population_at_the_start_and_later() {
    let desk = Desk::new();
    let mut compared = 0;
    for path in ["Life", "Life-Like", "Non-Totalistic", "HashLife"]
        .iter()
        .flat_map(|name| files_under(&patterns().join(name)))
    {
        let name = path.display().to_string();
        let (code, output, errors) = desk.run(&format!("info {name} --json"));
        if name.ends_with(".lua") {
            assert_eq!(code, 1, "{name}");
        }
        // The others are compared cell for cell, in `golly_states.rs`.
        if [".lua", ".zip"].iter().any(|end| name.ends_with(end)) || output.contains("states") {
            continue;
        }
        assert!(
            code == 0 && !errors.contains("not used") && !errors.contains("was meant"),
            "{errors}"
        );
        let start: serde_json::Value = serde_json::from_str(&output).unwrap();
        let first = start["generation"]
            .as_str()
            .unwrap()
            .parse::<u64>()
            .unwrap();
        let rule = start["rule"].as_str().unwrap();
        // Golly counts a History pattern's trails, so it is given the alive cells alone.
        let file = if errors.contains("markings") {
            "plain.rle"
        } else {
            &name
        };
        if file != name {
            desk.text(&format!("convert {name} {file}"));
        }
        let is_far = name.contains("HashLife") && rule == "B3/S23";
        for generations in if is_far { [0, 1103] } else { [0, 37] } {
            let ours = desk.json(&format!("run {name} -g {generations}"));
            let algorithm = if name.contains(".mc") || is_far {
                "HashLife"
            } else {
                "QuickLife"
            };
            assert_eq!(
                ours["population"],
                gollys_population(&desk, algorithm, file, first + generations),
                "{name}"
            );
        }
        compared += 1;
    }
    assert!(compared > 150, "only {compared} files were compared");
}

#[test]
#[ignore = "needs Golly"]
fn golly_reads_our_macrocell_at_the_same_place() {
    let desk = Desk::new();
    desk.text("run acorn -g 777 -o ours.rle");
    desk.text("convert ours.rle ours.mc");
    // Golly rewrites each as macrocell, which always holds the position.
    for file in ["ours.rle", "ours.mc"] {
        golly(&desk, &format!("-a HashLife -m 777 -o back.mc {file}"));
        assert_eq!(
            desk.json("info back.mc"),
            desk.json("info ours.rle"),
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs Golly"]
fn golly_goes_on_from_what_we_write_unless_we_warn() {
    let desk = Desk::new();
    let long = format!("#N {}\n#C {}", "o".repeat(20_800), "o$ ".repeat(7000));
    let settings = [
        "#R B36/S23:K20*,20\n#P 0 0",
        "#R B03/S23\n#G 7",
        "#R MAPABb+6A",
        "#P 2147483640 -2147483640",
        "#P 2147483646 0",
        &long,
    ];
    for (setting, extension) in settings
        .iter()
        .flat_map(|setting| ["rle", "mc", "lif", "l106"].map(|end| (setting, end)))
    {
        desk.write("seed.rle", format!("{setting}\nx = 3, y = 3\nb2o$2o$bo!"));
        let is_warned = desk
            .run(&format!("convert seed.rle ours.{extension}"))
            .2
            .contains("Golly");
        let ours = desk.json("run seed.rle -g 2");
        let end = if extension.starts_with('l') {
            "2"
        } else {
            ours["generation"].as_str().unwrap()
        };
        // Only HashLife reads and writes macrocell, and only macrocell holds the position.
        let (algorithm, back) = if setting.contains("B0") && extension != "mc" {
            ("QuickLife", "back.rle")
        } else {
            ("HashLife", "back.mc")
        };
        desk.write(back, "");
        let arguments = format!("-a {algorithm} -m {end} -i 1 -o {back} ours.{extension}");
        Command::new("bgolly")
            .args(arguments.split(' '))
            .current_dir(desk.path(""))
            .output()
            .expect("bgolly is installed");
        let theirs: serde_json::Value =
            serde_json::from_str(&desk.run(&format!("info {back} --json")).1).unwrap_or_default();
        let is_same = theirs["population"] == ours["population"]
            && (back == "back.rle" || theirs["bounds"] == ours["bounds"]);
        assert_eq!(is_same, !is_warned, "{} as {extension}", &setting[..9]);
    }
}

#[test]
#[ignore = "needs Golly"]
fn long_runs_have_their_published_populations() {
    let desk = Desk::new();
    golly(
        &desk,
        &format!(
            "-m 0 -o breeder.rle {}/Life/Breeders/breeder.lif",
            patterns().display()
        ),
    );
    assert_eq!(
        desk.json("run breeder.rle -g 1e9")["population"],
        "1302084180212404"
    );
    let lidka = format!(
        "run {}/Life/Methuselahs/lidka-predecessor.rle -g 30000",
        patterns().display()
    );
    assert_eq!(desk.json(&lidka)["population"], "1623");
    let blom = format!(
        "identify {}/Life/Methuselahs/blom.rle",
        patterns().display()
    );
    assert_eq!(desk.json(&blom)["lifespan"], "23314");
}
