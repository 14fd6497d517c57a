//! Cuts the ash on a sleeping field into objects, with one flood fill and one look in a table for
//! each.
//!
//! The *envelope* is the cells that are alive in any phase, and a *piece* is a part of it in which
//! each cell is next to another. Cells in different pieces are never neighbours. So a piece that
//! repeats alone, and stays within its envelope, does just what it does in company. If it cannot be
//! split either, it is one object, whatever is near it.
//!
//! Nearly all pieces are like that. Any other is given to the exact separation, with all that may
//! touch it.

use std::rc::Rc;

use gol::{Control, Coordinate, Error, Rectangle};
use gol_kernel::{Field, FieldRow};
use gol_objects::cells::{Cells, TOUCHING, set_bits, sorted};
use gol_objects::cluster::PeriodicShape;
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;
use gol_objects::orbit::Orbit;
use gol_objects::separate::is_one_piece;
use hashbrown::HashMap;

use super::tries::MAX_WORK;

/// The grid's width: more than a field's, and an odd number of cache lines.
const WIDTH: i32 = 1600;
/// A cell of the grid is 0, or one of these.
const IN_ENVELOPE: u8 = 2;
const ALIVE: u8 = IN_ENVELOPE + 1;
/// Pieces are remembered up to this many cells in all, and then all are forgotten.
const MAX_REMEMBERED: usize = 1 << 15;

/// Each cell's distance in the grid from the first, doubled, and plus 1 if it is alive now.
/// Equal lists are equal shapes.
type Piece = Vec<i32>;

#[derive(Default)]
pub(super) struct Pieces {
    /// A byte for each cell. It is all 0 between calls, since a flood fill takes cells away.
    grid: Vec<u8>,
    /// Where the envelope's cells are in the grid.
    places: Vec<i32>,
    piece: Piece,
    /// The object that a piece is, if it is one whatever is near it.
    known: HashMap<Piece, Option<Rc<PeriodicShape>>>,
    remembered: usize,
    objects: Vec<Rc<PeriodicShape>>,
}

impl Pieces {
    /// Gives `visit` the shapes that the rows are made of. Returns `false` if some would take too
    /// much work to find.
    pub(super) fn cut(
        &mut self,
        rows: &[FieldRow],
        extent: Rectangle,
        finder: &mut ClusterFinder,
        control: &Control,
        mut visit: impl FnMut(Rc<PeriodicShape>),
    ) -> Result<bool, Error> {
        let extent = extent.grown(TOUCHING);
        self.draw(rows, extent);
        let doubtful = self.take_pieces(&finder.rule);
        let mut cells = Cells::new();
        if !doubtful.is_empty() {
            self.draw(rows, extent);
            for place in doubtful {
                self.flood::<{ TOUCHING as i32 }>(place);
                cells.extend(cells_of(&self.piece, place, true));
            }
            self.take_pieces(&finder.rule);
        }
        self.objects.drain(..).for_each(&mut visit);
        if cells.is_empty() {
            return Ok(true);
        }
        let clusters = finder.clusters(&sorted(cells), 0, MAX_WORK, control)?;
        // Clusters that move are the parts of an oscillator that have yet to meet.
        let clusters = clusters.filter(|clusters| clusters.iter().all(|cluster| !cluster.moves()));
        Ok(clusters
            .map(|clusters| {
                clusters
                    .into_iter()
                    .for_each(|cluster| visit(cluster.shape));
            })
            .is_some())
    }

    fn draw(&mut self, rows: &[FieldRow], extent: Rectangle) {
        let size = (extent.height() as usize + 1) * WIDTH as usize;
        if self.grid.len() < size {
            self.grid.resize(size, 0);
        }
        self.places.clear();
        for row in rows {
            let start = (row.start.y - extent.top_left.y) * i64::from(WIDTH) + row.start.x
                - extent.top_left.x;
            for right in set_bits(row.envelope.into()) {
                self.grid[(start + right) as usize] =
                    IN_ENVELOPE + ((row.alive >> right) & 1) as u8;
                self.places.push((start + right) as i32);
            }
        }
    }

    /// Empties the grid, and replaces `objects` with those of its pieces. Returns a place in each
    /// other piece.
    fn take_pieces(&mut self, rule: &ListRule) -> Vec<i32> {
        let mut doubtful = Vec::new();
        self.objects.clear();
        if self.remembered > MAX_REMEMBERED {
            (self.known, self.remembered) = Default::default();
        }
        for at in 0..self.places.len() {
            let place = self.places[at];
            if self.grid[place as usize] == 0 {
                continue;
            }
            self.flood::<1>(place);
            let object = self.known.entry_ref(&self.piece[..]).or_insert_with(|| {
                self.remembered += self.piece.len();
                object_of(&self.piece, rule)
            });
            match object {
                Some(object) => self.objects.push(object.clone()),
                None => doubtful.push(place),
            }
        }
        doubtful
    }

