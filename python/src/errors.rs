//! Our errors as Python's.

use pyo3::PyErr;
use pyo3::exceptions::{PyOSError, PyValueError};
use reasm_base::files::WriteError;

/// A file that cannot be written is an `OSError`. All else comes from the caller's values.
pub fn raised(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let message = format!("{error:#}");
    if error.is::<WriteError>() {
        PyOSError::new_err(message)
    } else {
        PyValueError::new_err(message)
    }
}
