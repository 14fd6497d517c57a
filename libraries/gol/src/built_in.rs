//! The well-known patterns that can be loaded by name, with no file.
//!
//! A few are written out here, with their own summaries. The others come from the table in
//! `common_names.rs`.

use std::sync::LazyLock;

use gol_formats::{Apgcode, ObjectKind};

use crate::common_names::{ALIASES, PERIODIC_OBJECTS};

/// A well-known pattern that comes with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuiltIn {
    name: &'static str,
    summary: &'static str,
    cells: Encoding,
}

/// The cells of a built-in pattern, as text in one of two formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Encoding {
    /// Run-length encoding. In `rows`, `b` is a dead cell, `o` is an alive cell, `$` ends a row,
    /// and a number repeats the symbol after it.
    Rle {
        width: u8,
        height: u8,
        rows: &'static str,
    },
    /// The standard code for an object, such as `xq4_153` for the glider.
    Apgcode(&'static str),
}

impl BuiltIn {
    /// The pattern's name, as [`load`](crate::load()) takes it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line that says what the pattern does.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The text of a file that holds the pattern. The line `#N` gives its name.
    pub(crate) fn file_text(&self) -> String {
        let name = self.name;
        match self.cells {
            Encoding::Rle {
                width,
                height,
                rows,
            } => format!("#N {name}\nx = {width}, y = {height}\n{rows}!"),
            Encoding::Apgcode(apgcode) => format!("#N {name}\n{apgcode}"),
        }
    }

    /// A built-in still life, oscillator or spaceship. The name and the summary are leaked to make
    /// them `'static`, so this must be called only once for each object.
    fn from_apgcode(common_name: &str, apgcode: &'static str) -> Self {
        let code = Apgcode::parse(apgcode).expect("each name has a valid code");
        // The number in the code's prefix is a still life's population, or else the period.
        let number = code.number.unwrap_or_default();
        let summary = match code.kind {
            ObjectKind::StillLife => format!("a still life of {number} cells"),
            ObjectKind::Oscillator => format!("an oscillator of period {number}"),
            _ => format!("a spaceship of period {number}"),
        };
        // For example, "Kok's galaxy" becomes "koks-galaxy".
        let name = common_name
            .to_lowercase()
            .replace(' ', "-")
            .replace('\'', "");
        Self {
            name: name.leak(),
            summary: summary.leak(),
            cells: Encoding::Apgcode(apgcode),
        }
    }
}

/// The built-in patterns: a few that are good to start with, and then every other object that has a
/// common name.
pub fn built_ins() -> &'static [BuiltIn] {
    static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
        let mut all = STARTER_PATTERNS.to_vec();
        for &(name, apgcode) in PERIODIC_OBJECTS {
            let is_starter = find_among(STARTER_PATTERNS, name).is_some();
            if !is_starter {
                all.push(BuiltIn::from_apgcode(name, apgcode));
            }
        }
        all
    });
    &ALL
}

/// The built-in pattern that has this name or alias.
pub(crate) fn find_built_in(name: &str) -> Option<&'static BuiltIn> {
    find_among(built_ins(), name)
}

fn find_among<'a>(patterns: &'a [BuiltIn], name_or_alias: &str) -> Option<&'a BuiltIn> {
    let name = resolve_alias(name_or_alias);
    patterns
        .iter()
        .find(|built_in| is_same_name(built_in.name, name))
}

/// The name that an alias stands for. Any other name is returned as it is.
fn resolve_alias(name: &str) -> &str {
    for &(alias, usual_name) in ALIASES {
        if is_same_name(alias, name) {
            return usual_name;
        }
    }
    name
}

/// Compares two names, ignoring case, spaces, hyphens, underscores and apostrophes.
fn is_same_name(a: &str, b: &str) -> bool {
    significant_chars(a).eq(significant_chars(b))
}

fn significant_chars(name: &str) -> impl Iterator<Item = char> {
    const IGNORED: [char; 5] = [' ', '-', '_', '\'', '’'];
    name.chars()
        .filter(|symbol| !IGNORED.contains(symbol))
        .flat_map(char::to_lowercase)
}

