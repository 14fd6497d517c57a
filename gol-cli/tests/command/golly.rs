//! Tests that compare `gol` with the Life program Golly, under rules of two states. They need
//! Debian's `golly` package, and run only with `--ignored`.
//!
//! Golly's command-line version is `bgolly`. Its flags are `-a` for the algorithm, `-m` for the
//! generation to stop at, `-i` for the generations in each step, and `-o` for the output file. A
//! suffix such as `:T30,21` on a rule names a bounded grid, as `docs/rules.md` explains.

use gol::Reader;
use serde_json::Value;

use crate::golly_support::{files_under, golly_patterns, run_golly, try_run_golly};
use crate::random::{Random, RuleFamily, random_rule};
use crate::support::{EXIT_BAD_INPUT, RunResult, TestFolder, parse_json};

/// The population that Golly gives for a file at a generation.
fn gollys_population(folder: &TestFolder, algorithm: &str, file: &str, generation: u64) -> String {
    // Ask Golly to reach the generation in a single step. A step cannot be 0 generations.
    let step = generation.max(1);
    let output = run_golly(
        folder,
        &format!("-a {algorithm} -m {generation} -i {step} {file}"),
    );
    // Each line gives a generation and its population, as in `1,103: 116`.
    let output = output.replace(',', "");
    let prefix = format!("{generation}: ");
    let line = output.lines().rfind(|line| line.starts_with(&prefix));
    let (_, population) = line.expect(&output).rsplit_once(' ').unwrap();
    population.to_owned()
}

#[test]
#[ignore = "needs Golly"]
fn a_gun_on_a_large_grid_matches_after_its_gliders_have_met_the_edges() {
    let folder = TestFolder::new();
    // These are large forms of the grids in `SMALL_GRIDS`. A glider moves 1,000 cells in this run.
    for grid in [
        ":T1201,700",
        ":P1201,700",
        ":T1201+9,700",
        ":K1201*,700",
        ":C1201,700",
        ":S900",
        ":T0,301",
    ] {
        folder.run(&format!("convert gosper-gun seed.rle --rule B3/S23{grid}"));
        let expected = gollys_population(&folder, "QuickLife", "seed.rle", 4001);
        for backend in ["auto", "tile", "hashlife"] {
            let report = folder.run_json(&format!("run seed.rle -g 4001 --backend {backend}"));
            assert_eq!(report["population"], expected, "{grid} on {backend}");
        }
    }
}

const SMALL_GRIDS: [&str; 13] = [
    ":P30,21",    // plane with edges
    ":T30,21",    // torus
    ":T30+5,21",  // torus, shifted across
    ":T30,21-2",  // torus, shifted down
    ":K30*,21",   // Klein bottle
    ":K30,21*",   // Klein bottle, twisted the other way
    ":K30*+1,21", // Klein bottle, shifted
    ":K30,20*+1", // Klein bottle, twisted the other way and shifted
    ":C30,21",    // cross-surface
    ":S25",       // sphere
    ":T0,21",     // endless tube
    ":P30,0",     // endless strip
    "",           // unbounded plane
];

const RULE_FAMILIES: [RuleFamily; 6] = [
    RuleFamily::LifeLike,
    RuleFamily::Hexagonal,
    RuleFamily::VonNeumann,
    RuleFamily::Isotropic,
    RuleFamily::Map,
    RuleFamily::B0,
];

/// The cells of a file as rows of text. This leaves out their position, which `bgolly` does not
/// write to RLE.
fn picture_of(folder: &TestFolder, file: &str) -> String {
    let loaded = Reader::new().open(folder.path(file)).unwrap();
    loaded.file.universe.pattern().to_string()
}

#[test]
#[ignore = "needs Golly"]
fn random_rules_on_every_grid_match_cell_for_cell() {
    let folder = TestFolder::new();
    let mut random = Random::new(1);
    for grid in SMALL_GRIDS {
        for family in RULE_FAMILIES {
            let rule = random_rule(family, &mut random) + grid;
            let soup = folder.run(&format!("soup 18x15 --seed {}", random.next_u64()));
            folder.write("seed.rle", soup.replace("B3/S23", &rule));

            run_golly(&folder, "-m 37 -i 1 -o golly.rle seed.rle");
            // Golly's file has no position, so its cells might be read as off the grid. To avoid
            // that, remove the grid from the file's rule.
            folder.write("golly.rle", folder.read("golly.rle").replace(grid, ""));
            let expected = picture_of(&folder, "golly.rle");

            for backend in ["auto", "dense", "tile", "hashlife"] {
                folder.run(&format!(
                    "run seed.rle -g 37 --backend {backend} -o ours.rle"
                ));
                assert_eq!(
                    picture_of(&folder, "ours.rle"),
                    expected,
                    "{rule} on {backend}"
                );
            }
        }
    }
}

