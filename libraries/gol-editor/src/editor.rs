//! The player's part for editing: it turns each order into a change of the timeline, or an answer.

use gol::text::grouped;
use gol::{
    BigInt, Bounds, Format, Loaded, Orientation, Pattern, PatternFile, Reader, RuleString, Soup,
    StatePattern, Topology, Universe, Warning, Writer,
};

use crate::actions::{Action, Edit, SelectionAction};
use crate::camera::Cell;
use crate::host::Outcome;
use crate::timeline::Timeline;

/// tmux drops a sequence of more than 1 MiB, and base64 makes the text a third longer.
const MAX_FOR_CLIPBOARD: usize = 750 << 10;

pub(crate) struct Editor {
    pub(crate) timeline: Timeline,
    reader: Reader,
    /// The state that the stroke in progress draws in.
    ink: Option<u8>,
}

impl Editor {
    pub(crate) fn new(timeline: Timeline, reader: Reader) -> Self {
        Self {
            timeline,
            reader,
            ink: None,
        }
    }

    /// The present rule, grid and generation.
    fn setting(&self) -> &Universe {
        &self.timeline.present().base
    }

    pub(crate) fn end_stroke(&mut self) {
        self.ink = None;
    }

    pub(crate) fn toggle(&mut self, cell: Cell, pen: u8) -> Outcome {
        if !self.is_on_the_grid(&cell) {
            return Err(format!("{cell} is outside the grid").into());
        }
        let ink = if self.timeline.present().at(&cell) == pen {
            0
        } else {
            pen
        };
        self.paint(vec![cell], ink, true)?;
        self.ink = Some(ink);
        Ok(())
    }

    pub(crate) fn draw(&mut self, mut cells: Vec<Cell>) -> Outcome {
        cells.retain(|cell| self.is_on_the_grid(cell));
        self.ink.map_or(Ok(()), |ink| self.paint(cells, ink, false))
    }

    fn is_on_the_grid(&self, cell: &Cell) -> bool {
        let grid = self.setting().topology();
        let sides = [(grid.columns(), &cell.x), (grid.rows(), &cell.y)];
        sides.into_iter().all(|(side, at)| {
            side.is_none_or(|side| i64::try_from(at).is_ok_and(|at| side.contains(&at)))
        })
    }

    fn paint(&mut self, cells: Vec<Cell>, ink: u8, is_new_step: bool) -> Outcome {
        let control = &self.timeline.control();
        let drawn =
            StatePattern::from_cells(cells.iter().map(|cell| (cell.clone(), ink)), control)?;
        self.timeline
            .edit(&Pattern::from_cells(cells, control)?, &drawn, is_new_step)
    }

    /// Some cells under the present rule, on the unbounded plane.
    fn on_the_plane(&self, cells: StatePattern) -> Outcome<Universe> {
        let setting = Universe::default().with_rule(self.setting().rule().clone())?;
        Ok(setting
            .with_generation(self.setting().generation().clone())
            .with_states(cells)?)
    }

    pub(crate) fn selected(&self, bounds: &Bounds) -> Outcome<Universe> {
        let cells = self.on_the_plane(
            self.timeline
                .present()
                .cropped(bounds, &self.timeline.control())?,
        )?;
        if cells.pattern().is_empty() {
            Err("there is no cell in the selection".to_owned().into())
        } else {
            Ok(cells)
        }
    }

    pub(crate) fn take(
        &mut self,
        bounds: &Bounds,
        taking: SelectionAction,
    ) -> Outcome<Vec<Action>> {
        let cells = self.selected(bounds)?;
        let loose = Box::new(cells.placed_at(0, 0, &self.timeline.control())?);
        if matches!(taking, SelectionAction::Cut | SelectionAction::Clear) {
            self.timeline
                .edit(cells.pattern(), &StatePattern::default(), true)?;
        }
        Ok(match taking {
            SelectionAction::Clear => Vec::new(),
            SelectionAction::Lift => {
                vec![Action::Edit(Edit::Lifted(loose, cells.pattern().clone()))]
            }
            SelectionAction::Copy | SelectionAction::Cut => {
                let text = self.as_text(&loose);
                let population = grouped(cells.pattern().population());
                let place = if text.is_some() {
                    ""
                } else {
                    ", too many for the system's clipboard"
                };
                vec![
                    Action::Edit(Edit::Copied(loose, text)),
                    Action::Said(format!("copied {population} cells{place}: p pastes")),
                ]
            }
        })
    }

    fn as_text(&self, cells: &Universe) -> Option<String> {
        let generation = u32::from(cells.generation().bit(0) && cells.rule().background_flashes());
        let file = PatternFile::from(cells.clone().with_generation(generation));
        let mut room = std::io::Cursor::new(vec![0; MAX_FOR_CLIPBOARD].into_boxed_slice());
        Writer::new(Format::Rle)
            .with_control(&self.timeline.control())
            .write(&file, &mut room)
            .ok()?;
        String::from_utf8(room.get_ref()[..room.position() as usize].into()).ok()
    }

