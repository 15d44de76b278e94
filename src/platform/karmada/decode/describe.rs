//! `kubectl describe` of a cluster.

use super::super::names::CLUSTER;
use crate::model::READY;
use crate::read::syntax::describe::{Built, Describer, Section, body, has, inner, lines};
use crate::read::syntax::tree::Kind;
use crate::read::{Description, Likeness};

pub(super) const OF_CLUSTER: Description = Description {
    recognize: |object| {
        let has_item = |list: &[Section], fields: [&str; 2]| fields.iter().all(|title| has(list, title));
        let is_part = !has(object, "Name")
            && (has_item(&conditions(object), ["Status", "Type"])
                || has_item(&within(&within(object, "Spec"), "Taints"), ["Effect", "Key"]));
        if is_part || has_item(object, ["Status", "Spec"]) { Likeness::Possible } else { Likeness::None }
    },
    read: |out, object| out.target(CLUSTER, object, &|out| cluster(out, object)),
};

/// The sections under `title`. Where the text starts below that title, they are among those given.
fn within<'a>(sections: &[Section<'a>], title: &str) -> Vec<Section<'a>> {
    let inside = inner(sections, title);
    if inside.is_empty() && !has(sections, "Name") { sections.to_vec() } else { inside }
}

fn conditions<'a>(cluster: &[Section<'a>]) -> Vec<Section<'a>> {
    within(&within(cluster, "Status"), "Conditions")
}

fn cluster(out: &mut Describer, cluster: &[Section]) -> Built {
    let (spec, conditions) = (within(cluster, "Spec"), conditions(cluster));
    let is_past_conditions = inner(cluster, "Status").last().is_some_and(|last| last.title > "Conditions");
    out.mark_excerpt(
        cluster,
        out.reaches_events(cluster) || is_past_conditions || conditions.iter().any(|field| field.is("Type", READY)),
    );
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
        out.records("taints", &within(&spec, "Taints"), &fields)
    })?;
    out.nest("status", Kind::Map, &|out| {
        out.records("conditions", &conditions, &[("Status", "status"), ("Type", "type")])
    })
}
