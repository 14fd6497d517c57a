//! Writes a pattern to a file or to standard output.
//!
//! A command makes its [`Output`] first, so that a mistake in the file's name is reported before
//! any long work.

use std::path::{Path, PathBuf};
use std::{env, io};

use gol::{Bounds, Control, Format, Loaded, PatternFile, Writer};

use crate::failure::{CommandResult, Context, Failure};
use crate::input::is_standard_stream;
use crate::{console, replacing};

/// The `--help` text for an argument that names the file to write a pattern to.
pub(crate) const OUTPUT_HELP: &str = "The file to write: .rle, .mc, .cells, .lif or .l106, \
    with .gz added to compress it, or - for standard output";

/// Where a pattern is to be written, and in which format.
pub(crate) struct Output<'a> {
    path: &'a Path,
    writer: Writer,
}

impl<'a> Output<'a> {
    /// Checks that `path` can be written, and chooses the format by its extension. The path `-`
    /// means standard output, which gets RLE.
    pub(crate) fn new(path: &'a Path) -> CommandResult<Self> {
        let writer = if is_standard_stream(path) {
            Writer::new(Format::Rle)
        } else {
            require_writable(path)?;
            Writer::for_path(path)?
        };
        Ok(Self { path, writer })
    }

    /// Makes the output cover at least the rectangle `frame`, even where the cells at its edges are
    /// dead.
    pub(crate) fn with_frame(self, frame: Bounds) -> Self {
        Self {
            writer: self.writer.with_frame(frame),
            ..self
        }
    }

    pub(crate) fn path(&self) -> &'a Path {
        self.path
    }

    /// Checks that a pattern which was loaded from `source` can be saved here. The format must be
    /// able to hold the pattern's rule and grid. And if only part of `source` was read, saving must
    /// not overwrite that file.
    pub(crate) fn require_can_save(&self, loaded: &Loaded, source: &Path) -> CommandResult {
        replacing::require_no_unread_text_lost(self.path, source, loaded.is_whole)?;

        let universe = &loaded.file.universe;
        let Err(error) = self.writer.require_round_trip(universe) else {
            return Ok(());
        };
        let failure = Failure::from(error).context(self.path.display());
        // A History rule has extra states, called markings, which some formats cannot hold.
        let has_markings = universe.rule().as_history().is_some();
        if has_markings {
            Err(failure.with_advice("or add --alive-cells to drop the markings"))
        } else {
            Err(failure)
        }
    }

    /// Checks that a run could be resumed from a checkpoint that was saved here.
    pub(crate) fn require_resumable(&self) -> CommandResult {
        let problem = if is_standard_stream(self.path) || self.may_block() {
            "--checkpoint needs a file that it can replace"
        } else if !self.writer.holds_everything() {
            "--checkpoint needs a format that keeps the generation: use .rle or .mc"
        } else {
            return Ok(());
        };
        Err(Failure::usage(problem).context(self.path.display()))
    }

    /// Whether a write could wait for ever, as it can on a pipe or a terminal.
    pub(crate) fn may_block(&self) -> bool {
        if is_standard_stream(self.path) {
            is_special_file(Path::new("/dev/stdout"))
        } else {
            is_special_file(self.path)
        }
    }

    /// Writes the pattern, and prints any warnings from the writer.
    pub(crate) fn write(&self, file: &PatternFile, control: &Control) -> CommandResult {
        let writer = self.writer.clone().with_control(control);
        let warnings = if is_standard_stream(self.path) {
            writer.write(file, io::stdout().lock())?
        } else {
            writer.save(file, self.path)?
        };
        for warning in warnings {
            console::warn(format_args!("{}: {warning}", self.path.display()));
        }
        Ok(())
    }
}

/// Saves a pattern that would otherwise be lost, and returns the path of the new file.
///
/// The file goes in `folder`, or in the system's temporary folder if that fails. Only its owner can
/// read it. Its format is macrocell (`.mc`), which holds any pattern and is the most compact.
pub(crate) fn rescue(file: &PatternFile, folder: &Path, control: &Control) -> Option<PathBuf> {
    let writer = Writer::new(Format::Macrocell).with_control(control);
    rescue_into(folder, file, &writer).or_else(|| rescue_into(&env::temp_dir(), file, &writer))
}

fn rescue_into(folder: &Path, file: &PatternFile, writer: &Writer) -> Option<PathBuf> {
    let new_file = tempfile::Builder::new()
        .prefix("gol-rescued-")
        .suffix(".mc")
        .tempfile_in(folder)
        .ok()?;
    let path = new_file.into_temp_path();
    writer.save(file, &path).ok()?;
    path.keep().ok()
}

/// Whether `path` exists and is not an ordinary file: it may be a pipe, a terminal or a device.
pub(crate) fn is_special_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// Checks that a file could be written at `path`.
pub(crate) fn require_writable(path: &Path) -> CommandResult {
    gol::require_writable(path).context(path.display())
}

#[cfg(test)]
mod tests {
    use gol::Reader;

    use super::*;

    #[test]
    fn a_pattern_too_wide_for_its_format_is_rescued_in_the_same_folder() {
        let folder = tempfile::tempdir().unwrap();
        let control = Control::new();
        let two_distant_cells = Reader::new().read_bytes("o99999999999bo!").unwrap().file;

        let plaintext_path = folder.path().join("wide.cells");
        let output = Output::new(&plaintext_path).unwrap();
        assert!(output.write(&two_distant_cells, &control).is_err());

        let rescued_path = rescue(&two_distant_cells, folder.path(), &control).unwrap();
        assert_eq!(rescued_path.parent(), Some(folder.path()));
        let rescued = Reader::new().open(&rescued_path).unwrap().file;
        assert_eq!(rescued, two_distant_cells);
    }
}
