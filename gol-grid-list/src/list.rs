use std::fmt;
use std::sync::Arc;

/// A singly linked list whose versions share their tails.
#[derive(Clone, Default)]
pub(crate) struct List<T> {
    head: Option<Arc<Link<T>>>,
}

struct Link<T> {
    item: T,
    next: Option<Arc<Link<T>>>,
}

impl<T> List<T> {
    pub(crate) fn prepend(mut self, item: T) -> Self {
        Self { head: Some(Arc::new(Link { item, next: self.head.take() })) }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.head.as_deref(), |link| link.next.as_deref()).map(|link| &link.item)
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().fold(Self { head: None }, Self::prepend)
    }
}

/// The derived drop would recurse once for each link.
impl<T> Drop for List<T> {
    fn drop(&mut self) {
        // Of several threads letting go of one link, `into_inner` gives it to exactly one. With
        // `try_unwrap` all could fail, and the last would then drop the rest recursively.
        while let Some(link) = self.head.take().and_then(Arc::into_inner) {
            self.head = link.next;
        }
    }
}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
