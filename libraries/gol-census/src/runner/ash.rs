//! A soup's *ash* is the still lifes, oscillators and spaceships that are left once it has settled.

use std::rc::Rc;

use gol_objects::cluster::{Cluster, PeriodicShape};
use gol_objects::list_rule::ListRule;

/// What a soup settled into.
#[derive(Debug)]
pub(super) struct Ash {
    pub(super) shapes: Vec<AshShape>,
    /// A generation by which the soup had settled. It may have settled earlier.
    pub(super) settled_by: u64,
    /// The shapes with their positions in generation `settled_by`.
    ///
    /// A [settling check](super::settling) can come long after the soup settled. It keeps the
    /// positions, so that the ash can be run backwards to that moment. This is `None` if no check
    /// was needed, because the soup's board fell asleep.
    pub(super) clusters: Option<Vec<Cluster>>,
}

/// One object of the ash, or several that are close together.
#[derive(Debug)]
pub(super) struct AshShape {
    pub(super) shape: Rc<PeriodicShape>,
    /// Any one of the generations in which the shape was in its first phase.
    pub(super) first_phase_generation: u64,
}

impl Ash {
    /// The ash of a soup that has become `clusters` by `generation`.
    pub(super) fn from_clusters(clusters: Vec<Cluster>, generation: u64) -> Self {
        let shapes = clusters
            .iter()
            .map(|cluster| AshShape {
                shape: cluster.shape.clone(),
                first_phase_generation: generation,
            })
            .collect();
        Self {
            shapes,
            settled_by: generation,
            clusters: Some(clusters),
        }
    }

    /// The code of each object, such as `xs4_33` for each block.
    pub(super) fn apgcodes<'a>(&'a self, rule: &'a ListRule) -> impl Iterator<Item = &'a String> {
        self.shapes
            .iter()
            .flat_map(|ash_shape| ash_shape.shape.apgcodes(rule))
    }

    /// The ash's population in any generation. For generations before the soup settled, the ash is
    /// treated as if it had always been there.
    pub(super) fn population_at(&self, generation: u64) -> u64 {
        self.shapes
            .iter()
            .map(|shape| shape.population_at(generation))
            .sum()
    }

    /// An upper bound on the ash's population in every generation.
    pub(super) fn max_population(&self) -> u64 {
        self.shapes.iter().map(AshShape::max_population).sum()
    }
}

impl AshShape {
    fn population_at(&self, generation: u64) -> u64 {
        let age = generation as i64 - self.first_phase_generation as i64;
        self.shape.orbit.phase_at(age).len() as u64
    }

    fn max_population(&self) -> u64 {
        let phases = &self.shape.orbit.phases;
        phases.iter().map(Vec::len).max().unwrap_or(0) as u64
    }
}
