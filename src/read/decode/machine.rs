//! Clusters and nodes. They may leave out, or add, anything that the rules do not need.

use super::super::syntax::plain::Scalar;
use super::super::syntax::tree::Node;
use super::repairs::as_written;
use super::values::SOUND_BARE;
use super::{Decoder, Field, Layout, Unknown};
use crate::diagnostic::phrase::{DidYouMean, Quoted};
use crate::diagnostic::{Code, Severity, spelling};
use crate::model::{CLUSTER_CONDITIONS, Condition, Machine, NODE_CONDITIONS, Platform, STATUSES};
use crate::text::Text;

pub(in crate::read) const CLUSTER: Layout = Layout::new(
    "the API server refuses this cluster",
    &[
        "metadata.name",
        "metadata.labels",
        "spec.taints",
        "spec.provider",
        "spec.region",
        "spec.zones",
        ".status",
        "status.conditions",
    ],
);
pub(in crate::read) const NODE: Layout = Layout::new(
    "the API server refuses this node",
    &["metadata.name", "metadata.labels", "spec.taints", "spec.unschedulable", ".status", "status.conditions"],
);

const OPEN: Unknown = Unknown::Suspected(Severity::Warning);

/// A cluster with more conditions than this is not searched for repeats.
const MANY: usize = 64;

/// A flag on a shared text: it is one of `STATUSES`.
const KNOWN_STATUS: usize = SOUND_BARE << 1;

/// Another: as the type of a condition on this platform, it draws no diagnostic.
#[inline(always)]
fn passed(platform: Platform) -> usize {
    KNOWN_STATUS << 1 << platform as usize
}

impl<'d> Decoder<'d> {
    pub(in crate::read) fn machine(&mut self, platform: Platform) -> Machine {
        let [_, _, metadata, spec, status] =
            &self.fields(&self.root(), &["apiVersion", "kind", "metadata", "spec", "status"], OPEN);
        let [name, labels] = &self.fields(metadata, &["name", "labels"], OPEN);
        let mut machine = self.status(status, platform);
        if let Some(given) = self.string(name).filter(|name| !name.is_empty()) {
            (machine.name, machine.unnamed, machine.site) = (given.into(), false, self.site(name));
        }
        machine.labels = self.text_map(labels, &mut |_, _, _| {});
        match platform {
            Platform::Karmada => self.cluster_spec(spec, &mut machine),
            Platform::Kubernetes => {
                let [taints, unschedulable] = &self.fields(spec, &["taints", "unschedulable"], OPEN);
                machine.taints = self.carried_taints(taints, platform);
                machine.unschedulable = self.boolean(unschedulable).unwrap_or_default();
            }
        }
        machine
    }

    fn cluster_spec(&mut self, spec: &Field<'d>, cluster: &mut Machine) {
        let [taints, provider, region, zones, zone] =
            &self.fields(spec, &["taints", "provider", "region", "zones", "zone"], OPEN);
        cluster.taints = self.carried_taints(taints, Platform::Karmada);
        (cluster.provider, cluster.region, cluster.zones) =
            (self.filled_text(provider), self.filled_text(region), self.texts(zones));
        if let Some(only) = self.filled_text(zone) {
            if !cluster.zones.is_empty() {
                self.error(Code::InvalidValue, zone, format_args!("a cluster has `zone` or `zones`, never both"));
            }
            cluster.zones.push(only);
        }
    }

    /// A cluster or node of which only the status is known.
    pub(in crate::read) fn status(&mut self, status: &Field<'d>, platform: Platform) -> Machine {
        let [conditions] = &self.fields(status, &["conditions"], OPEN);
        let mut machine = self.blank_machine(platform);
        machine.conditions.reserve_exact(conditions.node.children().count());
        self.each(conditions, &mut |decoder, item| decoder.condition(item, &mut machine));
        machine
    }

    pub(in crate::read) fn blank_machine(&self, platform: Platform) -> Machine {
        Machine { platform, unnamed: true, site: self.site(&self.root()), ..Machine::default() }
    }

    pub(in crate::read) fn condition(&mut self, item: &Field<'d>, machine: &mut Machine) {
        if self.familiar_condition(item.node, machine).is_none() {
            self.any_condition(item, machine);
        }
    }

