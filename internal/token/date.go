package token

import (
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A day is one way to read a date in a text. A part that is not given is 0.
type day struct {
	wordRange
	year, month, day int
}

func monthNamed(word string) int {
	if len(word) < 3 {
		return 0
	}
	switch word {
	case "january", "jan":
		return 1
	case "february", "feb":
		return 2
	case "march", "mar":
		return 3
	case "april", "apr":
		return 4
	case "may":
		return 5
	case "june", "jun":
		return 6
	case "july", "jul":
		return 7
	case "august", "aug":
		return 8
	case "september", "sep", "sept":
		return 9
	case "october", "oct":
		return 10
	case "november", "nov":
		return 11
	case "december", "dec":
		return 12
	}
	return 0
}

func (v *view) readDays() []day {
	var days []day
	for i := range v.words {
		if v.numeral(i) {
			days = v.appendNumericDays(days, i)
		} else if month := monthNamed(v.word(i)); month > 0 {
			days = v.appendNamedDays(days, i, month)
		}
	}
	return days
}

// integerIn reads digits as a number from low to high, or gives 0.
func integerIn(digits string, low, high int) int {
	if len(digits) > 4 || !allDigits(digits) {
		return 0
	}
	if n, err := strconv.Atoi(digits); err == nil && n >= low && n <= high {
		return n
	}
	return 0
}

func (v *view) yearAt(i int) int {
	if year := integerIn(v.word(i), 1000, 2999); year > 0 && len(v.written(i)) == 4 {
		return year
	}
	return 0
}

// dayAt reads "5", "5th" or "fifth" at word i, and gives the word after it.
func (v *view) dayAt(i int) (n, end int) {
	if n = integerIn(v.word(i), 1, 31); n > 0 {
		if v.joined(i+1) && ordinalEnding(v.word(i+1)) {
			return n, i + 2
		}
		if !strings.HasPrefix(v.gap(i+1), "%") && (v.gap(i+1) != ":" || !v.numeral(i+1)) {
			return n, i + 1
		}
	}
	if a, ok := v.spelledAmount(i); ok && a.value >= 1 && a.value <= 31 && ordinalWord(v.word(a.end-1)) {
		return int(a.value), a.end
	}
	return 0, i
}

func ordinalWord(word string) bool {
	return word == "first" || word == "second" || word == "third" || strings.HasSuffix(word, "th")
}

// daysBefore reads "5", "5th of" or "3-5" before the month at word i, and gives its first word.
func (v *view) daysBefore(i int) (first int, numbers []int) {
	before := i
	if v.word(i-1) == "of" {
		before--
	}
	if !v.follows(before, "-./") || v.gap(before) == ". " {
		return i, nil
	}
	for first := before - 2; first < before; first++ {
		n, end := v.dayAt(first)
		if n == 0 || end != before || v.gap(first) == ":" {
			continue
		}
		if other := integerIn(v.word(first-1), 1, n-1); other > 0 && v.follows(first, "-") && v.gap(first) != " " {
			return first - 1, []int{n, other}
		}
		return first, []int{n}
	}
	return i, nil
}

// appendNamedDays reads the date around the month's name at word i.
func (v *view) appendNamedDays(days []day, i, month int) []day {
	d := day{wordRange: wordRange{i, i + 1}, month: month}
	var numbers []int // a range of days gives both its ends
	d.first, numbers = v.daysBefore(i)
	after := i + 1
	if v.word(after) == "the" {
		after++
	}
	if n, end := v.dayAt(after); n > 0 && v.follows(after, "-./") {
		if len(numbers) > 0 && v.gap(after) == "-" { // 05-Mar-24
			d.year, d.end = 2000+n, end
		} else {
			if v.yearAt(end) > 0 || len(numbers) == 0 {
				d.first, d.end = i, end
			}
			numbers = append([]int{n}, numbers...)
			if other, end := v.dayAt(d.end); other > n && v.follows(d.end, "-") && v.gap(d.end) != " " {
				d.end, numbers = end, append(numbers, other)
			}
		}
	}
	yearWord := d.end
	if v.word(yearWord) == "of" {
		yearWord++
	}
	if year := v.yearAt(yearWord); year > 0 && v.follows(yearWord, "-.,/") {
		d.year, d.end = year, yearWord+1
	} else if year := v.yearAt(i - 1); year > 0 && d.first == i && d.end > i+1 && v.follows(i, "-,/") { // 2024 March 5
		d.year, d.first = year, i-1
	}
	if len(numbers) == 0 {
		if d.year == 0 && !v.capitalised(i) {
			return days
		}
		return append(days, d)
	}
	if v.written(i) == "may" && d.year == 0 { // "5 may fail"
		return days
	}
	for _, d.day = range numbers {
		days = append(days, d)
	}
	return days
}

// appendNumericDays reads 2024-03-05, 5/3/2024, 5.3.2024, 20240305 or 2024-03 at word i.
func (v *view) appendNumericDays(days []day, i int) []day {
	var a, b, c string
	end, word, separator := i+1, v.word(i), v.gap(i+1)
	switch {
	case strings.Count(word, ".") == 2:
		parts := strings.Split(word, ".")
		if a, b, c = parts[0], parts[1], parts[2]; len(a) != 4 && len(c) != 4 {
			return days // a version
		}
	case len(word) == 8 && word == v.written(i):
		a, b, c = word[:4], word[4:6], word[6:]
	case separator != "-" && separator != "/", !v.numeral(i + 1), v.gap(i) == separator && v.numeral(i-1):
		return days
	case v.gap(i+2) == separator && v.numeral(i+2):
		a, b, c, end = word, v.word(i+1), v.word(i+2), i+3
	default:
		year, month := v.yearAt(i), integerIn(v.word(i+1), 1, 12)
		if year > 0 && month > 0 && len(v.word(i+1)) == 2 && month != (year+1)%100 { // 2011-12 is a season
			days = append(days, day{wordRange{i, i + 2}, year, month, 0})
		}
		return days
	}
	add := func(year int, monthDigits, dayDigits string) {
		if month, n := integerIn(monthDigits, 1, 12), integerIn(dayDigits, 1, 31); month > 0 && n > 0 {
			days = append(days, day{wordRange{i, end}, year, month, n})
		}
	}
	if year := integerIn(a, 1000, 2999); year > 0 {
		add(year, b, c)
		return days
	}
	years := []int{integerIn(c, 1000, 2999)}
	if short := integerIn(c, 0, 99); len(c) == 2 {
		years = []int{2000 + short, 1900 + short}
	}
	for _, year := range years {
		if year > 0 {
			add(year, a, b)
			add(year, b, a)
		}
	}
	return days
}

// findDays finds the dates that give every part of a claimed one. The year
// may stand elsewhere in the text, as it does under a dateline.
func (v *view) findDays(claimed []day) []span.Span {
	var spans []span.Span
	for _, want := range claimed {
		yearElsewhere := want.year > 0 && v.holdsYear(want.year)
		for _, held := range v.days() {
			if held.month == want.month && (want.day == 0 || held.day == want.day) &&
				(want.year == 0 || held.year == want.year || held.year == 0 && yearElsewhere) {
				spans = append(spans, v.span(held.first, held.end))
			}
		}
	}
	return spans
}

func (v *view) holdsYear(year int) bool {
	for _, held := range v.days() {
		if held.year == year {
			return true
		}
	}
	return len(v.findPhrase(strconv.Itoa(year)+string(numeralEnd))) > 0
}
