//! What an operator might ask before it taints a node: which of its pods would be evicted, and when?
//!
//! The values are those that a client such as `kube` lists. No text is made of them.

use std::time::SystemTime;

use k8s_openapi::api::core::v1::{Node, Pod, PodSpec, Toleration};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kubetaint::model::Target;
use kubetaint::{Effect, Options, Source, Taint, place};

fn named(name: &str) -> ObjectMeta {
    ObjectMeta { name: Some(name.into()), ..ObjectMeta::default() }
}

fn pod(name: &str, tolerations: Vec<Toleration>) -> Pod {
    let spec = PodSpec { node_name: Some("worker-1".into()), tolerations: Some(tolerations), ..PodSpec::default() };
    Pod { metadata: named(name), spec: Some(spec), status: None }
}

fn main() -> Result<(), kubetaint::Error> {
    let node = Node { metadata: named("worker-1"), ..Node::default() };
    let grace = Toleration {
        key: Some("maintenance".into()),
        effect: Some("NoExecute".into()),
        toleration_seconds: Some(120),
        ..Toleration::default()
    };
    let pods = [pod("web", Vec::new()), pod("database", vec![grace])];

    let mut tainted = Target::try_from(&node)?;
    tainted.taints.push(Taint::new("maintenance", "", Effect::NoExecute));
    let update = Node::from(&tainted);

    let sources: Vec<Source> = pods.iter().map(Source::from).chain([Source::from(&update)]).collect();
    for eviction in place(&sources, &Options::at(SystemTime::now().into())).evictions {
        println!("{} is evicted from {} after {} s", eviction.workload, eviction.target, eviction.after_seconds);
    }
    Ok(())
}
