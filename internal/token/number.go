package token

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// An amount is one way to read a number in a text. "5m" has three.
type amount struct {
	wordRange
	digits  string  // the numeral without separators; empty if spelled out
	value   float64 // with its scale word, without its unit; NaN for 3.4.8
	step    float64 // the worth of its last digit
	unit    unit
	minus   bool
	ordinal bool

	// The rest is set in claims only.
	verbatim bool // a version or a long id: only the same digits will do
	hedge    hedge
	age      bool
	period   float64 // how many years from value on will do: 10 for "the 1890s"
}

// maxExactDigits is how many digits a float64 keeps for certain.
const maxExactDigits = 15

func (v *view) readAmounts() []amount {
	numerals := strings.Count(v.letters, string(numeralEnd))
	amounts := make([]amount, 0, numerals+numerals/4+16)
	for i := 0; i < len(v.words); {
		from, next := len(amounts), i+1
		if amounts = v.appendAmounts(amounts, i); len(amounts) > from {
			next = amounts[from].end
			amounts = v.appendListed(amounts, i)
		}
		i = next
	}
	return amounts
}

// appendAmounts appends the readings of the number that starts at word i.
// The first reading tells where it ends.
func (v *view) appendAmounts(amounts []amount, i int) []amount {
	a, ok := v.bareAmount(i)
	if !ok {
		return amounts
	}
	if math.IsNaN(a.value) || a.unit.dimension == percentage {
		return append(amounts, a)
	}
	if v.word(a.end) == "and" && v.word(a.end+1) == "a" && v.word(a.end+2) == "half" {
		a.value, a.step, a.end = a.value+a.step/2, a.step/10, a.end+3
	}
	from := len(amounts)
	amounts = v.appendWithUnits(amounts, a, a.end)
	if a.digits == "" {
		return amounts
	}
	if end := amounts[from].end; v.joined(end) && !v.numeral(end) && len(amounts) == from+1 && hexWord(v.word(end)) {
		return amounts[:from] // the start of a hash
	}
	// In "5 to 10 million" the 5 is millions too.
	upper := a.end
	if w := v.word(upper); w == "to" || w == "and" || w == "or" {
		upper++
	}
	if v.numeral(upper) && (upper > a.end || v.gap(upper) == "-") && scaleNamed(v.word(upper+1)) > 0 {
		shared := len(amounts)
		amounts = v.appendWithUnits(amounts, a, upper+1)
		for k := shared; k < len(amounts); k++ {
			amounts[k].end = a.end
		}
	}
	return v.appendVariants(amounts, amounts[from])
}

func hexWord(word string) bool { return strings.Trim(word, "abcdef") == "" }

// appendVariants appends what a numeral means under other conventions.
func (v *view) appendVariants(amounts []amount, a amount) []amount {
	i := a.first
	if a.end > i+1 && a.step > 1 {
		return amounts // 1 200 million is beyond these rules
	}
	also := func(digits string) {
		if value, err := strconv.ParseFloat(digits, 64); err == nil {
			variant := a
			variant.digits, variant.value = digits, value
			amounts = append(amounts, variant)
		}
	}
	next := v.word(i + 1)
	switch start := v.yearAt(i - 1); {
	case start > 0 && len(a.digits) == 2 && (v.gap(i) == "-" || v.gap(i) == "/") && v.gap(i+1) != v.gap(i):
		if later := (int(a.value) - start%100 + 100) % 100; int(a.value) > start%100 || later < 10 {
			also(strconv.Itoa(start + later)) // 2016-17, 1999-00
		}
	case v.gap(i+1) == "," && v.numeral(i+1) && len(next) <= 2 && v.format&listCommas == 0 && v.gap(i) != "," && v.gap(i+2) != ",":
		also(a.digits + "." + next) // a decimal comma
	case len(a.digits) == 2 && (strings.HasSuffix(v.gap(i), " '") || next == "s" && a.digits[1] == '0'):
		also("19" + a.digits) // '98, the 60s
		also("20" + a.digits)
	case len(next) == 3 && v.gap(i+1) == " " && v.numeral(i+1) && len(a.digits) <= 3 && allDigits(a.digits+next):
		groups := []string{a.digits} // 1 200 000
		for k := i + 1; len(v.word(k)) == 3 && v.gap(k) == " " && v.numeral(k) && k < i+4; k++ {
			groups = append(groups, v.word(k))
		}
		also(strings.Join(groups, ""))
	}
	return amounts
}

