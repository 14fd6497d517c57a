//! Keeps a [`Census`] in a file: opens it, saves it, and saves it regularly while it runs.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use gol::{Control, Error, FileError};

use crate::{Census, CensusError};

/// The time between saves, which is about the most work that is lost if the process is killed.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);
/// An estimate of the memory that each byte of a file takes, as text and once it is parsed.
const MEMORY_PER_FILE_BYTE: u64 = 12;
const MIB: u64 = 1 << 20;
/// A census may hold 4 MiB of counts under any memory limit. Those make a file of at most about 1.5
/// MiB, which must open again under the same limit.
const FILE_BYTES_ALWAYS_ALLOWED: u64 = 3 * MIB / 2;

impl Census {
    /// Checks that saving this census at `path` would lose nothing. The file must be missing or
    /// empty, or hold a census whose soups this one has all counted.
    ///
    /// # Errors
    /// If the file is not a census, or has counted a soup that this census has not.
    pub fn require_safe_to_replace(
        &self,
        path: &Path,
        control: &Control,
    ) -> Result<(), CensusError> {
        let is_missing_or_empty = !gol::is_non_empty_file(path);
        if is_missing_or_empty {
            return Ok(());
        }
        let cause = match Self::open(path, control) {
            Ok(saved) if self.includes(&saved) => return Ok(()),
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
    /// [`CensusError::File`] if the file cannot be read or is too large, or any error of
    /// [`from_json`](Self::from_json).
    pub fn open(path: impl AsRef<Path>, control: &Control) -> Result<Self, CensusError> {
        let bytes = read_within_memory(path.as_ref(), control).map_err(CensusError::File)?;
        Self::from_json(bytes)
    }

    /// Writes the census file, [whole or not at all](gol::replace_file).
    ///
    /// # Errors
    /// [`CensusError::File`] if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), CensusError> {
        gol::replace_file(path, |file| writeln!(file, "{}", self.to_json()))
            .map_err(|error| CensusError::File(error.into()))
    }

    /// Like [`run`](Self::run), but calls `save` about every ten seconds, and once more when the
    /// run ends, even if it ends with an error.
    ///
    /// ```
    /// use std::error::Error;
    ///
    /// use gol_census::Census;
    ///
    /// let path = std::env::temp_dir().join("ten-soups.json");
    /// let control = &gol::Control::new();
    /// let save = |census: &Census| -> Result<(), Box<dyn Error>> { Ok(census.save(&path)?) };
    /// Census::new(7, 10).run_saving(save, control)?;
    /// assert_eq!(Census::open(&path, control)?.soups(), 10);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first error that `save` returns, or any error of `run`.
    pub fn run_saving<E: From<Error>>(
        &mut self,
        mut save: impl FnMut(&Self) -> Result<(), E>,
        control: &Control,
    ) -> Result<(), E> {
        let mut interval = SAVE_INTERVAL;
        loop {
            let started = Instant::now();
            let is_time_to_save = move || started.elapsed() > interval;
            let soups_before = self.soups();
            let result = self.run(&control.clone().with_stop_when(is_time_to_save));

            // Stopping abandons the soups that are in progress. So a soup that takes longer than
            // the interval would never finish unless the interval grew.
            if self.soups() == soups_before {
                interval *= 2;
            }
            save(self)?;

            let was_stopped = matches!(result, Err(Error::Cancelled));
            let was_stopped_only_to_save = was_stopped && control.check_cancelled().is_ok();
            if !was_stopped_only_to_save {
                return result.map_err(E::from);
            }
        }
    }
}

/// Reads a census file's bytes. Fails if there would not be enough memory to parse them.
fn read_within_memory(path: &Path, control: &Control) -> Result<Vec<u8>, FileError> {
    let max_bytes = control.memory_left() / MEMORY_PER_FILE_BYTE + FILE_BYTES_ALWAYS_ALLOWED;
    // Reading one byte more than the maximum is enough to show that the file is too large.
    let mut bytes = Vec::new();
    File::open(path)?
        .take(max_bytes + 1)
        .read_to_end(&mut bytes)?;
    let bytes_read = bytes.len() as u64;
    if bytes_read > max_bytes {
        let bytes_needed = bytes_read * MEMORY_PER_FILE_BYTE;
        return Err(control.memory_limit_error(bytes_needed).into());
    }
    Ok(bytes)
}
