//! On some nodes of the input, one rule adds a taint and another removes it, without end.

use super::super::rule::{NODE, Rule};
use crate::collections::IndexMap;
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::model::Action;
use crate::text::Text;

pub(in super::super) fn check(world: &World, rules: &[Rule], report: &mut Report) {
    for remover in rules.iter().filter(|rule| rule.is_enforced() && !rule.is_bootstrap_only) {
        let is_rival = |rule: &&Rule| {
            rule.name != remover.name && rule.is_enforced() && rule.can_land() && rule.taint.is_same(&remover.taint)
        };
        let (rivals, mut fights): (Vec<_>, _) =
            (rules.iter().filter(is_rival).collect(), IndexMap::<&Text, Vec<Text>>::default());
        for (node, _) in
            world.of(NODE).filter(|(node, _)| !rivals.is_empty() && remover.action(node) == Some(Action::Remove))
        {
            if let Some(adder) = rivals.iter().find(|rival| rival.action(node) == Some(Action::Add)) {
                fights.entry(&adder.name).or_default().push(node.name.clone());
            }
        }
        for (adder, nodes) in fights {
            let (name, taint, nodes) = (&remover.name, &remover.taint, Listed(&nodes));
            let message = format_args!("on {nodes}, {adder} adds {taint} and {name} removes it, over and over");
            let finding = report.warn(Code::UndefinedOrder, remover.taint_site, message).about(&remover.id());
            finding
                .path(format_args!("spec.taint"))
                .consequence("the taint comes and goes, and the result has it there");
        }
    }
}