// appendListed reads "100,200" as two values too, where the format allows it.
func (v *view) appendListed(amounts []amount, i int) []amount {
	if v.format&listCommas == 0 || !v.numeral(i) || !strings.Contains(v.written(i), ",") {
		return amounts
	}
	if strings.HasSuffix(v.gap(i), `"`) && strings.HasPrefix(v.gap(i+1), `"`) {
		return amounts
	}
	for cell := range strings.SplitSeq(v.written(i), ",") {
		amounts = append(amounts, numeralAmount(cell, i))
	}
	return amounts
}

func numeralAmount(digits string, i int) amount {
	a := amount{wordRange: wordRange{i, i + 1}, digits: digits, value: math.NaN(), step: 1, unit: unit{unitless, 1}}
	whole, fraction, _ := strings.Cut(digits, ".")
	if len(whole) <= 2*maxExactDigits && !strings.Contains(fraction, ".") {
		if value, err := strconv.ParseFloat(digits, 64); err == nil {
			a.value, a.step = value, math.Pow10(-len(fraction))
		}
	}
	return a
}

// bareAmount reads the numeral or the number words at word i.
func (v *view) bareAmount(i int) (amount, bool) {
	if !v.numeral(i) {
		return v.spelledAmount(i)
	}
	if v.joined(i) && !v.mayPrecedeNumeral(i-1) && (monthNamed(v.word(i-1)) == 0 || v.joined(i+1)) {
		return amount{}, false
	}
	digits, before := v.word(i), v.gap(i)
	if strings.HasSuffix(before, " .") && allDigits(digits) {
		digits = "0." + digits
	}
	a := numeralAmount(digits, i)
	if sign, ok := strings.CutSuffix(strings.TrimRight(before, "$€£"), "-"); ok {
		a.minus = sign == "" && i == 0 || sign != "" && !strings.HasSuffix(sign, "-") && !strings.HasSuffix(sign, "%")
	}
	a.minus = a.minus || v.word(i-1) == "minus" || v.word(i-1) == "negative"
	if v.joined(i + 1) {
		v.readProgramLiteral(&a)
	}
	return a, true
}

// readProgramLiteral extends a over the rest of 0x1F or 1e6.
func (v *view) readProgramLiteral(a *amount) {
	end := a.end
	for v.joined(end) && end < a.first+20 {
		end++
	}
	if v.word(end-1) == "e" && v.numeral(end) && (v.gap(end) == "-" || v.gap(end) == "+") {
		end++
	}
	literal := v.plain[v.words[a.first].start:v.words[end-1].end]
	if value, err := strconv.ParseUint(literal, 0, 53); err == nil {
		a.value, a.end, a.digits = float64(value), end, literal
	} else if value, err := strconv.ParseFloat(literal, 64); err == nil && len(v.word(end-1)) <= 2 {
		a.value, a.end, a.digits = value, end, literal
	}
}

// mayPrecedeNumeral reports whether a numeral joined to word i still stands
// for itself, as in v2, Rs500, 1h30m and 1920x1080, and unlike in utf8.
func (v *view) mayPrecedeNumeral(i int) bool {
	switch v.word(i) {
	case "v", "go", "rs", "usd", "eur", "gbp", "no", "fy":
		return !v.joined(i)
	case "x", "h", "m", "t":
		return v.numeral(i-1) && v.joined(i) && v.word(i-1) != "0"
	}
	return false
}