    /// It floats, under the present rule. But where nothing has been started, it brings its own
    /// rule, name and place.
    pub(crate) fn paste(&mut self, text: &str) -> Outcome<Vec<Action>> {
        let is_blank = self.timeline.present().bounds().is_none()
            && self.setting().rule_string() == Default::default();
        let keeps_states = self.setting().rule().number_of_states() > 2;
        let reader = if is_blank {
            self.reader.clone()
        } else {
            self.reader.clone().with_all_states(keeps_states)
        };
        let Loaded { file, warnings, .. } = reader.read_bytes(text).or_else(|error| {
            // The text may need the present rule's states, or name its file, which need not be
            // anywhere else.
            let rule = self.setting().rule();
            if !keeps_states && rule.rule_file().is_none() {
                return Err(error);
            }
            reader
                .with_rule(RuleString::new(rule.clone(), Topology::UNBOUNDED))
                .read_bytes(text)
                .or(Err(error))
        })?;
        let cells = file.universe.clone();
        let empty = file.universe.with_pattern(Pattern::default())?;
        let bounds = cells
            .pattern()
            .bounds()
            .ok_or_else(|| "the pasted pattern has no cell".to_owned())?;
        if is_blank {
            self.timeline.restart(file.with_universe(empty))?;
        }
        let loose =
            self.on_the_plane(cells.states().clone())?
                .placed_at(0, 0, &self.timeline.control())?;
        let mut actions = vec![Action::Edit(Edit::Floated(
            Box::new(loose),
            is_blank.then(|| bounds.top_left.clone()),
        ))];
        actions.extend(is_blank.then_some(Action::Fit));
        if let (own, rule) = (cells.rule(), self.setting().rule())
            && (own != rule || !warnings.is_empty())
        {
            let news = if own == rule {
                "pasted".into()
            } else {
                format!("pasted a pattern for {own}, to run under {rule}")
            };
            actions.push(Action::Said(with_warnings(news, &warnings)));
        }
        Ok(actions)
    }

    pub(crate) fn turn(&self, cells: &Universe, turn: Orientation) -> Outcome<Vec<Action>> {
        let control = &self.timeline.control();
        let rule = self.setting().rule();
        let turned = cells
            .clone()
            .with_rule(rule.clone())?
            .turned(turn, control)?;
        if turned.rule() != rule {
            return Err(format!(
                "under {rule}, a pattern that is turned that way does something else"
            )
            .into());
        }
        Ok(vec![Action::Edit(Edit::Floated(
            Box::new(turned.placed_at(0, 0, control)?),
            None,
        ))])
    }

    pub(crate) fn land(
        &mut self,
        cells: Box<Universe>,
        corner: Cell,
        lifted: &Pattern,
    ) -> Vec<Action> {
        match self.put_down(&cells, corner.clone(), lifted) {
            Ok(()) => Vec::new(),
            Err(failure) => vec![
                Action::Edit(Edit::Floated(cells, Some(corner))),
                Action::Said(failure.to_string()),
            ],
        }
    }

    /// It comes to its place from the grid's own corner, so that on a torus it may lie across the
    /// edges.
    fn put_down(&mut self, cells: &Universe, Cell { x, y }: Cell, lifted: &Pattern) -> Outcome {
        let control = &self.timeline.control();
        let grid = self.setting().topology();
        let [left, top] =
            [grid.columns(), grid.rows()].map(|side| side.map_or(0, |side| side.start));
        let cells = self
            .setting()
            .with_states(cells.shifted(left, top, control)?.states().clone())?;
        self.timeline
            .edit(lifted, cells.placed_at(x, y, control)?.states(), true)
    }

    /// Cells that are off the new grid are moved to its middle, if they fit there.
    pub(crate) fn change_rule(&mut self, name: &str) -> Outcome<Vec<Action>> {
        let RuleString {
            rule,
            topology: grid,
            ..
        } = self.reader.find_rule(name, Some(self.setting().rule()))?;
        let file = self.timeline.file()?;
        let mut cells = file.universe.under_rule(rule, &self.timeline.control())?;
        let mut actions = Vec::new();
        if let Some(bounds) = cells
            .pattern()
            .bounds()
            .filter(|_| grid.require_fit(cells.pattern()).is_err())
        {
            let [x, y] = [bounds.width(), bounds.height()].map(|side| -BigInt::from(side / 2u32));
            cells = cells.with_topology(Topology::UNBOUNDED)?.placed_at(
                x,
                y,
                &self.timeline.control(),
            )?;
            actions = vec![
                Action::Fit,
                Action::Said("the cells were moved to the middle of the grid".into()),
            ];
        }
        self.timeline
            .restart(file.with_universe(cells.with_topology(grid)?))
            .map(|()| actions)
    }

    /// A soup of this size, or as much of it as the grid holds.
    pub(crate) fn start_soup(&mut self, width: u32, height: u32) -> Outcome {
        let present = self.setting();
        let control = &self.timeline.control();
        let within = |size: u32, range: Option<std::ops::Range<i64>>| {
            range.map_or(size, |range| size.min(range.count() as u32))
        };
        let width = within(width, present.topology().columns());
        let height = within(height, present.topology().rows());
        let seed = self.timeline.host.random_seed();
        let soup = Soup::new(width, height)
            .with_seed(seed)
            .to_pattern(control)?;
        let centred = soup.shifted(-i64::from(width / 2), -i64::from(height / 2), control)?;
        self.timeline
            .restart(present.with_pattern(centred)?.with_generation(0u32).into())
    }
}

pub(crate) fn with_warnings(news: String, warnings: &[Warning]) -> String {
    warnings
        .iter()
        .fold(news, |news, warning| format!("{news}; {warning}"))
}
