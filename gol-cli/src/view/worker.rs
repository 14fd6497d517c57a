//! The thread that runs the simulation, so that keys never wait for it.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::{Duration, Instant, SystemTime};

use gol::{BigUint, PatternFile, Reader, Soup, Warning, Writer};

use super::state::{Action, Order, Speed};
use super::timeline::Timeline;
use crate::failure::Outcome;

/// A frame that takes longer than this is shown as far as it has got, and then goes on.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub(super) struct Worker {
    orders: Sender<Order>,
    news: Receiver<Action>,
    /// Cuts short the frame that is being played.
    interrupt: Arc<AtomicBool>,
    saves_awaited: Cell<usize>,
}

impl Worker {
    pub(super) fn start(timeline: Timeline, reader: Reader) -> Outcome<Self> {
        let ((orders, inbox), (outbox, news), interrupt) = (channel(), channel(), Arc::<AtomicBool>::default());
        let player =
            Player { timeline, reader, outbox, interrupt: interrupt.clone(), playing: None, target: BigUint::ZERO };
        std::thread::Builder::new().spawn(move || player.serve(&inbox))?;
        Ok(Self { orders, news, interrupt, saves_awaited: Cell::new(0) })
    }

    pub(super) fn send(&self, order: Order) {
        self.saves_awaited.update(|saves| saves + usize::from(matches!(order, Order::Save { .. })));
        // A worker that has ended is noticed by `news`.
        let _ = self.orders.send(order);
        self.interrupt.store(true, Ordering::SeqCst);
    }

    pub(super) fn news(&self) -> Outcome<Vec<Action>> {
        match self.news.try_recv() {
            Ok(first) => {
                let news = Vec::from_iter([first].into_iter().chain(self.news.try_iter()));
                let is_of_a_save =
                    |news: &&Action| matches!(news, Action::Saved(_) | Action::NotSaved(_) | Action::FileExists(_));
                self.saves_awaited.update(|saves| saves - news.iter().filter(is_of_a_save).count());
                Ok(news)
            }
            Err(TryRecvError::Empty) => Ok(Vec::new()),
            Err(TryRecvError::Disconnected) => Err("the simulation has stopped unexpectedly".to_owned().into()),
        }
    }

    /// Quitting abandons a run, but not a file. The screen has gone, so a failure to save is returned.
    pub(super) fn finish_saving(&self) -> Outcome {
        let mut last_news = Vec::new();
        while self.saves_awaited.get() > 0 {
            std::thread::sleep(Duration::from_millis(5));
            last_news.extend(self.news()?);
        }
        last_news.into_iter().try_for_each(|news| match news {
            Action::NotSaved(reason) => Err(reason.into()),
            Action::FileExists(name) => Err(format!("{name} exists, and was not replaced").into()),
            _ => Ok(()),
        })
    }
}

struct Player {
    timeline: Timeline,
    reader: Reader,
    outbox: Sender<Action>,
    interrupt: Arc<AtomicBool>,
    /// The speed, and when the next frame is due.
    playing: Option<(Speed, Instant)>,
    /// The generation at which the frame being played ends.
    target: BigUint,
}

impl Player {
    fn serve(mut self, inbox: &Receiver<Order>) {
        let mut outcome = Ok(vec![Action::Fit]);
        loop {
            let more = outcome.unwrap_or_else(|failure: crate::failure::Failure| {
                self.playing = None;
                vec![Action::Stopped(failure.to_string())]
            });
            for action in [Action::Shown(self.timeline.scene())].into_iter().chain(more) {
                // A viewer that has ended is noticed below.
                let _ = self.outbox.send(action);
            }
            let wait = self.playing.map_or(Duration::MAX, |(_, due)| due.saturating_duration_since(Instant::now()));
            self.interrupt.store(false, Ordering::SeqCst);
            outcome = match inbox.recv_timeout(wait) {
                Ok(order) => self.obey(order),
                Err(RecvTimeoutError::Timeout) => self.play_frame().map(|()| Vec::new()),
                Err(RecvTimeoutError::Disconnected) => return,
            };
        }
    }

    fn play_frame(&mut self) -> Outcome {
        let Some((speed, due)) = &mut self.playing else { return Ok(()) };
        let (started, now) = (Instant::now(), self.timeline.present().generation());
        *due = started + speed.frame_time();
        if self.target <= *now {
            self.target = now + speed.generations();
        }
        let control = self.timeline.control().with_cancel_flag(self.interrupt.clone());
        let control = control.with_stop_when(move || started.elapsed() > LONGEST_FRAME);
        self.timeline.advance(&(&self.target - now), control)
    }

    /// Returns what the viewer should do once it has the new scene.
    fn obey(&mut self, order: Order) -> Outcome<Vec<Action>> {
        (self.playing, self.target) = (None, BigUint::ZERO);
        match order {
            Order::Play(speed) => self.playing = Some((speed, Instant::now())),
            Order::Pause => {}
            Order::Step => self.timeline.advance(&1u32.into(), self.timeline.control())?,
            Order::StepBack => self.timeline.step_back()?,
            Order::Undo => self.timeline.undo()?,
            Order::Toggle(cell) => self.timeline.toggle(cell)?,
            Order::Reset => return self.timeline.reset().map(|()| vec![Action::Fit]),
            Order::Soup(width, height) => return self.start_soup(width, height).map(|()| vec![Action::Fit]),
            Order::Paste(text) => {
                let loaded = self.reader.read_bytes(text)?;
                self.timeline.restart(loaded.file)?;
                return Ok(vec![Action::Fit, Action::Said(with_warnings("pasted".into(), &loaded.warnings))]);
            }
            Order::Save { name, may_replace } => {
                let outcome = self.save(name, may_replace);
                return Ok(vec![outcome.unwrap_or_else(|failure| Action::NotSaved(failure.to_string()))]);
            }
        }
        Ok(Vec::new())
    }

    /// A soup of this size, or as much of it as the grid holds.
    fn start_soup(&mut self, width: u32, height: u32) -> Outcome {
        let (present, control) = (self.timeline.present(), &self.timeline.control());
        let within =
            |size: u32, range: Option<std::ops::Range<i64>>| range.map_or(size, |range| size.min(range.count() as u32));
        let (width, height) = (within(width, present.topology().columns()), within(height, present.topology().rows()));
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let soup = Soup::new(width, height).with_seed(seed).to_pattern(control)?;
        let centred = soup.translated(&(-i64::from(width / 2)).into(), &(-i64::from(height / 2)).into(), control)?;
        let mut file = PatternFile::from(present.with_pattern(centred)?.with_generation(0u32));
        file.rule_path = self.timeline.file().rule_path;
        self.timeline.restart(file)
    }

    fn save(&self, name: String, may_replace: bool) -> Outcome<Action> {
        let writer = Writer::for_path(&name)?.with_control(&self.timeline.control());
        if !may_replace && Path::new(&name).exists() {
            return Ok(Action::FileExists(name));
        }
        let warnings = writer.save(&self.timeline.file(), &name)?;
        Ok(Action::Saved(with_warnings(format!("saved {name}"), &warnings)))
    }
}

fn with_warnings(news: String, warnings: &[Warning]) -> String {
    warnings.iter().fold(news, |news, warning| format!("{news}; {warning}"))
}
