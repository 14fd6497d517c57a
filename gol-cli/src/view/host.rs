//! What the viewer's logic, in the crate `gol-editor`, needs from the outside world: an engine to
//! run the pattern, random seeds, and the file system.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use gol::{Control, Engine, PatternFile, RegisteredBackend, Warning, Writer};
use gol_editor::{Host, HostResult};

use crate::options::engine_with_observer;
use crate::output;

/// The command's implementation of [`Host`].
pub(super) struct CommandHost {
    /// The backend that the user chose.
    backend: RegisteredBackend,
    /// The name of the backend that `auto` last switched to, if the user chose `auto`.
    auto_choice: Arc<Mutex<Option<&'static str>>>,
}

impl CommandHost {
    pub(super) fn new(backend: RegisteredBackend) -> Self {
        Self {
            backend,
            auto_choice: Arc::default(),
        }
    }
}

impl Host for CommandHost {
    fn engine(&self) -> Box<dyn Engine> {
        let auto_choice = Arc::clone(&self.auto_choice);
        engine_with_observer(self.backend, move |switch| {
            *auto_choice.lock().unwrap_or_else(PoisonError::into_inner) = Some(switch.backend);
        })
    }

    fn backend_name(&self) -> String {
        let name = self.backend.name();
        let auto_choice = self
            .auto_choice
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        match *auto_choice {
            Some(choice) => format!("{name} ({choice})"),
            None => name.to_owned(),
        }
    }

    fn random_seed(&self) -> u64 {
        let time_since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        time_since_epoch.as_nanos() as u64
    }

    fn would_replace(&self, name: &str) -> HostResult<bool> {
        // Making a writer checks the extension, so that a bad name is refused before the user is
        // asked about replacing the file.
        let _writer = Writer::for_path(name)?;
        Ok(gol::is_non_empty_file(Path::new(name)))
    }

    fn save(&self, file: &PatternFile, name: &str, control: &Control) -> HostResult<Vec<Warning>> {
        let writer = Writer::for_path(name)?.with_control(control);
        let warnings = writer.save(file, name)?;
        Ok(warnings)
    }

    fn rescue(&self, file: &PatternFile, control: &Control) -> Option<String> {
        let current_folder = Path::new(".");
        let path = output::rescue(file, current_folder, control)?;
        Some(path.display().to_string())
    }
}
