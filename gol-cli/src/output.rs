//! Where a pattern is saved: a file or standard output. Mistakes in the name come out before any
//! long work.

use std::path::{Path, PathBuf};

use gol::{Bounds, Control, Format, Loaded, PatternFile, Writer};

use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;
use crate::{console, replacing};

pub(crate) struct Output<'a> {
    path: &'a Path,
    writer: Writer,
}

impl<'a> Output<'a> {
    pub(crate) const HELP: &'static str = "The file to write: .rle, .mc, .cells, .lif or .l106, with .gz to compress, or - for standard output";

    pub(crate) fn new(path: &'a Path) -> Outcome<Self> {
        if is_standard_stream(path) {
            return Ok(Self {
                path,
                writer: Writer::new(Format::Rle),
            });
        }
        require_writable(path)?;
        Ok(Self {
            path,
            writer: Writer::for_path(path)?,
        })
    }

    pub(crate) fn with_frame(self, frame: Bounds) -> Self {
        Self {
            writer: self.writer.with_frame(frame),
            ..self
        }
    }

    pub(crate) fn path(&self) -> &'a Path {
        self.path
    }

    /// Refuses a pattern that could not be saved here, or whose source would lose something by
    /// that.
    pub(crate) fn require_fit_for(&self, source: &Path, loaded: &Loaded) -> Outcome {
        replacing::require_source_kept(self.path, source, loaded.is_whole)?;
        let universe = &loaded.file.universe;
        self.writer.require_holds(universe).map_err(|error| {
            let failure = Failure::from(error).about(self.path.display());
            let has_markings = universe.rule().as_history().is_some();
            if has_markings {
                failure.advising("or add --alive-cells to drop the markings")
            } else {
                failure
            }
        })
    }

    /// For a file that a run is to go on from.
    pub(crate) fn require_resumable(&self) -> Outcome {
        let cause = if is_standard_stream(self.path) || self.may_block() {
            "--checkpoint needs a file that it can replace"
        } else if !self.writer.holds_everything() {
            "--checkpoint needs a format that keeps the generation: use .rle or .mc"
        } else {
            return Ok(());
        };
        Err(Failure::usage(cause).about(self.path.display()))
    }

    pub(crate) fn may_block(&self) -> bool {
        may_block(if is_standard_stream(self.path) {
            Path::new("/dev/stdout")
        } else {
            self.path
        })
    }

    pub(crate) fn write(&self, file: &PatternFile, control: &Control) -> Outcome {
        let writer = self.writer.clone().with_control(control);
        let warnings = match is_standard_stream(self.path) {
            true => writer.write(file, std::io::stdout().lock())?,
            false => writer.save(file, self.path)?,
        };
        warnings
            .iter()
            .for_each(|warning| console::warn(format_args!("{}: {warning}", self.path.display())));
        Ok(())
    }
}

/// Saves a pattern that would otherwise be lost, in a new file that only its owner can read. That
/// goes in this folder, or else among the system's temporary files. It is macrocell, which holds
/// any pattern in the least room.
pub(crate) fn rescue(file: &PatternFile, folder: &Path, control: &Control) -> Option<PathBuf> {
    let writer = Writer::new(Format::Macrocell).with_control(control);
    [folder, &std::env::temp_dir()]
        .into_iter()
        .find_map(|folder| {
            let path = tempfile::Builder::new()
                .prefix("gol-rescued-")
                .suffix(".mc")
                .tempfile_in(folder)
                .ok()?
                .into_temp_path();
            writer.save(file, &path).ok()?;
            path.keep().ok()
        })
}

/// Whether it is a pipe, a terminal or the like, where a write can wait for ever.
pub(crate) fn may_block(path: &Path) -> bool {
    path.metadata().is_ok_and(|target| !target.is_file())
}

pub(crate) fn require_writable(path: &Path) -> Outcome {
    gol::require_writable(path).map_err(|error| Failure::from(error).about(path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_too_wide_for_its_format_is_rescued_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let control = Control::new();
        let path = folder.path().join("wide.cells");
        let file = gol::Reader::new()
            .read_bytes("o99999999999bo!")
            .unwrap()
            .file;
        let output = Output::new(&path).unwrap();
        assert!(output.write(&file, &control).is_err());
        let rescued = rescue(&file, folder.path(), &control).unwrap();
        assert_eq!(
            (
                rescued.parent(),
                gol::Reader::new().open(&rescued).unwrap().file
            ),
            (Some(folder.path()), file)
        );
    }
}
