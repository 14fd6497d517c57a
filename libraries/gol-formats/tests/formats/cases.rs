//! Tests of the sample files in `tests/cases`, which are small files as people really save them.
//!
//! `read.tsv` lists the files that must open, with their expected results. `refuse.tsv` lists the
//! files that must be refused.

use gol::{Bounds, Control, Coordinate, Reader, Simulation, Warning};

use crate::{open_sample, sample_path};

/// The rows of a table of tab-separated values, without its heading.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

#[test]
fn every_ordinary_file_has_the_listed_rule_size_and_populations() {
    for row in rows(include_str!("../cases/read.tsv")) {
        let [
            name,
            rule,
            population,
            width,
            height,
            population_after_100,
            ..,
        ] = row[..]
        else {
            panic!("too few columns in {row:?}");
        };
        let file = open_sample(&format!("cases/read/{name}")).file;
        // A rule such as LifeHistory has extra states that mark dead cells. `read.tsv` counts only
        // the alive cells.
        let universe = file.universe.alive_cells(&Control::new()).unwrap();
        assert_eq!(universe.rule_string().to_string(), rule, "{name}");

        let found_population = universe.pattern().population();
        let bounds = universe.pattern().bounds();
        let found_width = bounds.as_ref().map(Bounds::width).unwrap_or_default();
        let found_height = bounds.as_ref().map(Bounds::height).unwrap_or_default();
        assert_eq!(found_population.to_string(), population, "{name}");
        assert_eq!(found_width.to_string(), width, "{name}");
        assert_eq!(found_height.to_string(), height, "{name}");

        let mut simulation = Simulation::new(universe).unwrap();
        simulation.advance(100).unwrap();
        let later_population = simulation.population().unwrap();
        assert_eq!(later_population.to_string(), population_after_100, "{name}");
    }
}

/// The expected populations are those that the Life program Golly gives.
#[test]
fn unusual_files_evolve_as_they_do_in_golly() {
    for (name, generation, population) in [
        // A rule with a large neighbourhood, under which empty space comes alive.
        ("hrot-b0.rle", 1, 26u32),
        ("hrot-b0.rle", 6, 6),
        ("hrot-b0.rle", 21, 16),
        // A macrocell file with a node that its root does not use.
        ("spare-node.mc", 8, 9),
        // A rule table in which `{` is closed by `]`.
        ("table-bracket.rle", 5, 37),
    ] {
        let loaded = open_sample(&format!("cases/future/{name}"));
        assert_eq!(loaded.warnings, [], "{name}");
        let mut simulation = Simulation::new(loaded.file).unwrap();
        simulation.advance(generation).unwrap();
        assert_eq!(
            simulation.population().unwrap(),
            population.into(),
            "{name}"
        );
    }
}

#[test]
fn a_pattern_is_placed_where_its_file_says() {
    for (name, x, y) in [
        ("cxrle.rle", -1000, 250),
        ("acorn.mc", -3, 0),
        ("plane-centred.rle", -3, -1),
    ] {
        let file = open_sample(&format!("cases/read/{name}")).file;
        let bounds = file.universe.pattern().bounds().unwrap();
        let expected = Coordinate::new(x.into(), y.into());
        assert_eq!(bounds.top_left, expected, "{name}");
    }
}

#[test]
fn a_generation_may_have_more_than_64_bits() {
    let file = open_sample("cases/read/cxrle.rle").file;
    assert!(file.universe.generation().bits() > 64);
}

/// A *marking* is an extra state that a dead cell can have. The file has 7 alive cells and 38
/// marked dead cells, and the population counts both.
#[test]
fn a_life_history_file_keeps_its_markings() {
    let loaded = open_sample("cases/read/lifehistory.rle");
    assert_eq!(loaded.file.universe.pattern().population(), 45u32.into());
    assert_eq!(loaded.warnings, []);
}

#[test]
fn a_second_pattern_gives_a_warning() {
    let loaded = open_sample("cases/read/two-patterns.rle");
    assert_eq!(loaded.warnings, [Warning::FurtherPattern]);
}

#[test]
fn windows_line_ends_give_no_warning() {
    assert_eq!(open_sample("cases/read/crlf.rle").warnings, []);
}

#[test]
fn every_broken_file_is_refused_with_its_cause() {
    for row in rows(include_str!("../cases/refuse.tsv")) {
        let name = row[0];
        let expected_words: &[&str] = match name {
            "unknown-rule.rle" => &["Blorp", "Life-like", "MAP"],
            "bad-digit-rule.rle" => &["9", "neighbour"],
            "truncated.rle.gz" => &["ends early"],
            "forward-node.mc" => &["line 4", "node 3 before it is defined"],
            "count-overflow.rle" => &["line 2", "run count is too large"],
            "picture.rle" => &["PNG image"],
            "error-page.rle" => &["web page"],
            "zero-bytes.rle" => &["empty"],
            "too-big-for-grid.rle" => &["7x3", "does not fit", "5x5"],
            other => panic!("no words are listed for {other}"),
        };
        let path = sample_path(&format!("cases/refuse/{name}"));
        let message = Reader::new().open(path).unwrap_err().to_string();
        let (_, cause) = message
            .split_once(name)
            .expect("the message names the file");
        for words in expected_words {
            assert!(cause.contains(words), "{message}");
        }
    }
}
