package token

// A dimension is what a unit measures. Amounts compare only within one.
type dimension uint8

const (
	unitless dimension = iota
	duration
	months
	dataSize
	percentage
	distance
	area
	weight
	dollars
	euros
	pounds
	yen
	rupees
)

// A unit is a multiple of its dimension's base: the second, month, byte,
// metre, square metre or gram.
type unit struct {
	dimension dimension
	factor    float64
}

// unitsNamed gives every unit that a lower-case word can stand for.
func unitsNamed(word string) []unit {
	switch word {
	case "ns", "nanosecond", "nanoseconds", "nanos":
		return []unit{{duration, 1e-9}}
	case "us", "microsecond", "microseconds", "micros":
		return []unit{{duration, 1e-6}}
	case "ms", "msec", "millisecond", "milliseconds", "millis":
		return []unit{{duration, 1e-3}}
	case "s", "sec", "secs", "second", "seconds":
		return []unit{{duration, 1}}
	case "min", "mins", "minute", "minutes":
		return []unit{{duration, 60}}
	case "m":
		return []unit{{duration, 60}, {distance, 1}}
	case "h", "hr", "hrs", "hour", "hours":
		return []unit{{duration, 3600}}
	case "d", "day", "days":
		return []unit{{duration, 86400}}
	case "week", "weeks":
		return []unit{{duration, 7 * 86400}}
	case "month", "months":
		return []unit{{months, 1}}
	case "yr", "yrs", "year", "years":
		return []unit{{months, 12}}
	case "decade", "decades":
		return []unit{{months, 120}}
	case "b", "byte", "bytes":
		return []unit{{dataSize, 1}}
	case "kb", "kib", "kilobyte", "kilobytes":
		return []unit{{dataSize, 1e3}, {dataSize, 1 << 10}}
	case "mb", "mib", "megabyte", "megabytes":
		return []unit{{dataSize, 1e6}, {dataSize, 1 << 20}}
	case "gb", "gib", "gigabyte", "gigabytes":
		return []unit{{dataSize, 1e9}, {dataSize, 1 << 30}}
	case "tb", "tib", "terabyte", "terabytes":
		return []unit{{dataSize, 1e12}, {dataSize, 1 << 40}}
	case "percent", "percentage", "pct":
		return []unit{{percentage, 1}}
	case "mm", "millimetre", "millimetres", "millimeter", "millimeters":
		return []unit{{distance, 1e-3}}
	case "cm", "centimetre", "centimetres", "centimeter", "centimeters":
		return []unit{{distance, 1e-2}}
	case "metre", "metres", "meter", "meters":
		return []unit{{distance, 1}}
	case "km", "kilometre", "kilometres", "kilometer", "kilometers":
		return []unit{{distance, 1e3}}
	case "inch", "inches":
		return []unit{{distance, 0.0254}}
	case "ft", "foot", "feet":
		return []unit{{distance, 0.3048}}
	case "yd", "yard", "yards":
		return []unit{{distance, 0.9144}}
	case "mi", "mile", "miles":
		return []unit{{distance, 1609.344}}
	case "acre", "acres":
		return []unit{{area, 4046.8564224}}
	case "ha", "hectare", "hectares":
		return []unit{{area, 1e4}}
	case "mg", "milligram", "milligrams":
		return []unit{{weight, 1e-3}}
	case "gram", "grams":
		return []unit{{weight, 1}}
	case "kg", "kilo", "kilos", "kilogram", "kilograms":
		return []unit{{weight, 1e3}}
	case "lb", "lbs":
		return []unit{{weight, 453.59237}}
	case "pound", "pounds":
		return []unit{{weight, 453.59237}, {pounds, 1}}
	case "dollar", "dollars", "usd":
		return []unit{{dollars, 1}}
	case "cent", "cents":
		return []unit{{dollars, 0.01}, {euros, 0.01}}
	case "euro", "euros", "eur":
		return []unit{{euros, 1}}
	case "gbp":
		return []unit{{pounds, 1}}
	case "yen", "yuan", "jpy", "cny":
		return []unit{{yen, 1}}
	case "rupee", "rupees", "inr":
		return []unit{{rupees, 1}}
	}
	return nil
}

func currencyOf(sign rune) dimension {
	switch sign {
	case '$':
		return dollars
	case '€':
		return euros
	case '£':
		return pounds
	case '¥':
		return yen
	case '₹':
		return rupees
	}
	return unitless
}

// scaleNamed gives the multiplier that a word stands for, or 0.
func scaleNamed(word string) float64 {
	switch word {
	case "dozen":
		return 12
	case "hundred":
		return 100
	case "thousand", "k":
		return 1e3
	case "lakh", "lakhs":
		return 1e5
	case "million", "millions", "mn", "mln", "mil", "m":
		return 1e6
	case "crore", "crores":
		return 1e7
	case "billion", "billions", "bn", "b":
		return 1e9
	case "trillion", "tn":
		return 1e12
	}
	return 0
}

// numberNamed gives the value of a number word below a hundred, or -1.
func numberNamed(word string) float64 {
	switch word {
	case "zero":
		return 0
	case "one", "first":
		return 1
	case "two", "second", "twice":
		return 2
	case "three", "third", "thrice":
		return 3
	case "four", "fourth":
		return 4
	case "five", "fifth":
		return 5
	case "six", "sixth":
		return 6
	case "seven", "seventh":
		return 7
	case "eight", "eighth":
		return 8
	case "nine", "ninth":
		return 9
	case "ten", "tenth":
		return 10
	case "eleven", "eleventh":
		return 11
	case "twelve", "twelfth":
		return 12
	case "thirteen", "thirteenth":
		return 13
	case "fourteen", "fourteenth":
		return 14
	case "fifteen", "fifteenth":
		return 15
	case "sixteen", "sixteenth":
		return 16
	case "seventeen", "seventeenth":
		return 17
	case "eighteen", "eighteenth":
		return 18
	case "nineteen", "nineteenth":
		return 19
	case "twenty", "twentieth", "twenties":
		return 20
	case "thirty", "thirtieth", "thirties":
		return 30
	case "forty", "fortieth", "forties":
		return 40
	case "fifty", "fiftieth", "fifties":
		return 50
	case "sixty", "sixtieth", "sixties":
		return 60
	case "seventy", "seventieth", "seventies":
		return 70
	case "eighty", "eightieth", "eighties":
		return 80
	case "ninety", "ninetieth", "nineties":
		return 90
	}
	return -1
}

// numeralSuffix reports whether word, joined to a numeral, leaves its value
// alone: an ordinal's ending or a programming language's type letter.
func numeralSuffix(word string) bool {
	switch word {
	case "l", "ll", "u", "ul", "ull", "f", "n", "x", "px", "am", "pm":
		return true
	}
	return ordinalEnding(word)
}

func ordinalEnding(word string) bool {
	return word == "st" || word == "nd" || word == "rd" || word == "th"
}
