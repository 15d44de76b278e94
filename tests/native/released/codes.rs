//! Every diagnostic code, with its word.

use kubetaint::Code;

use super::wire;

const RELEASED: &[(Code, &str)] = &[
    (Code::SyntaxError, "syntax-error"),
    (Code::InvalidText, "invalid-text"),
    (Code::TabIndent, "tab-indent"),
    (Code::NoBreakSpace, "no-break-space"),
    (Code::CurlyQuotes, "curly-quotes"),
    (Code::UnrenderedTemplate, "unrendered-template"),
    (Code::TableInput, "table-input"),
    (Code::DashboardSummary, "dashboard-summary"),
    (Code::ServerError, "server-error"),
    (Code::UnrecognizedInput, "unrecognized-input"),
    (Code::UnreadableObject, "unreadable-object"),
    (Code::LimitExceeded, "limit-exceeded"),
    (Code::DuplicateKey, "duplicate-key"),
    (Code::MissingSeparator, "missing-separator"),
    (Code::DuplicateObject, "duplicate-object"),
    (Code::UnquotedString, "unquoted-string"),
    (Code::WrongType, "wrong-type"),
    (Code::MissingField, "missing-field"),
    (Code::UnknownField, "unknown-field"),
    (Code::MisplacedField, "misplaced-field"),
    (Code::WrongCase, "wrong-case"),
    (Code::InvalidValue, "invalid-value"),
    (Code::InvalidSelector, "invalid-selector"),
    (Code::DuplicateTaint, "duplicate-taint"),
    (Code::DuplicateCondition, "duplicate-condition"),
    (Code::VoidsUpdate, "voids-update"),
    (Code::UpdateVoided, "update-voided"),
    (Code::PreferNoSchedule, "prefer-no-schedule"),
    (Code::NoExecuteNotAllowed, "no-execute-not-allowed"),
    (Code::UndefinedOrder, "undefined-order"),
    (Code::UnnamedCluster, "unnamed-cluster"),
    (Code::CannotMatch, "cannot-match"),
    (Code::SelectsNothing, "selects-nothing"),
    (Code::AddCancelledByRemove, "add-cancelled-by-remove"),
    (Code::PolicyConflict, "policy-conflict"),
    (Code::TaintNeverRemoved, "taint-never-removed"),
    (Code::TaintsHealthyCluster, "taints-healthy-cluster"),
    (Code::FightsBuiltIn, "fights-built-in"),
    (Code::ConditionNotReported, "condition-not-reported"),
    (Code::NotDecided, "not-decided"),
    (Code::StrandedWorkload, "stranded-workload"),
    (Code::ShadowedToleration, "shadowed-toleration"),
    (Code::NearMissToleration, "near-miss-toleration"),
    (Code::SecondsIgnored, "seconds-ignored"),
    (Code::SecondsOverflow, "seconds-overflow"),
    (Code::DefaultSuppressed, "default-suppressed"),
    (Code::NoWorkloads, "no-workloads"),
    (Code::NoTargets, "no-targets"),
    (Code::NotFound, "not-found"),
    (Code::KindsPassedOver, "kinds-passed-over"),
    (Code::KarmadaSwitches, "karmada-switches"),
    (Code::NothingEvicted, "nothing-evicted"),
    (Code::TaintCheckSkipped, "taint-check-skipped"),
    (Code::PlacementAssumed, "placement-assumed"),
    (Code::AllNodesUnready, "all-nodes-unready"),
    (Code::ReadyNotReported, "ready-not-reported"),
];

#[test]
fn each_code_keeps_its_word_and_is_listed_with_a_meaning() {
    const ALL: &[(Code, &str)] = Code::ALL;
    for &(code, word) in RELEASED {
        assert_eq!(signature!(Code::as_str => fn(Code) -> &'static str)(code), word);
        assert_eq!(wire(&code), word);
        assert!(ALL.iter().any(|&(listed, meaning)| listed == code && !meaning.is_empty()), "{word}");
    }
}
