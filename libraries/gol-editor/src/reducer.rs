//! The reducer: the function that applies an [`Action`] to the [`State`].
//!
//! The reducer never changes the pattern itself. It returns an [`Order`] for the
//! [`Player`](crate::Player), which runs and edits the pattern, and reports back with more actions.
//! Drawing, selecting and pasting are in `tool_reducer.rs`.
//!
//! A pattern that is pasted, or lifted out of a selection, is *floating* until the user puts it
//! down, or *lands* it.

use std::mem;

use gol::{Bounds, Pattern};

use crate::actions::{Action, Order, Question};
use crate::scene::{Scene, Speed};
use crate::state::{Mode, SaveStatus, State};
use crate::tool::Tool;

/// The lowest [`Speed`], which is about one generation a second.
const MIN_SPEED: i32 = -5;
/// The highest [`Speed`], which is 2^1000 generations a frame. At that speed a pattern still stays
/// far below 2^4096 cells across, which is the largest that can be stored.
const MAX_SPEED: i32 = 1000;

/// Applies an action. Returns the next state, and an order if the player has something to do.
pub fn reduce(mut state: State, action: Action) -> (State, Option<Order>) {
    if clears_message(&action) {
        state.message = None;
    }
    let order = state.apply(action);
    if let Some(order) = &order
        && is_for_player(order)
    {
        // Any order but these two pauses the run.
        state.is_playing = matches!(order, Order::Play(_) | Order::GoTo(_));
        if order.blocks_input() {
            state.is_waiting = true;
        }
    }
    // `lifted` marks where the floating cells came from. Clear it once nothing floats, but only
    // after the player has answered: if the landing fails, the cells float again.
    if !state.is_waiting && state.floating().is_none() {
        state.lifted = Pattern::default();
    }
    (state, order)
}

/// Whether an action removes the message from the screen. To give the user time to read it, the
/// message stays through resizing and through the player's routine updates. `Fit` can be such an
/// update, as well as a key press.
fn clears_message(action: &Action) -> bool {
    !matches!(
        action,
        Action::Shown(_)
            | Action::Edited
            | Action::OrderFinished
            | Action::Resize(..)
            | Action::Fit
    )
}

/// Whether the player will see an order. The one exception is filling the clipboard, which the
/// front end does itself.
fn is_for_player(order: &Order) -> bool {
    !matches!(order, Order::FillClipboard(_))
}

impl State {
    fn apply(&mut self, action: Action) -> Option<Order> {
        if self.must_land_before(&action) {
            self.action_after_landing = Some(Box::new(action));
            // While a pattern is floating, applying the tool lands it.
            return self.apply_tool();
        }
        // An arm that may give the player an order returns early.
        match action {
            Action::PlayOrPause => return Some(self.play_or_pause()),
            Action::Step => return Some(Order::Step),
            Action::StepBack => return Some(Order::StepBack),
            Action::Undo => return Some(self.undo()),
            Action::Redo => return Some(self.redo()),
            Action::Reset => return Some(Order::Reset),
            Action::Soup => return Some(self.screenful_of_soup()),
            Action::ChangeSpeed(doublings) => return self.change_speed(doublings),
            Action::Identify => return Some(self.start_identifying()),
            Action::Edit(edit) => return self.apply_edit(edit),
            Action::Ask(question) => return Some(self.open_prompt(question)),
            Action::Accept => return self.accept(),
            Action::Dismiss => return self.dismiss(),
            Action::OrderFinished => return self.stop_waiting(),

            Action::Type(text) => self.type_at_prompt(&text),
            Action::Erase => self.erase_at_prompt(),
            Action::Pan(dx, dy) => self.pan(dx, dy),
            Action::ZoomOut(steps) => self.camera.zoom_out(steps),
            Action::Fit => self.fit_camera(),
            Action::Follow => self.toggle_following(),
            Action::Help => self.mode = Mode::Help,
            Action::Quit => self.quit(),
            Action::Resize(columns, rows) => self.camera.size = (columns, rows),

            Action::Shown(scene) => self.show_scene(*scene),
            Action::Edited => self.save_status = SaveStatus::Unsaved,
            Action::Message(message) => self.message = Some(message),
            Action::Stopped(reason) => self.on_stopped(reason),
            Action::Identified(description) => self.on_identified(description),
            Action::Saved(message) => self.on_saved(message),
            Action::NotSaved(reason) => self.on_not_saved(reason),
            Action::FileExists(name) => self.on_file_exists(name),
        }
        None
    }

