//! Separates the cells of a sleeping [`SoupBoard`] into objects, most of them with just one flood
//! fill and one lookup in a cache. A board is *asleep* once all its cells have a period of 1, 2 or
//! 4.
//!
//! The *envelope* is the cells that are alive in any phase, and a *piece* is a connected part of
//! the envelope: see [`envelope_grid`](super::envelope_grid) for a picture. Cells in different
//! pieces are never neighbours. So if a piece repeats when left alone, and stays within its
//! envelope, then it behaves just as it does among the others. If the piece also cannot be
//! split into smaller objects, then it is one object, whatever lies near it.
//!
//! Nearly all pieces are like that. Any other piece is *unresolved*. It is given to the slower
//! [`ClusterFinder`], together with all the cells that may affect it.

use std::rc::Rc;

use gol::{Control, Error, Rectangle};
use gol_kernel::{SoupBoard, SoupBoardRow};
use gol_objects::cells::{Cells, TOUCHING_DISTANCE, sorted};
use gol_objects::cluster::{Cluster, PeriodicShape};
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;
use gol_objects::orbit::Orbit;
use gol_objects::separate::is_one_piece;
use hashbrown::HashMap;

use super::ash::AshShape;
use super::envelope_grid::{EnvelopeGrid, PackedCell, Piece, WIDTH, alive_cells, envelope_cells};
use super::settling::MAX_CHECK_WORK;

/// The cache is emptied when its pieces have more than this many cells in all. A larger cache would
/// take more memory, and a smaller one would miss more often.
const MAX_CACHED_CELLS: usize = 1 << 15;
/// The list of a soup's shapes starts with this capacity, so that it seldom has to grow.
const INITIAL_SHAPE_CAPACITY: usize = 64;

/// A sleeping board's cells are treated as generation 0. That gives each shape its right phase,
/// because such a board looks the same after every step of four generations.
const PHASE_GENERATION: u64 = 0;

/// Separates the objects of one soup after another, reusing its cache and its buffers.
#[derive(Default)]
pub(super) struct AshSeparator {
    grid: EnvelopeGrid,
    /// A reusable buffer for the piece that is being examined.
    piece: Piece,
    /// The object that each piece is, or `None` if the piece is unresolved.
    cache: HashMap<Piece, Option<Rc<PeriodicShape>>>,
    /// The total number of cells in the cache's pieces.
    cached_cells: usize,
    /// The objects that [`take_pieces`](Self::take_pieces) last found.
    objects: Vec<Rc<PeriodicShape>>,
}

impl AshSeparator {
    /// The shapes on a sleeping board, or `None` if some of them cannot be found or would take too
    /// much work. `touched_bounds` encloses every cell that has ever been alive on the board.
    pub(super) fn separate(
        &mut self,
        rows: &[SoupBoardRow],
        touched_bounds: Rectangle,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<Option<Vec<AshShape>>, Error> {
        let unresolved_cells = self.find_simple_objects(rows, touched_bounds, &finder.rule);
        let mut shapes = Vec::with_capacity(INITIAL_SHAPE_CAPACITY);
        shapes.extend(self.objects.drain(..).map(to_ash_shape));
        if unresolved_cells.is_empty() {
            return Ok(Some(shapes));
        }

        let cells = sorted(unresolved_cells);
        let Some(clusters) =
            finder.find_clusters(&cells, PHASE_GENERATION, MAX_CHECK_WORK, control)?
        else {
            return Ok(None);
        };
        // Nothing travels on a sleeping board. So a cluster that moves is part of an oscillator,
        // and has yet to meet the other parts.
        if clusters.iter().any(Cluster::moves) {
            return Ok(None);
        }
        shapes.extend(
            clusters
                .into_iter()
                .map(|cluster| to_ash_shape(cluster.shape)),
        );
        Ok(Some(shapes))
    }

    /// Fills `self.objects` with the pieces that are objects by themselves, and that are not near
    /// an unresolved piece. Returns the alive cells of all the other pieces.
    fn find_simple_objects(
        &mut self,
        rows: &[SoupBoardRow],
        touched_bounds: Rectangle,
        rule: &ListRule,
    ) -> Cells {
        // Cells within `TOUCHING_DISTANCE` share a neighbour, and so may affect each other. The
        // flood fill looks that far past each cell, so the grid needs a margin.
        let area = touched_bounds.grown(TOUCHING_DISTANCE);
        self.grid.draw(rows, area);
        let unresolved_indices = self.take_pieces(rule);

        let mut unresolved_cells = Cells::new();
        if !unresolved_indices.is_empty() {
            // Start again. This time, first take away each unresolved piece with all that may
            // affect it, and find the objects only among what is left.
            self.grid.draw(rows, area);
            for index in unresolved_indices {
                self.grid
                    .take_piece::<{ TOUCHING_DISTANCE as i32 }>(index, &mut self.piece);
                unresolved_cells.extend(alive_cells(&self.piece, index));
            }
            self.take_pieces(rule);
        }
        unresolved_cells
    }

    /// Takes every piece off the grid, and replaces `self.objects` with those that are objects.
    /// Returns the grid index of one cell in each unresolved piece.
    fn take_pieces(&mut self, rule: &ListRule) -> Vec<i32> {
        if self.cached_cells > MAX_CACHED_CELLS {
            self.cache = HashMap::new();
            self.cached_cells = 0;
        }
        self.objects.clear();
        let mut unresolved_indices = Vec::new();
        self.grid.take_each_piece(&mut self.piece, |piece, index| {
            let object = self.cache.entry_ref(piece).or_insert_with(|| {
                self.cached_cells += piece.len();
                piece_as_object(piece, rule)
            });
            match object {
                Some(object) => self.objects.push(object.clone()),
                None => unresolved_indices.push(index),
            }
        });
        unresolved_indices
    }
}

fn to_ash_shape(shape: Rc<PeriodicShape>) -> AshShape {
    AshShape {
        shape,
        first_phase_generation: PHASE_GENERATION,
    }
}

/// Runs a piece alone. Returns its shape if it is one object, whatever lies near it.
fn piece_as_object(piece: &[PackedCell], rule: &ListRule) -> Option<Rc<PeriodicShape>> {
    // Placing the piece in the middle of a row keeps its cells from wrapping round to another row.
    let first_index = WIDTH / 2;
    let alive = alive_cells(piece, first_index);
    let envelope = envelope_cells(piece, first_index);

    // This is enough work for one step of the board, if the piece stays within its envelope.
    let max_work = SoupBoard::GENERATIONS_PER_STEP * envelope.len() as u64;
    let orbit = Orbit::find_within(&alive, PHASE_GENERATION, rule, max_work)?;
    let shape = PeriodicShape::new(orbit);
    let orbit = &shape.orbit;
    let repeats_every_step =
        !orbit.moves() && SoupBoard::GENERATIONS_PER_STEP.is_multiple_of(orbit.period() as u64);
    if repeats_every_step && shape.envelope == envelope && is_one_piece(orbit, rule) {
        Some(Rc::new(shape))
    } else {
        None
    }
}

/// These tests check which pieces are left unresolved. No test of a census's results can do that,
/// because an unresolved piece is still counted correctly, only more slowly.
///
/// In the pictures, `O` is alive now and `+` is alive in another phase.
#[cfg(test)]
mod tests {
    use gol::Rule;