/// Compares the population of a file with Golly's, at the start and some generations later. `info`
/// is the result of `gol info --json` on the file.
fn assert_populations_match(folder: &TestFolder, file: &str, info: &RunResult) {
    let report = parse_json(&info.stdout);
    let first_generation: u64 = report["generation"].as_str().unwrap().parse().unwrap();

    // The Life patterns in Golly's HashLife folder are meant for long runs.
    let is_long_run = file.contains("HashLife") && report["rule"] == "B3/S23";
    let run_length = if is_long_run { 1103 } else { 37 };
    let needs_hashlife = is_long_run || file.contains(".mc");
    let algorithm = if needs_hashlife {
        "HashLife"
    } else {
        "QuickLife"
    };

    for generations in [0, run_length] {
        let ours = folder.run_json(&format!("run {file} -g {generations}"));
        let end = first_generation + generations;
        let expected = gollys_population(folder, algorithm, file, end);
        assert_eq!(ours["population"], expected, "{file}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn every_two_state_file_has_gollys_population_at_the_start_and_later() {
    let folder = TestFolder::new();
    let subfolders = ["Life", "Life-Like", "Non-Totalistic", "HashLife"];
    let paths = subfolders
        .iter()
        .flat_map(|name| files_under(&golly_patterns().join(name)));
    let mut compared_count = 0;
    for path in paths {
        let file = path.display().to_string();
        let info = folder.try_run(&format!("info {file} --json"));
        if file.ends_with(".lua") {
            // A script is not a pattern.
            info.assert_code(EXIT_BAD_INPUT);
            continue;
        }
        // `golly_states.rs` compares zip files, and patterns of more than two states.
        let has_many_states = info.stdout.contains("states");
        if file.ends_with(".zip") || has_many_states {
            continue;
        }
        info.assert_succeeded();
        // No warning may say that part of the file was skipped or guessed at.
        assert!(!info.stderr.contains("not used"), "{}", info.stderr);
        assert!(!info.stderr.contains("was meant"), "{}", info.stderr);
        assert_populations_match(&folder, &file, &info);
        compared_count += 1;
    }
    // This guards against a missing folder, or a filter that skips too much.
    assert!(compared_count > 150, "only {compared_count} were compared");
}

#[test]
#[ignore = "needs Golly"]
fn golly_reads_our_files_at_the_same_position() {
    let folder = TestFolder::new();
    folder.run("run acorn -g 777 -o ours.rle");
    folder.run("convert ours.rle ours.mc");
    let expected = folder.run_json("info ours.rle");
    for file in ["ours.rle", "ours.mc"] {
        // The file is at generation 777 already, so Golly only rewrites it. The macrocell format
        // (`.mc`) always holds the position.
        run_golly(&folder, &format!("-a HashLife -m 777 -o golly.mc {file}"));
        assert_eq!(folder.run_json("info golly.mc"), expected, "{file}");
    }
}

/// Whether Golly, starting from `ours.{extension}`, gets the same result in two generations as
/// `gol` does from `seed.rle`. `header` is the comment lines of `seed.rle`.
fn golly_agrees(folder: &TestFolder, header: &str, extension: &str) -> bool {
    let ours = folder.run_json("run seed.rle -g 2");
    // Golly always starts a `.lif` or `.l106` file at generation 0.
    let end = match extension {
        "lif" | "l106" => "2",
        _ => ours["generation"].as_str().unwrap(),
    };
    // HashLife is preferred, because only it reads and writes macrocell (`.mc`), and Golly writes
    // the position in no other format. QuickLife is used for a B0 rule, under which empty space
    // comes alive, unless the input is macrocell.
    let uses_quicklife = header.contains("B0") && extension != "mc";
    let (algorithm, output_file) = if uses_quicklife {
        ("QuickLife", "golly.rle")
    } else {
        ("HashLife", "golly.mc")
    };

    // Golly may fail, so the output of an earlier case is emptied first.
    folder.write(output_file, "");
    let arguments = format!("-a {algorithm} -m {end} -i 1 -o {output_file} ours.{extension}");
    try_run_golly(folder, arguments.split(' '));
    let info = folder.try_run(&format!("info {output_file} --json"));
    let Ok(gollys) = serde_json::from_str::<Value>(&info.stdout) else {
        return false;
    };
    let has_same_population = gollys["population"] == ours["population"];
    let has_same_position = uses_quicklife || gollys["bounds"] == ours["bounds"];
    has_same_population && has_same_position
}

#[test]
#[ignore = "needs Golly"]
fn gol_warns_about_a_file_exactly_when_golly_would_run_it_differently() {
    let folder = TestFolder::new();
    // `#R` gives the rule, `#P` the position, `#G` the generation, `#N` the name and `#C` a
    // comment.
    let very_long_lines = format!("#N {}\n#C {}", "o".repeat(20_800), "o$ ".repeat(7000));
    let headers = [
        "#R B36/S23:K20*,20\n#P 0 0",
        "#R B03/S23\n#G 7",
        "#R MAPABb+6A",
        // At the first position, the pattern is just within the range of an `i32`. At the second,
        // its last column is outside that range.
        "#P 2147483640 -2147483640",
        "#P 2147483646 0",
        &very_long_lines,
    ];
    for header in headers {
        for extension in ["rle", "mc", "lif", "l106"] {
            folder.write("seed.rle", format!("{header}\nx = 3, y = 3\nb2o$2o$bo!"));
            let conversion = folder.try_run(&format!("convert seed.rle ours.{extension}"));
            let is_warned = conversion.stderr.contains("Golly");
            let agrees = golly_agrees(&folder, header, extension);
            assert_eq!(agrees, !is_warned, "{header:.20} as {extension}");
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn long_runs_have_their_published_results() {
    let folder = TestFolder::new();
    let life = golly_patterns().join("Life").display().to_string();

    run_golly(
        &folder,
        &format!("-m 0 -o breeder.rle {life}/Breeders/breeder.lif"),
    );
    let breeder = folder.run_json("run breeder.rle -g 1e9");
    assert_eq!(breeder["population"], "1302084180212404");

    let lidka = folder.run_json(&format!(
        "run {life}/Methuselahs/lidka-predecessor.rle -g 30000"
    ));
    assert_eq!(lidka["population"], "1623");

    let blom = folder.run_json(&format!("identify {life}/Methuselahs/blom.rle"));
    assert_eq!(blom["lifespan"], "23314");
}
