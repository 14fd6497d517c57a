//! [`DeclaredBackend`]: the backend under test, with what its author declared about it.

use gol_core::Backend;

use super::erased::AnyBackend;
use crate::Capability;
use crate::cases::placement;
use crate::oracle::Space;

/// A backend, with either its capabilities or its one board.
#[derive(Clone)]
pub(super) struct DeclaredBackend {
    pub(super) backend: AnyBackend,
    /// This is empty for a board.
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

    /// The grid for a check that can run on any: the backend's board, or else the unbounded plane
    /// if that is declared, or else a square torus with the given side.
    pub(super) fn default_space(&self, torus_side: i64) -> Space {
        match self.board {
            Some(board) => board,
            None => placement::default_space(&self.capabilities, torus_side),
        }
    }
}
