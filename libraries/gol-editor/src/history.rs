//! What the editor can go back to: the steps to undo and redo, and the frames of the run since the
//! last edit.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use gol::{BigUint, Remarks};

use crate::edited::EditedPattern;

/// About what each thing that is kept takes besides its cells.
const OVERHEAD: u64 = 1024;

/// All that one step of undoing brings back.
#[derive(Clone, Debug)]
pub(crate) struct UndoState {
    pub(crate) remarks: Arc<Remarks>,
    /// What a reset goes back to: the pattern as it was loaded or last edited.
    pub(crate) seed: EditedPattern,
    pub(crate) shown: EditedPattern,
}

pub(crate) struct History {
    /// The bytes that are set aside for it.
    pub(crate) room: u64,
    undone: Vec<UndoState>,
    done: VecDeque<UndoState>,
    /// Those of `done` and `undone`.
    step_bytes: u64,
    /// In order of generation.
    frames: VecDeque<EditedPattern>,
    frame_bytes: u64,
}

fn bytes_of(frame: &EditedPattern) -> u64 {
    frame.base.states().memory_used() + OVERHEAD
}

impl History {
    /// It keeps within so many bytes, but for the last step.
    pub(crate) fn new(room: u64) -> Self {
        let (undone, done, frames) = Default::default();
        Self {
            room,
            undone,
            done,
            step_bytes: 0,
            frames,
            frame_bytes: 0,
        }
    }

    pub(crate) fn add_step(&mut self, before: UndoState, after: &UndoState) {
        self.undone.clear();
        self.done.push_back(before);
        self.trim(after);
    }

    /// Swaps the present for the last step, or for the last that was undone.
    pub(crate) fn travel(&mut self, present: &mut UndoState, is_back: bool) -> Option<()> {
        let left = std::mem::replace(
            present,
            if is_back {
                self.done.pop_back()
            } else {
                self.undone.pop()
            }?,
        );
        if is_back {
            self.undone.push(left);
        } else {
            self.done.push_back(left);
        }
        self.forget_frames();
        self.trim(present);
        Some(())
    }

    pub(crate) fn add_frame(&mut self, frame: EditedPattern) {
        self.frame_bytes += bytes_of(&frame);
        self.frames.push_back(frame);
        self.trim_frames();
    }

    /// The last frame up to a generation, if one is kept. It and those after it are forgotten.
    pub(crate) fn take_frame(&mut self, generation: &BigUint) -> Option<EditedPattern> {
        loop {
            let frame = self.frames.pop_back()?;
            self.frame_bytes -= bytes_of(&frame);
            if frame.base.generation() <= generation {
                return Some(frame);
            }
        }
    }

    pub(crate) fn forget_frames(&mut self) {
        (self.frames, self.frame_bytes) = Default::default();
    }

    /// Frames can be run again and steps cannot, so they are forgotten first.
    fn trim_frames(&mut self) {
        while self.step_bytes + self.frame_bytes > self.room
            && let Some(oldest) = self.frames.pop_front()
        {
            self.frame_bytes -= bytes_of(&oldest);
        }
    }

    /// Edits share the pattern that they were made to, so it counts once, and not at all while it
    /// is the present's.
    fn trim(&mut self, present: &UndoState) {
        let mut counted =
            HashSet::from([&present.seed, &present.shown].map(|sketch| Arc::as_ptr(&sketch.base)));
        let mut bytes = |state: &UndoState| {
            let patterns = [&state.seed, &state.shown].into_iter();
            let bases = patterns.filter(|sketch| counted.insert(Arc::as_ptr(&sketch.base)));
            bases.map(bytes_of).sum::<u64>() + state.seed.edit_bytes() + OVERHEAD
        };
        // The nearest steps are kept, those to undo first.
        let mut total = 0;
        let mut affordable = |steps: &mut dyn Iterator<Item = &UndoState>| {
            let fits = |&(at, more): &(usize, u64)| {
                let fits = at == 0 || total + more <= self.room;
                total += if fits { more } else { 0 };
                fits
            };
            steps.map(&mut bytes).enumerate().take_while(fits).count()
        };
        let done = affordable(&mut self.done.iter().rev());
        let undone = affordable(&mut self.undone.iter().rev());
        self.done.drain(..self.done.len() - done);
        self.undone.drain(..self.undone.len() - undone);
        self.step_bytes = total;
        self.trim_frames();
    }
}
