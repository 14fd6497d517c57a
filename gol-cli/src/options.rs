//! Arguments that several commands share.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, ValueHint};
use gol::engines::{AutoEngine, Switch};
use gol::{Control, Engine, Loaded, Reader};

use crate::failure::{Failure, Outcome};
use crate::{console, quantity};

#[derive(Debug, Args)]
pub(crate) struct Json {
    /// Print JSON, on one line
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Source {
    /// A file, - for standard input, an apgcode, or a name from `gol patterns`
    #[arg(value_hint = ValueHint::FilePath)]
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

#[derive(Debug, Args)]
pub(crate) struct Reading {
    /// Replace the pattern's rule and grid, as in B36/S23 or B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
}

impl Reading {
    pub(crate) fn reader(&self, control: &Control) -> Outcome<Reader> {
        let reader = Reader::new().with_control(control);
        match &self.rule {
            Some(rule) => Ok(reader.with_rule(rule.parse()?)),
            None => Ok(reader),
        }
    }

    pub(crate) fn load(&self, pattern: &Path, control: &Control) -> Outcome<Loaded> {
        let (reader, name) = (self.reader(control)?, name_of(pattern));
        let loaded = if is_standard_stream(pattern) {
            if std::io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Enter, Ctrl-Z and Enter" } else { "Enter and Ctrl-D" };
                console::note(format_args!("paste the pattern, and then press {keys}"));
            }
            reader.read(std::io::stdin().lock()).map_err(|error| Failure::from(error).about(&name))?
        } else {
            gol::load(pattern, &reader).map_err(|error| match error.path().is_some_and(|path| !path.exists()) {
                true => Failure::from(error).advising("check the path, or see `gol patterns` for the built-in names"),
                false => error.into(),
            })?
        };
        loaded.warnings.iter().for_each(|warning| console::warn(format_args!("{name}: {warning}")));
        Ok(loaded)
    }
}

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn name_of(pattern: &Path) -> String {
    if is_standard_stream(pattern) { "standard input".into() } else { pattern.display().to_string() }
}

#[derive(Debug, Args)]
pub(crate) struct Limits {
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Keep within this much memory, such as 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = quantity::bytes)]
    memory: Option<u64>,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self { threads: None, memory: None };

    pub(crate) fn control(&self) -> Control {
        let control = Control::new().with_threads(self.threads.map_or(0, usize::from));
        let Some(bytes) = self.memory else { return control };
        // Of the most that `ulimit` allows, a quarter is left for saving.
        let most = Control::new().with_memory_limit(u64::MAX).memory_limit();
        control.with_memory_limit(if most == u64::MAX { bytes } else { bytes.min(most / 4 * 3) })
    }

    pub(crate) fn tell_if_lowered(&self) {
        let limit = self.control().memory_limit();
        if self.memory.is_some_and(|wanted| limit < wanted) {
            console::note(format_args!("to keep within ulimit, --memory is {} MiB", limit >> 20));
        }
    }
}

#[derive(Clone, Debug, Args)]
pub(crate) struct BackendChoice {
    /// What runs the pattern: see `gol backends`
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = backend_names())]
    pub(crate) backend: String,
}

fn backend_names() -> PossibleValuesParser {
    // Someone who asks for `gpu` in a build without it is told how to get it.
    let absent = gol::backend("gpu").is_none().then(|| PossibleValue::new("gpu").hide(true));
    PossibleValuesParser::new(gol::backends().iter().map(|backend| backend.name().into()).chain(absent))
}

impl BackendChoice {
    /// `observe` hears of each switch that `auto` makes.
    pub(crate) fn engine(&self, observe: impl Fn(&Switch) + Send + Sync + 'static) -> Outcome<Box<dyn Engine>> {
        match gol::backend(&self.backend) {
            Some(backend) if backend.name() == "auto" => Ok(Box::new(AutoEngine::new().with_observer(observe))),
            Some(backend) => Ok(backend.engine()),
            None => Err(Failure::from(format!("this build has no {} backend", self.backend))
                .advising("install gol-cli again with --features gpu")),
        }
    }
}
