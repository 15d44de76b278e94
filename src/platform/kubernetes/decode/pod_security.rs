//! The Pod Security Standards: which field, if any, keeps a pod out of a namespace that enforces a level.

use super::super::pod::PodSpec;
use crate::read::Schema;
use crate::read::syntax::tree::Node;

pub(super) const CONTEXT: Schema = Schema::of(&[
    "privileged",
    "allowPrivilegeEscalation",
    "runAsNonRoot",
    "runAsUser",
    "procMount",
    "capabilities.add[]",
    "capabilities.drop[]",
    "seccompProfile.type",
    "appArmorProfile.type",
    "seLinuxOptions.type",
    "seLinuxOptions.user",
    "seLinuxOptions.role",
    "windowsOptions.hostProcess",
    "sysctls[].name",
]);

const CAPABILITIES: &str =
    "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT";
const SELINUX_TYPES: &str = "container_t container_init_t container_kvm_t container_engine_t";
const SYSCTLS: &str = "kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.ip_local_reserved_ports \
    net.ipv4.ip_unprivileged_port_start net.ipv4.ping_group_range net.ipv4.tcp_syncookies net.ipv4.tcp_fin_timeout \
    net.ipv4.tcp_keepalive_time net.ipv4.tcp_keepalive_intvl net.ipv4.tcp_keepalive_probes net.ipv4.tcp_rmem net.ipv4.tcp_wmem";

/// Fields of a security context, each with the values that the level `baseline` allows it.
const BASELINE: [(&str, &str); 10] = [
    ("privileged", "false"),
    ("capabilities.add", CAPABILITIES),
    ("procMount", "Default"),
    ("seccompProfile.type", "RuntimeDefault Localhost"),
    ("appArmorProfile.type", "RuntimeDefault Localhost"),
    ("seLinuxOptions.type", SELINUX_TYPES),
    ("seLinuxOptions.user", ""),
    ("seLinuxOptions.role", ""),
    ("windowsOptions.hostProcess", "false"),
    ("sysctls", SYSCTLS),
];

fn is_among(word: &str, allowed: &str) -> bool {
    word.is_empty() || allowed.split(' ').any(|own| own == word)
}

/// The value at a path, or each item there. A sysctl goes by its name.
fn values<'d>(context: Option<Node<'d>>, path: &str) -> impl Iterator<Item = &'d str> + use<'d> {
    let value = context.and_then(|own| own.at(path)).filter(|own| !own.is_null());
    let items = value.into_iter().flat_map(Node::children).map(|item| item.get("name").unwrap_or(item));
    value.filter(|own| own.scalar().is_some()).into_iter().chain(items).map(Node::text)
}

fn breaks_baseline(context: Node) -> Option<&'static str> {
    let breaks = |(path, allowed): &(&str, &str)| values(Some(context), path).any(|own| !is_among(own, allowed));
    BASELINE.into_iter().find(breaks).map(|(path, _)| path)
}

/// What a container leaves out, it has from its pod.
fn breaks_restricted(own: Option<Node>, pod: Option<Node>) -> Option<&'static str> {
    let inherited = |path| values(own, path).chain(values(pod, path)).next();
    match () {
        () if values(own, "allowPrivilegeEscalation").next() != Some("false") => Some("allowPrivilegeEscalation"),
        () if values(own, "capabilities.drop").all(|name| name != "ALL") => Some("capabilities.drop"),
        () if values(own, "capabilities.add").any(|name| name != "NET_BIND_SERVICE") => Some("capabilities.add"),
        () if inherited("runAsNonRoot") != Some("true") => Some("runAsNonRoot"),
        () if inherited("runAsUser") == Some("0") => Some("runAsUser"),
        () => inherited("seccompProfile.type").is_none().then_some("seccompProfile"),
    }
}

/// For the levels `baseline` and `restricted`.
pub(super) fn violations(spec: Node, pod: &PodSpec, has_odd_volume: bool) -> [Option<&'static str>; 2] {
    let [context, pid, ipc, containers, init] =
        spec.pick(["securityContext", "hostPID", "hostIPC", "containers", "initContainers"]);
    let contexts = || containers.into_iter().chain(init).flat_map(Node::children).map(|own| own.get("securityContext"));
    let is_true = |flag: Option<Node>| flag.is_some_and(|own| own.text() == "true");
    let signs = [
        (pod.host_network, "hostNetwork"),
        (is_true(pid), "hostPID"),
        (is_true(ipc), "hostIPC"),
        (pod.has_host_path, "hostPath"),
        (!pod.host_ports.is_empty(), "hostPort"),
    ];
    let on_host = signs.into_iter().find_map(|(applies, field)| applies.then_some(field));
    let baseline = on_host.or_else(|| contexts().chain([context]).flatten().find_map(breaks_baseline));
    let restricted = baseline.or_else(|| contexts().find_map(|own| breaks_restricted(own, context)));
    [baseline, restricted.or(has_odd_volume.then_some("volumes"))]
}
