//! Takes each tree from the readers, finds the objects in it, and has them decoded.

use std::fmt::Arguments;

use serde_json::Value;

use super::decode::{Decoder, Field, Interner, Remembered, Session};
use super::digest;
use super::excerpt::Progress;
use super::inventory::{Document, Inventory, Lengths, Written};
use super::json::{self, Paths};
use super::mask::{Aliases, Masks};
use super::syntax::Fault;
use super::syntax::builder::{Flaw, Sink};
use super::syntax::describe::{ELIDED, EXCERPT};
use super::syntax::tree::{Kind, Node};
use super::syntax::yaml::Readers;
use super::{ApiResource, Catalog, Content, Role, Scope, Source, culprit, missing, text};
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Checkpoint, Code, Ref, Report, Severity};
use crate::model::{Details, Message, Object, Resource, Unknown, Unread, Workload};
use crate::options::Options;
use crate::position::{Origin, Site, Span};
use crate::text::Text;

/// The annotation that lists the codes of warnings that are not wanted for its object.
pub(crate) const SILENCE: &str = "kubetaint/ignore";
const UNREAD: &str = "this document is left out";

/// What an object's surroundings say about it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'t> {
    /// The `kind` of a typed list, without `List`.
    kind: &'t str,
    api_version: &'t str,
    /// Inside a list or wrapper, where an object need not name its own version.
    nested: bool,
    /// It is read by a row that is not its kind's own.
    is_adopted: bool,
}

impl<'t> Context<'t> {
    pub const NESTED: Self = Self { kind: "", api_version: "", nested: true, is_adopted: false };

    fn within(list: Node<'t>) -> Self {
        let kind = list.text_at("kind").strip_suffix("List").unwrap_or_default();
        Self { kind, api_version: if kind.is_empty() { "" } else { list.text_at("apiVersion") }, ..Self::NESTED }
    }
}

pub(crate) struct Loader<'l> {
    pub(super) catalog: &'l Catalog,
    pub(super) scope: Scope,
    pub(super) session: Session<'l>,
    pub(super) inventory: Inventory,
    text: Option<&'l str>,
    is_oversized: bool,
    /// How things stood when the document began.
    start: (Lengths, Checkpoint),
    pub(super) progress: Progress,
    pub(super) masks: Masks,
    /// They are there only while it is trimming.
    pub(super) aliases: Option<Aliases>,
    /// The offsets of the lines of dots in this source.
    gaps: Vec<usize>,
    /// The count of targets before the last item of a list, and whether a bracket closed that item.
    last_item: (usize, bool),
}

impl Sink for Loader<'_> {
    fn begin(&mut self) {
        self.start = (self.inventory.lengths(), self.session.report.checkpoint());
    }

    fn restart(&mut self) {
        self.inventory.truncate(self.start.0);
        self.session.report.roll_back(self.start.1);
    }

    /// An item with no kind of its own must wait for the list's kind and version, which may come after it.
    fn item(&mut self, root: Node, item: Node) -> bool {
        let has_kind = item.get("kind").is_some();
        let context = if has_kind { Context::NESTED } else { Context::within(root) };
        let ready = has_kind || !context.api_version.is_empty();
        if ready {
            self.object(item, context);
        }
        ready
    }

    fn document(&mut self, root: Node) {
        let overwritten = |(key, value): (Node, Node)| {
            value.is_streamed() && !root.get(key.text()).is_some_and(|last| last.is(value))
        };
        if root.entries().any(overwritten) {
            self.restart();
        }
        self.object(root, Context::default());
        self.check_list_end(root);
    }

    fn flaw(&mut self, flaw: Flaw, at: Span) {
        self.gaps.extend(matches!(flaw, Flaw::Dots | Flaw::QuietDots).then_some(at.start));
        let site = Site { source: Some(self.session.source), span: Some(at) };
        missing::report_flaw(flaw, site, self.scope == Scope::Documents, self.session.report);
    }

    fn command(&mut self, line: Span) {
        self.remember_command(line);
    }

    /// A fleet has no use for one.
    fn message(&mut self, message: Message) -> bool {
        let site = Site { source: Some(self.session.source), span: self.text.and(message.site().span) };
        self.inventory.messages.push(message.at(site));
        self.scope != Scope::Documents
    }

    fn fault(&mut self, fault: &Fault, region: Span) {
        let site = Site {
            source: Some(self.session.source),
            span: (self.text.is_some() || self.is_oversized).then_some(fault.span),
        };
        let blames = matches!(fault.code, Code::SyntaxError | Code::UnrecognizedInput);
        if self.text.is_some_and(|text| blames && self.salvage(text, region)) {
            return;
        }
        let text = self.text.filter(|_| blames && self.session.report.has_room(Severity::Error));
        if text.is_some_and(|text| region.of(text).contains("map[effect:")) {
            let message = format_args!("this is how Go prints a value, which is not read; {}", self.what_to_paste());
            self.session.report.error(Code::UnrecognizedInput, site, message).consequence(UNREAD);
            return;
        }
        let message = text.and_then(|text| missing::early_end(text, region, fault)).unwrap_or(&fault.message);
        match text.and_then(|text| culprit::blame(self.session.report, self.session.source, text, region, fault.span)) {
            Some(finding) => finding.consequence(UNREAD),
            None => self.session.report.error(fault.code, site, format_args!("{message}")).consequence(UNREAD),
        };
    }
}

