//! Takes each tree from the readers, finds the objects in it, and has them decoded.

use std::fmt::Arguments;

use super::decode::{Decoder, Field, Layout};
use super::inventory::{Document, Inventory, Lengths};
use super::kinds::{self, Known, Role};
use super::syntax::Fault;
use super::syntax::builder::Sink;
use super::syntax::tree::{Kind, Node};
use super::value::Value;
use super::{Scope, WHAT_TO_PASTE, culprit};
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Checkpoint, Code, Report, Severity};
use crate::index::Index;
use crate::model::{Machine, Object, Platform, Policy, Workload};
use crate::options::Options;
use crate::source::{Site, Span};

/// The annotation that lists the codes of warnings that are not wanted for its object.
const SILENCE: &str = "kubetaint/ignore";
const UNREAD: &str = "this document is left out";
const ANY_KIND: Layout = Layout::new(UNREAD, &[]);

/// What an object's surroundings say about it.
#[derive(Clone, Copy, Default)]
struct Context<'t> {
    /// The `kind` of a typed list, without `List`.
    kind: &'t str,
    api_version: &'t str,
    /// Inside a list or wrapper, where an object need not name its own version.
    nested: bool,
}

impl<'t> Context<'t> {
    fn within(list: Node<'t>) -> Self {
        let kind = list.text_at("kind").strip_suffix("List").unwrap_or_default();
        Self { kind, api_version: if kind.is_empty() { "" } else { list.text_at("apiVersion") }, nested: true }
    }
}

pub(crate) struct Loader<'l> {
    options: &'l Options,
    scope: Scope,
    pub report: &'l mut Report,
    inventory: Inventory,
    texts: Index,
    source: usize,
    text: Option<&'l str>,
    /// How things stood when the document began.
    start: (Lengths, Checkpoint),
    /// The source, and the count of machines, after the last condition that stood alone.
    lone: Option<(usize, usize)>,
}

impl Sink for Loader<'_> {
    fn begin(&mut self) {
        self.start = (self.inventory.lengths(), self.report.checkpoint());
    }

    fn restart(&mut self) {
        self.inventory.truncate(self.start.0);
        self.report.roll_back(self.start.1);
    }

    /// An item with no kind of its own must wait for the list's kind and version, which may come after it.
    fn item(&mut self, root: Node, item: Node) -> bool {
        let has_kind = item.get("kind").is_some();
        let context = if has_kind { Context { nested: true, ..Context::default() } } else { Context::within(root) };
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
    }

    fn fault(&mut self, fault: &Fault, region: Span) {
        let site = Site { source: Some(self.source), span: self.text.map(|_| fault.span) };
        let blames = matches!(fault.code, Code::SyntaxError | Code::UnrecognizedInput);
        let text = self.text.filter(|_| blames && self.report.has_room(Severity::Error));
        match text.and_then(|text| culprit::blame(self.report, self.source, text, region, fault.span)) {
            Some(finding) => finding.consequence(UNREAD),
            None => self.report.error(fault.code, site, format_args!("{}", fault.message)).consequence(UNREAD),
        };
    }
}

impl<'l> Loader<'l> {
    pub fn new(options: &'l Options, scope: Scope, report: &'l mut Report) -> Self {
        let (inventory, texts, start) = Default::default();
        Self { options, scope, report, inventory, texts, source: 0, text: None, start, lone: None }
    }

    pub fn enter(&mut self, source: usize, text: Option<&'l str>) {
        (self.source, self.text) = (source, text);
    }

    pub fn finish(mut self) -> Inventory {
        self.inventory.settle(self.report);
        self.inventory
    }

    fn decoder<'d>(&'d mut self, root: Node<'d>, known: Option<&Known>, context: Context) -> Decoder<'d> {
        let (kind, layout) = known.map_or(("", &ANY_KIND), |known| (known.kind, known.layout));
        let Self { report, texts, options, source, .. } = self;
        Decoder {
            report,
            texts,
            options,
            source: *source,
            root,
            is_document: !context.nested,
            kind,
            layout,
            requoted: Vec::new(),
            refused: false,
        }
    }

    fn refuse(&mut self, code: Code, node: Node, message: Arguments) {
        let span = node.span().unwrap_or_default();
        self.fault(&Fault::new(code, span, message), node.extent().unwrap_or(span));
    }

