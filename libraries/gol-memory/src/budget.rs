//! `Budget`: a limit on memory, and how much of it is taken.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::system;

/// A limit on memory, and how much of it is taken. Its clones see each other's reservations.
///
/// ```
/// let budget = gol_memory::Budget::of(1000);
/// let half = budget.share(500);
/// let reservation = half.reserve(300);
/// assert_eq!((half.left(), budget.left()), (200, 700));
/// drop(reservation);
/// assert_eq!((half.left(), budget.left()), (500, 1000));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// `None` is half of the available memory.
    limit: Option<u64>,
    /// What is taken besides the reservations. It is negative if some of those are left out of the
    /// count.
    adjustment: i128,
    ledger: Arc<Ledger>,
}

/// The sum of the reservations that are alive.
#[derive(Debug, Default)]
struct Ledger {
    reserved: AtomicU64,
    /// What is reserved in a share is reserved in the whole too.
    whole: Option<Arc<Ledger>>,
}

impl Ledger {
    fn and_those_above(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |ledger| ledger.whole.as_deref())
    }
}

/// Some bytes of a [`Budget`], which are taken until this is dropped.
#[derive(Debug, Default)]
#[must_use]
pub struct Reservation {
    ledger: Option<Arc<Ledger>>,
    bytes: u64,
}

impl Reservation {
    fn ledgers(&self) -> impl Iterator<Item = &Ledger> {
        self.ledger
            .iter()
            .flat_map(|ledger| ledger.and_those_above())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        for ledger in self.ledgers() {
            ledger.reserved.fetch_sub(self.bytes, Relaxed);
        }
    }
}

impl Budget {
    /// So many bytes, of which none is taken. The default is half of the available memory.
    pub fn of(bytes: u64) -> Self {
        Self {
            limit: Some(bytes),
            ..Self::default()
        }
    }

    /// The whole limit. Under `ulimit -v` or `ulimit -d` it is at most two thirds of what that
    /// leaves.
    pub fn limit(&self) -> u64 {
        match (self.limit, system::within_ulimits()) {
            (None, _) => system::available() / 2,
            (Some(bytes), u64::MAX) => bytes,
            (Some(bytes), allowed) => bytes.min(allowed / 3 * 2),
        }
    }

    /// The bytes that are taken. They may be more than the limit.
    pub fn taken(&self) -> u64 {
        let taken = self.adjustment + i128::from(self.ledger.reserved.load(Relaxed));
        taken.clamp(0, u64::MAX.into()) as u64
    }

    /// The bytes that are not taken.
    pub fn left(&self) -> u64 {
        self.limit().saturating_sub(self.taken())
    }

    /// Takes some bytes, whether or not they are left.
    pub fn reserve(&self, bytes: u64) -> Reservation {
        for ledger in self.ledger.and_those_above() {
            ledger.reserved.fetch_add(bytes, Relaxed);
        }
        Reservation {
            ledger: Some(self.ledger.clone()),
            bytes,
        }
    }

    /// A part of the budget, in which so many bytes are left whatever is later reserved outside it.
    #[must_use]
    pub fn share(&self, bytes: u64) -> Self {
        let ledger = Ledger {
            reserved: AtomicU64::new(0),
            whole: Some(self.ledger.clone()),
        };
        Self {
            limit: self.limit,
            adjustment: self.limit().saturating_sub(bytes).into(),
            ledger: Arc::new(ledger),
        }
    }

    /// The same budget, with more bytes taken. Its other clones do not see those.
    #[must_use]
    pub fn less(self, bytes: u64) -> Self {
        Self {
            adjustment: self.adjustment + i128::from(bytes),
            ..self
        }
    }

    /// The same budget, with a reservation left out of its count if it was in it.
    #[must_use]
    pub fn without(self, reservation: &Reservation) -> Self {
        let is_counted = reservation
            .ledgers()
            .any(|ledger| std::ptr::eq(ledger, &*self.ledger));
        let bytes = if is_counted { reservation.bytes } else { 0 };
        Self {
            adjustment: self.adjustment - i128::from(bytes),
            ..self
        }
    }
}
