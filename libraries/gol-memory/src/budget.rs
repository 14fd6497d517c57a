//! [`Budget`]: a limit on memory, and a count of how much of it is taken.
//!
//! A budget only keeps count. It allocates nothing and refuses nothing, so callers compare what
//! they need with [`Budget::bytes_left`] before they allocate.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::system;

/// A limit on memory, and a count of how much of it is taken. A reservation that is made in a
/// budget also counts in every clone of that budget.
///
/// A [*share*](Self::share) is a budget for one part of a job. A reservation in the share counts in
/// the parent budget too:
///
/// ```
/// let budget = gol_memory::Budget::with_limit(1000);
/// let share = budget.share(400);
/// // A share keeps its parent's limit, for error messages.
/// // It starts with the other 600 bytes counted as taken.
/// assert_eq!((share.limit(), share.taken()), (1000, 600));
///
/// let reservation = share.reserve(300);
/// assert_eq!((share.bytes_left(), budget.bytes_left()), (100, 700));
/// drop(reservation);
/// assert_eq!((share.bytes_left(), budget.bytes_left()), (400, 1000));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// The limit in bytes. `None` stands for the default, which is half of the available memory.
    limit: Option<u64>,
    /// Added to the reserved bytes in `counter` to give [`taken`](Self::taken). `share` and
    /// `with_more_bytes_taken` raise the adjustment, and `without_reservation` lowers it. Each
    /// clone has its own.
    adjustment_bytes: i128,
    counter: Arc<ReservationCounter>,
}

impl Budget {
    /// A budget with a limit of `bytes`, of which none is taken. The limit of [`Budget::default`]
    /// is half of the available memory.
    pub fn with_limit(bytes: u64) -> Self {
        Self {
            limit: Some(bytes),
            ..Self::default()
        }
    }

    /// The whole limit in bytes, including those that are taken.
    ///
    /// Under `ulimit -v` or `ulimit -d`, the limit is at most two thirds of the process's headroom:
    /// the extra memory that `ulimit` allows it.
    pub fn limit(&self) -> u64 {
        let requested = match self.limit {
            Some(limit) => limit,
            None => system::available_bytes() / 2,
        };
        // Going over a `ulimit` aborts the program. So a third is kept back for memory that no
        // budget counts, such as the stacks of threads and what the allocator wastes.
        match system::ulimit_headroom_bytes() {
            Some(headroom) => requested.min(headroom / 3 * 2),
            None => requested,
        }
    }

    /// The number of bytes that are taken, which may be more than the limit.
    pub fn taken(&self) -> u64 {
        let reserved = self.counter.reserved_bytes.load(Relaxed);
        let taken = i128::from(reserved) + self.adjustment_bytes;
        taken.clamp(0, u64::MAX.into()) as u64
    }

    /// The number of bytes that are not taken.
    pub fn bytes_left(&self) -> u64 {
        self.limit().saturating_sub(self.taken())
    }

    /// Counts `bytes` as taken until the reservation is dropped, even if that passes the limit.
    pub fn reserve(&self, bytes: u64) -> Reservation {
        for counter in self.counter.self_and_ancestors() {
            counter.reserved_bytes.fetch_add(bytes, Relaxed);
        }
        Reservation {
            counter: Some(self.counter.clone()),
            bytes,
        }
    }

    /// A share of this budget: a new budget with room for `bytes`, up to [`limit`](Self::limit).
    /// The share has that room even if this budget has less left, so the caller must make the
    /// shares fit.
    ///
    /// Reservations in the share also count in this budget. Reservations in this budget do not
    /// count in the share.
    #[must_use]
    pub fn share(&self, bytes: u64) -> Self {
        let counter = ReservationCounter {
            reserved_bytes: AtomicU64::new(0),
            parent: Some(self.counter.clone()),
        };
        // The share keeps its parent's limit, so that an error can quote the limit that the user
        // set. To leave only `bytes`, the share counts all the rest of that limit as taken.
        let bytes_outside_share = self.limit().saturating_sub(bytes);
        Self {
            limit: self.limit,
            adjustment_bytes: bytes_outside_share.into(),
            counter: Arc::new(counter),
        }
    }

    /// This budget with `bytes` more counted as taken. Existing clones are not affected.
    #[must_use]
    pub fn with_more_bytes_taken(self, bytes: u64) -> Self {
        Self {
            adjustment_bytes: self.adjustment_bytes + i128::from(bytes),
            ..self
        }
    }

    /// This budget with the bytes of `reservation` no longer counted as taken. If this budget never
    /// counted the reservation, nothing changes.
    ///
    /// Keep the reservation alive while the result or a clone of the result is in use. Dropping the
    /// reservation would subtract its bytes a second time. So would passing it to this method
    /// again.
    #[must_use]
    pub fn without_reservation(mut self, reservation: &Reservation) -> Self {
        if reservation.is_counted_by(&self.counter) {
            self.adjustment_bytes -= i128::from(reservation.bytes);
        }
        self
    }
}

/// Some bytes of a [`Budget`], which count as taken until this is dropped.
#[derive(Debug, Default)]
#[must_use]
pub struct Reservation {
    /// The counter of the budget that made the reservation. The default reservation has none.
    counter: Option<Arc<ReservationCounter>>,
    bytes: u64,
}

impl Reservation {
    /// Whether the reserved bytes are part of the value of `counter`.
    fn is_counted_by(&self, counter: &ReservationCounter) -> bool {
        let Some(own_counter) = &self.counter else {
            return false;
        };
        own_counter
            .self_and_ancestors()
            .any(|candidate| std::ptr::eq(candidate, counter))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let Some(own_counter) = &self.counter else {
            return;
        };
        for counter in own_counter.self_and_ancestors() {
            counter.reserved_bytes.fetch_sub(self.bytes, Relaxed);
        }
    }
}

/// The total size of a budget's reservations that have not been dropped.
#[derive(Debug, Default)]
struct ReservationCounter {
    reserved_bytes: AtomicU64,
    /// For a budget made by [`Budget::share`], the counter of the budget that it is a share of.
    parent: Option<Arc<ReservationCounter>>,
}

impl ReservationCounter {
    /// This counter, then its parent, then the parent's parent, and so on.
    fn self_and_ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |counter| counter.parent.as_deref())
    }
}
