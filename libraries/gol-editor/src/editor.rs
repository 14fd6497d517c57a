//! Drawing, copying, pasting and the other edits, as the [`Player`](crate::Player) carries them
//! out. Each edit changes the [`Timeline`], or returns actions for the reducer, or both.
//!
//! A *stroke* is the cells that are drawn in one drag of the mouse. Pasted cells *float* over the
//! pattern until the user *lands* them, and to *lift* selected cells is to make them float. The
//! *grid* is the space that the pattern lives in: the unbounded plane, or a bounded grid such as a
//! torus.

use std::io::Cursor;
use std::ops::Range;

use gol::text::with_commas;
use gol::{
    BigInt, Bounds, Format, Loaded, Orientation, Pattern, PatternFile, Reader, Rule, RuleString,
    Soup, StatePattern, Topology, Universe, Warning, Writer,
};

use crate::actions::{Action, Edit, SelectionAction};
use crate::camera::Cell;
use crate::host::HostResult;
use crate::timeline::{Timeline, UndoGrouping};

/// The longest text that is put on the system's clipboard. A terminal receives the text in an
/// escape sequence, as base64, which is a third longer. This limit keeps the sequence under 1 MiB,
/// beyond which the terminal multiplexer tmux drops it.
const MAX_CLIPBOARD_BYTES: usize = 750 << 10;

pub(crate) struct Editor {
    pub(crate) timeline: Timeline,
    /// Reads pasted text, and finds rules by name.
    reader: Reader,
    /// The cell state that the stroke in progress draws in, which is 0 if the stroke erases.
    stroke_state: Option<u8>,
}

impl Editor {
    pub(crate) fn new(timeline: Timeline, reader: Reader) -> Self {
        Self {
            timeline,
            reader,
            stroke_state: None,
        }
    }

    /// The universe from which to read the current rule, grid and generation number. Its cells lack
    /// the latest edits, which are stored separately.
    fn base(&self) -> &Universe {
        &self.timeline.pattern().base
    }

    fn rule(&self) -> &Rule {
        self.base().rule()
    }

    /// A universe with these cells on the unbounded plane, under the current rule and generation.
    fn on_unbounded_plane(&self, cells: StatePattern) -> HostResult<Universe> {
        let empty = Universe::default()
            .with_rule(self.rule().clone())?
            .with_generation(self.base().generation().clone());
        Ok(empty.with_states(cells)?)
    }

    /// A copy with its top left at (0, 0), as a floating or copied pattern must have.
    fn moved_to_origin(&self, cells: &Universe) -> HostResult<Box<Universe>> {
        let moved = cells.placed_at(0, 0, &self.timeline.control())?;
        Ok(Box::new(moved))
    }
}

/// Drawing.
impl Editor {
    /// Draws one cell in the state `pen`, or erases the cell if it is in that state already.
    pub(crate) fn start_stroke(&mut self, cell: Cell, pen: u8) -> HostResult {
        if !self.is_on_the_grid(&cell) {
            return Err(format!("{cell} is outside the grid").into());
        }
        let erases = self.timeline.pattern().state_at(&cell) == pen;
        let state = if erases { 0 } else { pen };
        self.set_cells(vec![cell], state, UndoGrouping::NewStep)?;
        self.stroke_state = Some(state);
        Ok(())
    }

    /// Adds cells to the stroke in progress, if there is one. Cells off the grid are skipped.
    pub(crate) fn continue_stroke(&mut self, mut cells: Vec<Cell>) -> HostResult {
        let Some(state) = self.stroke_state else {
            return Ok(());
        };
        cells.retain(|cell| self.is_on_the_grid(cell));
        self.set_cells(cells, state, UndoGrouping::SameStep)
    }

    pub(crate) fn end_stroke(&mut self) {
        self.stroke_state = None;
    }

    fn is_on_the_grid(&self, cell: &Cell) -> bool {
        let grid = self.base().topology();
        axis_contains(grid.columns(), &cell.x) && axis_contains(grid.rows(), &cell.y)
    }

