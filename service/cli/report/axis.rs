//! A plot's axis, with round ticks.

const MOST_STEPS: f64 = 6.0;

pub struct Axis {
    pub(super) title: String,
    pub(super) ticks: Vec<(f64, String)>,
    low: f64,
    high: f64,
}

impl Axis {
    /// Holds 0 and every value, and ends on ticks.
    pub fn around(title: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) =
            values.into_iter().fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
        let high = if high > low { high } else { 1.0 };
        let step = step(high - low);
        Self::stepped(title.into(), (low / step).floor() * step, (high / step).ceil() * step, step)
    }

    /// From 0 to exactly `high`.
    pub fn up_to(title: impl Into<String>, high: f64) -> Self {
        let high = if high > 0.0 { high } else { 1.0 };
        Self::stepped(title.into(), 0.0, high, step(high))
    }

    /// From 0 in a few whole steps, to the first at or past `most`.
    pub fn counts(title: impl Into<String>, most: f64) -> Self {
        let step = step(1.5 * most.max(1.0)).max(1.0);
        Self::stepped(title.into(), 0.0, (most.max(1.0) / step).ceil() * step, step)
    }

    /// From 0 to exactly `last`, with whole ticks.
    pub fn turns(last: f64) -> Self {
        Self::stepped("Turn".into(), 0.0, last.max(1.0), step(last.max(1.0)).max(1.0))
    }

    /// For ratios, placed by their doublings: 4 to 1 is at 2.
    pub fn doublings(title: impl Into<String>, most: u8) -> Self {
        let (high, times) = (f64::from(most), 1 << most);
        let ticks = vec![(-high, format!("≤1:{times}")), (0.0, "1:1".into()), (high, format!("≥{times}:1"))];
        Self { title: title.into(), ticks, low: -high, high }
    }

    /// For shares from 0 to 1.
    pub fn shares(title: impl Into<String>) -> Self {
        let ticks =
            [0_u8, 25, 50, 75, 100].map(|percent| (f64::from(percent) / 100.0, format!("{percent}%")));
        Self { title: title.into(), ticks: ticks.into(), low: 0.0, high: 1.0 }
    }

    /// For figures from 0 to 100.
    pub fn percents(title: impl Into<String>) -> Self {
        let ticks = [0_u8, 50, 100].map(|percent| (f64::from(percent), format!("{percent}%")));
        Self { title: title.into(), ticks: ticks.into(), low: 0.0, high: 100.0 }
    }

    /// For percentiles, placed by their number of nines: 90% is at 1, and 99.9% at 3.
    pub fn nines(title: impl Into<String>, most: f64) -> Self {
        let high = most.ceil().max(1.0);
        let mut ticks = vec![(0.0, "0".to_owned())];
        ticks.extend((high <= 5.0).then(|| (2_f64.log10(), "50".to_owned())));
        ticks.extend((1..=high as i32).map(|nines| {
            let decimals = (nines - 2).max(0) as usize;
            (nines.into(), format!("{:.decimals$}", 100.0 - 10_f64.powi(2 - nines)))
        }));
        Self { title: title.into(), ticks, low: 0.0, high }
    }

    fn stepped(title: String, low: f64, high: f64, step: f64) -> Self {
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let ticks = ((low / step).round() as i64..=(high / step + 1e-9) as i64)
            .map(|index| index as f64 * step)
            .map(|value| (value, format!("{value:.decimals$}")));
        Self { title, ticks: ticks.collect(), low, high }
    }

    /// Where `value` lies on a line from `start` to `end`.
    pub(super) fn place(&self, value: f64, (start, end): (f64, f64)) -> f64 {
        start + (end - start) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

/// 1, 2 or 5 times a power of ten.
fn step(span: f64) -> f64 {
    let least = span / MOST_STEPS;
    let power = 10_f64.powf(least.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0)
}

#[cfg(test)]
mod tests {
    use super::Axis;

    fn labels(axis: Axis) -> String {
        axis.ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_hold_every_value() {
        assert_eq!(labels(Axis::around("", [-130.0, 212.0])), "-200 -100 0 100 200 300");
        assert_eq!(labels(Axis::around("", [0.043])), "0.00 0.01 0.02 0.03 0.04 0.05");
        assert_eq!(labels(Axis::around("", [0.0])), "0.0 0.2 0.4 0.6 0.8 1.0");
        assert_eq!(labels(Axis::counts("", 2.0)), "0 1 2");
        assert_eq!(labels(Axis::counts("", 730.0)), "0 200 400 600 800");
        assert_eq!(labels(Axis::up_to("", 7.3)), "0 2 4 6");
        assert_eq!(labels(Axis::nines("", 3.2)), "0 50 90 99 99.9 99.99");
    }
}
