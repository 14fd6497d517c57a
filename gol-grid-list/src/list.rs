//! A persistent linked list. It knows nothing of Life.

use std::sync::Arc;

/// A singly linked list whose links are never changed, so that several lists can share a tail.
#[derive(Clone, Default)]
pub(crate) struct List<T> {
    head: Option<Arc<Link<T>>>,
}

struct Link<T> {
    item: T,
    next: Option<Arc<Link<T>>>,
}

impl<T> List<T> {
    /// Puts `items` at the front of the list, keeping their order.
    pub(crate) fn prepend_all(mut self, items: Vec<T>) -> Self {
        for item in items.into_iter().rev() {
            let next = self.head.take();
            self.head = Some(Arc::new(Link { item, next }));
        }
        self
    }

    /// The tail that starts at the first item that is not skipped. It is shared, and not copied.
    pub(crate) fn skip_while(&self, is_skipped: impl Fn(&T) -> bool) -> Self {
        let first_kept = self.links().find(|link| !is_skipped(&link.item));
        Self {
            head: first_kept.cloned(),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.links().map(|link| &link.item)
    }

    fn links(&self) -> impl Iterator<Item = &Arc<Link<T>>> {
        std::iter::successors(self.head.as_ref(), |link| link.next.as_ref())
    }
}

/// Drops the links in a loop. Left to itself, Rust would recurse once for each link, and overflow
/// the stack.
impl<T> Drop for List<T> {
    fn drop(&mut self) {
        // `Arc::into_inner` gives the link only to its last owner, so the loop stops at a shared
        // tail. If several threads let go of a link at once, exactly one of them gets it. With
        // `Arc::try_unwrap` every thread could fail, and the last thread would then drop the
        // remaining links recursively.
        while let Some(link) = self.head.take().and_then(Arc::into_inner) {
            self.head = link.next;
        }
    }
}
