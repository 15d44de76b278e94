//! Why a cluster or node does not take a workload.

use std::fmt::Write;

use serde::Serialize;

use crate::diagnostic::phrase::Listed;
use crate::eval::placing::Layout;
use crate::model::{Operator, Taint};

/// One thing that keeps a workload off a cluster or node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// A taint that it does not tolerate.
    Taint { taint: Taint, summary: String },
    /// A requirement of its own that the target does not meet. `field` is where that is written.
    Selector { field: &'static str, summary: String },
}

/// Writes into `print` what is equal for targets with equal reasons.
pub(super) fn fingerprint(layout: &Layout, target: usize, print: &mut String) {
    print.clear();
    let (Some((machine, _)), Some(standing)) = (layout.ground.targets.get(target), layout.standings.get(target)) else {
        return;
    };
    let mut number = |number: usize| {
        print.extend([number >> 10, number & 1023].map(|part| char::from_u32(part as u32 + 1).unwrap_or('\0')))
    };
    match standing.wanted_by {
        Some((group, _)) if standing.open => number(usize::from(u16::MAX) + group),
        Some(_) => {}
        None => {
            number(0);
            layout.unmet(machine, &mut |place, _, _| number(place + 1));
        }
    }
    for taint in layout.bearing(target).iter().filter(|_| !standing.open).flat_map(|bearing| &bearing.blocking) {
        for part in ["\0", &taint.key, "=", taint.value(), taint.effect.as_str()] {
            print.push_str(part);
        }
    }
}

/// Every reason: the selectors' first, then the taints'. None if the target allows the workload.
pub(super) fn reasons(layout: &Layout, target: usize) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let (Some((machine, _)), Some(standing)) = (layout.ground.targets.get(target), layout.standings.get(target)) else {
        return reasons;
    };
    layout.unmet(machine, &mut |_, group, wanted| {
        let mut summary = if group.is_empty() { String::new() } else { format!("in group {group}, ") };
        let _ = write!(summary, "{} wants {} {}", wanted.field, wanted.subject, wanted.operator.as_str());
        if !matches!(wanted.operator, Operator::Exists | Operator::DoesNotExist) {
            let _ = write!(summary, " [{}]", Listed(&wanted.values));
        }
        reasons.push(Reason::Selector { field: wanted.field, summary });
    });
    let name =
        |group: Option<usize>| group.and_then(|group| layout.demand.groups.get(group)).map_or("", |group| &group.name);
    match standing.wanted_by {
        Some((group, _)) if standing.open && Some(group) != layout.group => {
            let summary = format!(
                "its group {} is a fallback, and {} has a cluster to use",
                name(Some(group)),
                name(layout.group)
            );
            reasons.push(Reason::Selector { field: "clusterAffinities", summary });
        }
        None if reasons.is_empty() => reasons
            .push(Reason::Selector { field: "nodeAffinity", summary: "nodeAffinity has only empty terms".into() }),
        _ => {}
    }
    for &taint in layout.bearing(target).iter().filter(|_| !standing.open).flat_map(|bearing| &bearing.blocking) {
        reasons.push(Reason::Taint {
            taint: Taint { time_added: None, ..taint.clone() },
            summary: format!("{taint} is not tolerated"),
        });
    }
    reasons
}
