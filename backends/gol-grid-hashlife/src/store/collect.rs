//! The garbage collector. It runs in the middle of a leap, and renumbers the squares that it keeps.

use gol_core::{Control, Error};
use hashbrown::HashMap;

use super::memo::Memo;
use super::{BLOCK_LEVEL, Branch, EMPTY, Id, Memos, PENDING, Square, Step, Tables, UNKNOWN};
use crate::leap::Frame;
use crate::streams::{Overlay, Traffic};

/// Which squares of one table are kept, and the id that each will have.
struct Marks {
    bits: Vec<u64>,
    /// For each word of `bits`, how many are set before it.
    before: Vec<Id>,
}

impl Marks {
    fn new(squares: usize) -> Self {
        let mut marks = Self {
            bits: vec![0; squares.div_ceil(64)],
            before: Vec::new(),
        };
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
        (self.bits[id as usize / 64] >> (id % 64)) & 1 == 1
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        (0..self.bits.len() as Id * 64).filter(|&id| self.has(id))
    }

    fn count(&mut self) {
        let add =
            |total: &mut Id, word: &u64| Some(std::mem::replace(total, *total + word.count_ones()));
        self.before = self.bits.iter().scan(0, add).collect();
    }

    #[inline]
    fn renumber(&self, id: Id) -> Id {
        self.before[id as usize / 64]
            + (self.bits[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones()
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

/// An error if a store of so many bytes must be collected. That needs room of its own, for marks
/// and new memos.
pub(crate) fn require_room(bytes: usize, control: &Control) -> Result<(), Error> {
    control.check_memory(bytes + bytes / 7)
}

/// The store, and every id that is in use outside it.
pub(crate) struct Roots<'a> {
    pub(crate) tables: &'a mut Tables,
    pub(crate) memos: &'a mut Memos,
    /// Squares, each after its level.
    pub(crate) held: &'a mut [(u32, Id)],
    /// The calls in progress, on all threads.
    pub(crate) frames: Vec<&'a mut Frame>,
}

impl Roots<'_> {
    /// Collects if the store has outgrown the limit: gently at first, and then all that it can.
    pub(crate) fn keep_within_limit(&mut self, control: &Control) -> Result<(), Error> {
        if require_room(self.bytes(), control).is_ok() {
            return Ok(());
        }
        self.collect(true);
        if self.bytes() as u64 > control.memory_limit() / 2 {
            self.collect(false);
        }
        // With less room to work in than this, collecting would be all that gets done.
        control.check_memory(self.bytes() + self.bytes() / 4)
    }

    fn bytes(&self) -> usize {
        self.tables.bytes()
            + self.memos.bytes()
            + self.frames.iter().map(|frame| frame.bytes()).sum::<usize>()
    }

    /// Keeps the held squares and the calls in progress. If `gentle`, also the results of all that
    /// is kept.
    pub(crate) fn collect(&mut self, gentle: bool) {
        let sizes = self.tables.levels.iter().map(|table| table.len());
        let mut marks = Vec::from_iter(
            [self.tables.leaves.len()]
                .into_iter()
                .chain(sizes)
                .map(Marks::new),
        );
        let mut lanes = Marks::new(self.tables.lanes.len());
        self.mark_roots(&mut marks);
        for at in (0..self.tables.levels.len()).rev() {
            let [below, own] = marks[at..=at + 1].as_mut_array().expect("they are two");
            mark_parts(self.tables.branches(at), own, below, &mut lanes, gentle);
        }
        marks.iter_mut().chain([&mut lanes]).for_each(Marks::count);

        for (level, square) in &mut *self.held {
            *square = marks[marks_of(*level)].renumber(*square);
        }
        for Frame {
            at,
            results,
            missing,
            unknown,
            ..
        } in self.frames.iter_mut().map(|frame| &mut **frame)
        {
            let squares = missing.iter_mut().map(|[_, square]| square).chain(unknown);
            squares.for_each(|square| *square = marks[*at + 1].renumber(*square));
            results
                .iter_mut()
                .for_each(|result| *result = marks[*at].renumber_result(*result));
        }
        self.tables
            .leaves
            .retain(marks[0].ids(), |from, to| to.fill(&from.contents()));
        self.tables
            .lanes
            .retain(lanes.ids(), |from, to| to.fill(&from.contents()));
        for (table, marks) in self.tables.levels.iter_mut().zip(marks.windows(2)) {
            table.retain(marks[1].ids(), |from, to| {
                move_branch(from, to, &marks[1], &marks[0], &lanes);
            });
        }
        for (memo, marks) in self.memos.0.iter_mut().zip(marks.windows(2)) {
            sweep_memo(memo, &marks[1], &marks[0]);
        }
    }

    fn mark_roots(&mut self, marks: &mut [Marks]) {
        for &(level, square) in &*self.held {
            marks[marks_of(level)].mark(square);
        }
        for frame in &self.frames {
            let squares = self.tables.branches(frame.at);
            let partial_results = &self.memos.at(frame.at).partial_results;
            frame
                .results
                .iter()
                .for_each(|&result| marks[frame.at].mark(result));
            for &square in frame
                .missing
                .iter()
                .map(|[_, square]| square)
                .chain(&frame.unknown)
            {
                marks[frame.at + 1].mark(square);
                marks[frame.at].mark(match frame.step {
                    Step::Part(span) => partial_results
                        .get(&(square, span))
                        .copied()
                        .unwrap_or(UNKNOWN),
                    _ => squares[square as usize].result.get(),
                });
            }
        }
    }
}

/// Where a level's marks are. The leaves come first.
fn marks_of(level: u32) -> usize {
    (level + 1 - BLOCK_LEVEL) as usize
}

/// Marks what the marked squares of one level are made of.
fn mark_parts(
    squares: &[Branch],
    own: &mut Marks,
    below: &mut Marks,
    lanes: &mut Marks,
    gentle: bool,
) {
    // An overlay's layers are of its own level, and are never overlays.
    for id in 0..own.bits.len() as Id * 64 {
        if own.has(id)
            && let Some(overlay) = Overlay::of(squares[id as usize].quadrants())
        {
            overlay.layers.into_iter().for_each(|layer| own.mark(layer));
        }
    }
    for square in own.ids().map(|id| &squares[id as usize]) {
        if Overlay::of(square.quadrants()).is_none() {
            square
                .quadrants()
                .into_iter()
                .for_each(|quadrant| below.mark(quadrant));
        }
        lanes.mark(Traffic::read(&square.traffic).map_or(EMPTY, |traffic| traffic.lanes));
        if gentle {
            below.mark(square.result.get());
        }
    }
}

fn move_branch(from: &Branch, to: &Branch, own: &Marks, below: &Marks, lanes: &Marks) {
    let quadrants = match Overlay::of(from.quadrants()) {
        Some(overlay) => {
            Overlay {
                layers: overlay.layers.map(|layer| own.renumber(layer)),
                ..overlay
            }
            .contents()
            .0
        }
        None => from.quadrants().map(|quadrant| below.renumber(quadrant)),
    };
    let result = below.renumber_result(from.result.get());
    let traffic = Traffic::read(&from.traffic);
    to.fill(&bytemuck::cast(quadrants));
    to.result.set(result);
    if let Some(traffic) = traffic {
        Traffic {
            lanes: lanes.renumber(traffic.lanes),
            ..traffic
        }
        .write(&to.traffic);
    }
}

fn sweep_memo(memo: &mut Memo, own: &Marks, below: &Marks) {
    let partial = std::mem::take(&mut memo.partial_results)
        .into_iter()
        .filter(|&((square, _), _)| own.has(square));
    memo.partial_results = partial
        .map(|((square, span), result)| {
            ((own.renumber(square), span), below.renumber_result(result))
        })
        .filter(|&(_, result)| result != UNKNOWN)
        .collect();
    memo.walled_results = HashMap::new();
}
