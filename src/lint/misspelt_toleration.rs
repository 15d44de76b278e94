//! A toleration's key is that of no taint in the input, and is one slip from a key that is.

use crate::collections::HashSet;
use crate::diagnostic::{Code, Report, Speller};
use crate::eval::{Profile, World};
use crate::model::Workload;
use crate::text::Text;

/// The pods of one owner are reported once.
pub(crate) fn check(world: &World, profile: &dyn Profile, workloads: &[Workload], report: &mut Report) {
    let built_in: Vec<Text> = profile.built_in().iter().map(|rule| rule.key.into()).collect();
    let carried = world.of(profile.target_kind()).flat_map(|(target, run)| target.taints.iter().chain(&run.taints));
    let (mut keys, mut seen) = (Speller::default(), HashSet::default());
    carried.chain(world.policies().flat_map(|(_, policy)| policy.taints())).for_each(|taint| keys.learn(&taint.key));
    built_in.iter().for_each(|key| keys.learn(key));
    for workload in workloads.iter().filter(|workload| *workload.constraints.target_kind == *profile.target_kind()) {
        let Workload { id, constraints, tolerations_path, toleration_sites, metadata, .. } = workload;
        for (place, toleration) in constraints.tolerations.iter().enumerate() {
            let Some((key, meant)) = toleration.key.as_ref().and_then(|key| Some((key, keys.meant(key)?))) else {
                continue;
            };
            let has_both = constraints.tolerations.iter().any(|other| other.key.as_ref() == Some(meant));
            if !has_both && seen.insert(Text::from(format!("{key} {}", metadata.owner.as_ref().unwrap_or(id)))) {
                let site = *toleration_sites.get(place).unwrap_or(&workload.site);
                report
                    .slip(Code::NearMissToleration, site, "taint in the input has the key", [key, meant])
                    .about(id)
                    .path(format_args!("{tolerations_path}[{place}].key"))
                    .consequence("keys are compared exactly, so that taint is not tolerated");
            }
        }
    }
}