    /// Whether the floating pattern must land before `action` is applied.
    ///
    /// A user who pastes into an empty grid and presses Play wants to run the pasted cells. So an
    /// action that needs cells lands the floating pattern first, if there are no other cells.
    fn must_land_before(&self, action: &Action) -> bool {
        let needs_cells = matches!(
            action,
            Action::PlayOrPause | Action::Step | Action::Identify | Action::Ask(_)
        );
        let grid_is_empty = self.scene.bounds.is_none();
        needs_cells && grid_is_empty && self.floating().is_some()
    }

    /// Lets input through again, and applies any action that was put off until a landing.
    fn stop_waiting(&mut self) -> Option<Order> {
        self.is_waiting = false;
        let action = self.action_after_landing.take()?;
        let landing_failed = self.floating().is_some();
        if landing_failed {
            return None;
        }
        self.apply(*action)
    }
}

/// Running the pattern.
impl State {
    fn play_or_pause(&self) -> Order {
        if self.is_playing {
            Order::Pause
        } else {
            Order::Play(self.speed)
        }
    }

    fn change_speed(&mut self, doublings: i32) -> Option<Order> {
        let Speed(current) = self.speed;
        self.speed = Speed((current + doublings).clamp(MIN_SPEED, MAX_SPEED));
        self.is_playing.then_some(Order::Play(self.speed))
    }

    fn on_stopped(&mut self, reason: String) {
        self.message = Some(reason);
        self.is_playing = false;
    }

    fn screenful_of_soup(&self) -> Order {
        let viewport = self.camera.viewport();
        Order::Soup(viewport.width(), viewport.height())
    }

    fn show_scene(&mut self, scene: Scene) {
        let generation_changed = scene.generation() != self.scene.generation();
        // The pen is the cell state that the user draws with. A new rule may not have that state.
        if u16::from(self.pen) >= scene.rule().number_of_states() {
            self.pen = 1;
        }
        // Lifted cells are out of date once the pattern that they came from changes. They are held
        // by the current tool, so changing the tool discards them.
        if !self.lifted.is_empty() && scene.cells != self.scene.cells {
            self.tool = Tool::Pen;
        }
        self.scene = scene;
        // The camera follows only a new generation. If it followed edits too, the pattern would
        // slide away from the mouse during drawing.
        if generation_changed {
            self.follow_if_enabled();
        }
    }

    fn start_identifying(&mut self) -> Order {
        self.message = Some("identifying...  Esc stops".into());
        Order::Identify(self.selection())
    }

    /// Shows the description of the pattern, unless the user has since opened something else, such
    /// as a prompt or the help.
    fn on_identified(&mut self, description: String) {
        if self.mode == Mode::Watching {
            self.mode = Mode::ShowingIdentity(description);
        }
    }
}

/// Moving the camera.
impl State {
    /// Moves the camera, or the floating pattern if there is one.
    fn pan(&mut self, dx: i64, dy: i64) {
        if self.floating().is_some() {
            self.move_cursor(dx, dy);
        } else {
            self.is_following = false;
            self.camera.pan(dx, dy);
        }
    }

    fn fit_camera(&mut self) {
        let floating_bounds = self.floating().map(|floating| floating.bounds.clone());
        let all_bounds = [self.scene.bounds.clone(), floating_bounds];
        let union = all_bounds.into_iter().flatten().reduce(Bounds::union);
        self.camera.fit(union.as_ref());
    }

    fn toggle_following(&mut self) {
        self.is_following = !self.is_following;
        self.follow_if_enabled();
    }

