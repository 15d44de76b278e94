//! What decides a pod's node beyond taints and node labels. Of all this, only quantities and selectors are checked.

use super::super::names::{CLAIM, is_extended_resource};
use super::super::pod::{HostPort, PodSpec, PodTerm, Spread};
use super::pod_security;
use crate::diagnostic::{Code, Ref};
use crate::model::{Labels, ResourceList, Selector};
use crate::read::Schema;
use crate::read::decode::{Decoder, Field, Grammar};
use crate::read::syntax::tree::Node;
use crate::text::{Text, text};

pub(super) const RESOURCES: Schema = Schema::of(&["requests{}", "limits{}"]);
pub(super) const CONTAINER_STATUS: Schema = Schema::of(&["name", "allocatedResources{}", "resources.requests{}"]);
pub(super) const CONTAINER: Schema = Schema {
    values: &[
        "name",
        "restartPolicy",
        "restartPolicyRules[].action",
        "env[].valueFrom.configMapKeyRef.name",
        "env[].valueFrom.secretKeyRef.name",
        "envFrom[].configMapRef.name",
        "envFrom[].secretRef.name",
    ],
    maps: &[
        ("resources", &RESOURCES),
        ("securityContext", &pod_security::CONTEXT),
        ("ports[]", &Schema::of(&["containerPort", "hostPort", "hostIP", "protocol"])),
    ],
};
/// The volumes that attach a disk to the node.
const DISKS: [&str; 13] = [
    "awsElasticBlockStore",
    "azureDisk",
    "cinder",
    "fc",
    "flexVolume",
    "gcePersistentDisk",
    "iscsi",
    "photonPersistentDisk",
    "portworxVolume",
    "rbd",
    "scaleIO",
    "storageos",
    "vsphereVolume",
];
pub(super) const VOLUME: Schema = Schema::of(&[
    "name",
    "persistentVolumeClaim.claimName",
    "hostPath",
    "emptyDir",
    "ephemeral",
    "configMap.name",
    "secret.secretName",
    "projected.sources[].configMap.name",
    "projected.sources[].secret.name",
    "csi.nodePublishSecretRef.name",
    "awsElasticBlockStore",
    "azureDisk",
    "azureFile",
    "cephfs",
    "cinder",
    "fc",
    "flexVolume",
    "flocker",
    "gcePersistentDisk",
    "gitRepo",
    "glusterfs",
    "iscsi",
    "nfs",
    "photonPersistentDisk",
    "portworxVolume",
    "quobyte",
    "rbd",
    "scaleIO",
    "storageos",
    "vsphereVolume",
]);
pub(super) const POD_TERM: Schema = Schema {
    values: &["topologyKey", "namespaces[]", "matchLabelKeys[]", "mismatchLabelKeys[]"],
    maps: &[("labelSelector", &Schema::LABEL_SELECTOR), ("namespaceSelector", &Schema::LABEL_SELECTOR)],
};
pub(super) const SPREAD: Schema = Schema {
    values: &[
        "topologyKey",
        "whenUnsatisfiable",
        "maxSkew",
        "minDomains",
        "nodeAffinityPolicy",
        "nodeTaintsPolicy",
        "matchLabelKeys[]",
    ],
    maps: &[("labelSelector", &Schema::LABEL_SELECTOR)],
};

/// The items of the list at a path, if there is one.
pub(super) fn items<'d>(map: Node<'d>, path: &str) -> impl Iterator<Item = Node<'d>> + use<'d> {
    map.at(path).into_iter().flat_map(Node::children)
}

pub(super) fn word(decoder: &mut Decoder, map: Node, path: &str) -> Option<Text> {
    Some(map.text_at(path)).filter(|word| !word.is_empty()).map(|word| decoder.texts.share(word))
}

pub(super) fn words(decoder: &mut Decoder, map: Node, path: &str) -> Vec<Text> {
    items(map, path).map(|item| decoder.texts.share(item.text())).collect()
}

