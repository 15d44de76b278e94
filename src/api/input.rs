//! From sources to a world, which every operation starts with.

use super::messages::note_messages;
use crate::diagnostic::{Code, Report};
use crate::eval::{Reconciled, World};
use crate::lint::misspelt_toleration;
use crate::model::{Message, Resource, Target, Workload};
use crate::options::Options;
use crate::platform::{self, CATALOG, PLATFORMS};
use crate::position::Site;
use crate::read::syntax::yaml::Readers;
use crate::read::{Inventory, Loader, Scope, Source};

pub(super) fn read(sources: &[Source], options: &Options, scope: Scope, report: &mut Report) -> Inventory {
    let inventory = load(sources, options, scope, report);
    note_messages(&inventory.messages, report);
    inventory
}

pub(super) fn load(sources: &[Source], options: &Options, scope: Scope, report: &mut Report) -> Inventory {
    Loader::new(&CATALOG, options, scope, report).load(sources, Readers::Both)
}

/// Runs the controllers.
pub(super) fn world_of(targets: Vec<Target>, resources: Vec<Resource>, options: &Options) -> World {
    let controllers = platform::controllers(&resources, options);
    let mut world = World::new(targets, resources, controllers, *options);
    world.reconcile();
    world.withheld = PLATFORMS.iter().flat_map(|platform| platform.withhold(&world)).collect();
    world
}

/// If none of the inputs has a target, gives them all the same made-up ones, and says whether there are any.
pub(super) fn add_stand_ins<const N: usize>(inputs: [&mut Inventory; N]) -> bool {
    if inputs.iter().any(|input| !input.targets.is_empty()) {
        return false;
    }
    let workloads: Vec<_> = inputs.iter().flat_map(|input| &input.workloads).collect();
    let resources: Vec<_> = inputs.iter().flat_map(|input| &input.resources).collect();
    let targets: Vec<_> = PLATFORMS.iter().flat_map(|own| own.stand_in_targets(&workloads, &resources)).collect();
    inputs.into_iter().for_each(|input| input.targets.clone_from(&targets));
    !targets.is_empty()
}

/// The same objects under other options.
pub(super) fn world_under(world: &World, options: &Options) -> World {
    let (targets, resources) = (world.targets.clone(), world.resources.clone());
    if world.is_reconciled {
        return World { is_stand_in: world.is_stand_in, ..world_of(targets, resources, options) };
    }
    let (controllers, runs) =
        (platform::controllers(&resources, options), targets.iter().map(Reconciled::unchanged).collect());
    let owners_of_lost_pods = world.owners_of_lost_pods.clone();
    World { runs, owners_of_lost_pods, ..World::new(targets, resources, controllers, *options) }
}

pub(super) fn lint_taints(world: &World, report: &mut Report) {
    PLATFORMS.iter().for_each(|platform| platform.lint_taints(world, report));
}

/// Reads the targets and policies, runs the controllers, and reports on the outcome.
pub(super) fn tainted_world(sources: &[Source], options: &Options, report: &mut Report) -> World {
    let inventory = read(sources, options, Scope::Taints, report);
    if inventory.targets.is_empty() {
        warn_of_no_targets(inventory.topic(), report);
    }
    let world = world_of(inventory.targets, inventory.resources, options);
    lint_taints(&world, report);
    world
}

/// `about` is a kind that the input is about, if any is known.
pub(super) fn warn_of_no_targets(about: &str, report: &mut Report) {
    let message = format_args!("there is no usable cluster or node; {}", CATALOG.what_to_paste(about));
    report.warn(Code::NoTargets, Site::default(), message);
}

/// Makes the world that workloads meet out of the one that the options describe.
pub(super) type Setting = fn(World, &[Workload], &mut Report) -> World;

pub(super) fn world_with_workloads(
    sources: &[Source],
    options: &Options,
    setting: Setting,
    report: &mut Report,
) -> (World, Vec<Workload>) {
    let (world, workloads, messages) = world_with_messages(sources, options, setting, report);
    note_messages(&messages, report);
    (world, workloads)
}

pub(super) fn world_with_messages(
    sources: &[Source],
    options: &Options,
    setting: Setting,
    report: &mut Report,
) -> (World, Vec<Workload>, Vec<Message>) {
    let inventory = load(sources, options, Scope::Workloads, report);
    let world = setting(world_of(inventory.targets, inventory.resources, options), &inventory.workloads, report);
    lint_taints(&world, report);
    let workloads = resolved(&world, inventory.workloads, report);
    (world, workloads, inventory.messages)
}

/// Looks for slips in the workloads as they are written.
pub(super) fn lint_spelling(world: &World, workloads: &[Workload], report: &mut Report) {
    platform::profiles().for_each(|profile| misspelt_toleration::check(world, profile, workloads, report));
    PLATFORMS.iter().for_each(|platform| platform.lint_spelling(world, workloads, report));
}

/// Looks for slips in the workloads, and gives them as they are scheduled.
pub(super) fn resolved(world: &World, workloads: Vec<Workload>, report: &mut Report) -> Vec<Workload> {
    lint_spelling(world, &workloads, report);
    scheduled(world, workloads, report)
}

pub(super) fn scheduled(world: &World, mut workloads: Vec<Workload>, report: &mut Report) -> Vec<Workload> {
    PLATFORMS.iter().for_each(|platform| platform.resolve_workloads(world, &mut workloads, report));
    workloads
}

/// A target's kind as results spell it.
pub(super) fn kind_of(target: &Target) -> &'static str {
    CATALOG.get(&target.kind).map_or("", |known| known.kind)
}
