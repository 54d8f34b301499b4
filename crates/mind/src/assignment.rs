//! The pairing of workers with jobs that gains most in all.

use std::array::from_fn;

/// Each worker's job, given what each pairing gains. A pairing that gains nothing is not made.
///
/// This is the Hungarian method by shortest augmenting paths. `gains` has a row for each of at
/// most `N` workers.
pub fn best_pairing<const N: usize>(gains: &[[f64; N]]) -> [Option<usize>; N] {
    let cost = |worker: usize, job: usize| -gains[worker][job].max(0.0);
    let (mut worker_price, mut job_price) = ([0.0; N], [0.0; N]);
    let mut holder: [Option<usize>; N] = [None; N];
    for newcomer in (0..gains.len()).filter(|worker| gains[*worker].iter().any(|it| *it > 0.0)) {
        // The cheapest way to each job, and the job before it on that way.
        let (mut slack, mut before) = ([f64::INFINITY; N], [None; N]);
        let (mut reached, mut last) = ([false; N], None);
        let mut searching = Some(newcomer);
        while let Some(worker) = searching {
            let mut nearest = None;
            for job in (0..N).filter(|job| !reached[*job]) {
                let reduced = cost(worker, job) - worker_price[worker] - job_price[job];
                if reduced < slack[job] {
                    (slack[job], before[job]) = (reduced, last);
                }
                nearest = nearest.filter(|it: &usize| slack[*it] <= slack[job]).or(Some(job));
            }
            let nearest = nearest.expect("there are as many jobs as workers");
            let step = slack[nearest];
            worker_price[newcomer] += step;
            for job in 0..N {
                match holder[job].filter(|_| reached[job]) {
                    Some(held_by) => {
                        worker_price[held_by] += step;
                        job_price[job] -= step;
                    }
                    None => slack[job] -= step,
                }
            }
            (reached[nearest], last, searching) = (true, Some(nearest), holder[nearest]);
        }
        while let Some(job) = last {
            holder[job] = before[job].map_or(Some(newcomer), |earlier| holder[earlier]);
            last = before[job];
        }
    }
    from_fn(|worker| {
        let job = holder.iter().position(|held_by| *held_by == Some(worker))?;
        (gains[worker][job] > 0.0).then_some(job)
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    const JOBS: usize = 5;

    fn best_by_trying_all(gains: &[[f64; JOBS]], taken: u32) -> f64 {
        let Some((first, rest)) = gains.split_first() else { return 0.0 };
        (0..JOBS)
            .filter(|job| taken & 1 << job == 0)
            .map(|job| first[job].max(0.0) + best_by_trying_all(rest, taken | 1 << job))
            .fold(0.0, f64::max)
    }

    #[test]
    fn a_worker_gives_up_its_best_job_if_that_frees_another() {
        assert_eq!(best_pairing(&[[5.0, 4.0], [3.0, -1.0]]), [Some(1), Some(0)]);
        assert_eq!(best_pairing(&[[5.0, 1.0], [3.0, -1.0]]), [Some(0), None]);
    }

    #[test]
    fn no_other_pairing_gains_more() {
        let mut dice = Pcg32::seed_from_u64(1);
        for _ in 0..300 {
            let workers = dice.random_range(0..=JOBS);
            let gains: Vec<[f64; JOBS]> =
                (0..workers).map(|_| from_fn(|_| dice.random_range(-6..9).into())).collect();
            let jobs = best_pairing(&gains);
            let total: f64 = gains.iter().zip(jobs).filter_map(|(row, job)| Some(row[job?])).sum();
            assert_eq!(total, best_by_trying_all(&gains, 0), "{gains:?}");
        }
    }
}
