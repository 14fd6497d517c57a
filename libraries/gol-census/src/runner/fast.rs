//! Runs a soup on a [`Field`], with its spaceships lifted off, until the field falls asleep.
//!
//! Nothing here is a guess. A field that is asleep has a period of 1, 2 or 4, and `ships.rs` puts a
//! spaceship back before anything can reach it. Ash of another period keeps the field awake, and is
//! found by `tries.rs`.

use gol::engines::InstructionSet;
use gol::{Control, Coordinate, Error, Rectangle, Rule};
use gol_kernel::{Field, FieldRow, Kernel};
use gol_objects::cells::{Cells, Rows, set_bits, sorted};
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;

use super::ash::Ash;
use super::exact::{MAX_CELLS, MAX_GENERATIONS};
use super::pieces::Pieces;
use super::ships::Ships;
use super::tries::Tries;

/// Generations between searches for spaceships.
const LOOKOUT: u64 = 48;
/// Generations between counts of the population. While the soup has covered only a small area, that
/// is cheap, and is done at each search.
const STRIDE: u64 = 192;
const SMALL: u64 = 1 << 14;
/// A soup that comes near the exact runner's limits is left to that, so that the two agree about
/// it.
const MARGIN: u64 = 2;

pub(super) struct FastRunner {
    kernel: Kernel,
    field: Field,
    ships: Ships,
    generation: u64,
    /// The generation after the field's last step.
    awake_until: u64,
    /// Working space.
    rows: Vec<FieldRow>,
    pieces: Pieces,
}

/// Why the field is not being run any more.
enum Stop {
    /// It is at the generation that was asked for.
    Arrived,
    /// It is asleep, and no spaceship will come back to it.
    Settled,
    OutOfRoom,
}

impl FastRunner {
    pub(super) fn new(rule: &Rule) -> Result<Self, Error> {
        Ok(Self::on(Kernel::new(rule, InstructionSet::best())?))
    }

    pub(super) fn on(kernel: Kernel) -> Self {
        let (field, ships, rows, pieces) = Default::default();
        Self {
            kernel,
            field,
            ships,
            generation: 0,
            awake_until: 0,
            rows,
            pieces,
        }
    }

    /// What the soup leaves, unless it is too large for the field, or does not settle soon enough.
    pub(super) fn run(
        &mut self,
        soup: &Rows,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<Option<Ash>, Error> {
        if !self.load(soup) {
            return Ok(None);
        }
        let mut tries = Tries::default();
        let mut stride = LOOKOUT;
        while self.generation < MAX_GENERATIONS / MARGIN {
            control.check_cancelled()?;
            let extent = self.field.extent();
            if stride < STRIDE
                && self.generation.is_multiple_of(STRIDE)
                && extent.width() * extent.height() > SMALL
            {
                stride = STRIDE;
                tries.forget_populations();
            }
            let generation = self.generation + stride;
            match self.run_to(generation, &finder.rule) {
                Stop::Arrived if self.field.is_asleep() => continue,
                Stop::Arrived => {}
                Stop::Settled => return self.ash(finder, control),
                Stop::OutOfRoom => break,
            }
            let population = self.field.population() + self.ships.population_at(generation);
            if population > MAX_CELLS / MARGIN {
                break;
            }
            if tries.is_due(generation, population)
                && let Some(ash) = tries.make(&self.cells(), generation, finder, control)?
            {
                return Ok(Some(ash));
            }
        }
        Ok(None)
    }

    /// The soup's cells at a whole number of the field's steps, unless it is too large for the
    /// field.
    pub(super) fn cells_at(
        &mut self,
        soup: &Rows,
        generation: u64,
        rule: &ListRule,
        control: &Control,
    ) -> Result<Option<Cells>, Error> {
        let mut has_room = self.load(soup);
        while has_room && self.generation < generation {
            control.check_cancelled()?;
            match self.run_to(generation.min(self.generation + STRIDE), rule) {
                Stop::Arrived => {}
                Stop::Settled => self.generation = generation,
                Stop::OutOfRoom => has_room = false,
            }
        }
        Ok(has_room.then(|| self.cells()))
    }

    /// Returns whether the soup fits.
    fn load(&mut self, soup: &Rows) -> bool {
        self.field.clear();
        self.ships.clear();
        (self.generation, self.awake_until) = (0, 0);
        let fits = |start: Coordinate| {
            Field::REACH.contains(Rectangle::with_corners(
                start,
                (start.x + 63, start.y).into(),
            ))
        };
        soup.iter().all(|&(start, cells)| {
            fits(start)
                .then(|| self.field.toggle(start, cells))
                .is_some()
        })
    }

    fn run_to(&mut self, generation: u64, rule: &ListRule) -> Stop {
        while self.generation < generation {
            if self.generation >= self.ships.next_check()
                && !self.ships.check(&mut self.field, self.generation)
            {
                return Stop::OutOfRoom;
            }
            if self.field.is_asleep() {
                if self.ships.have_left(self.field.extent(), self.generation) {
                    return Stop::Settled;
                }
                self.generation = generation.min(self.ships.next_check());
                continue;
            }
            let until = generation
                .min(self.ships.next_check())
                .min((self.generation + 1).next_multiple_of(LOOKOUT));
            match self
                .kernel
                .advance_field(&mut self.field, (until - self.generation) / Field::STEP)
            {
                0 => return Stop::OutOfRoom,
                steps => self.generation += steps * Field::STEP,
            }
            self.awake_until = self.generation;
            if self.generation.is_multiple_of(LOOKOUT) {
                self.ships.lift(&mut self.field, self.generation, rule);
            }
        }
        Stop::Arrived
    }

    fn list(&mut self) {
        self.rows.clear();
        self.kernel.list_field(&self.field, &mut self.rows);
    }

    /// All cells, including those of lifted spaceships.
    fn cells(&mut self) -> Cells {
        self.list();
        let of_row = |row: &FieldRow| {
            let Coordinate { x, y } = row.start;
            set_bits(row.alive.into()).map(move |right| Coordinate::new(x + right, y))
        };
        sorted(
            self.rows
                .iter()
                .flat_map(of_row)
                .chain(self.ships.cells_at(self.generation)),
        )
    }

    fn ash(&mut self, finder: &mut ClusterFinder, control: &Control) -> Result<Option<Ash>, Error> {
        self.list();
        let mut shapes = Vec::with_capacity(64);
        let is_cut =
            self.pieces
                .cut(&self.rows, self.field.extent(), finder, control, |shape| {
                    shapes.push((shape, 0));
                })?;
        shapes.extend(self.ships.shapes());
        Ok(is_cut.then_some(Ash {
            shapes,
            settled_by: self.awake_until,
            clusters: None,
        }))
    }
}
