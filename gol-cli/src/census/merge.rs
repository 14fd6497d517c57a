//! `gol merge`: adds up the counts in several census files.
//!
//! Each file holds one or more *shards* of the same census. A shard is a share of the soups. For
//! example, each machine can run one shard with `gol census --shard`.

use std::path::PathBuf;

use clap::Args;
use gol::Control;
use gol_census::{Census, CensusError};

use super::output::{CensusOutput, FormatFlags};
use crate::console;
use crate::failure::{CommandResult, Context, Failure};
use crate::options::Limits;

/// The arguments of `gol merge`.
#[derive(Debug, Args)]
pub(crate) struct MergeArgs {
    /// Files that `gol census -o` or `gol merge -o` wrote
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write the total to this file. If the file already holds a census, the total must include all
    /// the soups of that census
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) limits: Limits,

    #[command(flatten)]
    format: FormatFlags,
}

impl MergeArgs {
    pub(crate) fn execute(self) -> CommandResult {
        let output = CensusOutput::new(self.output.as_deref(), &self.format)?;
        let control = self.limits.control();
        let total = merge_files(&self.files, &control)?;
        warn_of_missing_shards(&total);

        if let Some(path) = output.file() {
            total
                .require_safe_to_replace(path, &control)
                .context(path.display())?;
        }
        output.save(&total)?;
        output.print(&total)
    }
}

fn merge_files(paths: &[PathBuf], control: &Control) -> CommandResult<Census> {
    let (first_path, other_paths) = paths.split_first().expect("clap requires a file");
    let open = |path: &PathBuf| Census::open(path, control).context(path.display());
    let explain_conflict = |index: usize, error: CensusError| {
        Failure::from(error)
            .context(other_paths[index].display())
            .with_advice("the files must be from the same census, with no shard given twice")
    };

    let first = open(first_path)?;
    // The iterator is lazy, so the other files are not all in memory at once.
    let others = other_paths.iter().map(open);
    first.merge_all(others, explain_conflict, control)
}

fn warn_of_missing_shards(census: &Census) {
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
}
