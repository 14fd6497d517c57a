//! Saves a run, whether or not it is finished, and finds a checkpoint from which to resume it.
//!
//! A *partial file* holds a run that is not finished: see [`PartialFiles`]. With `--checkpoint`,
//! each partial file gets a [`Stamp`] that identifies the run, which makes the file a *checkpoint*.
//!
//! If the cells grow too large for the format of `-o`, partial files are written as macrocell
//! (`.mc`), which can hold any pattern.

use std::mem;
use std::path::{Path, PathBuf};

use gol::{BigUint, Control, PatternFile, Reader, Universe, is_non_empty_file};

use super::args::RunArgs;
use super::partial_files::{PartialFiles, alternative_paths};
use super::stamp::{Stamp, fingerprint};
use crate::console;
use crate::failure::{CommandResult, Context, Failure};
use crate::input::is_standard_stream;
use crate::output::Output;
use crate::replacing::is_same_file;

/// A saved generation from which a run can be resumed.
pub(super) struct Checkpoint {
    pub(super) path: PathBuf,
    pub(super) file: PatternFile,
}

/// Saves one run.
pub(super) struct Saver<'a> {
    pub(super) output: Output<'a>,
    /// The pattern that the run started from, as the user named it.
    source: &'a Path,
    partial_files: PartialFiles,
    /// The command-line flags that are hashed with the cells to make a *fingerprint* for a
    /// [`Stamp`].
    flags_text: String,
    /// The hash that identifies this run in each [`Stamp`]. It is `None` unless `--checkpoint` is
    /// given.
    run_id: Option<String>,
    /// Whether the cells have grown too large for the format of `-o`.
    has_switched_to_macrocell: bool,
}

impl<'a> Saver<'a> {
    /// A saver for a run that starts from `seed`, which was read from `source`. If that file was
    /// itself a checkpoint, `seed_stamp` is its stamp.
    pub(super) fn new(
        args: &RunArgs,
        output: Output<'a>,
        source: &'a Path,
        seed: &Universe,
        seed_stamp: Option<Stamp>,
        control: &Control,
    ) -> CommandResult<Self> {
        // In `gol run a.mc --to 1000 -o a.mc`, the source is an earlier generation of this run, so
        // an unfinished run may replace it. But a flag such as `--rule` makes this a different run,
        // unless the source is a checkpoint.
        let is_source_of_same_run =
            seed_stamp.is_some() || !args.sources.read_options.may_change_pattern();
        // `-g` counts from the source's generation. If the source were replaced, repeating the
        // command would run too far.
        let is_end_relative = args.generations.is_some();
        let may_replace_source = is_source_of_same_run && !is_end_relative;
        let mut partial_files = PartialFiles::default();
        if may_replace_source && is_same_file(output.path(), source) {
            partial_files.add(output.path().to_owned(), seed.generation());
        }

        let flags_text = flags_to_fingerprint(args);
        let run_id = match args.checkpoint {
            Some(_) => Some(run_id_for(seed, seed_stamp, &flags_text, control)?),
            None => None,
        };
        Ok(Self {
            output,
            source,
            partial_files,
            flags_text,
            run_id,
            has_switched_to_macrocell: false,
        })
    }

    /// Finds this run's latest checkpoint that is after generation `start`, and not after `end`.
    pub(super) fn find_checkpoint(
        &mut self,
        start: &BigUint,
        end: &BigUint,
        control: &Control,
    ) -> CommandResult<Option<Checkpoint>> {
        let uses_checkpoints = self.run_id.is_some();
        if !uses_checkpoints {
            return Ok(None);
        }
        let mut latest = None;
        for path in self.possible_checkpoint_paths() {
            let Some(file) = self.read_checkpoint(&path, end, control)? else {
                continue;
            };
            let generation = file.universe.generation();
            let is_latest_so_far = self.partial_files.file_later_than(generation).is_none();
            self.partial_files.add(path.clone(), generation);
            if is_latest_so_far && generation > start {
                latest = Some(Checkpoint { path, file });
            }
        }
        Ok(latest)
    }

