//! Whole numbers of any size, to and from Python's. PyO3's own conversions are for an earlier
//! `num-bigint`.

use gol::{BigInt, BigUint, Bounds};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

use crate::failure::{Failure, Outcome};

#[derive(Clone)]
pub(crate) struct Int(pub(crate) BigInt);

/// The top left cell, the width and the height.
pub(crate) type Region = (Int, Int, Int, Int);

impl Int {
    pub(crate) fn of(number: impl Into<BigInt>) -> Self {
        Self(number.into())
    }

    /// Of a number that is known not to be negative.
    pub(crate) fn count(self) -> BigUint {
        self.0.into_parts().1
    }
}

pub(crate) fn region_of(bounds: Bounds) -> Region {
    let corner = bounds.top_left.clone();
    (
        Int(corner.x),
        Int(corner.y),
        Int::of(bounds.width()),
        Int::of(bounds.height()),
    )
}

pub(crate) fn bounds_of((x, y, width, height): Region) -> Outcome<Bounds> {
    Bounds::new(x.0, y.0, width.0, height.0)
        .ok_or_else(|| Failure::input("the region holds no cell"))
}

impl<'py> FromPyObject<'_, 'py> for Int {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(small) = number.extract::<i64>() {
            return Ok(Self::of(small));
        }
        let length = number.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
        let signed = [("signed", true)].into_py_dict(number.py())?;
        let bytes = number.call_method("to_bytes", (length, "little"), Some(&signed))?;
        Ok(Self(BigInt::from_signed_bytes_le(bytes.extract()?)))
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(small) = i64::try_from(&self.0) {
            return Ok(PyInt::new(py, small).into_any());
        }
        let bytes = PyBytes::new(py, &self.0.to_signed_bytes_le());
        let signed = [("signed", true)].into_py_dict(py)?;
        py.get_type::<PyInt>()
            .call_method("from_bytes", (bytes, "little"), Some(&signed))
    }
}
