//! Finding the cheapest account, starting from the last one.

use std::collections::HashSet;

use ranka_rules::Colour;

use super::account::{Account, Step};
use super::evidence::Evidence;
use super::judge::{Fault, Verdict, judge};

/// The last moves, which are decided afresh each time.
const OPEN_MOVES: usize = 6;
/// The most other stays that are tried among them.
const OPEN_STAYS: usize = 32;
/// The accounts kept from one stay to the next, and how much worse than the best they may be.
const WIDTH: usize = 10;
const MARGIN: f32 = 16.0;
/// How many moves back a stone may go other than to fill a gap.
const REACH: usize = 6;
/// How many of the latest faults get a second look, however far back they lie.
const SECOND_LOOKS: usize = 12;
const MOST_HANDICAP: usize = 17;

type Judged = (Account, Verdict);

pub fn improve(evidence: &Evidence, mut account: Account) -> Judged {
    if account.steps.is_empty() {
        for (index, stone) in evidence.stones.iter().enumerate() {
            if stone.is_in_first_frame() {
                account.add_setup(Step::of(evidence, index));
            }
        }
    }
    let mut best = made_possible(evidence, account);
    if let Some(rival) = decide_afresh(evidence, &best) {
        keep_better(&mut best, rival);
    }
    let faults = best.1.faults.clone();
    let suspects: Vec<_> = suspects(evidence, &best.0, &faults).collect();
    for stone in suspects.into_iter().take(SECOND_LOOKS) {
        for account in rethought(evidence, &best.0, stone) {
            if let Some(verdict) = judge(evidence, &account, &[]) {
                keep_better(&mut best, (account, verdict));
            }
        }
    }
    best
}

/// A tie goes to what is already recorded.
fn keep_better(best: &mut Judged, rival: Judged) {
    if rival.1.cost < best.1.cost - 0.001 {
        *best = rival;
    }
}

/// Losing a capture can leave a later stone on top of its own kind. Such a stone is dropped.
fn made_possible(evidence: &Evidence, account: Account) -> Judged {
    if let Some(verdict) = judge(evidence, &account, &[]) {
        return (account, verdict);
    }
    let mut kept = (Account::default(), Verdict::default());
    for (index, &step) in account.steps.iter().enumerate() {
        let mut longer = kept.0.clone();
        longer.steps.push(step);
        longer.setup += usize::from(index < account.setup);
        if let Some(verdict) = judge(evidence, &longer, &[]) {
            kept = (longer, verdict);
        }
    }
    kept
}

/// A beam search over the recent stays, in the order in which they were seen.
fn decide_afresh(evidence: &Evidence, (account, verdict): &Judged) -> Option<Judged> {
    let (base, open) = reopened(evidence, account, verdict);
    let mut beam = vec![(base, Verdict::default())];
    for (done, &stone) in open.iter().enumerate() {
        let mut next = Vec::new();
        for (account, _) in beam {
            for account in uses(evidence, &account, stone).into_iter().chain([account]) {
                let verdict = judge(evidence, &account, &open[done + 1..]);
                next.extend(verdict.map(|verdict| (account, verdict)));
            }
        }
        next.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
        let limit = next.first()?.1.cost + MARGIN;
        // Accounts that differ only in what is over and done with would crowd out real rivals.
        let mut outlooks = HashSet::new();
        next.retain(|(account, verdict)| {
            let latest = account.moves().iter().rev().take(3);
            let latest: Vec<_> = latest
                .map(|step| evidence.stones[step.rest].point)
                .collect();
            let gap = (0..account.steps.len()).rfind(|&i| account.follows_a_pass(evidence, i));
            verdict.cost <= limit && outlooks.insert((verdict.key, account.setup, gap, latest))
        });
        next.truncate(WIDTH);
        beam = next;
    }
    beam.into_iter().next().filter(|_| !open.is_empty())
}

