//! The standard library's traits, written once for every backend.

use std::fmt;

use crate::{Backend, Control};

/// Implements the standard library's traits for a [`Backend`], and gives it the method `iter`.
///
/// | Trait | Does |
/// |---|---|
/// | `FromStr` | reads a picture, as [`Backend::from_picture`] does |
/// | `Display` | writes the [picture](Backend::picture) |
/// | `Debug` | writes the grid's bounds and population, and then its picture or its cells |
/// | `FromIterator` | collects `(x, y)` pairs or the grid's own coordinates |
/// | `IntoIterator` | gives the [alive cells](Backend::alive_cells) one by one |
///
/// `collect` panics if the grid cannot hold a cell. Iterating over `grid` first copies all of its
/// cells, and iterating over `&grid` does not.
///
/// This is a macro because Rust requires these implementations to be in the backend's own crate.
/// For example, `SetGrid` uses the macro, so this works:
///
/// ```
/// use gol_grid_set::{Coordinate, SetGrid};
///
/// let pair: SetGrid = ".OO".parse()?;
/// assert_eq!(pair, [(1, 0), (2, 0)].into_iter().collect());
/// assert_eq!(pair.iter().max(), Some(Coordinate::new(2, 0)));
/// assert_eq!(
///     format!("{pair:?}"),
///     "SetGrid(2x1 at (1, 0), population 2)\nOO\n"
/// );
/// # Ok::<(), gol_core::Error>(())
/// ```
#[macro_export]
macro_rules! impl_std_traits {
    ($grid:ty) => {
        impl $grid {
            /// Each alive cell once, in any order.
            pub fn iter(&self) -> impl Iterator<Item = <Self as $crate::Grid>::Coordinate> {
                $crate::Backend::alive_cells(self)
            }
        }

        impl ::std::str::FromStr for $grid {
            type Err = $crate::Error;

            fn from_str(picture: &str) -> ::std::result::Result<Self, Self::Err> {
                $crate::Backend::from_picture(picture)
            }
        }

        impl ::std::fmt::Display for $grid {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&$crate::Backend::picture(self), f)
            }
        }

        impl ::std::fmt::Debug for $grid {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::debug_grid(self, stringify!($grid), f)
            }
        }

        /// # Panics
        /// If the grid cannot hold a cell. `Backend::from_cells` gives an error instead.
        impl FromIterator<(i64, i64)> for $grid {
            fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
                $crate::Backend::from_cells(cells).unwrap_or_else(|error| panic!("{error}"))
            }
        }

        /// # Panics
        /// If the grid cannot hold a cell. `Backend::from_alive_cells` gives an error instead.
        impl FromIterator<<$grid as $crate::Grid>::Coordinate> for $grid {
            fn from_iter<I: IntoIterator<Item = <$grid as $crate::Grid>::Coordinate>>(
                cells: I,
            ) -> Self {
                $crate::Backend::from_alive_cells(cells).unwrap_or_else(|error| panic!("{error}"))
            }
        }

        impl<'a> IntoIterator for &'a $grid {
            type Item = <$grid as $crate::Grid>::Coordinate;
            type IntoIter = Box<dyn Iterator<Item = Self::Item> + 'a>;

            fn into_iter(self) -> Self::IntoIter {
                Box::new(self.iter())
            }
        }

        impl IntoIterator for $grid {
            type Item = <$grid as $crate::Grid>::Coordinate;
            type IntoIter = ::std::vec::IntoIter<Self::Item>;

            fn into_iter(self) -> Self::IntoIter {
                let cells: Vec<Self::Item> = self.iter().collect();
                cells.into_iter()
            }
        }
    };
}

/// The body of the `Debug` that [`impl_std_traits!`] writes.
pub fn debug_grid(grid: &impl Backend, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // A topology displays as a suffix, such as `:T8,8`. The unbounded plane has no suffix.
    let name = format!("{name}{}", grid.topology());
    match grid.to_pattern(&Control::new()) {
        Ok(pattern) => pattern.debug_as(&name, f),
        Err(error) => write!(f, "{name}(no picture: {error})"),
    }
}
