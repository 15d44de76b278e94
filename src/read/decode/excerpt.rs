//! Whether an object is all there, and which of its parts are unknown if it is not.

use super::super::syntax::describe::{CUT_OFF, ELIDED, EXCERPT};
use super::super::syntax::tree::Node;
use super::Decoder;
use crate::model::{Target, Unknown};

impl Decoder<'_> {
    pub(super) fn unknown_parts(&self, target: &Target) -> Unknown {
        let root = self.root;
        let [kind, spec, status, mark] = root.pick(["kind", "spec", "status", EXCERPT]);
        let is_piece = kind.is_none() && self.is_document && (spec.is_none() || status.is_none());
        let (mark, is_ready_shown) = (mark.map_or("", Node::text), target.ready().is_some());
        let is_cut_off = mark == CUT_OFF || (!is_ready_shown && stops_short(root, status));
        if mark == ELIDED {
            Unknown::ALL
        } else if is_piece || is_cut_off || target.unnamed || !mark.is_empty() {
            let lacks = |path| root.at(path).is_none();
            let has_spec = spec.is_some() && status.is_some() && mark.is_empty();
            Unknown {
                conditions: true,
                taints: !has_spec && lacks("spec.taints"),
                labels: lacks("metadata.labels") && (target.unnamed || spec.is_none() || !mark.is_empty()),
                cordon: !has_spec && lacks("spec.unschedulable"),
                fields: !has_spec,
                is_cut_off,
                is_told: false,
            }
        } else {
            Unknown::default()
        }
    }
}

/// Whether it is text that a server printed. That always ends in a `status`, if only `{}`.
pub(in crate::read) fn is_live(object: Node) -> bool {
    object.source_text().is_some() && object.has_any(&["metadata.uid", "metadata.resourceVersion"])
}

/// Whether the text of a target ends before its conditions do. A server prints keys in alphabetical order.
fn stops_short(target: Node, status: Option<Node>) -> bool {
    let Some(status) = status else { return is_live(target) };
    let Some((key, value)) = status.entries().last().filter(|_| !status.is_bracketed()) else { return false };
    let Some((text, extent)) = target.source_text().zip(target.extent()) else { return false };
    let rest = text.get(extent.end..).unwrap_or_default().trim_ascii_start();
    let is_half = |last: Node| !last.is_bracketed() && (last.get("type").is_none() || last.get("status").is_none());
    let ends_in_item = key.text() == "conditions" && value.children().last().is_some_and(is_half);
    let list_goes_on = rest.starts_with("- ") || rest.starts_with("kind: List");
    !list_goes_on && (ends_in_item || (is_live(target) && key.text() <= "conditions"))
}
