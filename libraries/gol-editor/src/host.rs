//! The trait through which a front end supplies the editor with engines, random numbers and files.

use std::error::Error;

use gol::{Control, Engine, PatternFile, Warning};

/// The result of something that the user asked for. An error's text is shown to the user unchanged.
pub type HostResult<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// What the editor needs from the program that it runs in.
pub trait Host: Send {
    /// A new engine, with no pattern loaded.
    fn engine(&self) -> Box<dyn Engine>;

    /// The name of the backend in use by the last engine that [`engine`](Self::engine) returned.
    fn backend_name(&self) -> String;

    /// The seed for a new soup, which is a rectangle of random cells.
    fn random_seed(&self) -> u64;

    /// Whether saving under this name would replace an existing file.
    ///
    /// # Errors
    /// If nothing can be saved under that name.
    fn would_replace(&self, name: &str) -> HostResult<bool>;

    /// Saves a pattern, and returns a warning for each thing that the format could not hold.
    ///
    /// # Errors
    /// If the pattern was not saved.
    fn save(&self, file: &PatternFile, name: &str, control: &Control) -> HostResult<Vec<Warning>>;

    /// Keeps unsaved edits when the program is about to end, by saving the pattern. The host
    /// chooses a new name, so that no file is replaced. Returns the name, or `None` if the save
    /// failed.
    fn rescue(&self, file: &PatternFile, control: &Control) -> Option<String>;
}
