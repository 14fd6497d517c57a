//! Turns the library's errors into the package's exceptions.

use std::error::Error;
use std::fmt::Display;
use std::io;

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
    pub(crate) kind: Kind,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Input,
    /// With the system's number for it.
    File(Option<i32>),
    Limit,
    Cancelled,
    /// Of a device or a fork, or a bug.
    Fault,
}

impl Failure {
    pub(crate) fn new(kind: Kind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(Kind::Input, message)
    }

    /// Names the file, or the argument, that the failure is about.
    pub(crate) fn about(self, subject: impl Display) -> Self {
        Self::new(self.kind, format_args!("{subject}: {}", self.message))
    }

    /// For an error in the middle of a run, where the edge of a backend's range is a limit and not bad input.
    pub(crate) fn of_run(error: gol::Error) -> Self {
        if let gol::Error::OutOfRange(_) = error { Self::new(Kind::Limit, error) } else { error.into() }
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let mut causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        let kind = causes.find_map(|cause| match cause.downcast_ref() {
            Some(gol::Error::Cancelled) => Some(Kind::Cancelled),
            Some(gol::Error::Backend(_)) => Some(Kind::Fault),
            Some(cause) if cause.is_limit() => Some(Kind::Limit),
            _ => cause.downcast_ref().map(|cause: &io::Error| Kind::File(cause.raw_os_error())),
        });
        Self::new(kind.unwrap_or(Kind::Input), error)
    }
}

impl From<Failure> for PyErr {
    fn from(Failure { kind, message }: Failure) -> Self {
        match kind {
            Kind::Input => exceptions::InputError::new_err(message),
            Kind::File(number) => {
                let error = exceptions::FileError::new_err(message);
                Python::attach(|py| error.value(py).setattr("errno", number)).err().unwrap_or(error)
            }
            Kind::Limit => exceptions::LimitError::new_err(message),
            Kind::Cancelled | Kind::Fault => exceptions::Error::new_err(message),
        }
    }
}

/// For `map_err`: names what an error is about.
pub(crate) fn about<E: Into<Failure>>(subject: impl Display) -> impl FnOnce(E) -> Failure {
    move |error| error.into().about(subject)
}
