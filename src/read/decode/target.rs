//! What clusters and nodes share. They may leave out, or add, anything that the rules do not need.

use super::super::syntax::plain::Scalar;
use super::super::syntax::tree::{Kind, Node};
use super::repairs::as_written;
use super::{Decoder, Field, LAX};
use crate::diagnostic::phrase::{DidYouMean, Quoted};
use crate::diagnostic::{Code, Severity, spelling};
use crate::model::{Condition, STATUSES, Target, Unknown};
use crate::text::{Text, text};

/// What the decoder knows of a kind that carries taints.
pub(crate) struct TargetKind {
    /// The condition types that its platform writes.
    pub conditions: &'static [&'static str],
    /// The one of them that says whether a target is up.
    pub ready: &'static str,
    /// Those that its taints may have.
    pub effects: &'static [&'static str],
    /// Whether a condition is one that only this kind has.
    pub is_own_condition: fn(Node) -> bool,
    /// What follows when a condition is reported twice, if that deserves a warning.
    pub repeated_condition: Option<&'static str>,
    /// The fields that its taints depend on. What lies at the end of a path is read whole.
    #[cfg_attr(not(all(feature = "wasm", target_arch = "wasm32")), allow(dead_code, reason = "only JavaScript asks"))]
    pub taint_fields: &'static [&'static str],
}

impl TargetKind {
    /// What is read of every target, beside its own `taint_fields`.
    #[cfg(all(feature = "wasm", target_arch = "wasm32"))]
    pub const SHARED_FIELDS: &[&str] = &[
        "apiVersion",
        "kind",
        "items",
        "jsonData",
        "metadata.name",
        "metadata.labels",
        "spec.taints",
        "status.conditions.type",
        "status.conditions.status",
    ];

    /// Whether an object with no `kind` has a part that only a workload has.
    pub fn is_ruled_out(object: Node) -> bool {
        object.has_any(&["spec.containers", "spec.template", "spec.jobTemplate", "spec.resource", "spec.placement"])
    }
}

/// A target with more conditions than this is not searched for repeats.
const MANY: usize = 64;

/// Without quotes, two of the three are booleans.
fn known_status(status: Node) -> Option<Text> {
    match status.bytes() {
        b"True" | b"False" if status.kind() == Kind::Plain => None,
        b"True" => Some(text!("True")),
        b"False" => Some(text!("False")),
        b"Unknown" => Some(text!("Unknown")),
        _ => None,
    }
}

impl<'d> Decoder<'d> {
    /// The target with its name, labels and conditions, and its `spec`.
    pub fn target(&mut self, kind: &TargetKind) -> (Target, Field<'d>) {
        let [_, _, metadata, spec, status] =
            &self.fields(&self.root(), &["apiVersion", "kind", "metadata", "spec", "status"], LAX);
        let [name, labels] = &self.fields(metadata, &["name", "labels"], LAX);
        let mut target = self.status(status, kind);
        if let Some(given) = self.string(name).filter(|name| !name.is_empty()) {
            (target.name, target.unnamed, target.site) = (given.into(), false, self.site(name));
        }
        target.labels = self.text_map(labels, &mut |_, _, _| {});
        target.unknown = self.unknown_parts(&target);
        (target, *spec)
    }

    /// A target of which only the status is known.
    pub(in crate::read) fn status(&mut self, status: &Field<'d>, kind: &TargetKind) -> Target {
        let [conditions] = &self.fields(status, &["conditions"], LAX);
        let mut target = self.blank_target(kind);
        target.conditions.reserve_exact(conditions.node.children().count());
        self.each(conditions, &mut |decoder, item| decoder.condition(item, kind, &mut target));
        if !self.taints_only {
            self.condition_messages(conditions.node, &mut target);
        }
        target
    }

    fn condition_messages(&mut self, conditions: Node, target: &mut Target) {
        for item in conditions.children().take(MANY).filter(|item| item.kind() == Kind::Map) {
            let said = ["message", "reason"].iter().map(|name| item.text_at(name)).find(|text| !text.is_empty());
            let is_it = |known: &&Condition| *known.condition_type == *item.text_at("type");
            if let Some((said, condition)) = said.zip(target.conditions.iter().take(MANY).find(is_it)) {
                target.messages.push((condition.clone(), self.texts.share(said)));
            }
        }
    }

