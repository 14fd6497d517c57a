//! Where a pattern is saved: a file or standard output. Mistakes in the name come out before any long work.

use std::path::{Path, PathBuf};

use gol::{Bounds, Control, Format, PatternFile, Rule, Universe, Warning, Writer};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;

pub(crate) struct Output<'a> {
    path: &'a Path,
    writer: Writer,
}

impl<'a> Output<'a> {
    pub(crate) const HELP: &'static str =
        "The file to write: .rle, .mc, .cells, .lif or .l106, with .gz to compress, or - for standard output";

    pub(crate) fn new(path: &'a Path) -> Outcome<Self> {
        if is_standard_stream(path) {
            return Ok(Self { path, writer: Writer::new(Format::Rle) });
        }
        require_writable(path)?;
        Ok(Self { path, writer: Writer::for_path(path)? })
    }

    pub(crate) fn with_frame(self, frame: Bounds) -> Self {
        Self { writer: self.writer.with_frame(frame), ..self }
    }

    pub(crate) fn require_states(&self, rule: &Rule) -> Outcome {
        self.writer.require_states(rule).map_err(|error| Failure::from(error).about(self.path.display()))
    }

    /// For a file that a run is to go on from.
    pub(crate) fn require_resumable(&self) -> Outcome {
        let later = Universe::default().with_generation(1u32).into();
        let lost = self.writer.write(&later, std::io::sink())?;
        let cause = if is_standard_stream(self.path) || self.may_block() {
            "--checkpoint needs a file that it can replace"
        } else if lost.iter().any(|warning| matches!(warning, Warning::NotWritten { .. })) {
            "--checkpoint needs a format that keeps the generation: use .rle or .mc"
        } else {
            return Ok(());
        };
        Err(Failure::usage(cause).about(self.path.display()))
    }

    /// The path with a number before its extensions, such as `run-0250.rle.gz`.
    pub(crate) fn numbered(&self, number: &str) -> PathBuf {
        let is_compressed = self.path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
        let plain = if is_compressed { self.path.with_extension("") } else { self.path.to_owned() };
        let mut name = plain.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let extensions = plain.extension().into_iter().chain(self.path.extension().filter(|_| is_compressed));
        extensions.fold(self.path.with_file_name(name), |path, extension| path.with_added_extension(extension))
    }

    pub(crate) fn may_block(&self) -> bool {
        may_block(if is_standard_stream(self.path) { Path::new("/dev/stdout") } else { self.path })
    }

    pub(crate) fn write(&self, file: &PatternFile, control: &Control) -> Outcome {
        let writer = self.writer.clone().with_control(control);
        let warnings = match is_standard_stream(self.path) {
            true => writer.write(file, std::io::stdout().lock())?,
            false => writer.save(file, self.path)?,
        };
        warnings.iter().for_each(|warning| console::warn(format_args!("{}: {warning}", self.path.display())));
        Ok(())
    }

    /// After a failed write, saves the pattern as macrocell, which holds any pattern in the least room. It goes
    /// beside the file that was asked for, or else among the system's temporary files, and replaces nothing.
    pub(crate) fn rescue(&self, file: &PatternFile, control: &Control) -> Option<PathBuf> {
        let name = format!("gol-rescued-{}.mc", std::process::id());
        let writer = Writer::new(Format::Macrocell).with_control(control);
        let places = [self.path.with_file_name(&name), std::env::temp_dir().join(&name)];
        places.into_iter().find(|place| place.symlink_metadata().is_err() && writer.save(file, place).is_ok())
    }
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
        let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
        let path = folder.path().join("wide.cells");
        let file = gol::Reader::new().read_bytes("o99999999999bo!").unwrap().file;
        let output = Output::new(&path).unwrap();
        assert!(output.write(&file, &control).is_err());
        let rescued = output.rescue(&file, &control).unwrap();
        assert_eq!((rescued.parent(), gol::Reader::new().open(&rescued).unwrap().file), (Some(folder.path()), file));
    }
}
