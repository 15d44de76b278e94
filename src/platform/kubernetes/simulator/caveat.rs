//! What an answer can rest on that the input does not show, or that is not modelled.

use crate::diagnostic::Ref;
use crate::text::Text;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Caveat {
    /// The input has none of the app's pods.
    PodsAssumed,
    /// Its pods are manifests that name no node.
    NodesAssumed,
    /// Nothing keeps its assumed pods from all being where the incident does harm.
    Exposed,
    /// The pods that are assumed do not all fit, and which app goes short is not known.
    RivalsForRoom,
    OverQuota,
    /// Its assumed pods need one volume that only one node can attach.
    SharedVolume,
    SomePodsMissing,
    NodesMissing,
    /// It has more replicas than are placed one by one.
    TooManyReplicas,
    /// An object that a new pod depends on is not in the input.
    Missing(Ref),
    /// The kind of an owner whose rules are not known.
    UnknownOwner(Text),
    /// An operator makes its pods, and they are not in the input.
    Operator,
    JobFailurePolicy,
    /// Its live pods have tolerations or a node selector that its template lacks.
    Webhook,
    /// Its live pods ask for more than its template does.
    RequestsRaised,
    ExtendedResourcePlugin,
    /// It was read from `kubectl describe`.
    Described,
    OtherScheduler(Text),
    DeviceClaims,
    SchedulingGates,
    /// The scheduler refused one of its pods for a cause that the input does not show.
    Unexplained,
    /// A term selects namespaces by label, and the input lacks some Namespace.
    NamespaceLabels,
    /// The pods that its terms count include some whose place is assumed.
    AssumedNeighbors,
    UnboundClaim(Ref),
    /// Each of its replicas has claims of its own, and it is judged for all of them together.
    ClaimTemplates,
    InlineDisk,
    HostPath,
    EphemeralVolume,
    AttachLimit,
    /// A node gives no allocatable resources.
    RoomUnknown,
    /// Some app's pods are not in the input, and hold room somewhere.
    RoomOfMissingPods,
    /// Preemption depends on a PriorityClass that is not in the input.
    PriorityUnknown,
    NodePressure,
    NetworkUnavailable,
    /// The next pod is refused, unless something that the input does not show lets it in.
    Refused(Refusal),
    /// It asks for an extended resource, and the input has devices that could serve one.
    Devices,
    /// A device has a `NoExecute` taint.
    DeviceTaint,
    /// All its pods go, each after a replacement for another was made.
    StartupTime,
}

/// What admission has against a new pod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    /// That level forbids that field.
    PodSecurity(&'static str, &'static str),
    /// The input has PriorityClasses, but not its own.
    PriorityClass,
    /// It asks for more than a LimitRange allows.
    LimitRange,
    /// Its Namespace, or the owner that would make it, is being deleted.
    Deleting(&'static str),
}
