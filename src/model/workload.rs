use std::fmt::Write;

use super::{Platform, Selector, Toleration};
use crate::diagnostic::Ref;
use crate::source::Site;
use crate::text::Text;

/// Anything that is placed: a pod, a template for pods, or a Karmada policy or binding.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workload {
    pub id: Ref,
    pub demand: Demand,
    /// Where the input shows it running.
    pub running_on: Vec<Text>,
    /// A DaemonSet's pod, which belongs to its node and is never wanted elsewhere.
    pub is_daemon: bool,
    /// Read from `kubectl describe`, which shows no affinity.
    pub is_described: bool,
    /// Of the name.
    pub site: Site,
    /// Where the tolerations are written, and the site of each.
    pub tolerations_path: &'static str,
    pub toleration_sites: Vec<Site>,
}

/// All that decides where a workload may run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Demand {
    pub platform: Platform,
    /// As written.
    pub tolerations: Vec<Toleration>,
    /// Those of a binding's applied placement, by which Karmada evicts.
    pub applied_tolerations: Option<Vec<Toleration>>,
    /// For a DaemonSet, whether it has `hostNetwork`.
    pub daemon_set: Option<bool>,
    /// A template's `nodeName` takes its pods past the scheduler.
    pub pinned: bool,
    /// Every target must satisfy this.
    pub required: Selector,
    /// Tried in order, until one has a target that allows the workload. With none, every target is wanted.
    pub groups: Vec<Group>,
}

/// One of `clusterAffinities`, or the one `clusterAffinity` or node affinity.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub name: Text,
    /// A target must satisfy one: a group's own selector and its overflows, or the terms of a node affinity.
    pub alternatives: Vec<Selector>,
}

impl Demand {
    /// Equal for demands that place alike.
    pub fn fingerprint(&self) -> String {
        let flags = [
            self.platform as u8,
            self.daemon_set.map_or(2, u8::from),
            self.pinned.into(),
            self.applied_tolerations.is_some().into(),
        ];
        let mut print: String = flags.into_iter().map(char::from).collect();
        let mut word = |word: &str| {
            let _ = write!(print, "{} {word}", word.len());
        };
        for tolerations in [&self.tolerations].into_iter().chain(&self.applied_tolerations) {
            word("tolerations");
            for toleration in tolerations {
                word(toleration.key.as_deref().unwrap_or_default());
                word(toleration.operator.as_ref().map_or("", |operator| operator.as_str()));
                word(toleration.value());
                word(toleration.effect.as_ref().map_or("", |effect| effect.as_str()));
                word(&toleration.toleration_seconds.map_or(String::new(), |seconds| seconds.to_string()));
            }
        }
        let mut selector = |name: &str, selector: &Selector| {
            word(name);
            for requirement in selector {
                word(requirement.field);
                word(&requirement.subject.to_string());
                word(requirement.operator.as_str());
                requirement.values.iter().for_each(|value| word(value));
                word("\0");
            }
        };
        selector("", &self.required);
        for group in &self.groups {
            selector(&group.name, &Selector::new());
            group.alternatives.iter().for_each(|alternative| selector("\0", alternative));
        }
        print
    }
}
