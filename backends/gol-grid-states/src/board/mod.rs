//! [`Board`]: the interface through which the engine uses the cells, however they are stored.
//!
//! Most boards are [`Tiles`]. A pattern in which few cells change may be in a [`change_list`]
//! instead, and [`choice`] decides between the two.
//!
//! The tiles advance in *steps* of one or more generations. A step's [`GenerationSpan`] is its
//! number of generations, and whether it starts from an odd generation.
//!
//! A tile *sleeps* if all the cells that can affect it ended the last step as they began it. The
//! same step again would leave the tile as it is. A step *visits*, or computes, only the tiles that
//! are awake. So a pattern costs nothing if its period divides the length of a step. A step with a
//! different span wakes all the tiles.

mod change_list;
mod choice;
mod gather;
mod step;
mod tiles;

use gol_core::{Canvas, Control, Coordinate, Error, Pattern, Rectangle, StatePattern};
use gol_kernel::GenerationSpan;

pub(crate) use choice::AnyBoard;
use tiles::Tiles;

use crate::geometry::{add, bounding_box_of_bits, count_bits, union_of};
use crate::kinds::{OCCUPIED_LAYER, TileKind};

/// [`Tiles`] of any kind, or a [`ChangeList`](change_list::ChangeList).
pub(crate) trait Board: Send {
    /// The span of the longest possible step that has no more than `max_generations`.
    fn longest_span(&self, max_generations: usize, is_generation_odd: bool) -> GenerationSpan;

    /// Whether every further step of `span` would end with the cells as they are now. The cells may
    /// still oscillate within a step.
    fn is_settled(&self, span: GenerationSpan) -> bool;

    /// Wakes the tiles that a step of `span` must visit. Call this before [`step`](Self::step).
    fn prepare_step(&mut self, span: GenerationSpan, control: &Control) -> Result<(), Error>;

    /// Advances the cells by the generations of `span`. On an error, the cells stay as they were.
    /// If the step is cancelled and later tried again, it reuses the visits that it has made.
    fn step(
        &mut self,
        span: GenerationSpan,
        threads: usize,
        control: &Control,
    ) -> Result<(), Error>;

    /// The number of tiles that are awake. Before the first step, that is all of them.
    fn awake_count(&self) -> usize;

    /// Roughly how long the next step would take on one thread, if it has this `span`.
    fn step_nanoseconds(&self, span: GenerationSpan) -> u64;

    /// The number of layers that the rule's states need.
    fn layer_count(&self) -> usize;

    /// Cuts one layer into *strips* of up to 64 columns, and calls `action` with the top left cell
    /// and the rows of each strip. A *layer* has one bit for each cell, as in a [`StatePattern`].
    fn for_each_strip(&self, layer: usize, action: &mut dyn FnMut(Coordinate, &[u64]));

    fn to_pattern(&self, control: &Control) -> Result<StatePattern, Error> {
        let mut layers = Vec::new();
        for layer in 0..self.layer_count() {
            layers.push(layer_as_pattern(self, layer, control)?);
        }
        StatePattern::from_layers(layers, control)
    }

    /// The number of cells that are not in state 0.
    fn population(&self) -> u64 {
        let mut population = 0;
        self.for_each_strip(OCCUPIED_LAYER, &mut |_, rows| {
            population += count_bits(rows);
        });
        population
    }

    /// The smallest rectangle around the cells that are not in state 0.
    fn bounding_box(&self) -> Option<Rectangle> {
        let mut bounding_box = None;
        self.for_each_strip(OCCUPIED_LAYER, &mut |top_left, rows| {
            let strip_box = bounding_box_of_bits(rows).map(|cells| cells.shifted(top_left));
            bounding_box = union_of([bounding_box, strip_box]);
        });
        bounding_box
    }

    fn bytes_used(&self) -> u64;
}

impl<K: TileKind> Board for Tiles<K> {
    fn longest_span(&self, max_generations: usize, is_generation_odd: bool) -> GenerationSpan {
        // Where edges are shifted or twisted as they join, only the first cell past an edge is
        // defined. That is enough for just one generation.
        let limit = if self.topology.is_skewed() {
            1
        } else {
            K::MAX_GENERATIONS_PER_STEP
        };
        // A rule *alternates* if it differs between odd and even generations. Under any other rule
        // every step counts as starting even, so that the span stays the same and tiles stay
        // asleep.
        let starts_odd = is_generation_odd && self.kind.alternates();
        GenerationSpan::new(max_generations.min(limit), starts_odd)
    }

    fn is_settled(&self, span: GenerationSpan) -> bool {
        let stays_empty = self.tiles.is_empty() && !self.fills_empty_space;
        let is_all_asleep = self.prepared_span == Some(span) && self.awake.is_empty();
        // If the rule alternates, steps of odd length take turns to start odd and even. So a tile
        // that sleeps through one step may still change in the next.
        let are_steps_alike = span.generations().is_multiple_of(2) || !self.kind.alternates();
        stays_empty || (is_all_asleep && are_steps_alike)
    }

    fn prepare_step(&mut self, span: GenerationSpan, control: &Control) -> Result<(), Error> {
        if self.prepared_span != Some(span) {
            self.wake_all(span, control)?;
            self.prepared_span = Some(span);
        }
        Ok(())
    }

    fn step(
        &mut self,
        span: GenerationSpan,
        threads: usize,
        control: &Control,
    ) -> Result<(), Error> {
        self.check_memory(self.awake.len() as u128, threads, control)?;
        self.visit_awake_tiles(span, threads, control)?;
        let changed_areas = self.apply_changes();
        self.wake_only_near(changed_areas, span);
        Ok(())
    }

    fn awake_count(&self) -> usize {
        if self.prepared_span.is_some() {
            self.awake.len()
        } else {
            self.tiles.len()
        }
    }

    fn layer_count(&self) -> usize {
        self.layer_count
    }

    fn step_nanoseconds(&self, _: GenerationSpan) -> u64 {
        // One extra visit is counted, so that even a step with no awake tiles has a cost.
        (self.awake_count() as u64 + 1) * self.kind.nanoseconds_per_visit()
    }

    fn for_each_strip(&self, layer: usize, action: &mut dyn FnMut(Coordinate, &[u64])) {
        for (&tile_top_left, tile) in &self.tiles {
            self.kind.for_each_strip(tile, layer, |offset, rows| {
                action(add(tile_top_left, offset), rows);
            });
        }
    }

    fn bounding_box(&self) -> Option<Rectangle> {
        let tile_boxes = self.tiles.iter().map(|(&top_left, tile)| {
            let within_tile = self.kind.bounding_box(tile)?;
            Some(within_tile.shifted(top_left))
        });
        union_of(tile_boxes)
    }

    fn bytes_used(&self) -> u64 {
        let scratch_bytes = if self.tiles.is_empty() {
            0
        } else {
            let threads = 1;
            self.kind.scratch_bytes(threads)
        };
        // Each stored result of a visit is taken to need as much memory as a tile.
        let tile_count = (self.tiles.len() + self.visit_results.len()) as u64;
        tile_count * self.bytes_per_tile() + scratch_bytes
    }
}

fn layer_as_pattern(
    board: &(impl Board + ?Sized),
    layer: usize,
    control: &Control,
) -> Result<Pattern, Error> {
    let mut canvas = Canvas::new(control);
    // The loop over the strips cannot be stopped, so any strips after an error are ignored.
    let mut result = Ok(());
    board.for_each_strip(layer, &mut |top_left, rows| {
        if result.is_ok() {
            result = canvas.draw(top_left, rows);
        }
    });
    result?;
    canvas.finish()
}
