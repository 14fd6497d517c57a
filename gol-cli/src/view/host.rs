//! What the command gives the editor: a backend, a source of soups, and the file system.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use gol::{Control, Engine, PatternFile, Registered, Warning, Writer};
use gol_editor::{Host, Outcome};

use crate::options::observed_engine;

pub(super) struct Computer {
    backend: Registered,
    /// The backend that `auto` is using.
    delegate: Arc<Mutex<Option<&'static str>>>,
}

impl Computer {
    pub(super) fn with(backend: Registered) -> Box<Self> {
        Box::new(Self {
            backend,
            delegate: Arc::default(),
        })
    }
}

impl Host for Computer {
    fn engine(&self) -> Box<dyn Engine> {
        let delegate = self.delegate.clone();
        observed_engine(self.backend, move |switch| {
            *delegate.lock().unwrap_or_else(PoisonError::into_inner) = Some(switch.backend);
        })
    }

    fn backend_name(&self) -> String {
        match *self.delegate.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(delegate) => format!("{} ({delegate})", self.backend.name()),
            None => self.backend.name().into(),
        }
    }

    fn random_seed(&self) -> u64 {
        SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos() as u64
    }

    fn would_replace(&self, name: &str) -> Outcome<bool> {
        Writer::for_path(name).map(drop)?;
        Ok(gol::holds_something(Path::new(name)))
    }

    fn save(&self, file: &PatternFile, name: &str, control: &Control) -> Outcome<Vec<Warning>> {
        Ok(Writer::for_path(name)?
            .with_control(control)
            .save(file, name)?)
    }

    fn rescue(&self, file: &PatternFile, control: &Control) -> Option<String> {
        let path = crate::output::rescue(file, Path::new("."), control)?;
        Some(path.display().to_string())
    }
}
