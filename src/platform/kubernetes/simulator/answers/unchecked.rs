//! Each caveat in words.

use super::super::super::names::{CLAIM, NAMESPACE, RUNTIME_CLASS, VOLUME};
use super::super::caveat::{Caveat, Refusal};
use crate::eval::{Unchecked, UncheckedType};

pub fn refusal(why: Refusal) -> String {
    match why {
        Refusal::PodSecurity(level, field) => format!("Pod Security's level {level} refuses a new pod for its {field}"),
        Refusal::PriorityClass => "a new pod is refused, as its PriorityClass does not exist".into(),
        Refusal::LimitRange => "a new pod is refused, as it asks for more than a LimitRange allows".into(),
        Refusal::Deleting(what) => format!("there is no new pod, as its {what} is being deleted"),
    }
}

pub fn unchecked(caveat: &Caveat) -> Unchecked {
    use UncheckedType::{Admission, Condition, Location, Owner, Room, Scheduling, Timing, Volume};
    let (unchecked_type, summary) = match caveat {
        Caveat::PodsAssumed => (Location, "its pods are not in the input, so where they run is assumed"),
        Caveat::NodesAssumed => (Location, "its pods name no node, so where they run is assumed"),
        Caveat::Exposed => (Location, "nothing keeps its pods from all being on the nodes that are struck"),
        Caveat::RivalsForRoom => (Room, "the apps with no pods in the input do not all fit, and it may go short"),
        Caveat::OverQuota => (Admission, "its ResourceQuota does not admit all the replicas in the input"),
        Caveat::SharedVolume => {
            (Volume, "its replicas share a ReadWriteOnce volume, so those that serve are on one node")
        }
        Caveat::SomePodsMissing => (Location, "some of its pods are not in the input"),
        Caveat::NodesMissing => (Location, "it runs on nodes that are not in the input"),
        Caveat::TooManyReplicas => (Scheduling, "it has too many replicas to place each of them"),
        Caveat::Missing(object) => {
            let about = match &*object.kind {
                CLAIM | VOLUME => Volume,
                NAMESPACE | RUNTIME_CLASS => Admission,
                _ => Owner,
            };
            (about, &*format!("{object} is not in the input"))
        }
        Caveat::UnknownOwner(kind) => (Owner, &*format!("whether a {kind} replaces its pods is not known")),
        Caveat::Operator => (Owner, "the volumes and budgets that its operator adds are not checked"),
        Caveat::JobFailurePolicy => {
            (Owner, "whether its podFailurePolicy or backoffLimitPerIndex ends the Job is not checked")
        }
        Caveat::Webhook => {
            (Admission, "its pods have tolerations or a node selector that its template lacks, perhaps from a webhook")
        }
        Caveat::RequestsRaised => (
            Admission,
            "its pods ask for more than its template does, and an autoscaler may raise a new one's requests too",
        ),
        Caveat::ExtendedResourcePlugin => {
            (Admission, "the plugin ExtendedResourceToleration, which is taken to be off, would let it onto more nodes")
        }
        Caveat::Described => (Scheduling, "`kubectl describe` does not show all that the scheduler looks at"),
        Caveat::OtherScheduler(name) => {
            (Scheduling, &*format!("its pods have the scheduler {name}, whose rules are not known"))
        }
        Caveat::DeviceClaims => (Scheduling, "the devices that it claims are not checked"),
        Caveat::SchedulingGates => (Scheduling, "whether anything lifts its scheduling gates is not known"),
        Caveat::Unexplained => {
            (Scheduling, "the scheduler has refused one of its pods for a cause that the input does not show")
        }
        Caveat::NamespaceLabels => {
            (Scheduling, "its affinity selects namespaces by label, and some of them are not in the input")
        }
        Caveat::AssumedNeighbors => (Scheduling, "its affinity or spread counts pods that are not in the input"),
        Caveat::UnboundClaim(claim) => (
            Volume,
            &*format!(
                "its claim {} is not bound, and no StorageClass in the input says where its volume will be",
                claim.name
            ),
        ),
        Caveat::ClaimTemplates => (Volume, "its volumeClaimTemplates can tie each replica to fewer nodes"),
        Caveat::InlineDisk => (Volume, "whether other nodes can attach its inline disk is not checked"),
        Caveat::HostPath => (Volume, "whether other nodes have what it reads from a hostPath is not checked"),
        Caveat::EphemeralVolume => (Volume, "where its ephemeral volumes can be made is not checked"),
        Caveat::AttachLimit => {
            (Volume, "whether a node can attach one more volume is not checked: its CSINode is not in the input")
        }
        Caveat::RoomUnknown => (Room, "room is not checked: the nodes give no allocatable resources"),
        Caveat::RoomOfMissingPods => (Room, "pods that are not in the input may take the room"),
        Caveat::PriorityUnknown => (Room, "preemption depends on a PriorityClass that is not in the input"),
        Caveat::Refused(why) => (
            Admission,
            &*format!("{}, unless an exemption or something else that is not in the input lets it in", refusal(*why)),
        ),
        Caveat::Devices => (Scheduling, "whether a device can serve its extended resource is not checked"),
        Caveat::DeviceTaint => (Scheduling, "whether the NoExecute taint of a device evicts its pods is not checked"),
        Caveat::StartupTime => (Timing, "whether a replacement is ready before its last pod goes is not known"),
        Caveat::NodePressure => (Condition, "the kubelet of a node under pressure may evict its pods"),
        Caveat::NetworkUnavailable => (Condition, "its pods may not serve on a node whose network is unavailable"),
    };
    let object =
        if let Caveat::Missing(object) | Caveat::UnboundClaim(object) = caveat { Some(object.clone()) } else { None };
    Unchecked { object, ..Unchecked::new(unchecked_type, summary) }
}
