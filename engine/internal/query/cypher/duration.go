package cypher

import (
	"cmp"
	"maps"
	"strconv"
	"strings"
	"time"
)

// duration keeps months and days apart from the clock, as their length varies.
type duration struct {
	months, days int64
	clock        time.Duration
}

func constructDuration(c *call) Value {
	source, ok := c.args[0].(map[string]Value)
	if !ok {
		panic(unsupported(c.at, "a duration is supported only as a map, as in duration({days: 30})"))
	}
	given := &fields{c.at, maps.Clone(source)}
	total := func(units map[string]int64) (sum int64) {
		for name, size := range units {
			sum = calculateIntegers(c.at, '+', sum, calculateIntegers(c.at, '*', given.take(name, 0), size))
		}
		return sum
	}
	d := duration{
		months: total(map[string]int64{"years": 12, "months": 1}),
		days:   total(map[string]int64{"weeks": 7, "days": 1}),
		clock: time.Duration(total(map[string]int64{
			"hours": 3600e9, "minutes": 60e9, "seconds": 1e9, "milliseconds": 1e6, "microseconds": 1e3, "nanoseconds": 1,
		})),
	}
	given.refuseRest()
	return d
}

func (d duration) compare(other duration) int {
	const daysInMonth = 30.436875
	hours := func(d duration) float64 { return (float64(d.months)*daysInMonth+float64(d.days))*24 + d.clock.Hours() }
	return cmp.Or(cmp.Compare(hours(d), hours(other)), cmp.Compare(d.months, other.months), cmp.Compare(d.days, other.days))
}

// String is ISO 8601.
func (d duration) String() string {
	part := func(amount int64, unit string) string {
		if amount == 0 {
			return ""
		}
		return strconv.FormatInt(amount, 10) + unit
	}
	clock := part(int64(d.clock/time.Hour), "H") + part(int64(d.clock%time.Hour/time.Minute), "M")
	if seconds := d.clock % time.Minute; seconds != 0 || d == (duration{}) {
		clock += strconv.FormatFloat(float64(seconds)/1e9, 'f', -1, 64) + "S"
	}
	return strings.TrimSuffix("P"+part(d.months/12, "Y")+part(d.months%12, "M")+part(d.days, "D")+"T"+clock, "T")
}

func calculateWithDuration(at int, operator byte, a, b Value) Value {
	if _, isTemporal := b.(temporal); isTemporal && operator == '+' {
		a, b = b, a
	}
	if d, ok := b.(duration); ok && (operator == '+' || operator == '-') {
		shift := func(base duration) duration {
			apply := func(x, y int64) int64 { return calculateIntegers(at, operator, x, y) }
			return duration{apply(base.months, d.months), apply(base.days, d.days), time.Duration(apply(int64(base.clock), int64(d.clock)))}
		}
		switch a := a.(type) {
		case duration:
			return shift(a)
		case temporal:
			return a.plus(shift(duration{}))
		}
	}
	panic(unsupported(at, "a duration can only be added to or taken from a date, a time or another duration"))
}

// plus stays within the month that it reaches: January 31 and a month is the last of February.
func (t temporal) plus(d duration) temporal {
	day := t.time.Day()
	first := t.time.AddDate(0, 0, 1-day).AddDate(0, int(d.months), 0)
	moved := first.AddDate(0, 0, min(day, daysIn(first.Year(), first.Month()))-1+int(d.days))
	if !t.form.hasClock() {
		d.clock = d.clock.Truncate(24 * time.Hour)
	}
	return newTemporal(t.form, moved.Add(d.clock))
}
