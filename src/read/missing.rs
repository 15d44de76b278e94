//! Tells what an input leaves out: lines of dots, text that was cut off, and the unknown parts of targets.

use super::decode::excerpt::is_live;
use super::syntax::Fault;
use super::syntax::builder::Flaw;
use super::syntax::describe::{CUT_OFF, EXCERPT};
use super::syntax::tree::Node;
use crate::diagnostic::phrase::{Choices, Listed};
use crate::diagnostic::{Code, Report, Severity};
use crate::model::{Object, Target, Unknown, Workload};
use crate::position::{Site, Span};
use crate::text::Text;

/// The key under which `trim` lists the parts of a target that its input did not show.
pub(crate) const UNKNOWN_PARTS: &str = "(unknown)";
const UNKNOWN: &str = "what is not shown adds no taint and removes none";

/// `needs_whole` is for a fleet, which stores what it is given.
pub(super) fn report_flaw(flaw: Flaw, site: Site, needs_whole: bool, report: &mut Report) {
    let (code, message, consequence) = match flaw {
        Flaw::QuietDots => return,
        Flaw::Dots => (Code::PartMissing, "these dots stand for lines that were left out", UNKNOWN),
        Flaw::NoListStart => (Code::PartMissing, "this list starts in the middle", "its earlier items are missing"),
        Flaw::NoListEnd => (
            Code::PartMissing,
            "this list is cut off: kubectl prints `kind: List` after the items",
            "its last item may be incomplete, and later ones are missing",
        ),
        Flaw::NoLogEnd => (
            Code::PartMissing,
            "this dump is cut off: kubectl prints an END line after each log",
            "the objects after this line are missing",
        ),
        Flaw::NoManifest => (
            Code::PartMissing,
            "this is Helm's summary of a release, with no MANIFEST; use the output of `helm template` or `helm get manifest`",
            "it is left out",
        ),
        Flaw::Null => (
            Code::PartMissing,
            "jq prints `null` for an object that lacks the field, such as one with no taints; paste whole objects",
            "that object is left out",
        ),
        Flaw::DocumentEnd => (
            Code::MissingSeparator,
            "kubectl splits documents only at `---`, and silently drops what follows `...`",
            "it is read here, but would not be applied",
        ),
        Flaw::BareReturns => (
            Code::MissingSeparator,
            "these lines end in a bare carriage return, so kubectl does not see this `---`; use line feeds",
            "what follows is read here, but would not be applied",
        ),
        Flaw::Stray => (
            Code::PartMissing,
            "this part of `kubectl describe` shows no taints, conditions or `Tolerations:`; paste all of it",
            "it is left out",
        ),
    };
    let severity = if needs_whole && flaw == Flaw::Dots { Severity::Error } else { Severity::Warning };
    let finding = report.add(severity, code, site, format_args!("{message}")).consequence(consequence);
    if flaw == Flaw::DocumentEnd {
        finding.replace_with("---");
    }
}

/// Makes an excerpt of an object that has dots in it or next to it. `gaps` are their offsets, in order.
pub(super) fn mark_gaps(
    object: &mut Object,
    node: Node,
    gaps: &[usize],
    source: usize,
    report: &mut Report,
) -> Option<()> {
    gaps.first()?;
    let (text, extent) = (node.source_text()?, node.extent()?);
    let start = text.get(..extent.start)?.trim_ascii_end().len();
    let end = text.len() - text.get(extent.end..)?.trim_ascii_start().len();
    let gap = *gaps.get(gaps.partition_point(|&gap| gap < start)).filter(|&&gap| gap < end)?;
    if let Object::Target(target) = object {
        target.unknown = Unknown::ALL;
    } else {
        let (id, site) = (object.id(), Site { source: Some(source), span: Some(Span::at(gap)) });
        let message = format_args!("lines of {id} are left out, and the result rests on those that are shown");
        report.add(Severity::Info, Code::PartMissing, site, message).about(&id);
    }
    Some(())
}

/// A running workload's tolerations come late in its text, so one that is cut off seems to have none.
pub(super) fn check_workload(Workload { id, site, .. }: &Workload, node: Node, report: &mut Report) {
    let [status, mark] = node.pick(["status", EXCERPT]);
    let is_cut_off = mark.map_or_else(
        || status.is_none() && node.has_any(&["spec.containers"]) && is_live(node),
        |mark| mark.text() == CUT_OFF,
    );
    if is_cut_off || mark.is_some() {
        let (severity, what) =
            if is_cut_off { (Severity::Warning, "looks cut off") } else { (Severity::Info, "is an excerpt") };
        let finding = report.add(severity, Code::PartMissing, *site, format_args!("the text of {id} {what}"));
        finding.about(id).consequence("it may have a node, selectors or tolerations that are not shown");
    }
}

/// What to say in place of a syntax error at the very end of JSON that has brackets open.
pub(super) fn early_end(text: &str, region: Span, fault: &Fault) -> Option<&'static str> {
    let json = region.of(text).trim_ascii();
    let count = |brackets: [u8; 2]| json.bytes().filter(|byte| brackets.contains(byte)).count();
    let is_at_end = fault.code == Code::SyntaxError && fault.span.end >= Span::within(text, json).end;
    (is_at_end && json.starts_with(['{', '[']) && count(*b"{[") > count(*b"}]"))
        .then_some("this JSON is cut off: it ends before its brackets close")
}

/// One diagnostic for all the targets that lack the same parts.
pub(super) fn report_targets(targets: &[Target], report: &mut Report) {
    let mut groups: Vec<(String, bool, &Target, Vec<Text>)> = Vec::new();
    for target in targets.iter().filter(|target| target.unknown.is_any()) {
        let Unknown { conditions, taints, labels, is_cut_off, is_told, .. } = target.unknown;
        let ready = format!("the {} condition", target.ready_type());
        let parts = [
            (taints && target.taints.is_empty(), "the taints"),
            (labels && target.labels.is_empty(), "the labels"),
            (conditions && target.conditions.is_empty(), "the conditions"),
            (conditions && !target.conditions.is_empty() && target.ready().is_none(), &*ready),
        ];
        let lacking: Vec<&str> = parts.iter().filter(|(lacks, _)| *lacks).map(|(_, part)| *part).collect();
        let parts = Choices(if lacking.is_empty() { &["all"] } else { &lacking }).to_string();
        let warns = is_cut_off || lacking.contains(&&*ready);
        if is_told && !warns {
            continue;
        }
        match groups.iter_mut().find(|group| group.0 == parts && group.1 == warns) {
            Some((.., names)) => names.push(target.name.clone()),
            None => groups.push((parts, warns, target, vec![target.name.clone()])),
        }
    }
    for (parts, warns, first, names) in groups {
        let (severity, subject) =
            if warns { (Severity::Warning, "the text looks cut off, and") } else { (Severity::Info, "the input") };
        let message = format_args!("{subject} does not show {parts} of {}", Listed(&names));
        report.add(severity, Code::PartMissing, first.site, message).about(&first.id()).consequence(UNKNOWN);
    }
}
