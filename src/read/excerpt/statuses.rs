//! Bare statuses and conditions.

use serde_json::Value;

use super::super::decode::Field;
use super::super::loader::{Context, Loader};
use super::super::syntax::graft::Part;
use super::super::syntax::tree::{Kind, Node};
use super::super::{ApiResource, Likeness, Scope};
use crate::diagnostic::{Code, Severity};
use crate::model::{Object, Target};
use crate::position::Site;

impl Loader<'_> {
    pub(super) fn bare_conditions(&mut self, root: Node, conditions: &[Node], context: Context) -> Option<Likeness> {
        if let Some(known) = self.catalog.workload_with(conditions).filter(|_| self.scope != Scope::Documents) {
            self.part_of(known, root, ("status.conditions", Part::List(conditions)));
            return None;
        }
        let (known, likeness) = self.catalog.by_conditions(conditions)?;
        if root.kind() == Kind::List {
            self.note_status(known, root);
        }
        let mut decoder = self.decoder(root, Some(known), context);
        let mut target = decoder.blank_target(known.as_target()?);
        for &condition in conditions {
            decoder.condition(&Field::given(condition), known.as_target()?, &mut target);
        }
        let refused = decoder.refused;
        self.keep_status(target, root, refused);
        Some(likeness)
    }

    /// `jq '.status.conditions[]'` prints one status as several values. A type that comes again starts the next.
    pub(super) fn lone_condition(&mut self, node: Node, context: Context) {
        /// No real status is longer, and searching one that is would be slow.
        const MANY: usize = 64;
        let (source, sure) = (self.session.source, self.catalog.by_conditions(&[node]));
        let is_open = sure.is_none_or(|(_, likeness)| likeness != Likeness::Sure);
        let earlier = self.progress.lone_workload.take().filter(|(own, _)| *own == source && is_open);
        if let Some(known) = self.catalog.workload_with(&[node]).or(earlier.map(|(_, known)| known)) {
            self.progress.lone_workload = Some((source, known));
            return self.part_of(known, node, ("status.conditions", Part::List(&[node])));
        }
        let before = self.inventory.targets.len();
        let likeness = self.bare_conditions(node, &[node], context);
        let targets = &mut self.inventory.targets;
        let continues = self.progress.lone == Some((self.session.source, before)) && targets.len() > before;
        if let ([.., status, new], true) = (targets.as_mut_slice(), continues)
            && status.conditions.len() < MANY
            && status.conditions.iter().all(|known| &*known.condition_type != node.text_at("type"))
        {
            status.conditions.append(&mut new.conditions);
            if likeness == Some(Likeness::Sure) {
                (status.kind, status.ready_type) = (new.kind.clone(), new.ready_type);
            }
            targets.pop();
            self.inventory.join_last_written();
        }
        let count = self.inventory.targets.len();
        if let Some((known, _)) = sure.filter(|_| count > before) {
            self.note_status(known, node);
        }
        if count > before || continues {
            self.progress.lone = Some((self.session.source, count));
        }
    }

    /// A bare status is no document, so a fleet is left to refuse it.
    fn keep_status(&mut self, mut target: Target, node: Node, refused: bool) {
        target.unknown.is_told = true;
        if self.scope != Scope::Documents {
            self.keep(Object::Target(target), Value::Null, node.extent(), refused);
        } else if !refused {
            self.inventory.targets.push(target);
        }
    }

    pub(super) fn bare_status(&mut self, status: Node, conditions: Node, context: Context) -> Option<()> {
        let (known, _) = self.catalog.by_conditions(&conditions.children().collect::<Vec<_>>())?;
        self.note_status(known, status);
        let mut decoder = self.decoder(status, Some(known), context);
        let (target, refused) = (decoder.status(&Field::given(status), known.as_target()?), decoder.refused);
        self.keep_status(target, status, refused);
        Some(())
    }

    pub(super) fn note_status(&mut self, known: &ApiResource, node: Node) {
        if self.scope != Scope::Documents {
            let site = Site { source: Some(self.session.source), span: node.span() };
            let unknown = "its name, its labels and the taints that it has already are unknown";
            let message = format_args!("this has no `kind`, and is taken for `status` of a {}; {unknown}", known.kind);
            self.session.report.add_unless_last(Severity::Info, Code::Excerpt, site, message);
        }
    }
}

pub(super) fn is_condition(node: Node) -> bool {
    let is_word = |name| node.get(name).is_some_and(|value| !matches!(value.kind(), Kind::Map | Kind::List));
    is_word("type") && is_word("status") && node.get("kind").is_none()
}
