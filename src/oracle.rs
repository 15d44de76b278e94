//! Checks of each tuned path against its plain one, shared by the property tests and the fuzz target.

use std::fmt::Write;

use crate::diagnostic::{Code, Report};
use crate::model::{Machine, Policy};
use crate::read::syntax::Fault;
use crate::read::syntax::builder::{Builder, Sink};
use crate::read::syntax::tree::Node;
use crate::read::syntax::yaml::Readers;
use crate::source::Span;
use crate::{Action, Instant, Options, Source, read};

/// Every value of every document, with its place.
#[derive(Default)]
struct Dump {
    text: String,
    faults: Vec<Fault>,
    start: (usize, usize),
}

impl Dump {
    fn node(&mut self, node: Node) {
        let _ = match node.scalar() {
            Some(meaning) => writeln!(self.text, "{meaning:?} {:?} {:?}", node.text(), node.span()),
            None => writeln!(self.text, "{:?} {:?}", node.kind(), node.extent()),
        };
        node.children().for_each(|child| self.node(child));
        self.text.push(';');
    }
}

impl Sink for Dump {
    fn begin(&mut self) {
        self.start = (self.text.len(), self.faults.len());
    }

    fn restart(&mut self) {
        self.text.truncate(self.start.0);
        self.faults.truncate(self.start.1);
    }

    fn item(&mut self, _: Node, _: Node) -> bool {
        false
    }

    fn document(&mut self, root: Node) {
        self.node(root);
    }

    fn fault(&mut self, fault: &Fault, _: Span) {
        self.faults.push(fault.clone());
    }
}

fn dump(text: &str, readers: Readers) -> Dump {
    let mut dump = Dump::default();
    read::read_text(&mut Builder::new(text, true, &mut dump), text, readers);
    dump
}

/// Panics unless the fast reader gives what the general parser alone gives: the same values at the same places, the
/// same objects and the same diagnostics. Where the general parser refuses the text, so must the fast reader, unless
/// the text is one of those that only kubectl and the fast reader accept. Returns whether the text was readable.
pub fn readers_agree(text: &str) -> bool {
    let [fast, general] = [Readers::Both, Readers::GeneralOnly].map(|readers| dump(text, readers));
    if let Some(fault) = general.faults.first() {
        assert!(
            !fast.faults.is_empty() || only_kubectl_accepts(text, fault),
            "only the fast reader accepts {text:?}: {fault:?}"
        );
        return false;
    }
    assert!(fast.faults.is_empty(), "only the fast reader refuses {text:?}: {:?}", fast.faults);
    for (fast, general) in fast.text.lines().zip(general.text.lines()) {
        assert_eq!(fast, general, "{text:?}");
    }
    assert_eq!(fast.text.len(), general.text.len(), "{text:?}");
    let [fast, general] = [Readers::Both, Readers::GeneralOnly].map(|readers| {
        let (sources, mut report) = ([Source::text(text)], Report::default());
        let options = Options::at(Instant::default());
        let found =
            read::read_with(&sources, read::Loader::new(&options, read::Scope::Workloads, &mut report), readers);
        format!("{found:?} {:?}", report.finish(&sources))
    });
    assert_eq!(fast, general, "{text:?}");
    true
}

/// Panics unless the sieve found the `actions` that each policy gives when asked by itself. Every run in a test or
/// under the fuzzer passes through here.
pub(crate) fn evaluators_agree(policies: &[Policy], cluster: &Machine, actions: &[(usize, Action)]) {
    let plain = policies.iter().enumerate().filter_map(|(number, policy)| Some((number, policy.action(cluster)?)));
    assert_eq!(actions, plain.collect::<Vec<_>>(), "{cluster:?} {policies:?}");
}

