//! Times a command as a whole process.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, io};

use wait4::Wait4;

const MOST_RUNS: usize = 5;

/// No further run starts once this much time is spent.
const PATIENCE: Duration = Duration::from_secs(8);

pub struct Measured {
    pub seconds: f64,
    /// In the program and in the system, on all its threads.
    pub processor_seconds: f64,
    pub mebibytes: f64,
    pub code: Option<i32>,
    pub output: String,
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.3} s, {:.0} MiB", self.seconds, self.mebibytes)
    }
}

/// The run of median time.
pub fn measure(folder: &Path, command: &[&str]) -> io::Result<Measured> {
    let (began, mut runs) = (Instant::now(), Vec::new());
    while runs.is_empty() || runs.len() < MOST_RUNS && began.elapsed() < PATIENCE {
        runs.push(measure_once(folder, command)?);
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(runs.swap_remove(runs.len() / 2))
}

pub fn measure_once(folder: &Path, command: &[&str]) -> io::Result<Measured> {
    // A child starts with its parent's peak memory, so a fresh, small process stands between.
    let (output, mut child) = (folder.join("output"), Command::new(std::env::current_exe()?));
    child.arg("--time").arg(&output).args(command).stdin(Stdio::null());
    let report = String::from_utf8_lossy(&child.output()?.stdout).into_owned();
    let numbers: Vec<f64> = report.split_whitespace().filter_map(|number| number.parse().ok()).collect();
    let [seconds, processor_seconds, mebibytes, code] = numbers[..] else { return Err(io::ErrorKind::NotFound.into()) };
    let (code, output) = ((code >= 0.0).then_some(code as i32), std::fs::read_to_string(output)?);
    Ok(Measured { seconds, processor_seconds, mebibytes, code, output })
}

/// Runs a command with its output in a file, and prints its seconds, processor seconds, peak MiB and exit code.
pub fn be_timer(output: &str, command: &[String]) -> io::Result<()> {
    let (file, start) = (File::create(output)?, Instant::now());
    let usage = Command::new(&command[0]).args(&command[1..]).stdout(file).stderr(Stdio::null()).spawn()?.wait4()?;
    let mebibytes = usage.rusage.maxrss as f64 / f64::from(1 << 20);
    let processor_seconds = (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
    println!("{} {processor_seconds} {mebibytes} {}", start.elapsed().as_secs_f64(), usage.status.code().unwrap_or(-1));
    Ok(())
}

pub fn cgtproof(folder: &Path, arguments: &[&str]) -> Measured {
    measure(folder, &[&[env!("CARGO_BIN_EXE_cgtproof")], arguments].concat()).expect("cgtproof runs")
}

/// Writes a file into the folder, and gives its path.
pub fn write(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).expect("the folder is writable");
    folder.join(name).display().to_string()
}