impl<'l> Loader<'l> {
    pub fn new(catalog: &'l Catalog, options: &'l Options, scope: Scope, report: &'l mut Report) -> Self {
        let (annotations, taints_only) = (catalog.annotations(), scope == Scope::Taints);
        let session = Session {
            report,
            texts: Interner::default(),
            remembered: Remembered::default(),
            options,
            source: 0,
            annotations,
            taints_only,
        };
        let (inventory, start, gaps, last_item) = Default::default();
        Self {
            catalog,
            scope,
            session,
            inventory,
            text: None,
            is_oversized: false,
            start,
            gaps,
            last_item,
            progress: Progress::default(),
            masks: Masks::default(),
            aliases: None,
        }
    }

    /// Every usable object in `sources`. What is wrong with the others goes into the report.
    pub fn load(mut self, sources: &'l [Source], readers: Readers) -> Inventory {
        let start = self.session.report.checkpoint();
        self.read_all(sources, readers);
        // A piece that fits two platforms goes with the objects beside it, which may come after it.
        if self.progress.has_guessed && !self.progress.company.is_empty() {
            self.session.report.roll_back(start);
            (self.inventory, self.progress) = (Inventory::default(), self.progress.afresh());
            self.read_all(sources, readers);
        }
        self.apply_commands(sources);
        if self.scope == Scope::Apps {
            self.inventory.passed_over.clear();
        }
        self.inventory.settle(self.session.report);
        self.inventory
    }

    fn read_all(&mut self, sources: &'l [Source], readers: Readers) {
        for (number, source) in sources.iter().enumerate() {
            (self.session.source, self.text) = (number, source.as_text());
            self.gaps.clear();
            self.is_oversized = matches!(source.content, Content::Oversized);
            match &source.content {
                Content::Model(object) => self.model(object),
                _ => text::read_source(source, self.catalog, readers, self),
            }
        }
    }

