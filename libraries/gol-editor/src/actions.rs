//! The messages that pass between the parts of the editor. An [`Action`] goes to the reducer,
//! [`reduce`](crate::reduce), and an [`Order`] goes from the reducer to the
//! [`Player`](crate::Player), which owns the pattern.
//!
//! The *pen* is the cell state that the user draws in, and a *stroke* is the cells that are drawn
//! in one drag of the mouse. Pasted cells *float* over the pattern, where they can be moved and
//! turned, until the user *lands* them. To *lift* selected cells is to make them float. A
//! *pixel* is the smallest dot that the screen can draw. It shows one or more cells.

use gol::{BigUint, Bounds, Orientation, Pattern, Universe};

use crate::camera::Cell;
use crate::scene::{Scene, Speed};

/// A request from the user, or a report from the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    // These actions come from the user.
    /// Starts playing if paused, and pauses if playing.
    PlayOrPause,
    /// Goes forward one generation.
    Step,
    /// Goes back one generation.
    StepBack,
    /// Undoes the last edit. If the pattern has run since that edit, undoes the run instead.
    Undo,
    /// Redoes what was last undone.
    Redo,
    /// Doubles the speed this many times. A negative number slows down.
    ChangeSpeed(i32),
    /// Moves the camera right by the first number and down by the second, in eighths of the screen.
    Pan(i64, i64),
    /// Zooms out by this many steps. A negative number zooms in.
    ZoomOut(i32),
    /// Moves and zooms the camera so that every cell is on the screen.
    Fit,
    /// Makes the camera start or stop following the pattern.
    Follow,
    /// Goes back to the pattern as it was loaded or last edited.
    Reset,
    /// Replaces the pattern with a screenful of random cells.
    Soup,
    /// Works out what the pattern or the selection is, such as an oscillator or a spaceship.
    Identify,
    /// Draws, selects, copies or pastes.
    Edit(Edit),
    /// Shows the list of keys.
    Help,
    /// Opens a prompt, at which the user types an answer.
    Ask(Question),
    /// Adds text to the answer at the prompt.
    Type(String),
    /// Removes the last character of the answer at the prompt.
    Erase,
    /// Submits the answer at the prompt, or agrees to replace a file.
    Accept,
    /// Closes the prompt or box that is open. If there is none, pauses and drops any selection or
    /// floating pattern.
    Dismiss,
    /// Quits, or first asks for confirmation if quitting would lose edits.
    Quit,
    /// Sets the columns and rows of the part of the screen that shows cells.
    Resize(u16, u16),

    // These actions come from the player.
    /// The player has a new scene to show.
    Shown(Box<Scene>),
    /// The player has a message for the user.
    Message(String),
    /// Playing has ended, or an order has failed, for this reason.
    Stopped(String),
    /// The pattern has been identified, and this is its description.
    Identified(String),
    /// An order has changed the pattern, so there is something to save.
    Edited,
    /// The pattern was saved, and this is the message for the user.
    Saved(String),
    /// The pattern was not saved, for this reason.
    NotSaved(String),
    /// The pattern was not saved, because a file of this name exists.
    FileExists(String),
    /// The player has finished an order that blocks input, so the front end can stop [holding back
    /// input](crate::State::is_waiting). It is not sent after any other order.
    OrderFinished,
}

/// What the user can be asked for at a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The name to save the pattern under.
    FileName,
    /// The generation to go to.
    Generation,
    /// A new rule, which may name a bounded grid too, as in `B3/S23:T64,64`.
    Rule,
}

/// An action on the cursor, the pen, the selection or the floating pattern.
///
/// Every `Universe` in these variants is on the unbounded plane, with its top left at (0, 0).
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    // These edits come from the user.
    /// Moves the cursor right by the first number and down by the second, in pixels.
    Move(i64, i64),
    /// Toggles the cell at the cursor, or lands the floating pattern.
    Apply,
    /// Changes the pen by this many states, wrapping round and skipping state 0.
    ChangePen(i16),
    /// A mouse button has been pressed.
    Press(Pointer),
    /// The mouse has moved with a button held.
    Drag(Pointer),
    /// Starts a selection at the cursor, or drops the selection if there is one.
    Select,
    /// Selects every cell.
    SelectAll,
    /// Copies, cuts, clears or lifts the selected cells.
    UseSelection(SelectionAction),
    /// Pastes what was last copied in this editor.
    PasteClipboard,
    /// Pastes the text of a pattern file, in any format.
    PasteText(String),
    /// Rotates or flips the floating pattern.
    Turn(Orientation),

    // These edits come from the player.
    /// A pattern is ready to float.
    Floated {
        /// The pattern.
        cells: Box<Universe>,
        /// Where the pattern goes. With `None` it is centred on the previous floating pattern, or
        /// on the cursor if there was none.
        top_left: Option<Cell>,
    },
    /// The selected cells are ready to float.
    Lifted {
        /// The cells that float.
        cells: Box<Universe>,
        /// The same cells in their original places.
        lifted_from: Pattern,
    },
    /// The selected cells have been copied.
    Copied {
        /// The copy.
        cells: Box<Universe>,
        /// The copy as RLE text, unless that is too long for the system's clipboard.
        rle: Option<String>,
    },
}

