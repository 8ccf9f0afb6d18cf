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
    let (output, began, mut runs) = (folder.join("output"), Instant::now(), Vec::new());
    while runs.is_empty() || runs.len() < MOST_RUNS && began.elapsed() < PATIENCE {
        // A child starts with its parent's peak memory, so a fresh, small process stands between.
        let mut child = Command::new(std::env::current_exe()?);
        child.arg("--time").arg(&output).args(command).stdin(Stdio::null());
        let report = String::from_utf8_lossy(&child.output()?.stdout).into_owned();
        let numbers: Vec<f64> = report.split_whitespace().filter_map(|number| number.parse().ok()).collect();
        let [seconds, mebibytes, code] = numbers[..] else { return Err(io::ErrorKind::NotFound.into()) };
        runs.push(Measured { seconds, mebibytes, code: (code >= 0.0).then_some(code as i32), output: String::new() });
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(Measured { output: std::fs::read_to_string(output)?, ..runs.swap_remove(runs.len() / 2) })
}

/// Runs a command with its output in a file, and prints its seconds, peak MiB and exit code.
pub fn be_timer(output: &str, command: &[String]) -> io::Result<()> {
    let (file, start) = (File::create(output)?, Instant::now());
    let usage = Command::new(&command[0]).args(&command[1..]).stdout(file).stderr(Stdio::null()).spawn()?.wait4()?;
    let mebibytes = usage.rusage.maxrss as f64 / f64::from(1 << 20);
    println!("{} {mebibytes} {}", start.elapsed().as_secs_f64(), usage.status.code().unwrap_or(-1));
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
