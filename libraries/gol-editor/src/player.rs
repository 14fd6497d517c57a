//! The [`Player`], which owns the pattern and does all the slow work: running, editing, identifying
//! and saving.
//!
//! The player animates the pattern one *frame* at a time. A frame advances the pattern by one or
//! more generations, and ends by sending the result to be shown.

use std::fmt;
use std::time::Duration;

use gol::text::with_commas;
use gol::{BigUint, Bounds, Control, PatternFile, Reader};

use crate::actions::{Action, Order};
use crate::editor::{Editor, with_warnings};
use crate::host::{Host, HostResult};
use crate::scene::Speed;
use crate::timeline::Timeline;

/// The owner of the pattern. It carries out [`Order`]s, and answers with [`Action`]s.
///
/// Each method that can take a long time is given a `should_stop` function, and calls it often. The
/// function should return `true` once another order is waiting.
pub struct Player {
    editor: Editor,
    /// `None` while paused.
    playback: Option<Playback>,
    /// The generation at which the current frame or jump ends. It is 0 if none has begun since the
    /// last order.
    target_generation: BigUint,
}

#[derive(Clone, Copy)]
enum Playback {
    /// Play until the next order.
    AtSpeed(Speed),
    /// Run to the target generation as fast as possible, and stop there.
    JumpToTarget,
}

impl Player {
    /// Starts paused, with `seed` as the pattern. `reader` is used to read pasted text and to find
    /// rules by name.
    ///
    /// # Errors
    /// If the host's engine refuses the seed.
    pub fn new(
        seed: PatternFile,
        host: Box<dyn Host>,
        reader: Reader,
        control: Control,
    ) -> HostResult<Self> {
        let timeline = Timeline::new(seed, host, control)?;
        Ok(Self {
            editor: Editor::new(timeline, reader),
            playback: None,
            target_generation: BigUint::ZERO,
        })
    }

    /// Returns the actions that put the pattern on the screen. Call this once, at the start.
    pub fn open(&mut self) -> Vec<Action> {
        self.scene_followed_by(Ok(vec![Action::Fit]))
    }

