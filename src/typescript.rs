//! Generates `pkg/src/types.ts` from the result types, and fails when that file has drifted.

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
    Json => "object",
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
    let effects: Vec<_> = Effect::WORDS.iter().map(|word| format!("\"{word}\"")).collect();
    let targets = kinds().into_iter().filter(|known| known.role == KindRole::Target);
    let targets: Vec<_> = targets.map(|known| format!("\"{}\"", known.kind)).collect();
    let declarations = declarations!(&config;
        Taint, Ref, Severity, Diagnostic, Fix, TextEdit, Action, Cause, Change, Target, Evaluation,
        Explanation, Step, StepType, Clause, Kept, Toleration, TolerationCheck, Placements, Placement, Blocked, EvictedFrom, Eviction,
        Owned, Advice, ConditionMessage, model::SchedulerMessage, model::Blame, model::BlameType, WorkloadExplanation, ExplainedTargets,
        Reason, PlacementExplanation, TaintVerdict, Remedy, taints::TaintRemoval, taints::ParsedTaints, taints::Operation,
        taints::TaintEdit, FleetEvent, TaintEvent, TaintEventType, EvictionEvent, EvictionEventType, Diff, TargetDiff,
        WorkloadDiff, Check, Equivalence, Verdict, Difference, DifferenceType, SeenCondition, model::Condition, model::ConditionState,
        Inspection, Inspected, Range, Kind, KindRole, Grid, GridCell, GridOutcome, HeldCondition, HeldTarget, HeldTaint,
        read::encoding::Encoding, Incident, Targets, WhatIf, WhatIfEach, FailureDomain, Outage, AppOutcome, Outcome,
        AppState, OutcomeReason, ReasonType, Unchecked, UncheckedType, Suggestion, AppDiff, AppDiffType, Compared,
    );
    let generated = format!(
        "// Generated from the Rust types by `UPDATE=1 cargo test`. Do not edit.\n\n\
         export type Effect = {};\n\nexport type TargetKind = {};\n\n{declarations}",
        effects.join(" | "),
        targets.join(" | ")
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/pkg/src/types.ts");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == generated, "{path} is stale: run `UPDATE=1 cargo test`");
}
