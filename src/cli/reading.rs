//! The flags for the limits on reading files, which even `fmt` has.

use cgtproof::Limits;
use clap::Args;

use super::arguments::bytes;

#[derive(Args, Clone)]
pub struct Reading {
    /// Size of one file, such as 500M, up to 2G [default: 256M]
    #[arg(long, value_name = "SIZE", help_heading = "Limits", value_parser = file_size)]
    max_file_size: Option<u64>,

    /// Words and symbols in one file [default: 16000000, and 4000000 for `fmt`]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_tokens: Option<u64>,

    /// Imported files
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().imports)]
    max_imports: u64,

    /// Diagnostics shown for one file
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().diagnostics)]
    max_diagnostics: u64,
}

fn file_size(text: &str) -> Result<u64, &'static str> {
    Some(bytes(text)?).filter(|&size| size <= Limits::LARGEST_FILE).ok_or("no file larger than 2G can be read")
}

impl Reading {
    /// The other limits have their defaults.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.file_size = self.max_file_size.unwrap_or(limits.file_size);
        limits.tokens = self.max_tokens.unwrap_or(limits.tokens);
        limits.imports = self.max_imports;
        limits.diagnostics = self.max_diagnostics;
        limits
    }
}
