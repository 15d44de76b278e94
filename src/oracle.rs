//! The checks of the readers, shared by the property tests and the fuzz target.

use std::fmt::Write;

use crate::diagnostic::{Code, Report};
use crate::eval::Trigger;
use crate::options::Options;
use crate::platform::{self, CATALOG};
use crate::position::Span;
use crate::read::syntax::Fault;
use crate::read::syntax::builder::Sink;
use crate::read::syntax::tree::Node;
use crate::read::syntax::yaml::Readers;
use crate::read::{self, Source};
use crate::time::Instant;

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
    read::text::read_source(&Source::text(text), &CATALOG, readers, &mut dump);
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
        let found = read::Loader::new(&CATALOG, &options, read::Scope::Workloads, &mut report).load(&sources, readers);
        format!("{found:?} {:?}", report.finish(&sources))
    });
    assert_eq!(fast, general, "{text:?}");
    true
}

/// Panics unless each scheduler's message in the text has a reason, and lies within the text.
pub fn messages_are_whole(text: &str) {
    for message in crate::api::place(&[Source::text(text)], &Options::at(Instant::default())).messages {
        let is_within = message.site.span.is_some_and(|span| text.get(span.start..span.end).is_some());
        assert!(is_within && !message.blames.is_empty(), "{message:?} in {text:?}");
    }
}

/// Panics if a target changes although its conditions are not shown, or has unknown parts that nothing reports.
pub fn unknown_is_not_false(text: &str) {
    let (sources, mut report, options) = ([Source::text(text)], Report::default(), Options::at(Instant::default()));
    let found =
        read::Loader::new(&CATALOG, &options, read::Scope::Workloads, &mut report).load(&sources, Readers::Both);
    let telling = [Code::PartMissing, Code::Excerpt, Code::NodeGroup, Code::TaintCommand, Code::LimitExceeded];
    let is_told = report.finish(&sources).iter().any(|own| telling.contains(&own.code));
    let mut controllers = platform::controllers(&found.resources, &options);
    for target in found.targets.iter().filter(|target| target.unknown.is_any()) {
        assert!(is_told, "{text:?}");
        if target.unknown.conditions && target.unknown.cordon && target.conditions.is_empty() && !target.unschedulable {
            assert_eq!(controllers.reconcile(target, options.now, Trigger::Policies).changes, [], "{text:?}");
        }
    }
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
        include_str!("../tests/cases/excerpts/medley.yaml"),
    ];
    const EVENTS: &[&str] = &[
        include_str!("../tests/cases/pending/event-line.txt"),
        include_str!("../tests/cases/pending/event-in-describe-pod.txt"),
        include_str!("../tests/cases/pending/pod-status.yaml"),
    ];
    const EXCERPTS: &[&str] = &[
        include_str!("../tests/cases/partial/cut-describe-drops-taints.txt"),
        include_str!("../tests/cases/partial/dots-in-yaml.yaml"),
        include_str!("../tests/cases/partial/list-cut-off.yaml"),
        include_str!("../tests/cases/partial/yaml-after-describe.txt"),
        include_str!("../tests/samples/kubernetes/describe-pod.txt"),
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
    fn the_readers_agree_on_what_only_yaml_1_1_allows() {
        for text in
            ["a: [-, {b: -}, -]\nc: [ -]\n", "a: \"é\"# é\nb: [x,#c\n 'y'#d\n ]#e\nf: 'g\"#h'\n", "a: |#b\n  c\n"]
        {
            assert!(super::readers_agree(text), "{text}");
        }
    }

    #[test]
    fn a_tab_on_an_empty_line_is_refused_where_kubectl_refuses_it() {
        for text in ["a: b\n\t\nc: d", "a: 'b'\n \t\nc: d", "a:\n\t\n  b: c", "a: b\n\t# c\nd: e", "a: b\n\t\n"] {
            assert!(!super::readers_agree(text), "{text}");
        }
        for text in ["a:\n  b: c\n   \t\nd: e", "a: [b,\n\t\n c]", "a: |\n  x\n  \t\n  y", "{\n\t\n}\n\t\n"] {
            assert!(super::readers_agree(text), "{text}");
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

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1500, ..crate::seeded() })]

        #[test]
        fn a_damaged_scheduler_message_is_read_without_a_panic(
            document in prop::sample::select(EVENTS),
            (at, splinter) in (0..250_usize, prop::sample::select(SPLINTERS)),
        ) {
            let mut text = document.to_owned();
            text.insert_str(text.len().saturating_sub(at), splinter);
            super::messages_are_whole(&text);
        }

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

        #[test]
        fn damaged_excerpts_change_nothing_unseen(
            document in prop::sample::select(EXCERPTS),
            (at, length) in (any::<usize>(), 0..400_usize),
            splinter in prop::sample::select(&["", "\n...\n", "\n  …\n", "\n# ...\n", "\r", "\nTaints:  é", "\n- "][..]),
        ) {
            let mut text = document.to_owned();
            let start = text.floor_char_boundary(at % text.len());
            text.replace_range(start..text.floor_char_boundary(start + length), splinter);
            super::unknown_is_not_false(&text);
        }
    }
}
