//! Decides whether an existing file may be replaced.
//!
//! | What is to be saved | It replaces |
//! |---|---|
//! | a finished result | the file that was named, unless that is its own source and was not read whole |
//! | a run that is not finished | only an earlier generation of the same run. Otherwise it goes beside the file |
//! | a census | only a census whose soups it has all counted, which `Census::require_all_soups_kept` checks |
//! | the viewer's pattern | the file that was named, once the user has agreed |

use std::path::{Path, PathBuf};

use gol::{BigUint, holds_something};

use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;

pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

pub(crate) fn require_source_kept(output: &Path, source: &Path, was_read_whole: bool) -> Outcome {
    let source = if is_standard_stream(source) {
        Path::new("/dev/stdin")
    } else {
        source
    };
    if was_read_whole || !is_same_file(output, source) {
        return Ok(());
    }
    let failure =
        Failure::from("not all of it was read, so replacing it would lose the rest".to_owned());
    Err(failure
        .about(output.display())
        .advising("save the result under another name"))
}

/// The files that hold a run which is not finished.
#[derive(Default)]
pub(crate) struct PartialFiles {
    paths: Vec<PathBuf>,
    /// The latest generation among them, and where that is.
    latest: Option<(BigUint, PathBuf)>,
}

impl PartialFiles {
    /// The names that a run which is to end in this file may use meanwhile: `r.mc`, `r-partial.mc`,
    /// `r-partial-2.mc`...
    pub(crate) fn names_for(output: &Path) -> impl Iterator<Item = PathBuf> {
        let numbered = (2u64..).map(|number| with_suffix(output, &format!("partial-{number}")));
        [output.to_owned(), with_suffix(output, "partial")]
            .into_iter()
            .chain(numbered)
    }

    /// Takes note that a file holds this generation of the run.
    pub(crate) fn add(&mut self, path: PathBuf, generation: &BigUint) {
        if self.later_than(generation).is_none() {
            self.latest = Some((generation.clone(), path.clone()));
        }
        if !self.paths.contains(&path) {
            self.paths.push(path);
        }
    }

    /// The file that holds a later generation, if one does. An earlier one is then not worth
    /// saving.
    pub(crate) fn later_than(&self, generation: &BigUint) -> Option<&Path> {
        let (latest, path) = self.latest.as_ref()?;
        (latest > generation).then_some(path)
    }

    /// The first name that is free, or is this run's already.
    pub(crate) fn place_for(&self, output: &Path) -> PathBuf {
        let is_usable =
            |path: &PathBuf| self.paths.contains(path) || !(holds_something(path) || path.is_dir());
        Self::names_for(output)
            .find(is_usable)
            .expect("the names have no end")
    }

    /// Once the finished result is in `output`, the others are of no use.
    pub(crate) fn remove_all_but(self, output: &Path) {
        for path in self.paths.iter().filter(|path| *path != output) {
            // One that stays does no harm.
            let _ = std::fs::remove_file(path);
        }
    }
}

/// The path with something added before its extensions, such as `run-0250.rle.gz`.
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let is_compressed = path
        .extension()
        .is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    let plain = if is_compressed {
        path.with_extension("")
    } else {
        path.to_owned()
    };
    let mut name = plain.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}"));
    let extensions = plain
        .extension()
        .into_iter()
        .chain(path.extension().filter(|_| is_compressed));
    extensions.fold(path.with_file_name(name), |path, extension| {
        path.with_added_extension(extension)
    })
}
