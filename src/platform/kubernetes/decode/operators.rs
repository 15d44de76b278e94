//! The kinds of common operators, whose pods follow from a few fields.

use std::sync::Arc;

use super::super::names::{HOSTNAME, NODE};
use super::super::pod::{Controller, Maker, PodDetails, PodSpec, PodTerm};
use super::super::tolerations::ADMISSION;
use super::controller::count;
use super::pod::{self, POD_SPEC};
use super::pod_spec::{self, field, items};
use super::resources::METADATA;
use crate::diagnostic::Ref;
use crate::model::{Details, Labels, Object, Requirement, Workload};
use crate::read::decode::{Decoder, Layout};
use crate::read::syntax::tree::Node;
use crate::read::{ApiResource, Schema};
use crate::text::{Text, text};

/// Where a kind says how many pods it has, and what they are like.
struct Operated {
    replicas: &'static str,
    /// The map whose fields are named as those of a pod's spec.
    pod: &'static str,
    /// The map that has the `resources` of one pod.
    sized: &'static str,
    /// The map of further labels.
    labels: &'static str,
    /// Those that the operator gives each pod. `{}` stands for the object's name.
    own_labels: &'static [(&'static str, &'static str)],
}

/// A row whose tolerations are at that path.
macro_rules! row {
    ($tolerations:literal, $schema:expr, $decode:expr) => {
        ApiResource {
            decode: |decoder| Object::Workload($decode(decoder)),
            ..pod::kind(("", ""), (&const { Layout::new("its operator can make no pod", &[$tolerations]) }, &$schema))
        }
    };
}

pub(super) fn rows(object: Node, group: &str, kind: &str) -> &'static [ApiResource] {
    const BROKERS: ApiResource = row!("spec.kafka.template.pod.tolerations", KAFKA, brokers);
    const ENSEMBLE: ApiResource = row!("spec.zookeeper.template.pod.tolerations", KAFKA, zookeeper);
    let has = |path| object.has_any(&[path]);
    let has_pools = || object.at("metadata.annotations").and_then(|all| all.get("strimzi.io/node-pools")).is_some();
    match (group, kind) {
        ("monitoring.coreos.com", "Prometheus" | "Alertmanager") => {
            &const { [row!("spec.tolerations", MONITORING, monitoring)] }
        }
        ("postgresql.cnpg.io", "Cluster") => &const { [row!("spec.affinity.tolerations", POSTGRES, postgres)] },
        ("kafka.strimzi.io", "KafkaNodePool") => &const { [row!("spec.template.pod.tolerations", POOL, node_pool)] },
        ("kafka.strimzi.io", "Kafka") => match (has("spec.kafka.replicas") && !has_pools(), has("spec.zookeeper")) {
            (true, true) => &const { [BROKERS, ENSEMBLE] },
            (true, false) => &const { [BROKERS] },
            (false, true) => &const { [ENSEMBLE] },
            (false, false) => &[],
        },
        _ => &[],
    }
}

const MONITORING: Schema =
    Schema { values: &["spec.replicas", "spec.podMetadata.labels{}"], maps: &[METADATA, ("spec", &POD_SPEC)] };
const POSTGRES: Schema = Schema {
    values: &[
        "spec.instances",
        "spec.inheritedMetadata.labels{}",
        "spec.affinity.nodeSelector{}",
        "spec.affinity.enablePodAntiAffinity",
        "spec.affinity.podAntiAffinityType",
        "spec.affinity.topologyKey",
    ],
    maps: &[METADATA, ("spec", &POD_SPEC), ("spec.affinity.tolerations[]", &Schema::TOLERATION)],
};
const STRIMZI: Schema = Schema {
    values: &["replicas", "roles[]", "template.pod.metadata.labels{}"],
    maps: &[("resources", &pod_spec::RESOURCES), ("template.pod", &POD_SPEC)],
};
const POOL: Schema = Schema { values: &[], maps: &[METADATA, ("spec", &STRIMZI)] };
const KAFKA: Schema = Schema {
    values: &["metadata.annotations{strimzi.io/node-pools}"],
    maps: &[METADATA, ("spec.kafka", &STRIMZI), ("spec.zookeeper", &STRIMZI)],
};

/// `amend` adds what is particular to the operator.
fn decode(decoder: &mut Decoder, form: &Operated, amend: &dyn Fn(&mut Controller)) -> Workload {
    let (root, (workload, _)) = (decoder.root, decoder.workload_header(NODE));
    let given = root.at(form.labels).into_iter().flat_map(Node::entries);
    let given = given.map(|(key, value)| (Text::from(key.text()), Text::from(value.text())));
    let own =
        form.own_labels.iter().map(|(key, value)| (Text::from(*key), value.replace("{}", &workload.id.name).into()));
    let mut controller = Controller {
        replicas: count(decoder, root, form.replicas),
        labels: Labels::from_iter(given.chain(own)),
        maker: Maker::Operator,
        is_parallel: true,
        ..Controller::default()
    };
    amend(&mut controller);
    let mut workload = pod::with_pod(decoder, workload, field(root, form.pod), Some(controller));
    if let Some(sized) = root.at(form.sized).filter(|_| form.sized != form.pod) {
        let PodSpec { requests, is_burstable, .. } =
            pod_spec::decode(decoder, sized, false, &pod_spec::Volumes::default());
        amend_pod(&mut workload, |own| (own.requests, own.is_burstable) = (requests, is_burstable));
    }
    workload
}

