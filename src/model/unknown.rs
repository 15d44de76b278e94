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

    pub fn is_any(self) -> bool {
        self != Self::default()
    }
}
