//! `Ash`: what a soup settled into.

use std::rc::Rc;

use gol_objects::cluster::{Cluster, PeriodicShape};
use gol_objects::list_rule::ListRule;

/// What a soup settled into.
#[derive(Debug)]
pub(super) struct Ash {
    /// Each, with a generation at which it was in its first phase.
    pub(super) shapes: Vec<(Rc<PeriodicShape>, u64)>,
    /// A generation by which the soup had settled.
    pub(super) settled_by: u64,
    /// Where its shapes were then, if it was found by a try. That can come long after it settled.
    pub(super) clusters: Option<Vec<Cluster>>,
}

impl Ash {
    /// The soup is these clusters at this generation.
    pub(super) fn of(clusters: Vec<Cluster>, generation: u64) -> Self {
        let shapes = clusters
            .iter()
            .map(|one| (one.shape.clone(), generation))
            .collect();
        Self {
            shapes,
            settled_by: generation,
            clusters: Some(clusters),
        }
    }

    pub(super) fn apgcodes<'a>(&'a self, rule: &'a ListRule) -> impl Iterator<Item = &'a String> {
        self.shapes
            .iter()
            .flat_map(|(shape, _)| shape.apgcodes(rule))
    }

    /// Its shapes go round their phases before the soup settled, too.
    pub(super) fn population_at(&self, generation: u64) -> u64 {
        self.shapes
            .iter()
            .map(|(shape, first)| shape.orbit.phase(generation as i64 - *first as i64).len() as u64)
            .sum()
    }

    /// No phase has more.
    pub(super) fn most_cells(&self) -> u64 {
        self.shapes
            .iter()
            .filter_map(|(shape, _)| shape.orbit.phases.iter().map(Vec::len).max())
            .sum::<usize>() as u64
    }
}
