//! The kinds that are read, and which of them a document is: by its `kind`, or else by its shape.

use serde_json::Value;

use super::decode::{Decoder, Layout, TargetKind};
use super::message_text::MessageReader;
use super::syntax::Fault;
use super::syntax::describe::{self, Built, Describer, Section};
use super::syntax::tree::Node;
use super::{Aliases, Schema};
use crate::collections::{HashSet, IndexSet};
use crate::diagnostic::phrase::{Choices, Quoted};
use crate::diagnostic::{Code, spelling};
use crate::model::{Object, Resource, Workload};
use crate::options::Options;

/// Which kinds to read. The others are passed over unchecked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Targets and policies.
    Taints,
    /// Every kind.
    Workloads,
    /// The same, where an object of any other kind may be an app, and so is not counted as passed over.
    Apps,
    /// Every kind, with where and how each is `Written`.
    Inspection { manifests: bool },
    /// Every kind, each as a whole `Document`, repeats included.
    Documents,
}

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Target(&'static TargetKind),
    /// It gives targets their taints.
    Policy,
    /// Workloads depend on it.
    Resource,
    Workload {
        target_kind: &'static str,
    },
}

/// How much something that names no kind looks like one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    None,
    Possible,
    Sure,
}

impl Likeness {
    pub fn sure_if(has_sign: bool) -> Self {
        if has_sign { Self::Sure } else { Self::None }
    }
}

/// How `kubectl describe` prints a kind.
pub(crate) struct Description {
    pub recognize: fn(&[Section]) -> Likeness,
    pub read: fn(&mut Describer, &[Section]) -> Built,
}

/// How the pieces of one kind are known.
pub(crate) struct Excerpts {
    /// The path of a map, and keys that lead to it. A piece may start at any step of the path. The keys of the first
    /// are looked for at any depth, as in Helm values.
    pub homes: &'static [(&'static str, &'static [&'static str])],
    /// Paths that tell this kind from others that have the same keys.
    pub marks: &'static [&'static str],
    /// Where a bare list goes: one of taints in a target, and one of tolerations in a workload.
    pub list: &'static str,
    /// The effects that only its platform has. A kind with some takes no piece that has no sign of that platform.
    pub effects: &'static [&'static str],
    /// The condition types that only this kind of workload has.
    pub conditions: &'static [&'static str],
    /// Words that show a text which cannot be read to be about this kind, such as a column of its table.
    pub words: &'static [&'static str],
    /// The kinds from which such targets are made: a part of the API group, the kind, and the path of a group or a
    /// list of groups.
    pub groups: &'static [(&'static str, &'static str, &'static str)],
    /// Those of them whose targets get only the labels that they name, each with a label whose value is taken to be its name.
    pub pool_labels: &'static [(&'static str, &'static str)],
    /// Parts of the label keys that such targets get even so.
    pub open_keys: &'static [&'static str],
}

impl Excerpts {
    pub const NONE: Self = Self {
        homes: &[],
        marks: &[],
        list: "",
        effects: &[],
        conditions: &[],
        words: &[],
        groups: &[],
        pool_labels: &[],
        open_keys: &[],
    };
}

/// The targets of another platform that a kind acts on.
pub(crate) struct Host {
    pub kind: &'static str,
    /// Those of theirs that it reads. One that ends in `*` is a prefix.
    pub annotations: &'static [&'static str],
}

/// One row of the table of kinds.
pub(crate) struct ApiResource {
    pub kind: &'static str,
    pub api_version: &'static str,
    /// Those that are still served, and are converted to `api_version`.
    pub older_versions: &'static [&'static str],
    /// It is stored by another API server than its platform's targets, so it is not asked for beside them.
    pub is_remote: bool,
    pub namespaced: bool,
    pub role: Role,
    pub layout: &'static Layout,
    pub schema: &'static Schema,
    pub decode: fn(&mut Decoder) -> Object,
    /// Edits the trimmed copy of an object, where a field is private and answers depend on only a part of it.
    pub redact: fn(Node, &mut Value, &mut Aliases),
    /// Why the API server would refuse a value of the model, which no decoder has seen.
    pub refusal: fn(&Object, &Options) -> Option<String>,
    /// A kind that ends in this is meant to be this one, whatever its API group.
    pub unique_ending: Option<&'static str>,
    /// For an object with no `kind`.
    pub recognize: fn(Node) -> Likeness,
    /// For a piece of one.
    pub excerpts: &'static Excerpts,
    /// For an object that stands for one of this kind, and cannot be evaluated: the code and the reason.
    pub stand_in: fn(Node) -> Option<(Code, &'static str)>,
    pub description: Option<Description>,
    /// For a kind that its scheduler writes messages about.
    pub messages: Option<&'static MessageReader>,
    pub guest_of: Option<Host>,
    /// For an object of a kind and version that the table lacks, the rows by which it is read even so. A row with no
    /// `kind` takes the object's.
    pub adopt: fn(Node, &str, &str) -> &'static [ApiResource],
}

