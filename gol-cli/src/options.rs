//! Flags that several subcommands share: `--json`, `--threads`, `--memory`, `--theme` and
//! `--backend`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use gol::engines::{AutoEngine, Switch};
use gol::{Control, Engine, RegisteredBackend};
use gol_render::Theme;

use crate::console;
use crate::failure::{CommandResult, Failure};

const BYTES_PER_MIB: u64 = 1 << 20;

/// The `--json` flag.
#[derive(Debug, Args)]
pub(crate) struct JsonFlag {
    /// Print the result as JSON, on one line
    #[arg(long)]
    pub(crate) json: bool,
}

/// The limits on threads and memory.
#[derive(Debug, Args)]
pub(crate) struct Limits {
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Use at most this much memory, such as 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = gol::text::parse_bytes)]
    memory: Option<u64>,
}

impl Limits {
    /// The limits when neither flag is given.
    pub(crate) const DEFAULT: Self = Self {
        threads: None,
        memory: None,
    };

    /// Makes a [`Control`], which is how the library is told of the limits.
    pub(crate) fn control(&self) -> Control {
        let mut control = Control::new();
        if let Some(threads) = self.threads {
            control = control.with_threads(usize::from(threads));
        }
        if let Some(bytes) = self.memory {
            control = control.with_memory_limit(bytes.min(max_memory_limit()));
        }
        control
    }

    /// Makes a [`Control`] for saving the result of a run.
    ///
    /// Unless `--memory` is given, saving may use 50% more than the default limit. The default is
    /// only half of the available memory, and exceeding it is better than losing the result.
    pub(crate) fn control_for_saving(&self) -> Control {
        let control = self.control();
        if self.memory.is_some() {
            return control;
        }
        let default_limit = control.memory_left();
        control.with_memory_limit(default_limit + default_limit / 2)
    }

    /// Tells the user if `--memory` asks for more than `ulimit` allows.
    pub(crate) fn note_if_memory_is_lowered(&self) {
        let limit = self.control().memory_left();
        if self.memory.is_some_and(|requested| limit < requested) {
            let mebibytes = limit / BYTES_PER_MIB;
            console::note(format_args!(
                "--memory was lowered to {mebibytes} MiB, to keep within ulimit"
            ));
        }
    }
}

/// The most bytes that `--memory` can grant, which is `u64::MAX` unless there is a `ulimit`.
fn max_memory_limit() -> u64 {
    // Ask for everything. A `Control` lowers the request to what `ulimit` allows.
    let allowed = Control::new().with_memory_limit(u64::MAX).memory_left();
    let has_ulimit = allowed < u64::MAX;
    if !has_ulimit {
        return u64::MAX;
    }
    // A quarter is held back for saving the result.
    allowed / 4 * 3
}

/// The parser for the value of `--theme`.
pub(crate) fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(["light", "dark"]).try_map(|name| name.parse::<Theme>())
}

/// The `--backend` flag.
#[derive(Clone, Debug, Args)]
pub(crate) struct BackendFlag {
    /// The algorithm that runs the pattern: see `gol backends`
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = backend_parser())]
    backend: String,
}

impl BackendFlag {
    pub(crate) fn name(&self) -> &str {
        &self.backend
    }

    /// Finds the backend that the flag names.
    pub(crate) fn resolve(&self) -> CommandResult<RegisteredBackend> {
        let Some(backend) = gol::backend(&self.backend) else {
            // Of the names that the parser accepts, only `gpu` can be missing.
            let failure = Failure::new(format!("this build has no {} backend", self.backend));
            return Err(failure.with_advice("install gol-cli again with --features gpu"));
        };
        Ok(*backend)
    }
}

fn backend_parser() -> PossibleValuesParser {
    let mut names: Vec<PossibleValue> = gol::backends()
        .iter()
        .map(|backend| PossibleValue::new(backend.name()))
        .collect();
    // A build without the GPU backend still accepts its name, so that `BackendFlag::resolve` can
    // tell the user how to install it.
    if gol::backend("gpu").is_none() {
        names.push(PossibleValue::new("gpu").hide(true));
    }
    PossibleValuesParser::new(names)
}

/// Makes an engine for `backend`. Only the backend `auto` calls `on_switch`, each time that it
/// moves the pattern to a different backend.
pub(crate) fn engine_with_observer(
    backend: RegisteredBackend,
    on_switch: impl Fn(&Switch) + Send + Sync + 'static,
) -> Box<dyn Engine> {
    if backend.name() == "auto" {
        Box::new(AutoEngine::new().with_observer(on_switch))
    } else {
        backend.engine()
    }
}