/// The value at a path, under the name of the path's last step.
pub(super) fn field<'d>(map: Node<'d>, path: &'static str) -> Field<'d> {
    Field::of(map, path.rsplit('.').next().unwrap_or(path), map.at(path).filter(|value| !value.is_null()))
}

pub(super) fn label_selector<'d>(decoder: &mut Decoder<'d>, map: Node<'d>, path: &'static str) -> Option<Selector> {
    let field = field(map, path);
    field.is_given().then(|| decoder.label_selector(&field, Grammar { checked: true, ..Grammar::LABELS }))
}

/// Warns of a value like `${REPLICAS}`, which Flux and envsubst fill in before the API server sees it.
pub(super) fn is_variable(decoder: &mut Decoder, field: &Field) -> bool {
    let is_variable = field.value().is_some_and(|value| value.text().starts_with("${"));
    if is_variable {
        let message = format_args!("{} is a variable, whose value is unknown", field.name);
        decoder.warn(Code::InvalidValue, field, message).consequence("this result takes it as absent");
    }
    is_variable
}

pub(super) fn decode<'d>(decoder: &mut Decoder<'d>, spec: Node<'d>, host_network: bool, volumes: &Volumes) -> PodSpec {
    let Volumes { claims, has_host_path, has_empty_dir, has_inline_disk, has_ephemeral_volume, is_unrestricted } =
        volumes.clone();
    let mut pod = PodSpec {
        host_network,
        claims,
        has_host_path,
        has_empty_dir,
        has_inline_disk,
        has_ephemeral_volume,
        ..PodSpec::default()
    };
    containers(decoder, spec, &mut pod);
    for (key, value) in spec.entries().filter(|(_, value)| !value.is_null()) {
        match key.text() {
            "overhead" => pod.overhead = decoder.resource_list(&field(spec, "overhead")),
            "runtimeClassName" => pod.runtime_class = word(decoder, spec, "runtimeClassName"),
            "priority" => pod.priority = value.text().parse().ok(),
            "priorityClassName" => pod.priority_class = word(decoder, spec, "priorityClassName"),
            "preemptionPolicy" => pod.never_preempts = value.text() == "Never",
            "affinity" => affinity(decoder, value, &mut pod),
            "topologySpreadConstraints" => {
                pod.spread = value.children().filter_map(|own| spread(decoder, own)).collect()
            }
            "resources" => pod_level_resources(decoder, spec, &mut pod),
            "schedulerName" if value.text() != "default-scheduler" => {
                pod.scheduler = word(decoder, spec, "schedulerName")
            }
            "hostUsers" if host_network && value.text() == "false" => {
                pod.features.push("UserNamespacesHostNetworkSupport")
            }
            "resourceClaims" => pod.claims_devices = !value.is_empty(),
            "schedulingGates" => {
                pod.scheduling_gates = value.children().filter_map(|gate| word(decoder, gate, "name")).collect()
            }
            _ => {}
        }
    }
    pod.violations = pod_security::violations(spec, &pod, is_unrestricted);
    pod
}

/// An init container runs beside the sidecars that start before it, and no others. A limit stands in for a missing
/// request.
fn containers<'d>(decoder: &mut Decoder<'d>, spec: Node<'d>, pod: &mut PodSpec) {
    let (mut running, mut peak) = (ResourceList::default(), ResourceList::default());
    let status = decoder.root.get("status");
    for (list, statuses, is_init) in
        [("initContainers", "initContainerStatuses", true), ("containers", "containerStatuses", false)]
    {
        let statuses = status.and_then(|status| status.get(statuses));
        for container in items(spec, list) {
            let (mut own, limits) = requests_and_limits(decoder, container, pod);
            own.fill(&limits);
            pod.containers += 1;
            if items(container, "restartPolicyRules").any(|rule| rule.text_at("action") == "RestartAllContainers") {
                pod.features.push("RestartAllContainersOnContainerExits");
            }
            if is_init && container.text_at("restartPolicy") != "Always" {
                own.add(&running, 1);
                peak.raise_to(&own);
            } else {
                let is_its = |status: &Node| status.text_at("name") == container.text_at("name");
                if let Some(status) = statuses.and_then(|all| all.children().find(is_its)) {
                    resize(decoder, status, &mut own);
                }
                running.add(&own, 1);
                pod.limits.add(&limits, 1);
                items(container, "ports").for_each(|port| host_port(decoder, port, pod));
            }
        }
    }
    running.raise_to(&peak);
    pod.requests = running;
}

