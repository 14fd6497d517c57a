//! [`DeclaredBackend`]: the backend under test, with what its author declared about it.

use gol_core::Backend;

use super::erased::AnyBackend;
use crate::Capability;
use crate::cases::placement;
use crate::oracle::Space;

/// A backend, and its declaration. That is either a list of capabilities, or a **board**: the one
/// grid of a backend whose size is fixed.
#[derive(Clone)]
pub(super) struct DeclaredBackend {
    pub(super) backend: AnyBackend,
    /// The declared capabilities. A board has none.
    pub(super) capabilities: Vec<Capability>,
    board: Option<Space>,
}

impl DeclaredBackend {
    pub(super) fn with_capabilities<G: Backend + 'static>(capabilities: &[Capability]) -> Self {
        Self {
            backend: AnyBackend::of::<G>(),
            capabilities: capabilities.to_vec(),
            board: None,
        }
    }

    pub(super) fn on_board<G: Backend + 'static>(board: Space) -> Self {
        Self {
            backend: AnyBackend::of::<G>(),
            capabilities: Vec::new(),
            board: Some(board),
        }
    }

    pub(super) fn is_board(&self) -> bool {
        self.board.is_some()
    }

    /// The grid on which most checks run. That is the backend's board or the unbounded plane, if it
    /// declares either. Otherwise it is a square torus with the given side.
    pub(super) fn own_space_or_torus(&self, torus_side: i64) -> Space {
        match self.board {
            Some(board) => board,
            None => placement::unbounded_or_torus(&self.capabilities, torus_side),
        }
    }
}