/// The account without its last moves, and the stays to decide on, in order.
fn reopened(evidence: &Evidence, account: &Account, verdict: &Verdict) -> (Account, Vec<usize>) {
    let mut base = account.clone();
    let mut open = Vec::new();
    let mut count = 0;
    while let Some(&step) = base.steps.last().filter(|step| !step.is_sure) {
        let is_setup = base.moves().is_empty();
        if count >= OPEN_MOVES + usize::from(is_setup) * MOST_HANDICAP
            || evidence.stones[step.origin].is_in_first_frame()
        {
            break;
        }
        base.remove(base.steps.len() - 1);
        open.extend([step.origin, step.rest]);
        count += 1;
    }
    let since = base.moves().last().map_or(0, |step| step.first);
    for step in &mut base.steps {
        if step.rest != step.origin && evidence.stones[step.rest].first >= since {
            open.push(std::mem::replace(&mut step.rest, step.origin));
        }
    }

    let is_recent = |&index: &usize| evidence.stones[index].first >= since && !account.uses(index);
    let mut others: Vec<_> = (0..evidence.stones.len()).rev().filter(is_recent).collect();
    // A stone that is only back in sight is the least likely to be a move.
    let is_back = |index: &usize| {
        let step = verdict.last_stays.iter().position(|last| last == index);
        step.is_some_and(|step| verdict.captors[step].is_none())
    };
    others.sort_by_cached_key(|index| (is_back(index), evidence.stones[*index].is_glimpse));
    open.extend(others.into_iter().take(OPEN_STAYS));
    open.sort_unstable();
    open.dedup();
    (base, open)
}

/// Each way to make a stay part of the game.
fn uses(evidence: &Evidence, account: &Account, index: usize) -> Vec<Account> {
    let (stone, steps) = (&evidence.stones[index], &account.steps);
    let mut accounts = Vec::new();
    let mut add = |change: &dyn Fn(&mut Account)| {
        let mut changed = account.clone();
        change(&mut changed);
        accounts.push(changed);
    };
    let step = Step::of(evidence, index);

    let is_black = |step: usize| account.colour(evidence, step) == Colour::Black;
    let is_handicap = stone.colour == Colour::Black
        && account.moves().is_empty()
        && steps.len() < MOST_HANDICAP
        && (0..steps.len()).all(is_black);
    if is_handicap || stone.is_early {
        add(&|account| account.add_setup(step));
    }
    if stone.is_in_first_frame() {
        return accounts;
    }

    add(&|account| account.steps.push(step));
    let mut is_in_reach = true;
    for place in (account.setup..steps.len()).rev() {
        let next = &steps[place];
        let fills_a_gap = account.follows_a_pass(evidence, place)
            && account.colour(evidence, place) != stone.colour
            && !next.follows_a_true_pass;
        is_in_reach &= !next.is_sure && steps.len() - place <= REACH;
        // Before the first move no gap shows that one is missing.
        let is_first = place == account.setup && is_in_reach;
        if fills_a_gap || is_first || (is_in_reach && next.first > stone.after) {
            add(&|account| account.steps.insert(place, step));
        }
    }

    for &from in &evidence.prices[index].came_from {
        let lay_there = |step: &Step| evidence.stones[step.rest].point == from;
        if let Some(shifted) = steps.iter().rposition(lay_there)
            && account.colour(evidence, shifted) == stone.colour
        {
            add(&|account| account.steps[shifted].rest = index);
        }
    }
    accounts
}

/// The stays behind an account's faults, passes and shifts, the latest first.
fn suspects(
    evidence: &Evidence,
    account: &Account,
    faults: &[Fault],
) -> impl Iterator<Item = usize> {
    let mut stones = Vec::new();
    let rest = |step: usize| account.steps[step].rest;
    for &fault in faults {
        match fault {
            Fault::Stray(stone) if evidence.stones[stone].gone.is_none() => stones.push(stone),
            Fault::Missing(step, _) | Fault::Illegal(step) | Fault::OutOfOrder(step) => {
                stones.push(rest(step));
            }
            Fault::Stray(_) | Fault::Disturbed(..) => {}
        }
    }
    for (index, step) in account.steps.iter().enumerate() {
        if account.follows_a_pass(evidence, index) {
            stones.extend([rest(index - 1), step.rest]);
        }
        stones.extend((step.origin != step.rest).then_some(step.rest));
    }
    stones.sort_unstable();
    stones.dedup();
    stones.into_iter().rev()
}

/// The account with each other use of one stay, and with none.
fn rethought(evidence: &Evidence, account: &Account, stone: usize) -> Vec<Account> {
    let mut without = account.clone();
    match account.steps.iter().position(|step| step.rest == stone) {
        Some(step) if account.steps[step].origin != stone => {
            without.steps[step].rest = account.steps[step].origin;
        }
        Some(step) if !account.steps[step].is_sure => _ = without.remove(step),
        _ if account.uses(stone) => return Vec::new(),
        _ => {}
    }
    let mut accounts = uses(evidence, &without, stone);
    accounts.push(without);
    accounts
}
