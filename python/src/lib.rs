//! The native part of the Python package. `python/_reasm/_native.pyi` gives its types.

mod errors;
mod games;
mod lessons;
mod setting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;
    use reasm::python::tables;

    use crate::errors::raised;
    #[pymodule_export]
    use crate::games::Games;
    #[pymodule_export]
    use crate::lessons::Pupil;
    #[pymodule_export]
    use crate::setting::Setting;

    /// Runs the `reasm` command. `command` starts it again, and `code` is this module's file.
    #[pyfunction]
    fn run(py: Python, arguments: Vec<OsString>, command: PathBuf, code: PathBuf) -> u8 {
        reasm_base::files::declare_program(command, code);
        py.detach(|| reasm::python::run(arguments))
    }

    #[pyfunction]
    fn log_rows(py: Python, path: PathBuf) -> PyResult<[Vec<u8>; 3]> {
        Ok(py.detach(|| tables::log(&path)).map_err(raised)?.map(|rows| rows.0))
    }

    #[pyfunction]
    fn command_rows(py: Python, path: PathBuf) -> PyResult<Vec<u8>> {
        Ok(py.detach(|| tables::commands(&path)).map_err(raised)?.0)
    }

    #[pyfunction]
    fn decision_rows(py: Python, path: PathBuf, truth: Option<PathBuf>) -> PyResult<Vec<u8>> {
        Ok(py.detach(|| tables::decisions(&path, truth.as_deref())).map_err(raised)?.0)
    }
}
