//! The thread that runs the simulation, so that keys never wait for it.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use gol::text::grouped;
use gol::{BigUint, Bounds, Control, Reader, Writer};

use super::actions::{Action, Order};
use super::editor::{Editor, with_warnings};
use super::state::Speed;
use super::timeline::Timeline;
use crate::failure::{Failure, Outcome};
use crate::output::rescue;
use gol::holds_something;

/// A frame that takes longer than this is shown as far as it has got, and then goes on.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// Looking under erased cells takes a call for each level of the tree, and there may be thousands.
const STACK: usize = 8 << 20;

pub(super) struct Worker {
    orders: Sender<Order>,
    news: Receiver<Action>,
    /// How many orders the worker has yet to read. Any cuts short what it is playing or identifying.
    unread: Arc<AtomicU64>,
    saves_awaited: Cell<usize>,
    /// How the last save ended.
    last_save: RefCell<Option<Action>>,
}

impl Worker {
    pub(super) fn start(timeline: Timeline, reader: Reader) -> Outcome<Self> {
        let ((orders, inbox), (outbox, news), unread) = (channel(), channel(), Arc::<AtomicU64>::default());
        let editor = Editor::new(timeline, reader);
        let player = Player { editor, outbox, unread: unread.clone(), playing: None, target: BigUint::ZERO };
        std::thread::Builder::new().stack_size(STACK).spawn(move || player.serve(&inbox))?;
        Ok(Self { orders, news, unread, saves_awaited: Cell::new(0), last_save: RefCell::default() })
    }

    pub(super) fn send(&self, order: Order) {
        self.saves_awaited.update(|saves| saves + usize::from(matches!(order, Order::Save { .. } | Order::Rescue)));
        self.unread.fetch_add(1, Ordering::SeqCst);
        // A worker that has ended is noticed by `news`.
        let _ = self.orders.send(order);
    }

    pub(super) fn news(&self) -> Outcome<Vec<Action>> {
        match self.news.try_recv() {
            Ok(first) => {
                let news = Vec::from_iter([first].into_iter().chain(self.news.try_iter()));
                let is_of_a_save =
                    |news: &&Action| matches!(news, Action::Saved(_) | Action::NotSaved(_) | Action::FileExists(_));
                for save in news.iter().filter(is_of_a_save) {
                    self.saves_awaited.update(|saves| saves - 1);
                    self.last_save.replace(Some(save.clone()));
                }
                Ok(news)
            }
            Err(TryRecvError::Empty) => Ok(Vec::new()),
            Err(TryRecvError::Disconnected) => Err("the simulation has stopped unexpectedly".to_owned().into()),
        }
    }

    /// Quitting abandons a run, but not a file. Returns how the last save ended, since the screen may have gone before
    /// that was read. If it failed after quitting, that is an error.
    pub(super) fn finish_saving(&self) -> Outcome<Option<String>> {
        let was_saving = self.saves_awaited.get() > 0;
        while self.saves_awaited.get() > 0 {
            std::thread::sleep(Duration::from_millis(5));
            self.news()?;
        }
        let failure = match self.last_save.take() {
            Some(Action::Saved(message)) => return Ok(Some(message)),
            Some(Action::NotSaved(reason)) => reason,
            Some(Action::FileExists(name)) => format!("{name} exists, and was not replaced"),
            _ => return Ok(None),
        };
        if was_saving { Err(failure.into()) } else { Ok(Some(failure)) }
    }
}

struct Player {
    editor: Editor,
    outbox: Sender<Action>,
    unread: Arc<AtomicU64>,
    /// The speed, and when the next frame is due. With no speed, it stops at the target.
    playing: Option<(Option<Speed>, Instant)>,
    /// The generation at which the frame being played ends.
    target: BigUint,
}

impl Player {
    fn serve(mut self, inbox: &Receiver<Order>) {
        let (mut outcome, mut is_awaited) = (Ok(vec![Action::Fit]), false);
        loop {
            let more = outcome.unwrap_or_else(|failure: Failure| {
                self.playing = None;
                vec![Action::Stopped(failure.to_string())]
            });
            let answered = std::mem::take(&mut is_awaited).then_some(Action::Answered);
            let edited = self.editor.timeline.take_edited().then_some(Action::Edited);
            let shown = Action::Shown(self.editor.timeline.scene());
            for action in [shown].into_iter().chain(edited).chain(more).chain(answered) {
                // A viewer that has ended is noticed below.
                let _ = self.outbox.send(action);
            }
            let wait = self.playing.map_or(Duration::MAX, |(_, due)| due.saturating_duration_since(Instant::now()));
            outcome = match inbox.recv_timeout(wait) {
                Ok(order) => {
                    self.unread.fetch_sub(1, Ordering::SeqCst);
                    is_awaited = order.is_awaited();
                    self.obey(order)
                }
                Err(RecvTimeoutError::Timeout) => self.play_frame(),
                Err(RecvTimeoutError::Disconnected) => return,
            };
        }
    }

