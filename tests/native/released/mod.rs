//! Every public item of the released crate, used as an outside program uses it. If a change breaks anything here, it
//! breaks such a program too: add to these tests, and never adapt them.

use std::marker::PhantomData;
use std::panic::{RefUnwindSafe, UnwindSafe};

use kubetaint::Source;
use serde::Serialize;
use serde_json::Value;

/// Pins the exact type of each field, and compares the field with the JSON after `=`.
macro_rules! fields {
    ($value:expr; $($field:tt: $type:ty $(= $expected:tt)?),+ $(,)?) => {{
        let value = &$value;
        $(
            let _: std::marker::PhantomData<$type> = crate::released::type_of(&value.$field);
            $(assert_eq!(crate::released::wire(&value.$field), serde_json::json!($expected), stringify!($field));)?
        )+
    }};
}

/// Pins the exact type of a function, and gives the function.
macro_rules! signature {
    ($function:expr => $type:ty) => {{
        let function: $type = $function;
        function
    }};
}

/// Compiles only if each type meets the bounds, and has every auto trait.
macro_rules! implements {
    ([$($bounds:tt)+]: $($type:ty),+ $(,)?) => {
        const _: () = {
            const fn holds<T: $($bounds)+ + crate::released::AutoTraits>() {}
            $(holds::<$type>();)+
        };
    };
}

mod codes;
mod diagnostics;
mod fleet;
mod operations;
mod traits;
mod utilities;
mod values;

trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

/// Unlike a typed reference, this allows no coercion, so `String` does not pass for `str`.
fn type_of<T>(_: &T) -> PhantomData<T> {
    PhantomData
}

fn wire(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

const CLUSTER: &str = "
kind: Cluster
metadata: {name: tokyo}
spec: {taints: [{key: manual, effect: PreferNoSchedule}]}
status: {conditions: [{type: Ready, status: 'True'}, {type: Dns, status: 'False'}]}";

const POLICY: &str = "
apiVersion: policy.karmada.io/v1alpha1
kind: ClusterTaintPolicy
metadata: {name: dns}
spec:
  addOnConditions: [{conditionType: Dns, operator: In, statusValues: ['False']}]
  removeOnConditions: [{conditionType: Dns, operator: In, statusValues: ['True']}]
  taints: [{key: dns, effect: NoExecute}]";

const BINDING: &str = "
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: {name: web, namespace: shop}
spec:
  clusters: [{name: tokyo}]
  placement:
    clusterTolerations: [{key: dns, operator: Exists, effect: NoExecute, tolerationSeconds: 120}]";

const NOW: &str = "2026-03-02T08:00:00Z";

/// A cluster whose DNS is down, the policy that taints it, and a binding that runs there.
fn outage() -> [Source<'static>; 3] {
    [CLUSTER, POLICY, BINDING].map(Source::text)
}
