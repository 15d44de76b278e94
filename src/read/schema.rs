//! The fields of a kind that results depend on, for those who must choose what to send or share.

/// The fields of one map. A name that ends in `[]` is a list, and one that ends in `{}` a map with the user's keys.
/// Braces with a key in them stand for that key alone, or if it ends in `*`, for those that start so. The annotations
/// among the `values` of a kind's own schema are kept in every object's `Metadata`. A map among the `values` counts only by
/// being there, and `trim` writes it empty.
pub(crate) struct Schema {
    pub values: &'static [&'static str],
    pub maps: &'static [(&'static str, &'static Schema)],
}

impl Schema {
    pub const fn of(values: &'static [&'static str]) -> Self {
        Self { values, maps: &[] }
    }

    pub const EXPRESSION: Self = Self::of(&["key", "operator", "values[]"]);
    pub const LABEL_SELECTOR: Self =
        Self { values: &["matchLabels{}"], maps: &[("matchExpressions[]", &Self::EXPRESSION)] };
    pub const TAINT: Self = Self::of(&["key", "value", "effect", "timeAdded"]);
    pub const TOLERATION: Self = Self::of(&crate::model::TOLERATION_FIELDS);
    pub const METADATA: Self = Self::of(&[
        "name",
        "generateName",
        "namespace",
        "creationTimestamp",
        "labels{}",
        "annotations{kubetaint/ignore}",
        "deletionTimestamp",
    ]);
    pub const OWNER: Self = Self::of(&["apiVersion", "kind", "name", "controller"]);
    pub const STATUS: Self = Self { values: &[], maps: &[("conditions[]", &Self::of(&["type", "status"]))] };

    /// Such as `spec.taints[].key`.
    pub fn paths(&self) -> Vec<String> {
        let within = |&(name, inner): &(&'static str, &Self)| {
            inner.paths().into_iter().map(move |path| format!("{name}.{path}"))
        };
        self.values.iter().map(|&name| name.into()).chain(self.maps.iter().flat_map(within)).collect()
    }
}
