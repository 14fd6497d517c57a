//! `gol info`: describes a pattern without running it.

use std::path::Path;

use clap::Args;
use gol::text::printable;
use gol::{Control, Loaded, Quadtree};

use crate::batch::{Description, Sources};
use crate::failure::CommandResult;
use crate::options::{JsonFlag, Limits};
use crate::report::{Report, labelled_line};

/// The arguments of `gol info`.
#[derive(Debug, Args)]
pub(crate) struct InfoArgs {
    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    pub(crate) limits: Limits,

    #[command(flatten)]
    json_flag: JsonFlag,
}

impl InfoArgs {
    pub(crate) fn execute(self) -> CommandResult {
        let control = self.limits.control();
        let describe = |pattern: &Path, control: &Control| self.describe(pattern, control);
        self.sources
            .describe_each(&self.json_flag, &control, describe)
    }

    fn describe(&self, pattern: &Path, control: &Control) -> CommandResult<Description> {
        let loaded = self.sources.read_options.load(pattern, control)?;
        let report = Report::of_universe(&loaded.file.universe);
        if self.json_flag.json {
            Ok(Description::Json(report.to_json()))
        } else {
            Ok(Description::Text(describe_in_text(&loaded, &report)?))
        }
    }
}

/// The text of `report`, together with the file's own details (such as its author) and a thumbnail.
fn describe_in_text(loaded: &Loaded, report: &Report) -> CommandResult<String> {
    let file = &loaded.file;
    let mut text = String::new();
    if let Some(name) = &file.name {
        text += &labelled_line("name", printable(name));
    }
    if let Some(author) = &file.author {
        text += &labelled_line("author", printable(author));
    }
    text += &labelled_line("format", loaded.format);
    text += &report.to_text();
    if let Some(path) = &loaded.rule_path {
        text += &labelled_line("rule file", printable(&path.to_string_lossy()));
    }
    for comment in &file.comments {
        text += &format!("# {}\n", printable(comment));
    }
    text += &report.thumbnail(|viewport| Ok(file.universe.pattern().raster(viewport)))?;
    Ok(text)
}
