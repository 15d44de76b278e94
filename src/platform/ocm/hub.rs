//! Works out a placement's constraints and clusters from the sets, bindings and decisions beside it.

use super::cluster::ClusterDetails;
use super::faults;
use super::names::{CLUSTER, PLACEMENT, PLACEMENT_LABEL, SCHEDULING_DISABLED, SET_LABEL};
use super::placement::{Binding, ClusterSet, Decision, PlacementDetails};
use crate::collections::{HashMap, IndexSet};
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Key, Ref, Report, Severity};
use crate::model::{Details, Filter, Operator, Requirement, Resource, Selector, Subject, Target, Workload};
use crate::text::{Text, text};

/// The sets that a stock hub makes by itself.
const GLOBAL: &str = "global";
const DEFAULT: &str = "default";

#[derive(Default)]
pub(super) struct Hub<'o> {
    sets: HashMap<&'o Text, &'o ClusterSet>,
    /// The names of the sets that are bound to each namespace.
    bindings: HashMap<Text, Vec<Text>>,
    /// By placement, in the order of their names.
    decisions: HashMap<Key, Vec<&'o Resource>>,
    /// The names of the clusters that are being deleted.
    deleting: Vec<Text>,
    /// It is a fleet's, which lacks nothing. An input may leave its sets and bindings out.
    pub is_whole: bool,
}

pub(super) fn is_invalid(selector: &[Requirement]) -> bool {
    selector.iter().any(|wanted| wanted.invalid || matches!(wanted.operator, Operator::Other(_)))
}

pub(super) fn is_placement(workload: &Workload) -> bool {
    *workload.constraints.target_kind == *CLUSTER
}

/// A filter that no cluster passes.
fn none(field: &'static str, summary: impl Into<Text>) -> Filter {
    Filter { field, any_of: Vec::new(), summary: summary.into() }
}

fn by_name(field: &'static str, operator: Operator, names: &[Text], summary: impl Into<Text>) -> Filter {
    Filter { any_of: vec![vec![Requirement::new(Subject::Name, operator, names.to_vec())]], ..none(field, summary) }
}

impl<'o> Hub<'o> {
    pub fn new(
        resources: &mut dyn Iterator<Item = &'o Resource>,
        clusters: &mut dyn Iterator<Item = &'o Target>,
    ) -> Self {
        let deleting =
            clusters.filter(|cluster| ClusterDetails::of(cluster).is_deleting).map(|cluster| cluster.name.clone());
        let mut hub = Self { deleting: deleting.collect(), ..Self::default() };
        for resource @ Resource { id, metadata, details, .. } in resources {
            if let Some(set) = details.get() {
                hub.sets.insert(&id.name, set);
            } else if details.get::<Binding>().is_some() {
                hub.bindings.entry(id.namespace_or_default()).or_default().push(id.name.clone());
            } else if let Some(name) = details.get::<Decision>().and(metadata.labels.get(PLACEMENT_LABEL)) {
                let placement = Ref { kind: text!(PLACEMENT), name: name.clone(), namespace: id.namespace.clone() };
                hub.decisions.entry(placement.key()).or_default().push(resource);
            }
        }
        hub.deleting.sort_by_cached_key(Text::clone);
        hub.bindings.values_mut().for_each(|names| names.sort_by_cached_key(Text::clone));
        hub.decisions.values_mut().for_each(|own| own.sort_by_cached_key(|decision| decision.id.name.clone()));
        hub
    }

    pub fn decisions(&self, placement: &Key) -> &[&'o Resource] {
        self.decisions.get(placement).map_or(&[], Vec::as_slice)
    }

    /// The clusters that the placement's decisions name, in the order of their names.
    pub fn decided(&self, placement: &Key) -> Vec<Text> {
        let named = self.decisions(placement).iter().filter_map(|decision| decision.details.get());
        let mut names: Vec<Text> = named.flat_map(|Decision(clusters)| clusters).cloned().collect();
        names.sort_by_cached_key(Text::clone);
        names.dedup();
        names
    }

    /// A value of the model is left as it is.
    pub fn resolve(&self, placement: &mut Workload, report: &mut Report) {
        let Some(mut details) = placement.details.get::<PlacementDetails>().cloned() else { return };
        if details.is_resolved {
            // It comes from a fleet, so no reader has told of these in this call.
            faults::report(placement, report);
        }
        let (sets, key) = (self.set_filter(placement, &mut details, report), placement.id.key());
        placement.running_on = self.decided(&key);
        (details.is_resolved, details.is_decided) = (true, !self.decisions(&key).is_empty());
        details.frozen = frozen(placement, &sets);
        let filters = match details.frozen {
            Some(why) => {
                let message = format_args!("{} is not scheduled: {why}", placement.id);
                let finding = report.warn(Code::SchedulingSuspended, placement.site, message).about(&placement.id);
                finding.consequence("its decisions stay as they are, whatever the taints");
                vec![by_name("decisions", Operator::In, &placement.running_on, format!("it is not decided, and {why}"))]
            }
            None => self.filters(placement, sets),
        };
        let (constraints, is_frozen) = (&mut placement.constraints, details.frozen.is_some());
        (constraints.filters, constraints.pinned) = (filters, is_frozen);
        constraints.groups = details.predicates.iter().filter(|_| !is_frozen).cloned().collect();
        constraints.is_partial = !is_frozen && !details.expressions.is_empty();
        placement.details = Details::new(details);
    }