// spelledAmount reads "seven", "twenty-first" or "two hundred and five".
func (v *view) spelledAmount(i int) (amount, bool) {
	word := v.word(i)
	group := numberNamed(word)
	end := i + 1
	switch {
	case word == "a" && len(v.word(i+1)) > 4 && scaleNamed(v.word(i+1)) > 0:
		group = 1
	case word == "half" && v.word(i+1) == "a" && scaleNamed(v.word(i+2)) > 0:
		group, end = 0.5, i+2
	case word == "half":
		return amount{wordRange: wordRange{i, end}, value: 50, step: 1, unit: unit{percentage, 1}}, true
	}
	if group < 0 || v.joined(i) || v.joined(i+1) {
		return amount{}, false
	}
	total, step := 0.0, 1.0
	for ; v.follows(end, "-") && end < i+16; end++ {
		word := v.word(end)
		small, scale := numberNamed(word), scaleNamed(word)
		tail := math.Mod(group, 100)
		switch {
		case scale > 0 && len(word) > 3 && scale < 1000:
			group, step = group*scale, scale
		case scale > 0 && len(word) > 3:
			total, group, step = total+float64(group*scale), 0, scale
		case small > 0 && (step > 12 || small < 10 && tail >= 20 && math.Mod(tail, 10) == 0 && (word != "second" || v.gap(end) == "-")):
			group, step = group+small, 1
		case word == "and" && step > 12 && numberNamed(v.word(end+1)) > 0 && scaleNamed(v.word(end+2)) < step:
		default:
			return amount{wordRange: wordRange{i, end}, value: total + group, step: step, unit: unit{unitless, 1}}, true
		}
	}
	return amount{wordRange: wordRange{i, end}, value: total + group, step: step, unit: unit{unitless, 1}}, true
}

// appendWithUnits appends a under each scale and unit that can be read at word at.
func (v *view) appendWithUnits(amounts []amount, a amount, at int) []amount {
	sign, _ := utf8.DecodeLastRuneInString(strings.TrimRight(v.gap(a.first), " "))
	currency := currencyOf(sign)
	word := v.word(at)
	if scale := scaleNamed(word); scale > 0 && v.follows(at, "-") && !v.joined(at+1) {
		scaled := a
		scaled.value, scaled.step, scaled.end = a.value*scale, a.step*scale, at+1
		switch {
		case len(word) > 1 || currency != unitless:
			a, at = scaled, at+1
		case v.joined(at) || v.capitalised(at): // 5m may be millions, minutes or metres
			amounts = append(amounts, scaled)
			if word == "k" {
				scaled.value = a.value * 1024
				return append(amounts, scaled)
			}
		}
	}
	after := strings.TrimLeft(v.gap(at), " *_")
	if sign, _ := utf8.DecodeRuneInString(after); currency == unitless && !v.numeral(at) {
		currency = currencyOf(sign)
	}
	units, end := v.unitsAt(at)
	switch {
	case currency != unitless:
		a.unit.dimension = currency
	case strings.HasPrefix(after, "%") && !strings.HasPrefix(v.gap(at), " % ") || strings.HasPrefix(after, "%") && v.format&listCommas == 0:
		a.unit.dimension = percentage
	case len(units) > 0:
		a.end = end
		for _, a.unit = range units {
			amounts = append(amounts, a)
		}
		if word == "s" && len(a.digits) == 4 && a.digits[3] == '0' { // the 1960s
			a.unit = unit{unitless, 1}
			amounts = append(amounts, a)
		}
		return amounts
	case v.joined(at) && numeralSuffix(v.word(at)):
		a.end, a.ordinal = at+1, ordinalEnding(v.word(at))
	}
	return append(amounts, a)
}

// unitsAt reads the unit at word i, and gives the word after it.
func (v *view) unitsAt(i int) ([]unit, int) {
	if !v.follows(i, "-+") {
		return nil, i
	}
	word := v.word(i)
	switch {
	case word == "per" && v.word(i+1) == "cent":
		return unitsNamed("percent"), i + 2
	case v.joined(i+1) && v.word(i+1) == "b": // MiB is cut like camelCase
		return unitsNamed(word + "b"), i + 2
	case v.joined(i+1) && (!v.numeral(i+1) || word != "h" && word != "m"), word == "us" && v.capitalised(i):
		return nil, i
	}
	return unitsNamed(word), i + 1
}
