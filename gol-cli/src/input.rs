//! The arguments that name a pattern and say how to read it, and the reading.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use gol::{Control, Loaded, Reader, Universe};

use crate::console;
use crate::failure::{Failure, Outcome};

pub(crate) const PATTERN_HELP: &str =
    "A file, - for standard input, RLE text, an apgcode, or a name from `gol patterns`";

#[derive(Debug, Args)]
pub(crate) struct Source {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pub(crate) pattern: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

impl Source {
    pub(crate) fn load(&self, control: &Control) -> Outcome<Loaded> {
        self.reading.load(&self.pattern, control)
    }

    /// For an error that does not name the pattern itself.
    pub(crate) fn blame(&self, error: impl Into<Failure>) -> Failure {
        error.into().about(name_of(&self.pattern))
    }
}

#[derive(Clone, Debug, Args)]
pub(crate) struct Reading {
    /// Replace the pattern's rule and grid, as in B36/S23, B3/S23:T64,64, 345/2/4 or WireWorld
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    lookup: Lookup,
}

/// What a rule's name means, and what becomes of markings.
#[derive(Clone, Debug, Args)]
pub(crate) struct Lookup {
    /// Look for rule files in this folder, before the pattern's own, those in GOL_RULES, and
    /// Golly's
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    rules: Vec<PathBuf>,
    /// Read only the alive cells of a History or Super pattern, under the plain rule. `identify`,
    /// `find` and `census` do so by default, unless it has walls
    #[arg(long, overrides_with_all = ["alive_cells", "all_states"])]
    alive_cells: bool,
    /// Keep all the states of a History or Super pattern, as the other commands do by default
    #[arg(long, overrides_with_all = ["alive_cells", "all_states"])]
    all_states: bool,
}

impl Lookup {
    pub(crate) fn reader(&self, control: &Control) -> Outcome<Reader> {
        if let Some(missing) = self.rules.iter().find(|folder| !folder.is_dir()) {
            return Err(
                Failure::from("--rules takes a folder, and this is none".to_owned())
                    .about(missing.display()),
            );
        }
        let reader = Reader::new()
            .with_control(control)
            .with_all_states(!self.alive_cells);
        Ok(self.rules.iter().fold(reader, Reader::with_rules_folder))
    }

    /// The cells in which to look for objects. Markings would hide those.
    pub(crate) fn cells_to_search(&self, cells: Universe, control: &Control) -> Outcome<Universe> {
        Ok(if self.all_states {
            cells
        } else {
            cells.without_passive_markings(control)?
        })
    }
}

impl Reading {
    pub(crate) fn with_no_rule(self) -> Self {
        Self { rule: None, ..self }
    }

    pub(crate) fn names_a_rule(&self) -> bool {
        self.rule.is_some()
    }

    /// Whether a pattern may be read as other than its file says.
    pub(crate) fn changes_the_pattern(&self) -> bool {
        self.rule.is_some() || self.lookup.alive_cells
    }

    pub(crate) fn reader(&self, control: &Control) -> Outcome<Reader> {
        Ok(self
            .rule
            .iter()
            .fold(self.lookup.reader(control)?, Reader::with_rule_named))
    }

    pub(crate) fn load_to_search(&self, pattern: &Path, control: &Control) -> Outcome<Universe> {
        self.lookup
            .cells_to_search(self.load(pattern, control)?.file.universe, control)
    }

    pub(crate) fn load(&self, pattern: &Path, control: &Control) -> Outcome<Loaded> {
        self.load_with(&self.reader(control)?, pattern)
    }

    pub(crate) fn load_with(&self, reader: &Reader, pattern: &Path) -> Outcome<Loaded> {
        let name = name_of(pattern);
        let loaded = if is_standard_stream(pattern) {
            if std::io::stdin().is_terminal() {
                let keys = if cfg!(windows) {
                    "Enter, Ctrl-Z and Enter"
                } else {
                    "Enter and Ctrl-D"
                };
                console::note(format_args!("paste the pattern, and then press {keys}"));
            }
            gol::check_period(
                reader
                    .read(std::io::stdin().lock())
                    .map_err(|error| Failure::from(error).about(&name))?,
            )
        } else {
            gol::load(pattern, reader).map_err(|error| match error.path().map(Path::exists) {
                Some(true) => error.into(),
                Some(false) => Failure::from(error)
                    .advising("check the path, or see `gol patterns` for the built-in names"),
                None => Failure::from(error).about(&name),
            })?
        };
        for warning in &loaded.warnings {
            console::warn(format_args!("{name}: {warning}"));
        }
        Ok(loaded)
    }
}

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call a pattern in a message.
pub(crate) fn name_of(pattern: &Path) -> String {
    if is_standard_stream(pattern) {
        "standard input".into()
    } else {
        gol::name_of(pattern)
    }
}