    use super::*;

    fn conway() -> ListRule {
        ListRule::new(&Rule::default()).unwrap()
    }

    /// Asserts which of a picture's pieces are recognised as objects, and how many are not.
    fn assert_pieces(picture: &[&str], expected_codes: &[&str], expected_unresolved: usize) {
        let rule = conway();
        let mut separator = AshSeparator {
            grid: EnvelopeGrid::from_picture(picture),
            ..AshSeparator::default()
        };
        let unresolved = separator.take_pieces(&rule);
        let codes: Vec<&String> = separator
            .objects
            .iter()
            .flat_map(|shape| shape.apgcodes(&rule))
            .collect();
        assert_eq!(unresolved.len(), expected_unresolved, "{picture:?}");
        assert_eq!(codes, expected_codes, "{picture:?}");
        assert!(separator.grid.is_empty());
    }

    #[test]
    fn a_piece_that_is_one_object_and_fills_its_envelope_is_recognised() {
        #[rustfmt::skip]
        let two_blocks = [
            "OO.OO",
            "OO.OO",
        ];
        #[rustfmt::skip]
        let blinker_and_beehive = [
            ".+....OO.",
            "OOO..O..O",
            ".+....OO.",
        ];
        #[rustfmt::skip]
        let loaf = [
            ".O..",
            "O.O.",
            "O..O",
            ".OO.",
        ];
        assert_pieces(&two_blocks, &["xs4_33", "xs4_33"], 0);
        assert_pieces(&blinker_and_beehive, &["xp2_7", "xs6_696"], 0);
        assert_pieces(&loaf, &["xs7_2596"], 0);
    }

    #[test]
    fn a_piece_that_does_not_repeat_in_exactly_its_envelope_is_unresolved() {
        #[rustfmt::skip]
        let toad_with_too_small_an_envelope = [
            "..+.",
            ".OOO",
            "OOO+",
            ".+..",
        ];
        #[rustfmt::skip]
        let blinker_with_too_large_an_envelope = [
            "++.",
            "OOO",
            ".+.",
        ];
        #[rustfmt::skip]
        let glider = [
            ".O.",
            "+.O",
            "OOO",
            ".++",
        ];
        assert_pieces(&toad_with_too_small_an_envelope, &[], 1);
        assert_pieces(&blinker_with_too_large_an_envelope, &[], 1);
        assert_pieces(&glider, &[], 1);
    }

    #[test]
    fn two_pieces_that_need_each_other_are_both_unresolved() {
        #[rustfmt::skip]
        let table_on_table = [
            "O..O",
            "OOOO",
            "....",
            "OOOO",
            "O..O",
        ];
        assert_pieces(&table_on_table, &[], 2);
    }

    #[test]
    fn pieces_are_cached_up_to_a_limit() {
        let mut separator = AshSeparator::default();
        let rule = conway();
        let mut max_cached_pieces = 0;
        // Lines of different lengths are different pieces, so each adds an entry to the cache.
        for length in 1..=300 {
            let line = format!("O{}", "+".repeat(length - 1));
            separator.grid = EnvelopeGrid::from_picture(&[&line]);
            separator.take_pieces(&rule);
            max_cached_pieces = max_cached_pieces.max(separator.cache.len());
        }
        // 1 + 2 + ... + 256 is the first such sum that exceeds `MAX_CACHED_CELLS`.
        assert_eq!(max_cached_pieces, 256);
    }
}
