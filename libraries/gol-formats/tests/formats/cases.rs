//! Small files as people really save them. The tables beside them give the right results.

use gol::{Control, Coordinate, Reader, Simulation, Warning};

use crate::path_of;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn open(name: &str) -> gol::Loaded {
    Reader::new()
        .open(path_of(&format!("cases/read/{name}")))
        .unwrap()
}

#[test]
fn every_ordinary_file_has_its_rule_size_and_future() {
    for row in rows(include_str!("../cases/read.tsv")) {
        let universe = open(row[0])
            .file
            .universe
            .alive_cells(&Control::new())
            .unwrap();
        let size = universe
            .pattern()
            .bounds()
            .map(|bounds| (bounds.width(), bounds.height()))
            .unwrap_or_default();
        let mut simulation = Simulation::new(universe.clone()).unwrap();
        simulation.advance(100).unwrap();
        let figures = [
            universe.pattern().population(),
            size.0,
            size.1,
            simulation.population().unwrap(),
        ];
        assert_eq!(universe.rule_string().to_string(), row[1], "{}", row[0]);
        assert_eq!(
            figures.map(|figure| figure.to_string()),
            row[2..6],
            "{}",
            row[0]
        );
    }
}

/// The populations are Golly's.
#[test]
fn unusual_files_have_gollys_future() {
    for (name, generation, population) in [
        ("hrot-b0.rle", 1, 26u32),
        ("hrot-b0.rle", 6, 6),
        ("hrot-b0.rle", 21, 16),
        ("spare-node.mc", 8, 9),
        ("table-bracket.rle", 5, 37),
    ] {
        let loaded = Reader::new()
            .open(path_of(&format!("cases/future/{name}")))
            .unwrap();
        let mut simulation = Simulation::new(loaded.file).unwrap();
        simulation.advance(generation).unwrap();
        assert_eq!(
            (simulation.population().unwrap(), loaded.warnings),
            (population.into(), Vec::new()),
            "{name}"
        );
    }
}

#[test]
fn positions_generations_and_warnings_are_as_the_table_says() {
    for (name, x, y) in [
        ("cxrle.rle", -1000, 250),
        ("acorn.mc", -3, 0),
        ("plane-centred.rle", -3, -1),
    ] {
        let bounds = open(name).file.universe.pattern().bounds().unwrap();
        assert_eq!(
            bounds.top_left,
            Coordinate::new(x.into(), y.into()),
            "{name}"
        );
    }
    assert!(open("cxrle.rle").file.universe.generation().bits() > 64);
    let marked = open("lifehistory.rle");
    assert_eq!(
        (marked.file.universe.pattern().population(), marked.warnings),
        (45u32.into(), Vec::new())
    );
    assert_eq!(open("two-patterns.rle").warnings, [Warning::FurtherPattern]);
    assert_eq!(open("crlf.rle").warnings, []);
}

#[test]
fn every_broken_file_is_refused_for_its_cause() {
    for row in rows(include_str!("../cases/refuse.tsv")) {
        let words: &[&str] = match row[0] {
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
        let error = Reader::new()
            .open(path_of(&format!("cases/refuse/{}", row[0])))
            .unwrap_err()
            .to_string();
        let (_, cause) = error
            .split_once(row[0])
            .expect("the message names the file");
        assert!(words.iter().all(|word| cause.contains(word)), "{error}");
    }
}
