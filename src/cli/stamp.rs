//! Telling that a file has changed without reading it.

use std::path::Path;
use std::time::SystemTime;

use cgtproof::{Disk, Files};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stamp {
    Missing,
    Present { modified: Option<SystemTime>, length: u64 },
}

impl Stamp {
    pub fn of(path: &Path) -> Stamp {
        match Disk.identify(path).metadata() {
            Ok(metadata) => Stamp::Present { modified: metadata.modified().ok(), length: metadata.len() },
            Err(_) => Stamp::Missing,
        }
    }
}
