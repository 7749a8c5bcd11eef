use rakip_engine::{Dice, Seat};

use super::*;

fn pairs(won: usize, split: usize, lost: usize) -> Vec<f64> {
    [vec![1.0; won], vec![0.5; split], vec![0.0; lost]].concat()
}

fn tossed(dice: &mut Dice, percent: i32, count: usize) -> Vec<f64> {
    let mut toss = || f64::from(u8::from(dice.chance(percent)));
    (0..count).map(|_| (toss() + toss()) / 2.0).collect()
}

#[track_caller]
fn near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
}

#[test]
fn pairs_that_never_split_give_wilsons_interval_for_the_pairs() {
    for (won, lost, low, high) in [(50, 50, 0.4038, 0.5962), (8, 2, 0.4902, 0.9433), (0, 20, 0.0, 0.1611)] {
        let rate = Rate::of(&pairs(won, 0, lost));
        near(rate.low, low, 1e-4);
        near(rate.high, high, 1e-4);
    }
}

#[test]
fn independent_matches_count_twice_and_split_pairs_more() {
    // Wilson's interval for 1,000 of 2,000.
    near(Rate::of(&pairs(250, 500, 250)).low, 0.4781, 1e-4);
    let split = Rate::of(&pairs(0, 100, 0));
    assert!(0.48 < split.low && split.low < 0.495, "{split:?}");
}

#[test]
fn the_interval_covers_the_truth_95_times_in_100() {
    let mut dice = Dice::new(1, Seat::NEUTRAL, 0, "test", 0);
    let rates = (0..2000).map(|_| Rate::of(&tossed(&mut dice, 70, 100)));
    near(rates.filter(|rate| (rate.low..=rate.high).contains(&0.7)).count() as f64, 1900.0, 30.0);
}

#[test]
fn elo_is_logistic_and_a_sweep_has_none() {
    near(Rate::of(&pairs(3, 0, 1)).elo().mean.unwrap(), 190.85, 0.01);
    let sweep = Rate::of(&pairs(20, 0, 0)).elo();
    assert_eq!((sweep.mean, sweep.high), (None, None));
    near(sweep.low.unwrap(), 286.6, 0.1);
}

#[test]
fn ratings_recover_the_odds() {
    // With the added draw, the odds are 3 to 1 on each step and 9 to 1 over both.
    let found = ratings(&[vec![0.0, 74.5, 89.5], vec![24.5, 0.0, 74.5], vec![9.5, 24.5, 0.0]]);
    found.iter().zip([190.85, 0.0, -190.85]).for_each(|(&found, wanted)| near(found, wanted, 0.01));
}

#[test]
fn medians() {
    let of = |values: &[f64]| median(values.iter().copied());
    assert_eq!([of(&[]), of(&[9.0, 1.0, 2.0]), of(&[9.0, 1.0, 2.0, 4.0])], [None, Some(2.0), Some(3.0)]);
}

#[test]
fn the_ratio_is_close_to_walds_for_coin_tosses() {
    // 5,200 ln(0.514387 / 0.5) + 4,800 ln(0.485613 / 0.5), and ln 19.
    let report = Sprt::new(0.0, 10.0, 0.05).unwrap().judge(&pairs(5200, 0, 4800));
    near(report.llr, 7.371, 0.02);
    near(report.bound, 2.9444, 1e-4);
    assert_eq!(report.verdict, Verdict::Helps);
}

#[test]
fn the_test_errs_no_more_than_it_says() {
    let (test, mut dice) = (Sprt::new(0.0, 70.4, 0.05).unwrap(), Dice::new(2, Seat::NEUTRAL, 0, "test", 0));
    for (percent, wrong) in [(50, Verdict::Helps), (60, Verdict::DoesNotHelp)] {
        let mut run = || {
            let mut samples = Vec::new();
            while test.judge(&samples).verdict == Verdict::Undecided {
                samples.extend(tossed(&mut dice, percent, 18));
            }
            test.judge(&samples).verdict
        };
        let errors = (0..1000).filter(|_| run() == wrong).count();
        assert!((5..=50).contains(&errors), "{errors} errors at {percent}%");
    }
}
