//! Writes a Larger than Life rule as a rule string. [`super::parse`] describes the notations.

use std::ops::RangeInclusive;

use super::shape::NeighbourhoodShape;
use super::{GollyFields, LargerThanLife};

impl LargerThanLife {
    pub(crate) fn to_rule_string(&self) -> String {
        // Golly's notation is used if the rule was written in it. That notation has room for only
        // one interval of survival counts, which is in `fields`, and one interval of birth counts.
        match (&self.golly_fields, self.birth.as_slice()) {
            (Some(fields), [birth]) => self.to_golly_notation(fields, birth),
            _ => self.to_hrot_notation(),
        }
    }

    /// Writes a rule such as `R5,C0,M1,S34..58,B34..45,NM`.
    fn to_golly_notation(&self, fields: &GollyFields, birth: &RangeInclusive<u32>) -> String {
        let range = self.range;
        // This notation writes two states as `C0`.
        let states = match self.state_count {
            2 => 0,
            count => count,
        };
        let counts_itself = u8::from(fields.counts_itself);
        let survival = format_golly_interval(&fields.survival);
        let birth = format_golly_interval(birth);
        let shape = &self.shape;
        format!("R{range},C{states},M{counts_itself},S{survival},B{birth},N{shape}")
    }

    /// Writes a rule with lists of counts, such as `R3,C2,S0,7-12,B8,N2`. HROT stands for
    /// "higher-range outer-totalistic".
    fn to_hrot_notation(&self) -> String {
        let range = self.range;
        let states = self.state_count;
        let survival = format_hrot_list(&self.survival);
        let birth = format_hrot_list(&self.birth);
        let without_shape = format!("R{range},C{states},S{survival},B{birth}");
        if self.shape == NeighbourhoodShape::SQUARE {
            without_shape
        } else {
            format!("{without_shape},N{}", self.shape)
        }
    }
}

fn format_golly_interval(interval: &RangeInclusive<u32>) -> String {
    format!("{}..{}", interval.start(), interval.end())
}

fn format_hrot_list(intervals: &[RangeInclusive<u32>]) -> String {
    let items: Vec<String> = intervals.iter().map(format_hrot_interval).collect();
    items.join(",")
}

fn format_hrot_interval(interval: &RangeInclusive<u32>) -> String {
    if interval.start() == interval.end() {
        interval.start().to_string()
    } else {
        format!("{}-{}", interval.start(), interval.end())
    }
}
