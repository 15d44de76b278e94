//! Cases as data. `tests/cases/README.md` gives their form.

use kubetaint::{Action, Cause, Ref, Source, Text, evaluate, explain, place};

use crate::fixtures::{file, folder, options};

/// The lines of the header that start with `# {label}: `.
pub fn expected<'a>(case: &'a str, label: &str) -> Vec<&'a str> {
    case.lines().filter_map(|line| line.strip_prefix(&format!("# {label}: "))).collect()
}

fn name(cause: &Cause) -> &str {
    match cause {
        Cause::Policy { name } | Cause::BuiltIn { name } => name,
        _ => unreachable!(),
    }
}

#[test]
fn taint_cases() {
    for path in folder("cases/taints") {
        let case = file(&path);
        let sources = [Source::text(&case)];
        let result = evaluate(&sources, &options());
        let (mut changes, mut told) = (Vec::new(), Vec::new());
        for target in &result.targets {
            for change in &target.changes {
                let sign = if change.action == Action::Add { '+' } else { '-' };
                changes.push(format!("{} {sign}{} by {}", target.name, change.taint, name(&change.by)));
            }
            let explanation = explain(&sources, &Ref::new("", &target.name), &options());
            told.extend(
                explanation.steps.iter().map(|step| format!("{} {} {}", target.name, name(&step.by), step.summary)),
            );
            told.extend(
                explanation.kept.iter().map(|kept| format!("{} {} stays: {}", target.name, kept.taint, kept.summary)),
            );
        }
        assert_eq!(changes, expected(&case, "change"), "{path}");
        let warnings = result.diagnostics.iter().filter(|found| found.severity != kubetaint::Severity::Info);
        assert_eq!(warnings.map(|found| found.code.as_str()).collect::<Vec<_>>(), expected(&case, "code"), "{path}");
        for line in expected(&case, "explain") {
            assert!(told.iter().any(|told| told == line), "{path}: {line:?} is not in {told:#?}");
        }
    }
}

#[test]
fn placement_cases() {
    let joined = |names: &[Text]| names.iter().map(|name| &**name).collect::<Vec<_>>().join(",");
    for path in folder("cases/placement") {
        let case = file(&path);
        let result = place(&[Source::text(&case)], &options());
        let mut lines = Vec::new();
        for placement in &result.placements {
            let who = joined(&placement.workloads.iter().map(|id| id.name.clone()).collect::<Vec<_>>());
            lines.extend(
                (!placement.allowed.is_empty()).then(|| format!("{who} allowed {}", joined(&placement.allowed))),
            );
            lines.extend(placement.blocked.iter().map(|group| format!("{who} blocked {}", joined(&group.targets))));
            for group in &placement.evicted_from {
                lines.push(format!("{who} evicted from {} after {}", joined(&group.targets), group.after_seconds));
            }
        }
        assert_eq!(lines, expected(&case, "place"), "{path}");
        let evictions = result.evictions.iter().map(|due| {
            let stranded = if due.stranded { " stranded" } else { "" };
            format!("{} from {} after {}{stranded}", due.workload.name, due.target, due.after_seconds)
        });
        assert_eq!(evictions.collect::<Vec<_>>(), expected(&case, "eviction"), "{path}");
    }
}
