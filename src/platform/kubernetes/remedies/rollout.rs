//! How a change reaches an app's pods.

use serde_json::json;

use super::super::names::{DEPLOYMENT, REQUIRED, STATEFUL_SET};
use super::super::resources::Quota;
use super::app::App;
use crate::outage::{ObjectChange, Proposal, ReasonType};
use crate::read::json::Paths;

/// Adds what it takes for a change of the template to be rolled out, where that would otherwise hang. Nothing is
/// left of it if the app is short of room, and Pending pods would take what its old ones give up.
pub(super) fn unblock(app: &App, mut proposal: Proposal) -> Option<Proposal> {
    let is_of_template =
        |own: &ObjectChange| matches!(own, ObjectChange::Patch { patch, .. } if patch.at("spec.template").is_object());
    // A pod that is smaller or ranks higher can find room where the present one finds none.
    let makes_room = |own: &ObjectChange| {
        matches!(own, ObjectChange::Patch { patch, .. }
            if ["containers", "priorityClassName"].iter().any(|field| !patch.at("spec.template.spec").at(field).is_null()))
    };
    let outcome = app.patient.outcome;
    if !proposal.changes.iter().any(is_of_template) {
        return Some(proposal);
    } else if outcome.before.serving >= app.replicas
        && app.patient.has_reason(&[ReasonType::NoRoom])
        && !proposal.changes.iter().any(makes_room)
        && (app.patient.is_crowded_out)()
    {
        return None;
    }
    if *app.id.kind == *STATEFUL_SET && outcome.before.serving < app.replicas {
        proposal.phrases.push("then delete its Pending pods, which hold up the rollout".into());
    }
    let strategy = app.manifest.at("spec.strategy");
    // By default a quarter of the pods may go first, rounded down.
    let only_surges = strategy.text_at("type") != "Recreate"
        && strategy.at("rollingUpdate.maxUnavailable").as_u64().map_or(app.replicas < 4, |most| most == 0);
    let repels = app.pod_spec().at("affinity.podAntiAffinity").at(REQUIRED).is_array();
    let mut quotas = app.patient.aftermath.world.resources.iter().filter(|own| own.details.get::<Quota>().is_some());
    let may_not_surge = (repels && outcome.has_pending)
        || app.patient.has_reason(&[ReasonType::NoRoom])
        || quotas.any(|own| own.id.namespace_or_default() == app.id.namespace_or_default());
    if *app.id.kind == *DEPLOYMENT && only_surges && may_not_surge {
        let patch = json!({"spec": {"strategy": {"rollingUpdate": {"maxUnavailable": 1}}}});
        return Some(proposal.and(Proposal::patch("let its rollout stop an old pod first".into(), app.id, patch)));
    }
    Some(proposal)
}
