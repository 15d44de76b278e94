use std::slice;

use super::{Condition, READY, Subject, Taint};
use crate::diagnostic::Ref;
use crate::source::Site;
use crate::text::Text;

/// Whose rules apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Platform {
    /// Workloads on member clusters.
    Karmada,
    /// Pods on nodes.
    #[default]
    Kubernetes,
}

impl Platform {
    /// The kind of object that carries taints.
    pub(crate) fn target_kind(self) -> &'static str {
        match self {
            Self::Karmada => "Cluster",
            Self::Kubernetes => "Node",
        }
    }
}

/// A cluster or a node: anything that carries taints and runs workloads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Machine {
    pub platform: Platform,
    pub name: Text,
    /// A bare status has a name only for show, which no selector sees.
    pub unnamed: bool,
    pub labels: Vec<(Text, Text)>,
    pub provider: Option<Text>,
    pub region: Option<Text>,
    pub zones: Vec<Text>,
    pub unschedulable: bool,
    pub taints: Vec<Taint>,
    pub conditions: Vec<Condition>,
    /// Of the name.
    pub site: Site,
}

impl Machine {
    pub fn id(&self) -> Ref {
        Ref { kind: self.platform.target_kind().into(), name: self.name.clone(), namespace: None }
    }

    /// What a requirement sees. Only zones come several at a time.
    pub fn values_of(&self, subject: &Subject) -> &[Text] {
        match subject {
            Subject::Name if !self.unnamed => slice::from_ref(&self.name),
            Subject::Label(key) => {
                self.labels.iter().find(|(name, _)| name == key).map_or(&[], |(_, value)| slice::from_ref(value))
            }
            Subject::Provider => self.provider.as_slice(),
            Subject::Region => self.region.as_slice(),
            Subject::Zones => &self.zones,
            Subject::Name | Subject::UnknownField(_) => &[],
        }
    }

    /// The status of the first `Ready` entry.
    pub fn ready(&self) -> Option<&str> {
        self.statuses(READY).next().map(|status| &**status)
    }

    /// The status of each entry of one condition type. There is nearly always one, or none.
    pub fn statuses<'a>(&'a self, condition_type: &'a str) -> impl DoubleEndedIterator<Item = &'a Text> {
        self.conditions.iter().filter(move |entry| *entry.condition_type == *condition_type).map(|entry| &entry.status)
    }
}
