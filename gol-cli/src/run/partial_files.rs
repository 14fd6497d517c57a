//! Names and tracks *partial files*, which hold a run that is not finished.
//!
//! An unfinished run may replace a file only if that file holds an earlier generation of the same
//! run. So if the output is `r.mc`, the run is saved under the first of these names that is free,
//! or that already holds this run: `r.mc`, `r-partial.mc`, `r-partial-2.mc`, `r-partial-3.mc` and
//! so on.

use std::path::{Path, PathBuf};
use std::{fs, iter};

use gol::{BigUint, is_non_empty_file};

/// The partial files of one run.
#[derive(Default)]
pub(super) struct PartialFiles {
    paths: Vec<PathBuf>,
    /// The latest generation that has been saved, and the file that holds it.
    latest: Option<(BigUint, PathBuf)>,
}

impl PartialFiles {
    /// Records that the file at `path` holds this generation of the run.
    pub(super) fn add(&mut self, path: PathBuf, generation: &BigUint) {
        let is_latest = self.file_later_than(generation).is_none();
        if is_latest {
            self.latest = Some((generation.clone(), path.clone()));
        }
        if !self.paths.contains(&path) {
            self.paths.push(path);
        }
    }

    /// The file that holds the latest saved generation, or `None` if nothing later than
    /// `generation` has been saved.
    pub(super) fn file_later_than(&self, generation: &BigUint) -> Option<&Path> {
        match &self.latest {
            Some((latest_generation, path)) if latest_generation > generation => Some(path),
            _ => None,
        }
    }

    /// Where to save the unfinished run, if its result is to go to `output`.
    pub(super) fn choose_path(&self, output: &Path) -> PathBuf {
        iter::once(output.to_owned())
            .chain(alternative_paths(output))
            .find(|path| self.may_replace(path))
            .expect("there is no end to the alternative paths")
    }

    fn may_replace(&self, path: &PathBuf) -> bool {
        let is_free = !is_non_empty_file(path) && !path.is_dir();
        is_free || self.paths.contains(path)
    }

    /// Deletes the partial files, once the finished result has been saved in `output`.
    pub(super) fn remove_all_except(self, output: &Path) {
        for path in self.paths {
            if path != output {
                // A file that cannot be deleted does no harm.
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// For `r.mc`, the endless series `r-partial.mc`, `r-partial-2.mc`, `r-partial-3.mc`, ...
pub(super) fn alternative_paths(output: &Path) -> impl Iterator<Item = PathBuf> {
    (1u64..).map(|number| match number {
        1 => with_suffix(output, "partial"),
        _ => with_suffix(output, &format!("partial-{number}")),
    })
}

/// Adds a hyphen and `suffix` to a file's name, before its extension and any `.gz`. For example,
/// `run.rle.gz` with the suffix `0250` becomes `run-0250.rle.gz`.
pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let gzip_extension = path
        .extension()
        .filter(|extension| extension.eq_ignore_ascii_case("gz"));
    let uncompressed_path = match gzip_extension {
        Some(_) => path.with_extension(""),
        None => path.to_owned(),
    };

    let mut stem = uncompressed_path.file_stem().unwrap_or_default().to_owned();
    stem.push(format!("-{suffix}"));
    let mut new_path = path.with_file_name(stem);
    if let Some(extension) = uncompressed_path.extension() {
        new_path.add_extension(extension);
    }
    if let Some(extension) = gzip_extension {
        new_path.add_extension(extension);
    }
    new_path
}
