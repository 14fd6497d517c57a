//! Runs the viewer's simulation on a thread of its own, so that keys never have to wait for it.
//!
//! The thread owns the [`Player`], which runs, edits and saves the pattern. The viewer sends it an
//! [`Order`] for each thing to do. The thread's *replies* are [`Action`]s, which update the screen.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use gol_editor::{Action, Order, Player};

use crate::failure::{CommandResult, Failure};

/// If a frame takes longer than this to compute, the thread stops and shows the generation that it
/// has reached. With a higher limit, the viewer would look stuck.
const MAX_FRAME_TIME: Duration = Duration::from_millis(250);

/// Drawing a pattern with erased cells recurses once for each level of its quadtree, and a huge
/// pattern has thousands of levels. So the thread needs more stack than the default 2 MiB.
const THREAD_STACK_BYTES: usize = 8 << 20;

/// How often [`Worker::finish_saving`] checks whether the save has ended.
const SAVE_POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The viewer's handle on the thread. Dropping it ends the thread.
pub(super) struct Worker {
    orders: Sender<Order>,
    replies: Receiver<Action>,
    /// The number of orders that the thread has yet to receive. As soon as this is above zero, the
    /// thread stops playing or identifying the pattern, to take the order.
    unread_order_count: Arc<AtomicU64>,
    /// The number of saves that have been ordered, and whose replies have yet to be taken.
    pending_save_count: Cell<usize>,
    /// How the latest save ended. This is shown again after the viewer has closed.
    last_save_reply: RefCell<Option<Action>>,
}

impl Worker {
    pub(super) fn start(player: Player) -> CommandResult<Self> {
        let (order_sender, order_receiver) = mpsc::channel();
        let (reply_sender, reply_receiver) = mpsc::channel();
        let unread_order_count = Arc::new(AtomicU64::new(0));
        let worker_thread = WorkerThread {
            player,
            orders: order_receiver,
            replies: reply_sender,
            unread_order_count: Arc::clone(&unread_order_count),
        };
        thread::Builder::new()
            .stack_size(THREAD_STACK_BYTES)
            .spawn(move || worker_thread.run())?;
        Ok(Self {
            orders: order_sender,
            replies: reply_receiver,
            unread_order_count,
            pending_save_count: Cell::new(0),
            last_save_reply: RefCell::new(None),
        })
    }

    pub(super) fn send(&self, order: Order) {
        if matches!(order, Order::Save { .. } | Order::Rescue) {
            self.pending_save_count.update(|count| count + 1);
        }
        self.unread_order_count.fetch_add(1, Ordering::SeqCst);
        // If the thread has ended, `take_replies` reports that.
        let _ = self.orders.send(order);
    }

    /// Returns the replies that have arrived, without waiting for more.
    pub(super) fn take_replies(&self) -> CommandResult<Vec<Action>> {
        let mut replies = match self.replies.try_recv() {
            Ok(first_reply) => vec![first_reply],
            Err(TryRecvError::Empty) => return Ok(Vec::new()),
            Err(TryRecvError::Disconnected) => {
                return Err(Failure::new("the simulation has stopped unexpectedly"));
            }
        };
        replies.extend(self.replies.try_iter());

        for reply in &replies {
            if let Action::Saved(_) | Action::NotSaved(_) | Action::FileExists(_) = reply {
                self.pending_save_count.update(|count| count - 1);
                self.last_save_reply.replace(Some(reply.clone()));
            }
        }
        Ok(replies)
    }

    /// Waits for any save that is in progress, so that quitting does not abandon the file.
    ///
    /// Returns a message that says how the last save ended, since the screen may have closed before
    /// the user could read it there. If a save fails during this wait, the message is an error.
    pub(super) fn finish_saving(&self) -> CommandResult<Option<String>> {
        let was_saving = self.pending_save_count.get() > 0;
        while self.pending_save_count.get() > 0 {
            thread::sleep(SAVE_POLL_INTERVAL);
            self.take_replies()?;
        }

        let reason_not_saved = match self.last_save_reply.take() {
            Some(Action::Saved(message)) => return Ok(Some(message)),
            Some(Action::NotSaved(reason)) => reason,
            Some(Action::FileExists(name)) => format!("{name} exists, and was not replaced"),
            _ => return Ok(None),
        };
        if was_saving {
            Err(Failure::new(reason_not_saved))
        } else {
            Ok(Some(reason_not_saved))
        }
    }
}

/// The thread's side of a [`Worker`].
struct WorkerThread {
    player: Player,
    orders: Receiver<Order>,
    replies: Sender<Action>,
    unread_order_count: Arc<AtomicU64>,
}

impl WorkerThread {
    /// Carries out orders, and plays frames between them, until the [`Worker`] is dropped.
    fn run(mut self) {
        let first_replies = self.player.open();
        self.send(first_replies);

        let mut next_frame_at = Instant::now();
        loop {
            // A paused player has no frame time, so the thread then waits only for an order.
            let is_playing = self.player.frame_time().is_some();
            let timeout = if is_playing {
                next_frame_at.saturating_duration_since(Instant::now())
            } else {
                Duration::MAX
            };
            let replies = match self.orders.recv_timeout(timeout) {
                Ok(order) => {
                    // The order may start playing or change the speed, so a frame is due at once.
                    next_frame_at = Instant::now();
                    self.carry_out(order)
                }
                Err(RecvTimeoutError::Timeout) => {
                    next_frame_at = Instant::now() + self.player.frame_time().unwrap_or_default();
                    self.play_frame()
                }
                Err(RecvTimeoutError::Disconnected) => return,
            };
            self.send(replies);
        }
    }

    fn carry_out(&mut self, order: Order) -> Vec<Action> {
        self.unread_order_count.fetch_sub(1, Ordering::SeqCst);
        let unread_order_count = Arc::clone(&self.unread_order_count);
        let should_stop = move || unread_order_count.load(Ordering::SeqCst) > 0;
        self.player.carry_out(order, should_stop)
    }

    fn play_frame(&mut self) -> Vec<Action> {
        let started = Instant::now();
        let unread_order_count = Arc::clone(&self.unread_order_count);
        let should_stop = move || {
            unread_order_count.load(Ordering::SeqCst) > 0 || started.elapsed() > MAX_FRAME_TIME
        };
        self.player.play_frame(should_stop)
    }

    fn send(&self, replies: Vec<Action>) {
        for reply in replies {
            // If the viewer has ended, the next wait for an order notices that.
            let _ = self.replies.send(reply);
        }
    }
}
