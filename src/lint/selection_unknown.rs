//! A workload selects by a name, label or field that the input does not show.

use super::Alike;
use crate::diagnostic::Code;
use crate::diagnostic::phrase::Listed;
use crate::eval::wants;

pub(crate) fn check(alike: &mut Alike) {
    let (constraints, id) = (alike.feasibility.constraints, &alike.first.id);
    let (mut names, mut first) = (Vec::new(), None);
    for (target, _) in alike.feasibility.candidates.targets.iter().filter(|(target, _)| target.unknown.is_any()) {
        let groups = constraints.groups.iter().flat_map(|group| &group.alternatives);
        let selectors = groups.chain(constraints.filters.iter().flat_map(|filter| &filter.any_of));
        let hidden = selectors.flatten().chain(&constraints.required).find(|wanted| target.may_hide(&wanted.subject));
        if let Some(wanted) = hidden.filter(|_| wants(constraints, target)) {
            names.push(target.name.clone());
            first.get_or_insert(wanted);
        }
    }
    if let Some(wanted) = first {
        let (names, subject) = (Listed(&names), &wanted.subject);
        let message =
            format_args!("whether {id} selects {names} is unknown, since the input does not show the {subject}");
        let finding = alike.report.warn(Code::SelectionUnknown, alike.first.site, message);
        finding.about(id).consequence("the answer takes it as selected, and rests on the taints alone");
    }
}
