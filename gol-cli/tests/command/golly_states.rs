//! Tests that compare `gol` with the Life program Golly, cell for cell, under rules that have many
//! states or a long range. They need Debian's `golly` package, and run only with `--ignored`.
//!
//! `docs/rules.md` describes the rules, and the suffixes such as `:T30,21` that name bounded grids.
//! A *soup* is a rectangle of random cells. The *constructor rules* are JvN29, Nobili32 and
//! Hutton32: von Neumann's rule for self-reproducing machines, and two variants of it.

use std::env;

use gol::{
    BigUint, Control, Coordinate, Format, Loaded, Reader, Rule, RuleString, StatePattern, Universe,
    Writer,
};

use crate::golly_comparison::Comparison;
use crate::golly_support::{files_under, golly_patterns};
use crate::random::{GRIDS, Random, RuleFamily, random_rule, write_soup};
use crate::support::TestFolder;

/// In LifeHistory, state 6 (`F`) is a wall, which kills the cells beside it. Here a wall absorbs
/// the gun's gliders, so the pattern stops growing.
#[test]
#[ignore = "needs Golly"]
fn a_gun_with_a_wall_matches() {
    let folder = TestFolder::new();
    folder.write("wall.rle", "x = 12, y = 1, rule = LifeHistory\n12F!");
    folder.run("place gosper-gun wall.rle@30,24 -o walled.rle");
    Comparison::of("walled.rle").assert_matches_after(&folder, 300);
    assert_eq!(
        folder.run_json("run walled.rle -g 300")["bounds"],
        folder.run_json("run walled.rle -g 3000")["bounds"]
    );
}

/// These rules, each in its canonical form and with the suffix `grid`:
///
/// - the named rules that have many states;
/// - a random Generations rule for each family of two-state rules;
/// - a random one-dimensional rule.
fn rules_of_range_one(grid: &str, random: &mut Random) -> Vec<String> {
    let named = ["LifeHistory", "WireWorld", "JvN29", "Nobili32", "Hutton32"];
    let mut rules = Vec::from(named.map(String::from));
    for family in [
        RuleFamily::LifeLike,
        RuleFamily::Hexagonal,
        RuleFamily::VonNeumann,
        RuleFamily::Isotropic,
        RuleFamily::Map,
    ] {
        let two_state_rule = random_rule(family, random);
        // Adding a number of states makes a Generations rule.
        let state_count = 3 + random.below(30);
        rules.push(format!("{two_state_rule}/{state_count}"));
    }
    // Under Wolfram's rules with even numbers, empty space stays empty.
    let wolfram_number = 2 * random.below(128);
    rules.push(format!("W{wolfram_number}"));

    let canonical_rules = rules.iter().map(|rule| rule.parse::<Rule>().unwrap());
    canonical_rules
        .map(|rule| format!("{rule}{grid}"))
        .collect()
}

/// A Larger than Life rule counts the neighbours within some range of a cell. The limits for birth
/// and survival here grow with the range, as the number of neighbours does.
///
/// `neighbourhood` is `M` for a square, `N` for a diamond or `C` for a circle.
fn random_larger_than_life_rule(neighbourhood: char, grid: &str, random: &mut Random) -> String {
    let range = 2 + random.below(7);
    let min_survival = random.below(range * range / 2);
    let max_survival = min_survival + range * range;
    let min_birth = 1 + random.below(range * range / 2);
    let max_birth = min_birth + range;
    let state_count = random.below(5);
    let counts_middle_cell = random.below(2);
    format!(
        "R{range},C{state_count},M{counts_middle_cell},\
         S{min_survival}..{max_survival},B{min_birth}..{max_birth},N{neighbourhood}{grid}"
    )
}

#[test]
#[ignore = "needs Golly"]
fn random_rules_of_each_family_match() {
    let folder = TestFolder::new();
    let mut random = Random::new(2);
    for (index, grid) in GRIDS.into_iter().enumerate() {
        let mut rules = rules_of_range_one(grid, &mut random);
        // Larger than Life runs only on the first three grids. The nine rounds of this loop pair
        // each of those grids with each of the three neighbourhoods.
        let neighbourhood = ['M', 'N', 'C'][index % 3];
        let simple_grid = GRIDS[index / 3];
        rules.push(random_larger_than_life_rule(
            neighbourhood,
            simple_grid,
            &mut random,
        ));

        for rule in rules {
            let state_count = rule.parse::<RuleString>().unwrap().rule.number_of_states();
            write_soup(&folder, &rule, state_count.into(), &mut random);
            let comparison = Comparison::of("seed.rle");
            // A soup dies quickly under a constructor rule, so it is also compared early. JvN29,
            // Nobili32 and Hutton32 each contain one of these letters. So do some other rules,
            // which does no harm.
            let may_be_constructor_rule = rule.contains(['J', 'i', 'u']);
            if may_be_constructor_rule {
                comparison.assert_matches_after(&folder, 1);
                comparison.assert_matches_after(&folder, 3);
            }
            comparison.assert_matches_after(&folder, 20);
        }
    }
}

