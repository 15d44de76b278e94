//! The usable objects of an input.

use serde_json::Value;

use super::missing;
use crate::collections::{HashMap, IndexMap};
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Ref, Report};
use crate::model::{Message, Object, Resource, Target, Unread, Workload};
use crate::position::{Site, Span};
use crate::text::Text;

/// An object with its manifest.
#[derive(Debug)]
pub(crate) struct Document {
    pub id: Ref,
    pub manifest: Value,
    pub object: Object,
    /// The API server would refuse it, and `object` is what could be made of it.
    pub refused: bool,
}

/// Where and how an object is written.
#[derive(Debug)]
pub(crate) struct Written {
    pub id: Ref,
    pub is_unnamed: bool,
    pub source: usize,
    /// From its first character to its last.
    pub extent: Option<Span>,
    /// Null unless it was asked for.
    pub manifest: Value,
}

impl Written {
    /// The `id` of any object that was refused. Like a `generateName`, it is never taken for a repeat.
    pub fn refused() -> Ref {
        Ref::new("", "*")
    }
}

/// Each list is in input order.
#[derive(Debug, Default)]
pub(crate) struct Inventory {
    pub targets: Vec<Target>,
    /// Those of kinds that no platform decodes come last.
    pub resources: Vec<Resource>,
    pub workloads: Vec<Workload>,
    pub documents: Vec<Document>,
    pub written: Vec<Written>,
    pub messages: Vec<Message>,
    /// For a comparison: the sum of the digests of the targets and resources that were decoded, and their number.
    pub(super) setting: (u64, usize),
    pub(super) unread: Vec<Resource>,
    /// The kind of each object that was not read.
    pub(super) passed_over: Vec<Text>,
    /// For each watch event, the lengths before and after its object, and whether that was deleted.
    pub(super) watched: Vec<(Lengths, Lengths, bool)>,
}

/// How long each list was.
pub(super) type Lengths = [usize; 9];

/// The places in one list of the objects that watch events brought, each with whether it was deleted.
type Watched = HashMap<usize, bool>;

impl Inventory {
    pub fn push(&mut self, object: Object) {
        match object {
            Object::Target(target) => self.targets.push(target),
            Object::Workload(workload) => self.workloads.push(workload),
            Object::Resource(resource) => self.resources.push(resource),
        }
    }

    /// Whether both have the same targets and resources, apart from those of kinds that no platform decodes.
    pub fn has_setting_of(&self, other: &Self) -> bool {
        let is_digested = |own: &Self| {
            let decoded = own.resources.iter().filter(|own| own.details.get::<Unread>().is_none());
            own.setting.1 == own.targets.len() + decoded.count()
        };
        // A command may have changed a target since it was read.
        let is_same = |(a, b): (&Target, &Target)| {
            (&a.name, &a.taints, &a.labels, a.unschedulable) == (&b.name, &b.taints, &b.labels, b.unschedulable)
        };
        self.setting == other.setting
            && is_digested(self)
            && is_digested(other)
            && self.targets.iter().zip(&other.targets).all(is_same)
    }

    /// The kind that its first message is about, or else the first that was passed over.
    pub fn topic(&self) -> &str {
        let said = self.messages.iter().find_map(|message| match message {
            Message::Scheduler(own) => Some(own.workload.as_ref().map_or(own.target_kind, |id| &id.kind)),
            Message::Event(own) => Some(&*own.object.as_ref()?.kind),
            Message::Routine(_) => None,
        });
        said.or(self.passed_over.first().map(|kind| &**kind)).unwrap_or_default()
    }

    pub(super) fn lengths(&self) -> Lengths {
        [
            self.targets.len(),
            self.resources.len(),
            self.workloads.len(),
            self.documents.len(),
            self.written.len(),
            self.messages.len(),
            self.unread.len(),
            self.passed_over.len(),
            self.watched.len(),
        ]
    }

    pub(super) fn truncate(
        &mut self,
        [targets, resources, workloads, documents, written, messages, unread, passed_over, watched]: Lengths,
    ) {
        self.targets.truncate(targets);
        self.resources.truncate(resources);
        self.workloads.truncate(workloads);
        self.documents.truncate(documents);
        self.written.truncate(written);
        self.messages.truncate(messages);
        self.unread.truncate(unread);
        self.passed_over.truncate(passed_over);
        self.watched.truncate(watched);
    }

