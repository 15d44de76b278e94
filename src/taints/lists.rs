//! Two taints are the same here when key and effect are equal.

use crate::model::Taint;

/// The taints for which `keep` holds.
pub fn taint_set_filter(taints: &[Taint], keep: &dyn Fn(&Taint) -> bool) -> Vec<Taint> {
    taints.iter().filter(|taint| keep(taint)).cloned().collect()
}

/// Whether the list has the same taint.
pub fn taint_exists(taints: &[Taint], wanted: &Taint) -> bool {
    taints.iter().any(|taint| taint.is_same(wanted))
}

fn without(taints: &[Taint], unwanted: &dyn Fn(&Taint) -> bool) -> (Vec<Taint>, bool) {
    let kept = taint_set_filter(taints, &|taint| !unwanted(taint));
    let deleted = kept.len() < taints.len();
    (kept, deleted)
}

/// The list without the same taint, and whether it had it.
pub fn delete_taint(taints: &[Taint], unwanted: &Taint) -> (Vec<Taint>, bool) {
    without(taints, &|taint| taint.is_same(unwanted))
}

/// [`delete_taint`] under the name that Kubernetes gives it for a node's taints.
pub fn remove_taint(taints: &[Taint], unwanted: &Taint) -> (Vec<Taint>, bool) {
    delete_taint(taints, unwanted)
}

/// The list without any taint of that key, and whether it had one.
pub fn delete_taints_by_key(taints: &[Taint], key: &str) -> (Vec<Taint>, bool) {
    without(taints, &|taint| *taint.key == *key)
}

/// The list with `new` in the place of the same taint or else at the end, and whether that changed it.
pub fn add_or_update_taint(taints: &[Taint], new: &Taint) -> (Vec<Taint>, bool) {
    let mut updated = taints.to_vec();
    if taints.contains(new) {
        return (updated, false);
    }
    updated.iter_mut().filter(|taint| taint.is_same(new)).for_each(|taint| *taint = new.clone());
    if !taint_exists(taints, new) {
        updated.push(new.clone());
    }
    (updated, true)
}

/// Those in `a` but not `b`, and those in `b` but not `a`. A changed value is no difference.
pub fn taint_set_diff(a: &[Taint], b: &[Taint]) -> (Vec<Taint>, Vec<Taint>) {
    let only = |these, others| taint_set_filter(these, &|taint| !taint_exists(others, taint));
    (only(a, b), only(b, a))
}

/// The keys of the `new` taints that `old` already has, joined by commas.
pub fn check_if_taints_already_exists(old: &[Taint], new: &[Taint]) -> String {
    let mut keys = String::new();
    for taint in new.iter().filter(|taint| taint_exists(old, taint)) {
        keys += if keys.is_empty() { "" } else { "," };
        keys += &taint.key;
    }
    keys
}
