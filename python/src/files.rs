//! The calls that take the text of a .cgp file.

use cgtproof::pictures::{PictureFormat, TreeOptions, View};
use cgtproof::{Input, NormalizeOptions};
use pyo3::prelude::*;

use crate::calls::{as_json, engine, failure, watched};

#[pyfunction]
pub fn check(text: &str, path: &str, convention: Option<&str>) -> PyResult<String> {
    watched(|| {
        let report = engine(convention)?.check(&Input::text(path, text));
        Ok(as_json(&report, &report.diagnostics).to_string())
    })
}

#[pyfunction]
pub fn normalize(
    text: &str,
    path: &str,
    convention: Option<&str>,
    only: Vec<String>,
    by_form: bool,
) -> PyResult<String> {
    let mut options = NormalizeOptions::default();
    (options.only, options.by_form) = (only, by_form);
    watched(|| {
        let report = engine(convention)?.normalize(&Input::text(path, text), &options);
        Ok(as_json(&report, &report.diagnostics).to_string())
    })
}

/// As SVG.
#[pyfunction]
pub fn derivation(text: &str, path: &str, name: &str, as_strategy: bool, max_nodes: usize) -> PyResult<String> {
    let mut options = TreeOptions::default();
    (options.format, options.max_nodes, options.expand) = (PictureFormat::Svg, max_nodes, !as_strategy);
    options.view = if as_strategy { View::Strategy } else { View::Written };
    watched(|| {
        let finding = engine(None)?.tree(&Input::text(path, text), name, &options);
        finding.result.map(|drawing| drawing.output).ok_or_else(|| failure(finding.status, &finding.diagnostics))
    })
}
