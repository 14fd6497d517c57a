//! Saves and prints the counts of a census, for both `gol census` and `gol merge`.

use std::path::Path;

use clap::Args;
use gol_census::{Census, ReportOrder};

use crate::console;
use crate::failure::{CommandResult, Context, Failure};
use crate::input::is_standard_stream;
use crate::options::JsonFlag;
use crate::output::{is_special_file, require_writable};

/// The flags that say how a census is printed.
#[derive(Debug, Args)]
pub(super) struct FormatFlags {
    /// List the rarest objects first, grouped by kind, each with a command that makes its soup
    /// again
    #[arg(long, conflicts_with = "json")]
    rare: bool,

    #[command(flatten)]
    json_flag: JsonFlag,
}

/// Where a census is saved, and how it is printed.
pub(super) struct CensusOutput<'a> {
    file: Option<&'a Path>,
    prints_json: bool,
    order: ReportOrder,
}

impl<'a> CensusOutput<'a> {
    /// Fails if `path`, the value of `-o`, conflicts with `format` or cannot be written to.
    pub(super) fn new(path: Option<&'a Path>, format: &FormatFlags) -> CommandResult<Self> {
        // A census file is JSON, so saving it to standard output is the same as printing JSON.
        if path.is_some_and(is_standard_stream) {
            if format.rare {
                return Err(Failure::usage(
                    "-o - prints JSON, so it cannot be used with --rare",
                ));
            }
            return Ok(Self {
                file: None,
                prints_json: true,
                order: ReportOrder::CommonestFirst,
            });
        }

        if let Some(path) = path {
            require_writable(path)?;
        }
        Ok(Self {
            file: path,
            prints_json: format.json_flag.json,
            order: if format.rare {
                ReportOrder::RarestFirst
            } else {
                ReportOrder::CommonestFirst
            },
        })
    }

    /// The file in which the census is saved, if there is one.
    pub(super) fn file(&self) -> Option<&'a Path> {
        self.file
    }

    /// Whether saving could wait for ever, as it can on a pipe or a terminal.
    pub(super) fn may_block(&self) -> bool {
        self.file.is_some_and(is_special_file)
    }

    /// Saves the census, if there is a file for it.
    pub(super) fn save(&self, census: &Census) -> CommandResult {
        match self.file {
            Some(path) => census.save(path).context(path.display()),
            None => Ok(()),
        }
    }

    pub(super) fn print(&self, census: &Census) -> CommandResult {
        if self.prints_json {
            console::print(census.to_json())
        } else {
            console::print(census.in_words(self.order))
        }
    }
}