pub(super) fn is_resize_infeasible(conditions: Option<Node>) -> bool {
    let is_infeasible = |own: Node| own.text_at("reason") == "Infeasible" && own.text_at("type") == "PodResizePending";
    conditions.is_some_and(|all| all.children().any(is_infeasible))
}

/// A container holds the larger of what it asks for and what it has, but only the latter if its resize is infeasible.
fn resize<'d>(decoder: &mut Decoder<'d>, status: Node<'d>, requests: &mut ResourceList) {
    if status.get("resources").is_none() {
        return;
    }
    if is_resize_infeasible(decoder.root.at("status.conditions")) {
        *requests = ResourceList::default();
    }
    for path in ["resources.requests", "allocatedResources"] {
        requests.raise_to(&decoder.resource_list(&field(status, path)));
    }
}

/// A pod's own requests replace its containers'. Its own limits do so only where no container asks for the resource.
fn pod_level_resources<'d>(decoder: &mut Decoder<'d>, spec: Node<'d>, pod: &mut PodSpec) {
    let (mut requests, limits) = requests_and_limits(decoder, spec, pod);
    requests.fill(&pod.requests);
    requests.fill(&limits);
    pod.requests = requests;
}

fn requests_and_limits<'d>(
    decoder: &mut Decoder<'d>,
    container: Node<'d>,
    pod: &mut PodSpec,
) -> (ResourceList, ResourceList) {
    let Some(resources) = container.get("resources") else { return Default::default() };
    let written = field(resources, "requests");
    let (requests, limits) = (decoder.resource_list(&written), decoder.resource_list(&field(resources, "limits")));
    for (name, millis) in requests.iter() {
        if is_extended_resource(name) && limits.get(name) != Some(millis) {
            decoder.error(Code::InvalidValue, &written, format_args!("a request for {name} needs an equal limit"));
        }
    }
    pod.is_burstable |= ["cpu", "memory"].iter().any(|name| requests.get(name).max(limits.get(name)) > Some(0));
    (requests, limits)
}

fn host_port(decoder: &mut Decoder, port: Node, pod: &mut PodSpec) {
    let number = word(decoder, port, if pod.host_network { "containerPort" } else { "hostPort" });
    if let Some(number) = number.filter(|number| **number != *"0") {
        pod.host_ports.push(HostPort {
            port: number,
            protocol: word(decoder, port, "protocol").unwrap_or(text!("TCP")),
            address: word(decoder, port, "hostIP").filter(|address| **address != *"0.0.0.0"),
        });
    }
}

fn affinity<'d>(decoder: &mut Decoder<'d>, affinity: Node<'d>, pod: &mut PodSpec) {
    [pod.affinity, pod.anti_affinity] = ["podAffinity", "podAntiAffinity"].map(|name| {
        let required = affinity.get(name).and_then(|own| own.get("requiredDuringSchedulingIgnoredDuringExecution"));
        required.into_iter().flat_map(Node::children).map(|term| pod_term(decoder, term)).collect()
    });
}

/// The topology keys by which pods with those labels prefer to keep apart from each other.
pub(super) fn preferences<'d>(decoder: &mut Decoder<'d>, spec: Node<'d>, labels: &Labels) -> Vec<Text> {
    let weighted = items(spec, "affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution");
    let loose =
        items(spec, "topologySpreadConstraints").filter(|own| own.text_at("whenUnsatisfiable") != "DoNotSchedule");
    let terms = weighted.filter_map(|own| own.get("podAffinityTerm")).chain(loose).map(|own| pod_term(decoder, own));
    terms.filter(|term| term.is_about(labels)).map(|term| term.topology_key).collect()
}

