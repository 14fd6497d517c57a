//! All that the viewer knows, and how each action changes it.

use std::time::Duration;

use gol::{BigUint, Bounds, Universe};

use super::Glyphs;
use super::camera::{Camera, Cell};

/// Rows under the cells: the status, and a hint or a message.
pub(super) const FOOTER: u16 = 2;
const SLOWEST: i32 = -5;
const FASTEST: i32 = 1000;
const FRAME_TIME: Duration = Duration::from_millis(33);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub(super) scene: Scene,
    pub(super) camera: Camera,
    /// Hidden until it is used.
    pub(super) cursor: Option<Cell>,
    pub(super) is_playing: bool,
    pub(super) speed: Speed,
    pub(super) mode: Mode,
    pub(super) message: Option<String>,
    edits: Edits,
    pub(super) has_quit: bool,
}

/// Whether quitting would lose cells that were toggled. A save in progress is finished after quitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edits {
    None,
    Saved,
    BeingSaved,
    Unsaved,
}

/// One generation, as the worker reports it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Scene {
    pub(super) universe: Universe,
    pub(super) population: BigUint,
    pub(super) bounds: Option<Bounds>,
    pub(super) backend: String,
}

/// From 0 up, a frame is 2^`speed` generations. Below that it is one, and frames come more slowly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Speed(pub(super) i32);

impl Speed {
    pub(super) fn generations(self) -> BigUint {
        BigUint::from(1u32) << self.0.max(0)
    }

    pub(super) fn frame_time(self) -> Duration {
        FRAME_TIME * (1 << (-self.0).max(0))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Watching,
    Help,
    /// The name of a file to save is being typed.
    Naming(String),
    /// That file exists.
    Confirming(String),
    /// Quitting would lose edits.
    Leaving,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    PlayOrPause,
    Step,
    StepBack,
    Undo,
    Faster(i32),
    Pan(i64, i64),
    ZoomOut(i32),
    Fit,
    Reset,
    Soup,
    MoveCursor(i64, i64),
    ToggleAtCursor,
    /// The left button is on a glyph's first cell, and the right on the one below.
    Click {
        column: u16,
        row: u16,
        is_right: bool,
    },
    Paste(String),
    Help,
    Save,
    Type(char),
    Erase,
    Accept,
    Dismiss,
    Quit,
    Resize(u16, u16),
    Redraw,
    // The rest come from the worker.
    Shown(Box<Scene>),
    Said(String),
    Stopped(String),
    Saved(String),
    NotSaved(String),
    FileExists(String),
}

/// What the worker is asked to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Play(Speed),
    Pause,
    Step,
    StepBack,
    Undo,
    Reset,
    Soup(u32, u32),
    Toggle(Cell),
    Paste(String),
    Save { name: String, may_replace: bool },
}

impl State {
    pub(super) fn new(is_emoji: bool) -> Self {
        Self {
            scene: Scene::default(),
            camera: Camera::new(is_emoji),
            cursor: None,
            is_playing: false,
            speed: Speed(-1),
            mode: Mode::Watching,
            message: None,
            edits: Edits::None,
            has_quit: false,
        }
    }
}

/// The next state, and what the worker should do about it.
pub(super) fn reduce(mut state: State, action: Action) -> (State, Option<Order>) {
    if !matches!(action, Action::Shown(_) | Action::Redraw | Action::Resize(..) | Action::Fit) {
        state.message = None;
    }
    let order = state.apply(action);
    // The worker stops playing to obey any other order.
    state.is_playing = order.as_ref().map_or(state.is_playing, |order| matches!(order, Order::Play(_)));
    (state, order)
}

