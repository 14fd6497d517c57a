//! The garbage collector. It runs in the middle of a leap, and renumbers the squares that it keeps.

use gol_core::{Control, Error};
use hashbrown::HashMap;

use crate::level::{Level, Step};
use crate::store::{BLOCK_LEVEL, Store};
use crate::table::{Branch, EMPTY, Id, PENDING, UNKNOWN};

/// Which squares of one level are kept, and the id that each will have.
struct Marks {
    bits: Vec<u64>,
    /// For each word of `bits`, how many are set before it.
    before: Vec<Id>,
}

impl Marks {
    fn new(squares: usize) -> Self {
        let mut marks = Self { bits: vec![0; squares.div_ceil(64)], before: Vec::new() };
        marks.mark(EMPTY);
        marks
    }

    /// Takes a result that may not be known.
    #[inline]
    fn mark(&mut self, id: Id) {
        if id < PENDING {
            self.bits[id as usize / 64] |= 1 << (id % 64);
        }
    }

    #[inline]
    fn has(&self, id: Id) -> bool {
        self.bits[id as usize / 64] >> (id % 64) & 1 == 1
    }

    fn count(&mut self) {
        let add = |total: &mut Id, word: &u64| Some(std::mem::replace(total, *total + word.count_ones()));
        self.before = self.bits.iter().scan(0, add).collect();
    }

    #[inline]
    fn renumber(&self, id: Id) -> Id {
        self.before[id as usize / 64] + (self.bits[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones()
    }

    /// A result survives if its square does.
    #[inline]
    fn renumber_result(&self, result: Id) -> Id {
        match result {
            PENDING | UNKNOWN => result,
            _ if self.has(result) => self.renumber(result),
            _ => UNKNOWN,
        }
    }
}

impl Store {
    /// Collects if the store has outgrown the limit: gently at first, and then all that it can.
    pub(crate) fn keep_within_limit(&mut self, control: &Control) -> Result<(), Error> {
        let limit = control.memory_limit();
        // Collecting needs room of its own, for the marks and for the new tables of results.
        if self.bytes() as u64 <= limit - limit / 8 {
            return Ok(());
        }
        self.collect(true);
        if self.bytes() as u64 > limit / 2 {
            self.collect(false);
        }
        // With less room to work in than this, collecting would be all that gets done.
        control.check_memory(self.bytes() + self.bytes() / 4)
    }

    /// Keeps the root, the held squares and the calls in progress. If `gentle`, also the results of all that is kept.
    pub(crate) fn collect(&mut self, gentle: bool) {
        // The leaves come first.
        let marks_of = |level: u32| (level + 1 - BLOCK_LEVEL) as usize;
        let sizes = self.levels.iter().map(|level| level.table.squares().len());
        let mut marks: Vec<Marks> = [self.leaves.squares().len()].into_iter().chain(sizes).map(Marks::new).collect();
        marks[marks_of(self.root_level)].mark(self.root);
        for &(level, square) in &self.held {
            marks[marks_of(level)].mark(square);
        }
        for (at, level) in self.levels.iter().enumerate().rev() {
            let [below, own] = marks[at..=at + 1].as_mut_array().expect("they are two");
            level.mark(own, below, gentle);
        }
        marks.iter_mut().for_each(Marks::count);
        self.root = marks[marks_of(self.root_level)].renumber(self.root);
        for (level, square) in &mut self.held {
            *square = marks[marks_of(*level)].renumber(*square);
        }
        self.leaves.retain(|id, leaf| marks[0].has(id).then_some(leaf));
        for (level, marks) in self.levels.iter_mut().zip(marks.windows(2)) {
            level.sweep(&marks[1], &marks[0]);
        }
    }
}

impl Level {
    fn mark(&self, own: &mut Marks, below: &mut Marks, gentle: bool) {
        let squares = self.table.squares();
        for &square in &self.frame.asked {
            own.mark(square);
            below.mark(match self.frame.step {
                Step::Part(span) => self.partial_results.get(&(square, span)).copied().unwrap_or(UNKNOWN),
                _ => squares[square as usize].result,
            });
        }
        for (square, _) in squares.iter().zip(0..).filter(|&(_, id)| own.has(id)) {
            square.quadrants.into_iter().for_each(|quadrant| below.mark(quadrant));
            if gentle {
                below.mark(square.result);
            }
        }
    }

    fn sweep(&mut self, own: &Marks, below: &Marks) {
        self.table.retain(|id, Branch { quadrants, result }| {
            let renumbered = || quadrants.map(|quadrant| below.renumber(quadrant));
            own.has(id).then(|| Branch { quadrants: renumbered(), result: below.renumber_result(result) })
        });
        let partial = std::mem::take(&mut self.partial_results).into_iter().filter(|&((square, _), _)| own.has(square));
        self.partial_results = partial
            .map(|((square, span), result)| ((own.renumber(square), span), below.renumber_result(result)))
            .filter(|&(_, result)| result != UNKNOWN)
            .collect::<HashMap<_, _>>();
        self.walled_results = HashMap::new();
        self.frame.asked.iter_mut().chain(&mut self.frame.unknown).for_each(|square| *square = own.renumber(*square));
    }
}
