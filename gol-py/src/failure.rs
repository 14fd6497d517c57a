//! Turns the library's errors into the package's exceptions.

use std::error::Error;
use std::fmt::Display;
use std::io;

use gol::{ErrorKind, cause_of};
use pyo3::prelude::*;

mod exceptions {
    pyo3::import_exception!(gol._errors, Error);
    pyo3::import_exception!(gol._errors, FileError);
    pyo3::import_exception!(gol._errors, InputError);
    pyo3::import_exception!(gol._errors, LimitError);
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// An exception that can be made without Python's lock.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) kind: ErrorKind,
    /// If a file was at fault, the system's number for that, if it has one.
    errno: Option<Option<i32>>,
    message: String,
}

impl Failure {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            kind,
            errno: None,
            message: message.to_string(),
        }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    /// Names the file, or the argument, that the failure is about.
    pub(crate) fn about(self, subject: impl Display) -> Self {
        Self {
            message: format!("{subject}: {}", self.message),
            ..self
        }
    }

    /// For an error in the middle of a run.
    pub(crate) fn of_run(error: gol::Error) -> Self {
        Self::new(error.kind_in_a_run(), error)
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let kind = cause_of::<gol::Error>(&error).map_or(ErrorKind::BadInput, gol::Error::kind);
        let errno = cause_of::<io::Error>(&error).map(io::Error::raw_os_error);
        Self {
            kind,
            errno,
            message: error.to_string(),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(
        Failure {
            kind,
            errno,
            message,
        }: Failure,
    ) -> Self {
        match (kind, errno) {
            (ErrorKind::BadInput, None) => exceptions::InputError::new_err(message),
            (ErrorKind::BadInput, Some(number)) => {
                let error = exceptions::FileError::new_err(message);
                Python::attach(|py| error.value(py).setattr("errno", number))
                    .err()
                    .unwrap_or(error)
            }
            (ErrorKind::Limit, _) => exceptions::LimitError::new_err(message),
            (ErrorKind::Cancelled | ErrorKind::Fault, _) => exceptions::Error::new_err(message),
        }
    }
}

/// For `map_err`: names what an error is about.
pub(crate) fn about<E: Into<Failure>>(subject: impl Display) -> impl FnOnce(E) -> Failure {
    move |error| error.into().about(subject)
}