    fn set_cells(&mut self, cells: Vec<Cell>, state: u8, grouping: UndoGrouping) -> HostResult {
        let control = &self.timeline.control();
        let cells_with_state = cells.iter().map(|cell| (cell.clone(), state));
        let to_draw = StatePattern::from_cells(cells_with_state, control)?;
        let to_clear = Pattern::from_cells(cells, control)?;
        self.timeline.edit(&to_clear, &to_draw, grouping)
    }
}

/// The selection.
impl Editor {
    /// The cells within a rectangle, on the unbounded plane. It is an error if there are none.
    pub(crate) fn selected_cells(&self, selection: &Bounds) -> HostResult<Universe> {
        let control = &self.timeline.control();
        let cropped = self.timeline.pattern().cropped(selection, control)?;
        let cells = self.on_unbounded_plane(cropped)?;
        if cells.pattern().is_empty() {
            return Err("the selection has no cells".into());
        }
        Ok(cells)
    }

    pub(crate) fn use_selection(
        &mut self,
        selection: &Bounds,
        action: SelectionAction,
    ) -> HostResult<Vec<Action>> {
        let selected = self.selected_cells(selection)?;
        let at_origin = self.moved_to_origin(&selected)?;
        match action {
            SelectionAction::Copy => Ok(self.copy(at_origin)),
            SelectionAction::Cut => {
                self.clear(selected.pattern())?;
                Ok(self.copy(at_origin))
            }
            SelectionAction::Clear => {
                self.clear(selected.pattern())?;
                Ok(Vec::new())
            }
            SelectionAction::Lift => {
                let lifted = Edit::Lifted {
                    cells: at_origin,
                    lifted_from: selected.pattern().clone(),
                };
                Ok(vec![Action::Edit(lifted)])
            }
        }
    }

    fn clear(&mut self, cells: &Pattern) -> HostResult {
        let nothing = StatePattern::default();
        self.timeline.edit(cells, &nothing, UndoGrouping::NewStep)
    }

    fn copy(&self, cells: Box<Universe>) -> Vec<Action> {
        let rle = self.rle_for_clipboard(&cells);
        let population = with_commas(cells.pattern().population());
        let caveat = match rle {
            Some(_) => "",
            None => ", too many for the system's clipboard",
        };
        let message = format!("copied {population} cells{caveat}: press p to paste");
        vec![
            Action::Edit(Edit::Copied { cells, rle }),
            Action::Message(message),
        ]
    }

    /// The cells as RLE, or `None` if that cannot be written within [`MAX_CLIPBOARD_BYTES`].
    fn rle_for_clipboard(&self, cells: &Universe) -> Option<String> {
        // The copy is normally saved as generation 0. But under some rules, empty space is alive in
        // every other generation, and the copy must then record whether its generation is odd.
        let generation = if cells.rule().background_flashes() {
            cells.generation() % 2u32
        } else {
            0u32.into()
        };
        let file = PatternFile::from(cells.clone().with_generation(generation));

        // A boxed slice cannot grow, so writing fails as soon as the text is too long.
        let mut buffer = Cursor::new(vec![0; MAX_CLIPBOARD_BYTES].into_boxed_slice());
        let writer = Writer::new(Format::Rle).with_control(&self.timeline.control());
        writer.write(&file, &mut buffer).ok()?;
        let length = buffer.position() as usize;
        String::from_utf8(buffer.get_ref()[..length].to_vec()).ok()
    }
}

