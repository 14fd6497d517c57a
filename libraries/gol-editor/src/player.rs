//! `Player`: runs and edits the pattern, as it is ordered to.

use std::fmt;
use std::time::Duration;

use gol::text::grouped;
use gol::{BigUint, Bounds, Control, PatternFile, Reader};

use crate::actions::{Action, Order};
use crate::editor::{Editor, with_warnings};
use crate::host::{Host, Outcome};
use crate::scene::Speed;
use crate::timeline::Timeline;

/// It holds the pattern, obeys [`Order`]s, and answers with [`Action`]s.
///
/// Each call that can take long is given a `should_stop`, which is asked often. It should hold once
/// another order is waiting.
pub struct Player {
    editor: Editor,
    playing: Option<Playing>,
    /// The generation at which the frame being played ends.
    target: BigUint,
}

#[derive(Clone, Copy)]
enum Playing {
    At(Speed),
    ToTheTarget,
}

impl Player {
    /// The reader is for what is pasted, and for the names of rules.
    ///
    /// # Errors
    /// If the host's engine does not take the seed.
    pub fn new(
        seed: PatternFile,
        host: Box<dyn Host>,
        reader: Reader,
        control: Control,
    ) -> Outcome<Self> {
        let editor = Editor::new(Timeline::new(seed, host, control)?, reader);
        Ok(Self {
            editor,
            playing: None,
            target: BigUint::ZERO,
        })
    }

    /// The actions that show the seed.
    pub fn open(&mut self) -> Vec<Action> {
        self.news(Ok(vec![Action::Fit]))
    }

    /// Does what it is told. `should_stop` cuts short only the order to identify.
    pub fn obey(
        &mut self,
        order: Order,
        should_stop: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Vec<Action> {
        let is_awaited = order.is_awaited();
        let outcome = self.carry_out(
            order,
            &self.editor.timeline.control().with_stop_when(should_stop),
        );
        let mut actions = self.news(outcome);
        if is_awaited {
            actions.push(Action::Answered);
        }
        actions
    }

    /// While it is playing, the time from the start of one [frame](Self::play_frame) to the start
    /// of the next.
    pub fn frame_time(&self) -> Option<Duration> {
        self.playing.map(|playing| match playing {
            Playing::At(speed) => speed.frame_time(),
            Playing::ToTheTarget => Duration::ZERO,
        })
    }

    /// Runs one frame. One that is stopped is shown as far as it has got, and the next call goes on
    /// with it.
    pub fn play_frame(
        &mut self,
        should_stop: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Vec<Action> {
        let outcome = self.advance(self.editor.timeline.control().with_stop_when(should_stop));
        self.news(outcome)
    }

    /// The scene, and then what else there is to say.
    fn news(&mut self, outcome: Outcome<Vec<Action>>) -> Vec<Action> {
        let mut actions = vec![Action::Shown(self.editor.timeline.scene())];
        if self.editor.timeline.take_edited() {
            actions.push(Action::Edited);
        }
        match outcome {
            Ok(more) => actions.extend(more),
            Err(failure) => {
                self.playing = None;
                actions.push(Action::Stopped(failure.to_string()));
            }
        }
        actions
    }

    fn advance(&mut self, control: Control) -> Outcome<Vec<Action>> {
        let Some(playing) = self.playing else {
            return Ok(Vec::new());
        };
        let now = self.editor.timeline.generation();
        if let Playing::At(speed) = playing
            && self.target <= *now
        {
            self.target = now + speed.generations();
        }
        self.editor
            .timeline
            .advance(&(&self.target - now), control)?;
        if matches!(playing, Playing::At(_)) || *self.editor.timeline.generation() < self.target {
            return Ok(Vec::new());
        }
        self.playing = None;
        Ok(vec![Action::Stopped(format!(
            "at generation {}",
            grouped(&self.target)
        ))])
    }

    /// Returns what the reducer should do once it has the new scene.
    fn carry_out(&mut self, order: Order, control: &Control) -> Outcome<Vec<Action>> {
        (self.playing, self.target) = (None, BigUint::ZERO);
        let editor = &mut self.editor;
        if !matches!(order, Order::Draw(_)) {
            editor.end_stroke();
        }
        match order {
            Order::Play(speed) => self.playing = Some(Playing::At(speed)),
            Order::Pause | Order::FillClipboard(_) => {}
            Order::Step => editor
                .timeline
                .advance(&1u32.into(), editor.timeline.control())?,
            Order::StepBack => editor.timeline.step_back()?,
            Order::GoTo(generation) => {
                editor.timeline.seek(&generation)?;
                (self.playing, self.target) = (Some(Playing::ToTheTarget), generation);
            }
            Order::Undo | Order::Redo => editor.timeline.travel(order == Order::Undo)?,
            Order::Reset => {
                editor.timeline.reset();
                return Ok(vec![Action::Fit]);
            }
            Order::Soup(width, height) => {
                return editor.start_soup(width, height).map(|()| vec![Action::Fit]);
            }
            Order::Toggle { cell, pen } => editor.toggle(cell, pen)?,
            Order::Draw(cells) => editor.draw(cells)?,
            Order::Take(bounds, taking) => return editor.take(&bounds, taking),
            Order::Paste(text) => return editor.paste(&text),
            Order::Turn(cells, turn) => return editor.turn(&cells, turn),
            Order::Land(cells, corner, lifted) => return Ok(editor.land(cells, corner, &lifted)),
            Order::ChangeRule(name) => return editor.change_rule(&name),
            Order::Identify(selection) => return self.identify(selection.as_ref(), control),
            Order::Save { name, may_replace } => {
                let outcome = self.save(name, may_replace);
                return Ok(vec![
                    outcome.unwrap_or_else(|failure| Action::NotSaved(failure.to_string())),
                ]);
            }
            Order::Rescue => return Ok(vec![self.rescue()]),
        }
        Ok(Vec::new())
    }

    fn identify(&self, selection: Option<&Bounds>, control: &Control) -> Outcome<Vec<Action>> {
        let cells = match selection {
            Some(bounds) => self.editor.selected(bounds)?,
            None => self.editor.timeline.file()?.universe,
        };
        let cells = cells.without_passive_markings(&self.editor.timeline.control())?;
        match gol_identify::identify(&cells, None, control) {
            Err(gol::Error::Cancelled) => Ok(Vec::new()),
            identity => Ok(vec![Action::Identified(identity?.in_words(&cells))]),
        }
    }

    fn rescue(&self) -> Action {
        let timeline = &self.editor.timeline;
        match timeline
            .file()
            .ok()
            .and_then(|file| timeline.host.rescue(&file, &timeline.control()))
        {
            Some(place) => Action::Saved(format!("the unsaved edits are in {place}")),
            None => Action::NotSaved("the unsaved edits could not be saved".into()),
        }
    }

    fn save(&self, name: String, may_replace: bool) -> Outcome<Action> {
        let timeline = &self.editor.timeline;
        if timeline.host.would_replace(&name)? && !may_replace {
            return Ok(Action::FileExists(name));
        }
        let warnings = timeline
            .host
            .save(&timeline.file()?, &name, &timeline.control())?;
        Ok(Action::Saved(with_warnings(
            format!("saved {name}"),
            &warnings,
        )))
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player")
            .field("generation", self.editor.timeline.generation())
            .finish_non_exhaustive()
    }
}