    fn object(&mut self, node: Node, context: Context) {
        if node.kind() == Kind::List {
            return self.items(node, Context { nested: true, ..context });
        }
        let [own_kind, own_version, items, wrapped] = node.pick(["kind", "apiVersion", "items", "jsonData"]);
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
        } else if let Some(known) = kinds::find(kind, api_version) {
            self.known(node, known, context);
        } else {
            self.other_kind(node, kind, api_version, context);
        }
    }

    /// The bare conditions in a list make one status together.
    fn items(&mut self, list: Node, context: Context) {
        let mut conditions = Vec::new();
        for item in list.children() {
            if kinds::is_condition(item) { conditions.push(item) } else { self.object(item, context) }
        }
        if !conditions.is_empty() {
            self.bare_conditions(list, &conditions, context);
        }
    }

    fn bare_conditions(&mut self, root: Node, conditions: &[Node], context: Context) {
        let known = kinds::by_conditions(&mut conditions.iter().copied());
        let mut decoder = self.decoder(root, Some(known), context);
        let mut machine = decoder.blank_machine(platform_of(known));
        for &condition in conditions {
            decoder.condition(&Field::given(condition), &mut machine);
        }
        let refused = decoder.refused;
        self.keep(machine, refused);
    }

    /// `jq '.status.conditions[]'` prints one status as several values. A type that comes again starts the next.
    fn lone_condition(&mut self, node: Node, context: Context) {
        /// No real status is longer, and searching one that is would be slow.
        const MANY: usize = 64;
        let before = self.inventory.machines.len();
        self.bare_conditions(node, &[node], context);
        let machines = &mut self.inventory.machines;
        let continues = self.lone == Some((self.source, before)) && machines.len() > before;
        if let ([.., status, new], true) = (machines.as_mut_slice(), continues)
            && status.conditions.len() < MANY
            && status.conditions.iter().all(|known| &*known.condition_type != node.text_at("type"))
        {
            status.conditions.append(&mut new.conditions);
            if new.platform == Platform::Kubernetes {
                status.platform = new.platform;
            }
            machines.pop();
        }
        if machines.len() > before || continues {
            self.lone = Some((self.source, machines.len()));
        }
    }

    fn keep(&mut self, machine: Machine, refused: bool) {
        if !refused {
            self.inventory.machines.push(machine);
        }
    }

    fn known(&mut self, node: Node, known: &Known, context: Context) {
        let scope = self.scope;
        if matches!(known.role, Role::Workload(_)) && scope == Scope::Taints {
            return self.pass_over(node, known.kind, context);
        }
        let mut decoder = self.decoder(node, Some(known), context);
        decoder.check_type(known.api_version, known.role == Role::Policy && !context.nested);
        let object = match known.role {
            Role::Machine(platform) => Object::Machine(decoder.machine(platform)),
            Role::Workload(Platform::Karmada) => Object::Workload(decoder.placement()),
            Role::Workload(_) => Object::Workload(decoder.pod()),
            Role::Policy => Object::Policy(decoder.policy()),
        };
        let (refused, whole) = (decoder.refused, (scope == Scope::Documents).then(|| Value::of(&decoder)));
        if let Object::Policy(Policy { id, .. }) | Object::Workload(Workload { id, .. }) = &object
            && let Some(codes) = node.at("metadata.annotations").and_then(|annotations| annotations.get(SILENCE))
        {
            self.report.silence(id, codes.text());
        }
        if let Some(value) = whole {
            return self.keep_whole(value, known, object, refused);
        }
        match object {
            _ if refused => {}
            Object::Machine(machine) => self.inventory.machines.push(machine),
            Object::Policy(policy) => self.inventory.policies.push(policy),
            Object::Workload(workload) => self.inventory.workloads.push(workload),
        }
    }

    #[inline(never)]
    fn keep_whole(&mut self, mut value: Value, known: &Known, object: Object, refused: bool) {
        value.set_text("kind", known.kind);
        value.set_text("apiVersion", known.api_version);
        let id = match &object {
            Object::Machine(machine) => machine.id(),
            Object::Policy(Policy { id, .. }) | Object::Workload(Workload { id, .. }) => id.clone(),
        };
        self.inventory.documents.push(Document { id, value, object, refused });
    }

    fn kindless(&mut self, node: Node, context: Context) {
        if let Some(conditions) = node.get("conditions").filter(|_| node.get("status").is_none()) {
            let known = kinds::by_conditions(&mut conditions.children());
            let mut decoder = self.decoder(node, Some(known), context);
            let (machine, refused) = (decoder.status(&Field::given(node), platform_of(known)), decoder.refused);
            self.keep(machine, refused);
        } else if kinds::is_dashboard_summary(node) {
            let message = format_args!("a Karmada Dashboard summary holds no conditions; {WHAT_TO_PASTE}");
            self.refuse(Code::DashboardSummary, node, message);
        } else if self.scope == Scope::Documents && kinds::guess(node).is_none_or(|known| !kinds::is_sure(node, known))
        {
            self.refuse(Code::MissingField, node, format_args!("this has no `kind`, and a fleet needs one"));
        } else if let Some(known) = kinds::guess(node) {
            self.known(node, known, context);
        } else if kinds::is_condition(node) {
            self.lone_condition(node, context);
        } else if !node.is_null() {
            let message = format_args!("this has no `kind`, and is no status or list of conditions; {WHAT_TO_PASTE}");
            self.refuse(Code::UnrecognizedInput, node, message);
        }
    }

    fn other_kind(&mut self, node: Node, kind: &str, api_version: &str, context: Context) {
        if kind == "Status" && node.get("spec").is_none() {
            let message = Quoted(node.text_at("message"));
            self.refuse(
                Code::ServerError,
                node,
                format_args!("the API server answered {message}; put that right, and {WHAT_TO_PASTE}"),
            );
        } else if kind == "Table" && api_version.starts_with("meta.k8s.io/") {
            self.refuse(Code::TableInput, node, format_args!("{}; {WHAT_TO_PASTE}", kinds::TABLE_LACKS));
        } else {
            let is_namesake = kinds::find(kind, "").is_some() || kind == "ManagedCluster";
            let name = if is_namesake { &format!("{kind} of {api_version}") } else { kind };
            self.pass_over(node, name, context);
        }
    }

    /// A forgotten `---` can hide a kind that is read behind one that is not.
    fn pass_over(&mut self, node: Node, kind: &str, context: Context) {
        self.decoder(node, None, context).check_separators();
        self.inventory.passed_over.push(self.texts.share(kind));
    }
}

fn platform_of(known: &Known) -> Platform {
    if let Role::Machine(platform) = known.role { platform } else { Platform::default() }
}
