//! One run of all the rules over one node.

use super::nodes;
use super::rule::{NODE, Rule};
use super::steps::step;
use crate::diagnostic::Ref;
use crate::eval::{Account, Cause, Change, Reconciled, Step, TaintController, Trigger};
use crate::model::{Action, Target};
use crate::taints::taint_exists;
use crate::time::Instant;

pub(super) struct RuleController(pub Vec<Rule>);

/// A completed `bootstrap-only` rule looks at a node again only when it starts.
fn action(rule: &Rule, node: &Target, trigger: Trigger) -> Option<Action> {
    let acts = rule.is_deleting || (!rule.is_dry_run && (trigger == Trigger::Policies || !rule.has_completed(node)));
    rule.action(node).filter(|action| acts && (*action == Action::Remove || rule.can_land()))
}

impl RuleController {
    /// The rules have no order. Where one removes what another adds, the taint is taken to be there: a remover that is
    /// deleted or `bootstrap-only` gives up, and any other fights for ever.
    pub fn run(&self, node: &Target, trigger: Trigger) -> Reconciled {
        let mut run = Reconciled::unchanged(node);
        let acting: Vec<_> = self.0.iter().filter_map(|rule| Some((rule, action(rule, node, trigger)?))).collect();
        let those_that = |wanted| acting.iter().filter(move |(_, action)| *action == wanted).map(|(rule, _)| *rule);
        let by = |rule: &Rule| Cause::Policy { name: rule.name.clone() };
        for rule in those_that(Action::Remove) {
            let is_added_again = |taint: &_| those_that(Action::Add).any(|adder| adder.taint.is_like(taint));
            let removed = run.taints.extract_if(.., |taint| taint.is_same(&rule.taint) && !is_added_again(taint));
            run.changes.extend(removed.map(|taint| Change { action: Action::Remove, taint, by: by(rule) }));
            if rule.is_bootstrap_only && !rule.is_deleting && !rule.has_completed(node) {
                run.annotations.push(rule.completion());
            }
        }
        for rule in those_that(Action::Add) {
            if !taint_exists(&run.taints, &rule.taint) {
                run.taints.push(rule.taint.clone());
                run.changes.push(Change { action: Action::Add, taint: rule.taint.clone(), by: by(rule) });
            }
        }
        run
    }
}

impl TaintController for RuleController {
    fn target_kind(&self) -> &'static str {
        NODE
    }

    fn reconcile(&mut self, node: &Target, _: Instant, trigger: Trigger) -> Reconciled {
        self.run(node, trigger)
    }

    fn steps(&self, node: &Target, run: &Reconciled) -> Vec<Step> {
        let account = Account::new(node, run);
        self.0.iter().map(|rule| step(rule, node, &account)).collect()
    }

    fn example(&self, id: &Ref) -> Option<Target> {
        nodes::selected_by(&[self.0.iter().find(|rule| rule.id() == *id)?])
    }
}