    fn until_the_next_order(&self) -> Control {
        let unread = self.unread.clone();
        self.editor.timeline.control().with_stop_when(move || unread.load(Ordering::SeqCst) > 0)
    }

    fn play_frame(&mut self) -> Outcome<Vec<Action>> {
        let Some((speed, _)) = self.playing else { return Ok(Vec::new()) };
        let (started, now) = (Instant::now(), self.editor.timeline.generation());
        self.playing = Some((speed, started + speed.map_or(Duration::ZERO, Speed::frame_time)));
        if let Some(speed) = speed.filter(|_| self.target <= *now) {
            self.target = now + speed.generations();
        }
        let control = self.until_the_next_order().with_stop_when(move || started.elapsed() > LONGEST_FRAME);
        self.editor.timeline.advance(&(&self.target - now), control)?;
        if speed.is_some() || *self.editor.timeline.generation() < self.target {
            return Ok(Vec::new());
        }
        self.playing = None;
        Ok(vec![Action::Stopped(format!("at generation {}", grouped(&self.target)))])
    }

    /// Returns what the viewer should do once it has the new scene.
    fn obey(&mut self, order: Order) -> Outcome<Vec<Action>> {
        (self.playing, self.target) = (None, BigUint::ZERO);
        let editor = &mut self.editor;
        if !matches!(order, Order::Draw(_)) {
            editor.end_stroke();
        }
        match order {
            Order::Play(speed) => self.playing = Some((Some(speed), Instant::now())),
            Order::Pause | Order::FillClipboard(_) => {}
            Order::Step => editor.timeline.advance(&1u32.into(), editor.timeline.control())?,
            Order::StepBack => editor.timeline.step_back()?,
            Order::GoTo(generation) => {
                editor.timeline.seek(&generation)?;
                (self.playing, self.target) = (Some((None, Instant::now())), generation);
            }
            Order::Undo | Order::Redo => editor.timeline.travel(order == Order::Undo)?,
            Order::Reset => {
                editor.timeline.reset();
                return Ok(vec![Action::Fit]);
            }
            Order::Soup(width, height) => return editor.start_soup(width, height).map(|()| vec![Action::Fit]),
            Order::Toggle { cell, pen } => editor.toggle(cell, pen)?,
            Order::Draw(cells) => editor.draw(cells)?,
            Order::Take(bounds, taking) => return editor.take(&bounds, taking),
            Order::Paste(text) => return editor.paste(&text),
            Order::Turn(cells, turn) => return editor.turn(&cells, turn),
            Order::Land(cells, corner, lifted) => return Ok(editor.land(cells, corner, &lifted)),
            Order::ChangeRule(name) => return editor.change_rule(&name),
            Order::Identify(selection) => return self.identify(selection.as_ref()),
            Order::Save { name, may_replace } => {
                let outcome = self.save(name, may_replace);
                return Ok(vec![outcome.unwrap_or_else(|failure| Action::NotSaved(failure.to_string()))]);
            }
            Order::Rescue => return Ok(vec![self.rescue()]),
        }
        Ok(Vec::new())
    }

    fn identify(&self, selection: Option<&Bounds>) -> Outcome<Vec<Action>> {
        let cells = match selection {
            Some(bounds) => self.editor.selected(bounds)?,
            None => self.editor.timeline.file()?.universe,
        };
        let cells = cells.without_passive_markings(&self.editor.timeline.control())?;
        match gol_identify::identify(&cells, None, &self.until_the_next_order()) {
            Err(gol::Error::Cancelled) => Ok(Vec::new()),
            identity => Ok(vec![Action::Identified(identity?.in_words(&cells))]),
        }
    }

    fn rescue(&self) -> Action {
        let timeline = &self.editor.timeline;
        match timeline.file().ok().and_then(|file| rescue(&file, Path::new("."), &timeline.control())) {
            Some(path) => Action::Saved(format!("the unsaved edits are in {}", path.display())),
            None => Action::NotSaved("the unsaved edits could not be saved".into()),
        }
    }

    fn save(&self, name: String, may_replace: bool) -> Outcome<Action> {
        let writer = Writer::for_path(&name)?.with_control(&self.editor.timeline.control());
        if !may_replace && holds_something(Path::new(&name)) {
            return Ok(Action::FileExists(name));
        }
        let warnings = writer.save(&self.editor.timeline.file()?, &name)?;
        Ok(Action::Saved(with_warnings(format!("saved {name}"), &warnings)))
    }
}
