//! PersistentVolumeClaim, PersistentVolume, StorageClass, CSINode and CSIDriver.

use super::super::names;
use super::super::storage::{Claim, CsiDriver, CsiNode, StorageClass, Volume};
use super::pod::{NODE_SELECTOR, node_selector_terms};
use super::pod_spec::{field, items, label_selector, word, words};
use super::resources::{METADATA, cluster_scoped, namespaced};
use crate::diagnostic::Ref;
use crate::model::{Details, Object, Operator, Requirement, Subject, parse_millis};
use crate::read::decode::Decoder;
use crate::read::syntax::tree::Node;
use crate::read::{ApiResource, Schema};
use crate::text::Text;

pub(in super::super) const CLAIM: ApiResource = namespaced(
    ("v1", names::CLAIM),
    &Schema {
        values: &[
            "metadata.annotations{volume.kubernetes.io/selected-node}",
            "spec.volumeName",
            "spec.accessModes[]",
            "spec.storageClassName",
            "spec.volumeMode",
            "spec.resources.requests{}",
            "status.phase",
        ],
        maps: &[METADATA, ("spec.selector", &Schema::LABEL_SELECTOR)],
    },
    claim,
);

pub(in super::super) const VOLUME: ApiResource = cluster_scoped(
    ("v1", names::VOLUME),
    &Schema {
        values: &[
            "spec.accessModes[]",
            "spec.storageClassName",
            "spec.volumeMode",
            "spec.capacity{}",
            "spec.claimRef.name",
            "spec.claimRef.namespace",
            "spec.csi.driver",
            "spec.awsElasticBlockStore",
            "spec.azureDisk",
            "spec.cinder",
            "spec.gcePersistentDisk",
            "spec.vsphereVolume",
            "status.phase",
        ],
        maps: &[METADATA, ("spec.nodeAffinity.required", &NODE_SELECTOR)],
    },
    volume,
);

pub(in super::super) const STORAGE_CLASS: ApiResource = cluster_scoped(
    ("storage.k8s.io/v1", names::STORAGE_CLASS),
    &Schema {
        values: &[
            "metadata.annotations{storageclass.kubernetes.io/is-default-class}",
            "provisioner",
            "volumeBindingMode",
            "allowedTopologies[].matchLabelExpressions[].key",
            "allowedTopologies[].matchLabelExpressions[].values[]",
        ],
        maps: &[METADATA],
    },
    storage_class,
);

pub(in super::super) const CSI_NODE: ApiResource = cluster_scoped(
    ("storage.k8s.io/v1", names::CSI_NODE),
    &Schema { values: &["spec.drivers[].name", "spec.drivers[].allocatable.count"], maps: &[METADATA] },
    csi_node,
);

pub(in super::super) const CSI_DRIVER: ApiResource = cluster_scoped(
    ("storage.k8s.io/v1", names::CSI_DRIVER),
    &Schema { values: &["spec.attachRequired"], maps: &[METADATA] },
    csi_driver,
);

/// Each in-tree disk that a CSI driver has taken over: its field in a volume, its provisioner, and that driver.
const MIGRATED: [[&str; 3]; 5] = [
    ["awsElasticBlockStore", "kubernetes.io/aws-ebs", "ebs.csi.aws.com"],
    ["azureDisk", "kubernetes.io/azure-disk", "disk.csi.azure.com"],
    ["cinder", "kubernetes.io/cinder", "cinder.csi.openstack.org"],
    ["gcePersistentDisk", "kubernetes.io/gce-pd", "pd.csi.storage.gke.io"],
    ["vsphereVolume", "kubernetes.io/vsphere-volume", "csi.vsphere.vmware.com"],
];

fn annotation<'d>(object: Node<'d>, key: &str) -> &'d str {
    object.at("metadata.annotations").and_then(|all| all.get(key)).map_or("", Node::text)
}

fn claim(decoder: &mut Decoder) -> Object {
    let (root, phase) = (decoder.root, decoder.root.text_at("status.phase"));
    let claim = Claim {
        volume_name: word(decoder, root, "spec.volumeName"),
        access_modes: words(decoder, root, "spec.accessModes"),
        class: root.at("spec.storageClassName").map(|name| decoder.texts.share(name.text())),
        request: decoder.resource_list(&field(root, "spec.resources.requests")).get("storage").unwrap_or_default(),
        is_block: root.text_at("spec.volumeMode") == "Block",
        selector: label_selector(decoder, root, "spec.selector").unwrap_or_default(),
        selected_node: Text::filled(annotation(root, "volume.kubernetes.io/selected-node")),
        is_live: !phase.is_empty(),
        is_lost: phase == "Lost",
    };
    decoder.resource(Details::new(claim))
}

fn volume(decoder: &mut Decoder) -> Object {
    let root = decoder.root;
    let mut node_affinity = node_selector_terms(decoder, &field(root, "spec.nodeAffinity.required"));
    node_affinity.iter_mut().flatten().for_each(|term| term.retain(|wanted| wanted.subject != Subject::Name));
    let migrated = || MIGRATED.iter().find(|[disk, ..]| root.get("spec").is_some_and(|spec| spec.get(disk).is_some()));
    let namespace = word(decoder, root, "spec.claimRef.namespace");
    let volume = Volume {
        node_affinity,
        access_modes: words(decoder, root, "spec.accessModes"),
        class: word(decoder, root, "spec.storageClassName").unwrap_or_default(),
        capacity: parse_millis(root.text_at("spec.capacity.storage")).unwrap_or_default(),
        is_block: root.text_at("spec.volumeMode") == "Block",
        claim: word(decoder, root, "spec.claimRef.name").map(|name| Ref {
            kind: decoder.texts.share(names::CLAIM),
            name,
            namespace,
        }),
        is_spent: matches!(root.text_at("status.phase"), "Released" | "Failed"),
        driver: word(decoder, root, "spec.csi.driver").or_else(|| migrated().map(|[.., driver]| (*driver).into())),
    };
    decoder.resource(Details::new(volume))
}

fn storage_class(decoder: &mut Decoder) -> Object {
    let (root, provisioner) = (decoder.root, decoder.root.text_at("provisioner"));
    let mut requirement = |own: Node| {
        let key = word(decoder, own, "key").unwrap_or_default();
        Requirement::new(Subject::Label(key), Operator::In, words(decoder, own, "values"))
    };
    let term = |term| items(term, "matchLabelExpressions").map(&mut requirement).collect();
    let driver = MIGRATED.iter().find(|[_, name, _]| *name == provisioner).map_or(provisioner, |[.., driver]| driver);
    let class = StorageClass {
        is_default: annotation(root, "storageclass.kubernetes.io/is-default-class") == "true",
        waits_for_consumer: root.text_at("volumeBindingMode") == "WaitForFirstConsumer",
        provisioner: Text::filled(driver).filter(|name| **name != *"kubernetes.io/no-provisioner"),
        allowed_topologies: items(root, "allowedTopologies").map(term).collect(),
    };
    decoder.resource(Details::new(class))
}

fn csi_node(decoder: &mut Decoder) -> Object {
    let drivers = items(decoder.root, "spec.drivers");
    let limit = |driver: Node| Some((word(decoder, driver, "name")?, driver.text_at("allocatable.count").parse().ok()));
    let limits = CsiNode(drivers.filter_map(limit).collect());
    decoder.resource(Details::new(limits))
}

fn csi_driver(decoder: &mut Decoder) -> Object {
    let is_attach_required = decoder.boolean(&field(decoder.root, "spec.attachRequired")).unwrap_or(true);
    decoder.resource(Details::new(CsiDriver { is_attach_required }))
}