/// The patterns that are listed first. In a summary, a speed such as c/4 means one cell in four
/// generations, and a *puffer* is a moving pattern that leaves a trail.
const STARTER_PATTERNS: &[BuiltIn] = &[
    BuiltIn {
        name: "block",
        summary: "the commonest still life",
        cells: Encoding::Rle {
            width: 2,
            height: 2,
            rows: "2o$2o",
        },
    },
    BuiltIn {
        name: "beehive",
        summary: "the second commonest still life",
        cells: Encoding::Rle {
            width: 4,
            height: 3,
            rows: "b2o$o2bo$b2o",
        },
    },
    BuiltIn {
        name: "blinker",
        summary: "the smallest oscillator, of period 2",
        cells: Encoding::Rle {
            width: 3,
            height: 1,
            rows: "3o",
        },
    },
    BuiltIn {
        name: "toad",
        summary: "an oscillator of period 2",
        cells: Encoding::Rle {
            width: 4,
            height: 2,
            rows: "b3o$3o",
        },
    },
    BuiltIn {
        name: "beacon",
        summary: "an oscillator of period 2",
        cells: Encoding::Rle {
            width: 4,
            height: 4,
            rows: "2o$o$3bo$2b2o",
        },
    },
    BuiltIn {
        name: "pulsar",
        summary: "an oscillator of period 3",
        cells: Encoding::Rle {
            width: 13,
            height: 13,
            rows: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$\
                   o4bobo4bo$o4bobo4bo2$2b3o3b3o",
        },
    },
    BuiltIn {
        name: "pentadecathlon",
        summary: "an oscillator of period 15",
        cells: Encoding::Rle {
            width: 10,
            height: 3,
            rows: "2bo4bo$2ob4ob2o$2bo4bo",
        },
    },
    BuiltIn {
        name: "glider",
        summary: "the smallest spaceship: c/4 diagonal",
        cells: Encoding::Rle {
            width: 3,
            height: 3,
            rows: "bo$2bo$3o",
        },
    },
    BuiltIn {
        name: "lwss",
        summary: "the lightweight spaceship: c/2 orthogonal",
        cells: Encoding::Rle {
            width: 5,
            height: 4,
            rows: "bo2bo$o$o3bo$4o",
        },
    },
    BuiltIn {
        name: "r-pentomino",
        summary: "five cells that settle after 1103 generations",
        cells: Encoding::Rle {
            width: 3,
            height: 3,
            rows: "b2o$2o$bo",
        },
    },
    BuiltIn {
        name: "diehard",
        summary: "seven cells that vanish after 130 generations",
        cells: Encoding::Rle {
            width: 8,
            height: 3,
            rows: "6bo$2o$bo3b3o",
        },
    },
    BuiltIn {
        name: "acorn",
        summary: "seven cells that settle after 5206 generations",
        cells: Encoding::Rle {
            width: 7,
            height: 3,
            rows: "bo$3bo$2o2b3o",
        },
    },
    BuiltIn {
        name: "gosper-gun",
        summary: "Bill Gosper's gun: a glider every 30 generations",
        cells: Encoding::Rle {
            width: 36,
            height: 9,
            rows: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o",
        },
    },
    BuiltIn {
        name: "block-laying-switch-engine",
        summary: "ten cells that become a puffer: c/12 diagonal",
        cells: Encoding::Rle {
            width: 8,
            height: 6,
            rows: "6bo$4bob2o$4bobo$4bo$2bo$obo",
        },
    },
    BuiltIn {
        name: "glider-producing-switch-engine",
        summary: "a puffer that sends gliders ahead: c/12 diagonal",
        cells: Encoding::Rle {
            width: 22,
            height: 18,
            rows: "5b3o$7bo$3b2ob2o$3b3o$3b3o3$3b3o$2bo3$4bo3bo11b2o$o3bo15b2o$6bo$5b2o2$\
                   2b2ob2o$4bo",
        },
    },
];
