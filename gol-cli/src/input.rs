//! Reads the patterns that the user names, and defines the flags that say how to read them.
//!
//! A pattern may be given as *RLE*, the usual text format for Life patterns, or as an *apgcode*, a
//! one-word code for an object.
//!
//! History and Super rules add extra states to a plain two-state rule. Most of those states are
//! *markings*, which label a cell and do not change how the pattern runs. The exception is a
//! *wall*, which kills the cells beside it. `docs/rules.md` has the details.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use gol::{Control, FileError, Loaded, Reader, Universe};

use crate::console;
use crate::failure::{CommandResult, Context, Failure};

/// The `--help` text for an argument that names a pattern.
pub(crate) const PATTERN_HELP: &str = "A file, - for standard input, RLE text such as \
    'bo$2bo$3o!', an apgcode such as xq4_153, or a name from `gol patterns`";

/// The one pattern that a subcommand works on, and how to read it.
#[derive(Debug, Args)]
pub(crate) struct Source {
    #[arg(id = "pattern", value_name = "PATTERN")]
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pub(crate) path: PathBuf,

    #[command(flatten)]
    read_options: ReadOptions,
}

impl Source {
    /// Reads the pattern, and prints any warnings about it.
    pub(crate) fn load(&self, control: &Control) -> CommandResult<Loaded> {
        self.read_options.load(&self.path, control)
    }

    /// What to call the pattern in a message.
    pub(crate) fn name(&self) -> String {
        name_of(&self.path)
    }
}

/// All the flags that say how to read a pattern.
#[derive(Clone, Debug, Args)]
pub(crate) struct ReadOptions {
    /// Use this rule and grid instead of the pattern's own, such as B36/S23, B3/S23:T64,64,
    /// 345/2/4 or WireWorld
    #[arg(long)]
    rule: Option<String>,

    #[command(flatten)]
    rule_options: RuleOptions,
}

/// The flags that say where rule files are, and whether markings are kept. They are separate from
/// [`ReadOptions`] because `gol census` has a `--rule` of its own.
#[derive(Clone, Debug, Args)]
pub(crate) struct RuleOptions {
    /// Look for rule files in this folder first, and then in the pattern's folder, the folders in
    /// GOL_RULES, and Golly's folders
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    rules: Vec<PathBuf>,

    /// Read only the alive cells of a pattern under a History or Super rule, and use the plain
    /// two-state rule. This is the default for `identify`, `find` and `census`, unless the pattern
    /// has walls
    #[arg(long, overrides_with_all = ["alive_cells", "all_states"])]
    alive_cells: bool,

    /// Keep all the states of a pattern under a History or Super rule. This is the default except
    /// for `identify`, `find` and `census`
    #[arg(long, overrides_with_all = ["alive_cells", "all_states"])]
    all_states: bool,
}

impl RuleOptions {
    /// Makes a reader that follows these flags.
    pub(crate) fn reader(&self, control: &Control) -> CommandResult<Reader> {
        let mut reader = Reader::new()
            .with_control(control)
            .with_all_states(!self.alive_cells);
        for folder in &self.rules {
            if !folder.is_dir() {
                let failure = Failure::new("--rules takes a folder, but this is not one");
                return Err(failure.context(folder.display()));
            }
            reader = reader.with_rules_folder(folder);
        }
        Ok(reader)
    }

    /// Prepares a pattern in which objects are to be looked for. Markings would hide the objects,
    /// so they are dropped, unless `--all-states` is given.
    pub(crate) fn drop_markings_unless_all_states(
        &self,
        universe: Universe,
        control: &Control,
    ) -> CommandResult<Universe> {
        if self.all_states {
            return Ok(universe);
        }
        Ok(universe.without_passive_markings(control)?)
    }
}

impl ReadOptions {
    /// The same flags, without `--rule`.
    pub(crate) fn without_rule(self) -> Self {
        Self { rule: None, ..self }
    }

    /// Whether `--rule` is given.
    pub(crate) fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    /// Whether these flags can make the pattern that is read differ from the one in its file.
    pub(crate) fn may_change_pattern(&self) -> bool {
        self.rule.is_some() || self.rule_options.alive_cells
    }

    /// Makes a reader that follows these flags.
    pub(crate) fn reader(&self, control: &Control) -> CommandResult<Reader> {
        let reader = self.rule_options.reader(control)?;
        match &self.rule {
            Some(rule) => Ok(reader.with_rule_named(rule)),
            None => Ok(reader),
        }
    }

    /// Reads a pattern, and prints any warnings about it.
    pub(crate) fn load(&self, pattern: &Path, control: &Control) -> CommandResult<Loaded> {
        load_with(&self.reader(control)?, pattern)
    }

    /// Reads a pattern, and applies [`RuleOptions::drop_markings_unless_all_states`] to it.
    pub(crate) fn load_for_search(
        &self,
        pattern: &Path,
        control: &Control,
    ) -> CommandResult<Universe> {
        let universe = self.load(pattern, control)?.file.universe;
        self.rule_options
            .drop_markings_unless_all_states(universe, control)
    }
}

/// Reads a pattern with `reader`, and prints any warnings about it. `pattern` is the argument as
/// the user gave it, so it may be a file, `-`, RLE text, an apgcode or a built-in name.
pub(crate) fn load_with(reader: &Reader, pattern: &Path) -> CommandResult<Loaded> {
    let name = name_of(pattern);
    let loaded = if is_standard_stream(pattern) {
        load_standard_input(reader).context(&name)?
    } else {
        gol::load(pattern, reader).map_err(|error| explain_load_error(error, &name))?
    };
    for warning in &loaded.warnings {
        console::warn(format_args!("{name}: {warning}"));
    }
    Ok(loaded)
}

fn load_standard_input(reader: &Reader) -> Result<Loaded, FileError> {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) {
            "Enter, Ctrl-Z and Enter"
        } else {
            "Enter and Ctrl-D"
        };
        console::note(format_args!("paste the pattern, and then press {keys}"));
    }
    let loaded = reader.read(io::stdin().lock())?;
    // If the pattern states its period, as an apgcode does, this warns when the period is wrong.
    Ok(gol::check_period(loaded))
}

fn explain_load_error(error: FileError, pattern_name: &str) -> Failure {
    // If the error has a path, its message names that path, so `pattern_name` is not needed.
    match error.path() {
        None => Failure::from(error).context(pattern_name),
        Some(path) if path.exists() => Failure::from(error),
        Some(_) => Failure::from(error)
            .with_advice("check the path, or see `gol patterns` for the built-in names"),
    }
}

/// Whether `path` is `-`, which stands for standard input or standard output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Checks that at most one of the patterns is to be read from standard input.
pub(crate) fn require_at_most_one_standard_input<'a>(
    patterns: impl IntoIterator<Item = &'a PathBuf>,
) -> CommandResult {
    let standard_input_count = patterns
        .into_iter()
        .filter(|pattern| is_standard_stream(pattern))
        .count();
    if standard_input_count > 1 {
        return Err(Failure::usage(
            "- is given more than once, and standard input holds only one pattern",
        ));
    }
    Ok(())
}

/// What to call a pattern in a message.
pub(crate) fn name_of(pattern: &Path) -> String {
    if is_standard_stream(pattern) {
        "standard input".into()
    } else {
        gol::display_name(pattern)
    }
}
