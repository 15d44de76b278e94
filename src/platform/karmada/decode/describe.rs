//! `kubectl describe` of a cluster.

use super::super::names::CLUSTER;
use crate::read::syntax::describe::{Built, Describer, Section, body, has, inner, lines};
use crate::read::syntax::tree::Kind;
use crate::read::{Description, Likeness};

pub(super) const OF_CLUSTER: Description = Description {
    recognize: |object| {
        let is_part = !has(object, "Name") && !described_conditions(object).is_empty();
        if is_part || (has(object, "Status") && has(object, "Spec")) { Likeness::Possible } else { Likeness::None }
    },
    read: |out, object| out.target(CLUSTER, object, &|out| cluster(out, object)),
};

/// A cluster's conditions, which may have been copied without the `Status:` above them.
fn described_conditions<'a>(cluster: &[Section<'a>]) -> Vec<Section<'a>> {
    let status = inner(cluster, "Status");
    inner(if status.is_empty() { cluster } else { &status }, "Conditions")
}

fn cluster(out: &mut Describer, cluster: &[Section]) -> Built {
    let spec = inner(cluster, "Spec");
    out.nest("spec", Kind::Map, &|out| {
        for (title, key) in
            [("Provider", "provider"), ("Region", "region"), ("Zone", "zone"), ("Sync Mode", "syncMode")]
        {
            out.entry(key, body(&spec, title));
        }
        out.nest("zones", Kind::List, &|out| {
            lines(&spec, "Zones").into_iter().for_each(|zone| out.string(zone));
            Ok(())
        })?;
        let fields = [("Effect", "effect"), ("Key", "key"), ("Time Added", "timeAdded"), ("Value", "value")];
        out.records("taints", &inner(&spec, "Taints"), &fields)
    })?;
    let conditions = described_conditions(cluster);
    out.nest("status", Kind::Map, &|out| {
        out.records("conditions", &conditions, &[("Status", "status"), ("Type", "type")])
    })
}
