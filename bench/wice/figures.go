package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const resamples = 2000

// describe gives recall, false alarms and balanced accuracy, each with its interval.
func describe(rows []outcome, alarm func(outcome) bool) string {
	onUnsupported, onSupported := alarms(rows, alarm)
	random := rand.New(rand.NewPCG(1, 2))
	var recalls, falseAlarms, accuracies []float64
	for range resamples {
		recall, falseAlarm := percent(resample(onUnsupported, random)), percent(resample(onSupported, random))
		recalls, falseAlarms = append(recalls, recall), append(falseAlarms, falseAlarm)
		accuracies = append(accuracies, balanced(recall, falseAlarm))
	}
	recall, falseAlarm := percent(onUnsupported), percent(onSupported)
	return fmt.Sprintf("balanced accuracy %.1f %s, false alarms %.1f%% %s, recall %.1f%% %s",
		balanced(recall, falseAlarm), interval(accuracies), falseAlarm, interval(falseAlarms), recall, interval(recalls))
}

func alarms(rows []outcome, alarm func(outcome) bool) (onUnsupported, onSupported []bool) {
	for _, row := range rows {
		if row.supported {
			onSupported = append(onSupported, alarm(row))
		} else {
			onUnsupported = append(onUnsupported, alarm(row))
		}
	}
	return onUnsupported, onSupported
}

func balanced(recall, falseAlarms float64) float64 { return (recall + 100 - falseAlarms) / 2 }

func percent(alarms []bool) float64 {
	raised := 0
	for _, alarm := range alarms {
		if alarm {
			raised++
		}
	}
	return 100 * float64(raised) / float64(len(alarms))
}

func resample(alarms []bool, random *rand.Rand) []bool {
	drawn := make([]bool, len(alarms))
	for i := range drawn {
		drawn[i] = alarms[random.IntN(len(alarms))]
	}
	return drawn
}

func interval(values []float64) string {
	slices.Sort(values)
	tail := len(values) / 40
	return fmt.Sprintf("[%.1f, %.1f]", values[tail], values[len(values)-1-tail])
}
