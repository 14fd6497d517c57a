//! The well-known patterns that need no file, and `load`, which takes a name, an apgcode or a path.

use std::io::ErrorKind;
use std::path::Path;

use gol_formats::{FileError, Loaded, Reader};

/// A well-known pattern that comes with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuiltIn {
    name: &'static str,
    summary: &'static str,
    size: (u8, u8),
    runs: &'static str,
}

impl BuiltIn {
    /// Its name, as [`load`] takes it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    fn rle(&self) -> String {
        let Self { name, size: (width, height), runs, .. } = self;
        format!("#N {name}\nx = {width}, y = {height}\n{runs}!")
    }
}

/// The built-in patterns.
pub fn built_ins() -> &'static [BuiltIn] {
    const fn new(name: &'static str, summary: &'static str, size: (u8, u8), runs: &'static str) -> BuiltIn {
        BuiltIn { name, summary, size, runs }
    }
    const ALL: &[BuiltIn] = &[
        new("block", "the commonest still life", (2, 2), "2o$2o"),
        new("beehive", "the second commonest still life", (4, 3), "b2o$o2bo$b2o"),
        new("blinker", "the smallest oscillator, of period 2", (3, 1), "3o"),
        new("toad", "an oscillator of period 2", (4, 2), "b3o$3o"),
        new("beacon", "an oscillator of period 2", (4, 4), "2o$o$3bo$2b2o"),
        new(
            "pulsar",
            "an oscillator of period 3",
            (13, 13),
            "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o",
        ),
        new("pentadecathlon", "an oscillator of period 15", (10, 3), "2bo4bo$2ob4ob2o$2bo4bo"),
        new("glider", "the smallest spaceship: c/4 diagonal", (3, 3), "bo$2bo$3o"),
        new("lwss", "the lightweight spaceship: c/2 orthogonal", (5, 4), "bo2bo$o$o3bo$4o"),
        new("r-pentomino", "five cells that settle after 1103 generations", (3, 3), "b2o$2o$bo"),
        new("diehard", "seven cells that vanish after 130 generations", (8, 3), "6bo$2o$bo3b3o"),
        new("acorn", "seven cells that settle after 5206 generations", (7, 3), "bo$3bo$2o2b3o"),
        new(
            "gosper-gun",
            "Bill Gosper's gun: a glider every 30 generations",
            (36, 9),
            "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o",
        ),
    ];
    ALL
}

/// Reads a pattern by its path, its [built-in](built_ins) name or its apgcode. A file of that name wins.
///
/// ```
/// let glider = gol::load("xq4_153", &gol::Reader::new())?;
/// assert_eq!(glider.file.universe.pattern().population(), 5u32.into());
/// # Ok::<(), gol::FileError>(())
/// ```
///
/// # Errors
/// Those of [`Reader::open`].
pub fn load(pattern: impl AsRef<Path>, reader: &Reader) -> Result<Loaded, FileError> {
    let path = pattern.as_ref();
    let is_file = match path.metadata() {
        Ok(found) => !found.is_dir(),
        Err(error) => !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename),
    };
    let name = path.to_str().filter(|_| !is_file).unwrap_or_default();
    if let Some(built_in) = built_ins().iter().find(|built_in| built_in.name.eq_ignore_ascii_case(name)) {
        return reader.read_bytes(built_in.rle());
    }
    let is_apgcode = name.split_once('_').is_some_and(|(prefix, _)| {
        let kind = prefix.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        ["xs", "xp", "xq", "yl"].contains(&kind) && kind != prefix && !name.contains(['.', '/', '\\'])
    });
    if is_apgcode { reader.read_bytes(name) } else { reader.open(path) }
}
