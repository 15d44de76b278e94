//! The usable objects of an input.

use super::value::Value;
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Ref, Report};
use crate::index::Index;
use crate::model::{Machine, Object, Policy, Workload};
use crate::source::Site;
use crate::text::Text;

/// An object with every field that it was given.
#[derive(Debug)]
pub(crate) struct Document {
    pub id: Ref,
    pub value: Value,
    pub object: Object,
    /// The API server would refuse it, and `object` is what could be made of it.
    pub refused: bool,
}

/// Each kind in input order.
#[derive(Debug, Default)]
pub(crate) struct Inventory {
    pub machines: Vec<Machine>,
    pub policies: Vec<Policy>,
    pub workloads: Vec<Workload>,
    pub documents: Vec<Document>,
    /// The kind of each object that was not read.
    pub(super) passed_over: Vec<Text>,
}

/// How long each list was.
pub(super) type Lengths = [usize; 5];

impl Inventory {
    pub(super) fn lengths(&self) -> Lengths {
        [self.machines.len(), self.policies.len(), self.workloads.len(), self.documents.len(), self.passed_over.len()]
    }

    pub(super) fn truncate(&mut self, [machines, policies, workloads, documents, passed_over]: Lengths) {
        self.machines.truncate(machines);
        self.policies.truncate(policies);
        self.workloads.truncate(workloads);
        self.documents.truncate(documents);
        self.passed_over.truncate(passed_over);
    }

    /// Names the unnamed, lets the later of two equal objects stand, and counts what was passed over.
    pub(super) fn settle(&mut self, report: &mut Report) {
        for (count, machine) in (1..).zip(self.machines.iter_mut().filter(|machine| machine.unnamed)) {
            machine.name = if count == 1 { "(unnamed)".into() } else { format!("(unnamed {count})").into() };
        }
        let mut seen: [Index; 2] = Default::default();
        keep_later(
            &mut self.machines,
            |machine, place| seen.get_mut(machine.platform as usize)?.first(&machine.name, place),
            |_, later| {
                warn_twice(report, &later.id(), later.site);
            },
        );
        let mut seen = Index::default();
        keep_later(
            &mut self.policies,
            |policy, place| first_named(&mut seen, &policy.id.name, place),
            |earlier, later| {
                // Applying a manifest over a live policy leaves its age, and so its turn, as it was.
                later.created = later.created.or(earlier.created);
                warn_twice(report, &later.id, later.site);
            },
        );
        let mut seen = Index::default();
        let first = |workload: &Workload, place| first_named(&mut seen, &workload.id.key().into(), place);
        keep_later(&mut self.workloads, first, |_, later| warn_twice(report, &later.id, later.site));
        self.count_passed_over(report);
    }

    fn count_passed_over(&self, report: &mut Report) {
        let (mut numbers, mut counts) = (Index::default(), Vec::new());
        for kind in &self.passed_over {
            match counts.get_mut(numbers.number(kind).0) {
                Some((_, count)) => *count += 1,
                None => counts.push((kind, 1_usize)),
            }
        }
        if !counts.is_empty() {
            let kinds: Vec<Text> = counts.iter().map(|(kind, count)| format!("{count} {kind}").into()).collect();
            report.inform(Code::KindsPassedOver, format_args!("passed over {}", Listed(&kinds)));
        }
    }
}

/// Each use of `generateName` makes another object.
fn first_named(seen: &mut Index, name: &Text, place: usize) -> Option<usize> {
    if name.ends_with('*') { None } else { seen.first(name, place) }
}

/// Puts each repeated item in the place of its first, which `first` finds, or records if there is none.
fn keep_later<T>(
    items: &mut Vec<T>,
    mut first: impl FnMut(&T, usize) -> Option<usize>,
    mut replaced: impl FnMut(&T, &mut T),
) {
    let mut kept = 0;
    for place in 0..items.len() {
        let earlier = items.get(place).and_then(|item| first(item, kept));
        if let Some(Ok([earlier, later])) = earlier.map(|earlier| items.get_disjoint_mut([earlier, place])) {
            replaced(earlier, later);
        }
        if earlier.is_some() || kept < place {
            items.swap(earlier.unwrap_or(kept), place);
        }
        kept += usize::from(earlier.is_none());
    }
    items.truncate(kept);
}

fn warn_twice(report: &mut Report, id: &Ref, site: Site) {
    let finding = report.warn(Code::DuplicateObject, site, format_args!("{id} appears twice"));
    finding.about(id).path(format_args!("metadata.name")).consequence("this one replaces the other");
}