    fn filters(&self, placement: &Workload, sets: Filter) -> Vec<Filter> {
        let mut filters = vec![sets];
        if !self.deleting.is_empty() {
            filters.push(by_name("clusterSets", Operator::NotIn, &self.deleting, "the cluster is being deleted"));
        }
        if placement.constraints.most_targets == Some(0) {
            filters.push(none("numberOfClusters", "numberOfClusters is 0"));
        }
        let faults = faults::misconfigurations(placement);
        filters.extend(faults.map(|(field, fault, _)| none(field, format!("the placement is misconfigured: {fault}"))));
        filters
    }

    /// Passes the members of the sets that the placement can use.
    fn set_filter(&self, placement: &Workload, details: &mut PlacementDetails, report: &mut Report) -> Filter {
        let (id, namespace, wanted) = (&placement.id, placement.id.namespace_or_default(), &details.cluster_sets);
        let lacks_sets = self.sets.is_empty() && !self.is_whole && !details.is_resolved;
        let mut assume = |severity, message: &str| {
            report.add(severity, Code::PlacementAssumed, placement.site, format_args!("{message}")).about(id);
            details.has_assumed_sets = true;
        };
        let mut names: IndexSet<Text> = self.bindings.get(&namespace).into_iter().flatten().cloned().collect();
        if lacks_sets && self.bindings.is_empty() {
            names.extend(if wanted.is_empty() { vec![text!(GLOBAL)] } else { wanted.clone() });
            let sets = Listed(&names.iter().cloned().collect::<Vec<_>>()).to_string();
            assume(
                Severity::Warning,
                &format!(
                    "the input has no ManagedClusterSetBinding, so one for {sets} is taken to be in {namespace}; without it, {id} selects nothing"
                ),
            );
        }
        names.retain(|name| wanted.is_empty() || wanted.contains(name));
        let is_stock = |name: &Text| [GLOBAL, DEFAULT].contains(&&**name);
        names.retain(|name| lacks_sets || is_stock(name) || self.sets.contains_key(name));
        let names: Vec<_> = names.into_iter().collect();
        let guessed: Vec<_> = names.iter().filter(|name| !is_stock(name) && lacks_sets).cloned().collect();
        if !guessed.is_empty() {
            let message = format!(
                "the input has no ManagedClusterSet, so the label {SET_LABEL} is taken to decide who is in {}",
                Listed(&guessed)
            );
            assume(Severity::Info, &message);
        }
        if names.is_empty() {
            return no_set(placement, wanted, report);
        }
        let idle: Vec<_> = wanted.iter().filter(|name| !names.contains(name)).cloned().collect();
        if !idle.is_empty() {
            let message = format_args!("the set {} does not exist, or is not bound to {namespace}", Listed(&idle));
            let finding = report.warn(Code::SelectsNothing, placement.site, message).about(id);
            finding.path(format_args!("spec.clusterSets")).consequence("the placement gets no cluster from it");
        }
        let any_of = names.iter().flat_map(|name| self.members(name)).collect();
        Filter { any_of, ..none("clusterSets", format!("the cluster is in none of the sets {}", Listed(&names))) }
    }

    /// Selectors, of which a member satisfies one. The hub puts a cluster that names no set in `default`.
    fn members(&self, name: &Text) -> Vec<Selector> {
        let named = vec![Requirement::label(&text!(SET_LABEL), name)];
        let unlabelled = Requirement::new(Subject::Label(text!(SET_LABEL)), Operator::DoesNotExist, Vec::new());
        match (self.sets.get(name), &**name) {
            (Some(ClusterSet::Selecting(selector)), _) => selector.iter().cloned().collect(),
            (None, GLOBAL) => vec![Selector::new()],
            (_, DEFAULT) => vec![named, vec![unlabelled]],
            _ => vec![named],
        }
    }
}

fn no_set(Workload { id, site, .. }: &Workload, wanted: &[Text], report: &mut Report) -> Filter {
    let which =
        if wanted.is_empty() { "no ManagedClusterSet".into() } else { format!("none of the sets {}", Listed(wanted)) };
    let summary = format!("{which} both exists and is bound to the namespace {}", id.namespace_or_default());
    report
        .warn(Code::SelectsNothing, *site, format_args!("{summary}"))
        .about(id)
        .consequence("the placement selects no cluster");
    none("clusterSets", summary)
}

fn frozen(Workload { metadata, .. }: &Workload, sets: &Filter) -> Option<&'static str> {
    if metadata.is_deleting {
        Some("the placement is being deleted")
    } else if metadata.annotations.get(SCHEDULING_DISABLED).is_some_and(|value| **value == *"true") {
        Some("an annotation of the placement turns scheduling off")
    } else {
        sets.any_of
            .iter()
            .any(|selector| is_invalid(selector))
            .then_some("one of the placement's sets has an invalid selector")
    }
}
