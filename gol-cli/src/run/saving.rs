//! Saves a run, finished or not, and finds the checkpoint that it can go on from.

use std::path::{Path, PathBuf};

use gol::{BigUint, Control, PatternFile, Reader, holds_something};

use super::flags::Run;
use super::stamp::{Stamp, fingerprint};
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;
use crate::output::Output;
use crate::replacing::{PartialFiles, is_same_file};

pub(super) struct Saver<'a> {
    pub(super) output: Output<'a>,
    source: &'a Path,
    partial_files: PartialFiles,
    /// The flags that decide what a run reports and where it stops, apart from its length.
    flags: String,
    /// With `--checkpoint`, what each [`Stamp`] says of the run.
    origin: Option<String>,
    /// Whether the cells have outgrown the format of `-o`.
    is_too_large: bool,
}

impl<'a> Saver<'a> {
    /// `stamp` is the one that the seed had.
    pub(super) fn new(
        options: &Run,
        output: Output<'a>,
        source: &'a Path,
        seed: &PatternFile,
        stamp: Option<Stamp>,
        control: &Control,
    ) -> Outcome<Self> {
        let mut partial_files = PartialFiles::default();
        // With -g, the same command would run too far if its source had moved on.
        let is_same_run = stamp.is_some() || !options.sources.reading.changes_the_pattern();
        if options.generations.is_none() && is_same_run && is_same_file(output.path(), source) {
            partial_files.add(output.path().into(), seed.universe.generation());
        }
        let until = options
            .until
            .as_ref()
            .map(ToString::to_string)
            .unwrap_or_default();
        let every = options.every.clone().unwrap_or_default();
        let flags = format!("{until} {every} {}", options.numbered);
        let mut origin = None;
        if options.checkpoint.is_some() {
            let own = fingerprint(&seed.universe, &flags, control)?;
            origin = Some(
                stamp
                    .filter(|stamp| stamp.cells == own)
                    .map_or(own, |stamp| stamp.origin),
            );
        }
        Ok(Self {
            output,
            source,
            partial_files,
            flags,
            origin,
            is_too_large: false,
        })
    }

    /// The latest checkpoint of this run that is past `start`, and not past `end`.
    pub(super) fn find_checkpoint(
        &mut self,
        start: &BigUint,
        end: &BigUint,
        control: &Control,
    ) -> Outcome<Option<(PathBuf, PatternFile)>> {
        let mut latest = None;
        for path in self.possible_checkpoints() {
            let Some(file) = self.read_checkpoint(&path, end, control)? else {
                continue;
            };
            let generation = file.universe.generation().clone();
            if generation > *start && self.partial_files.later_than(&generation).is_none() {
                latest = Some((path.clone(), file));
            }
            self.partial_files.add(path, &generation);
        }
        Ok(latest)
    }

    fn possible_checkpoints(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for name in [self.output.path(), &self.macrocell_name()]
            .into_iter()
            .filter(|_| self.origin.is_some())
        {
            // The file that was in the way may have been deleted since.
            paths.extend(holds_something(name).then(|| name.to_owned()));
            paths.extend(
                PartialFiles::names_for(name)
                    .skip(1)
                    .take_while(|path| holds_something(path)),
            );
        }
        paths.retain(|path| !is_same_file(path, self.source));
        paths
    }

    /// `None` for a file that is no checkpoint of this run. If finishing would replace a checkpoint
    /// that this run does not lead on from, that is an error.
    fn read_checkpoint(
        &self,
        path: &Path,
        end: &BigUint,
        control: &Control,
    ) -> Outcome<Option<PatternFile>> {
        let mut file = match Reader::new().with_control(control).open(path) {
            Ok(loaded) => loaded.file,
            Err(error) if error.is_limit() => return Err(error.into()),
            Err(_) => return Ok(None),
        };
        let Some(stamp) = Stamp::take_from(&mut file) else {
            return Ok(None);
        };
        let generation = file.universe.generation();
        let cause = if Some(&stamp.origin) != self.origin.as_ref() {
            "it is the checkpoint of a run with another pattern, rule or flags".to_owned()
        } else if generation > end {
            format!(
                "it is a checkpoint at generation {generation}, which is past the end of this run"
            )
        } else {
            let is_unchanged = stamp.cells == fingerprint(&file.universe, &self.flags, control)?;
            return Ok(is_unchanged.then_some(file));
        };
        if path != self.output.path() {
            return Ok(None);
        }
        Err(Failure::from(cause)
            .about(path.display())
            .advising("name another file with -o, or delete this one"))
    }

    fn macrocell_name(&self) -> PathBuf {
        self.output.path().with_added_extension("mc")
    }

    /// Saves a generation on the way, and returns where the run now is. From the first that is too
    /// large for its format, they are macrocell.
    pub(super) fn save_partial(
        &mut self,
        mut file: PatternFile,
        control: &Control,
    ) -> Outcome<PathBuf> {
        if is_standard_stream(self.output.path()) {
            return self
                .output
                .write(&file, control)
                .map(|()| self.output.path().into());
        }
        if let Some(later) = self.partial_files.later_than(file.universe.generation()) {
            return Ok(later.into());
        }
        if let Some(origin) = self.origin.clone() {
            let cells = fingerprint(&file.universe, &self.flags, control)?;
            file.comments.push(Stamp { cells, origin }.to_string());
        }
        match self.write_partial(&file, control) {
            Err(failure)
                if failure.is_limit() && !self.is_too_large && self.may_switch_to_macrocell() =>
            {
                self.is_too_large = true;
                let path = self.partial_files.place_for(&self.macrocell_name());
                console::warn(failure.about(format_args!("checkpoints go to {}", path.display())));
                self.write_partial(&file, control)
            }
            written => written,
        }
    }

    fn may_switch_to_macrocell(&self) -> bool {
        !self.output.may_block()
            && self
                .output
                .path()
                .extension()
                .is_none_or(|last| last != "mc")
    }

    fn write_partial(&mut self, file: &PatternFile, control: &Control) -> Outcome<PathBuf> {
        let name = if self.is_too_large {
            self.macrocell_name()
        } else {
            self.output.path().into()
        };
        let path = self.partial_files.place_for(&name);
        if path != self.output.path() && !path.exists() {
            gol::create_like(&path, self.output.path())
                .map_err(|error| Failure::from(error).about(path.display()))?;
        }
        Output::new(&path)?.write(file, control)?;
        self.partial_files
            .add(path.clone(), file.universe.generation());
        Ok(path)
    }

    pub(super) fn save_result(&mut self, file: &PatternFile, control: &Control) -> Outcome {
        self.output.write(file, control)?;
        std::mem::take(&mut self.partial_files).remove_all_but(self.output.path());
        Ok(())
    }
}
