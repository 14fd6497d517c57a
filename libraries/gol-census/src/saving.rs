//! Keeps a census in a file: opens it, saves it, and saves it now and then while it runs.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use gol::{Control, Error};

use crate::{Census, CensusError};

/// About the most work that a kill can lose.
const BETWEEN_SAVES: Duration = Duration::from_secs(10);
/// What a byte of the file comes to, as text and as tables.
const MEMORY_PER_BYTE: u64 = 12;
/// A census may write so many bytes under any limit.
const BYTES_ALWAYS_ALLOWED: u64 = 3 << 19;

impl Census {
    /// Refuses to put this census in the place of a file that holds anything else.
    ///
    /// # Errors
    /// If the file is no census, or has a soup that this one lacks.
    pub fn require_all_soups_kept(
        &self,
        path: &Path,
        control: &Control,
    ) -> Result<(), CensusError> {
        if !gol::holds_something(path) {
            return Ok(());
        }
        let cause = match Self::open(path, control) {
            Ok(old) if self.includes(&old) => return Ok(()),
            Ok(_) => "it has soups that are not in the result",
            Err(CensusError::Unreadable(_)) => "it is not a census file that can be read",
            Err(error) => return Err(error),
        };
        Err(CensusError::Unsuitable(format!(
            "{cause}, so it was not replaced. Name another file, or delete this one"
        )))
    }

    /// Reads a census file, within the memory limit.
    ///
    /// # Errors
    /// [`CensusError::File`] if it cannot be read or is too large, and those of
    /// [`from_json`](Self::from_json).
    pub fn open(path: impl AsRef<Path>, control: &Control) -> Result<Self, CensusError> {
        let most = control.memory_limit() / MEMORY_PER_BYTE + BYTES_ALWAYS_ALLOWED;
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
            .map_err(of_file)?;
        if bytes.len() as u64 > most {
            control
                .check_memory(bytes.len() as u64 * MEMORY_PER_BYTE)
                .map_err(of_file)?;
        }
        Self::from_json(bytes)
    }

    /// Writes the census file, [whole or not at all](gol::replace_file).
    ///
    /// # Errors
    /// [`CensusError::File`] if it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), CensusError> {
        gol::replace_file(path, |out| writeln!(out, "{}", self.to_json())).map_err(of_file)
    }

    /// As [`run`](Self::run), and calls `save` about every ten seconds and at the end, however the
    /// run ends.
    ///
    /// ```
    /// use gol_census::Census;
    ///
    /// let (path, control) = (std::env::temp_dir().join("ten-soups.json"), &gol::Control::new());
    /// let save = |census: &Census| Ok::<_, Box<dyn std::error::Error>>(census.save(&path)?);
    /// Census::new(7, 10).run_saving(save, control)?;
    /// assert_eq!(Census::open(&path, control)?.soups(), 10);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first that `save` gives, or those of `run`.
    pub fn run_saving<E: From<Error>>(
        &mut self,
        mut save: impl FnMut(&Self) -> Result<(), E>,
        control: &Control,
    ) -> Result<(), E> {
        let mut interval = BETWEEN_SAVES;
        loop {
            let started = Instant::now();
            let before = self.soups();
            let outcome = self.run(
                &control
                    .clone()
                    .with_stop_when(move || started.elapsed() > interval),
            );
            // Stopping drops the soups in progress, so it must come less often than they end.
            interval *= if self.soups() == before { 2 } else { 1 };
            save(self)?;
            if !matches!(outcome, Err(Error::Cancelled)) || control.check_cancelled().is_err() {
                return Ok(outcome?);
            }
        }
    }
}

fn of_file(cause: impl Into<gol::FileError>) -> CensusError {
    CensusError::File(cause.into())
}
