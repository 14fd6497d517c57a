//! Commands that take many patterns: each is worked on by some thread, and the results are printed in order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock, mpsc};

use clap::{Args, ValueHint};
use gol::Control;
use serde_json::{Map, Value, json};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::{PATTERN_HELP, Reading, is_standard_stream, name_of};
use crate::options::Json;
use crate::progress::Progress;
use crate::report::Report;

#[derive(Debug, Args)]
pub(crate) struct Sources {
    #[arg(required = true, value_name = "PATTERN", help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    patterns: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

/// What a command says of one pattern.
pub(crate) enum Description {
    Json(Value),
    Text(String),
}

impl Description {
    pub(crate) fn lines(&self) -> String {
        match self {
            Self::Json(object) => object.to_string(),
            Self::Text(text) => text.trim_end().into(),
        }
    }

    fn naming(self, pattern: &Path) -> Self {
        match self {
            Self::Json(object) => {
                let file = [("file".to_owned(), pattern.to_string_lossy().into())];
                Self::Json(
                    Map::from_iter(file.into_iter().chain(object.as_object().cloned().unwrap_or_default())).into(),
                )
            }
            Self::Text(text) => Self::Text(Report::line("file", console::printable(&name_of(pattern))) + &text),
        }
    }
}

impl Sources {
    /// The pattern, unless there are several.
    pub(crate) fn only(&self) -> Option<&Path> {
        if let [only] = &self.patterns[..] { Some(only) } else { None }
    }

    /// Prints what `describe` says of each pattern. If there are several, one that fails does not stop the rest.
    pub(crate) fn describe_each(
        &self,
        format: &Json,
        control: &Control,
        describe: impl Fn(&Path, &Control) -> Outcome<Description> + Sync,
    ) -> Outcome {
        if let Some(only) = self.only() {
            return console::print(describe(only, control)?.lines());
        }
        require_one_standard_input(&self.patterns)?;
        // A mistake in the flags is no pattern's fault.
        self.reading.reader(control).map(drop)?;
        let progress = Progress::new("pattern", 0u32.into(), self.patterns.len().into());
        let (following, mut failures) = (progress.following(Control::new()), 0);
        let printed = in_order(&self.patterns, control, describe, |at, outcome| {
            following.report(|| (at + 1).into());
            failures += usize::from(outcome.is_err());
            progress.aside(|| print_one(&self.patterns[at], outcome, format, at == 0))
        });
        progress.clear();
        printed?;
        if failures == 0 {
            Ok(())
        } else {
            Err(format!("{failures} of {} patterns failed", self.patterns.len()).into())
        }
    }
}

pub(crate) fn require_one_standard_input<'a>(patterns: impl IntoIterator<Item = &'a PathBuf>) -> Outcome {
    match patterns.into_iter().filter(|pattern| is_standard_stream(pattern)).count() {
        ..2 => Ok(()),
        _ => Err(Failure::usage("- is given more than once, and standard input holds only one pattern")),
    }
}

fn print_one(pattern: &Path, outcome: Outcome<Description>, format: &Json, is_first: bool) -> Outcome {
    let description = match outcome {
        Ok(description) => description,
        Err(failure) if format.json => Description::Json(json!({ "error": failure.to_string() })),
        Err(failure) => {
            console::report(failure);
            return Ok(());
        }
    };
    let gap = if format.json || is_first { "" } else { "\n" };
    console::print(format_args!("{gap}{}", description.naming(pattern).lines()))
}

/// Each thread has a share of the memory. Work that meets a limit there is done again alone, with all of it, so no
/// result depends on the other patterns.
fn in_order<T: Send>(
    patterns: &[PathBuf],
    control: &Control,
    work: impl Fn(&Path, &Control) -> Outcome<T> + Sync,
    mut take: impl FnMut(usize, Outcome<T>) -> Outcome,
) -> Outcome {
    let workers = control.threads().min(patterns.len());
    let share = control.clone().with_threads(control.threads() / workers);
    let share = share.with_memory_limit(control.memory_limit() / workers as u64);
    let (next, memory, (sender, results)) = (AtomicUsize::new(0), RwLock::new(()), mpsc::channel());
    let attempt = |pattern: &Path| {
        // What is read from a stream cannot be read again.
        let is_stream = is_standard_stream(pattern) || crate::output::may_block(pattern);
        let shared = (workers > 1 && !is_stream).then(|| {
            let _sharing = memory.read().unwrap_or_else(PoisonError::into_inner);
            work(pattern, &share)
        });
        shared.filter(|outcome| !outcome.as_ref().is_err_and(Failure::is_limit)).unwrap_or_else(|| {
            let _alone = memory.write().unwrap_or_else(PoisonError::into_inner);
            work(pattern, control)
        })
    };
    std::thread::scope(|scope| {
        for sender in vec![sender; workers] {
            let mut jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .map_while(|at| Some((at, attempt(patterns.get(at)?))));
            std::thread::Builder::new().spawn_scoped(scope, move || jobs.all(|done| sender.send(done).is_ok()))?;
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (at, outcome) in results {
            waiting.insert(at, outcome);
            while let Some(outcome) = waiting.remove(&due) {
                take(due, outcome)?;
                due += 1;
            }
        }
        Ok(())
    })
}
