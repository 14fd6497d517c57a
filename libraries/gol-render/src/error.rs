//! [`RenderError`]: the reasons why a picture cannot be drawn.

use std::io;

/// Why a picture could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A setting has an invalid value.
    #[error("{cause}")]
    #[non_exhaustive]
    Setting {
        /// The name of the setting's field in [`Renderer`](crate::Renderer). A colour that cannot
        /// be parsed has the name `colour`, whichever field it was meant for.
        name: &'static str,
        /// What is wrong with the value.
        cause: String,
    },
    /// Running the pattern or reading its cells failed. For example, the work was cancelled or
    /// reached the memory limit.
    #[error("{0}")]
    Run(#[from] gol::Error),
    /// The picture could not be written.
    #[error("{0}")]
    Io(#[from] io::Error),
}

impl RenderError {
    pub(crate) fn setting(name: &'static str, cause: impl Into<String>) -> Self {
        Self::Setting {
            name,
            cause: cause.into(),
        }
    }
}