fn pod_term<'d>(decoder: &mut Decoder<'d>, term: Node<'d>) -> PodTerm {
    PodTerm {
        topology_key: word(decoder, term, "topologyKey").unwrap_or_default(),
        selector: label_selector(decoder, term, "labelSelector"),
        match_label_keys: words(decoder, term, "matchLabelKeys"),
        mismatch_label_keys: words(decoder, term, "mismatchLabelKeys"),
        namespaces: words(decoder, term, "namespaces"),
        namespace_selector: label_selector(decoder, term, "namespaceSelector"),
    }
}

fn spread<'d>(decoder: &mut Decoder<'d>, constraint: Node<'d>) -> Option<Spread> {
    let number = |name| constraint.text_at(name).parse::<u64>().map_or(1, |number| number as usize);
    (constraint.text_at("whenUnsatisfiable") == "DoNotSchedule").then(|| Spread {
        term: pod_term(decoder, constraint),
        max_skew: number("maxSkew"),
        min_domains: number("minDomains"),
        honors_affinity: constraint.text_at("nodeAffinityPolicy") != "Ignore",
        honors_taints: constraint.text_at("nodeTaintsPolicy") == "Honor",
    })
}

/// What a pod's volumes amount to.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Volumes {
    claims: Vec<Text>,
    has_host_path: bool,
    has_empty_dir: bool,
    has_inline_disk: bool,
    has_ephemeral_volume: bool,
    /// The Pod Security level `restricted` refuses one.
    is_unrestricted: bool,
}

/// A StatefulSet's claim templates take the place of the volumes that are `replaced`.
pub(super) fn volumes(decoder: &mut Decoder, spec: Node, replaced: &[Text]) -> Volumes {
    let mut all = Volumes::default();
    let kept = items(spec, "volumes").filter(|own| !replaced.iter().any(|name| **name == *own.text_at("name")));
    for (key, source) in kept.flat_map(Node::entries).filter(|(_, source)| !source.is_null()) {
        match key.text() {
            "name" | "configMap" | "csi" | "downwardAPI" | "image" | "projected" | "secret" => {}
            "persistentVolumeClaim" => all.claims.extend(word(decoder, source, "claimName")),
            "emptyDir" => all.has_empty_dir = true,
            "ephemeral" => all.has_ephemeral_volume = true,
            other => {
                all.is_unrestricted = true;
                all.has_host_path |= other == "hostPath";
                all.has_inline_disk |= DISKS.contains(&other);
            }
        }
    }
    all
}

/// The objects that a pod uses. Every namespace has the ServiceAccount `default`.
pub(super) fn dependencies(spec: Node, claims: &[Text]) -> Vec<Ref> {
    let mut found: Vec<Ref> = claims.iter().map(|claim| Ref::new(CLAIM, claim)).collect();
    let mut note = |map: Node, config_map: &str, secret: &str| {
        for (kind, path) in [("ConfigMap", config_map), ("Secret", secret)] {
            found.extend(map.at(path).map(|name| Ref::new(kind, name.text())));
        }
    };
    for container in items(spec, "initContainers").chain(items(spec, "containers")) {
        items(container, "envFrom").for_each(|from| note(from, "configMapRef.name", "secretRef.name"));
        for from in items(container, "env").filter_map(|variable| variable.get("valueFrom")) {
            note(from, "configMapKeyRef.name", "secretKeyRef.name");
        }
    }
    for volume in items(spec, "volumes") {
        note(volume, "configMap.name", "secret.secretName");
        note(volume, "", "csi.nodePublishSecretRef.name");
        items(volume, "projected.sources").for_each(|source| note(source, "configMap.name", "secret.name"));
    }
    items(spec, "imagePullSecrets").for_each(|secret| note(secret, "", "name"));
    let account = Some(spec.text_at("serviceAccountName")).filter(|name| !matches!(*name, "" | "default"));
    found.extend(account.map(|name| Ref::new("ServiceAccount", name)));
    let mut seen = crate::collections::HashSet::default();
    found.retain(|used| !used.name.is_empty() && seen.insert(used.key()));
    found
}
