//! The well-known patterns that need no file.

use std::sync::LazyLock;

use gol_formats::{Apgcode, ObjectKind};

use crate::named::{ALIASES, OBJECTS};

/// A well-known pattern that comes with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuiltIn {
    name: &'static str,
    summary: &'static str,
    cells: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Cells {
    Rle { size: (u8, u8), runs: &'static str },
    Apgcode(&'static str),
}

impl BuiltIn {
    /// Its name, as [`load`](crate::load) takes it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    pub(crate) fn text(&self) -> String {
        match self.cells {
            Cells::Rle {
                size: (width, height),
                runs,
            } => {
                format!("#N {}\nx = {width}, y = {height}\n{runs}!", self.name)
            }
            Cells::Apgcode(apgcode) => format!("#N {}\n{apgcode}", self.name),
        }
    }

    /// Its texts are made once, and kept for ever.
    fn of_object(&(name, apgcode): &(&str, &'static str)) -> Self {
        let code = Apgcode::parse(apgcode).expect("each name has a valid code");
        let number = code.number.unwrap_or_default();
        let summary = match code.kind {
            ObjectKind::StillLife => format!("a still life of {number} cells"),
            ObjectKind::Oscillator => format!("an oscillator of period {number}"),
            _ => format!("a spaceship of period {number}"),
        };
        let name = name.to_lowercase().replace(' ', "-").replace('\'', "");
        Self {
            name: name.leak(),
            summary: summary.leak(),
            cells: Cells::Apgcode(apgcode),
        }
    }
}

/// Case, spaces, hyphens and apostrophes make no difference to a name.
fn is_same_name(one: &str, other: &str) -> bool {
    fn plain(name: &str) -> impl Iterator<Item = char> {
        name.chars()
            .filter(|symbol| ![' ', '-', '_', '\'', '’'].contains(symbol))
            .flat_map(char::to_lowercase)
    }
    plain(one).eq(plain(other))
}

pub(crate) fn find<'a>(name: &str, among: &'a [BuiltIn]) -> Option<&'a BuiltIn> {
    let name = ALIASES
        .iter()
        .find(|(alias, _)| is_same_name(alias, name))
        .map_or(name, |(_, usual)| usual);
    among
        .iter()
        .find(|built_in| is_same_name(built_in.name, name))
}

/// The built-in patterns: a few to start with, and then every other object that has a name.
pub fn built_ins() -> &'static [BuiltIn] {
    const fn new(
        name: &'static str,
        summary: &'static str,
        size: (u8, u8),
        runs: &'static str,
    ) -> BuiltIn {
        BuiltIn {
            name,
            summary,
            cells: Cells::Rle { size, runs },
        }
    }
    const FIRST: &[BuiltIn] = &[
        new("block", "the commonest still life", (2, 2), "2o$2o"),
        new(
            "beehive",
            "the second commonest still life",
            (4, 3),
            "b2o$o2bo$b2o",
        ),
        new(
            "blinker",
            "the smallest oscillator, of period 2",
            (3, 1),
            "3o",
        ),
        new("toad", "an oscillator of period 2", (4, 2), "b3o$3o"),
        new(
            "beacon",
            "an oscillator of period 2",
            (4, 4),
            "2o$o$3bo$2b2o",
        ),
        new(
            "pulsar",
            "an oscillator of period 3",
            (13, 13),
            "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o",
        ),
        new(
            "pentadecathlon",
            "an oscillator of period 15",
            (10, 3),
            "2bo4bo$2ob4ob2o$2bo4bo",
        ),
        new(
            "glider",
            "the smallest spaceship: c/4 diagonal",
            (3, 3),
            "bo$2bo$3o",
        ),
        new(
            "lwss",
            "the lightweight spaceship: c/2 orthogonal",
            (5, 4),
            "bo2bo$o$o3bo$4o",
        ),
        new(
            "r-pentomino",
            "five cells that settle after 1103 generations",
            (3, 3),
            "b2o$2o$bo",
        ),
        new(
            "diehard",
            "seven cells that vanish after 130 generations",
            (8, 3),
            "6bo$2o$bo3b3o",
        ),
        new(
            "acorn",
            "seven cells that settle after 5206 generations",
            (7, 3),
            "bo$3bo$2o2b3o",
        ),
        new(
            "gosper-gun",
            "Bill Gosper's gun: a glider every 30 generations",
            (36, 9),
            "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o",
        ),
        new(
            "block-laying-switch-engine",
            "ten cells that become a puffer: c/12 diagonal",
            (8, 6),
            "6bo$4bob2o$4bobo$4bo$2bo$obo",
        ),
        new(
            "glider-producing-switch-engine",
            "a puffer that sends gliders ahead: c/12 diagonal",
            (22, 18),
            "5b3o$7bo$3b2ob2o$3b3o$3b3o3$3b3o$2bo3$4bo3bo11b2o$o3bo15b2o$6bo$5b2o2$2b2ob2o$4bo",
        ),
    ];
    static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
        let others = OBJECTS
            .iter()
            .filter(|(name, _)| find(name, FIRST).is_none());
        FIRST
            .iter()
            .copied()
            .chain(others.map(BuiltIn::of_object))
            .collect()
    });
    &ALL
}
