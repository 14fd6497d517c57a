//! `gol census` and `gol merge`.

mod given;

use std::path::{Path, PathBuf};

use clap::Args;
use gol::Control;
use gol::text::counted;
use gol_census::{Census, Shard, Symmetry};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::{Lookup, is_standard_stream};
use crate::interrupt::{self, Worth};
use crate::options::{Json, Limits};
use crate::output::{may_block, require_writable};
use crate::progress::Progress;
use crate::quantity;

#[derive(Debug, Args)]
pub(crate) struct Take {
    /// How many soups, in all shards together. With --stdin, all that there are
    #[arg(long, value_name = "N", default_value = "10000", value_parser = quantity::small_count)]
    #[arg(default_value_if("stdin", "true", "18446744073709551615"))]
    soups: u64,
    /// Which series of soups
    #[arg(long, value_name = "N", default_value = "0", value_parser = quantity::small_count)]
    seed: u64,
    /// Run Catagolue's soups instead, with the seeds ROOT0, ROOT1, ...
    #[arg(long, conflicts_with = "seed", value_parser = root_text)]
    root: Option<String>,
    /// Their symmetry, such as D8_1 or 8x32 [default: C1]
    #[arg(long, value_name = "NAME", requires = "root", conflicts_with = "seed")]
    symmetry: Option<Symmetry>,
    /// Run the soups on standard input instead, each as RLE or an apgcode
    #[arg(long, conflicts_with_all = ["seed", "root", "symmetry"])]
    stdin: bool,
    /// Run only part I of N, counting from 0
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    shard: Shard,
    /// The rule that the soups run under
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    pub(crate) limits: Limits,
    /// Keep the census in this file, and continue from it if it exists
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Debug, Args)]
struct Format {
    /// List the rare objects first, by kind, each with the command that replays its soup
    #[arg(long, conflicts_with = "json")]
    rare: bool,
    #[command(flatten)]
    json: Json,
}

/// A root may be any text that can be shown, so that a command that is printed with it can be
/// typed.
fn root_text(text: &str) -> Result<String, String> {
    match text.chars().find(|symbol| symbol.is_control()) {
        Some(control) => Err(format!("it has the control character {control:?}")),
        None => Ok(text.into()),
    }
}

impl Take {
    pub(crate) fn execute(self) -> Outcome {
        let control = self.limits.control();
        let rule = Census::rule_named(&self.rule, &self.lookup.reader(&control)?)?;
        let results = Results::new(self.output.as_deref(), &self.format)?;
        let census = match &self.root {
            Some(root) => Census::from_root(root, self.symmetry.unwrap_or_default(), self.soups),
            None if self.stdin => given::census(self.soups, &rule, &self.lookup, &control)?,
            None => Census::new(self.seed, self.soups),
        };
        let _given_soups = control.reserve(if self.stdin {
            control.memory_limit() / 2
        } else {
            0
        });
        let mut census = census.with_rule(rule).with_shard(self.shard);
        if let Some(path) = results.file.filter(|path| gol::holds_something(path)) {
            let resumed = read(path, &control)
                .and_then(|earlier| census.resume_from(earlier).map_err(blame(path)));
            resumed.map_err(|failure| {
                if failure.is_limit() {
                    failure
                } else {
                    failure.advising("to start a new census, name another file with -o")
                }
            })?;
            console::note(format_args!(
                "going on from the {} in {}",
                counted(census.soups(), "soup", "soups"),
                path.display()
            ));
        }
        let progress = Progress::new("soup", 0u32.into(), census.soups_wanted().into());
        let kept = interrupt::keep();
        let control = progress.following(kept.stoppable(control));
        let mut is_saved = true;
        let save = |census: &Census| {
            kept.revalue((!results.file.is_some_and(may_block)).then_some(Worth::Much));
            let saved = results.save(census).inspect_err(|_| is_saved = false);
            kept.revalue(Some(Worth::Much));
            saved
        };
        // What cannot be saved can still be shown.
        let outcome = census.run_saving(save, &control);
        let outcome = outcome.map_err(|failure| {
            if is_saved {
                results.stopped(failure, &census)
            } else {
                failure
            }
        });
        progress.clear();
        drop(kept);
        let printed = results.print(&census);
        outcome.and(printed)
    }
}

#[derive(Debug, Args)]
pub(crate) struct Merge {
    /// Files that `gol census -o` or `gol merge -o` wrote
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write the sum to this file. It replaces a census only if it has all the soups of that one
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    format: Format,
}

impl Merge {
    pub(crate) fn execute(self) -> Outcome {
        let results = Results::new(self.output.as_deref(), &self.format)?;
        let control = self.limits.control();
        let (first, others) = self.files.split_first().expect("one is required");
        let census = read(first, &control)?.merge_all(
            others.iter().map(|path| read(path, &control)),
            |at, error| blame(&others[at])(error).advising("merge each shard of one census, once"),
            &control,
        )?;
        let missing: Vec<String> = census
            .missing_shards()
            .map(|shard| shard.to_string())
            .collect();
        if !missing.is_empty() {
            console::warn(format_args!(
                "these shards are missing or unfinished: {}",
                missing.join(", ")
            ));
        }
        if let Some(path) = results.file {
            census
                .require_all_soups_kept(path, &control)
                .map_err(blame(path))?;
        }
        results.save(&census)?;
        results.print(&census)
    }
}

fn read(path: &Path, control: &Control) -> Outcome<Census> {
    Census::open(path, control).map_err(blame(path))
}

fn blame<E: Into<Failure>>(path: &Path) -> impl Fn(E) -> Failure {
    move |error| error.into().about(path.display())
}

/// Where a census goes, and in what form.
struct Results<'a> {
    file: Option<&'a Path>,
    as_json: bool,
    rare_first: bool,
}

impl<'a> Results<'a> {
    fn new(output: Option<&'a Path>, format: &Format) -> Outcome<Self> {
        let file = output.filter(|path| !is_standard_stream(path));
        file.map(require_writable).transpose()?;
        if format.rare && file != output {
            return Err(Failure::usage(
                "-o - prints JSON, so it cannot be used with --rare",
            ));
        }
        Ok(Self {
            file,
            as_json: format.json.json || file != output,
            rare_first: format.rare,
        })
    }

    fn save(&self, census: &Census) -> Outcome {
        self.file
            .map_or(Ok(()), |path| census.save(path).map_err(blame(path)))
    }

    fn stopped(&self, failure: Failure, census: &Census) -> Failure {
        let failure = failure.about(format_args!(
            "stopped after {}",
            counted(census.soups(), "soup", "soups")
        ));
        match self.file {
            _ if failure.is_limit() => failure,
            Some(_) => failure.advising("the same command goes on from there"),
            None => failure.advising("with -o FILE, a census can be stopped and taken up again"),
        }
    }

    fn print(&self, census: &Census) -> Outcome {
        console::print(if self.as_json {
            census.to_json()
        } else {
            census.in_words(self.rare_first)
        })
    }
}