    /// Moves a cell from the grid to `piece`, with all that it leads to by steps of up to `REACH`.
    fn flood<const REACH: i32>(&mut self, first: i32) {
        let Self { grid, piece, .. } = self;
        let around = ((2 * REACH + 1) * (2 * REACH + 1)) as usize;
        let mut take = |distance: i32| {
            let cell = std::mem::take(&mut grid[(first + distance) as usize]);
            (
                2 * distance + i32::from(cell == ALIVE),
                usize::from(cell != 0),
            )
        };
        let (cell, mut count) = take(0);
        piece.clear();
        piece.push(cell);
        let mut done = 0;
        while done < count {
            piece.resize(piece.len().max(count + around).max(64), 0);
            let distance = piece[done] >> 1;
            for down in -REACH..=REACH {
                for right in -REACH..=REACH {
                    // Each cell is written, and kept only if it is there: a branch would be a toss
                    // of a coin.
                    let (cell, is_there) = take(distance + down * WIDTH + right);
                    piece[count] = cell;
                    count += is_there;
                }
            }
            done += 1;
        }
        piece.truncate(count);
    }
}

/// A piece's envelope, or only its alive cells, if its first cell is at this place.
fn cells_of(piece: &[i32], first: i32, only_alive: bool) -> Cells {
    let places = piece
        .iter()
        .filter(|&cell| cell & 1 == 1 || !only_alive)
        .map(|cell| first + (cell >> 1));
    sorted(places.map(|place| {
        Coordinate::new(
            place.rem_euclid(WIDTH).into(),
            place.div_euclid(WIDTH).into(),
        )
    }))
}

fn object_of(piece: &[i32], rule: &ListRule) -> Option<Rc<PeriodicShape>> {
    let [alive, envelope] = [true, false].map(|only_alive| cells_of(piece, WIDTH / 2, only_alive));
    let mut work = Field::STEP * envelope.len() as u64;
    let shape = PeriodicShape::new(Orbit::find(&alive, 0, rule, &mut work, |_| Ok(())).ok()?);
    let orbit = &shape.orbit;
    let repeats = !orbit.moves() && Field::STEP.is_multiple_of(orbit.period() as u64);
    (repeats && shape.envelope == envelope && is_one_piece(orbit, rule)).then(|| Rc::new(shape))
}

/// What goes wrong here is mended by the exact separation, so a census would only be slower for it.
#[cfg(test)]
mod tests {
    use super::*;

    /// Puts rows on an empty grid. `O` is alive, and `+` is only in the envelope.
    fn put(pieces: &mut Pieces, picture: &str) {
        pieces.grid = vec![0; 40 * WIDTH as usize];
        pieces.places.clear();
        for (row, y) in picture.split(' ').zip(3..) {
            for (cell, x) in row.chars().zip(3..).filter(|&(cell, _)| cell != '.') {
                pieces.grid[(y * WIDTH + x) as usize] =
                    if cell == 'O' { ALIVE } else { IN_ENVELOPE };
                pieces.places.push(y * WIDTH + x);
            }
        }
    }

    #[test]
    fn a_piece_is_known_at_once_only_if_it_is_one_object_that_fills_its_envelope() {
        let mut pieces = Pieces::default();
        let rule = ListRule::new(&Default::default()).unwrap();
        for (picture, codes, doubtful) in [
            ("OO.OO OO.OO", "xs4_33 xs4_33", 0),
            (".+....OO. OOO..O..O .+....OO.", "xp2_7 xs6_696", 0),
            (".O.. O.O. O..O .OO.", "xs7_2596", 0),
            ("..+. .OOO OOO+ .+..", "", 1),
            ("++. OOO .+.", "", 1),
            (".O. +.O OOO .++", "", 1),
            // Each half of this still life needs the other.
            ("O..O OOOO .... OOOO O..O", "", 2),
        ] {
            put(&mut pieces, picture);
            assert_eq!(pieces.take_pieces(&rule).len(), doubtful, "{picture}");
            let found = pieces
                .objects
                .iter()
                .flat_map(|shape| shape.apgcodes(&rule))
                .map(String::as_str);
            assert_eq!(Vec::from_iter(found).join(" "), codes, "{picture}");
            assert!(pieces.grid.iter().all(|&cell| cell == 0));
        }
    }

    #[test]
    fn a_flood_takes_a_whole_piece_of_any_size() {
        let mut pieces = Pieces::default();
        let square = vec!["O+".repeat(15); 30].join(" ");
        for (reach, middle) in [
            (1, 17 * WIDTH + 17),
            (2, 17 * WIDTH + 17),
            (2, 3 * WIDTH + 3),
        ] {
            put(&mut pieces, &square);
            pieces.piece = Piece::new();
            if reach == 1 {
                pieces.flood::<1>(middle);
            } else {
                pieces.flood::<2>(middle);
            }
            let all = sorted((0..900).map(|at| Coordinate::new(3 + at % 30, 3 + at / 30)));
            assert_eq!(cells_of(&pieces.piece, middle, false), all);
            assert!(
                cells_of(&pieces.piece, middle, true)
                    .into_iter()
                    .eq(all.into_iter().step_by(2))
            );
        }
    }

    #[test]
    fn pieces_are_remembered_up_to_a_limit() {
        let mut pieces = Pieces::default();
        let rule = ListRule::new(&Default::default()).unwrap();
        let known = (1..=300).map(|length| {
            put(&mut pieces, &"+".repeat(length).replacen('+', "O", 1));
            pieces.take_pieces(&rule);
            pieces.known.len()
        });
        // Lines of up to 256 cells are the first that come to more than 2^15.
        assert_eq!(known.max(), Some(256));
    }
}