fn amend_pod(workload: &mut Workload, amend: impl FnOnce(&mut PodSpec)) {
    let mut spec = PodSpec::of(workload).clone();
    amend(&mut spec);
    workload.details = Details::new(PodDetails { spec: Some(Arc::new(spec)), ..PodDetails::of(workload).clone() });
}

/// Each shard of a Prometheus has that many replicas, and one stands for all.
fn monitoring(decoder: &mut Decoder) -> Workload {
    const FORM: Operated = Operated {
        replicas: "spec.replicas",
        pod: "spec",
        sized: "spec",
        labels: "spec.podMetadata.labels",
        own_labels: &[("app.kubernetes.io/instance", "{}"), ("app.kubernetes.io/managed-by", "prometheus-operator")],
    };
    let root = decoder.root;
    let (kind, name) = (Text::from(root.text_at("kind").to_ascii_lowercase()), root.text_at("metadata.name"));
    decode(decoder, &FORM, &|own| {
        own.labels.insert(text!("app.kubernetes.io/name"), kind.clone());
        own.labels.insert(kind.clone(), name.into());
    })
}

/// Unless it is told otherwise, CloudNativePG prefers to keep the instances on separate nodes.
fn postgres(decoder: &mut Decoder) -> Workload {
    const NAME: &str = "cnpg.io/cluster";
    const FORM: Operated = Operated {
        replicas: "spec.instances",
        pod: "spec",
        sized: "spec",
        labels: "spec.inheritedMetadata.labels",
        own_labels: &[(NAME, "{}"), ("cnpg.io/podRole", "instance")],
    };
    let root = decoder.root;
    let key = Text::filled(root.text_at("spec.affinity.topologyKey")).unwrap_or(text!(HOSTNAME));
    let key = Some(key).filter(|_| root.text_at("spec.affinity.enablePodAntiAffinity") != "false");
    let mut workload = decode(decoder, &FORM, &|own| own.prefers_apart.extend(key.clone()));
    workload.constraints.required = decoder.required_labels(&field(root, "spec.affinity.nodeSelector"));
    (workload.constraints.tolerations, workload.toleration_sites) =
        decoder.tolerations(&field(root, "spec.affinity.tolerations"), Some(ADMISSION));
    if let Some(topology_key) = key.filter(|_| root.text_at("spec.affinity.podAntiAffinityType") == "required") {
        let selector = Some(vec![Requirement::label(&text!(NAME), &workload.id.name)]);
        amend_pod(&mut workload, |own| {
            own.anti_affinity.push(PodTerm { topology_key, selector, ..PodTerm::default() })
        });
    }
    workload
}

fn brokers(decoder: &mut Decoder) -> Workload {
    const FORM: Operated = Operated {
        replicas: "spec.kafka.replicas",
        pod: "spec.kafka.template.pod",
        sized: "spec.kafka",
        labels: "spec.kafka.template.pod.metadata.labels",
        own_labels: &[("strimzi.io/cluster", "{}"), ("strimzi.io/kind", "Kafka"), ("strimzi.io/name", "{}-kafka")],
    };
    decode(decoder, &FORM, &|_| {})
}

/// It goes by the name of the set that Strimzi makes for it.
fn zookeeper(decoder: &mut Decoder) -> Workload {
    const FORM: Operated = Operated {
        replicas: "spec.zookeeper.replicas",
        pod: "spec.zookeeper.template.pod",
        sized: "spec.zookeeper",
        labels: "spec.zookeeper.template.pod.metadata.labels",
        own_labels: &[("strimzi.io/cluster", "{}"), ("strimzi.io/kind", "Kafka"), ("strimzi.io/name", "{}-zookeeper")],
    };
    let mut workload = decode(decoder, &FORM, &|own| own.needs_majority = true);
    let name = format!("{}-zookeeper", workload.id.name).into();
    workload.id = Ref { kind: text!("StrimziPodSet"), name, ..workload.id };
    workload
}

fn node_pool(decoder: &mut Decoder) -> Workload {
    const FORM: Operated = Operated {
        replicas: "spec.replicas",
        pod: "spec.template.pod",
        sized: "spec",
        labels: "spec.template.pod.metadata.labels",
        own_labels: &[("strimzi.io/kind", "Kafka"), ("strimzi.io/pool-name", "{}")],
    };
    let root = decoder.root;
    let cluster = root.at("metadata.labels").and_then(|all| all.get("strimzi.io/cluster")).map_or("", Node::text);
    let has_role = |role| items(root, "spec.roles").any(|own| own.text() == role);
    decode(decoder, &FORM, &|own| {
        own.needs_majority = has_role("controller");
        own.labels.insert(text!("strimzi.io/cluster"), cluster.into());
        own.labels.insert(text!("strimzi.io/name"), format!("{cluster}-kafka").into());
        for role in ["broker", "controller"] {
            own.labels.insert(format!("strimzi.io/{role}-role").into(), Text::of(has_role(role)));
        }
    })
}
