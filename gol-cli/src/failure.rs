//! How a command ends badly: what to say, what to advise, and the exit code.

use std::error::Error;
use std::fmt::{self, Display};
use std::io;

use gol::{ErrorKind, cause_of};

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    exit: Exit,
    message: String,
    advice: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    ClosedPipe = 0,
    BadInput = 1,
    BadUsage = 2,
    Limit = 3,
    Interrupted = 130,
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self {
            exit: Exit::BadUsage,
            message: message.into(),
            advice: None,
        }
    }

    /// Names the file, or the moment, that the failure is about.
    pub(crate) fn about(self, subject: impl Display) -> Self {
        Self {
            message: format!("{subject}: {}", self.message),
            ..self
        }
    }

    /// For an error in the middle of a run.
    pub(crate) fn of_run(error: gol::Error) -> Self {
        Self {
            exit: error.kind_in_a_run().into(),
            ..error.into()
        }
    }

    pub(crate) fn advising(self, advice: &'static str) -> Self {
        Self {
            advice: Some(advice),
            ..self
        }
    }

    pub(crate) fn is_limit(&self) -> bool {
        self.exit == Exit::Limit
    }

    /// Whether the reader of the output has gone. That needs no message.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.exit == Exit::ClosedPipe
    }

    pub(crate) fn advice(&self) -> Option<&'static str> {
        self.advice
    }

    pub(crate) fn exit_code(&self) -> u8 {
        self.exit as u8
    }

    fn caused_by(error: &(dyn Error + 'static)) -> Self {
        let (exit, advice) = match (
            cause_of::<gol::Error>(error),
            cause_of::<io::Error>(error).map(io::Error::kind),
        ) {
            (_, Some(io::ErrorKind::BrokenPipe)) => (Exit::ClosedPipe, None),
            (_, Some(io::ErrorKind::NotFound)) => (Exit::BadInput, Some("check the path")),
            (_, Some(io::ErrorKind::StorageFull)) => (
                Exit::BadInput,
                Some("free some space; any old file is as it was"),
            ),
            (Some(cause), _) => (cause.kind().into(), advice_for(cause)),
            _ => (Exit::BadInput, None),
        };
        Self {
            exit,
            message: error.to_string(),
            advice,
        }
    }
}

fn advice_for(error: &gol::Error) -> Option<&'static str> {
    Some(match error {
        gol::Error::MemoryLimit { .. } => "allow more with --memory, such as --memory 16G",
        gol::Error::OutOfRange(_) => "the hashlife and bigint backends have no such range",
        gol::Error::UnsupportedRule(rule) if rule.as_history().is_some() => {
            "leave out --backend, or add --alive-cells to drop the markings"
        }
        gol::Error::UnsupportedRule(_) | gol::Error::UnsupportedTopology(_) => {
            "leave out --backend: the default runs every rule on every grid"
        }
        gol::Error::FillsEmptySpace(_) => "add the grid with --rule",
        gol::Error::NeedsFiniteGrid => "for example, add --rule B3/S23:T64,64",
        gol::Error::RulesDisagree(_) => "name one rule for all with --rule",
        gol::Error::DoesNotFit { .. } => "name a larger grid with --rule, or no grid",
        _ => return None,
    })
}

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::BadInput | ErrorKind::Fault => Self::BadInput,
            ErrorKind::Limit => Self::Limit,
            ErrorKind::Cancelled => Self::Interrupted,
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self {
            exit: Exit::BadInput,
            message,
            advice: None,
        }
    }
}

impl From<Box<dyn Error + Send + Sync>> for Failure {
    fn from(error: Box<dyn Error + Send + Sync>) -> Self {
        Self::caused_by(&*error)
    }
}

macro_rules! caused_by {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::caused_by(&error)
            }
        }
    )*};
}

caused_by!(
    io::Error,
    gol::Error,
    gol::FileError,
    gol::ParseRuleError,
    gol_census::CensusError
);
caused_by!(gol_render::RenderError, png::EncodingError);
