//! All that the editor knows.

use gol::{Bounds, Pattern, Universe};

use crate::actions::{Action, Question};
use crate::camera::{Camera, Cell};
use crate::scene::{Scene, Speed};
use crate::tool::{Floating, Tool};

/// All that the editor knows. What is on the screen is a function of it.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The generation that is shown.
    pub scene: Scene,
    /// Which part of it.
    pub camera: Camera,
    /// Hidden until it is used.
    pub cursor: Option<Cell>,
    pub(crate) tool: Tool,
    /// The cells that the floating pattern was lifted from. They are hidden, and are cleared only
    /// when it lands.
    pub lifted: Pattern,
    /// The state that is drawn in.
    pub pen: u8,
    /// What was last copied or cut.
    pub(crate) copy: Option<Box<Universe>>,
    /// Whether it is running.
    pub is_playing: bool,
    /// Whether the camera keeps up with the cells.
    pub is_following: bool,
    /// Whether keys must wait, until the player has [answered](Action::Answered).
    pub is_waiting: bool,
    /// What was asked for while the only cells were floating.
    pub(crate) after_landing: Option<Box<Action>>,
    /// How fast it runs.
    pub speed: Speed,
    /// What keys mean now.
    pub mode: Mode,
    /// What the user is being told.
    pub message: Option<String>,
    pub(crate) edits: Edits,
    /// Whether the front end should end.
    pub has_quit: bool,
}

/// Whether quitting would lose edits. A save in progress is finished after quitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edits {
    None,
    Saved,
    BeingSaved,
    Unsaved,
}

/// What is over the cells, and so what keys mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Nothing is.
    Watching,
    /// The list of keys.
    Help,
    /// What `identify` said is on the screen.
    Reading(String),
    /// With as much of the answer as has been typed.
    Asking(Question, String),
    /// The file to save exists.
    Confirming(String),
    /// Quitting would lose edits.
    Leaving,
}

impl State {
    /// Paused, with no cells until a [`Scene`] is shown.
    pub fn new(camera: Camera) -> Self {
        Self {
            scene: Scene::default(),
            camera,
            cursor: None,
            tool: Tool::Pen(None),
            lifted: Pattern::default(),
            pen: 1,
            copy: None,
            is_playing: false,
            is_following: false,
            is_waiting: false,
            after_landing: None,
            speed: Speed(-1),
            mode: Mode::Watching,
            message: None,
            edits: Edits::None,
            has_quit: false,
        }
    }

    /// The rectangle that is selected.
    pub fn selection(&self) -> Option<Bounds> {
        if let Tool::Selection { anchor, end } = &self.tool {
            Some(anchor.clone().union(end.clone()))
        } else {
            None
        }
    }

    /// The pattern that has been pasted, and has not landed.
    pub fn floating(&self) -> Option<&Floating> {
        if let Tool::Floating(floating) = &self.tool {
            Some(floating)
        } else {
            None
        }
    }

    /// Whether ending now could lose edits. An order that has yet to be answered may be one.
    pub fn may_have_unsaved_edits(&self) -> bool {
        self.edits == Edits::Unsaved || self.is_waiting
    }
}
