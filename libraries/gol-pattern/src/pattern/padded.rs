//! A pattern under a larger root, so that it lines up with another.

use super::{Id, Pattern};
use crate::{Block, Quadtree};

/// It shares the pattern's squares, and has only the few above them to itself.
#[derive(Clone, Debug)]
pub(super) struct Padded {
    pattern: Pattern,
    /// The squares of each level from that of the pattern's root up.
    upper: Vec<Vec<[Id; 4]>>,
}

impl Padded {
    /// The root is of this level, or the pattern's own if that is higher.
    pub(super) fn new(pattern: &Pattern, level: u32) -> Self {
        let mut root = pattern.parts(pattern.level(), pattern.root().unwrap_or(0));
        let mut upper = Vec::new();
        for _ in pattern.level()..level {
            let around = |corner: usize| {
                std::array::from_fn(|at| if at == 3 - corner { root[corner] } else { 0 })
            };
            upper.push((0..4).map(around).collect());
            root = std::array::from_fn(|corner| {
                if root[corner] == 0 {
                    0
                } else {
                    corner as Id + 1
                }
            });
        }
        upper.push(vec![root]);
        Self {
            pattern: pattern.clone(),
            upper,
        }
    }

    pub(super) fn level(&self) -> u32 {
        self.pattern.level() + self.upper.len() as u32 - 1
    }

    pub(super) fn root(&self) -> Id {
        self.pattern.root().unwrap_or(0)
    }

    pub(super) fn parts(&self, level: u32, square: Id) -> [Id; 4] {
        match level.checked_sub(self.pattern.level()) {
            Some(above) if square != 0 => self.upper[above as usize][square as usize - 1],
            _ => self.pattern.parts(level, square),
        }
    }

    pub(super) fn rows(&self, square: Id) -> &Block {
        self.pattern.rows(square)
    }
}
