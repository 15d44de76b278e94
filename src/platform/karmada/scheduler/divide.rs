//! Divides replicas by weight. Weights and replicas are below 2^31.

/// One cluster's claim on the replicas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Party {
    pub weight: u64,
    pub replicas: u64,
}

/// Webster's method: each replica in turn goes to the largest weight ÷ (2 × replicas so far + 1). A tie goes to the
/// party with fewer, and then to the earlier.
pub(super) fn webster(parties: &mut [Party], replicas: u64) {
    let weights = parties.iter().map(|party| party.weight).sum::<u64>().max(1);
    // Rounding each party's part of some total gives the replicas whose turns come first, so most need no turn.
    let mut round = |total: u64| {
        parties.iter_mut().for_each(|party| party.replicas = (2 * party.weight * total + weights) / (2 * weights));
        parties.iter().map(|party| party.replicas).sum::<u64>()
    };
    let (mut fits, mut too_many) = (0, replicas + 1);
    while fits + 1 < too_many {
        let total = fits.midpoint(too_many);
        if round(total) <= replicas { fits = total } else { too_many = total }
    }
    (round(fits)..replicas).for_each(|_| take_turn(parties));
}

fn take_turn(parties: &mut [Party]) {
    let rank = |own: &Party, other: &Party| (own.weight * (2 * other.replicas + 1), other.replicas);
    let next =
        parties.iter_mut().reduce(|best, other| if rank(other, best) > rank(best, other) { other } else { best });
    next.into_iter().for_each(|party| party.replicas += 1);
}

/// Up to 1.15: each party gets the whole part of its share, and the heaviest get one each of what remains. It says
/// whether nothing remained, since Karmada breaks those ties at random.
pub(super) fn by_remainders(parties: &mut [Party], more: u64) -> bool {
    let (weights, mut left) = (parties.iter().map(|party| party.weight).sum::<u64>().max(1), more);
    let mut order: Vec<&mut Party> = parties.iter_mut().collect();
    order.sort_by_cached_key(|party| -party.weight.cast_signed());
    for party in &mut order {
        let share = party.weight * more / weights;
        (party.replicas, left) = (share, left - share);
    }
    order.iter_mut().take(left as usize).for_each(|party| party.replicas += 1);
    left == 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn divided(divide: fn(&mut [Party], u64), weights: &[u64], replicas: u64) -> Vec<u64> {
        let mut parties: Vec<_> = weights.iter().map(|&weight| Party { weight, replicas: 0 }).collect();
        divide(&mut parties, replicas);
        parties.iter().map(|party| party.replicas).collect()
    }

    #[test]
    fn a_tie_goes_to_the_party_with_fewer_and_then_to_the_earlier() {
        assert_eq!(divided(webster, &[3, 1], 2), [1, 1]);
        assert_eq!(divided(webster, &[1, 1, 1], 4), [2, 1, 1]);
    }

    #[test]
    fn the_most_replicas_take_no_time() {
        let most = i32::MAX as u64;
        assert_eq!(divided(webster, &[most, most], most), [most / 2 + 1, most / 2]);
    }

    #[test]
    fn remainders_go_to_the_heaviest() {
        assert_eq!(divided(|parties, more| _ = by_remainders(parties, more), &[1, 3], 2), [0, 2]);
    }

    proptest! {
        #[test]
        fn rounding_gives_what_the_turns_give(
            claims in prop::collection::vec(1..9_u64, 1..6),
            more in 0..40_u64,
        ) {
            let mut quick: Vec<_> = claims.into_iter().map(|weight| Party { weight, replicas: 0 }).collect();
            let mut plain = quick.clone();
            webster(&mut quick, more);
            (0..more).for_each(|_| take_turn(&mut plain));
            prop_assert_eq!(quick, plain);
        }
    }
}
