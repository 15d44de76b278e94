/// The parts of a target that its input may have left out. What is there counts, and what is absent proves nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Unknown {
    pub conditions: bool,
    pub taints: bool,
    pub labels: bool,
    /// `spec.unschedulable`.
    pub cordon: bool,
    /// The rest of its `spec`, such as `region`.
    pub fields: bool,
    /// Its text stops short, with nothing to say that this was meant.
    pub is_cut_off: bool,
    /// The note on how it was read says what is unknown.
    pub is_told: bool,
}

impl Unknown {
    pub const ALL: Self = Self {
        conditions: true,
        taints: true,
        labels: true,
        cordon: true,
        fields: true,
        is_cut_off: false,
        is_told: false,
    };

    fn parts(&mut self) -> [(&'static str, &mut bool); 6] {
        let Self { conditions, taints, labels, cordon, fields, is_cut_off, .. } = self;
        [
            ("conditions", conditions),
            ("taints", taints),
            ("labels", labels),
            ("cordon", cordon),
            ("fields", fields),
            ("end", is_cut_off),
        ]
    }

    pub fn words(mut self) -> Vec<&'static str> {
        self.parts().into_iter().filter(|(_, is_unknown)| **is_unknown).map(|(word, _)| word).collect()
    }

    /// The reverse of `words`.
    pub fn listed(has: &dyn Fn(&str) -> bool) -> Self {
        let mut unknown = Self::default();
        unknown.parts().into_iter().for_each(|(word, is_unknown)| *is_unknown = has(word));
        unknown
    }

    pub fn is_any(self) -> bool {
        self != Self::default()
    }
}
