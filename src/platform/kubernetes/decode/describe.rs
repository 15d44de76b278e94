//! `kubectl describe` of nodes and pods.

use super::super::names::NODE;
use crate::model::STATUSES;
use crate::read::syntax::describe::{Built, Describer, Section, body, has, lines};
use crate::read::syntax::tree::Kind;
use crate::read::{Description, Likeness};

/// A key that only the tree of a described pod has.
pub(super) const MARK: &str = "(described)";

pub(super) const OF_NODE: Description = Description {
    recognize: |object| {
        let is_part = !has(object, "Name") && body(object, "Conditions").contains("LastHeartbeatTime");
        Likeness::sure_if(is_part || ["Taints", "Unschedulable", "Roles"].iter().any(|title| has(object, title)))
    },
    read: |out, object| out.target(NODE, object, &|out| node(out, object)),
};

pub(super) const OF_POD: Description = Description {
    recognize: |object| Likeness::sure_if(has(object, "Tolerations") && has(object, "Node")),
    read: |out, object| pod(out, object, body(object, "Name").trim_ascii()),
};

fn node(out: &mut Describer, node: &[Section]) -> Built {
    out.nest("spec", Kind::Map, &|out| {
        if let Some(flag) = lines(node, "Unschedulable").first() {
            out.literal("unschedulable", flag);
        }
        let taints = lines(node, "Taints");
        out.rows("taints", taints.len(), &|out, row| out.taint_spec(taints.get(row).unwrap_or(&"")))
    })?;
    let mut table = lines(node, "Conditions");
    table.retain(|row| row.split_ascii_whitespace().nth(1).is_some_and(|status| STATUSES.contains(&status)));
    out.nest("status", Kind::Map, &|out| {
        out.rows("conditions", table.len(), &|out, row| {
            for (key, cell) in
                ["type", "status"].into_iter().zip(table.get(row).unwrap_or(&"").split_ascii_whitespace())
            {
                out.entry(key, cell);
            }
            // After the type, the status, two times and the reason.
            let mut cells = table.get(row).unwrap_or(&"").split("  ").filter(|cell| !cell.is_empty());
            out.entry("message", cells.nth(5).unwrap_or_default());
        })
    })
}

fn pod(out: &mut Describer, pod: &[Section], name: &str) -> Built {
    let before_slash = |title| body(pod, title).split('/').next().unwrap_or_default();
    out.nest("", Kind::Map, &|out| {
        for word in ["kind", "Pod", MARK, MARK] {
            out.word(word, name);
        }
        out.nest("metadata", Kind::Map, &|out| {
            out.entry("name", name);
            out.entry("namespace", body(pod, "Namespace"));
            out.rows("ownerReferences", 1, &|out, _| {
                out.entry("kind", before_slash("Controlled By"));
                out.entry("name", body(pod, "Controlled By").split('/').nth(1).unwrap_or_default());
            })
        })?;
        out.nest("spec", Kind::Map, &|out| {
            out.entry("nodeName", before_slash("Node"));
            out.pairs("nodeSelector", &lines(pod, "Node-Selectors"))?;
            let tolerations = lines(pod, "Tolerations");
            out.rows("tolerations", tolerations.len(), &|out, row| toleration(out, tolerations.get(row).unwrap_or(&"")))
        })?;
        out.nest("status", Kind::Map, &|out| {
            out.entry("phase", body(pod, "Status"));
            Ok(())
        })
    })
}

/// Such as `key:NoExecute op=Exists for 300s`.
fn toleration(out: &mut Describer, line: &str) {
    let mut words = line.split_ascii_whitespace();
    while let Some(word) = words.next() {
        if let Some(operator) = word.strip_prefix("op=") {
            out.entry("operator", operator);
        } else if let Some(seconds) = if word == "for" { words.next() } else { None } {
            out.literal("tolerationSeconds", seconds.trim_end_matches('s'));
        } else {
            out.taint_spec(word);
        }
    }
}