    /// Pauses playing, and then carries out an order. Only [`Order::Identify`] can be cut short by
    /// `should_stop`.
    pub fn carry_out(
        &mut self,
        order: Order,
        should_stop: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Vec<Action> {
        let blocks_input = order.blocks_input();
        let stoppable_control = self.editor.timeline.control().with_stop_when(should_stop);
        self.playback = None;
        self.target_generation = BigUint::ZERO;
        if !matches!(order, Order::ContinueStroke(_)) {
            self.editor.end_stroke();
        }
        let result = self.dispatch(order, &stoppable_control);
        let mut actions = self.scene_followed_by(result);
        if blocks_input {
            actions.push(Action::OrderFinished);
        }
        actions
    }

    /// The time from the start of one [frame](Self::play_frame) to the start of the next, or `None`
    /// while paused.
    pub fn frame_time(&self) -> Option<Duration> {
        match self.playback? {
            Playback::AtSpeed(speed) => Some(speed.frame_time()),
            Playback::JumpToTarget => Some(Duration::ZERO),
        }
    }

    /// Runs one frame. If `should_stop` cuts the frame short, the generation that was reached is
    /// shown, and the next call goes on with the same frame.
    pub fn play_frame(
        &mut self,
        should_stop: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Vec<Action> {
        let stoppable_control = self.editor.timeline.control().with_stop_when(should_stop);
        let result = self.advance_frame(stoppable_control);
        self.scene_followed_by(result)
    }

    /// Returns the action that shows the current scene, followed by the actions in `result`. If
    /// `result` is an error, playing stops and the error is reported instead.
    fn scene_followed_by(&mut self, result: HostResult<Vec<Action>>) -> Vec<Action> {
        let mut actions = vec![Action::Shown(self.editor.timeline.scene())];
        let was_edited = self.editor.timeline.take_edited_flag();
        if was_edited {
            actions.push(Action::Edited);
        }
        match result {
            Ok(more_actions) => actions.extend(more_actions),
            Err(error) => {
                self.playback = None;
                actions.push(Action::Stopped(error.to_string()));
            }
        }
        actions
    }

    fn advance_frame(&mut self, control: Control) -> HostResult<Vec<Action>> {
        let Some(playback) = self.playback else {
            return Ok(Vec::new());
        };
        let timeline = &mut self.editor.timeline;
        let previous_frame_is_complete = *timeline.generation() >= self.target_generation;
        if let Playback::AtSpeed(speed) = playback
            && previous_frame_is_complete
        {
            self.target_generation = timeline.generation() + speed.generations();
        }

        let remaining = &self.target_generation - timeline.generation();
        timeline.advance(&remaining, control)?;

        let is_at_target = *timeline.generation() >= self.target_generation;
        if matches!(playback, Playback::JumpToTarget) && is_at_target {
            self.playback = None;
            let message = format!("at generation {}", with_commas(&self.target_generation));
            return Ok(vec![Action::Stopped(message)]);
        }
        Ok(Vec::new())
    }

    /// Does what the order asks. Returns any actions that must follow the new scene.
    fn dispatch(&mut self, order: Order, stoppable_control: &Control) -> HostResult<Vec<Action>> {
        let editor = &mut self.editor;
        // An arm that produces actions returns them early.
        match order {
            // `carry_out` pauses before every order, so nothing is left to do.
            Order::Pause => {}
            // The front end fills the clipboard itself.
            Order::FillClipboard(_) => {}
            Order::Play(speed) => self.playback = Some(Playback::AtSpeed(speed)),
            Order::Step => self.step()?,
            Order::StepBack => editor.timeline.step_back()?,
            Order::GoTo(generation) => self.start_jump_to(generation)?,
            Order::Undo => editor.timeline.undo()?,
            Order::Redo => editor.timeline.redo()?,
            Order::StartStroke { cell, pen } => editor.start_stroke(cell, pen)?,
            Order::ContinueStroke(cells) => editor.continue_stroke(cells)?,

            Order::Reset => {
                editor.timeline.reset();
                return Ok(vec![Action::Fit]);
            }
            Order::Soup(width, height) => {
                editor.replace_with_soup(width, height)?;
                return Ok(vec![Action::Fit]);
            }
            Order::UseSelection(selection, action) => {
                return editor.use_selection(&selection, action);
            }
            Order::Paste(text) => return editor.paste(&text),
            Order::Turn(cells, orientation) => return editor.turn(&cells, orientation),
            Order::LandFloating {
                cells,
                top_left,
                lifted_from,
            } => return Ok(editor.land_floating(cells, top_left, &lifted_from)),
            Order::ChangeRule(name) => return editor.change_rule(&name),
            Order::Identify(selection) => return self.identify(selection, stoppable_control),
            Order::Save { name, may_replace } => {
                let result = self.save(name, may_replace);
                let action = result.unwrap_or_else(|error| Action::NotSaved(error.to_string()));
                return Ok(vec![action]);
            }
            Order::Rescue => return Ok(vec![self.rescue()]),
        }
        Ok(Vec::new())
    }

    fn step(&mut self) -> HostResult {
        let timeline = &mut self.editor.timeline;
        timeline.advance(&BigUint::from(1u32), timeline.control())
    }

    fn start_jump_to(&mut self, generation: BigUint) -> HostResult {
        self.editor.timeline.prepare_jump_to(&generation)?;
        self.playback = Some(Playback::JumpToTarget);
        self.target_generation = generation;
        Ok(())
    }

    fn identify(&self, selection: Option<Bounds>, control: &Control) -> HostResult<Vec<Action>> {
        let cells = match selection {
            Some(bounds) => self.editor.selected_cells(&bounds)?,
            None => self.editor.timeline.to_file()?.universe,
        };
        // Under a rule such as LifeHistory, some states only mark where cells have been alive.
        // Those marks are dropped, because a spaceship that leaves a trail of them never repeats.
        let cells = cells.without_passive_markings(&self.editor.timeline.control())?;
        match gol_identify::identify(&cells, None, control) {
            Ok(identity) => Ok(vec![Action::Identified(identity.in_words(&cells))]),
            Err(gol::Error::Cancelled) => Ok(Vec::new()),
            Err(error) => Err(error.into()),
        }
    }

    /// Saves the pattern under a name that the host chooses, because the program is about to end.
    fn rescue(&self) -> Action {
        let timeline = &self.editor.timeline;
        if let Ok(file) = timeline.to_file()
            && let Some(name) = timeline.host.rescue(&file, &timeline.control())
        {
            return Action::Saved(format!("the unsaved edits are in {name}"));
        }
        Action::NotSaved("the unsaved edits could not be saved".into())
    }

    fn save(&self, name: String, may_replace: bool) -> HostResult<Action> {
        let timeline = &self.editor.timeline;
        if timeline.host.would_replace(&name)? && !may_replace {
            return Ok(Action::FileExists(name));
        }
        let file = timeline.to_file()?;
        let warnings = timeline.host.save(&file, &name, &timeline.control())?;
        let message = with_warnings(format!("saved {name}"), &warnings);
        Ok(Action::Saved(message))
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player")
            .field("generation", self.editor.timeline.generation())
            .finish_non_exhaustive()
    }
}
