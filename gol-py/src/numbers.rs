//! Converts integers of any size, and rectangles made of them, to and from Python.
//!
//! PyO3's own conversions are for an older version of `num-bigint`, so they cannot be used.

use gol::{BigInt, BigUint, Bounds};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

use crate::failure::Failure;

/// A [`BigInt`] that converts to and from a Python `int`.
#[derive(Clone)]
pub(crate) struct Integer(BigInt);

impl Integer {
    pub(crate) fn new(number: impl Into<BigInt>) -> Self {
        Self(number.into())
    }

    pub(crate) fn into_signed(self) -> BigInt {
        self.0
    }

    /// Drops the sign. The Python code must have checked that the number is not negative.
    pub(crate) fn into_unsigned(self) -> BigUint {
        let (_sign, magnitude) = self.0.into_parts();
        magnitude
    }
}

impl<'py> FromPyObject<'_, 'py> for Integer {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        // Most integers fit in 64 bits, and need not be passed as bytes.
        if let Ok(small) = number.extract::<i64>() {
            return Ok(Self::new(small));
        }
        let bit_count: usize = number.call_method0("bit_length")?.extract()?;
        // The extra byte holds the bits that the division leaves over, and a sign bit.
        let byte_count = bit_count / 8 + 1;
        // In Python: `number.to_bytes(byte_count, "little", signed=True)`
        let keywords = [("signed", true)].into_py_dict(number.py())?;
        let bytes = number.call_method("to_bytes", (byte_count, "little"), Some(&keywords))?;
        Ok(Self(BigInt::from_signed_bytes_le(bytes.extract()?)))
    }
}

impl<'py> IntoPyObject<'py> for Integer {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(small) = i64::try_from(&self.0) {
            return Ok(PyInt::new(py, small).into_any());
        }
        // In Python: `int.from_bytes(bytes, "little", signed=True)`
        let bytes = PyBytes::new(py, &self.0.to_signed_bytes_le());
        let keywords = [("signed", true)].into_py_dict(py)?;
        let int_type = py.get_type::<PyInt>();
        int_type.call_method("from_bytes", (bytes, "little"), Some(&keywords))
    }
}

/// A rectangle of cells as a Python tuple: `(x, y, width, height)`, where (x, y) is the top left.
pub(crate) type RegionTuple = (Integer, Integer, Integer, Integer);

pub(crate) fn bounds_to_tuple(bounds: Bounds) -> RegionTuple {
    let width = Integer::new(bounds.width());
    let height = Integer::new(bounds.height());
    let x = Integer::new(bounds.top_left.x);
    let y = Integer::new(bounds.top_left.y);
    (x, y, width, height)
}

pub(crate) fn bounds_from_tuple(region: RegionTuple) -> Result<Bounds, Failure> {
    let (Integer(x), Integer(y), Integer(width), Integer(height)) = region;
    Bounds::new(x, y, width, height).ok_or_else(|| Failure::bad_input("the region is empty"))
}