    /// Names the unnamed, lets the later of two equal objects stand, and counts what was passed over.
    pub(super) fn settle(&mut self, report: &mut Report) {
        for (count, target) in (1..).zip(self.targets.iter_mut().filter(|target| target.unnamed)) {
            target.name = if count == 1 { "(unnamed)".into() } else { format!("(unnamed {count})").into() };
        }
        let [targets, resources, workloads, _, written, _, unread, ..] = &self.watched_places();
        self.settle_written(written);
        keep_later(&mut self.targets, targets, |target| (target.id(), target.site), |_, _| {}, report);
        missing::report_targets(&self.targets, report);
        // Applying a manifest over a live policy leaves its age, and so its turn, as it was.
        let keep_age = |earlier: &Resource, later: &mut Resource| later.created = later.created.or(earlier.created);
        keep_later(&mut self.resources, resources, |resource| (resource.id.clone(), resource.site), keep_age, report);
        keep_later(&mut self.workloads, workloads, |workload| (workload.id.clone(), workload.site), |_, _| {}, report);
        keep_later(
            &mut self.unread,
            unread,
            |resource| (resource.id.clone(), resource.site),
            keep_age,
            &mut Report::default(),
        );
        self.resources.append(&mut self.unread);
        self.count_passed_over(report);
    }

    fn watched_places(&self) -> [Watched; 9] {
        let mut places: [Watched; 9] = Default::default();
        for (before, after, is_deleted) in &self.watched {
            for ((list, from), to) in places.iter_mut().zip(before).zip(after) {
                list.extend((*from..*to).map(|place| (place, *is_deleted)));
            }
        }
        places
    }

    /// The last two are parts of one status.
    pub(super) fn join_last_written(&mut self) {
        if let (Some(last), Some(status)) = (self.written.pop(), self.written.last_mut()) {
            status.extent = status.extent.zip(last.extent).map(|(first, last)| Span::new(first.start, last.end));
        }
    }

    /// Gives the unnamed their names, and lets the later of two equal objects stand.
    fn settle_written(&mut self, watched: &Watched) {
        let unnamed = self.targets.iter().filter(|target| target.unnamed);
        let nameless = self.written.iter_mut().filter(|written| written.is_unnamed);
        nameless.zip(unnamed).for_each(|(written, target)| written.id = target.id());
        keep_later(
            &mut self.written,
            watched,
            |written| (written.id.clone(), Site::default()),
            |_, _| {},
            &mut Report::default(),
        );
    }

    fn count_passed_over(&self, report: &mut Report) {
        let mut counts = IndexMap::<&Text, usize>::default();
        for kind in &self.passed_over {
            *counts.entry(kind).or_default() += 1;
        }
        if !counts.is_empty() {
            let kinds: Vec<Text> = counts.iter().map(|(kind, count)| format!("{count} {kind}").into()).collect();
            report.inform(Code::KindsPassedOver, format_args!("passed over {}", Listed(&kinds)));
        }
    }
}

/// Each use of `generateName` makes another object.
fn is_generated(id: &Ref) -> bool {
    id.name.ends_with('*')
}

/// Puts each repeated item in the place of its first. A watch event is expected to repeat one, and may delete it.
fn keep_later<T>(
    items: &mut Vec<T>,
    watched: &Watched,
    identify: impl Fn(&T) -> (Ref, Site),
    inherit: impl Fn(&T, &mut T),
    report: &mut Report,
) {
    let mut firsts = HashMap::with_capacity_and_hasher(items.len(), Default::default());
    let mut is_kept = vec![true; items.len()];
    for place in 0..items.len() {
        let Some((id, site)) = items.get(place).map(&identify).filter(|(id, _)| !is_generated(id)) else { continue };
        let first = *firsts.entry(id.key()).or_insert(place);
        let event = watched.get(&place);
        let was_there = is_kept.get(first) == Some(&true);
        for (at, value) in [(place, false), (first, event != Some(&true))] {
            is_kept.get_mut(at).into_iter().for_each(|slot| *slot = value);
        }
        let Ok([earlier, later]) = items.get_disjoint_mut([first, place]) else { continue };
        inherit(earlier, later);
        std::mem::swap(earlier, later);
        if event.is_some() || !was_there {
            continue;
        }
        let finding = report.warn(Code::DuplicateObject, site, format_args!("{id} appears twice"));
        finding.about(&id).path(format_args!("metadata.name")).consequence("this one replaces the other");
    }
    let mut is_kept = is_kept.into_iter();
    items.retain(|_| is_kept.next().unwrap_or(true));
}
