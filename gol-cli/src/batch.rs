//! Commands that take many patterns: each is worked on by some thread, and the results are printed
//! in order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError, RwLock, mpsc};

use clap::{Args, ValueHint};
use gol::Control;
use serde_json::{Map, Value, json};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::{PATTERN_HELP, Reading, is_standard_stream, name_of};
use crate::options::Json;
use crate::progress::Progress;
use crate::report::Report;

/// Threads start no more patterns while this much is waiting to be printed. It is a few hundred
/// usual answers.
const MAX_BACKLOG_BYTES: usize = 2 << 20;
/// What an answer takes besides its text, measured on the JSON of `run`.
const BYTES_PER_ANSWER: usize = 4096;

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
                    Map::from_iter(
                        file.into_iter()
                            .chain(object.as_object().cloned().unwrap_or_default()),
                    )
                    .into(),
                )
            }
            Self::Text(text) => {
                Self::Text(Report::line("file", gol::text::printable(&name_of(pattern))) + &text)
            }
        }
    }
}

impl Sources {
    /// The pattern, unless there are several.
    pub(crate) fn only(&self) -> Option<&Path> {
        if let [only] = &self.patterns[..] {
            Some(only)
        } else {
            None
        }
    }

    /// Prints what `describe` says of each pattern. If there are several, one that fails does not
    /// stop the rest.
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
        let following = progress.following(Control::new());
        let mut failures = 0;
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

pub(crate) fn require_one_standard_input<'a>(
    patterns: impl IntoIterator<Item = &'a PathBuf>,
) -> Outcome {
    match patterns
        .into_iter()
        .filter(|pattern| is_standard_stream(pattern))
        .count()
    {
        ..2 => Ok(()),
        _ => Err(Failure::usage(
            "- is given more than once, and standard input holds only one pattern",
        )),
    }
}

fn print_one(
    pattern: &Path,
    outcome: Outcome<Description>,
    format: &Json,
    is_first: bool,
) -> Outcome {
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

/// Each thread has a share of the memory. Work that meets a limit there is done again alone, with
/// all of it, so no result depends on the other patterns.
fn in_order(
    patterns: &[PathBuf],
    control: &Control,
    work: impl Fn(&Path, &Control) -> Outcome<Description> + Sync,
    mut take: impl FnMut(usize, Outcome<Description>) -> Outcome,
) -> Outcome {
    let workers = control.threads().min(patterns.len());
    let threads_each = control.threads() / workers;
    let bytes_each = control.memory_limit() / workers as u64;
    let next = AtomicUsize::new(0);
    let memory = RwLock::new(());
    let attempt = |pattern: &Path| {
        // What is read from a stream cannot be read again.
        let is_stream = is_standard_stream(pattern) || crate::output::may_block(pattern);
        let shared = (workers > 1 && !is_stream).then(|| {
            let _sharing = memory.read().unwrap_or_else(PoisonError::into_inner);
            work(
                pattern,
                &control
                    .clone()
                    .with_memory_limit(bytes_each)
                    .with_threads(threads_each),
            )
        });
        shared
            .filter(|outcome| !outcome.as_ref().is_err_and(Failure::is_limit))
            .unwrap_or_else(|| {
                let _alone = memory.write().unwrap_or_else(PoisonError::into_inner);
                work(pattern, control)
            })
    };
    let backlog = Backlog::default();
    let next_answer = || {
        backlog.wait_for_room();
        let at = next.fetch_add(1, Ordering::Relaxed);
        let outcome = attempt(patterns.get(at)?);
        let bytes = BYTES_PER_ANSWER
            + outcome
                .as_ref()
                .map_or(0, |description| description.lines().len());
        Some((at, outcome, backlog.add(bytes)))
    };
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; workers] {
            let mut answers = std::iter::from_fn(&next_answer);
            std::thread::Builder::new()
                .spawn_scoped(scope, move || answers.all(|done| sender.send(done).is_ok()))?;
        }
        let mut waiting = BTreeMap::new();
        let mut due = 0;
        for (at, outcome, share) in results {
            waiting.insert(at, (outcome, share));
            while let Some((outcome, _share)) = waiting.remove(&due) {
                take(due, outcome)?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// The bytes of the answers that are yet to be printed, because the reader or an earlier pattern is
/// slow.
#[derive(Default)]
struct Backlog {
    bytes: Mutex<usize>,
    has_shrunk: Condvar,
}

/// One answer's bytes in the backlog, until this is dropped.
struct BacklogShare<'a>(&'a Backlog, usize);

impl Backlog {
    /// Patterns are taken in order, so the answer that is due is never one that waits here.
    fn wait_for_room(&self) {
        let bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        drop(
            self.has_shrunk
                .wait_while(bytes, |bytes| *bytes > MAX_BACKLOG_BYTES),
        );
    }

    fn add(&self, bytes: usize) -> BacklogShare<'_> {
        *self.bytes.lock().unwrap_or_else(PoisonError::into_inner) += bytes;
        BacklogShare(self, bytes)
    }
}

impl Drop for BacklogShare<'_> {
    fn drop(&mut self) {
        *self.0.bytes.lock().unwrap_or_else(PoisonError::into_inner) -= self.1;
        self.0.has_shrunk.notify_all();
    }
}
