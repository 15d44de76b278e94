//! The kinds that are not Kubernetes' own workloads, and still make pods or say how many.

use super::super::names::{HPA, ROLLOUT, SCALED_OBJECT};
use super::{autoscaler, operators, pod};
use crate::read::ApiResource;
use crate::read::syntax::tree::Node;

pub(in super::super) fn adopt(object: Node, kind: &str, api_version: &str) -> &'static [ApiResource] {
    let (group, has) = (api_version.split('/').next().unwrap_or_default(), |path| object.has_any(&[path]));
    match (group, kind) {
        ("autoscaling", HPA) => &const { [autoscaler::HPA] },
        ("keda.sh", SCALED_OBJECT) => &const { [autoscaler::SCALED_OBJECT] },
        ("argoproj.io", ROLLOUT) if has("spec.workloadRef") => &const { [autoscaler::ROLLOUT] },
        _ if has("spec.template.spec.containers")
            && (has("spec.replicas") || (has("spec.selector") && !kind.ends_with("DaemonSet"))) =>
        {
            &const { [pod::controller("", "")] }
        }
        _ => operators::rows(object, group, kind),
    }
}
