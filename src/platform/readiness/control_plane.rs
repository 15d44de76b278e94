//! The readiness controller's row in the table of platforms.

use super::super::control_plane::ControlPlane;
use super::controller::RuleController;
use super::rule::Rule;
use super::{advice, decode, equivalence, lint};
use crate::analysis::Equivalence;
use crate::diagnostic::Report;
use crate::eval::{Advice, TaintController, World};
use crate::model::{Resource, Taint, Target, Workload};
use crate::options::Options;
use crate::read::ApiResource;

pub(in super::super) struct Readiness;

fn rules(world: &World) -> &[Rule] {
    world.controllers.get().map_or(&[], |RuleController(rules)| rules)
}

impl ControlPlane for Readiness {
    fn api_resources(&self) -> &'static [ApiResource] {
        &[decode::KIND]
    }

    fn controller(&self, resources: &[Resource], _: &Options) -> Option<Box<dyn TaintController>> {
        let rules = Rule::all(resources);
        (!rules.is_empty()).then(|| Box::new(RuleController(rules)) as _)
    }

    fn advise(&self, world: &World, taint: &Taint, node: Option<&Target>) -> Option<Advice> {
        advice::advise(rules(world), taint, node?)
    }

    fn lint_taints(&self, world: &World, report: &mut Report) {
        lint::dry_run::check(world, rules(world), report);
        lint::fight::check(world, rules(world), report);
    }

    fn lint_policies(&self, world: &World, _: &[Workload], report: &mut Report) {
        for rule in rules(world).iter().filter(|rule| !rule.is_deleting) {
            lint::selects_nothing::check(world, rule, report);
            lint::condition_not_reported::check(world, rule, report);
            lint::requires_trouble::check(rule, report);
            lint::webhook::check(rule, report);
        }
        lint::shared_taint::check(rules(world), report);
    }

    fn compare(&self, before: &World, after: &World) -> Option<Equivalence> {
        Some(equivalence::compare([before, after].map(rules)))
    }

    fn owns_finalizer(&self, name: &str) -> bool {
        name.starts_with("readiness.node.x-k8s.io/")
    }
}