/// One generation of a large soup meets nearly every case of these rules.
#[test]
#[ignore = "needs Golly"]
fn the_constructor_rules_match_on_a_large_soup() {
    const SIDE: i64 = 700;
    let folder = TestFolder::new();
    for (rule, state_count) in [("JvN29", 29), ("Nobili32", 32), ("Hutton32", 32)] {
        let mut random = Random::new(3);
        let mut cells = Vec::new();
        for y in 0..SIDE {
            for x in 0..SIDE {
                let state = random.below(state_count) as u8;
                cells.push((Coordinate::new(x, y), state));
            }
        }
        let soup = StatePattern::from_cells(cells, &Control::new()).unwrap();
        let empty = Universe::default()
            .with_rule(rule.parse().unwrap())
            .unwrap();
        let seed = empty.with_states(soup).unwrap();
        let writer = Writer::new(Format::Macrocell);
        writer.save(&seed.into(), folder.path("seed.mc")).unwrap();
        Comparison::of("seed.mc").assert_matches_after(&folder, 1);
    }
}

/// Whether a pattern is too slow to compare. By default only small patterns are compared, because
/// the large ones take minutes. If the environment variable `GOL_EVERY_PATTERN` is set, all but the
/// very largest are compared.
fn is_too_slow(universe: &Universe) -> bool {
    let population = universe.pattern().population();
    if env::var_os("GOL_EVERY_PATTERN").is_some() {
        return population > BigUint::from(30_000_000u32);
    }
    let larger_than_life = universe.rule().as_larger_than_life();
    let has_very_long_range = larger_than_life.is_some_and(|rule| rule.range() > 10);
    has_very_long_range || population > BigUint::from(3000u32)
}

/// Golly's command cannot open a zip file, so `gol` unpacks the pattern and any rule file for it.
fn comparison_for_zip_file(folder: &TestFolder, file: &str, loaded: &Loaded) -> Comparison {
    let mut comparison = Comparison::of(file);
    let rule = loaded.file.universe.rule();
    if let Some(rule_file) = rule.rule_file() {
        folder.write(&format!("{rule}.rule"), rule_file);
        let rule_was_in_zip_file = loaded.rule_path.is_none();
        if rule_was_in_zip_file {
            comparison.golly_rule_folder = "./".into();
        }
    }
    folder.run(&format!("convert {file} member.rle"));
    comparison.file_for_golly = "member.rle".into();
    comparison
}

#[test]
#[ignore = "needs Golly"]
fn gollys_own_patterns_match_after_100_generations() {
    // These are scripts, a zip file of many patterns, and a zip file that has only a script.
    const SKIPPED_ENDINGS: [&str; 3] = [".lua", "Flow6.zip", "spaceships.zip"];
    let folder = TestFolder::new();
    let mut compared_count = 0;
    for path in files_under(&golly_patterns()) {
        let file = path.display().to_string();
        if SKIPPED_ENDINGS.iter().any(|ending| file.ends_with(ending)) {
            continue;
        }
        let loaded = Reader::new()
            .open(&path)
            .unwrap_or_else(|error| panic!("{error}"));
        let universe = &loaded.file.universe;
        // `golly.rs` compares the patterns whose rules are Life-like.
        let rule = universe.rule();
        let is_plain_life_like = rule.as_life_like().is_some() && rule.rule_file().is_none();
        if is_plain_life_like || is_too_slow(universe) {
            continue;
        }
        let comparison = if file.ends_with(".zip") {
            comparison_for_zip_file(&folder, &file, &loaded)
        } else {
            Comparison::of(&file)
        };
        comparison.assert_matches_after(&folder, 100);
        compared_count += 1;
    }
    // This guards against a missing folder, or a filter that skips too much.
    assert!(compared_count > 80, "only {compared_count} were compared");
}