    pub(in crate::read) fn blank_target(&mut self, kind: &TargetKind) -> Target {
        self.texts.expect_conditions_of(self.kind);
        Target {
            kind: self.texts.share(self.kind),
            ready_type: Some(kind.ready),
            unnamed: true,
            unknown: Unknown::ALL,
            site: self.site(&self.root()),
            ..Target::default()
        }
    }

    pub(in crate::read) fn condition(&mut self, item: &Field<'d>, kind: &TargetKind, target: &mut Target) {
        if self.familiar_condition(item.node, target).is_none() {
            self.any_condition(item, kind, target);
        }
    }

    /// Takes a condition that has nothing to report, whose type and status have passed before. That is nearly all.
    #[inline(always)]
    fn familiar_condition(&self, item: Node, target: &mut Target) -> Option<()> {
        let (mut name, mut status, mut found) = (&[][..], None, 0);
        for (key, value) in item.entries() {
            match key.bytes() {
                b"type" => (name, found) = (value.bytes(), found + 1),
                b"status" => (status, found) = (known_status(value), found + 1),
                word @ [0..0x80, ..] if !self.layout.may_house(word) => {}
                _ => return None,
            }
        }
        // Targets mostly list their conditions in one order.
        let (familiar, is_named) = (&self.texts.conditions, |known: &&Text| known.as_bytes() == name);
        let condition_type =
            familiar.get(target.conditions.len()).filter(is_named).or_else(|| familiar.iter().find(is_named))?;
        let is_new = target.conditions.iter().take(MANY).all(|earlier| !earlier.condition_type.is(condition_type));
        let status = status.filter(|_| found == 2 && is_new)?;
        target.conditions.push(Condition { condition_type: condition_type.clone(), status });
        Some(())
    }

    fn any_condition(&mut self, item: &Field<'d>, kind: &TargetKind, target: &mut Target) {
        let [name, status] = &self.fields(item, &["type", "status"], LAX);
        self.miss(Severity::Warning, name);
        self.miss(Severity::Warning, status);
        let status = self.condition_status(status);
        let Some(condition_type) = self.condition_type(name, kind) else { return };
        if let Some(consequence) = kind.repeated_condition
            && target.conditions.iter().take(MANY).any(|earlier| earlier.condition_type == condition_type)
        {
            let message = format_args!("the condition {} is reported twice", Quoted(&condition_type));
            self.warn(Code::DuplicateCondition, name, message).consequence(consequence);
        }
        target.conditions.push(Condition { condition_type, status });
    }

    fn condition_type(&mut self, field: &Field<'d>, kind: &TargetKind) -> Option<Text> {
        let (text, warnings) = (self.text(field)?, self.report.count(Severity::Warning));
        if !self.texts.conditions.contains(&text) {
            self.check_condition_type(field, kind.conditions, "no rule sees it");
            let is_bare = self.texts.get(&text).is_some_and(|(_, passed)| passed.bare);
            if is_bare && self.report.count(Severity::Warning) == warnings && self.texts.conditions.len() < MANY {
                self.texts.conditions.push(text.clone());
            }
        }
        Some(text)
    }

    /// A status is never applied with kubectl and is often typed by hand, so a boolean here is no fault.
    fn condition_status(&mut self, field: &Field<'d>) -> Text {
        if let Some(status) = known_status(field.node) {
            return status;
        }
        if let Some(Scalar::Bool(value)) = field.node.scalar() {
            let status = if value { "True" } else { "False" };
            self.requote(field.node, status);
            return self.texts.share(status);
        }
        self.check_word(field, STATUSES, Some("it counts as none of them"));
        self.text(field).unwrap_or_default()
    }

    /// Anyone may invent a condition type, so only a known one in the wrong letter case, or one slip away, is reported.
    pub fn check_condition_type(&mut self, field: &Field, known: &[&str], consequence: &'static str) {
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
