//! Arguments that several commands share.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gol::engines::{AutoEngine, Switch};
use gol::{Control, Engine, Registered};
use gol_render::Theme;

use crate::console;
use crate::failure::{Failure, Outcome};

#[derive(Debug, Args)]
pub(crate) struct Json {
    /// Print JSON, on one line
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Limits {
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Keep within this much memory, such as 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = gol::text::bytes)]
    memory: Option<u64>,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        threads: None,
        memory: None,
    };

    pub(crate) fn control(&self) -> Control {
        let control = Control::new().with_threads(self.threads.map_or(0, usize::from));
        let Some(bytes) = self.memory else {
            return control;
        };
        // Of the most that `ulimit` allows, a quarter is left for saving.
        let most = Control::new().with_memory_limit(u64::MAX).memory_limit();
        control.with_memory_limit(if most == u64::MAX {
            bytes
        } else {
            bytes.min(most / 4 * 3)
        })
    }

    /// For saving the end of a run. The default limit is half of the memory, and losing a result is
    /// worse than using more of it.
    pub(crate) fn control_for_saving(&self) -> Control {
        let control = self.control();
        let limit = control.memory_limit();
        if self.memory.is_some() {
            control
        } else {
            control.with_memory_limit(limit + limit / 2)
        }
    }

    pub(crate) fn tell_if_lowered(&self) {
        let limit = self.control().memory_limit();
        if self.memory.is_some_and(|wanted| limit < wanted) {
            console::note(format_args!(
                "to keep within ulimit, --memory is {} MiB",
                limit >> 20
            ));
        }
    }
}

pub(crate) fn theme_names() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(["light", "dark"]).try_map(|name| name.parse::<Theme>())
}

#[derive(Clone, Debug, Args)]
pub(crate) struct BackendChoice {
    /// What runs the pattern: see `gol backends`
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = backend_names())]
    pub(crate) backend: String,
}

fn backend_names() -> PossibleValuesParser {
    // Someone who asks for `gpu` in a build without it is told how to get it.
    let absent = gol::backend("gpu")
        .is_none()
        .then(|| PossibleValue::new("gpu").hide(true));
    PossibleValuesParser::new(
        gol::backends()
            .iter()
            .map(|backend| backend.name().into())
            .chain(absent),
    )
}

impl BackendChoice {
    pub(crate) fn backend(&self) -> Outcome<Registered> {
        gol::backend(&self.backend).copied().ok_or_else(|| {
            Failure::from(format!("this build has no {} backend", self.backend))
                .advising("install gol-cli again with --features gpu")
        })
    }
}

/// `observe` hears of each switch that `auto` makes.
pub(crate) fn observed_engine(
    backend: Registered,
    observe: impl Fn(&Switch) + Send + Sync + 'static,
) -> Box<dyn Engine> {
    if backend.name() == "auto" {
        Box::new(AutoEngine::new().with_observer(observe))
    } else {
        backend.engine()
    }
}
