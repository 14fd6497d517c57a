//! What the editor needs of the program that it runs in.

use std::error::Error;

use gol::{Control, Engine, PatternFile, Warning};

/// An error is shown to the user as it is.
pub type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// What the editor needs of the program that it runs in.
pub trait Host: Send {
    /// A new engine, with nothing loaded.
    fn engine(&self) -> Box<dyn Engine>;

    /// What the last of those engines is running on.
    fn backend_name(&self) -> String;

    /// A number for a new soup.
    fn random_seed(&self) -> u64;

    /// Whether saving under this name would replace something.
    ///
    /// # Errors
    /// If nothing can be saved under that name.
    fn would_replace(&self, name: &str) -> Outcome<bool>;

    /// Saves a pattern, and returns what its format could not hold.
    ///
    /// # Errors
    /// If it was not saved.
    fn save(&self, file: &PatternFile, name: &str, control: &Control) -> Outcome<Vec<Warning>>;

    /// Saves a pattern where that replaces nothing, and says where, if it can.
    fn rescue(&self, file: &PatternFile, control: &Control) -> Option<String>;
}
