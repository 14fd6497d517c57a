//! How each action changes the state. `editing.rs` has the part for editing.

use gol::Pattern;

use crate::actions::{Action, Edit, Order, Question};
use crate::scene::{Scene, Speed};
use crate::state::{Edits, Mode, State};
use crate::tool::Tool;

const SLOWEST: i32 = -5;
const FASTEST: i32 = 1000;

/// The next state, and what the player should do about it.
pub fn reduce(mut state: State, action: Action) -> (State, Option<Order>) {
    if !matches!(
        action,
        Action::Shown(_) | Action::Edited | Action::Answered | Action::Resize(..) | Action::Fit
    ) {
        state.message = None;
    }
    let order = state.apply(action);
    if let Some(order) = order
        .as_ref()
        .filter(|order| !matches!(order, Order::FillClipboard(_)))
    {
        // The player stops playing to obey any other order.
        state.is_playing = matches!(order, Order::Play(_) | Order::GoTo(_));
        state.is_waiting |= order.is_awaited();
    }
    if !state.is_waiting && state.floating().is_none() {
        state.lifted = Pattern::default();
    }
    (state, order)
}

impl State {
    fn apply(&mut self, action: Action) -> Option<Order> {
        let needs_cells = matches!(
            action,
            Action::PlayOrPause | Action::Step | Action::Identify | Action::Ask(_)
        );
        match action {
            // With no other cells, it is the floating ones that are meant.
            _ if needs_cells && self.scene.bounds.is_none() && self.floating().is_some() => {
                self.after_landing = Some(Box::new(action));
                return self.edit(Edit::Apply);
            }
            Action::PlayOrPause => {
                return Some(if self.is_playing {
                    Order::Pause
                } else {
                    Order::Play(self.speed)
                });
            }
            Action::Step => return Some(Order::Step),
            Action::StepBack => return Some(Order::StepBack),
            Action::Undo => return Some(self.travelling(Order::Undo)),
            Action::Redo => return Some(self.travelling(Order::Redo)),
            Action::Reset => return Some(Order::Reset),
            Action::Soup => {
                return Some(Order::Soup(
                    self.camera.viewport().width(),
                    self.camera.viewport().height(),
                ));
            }
            Action::Faster(steps) => {
                self.speed = Speed((self.speed.0 + steps).clamp(SLOWEST, FASTEST));
                return self.is_playing.then_some(Order::Play(self.speed));
            }
            Action::Identify => {
                self.message = Some("identifying...  Esc stops".into());
                return Some(Order::Identify(self.selection()));
            }
            Action::Edit(edit) => return self.edit(edit),
            Action::Ask(question) => {
                self.mode = Mode::Asking(question, String::new());
                return Some(Order::Pause);
            }
            Action::Accept => return self.accept(),
            Action::Type(text) => self.edit_answer(|answer| {
                answer.extend(text.chars().filter(|symbol| !symbol.is_control()));
            }),
            Action::Erase => self.edit_answer(|answer| _ = answer.pop()),
            Action::Pan(dx, dy) if self.floating().is_some() => {
                return self.edit(Edit::Move(dx, dy));
            }
            Action::Pan(dx, dy) => {
                self.is_following = false;
                self.camera.pan(dx, dy);
            }
            Action::ZoomOut(steps) => self.camera.zoom_out(steps),
            Action::Fit => {
                let all = self
                    .scene
                    .bounds
                    .iter()
                    .chain(self.floating().map(|floating| &floating.bounds));
                self.camera
                    .fit(all.cloned().reduce(gol::Bounds::union).as_ref());
            }
            Action::Follow => {
                self.is_following = !self.is_following;
                self.follow();
            }
            Action::Help => self.mode = Mode::Help,
            Action::Dismiss if self.mode == Mode::Watching => {
                self.tool = Tool::Pen(None);
                return Some(Order::Pause);
            }
            Action::Dismiss => self.mode = Mode::Watching,
            Action::Quit
                if (self.edits == Edits::Unsaved || self.floating().is_some())
                    && self.mode != Mode::Leaving =>
            {
                self.mode = Mode::Leaving;
            }
            Action::Quit => self.has_quit = true,
            Action::Resize(columns, rows) => self.camera.size = (columns, rows),
            Action::Shown(scene) => self.show(*scene),
            Action::Edited => self.edits = Edits::Unsaved,
            Action::Said(message) => self.message = Some(message),
            Action::Stopped(reason) => (self.message, self.is_playing) = (Some(reason), false),
            Action::Identified(words) if self.mode == Mode::Watching => {
                self.mode = Mode::Reading(words);
            }
            Action::Identified(_) => {}
            Action::Saved(message) if self.floating().is_some() => {
                self.end_save(
                    Edits::Saved,
                    Some(message + ", without what is floating: Enter lands that"),
                );
            }
            Action::Saved(message) => self.end_save(Edits::Saved, Some(message)),
            Action::NotSaved(reason) => self.end_save(Edits::Unsaved, Some(reason)),
            Action::FileExists(name) => {
                self.end_save(Edits::Unsaved, None);
                self.mode = Mode::Confirming(name);
            }
            Action::Answered => {
                self.is_waiting = false;
                let action = self
                    .after_landing
                    .take()
                    .filter(|_| self.floating().is_none())?;
                return self.apply(*action);
            }
        }
        None
    }

    fn show(&mut self, scene: Scene) {
        let has_run = scene.cells.base.generation() != self.scene.cells.base.generation();
        if u16::from(self.pen) >= scene.cells.base.rule().number_of_states() {
            self.pen = 1;
        }
        if !self.lifted.is_empty() && scene.cells != self.scene.cells {
            self.tool = Tool::Pen(None);
        }
        self.scene = scene;
        // The camera would run from a pen.
        if has_run {
            self.follow();
        }
    }

    fn follow(&mut self) {
        if let Some(bounds) = self.scene.bounds.as_ref().filter(|_| self.is_following) {
            self.camera.keep_up_with(bounds);
        }
    }

    fn accept(&mut self) -> Option<Order> {
        match std::mem::replace(&mut self.mode, Mode::Watching) {
            Mode::Asking(_, answer) if answer.trim().is_empty() => None,
            Mode::Asking(Question::FileName, name) => Some(self.save(name, false)),
            Mode::Asking(Question::Rule, name) => Some(Order::ChangeRule(name.trim().into())),
            Mode::Asking(Question::Generation, answer) => {
                let generation = gol::text::count(answer.trim());
                generation
                    .map_err(|cause| self.message = Some(format!("{answer}: {cause}")))
                    .ok()
                    .map(Order::GoTo)
            }
            Mode::Confirming(name) => Some(self.save(name, true)),
            _ => None,
        }
    }

    /// It may bring back a drawing from before the last save.
    fn travelling(&mut self, order: Order) -> Order {
        if self.edits != Edits::None {
            self.edits = Edits::Unsaved;
        }
        order
    }

    fn save(&mut self, name: String, may_replace: bool) -> Order {
        if self.edits == Edits::Unsaved {
            self.edits = Edits::BeingSaved;
        }
        Order::Save { name, may_replace }
    }

    fn end_save(&mut self, edits: Edits, message: Option<String>) {
        if self.edits == Edits::BeingSaved {
            self.edits = edits;
        }
        self.message = message;
    }

    fn edit_answer(&mut self, edit: impl FnOnce(&mut String)) {
        if let Mode::Asking(_, answer) = &mut self.mode {
            edit(answer);
        }
    }
}