    pub(super) fn decoder<'d>(
        &'d mut self,
        root: Node<'d>,
        known: Option<&ApiResource>,
        context: Context,
    ) -> Decoder<'d> {
        let decoder = Decoder { is_document: !context.nested, ..self.session.decoder(root) };
        let Some(&ApiResource { kind, namespaced, layout, .. }) = known else { return decoder };
        Decoder { kind, namespaced, layout, ..decoder }
    }

    fn model(&mut self, object: &Object) {
        let (id, site) = (object.id(), Site { source: Some(self.session.source), span: None });
        match self.catalog.refusal(object, self.session.options, self.scope) {
            Some(fault) => _ = self.session.report.error(Code::InvalidValue, site, format_args!("{fault}")).about(&id),
            None if self.scope == Scope::Taints && object.as_workload().is_some() => {
                self.inventory.passed_over.push(id.kind);
            }
            None => {
                let mut object = object.clone();
                if let Object::Target(target) = &mut object {
                    target.ready_type = self.catalog.target(&id.kind).map(|kind| kind.ready);
                }
                self.keep(object, Value::Null, None, false);
            }
        }
    }

    /// kubectl prints a list's `kind` after its items, so a list with none has lost its end.
    fn check_list_end(&mut self, root: Node) -> Option<()> {
        let [items, kind, version] = root.pick(["items", "kind", "apiVersion"]);
        let (items, (before, is_closed)) = (items?, self.last_item);
        let has_objects = !is_closed && self.inventory.lengths() != self.start.0;
        let is_open = items.kind() == Kind::List && !items.is_bracketed() && (version.is_some() || has_objects);
        let key = items.key_from(root)?.span().filter(|_| kind.is_none() && is_open)?;
        self.flaw(Flaw::NoListEnd, key);
        let last = self.inventory.targets.get_mut(before).filter(|last| !is_closed && last.ready().is_none())?;
        last.unknown = Unknown::ALL;
        Some(())
    }

    pub(super) fn what_to_paste(&self) -> String {
        self.catalog.what_to_paste(self.text.unwrap_or_default())
    }

    /// Takes the events out of a text that is no object, such as a line of a log that was cut off.
    fn salvage(&mut self, text: &str, region: Span) -> bool {
        let is_object = ["kind:", "\"kind\"", "spec:", "metadata:"].iter().any(|key| region.of(text).contains(key));
        let readers = self.catalog.message_readers.iter().filter(|_| !is_object);
        let found: Vec<_> = readers.flat_map(|reader| super::message_text::in_text(reader, text, region)).collect();
        found.into_iter().fold(false, |_, message| self.message(message))
    }

    pub(super) fn refuse(&mut self, code: Code, node: Node, message: Arguments) {
        let span = node.span().unwrap_or_default();
        self.fault(&Fault::new(code, span, message), node.extent().unwrap_or(span));
    }

    /// Takes the messages that an object holds, and says whether it is only an event.
    fn take_messages(&mut self, node: Node, kind: &str) -> bool {
        let mut found = Vec::new();
        let is_event = self
            .catalog
            .message_readers
            .iter()
            .any(|reader| super::message_text::in_object(reader, node, kind, &mut found));
        found.into_iter().all(|message| self.message(message)) && is_event
    }

    pub(super) fn object(&mut self, node: Node, context: Context) {
        let [own_kind, own_version, items, wrapped] = node.pick(["kind", "apiVersion", "items", "jsonData"]);
        if own_kind.is_none_or(|kind| kind.text() == "WatchEvent") && self.watch_event(node).is_some() {
            return;
        }
        if self.take_messages(node, own_kind.map_or("", Node::text)) {
            return;
        }
        if node.kind() == Kind::List {
            return self.items(node, Context { nested: true, ..context });
        }
        self.last_item =
            if context.nested { (self.inventory.targets.len(), node.is_bracketed()) } else { self.last_item };
        let kind = own_kind.map_or(context.kind, Node::text);
        let api_version = own_version.map_or(context.api_version, Node::text);
        if let Some(wrapped) = wrapped {
            self.object(wrapped, Context { nested: true, ..context });
        } else if kind == "List" && items.is_none() && node.get("status").is_some() {
            // The end of a List, copied along with the status of its last item.
            node.get("status").into_iter().for_each(|status| self.kindless(status, context));
        } else if items.is_some_and(|items| items.kind() == Kind::List) || kind.ends_with("List") {
            self.decoder(node, None, context).check_list();
            if let Some(items) = items.filter(|items| items.kind() == Kind::List) {
                self.items(items, Context::within(node));
            }
        } else if kind.is_empty() {
            self.kindless(node, context);
        } else if let Some(known) = self.catalog.find(kind, api_version) {
            if !context.nested {
                self.pieces_beside(node, known);
            }
            self.known(node, known, context);
        } else {
            let before = self.inventory.unread.len();
            self.other_kind(node, kind, api_version, context);
            (self.inventory.unread.len() > before).then(|| self.keep_unread(node));
        }
    }

    /// The object of an `ERROR` is a `Status`, and that of a `BOOKMARK` holds nothing.
    fn watch_event(&mut self, node: Node) -> Option<()> {
        let (object, before) = (node.get("object").filter(|own| own.kind() == Kind::Map)?, self.inventory.lengths());
        match node.text_at("type") {
            "BOOKMARK" => {}
            "ADDED" | "MODIFIED" | "DELETED" if self.scope == Scope::Documents => {
                let message = format_args!("this is a watch event, and a fleet takes only objects");
                self.refuse(Code::UnrecognizedInput, node, message);
            }
            verb @ ("ADDED" | "MODIFIED" | "DELETED" | "ERROR") => {
                self.object(object, Context::NESTED);
                self.inventory.watched.push((before, self.inventory.lengths(), verb == "DELETED"));
            }
            _ => return None,
        }
        Some(())
    }

    pub(super) fn keep(&mut self, object: Object, manifest: Value, extent: Option<Span>, refused: bool) {
        if self.scope == Scope::Documents {
            return self.inventory.documents.push(Document { id: object.id(), manifest, object, refused });
        } else if refused {
            return self.keep_refused(manifest);
        } else if matches!(self.scope, Scope::Inspection { .. }) || !manifest.is_null() || self.is_trimming() {
            let (is_unnamed, source) = (object.as_target().is_some_and(|target| target.unnamed), self.session.source);
            self.inventory.written.push(Written { id: object.id(), is_unnamed, source, extent, manifest });
        }
        self.inventory.push(object);
    }

    pub(super) fn known(&mut self, node: Node, known: &ApiResource, context: Context) {
        let (scope, catalog) = (self.scope, self.catalog);
        let wants_editable = scope == Scope::Apps && self.session.options.remedies;
        self.progress.meet(known);
        if scope == Scope::Taints && !matches!(known.role, Role::Target(_) | Role::Policy) {
            return self.pass_over(node, known.kind, context);
        }
        let mut decoder = self.decoder(node, Some(known), context);
        if !context.is_adopted {
            decoder.check_type(known.version_of(node), matches!(known.role, Role::Policy) && !context.nested);
        }
        let (mut object, refused) = (known.read(&mut decoder), decoder.refused);
        if let Object::Target(target) = &mut object {
            catalog.annotations_on(known.kind).for_each(|listed| decoder.annotate(target, listed));
        }
        let (mut manifest, mut extent, faults) = (Value::Null, None, std::mem::take(&mut decoder.faults));
        if let Scope::Inspection { .. } = scope {
            extent = node.extent();
        }
        let is_piece = || node.get(EXCERPT).is_some_and(|mark| mark.text() != ELIDED);
        let is_editable = || object.as_target().is_none() && object.owner().is_none() && !is_piece();
        if matches!(scope, Scope::Documents | Scope::Inspection { manifests: true })
            || (wants_editable && is_editable())
        {
            manifest = json::value_of(&decoder);
            if !(context.is_adopted && node.has_any(&["kind"])) {
                manifest.set("kind", known.kind);
                manifest.set("apiVersion", known.api_version);
            }
        }
        if object.as_target().is_none()
            && let Some(codes) = node.at("metadata.annotations").and_then(|annotations| annotations.get(SILENCE))
        {
            decoder.check_codes(codes);
            self.session.report.silence(&object.id(), codes.text());
        }
        self.note_digest(&mut object, node, known);
        let is_elided = self.note_missing(&mut object, node);
        if self.is_trimming() {
            manifest = self.trimmed(node, Some(known), faults);
            (is_elided && object.as_workload().is_some()).then(|| manifest.set(EXCERPT, ELIDED));
        }
        self.keep(object, manifest, extent, refused);
    }

    /// Where a comparison needs them, gives a top workload the digest of the fields that are read of it, and adds any
    /// other object to the setting.
    pub(super) fn note_digest(&mut self, object: &mut Object, root: Node, known: &ApiResource) {
        match object {
            _ if !self.session.options.digests => {}
            Object::Workload(Workload { metadata, .. }) if metadata.owner.is_none() => {
                let mask = self.masks.of(known.schema, &Vec::new).and_then(|mask| mask.field("spec"));
                metadata.digest = root.get("spec").map_or(0, |spec| digest::digest(spec, mask));
            }
            Object::Workload(_) => {}
            _ => {
                let (sum, count) = &mut self.inventory.setting;
                (*sum, *count) = (sum.wrapping_add(root.digest()), *count + 1);
            }
        }
    }

    /// What a fleet stores is whole. Says whether the object has dots for some of its lines.
    fn note_missing(&mut self, object: &mut Object, node: Node) -> bool {
        let (report, is_stored) = (&mut *self.session.report, self.scope == Scope::Documents);
        let is_elided =
            !is_stored && missing::mark_gaps(object, node, &self.gaps, self.session.source, report).is_some();
        match object {
            Object::Target(target) if is_stored => target.unknown = Unknown::default(),
            Object::Workload(workload) if !is_stored && !is_elided => missing::check_workload(workload, node, report),
            Object::Target(target) if !is_elided && let Some(parts) = node.get(missing::UNKNOWN_PARTS) => {
                target.unknown = Unknown::listed(&|word| parts.children().any(|part| part.text() == word));
            }
            _ => {}
        }
        is_elided
    }

    fn other_kind(&mut self, node: Node, kind: &str, api_version: &str, context: Context) {
        let catalog = self.catalog;
        if kind == "Status" && node.get("spec").is_none() {
            let (answer, advice) = (Quoted(node.text_at("message")), self.what_to_paste());
            let message = format_args!("the API server answered {answer}; put that right, and {advice}");
            self.refuse(Code::ServerError, node, message);
        } else if kind == "Table" && api_version.starts_with("meta.k8s.io/") {
            self.refuse(Code::TableInput, node, format_args!("{}; {}", text::TABLE_LACKS, self.what_to_paste()));
        } else if !self.node_groups(node, kind, api_version) && !self.adopt(node, kind, api_version, context) {
            let is_like_target = |known: &ApiResource| known.as_target().is_some() && kind.ends_with(known.kind);
            let is_namesake = catalog.find(kind, "").is_some() || catalog.iter().any(is_like_target);
            let name = if is_namesake { &format!("{kind} of {api_version}") } else { kind };
            self.pass_over(node, name, context);
            let has_pods = || self.scope != Scope::Documents && digest::of_unread(node).is_some();
            if matches!(self.scope, Scope::Workloads | Scope::Apps | Scope::Documents) && (!is_namesake || has_pods()) {
                self.unread(node, kind, context);
            }
        }
    }

    /// A fleet stores only the kinds of the table.
    fn adopt(&mut self, node: Node, kind: &str, api_version: &str, context: Context) -> bool {
        let is_wanted = matches!(self.scope, Scope::Workloads | Scope::Apps) && node.has_any(&["metadata.name"]);
        let rows = if is_wanted { self.catalog.adopt(node, kind, api_version) } else { &[] };
        let start = self.inventory.written.len();
        rows.iter().for_each(|known| self.known(node, known, Context { is_adopted: true, ..context }));
        self.keep_one_copy(start);
        !rows.is_empty()
    }

    fn unread(&mut self, node: Node, kind: &str, context: Context) -> Option<()> {
        let (name, mut decoder) = (node.at("metadata.name")?, self.decoder(node, None, context));
        let (mut metadata, site) = (decoder.metadata(), decoder.site(&Field::given(name)));
        if metadata.api_version.is_empty() {
            metadata.api_version = context.api_version.into();
        }
        let id = Ref { namespace: Text::filled(node.text_at("metadata.namespace")), ..Ref::new(kind, name.text()) };
        let digest = digest::of_unread(node);
        metadata.digest = digest.unwrap_or_default();
        let details = Details::new(Unread { looks_like_workload: digest.is_some() });
        self.inventory.unread.push(Resource { id, created: None, site, metadata, details });
        Some(())
    }

    /// A forgotten `---` can hide a kind that is read behind one that is not.
    fn pass_over(&mut self, node: Node, kind: &str, context: Context) {
        self.decoder(node, None, context).check_separators();
        self.inventory.passed_over.push(self.session.texts.share(kind));
    }
}