    fn follow_if_enabled(&mut self) {
        if self.is_following
            && let Some(bounds) = &self.scene.bounds
        {
            self.camera.follow(bounds);
        }
    }
}

/// Prompts.
impl State {
    fn open_prompt(&mut self, question: Question) -> Order {
        self.mode = Mode::Asking(question, String::new());
        Order::Pause
    }

    fn type_at_prompt(&mut self, text: &str) {
        if let Mode::Asking(_, answer) = &mut self.mode {
            answer.extend(text.chars().filter(|character| !character.is_control()));
        }
    }

    fn erase_at_prompt(&mut self) {
        if let Mode::Asking(_, answer) = &mut self.mode {
            answer.pop();
        }
    }

    /// Closes the prompt, and acts on the answer.
    fn accept(&mut self) -> Option<Order> {
        let previous_mode = mem::replace(&mut self.mode, Mode::Watching);
        match previous_mode {
            Mode::Asking(_, answer) if answer.trim().is_empty() => None,
            Mode::Asking(Question::Rule, name) => Some(Order::ChangeRule(name.trim().into())),
            Mode::Asking(Question::Generation, answer) => self.go_to_generation(&answer),
            Mode::Asking(Question::FileName, name) => {
                self.start_saving();
                Some(Order::Save {
                    name: name.trim().into(),
                    may_replace: false,
                })
            }
            Mode::ConfirmingReplace(name) => {
                self.start_saving();
                Some(Order::Save {
                    name,
                    may_replace: true,
                })
            }
            Mode::Watching | Mode::Help | Mode::ShowingIdentity(_) | Mode::ConfirmingQuit => None,
        }
    }

    fn go_to_generation(&mut self, answer: &str) -> Option<Order> {
        match gol::text::parse_count(answer.trim()) {
            Ok(generation) => Some(Order::GoTo(generation)),
            Err(error) => {
                self.message = Some(format!("{answer}: {error}"));
                None
            }
        }
    }

    fn dismiss(&mut self) -> Option<Order> {
        if self.mode == Mode::Watching {
            self.tool = Tool::Pen;
            Some(Order::Pause)
        } else {
            self.mode = Mode::Watching;
            None
        }
    }
}

/// Saving and quitting.
impl State {
    fn undo(&mut self) -> Order {
        self.mark_unsaved_if_ever_edited();
        Order::Undo
    }

    fn redo(&mut self) -> Order {
        self.mark_unsaved_if_ever_edited();
        Order::Redo
    }

    /// An undo or a redo may bring back cells that differ from the saved ones.
    fn mark_unsaved_if_ever_edited(&mut self) {
        if self.save_status != SaveStatus::NeverEdited {
            self.save_status = SaveStatus::Unsaved;
        }
    }

    fn start_saving(&mut self) {
        if self.save_status == SaveStatus::Unsaved {
            self.save_status = SaveStatus::BeingSaved;
        }
    }

    /// Records the result of a save. If the user edited the pattern during the save, the status is
    /// already `Unsaved`, and is left as it is.
    fn finish_saving(&mut self, new_status: SaveStatus) {
        if self.save_status == SaveStatus::BeingSaved {
            self.save_status = new_status;
        }
    }

    fn on_saved(&mut self, mut message: String) {
        self.finish_saving(SaveStatus::Saved);
        if self.floating().is_some() {
            message += ", without the floating cells: press Enter to land them";
        }
        self.message = Some(message);
    }

    fn on_not_saved(&mut self, reason: String) {
        self.finish_saving(SaveStatus::Unsaved);
        self.message = Some(reason);
    }

    fn on_file_exists(&mut self, name: String) {
        self.finish_saving(SaveStatus::Unsaved);
        self.message = None;
        self.mode = Mode::ConfirmingReplace(name);
    }

    fn quit(&mut self) {
        let would_lose_work = self.save_status == SaveStatus::Unsaved || self.floating().is_some();
        let has_been_asked = self.mode == Mode::ConfirmingQuit;
        if would_lose_work && !has_been_asked {
            self.mode = Mode::ConfirmingQuit;
        } else {
            self.has_quit = true;
        }
    }
}
