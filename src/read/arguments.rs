//! The arguments of a call from JavaScript, checked by the decoder that checks manifests.

use super::decode::{Decoder, Field, Layout, Unknown};
use super::subtree;
use super::syntax::flattened;
use crate::diagnostic::{Ref, Severity};
use crate::model::{Platform, Taint};
use crate::options::Options;
use crate::source::Flattened;
use crate::taints::TaintRemoval;

const LAYOUT: Layout = Layout::new(
    "",
    &[
        "karmada.failover",
        "karmada.allowNoExecute",
        "karmada.evictOnNoExecute",
        "karmada.allowPreferNoSchedule",
        "kubernetes.comparisonOperators",
    ],
);

/// Runs `decode` on the map of arguments. The error is the first fault that it meets.
pub(crate) fn read(
    arguments: &Flattened,
    options: &Options,
    decode: &mut dyn FnMut(&mut Decoder),
) -> Result<(), String> {
    subtree::read(&arguments.strings, (options, &LAYOUT), &|builder| flattened::read(builder, arguments), decode)
}

impl<'d> Decoder<'d> {
    pub(crate) fn argument(&self, name: &'static str) -> Field<'d> {
        Field::of(self.root, name, self.root.get(name))
    }

    /// `self.options`, with what the argument `options` changes.
    pub(crate) fn options_argument(&mut self) -> Options {
        let [now, karmada, kubernetes, _] =
            &self.fields(&self.argument("options"), &["now", "karmada", "kubernetes", "platform"], Unknown::Refused);
        let switches = ["failover", "allowNoExecute", "evictOnNoExecute", "allowPreferNoSchedule"];
        let [failover, allow_no_execute, evict, allow_prefer] = &self.fields(karmada, &switches, Unknown::Refused);
        let [comparisons] = &self.fields(kubernetes, &["comparisonOperators"], Unknown::Refused);
        let mut options = *self.options;
        options.now = self.instant(now).unwrap_or(options.now);
        for (field, switch) in [
            (failover, &mut options.failover),
            (allow_no_execute, &mut options.allow_no_execute),
            (evict, &mut options.evict_on_no_execute),
            (allow_prefer, &mut options.allow_prefer_no_schedule),
            (comparisons, &mut options.comparison_operators),
        ] {
            *switch = self.boolean(field).unwrap_or(*switch);
        }
        options
    }

    pub(crate) fn platform_argument(&mut self) -> Platform {
        let field = Field::of(self.root, "platform", self.root.at("options.platform"));
        self.check_word(&field, &["kubernetes", "karmada"], None);
        if self.string(&field) == Some("karmada") { Platform::Karmada } else { Platform::Kubernetes }
    }

    /// Absent taints are none, as they are on a node. An item with no effect is a removal of every effect.
    pub(crate) fn taints_argument(&mut self, name: &'static str) -> (Vec<Taint>, Vec<TaintRemoval>) {
        let (mut taints, mut removals) = (Vec::new(), Vec::new());
        self.each(&self.argument(name), &mut |decoder, item| {
            let fields =
                decoder.fields(item, &["key", "value", "effect", "timeAdded"], Unknown::Suspected(Severity::Error));
            let [key, value, effect, time] = &fields;
            if name == "taintsToRemove" {
                let (key, effect) = (decoder.require(key), decoder.filled_text(effect).as_deref().map(Into::into));
                removals.push(TaintRemoval { key: decoder.text(key).unwrap_or_default(), effect });
            } else if let Some(taint) = decoder.taint_of([key, value, effect]) {
                decoder.check_word(effect, crate::model::Effect::WORDS, None);
                taints.push(Taint { time_added: decoder.instant(time), ..taint });
            }
        });
        (taints, removals)
    }

    /// A `Ref`, or a bare name, which stands for any kind.
    pub(crate) fn ref_argument(&mut self, name: &'static str) -> Ref {
        let field = self.argument(name);
        if self.require(&field).node.scalar().is_some() {
            return Ref { name: self.text(&field).unwrap_or_default(), ..Ref::default() };
        }
        let [kind, name, namespace] =
            &self.fields(&field, &["kind", "name", "namespace"], Unknown::Suspected(Severity::Error));
        let (kind, name) = (self.require(kind), self.require(name));
        Ref {
            kind: self.text(kind).unwrap_or_default(),
            name: self.text(name).unwrap_or_default(),
            namespace: self.filled_text(namespace),
        }
    }
}
