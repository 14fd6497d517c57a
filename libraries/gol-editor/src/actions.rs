//! What can happen to the editor, and what it can ask for in return.

use gol::{BigUint, Bounds, Orientation, Pattern, Universe};

use crate::camera::Cell;
use crate::scene::{Scene, Speed};

/// What can happen. Those from [`Shown`](Self::Shown) on come from the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Starts running, or stops.
    PlayOrPause,
    /// Goes on by one generation.
    Step,
    /// Goes back by one.
    StepBack,
    /// Undoes an edit, or the run since it.
    Undo,
    /// Redoes what was undone.
    Redo,
    /// Doubles the speed so many times.
    Faster(i32),
    /// Moves the camera right and down, in eighths of the screen.
    Pan(i64, i64),
    /// Halves the scale so many times.
    ZoomOut(i32),
    /// Shows all of the cells.
    Fit,
    /// Starts or stops following them.
    Follow,
    /// Goes back to the last edit.
    Reset,
    /// Fills the screen with random cells.
    Soup,
    /// Says what the pattern or the selection is.
    Identify,
    /// Uses a tool.
    Edit(Edit),
    /// Lists the keys.
    Help,
    /// Asks the user for some text.
    Ask(Question),
    /// Adds to the answer.
    Type(String),
    /// Takes the last character off the answer.
    Erase,
    /// Ends the answer, or agrees.
    Accept,
    /// Backs out of whatever has been begun.
    Dismiss,
    /// Ends, or asks first if that would lose edits.
    Quit,
    /// The room for cells has so many columns and rows.
    Resize(u16, u16),
    /// This is the generation now.
    Shown(Box<Scene>),
    /// There is news for the user.
    Said(String),
    /// Playing has ended, for this reason.
    Stopped(String),
    /// What the pattern is, in words.
    Identified(String),
    /// An order has changed the pattern.
    Edited,
    /// The pattern was saved, as this says.
    Saved(String),
    /// It was not, for this reason.
    NotSaved(String),
    /// It was not, because that would replace this file.
    FileExists(String),
    /// The player has answered an order that keys were waiting for.
    Answered,
}

/// What the user can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Where to save.
    FileName,
    /// Where to go.
    Generation,
    /// A rule, with any grid.
    Rule,
}

/// What happens to the cursor, the pen, the selection or the floating pattern. Those from
/// [`Floated`](Self::Floated) on come from the player. A floating pattern is on the unbounded
/// plane, with its top left at (0, 0).
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Moves the cursor right and down, in pixels.
    Move(i64, i64),
    /// Toggles the cell at the cursor, or lands the floating pattern.
    Apply,
    /// Draws in the state so many after this one.
    NextPen(i16),
    /// A button goes down.
    Press(Pointer),
    /// The mouse moves while it is down.
    Drag(Pointer),
    /// Starts or ends a selection at the cursor.
    Select,
    /// Selects every cell.
    SelectAll,
    /// Does something with the selected cells.
    Take(SelectionAction),
    /// Pastes what was last copied here.
    PasteCopy,
    /// Pastes a pattern in any format.
    PasteText(String),
    /// Turns the floating pattern.
    Turn(Orientation),
    /// This floats now, with its top left at a cell or else around the cursor.
    Floated(Box<Universe>, Option<Cell>),
    /// This floats now, and came from these cells.
    Lifted(Box<Universe>, Pattern),
    /// This was copied. It comes with its RLE, unless that is too long for the system's clipboard.
    Copied(Box<Universe>, Option<String>),
}

/// Where the mouse is, and what is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// From the left of the screen.
    pub column: u16,
    /// From its top.
    pub row: u16,
    /// Where a [`Patch`](crate::Patch) has one pixel above another, the right button means the
    /// lower one.
    pub is_right: bool,
    /// Whether Shift, Ctrl or Alt is held.
    pub selects: bool,
}

/// What is done with the selected cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionAction {
    /// They are copied.
    Copy,
    /// They are copied and cleared.
    Cut,
    /// They are cleared.
    Clear,
    /// They float, and leave their place when they land.
    Lift,
}

/// What the player is asked to do. Each order stops any playing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Run at this speed.
    Play(Speed),
    /// Only stop.
    Pause,
    /// Go on by one generation.
    Step,
    /// Go back by one.
    StepBack,
    /// Run to this generation, showing the way.
    GoTo(BigUint),
    /// Undo an edit, or the run since it.
    Undo,
    /// Redo what was undone.
    Redo,
    /// Go back to the last edit.
    Reset,
    /// Start from a soup of this width and height.
    Soup(u32, u32),
    /// Start a stroke. It erases if this cell is in the pen's state already.
    Toggle {
        /// Where the stroke starts.
        cell: Cell,
        /// The state to draw in.
        pen: u8,
    },
    /// Go on with the stroke.
    Draw(Vec<Cell>),
    /// Do something with the cells of a rectangle.
    Take(Bounds, SelectionAction),
    /// Read a pattern, to float.
    Paste(String),
    /// Turn a floating pattern.
    Turn(Box<Universe>, Orientation),
    /// Put a pattern down with its top left at a cell, and clear any cells that it was lifted from.
    Land(Box<Universe>, Cell, Pattern),
    /// Go on under this rule and grid.
    ChangeRule(String),
    /// Say what the cells of a rectangle are, or all of them.
    Identify(Option<Bounds>),
    /// Save the pattern.
    Save {
        /// As the user typed it.
        name: String,
        /// Whether the user has agreed to replace a file.
        may_replace: bool,
    },
    /// Save the pattern under a new name, because the program is ending with no chance to ask.
    Rescue,
    /// This one is for the front end: put some text on the system's clipboard.
    FillClipboard(String),
}

impl Order {
    /// Whether the answer changes what the next key means. After an edit, `q` asks before it quits.
    pub(crate) fn is_awaited(&self) -> bool {
        let may_edit = matches!(
            self,
            Self::Toggle { .. } | Self::Soup(..) | Self::Land(..) | Self::ChangeRule(_)
        );
        may_edit || matches!(self, Self::Take(..) | Self::Paste(_) | Self::Turn(..))
    }
}