    /// Takes a condition that has nothing to report, whose type and status have passed before. That is nearly all.
    #[inline(always)]
    fn familiar_condition(&self, item: Node, machine: &mut Machine) -> Option<()> {
        let (mut name, mut status): (&[u8], &[u8]) = (b"", b"");
        let mut found = 0;
        for (key, value) in item.entries() {
            match key.bytes() {
                b"type" => (name, found) = (value.bytes(), found + 1),
                b"status" => (status, found) = (value.bytes(), found + 1),
                word @ [0..0x80, ..] if !self.layout.may_house(word) => {}
                _ => return None,
            }
        }
        if found != 2 || machine.conditions.len() >= MANY {
            return None;
        }
        let condition_type = self.texts.flagged(name, SOUND_BARE | passed(machine.platform))?;
        for earlier in &machine.conditions {
            if earlier.condition_type.hash() == condition_type.hash() {
                return None;
            }
        }
        machine.conditions.push(Condition { condition_type, status: self.texts.flagged(status, KNOWN_STATUS)? });
        Some(())
    }

    #[inline(never)]
    fn any_condition(&mut self, item: &Field<'d>, machine: &mut Machine) {
        let [name, status] = &self.fields(item, &["type", "status"], OPEN);
        self.miss(Severity::Warning, name);
        self.miss(Severity::Warning, status);
        let status = self.condition_status(status);
        let is_cluster = machine.platform == Platform::Karmada;
        let Some(condition_type) = self.condition_type(name, machine.platform) else { return };
        if is_cluster && machine.conditions.iter().take(MANY).any(|earlier| earlier.condition_type == condition_type) {
            let message = format_args!("the condition {} is reported twice", Quoted(&condition_type));
            self.warn(Code::DuplicateCondition, name, message).consequence("`In` sees every entry, `NotIn` the last");
        }
        machine.conditions.push(Condition { condition_type, status });
    }

    /// A fleet reports the same few types over and over, so each is searched for slips only until it has passed once.
    fn condition_type(&mut self, field: &Field<'d>, platform: Platform) -> Option<Text> {
        let (is_cluster, passed) = (platform == Platform::Karmada, passed(platform));
        let word = &*self.text(field)?;
        let (text, passes) = self.texts.entry(word)?.clone();
        if passes & passed == 0 {
            let warnings = self.report.count(Severity::Warning);
            self.check_condition_type(
                field,
                if is_cluster { CLUSTER_CONDITIONS } else { NODE_CONDITIONS },
                "no rule sees it",
            );
            self.texts.entry(word)?.1 |= if self.report.count(Severity::Warning) == warnings { passed } else { 0 };
        }
        Some(text)
    }

    /// A status is never applied with kubectl and is often typed by hand, so a boolean here is no fault.
    fn condition_status(&mut self, field: &Field<'d>) -> Text {
        if let Some(status) = STATUSES.get(field.node.place_among(STATUSES)) {
            let Some((text, flags)) = self.texts.entry(status) else { return Text::default() };
            *flags |= KNOWN_STATUS;
            return text.clone();
        }
        if let Some(Scalar::Bool(value)) = field.node.scalar() {
            let status = if value { "True" } else { "False" };
            self.requote(field.node, status);
            return self.share(status);
        }
        self.check_word(field, STATUSES, Some("it counts as none of them"));
        self.text(field).unwrap_or_default()
    }

    /// Anyone may invent a condition type, so only a known one in the wrong letter case, or one slip away, is reported.
    pub(super) fn check_condition_type(&mut self, field: &Field, known: &[&str], consequence: &'static str) {
        let word = field.node.text();
        if let Some(meant) = known.iter().find(|known| known.eq_ignore_ascii_case(word)) {
            self.check_word(field, &[meant], Some(consequence));
        } else if word == "NotReady" {
            let message = format_args!("`NotReady` is no condition: it is how kubectl shows `Ready` when not `True`");
            self.warn(Code::InvalidValue, field, message).consequence(consequence);
        } else if let Some(&meant) = known.iter().find(|known| spelling::is_one_slip(word, known)) {
            let message = format_args!("unknown condition {}{}", Quoted(word), DidYouMean(Some(meant)));
            let finding = self.warn(Code::InvalidValue, field, message);
            finding.consequence(consequence).replace_with(&as_written(meant, field.node));
        }
    }
}
