//! `gol info`: describes a pattern as it is.

use std::path::Path;

use clap::Args;
use gol::{Control, PatternFile, Quadtree};

use crate::batch::{Description, Sources};
use crate::failure::Outcome;
use crate::options::{Json, Limits};
use crate::report::Report;

#[derive(Debug, Args)]
pub(crate) struct Info {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    format: Json,
}

impl Info {
    pub(crate) fn execute(self) -> Outcome {
        self.sources
            .describe_each(&self.format, &self.limits.control(), |pattern, control| {
                self.describe(pattern, control)
            })
    }

    fn describe(&self, pattern: &Path, control: &Control) -> Outcome<Description> {
        let loaded = self.sources.reading.load(pattern, control)?;
        let PatternFile {
            universe,
            name,
            author,
            comments,
            ..
        } = &loaded.file;
        let report = Report::of(universe);
        if self.format.json {
            return Ok(Description::Json(report.json()));
        }
        let mut text = String::new();
        let remarks = [
            ("name", name.clone()),
            ("author", author.clone()),
            ("format", Some(loaded.format.to_string())),
        ];
        for (label, remark) in remarks {
            if let Some(remark) = remark {
                text += &Report::line(label, gol::text::printable(&remark));
            }
        }
        text += &report.text();
        text.extend(
            loaded.rule_path.iter().map(|path| {
                Report::line("rule file", gol::text::printable(&path.to_string_lossy()))
            }),
        );
        text.extend(
            comments
                .iter()
                .map(|comment| format!("# {}\n", gol::text::printable(comment))),
        );
        text += &report.thumbnail(|viewport| Ok(universe.pattern().raster(viewport)))?;
        Ok(Description::Text(text))
    }
}