/// The floating pattern.
impl Editor {
    /// Reads a pattern, gives it the current rule, and returns the action that makes it float. If
    /// the editor is blank, the pattern's own rule, name and position are used instead.
    pub(crate) fn paste(&mut self, text: &str) -> HostResult<Vec<Action>> {
        let was_blank = self.is_blank();
        let Loaded { file, warnings, .. } = self.read_pasted_text(text)?;
        let pasted = file.universe.clone();
        let Some(bounds) = pasted.pattern().bounds() else {
            return Err("the pasted pattern has no cells".into());
        };
        if was_blank {
            // Take on the pasted rule, grid and name. The cells themselves float like any others.
            let without_cells = pasted.with_pattern(Pattern::default())?;
            self.timeline
                .replace_pattern(file.with_universe(without_cells))?;
        }

        let under_current_rule = self.on_unbounded_plane(pasted.states().clone())?;
        let floated = Edit::Floated {
            cells: self.moved_to_origin(&under_current_rule)?,
            top_left: was_blank.then(|| bounds.top_left.clone()),
        };
        let mut actions = vec![Action::Edit(floated)];
        if was_blank {
            actions.push(Action::Fit);
        }
        if let Some(message) = self.paste_message(pasted.rule(), &warnings) {
            actions.push(Action::Message(message));
        }
        Ok(actions)
    }

    /// Whether there are no cells, and the rule and the grid are the default ones.
    fn is_blank(&self) -> bool {
        let is_empty = self.timeline.pattern().bounds().is_none();
        is_empty && self.base().rule_string() == RuleString::default()
    }

    fn read_pasted_text(&self, text: &str) -> HostResult<Loaded> {
        let has_many_states = self.rule().number_of_states() > 2;
        let mut reader = self.reader.clone();
        // An editor that is not blank keeps its rule. If that rule has two states, the markings of
        // a pasted LifeHistory pattern are dropped.
        if !self.is_blank() {
            reader = reader.with_all_states(has_many_states);
        }
        let first_error = match reader.read_bytes(text) {
            Ok(loaded) => return Ok(loaded),
            Err(error) => error,
        };

        // Try again with the current rule. That helps if the text uses the rule's states without
        // naming it, or names a rule file that the reader cannot find.
        if has_many_states || self.rule().rule_file().is_some() {
            let current_rule = RuleString::new(self.rule().clone(), Topology::UNBOUNDED);
            if let Ok(loaded) = reader.with_rule(current_rule).read_bytes(text) {
                return Ok(loaded);
            }
        }
        Err(first_error.into())
    }

    /// What to tell the user about a paste, if anything.
    fn paste_message(&self, pasted_rule: &Rule, warnings: &[Warning]) -> Option<String> {
        let rule = self.rule();
        if pasted_rule != rule {
            let message = format!("pasted a pattern for {pasted_rule}, to run under {rule}");
            return Some(with_warnings(message, warnings));
        }
        if warnings.is_empty() {
            return None;
        }
        Some(with_warnings("pasted".into(), warnings))
    }

    /// Rotates or flips a floating pattern, and sends it back to float.
    pub(crate) fn turn(
        &self,
        cells: &Universe,
        orientation: Orientation,
    ) -> HostResult<Vec<Action>> {
        let control = &self.timeline.control();
        let rule = self.rule();
        let turned = cells
            .clone()
            .with_rule(rule.clone())?
            .turned(orientation, control)?;
        // `turned` also rotates or flips the rule's neighbourhood. A rule without that symmetry,
        // such as a hexagonal one, comes out different.
        if turned.rule() != rule {
            let message =
                format!("under {rule}, turning the pattern that way would change how it behaves");
            return Err(message.into());
        }
        let floated = Edit::Floated {
            cells: Box::new(turned.placed_at(0, 0, control)?),
            top_left: None,
        };
        Ok(vec![Action::Edit(floated)])
    }

    /// Clears the cells of `lifted_from`, and adds the floating `cells` to the pattern. If that
    /// fails, the cells are sent back to float, with the reason.
    pub(crate) fn land_floating(
        &mut self,
        cells: Box<Universe>,
        top_left: Cell,
        lifted_from: &Pattern,
    ) -> Vec<Action> {
        let Err(error) = self.try_to_land(&cells, top_left.clone(), lifted_from) else {
            return Vec::new();
        };
        let floated = Edit::Floated {
            cells,
            top_left: Some(top_left),
        };
        vec![Action::Edit(floated), Action::Message(error.to_string())]
    }

