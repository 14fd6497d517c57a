//! [`DeclaredBackend`]: the backend under test, with what its author declared about it.

use gol_core::Backend;

use super::erased::AnyBackend;
use crate::Capability;
use crate::cases::placement;
use crate::oracle::Space;

/// A backend, with either its list of capabilities or its **board**. A board is the fixed size and
/// edges of a backend that supports no others.
#[derive(Clone)]
pub(super) struct DeclaredBackend {
    pub(super) backend: AnyBackend,
    /// The declared capabilities. A backend with a board has none.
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

    /// The space in which most checks run. It is the backend's board or the unbounded plane, if the
    /// backend declares either, and otherwise a square torus with the given side.
    pub(super) fn own_space_or_torus(&self, torus_side: i64) -> Space {
        match self.board {
            Some(board) => board,
            None => placement::unbounded_or_torus(&self.capabilities, torus_side),
        }
    }
}
