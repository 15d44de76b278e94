//! Generates `pkg/src/types.ts` from the result types, and the lists of words in the schema of scenarios. It fails when
//! either file has drifted.

use ts_rs::{Config, TS};

use crate::*;

macro_rules! written_as {
    ($($rust:ty => $typescript:literal,)+) => {$(
        impl TS for $rust {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &Config) -> String {
                $typescript.into()
            }

            fn inline(config: &Config) -> String {
                Self::name(config)
            }
        }
    )+};
}

written_as! {
    Text => "string",
    Instant => "string",
    Effect => "Effect",
    TolerationOperator => r#""Equal" | "Exists" | "Lt" | "Gt""#,
}

macro_rules! declarations {
    ($config:expr; $($rust:ty),+ $(,)?) => {
        [$(format!("{}export {}\n", <$rust>::docs().unwrap_or_default(), <$rust>::decl($config))),+].join("\n")
    };
}

#[test]
fn the_typescript_types_are_those_of_the_crate() {
    let config = Config::new().with_large_int("number");
    let effects: Vec<_> = platform::CATALOG.effects().iter().map(|word| format!("\"{word}\"")).collect();
    let targets: Vec<_> = target_kinds().map(|kind| format!("\"{kind}\"")).collect();
    let declarations = declarations!(&config;
        Taint, Ref, Severity, Diagnostic, Fix, TextEdit, Action, Cause, Change, Target, Evaluation,
        Explanation, Step, StepType, Clause, Kept, Toleration, TolerationCheck, Placements, Placement, Blocked, EvictedFrom, Eviction,
        Owned, Advice, ConditionMessage, model::SchedulerMessage, model::Blame, model::BlameType, WorkloadExplanation, ExplainedTargets,
        Reason, PlacementExplanation, TaintVerdict, Remedy, taints::TaintRemoval, taints::ParsedTaints, taints::Operation,
        taints::TaintEdit, FleetEvent, TaintEvent, TaintEventType, EvictionEvent, EvictionEventType, Diff, TargetDiff,
        WorkloadDiff, Check, Equivalence, Verdict, Difference, DifferenceType, SeenCondition, model::Condition, model::ConditionState,
        Trimmed, Inspection, Inspected, Range, Kind, KindRole, RelatedKind, Grid, GridCell, GridOutcome, HeldCondition, HeldTarget, HeldTaint,
        read::encoding::Encoding, Incident, Targets, WhatIf, WhatIfEach, FailureDomain, Outage, AppOutcome, Outcome,
        AppState, Lowest, OutcomeReason, ReasonType, Unchecked, UncheckedType, Suggestion, AppDiff, AppDiffType, ChangeVerdict, Uncompared, Compared, Reprieve, Struck,
        Drain, Replace, DrainedNode, DrainStatus, LeftPod, DrainCommand, model::KnownEvent, AppRemedy, RemedyResult, ObjectChange,
        Headroom, Lack, MoreNodes,
    );
    let generated = format!(
        "// Generated from the Rust types by `UPDATE=1 cargo test`. Do not edit.\n\n\
         export type Effect = {};\n\nexport type TargetKind = {};\n\n{declarations}",
        effects.join(" | "),
        targets.join(" | ")
    );
    assert_current("pkg/src/types.ts", &generated);
}

#[test]
fn scenarios_know_every_effect_and_kind_of_target() {
    const SCHEMA: &str = "pkg/src/cli/test/scenario.schema.json";
    let kinds: Vec<_> = target_kinds().map(str::to_lowercase).collect();
    let mut schema = std::fs::read_to_string(path_of(SCHEMA)).unwrap();
    for (start, end, words) in
        [(":(", ")", platform::CATALOG.effects().join("|")), ("^(target|", "|zone", kinds.join("|"))]
    {
        let mut parts: Vec<String> = schema.split(start).map(Into::into).collect();
        assert!(parts.len() > 1, "{start}");
        parts[1..].iter_mut().for_each(|part| part.replace_range(..part.find(end).unwrap(), &words));
        schema = parts.join(start);
    }
    assert_current(SCHEMA, &schema);
}

fn target_kinds() -> impl Iterator<Item = &'static str> {
    kinds().into_iter().filter(|known| known.role == KindRole::Target).map(|known| known.kind)
}

fn path_of(file: &str) -> String {
    format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))
}

fn assert_current(file: &str, generated: &str) {
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path_of(file), generated).unwrap();
    }
    assert!(std::fs::read_to_string(path_of(file)).unwrap() == generated, "{file} is stale: run `UPDATE=1 cargo test`");
}