    fn try_to_land(
        &mut self,
        cells: &Universe,
        top_left: Cell,
        lifted_from: &Pattern,
    ) -> HostResult {
        // On a torus, the cells may land across an edge. `with_states` refuses cells that are off
        // the grid, but `placed_at` wraps them round. So the cells start in the grid's top left
        // corner, where they fit, and are then moved.
        let control = &self.timeline.control();
        let grid = self.base().topology();
        let grid_left = grid.columns().map_or(0, |columns| columns.start);
        let grid_top = grid.rows().map_or(0, |rows| rows.start);
        let in_corner = cells.shifted(grid_left, grid_top, control)?;
        // This has the current rule and grid, and only the floating cells.
        let on_the_grid = self.base().with_states(in_corner.states().clone())?;
        let placed = on_the_grid.placed_at(top_left.x, top_left.y, control)?;
        self.timeline
            .edit(lifted_from, placed.states(), UndoGrouping::NewStep)
    }
}

/// Edits that replace the whole pattern.
impl Editor {
    /// Changes the rule and the grid. If any cell is off the new grid, the pattern is moved to the
    /// centre of the grid. It is an error if the pattern does not fit there either.
    pub(crate) fn change_rule(&mut self, name: &str) -> HostResult<Vec<Action>> {
        let RuleString { rule, topology, .. } = self.reader.find_rule(name, Some(self.rule()))?;
        let file = self.timeline.to_file()?;
        let mut cells = file.universe.under_rule(rule, &self.timeline.control())?;
        let mut actions = Vec::new();
        if let Some(bounds) = cells.pattern().bounds()
            && topology.require_fit(cells.pattern()).is_err()
        {
            let left = -BigInt::from(bounds.width() / 2u32);
            let top = -BigInt::from(bounds.height() / 2u32);
            let unbounded = cells.with_topology(Topology::UNBOUNDED)?;
            cells = unbounded.placed_at(left, top, &self.timeline.control())?;
            let message = "the cells were moved to the middle of the grid";
            actions = vec![Action::Fit, Action::Message(message.into())];
        }
        let universe = cells.with_topology(topology)?;
        self.timeline
            .replace_pattern(file.with_universe(universe))?;
        Ok(actions)
    }

    /// Replaces the pattern with a rectangle of random cells, cut down to fit a bounded grid.
    pub(crate) fn replace_with_soup(&mut self, width: u32, height: u32) -> HostResult {
        let control = &self.timeline.control();
        let grid = self.base().topology();
        let width = limit_to_axis(width, grid.columns());
        let height = limit_to_axis(height, grid.rows());
        let random_seed = self.timeline.host.random_seed();
        let soup = Soup::new(width, height)
            .with_seed(random_seed)
            .to_pattern(control)?;
        let centred = soup.shifted(-i64::from(width / 2), -i64::from(height / 2), control)?;
        let universe = self.base().with_pattern(centred)?.with_generation(0u32);
        self.timeline.replace_pattern(universe.into())
    }
}

/// Whether a coordinate is among a grid's columns or rows. `None` is an unbounded axis.
fn axis_contains(axis: Option<Range<i64>>, coordinate: &BigInt) -> bool {
    let Some(range) = axis else {
        return true;
    };
    i64::try_from(coordinate).is_ok_and(|coordinate| range.contains(&coordinate))
}

/// The smaller of `length` and the number of a grid's columns or rows. `None` is an unbounded axis.
fn limit_to_axis(length: u32, axis: Option<Range<i64>>) -> u32 {
    match axis {
        Some(range) => length.min(range.count() as u32),
        None => length,
    }
}

/// Adds each warning to a message, after a semicolon.
pub(crate) fn with_warnings(mut message: String, warnings: &[Warning]) -> String {
    for warning in warnings {
        message += &format!("; {warning}");
    }
    message
}
