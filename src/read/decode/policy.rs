//! ClusterTaintPolicy. Admission checks its shape and little else, so most faults in its meaning are warnings.

use super::repairs::as_written;
use super::selector::ANY_FIELDS;
use super::taint::Repeats;
use super::{Decoder, Field, Layout, Unknown};
use crate::diagnostic::{Code, Ref, spelling};
use crate::model::{CLUSTER_CONDITIONS, Effect, MatchCondition, Operator, Policy, STATUSES, Taint, TaintFault};

pub(in crate::read) const LAYOUT: Layout = Layout::new(
    "the API server refuses this policy",
    &[
        "metadata.name",
        "metadata.labels",
        "spec.taints",
        "spec.taints[].key",
        "spec.taints[].effect",
        "spec.addOnConditions",
        "spec.removeOnConditions",
        "spec.addOnConditions[].operator",
        "spec.addOnConditions[].statusValues",
        "spec.targetClusters",
        "spec.targetClusters.clusterNames",
        "spec.targetClusters.exclude",
        "spec.targetClusters.labelSelector",
        "spec.targetClusters.labelSelector.matchLabels",
        "spec.targetClusters.labelSelector.matchExpressions",
        "spec.targetClusters.fieldSelector",
    ],
);

const NEVER_MATCHES: &str = "this condition never matches";

impl<'d> Decoder<'d> {
    pub(in crate::read) fn policy(&mut self) -> Policy {
        let [_, _, metadata, spec] =
            &self.fields(&self.root(), &["apiVersion", "kind", "metadata", "spec"], Unknown::Refused);
        let metadata = self.strict_metadata(metadata);
        let spec = self.require(spec);
        let [target, add_on, remove_on, taints] = &self.fields(
            spec,
            &["targetClusters", "addOnConditions", "removeOnConditions", "taints"],
            Unknown::Refused,
        );
        let affinity =
            self.fields(target, &["exclude", "labelSelector", "fieldSelector", "clusterNames"], Unknown::Refused);
        let mut policy = Policy {
            id: Ref { kind: self.share(Policy::KIND), name: metadata.name, namespace: None },
            created: metadata.created,
            site: metadata.site,
            target_clusters: self.cluster_affinity(affinity.each_ref(), ANY_FIELDS),
            add_on: self.match_conditions(add_on),
            remove_on: self.match_conditions(remove_on),
            ..Policy::default()
        };
        self.policy_taints(taints, &mut policy);
        policy
    }

    fn match_conditions(&mut self, list: &Field<'d>) -> Vec<MatchCondition> {
        let mut conditions = Vec::new();
        self.each(list, &mut |decoder, item| conditions.extend(decoder.match_condition(item)));
        conditions
    }

    fn match_condition(&mut self, item: &Field<'d>) -> Option<MatchCondition> {
        const OPERATORS: &[&str] = &["In", "NotIn"];
        let fields = self.fields(item, &["conditionType", "operator", "statusValues"], Unknown::Refused);
        let [name, operator, values] = fields.each_ref().map(|field| self.require(field));
        let (condition_type, word, status_values) = (self.text(name), self.string(operator), self.texts(values));
        self.check_condition_type(name, CLUSTER_CONDITIONS, NEVER_MATCHES);
        self.check_word(operator, OPERATORS, Some(NEVER_MATCHES));
        for value in values.node.children().filter(|_| !status_values.is_empty()) {
            self.check_word(&values.part(value), STATUSES, Some("no condition has this status"));
        }
        let operator = Operator::among(word?, OPERATORS);
        Some(MatchCondition { condition_type: condition_type?, operator, status_values, site: self.site(name) })
    }

    fn policy_taints(&mut self, list: &Field<'d>, policy: &mut Policy) {
        let (list, mut repeats) = (self.require(list), Repeats::default());
        if list.value().is_some_and(|list| list.scalar().is_none() && list.children().next().is_none()) {
            self.error(Code::MissingField, list, format_args!("a policy needs at least one taint"));
        }
        self.each(list, &mut |decoder, item| {
            let [key, value, effect] = &decoder.fields(item, &["key", "value", "effect"], Unknown::Refused);
            let Some(taint) = decoder.taint_of([key, value, effect]) else { return };
            decoder.check_policy_taint(&taint, [key, value, effect]);
            decoder.check_repeat(&mut repeats, &policy.taints, &taint, key);
            policy.taints.push(taint);
            policy.taint_sites.push([decoder.site(key), decoder.site(effect)]);
        });
    }

    fn check_policy_taint(&mut self, taint: &Taint, fields @ [_, _, effect]: [&Field<'d>; 3]) {
        for (field, fault) in fields.into_iter().zip(taint.faults()) {
            let Some(fault) = fault else { continue };
            let message =
                format_args!("{fault}. Karmada admits the policy, but then refuses every update that adds this taint");
            let finding = self.warn(Code::VoidsUpdate, field, message);
            finding.consequence("other policies' changes to the cluster are lost with it");
            if let TaintFault::Effect(word) = fault
                && let Some(meant) = spelling::nearest_of(word, Effect::WORDS)
            {
                finding.replace_with(&as_written(meant, field.node));
            }
        }
        if taint.effect == Effect::NoExecute && !self.options.allow_no_execute {
            let message = format_args!("Karmada's webhook refuses NoExecute without --allow-no-execute-taint-policy");
            self.error(Code::NoExecuteNotAllowed, effect, message);
        }
    }
}
