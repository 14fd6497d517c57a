//! Turns the libraries' errors into the Python package's exceptions.

use std::error::Error;
use std::fmt::Display;
use std::io;

use gol::{ErrorKind, cause_of};
use pyo3::prelude::*;

/// The exception classes, which are defined in `python/gol/_errors.py`.
mod exceptions {
    pyo3::import_exception!(gol._errors, Error);
    pyo3::import_exception!(gol._errors, FileError);
    pyo3::import_exception!(gol._errors, InputError);
    pyo3::import_exception!(gol._errors, LimitError);
}

/// An error that will become a Python exception. It can be made without holding Python's global
/// interpreter lock.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) kind: ErrorKind,
    /// Present if the failure was caused by an I/O error.
    io_cause: Option<IoCause>,
    message: String,
}

#[derive(Debug)]
struct IoCause {
    /// The operating system's error number. Not every I/O error has one.
    errno: Option<i32>,
}

impl Failure {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            kind,
            io_cause: None,
            message: message.to_string(),
        }
    }

    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    /// Converts an error that occurred while a pattern was advancing. Unlike `Failure::from`, this
    /// treats a cell beyond the backend's range of coordinates as a limit, and not as bad input.
    pub(crate) fn while_advancing(error: gol::Error) -> Self {
        Self::new(error.kind_during_run(), error)
    }

    /// Starts the message with the file or argument that it is about, as in `subject: message`.
    pub(crate) fn context(self, subject: impl Display) -> Self {
        Self {
            message: format!("{subject}: {}", self.message),
            ..self
        }
    }
}

/// Lets [`Failure::context`] be called on a `Result`.
pub(crate) trait Context<T> {
    /// Converts the error to a [`Failure`] whose message starts with `subject`.
    fn context(self, subject: impl Display) -> Result<T, Failure>;
}

impl<T, E: Into<Failure>> Context<T> for Result<T, E> {
    fn context(self, subject: impl Display) -> Result<T, Failure> {
        self.map_err(|error| error.into().context(subject))
    }
}

/// Looks for a [`gol::Error`] in the error's chain of causes, and uses its kind. Any other error,
/// such as a parse error, counts as bad input.
impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let kind = match cause_of::<gol::Error>(&error) {
            Some(cause) => cause.kind(),
            None => ErrorKind::BadInput,
        };
        let io_cause = cause_of::<io::Error>(&error).map(|cause| IoCause {
            errno: cause.raw_os_error(),
        });
        Self {
            kind,
            io_cause,
            message: error.to_string(),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        let message = failure.message;
        match failure.kind {
            ErrorKind::BadInput => match failure.io_cause {
                Some(cause) => file_error(message, cause.errno),
                None => exceptions::InputError::new_err(message),
            },
            ErrorKind::Limit => exceptions::LimitError::new_err(message),
            ErrorKind::Cancelled | ErrorKind::Fault => exceptions::Error::new_err(message),
        }
    }
}

/// Makes a `gol.FileError` whose `errno` attribute is set.
fn file_error(message: String, errno: Option<i32>) -> PyErr {
    let error = exceptions::FileError::new_err(message);
    match Python::attach(|py| error.value(py).setattr("errno", errno)) {
        Ok(()) => error,
        Err(setattr_error) => setattr_error,
    }
}
