//! What a dry run would do.

use super::super::rule::{NODE, Rule};
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report, Severity};
use crate::eval::World;
use crate::model::Action;
use crate::taints::taint_exists;

pub(in super::super) fn check(world: &World, rules: &[Rule], report: &mut Report) {
    for rule in rules.iter().filter(|rule| rule.is_dry_run && !rule.is_deleting) {
        let [gaining, losing] = [Action::Add, Action::Remove].map(|action| {
            let changes = world.of(NODE).filter(|(node, run)| {
                rule.action(node) == Some(action)
                    && taint_exists(&run.taints, &rule.taint) == (action == Action::Remove)
            });
            let names: Vec<_> = changes.map(|(node, _)| node.name.clone()).collect();
            if names.is_empty() { "no node".into() } else { Listed(&names).to_string() }
        });
        let (name, taint) = (&rule.name, &rule.taint);
        let message =
            format_args!("{name} is a dry run; it would add {taint} to {gaining}, and remove it from {losing}");
        report.add(Severity::Info, Code::DryRun, rule.taint_site, message).about(&rule.id());
    }
}
