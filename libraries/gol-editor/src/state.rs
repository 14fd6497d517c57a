//! The state of the user interface, which [`reduce`](crate::reduce) updates and a front end draws.
//!
//! Pasted cells *float* over the pattern until the user *lands* them. To *lift* selected cells is
//! to make them float, so that they can be moved.
//!
//! The *player* runs and edits the pattern. The user interface sends it requests, called *orders*.

use gol::{Bounds, Pattern, Universe};

use crate::actions::{Action, Question};
use crate::camera::{Camera, Cell};
use crate::scene::{Scene, Speed};
use crate::tool::{Floating, Tool};

/// About 15 generations a second, which is half as fast as `Speed(0)`.
const INITIAL_SPEED: Speed = Speed(-1);

/// The state of the user interface. What is on the screen depends on nothing else.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The generation that is shown.
    pub scene: Scene,
    /// Which part of the scene is on the screen.
    pub camera: Camera,
    /// The cell under the cursor, or `None` until the cursor is first used.
    pub cursor: Option<Cell>,
    pub(crate) tool: Tool,
    /// The cells that the floating pattern was lifted from. A front end hides them, but they stay
    /// in the pattern until the floating pattern lands.
    pub lifted: Pattern,
    /// The cell state that the user draws with. It is never 0, which is dead.
    pub pen: u8,
    /// The cells that were last copied or cut.
    pub(crate) clipboard: Option<Box<Universe>>,
    /// Whether the pattern is running.
    pub is_playing: bool,
    /// Whether the camera moves with the pattern as it runs.
    pub is_following: bool,
    /// Whether the front end must hold back input until the player has
    /// [answered](Action::OrderFinished) an order.
    pub is_waiting: bool,
    /// An action that is put off until the floating pattern has landed. For example, Play on an
    /// empty grid first lands the pasted cells, so that there is something to run.
    pub(crate) action_after_landing: Option<Box<Action>>,
    /// How fast the pattern runs while it is playing.
    pub speed: Speed,
    /// Which prompt or box is open.
    pub mode: Mode,
    /// The message that is being shown to the user.
    pub message: Option<String>,
    pub(crate) save_status: SaveStatus,
    /// Whether the user has quit, so that the front end should end.
    pub has_quit: bool,
}

/// Whether the user's edits are in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SaveStatus {
    NeverEdited,
    Saved,
    /// A save is in progress. Quitting now loses nothing, because the front end lets the save
    /// finish before the program ends.
    BeingSaved,
    Unsaved,
}

/// Which prompt or box is open. The meaning of each key depends on the mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Nothing is open, so keys play and edit the pattern.
    Watching,
    /// The list of keys is shown.
    Help,
    /// This description of the pattern is shown, after [`Action::Identify`].
    ShowingIdentity(String),
    /// A prompt is open. The string is the answer that has been typed so far.
    Asking(Question, String),
    /// The user is asked whether to replace the file of this name.
    ConfirmingReplace(String),
    /// The user is asked whether to quit and lose the unsaved edits.
    ConfirmingQuit,
}

impl State {
    /// A state that is paused, and has no cells until a [`Scene`] is shown.
    pub fn new(camera: Camera) -> Self {
        Self {
            scene: Scene::default(),
            camera,
            cursor: None,
            tool: Tool::Pen,
            lifted: Pattern::default(),
            pen: 1,
            clipboard: None,
            is_playing: false,
            is_following: false,
            is_waiting: false,
            action_after_landing: None,
            speed: INITIAL_SPEED,
            mode: Mode::Watching,
            message: None,
            save_status: SaveStatus::NeverEdited,
            has_quit: false,
        }
    }

    /// The rectangle that is selected, if any.
    pub fn selection(&self) -> Option<Bounds> {
        match &self.tool {
            Tool::Selection {
                anchor_bounds,
                end_bounds,
            } => Some(anchor_bounds.clone().union(end_bounds.clone())),
            _ => None,
        }
    }

    /// The pattern that has been pasted or lifted and has not landed, if any.
    pub fn floating(&self) -> Option<&Floating> {
        match &self.tool {
            Tool::Floating(floating) => Some(floating),
            _ => None,
        }
    }

    /// Whether ending the program could lose edits. An order that the player has not yet answered
    /// counts as a possible edit.
    pub fn may_have_unsaved_edits(&self) -> bool {
        self.save_status == SaveStatus::Unsaved || self.is_waiting
    }
}