    /// The existing files, other than the source, in which a checkpoint may have been saved.
    fn possible_checkpoint_paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for preferred_path in [self.output.path(), &self.macrocell_path()] {
            if is_non_empty_file(preferred_path) {
                paths.push(preferred_path.to_owned());
            }
            // A checkpoint goes to an alternative such as `r-partial.mc` if the preferred path is
            // taken. That path may have been freed since, so the alternatives are always tried.
            let alternatives = alternative_paths(preferred_path);
            paths.extend(alternatives.take_while(|path| is_non_empty_file(path)));
        }
        paths.retain(|path| !is_same_file(path, self.source));
        paths
    }

    /// Reads the file at `path`, if it is a checkpoint from which this run can be resumed.
    ///
    /// It is an error if `path` is the output, and holds a checkpoint that this run cannot resume.
    /// Finishing the run would destroy that checkpoint.
    fn read_checkpoint(
        &self,
        path: &Path,
        end: &BigUint,
        control: &Control,
    ) -> CommandResult<Option<PatternFile>> {
        let mut file = match Reader::new().with_control(control).open(path) {
            Ok(loaded) => loaded.file,
            // A file that is too large to read may be a checkpoint, so it must not be passed over.
            Err(error) if error.is_limit() => return Err(error.into()),
            Err(_) => return Ok(None),
        };
        let Some(stamp) = Stamp::take_from(&mut file) else {
            return Ok(None);
        };

        if let Some(reason) = self.reason_not_to_resume(&stamp, file.universe.generation(), end) {
            if path != self.output.path() {
                return Ok(None);
            }
            return Err(Failure::new(reason)
                .context(path.display())
                .with_advice("name another file with -o, or delete this one"));
        }

        let actual_fingerprint = fingerprint(&file.universe, &self.flags_text, control)?;
        let was_edited = actual_fingerprint != stamp.content_fingerprint;
        if was_edited {
            return Ok(None);
        }
        Ok(Some(file))
    }

    /// Why a checkpoint at `generation` is of no use to this run, which ends at `end`.
    fn reason_not_to_resume(
        &self,
        stamp: &Stamp,
        generation: &BigUint,
        end: &BigUint,
    ) -> Option<String> {
        if self.run_id.as_ref() != Some(&stamp.run_id) {
            Some("it is the checkpoint of a run with another pattern, rule or flags".to_owned())
        } else if generation > end {
            Some(format!(
                "it is a checkpoint at generation {generation}, which is past the end of this run"
            ))
        } else {
            None
        }
    }

    /// Saves a generation of the unfinished run, unless a later one has already been saved. Returns
    /// the path of the file that holds the run.
    pub(super) fn save_partial(
        &mut self,
        mut file: PatternFile,
        control: &Control,
    ) -> CommandResult<PathBuf> {
        // Standard output has no earlier contents to protect, and a run cannot be resumed from it.
        if is_standard_stream(self.output.path()) {
            self.output.write(&file, control)?;
            return Ok(self.output.path().to_owned());
        }
        if let Some(path) = self
            .partial_files
            .file_later_than(file.universe.generation())
        {
            return Ok(path.to_owned());
        }
        if let Some(run_id) = &self.run_id {
            let stamp = Stamp {
                content_fingerprint: fingerprint(&file.universe, &self.flags_text, control)?,
                run_id: run_id.clone(),
            };
            file.comments.push(stamp.to_string());
        }

        match self.write_partial(&file, control) {
            Err(failure) if failure.is_limit() && self.can_switch_to_macrocell() => {
                self.has_switched_to_macrocell = true;
                let path = self.partial_path();
                console::warn(failure.context(format!("checkpoints go to {}", path.display())));
                self.write_partial(&file, control)
            }
            result => result,
        }
    }

    fn write_partial(&mut self, file: &PatternFile, control: &Control) -> CommandResult<PathBuf> {
        let path = self.partial_path();
        if path != self.output.path() && !path.exists() {
            // The new file stands in for the output, so it gets the same permissions.
            gol::create_like(&path, self.output.path()).context(path.display())?;
        }
        Output::new(&path)?.write(file, control)?;
        self.partial_files
            .add(path.clone(), file.universe.generation());
        Ok(path)
    }

    /// Where the next partial file goes.
    fn partial_path(&self) -> PathBuf {
        if self.has_switched_to_macrocell {
            self.partial_files.choose_path(&self.macrocell_path())
        } else {
            self.partial_files.choose_path(self.output.path())
        }
    }

    /// The output's path with `.mc` added, such as `run.rle.mc`.
    fn macrocell_path(&self) -> PathBuf {
        self.output.path().with_added_extension("mc")
    }

    fn can_switch_to_macrocell(&self) -> bool {
        let extension = self.output.path().extension().unwrap_or_default();
        let is_already_macrocell = self.has_switched_to_macrocell || extension == "mc";
        !is_already_macrocell && !self.output.may_block()
    }

    /// Saves the finished run, and deletes its partial files.
    pub(super) fn save_result(&mut self, file: &PatternFile, control: &Control) -> CommandResult {
        self.output.write(file, control)?;
        let partial_files = mem::take(&mut self.partial_files);
        partial_files.remove_all_except(self.output.path());
        Ok(())
    }
}

/// The flags that decide what a run reports and where it stops, as text. The run's length is left
/// out, so that a longer run can resume from the checkpoint of a shorter one.
fn flags_to_fingerprint(args: &RunArgs) -> String {
    let until = match &args.until {
        Some(condition) => condition.to_string(),
        None => String::new(),
    };
    let every = args.every.clone().unwrap_or(BigUint::ZERO);
    format!("{until} {every} {}", args.numbered)
}

/// The id of a run is the fingerprint of its seed. But if the seed is an unedited checkpoint, the
/// run keeps the id in that checkpoint's stamp.
fn run_id_for(
    seed: &Universe,
    seed_stamp: Option<Stamp>,
    flags: &str,
    control: &Control,
) -> CommandResult<String> {
    let seed_fingerprint = fingerprint(seed, flags, control)?;
    match seed_stamp {
        Some(stamp) if stamp.content_fingerprint == seed_fingerprint => Ok(stamp.run_id),
        _ => Ok(seed_fingerprint),
    }
}
