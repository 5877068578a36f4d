// Package payout splits a pot between accounts. It is faulty on purpose:
// `assay det examples/determinism` says where.
package payout

import (
	"maps"
	"slices"
	"time"
)

// Split gives each account an equal share, and what is left over to the first.
//
//assay:deterministic
func Split(pot int64, balances map[string]int64) {
	if len(balances) == 0 {
		return
	}
	pot += bonus()
	var accounts []string
	for account := range balances {
		accounts = append(accounts, account)
	}
	for _, account := range accounts {
		balances[account] += pot / int64(len(accounts))
	}
	balances[accounts[0]] += pot % int64(len(accounts))
}

func bonus() int64 {
	if time.Now().UTC().Weekday() == time.Friday {
		return 100
	}
	return 0
}

// Accounts is sound: it sorts what it takes from the map.
//
//assay:deterministic
func Accounts(balances map[string]int64) []string {
	return slices.Sorted(maps.Keys(balances))
}
