//! What an input does not show is unknown: it adds no taint and removes none, and a diagnostic says so.

use std::collections::HashSet;

use kubetaint::{Action, Code, Diagnostic, Severity, Source, evaluate, place};

use crate::cases::expected;
use crate::fixtures::{file, folder, options};

#[test]
fn partial_cases() {
    for path in folder("cases/partial") {
        let case = file(&path);
        let result = evaluate(&[Source::text(&case)], &options());
        let mut targets = Vec::new();
        for target in &result.targets {
            let mut line = format!("{} {}", target.kind, target.name);
            for taint in &target.taints {
                let is_new = target.changes.iter().any(|change| change.taint == *taint);
                line += &format!(" {}{taint}", if is_new { "+" } else { "" });
            }
            for change in target.changes.iter().filter(|change| change.action == Action::Remove) {
                line += &format!(" -{}", change.taint);
            }
            targets.push(line);
        }
        assert_eq!(targets, expected(&case, "target"), "{path}");
        let matters = |found: &&Diagnostic| {
            found.severity != Severity::Info || [Code::PartMissing, Code::Excerpt].contains(&found.code)
        };
        let told = |found: &Diagnostic| format!("{:?} {}", found.severity, found.code.as_str()).to_lowercase();
        let findings: Vec<_> = result.diagnostics.iter().filter(matters).map(told).collect();
        assert_eq!(findings, expected(&case, "finding"), "{path}: {:#?}", result.diagnostics);
        for words in expected(&case, "says") {
            assert!(result.diagnostics.iter().any(|found| found.message.contains(words)), "{path}");
        }
    }
}

/// Each taint change and eviction, and whether a diagnostic says that a part is missing or cannot be read.
fn conclusions(text: &str, beside: &str) -> (HashSet<String>, bool) {
    let sources = [Source::text(text), Source::text(beside)];
    let (evaluation, mut found) = (evaluate(&sources, &options()), HashSet::new());
    for target in &evaluation.targets {
        found.extend(
            target.changes.iter().map(|change| format!("{} {:?} {}", target.name, change.action, change.taint)),
        );
    }
    let mut diagnostics = evaluation.diagnostics;
    if beside.contains("kind: Node") {
        let placed = place(&sources, &options());
        found.extend(
            placed.evictions.iter().map(|due| format!("{} {} {}", due.workload, due.target, due.after_seconds)),
        );
        diagnostics = placed.diagnostics;
    }
    let tells = |found: &Diagnostic| {
        found.severity == Severity::Error || ["part-missing", "excerpt"].contains(&found.code.as_str())
    };
    (found, diagnostics.iter().any(tells))
}

/// Long samples are cut at every nth line, from a line that `SEED` picks. `SEED=all` cuts them at every line.
#[test]
fn no_cut_concludes_more_than_the_whole_in_silence() {
    const BYTES_READ: usize = 3_000_000;
    let seed = std::env::var("SEED").map_or(Some(1), |seed| seed.parse::<usize>().ok());
    let mut count = 0;
    for path in [folder("samples/karmada"), folder("samples/kubernetes")].concat() {
        let beside = match &path {
            path if path.contains("policies") => file("samples/karmada/get-clusters.yaml"),
            path if path.contains("karmada") => file("samples/karmada/get-policies.yaml"),
            path if path.contains("node") => String::new(),
            _ => file("samples/kubernetes/get-nodes.yaml"),
        };
        let text = file(&path);
        let (whole, _) = conclusions(&text, &beside);
        let ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let stride = if seed.is_some() { (ends.len() * text.len()).div_ceil(BYTES_READ).max(1) } else { 1 };
        for (line, &at) in ends.iter().enumerate().skip(seed.unwrap_or(0) % stride).step_by(stride) {
            for (side, part) in [("up to", &text[..at]), ("after", &text[at..])] {
                let (found, is_told) = conclusions(part, &beside);
                let new: Vec<_> = found.difference(&whole).collect();
                assert!(new.is_empty() || is_told, "{path} {side} line {}: {new:?}", line + 1);
                // A note does not excuse a removal that rests on nothing.
                let is_removal = |change: &&&String| change.contains(" Remove ") && !change.starts_with("(unnamed");
                assert!(
                    path.contains("policies") || !new.iter().any(|own| is_removal(&own)),
                    "{path} {side} line {}: {new:?}",
                    line + 1
                );
                count += 1;
            }
        }
    }
    assert!(count > 1500);
}