impl ApiResource {
    /// A namespaced kind that is known only by its name.
    pub const fn new(
        (api_version, kind): (&'static str, &'static str),
        role: Role,
        (layout, schema): (&'static Layout, &'static Schema),
        decode: fn(&mut Decoder) -> Object,
    ) -> Self {
        Self {
            kind,
            api_version,
            older_versions: &[],
            is_remote: false,
            namespaced: true,
            role,
            layout,
            schema,
            decode,
            redact: |_, _, _| {},
            refusal: |_, _| None,
            unique_ending: None,
            recognize: |_| Likeness::None,
            excerpts: &Excerpts::NONE,
            stand_in: |_| None,
            description: None,
            messages: None,
            guest_of: None,
            adopt: |_, _, _| &[],
        }
    }

    /// The object, with the metadata that its decoder leaves to the loader.
    pub(super) fn read(&self, decoder: &mut Decoder) -> Object {
        let mut object = (self.decode)(decoder);
        if let Object::Workload(Workload { metadata, .. }) | Object::Resource(Resource { metadata, .. }) = &mut object {
            *metadata = decoder.metadata();
            if metadata.api_version.is_empty() {
                metadata.api_version = decoder.texts.share(self.api_version);
            }
        }
        object
    }

    /// The version that the object is held to.
    pub(super) fn version_of(&self, object: Node) -> &'static str {
        self.older_versions.iter().find(|older| object.text_at("apiVersion") == **older).unwrap_or(&self.api_version)
    }

    pub fn as_target(&self) -> Option<&'static TargetKind> {
        if let Role::Target(target) = self.role { Some(target) } else { None }
    }

    /// Whether an object of that kind and version is one of these, or was meant to be.
    fn answers_to(&self, kind: &str, api_version: &str) -> bool {
        let (ours, theirs) = (group(self.api_version), group(api_version));
        let domain = ours.split_once('.').map(|(_, domain)| domain);
        let same_group = ours == theirs || (domain.is_some() && spelling::nearest_of(theirs, &[ours]).is_some());
        let is_near = || {
            spelling::nearest_of(kind, &[self.kind]).is_some()
                || self.unique_ending.is_some_and(|ending| kind.ends_with(ending))
        };
        let same_domain = domain.is_some() && domain == theirs.split_once('.').map(|(_, domain)| domain);
        let may_be_ours = self.unique_ending.is_some() || same_group || same_domain || theirs.is_empty();
        (same_group && !api_version.is_empty() && is_near()) || (may_be_ours && self.kind.eq_ignore_ascii_case(kind))
    }
}

fn command(known: &ApiResource) -> String {
    let kinds = match known.role {
        Role::Workload { target_kind } => format!("{target_kind}s,{}s", known.kind),
        _ => format!("{}s", known.kind),
    };
    format!("`kubectl get {}{} -o yaml`", kinds.to_ascii_lowercase(), if known.namespaced { " -A" } else { "" })
}