/// The general parser holds to YAML 1.2 where kubectl does not: on the indentation of quoted and bracketed values, on
/// tabs, on characters and escapes that JSON allows, and on what may follow a JSON value.
fn only_kubectl_accepts(text: &str, fault: &Fault) -> bool {
    let signs = ["not indented", "tab", "unprintable", "byte order mark", "invalid Unicode"];
    let is_whole = |(bracket, _)| dump(&text[..=bracket], Readers::GeneralOnly).faults.is_empty();
    let line_end = text[fault.span.end..].find('\n').map_or(text.len(), |length| fault.span.end + length);
    let follows_value = || text[..line_end].match_indices(['}', ']']).any(is_whole);
    fault.code == Code::SyntaxError && (signs.iter().any(|sign| fault.message.contains(sign)) || follows_value())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    const DOCUMENTS: &[&str] = &[
        include_str!("../tests/cases/syntax/block.yaml"),
        include_str!("../tests/cases/syntax/flow.yaml"),
        include_str!("../tests/cases/syntax/list.json"),
        include_str!("../tests/cases/syntax/pairs.json"),
        include_str!("../tests/samples/karmada/get-policies.yaml"),
    ];
    const SPLINTERS: &[&str] = &[
        "", " ", "  ", "\n", "\r\n", "\t", ": ", ":", "- ", "-", " #", "#", "'", "\"", "\\", "[", "]", "{", "}", ",",
        "|", ">-", "&a ", "*a", "<<: ", "? ", "!!str ", "é", "😀", "---\n", "~",
    ];

    #[test]
    fn the_readers_agree_on_whole_documents() {
        let nodes = include_str!("../tests/samples/kubernetes/get-node-managed-fields.yaml");
        for text in DOCUMENTS.iter().chain([&nodes]) {
            assert!(super::readers_agree(text) && super::readers_agree(&text.replace('\n', "\r\n")));
        }
    }

    #[test]
    fn a_bracketed_key_is_no_json_value() {
        assert!(!super::readers_agree("---\t[]:"));
    }

    #[test]
    fn three_dots_start_no_key() {
        assert!(!super::readers_agree("... a: b"));
    }

    fn word(words: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
        prop::sample::select(words)
    }

    fn joined(
        item: impl Strategy<Value = impl AsRef<str> + std::fmt::Debug>,
        most: usize,
    ) -> impl Strategy<Value = String> {
        prop::collection::vec(item, 0..=most)
            .prop_map(|items| items.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", "))
    }

    const VALUES: &[&str] = &["a", "b", "'1'", "'2'", "''", "'?'"];
    const TYPES: &[&str] = &["Ready", "DNS"];
    const STATUSES: &[&str] = &["'True'", "'False'", "Unknown", "odd"];

    fn policy() -> impl Strategy<Value = String> {
        let operator = || word(&["In", "In", "NotIn", "NotIn", "Exists", "DoesNotExist", "Gt", "in"]);
        let expressions = |keys| {
            let parts = (word(keys), operator(), joined(word(VALUES), 2));
            joined(
                parts.prop_map(|(key, test, values)| format!("{{key: {key}, operator: {test}, values: [{values}]}}")),
                2,
            )
        };
        let conditions = || {
            let parts = (word(TYPES), operator(), joined(word(STATUSES), 2));
            joined(
                parts.prop_map(|(name, test, values)| {
                    format!("{{conditionType: {name}, operator: {test}, statusValues: [{values}]}}")
                }),
                2,
            )
        };
        let names = || joined(word(&["m0", "m1"]), 1);
        let parts = (
            expressions(&["env", "region"]),
            expressions(&["region", "zone", "city"]),
            names(),
            names(),
            conditions(),
            conditions(),
        );
        parts.prop_map(|(labels, fields, names, exclude, add, remove)| {
            format!(
                "spec: {{targetClusters: {{labelSelector: {{matchExpressions: [{labels}]}}, clusterNames: [{names}], \
                 fieldSelector: {{matchExpressions: [{fields}]}}, exclude: [{exclude}]}}, addOnConditions: [{add}], \
                 removeOnConditions: [{remove}], taints: [{{key: k, effect: NoSchedule}}]}}"
            )
        })
    }

    fn cluster() -> impl Strategy<Value = String> {
        let conditions = joined(
            (word(TYPES), word(STATUSES)).prop_map(|(name, status)| format!("{{type: {name}, status: {status}}}")),
            3,
        );
        (word(&["env", "region"]), word(VALUES), word(VALUES), joined(word(VALUES), 2), conditions).prop_map(|(key, value, region, zones, conditions)| {
            format!("labels: {{{key}: {value}}}}}\nspec: {{region: {region}, zones: [{zones}]}}\nstatus: {{conditions: [{conditions}]}}")
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, ..crate::seeded() })]

        #[test]
        fn the_sieve_agrees_with_the_plain_rules(policies in prop::collection::vec(policy(), 0..140), clusters in prop::collection::vec(cluster(), 20)) {
            let head = "apiVersion: policy.karmada.io/v1alpha1\nkind: ClusterTaintPolicy";
            let policies = policies.iter().enumerate().map(|(n, spec)| format!("{head}\nmetadata: {{name: p{n}}}\n{spec}\n---\n"));
            let clusters = clusters.iter().enumerate().map(|(n, rest)| format!("kind: Cluster\nmetadata: {{name: m{n}, {rest}\n---\n"));
            let result = crate::evaluate(&[crate::Source::text(policies.chain(clusters).collect::<String>())], &crate::Options::at(Default::default()));
            assert!(result.targets.len() == 20 && result.diagnostics.iter().all(|found| found.severity != crate::Severity::Error));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1500, ..crate::seeded() })]

        #[test]
        fn the_readers_agree_on_damaged_documents(
            document in prop::sample::select(DOCUMENTS),
            edits in prop::collection::vec((any::<usize>(), 0..3_usize, prop::sample::select(SPLINTERS)), 1..3),
        ) {
            let mut text = document.to_owned();
            for (at, length, splinter) in edits {
                let start = text.floor_char_boundary(at % text.len());
                text.replace_range(start..text.floor_char_boundary(start + length), splinter);
            }
            super::readers_agree(&text);
        }
    }
}
