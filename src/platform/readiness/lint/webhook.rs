//! What the webhook refuses of one rule.

use super::super::rule::Rule;
use crate::diagnostic::{Code, Report};

pub(super) const REFUSAL: &str = "the readiness webhook refuses that, though it is off by default";

pub(in super::super) fn check(rule: &Rule, report: &mut Report) {
    let mut refuse = |site, path: &str, message: &str| {
        let finding = report.warn(Code::PolicyRefused, site, format_args!("{message}"));
        finding.about(&rule.id()).path(format_args!("{path}")).consequence(REFUSAL);
    };
    if rule.node_selector.is_empty() {
        refuse(rule.selector_site, "spec.nodeSelector", "an empty selector selects every node");
    }
    let has_default = rule.conditions.iter().any(|wanted| wanted.default_status.is_some());
    if let Some(first) = rule.conditions.first().filter(|_| rule.is_bootstrap_only && (rule.is_any_of || has_default)) {
        let what = if rule.is_any_of { "`anyOf`" } else { "a `defaultStatus`" };
        refuse(
            first.site,
            "spec.conditions",
            &format!("with {what}, a bootstrap-only rule can complete before the node is ready"),
        );
    }
}