fn group(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

/// Of equally likely kinds, the first counts.
#[derive(Default)]
pub(crate) struct Catalog {
    kinds: Vec<&'static ApiResource>,
    /// The annotations that any schema lists. One that ends in `*` is a prefix.
    annotations: Vec<&'static str>,
    hosts: Vec<&'static Host>,
    pub(super) message_readers: Vec<&'static MessageReader>,
}

impl Catalog {
    pub fn new(kinds: impl Iterator<Item = &'static ApiResource>) -> Self {
        let kinds: Vec<_> = kinds.collect();
        let listed = kinds.iter().flat_map(|known| known.schema.values);
        let annotations: IndexSet<_> =
            listed.filter_map(|path| path.strip_prefix("metadata.annotations{")?.strip_suffix('}')).collect();
        let message_readers = kinds.iter().filter_map(|known| known.messages).collect();
        let hosts = kinds.iter().filter_map(|known| known.guest_of.as_ref()).collect();
        Self { annotations: annotations.into_iter().collect(), hosts, message_readers, kinds }
    }

    /// The annotations that are read of a kind of target.
    pub fn annotations_on(&self, kind: &str) -> impl Iterator<Item = &'static str> {
        self.hosts.iter().filter(move |host| host.kind == kind).flat_map(|host| host.annotations).copied()
    }

    /// Those that any kind of target takes.
    pub fn effects(&self) -> Vec<&'static str> {
        let all = self.iter().filter_map(ApiResource::as_target).flat_map(|target| target.effects);
        all.copied().collect::<IndexSet<_>>().into_iter().collect()
    }

    pub fn target(&self, kind: &str) -> Option<&'static TargetKind> {
        self.get(kind)?.as_target()
    }

    pub(super) fn annotations(&self) -> &[&'static str] {
        &self.annotations
    }

    /// The paths that results can depend on. One platform may annotate another's workloads, so those have every annotation.
    pub fn fields(&self, known: &ApiResource) -> Vec<String> {
        let mut paths = known.schema.paths();
        let of_workloads = self.annotations.iter().filter(|_| matches!(known.role, Role::Workload { .. }));
        for key in of_workloads.copied().chain(self.annotations_on(known.kind)) {
            let path = format!("metadata.annotations{{{key}}}");
            paths.extend((!paths.contains(&path)).then_some(path));
        }
        paths
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &'static ApiResource> {
        self.kinds.iter().copied()
    }

    pub fn get(&self, kind: &str) -> Option<&'static ApiResource> {
        self.iter().find(|known| known.kind == kind)
    }

    /// The kind that an object is or was meant to be. A `Cluster` of Cluster API is none of ours.
    pub(super) fn find(&self, kind: &str, api_version: &str) -> Option<&'static ApiResource> {
        let exact = self.iter().find(|known| known.kind == kind && known.api_version == api_version);
        exact.or_else(|| self.iter().find(|known| known.answers_to(kind, api_version)))
    }

    /// The rows that read an object for which `find` has none.
    pub fn adopt(&self, object: Node, kind: &str, api_version: &str) -> &'static [ApiResource] {
        let mut offers = self.iter().map(|known| (known.adopt)(object, kind, api_version));
        offers.find(|rows| !rows.is_empty()).unwrap_or_default()
    }

    fn likeliest(&self, likeness: impl Fn(&ApiResource) -> Likeness) -> Option<(&'static ApiResource, Likeness)> {
        let rated = self.iter().map(|known| (known, likeness(known)));
        rated.rev().max_by_key(|(_, likeness)| *likeness).filter(|(_, likeness)| *likeness != Likeness::None)
    }

    /// The kind of an object that names none, as client libraries return them and people cut them out.
    pub(super) fn guess(&self, object: Node) -> Option<(&'static ApiResource, Likeness)> {
        self.likeliest(|known| (known.recognize)(object))
    }

    /// The kind of target that a bare status belongs to.
    pub(super) fn by_conditions(&self, conditions: &[Node]) -> Option<(&'static ApiResource, Likeness)> {
        self.likeliest(|known| match known.as_target() {
            Some(target) if conditions.iter().any(|&condition| (target.is_own_condition)(condition)) => Likeness::Sure,
            Some(_) => Likeness::Possible,
            None => Likeness::None,
        })
    }

    pub(super) fn describe(&self, out: &mut Describer, object: &[Section]) -> Built {
        let known = match describe::body(object, "Kind").trim_ascii() {
            "" => self
                .likeliest(|known| known.description.as_ref().map_or(Likeness::None, |form| (form.recognize)(object)))
                .map(|(known, _)| known),
            kind => self.get(kind).filter(|known| known.as_target().is_some()),
        };
        if let Some(description) = known.and_then(|known| known.description.as_ref()) {
            return (description.read)(out, object);
        }
        let name = describe::body(object, "Name").trim_ascii();
        if name.is_empty() {
            return Err(out.stray(object));
        }
        let message =
            format_args!("`kubectl describe` is read for clusters, nodes and pods only; use `kubectl get -o yaml`");
        Err(Fault::new(Code::UnrecognizedInput, out.span(name), message))
    }

    /// Why a value of the model is not taken.
    pub(super) fn refusal(&self, object: &Object, options: &Options, scope: Scope) -> Option<String> {
        let kind = object.id().kind;
        let fits = |known: &&ApiResource| match (known.role, object) {
            (Role::Target(_), Object::Target(_)) | (Role::Policy, Object::Resource(_)) => true,
            (Role::Workload { target_kind }, Object::Workload(workload)) => {
                *workload.constraints.target_kind == *target_kind
            }
            _ => false,
        };
        let Some(known) = self.get(&kind).filter(fits) else {
            return Some(format!("no platform has such a {}", Quoted(&kind)));
        };
        if scope == Scope::Documents {
            return Some("a fleet stores whole manifests; pass this one with `Source::object`".into());
        }
        let taints = object.as_target().map_or(&[][..], |target| &target.taints);
        let mut seen = HashSet::default();
        let taint_fault = taints.iter().find_map(|taint| match taint.fault_among(known.as_target()?.effects) {
            Some(fault) => Some(fault.to_string()),
            None => {
                (!seen.insert(taint.identity())).then(|| format!("an earlier taint has the key and effect of {taint}"))
            }
        });
        taint_fault.or_else(|| (known.refusal)(object, options))
    }

    /// The advice for a text that holds nothing to evaluate, by what its start is about.
    pub fn what_to_paste(&self, text: &str) -> String {
        let start = text.get(..text.floor_char_boundary(2000)).unwrap_or_default();
        let is_named = |known: &&ApiResource| known.excerpts.words.iter().any(|word| start.contains(word));
        let first = self.iter().find(is_named);
        let is_on_first = |known: &&ApiResource| matches!(known.role, Role::Workload { target_kind } if first.is_some_and(|own| own.kind == target_kind));
        let commands: Vec<_> = match self.iter().filter(is_on_first).find(is_named).or(first) {
            Some(known) => vec![command(known)],
            None => self.iter().filter(|known| known.as_target().is_some()).map(command).collect(),
        };
        format!("use the output of {}", Choices(&commands.iter().map(String::as_str).collect::<Vec<_>>()))
    }
}
