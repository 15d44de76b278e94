//! Prints the taints of the clusters and nodes in some files, and what those evict.

use std::error::Error;
use std::process::ExitCode;
use std::time::SystemTime;
use std::{env, fs};

use kubetaint::{Options, Severity, Source, evaluate, place};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut sources = Vec::new();
    for file in env::args().skip(1) {
        let bytes = fs::read(&file).map_err(|error| format!("{file}: {error}"))?;
        sources.push(Source::bytes(bytes).named(file));
    }
    if sources.is_empty() {
        return Err("usage: taint-report FILE...".into());
    }
    // The crate reads no clock.
    let options = Options::at(SystemTime::now().into());

    for target in evaluate(&sources, &options).targets {
        let taints: Vec<_> = target.taints.iter().map(ToString::to_string).collect();
        println!("{}: {}", target.name, if taints.is_empty() { "no taints".into() } else { taints.join(", ") });
    }

    let placed = place(&sources, &options);
    for eviction in &placed.evictions {
        println!("{} is evicted from {} after {} s", eviction.workload, eviction.target, eviction.after_seconds);
    }
    for diagnostic in placed.diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Info) {
        eprintln!("{diagnostic}");
    }
    let has_errors = placed.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    Ok(if has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