impl State {
    fn apply(&mut self, action: Action) -> Option<Order> {
        match action {
            Action::PlayOrPause => return Some(if self.is_playing { Order::Pause } else { Order::Play(self.speed) }),
            Action::Step => return Some(Order::Step),
            Action::StepBack => return Some(self.going_back(Order::StepBack)),
            Action::Undo => return Some(self.going_back(Order::Undo)),
            Action::Reset => return Some(Order::Reset),
            Action::Paste(text) => return Some(Order::Paste(text)),
            Action::Soup => return Some(Order::Soup(self.camera.viewport().width(), self.camera.viewport().height())),
            Action::Faster(steps) => {
                self.speed = Speed((self.speed.0 + steps).clamp(SLOWEST, FASTEST));
                return self.is_playing.then_some(Order::Play(self.speed));
            }
            Action::ToggleAtCursor => return self.toggle(self.visible_cursor()),
            Action::Click { row, .. } if row >= self.camera.size.1 => {}
            Action::Click { column, row, is_right } => {
                let below = is_right && self.camera.glyphs() == Glyphs::HalfBlocks;
                return self.toggle(self.camera.moved(&self.camera.cell_at(column, row), 0, below.into()));
            }
            Action::Save => {
                self.mode = Mode::Naming(String::new());
                return Some(Order::Pause);
            }
            Action::Accept => {
                return match std::mem::replace(&mut self.mode, Mode::Watching) {
                    Mode::Naming(name) if !name.is_empty() => Some(self.save(name, false)),
                    Mode::Confirming(name) => Some(self.save(name, true)),
                    _ => None,
                };
            }
            Action::Type(symbol) => self.edit_name(|name| name.push(symbol)),
            Action::Erase => self.edit_name(|name| _ = name.pop()),
            Action::Pan(dx, dy) => self.camera.pan(dx, dy),
            Action::ZoomOut(steps) => self.camera.zoom_out(steps),
            Action::Fit => self.camera.fit(self.scene.bounds.as_ref()),
            Action::MoveCursor(dx, dy) => {
                let cursor = self.camera.moved(&self.visible_cursor(), dx, dy);
                if self.camera.place_of(&cursor).is_none() {
                    self.camera.pan(dx, dy);
                }
                self.cursor = Some(cursor);
            }
            Action::Help => self.mode = Mode::Help,
            Action::Dismiss => self.mode = Mode::Watching,
            Action::Quit if self.edits == Edits::Unsaved && self.mode != Mode::Leaving => self.mode = Mode::Leaving,
            Action::Quit => self.has_quit = true,
            Action::Resize(columns, rows) => self.camera.size = (columns, rows.saturating_sub(FOOTER)),
            Action::Redraw => {}
            Action::Shown(scene) => self.scene = *scene,
            Action::Said(message) => self.message = Some(message),
            Action::Stopped(reason) => (self.message, self.is_playing) = (Some(reason), false),
            Action::Saved(message) => self.end_save(Edits::Saved, Some(message)),
            Action::NotSaved(reason) => self.end_save(Edits::Unsaved, Some(reason)),
            Action::FileExists(name) => {
                self.end_save(Edits::Unsaved, None);
                self.mode = Mode::Confirming(name);
            }
        }
        None
    }

    /// It may bring back a drawing from before the last save.
    fn going_back(&mut self, order: Order) -> Order {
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

    fn edit_name(&mut self, edit: impl FnOnce(&mut String)) {
        if let Mode::Naming(name) = &mut self.mode {
            edit(name);
        }
    }

    /// The cursor, or the middle of the screen if it is not in sight.
    fn visible_cursor(&self) -> Cell {
        let cursor = self.cursor.as_ref().filter(|cursor| self.camera.place_of(cursor).is_some());
        cursor.unwrap_or(self.camera.centre()).clone()
    }

    fn toggle(&mut self, cell: Cell) -> Option<Order> {
        self.cursor = Some(cell.clone());
        if self.camera.scale() > 0 {
            self.camera.look_at(cell);
            self.message = Some("a dot is many cells here: zoom in with i to edit".into());
            return None;
        }
        self.edits = Edits::Unsaved;
        Some(Order::Toggle(cell))
    }
}