/// Where the mouse is, and which button and keys are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// The column, counted from the left of the screen.
    pub column: u16,
    /// The row, counted from the top of the screen.
    pub row: u16,
    /// Whether the right mouse button is held. One character of the screen may show two pixels, one
    /// above the other. The left button then points at the upper pixel, and the right button at the
    /// lower.
    pub is_right_button: bool,
    /// Whether Shift, Ctrl or Alt is held, which makes a drag select instead of draw.
    pub has_modifier: bool,
}

/// What to do with the selected cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionAction {
    /// Copy the cells.
    Copy,
    /// Copy the cells, and then clear them.
    Cut,
    /// Clear the cells.
    Clear,
    /// Make the cells float. Their old place is cleared only when they land.
    Lift,
}

/// What the player is asked to do. Every order first stops any playing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Play at this speed.
    Play(Speed),
    /// Stop playing, and do nothing else.
    Pause,
    /// Go forward one generation.
    Step,
    /// Go back one generation.
    StepBack,
    /// Run to this generation, showing frames on the way.
    GoTo(BigUint),
    /// Undo the last edit. If the pattern has run since that edit, undo the run instead.
    Undo,
    /// Redo what was last undone.
    Redo,
    /// Go back to the pattern as it was loaded or last edited.
    Reset,
    /// Replace the pattern with a rectangle of random cells, of this width and height.
    Soup(u32, u32),
    /// Start a stroke. If the first cell's state already equals `pen`, the stroke erases.
    StartStroke {
        /// The first cell of the stroke.
        cell: Cell,
        /// The cell state to draw in.
        pen: u8,
    },
    /// Add these cells to the stroke.
    ContinueStroke(Vec<Cell>),
    /// Copy, cut, clear or lift the cells in a rectangle.
    UseSelection(Bounds, SelectionAction),
    /// Read the text of a pattern file, and send the pattern back to float.
    Paste(String),
    /// Rotate or flip a floating pattern, and send it back.
    Turn(Box<Universe>, Orientation),
    /// Add a floating pattern to the pattern that is being edited.
    LandFloating {
        /// The floating pattern.
        cells: Box<Universe>,
        /// Where its top left goes.
        top_left: Cell,
        /// The cells to clear, because the floating pattern was lifted from them. A pasted pattern
        /// has none.
        lifted_from: Pattern,
    },
    /// Change to the rule and grid that this text names.
    ChangeRule(String),
    /// Identify the cells in a rectangle, or with `None` the whole pattern.
    Identify(Option<Bounds>),
    /// Save the pattern.
    Save {
        /// The file's name, as the user typed it.
        name: String,
        /// Whether the user has agreed to replace an existing file.
        may_replace: bool,
    },
    /// Save the pattern under a new name, because the program is ending with no chance to ask.
    Rescue,
    /// Put this text on the system's clipboard. The front end carries out this order itself, and
    /// does not pass it to the player.
    FillClipboard(String),
}

impl Order {
    /// Whether input must wait for the player's answer, because the answer changes what the next
    /// key means. For example, the key that quits asks for confirmation only if an edit has
    /// succeeded.
    pub(crate) fn blocks_input(&self) -> bool {
        let may_edit = matches!(
            self,
            Self::StartStroke { .. }
                | Self::Soup(..)
                | Self::LandFloating { .. }
                | Self::ChangeRule(_)
        );
        let may_copy_or_float = matches!(
            self,
            Self::UseSelection(..) | Self::Paste(_) | Self::Turn(..)
        );
        may_edit || may_copy_or_float
    }
}
