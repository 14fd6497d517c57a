//! The thread that runs the simulation, so that keys never wait for it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use gol_editor::{Action, Order, Player};

use crate::failure::Outcome;

/// A frame that takes longer than this is shown as far as it has got, and then goes on.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// Looking under erased cells takes a call for each level of the tree, and there may be thousands.
const STACK: usize = 8 << 20;

pub(super) struct Worker {
    orders: Sender<Order>,
    news: Receiver<Action>,
    /// How many orders the worker has yet to read. Any cuts short what it is playing or
    /// identifying.
    unread: Arc<AtomicU64>,
    saves_awaited: Cell<usize>,
    /// How the last save ended.
    last_save: RefCell<Option<Action>>,
}

impl Worker {
    pub(super) fn start(player: Player) -> Outcome<Self> {
        let (orders, inbox) = channel();
        let (outbox, news) = channel();
        let unread = Arc::<AtomicU64>::default();
        let its_unread = unread.clone();
        std::thread::Builder::new()
            .stack_size(STACK)
            .spawn(move || serve(player, &inbox, &outbox, &its_unread))?;
        Ok(Self {
            orders,
            news,
            unread,
            saves_awaited: Cell::new(0),
            last_save: RefCell::default(),
        })
    }

    pub(super) fn send(&self, order: Order) {
        self.saves_awaited.update(|saves| {
            saves + usize::from(matches!(order, Order::Save { .. } | Order::Rescue))
        });
        self.unread.fetch_add(1, Ordering::SeqCst);
        // A worker that has ended is noticed by `news`.
        let _ = self.orders.send(order);
    }

    pub(super) fn news(&self) -> Outcome<Vec<Action>> {
        match self.news.try_recv() {
            Ok(first) => {
                let news = Vec::from_iter([first].into_iter().chain(self.news.try_iter()));
                let is_of_a_save = |news: &&Action| {
                    matches!(
                        news,
                        Action::Saved(_) | Action::NotSaved(_) | Action::FileExists(_)
                    )
                };
                for save in news.iter().filter(is_of_a_save) {
                    self.saves_awaited.update(|saves| saves - 1);
                    self.last_save.replace(Some(save.clone()));
                }
                Ok(news)
            }
            Err(TryRecvError::Empty) => Ok(Vec::new()),
            Err(TryRecvError::Disconnected) => {
                Err("the simulation has stopped unexpectedly".to_owned().into())
            }
        }
    }

    /// Quitting abandons a run, but not a file. Returns how the last save ended, since the screen
    /// may have gone before that was read. If it failed after quitting, that is an error.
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
        if was_saving {
            Err(failure.into())
        } else {
            Ok(Some(failure))
        }
    }
}

fn serve(
    mut player: Player,
    inbox: &Receiver<Order>,
    outbox: &Sender<Action>,
    unread: &Arc<AtomicU64>,
) {
    let mut actions = player.open();
    let mut next_frame = Instant::now();
    loop {
        for action in actions {
            // A viewer that has ended is noticed below.
            let _ = outbox.send(action);
        }
        let is_playing = player.frame_time().is_some();
        let wait = if is_playing {
            next_frame.saturating_duration_since(Instant::now())
        } else {
            Duration::MAX
        };
        let waiting = unread.clone();
        let has_an_order = move || waiting.load(Ordering::SeqCst) > 0;
        let order = inbox.recv_timeout(wait);
        let started = Instant::now();
        actions = match order {
            Ok(order) => {
                unread.fetch_sub(1, Ordering::SeqCst);
                next_frame = started;
                player.obey(order, has_an_order)
            }
            Err(RecvTimeoutError::Timeout) => {
                next_frame = started + player.frame_time().unwrap_or_default();
                player.play_frame(move || has_an_order() || started.elapsed() > LONGEST_FRAME)
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
    }
}
